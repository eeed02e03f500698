"""The checked Gram matrix that every estimator and test starts from, and what round-off allows."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import MOST_FEATURES, facts
from kernellab.numerics.linalg import EPS as EPS
from kernellab.numerics.linalg import blocks, solve_positive, symmetrise
from kernellab.solvers.expansion import Expansion

ACCURACY = 1e-6  # the most that round-off may move a fitted value, relative to y


class Gram:
    """The matrix ``K`` of a kernel on checked points, and the functions that they span.

    A method with a free offset, or that centres the features, may ask for ``centred`` points: far
    from zero, inner products round away the differences between them.
    """

    def __init__(self, kernel: Kernel, points: Points, centred: bool = False) -> None:
        known = facts(kernel)
        movable = centred and known.stationary_increments and not known.stationary
        self.kernel, self.origin = kernel, np.median(points, axis=0) if movable else None
        self.points = points - self.origin if movable else points.copy()
        self.K = gram_matrix(kernel, self.points)

    def function(self, alpha: Array, b: Array | float = 0.0, w: Array | None = None) -> Expansion:
        """Σ_i α_i k(x_i, ·) + b."""
        return Expansion(self.kernel, self.points, alpha, b, self.origin, w)


def check_definite(
    kernel: Kernel, K: Array, consequence: str, fatal: bool = False, tolerance: float = 0
) -> bool:
    """Whether K is positive semidefinite, to round-off or ``tolerance``. If not, say what follows.

    That is a warning where the result is still the true answer, and an error where there is none.
    """
    if facts(kernel).proved:
        return True
    tolerance = max(round_off(K, facts(kernel).precision), tolerance)
    if has_no_negative_eigenvalue(K, tolerance):
        return True
    if (lowest := np.linalg.eigvalsh(K)[0]) >= -tolerance:
        return True
    message = (
        f"The Gram matrix is indefinite (it has the eigenvalue {lowest:.3g}), so {kernel} is not "
        f"a kernel. {consequence}"
    )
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


def origin(kernel: Kernel, points: Points) -> Array | None:
    """The middle of the points, if a method that centres its features should measure from there.

    Far from zero, inner products round away the differences between the points.
    """
    if facts(kernel).stationary_increments and not facts(kernel).stationary:
        return np.asarray(np.median(points, axis=0))
    return None


def moved(points: Points, origin: Array | None) -> Points:
    """The points as measured from ``origin``, if there is one."""
    return points if origin is None else points - origin


def centre(K: Array) -> Array:
    """K itself, changed into the Gram matrix of the features less their mean."""
    K -= K.mean(axis=0)
    K -= K.mean(axis=1, keepdims=True)
    return K


def checked_problem(
    kernel: Kernel, X: PointsLike, y: ArrayLike, intercept: bool = False
) -> tuple[Points, Array, Array]:
    """The checked points and values, and their Gram matrix."""
    inputs.flag(intercept, "intercept")
    points = facts(kernel).points(X)
    return points, inputs.as_targets(y, len(points)), gram_matrix(kernel, points)


def feature_blocks(kernel: Kernel, points: Points) -> Iterator[Array]:
    """The rows Φ(x) of a kernel that has explicit features, some points at a time."""
    for rows in blocks(len(points), max(MOST_FEATURES, np.size(points[:1]))):
        with np.errstate(all="ignore"):
            F = np.asarray(facts(kernel).features(points[rows]))
        if not np.isfinite(F).all():
            raise ValueError(f"{kernel} overflows on these points. Rescale them.")
        yield F


def through_features(kernel: Kernel, points: Points, w: Array) -> Array:
    """⟨w, Φ(x)⟩ at each point x, in bounded memory."""
    return np.concatenate([F @ w for F in feature_blocks(kernel, points)])


def round_off(K: Array, precision: float = EPS) -> float:
    """The size below which an eigenvalue of K cannot be told from zero."""
    return relative_round_off(len(K), precision) * _norm(K)


def relative_round_off(m: int, precision: float) -> float:
    """The same for any Gram matrix of m points, as a share of its largest eigenvalue."""
    return max(m * EPS, 16 * EPS, 4 * precision)


def has_no_negative_eigenvalue(K: Array, tolerance: float = 0) -> bool:
    """Cholesky's method as the test, without the shift that could hide one."""
    try:
        solve_shifted(K, max(round_off(K), tolerance), np.zeros(len(K)))
    except np.linalg.LinAlgError:
        return False
    return True


def negative_eigenvalue(kernel: Kernel, K: Array, tolerance: float = 0) -> float | None:
    """K's lowest eigenvalue, if neither round-off nor the ``tolerance`` can explain its sign."""
    if facts(kernel).proved:
        return None
    tolerance = max(round_off(K, facts(kernel).precision), tolerance)
    if has_no_negative_eigenvalue(K, tolerance):
        return None
    lowest = float(np.linalg.eigvalsh(K)[0])
    return lowest if lowest < -tolerance else None


def solve_shifted(K: Array, shift: float, sides: Array) -> Array:
    """(K + shift I)⁻¹ sides. It borrows the diagonal of K, which may be too large to copy."""
    diagonal = K.diagonal().copy()
    np.fill_diagonal(K, diagonal + shift)
    try:
        return solve_positive(K.T, sides)  # the same matrix, in the memory order of LAPACK
    finally:
        np.fill_diagonal(K, diagonal)


def eigensystem(
    kernel: Kernel, K: Array, shift: float, intercept: bool = False, points: Points | None = None
) -> tuple[Array, Array]:
    """K's eigenvalues μ, exactly 0 if lost in round-off, and its eigenvectors as columns.

    With an intercept, K is restricted to the m − 1 dimensions where Σ_i α_i = 0.
    """
    tolerance = round_off(K, facts(kernel).precision)
    if intercept:
        means = K.mean(axis=0)
        centred = K - means - means[:, None] + means.mean()
        # Adding a constant lifts the eigenvalue of (1, ..., 1) above the others, to be cut off.
        mu, U = np.linalg.eigh(centred + 2 * _norm(K) / len(K))
        mu, U = mu[:-1], U[:, :-1]
    else:
        mu, U = np.linalg.eigh(K)
    # A shift above the tolerance keeps α in bounds, and then less need be given up.
    floor = tolerance if shift <= tolerance else 16 * EPS * _norm(K)
    kept = np.where(abs(mu) > floor, mu, 0)
    nearly_constant = np.ptp(K) > 0 and tolerance > 1e-3 * (abs(mu).max() + shift)
    lost = floor > 1e-2 * (abs(kept).min(initial=np.inf) + shift)
    if nearly_constant or (lost and is_badly_scaled(kernel, K, points)):
        warn_of_scale(kernel)
    if not facts(kernel).proved:
        lowest = np.linalg.eigvalsh(K)[0] if intercept else mu[0]
        if lowest < -tolerance:
            inputs.warn(
                f"The Gram matrix is indefinite (it has the eigenvalue {lowest:.3g}), so {kernel} "
                "is not a kernel. There is no RKHS, and the penalty αᵀKα can be negative."
            )
    return kept, U


def is_badly_scaled(kernel: Kernel, K: Array, points: Points | None) -> bool:
    """Whether an eigenvalue lost in round-off may have been more than a smooth kernel's tail."""
    if facts(kernel).stationary:
        return round_off(K) > 1
    far_from_origin = K.min() > K.max() / 2 > 1e3
    return bool(far_from_origin or K.max() > 1e8 or imbalance(points) > 1e3)


def imbalance(points: Points | None) -> float:
    """The largest coordinate, over the least range of any coordinate that varies."""
    if points is None or points.ndim != 2 or not (ranges := np.ptp(points, axis=0)).any():
        return 1.0
    return float(abs(points).max()) / float(ranges[ranges > 0].min())


def warn_of_scale(kernel: Kernel) -> None:
    """Say that round-off may have spoilt a result, and what to do."""
    inputs.warn(
        f"The values of {kernel} are so large or so alike that round-off can hide the differences "
        "between these points, or a column that is small beside another. "
        "Centre and scale the points."
    )


def _norm(K: Array) -> float:
    """A positive bound on the size of K's eigenvalues."""
    return float(np.linalg.norm(K, np.inf)) or 1.0
