"""From the words of ``EXERCISES`` to the exercises that they name, and their points."""

import difflib
import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from livebook.model import Book, Exercise, Notebook, Refusal
from tools.course.asking import Posed

POINTS = {"Warm-up": 2, "Core": 3, "Challenge": 5}
NUMBER = r"\d{1,4}(?:\.\d+)?"
WORTH = re.compile(rf"({NUMBER})(?:\+({NUMBER}))?")


@dataclass(frozen=True)
class Choice:
    """What one word asks for: an exercise or question of the book, or a lecturer's file."""

    exercises: list[Exercise]
    #: What follows its ``=``, if anything.
    worth: str
    is_own: bool

    def points(self, exercise: Exercise) -> tuple[float, float]:
        """All of an exercise's points, and those of them that are set apart for its words."""
        tags = [tag for tag in exercise.statement.tags if tag.startswith("points:")]
        if not (worth := self.worth or "".join(tags[:1]).removeprefix("points:").strip()):
            level = exercise.statement.title.split(":")[0]
            return 1.0 if isinstance(exercise, Posed) else float(POINTS.get(level, 3)), 0.0
        if not (found := WORTH.fullmatch(worth)):
            raise Refusal(
                f"For {exercise.label}, the points must be a number such as 4, or 3+1 for its code "
                f"and its words, not “{worth}”."
            )
        words = float(found[2] or 0)
        return round(float(found[1]) + words, 6), words


def choose(word: str, book: Book) -> Choice:
    """Read a label or a path, with ``=POINTS`` or without."""
    name, sign, worth = word.rpartition("=")
    if not sign or os.path.isfile(word):
        name, worth = word, ""
    if os.path.isfile(path := os.path.expanduser(name)):
        return Choice(_own(Path(path)), worth, is_own=True)
    offered = {e.label: e for notebook in book.notebooks for e in _offered(notebook) if e.label}
    if name in offered:
        offered[name].notebook.check()
        if "hidden" in offered[name].statement.tags:
            raise Refusal(f"{name} is in a cell tagged hidden. Move it to a file of your own.")
        return Choice([offered[name]], worth, is_own=False)
    if name in book.questions:
        raise Refusal(f"{name} is a part of {book.questions[name].exercise}: set that.")
    if Path(name).suffix in (".ipynb", ".md", ".py"):
        raise Refusal(f"There is no file {name}.")
    nearest = difflib.get_close_matches(name, offered, n=3, cutoff=0)
    raise Refusal(
        f"The book has no exercise or question {name}. The nearest: {', '.join(nearest)}."
    )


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
    asked = [Posed.of(asked) for asked in notebook.questions if not asked.exercise]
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
