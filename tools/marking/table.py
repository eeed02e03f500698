"""CSV files that go to a spreadsheet and come back from it."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from livebook.model import Refusal

MOST_BYTES = 50_000_000
NUMBER = re.compile(r"-?(?:\d+(?:[.,]\d*)?|[.,]\d+)")
#: A spreadsheet takes text that starts like this for a formula.
FORMULA = re.compile(r"\s*[=+\-@].|[\t\r]", re.S)
Value = float | str | None


@dataclass(frozen=True)
class Form:
    """How a file was saved, so that it can be written in the same way."""

    delimiter: str = ","
    #: Excel reads UTF-8 only after a byte-order mark.
    encoding: str = "utf-8-sig"

    def file(self, rows: Iterable[Sequence[str]]) -> bytes:
        """The file of these rows."""
        csv.writer(text := io.StringIO(), delimiter=self.delimiter).writerows(rows)
        return text.getvalue().encode(self.encoding, "replace")

    def written(self, rows: Iterable[Sequence[Value]]) -> bytes:
        """The same, with numbers in this form's way, and with text that stays text."""
        comma = self.delimiter == ";"
        return self.file(
            [as_text(v) if isinstance(v, str) else spelt(v, comma) for v in row] for row in rows
        )


def read(path: Path) -> tuple[dict[int, list[str]], Form]:
    """The rows that hold anything, by their numbers in a spreadsheet, all of one length."""
    if not path.is_file():
        raise Refusal(f"There is no file {path}.")
    if path.stat().st_size > MOST_BYTES:
        raise Refusal(f"{path} is larger than {MOST_BYTES // 10**6} MB.")
    try:
        text = (data := path.read_bytes()).decode("utf-8-sig")
        header = text.lstrip().partition("\n")[0]
        delimiter = max(",;\t", key=header.count)
        csv.field_size_limit(MOST_BYTES)
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not text in UTF-8. Save it as “CSV UTF-8”.") from None
    except csv.Error as error:
        raise Refusal(f"{path} cannot be read as CSV: {error}.") from None
    filled = {number: row for number, row in enumerate(rows, 1) if "".join(row).strip()}
    if not filled:
        raise Refusal(f"{path} is empty.")
    width = len(next(iter(filled.values())))
    for number, row in filled.items():
        if "".join(row[width:]).strip():
            raise Refusal(
                f"In {path}, row {number} has more cells than the first, which must be the header. "
                f"Put quotation marks around any cell that holds a “{delimiter}”."
            )
    form = Form(delimiter, "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8")
    return {number: (row + [""] * width)[:width] for number, row in filled.items()}, form


def number(cell: str) -> float | None:
    """What a cell holds, with a decimal point or a comma; None if it is no number."""
    return float(cell.replace(",", ".")) if NUMBER.fullmatch(cell.strip()) else None


def spelt(value: float | None, comma: bool = False) -> str:
    """A number for a cell. None leaves it blank."""
    return "" if value is None else f"{round(value, 4):.10g}".replace(".", "," if comma else ".")


def as_text(cell: str) -> str:
    """With a ``'`` in front, if a spreadsheet would otherwise compute it."""
    return f"'{cell}" if FORMULA.match(cell) and number(cell) is None else cell


def as_typed(cell: str) -> str:
    """The reverse."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell
