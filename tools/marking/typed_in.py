"""Marks that were typed into a ``marks.csv``, which in a9da2a3 was the place for them."""

import re
from pathlib import Path

from livebook.model import Refusal
from tools.course.key import Entry, Key
from tools.course.shelf import Shelf
from tools.marking import table

#: In the note of a file whose own marks are not the student's.
NOT_LEADING = "This student's marks are in the row of"
#: By a file's name and an exercise's label.
Typed = dict[tuple[str, str], float]


def typed_marks(shelf: Shelf, key: Key) -> dict[Path, Typed]:
    """From each rescued table of this homework, the oldest first."""
    found = {}
    for path in sorted(shelf.rescued.glob("marks*.csv"), key=lambda path: path.stat().st_mtime):
        try:
            header, *rows = table.read(path)[0].values()
        except Refusal as fault:
            print(f"No marks are taken from it: {fault}")
            continue
        if header[: len(key.entries) + 3] == columns(key):
            found[path] = {
                (table.as_typed(row[0]), entry.label): mark
                for row in rows
                for entry, mark in zip(key.entries, map(table.number, row[1:]), strict=False)
                if mark is not None and _is_typed(mark, entry, row[len(key.entries) + 2])
            }
    return found


def columns(key: Key) -> list[str]:
    """Those of ``marks.csv``."""
    return ["submission", *(entry.label for entry in key.entries), "total", "note"]


def _is_typed(mark: float, entry: Entry, note: str) -> bool:
    """The row's note tells what the machine had put in the cell."""
    clause = re.search(rf"(?<!\S){re.escape(entry.label)}: (.*?)\.(?: |$)", note)
    said = clause[1] if clause else "refused" * note.startswith("Not marked")
    if len(entry.parts) > 1 or "by hand" in said or NOT_LEADING in note:
        return False
    if said.startswith(("to be read", "its statement is not")):
        return True
    return mark != (entry.points if said in ("", "has words to read") else 0)
