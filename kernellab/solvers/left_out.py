"""The matrix I − H that takes y to ridge regression's residuals, for many shifts at once."""

from collections.abc import Callable

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import EPS, blocks
from kernellab.solvers.accuracy import refuse
from kernellab.solvers.eigensystem import Eigensystem
from kernellab.solvers.gram import Gram, check_definite
from kernellab.solvers.shifted import NO_RKHS


def unexplained(eigen: Eigensystem, y: Array, shifts: Array) -> tuple[Array, Array]:
    """((I − H)y)_i at [target, i, shift], and (I − H)_ii at [i, shift], up to a common factor.

    I − H = N + shift·G, where N projects on the null space of K, and G inverts K + shift·I on
    the rest. Where row i of N is zero the shift cancels; cancelling it by hand allows 0.
    """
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
    check_definite(K.kernel, K.K, NO_RKHS)
    eigen = Eigensystem.of(K, shifts.min())
    found, least = errors(eigen), abs(np.add.outer(eigen.mu, shifts)).min(initial=np.inf)
    if facts(K.kernel).precision * np.linalg.norm(K.K, np.inf) > 1e-6 * min(least, shifts.min()):
        gaps = abs(found - errors(Eigensystem.of(K, shifts.min(), twin=True)))
        if (wrong := ~(gaps <= 1e-3 * found + (1e-10 * abs(y).max()) ** 2)).any():
            what = f"the error with {K.kernel} at λ = {shifts[wrong].max() / len(y):.3g}"
            refuse(what, "Keep lams above that, or centre and scale the points")
    return found
