"""What marking must know of a homework. It holds the hidden cases, so students never get it."""

import io
import json
from contextlib import redirect_stdout
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal
from unittest.mock import Mock

from kernellab.exercises import Exercise
from livebook.model import Refusal
from tools.course.code import python
from tools.course.shelf import EARLIER, KEY, Shelf, store

#: The machine marks code, and the answer to a question. A person marks words.
Part = Literal["code", "answer", "words"]


@dataclass
class Entry:
    """One exercise, with the cells ``handed`` out. A written one has no ``check``."""

    label: str
    heading: str
    points: float
    handed: list[str]
    function: str = ""
    check: str = ""
    #: Of a code exercise's points, those that are for its words.
    words: float = 0
    #: For a question that the machine marks: its ``kind``, its ``key`` and its ``replies``.
    question: dict[str, Any] = field(default_factory=dict)

    @property
    def parts(self) -> dict[Part, float]:
        """The points of each."""
        if self.question:
            return {"answer": self.points}
        if not self.check:
            return {"words": self.points}
        if not self.words:
            return {"code": self.points}
        return {"code": round(self.points - self.words, 6), "words": self.words}

    def exercise(self) -> Exercise:
        """The cases and the reference, from the lecturer's or the book's own code."""
        exercise: Exercise = run_quietly(self.check, {})["exercise"]
        return exercise


@dataclass
class Key:
    """A homework's folder gives it its name. ``opening`` has the cells above its first exercise."""

    path: Path
    entries: list[Entry]
    opening: list[str] = field(default_factory=list)
    #: The cells of every notebook that was set under this name. Students may hold any of them.
    editions: list[str] = field(default_factory=list)

    @property
    def folder(self) -> Path:
        """The homework's own, which holds all that is kept of it."""
        return self.path.parent if self.path.name == KEY else self.path.parent.parent

    @property
    def submissions(self) -> Path:
        """Where marking keeps a copy of what was handed in."""
        return self.folder / "submissions"

    @property
    def name(self) -> str:
        """As its notebook is stamped."""
        return self.folder.name

    @property
    def points(self) -> float:
        """Of all its exercises."""
        return sum(entry.points for entry in self.entries)

    @property
    def handed(self) -> list[str]:
        """Every cell of its notebook."""
        return [*self.opening, *(cell for entry in self.entries for cell in entry.handed)]

    @property
    def names(self) -> set[str]:
        """Its labels and its functions, by which a submission shows what it answers."""
        return {name for entry in self.entries for name in (entry.label, entry.function) if name}

    def write(self) -> None:
        """An earlier key of this name stays, since its notebook may be with the students."""
        entries = list(map(asdict, self.entries))
        contents = {"version": 1, "opening": self.opening, "entries": entries}
        store(self.path, json.dumps(contents, indent=1).encode())

    @classmethod
    def read(cls, path: Path) -> "Key":
        """A key of this release, or of an earlier one."""
        try:
            stored = json.loads(path.read_bytes())
            stored = _from_a9da2a3(stored) if isinstance(stored, list) else stored
            return cls(path, [Entry(**entry) for entry in stored["entries"]], stored["opening"])
        except (ValueError, LookupError, TypeError) as error:
            raise Refusal(f"The key {path} is damaged ({error}). Set its homework again.") from None


def read_keys(shelf: Shelf) -> list[Key]:
    """Those of every homework. A homework's present key comes before its earlier ones."""
    present = sorted(shelf.private.glob(f"*/{KEY}"), key=lambda path: -path.stat().st_mtime)
    earlier = sorted(shelf.private.glob(f"*/{EARLIER}/key-*.json"), key=lambda path: path.stem)
    keys = [Key.read(path) for path in [*present, *reversed(earlier)]]
    for key in keys:
        key.editions = [cell for other in keys if other.name == key.name for cell in other.handed]
    return keys


def run_quietly(code: str, variables: dict[str, Any]) -> dict[str, Any]:
    """Run trusted code among ``variables``, and return them. Its magics do nothing."""
    variables["get_ipython"] = Mock()
    with redirect_stdout(io.StringIO()):
        exec(python(code), variables)
    return variables


def _from_a9da2a3(entries: list[dict[str, Any]]) -> dict[str, Any]:
    """That key is its entries alone, so the opening of its notebook has to be spelt out again."""
    count, points = len(entries), sum(entry["points"] for entry in entries)
    opening = (
        f"# Homework\n\n{count} exercise{'s' * (count > 1)} from *Kernel Methods, Live*, for "
        f"{points:g} points. Put code in place of each `...`,\nkeep the functions' names, and "
        "write words in the cells that ask for them. Hand in this file.\n\nThe notebook needs the "
        "package `kernellab`, which is not on PyPI: ask your lecturer for it."
    )
    return {"opening": [opening], "entries": entries}
