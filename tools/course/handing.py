"""Which pieces of a notebook the students get, and which stay with the lecturer."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby

from livebook import myst
from livebook.model import Exercise, Notebook, Piece, Refusal
from livebook.worker.needs import Cell, needed
from tools.course import asking
from tools.course.code import defines, functions, imports, reads, statements

WORD = re.compile(r"(?<![\\\w.])[^\W\d]\w*")
Names = Callable[[str], set[str]]


def from_chapter(exercise: Exercise) -> list[Piece]:
    """A statement of the book; its chapter's imports, and what its code and figures need."""
    if isinstance(exercise, asking.Posed):
        return asking.handed(exercise.asked)
    own, code = exercise.pieces("starter", "check"), _code_above(exercise)
    above = [Cell(place, piece.text) for place, piece in enumerate(code)]
    shown = [above[code.index(piece)] for piece in _figures(exercise)]
    uses = Cell(len(above), "\n".join(sorted(reads("\n".join(piece.text for piece in own)))))
    setup = {*above[:1], *shown}.union(*(needed(above[: c.index], c) for c in [uses, *shown]))
    return [exercise.statement, *(code[cell.index] for cell in above if cell in setup), *own]


def from_own_file(notebook: Notebook) -> tuple[list[Piece], list[Piece]]:
    """What students get of a lecturer's file, and the untagged code that they do not.

    docs/homework.md states the rule. A function goes only if something that they get names it.
    Other code goes unless it serves, or depends on, what stays behind.
    """
    pieces = in_parts(notebook)
    answers = _answers(pieces)
    loose = [p for p in pieces if p.role == "code" and not defines(p.text) & answers]
    given = {p for p in pieces if p.role in ("prose", "statement", "starter", "check")}
    given |= _with_their_needs(_asked_for(notebook, loose, given), loose)
    secret = [p for p in pieces if p.role in ("solution", "hidden", "code") and p not in given]
    serving = _with_their_needs([p for p in secret if p not in loose], loose)
    behind: set[str] = set()  # the names whose latest value students will not have
    for piece in pieces:
        is_free = piece in loose and piece not in serving and not functions(piece.text)
        if is_free and not reads(piece.text) & behind:
            given.add(piece)
        names = defines(piece.python) if piece.is_code or piece not in given else set()
        behind = behind - names if piece in given else behind | names
    handed = [piece for piece in pieces if piece in given]
    _check_names(notebook, handed, [piece for piece in pieces if piece not in given])
    for exercise in notebook.exercises:
        _figures(exercise)
    return _joined(handed), [p for p in pieces if p.role == "code" and p not in given]


def in_parts(notebook: Notebook) -> list[Piece]:
    """The pieces, with each function of an untagged cell apart, and each answer of any kind."""
    found: list[Piece] = []
    questions = {asked.piece: asked for asked in notebook.questions}
    for piece in notebook.pieces:
        if piece.role == "code":
            found += [replace(piece, text=text) for text in statements(piece.text)]
        elif piece.role == "prose":
            found += _apart_from_answers(piece, _answers(found))
        elif piece.role == "question":
            found += asking.handed(questions[piece])
        else:
            found.append(piece)
    return found


def _apart_from_answers(prose: Piece, answers: set[str]) -> list[Piece]:
    """Below a starter, a fence in the prose that defines its function is a model answer."""
    blocks = [p for p in myst.parts(prose.text) if p.is_python and functions(p.body) & answers]
    rest = myst.replace(prose.text, lambda part: "" if part in blocks else None)
    models = [replace(prose, role="code", text=block.body, is_code=True) for block in blocks]
    return [replace(prose, text=rest), *models]


def _answers(pieces: list[Piece]) -> set[str]:
    return _all(functions, (piece for piece in pieces if piece.role == "starter"))


def _asked_for(notebook: Notebook, loose: list[Piece], given: set[Piece]) -> list[Piece]:
    """The set-up, cells tagged ``given``, what students are told of, and a statement's data."""
    texts = [text for piece in given if not piece.is_code for text in (piece.title, piece.text)]
    parts = [part for text in texts for part in myst.walk(text)]
    in_code = {w for part in parts if part.name in myst.CODE for w in WORD.findall(part.body)}
    in_code |= _all(reads, (piece for piece in given if piece.is_code))
    in_maths = {w for part in parts if part.name == "math" for w in WORD.findall(part.body)}
    first = next((piece for piece in notebook.pieces if piece.is_code), None)
    setup = first.index if first and not first.exercise and imports(first.text) else None

    def is_data(piece: Piece) -> bool:
        below = [e for e in notebook.exercises if e.statement.position > piece.position]
        used = in_maths.union(*(reads(exercise.python("solution")) for exercise in below))
        return not functions(piece.text) and bool(defines(piece.text) & used)

    return [
        piece
        for piece in loose
        if piece.index == setup
        or "given" in piece.tags
        or defines(piece.text) & in_code
        or is_data(piece)
    ]


def _with_their_needs(pieces: list[Piece], among: list[Piece]) -> set[Piece]:
    found, more = set(pieces), set(pieces)
    while wanted := _all(reads, more):
        more = {piece for piece in among if defines(piece.text) & wanted} - found
        found |= more
    return found


def _check_names(notebook: Notebook, handed: list[Piece], kept: list[Piece]) -> None:
    code = [piece for piece in handed if piece.is_code]
    lacking = _all(defines, kept) - _all(defines, code)
    for piece in code:
        if missing := sorted(reads(piece.text) & lacking):
            raise Refusal(
                f"Students get {notebook.place(piece.index)}, which needs {missing[0]}. "
                "Only a solution or a hidden cell defines that."
            )


def _code_above(exercise: Exercise) -> list[Piece]:
    above = exercise.notebook.pieces[: exercise.statement.position]
    return [p for p in above if p.role == "code" and "jupyter-only" not in p.tags]


def _figures(exercise: Exercise) -> list[Piece]:
    """For each figure that the exercise names, the first cell that shows it."""
    last_lines = {p: p.text.rstrip().rpartition("\n")[2] for p in _code_above(exercise)}
    cells = []
    for name in exercise.figures:
        showing = [p for p, line in last_lines.items() if name in re.findall(r"\w+", line)]
        if not showing:
            raise Refusal(f"{exercise.label} is tagged figure:{name}, but no cell above shows it.")
        cells.append(showing[0])
    return cells


def _all(names: Names, pieces: Iterable[Piece]) -> set[str]:
    return set().union(*(names(piece.python) for piece in pieces))


def _joined(pieces: list[Piece]) -> list[Piece]:
    """The parts of a cell as one cell again."""
    joined = []
    for (_, is_code), group in groupby(pieces, lambda piece: (piece.index, piece.role == "code")):
        parts = list(group)
        text = "".join(part.text for part in parts).strip("\n")
        joined += [replace(parts[0], text=text)] if is_code else parts
    return joined
