"""The goals of chapter 16."""

import numpy as np

from kernellab.exercises import Verdict, goal
from kernellab.figures import limits as figures
from kernellab.live import number


@goal(figures.distances_bunch)
def near_and_far(d: int, c: float) -> Verdict:
    """In thirty dimensions or more, the kernel still tells a near pair from a far one."""
    if d < 30:
        return Verdict(False, "The dimension is below 30.")
    values = np.exp(-figures.relative_distances(int(d))[np.triu_indices(40, 1)] / c)
    least, most = values.min().round(2), values.max().round(2)
    found = f"Off the diagonal, K runs from {number(least, 2)} to {number(most, 2)}."
    return Verdict(least <= 0.02 and most >= 0.4, found)


@goal(figures.useless_columns)
def both_fail(d: int, rounds: int, target: str) -> Verdict:
    """Neither one Gaussian nor the weighted sum fits the target."""
    one, summed = figures.column_errors(target, d, rounds)
    found = f"The test error is {number(one)} for one Gaussian, and {number(summed)} for the sum."
    return Verdict(min(one, summed) > 0.8, found)
