"""Candidates that the reader brings: a function of two points, or a finished Gram matrix."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.inputs import Array, Names, Points, PointsLike
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import fact
from kernellab.numerics.linalg import EPS, as_symmetric


@dataclass(frozen=True)
class Custom(Kernel):
    """Your own candidate f(x, y), called on two points at a time, each an array of length d.

    >>> Custom(lambda x, y: (x @ y) ** 2)([[1, 2]], [[3, 4]])
    array([[121.]])

    With ``objects=True`` the points are the items of any sequence, and f gets them as they are:

    >>> k, X = Custom(lambda a, b: len(a & b), objects=True), [{1, 2}, {2, 3}, {4}]
    >>> k([{1, 2, 3}], X)
    array([[2., 2., 0.]])
    """

    f: Callable[[Any, Any], Any]
    objects: bool = False
    _diagonal_block = 1

    def __post_init__(self) -> None:
        if not callable(self.f):
            raise TypeError(f"f must be a function of two points, not {self.f!r}.")
        inputs.flag(self.objects, "objects")

    @fact
    def on_vectors(self) -> bool:
        return not self.objects

    def points(self, X: PointsLike, name: str = "X") -> Points:
        if self.objects:
            return inputs.as_objects(X, name)
        try:
            return super().points(X, name)
        except ValueError as error:
            advice = "For points that are not rows of numbers, use Custom(f, objects=True)."
            raise ValueError(f"{error} {advice}") from None

    def matrix(self, X: Points, Y: Points) -> Array:
        X, Y = X.view(), Y.view()
        X.flags.writeable = Y.flags.writeable = False  # f must not change the caller's points
        K, columns = np.empty((len(X), len(Y))), list(Y)
        for i, x in enumerate(X):
            try:
                K[i] = [one_number(self.f(x, y)) for y in columns]
            except TypeError as error:
                refuse_caret(error)
                raise
        return K

    def __repr__(self) -> str:
        return f"Custom({name_of(self.f)}{', objects=True' if self.objects else ''})"


@dataclass(frozen=True, init=False, eq=False)
class Precomputed(Kernel):
    """k(i, j) = K[i, j]. The points are row numbers, so any split of them finds its own entries.

    >>> k, X = Precomputed([[2, 1, 0], [1, 2, 1], [0, 1, 2]]), [0, 1, 2]
    >>> k([2], X)
    array([[0., 1., 2.]])

    K must cover every point that will be used, those to predict as well. If it comes as float32
    it stays so, and its rounding is not taken for a negative eigenvalue.

    The points of a DataFrame are its row labels, in whatever order its columns come; if all the
    labels are words, row numbers serve too. ``names`` holds them, and can give an array some.
    """

    K: Array
    names: Names | None = field(default=None, kw_only=True)
    _point = "row"

    def __init__(self, K: ArrayLike, *, names: Names | None = None) -> None:
        if callable(K) or is_networkx(K):
            raise TypeError("Precomputed takes a matrix, not a kernel or a graph: pass k(X).")
        K, labels = aligned(K, "K")
        matrix, eps = as_symmetric(K)
        numbers = tuple(range(len(matrix)))
        names = labels or (numbers if names is None else tuple(names))
        if not len(set(names)) == len(names) == len(matrix):
            cause = f"there are {len(set(names))} for {len(matrix)}. To go by position, give none"
            raise ValueError(f"Each {self._point} needs a label of its own, but {cause}.")
        object.__setattr__(self, "names", None if names == numbers else names)
        object.__setattr__(self, "K", matrix.astype(np.float32) if eps > EPS else matrix)
        self.K.flags.writeable = False

    @fact
    def precision(self) -> float:
        return float(np.finfo(self.K.dtype).eps)

    def points(self, X: PointsLike, name: str = "X") -> Points:
        if self.names is None:
            return inputs.as_indices(X, len(self.K), name, self._point)
        return inputs.as_objects(self.names)[rows_of(X, self._rows, name)]

    def matrix(self, X: Points, Y: Points) -> Array:
        if self.names is not None:
            X, Y = rows_of(X, self._rows), rows_of(Y, self._rows)
        return np.asarray(self.K[np.ix_(X, Y)], dtype=np.float64)

    @cached_property
    def _rows(self) -> dict[Hashable, int]:
        rows = {label: i for i, label in enumerate(self.names or ())}
        words = all(isinstance(label, str) and any(map(str.isalpha, label)) for label in rows)
        return rows | {i: i for i in rows.values() if words}

    def __eq__(self, other: object) -> bool:
        same_names = type(other) is type(self) and self.names == other.names
        return same_names and np.array_equal(self.K, cast(Self, other).K)

    def __hash__(self) -> int:
        return hash(tuple(self.K.diagonal().tolist()))

    def __deepcopy__(self, memo: object) -> Self:
        return self  # it cannot change, and cross-validation would copy K for every fit

    def __repr__(self) -> str:
        return f"Precomputed({len(self.K)} × {len(self.K)})"


def one_number(value: Any) -> float:
    if isinstance(value, float):  # the usual case, and this runs for every entry
        return value
    array = np.asarray(value)
    if array.size != 1 or array.dtype.kind not in "biuf":
        raise ValueError(f"f must return one real number for two points, not {value}.")
    return float(array.item())


def refuse_caret(error: Exception) -> None:
    """Name the usual cause of an error about exclusive or."""
    if inputs.is_caret_error(error):
        raise ValueError("In Python a power is written with **, not ^: r**2 for r^2.") from error


def name_of(function: object) -> str:
    """What to call a reader's function in a message."""
    return getattr(function, "__name__", type(function).__name__)


def is_networkx(thing: object) -> bool:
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
    cause = f"The rows of {name} are labelled {rows!r:.40}, but its columns {columns!r:.40}."
    raise ValueError(f"{cause} Give both the same labels, or pass {name}.to_numpy().")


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
