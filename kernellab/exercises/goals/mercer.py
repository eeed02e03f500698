"""The goals of chapter 2."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import mercer as figures
from kernellab.live import number
from kernellab.live.shapes import percent
from kernellab.mercer import mercer_expansion


@goal(figures.mercer_condition)
def below_the_matrix(kernel: str, spacing: float, width: float, middle: float) -> Verdict:
    """⟨f, Tf⟩ is at least 1 below aᵀKa, though the box links no two of the centres."""
    if kernel != "box" or round(spacing, 2) < 1.15:
        return Verdict(False, "Choose the box, and a spacing of 1.15 or more.")
    blocks = figures.Blocks(figures.CANDIDATES[kernel], spacing, width, middle)
    integral, gram = (round(form, 2) for form in blocks.forms())  # as in the read-out
    found = f"⟨f, Tf⟩ is {number(integral, 2)}, and aᵀKa is {number(gram, 2)}."
    return Verdict(round(gram - integral, 2) >= 1, found)


@goal(figures.mercer_eigenpairs)
def head_and_tail(kernel: str, measure: str, sigma: float, j: int) -> Verdict:
    """The first eigenvalue is over half of the trace, and the first ten miss over 3 % of it."""
    if j != 1:
        return Verdict(False, "Set the index to 1, so that the first eigenvalue is shown.")
    expansion = mercer_expansion(figures.FAMILIES[kernel](sigma), figures.MEASURES[measure], 10)
    shares = expansion.eigenvalues / expansion.trace
    head, tail = round(shares[0], 3), round(1 - shares.sum(), 3)
    return Verdict(
        head > 0.5 and tail > 0.03,
        f"The first eigenvalue is {percent(head)} of the trace, "
        f"and the first ten leave out {percent(tail)}.",
    )
