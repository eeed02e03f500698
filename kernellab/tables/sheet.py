"""From a file to its cells, which are still text, and how a message points at one of them."""

import csv
import io
import re
import reprlib
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import NamedTuple

#: How zip files (.xlsx, .ods, .numbers) and old .xls files begin, whatever they are called.
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SAVE_AS = (
    'In Excel, choose File, Save As, and the type "CSV UTF-8". In LibreOffice, Numbers or '
    "Google Sheets, save or export it as CSV, with the character set UTF-8."
)
#: A number, without regard to which of its marks is the decimal one.
NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?")
#: What programs write for a missing value, and a spreadsheet's errors, such as #DIV/0!.
MISSING = re.compile(r"|n/?a|nan|null|\?|#n/?[av]|#\S+[!?]", re.IGNORECASE)


class Row(NamedTuple):
    """A row's number, and its filled cells by the numbers of their columns. Both count from 1."""

    number: int
    cells: dict[int, str]


def read(path: str | PathLike[str]) -> tuple[list[Row], str]:
    """The rows that are not empty, and the character that separates their cells."""
    text = _text(Path(path))
    # The line "sep=;" is meant for Excel. The rows themselves show their separator.
    text = re.sub(r'\A"?sep=.*', "", text)
    readings = {separator: _rows(text, separator) for separator in "\t;,"}
    divided = {s: sum(len(row.cells) > 1 for row in rows) for s, rows in readings.items()}
    # Commas come last, since they also divide every row that has a decimal comma.
    for separator, rows in readings.items():
        if divided[separator] > max(divided.values()) / 2:
            return rows, separator
    needs = "a column of labels and one of measurements, separated by commas, semicolons or tabs"
    raise ValueError(f"{Path(path).name} holds no table. It needs at least {needs}.")


def _text(path: Path) -> str:
    content = path.read_bytes()
    if content.startswith(WORKBOOKS):
        raise ValueError(f"{path.name} is a workbook or an archive, not a CSV file. {SAVE_AS}")
    try:
        return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{path.name} is not saved as UTF-8 text. {SAVE_AS}") from None


def _rows(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    try:
        for fields in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True):
            cells = {j: cell for j, field in enumerate(fields, 1) if (cell := field.strip())}
            rows.append(Row(len(rows) + 1, cells))
    except csv.Error:  # a cell of more than 128 kB
        raise ValueError(f"Row {len(rows) + 1} never ends. Is a quotation mark missing?") from None
    return [row for row in rows if row.cells]


@dataclass(frozen=True)
class Column:
    """A column's number, its name or "", and its cells by the numbers of their rows."""

    number: int
    name: str
    cells: dict[int, str]

    @cached_property
    def numeric(self) -> bool:
        return self.mostly(NUMBER)

    def mostly(self, pattern: re.Pattern[str]) -> bool:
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
