"""Matrix steps that numpy does too slowly or too roughly. scipy is used where it is installed."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.inputs import Array

BLOCK_ENTRIES = 2**18  #: In one block of a matrix that is built in pieces; 2 MB stays in the cache.
EPS = float(np.finfo(np.float64).eps)
#: K is symmetric if its antisymmetric part is below this share of its largest entry.
SYMMETRY = EPS**0.5


@cache
def has_scipy() -> bool:
    try:
        return find_spec("scipy") is not None
    except ImportError:
        return False


def squared_distances(X: Array, Y: Array) -> Array:
    """‖x − y‖² for all rows x of X and y of Y, each accurate to its own size, and symmetric."""
    many = X.shape[1] >= 16 and min(len(X), len(Y)) >= 32
    return _from_products(X, Y) if many else _from_differences(X, Y)


def _from_differences(X: Array, Y: Array) -> Array:
    if has_scipy():
        from scipy.spatial.distance import cdist

        return np.asarray(cdist(X, Y, "sqeuclidean"))
    total = np.zeros((len(X), len(Y)))
    for rows in blocks(len(X), len(Y)):
        for x, y in zip(X[rows].T, Y.T, strict=True):
            total[rows] += np.subtract.outer(x, y) ** 2
    return total


@np.errstate(over="ignore", invalid="ignore")
def _from_products(X: Array, Y: Array) -> Array:
    """‖x‖² + ‖y‖² − 2⟨x, y⟩, which is much quicker in many dimensions."""
    # It cancels when x and y are closer to each other than to the origin. So the origin goes to the
    # middle of the points, and pairs that are still close are redone from their differences.
    sample = np.sort(Y[:: len(Y) // 16], axis=0)
    origin = sample[len(sample) // 2]  # a median, unlike a mean, keeps whole numbers whole
    U = X - origin
    V = U if np.array_equal(X, Y) else Y - origin  # numpy makes U @ U.T exactly symmetric
    D: Array = U @ V.T
    u, v = np.sum(U**2, axis=1), np.sum(V**2, axis=1)
    for rows in blocks(len(X), len(Y)):
        block, norms = D[rows], np.add.outer(u[rows], v)
        block *= -2
        block += norms
        norms /= 64  # at most six bits are lost
        i, j = np.divmod(np.flatnonzero(~(block > norms)), len(Y))  # NaN from overflow too
        if len(i) > block.size // 8 + len(block):  # tight clusters: products save nothing
            del D, block
            return _from_differences(X, Y)
        for some in blocks(len(i), X.shape[1]):
            block[i[some], j[some]] = np.sum((X[rows][i[some]] - Y[j[some]]) ** 2, axis=1)
    return D


def cholesky(A: Array, shift: float = 0) -> Array | None:
    """The lower triangular L with LLᵀ = A + shift·I, or None unless that is positive definite."""
    L = A.T.copy(order="K")  # A is symmetric, and this is the memory order of LAPACK
    np.fill_diagonal(L, L.diagonal() + shift)
    if has_scipy():
        from scipy.linalg.lapack import dpotrf

        L, failed = dpotrf(L, lower=True, overwrite_a=True)
        return None if failed else L
    try:
        return np.asarray(np.linalg.cholesky(L), dtype=np.float64)
    except np.linalg.LinAlgError:
        return None


def solve_lower(L: Array, b: Array, transposed: bool = False) -> Array:
    """L⁻¹b, or L⁻ᵀb, for a lower triangular L."""
    if has_scipy():
        from scipy.linalg.lapack import dtrtrs

        return np.asarray(dtrtrs(L, b, lower=True, trans=transposed)[0])
    x, T, s = np.zeros(b.shape), L.T if transposed else L, 1 if transposed else -1
    if len(L) <= 100:  # quicker than a loop; on an upper triangle, elimination has nothing to do
        return np.asarray(np.linalg.solve(T[::s, ::s], b[::s])[::s])
    for i in reversed(range(len(L))) if transposed else range(len(L)):
        known = slice(i + 1, None) if transposed else slice(i)
        x[i] = (b[i] - T[i, known] @ x[known]) / T[i, i]
    return x


def invert_lower(L: Array) -> Array:
    """L⁻¹ for a lower triangular L, which may be overwritten."""
    if has_scipy():
        from scipy.linalg.lapack import dtrtri

        return np.asarray(dtrtri(L, lower=True, overwrite_c=True)[0])
    # Transposed, the factor is upper triangular, and elimination has nothing to do.
    return np.asarray(np.linalg.inv(L.T).T, dtype=np.float64)


def symmetrise(K: Array, tolerance: float = SYMMETRY) -> tuple[int, int] | None:
    """Average K with its transpose, in place; or give an (i, j) at which they differ too much."""
    allowed = tolerance * max(K.max(), -K.min())
    for rows in blocks(*K.shape):
        upper, lower = K[rows, rows.start :], K[rows.start :, rows].T
        if np.array_equal(upper, lower):
            continue
        gap = abs(upper / 2 - lower / 2)
        if gap.max() > allowed:
            i, j = np.unravel_index(gap.argmax(), gap.shape)
            return rows.start + int(i), rows.start + int(j)
        upper[:] = lower[:] = upper / 2 + lower / 2
    return None


def phases(omega: Array, x: Array) -> Array:
    """⟨ω, x⟩ for each row ω, give or take whole turns: exact to 1e-15 a term, however large."""
    # Products of numbers with half the digits are exact, and sine and cosine reduce them exactly.

    def halves(a: Array) -> tuple[Array, Array]:
        fraction, exponent = np.frexp(a)
        high = np.ldexp(np.round(fraction * 2.0**26), exponent - 26)
        return high, a - high

    products = (u * v for u in halves(omega) for v in halves(x))
    return np.asarray(sum(np.arctan2(np.sin(p), np.cos(p)).sum(axis=1) for p in products))


def blocks(rows: int, columns: int) -> Iterator[slice]:
    """Slices of ``rows`` rows, each few enough that a matrix with ``columns`` columns is small."""
    step = max(1, BLOCK_ENTRIES // max(1, columns))
    return (slice(start, start + step) for start in range(0, rows, step))


def as_symmetric(K: ArrayLike, name: str = "K") -> tuple[Array, float]:
    """A new, exactly symmetric matrix, and the precision ε of the numbers that it came as."""
    matrix = inputs.as_points(K, name)
    if matrix.shape != (len(matrix), len(matrix)):
        raise ValueError(f"{name} must be a square matrix, but has shape {np.shape(K)}.")
    inputs.check_size(*matrix.shape)
    given = np.asarray(K).dtype  # widening float32 entries does not undo their rounding
    eps, matrix = float(np.finfo(np.float32).eps) if given == np.float32 else EPS, matrix.copy()
    if entry := symmetrise(matrix, eps**0.5):
        i, j = entry
        found = f"{name}[{i}, {j}] is {matrix[i, j]:.8g} but {name}[{j}, {i}] is {matrix[j, i]:.8g}"
        raise ValueError(f"{name} is not symmetric: {found}. A Gram matrix is k(X), with one X.")
    return matrix, eps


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
    """The ``count`` largest eigenvalues of a symmetric K, descending, and their eigenvectors."""
    # Lanczos' method looks for them in the span of B, KB, K²B, ... A block B of random columns,
    # unlike a single one, finds every copy of a repeated eigenvalue.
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
