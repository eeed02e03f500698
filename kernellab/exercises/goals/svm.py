"""The goals of chapter 7."""

import numpy as np

from kernellab.exercises import Verdict, goal
from kernellab.figures import svm as figures
from kernellab.figures.gaussian_grid import GaussianGrid
from kernellab.live.shapes import percent


@goal(figures.orange_peel)
def all_support_vectors(r: float, C: float, view: str) -> Verdict:
    """Every point is a support vector, and the test error is at most 12.5 %."""
    (X, y), test = figures.peel_data()
    fit = GaussianGrid.fit(X, y, r, C, figures.REACH)
    (used, _), error = figures.support_counts(fit.svm), fit.error(*test)
    found = f"There are {used} support vectors, and the test error is {percent(error)}."
    return Verdict(used == len(y) and round(100 * error, 1) <= 12.5, found)


@goal(figures.spirals)
def not_degenerate(r: float, C: float, noise: float) -> Verdict:
    """With C at most 0.2, some multiplier is below C and no training point is wrong."""
    if round(C, 3) > 0.2:
        return Verdict(False, "The cost C is above 0.2.")
    (X, y), _ = figures.spiral_data(noise)
    svm = GaussianGrid.fit(X, y, r, C, figures.REACH).svm
    (_, at_bound), error = figures.support_counts(svm), np.mean(y * svm.decision_function(X) <= 0)
    found = f"Of the 200 multipliers, {at_bound} equal C. The training error is {percent(error)}."
    return Verdict(bool(at_bound < len(y) and error == 0), found)
