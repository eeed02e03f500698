"""From a file to its columns of cells, which are still text: below a title, and with names."""

import csv
import io
import re
import reprlib
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from os import PathLike
from pathlib import Path
from statistics import median_low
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


def split(rows: list[Row], label: str | None) -> tuple[list[Row], list[Column]]:
    """The rows above the data, of which the last has the names, and the data's columns."""
    data = [row for row in rows if any(map(NUMBER.fullmatch, row.cells.values()))]
    width = max(2, median_low(len(row.cells) for row in data or rows))
    start = next(i for i, row in enumerate(rows) if len(row.cells) >= width)
    # A title with commas in it looks like names, but an empty row and the real names follow it.
    for row, after in pairwise(rows[start:]):
        names = _has_names(row) and _has_names(after) and len(after.cells) >= width
        if not names or after.number == row.number + 1:
            break
        start += 1
    top = rows[start]
    named = label is not None and plain(label) in map(plain, top.cells.values())
    if named or _has_names(top):
        above, body = rows[: start + 1], rows[start + 1 :]
    elif start == 0:
        above, body = [], rows
    else:  # with no names below it, this row may be a point that lacks some values
        row = rows[start - 1]
        raise ValueError(
            f"Row {row.number}, column {min(top.cells.keys() - row.cells.keys())} is empty, so "
            f"the row is neither a point nor a name for each of the {len(top.cells)} columns. "
            "Complete it, delete it if it is a title, or delete a column that numbers the rows."
        )
    if not body:
        raise ValueError(f"Row {top.number} has the columns' names, but no data follow it.")
    for row in body:
        if beyond := row.cells.keys() - top.cells.keys():
            raise ValueError(
                f"Row {row.number}, column {min(beyond)} holds {row.cells[min(beyond)]!r}, but "
                f"row {top.number} has no such column. Is there a separator too many?"
            )
    return above, [
        Column(j, name if above else "", {row.number: row.cells.get(j, "") for row in body})
        for j, name in top.cells.items()
    ]


def confirm(above: list[Row], columns: list[Column], labels: Column, named: bool) -> None:
    """Refuse if a point may have been taken for a heading, or a heading for a point."""
    first, *others = map(plain, labels.cells.values())
    known = {first, *others}
    for row in above[:-1] if named else above:
        if (cell := row.cells.get(labels.number)) and plain(cell) in known:
            raise ValueError(
                f"Row {row.number}, column {labels.number} holds the label {cell!r}, but the row "
                "looks like a heading. If it is a point, complete its numbers. If it is a title, "
                f"delete it. If it has the columns' names, pass label={cell!r}."
            )
    top = min(labels.cells)
    unique = not labels.numeric and first not in others and len(known) > 2
    # pandas calls columns 0, 1, 2 and so on if they have no names.
    counting = len(columns) > 2 and all(c.cells[top] == str(j) for j, c in enumerate(columns))
    if not above and (unique or counting):
        raise ValueError(
            f"{labels.at(top)}, which may be a label or the column's name. If it is the name, "
            f"pass label={labels.cells[top]!r}. If not, put a row of names above it."
        )


def _has_names(row: Row) -> bool:
    return not any(NUMBER.fullmatch(c) or MISSING.fullmatch(c) for c in row.cells.values())
