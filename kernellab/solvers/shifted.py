"""Solving with K + shift·I, as ridge regression and Gaussian processes do: rightly, or not at all.

Cholesky's method comes first, and its residual bounds its error. Where that is too large, the
eigensystem takes over.
"""

from dataclasses import dataclass, replace

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import EPS, cholesky, solve_lower
from kernellab.solvers.accuracy import Checked, Function, refuse, tolerance_for
from kernellab.solvers.eigensystem import Eigensystem
from kernellab.solvers.expansion import Expansion
from kernellab.solvers.gram import Gram, check_definite

NO_RKHS = "There is no RKHS, and the penalty αᵀKα can be negative."
#: α, b, and the function Σ_i α_i k(x_i, ·) + b.
Solution = tuple[Array, Array | float, Function]


@dataclass(frozen=True)
class Diagonal:
    """A multiple of the identity matrix, so that ``K + shift * I`` copies nothing."""

    shift: float

    def __rmul__(self, factor: float) -> "Diagonal":
        return Diagonal(factor * self.shift)

    def __radd__(self, K: Gram) -> "Shifted":
        return Shifted(K, self.shift)


I = Diagonal(1.0)  # noqa: E741


@dataclass(frozen=True, eq=False)
class Shifted:
    """A = K + shift·I. If K is centred, Aα = y stands for Aα + b = y with Σ_i α_i = 0.

    ``knob`` is the reader's name for the shift.
    """

    K: Gram
    shift: float
    knob: str = "lam"

    @property
    def cure(self) -> str:
        """What to do if round-off decides a result."""
        return f"Raise {self.knob}, narrow the kernel, or centre and scale the points"

    def eigensystems(self) -> tuple[Eigensystem, Eigensystem]:
        """K's, and its twin."""
        return Eigensystem.of(self.K, self.shift), Eigensystem.of(self.K, self.shift, twin=True)

    @np.errstate(all="ignore")
    def directly(self, L: Array, y: Array) -> Solution | None:
        """The solution by way of A = LLᵀ, unless its residual is too large."""
        K, level, tolerance = self.K.K, y.mean(axis=0) if self.K.centred else 0.0, tolerance_for(y)
        ones = solve_lower(L, np.ones(len(y))) if self.K.centred else np.zeros(len(y))

        def solved(y: Array) -> tuple[Array, Array | float]:
            v = solve_lower(L, y)
            b = ones @ v / (ones @ ones or 1)  # for which Σα = 0
            return solve_lower(L, v - np.multiply.outer(ones, b), transposed=True), b

        alpha, b = solved(y - level)
        f, lengths = self.K.function(alpha, b + level), np.sqrt(abs(K.diagonal()))
        residual = y - level - b - K @ alpha - self.shift * alpha
        blur = max(4 * EPS, facts(self.K.kernel).precision) * np.sqrt(lengths**2 @ alpha**2)
        error = abs(residual).max(axis=0) + blur * lengths.max()  # the second is K's own rounding
        if not (error <= tolerance / 100).all():
            return None
        if (error * lengths.max() * len(y) ** 0.5 <= tolerance * self.shift**0.5).all():
            return alpha, f.intercept(), f  # a residual r moves f by at most ‖r‖ / √shift in norm
        noise = lengths * np.random.default_rng(0).normal(size=len(y))
        change, b_change = solved(residual + np.multiply.outer(noise, blur))
        twin = self.K.function(alpha + change, f.b + b_change)
        return alpha, f.intercept(), self._checked(f, twin, y)

    @np.errstate(all="ignore")
    def by_eigenvectors(self, y: Array, eigensystems: tuple[Eigensystem, Eigensystem]) -> Solution:
        """The solution, if each eigensystem gives the fitted values that the other foretells."""
        level = y.mean(axis=0) if self.K.centred else 0.0
        functions, fits = [], []
        for eigen in eigensystems:
            c = ((y - level).T @ eigen.U / (eigen.mu + self.shift)).T
            f = eigen.sections @ c
            functions.append(replace(f, b=f.b + level))
            fits.append(eigen.U * eigen.mu @ c + level)
        (f, twin), mu, U = functions, eigensystems[0].mu, eigensystems[0].U
        misses = np.maximum(abs(f(self.K.given) - fits[1]), abs(twin(self.K.given) - fits[0]))
        # Round-off acts as a shift itself, in both twins alike, and would stand in for a smaller.
        drowned = f.w is None and (abs(mu) + self.shift < EPS * mu.max(initial=0)).any()
        if (self.shift and drowned) or not np.all(misses <= tolerance_for(y)):
            refuse(f"the fit with {self.K.kernel} at this {self.knob}", self.cure)
        alpha = f.alpha
        if self.shift and len(U) > len(U.T) + self.K.centred:  # the part that does nothing to f
            alpha = alpha + (y - level - U @ (U.T @ (y - level))) / self.shift
        return alpha, f.intercept(), self._checked(f, twin, y)

    def _checked(self, f: Expansion, twin: Expansion, y: Array) -> Checked:
        what = f"the prediction with {self.K.kernel}"
        return Checked(f, twin, tolerance_for(y), y.mean(axis=0), what, self.cure)


def solve(A: Shifted, y: Array) -> Solution:
    """α = A⁻¹(y − b), with b and the fitted function. Warns if K is indefinite."""
    definite = check_definite(A.K.kernel, A.K.K, NO_RKHS)
    L = cholesky(A.K.K, A.shift) if definite else None
    return (L is not None and A.directly(L, y)) or A.by_eigenvectors(y, A.eigensystems())


def times_m(lam: float, m: int, name: str = "lam") -> float:
    """The checked shift λm."""
    return inputs.finite(inputs.nonnegative(lam, name) * m, f"{name} times the number of points")
