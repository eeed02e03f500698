"""A column of cells that are still text, and how a message points at one of them."""

import re
import reprlib
import unicodedata
from dataclasses import dataclass
from functools import cached_property

#: A number, without regard to which of its marks is the decimal one.
NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?")
#: What programs write for a missing value, and a spreadsheet's errors, such as #DIV/0!.
MISSING = re.compile(r"|n/?a|nan|null|\?|#n/?[av]|#\S+[!?]", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    """A column's number, its name or "", and its cells by the numbers of their rows."""

    number: int
    name: str
    cells: dict[int, str]

    @cached_property
    def numeric(self) -> bool:
        """Whether most cells are numbers."""
        return self.mostly(NUMBER)

    def mostly(self, pattern: re.Pattern[str]) -> bool:
        """Whether more than half of the cells match."""
        return sum(bool(pattern.fullmatch(c)) for c in self.cells.values()) > len(self.cells) / 2

    def at(self, row: int) -> str:
        """The start of a message: "Row 3, column 2 (width) holds '7 cm'"."""
        cell = self.cells[row]
        return f"Row {row}, {self} " + (f"holds {reprlib.repr(cell)}" if cell else "is empty")

    def __str__(self) -> str:
        return f"column {self.number}" + (f" ({self.name})" if self.name else "")


def plain(word: str) -> str:
    """The word without what varies as people type it: case, spaces, a full stop, unseen marks."""
    seen = "".join(c for c in word if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", seen).casefold().split()).rstrip(".")
