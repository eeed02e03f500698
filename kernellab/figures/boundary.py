"""How the book draws a classifier: its two classes, its regions, its boundary and its band."""

from collections.abc import Callable
from typing import Any

import contourpy
import numpy as np
from numpy.typing import ArrayLike

from kernellab.inputs import Array
from kernellab.live import Line, Mark, Points, Region


def classes(
    X: Array,
    y: Array,
    support: ArrayLike,
    names: tuple[str, str] = ("class +1", "class −1"),
    size: float = 7,
) -> list[Mark]:
    """Blue circles where y is +1, orange triangles where it is −1; rows ``support`` are filled."""
    solid = np.zeros(len(y), dtype=bool)
    solid[np.asarray(support, dtype=int)] = True
    marks: list[Mark] = []
    for filled in (False, True):  # the legend shows the first mark that has each label
        plus, minus = (X[(y == side) & (solid == filled)].T for side in (1, -1))
        style: dict[str, Any] = {"filled": filled, "size": size}
        first, second = (f"support vectors of {name}" if filled else "" for name in names)
        marks += [
            Points(*plus, label=names[0], name=first, **style),
            Points(*minus, color="orange", shape="triangle", label=names[1], name=second, **style),
        ]
    return [*marks, Points([], [], color="grey", size=size, label="filled: support vector")]


def decision(
    x: ArrayLike, y: ArrayLike, F: Array, adjust: Callable[[Array, float], Array] | None = None
) -> list[Mark]:
    """The regions of a decision function f, darker beyond f = ±1, with the curves f = 0 and ±1.

    F[i, j] is f at (x[j], y[i]), or at (x[i, j], y[i, j]) if x and y are matrices too.
    ``adjust(points, level)`` may move the traced points nearer to the curve f = level.
    """
    # One tracer serves all seven outlines: setting one up costs as much as tracing with it.
    form = "ChunkCombinedOffset"
    tracer = contourpy.contour_generator(x, y, F, line_type=form, fill_type=form)
    low, high = F.min(), F.max()

    def outline(traced: Any, level: float) -> dict[str, Any]:
        """A mark's coordinates, rounded far below a pixel to keep the scene small."""
        if traced is None or traced[0][0] is None:
            return {"x": [], "y": []}
        (points,), (offsets,) = traced
        u, v = (adjust(points, level) if adjust else points).round(4).T
        return {"x": u, "y": v, "breaks": offsets[1:-1].tolist()}

    def region(start: float, end: float, color: str, opacity: float) -> Region:
        traced = tracer.filled(start, end) if low < end and start < high else None
        return Region(**outline(traced, min(start, end, key=abs)), color=color, opacity=opacity)

    def curve(level: float, **style: Any) -> Line:
        return Line(**outline(tracer.lines(level) if low < level < high else None, level), **style)

    edge = {"color": "ink", "width": 1, "dash": "dashed", "label": "f = ±1"}
    return [
        region(0, np.inf, "blue", 0.1),
        region(1, np.inf, "blue", 0.11),
        region(-np.inf, 0, "orange", 0.16),
        region(-np.inf, -1, "orange", 0.1),
        curve(1, name="f = +1", **edge),
        curve(-1, name="f = −1", **edge),
        curve(0, color="ink", label="f = 0"),
    ]


def jumping_decision(side: Array, F: Array, f: Callable[[Array], Array]) -> list[Mark]:
    """``decision`` on the evenly spaced grid side × side, for an f that jumps.

    Interpolation cannot tell where between two nodes the jump is, and would draw a staircase.
    Bisection finds the place.
    """
    step = side[1] - side[0]

    def bisect(points: Array, level: float) -> Array:
        cells = ((points - side[0]) / step).round(6)
        start, stride = side[0] + step * np.floor(cells), step * (cells % 1 > 0)
        above = f(start) > level
        for _ in range(4):
            stride /= 2
            start += stride * ((f(start + stride) > level) == above)[:, None]
        return np.asarray(start + stride / 2)

    # One value for each region, and none equal to a level, keeps the curves off the nodes.
    return decision(side, side, np.ceil(F).clip(-1, 2) - 0.5, bisect)
