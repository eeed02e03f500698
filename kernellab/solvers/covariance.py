"""The covariance A = K + s²I of a Gaussian process's observations, inverted despite round-off."""

from dataclasses import dataclass

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.eigen import Factors
from kernellab.numerics.linalg import EPS, inverse_root
from kernellab.solvers import gram
from kernellab.solvers.regularised import checked_factors


@dataclass(frozen=True, eq=False)
class WeightPosterior:
    """The posterior of w in f(x) = ⟨w, Φ(x)⟩. It keeps the digits that sums over points cancel.

    Along each column of V the prior variance 1 falls to ``variances``. Across them it stays.
    """

    mean: Array
    V: Array
    variances: Array

    def variance(self, F: Array) -> Array:
        """The variance of f at the points whose features are the rows of F."""
        along = F @ self.V
        unseen = np.sum((F - along @ self.V.T) ** 2, axis=1) if len(self.V) > len(self.V.T) else 0
        return np.asarray(along**2 @ self.variances + unseen)


@dataclass(frozen=True, eq=False)
class Covariance:
    """A, by a matrix W with WᵀW = A⁻¹ in every direction in which K can be told from zero.

    The other directions hold noise alone. If round-off hides that too, ``log_det`` is None.
    """

    K: Array
    noise: float
    kernel: Kernel
    W: Array
    log_det: float | None
    round_off: float
    factors: Factors | None = None

    def weights(self, y: Array) -> WeightPosterior | None:
        """The same posterior in the kernel's own features, if A was inverted through those."""
        if (f := self.factors) is None:
            return None
        total = f.s**2 + self.noise
        return WeightPosterior(f.V * (f.s / total) @ (f.U.T @ y), f.V, self.noise / total)

    @np.errstate(over="ignore")  # a density too small to write has the logarithm −∞
    def log_density(self, y: Array) -> float | None:
        """−½ yᵀA⁻¹y − ½ log det A − (m/2) log 2π, summed over the columns of y."""
        if self.log_det is None:
            return None
        squares = np.sum((self.W @ y) ** 2)
        if len(self.W) < len(y):
            U = self.W / np.linalg.norm(self.W, axis=1, keepdims=True)
            squares += np.sum((y - U.T @ (U @ y)) ** 2) / self.noise
        return float(-squares - y.size * (self.log_det / len(y) + np.log(2 * np.pi))) / 2

    def check_exactness(self, y: Array, alpha: Array) -> None:
        """Warn if the noise is as good as zero, and yet the posterior mean misses y."""
        if self.noise > self.round_off:
            return
        f = self.factors
        misses = abs(y - (self.K @ alpha if f is None else f.U * f.s**2 @ (f.U.T @ alpha)))
        if (misses.max(axis=0) > 1e-3 * abs(y).max(axis=0)).any():
            inputs.warn(
                f"noise = {self.noise:g} is negligible beside K, yet the mean misses y by up to "
                f"{misses.max():.3g}: points are repeated, or too many or too alike for "
                f"{self.kernel}. Do not trust the standard deviation; raise noise."
            )


def covariance(K: Array, noise: float, kernel: Kernel, points: Points) -> Covariance:
    """K + noise·I, where K is the Gram matrix of ``kernel`` on ``points``."""
    require_covariance(kernel, K)
    if (W := _accurate_inverse_root(K, noise)) is not None:
        return Covariance(K, noise, kernel, W, -2 * float(np.log(W.diagonal()).sum()), 0.0)
    factors = None
    if (F := facts(kernel).features(points)) is not None:
        factors = checked_factors(kernel, F, noise)
        mu, U = factors.s**2, factors.U
        round_off = (max(len(K), 16) * EPS) ** 2 * mu.max(initial=0)
    else:
        mu, U = gram.eigensystem(kernel, K, noise, points=points)
        mu, U, round_off = mu[mu > 0], U[:, mu > 0], gram.round_off(K, facts(kernel).precision)
    variances = np.pad(mu, (0, len(K) - len(mu))) + noise
    log_det = float(np.log(variances).sum()) if variances.min() > 100 * round_off else None
    return Covariance(K, noise, kernel, (U / np.sqrt(mu + noise)).T, log_det, round_off, factors)


def require_covariance(kernel: Kernel, K: Array) -> None:
    """Refuse an indefinite K, even if the noise would hide it."""
    if (lowest := gram.negative_eigenvalue(kernel, K)) is not None:
        raise ValueError(
            f"The Gram matrix is indefinite (it has the eigenvalue {lowest:.3g}), so {kernel} is "
            "not a kernel. No Gaussian process has this covariance: a variance would be negative."
        )


def _accurate_inverse_root(K: Array, noise: float) -> Array | None:
    """L⁻¹, where K + noise·I = LLᵀ; or None if the noise is too small for that to be accurate."""
    diagonal = K.diagonal().copy()  # borrowed, since K may be too large to copy
    np.fill_diagonal(K, diagonal + noise)
    try:
        W = inverse_root(K)
    except np.linalg.LinAlgError:
        return None
    finally:
        np.fill_diagonal(K, diagonal)
    with np.errstate(all="ignore"):
        # Round-off in K is magnified by A⁻¹, whose trace is the sum of the squares in W.
        error = EPS * diagonal.max() * np.linalg.norm(W) ** 2
    return W if error <= gram.ACCURACY else None
