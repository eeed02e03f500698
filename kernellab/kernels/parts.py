"""What the kernels on strings and on graphs share: counting the parts that two objects have."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Annotated, NamedTuple, Self

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points, PointsLike
from kernellab.numerics.linalg import blocks

Length = Annotated[int, partial(inputs.whole, most=100)]
Rounds = Annotated[int, partial(inputs.whole, least=0, most=100)]
SHRINK = "Use fewer points, or smaller ones"


def shared_parts(X: Sequence[Sequence[Hashable]], Y: Sequence[Sequence[Hashable]]) -> Array:
    """Σ_z (how often z is in X[i]) (how often z is in Y[j]), for every i and j."""
    # This is FGᵀ, where F and G hold the counts. Most of their columns may be nearly empty, so only
    # those of common parts are written out; the others are added pair by pair.
    numbers: dict[Hashable, int] = {}
    F = _Counts.of(X, numbers)
    G = F if Y is X else _Counts.of(Y, numbers)
    in_X, in_Y = (np.bincount(counts.part, minlength=len(numbers)) for counts in (F, G))
    common = np.flatnonzero(in_X / len(X) * in_Y / len(Y) > 0.01)
    K = np.zeros((len(X), len(Y)))
    for some in blocks(len(common), len(X) + len(Y)):
        left, right = F.columns(common[some], len(X)), G.columns(common[some], len(Y))
        for rows in blocks(*K.shape):
            K[rows] += left[rows] @ right.T

    first = np.cumsum(in_Y) - in_Y  # where each part's entries start in G
    in_Y[common] = 0
    rare = np.flatnonzero(in_Y[F.part])
    for some in blocks(len(rare), 8 * int(in_Y.max(initial=0))):  # small enough for the cache
        owner, part, times = F.owner[rare[some]], F.part[rare[some]], F.times[rare[some]]
        n = in_Y[part]  # each of these entries of F meets a run of n entries of G
        g = (first[part] - np.cumsum(n) + n).repeat(n) + np.arange(n.sum())
        np.add.at(K.ravel(), (owner * len(Y)).repeat(n) + G.owner[g], times.repeat(n) * G.times[g])
    return K


class _Counts(NamedTuple):
    """The entries of a table of counts that are not zero, in the order of the parts' numbers."""

    owner: Points
    part: Points
    times: Array

    @classmethod
    def of(cls, X: Sequence[Sequence[Hashable]], numbers: dict[Hashable, int]) -> Self:
        part = np.array([numbers.setdefault(z, len(numbers)) for x in X for z in x], np.int64)
        owner = np.repeat(np.arange(len(X)), [len(x) for x in X])
        entries, count = np.unique(part * len(X) + owner, return_counts=True)
        part, owner = np.array(np.divmod(entries, len(X)), np.intp)
        return cls(owner, part, count.astype(np.float64))

    def columns(self, parts: Points, rows: int) -> Array:
        table, wanted = np.zeros((rows, len(parts))), np.isin(self.part, parts)
        table[self.owner[wanted], np.searchsorted(parts, self.part[wanted])] = self.times[wanted]
        return table


def as_objects_of(kind: type, X: PointsLike, name: str) -> Points:
    points = inputs.as_objects(X, name)
    for i, x in enumerate(points):
        if not isinstance(x, kind):
            found = f"point {i} of {name} is of type {type(x).__name__}: {x!r:.40}"
            raise TypeError(f"Each point of this kernel must be a {kind.__name__}, but {found}")
    return points
