"""Mark a folder of submissions to the last homework. This runs the students' code."""

import argparse
import csv
import os
import re
import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from kernellab.exercises import Verdict
from livebook import myst
from livebook.model import Refusal
from livebook.paths import BUILD
from tools.course.key import Entry, read_key
from tools.course.submission import Submission, Unreadable
from tools.marking.grading import NOT_ATTEMPTED, grade

Grader = Callable[[str, tuple[str, ...]], Verdict]
Row = list[float | str]


def write_marks(folder: Path, build: Path = BUILD, seconds: int = 10) -> None:
    """Write ``marks.csv``, and ``answers.ipynb`` with all that the students wrote."""
    entries, files = read_key(build), _files(folder)
    grader = _grader(entries, seconds)
    rows: list[Row] = [["submission", *(entry.label for entry in entries), "total", "note"]]
    gathered = {
        e.label: [new_markdown_cell(f"# {e.heading}: {e.points:g} points")] for e in entries
    }
    for count, (name, path) in enumerate(files.items(), 1):
        print(f"[{count}/{len(files)}] {name!r}", end=" ", flush=True)
        try:
            submission = Submission.read(path)
        except Unreadable as reason:
            rows.append([name, *[0] * len(entries), 0, f"Not marked: {reason}."])
        else:
            rows.append([name, *_marks(submission, entries, grader)])
            for entry in entries:
                gathered[entry.label] += _for_reading(name, submission.writing(entry))
        print(f"{rows[-1][-2]:g}", flush=True)
    with _fresh(build / "marks.csv").open("w", encoding="utf-8-sig", newline="") as table:
        csv.writer(table).writerows([_for_spreadsheet(value) for value in row] for row in rows)
    cells = [cell for cells in gathered.values() for cell in cells]
    nbformat.write(new_notebook(cells=cells), _fresh(build / "answers.ipynb"))


def _files(folder: Path) -> dict[str, Path]:
    """Every file in the folder and below it, but hidden ones, by a name that can be printed."""
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder.")
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    files = {
        name.as_posix().encode("utf-8", "backslashreplace").decode(): path
        for name, path in found.items()
        if not any(part.startswith(".") for part in name.parts)
    }
    if not files:
        raise Refusal(f"There are no files in {folder}.")
    return files


def _grader(entries: list[Entry], seconds: int) -> Grader:
    checks = {entry.label: (entry.function, entry.exercise()) for entry in entries if entry.check}

    @cache  # many starters come back untouched
    def grader(label: str, program: tuple[str, ...]) -> Verdict:
        function, exercise = checks[label]
        if not program:
            return Verdict(False, f"no cell defines {function}")
        return grade(list(program), function, exercise, seconds)

    return grader


def _marks(submission: Submission, entries: list[Entry], grader: Grader) -> Row:
    """A mark for each exercise, left empty where a person must read; the total; and a note."""
    marks: Row = []
    notes = []
    for entry in entries:
        writing = submission.writing(entry)
        if entry.check:
            verdict = grader(entry.label, tuple(submission.program(entry.function)))
            marks.append(entry.points if verdict else 0)
            said = [] if verdict else [verdict.message.rstrip(".")]
            said += ["has words to read"] * any(cell.cell_type == "markdown" for cell in writing)
        elif not submission.holds(entry):
            marks.append("")
            said = ["its statement is not in the file, so look there for an answer"]
        else:
            marks.append("" if writing else 0)
            said = ["to be read" if writing else NOT_ATTEMPTED.message]
        notes += [f"{entry.label}: {'; '.join(said)}."] * bool(said)
    return [*marks, sum(mark for mark in marks if not isinstance(mark, str)), " ".join(notes)]


def _for_reading(name: str, writing: list[NotebookNode]) -> Iterable[NotebookNode]:
    """The student's cells under their name, with code as text that nobody can run by a slip."""
    if writing:
        yield new_markdown_cell("## " + re.sub(r"[^\w. ]", lambda c: f"&#{ord(c[0])};", name))
    for cell in writing:
        code = myst.fenced(cell.source, "python")
        yield new_markdown_cell(code) if cell.cell_type == "code" else cell


def _for_spreadsheet(value: float | str) -> str:
    """A spreadsheet takes text that starts with one of these signs for a formula."""
    if not isinstance(value, str):
        return f"{value:g}"
    return f"'{value}" if re.match(r"\s*[=+\-@]|[\t\r]", value) else value


def _fresh(path: Path) -> Path:
    """``path``, once a file of that name is moved aside: it may hold marks that were typed in."""
    if path.exists():
        when = datetime.fromtimestamp(path.stat().st_mtime).strftime("%Y-%m-%d-%H%M%S")
        kept = path.replace(path.with_stem(f"{path.stem}-{when}"))
        print(f"The last {path.name} is kept as {kept.name}.")
    return path


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    folder, seconds = os.environ.get("SUBMISSIONS"), os.environ.get("PATIENCE") or "10"
    parser.add_argument("folder", nargs="?", default=folder, help="by default, $SUBMISSIONS")
    about = "the time that one cell may take; by default, $PATIENCE or 10"
    parser.add_argument("--seconds", type=int, default=seconds, help=about)
    arguments = parser.parse_args()
    if not arguments.folder or arguments.seconds < 1:
        parser.error("name a folder, as in make marks SUBMISSIONS=folder, and allow 1 s or more")
    print(
        "Marking runs the students' code with your rights; docs/marking.md shows how to confine it."
    )
    try:
        write_marks(Path(arguments.folder), seconds=arguments.seconds)
    except Refusal as error:
        sys.exit(str(error))
    print("The marks are in _build/marks.csv, and the written answers in _build/answers.ipynb.")
