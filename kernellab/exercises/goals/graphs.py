"""The goal of the second half of chapter 13."""

from kernellab import datasets
from kernellab.exercises import Verdict, goal
from kernellab.figures import graphs as figures


@goal(figures.two_labels)
def club_partner(t: float, first: int, second: int) -> Verdict:
    """Member 11 and one other are enough to place nearly the whole club."""
    if 11 not in (first, second):
        return Verdict(False, "Member 11 is not one of the known members.")
    _, side = datasets.karate_club()
    _, said = figures.club_fit(t, [first, second])
    right = int((said == side).sum())
    return Verdict(right >= 30, f"With members {first} and {second} known, {right} are right.")
