"""The checked Gram matrix that every estimator and test starts from, and what round-off allows."""

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import EPS, cholesky, symmetrise
from kernellab.solvers.expansion import Expansion


class Gram:
    """The matrix ``K`` of a kernel on checked points, and the functions that they span.

    A method with a free offset, or that centres the features, may ask for ``centred`` points: far
    from zero, inner products round away the differences between them.
    """

    def __init__(self, kernel: Kernel, points: Points, centred: bool = False) -> None:
        known = facts(kernel)
        movable = centred and known.stationary_increments and not known.stationary
        self.kernel, self.given, self.centred = kernel, points, centred
        self.origin = np.median(points, axis=0) if movable else None
        self.points = points - self.origin if movable else points.copy()
        self.K = gram_matrix(kernel, self.points)

    def function(self, alpha: Array, b: Array | float = 0.0, w: Array | None = None) -> Expansion:
        """Σ_i α_i k(x_i, ·) + b."""
        return Expansion(self.kernel, self.points, alpha, b, self.origin, w)


def check_definite(
    kernel: Kernel, K: Array, consequence: str, fatal: bool = False, tolerance: float = 0
) -> bool:
    """Whether K is positive semidefinite, to round-off or ``tolerance``. If not, say what follows."""
    # That is a warning where the result is still the true answer, and an error where there is none.
    if facts(kernel).proved:
        return True
    tolerance = max(round_off(K, facts(kernel).precision), tolerance)
    if cholesky(K, tolerance) is not None or (lowest := np.linalg.eigvalsh(K)[0]) >= -tolerance:
        return True
    cause = f"The Gram matrix is indefinite (it has the eigenvalue {lowest:.3g})"
    message = f"{cause}, so {kernel} is not a kernel. {consequence}"
    if fatal:
        raise ValueError(message)
    inputs.warn(message)
    return False


def gram_matrix(kernel: Kernel, points: Points) -> Array:
    """A new matrix K_ij = k(x_i, x_j): finite, within the size limit, and symmetric."""
    K = kernel(points)
    if not facts(kernel).proved and symmetrise(K):
        raise ValueError(f"{kernel} is not symmetric: k(x, x') and k(x', x) differ.")
    return K


def centre(K: Array) -> Array:
    """K itself, changed into the Gram matrix of the features less their mean."""
    K -= K.mean(axis=0)
    K -= K.mean(axis=1, keepdims=True)
    return K


def round_off(K: Array, precision: float = EPS) -> float:
    """The size below which an eigenvalue of K cannot be told from zero."""
    return relative_round_off(len(K), precision) * (float(np.linalg.norm(K, np.inf)) or 1.0)


def relative_round_off(m: int, precision: float) -> float:
    """The same for any Gram matrix of m points, as a share of its largest eigenvalue."""
    return max(m * EPS, 16 * EPS, 4 * precision)
