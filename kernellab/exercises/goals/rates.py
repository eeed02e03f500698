"""The goal of chapter 11 in its figures of ridge regression."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import rates as figures
from kernellab.live import number


@goal(figures.learning_curves)
def steeper_than_best(p: float, c: float, target: str) -> Verdict:
    """In the worst case, the rule's learning curve is steeper than that of the best penalty."""
    if target != "worst of norm 1":
        return Verdict(False, "Choose the worst function of norm 1.")
    slope = round(figures.slope(figures.rule_errors(p, c, target)), 3)  # as in the read-out
    return Verdict(slope <= -0.7, f"Your rule has the slope {number(slope)}.")
