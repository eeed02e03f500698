"""Newton's method in a box, which finishes what ``smo`` starts, and the scales that it needs."""

import numpy as np

from kernellab.inputs import Array
from kernellab.numerics.linalg import EPS, cholesky, invert_lower


def row_sizes(K: Array) -> Array:
    """max_j |K_ij| for each i of a symmetric K: the units of round-off, kept above zero."""
    sizes = np.maximum(K.max(axis=0), -K.min(axis=0))
    return np.asarray(np.maximum(sizes, max(EPS * sizes.max(), 1e-250)))


def taming(F: Array, weights: Array, penalty: Array | None = None) -> Array:
    """P with PPᵀ = (FᵀWF + I)⁻¹, or with ``penalty`` on I. QR keeps small columns' digits."""
    identity = np.eye(F.shape[1]) if penalty is None else np.diag(penalty)
    rows = (F * np.sqrt(weights[:, None]))[weights > 0]
    return np.linalg.inv(np.linalg.qr(np.vstack([rows, identity]), "r"))


def newton_in_box(
    K: Array, floor: float, beta: Array, g: Array, lower: Array, upper: Array
) -> Array:
    """β after a step d with Σd = 0 that climbs gᵀd − ½ dᵀKd, stopping each entry at its bound.

    Take W with WᵀW = K⁻¹. For a step d = Wᵀz the objective gains hᵀz − ½‖z‖², where h = Wg,
    so the best z is h. Each constraint, Σd = 0 or d_k = 0, says that z is orthogonal to some
    vector q, and the best z is then h less its component along q.

    K and β are overwritten. Entries of K below ``floor`` are round-off.
    """
    n, W = len(beta), _newton_factor(K, floor)
    h, q = W @ (g - g.mean()), W.sum(axis=1)
    Q, moving = np.empty((n, n)), np.ones(n)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        for held in range(n - 1):
            q = q - Q[:held] @ q @ Q[:held]  # Gram and Schmidt
            Q[held] = q = q / (q @ q) ** 0.5
            h -= (q @ h) * q
            d = h @ W
            d = (d - d @ moving / (n - held)) * moving  # the constraints again, against round-off
            bound = np.where(d > 0, upper, lower)
            room = np.fmin(np.abs((bound - beta) / d), np.inf)  # no limit where d = 0
            k = room.argmin()
            if room[k] > 1:
                beta += d
                break
            beta += room[k] * d
            h *= 1 - room[k]
            beta[k], moving[k], q = bound[k], 0, W[:, k]
    return np.clip(beta, lower, upper)


def _newton_factor(K: Array, floor: float) -> Array:
    """W, after adding the least ridge that makes K positive definite."""
    # A ridge only overstates the curvature, so a step still climbs; along a direction in which K is
    # singular it is long enough to meet a bound.
    scale = max(K.max(), -K.min(), floor)
    K /= scale
    K += 1  # changes nothing while Σd = 0, and lets the ridge be smaller
    diagonal = K.diagonal().copy()
    for ridge in 1e-14, 1e-12, 1e-10, 1e-8, 1e-6, 1e-4, 1e-2, 1, 2 * len(K):
        np.fill_diagonal(K, diagonal + ridge)
        if (L := cholesky(K)) is not None:
            return np.asarray(invert_lower(L) / scale**0.5)
    raise AssertionError("The last ridge outweighs the rest of its row, and cannot fail.")
