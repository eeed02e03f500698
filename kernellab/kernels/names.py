"""Square tables that name their rows: DataFrames, and the adjacency of a networkx graph."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.inputs import Points, PointsLike

Names = tuple[Hashable, ...]


def is_networkx(thing: object) -> bool:
    """Whether this is one of networkx's graphs, of any kind."""
    return hasattr(thing, "is_multigraph")


def aligned(table: Any, name: str) -> tuple[ArrayLike, Names | None]:
    """A DataFrame with its columns in the order of its rows, and their labels. Others have none."""
    if not hasattr(table, "iloc") or table.shape != (len(table), len(table)):
        return table, None
    rows, columns = tuple(table.index), tuple(table.columns)
    place = {str(label): j for j, label in enumerate(columns)}  # read_csv leaves a header as text
    if rows != columns and sorted(map(str, rows)) == sorted(place):
        return table.iloc[:, [place[str(label)] for label in rows]], rows
    if rows == columns or tuple(range(len(table))) in (rows, columns):  # one side has no labels
        return table, rows
    raise ValueError(
        f"The rows of {name} are labelled {rows!r:.40}, but its columns {columns!r:.40}. Give both "
        f"the same labels, or pass {name}.to_numpy() to go by position."
    )


def rows_of(X: PointsLike, rows: Mapping[Hashable, int], name: str = "X") -> Points:
    """The row that each point of X names."""
    found = []
    for x in inputs.as_objects(X, name):
        if isinstance(x, list | np.ndarray):  # a tuple that an array has taken in, or a column
            x = x[0] if len(x) == 1 else tuple(x)
        if isinstance(x, bool | np.bool_) or not isinstance(x, Hashable) or x not in rows:
            raise ValueError(
                f"{name} has {x!r:.40}, but this kernel's points are the labels of its rows or "
                f"vertices, such as {next(iter(rows))!r}. To go by position, give it a bare array."
            )
        found.append(rows[x])
    return np.array(found, dtype=np.intp)
