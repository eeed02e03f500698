"""Points and weights that refute a candidate: believed, shortened, or made from a negative lobe."""

from collections.abc import Iterable, Iterator
from functools import reduce

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels.base import Kernel
from kernellab.numerics.hankel import width
from kernellab.numerics.oscillatory import Function
from kernellab.solvers.probes import FAINTEST, Noise, finite_gram

MOST_POINTS = 2048  #: The most points in one grid.
_SIZES = (32, 64, 128, 256, 512, 768, 1024, 1536, MOST_POINTS)
_PER_HALF_WAVE = np.array([1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3, 3.5, 4, 6])
_WIDTHS_APART = np.geomspace(0.5, 16, 11)


class AsymmetryError(ValueError):
    """k(x, y) ≠ k(y, x), where x and y are the two rows of ``pair``."""

    def __init__(self, k: Kernel, pair: Array) -> None:
        self.pair = pair
        super().__init__(f"{k} is not symmetric, so it is not a kernel: k(x, y) ≠ k(y, x).")


def _violation(K: Array) -> float:
    """The smallest eigenvalue, negated, as a fraction of the largest in size."""
    eigenvalues = np.linalg.eigvalsh(K)
    return float(-eigenvalues[0] / np.abs(eigenvalues).max()) if K.any() else 0.0


def suspects(k: Kernel, noise: Noise, point_sets: Iterable[Array]) -> list[tuple[Array, Array]]:
    """The sets that seem to refute k, with their Gram matrices: the plainest case first."""
    ranked = []
    for X in point_sets:
        if (K := finite_gram(k, X)) is None:
            continue
        gap = np.abs(K - K.T)
        if gap.max() > 1e-6 * np.abs(K).max() and gap.max() > 1e3 * noise(X):
            raise AsymmetryError(k, X[list(divmod(int(gap.argmax()), len(X)))])
        if (violation := _violation(K / 2 + K.T / 2)) > FAINTEST:
            # Rounding lets the size of the points settle near ties, the same way on any machine.
            rank = -round(np.log(violation), 3), abs(np.log(np.abs(X).max()))
            ranked.append((rank, X, K))
    return [(X, K) for _, X, K in sorted(ranked, key=lambda entry: entry[0])]


def believable(k: Kernel, X: Array, a: Array, value: float) -> bool:
    """Whether aᵀKa = ``value`` lies further below zero than errors in K could put it."""
    sample = X[:: max(1, len(X) // 12)]
    if (K := finite_gram(k, sample)) is None:
        return False
    error = max(100 * Noise(k, X.shape[1])(sample), FAINTEST * np.abs(K).max())
    return bool(value < -error * np.abs(a).sum() ** 2)


def survives_a_nudge(noise: Noise, X: Array, K: Array) -> bool:
    """Whether the negative eigenvalue of K = k(X) is too large to come from errors in K."""
    depth = -np.linalg.eigvalsh(K)[0] / (100 * len(X))
    return bool(depth > noise.hidden(X) and depth > noise(X))  # the first is far cheaper


def prune(K: Array) -> list[int]:
    """The rows left when each point that the violation can do without has been dropped."""
    kept = list(range(len(K)))
    enough = max(_violation(K) / 20, FAINTEST)
    while len(kept) > 40 and _violation(K[: (fewer := len(kept) * 9 // 10), :fewer]) > enough:
        kept = kept[:fewer]  # one at a time would take too long
    while 1 < len(kept) <= 40:
        weights = np.abs(np.linalg.eigh(K[np.ix_(kept, kept)]).eigenvectors[:, 0]).round(6)
        trials = (kept[:i] + kept[i + 1 :] for i in np.argsort(weights, kind="stable"))
        rest = next((rows for rows in trials if _violation(K[np.ix_(rows, rows)]) > enough), None)
        if rest is None:
            break
        kept = rest
    return kept


def tidy(k: Kernel, noise: Noise, X: Array) -> tuple[Array, Array, float]:
    """Points near X, weights a, and aᵀKa < 0: in few digits, so as to be checked by hand."""
    enough = _violation(k(X)) / 2
    exponent = int(np.floor(np.log10(np.abs(X).max() or 1)))
    for decimals in range(6):
        rounded = X.round(decimals - exponent) + 0.0  # adding zero turns −0 into 0
        K = finite_gram(k, rounded)
        if K is not None and _violation(K) > enough and survives_a_nudge(noise, rounded, K):
            X = rounded
            break
    K = k(X)
    lowest = np.linalg.eigh(K / 2 + K.T / 2).eigenvectors[:, 0]
    first = lowest[np.abs(lowest) > 1e-6][0]  # a solver may return either sign
    exact = np.sign(first) * lowest / np.abs(lowest).max()
    for decimals in range(17):
        a = exact.round(decimals) + 0.0
        if a @ K @ a < exact @ K @ exact / 2:
            break
    return X, a, float(a @ K @ a)


def sampled_waves(kappa: Function, omega: float, dim: int) -> Iterator[tuple[Array, Array]]:
    """Grids X and weights a with aᵀKa < 0, fewest points first. A long, thin grid suits a wave."""
    spacings = width(kappa) * _WIDTHS_APART
    if omega * spacings[-1] > 1:
        spacings = np.r_[np.pi / omega / _PER_HALF_WAVE, spacings[omega * spacings < 1]]
    for size in _SIZES:
        trials = [
            (h, [_window(n) * np.cos(omega * h * _steps(n)), *[_window(side)] * (dim - 1)])
            for side in ((2, 3, 4, 5, 6, 8, 12, 16, 24) if dim > 1 else (1,))
            if (n := size // side ** (dim - 1)) >= side
            for h in (float(f"{spacing:.3g}") for spacing in spacings)
        ]
        scores = np.array([_score(kappa, h, factors) for h, factors in trials])
        if trials and scores.min() < 0:
            # Rounding lets the order of the trials settle near ties, the same way on any machine.
            h, factors = trials[int(np.argmin((scores / -scores.min()).round(6)))]
            axes = np.meshgrid(*(h * _steps(len(f)) for f in factors), indexing="ij")
            yield np.stack(axes, axis=-1).reshape(-1, dim), reduce(np.outer, factors).ravel()


def _steps(n: int) -> Array:
    return np.arange(n, dtype=np.float64) - n // 2


def _window(n: int) -> Array:
    return np.sin(np.pi * np.arange(1, n + 1) / (n + 1))


def _score(kappa: Function, h: float, factors: list[Array]) -> float:
    """aᵀKa / aᵀa for a product of one factor along each axis. Pairs with one offset share a κ."""
    squares = (np.indices([len(f) for f in factors]) ** 2).sum(axis=0).ravel()
    overlaps = []
    for f in factors:
        overlap = np.correlate(f, f, "full")[len(f) - 1 :] / (f @ f)
        overlaps.append(np.r_[1, 2 * overlap[1:]])  # an offset and its opposite
    distinct, where = np.unique(squares, return_inverse=True)
    with np.errstate(all="ignore"):
        score = kappa(h * np.sqrt(distinct))[where] @ reduce(np.outer, overlaps).ravel()
    return float(score) if np.isfinite(score) else 0.0
