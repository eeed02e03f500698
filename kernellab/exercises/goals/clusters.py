"""The goal of chapter 14 on clusters."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import clusters as figures
from kernellab.live import number


@goal(figures.spectral_rings)
def signs_at_fault(sigma: float, noise: float) -> Verdict:
    """The signs are far from the rings, though the cost prefers the rings."""
    _, _, u, costs = figures.spectral_split(sigma, noise)
    _, signs, rings = costs.round(2)  # as in the read-out
    right = figures.with_own_ring(u > 0)
    found = (
        f"The signs put {right} points with their own ring. "
        f"They cost {number(signs, 2)}, and the rings {number(rings, 2)}."
    )
    return Verdict(right < 80 and rings < signs, found)
