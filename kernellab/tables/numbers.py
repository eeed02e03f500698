"""Numbers as spreadsheets write them: 1,234.5 in London, 1.234,5 in Berlin, 1 234,5 in Paris."""

import math
import re

import numpy as np

from kernellab.inputs import Array
from kernellab.tables.sheet import MISSING, Column

OTHER = {".": ",", ",": "."}
#: For each decimal mark: digits in groups of three, or else a number as Python writes it.
FORMS = {
    mark: re.compile(
        rf"[-+−]?( [1-9]\d{{0,2}} (?P<gap>[{other}'’\s]) \d{{3}} ((?P=gap)\d{{3}})* ([{mark}]\d*)?"
        rf"      | (\d+ ([{mark}]\d*)? | [{mark}]\d+) ([eE][-+]?\d+)? )",
        re.VERBOSE,
    )
    for mark, other in OTHER.items()
}
#: The one form that is a number with either mark, and not the same number.
AMBIGUOUS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")


def notation(columns: list[Column], separator: str) -> tuple[str, set[str]]:
    """The decimal mark, by which most cells are numbers, and the marks that leave 1.234 unclear."""
    cells = {cell for column in columns for cell in column.cells.values()}
    point, comma = (sum(bool(FORMS[mark].fullmatch(cell)) for cell in cells) for mark in ".,")
    shown = "." if point > comma else "," if comma > point else None
    # Spreadsheets separate by semicolons where the comma is taken, as the decimal mark.
    usual = {",": ".", ";": ","}.get(separator)
    mark = shown or usual or "."
    if shown and shown == usual:  # only then is the other mark sure to separate thousands
        return mark, set()
    return mark, {OTHER[mark]} if shown or usual else {".", ","}


def read(column: Column, mark: str, doubtful: set[str]) -> Array:
    """The column's numbers, in the file's ``notation``."""
    values = [_number(column, row, mark) for row in column.cells]
    # A spreadsheet gives a whole column one format, so 6.125 below 7,25 is likely a slip.
    if any(mark in cell for cell in column.cells.values()):
        doubtful = doubtful | {OTHER[mark]}
    for row, cell in column.cells.items():
        if AMBIGUOUS.fullmatch(cell) and doubtful & set(cell):
            raise ValueError(
                f"{column.at(row)}, which may be {cell.replace(',', '.')} or "
                f"{re.sub('[.,]', '', cell)}. Save the column without thousands separators, or "
                "with one more decimal place."
            )
    return np.array(values)


def _number(column: Column, row: int, mark: str) -> float:
    cell = column.cells[row]
    if match := FORMS[mark].fullmatch(cell):
        digits = cell.replace(match["gap"] or "", "")
        value = float(digits.replace(mark, ".").replace("−", "-"))
        if math.isfinite(value):
            return value
    elif FORMS[OTHER[mark]].fullmatch(cell):
        cause = f"{column.at(row)}, but other numbers have {mark!r} as their decimal mark"
        raise ValueError(f"{cause}. Write them all in one way.")
    if MISSING.fullmatch(cell):
        raise ValueError(f"{column.at(row)}. Fill in a number, or delete the row.")
    if column.numeric:
        raise ValueError(f"{column.at(row)}, which is not a number. Correct it, or delete the row.")
    naming = f"pass label={column.name!r}" if column.name else "move it to the front"
    raise ValueError(
        f"{column.at(row)}, but a measurement must be a bare number, with no unit. If this column "
        f"has the labels, {naming}. If not, write it in numbers or delete it."
    )
