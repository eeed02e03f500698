"""Checks on what callers hand in. Each returns a clean value or names what is wrong."""

import dataclasses
import math
import numbers
import sys
import warnings
from collections.abc import Mapping, Set
from datetime import date, time, timedelta
from decimal import Decimal
from functools import partial
from typing import Annotated, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
#: Checked points along the first axis: rows of float64, or a flat array of objects or indices.
Points = NDArray[Any]
PointsLike = Any  #: Points as a caller hands them in. Which will do is for the kernel to say.
Names = tuple[Any, ...]

#: The most points whose dense Gram matrix we build: 3.2 GB, or 200 MB in the browser.
MAX_POINTS = 5_000 if sys.platform == "emscripten" else 20_000
_APPROXIMATE = "Use a random subset of the points, or Nystroem or RandomFourierFeatures"
_OWN_PACKAGES = ("kernellab", "kernellab.solvers", "kernellab.tables")


class RoundOffError(ValueError):
    """Floating point cannot give what was asked for. The message names the cause and the cure."""


class NotNumericError(ValueError, TypeError):
    """An entry is no number. It is a TypeError too, since scikit-learn raises that."""


def as_points(X: ArrayLike, name: str = "X") -> Array:
    """An (n, d) array of finite numbers, which may share X's memory. A flat array has d = 1."""
    table = _as_array(X, name)
    if table.ndim > 2:
        raise ValueError(f"{name} must have one row per point, but has shape {table.shape}.")
    if table.size == 0:
        lack = f"0 feature(s) (shape={table.shape}) while a minimum of 1 is required"
        raise ValueError(f"{name} is empty: {lack if len(table) else 'there are no points'}.")
    table = table.reshape(-1, 1) if table.ndim < 2 else table
    titles, series = column_names(X), getattr(X, "name", None)
    if titles is None and series is not None and table.shape[1] == 1:
        titles = (series,)

    def where(j: int) -> str:
        if titles is not None:
            return f"column {titles[j]!r} of {name}"
        return f"column {j} of {name}" if table.shape[1] > 1 else name

    if table.dtype.kind in "biuf":
        points = table.astype(np.float64, copy=False)
    else:
        points = np.column_stack([_numbers(column, where(j)) for j, column in enumerate(table.T)])
    if not np.isfinite(points).all():
        i, j = np.argwhere(~np.isfinite(points))[0]
        fault = "a missing value (NaN)" if np.isnan(points[i, j]) else "an infinite value"
        raise ValueError(f"There is {fault} in {where(j)}, row {i}: drop or replace it.")
    if table.dtype.kind in "iu":  # beyond 2⁵³, neighbouring whole numbers share one float
        for j in np.flatnonzero(np.abs(points).max(axis=0) >= 2.0**53):
            if len(np.unique(points[:, j])) < len(np.unique(table[:, j])):
                cause = f"The whole numbers in {where(int(j))} are too large to tell apart"
                raise ValueError(f"{cause}: subtract the same number from all of them first.")
    return points


def as_objects(X: PointsLike, name: str = "X") -> Points:
    """A new flat array of the objects in a sequence. A table gives its rows, or its one column."""
    if isinstance(X, str | bytes | Set | Mapping) or not hasattr(X, "__iter__"):
        cure = "write a single point as [x]"
        raise TypeError(f"{name} must be a sequence of points, not one {type(X).__name__}: {cure}.")
    if hasattr(X, "columns") or hasattr(X, "toarray"):
        X = _as_array(X, name)
    if isinstance(X, np.ndarray) and X.ndim > 1:
        X = X[:, 0] if X.shape[1:] == (1,) and X.dtype.kind in "OUST" else X.copy()
    items = X.tolist() if isinstance(X, np.ndarray) and X.dtype.kind in "US" else list(X)
    if not items:
        raise ValueError(f"{name} is empty: there are no points to use.")
    return np.fromiter(items, dtype=object, count=len(items))


def as_indices(X: PointsLike, count: int, name: str = "X", what: str = "row") -> Points:
    """A flat array of whole numbers from 0 to ``count`` − 1, each of which names a ``what``."""
    expected = f"{name} must hold {what} numbers from 0 to {count - 1}"
    table = as_points(X, name)
    if table.shape[1] != 1:
        raise ValueError(f"{expected}, one for each point, but has shape {table.shape}.")
    if np.asarray(X).dtype == bool:
        raise ValueError(f"{expected}, not True and False: pass np.flatnonzero({name}).")
    if (wrong := (table % 1 != 0) | (table < 0) | (table >= count)).any():
        raise ValueError(f"{expected}, but has {table[wrong][0]:g}.")
    return table[:, 0].astype(np.intp)


def as_targets(y: ArrayLike, length: int) -> Array:
    """A value for each point: a flat array for one target, or else a column for each."""
    table = as_points(y, "y")
    same_length("y", len(table), length)
    return table[:, 0] if table.shape[1] == 1 else table


def as_weights(weights: ArrayLike | None, length: int, name: str = "sample_weight") -> Array:
    """A weight ≥ 0 for each point, not all zero. None stands for ones."""
    values = np.ones(length) if weights is None else as_vector(weights, name, length)
    if values.min() < 0:
        raise ValueError(f"{name} must not be negative, but has {values.min():g}.")
    if not values.any():
        raise ValueError(f"Every weight in {name} is zero: there are no points to use.")
    return values


def as_vector(values: ArrayLike, name: str, length: int | None = None) -> Array:
    """A flat array of finite numbers, from a flat array or a single column."""
    table = as_points(values, name)
    if table.shape[1] != 1:
        raise ValueError(f"{name} must be one column of numbers, but has shape {table.shape}.")
    same_length(name, len(table), length or len(table))
    return table[:, 0]


def same_length(name: str, length: int, points: int) -> None:
    if length != points:
        raise ValueError(f"Lengths differ: there are {points} points but {name} has {length}.")


def column_names(X: object) -> Names | None:
    """A DataFrame's column names; None for anything without them."""
    return None if (columns := getattr(X, "columns", None)) is None else tuple(columns)


def same_columns(found: Names | None, expected: Names | None, source: str) -> None:
    """Insist that two tables, if both name their columns, name the same ones in the same order."""
    if found is None or expected is None or found == expected:
        return
    faults = [f"column {c!r} is missing" for c in expected if c not in found]
    faults += [f"column {c!r} is new" for c in found if c not in expected]
    fault = ", ".join(faults) or f"they come as {list(found)}, not in the order {list(expected)}"
    raise ValueError(f"The columns differ from those {source}: {fault}.")


def same_dimension(X: Points, Y: Points) -> None:
    """Insist that two sets of checked points have as many coordinates as each other."""
    if X.shape[1:] != Y.shape[1:]:
        cause = f"Dimensions differ: points with {X[0].size} and with {Y[0].size} coordinates."
        raise ValueError(f"{cause} A flat array is n points on the line; one point is [[x1, x2]].")


def at_most(count: int, limit: int, things: str, cure: str) -> None:
    """Refuse what would fill the memory or seem to hang."""
    if count > limit:
        raise ValueError(f"That is {count:,} {things}, and the limit is {limit:,}. {cure}.")


def check_size(rows: int, columns: int, cure: str = _APPROXIMATE) -> None:
    """Refuse a dense matrix with more entries than the Gram matrix of ``MAX_POINTS`` points."""
    if rows * columns > MAX_POINTS**2:
        need = f"This needs a dense {rows:,} × {columns:,} matrix ({rows * columns * 8e-9:.1f} GB)"
        raise ValueError(f"{need}, and the limit is that of {MAX_POINTS:,} points. {cure}.")


def finite(value: float, name: str) -> float:
    """One real, finite number."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not math.isfinite(_float(value, name)):
        raise ValueError(f"{name} must be finite, not {value}.")
    return float(value)


def flag(value: bool, name: str) -> bool:
    """True or False, and nothing that merely counts as one."""
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


def positive(value: float, name: str) -> float:
    if finite(value, name) <= 0:
        raise ValueError(f"{name} must be positive, not {value}.")
    return float(value)


def nonnegative(value: float, name: str) -> float:
    if finite(value, name) < 0:
        raise ValueError(f"{name} must not be negative, but is {value}.")
    return float(value)


def whole(value: float, name: str, least: int = 1, most: float = math.inf) -> int:
    """A whole number from ``least`` to ``most``."""
    rounded = finite(value, name)
    if rounded != value and rounded > 2**53:
        raise ValueError(f"{name} is too large for floating point to hold exactly: {rounded:g}.")
    if rounded != int(value) or value < least:
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value}.")
    if value > most:
        raise ValueError(f"{name} must be at most {most:,}, not {value:,}.")
    return int(value)


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(whole(seed, "seed", least=0))


Finite = Annotated[float, finite]
Positive = Annotated[float, positive]
Nonnegative = Annotated[float, nonnegative]
Whole = Annotated[int, partial(whole, least=0)]


def check_fields(thing: Any) -> None:
    """Check a dataclass's fields of those types. A float32 would spread its rounding: widen it."""
    for field in dataclasses.fields(thing):
        for check in filter(callable, getattr(field.type, "__metadata__", ())):
            value = check(given := getattr(thing, field.name), field.name)
            object.__setattr__(thing, field.name, given if type(given) is int else value)


def warn(message: str) -> None:
    """Warn at the caller's own line, however deep in this package the cause was found."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") in _OWN_PACKAGES:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def is_caret_error(error: BaseException) -> bool:
    """Whether the error is Python's or numpy's complaint about ``^``, which is not a power."""
    return isinstance(error, TypeError) and any(s in str(error) for s in ("for ^", "bitwise_xor"))


def is_missing(value: object) -> bool:
    """Whether ``value`` is None, NaN, or pandas' NA or NaT."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def _float(value: Any, name: str) -> float:
    try:
        return float(value)
    except OverflowError:
        raise ValueError(f"{name} is too large for floating point (over 1e308).") from None


def _as_array(X: ArrayLike, name: str) -> NDArray[Any]:
    if X is None:
        raise ValueError(f"Expected array-like (array or non-string sequence), got None as {name}.")
    if hasattr(X, "toarray"):
        raise TypeError(f"{name} is a sparse matrix: pass {name}.toarray().")
    if isinstance(X, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(X), np.nan, _as_array(X.data, name))
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError(f"The rows of {name} have different lengths.") from None
    # One word in a list of rows turns every entry into text; objects keep the culprit apart.
    return np.asarray(X, dtype=object) if table.dtype.kind in "US" else table


def _numbers(column: NDArray[Any], where: str) -> Array:
    values = np.empty(len(column))
    for i, value in enumerate(column):
        if isinstance(value, date | time | timedelta | np.datetime64 | np.timedelta64):
            raise ValueError(f"There are dates or times in {where}: turn them into numbers first.")
        if isinstance(value, numbers.Real | Decimal | np.bool_):
            values[i] = _float(value, f"The number in {where}, row {i},")
        elif np.ndim(value) == 0 and is_missing(value):
            values[i] = np.nan
        else:
            kind = "text" if isinstance(value, str | bytes) else "not a real number"
            note = "Complex data not supported. " if isinstance(value, numbers.Complex) else ""
            raise NotNumericError(
                f"{note}{value!r} in {where}, row {i}, is {kind}. The argument must be free of "
                "strings and other objects: convert them to numbers, or drop the column."
            )
    return values
