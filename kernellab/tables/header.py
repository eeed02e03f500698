"""Where the data begin: below a title and the columns' names, or in the first row."""

from itertools import pairwise
from statistics import median_low

from kernellab.tables.sheet import MISSING, NUMBER, Column, Row, plain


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
