"""Write a homework notebook for the students, and apart from it the key that marks it."""

import argparse
import difflib
import json
import re
import shlex
import sys
from dataclasses import asdict
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from livebook.paths import BUILD
from livebook.worker.needs import Cell, needed
from livebook.worker.needs import names as names_in
from tools.course.exercises import Problem, Refusal, book_problems, read_problems, split_check
from tools.course.key import KEY, Entry, run_quietly
from tools.course.wording import plain
from tools.refresh import METADATA

POINTS = {"Warm-up": 2, "Core": 3, "Challenge": 5}
ANSWER = "*Your answer:*"
WORKING = "*Your answer to anything that is asked in words:*"
OPENING = """\
# Homework

{count} from *Kernel Methods, Live*, for {points:g} points. Put code in place of each `...`,
keep the functions' names, and write words in the cells that ask for them. Hand in this file.

The notebook needs the package `kernellab`, which is not on PyPI: ask your lecturer for it."""


def choose(names: list[str]) -> list[tuple[Problem, float]]:
    """The exercises that ``names`` ask for, with their points. A file stands for all in it."""
    known, chosen = book_problems(), []
    for word in names:
        name, _, points = word.partition("=")
        if Path(name).is_file():
            problems = _own(Path(name))
        elif name in known:
            problems = [known[name]]
        elif Path(name).suffix in (".ipynb", ".md", ".py"):
            raise Refusal(f"There is no file {name}.")
        else:
            nearest = difflib.get_close_matches(name, known, n=3, cutoff=0)
            raise Refusal(f"The book has no exercise {name}. The nearest: {', '.join(nearest)}.")
        if "=" in word and not re.fullmatch(r"\d{1,4}(\.\d+)?", points):
            raise Refusal(f"In {word}, the points must be a number, as in {name}=4.")
        chosen += [(p, float(points or POINTS.get(p.title.split(":")[0], 3))) for p in problems]
    labels = [problem.label for problem, _ in chosen]
    if twice := [label for label in labels if labels.count(label) > 1]:
        raise Refusal(f"The label {twice[0]} comes twice.")
    if not chosen:
        raise Refusal('Name the exercises, as in: make homework EXERCISES="ex-rkhs-bound".')
    return chosen


def write_homework(names: list[str], build: Path = BUILD) -> Path:
    """Write the students' notebook, alone in its folder, and the key beside that folder."""
    chosen = choose(names)
    count = f"{len(chosen)} exercise{'s' * (len(chosen) > 1)}"
    cells = [new_markdown_cell(OPENING.format(count=count, points=sum(p for _, p in chosen)))]
    entries = []
    ready: list[str] = []
    for place, (problem, points) in enumerate(chosen, 1):
        setup = _setup(problem)
        if setup[:1] != ready[:1]:  # another chapter gives `exercises` and `figures` new meanings
            ready = []
        heading = f"Exercise {problem.number}" if problem.number else f"Question {place}"
        own = _cells(problem, heading, points, [code for code in setup if code not in ready])
        ready += setup
        cells += own
        entries.append(_entry(problem, heading, points, [cell.source for cell in own]))
    for index, cell in enumerate(cells):
        cell.id = f"cell-{index}"
    path = build / "homework" / "homework.ipynb"
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)
    (build / KEY).write_text(json.dumps([asdict(entry) for entry in entries], indent=1), "utf-8")
    return path


def _own(path: Path) -> list[Problem]:
    try:
        problems = read_problems(path)
    except (ValueError, nbformat.ValidationError) as error:
        raise Refusal(f"{path} cannot be read as a notebook: {error}") from None
    if not problems:
        raise Refusal(f"{path} holds no {{exercise}}.")
    for problem in problems:
        if problem.starters and not ((problem.hidden or problem.check) and problem.solution):
            raise Refusal(f"{problem.label} needs a cell tagged hidden, and a solution in Python.")
    return problems


def _setup(problem: Problem) -> list[str]:
    """The notebook's first cell, and the others that the exercise's code or figures need."""
    above = [Cell(index, source) for index, source in enumerate(problem.above)]
    code = [*problem.starters, problem.check, problem.solution]
    wanted = [Cell(len(above), "\n".join(_free_names("\n".join(code))))]
    for name in problem.figures:
        showing = [cell for cell in above if re.search(rf"\b{name}\b", cell.source.split("\n")[-1])]
        if not showing:
            raise Refusal(
                f"{problem.label} is tagged figure:{name}, but no cell shows that figure."
            )
        wanted.append(showing[0])
    chosen = {*above[:1], *wanted[1:]}
    for cell in wanted:
        chosen |= set(needed(above[: cell.index], cell))
    return [cell.source for cell in above if cell in chosen]


def _free_names(source: str) -> list[str]:
    found = names_in(source)
    return sorted(found.mentioned - found.defined)


def _cells(problem: Problem, heading: str, points: float, setup: list[str]) -> list[NotebookNode]:
    worth = f"{points:g} point{'s' * (points != 1)}"
    title = f"## {heading}. {problem.title} ({worth})\n<!-- :label: {problem.label} -->"
    cells = [new_markdown_cell(f"{title}\n\n{plain(problem.text)}"), *map(new_code_cell, setup)]
    cells += [new_code_cell(code, metadata={"tags": ["starter"]}) for code in problem.starters]
    if problem.check:
        cells.append(new_code_cell(problem.check.strip(), metadata={"tags": ["check"]}))
    return [*cells, new_markdown_cell(WORKING if problem.starters else ANSWER)]


def _entry(problem: Problem, heading: str, points: float, handed: list[str]) -> Entry:
    entry = Entry(problem.label, heading, points, handed)
    if check := problem.hidden or problem.check:
        try:
            code, entry.function = split_check(check)
        except (SyntaxError, ValueError) as error:
            raise Refusal(f"The check of {problem.label} cannot be used: {error}.") from None
        entry.check = "\n".join([*_setup(problem), code])
        _try_solution(entry, problem.solution)
    return entry


def _try_solution(entry: Entry, solution: str) -> None:
    """A check that fails the right answer would give a whole class false marks."""
    try:
        variables = run_quietly(f"{entry.check}\n{solution}")
        verdict = entry.exercise().check(variables[entry.function])
    except Exception as error:
        raise Refusal(f"The check or the solution of {entry.label} raises {error!r}.") from None
    if not verdict:
        raise Refusal(f"The solution of {entry.label} fails its own check: {verdict}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", help="labels and files, each with =POINTS if you like")
    try:
        written = write_homework(shlex.split(parser.parse_args().exercises))
    except (Refusal, ValueError) as error:
        sys.exit(str(error))
    print(f"For the students: {written.relative_to(BUILD.parent)}\nFor you alone:    _build/{KEY}")
