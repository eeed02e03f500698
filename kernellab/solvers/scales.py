"""The lengths at which a candidate's formula can be trusted, and those at which it changes."""

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels.base import Kernel
from kernellab.solvers.witness import FAINTEST, finite_gram

_DECADE = 6  # lengths for each power of ten
_LENGTHS = np.logspace(-12, 12, 24 * _DECADE + 1)


def feature_distances(k: Kernel, dim: int) -> tuple[Array, Array]:
    """The lengths t at which k can be trusted, and ‖Φ(x) − Φ(0)‖² at each x = (t, ..., t)."""
    pair = np.outer([1e-100, 1], np.ones(dim))  # k may be undefined at the origin itself
    grams = [finite_gram(k, t * pair) for t in _LENGTHS]
    if all(K is None for K in grams):
        k(pair)  # a candidate that is defined nowhere should raise its own error
    G = np.array([np.zeros((2, 2)) if K is None else K for K in grams])
    distances = np.abs(G[:, 0, 0] + G[:, 1, 1] - G[:, 0, 1] - G[:, 1, 0])
    size = np.abs(G).max(axis=(1, 2))
    relative = np.divide(distances, size, out=np.ones_like(size), where=size > 0)
    distances[relative < FAINTEST] = 0

    # A formula such as (1 − cos r) / r² flattens out as r shrinks, and then drowns in round-off.
    flattest = np.inf
    for start in range(len(_LENGTHS) - _DECADE, -1, -1):
        spread = relative[start : start + _DECADE].max()
        if flattest < 1e-4 and spread > 10 * flattest + FAINTEST:
            return _LENGTHS[start + _DECADE :], distances[start + _DECADE :]
        flattest = min(flattest, spread)
    return _LENGTHS, distances


def own_scales(lengths: Array, distances: Array) -> list[float]:
    """Up to three lengths at which the feature distance levels off; a sum may have several."""
    logs = np.log(distances, out=np.full_like(distances, np.nan), where=distances > 0)
    bends = np.nan_to_num(-np.diff(logs, 2))
    scales: list[float] = []
    while len(scales) < 3 and (bends > 0.02).any():
        first = int(np.argmax(bends > 0.02))
        peak = first + int(np.argmax(bends[first : first + _DECADE].round(6)))
        scales.append(float(lengths[peak + 1]))
        bends[: peak + _DECADE // 2] = 0
    return scales or [1.0]
