"""What counts as right, and the refusal of what is not.

Where no cheap bound vouches for a result, it is computed again as a twin, from a matrix with other
rounding errors. What the two share is the problem's answer, and where they differ is round-off.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

import numpy as np

from kernellab.inputs import Array, Points, RoundOffError

#: The most that round-off may move a prediction, as a share of the range of y.
ACCURACY = 1e-4

Function = Callable[[Points], Array]


def tolerance_for(y: Array) -> Array:
    """The error allowed in predicting each column of y. No float is exact to its last digits."""
    low, high = y.min(axis=0), y.max(axis=0)
    return np.asarray(ACCURACY * (high - low + abs(high) * ((low == high) + 1e-8)))


def refuse(what: str, cure: str) -> NoReturn:
    """Raise the error for a result that floating point cannot give."""
    raise RoundOffError(
        f"Floating point is too coarse for {what}: round-off would decide it. {cure}."
    )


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
            refuse(f"{self.what} at point {np.argwhere(~agrees)[0, 0]} of X", self.cure)
        return values
