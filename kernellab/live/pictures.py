"""Pictures in one line. Under a slider, give ``xlim`` and ``ylim`` to hold the axes still."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kernellab import inputs
from kernellab.inputs import Array
from kernellab.labels import as_labels
from kernellab.live.axes import axis_for, counting_axis, drawable, multiples
from kernellab.live.groups import (
    COLORS,
    Fitted,
    Groups,
    are_classes,
    grouped,
    symbol_size,
)
from kernellab.live.scene import Axis, Dash, Field, Line, Mark, Panel, Points, Scene

#: The most points, curves and matrix entries in one picture. Beyond them a page would stall.
MOST_POINTS, MOST_CURVES, MOST_ENTRIES = 100_000, 500, 1_000_000
MOST_NAMED = 15  #: Five colours and three dashes tell this many curves apart.


class Options(TypedDict, total=False):
    """The keywords that every picture takes."""

    title: str
    xlabel: str
    ylabel: str
    xlim: Sequence[float] | None
    ylim: Sequence[float] | None
    readout: str


def plot(
    x: Any,
    y: Any = None,
    *more: Any,
    labels: Sequence[object] | str | None = None,
    logx: bool = False,
    logy: bool = False,
    **options: Unpack[Options],
) -> Scene:
    """Curves over x. ``plot(y)`` alone draws y against 0, 1, 2 and so on.

    y is one curve, a matrix or DataFrame with a column for each curve, or a dict of named curves;
    more may follow it. ``labels`` names them in a legend. Other keywords: ``title``, ``xlabel``,
    ``ylabel``, ``xlim``, ``ylim``, ``readout``.

    >>> x = np.linspace(0, 3)
    >>> plot(x, {"Gaussian": np.exp(-x**2), "Laplacian": np.exp(-x)}, xlabel="r", ylabel="k")
    <scene: k against r>
    """
    tables = [x] if y is None else [y, *more]
    found = [curve for table in tables for curve in _named_columns(table)]
    if not found:
        raise ValueError("y is empty: there are no curves to draw.")
    names, curves = [name for name, _ in found], [values for _, values in found]
    t = np.arange(len(curves[0]), dtype=float) if y is None else inputs.as_vector(_real(x), "x")
    for values in curves:
        if len(values) != len(t):
            hint = " Put each curve in a column: y.T." if len(curves) == len(t) else ""
            raise ValueError(f"Lengths differ: x has {len(t)} values but y {len(values)}.{hint}")
    inputs.at_most(len(t) * len(curves), MOST_POINTS, "points", "Take every tenth with [::10]")
    upright = "y"
    if labels is not None:
        names = [labels] if isinstance(labels, str) else [str(label) for label in labels]
        if len(names) != len(curves):
            raise ValueError(f"There are {len(curves)} curves but {len(names)} labels.")
        inputs.at_most(len(names), MOST_NAMED, "labelled curves", "Leave out the labels")
    elif len(curves) == 1:
        upright, names = names[0] or "y", [""]
    else:
        names = [name or f"curve {i + 1}" for i, name in enumerate(names)]

    shown = ((t > 0) | (not logx)) & ((np.array(curves) > 0) | (not logy))
    if not shown.any():
        raise ValueError("A logarithmic axis needs positive values, and there are none.")
    marks: list[Mark] = []
    for i, (name, values) in enumerate(zip(names, curves, strict=True)):
        style = {"color": COLORS[i % 5], "dash": get_args(Dash)[i // 5 % 3], "label": name}
        if len(curves) > MOST_NAMED:
            style = {"color": "blue", "width": 0.7}
        marks += _curve(t, values, shown[i], style)
    label = "index" if y is None else _titles(x, ["x"])[0]
    across = _axis("x", t[shown.any(axis=0)], label, options, log=logx, margin=0)
    if y is None and abs(across.high - across.low) < 9:  # there is no index 0.5
        across = replace(across, ticks=multiples(1, *sorted([across.low, across.high])))
    if hidden := int((~shown).sum()):
        note = f"Not positive, and left off the logarithmic axis: {hidden} of {shown.size} points."
        options["readout"] = f"{options.get('readout', '')} {note}"
    up = _axis("y", np.array(curves)[shown], upright, options, log=logy)
    return _scene(marks, across, up, options, planar=False)


def scatter(X: ArrayLike, labels: Any = None, **options: Unpack[Options]) -> Scene:
    """The rows of X as points in the plane, with a colour and a shape for each label.

    Labels that measure something are grouped into bands. If X has one column, the labels go up the
    second axis. Keywords: ``title``, ``xlabel``, ``ylabel``, ``xlim``, ``ylim``, ``readout``.

    >>> scatter([[0, 0], [1, 2], [2, 1]], ["cat", "dog", "cat"])
    <scene: x₂ against x₁>
    """
    points = _plane(X)
    found = _objects(labels, len(points), "labels")
    planar = points.shape[1] == 2  # if not, the labels go on an axis, where numbers are places
    groups = None if found is None else grouped(found, are_classes(found, places=not planar))
    return _scene(*_data(X, points, labels, found, groups, options), options, planar)


def image(matrix: Any, limit: float | None = None, **options: Unpack[Options]) -> Scene:
    """A matrix as coloured cells, row 0 at the top: blue above zero and red below.

    Colours are full at ±``limit``, by default the largest entry in size. Keywords: ``title``,
    ``xlabel``, ``ylabel``, ``xlim``, ``ylim``, ``readout``.

    >>> image([[1, -0.5], [-0.5, 1]]).readout
    'A 2 × 2 matrix, with entries from −0.5 to 1.'
    """
    values = inputs.as_points(_real(matrix), "the matrix")
    inputs.at_most(values.size, MOST_ENTRIES, "entries", "Take every tenth with [::10, ::10]")
    rows, columns = drawable(values, "the matrix").shape
    if limit is None:
        limit = float(f"{np.abs(values).max():.3g}") or 1
    edges = (-0.5, columns - 0.5), (-0.5, rows - 0.5)
    field = Field(values, *edges, inputs.positive(limit, "limit"), label="entry")
    across = inputs.column_names(matrix) or range(columns)
    down = list(matrix.index) if hasattr(matrix, "loc") else range(rows)
    x = counting_axis(across, str(options.get("xlabel", "column")), options.get("xlim"))
    y = counting_axis(down, str(options.get("ylabel", "row")), options.get("ylim"))
    low, high = (f"{end:z.4g}".replace("-", "−") for end in (values.min(), values.max()))
    summary = f"A {rows} × {columns} matrix, with entries from {low} to {high}."
    options.setdefault("readout", summary)
    y = replace(y, low=max(y.low, y.high), high=min(y.low, y.high))
    return _scene([field], x, y, options, planar=True)


def boundary(model: Any, X: ArrayLike, y: Any = None, **options: Unpack[Options]) -> Scene:
    """What a fitted model predicts around the points X, which have one or two features.

    The model is anything with ``predict``: a classifier or a regressor, ours or scikit-learn's.
    Keywords: ``title``, ``xlabel``, ``ylabel``, ``xlim``, ``ylim``, ``readout``.

    >>> from kernellab import SVM, Linear
    >>> X, y = [[0, 0], [1, 2], [2, 1]], ["cat", "dog", "dog"]
    >>> boundary(SVM(Linear()).fit(X, y), X, y).readout
    '3 of these 3 points are classified correctly.'
    """
    points = _plane(X)
    found = _objects(y, len(points), "y")
    fitted = Fitted(model, X, points, found)
    labels = fitted.predicted if found is None else found
    marks, across, up = _data(X, points, y, labels, fitted.groups, options)
    options.setdefault("readout", fitted.score())
    return _scene([*fitted.marks(across, up), *marks], across, up, options, not fitted.flat)


def _curve(x: Array, y: Array, shown: NDArray[np.bool_], style: dict[str, Any]) -> list[Mark]:
    """A line with gaps where a point is not shown, and a dot for a point with no neighbour."""
    joined = np.r_[False, shown[1:] & shown[:-1], False]
    breaks = np.flatnonzero(~joined[:-1][shown])[1:].tolist()
    line = Line(x[shown], y[shown], breaks=breaks, **style)
    alone = shown & ~joined[:-1] & ~joined[1:]
    return [line, Points(x[alone], y[alone], color=line.color, size=5)] if alone.any() else [line]


def _data(
    X: Any, points: Array, given: Any, labels: Any, groups: Groups | None, options: Options
) -> tuple[list[Mark], Axis, Axis]:
    """Points and their axes. With one feature the labels, ``given`` by the caller, go upwards."""
    u, flat = points[:, 0], points.shape[1] == 1
    names = _titles(X, ["x"] if flat else ["x₁", "x₂"])
    upright = _titles(given, ["y"])[0] if flat else names[1]
    if not flat:
        v = points[:, 1]
        y = _axis("y", v, upright, options)
    elif groups is None:
        v = np.zeros_like(u)
        y = replace(_axis("y", v, "", options), ticks=())
    elif groups.classes is None:
        v, groups = labels.astype(float), None
        y = _axis("y", v, upright, options, margin=0.1)
    else:
        v = groups.index(labels).astype(float)
        y = counting_axis(groups.names, str(options.get("ylabel", upright)), options.get("ylim"))
    marks = groups.points(u, v, labels) if groups else [Points(u, v, size=symbol_size(len(u)))]
    return [*marks], _axis("x", u, names[0], options), y


def _axis(side: str, values: Array, label: str, options: Options, **how: Any) -> Axis:
    given: dict[str, Any] = dict(options)
    return axis_for(values, str(given.get(f"{side}label", label)), given.get(f"{side}lim"), **how)


def _scene(marks: list[Any], x: Axis, y: Axis, options: Options, planar: bool) -> Scene:
    """The axes of a ``planar`` picture share one unit, if they are near enough in length."""
    known = list(Options.__annotations__)
    if unknown := [name for name in options if name not in known]:
        raise TypeError(f"This picture has no keyword {unknown[0]!r}. Every picture takes {known}.")
    across, up = abs(x.high - x.low), abs(y.high - y.low)
    equal = planar and across <= 3 * up and up <= 2 * across
    panel = Panel(marks, x, y, str(options.get("title", "")), equal)
    return Scene([panel], str(options.get("readout", "")).strip())


def _objects(labels: Any, length: int, name: str) -> Any:
    return None if labels is None else as_labels(labels, length, name).astype(object)


def _real(values: Any) -> Any:
    """Drop imaginary parts that are round-off: in the page, ``eigvals`` always gives them."""
    if isinstance(values, np.ndarray) and values.dtype.kind == "c":
        size = np.abs(values).max(initial=0)
        return values.real if (np.abs(values.imag) <= 1e-12 * size).all() else values
    return values


def _titles(table: Any, otherwise: list[str]) -> list[str]:
    """A DataFrame's column names, or a Series' name."""
    name = getattr(table, "name", None)
    found = inputs.column_names(table) or ([] if name is None else [name])
    return [str(title) for title in found] or otherwise


def _named_columns(y: Any) -> list[tuple[str, Array]]:
    """The curves in an array, a DataFrame or a dict; those without a name have an empty one."""
    if isinstance(y, str):
        raise TypeError(f"y must hold numbers, not {y!r}: no format strings. See scatter.")
    if isinstance(y, Mapping):
        found = [(str(name), inputs.as_vector(_real(y[name]), f"y[{name!r}]")) for name in y]
    else:
        table = inputs.as_points(_real(y), "y")
        found = list(zip(_titles(y, [""] * table.shape[1]), table.T, strict=True))
    inputs.at_most(len(found), MOST_CURVES, "curves", "Each column is one: try y.T, or fewer")
    return found


def _plane(X: Any) -> Array:
    points = inputs.as_points(_real(X))
    if points.shape[1] > 2:
        cause = f"A picture shows one or two features, and X has {points.shape[1]}"
        raise ValueError(f"{cause}: choose two columns, or take two components with KernelPCA.")
    inputs.at_most(len(points), MOST_POINTS, "points", "Take every tenth with [::10]")
    return points
