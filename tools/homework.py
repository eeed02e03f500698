"""Write a homework notebook for the students, and apart from it the key that marks it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from livebook.course.checks import Checks, published_checks
from livebook.model import Book, Exercise, Notebook, Piece, Refusal, read_book
from livebook.paths import ROOT
from livebook.work import wheels
from tools.course import command, handing, opening, trial
from tools.course.asking import Posed, unjudged
from tools.course.choosing import Choice, choose, split_words
from tools.course.key import Entry, Key
from tools.course.shelf import KEY, Shelf, name_for, store
from tools.course.submission import STAMP, Submission
from tools.course.wording import ANSWER, WORKING, Wording, own_names
from tools.refresh import METADATA

NAME = re.compile(r"[^\W_](?:[\w .-]{0,38}[^\W_])?")


def write_homework(
    words: list[str], home: Path = ROOT, root: Path = ROOT, name: str = "", deadline: str = ""
) -> tuple[Path, Key]:
    """Write the students' notebook and its key under ``home``, from the book in ``root``."""
    if not words:
        raise Refusal('Name the exercises, as in: make homework EXERCISES="ex-rkhs-bound".')
    if name and not NAME.fullmatch(name):
        raise Refusal(
            f"“{name}” will not do as a NAME. Use up to 40 letters and digits, with any spaces, "
            "dots and hyphens between them, as in NAME=week3."
        )
    book, shelf = read_book(root), Shelf(home)
    choices = [choose(word, book) for word in words]
    entries = _entries(choices, book)
    cells = list(_cells(choices, entries, book))
    stamp = name or name_for([cell.source for cell in cells])
    key = Key(shelf.private / stamp / KEY, list(entries.values()))
    heading = f"Homework: {name}" if name else stamp.replace("homework-", "Homework ")
    first = opening.text(heading, book.course.title, key.entries, deadline, book.course.address)
    cells = [new_markdown_cell(first), new_markdown_cell(opening.SIGN_HERE), *cells]
    _stamp(cells, key)
    trial.refuse_free_points(key.entries, Submission.of(cells))
    _refuse_another_s_name(key)
    shelf.rescue()
    key.write()
    path = shelf.build / "homework" / f"{name or 'homework'}.ipynb"
    text = nbformat.writes(new_notebook(cells=cells, metadata=METADATA)) + "\n"
    store(key.folder / "handed-out.ipynb", text.encode())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path, key


def _stamp(cells: list[NotebookNode], key: Key) -> None:
    """Name the homework under each heading, and tell the key which cells are whose."""
    starts = [index for index, cell in enumerate(cells) if STAMP.search(cell.source)]
    for index, cell in enumerate(cells):
        cell.id = f"cell-{index}"
        cell.source = STAMP.sub(rf"\g<0>\n<!-- :homework: {key.name} -->", cell.source)
    key.opening = [cell.source for cell in cells[: starts[0]]]
    for entry, (start, end) in zip(key.entries, pairwise([*starts, None]), strict=True):
        entry.handed = [cell.source for cell in cells[start:end]]


def _refuse_another_s_name(key: Key) -> None:
    is_marked = key.path.exists() and key.submissions.exists()
    if is_marked and Key.read(key.path).names != key.names:
        raise Refusal(f"{key.name} has been marked, with other exercises. Choose another NAME.")


def _entries(choices: list[Choice], book: Book) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for choice in choices:
        for exercise in choice.exercises:
            if (label := exercise.label) in entries:
                raise Refusal(f"The label {label} comes twice.")
            heading = f"Question {len(entries) + 1}" if choice.is_own else _heading(label, book)
            points, words = choice.points(exercise)
            entries[label] = entry = Entry(label, heading, points, [])
            trial.add_check(entry, exercise)
            if words and not entry.check and not (choice.is_own and choice.worth):
                raise Refusal(f"{label} has no code, so its points cannot be split.")
            entry.words = words * bool(entry.check)
    return entries


def _heading(label: str, book: Book) -> str:
    if not (asked := book.questions.get(label)):
        return book.references[label]
    return f"{asked.question.called} {book.pages[asked.notebook.path.stem][1]}.{asked.count}"


def _cells(choices: list[Choice], entries: dict[str, Entry], book: Book) -> Iterator[NotebookNode]:
    headings = {label: entry.heading for label, entry in entries.items()}
    counts, recorded = Counter[str](), published_checks(book.course)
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
        for posed in (exercise for exercise in choice.exercises if isinstance(exercise, Posed)):
            wording = Wording(book, names, notebook, posed.statement.index)
            entries[posed.label].question = posed.for_key(wording.plain)
        for piece in pieces:
            given = _as_published(piece, notebook, book, recorded)
            cell = _cell(given, entries, Wording(book, names, notebook, piece.index))
            yield from [cell] if cell.source else []
            if piece in ends:
                yield new_markdown_cell(WORKING if ends[piece].pieces("starter") else ANSWER)


def _as_published(piece: Piece, notebook: Notebook, book: Book, recorded: Checks) -> Piece:
    """A check must not hand out what the course's site withholds."""
    stem, paths = notebook.path.stem, [path.resolve() for path in book.course.withheld_from]
    if piece.role != "check" or notebook.path.resolve() not in paths:
        return piece
    for asked in notebook.questions:
        if asked.piece.position == piece.position and book.course.withholds(stem, asked.label):
            return replace(piece, text=unjudged(asked))
    return replace(piece, text=recorded.cells.get((stem, piece.index), piece.text))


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
        if entry.words:
            worth += f": {entry.parts['code']:g} for the code, {entry.words:g} for the words"
        text = f"## {name} ({worth})\n<!-- :label: {entry.label} -->\n\n{text}"
    return wording.cell(text)


def _advise(key: Key, book: Book) -> None:
    """Say where the course's site and the homework disagree."""
    for entry in key.entries:
        if found := book.exercises.get(entry.label) or book.questions.get(entry.label):
            chapter = found.notebook.path.stem
            if not book.course.includes(chapter):
                print(f"{entry.label} is from {chapter}, which is not in your course.")
            if not book.course.withholds(chapter, entry.label):
                print(f"The site shows the answer to {entry.label}; course.yml can withhold it.")
            elif entry.check and not book.exercises[entry.label].pieces("hidden"):
                print(f"{entry.label} is marked on test cases that students can look up.")


def main() -> None:
    """What ``make homework`` does."""
    parser = command.parser(__doc__, name="such as week3", deadline="in your own words")
    about = "labels and files, each with =POINTS if you like; by default, those in $EXERCISES"
    parser.add_argument("exercises", nargs="*", help=about)
    given, shelf = parser.parse_args(), Shelf()
    words = given.exercises or split_words(command.setting("exercises"))
    path, key = write_homework(words, name=given.name, deadline=given.deadline)
    _advise(key, book := read_book())
    print(f"For the students: {shelf.shown(path)}")
    if not book.course.address:
        wheel = wheels.lasting(shelf.build, book)
        print(f"            with: {shelf.shown(wheel)}, since course.yml gives no address")
    print(f"For you alone:    {shelf.shown(key.path)}")


if __name__ == "__main__":
    command.run(main)
