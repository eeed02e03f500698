"""The goal of chapter 11 in its figures of classifiers."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import generalisation as figures
from kernellab.live import number


@goal(figures.random_signs)
def lucky_draw(m: int, B: float, sigma: float, seed: int) -> Verdict:
    """One draw's agreement is half as large again as the bound on the mean."""
    _, _, length = figures.draw_signs(int(m), sigma, seed)
    agreement, bound = B * length / m, B / m**0.5
    ratio = round(agreement / bound, 2)
    found = f"This draw's agreement, {number(agreement)}, is {number(ratio, 2)} times B/√m."
    return Verdict(ratio >= 1.5, found)
