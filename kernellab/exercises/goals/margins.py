"""The goals of chapter 6."""

import numpy as np

from kernellab.exercises import Verdict, goal
from kernellab.figures import margins as figures
from kernellab.inputs import Array
from kernellab.live import Figure, number


@goal(figures.hard_margin)
def two_support_vectors(points: Array) -> Verdict:
    """One move leaves two support vectors, and a margin of at least 1."""
    if (moved := _count_moved(figures.hard_margin, "points", points)) > 1:
        return Verdict(False, f"You have moved {moved} points. Reset the figure, and move one.")
    _, alpha, w = figures.hard_solution(points)
    if not alpha.any():
        return Verdict(False, "No line separates the classes.")
    count, margin = np.count_nonzero(alpha), round(2 / float(np.linalg.norm(w)), 3)
    found = f"There are {count} support vectors, and the margin is {number(margin)}."
    return Verdict(count == 2 and margin >= 1, found)


@goal(figures.soft_margin)
def bounded_without_mistake(C: float, stray: Array, view: str) -> Verdict:
    """With the stray at its start, no point is misclassified and yet some α equals C."""
    if _count_moved(figures.soft_margin, "stray", stray):
        return Verdict(False, "The stray has moved. Reset the figure to put it back.")
    *_, share, scores = figures.soft_solution(C, stray)
    wrong, bounded = int(np.count_nonzero(scores <= 0)), figures.count_bounded(share)
    found = f"Misclassified points: {wrong}. Bounded support vectors: {bounded}."
    return Verdict(wrong == 0 and bounded > 0, found)


def _count_moved(figure: Figure, name: str, points: Array) -> int:
    """A nudge of about a pixel is no move."""
    return int(np.count_nonzero(np.linalg.norm(points - figure.settings()[name], axis=1) > 0.03))
