"""Write a homework notebook for the students, and apart from it the key that marks it."""

import argparse
import difflib
import json
import os
import re
import shlex
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import pairwise
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from livebook.model import Book, Exercise, Notebook, Piece, Refusal, read_book
from livebook.paths import BUILD, ROOT
from tools.course import asking, handing, trial
from tools.course.key import KEY, Entry
from tools.course.submission import STAMP, Submission
from tools.course.wording import ANSWER, Wording, own_names
from tools.refresh import METADATA

POINTS = {"Warm-up": 2, "Core": 3, "Challenge": 5}
WORKING = "*Your answer to anything that is asked in words:*"
OPENING = """\
# Homework

{count} from *Kernel Methods, Live*, for {points:g} points. Put code in place of each `...`,
keep the functions' names, and write words in the cells that ask for them. Hand in this file.

The notebook needs the package `kernellab`, which is not on PyPI: ask your lecturer for it."""


@dataclass(frozen=True)
class Choice:
    """What one word asks for: an exercise or question of the book, or a lecturer's file."""

    exercises: list[Exercise]
    points: float | None
    is_own: bool


def choose(word: str, book: Book) -> Choice:
    """Read a label or a path, with ``=POINTS`` or without."""
    name, sign, points = word.rpartition("=")
    if not sign or os.path.isfile(word):
        name, sign, points = word, "", ""
    if sign and not re.fullmatch(r"\d{1,4}(\.\d+)?", points):
        raise Refusal(f"In {word}, the points must be a number, as in {name}=4.")
    worth = float(points) if sign else None
    if os.path.isfile(name):
        return Choice(_own(Path(name)), worth, is_own=True)
    offered = {e.label: e for notebook in book.notebooks for e in _offered(notebook) if e.label}
    if name in offered:
        offered[name].notebook.check()
        return Choice([offered[name]], worth, is_own=False)
    if name in book.questions:
        raise Refusal(f"{name} is a part of {book.questions[name].exercise}: set that.")
    if Path(name).suffix in (".ipynb", ".md", ".py"):
        raise Refusal(f"There is no file {name}.")
    nearest = difflib.get_close_matches(name, offered, n=3, cutoff=0)
    raise Refusal(
        f"The book has no exercise or question {name}. The nearest: {', '.join(nearest)}."
    )


def write_homework(words: list[str], build: Path = BUILD, root: Path = ROOT) -> Path:
    """Write the students' notebook, alone in its folder, and the key beside that folder."""
    if not words:
        raise Refusal('Name the exercises, as in: make homework EXERCISES="ex-rkhs-bound".')
    book = read_book(root)
    choices = [choose(word, book) for word in words]
    entries = _entries(choices, book)
    count = f"{len(entries)} exercise{'s' * (len(entries) > 1)}"
    total = sum(entry.points for entry in entries.values())
    cells = [new_markdown_cell(OPENING.format(count=count, points=total))]
    cells += _cells(choices, entries, book)
    for index, cell in enumerate(cells):
        cell.id = f"cell-{index}"
    starts = [index for index, cell in enumerate(cells) if STAMP.search(cell.source)]
    for entry, (start, end) in zip(entries.values(), pairwise([*starts, None]), strict=True):
        entry.handed = [cell.source for cell in cells[start:end]]
    for exercise in (exercise for choice in choices for exercise in choice.exercises):
        trial.add_check(entries[exercise.label], exercise)
    trial.refuse_free_points(list(entries.values()), Submission.of(cells))
    path = build / "homework" / "homework.ipynb"
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)
    (build / KEY).write_text(json.dumps(list(map(asdict, entries.values())), indent=1), "utf-8")
    return path


def split_words(text: str) -> list[str]:
    """As a shell would, but a backslash stays, for it parts the folders of a path on Windows."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        return list(words)
    except ValueError:
        raise Refusal(f"A quotation mark is never closed in {text}") from None


def _offered(notebook: Notebook) -> list[Exercise]:
    """Its exercises, and the questions that are part of none, in their order."""
    asked = [asking.as_exercise(asked) for asked in notebook.questions if not asked.exercise]
    return sorted([*notebook.exercises, *asked], key=lambda exercise: exercise.statement.position)


def _own(path: Path) -> list[Exercise]:
    notebook = Notebook(path)
    notebook.check()
    if not (offered := _offered(notebook)):
        raise Refusal(f"{path} holds no {{exercise}} and no question.")
    for piece in notebook.pieces:
        place = notebook.place(piece.index)
        if piece.role == "statement" and not re.fullmatch(r"\S+", piece.exercise):
            raise Refusal(f"In {place}, the exercise “{piece.title}” has no :label: of one word.")
        if piece.role == "statement" and "hidden" in piece.tags:
            raise Refusal(f"{place} is tagged hidden, but it holds the exercise {piece.exercise}.")
        if piece.role in ("starter", "check") and not piece.exercise:
            raise Refusal(f"{place} is tagged {piece.role}, but it comes before any exercise.")
    return offered


def _entries(choices: list[Choice], book: Book) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for choice in choices:
        for exercise in choice.exercises:
            if (label := exercise.label) in entries:
                raise Refusal(f"The label {label} comes twice.")
            heading = f"Question {len(entries) + 1}" if choice.is_own else _heading(label, book)
            is_question = exercise not in exercise.notebook.exercises
            usual = 1 if is_question else POINTS.get(exercise.statement.title.split(":")[0], 3)
            points = float(usual if choice.points is None else choice.points)
            entries[label] = Entry(label, heading, points, [])
    return entries


def _heading(label: str, book: Book) -> str:
    if not (asked := book.questions.get(label)):
        return book.references[label]
    return f"{asked.question.called} {book.pages[asked.notebook.path.stem][1]}.{asked.count}"


def _cells(choices: list[Choice], entries: dict[str, Entry], book: Book) -> Iterator[NotebookNode]:
    headings = {label: entry.heading for label, entry in entries.items()}
    counts: Counter[str] = Counter()
    ready: set[Piece] = set()  # the code that has been handed out since the chapter changed
    for before, choice in pairwise([choices[0], *choices]):
        notebook, names = choice.exercises[0].notebook, book.references
        if notebook is not before.exercises[0].notebook:
            ready = set()  # another chapter gives `exercises` and `figures` new meanings
        if choice.is_own:
            pieces = _own_pieces(notebook)
            names = names | own_names([p.text for p in pieces if not p.is_code], counts) | headings
        else:
            pieces = [p for p in handing.from_chapter(choice.exercises[0]) if p not in ready]
            ready |= set(pieces)
        ends = {_last(exercise, pieces): exercise for exercise in choice.exercises}
        for piece in pieces:
            cell = _cell(piece, entries, Wording(book, names, notebook, piece.index))
            yield from [cell] if cell.source else []
            if piece in ends:
                yield new_markdown_cell(WORKING if ends[piece].pieces("starter") else ANSWER)


def _own_pieces(notebook: Notebook) -> list[Piece]:
    handed, kept = handing.from_own_file(notebook)
    for piece in kept:
        lines = [line for line in piece.text.split("\n") if line.strip()]
        if code := [line for line in lines if not line.startswith(("#", "@"))]:
            print(f"Kept from the students, in {notebook.place(piece.index)}: {code[0][:60]}")
    return handed


def _last(exercise: Exercise, handed: list[Piece]) -> Piece:
    """The piece after which an answer is written: its last, or that before its solution."""
    below = exercise.notebook.pieces[exercise.statement.position + 1 :]
    turn = next((p for p in below if p.role in ("solution", "statement")), None)
    is_solved = turn is not None and turn.exercise == exercise.label
    own = [p for p in handed if p.exercise == exercise.label and p.role in ("statement", "check")]
    own += exercise.pieces("starter")
    before = [p for p in handed if turn and is_solved and p.position < turn.position]
    return max([*own, *before], key=handed.index)


def _cell(piece: Piece, entries: dict[str, Entry], wording: Wording) -> NotebookNode:
    if piece.is_code:
        tags = {"tags": [piece.role]} if piece.role != "code" else {}
        return NotebookNode(new_code_cell(piece.text.strip("\n"), metadata=tags))
    text = wording.plain(piece.text)
    if piece.role == "statement":
        entry, title = entries[piece.exercise], wording.plain(piece.title)
        name = f"{entry.heading}. {title}" if title else entry.heading
        worth = f"{entry.points:g} point{'s' * (entry.points != 1)}"
        text = f"## {name} ({worth})\n<!-- :label: {entry.label} -->\n\n{text}"
    return wording.cell(text)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    about = "labels and files, each with =POINTS if you like; by default, those in $EXERCISES"
    parser.add_argument("exercises", nargs="*", help=about)
    try:
        given = parser.parse_args().exercises or split_words(os.environ.get("EXERCISES", ""))
        written = write_homework(given)
    except Refusal as error:
        sys.exit(str(error))
    print(f"For the students: {written.relative_to(ROOT)}")
    print(f"For you alone:    {(BUILD / KEY).relative_to(ROOT)}")
