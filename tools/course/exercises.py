"""Reading the exercises of a chapter, or of a lecturer's notebook in the same form."""

import ast
import re
from dataclasses import dataclass, field
from pathlib import Path

import jupytext
from nbformat import NotebookNode

from livebook.paths import BOOK

STATEMENT = re.compile(r"^(`{3,})\{exercise\}([^\n]*)\n(.*?)^\1$", re.S | re.M)
LABEL = re.compile(r":label: ([\w-]+)")
PYTHON = re.compile(r"^```python\n(.*?)^```$", re.S | re.M)


class Refusal(Exception):
    """Something that the lecturer must put right, said in a sentence."""


@dataclass
class Problem:
    """One exercise. ``above`` is the code that precedes the exercises of its notebook."""

    label: str
    number: str
    title: str
    text: str
    above: list[str]
    figures: list[str]
    starters: list[str] = field(default_factory=list)
    check: str = ""
    hidden: str = ""
    solution: str = ""


def tags(cell: NotebookNode) -> list[str]:
    """A cell's tags."""
    return list(cell.metadata.get("tags", []))


def chapters() -> list[Path]:
    """The book's chapters, in order."""
    return sorted(BOOK.glob("[0-9]*.ipynb"))


def read_problems(path: Path, chapter: int | None = None) -> list[Problem]:
    """The exercises in a notebook, numbered as the book does if it is that ``chapter``."""
    problems: list[Problem] = []
    above: list[str] = []
    for cell in jupytext.read(path).cells:
        role = {"starter", "check", "hidden"} & set(tags(cell))
        if cell.cell_type == "markdown":
            for _, title, body in STATEMENT.findall(cell.source):
                if not (label := LABEL.search(body)):
                    raise Refusal(f"In {path.name}, the exercise “{title.strip()}” has no :label:.")
                number = f"{chapter}.{len(problems) + 1}" if chapter else ""
                text = re.sub(r"\A(:\w+:.*\n)+", "", body).strip()
                shown = [tag[7:] for tag in tags(cell) if tag.startswith("figure:")]
                problems.append(Problem(label[1], number, title.strip(), text, above[:], shown))
            if problems and "{solution}" in cell.source:
                problems[-1].solution = "\n".join(PYTHON.findall(cell.source))
        elif role and not problems:
            raise Refusal(f"In {path.name}, a cell tagged {role.pop()} comes before any exercise.")
        elif "hidden" in role:
            problems[-1].hidden += cell.source + "\n"
        elif "check" in role:
            problems[-1].check += cell.source + "\n"
        elif "starter" in role:
            problems[-1].starters.append(cell.source)
        elif cell.cell_type == "code" and "jupyter-only" not in tags(cell):
            above.append(cell.source)
    return problems


def book_problems() -> dict[str, Problem]:
    """Every exercise of the book, by its label."""
    found = (read_problems(path, int(path.stem[:2])) for path in chapters())
    return {problem.label: problem for problems in found for problem in problems}


def split_check(source: str) -> tuple[str, str]:
    """For code that ends in ``e.check(f)``: code that leaves e in ``exercise``, and the name f."""
    match ast.parse(source).body:
        case [*setup, ast.Expr(ast.Call(ast.Attribute(exercise, "check"), [ast.Name(name)]))]:
            lines = [*map(ast.unparse, setup), f"exercise = {ast.unparse(exercise)}"]
            return "\n".join(lines), name
    raise ValueError("its last line must be of the form exercise.check(function)")
