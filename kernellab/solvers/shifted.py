"""Solving with K + shift·I, as ridge regression and Gaussian processes do: rightly, or not at all.

Cholesky's method comes first, and its residual bounds its error. Where that is too large, or there
are many shifts, the eigensystem takes over.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array
from kernellab.numerics.linalg import EPS, blocks, cholesky, solve_lower
from kernellab.solvers.expansion import Checked, Expansion, Function, tolerance_for, too_coarse
from kernellab.solvers.gram import Eigensystem, Gram, check_definite

NO_RKHS = "There is no RKHS, and the penalty αᵀKα can be negative."
Solution = tuple[Array, Array | float, Function]  #: α, b, and the function Σ_i α_i k(x_i, ·) + b.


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
    """A = K + shift·I, where ``knob`` names the shift. If K is centred, Aα + b = y and Σα = 0."""

    K: Gram
    shift: float
    knob: str = "lam"

    @property
    def cure(self) -> str:
        return f"Raise {self.knob}, centre and scale the points, or narrow or simplify the kernel"

    def eigensystems(self) -> tuple[Eigensystem, Eigensystem]:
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
        blur = max(4 * EPS, self.K.precision) * np.sqrt(lengths**2 @ alpha**2)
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
            raise too_coarse(f"the fit with {self.K.kernel} at this {self.knob}", self.cure)
        alpha = f.alpha
        if self.shift and len(U) > len(U.T) + self.K.centred:  # the part that does nothing to f
            alpha = alpha + (y - level - U @ (U.T @ (y - level))) / self.shift
        return alpha, f.intercept(), self._checked(f, twin, y)

    def _checked(self, f: Expansion, twin: Expansion, y: Array) -> Checked:
        what = f"the prediction with {self.K.kernel}"
        return Checked(f, twin, tolerance_for(y), y.mean(axis=0), what, self.cure)


def solve(A: Shifted, y: Array) -> Solution:
    """α = A⁻¹(y − b), with b and the fitted function. Warns if K is indefinite."""
    L = cholesky(A.K.K, A.shift) if check_definite(A.K, NO_RKHS) else None
    return (L is not None and A.directly(L, y)) or A.by_eigenvectors(y, A.eigensystems())


def times_m(lam: float, m: int, name: str = "lam") -> float:
    return inputs.finite(inputs.nonnegative(lam, name) * m, f"{name} times the number of points")


def unexplained(eigen: Eigensystem, y: Array, shifts: Array) -> tuple[Array, Array]:
    """((I − H)y)_i at [target, i, shift], and (I − H)_ii at [i, shift], up to a common factor."""
    # I − H = N + shift·G, where N projects on the null space of K, and G inverts K + shift·I on the
    # rest. Where row i of N is zero the shift cancels; cancelling it by hand allows 0.
    U, m, centred = eigen.U, len(y), eigen.K.centred
    Y = y.reshape(m, -1).T
    Y = Y - Y.mean(axis=1, keepdims=True) * centred
    N_y, N_ii = np.zeros_like(Y), np.zeros(m)
    for rows in blocks(m if len(U.T) + centred < m else 0, m):
        N = np.eye(len(U[rows]), m, rows.start) - centred / m - U[rows] @ U.T
        N_y[:, rows], N_ii[rows] = (Y - Y @ U @ U.T) @ N.T, np.sum(N**2, axis=1)  # as N² = N
    null = (N_ii > (1e3 * m * EPS) ** 2)[:, None]
    inverses, factors = 1 / np.add.outer(eigen.mu, shifts), np.where(null, shifts, 1)
    G_y, G_ii = U @ ((Y @ U)[:, :, None] * inverses), U**2 @ inverses
    return null * N_y[:, :, None] + factors * G_y, null * N_ii[:, None] + factors * G_ii


@np.errstate(all="ignore")
def confirmed(errors: Callable[[Eigensystem], Array], K: Gram, y: Array, shifts: Array) -> Array:
    """The ``errors`` from K's eigensystem, if no shift is so small that round-off decides them."""
    check_definite(K, NO_RKHS)
    eigen = Eigensystem.of(K, shifts.min())
    found, least = errors(eigen), abs(np.add.outer(eigen.mu, shifts)).min(initial=np.inf)
    if K.precision * np.linalg.norm(K.K, np.inf) > 1e-6 * min(least, shifts.min()):
        gaps = abs(found - errors(Eigensystem.of(K, shifts.min(), twin=True)))
        if (wrong := ~(gaps <= 1e-3 * found + (tolerance_for(y).max() / 1e3) ** 2)).any():
            what = f"the error with {K.kernel} at λ = {shifts[wrong].max() / len(y):.3g}"
            raise too_coarse(what, "Keep lams above that, or centre and scale the points")
    return found
