"""The lengths at which a candidate's formula can be trusted, and those at which it changes."""

from functools import cached_property

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels.base import Kernel
from kernellab.numerics.linalg import EPS
from kernellab.solvers.probes import finite_gram

#: The least violation that we believe, as a fraction of the largest eigenvalue.
FAINTEST = 1e-9
_DECADE = 6  # lengths for each power of ten
_LENGTHS = np.logspace(-12, 12, 24 * _DECADE + 1)
_NUDGES = np.sqrt([0, 2, 3, 5, 11, 23, 41])  # uneven, so that round-off cannot keep in step
#: Takes values at the nudges to what the best parabola through them leaves over.
_MISFIT = np.eye(len(_NUDGES)) - np.vander(_NUDGES, 3) @ np.linalg.pinv(np.vander(_NUDGES, 3))


class Noise:
    """Called on points X, it gives the error in an entry of k(X), as far as trying k can tell."""

    def __init__(self, k: Kernel, dim: int) -> None:
        self.k, self.dim = k, dim

    def __call__(self, X: Array) -> float:
        # No response to a stretch may mean a plateau, as in the box, or one tread of a staircase
        # of rounded values. Further out a staircase shows the height of its steps.
        near = (_roughness(self.k, zoom * X) for zoom in 7.3 ** np.arange(6))
        zoom, seen = next(((i, r) for i, r in enumerate(near) if r is not None), (0, 0.0))
        return max(self.hidden(X), 0.0 if zoom and seen == np.inf else seen)

    def hidden(self, X: Array) -> float:
        """The error that leaves no roughness at X, because a term is rounded away altogether."""
        return float(self._floor[np.searchsorted(_LENGTHS[:-1], np.abs(X).max() / 10)])

    @cached_property
    @np.errstate(all="ignore")
    def _floor(self) -> Array:
        """The hidden error at each length, from where the staircase starts and ends.

        Below t = 1e-16, exp(t) − 1 − t comes out as −t: smooth, and wrong. At some greater length
        the steps of exp(t) appear, all at once, and their height bounds the error below it.
        """
        probe = np.random.default_rng(0).uniform(0.3, 1, (2, self.dim))
        grams = (finite_gram(self.k, t * probe) for t in _LENGTHS)
        size = np.array([np.inf if K is None else np.abs(K).max() for K in grams])
        responses = np.array([_roughness(self.k, t * probe) for t in _LENGTHS], dtype=np.float64)
        rough, moves = np.nan_to_num(responses, posinf=0), np.isfinite(responses)
        share = rough / size
        noisy, floor = share > 1e3 * EPS, np.zeros(len(_LENGTHS))
        for i in np.flatnonzero(share[1:] > 1e3 * np.maximum(share[:-1], EPS)) + 1:
            # Unlike a formula's own steps, those of round-off fade beside its values further out.
            # And they are tiny, or dwarf the values that cancellation has left nearer to zero.
            on = i + 2 * _DECADE
            if not (share[on:][moves[on:]] < 1e-6).any():
                continue
            if noisy[on] and rough[on : on + _DECADE].max() < rough[i] / 30:
                floor[:i] = np.inf  # the error grows towards zero, as in (exp(t) − 1) / t
            elif rough[i] < 1e-6 or (size[:i][moves[:i] & ~noisy[:i]] < 1e-3 * rough[i]).any():
                floor[: i + 1] = floor[: i + 1].clip(min=rough[i])
        # Far out, (1 + t)² − t² drowns in round-off, and what comes after is smooth and wrong too.
        if noisy.any() and share[last := np.flatnonzero(noisy)[-1]] > 1e-3:
            floor[max(last - _DECADE, 0) :] = np.inf
        return floor


def _roughness(k: Kernel, X: Array) -> float | None:
    """How far k(X) strays from a parabola as X is stretched a little; None if it does not move."""
    stretched = (finite_gram(k, (1 + 1e-5 * nudge) * X) for nudge in _NUDGES)
    entries = np.array([K.ravel() for K in stretched if K is not None])
    if len(entries) < len(_NUDGES):
        return np.inf
    change = entries - entries[0]
    return float(np.abs(_MISFIT @ change).max()) if change.any() else None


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
