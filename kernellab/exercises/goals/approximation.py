"""The goals of chapter 8."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import approximation as figures
from kernellab.live import number


@goal(figures.error_against_features)
def few_landmarks(features: float, kernel: str, sigma: float, draw: int) -> Verdict:
    """At most 16 landmarks give an error in K below 0.001, and a fit within 0.1."""
    if features > 16:
        return Verdict(False, "There are more than 16 features.")
    gram, fit = figures.nystroem_errors(features, kernel, sigma, draw)
    found = f"Nyström's error in K is {figures.error_text(gram)}, and its fit's is {number(fit)}."
    return Verdict(gram < 0.001 and round(fit, 3) <= 0.1, found)
