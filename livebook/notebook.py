"""A notebook as pieces, each with a role: a chapter, or a lecturer's own file."""

import copy
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

import jupytext
from nbformat import NotebookNode

from livebook import myst
from livebook.cell.hidden import blank_hidden, rewrite
from livebook.question import reading
from livebook.worker.needs import Cell

Role = Literal["prose", "statement", "solution", "question", "code", "starter", "check", "hidden"]
#: The tags that give a code cell its role. The first that it has counts.
TAGS: list[Role] = ["hidden", "check", "starter"]
#: Directives that reach past their cell, or that only a whole file may hold, with the cure.
UNREADABLE = {
    "exercise-start": "write the exercise as one {exercise}, in one cell",
    "solution-start": "write the solution as one {solution}, with its code in a fence",
    "code-cell": "move it out of any directive, and begin the file as docs/own-exercises.md does",
}
STRAY_SOLUTION = re.compile(r"(?:```|~~~|:::) *\{solution", re.I)


class Refusal(Exception):
    """Something that an author or a lecturer must put right, said in a sentence."""


@dataclass(frozen=True, eq=False)
class Piece:
    """A code cell, or a stretch of a Markdown cell. ``index`` is the cell's, from 0."""

    role: Role
    text: str
    index: int
    tags: tuple[str, ...] = ()
    is_code: bool = False
    #: The label of the exercise that it solves, or else of the last one so far.
    exercise: str = ""
    title: str = ""
    #: Its place among the notebook's pieces.
    position: int = 0

    @property
    def python(self) -> str:
        """Its code: a cell's own, or that in the fences of a text."""
        if self.is_code:
            return self.text
        return "\n".join(part.body for part in myst.walk(self.text) if part.is_python)


@dataclass(frozen=True, eq=False)
class Exercise:
    """A statement, which has no solution in it, and the notebook that holds the rest."""

    statement: Piece
    notebook: "Notebook" = field(repr=False)

    @property
    def label(self) -> str:
        """What references, homework and saved work call it."""
        return self.statement.exercise

    @property
    def figures(self) -> list[str]:
        """The names of the figures that it speaks of."""
        return [t.removeprefix("figure:") for t in self.statement.tags if t.startswith("figure:")]

    def pieces(self, *roles: Role) -> list[Piece]:
        """Those of its pieces that have one of these roles."""
        return [p for p in self.notebook.pieces if p.exercise == self.label and p.role in roles]

    def python(self, role: Role) -> str:
        """The code of all its pieces with this role."""
        return "\n".join(filter(None, (piece.python for piece in self.pieces(role))))


@dataclass(frozen=True, eq=False)
class Asked:
    """A question in its place. One between an exercise and its solution answers ``exercise``."""

    question: reading.Question
    piece: Piece
    exercise: str
    #: The last part of its number. Those that answer an exercise are not counted.
    count: int
    notebook: "Notebook" = field(repr=False)

    @property
    def label(self) -> str:
        """What links, homework and saved answers call it."""
        return self.question.name


class Notebook:
    """A chapter, or a lecturer's file in any format of jupytext's."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.file: NotebookNode = _read(path)
        except Exception as error:  # what is raised depends on where the damage is
            raise Refusal(f"{path} cannot be read as a notebook: {error}") from None
        for cell in self.file.cells:
            cell.source = cell.source.replace("\r\n", "\n")
        self.pieces = _assigned(
            [piece for index, cell in enumerate(self.file.cells) for piece in _pieces(index, cell)]
        )
        self.exercises = [Exercise(p, self) for p in self.pieces if p.role == "statement"]

    @cached_property
    def questions(self) -> list[Asked]:
        """In their order. A malformed one is refused."""
        self._refuse(reading.faults)
        found: list[Asked] = []
        for piece in (piece for piece in self.pieces if piece.role == "question"):
            below = self.pieces[piece.position :]
            is_owned = any(p.role == "solution" and p.exercise == piece.exercise for p in below)
            question = reading.read(myst.parts(piece.text)[0])
            count = 1 + sum(not asked.exercise for asked in found)
            found.append(Asked(question, piece, piece.exercise if is_owned else "", count, self))
        return found

    def place(self, index: int) -> str:
        """A cell, for a message."""
        return f"{self.path.name}, cell {index + 1}"

    def runnable(self) -> list[Cell]:
        """The cells that a page can run. A check and the cell before it are one exercise's."""
        cells: list[Cell] = []
        for piece in self.pieces:
            if piece.is_code and not {"jupyter-only", "hidden"} & set(piece.tags):
                label = ""
                if piece.role == "check" and cells:
                    is_first = piece.exercise not in {"", *(cell.exercise for cell in cells)}
                    label = piece.exercise if is_first else f"cell-{cells[-1].index}"
                    cells[-1] = replace(cells[-1], exercise=label)
                cells.append(Cell(piece.index, piece.text, label))
        return cells

    def check(self) -> None:
        """Refuse a text in which a solution or an answer might not be told from the rest."""
        self._refuse(_faults)

    def _refuse(self, faults: Callable[[str], Iterator[str]]) -> None:
        for index, cell in enumerate(self.file.cells):
            if cell.cell_type == "markdown" and (fault := next(faults(cell.source), None)):
                raise Refusal(f"In {self.place(index)}, {fault}.")

    def withheld(self, stand_in: str) -> NotebookNode:
        """The file without outputs, hidden text, solutions or answers. Cells keep their places."""
        self.check()
        file = copy.deepcopy(self.file)
        blank_hidden(file)
        for cell in file.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
            else:
                rewrite(cell, reading.unanswered(myst.without(cell.source, "solution", stand_in)))
        return file


def read_notebook(path: Path) -> Notebook:
    """The `Notebook` of a file as it is now. Those who ask share it, and must not change it."""
    return _shared(path, path.read_bytes())


@lru_cache(maxsize=64)
def _shared(path: Path, _content: bytes) -> Notebook:
    return Notebook(path)


def _read(path: Path) -> NotebookNode:
    text, form = path.read_text("utf-8-sig"), path.suffix[1:]
    if form == "md" and not re.search("text_representation|tags=", text):
        form = "md:myst"  # jupytext would take a colon fence for a sign of Pandoc's Markdown
    file: NotebookNode = jupytext.reads(text, form)
    return file


def _pieces(index: int, cell: NotebookNode) -> Iterator[Piece]:
    tags = tuple(cell.metadata.get("tags", []))
    if cell.cell_type == "code":
        role = next((tag for tag in TAGS if tag in tags), None)
        yield Piece(role or "code", cell.source, index, tags, is_code=True)
    elif cell.cell_type == "markdown":
        role = "hidden" if {"hidden", "remove-cell"} & set(tags) else "prose"
        yield from _split(cell.source, Piece(role, "", index, tags))


def _split(text: str, prose: Piece) -> Iterator[Piece]:
    """Statements, solutions, questions and prose. A box around a statement is dropped."""
    done = 0
    for part in myst.parts(text):
        inner = [p.name for p in myst.walk(part.body) if not p.inline] if part.nests else []
        is_apart = part.name in ("exercise", "solution") or reading.is_question(part)
        if part.inline or not (is_apart or "exercise" in inner):
            continue
        yield from _with_solutions(replace(prose, text=text[done : part.start]))
        done = part.end
        if part.name == "solution":
            yield replace(prose, role="solution", text=part.body, exercise=part.argument)
        elif reading.is_question(part):
            role: Role = "question" if prose.role == "prose" else prose.role
            yield replace(prose, role=role, text=text[part.start : part.end])
        elif part.name == "exercise":
            about = replace(prose, role="statement", exercise=part.label, title=part.argument)
            yield from _with_solutions(replace(about, text=part.body))
        else:
            yield from _split(f"{part.argument}\n\n{part.body}", prose)
    yield from _with_solutions(replace(prose, text=text[done:]))


def _with_solutions(piece: Piece) -> Iterator[Piece]:
    """The piece, and apart from it the solutions that were nested in it."""
    text = myst.without(piece.text, "solution").strip("\n")
    if text.strip() or piece.role == "statement":
        yield replace(piece, text=text)
    for part in myst.walk(piece.text):
        if part.name == "solution" and not part.inline:
            yield replace(piece, role="solution", text=part.body, exercise=part.argument, title="")


def _assigned(pieces: list[Piece]) -> list[Piece]:
    """Each piece with its place and its exercise. A solution names its own, wherever it stands."""
    labels = {piece.exercise for piece in pieces if piece.role == "statement"} - {""}
    assigned, last = [], ""
    for position, piece in enumerate(pieces):
        last = piece.exercise if piece.role == "statement" else last
        label = piece.exercise if piece.exercise in labels else last
        assigned.append(replace(piece, exercise=label, position=position))
    return assigned


def _faults(text: str) -> Iterator[str]:
    for part in myst.walk(text):
        if not part.closed:
            yield (
                f"a fence ({part.name}) is never closed. A fence that holds another must be "
                "longer than it: four backticks around three"
            )
        if part.name in UNREADABLE and not part.inline:
            yield f"{{{part.name}}} cannot be read: {UNREADABLE[part.name]}"
    yield from reading.faults(text)
    if STRAY_SOLUTION.search(myst.without(text, "solution")):
        yield "a {solution} is not read as one. Put a blank line above it, and do not indent it"
