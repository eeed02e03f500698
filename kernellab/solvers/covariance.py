"""The covariance A = K + s²I of a Gaussian process's observations, inverted despite round-off."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kernellab.inputs import Array, Points, RoundOffError
from kernellab.kernels.facts import MOST_FEATURES, facts
from kernellab.numerics.linalg import EPS, blocks, cholesky, solve_lower
from kernellab.solvers.expansion import ACCURACY, Checked, Expansion, Function, split, tolerance_for
from kernellab.solvers.gram import Eigensystem, Gram, check_definite
from kernellab.solvers.shifted import Shifted


class Covariance:
    """A, by its Cholesky factor ``L``; or, if that would be inaccurate, by two eigensystems."""

    def __init__(self, A: Shifted) -> None:
        self.A, self.K, self.noise = Shifted(A.K, A.shift, "noise"), A.K, A.shift
        require_covariance(A.K)
        self.L, blur = cholesky(A.K.K, A.shift), EPS * A.K.K.diagonal()
        # Round-off in K is magnified by the diagonal of A⁻¹, which is at most 1 / noise.
        if self.L is not None and blur.sum() > ACCURACY * A.shift:
            with np.errstate(all="ignore"):
                magnified = np.sum(solve_lower(self.L, np.diag(blur**0.5)) ** 2)
            self.L = self.L if magnified <= ACCURACY else None

    def solve(self, y: Array) -> tuple[Array, Function]:
        """α = A⁻¹y, and the posterior mean. With no noise, that has to pass through y."""
        found = self.L is not None and self.A.directly(self.L, y)
        alpha, _, mean = found or self.A.by_eigenvectors(y, self._eigensystems)
        if not (found or self.noise) and (abs(mean(self.K.points) - y) > tolerance_for(y)).any():
            cause = f"points are repeated, or too many or too alike for {self.K.kernel}"
            raise RoundOffError(f"The mean must pass through y, but cannot: {cause}. Raise noise.")
        return alpha, mean

    @property
    def log_det(self) -> Array:
        if self.L is not None:
            return np.asarray(2 * np.log(self.L.diagonal()).sum())
        return self._agreed(lambda mu, U: np.log(np.pad(mu, (0, len(U) - len(mu))) + self.noise))

    @np.errstate(over="ignore")  # a density too small to write has the logarithm −∞
    def inverse_form(self, y: Array) -> Array:
        """yᵀA⁻¹y, for each column of y."""
        if self.L is not None:
            return np.asarray((solve_lower(self.L, y) ** 2).sum(axis=0))

        def terms(mu: Array, U: Array) -> Array:
            along = ((y.T @ U) ** 2 / (mu + self.noise)).T
            across = [(y - U @ (U.T @ y)) ** 2 / self.noise] if len(mu) < len(y) else []
            return np.concatenate([along, *across])

        return self._agreed(terms)

    def careful_variance(self, y: Array) -> Function | None:
        """The posterior variance, unless L can give it."""
        # A variance near zero is allowed the round-off in K, if that is nothing beside y.
        exact = not (self.noise and y.any())
        allowed = np.inf if exact else ACCURACY * self.noise + tolerance_for(y).max() ** 2
        if self.L is not None and 16 * EPS * self.K.K.diagonal().max() <= allowed:
            return None
        K, noise, pair = self.K, self.noise, self._eigensystems
        rest = K.kernel if pair[0].sections.w is None else split(K.kernel, K.points)[1]
        G = np.zeros_like(K.K) if rest is None else K.K if rest is K.kernel else rest(K.points)
        inner = [e.U.T @ (G @ e.U + noise * e.U) for e in pair]
        f, twin = map(Variance, [e.sections for e in pair], [e.mu + noise for e in pair], inner)
        allowed = min(allowed, ACCURACY * noise + 1e-12 * G.max() + 1e-26 * K.K.max())
        twin = replace(twin, rounding=16 * EPS)
        return Checked(f, twin, allowed, 0.0, f"the variance with {K.kernel}", self.A.cure)

    @cached_property
    def _eigensystems(self) -> tuple[Eigensystem, Eigensystem]:
        """Exact data need not be used in full: what can be resolved may already give the rest."""
        resolved = None if self.noise else Eigensystem.of(self.K, resolved_only=True)
        return (resolved, resolved) if resolved and resolved.hidden else self.A.eigensystems()

    @np.errstate(all="ignore")
    def _agreed(self, terms: Callable[[Array, Array], Array]) -> Array:
        """The sum of some terms in μ and U, if a true twin confirms it, and otherwise NaN."""
        eigen, twin = self._eigensystems
        value, other = (terms(e.mu, e.U).sum(axis=0) for e in (eigen, twin))
        confirmed = eigen is not twin and abs(value - other) <= ACCURACY * (abs(value) + 10)
        return np.where(confirmed, value, np.nan)


@dataclass(frozen=True, eq=False)
class Variance:
    """The posterior variance, as the mean squared error of the prediction aᵀy with a = A⁻¹k(x).

    With k = ⟨Φ, Φ⟩ + g that is ‖Φ(x) − Fᵀa‖² + g(x, x) − 2aᵀg(x) + aᵀ(G + s²I)a, in which large
    features never meet as squares. Here a = Uc, and ``H`` is Uᵀ(G + s²I)U. A twin would round
    the terms that cancel in the same way, so it moves them by a relative ``rounding``.
    """

    sections: Expansion
    eigenvalues: Array | float
    H: Array
    rounding: float = 0

    def __call__(self, points: Points) -> Array:
        k, X, U, w = (getattr(self.sections, name) for name in ("kernel", "centres", "alpha", "w"))
        V, stretch = U[:0] if w is None else w, 1 + self.rounding
        variance = np.empty(len(points))
        for rows in blocks(len(points), max(len(X), MOST_FEATURES)):
            x = points[rows]
            F, g = (np.empty((len(x), 0)), k) if w is None else split(k, x)
            summed, prior = (facts(g).expand(x, X, U), facts(g).diagonal(x)) if g else (0, 0)
            c = (summed + F @ V) / self.eigenvalues
            variance[rows] = prior * stretch + np.sum(c * (c @ self.H - 2 * summed), axis=1)
            variance[rows] += np.sum((F * stretch - c @ V.T) ** 2, axis=1)
        return variance


def require_covariance(K: Gram) -> None:
    """Refuse an indefinite K, even if the noise would hide it."""
    consequence = "No Gaussian process has this covariance: a variance would be negative."
    check_definite(K, consequence, fatal=True)
