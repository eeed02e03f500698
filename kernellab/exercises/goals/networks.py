"""The goal of chapter 15."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import networks as figures


@goal(figures.frequencies_arrive)
def one_without_two(t: float, n: int, network: str) -> Verdict:
    """Training stops with most of the frequency 1, and little of the frequency 2."""
    if n != 2:
        return Verdict(False, "Set the frequency to 2.")
    one, two = (100 * figures.fractions_learnt(t, network == "with biases")[1:3]).round()
    found = f"The fit has {one:.0f} % of frequency 1, and {two:.0f} % of frequency 2."
    return Verdict(one >= 80 and two <= 35, found)
