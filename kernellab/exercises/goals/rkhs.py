"""The goals of chapter 4."""

import numpy as np

from kernellab.exercises import Verdict, goal
from kernellab.figures import rkhs as figures
from kernellab.inputs import Array
from kernellab.kernels import Box, Gaussian
from kernellab.live import number
from kernellab.rkhs import RKHSFunction


@goal(figures.function_from_bumps)
def low_but_long(terms: Array, x: float, width: float, kernel: str) -> Verdict:
    """A sum of Gaussian bumps has a norm of at least 2, and no value beyond ±1."""
    if kernel != "Gaussian":
        return Verdict(False, "Choose the Gaussian.")
    f = RKHSFunction(Gaussian(width), *terms.T)
    norm = abs(f.inner(f)) ** 0.5  # f.norm() refuses bumps that cancel
    peak = abs(f(np.r_[np.linspace(-4, 4, 321), terms[:, 0]])).max()
    found = f"The norm is {number(norm)}, and |f| reaches {number(peak, 2)}."
    return Verdict(round(norm, 3) >= 2 and round(peak, 2) <= 1, found)


@goal(figures.function_from_bumps)
def box_crosses_bound(terms: Array, x: float, width: float, kernel: str) -> Verdict:
    """Under the box, |f(x)| exceeds ‖f‖ though ⟨f, f⟩ is positive."""
    if kernel != "box":
        return Verdict(False, "Choose the box.")
    f = RKHSFunction(Box(width), *terms.T)
    squared, value = f.inner(f), abs(f(x).item())
    if round(squared, 3) <= 0:
        return Verdict(False, f"⟨f, f⟩ = {number(squared)} is not positive.")
    found = f"At the probe |f(x)| = {number(value)}, and ‖f‖ = {number(squared**0.5)}."
    return Verdict(round(value, 3) > round(squared**0.5, 3), found)
