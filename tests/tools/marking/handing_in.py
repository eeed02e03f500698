"""A made-up class: what it hands in, and what the lecturer then opens."""

import csv
import io
import zipfile

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.drivers.questions import written
from tests.tools.files import (
    SETUP,
    code,
    set_homework,
    solution,
    starter_and_cases,
    statement,
    write,
)
from tools.course.opening import SIGN_HERE
from tools.course.wording import ANSWER
from tools.marks import write_marks

DOUBLE = "def double(x):\n    return 2 * x"


def small_homework(home, name="week1", worth=""):
    """A proof for 3 points, and then `double` for 3."""
    cells = [statement("proof"), statement("double"), *starter_and_cases("double", "2 * x")]
    own = write(home / "own.ipynb", code(SETUP), *cells, solution("double", DOUBLE))
    return set_homework([f"{own}{worth}"], home, name=name)


def quiz(home, name="week1"):
    """One question for 4 points, whose answer is 2. Marking it starts no process."""
    asked = written(
        "choice", "Which?\n\n1. One.\n2. Two.", "1. **No.** Not one.\n2. **Right.** Yes."
    )
    return set_homework([f"{write(home / 'quiz.ipynb', asked)}=4"], home, name=name)


def edited(path, changes=(), *, top=(), end=(), name=""):
    """The notebook with cells replaced, each found by how it begins. A list is several cells."""
    notebook = nbformat.read(path, as_version=4)
    for start, new in (
        dict(changes) | ({SIGN_HERE: f"{SIGN_HERE} {name}"} if name else {})
    ).items():
        place = next(i for i, cell in enumerate(notebook.cells) if cell.source.startswith(start))
        like = new_code_cell if notebook.cells[place].cell_type == "code" else new_markdown_cell
        cells = new if isinstance(new, list) else [new]
        notebook.cells[place : place + 1] = [like(c) if isinstance(c, str) else c for c in cells]
    notebook.cells = [*top, *notebook.cells, *end]
    return nbformat.writes(notebook)


def answered(path, text, **more):
    return edited(path, {ANSWER: f"{ANSWER} {text}"}, **more)


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def folder_of(folder, files):
    for name, contents in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return folder


def mark(home, files, sheet="", **options):
    """Mark a zip of these files, and return the report."""
    folder_of(home, {"in.zip": zipped(files), "sheet.csv": sheet})
    return write_marks(
        home / "in.zip", home, sheet=home / "sheet.csv" if sheet else None, **options
    )


def rows_of(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as table:
        return list(csv.DictReader(table, delimiter=delimiter))


def by(column, path):
    return {row[column]: row for row in rows_of(path)}


def hand_sheet(home, name="week1"):
    return home / "course/private" / name / "by-hand.csv"


def give(path, student, exercise, part=None, **cells):
    """Type into a row of by-hand.csv."""
    rows = rows_of(path)
    (row,) = [
        row
        for row in rows
        if (row["student"], row["exercise"]) == (student, exercise) and part in (None, row["part"])
    ]
    row |= cells
    save(path, rows)


def save(path, rows, delimiter=",", encoding="utf-8-sig"):
    with path.open("w", encoding=encoding, newline="") as table:
        names = list(dict.fromkeys(name for row in rows for name in row))
        writer = csv.DictWriter(table, names, delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def section(report, title):
    """The lines of one of the report's lists."""
    blocks = [block for block in report.split("\n\n") if block.startswith(title)]
    return [line.strip() for block in blocks for line in block.split("\n")[1:]]
