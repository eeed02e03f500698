"""Whether a negative eigenvalue is a candidate's own or round-off, and how to show it briefly."""

from collections.abc import Iterable

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels.base import Kernel
from kernellab.solvers.probes import FAINTEST, Noise, finite_gram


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
