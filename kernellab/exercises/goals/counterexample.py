"""The goals of chapter 1."""

from kernellab.definiteness import check_psd
from kernellab.exercises import Verdict, goal
from kernellab.figures import counterexample as figures
from kernellab.live import number


@goal(figures.feature_triangle)
def hidden_failure(kernel: str, first: float, second: float) -> Verdict:
    """exp(−r⁴) has a witness, though its distances form a triangle."""
    if kernel != "exp(−r⁴)":
        return Verdict(False, "Choose exp(−r⁴).")
    K = figures.CANDIDATES[kernel]([0, first, first + second])
    left, right, base = (2 - 2 * K[[0, 1, 0], [1, 2, 2]]) ** 0.5
    if base > left + right:
        return Verdict(False, "The rods do not meet.")
    least = check_psd(K).eigenvalues[-1]
    found = f"The rods meet, and the smallest eigenvalue is {number(least)}."
    return Verdict(least < -0.0005, found)  # negative in the read-out's three decimals


@goal(figures.gram_eigenvalues)
def random_refutation(kernel: str, width: float, m: int, dim: int, layout: str) -> Verdict:
    """Random points of the plane refute the triangle."""
    if (kernel, dim, layout) != ("triangle", 2, "random"):
        return Verdict(False, "Choose the triangle, in dimension 2, on random points.")
    result = check_psd(figures.CANDIDATES[kernel](figures.unit_cube(m, dim, layout) / width))
    least = number(result.eigenvalues[-1])
    return Verdict(not result.is_psd, f"On these {m} points the smallest eigenvalue is {least}.")
