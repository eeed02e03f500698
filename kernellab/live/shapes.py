"""Common shapes as marks, and numbers as text. ``style`` is passed on to the mark."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kernellab.live.scene import Line, Region


def curves(x: ArrayLike, Y: ArrayLike, **style: Any) -> Line:
    """One curve over x for each column of Y, all in one style."""
    n, count = np.shape(Y)
    return Line(np.tile(x, count), np.transpose(Y), breaks=range(n, n * count, n), **style)


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **style: Any) -> Line:
    """Straight strokes from each (x0, y0) to its (x1, y1)."""
    ends = np.column_stack([np.ravel(end) for end in np.broadcast_arrays(x0, x1, y0, y1)])
    return Line(ends[:, :2], ends[:, 2:], breaks=range(2, 2 * len(ends), 2), **style)


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, **style: Any) -> Region:
    """The area between two curves over x."""
    x, low, high = np.broadcast_arrays(x, low, high)
    return Region(np.r_[x, x[::-1]], np.r_[low, high[::-1]], **style)


def contour(x: ArrayLike, y: ArrayLike, Z: ArrayLike, level: float, **style: Any) -> Line:
    """The curve Z = level, where Z[i, j] is the value at (x[j], y[i])."""
    return Line(**_outline(_tracer(x, y, Z).lines(level)), **style)


def above(x: ArrayLike, y: ArrayLike, Z: ArrayLike, level: float, **style: Any) -> Region:
    """The region Z > level, where Z[i, j] is the value at (x[j], y[i])."""
    return between(x, y, Z, level, np.inf, **style)


def between(
    x: ArrayLike, y: ArrayLike, Z: ArrayLike, low: float, high: float, **style: Any
) -> Region:
    """The region low < Z ≤ high, where Z[i, j] is the value at (x[j], y[i])."""
    return Region(**_outline(_tracer(x, y, Z).filled(low, high)), **style)


def number(value: float, decimals: int = 3) -> str:
    """Fixed decimals with a true minus sign, and never "−0.000", whose sign is round-off.

    >>> number(-0.41421), number(-1e-17)
    ('−0.414', '0.000')
    """
    return f"{value:z.{decimals}f}".replace("-", "−")


def percent(share: float | np.floating, decimals: int = 1) -> str:
    return f"{number(100 * float(share), decimals)} %"


def _tracer(x: ArrayLike, y: ArrayLike, Z: ArrayLike) -> Any:
    import contourpy  # here, so that importing kernellab needs numpy alone

    if not np.isfinite(Z).all():
        raise ValueError("Cannot trace contours of NaN or infinite values.")
    form = "ChunkCombinedOffset"
    return contourpy.contour_generator(x, y, Z, line_type=form, fill_type=form)


def _outline(traced: Any) -> dict[str, Any]:
    (points,), (offsets,) = traced
    if points is None:
        return {"x": [], "y": []}
    return {"x": points[:, 0], "y": points[:, 1], "breaks": offsets[1:-1].tolist()}
