"""Eigenvalues of a Gram matrix that ``eigh`` would round away, or take too long over."""

import numpy as np

from kernellab.inputs import Array
from kernellab.numerics.linalg import EPS


def factorise(F: Array, to_rank: bool) -> tuple[Array, Array, Array]:
    """F = U diag(s) Vᵀ, without squaring. ``to_rank`` drops zeros that a clear gap sets apart."""
    scale = abs(F).max(axis=0, initial=0)
    order = np.argsort(-scale)  # large columns first: the SVD then keeps the digits of small ones
    U, s, Vt = np.linalg.svd(F[:, order], full_matrices=False)
    rank = len(s)
    if to_rank and rank:  # it does not depend on the units of the columns, so is judged without
        t = np.linalg.svd(F / np.where(scale > 0, scale, 1), compute_uv=False)
        kept = t[t > max(*F.shape, 16) * EPS * t[0]]
        rank = len(kept) if (kept > 1e-6 * t[0]).all() else rank
    return U[:, :rank], s[:rank], Vt[:rank, np.argsort(order)].T


def reflect(A: Array, u: Array) -> Array:
    """The columns of A under the reflection that takes u > 0 to minus the first axis, and back."""
    v = u.copy()
    v[0] += np.linalg.norm(u)
    return np.asarray(A - np.outer(v, v @ A) * (2 / (v @ v)))


def solve_normal_equations(A: Array, b: Array, sizes: Array) -> tuple[Array, Array, int]:
    """w = A⁻¹b of least norm, its error, and A's rank. A_ii was summed from ``sizes``."""
    scale = np.sqrt(np.where(sizes > 0, sizes, 1))
    mu, U = np.linalg.eigh(A / np.outer(scale, scale))
    blur = EPS * np.count_nonzero(sizes)
    keep, U = mu > max(len(A), 16) * blur, U / scale[:, None]
    w = U / np.where(keep, mu, np.inf) @ (U.T @ b)
    if not keep.all():
        null = np.linalg.qr(U[:, ~keep]).Q
        w -= null @ (null.T @ w)
    return w, blur * np.sqrt(scale**2 @ w**2 / mu[keep].min(initial=np.inf)), int(keep.sum())


def largest_eigenpairs(K: Array, count: int) -> tuple[Array, Array]:
    """The ``count`` largest eigenvalues of a symmetric K, descending, and their eigenvectors.

    Lanczos' method looks for them in the span of B, KB, K²B, ... A block B of random columns,
    unlike a single one, finds every copy of a repeated eigenvalue.
    """
    m, width = len(K), count + 2
    most = min(m // 4, 100 * width) if m >= 40 * width else 0  # beyond that, eigh is as quick
    Q, KQ = np.empty((0, m)), np.empty((0, m))  # orthonormal rows, and their images
    block = np.random.default_rng(0).normal(size=(width, m))
    while len(Q) < most:
        for _ in range(2):  # once leaves round-off behind
            block = np.linalg.qr((block - block @ Q.T @ Q).T).Q.T
        Q, block = np.vstack([Q, block]), (K @ block.T).T  # block @ K, in the quicker order
        KQ = np.vstack([KQ, block])
        values, C = np.linalg.eigh(Q @ KQ.T)
        top, C = values[: -count - 1 : -1], C[:, : -count - 1 : -1].T
        residuals = (C @ KQ - top[:, None] * (C @ Q)) / (abs(values).max() or 1)
        if np.linalg.norm(residuals, axis=1).max() <= 4 * m**0.5 * EPS:
            return top, (C @ Q).T
    values, U = np.linalg.eigh(K)
    return values[: -count - 1 : -1], U[:, : -count - 1 : -1]
