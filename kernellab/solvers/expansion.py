"""The function that every estimator fits, a sum over points, and the check that it is right.

Where no cheap bound vouches for a result, it is computed again as a twin, from a matrix with other
rounding errors. What the two share is the problem's answer, and where they differ is round-off.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from kernellab.inputs import Array, Points, RoundOffError
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import MOST_FEATURES, facts
from kernellab.numerics.linalg import blocks

ACCURACY = 1e-4  #: The most that round-off may move a prediction, as a share of the range of y.

Function = Callable[[Points], Array]


@dataclass(frozen=True, eq=False)
class Expansion:
    """f(x) = Σ_i α_i k(x_i, x) + b, where the ``centres`` x_i and x are measured from ``origin``.

    On large features the terms of that sum cancel. Then ``w`` holds Σ_i α_i Φ(x_i), found in some
    better way, and only the rest of the kernel is summed: see ``split``.
    """

    kernel: Kernel
    centres: Points
    alpha: Array
    b: Array | float = 0.0
    origin: Array | None = None
    w: Array | None = None

    def __call__(self, points: Points) -> Array:
        """f at checked points, in bounded memory."""
        points = points if self.origin is None else points - self.origin
        if self.w is None:
            return facts(self.kernel).expand(points, self.centres, self.alpha) + self.b
        values = []
        for rows in blocks(len(points), max(MOST_FEATURES, points[:1].size)):
            F, rest = split(self.kernel, points[rows])
            summed = facts(rest).expand(points[rows], self.centres, self.alpha) if rest else 0
            values.append(F @ self.w + self.b + summed)
        return np.concatenate(values)

    def __matmul__(self, C: Array) -> "Expansion":
        """Combinations of several functions, which have a column of coefficients each."""
        w, b = None if self.w is None else self.w @ C, (self.b + np.zeros(len(C))) @ C
        return Expansion(self.kernel, self.centres, self.alpha @ C, b, self.origin, w)

    def __truediv__(self, d: Array) -> "Expansion":
        w = None if self.w is None else self.w / d
        return Expansion(self.kernel, self.centres, self.alpha / d, self.b / d, self.origin, w)

    def intercept(self) -> Array | float:
        """The b that goes with α when the points are taken as they were given."""
        if self.origin is None:
            return self.b
        zero = np.zeros((1, len(self.origin)))
        summed = facts(self.kernel).expand(zero, self.centres + self.origin, self.alpha)
        return (self(zero) - summed)[0]  # type: ignore[no-any-return]


@np.errstate(all="ignore")
def split(kernel: Kernel, points: Points) -> tuple[Array, Kernel | None]:
    """Rows Φ(x), which may be empty, and a kernel g with k(x, x') = ⟨Φ(x), Φ(x')⟩ + g(x, x')."""
    found = [(k, facts(k).features(points)) for k in facts(kernel).summands()]
    if all(F is None for _, F in found):
        return np.empty((len(points), 0)), kernel
    F = np.hstack([F for _, F in found if F is not None])
    if not np.isfinite(F).all():
        raise ValueError(f"{kernel} overflows on these points. Rescale them.")
    rest = [k for k, F in found if F is None]
    return F, reduce(operator.add, rest) if rest else None


def tolerance_for(y: Array) -> Array:
    """The error allowed in predicting each column of y. No float is exact to its last digits."""
    low, high = y.min(axis=0), y.max(axis=0)
    return np.asarray(ACCURACY * (high - low + abs(high) * ((low == high) + 1e-8)))


def too_coarse(what: str, cure: str) -> RoundOffError:
    return RoundOffError(f"Round-off would decide {what}: floating point is too coarse. {cure}.")


@dataclass(frozen=True, eq=False)
class Checked:
    """A function that answers only where its twin agrees. Far from ``level``, more is allowed."""

    f: Function
    twin: Function
    tolerance: Array | float
    level: Array | float
    what: str
    cure: str

    @np.errstate(all="ignore")
    def __call__(self, points: Points) -> Array:
        values = self.f(points)
        allowed = self.tolerance + ACCURACY * abs(values - self.level)
        if not (agrees := abs(values - self.twin(points)) <= allowed).all():
            raise too_coarse(f"{self.what} at point {np.argwhere(~agrees)[0, 0]} of X", self.cure)
        return values
