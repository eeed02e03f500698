"""Whether a negative eigenvalue is a candidate's own or round-off, and how to show it briefly."""

from collections.abc import Iterable

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels.base import Kernel

#: The least violation that we believe, as a fraction of the largest eigenvalue.
FAINTEST = 1e-9
_NUDGES = np.sqrt([0, 2, 3, 5, 11, 23, 41])  # uneven, so that round-off cannot keep in step


class AsymmetryError(ValueError):
    """k(x, y) ≠ k(y, x), where x and y are the two rows of ``pair``."""

    def __init__(self, k: Kernel, pair: Array) -> None:
        self.pair = pair
        super().__init__(f"{k} is not symmetric, so it is not a kernel: k(x, y) ≠ k(y, x).")


def finite_gram(k: Kernel, X: Array) -> Array | None:
    """k(X), or None where k is undefined, overflows, or is too small to keep its digits."""
    try:
        K = k(X)
    except (ValueError, ArithmeticError):
        return None
    return K if 1e-250 < np.abs(K).max() < 1e250 else None


def _violation(K: Array) -> float:
    """The smallest eigenvalue, negated, as a fraction of the largest in size."""
    eigenvalues = np.linalg.eigvalsh(K)
    return float(-eigenvalues[0] / np.abs(eigenvalues).max()) if K.any() else 0.0


def suspects(k: Kernel, point_sets: Iterable[Array]) -> list[tuple[Array, Array]]:
    """The sets that seem to refute k, with their Gram matrices: the plainest case first."""
    ranked = []
    for X in point_sets:
        if (K := finite_gram(k, X)) is None:
            continue
        gap = np.abs(K - K.T)
        if gap.max() > 1e-6 * np.abs(K).max() and gap.max() > 1e3 * _noise(k, X):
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
    error = max(100 * _noise(k, sample), FAINTEST * np.abs(K).max())
    return bool(value < -error * np.abs(a).sum() ** 2)


def _noise(k: Kernel, X: Array) -> float:
    """The error in an entry of k(X), from how roughly it responds when X is stretched a little.

    No response at all may mean a plateau, as in the box, or one tread of a staircase of rounded
    values, as in exp(xx') − 1 near zero. Further out a staircase shows the height of its steps.
    """
    for zoom in 7.3 ** np.arange(6):
        stretched = (finite_gram(k, zoom * (1 + 1e-5 * nudge) * X) for nudge in _NUDGES)
        entries = np.array([K.ravel() for K in stretched if K is not None])
        if len(entries) < len(_NUDGES):
            return np.inf if zoom == 1 else 0.0
        if (change := entries - entries[0]).any():
            parabolas = np.vander(_NUDGES, 3) @ np.polyfit(_NUDGES, change, 2)
            return float(np.abs(change - parabolas).max())
    return 0.0


def keeps_its_digits(k: Kernel, X: Array) -> bool:
    """Whether k(X) can be computed, with errors smaller than any violation that we believe."""
    K = finite_gram(k, X)
    return K is not None and bool(_noise(k, X) < FAINTEST * np.abs(K).max())


def survives_a_nudge(k: Kernel, X: Array) -> bool:
    """Whether the negative eigenvalue is too large to come from errors in computing k."""
    return bool(np.linalg.eigvalsh(k(X))[0] < -100 * len(X) * _noise(k, X))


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


def tidy(k: Kernel, X: Array) -> tuple[Array, Array, float]:
    """Points near X, weights a, and aᵀKa < 0: in few digits, so as to be checked by hand."""
    enough = _violation(k(X)) / 2
    exponent = int(np.floor(np.log10(np.abs(X).max() or 1)))
    for decimals in range(6):
        rounded = X.round(decimals - exponent) + 0.0  # adding zero turns −0 into 0
        K = finite_gram(k, rounded)
        if K is not None and _violation(K) > enough and survives_a_nudge(k, rounded):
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
