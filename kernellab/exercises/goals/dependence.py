"""The goal of chapter 14 on the energy distance."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import dependence as figures
from kernellab.live import number


@goal(figures.energy_of_powers)
def negative_despite_shift(p: float, shift: float, spread: float) -> Verdict:
    """The energy distance to a narrower Q is negative, though the means differ."""
    if round(spread, 2) >= 1:
        return Verdict(False, "Q is not narrower than P.")
    if round(abs(shift), 2) < 0.15:
        return Verdict(False, "Q is shifted by less than 0.15.")
    energy = figures.energy_from_five(shift + spread * figures.FIVE, p)
    found = f"Q is narrower and shifted, and the energy distance is {number(energy)}."
    return Verdict(round(energy, 3) < 0, found)
