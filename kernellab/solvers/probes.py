"""What trying a candidate shows: where it has values, their round-off, and its own lengths."""

from functools import cached_property

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import EPS
from kernellab.numerics.oscillatory import MAX_DIM, Function

_DOUBLINGS = 2.0 ** np.arange(-30, 31)  # sums and differences of their small multiples are exact
FAINTEST = 1e-9  #: The least violation that we believe, as a fraction of the largest eigenvalue.
_DECADE = 6  # lengths for each power of ten
_LENGTHS = np.logspace(-12, 12, 24 * _DECADE + 1)
_NUDGES = np.sqrt([0, 2, 3, 5, 11, 23, 41])  # uneven, so that round-off cannot keep in step
#: Takes values at the nudges to what the best parabola through them leaves over.
_MISFIT = np.eye(len(_NUDGES)) - np.vander(_NUDGES, 3) @ np.linalg.pinv(np.vander(_NUDGES, 3))


class NotRadialError(ValueError):
    """The candidate was seen to depend on more than the distance, in the way ``reason`` says."""

    def __init__(self, k: Kernel, reason: str) -> None:
        self.reason, cure = reason, "find_counterexample can test any candidate."
        super().__init__(f"The Fourier test needs a function of ‖x − x'‖: {k} {reason}. {cure}")


def on_vectors(k: object, purpose: str) -> Kernel:
    """``k`` itself if it is a kernel object whose points are vectors; otherwise an error."""
    if not facts(kernel := as_kernel(k, "k")).on_vectors:
        cause = f"{purpose} needs points that are vectors of numbers, and those of {k} are not."
        raise TypeError(f"{cause} To test it on points X of your own, use check_psd(k(X)).")
    return kernel


def values(k: Kernel, X: Array, Y: Array) -> Array:
    """k(X, Y), with NaN or an infinity at the pairs where k is undefined or overflows."""
    try:
        with np.errstate(all="ignore"):
            return np.asarray(k.matrix(facts(k).points(X), facts(k).points(Y)), dtype=np.float64)
    except (ValueError, ArithmeticError):
        if len(X) > 1:
            return np.vstack([values(k, half, Y) for half in np.array_split(X, 2)])
        if len(Y) > 1:
            return np.hstack([values(k, X, half) for half in np.array_split(Y, 2)])
        return np.full((1, 1), np.nan)


def finite_gram(k: Kernel, X: Array) -> Array | None:
    """k(X), or None where k is undefined, overflows, or is too small to keep its digits."""
    try:
        K = k(X)
    except (ValueError, ArithmeticError):
        return None
    return K if 1e-250 < np.abs(K).max() < 1e250 else None


def apparent_profile(k: Kernel, dim: int) -> Function:
    """κ(r) = k(0, r e₁), if no shift or turn of a pair of points is seen to change k."""
    axes, origin = np.eye(min(dim, MAX_DIM), dim), np.zeros((1, dim))
    triple, shift = np.outer([0, 1, 3], np.ones(dim)), 2.0 + np.arange(dim)
    triples = np.array([triple, triple + shift, triple - 2 * shift])
    for t in _DOUBLINGS:
        here, *moved = (values(k, X, X) for X in t * triples)
        if any(_differ(here, there, t) for there in moved):
            raise NotRadialError(k, "is not translation invariant")
    height = k(origin).item()  # a candidate that has no value there raises its own error
    slanted = [3 * axes[:-1] + sign * 4 * axes[1:] for sign in (1, -1)]
    sphere = np.vstack([5 * axes, -5 * axes, *slanted])
    for t in _DOUBLINGS:
        around = values(k, t * sphere, origin)
        if _differ(around, around[0], t, height):
            reason = "depends on the direction of x − x'" if dim > 1 else "is not symmetric"
            raise NotRadialError(k, reason)
    return lambda r: values(k, origin, r.reshape(-1, 1) * axes[0]).reshape(r.shape)


def _differ(A: Array, B: Array, length: float, height: float = 0) -> bool:
    """Whether finite entries differ by more than the rounding of points of this length explains."""
    known = np.isfinite(A) & np.isfinite(B)
    A, B = np.where(known, A, 0), np.where(known, B, 0)
    size = max(np.abs(A).max(), np.abs(B).max(), abs(height), 1e-250)
    return bool(np.abs(A / size - B / size).max() > 1e-9 + 1e-12 * length)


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
        """The hidden error at each length, from where the staircase starts and ends."""
        # Below t = 1e-16, exp(t) − 1 − t comes out as −t: smooth, and wrong. At some greater length
        # the steps of exp(t) appear, all at once, and their height bounds the error below it.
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
