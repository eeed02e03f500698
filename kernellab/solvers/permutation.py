"""What permutation tests share: the rearrangements, and a p-value that is right or refused."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import facts
from kernellab.solvers.expansion import split, too_coarse
from kernellab.solvers.gram import Gram, check_definite, gram_matrix, round_off

BATCH_ENTRIES = 2**22  # 32 MB of rearrangements at a time
MOST_PERMUTATIONS = 1_000_000
POINTS_CHECKED = 100


@dataclass(frozen=True, eq=False, repr=False)
class PermutationTest:
    """A ``statistic``, its value after each random rearrangement, and the ``p_value``."""

    statistic: float
    p_value: float
    shuffled: Array
    _words: ClassVar[tuple[str, str]]  # for the statistic, and for one rearrangement

    @classmethod
    def of(cls, values: Array, error: float, tags: Array, *grams: "Recentred") -> Self:
        """The test that observed ``values[0]``. Rearrangements with equal ``tags`` surely tie."""
        if not np.isfinite([*values, error]).all():
            raise ValueError("The statistic overflows. Rescale the points, or the kernel.")
        kernels, words = " and ".join(str(gram.kernel) for gram in grams), f"{cls._words[1]}s"
        # What ties in exact arithmetic must still tie after rounding, or p would be too small.
        tied = abs(values - values[0]) <= error
        rough = error > 1e-3 * abs(values).max() and not tied.all()
        coarse = any(gram.faint for gram in grams) or 1e-6 * np.ptp(values) < error < np.ptp(values)
        if rough or (coarse and (tags[tied] != tags[0]).any()):
            cure = "Centre and scale each column, and choose a width near the points' distances"
            raise too_coarse(f"the order of the {words} under {kernels}", cure)
        if tied.all():
            inputs.warn(f"Under {kernels} all the {words} tie, so the test can detect nothing.")
        return cls(float(values[0]), float(np.mean(tied | (values > values[0]))), values[1:])

    def __repr__(self) -> str:
        count, (name, rearrangement) = len(self.shuffled), self._words
        as_large = round(self.p_value * (count + 1)) - 1
        found = f"The estimate of {name} is {self.statistic:z.3g}.".replace(" -", " −")
        reached = f"{as_large} of {count} random {rearrangement}s"
        return f"{found} It is reached by {reached}, so p = {self.p_value:.3g}."


def shuffles(observed: Points, permutations: int, seed: int) -> Iterator[Points]:
    """Batches of rows: ``observed`` itself, and then ``permutations`` random orders of it."""
    count = inputs.whole(permutations, "permutations", most=MOST_PERMUTATIONS)
    rng, size = inputs.generator(seed), BATCH_ENTRIES // len(observed)
    for start in range(0, count + 1, size):
        rows = np.tile(observed, (min(size, count + 1 - start), 1))
        random = rows[1:] if start == 0 else rows
        rng.permuted(random, axis=1, out=random)
        yield rows


class Recentred:
    """A Gram matrix less some u(x) + u(x'), which no test sees but whose size would cost digits.

    Its entries carry the round-off of their own size and of the size ``removed``. It is ``faint``
    if some part of the kernel is too small beside the rest to be sure of breaking a tie.
    """

    def __init__(self, kernel: Kernel, points: Points) -> None:
        some = slice(None, None, -(-len(points) // POINTS_CHECKED))
        sample = Gram(kernel, points[some], centred=True)
        note = "The p-value is valid, but the statistic need not estimate a squared distance."
        check_definite(sample, note, tolerance=10 * round_off(sample.K))
        self.kernel = kernel
        self.points = points if sample.origin is None else points - sample.origin
        named = np.arange(len(points)) if points.dtype == object else points
        kinds = np.unique(named, axis=0, return_inverse=True)[1].ravel()
        #: A random whole number for each point, the same for equal ones. Their sums are exact.
        self.tags = np.floor(2**19 * np.random.default_rng(0).random(len(points)))[kinds]

        F, self.rest = split(kernel, self.points)
        middle = np.median(F, axis=0)
        self.F = (F := F - middle)[:, F.any(axis=0)]  # a constant's feature drops out
        K = gram_matrix(self.rest, sample.points) if self.rest else np.zeros((1, 1))
        self.level, reach = np.median(K), abs(F).max(axis=0)
        self.removed = abs(self.level) + abs(middle) @ reach + np.finfo(float).tiny
        details = [*reach[reach > 0] ** 2, *_details(self.rest, K, kinds[some])]
        whole = self.removed + abs(K).max() + reach @ reach
        self.faint = any(detail < 1e-9 * whole for detail in details)

    def matrix(self, rows: slice | None = None) -> Array:
        """These rows, or all of them, as a new array."""
        X, F = self.points, self.F[rows] if rows else self.F
        if self.rest is None:
            return F @ self.F.T
        K = self.rest(X[rows], X) if rows else gram_matrix(self.rest, X)
        K -= self.level
        return K + F @ self.F.T if F.size else K


def _details(kernel: Kernel | None, K: Array, kinds: Points) -> Iterator[float]:
    """The usual ‖Φ(x) − Φ(x')‖², which a wide kernel loses; and k at the nearest other point."""
    if kernel is not None:
        own = K.diagonal()
        apart = abs(own[:, None] + own - 2 * K)[kinds[:, None] != kinds]
        for sizes in apart, abs(K - np.diag(own)).max(axis=1)[own != 0]:
            # Off vectors, a zero is a count or a given value, and not what rounding left.
            if (doubted := sizes[(sizes > 0) | facts(kernel).on_vectors]).size:
                yield float(np.median(doubted))
