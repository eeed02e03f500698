"""Solving with K + shift·I despite round-off: ridge regression's shift is λm.

Cholesky's method comes first. Where it would be inaccurate, a kernel with explicit features is
solved from those; any other from K's eigenvectors, with a warning if something may be lost.
"""

from dataclasses import dataclass

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.eigen import Factors, factorise
from kernellab.numerics.linalg import EPS, blocks
from kernellab.solvers import gram


@dataclass(frozen=True, eq=False)
class Regularised:
    """The matrix K + shift·I, where K is the Gram matrix of ``kernel`` on ``points``."""

    K: Array
    shift: float
    kernel: Kernel
    points: Points

    def solve(self, y: Array, intercept: bool) -> tuple[Array, Array | float, Array | None]:
        """α and b with (K + shift·I)α + b = y, where Σ_i α_i = 0 or, without an intercept, b = 0.

        The third value is w = Σ_i α_i Φ(x_i), if round-off would spoil a sum over the points.
        """
        Y = y.reshape(len(y), -1)
        level = Y.mean(axis=0) * intercept
        alpha, w = self._directly(Y - level, intercept), None
        if alpha is not None:
            fitted = self.K @ alpha if intercept else Y
        elif (F := facts(self.kernel).features(self.points)) is not None:
            f = checked_factors(self.kernel, F, self.shift, intercept)
            c = f.U.T @ (Y - level) / (f.s**2 + self.shift)[:, None]
            alpha, w = f.U @ c, f.V @ (f.s[:, None] * c)
            fitted, w = F @ w, w.reshape(-1, *y.shape[1:])
        else:
            mu, U = gram.eigensystem(self.kernel, self.K, self.shift, intercept, self.points)
            keep = (mu != 0) & (abs(mu + self.shift) > gram.round_off(self.K))
            alpha = U[:, keep] @ (U[:, keep].T @ (Y - level) / (mu[keep, None] + self.shift))
            fitted = self.K @ alpha
        b = np.mean(Y - fitted, axis=0) if intercept else np.zeros(Y.shape[1])
        if not (np.isfinite(alpha).all() and np.isfinite(b).all()):
            raise ValueError("The coefficients overflow. Rescale y, or the points.")
        return alpha.reshape(y.shape), b.item() if y.ndim == 1 else b, w

    def left_out_residuals(self, y: Array, shifts: Array, intercept: bool) -> Array:
        """((I − H)y)_i / (I − H)_ii, at [target, i, shift]. No shift may be below ``self.shift``.

        I − H = N + shift·G, where N projects on the null space of K, and G inverts K + shift·I on
        the rest. Where row i of N is zero the shift cancels; cancelling it by hand allows 0.
        """
        if (F := facts(self.kernel).features(self.points)) is not None:
            f = checked_factors(self.kernel, F, self.shift, intercept, null=True)
            mu, U, null, round_off, tilt = f.s**2, f.U, f.null, 0.0, f.tilt
        else:
            mu, U = gram.eigensystem(self.kernel, self.K, self.shift, intercept, self.points)
            mu, U, null = mu[mu != 0], U[:, mu != 0], U[:, mu == 0]
            round_off, tilt = gram.round_off(self.K), 0.0
        Y = y.reshape(len(y), -1).T
        Y = Y - Y.mean(axis=1, keepdims=True) * intercept
        N_y, N_ii = (Y @ null @ null.T)[:, :, None], np.sum(null**2, axis=1, keepdims=True)
        squares, residuals = U**2, np.full((*Y.shape, len(shifts)), np.inf)
        for some in blocks(len(shifts), Y.size):
            shifted = np.add.outer(mu, shifts[some])
            shifted[abs(shifted) < round_off] = round_off  # only an indefinite K has μ = −shift
            G_y, G_ii = U @ ((Y @ U)[:, :, None] / shifted), squares @ (1 / shifted)
            # Round-off turns each eigenvector a little towards the null space: N_ii is never 0.
            cancels = N_ii <= squares @ (round_off / shifted + tilt) ** 2
            top = np.where(cancels, G_y, N_y + shifts[some] * G_y)
            bottom = np.where(cancels, G_ii, N_ii + shifts[some] * G_ii)
            np.divide(top, bottom, out=residuals[:, :, some], where=bottom != 0)
        return residuals

    def _directly(self, Y: Array, intercept: bool) -> Array | None:
        """α by Cholesky's method, or None if the shift is too small for that to be accurate."""
        if not facts(self.kernel).proved:
            tolerance = gram.round_off(self.K, facts(self.kernel).precision)
            if not gram.has_no_negative_eigenvalue(self.K, tolerance):
                return None
        sides = np.column_stack([Y, np.ones(len(Y))]) if intercept else Y
        try:
            parts = gram.solve_shifted(self.K, self.shift, sides)
        except np.linalg.LinAlgError:
            return None
        alpha, ones = parts[:, : Y.shape[1]], parts[:, -1:]
        lengths = np.sqrt(abs(self.K.diagonal()))
        with np.errstate(all="ignore"):
            offset = ones * (alpha.sum(axis=0) / ones.sum()) if intercept else 0.0  # for Σα = 0
            error = EPS * lengths.max() * (lengths @ (abs(alpha) + abs(offset)))  # in Σ_j α_j K_ij
            return alpha - offset if (error <= gram.ACCURACY * abs(Y).max(axis=0)).all() else None


def checked_factors(
    kernel: Kernel, F: Array, shift: float, centred: bool = False, null: bool = False
) -> Factors:
    """The factors of the kernel's features F, with a warning if even they lose too many digits."""
    factors = factorise(F, centred, null)
    if factors.is_blurred(shift):
        gram.warn_of_scale(kernel)
    return factors


def times_m(lam: float, m: int, name: str = "lam") -> float:
    """The checked shift λm."""
    return inputs.finite(inputs.nonnegative(lam, name) * m, f"{name} times the number of points")


def solve_normal_equations(
    FtF: Array, Fty: Array, shift: float, sizes: Array, graded: bool
) -> Array:
    """(FᵀF + shift·I)⁻¹Fᵀy of least norm, where diagonal entry j was summed from ``sizes[j]``.

    If ``graded``, each column of F is exact on its own scale, however small that is.
    """
    D = len(FtF)
    scale = np.sqrt(np.where(sizes > 0, sizes + shift, 1)) if graded else np.ones(D)
    mu, U = np.linalg.eigh((FtF + shift * np.eye(D)) / np.outer(scale, scale))
    keep = mu > max(D, 16) * EPS * np.sum(sizes / scale**2)
    U = U / scale[:, None]
    w, null = U[:, keep] / mu[keep] @ (U[:, keep].T @ Fty), np.linalg.qr(U[:, ~keep]).Q
    return np.asarray(w - null @ (null.T @ w))
