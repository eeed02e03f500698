"""What permutation tests share: the random rearrangements, and a p-value that survives rounding."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from kernellab import inputs
from kernellab.inputs import Array, Points
from kernellab.kernels.base import Kernel
from kernellab.solvers import gram

BATCH_ENTRIES = 2**22  # 32 MB of rearrangements at a time
MOST_PERMUTATIONS = 1_000_000
POINTS_CHECKED = 100


@dataclass(frozen=True, eq=False, repr=False)
class PermutationTest:
    """A ``statistic``, its value after each random rearrangement, and the ``p_value``."""

    statistic: float
    p_value: float
    shuffled: Array

    #: The words for the statistic and for one rearrangement.
    _words = ("statistic", "shuffle")

    @classmethod
    def of(cls, values: Array, round_off: float, kernels: str) -> Self:
        """The test whose observed statistic is ``values[0]``. Warns if round-off decides it."""
        # What ties in exact arithmetic must still tie after rounding, or p would be too small.
        p_value = float(np.mean(values >= values[0] - round_off))
        near = abs(values[1:] - values[0]) <= round_off
        if np.ptp(values) <= round_off:
            inputs.warn(
                f"Under {kernels} every {cls._words[1]} tried has the same statistic, to within "
                "round-off, so the test can detect nothing. Centre and scale the points, or "
                "change the kernel."
            )
        elif near.any() and np.ptp(values) < 1e3 * round_off:
            inputs.warn(
                f"Under {kernels} round-off cannot tell {near.sum()} of the {cls._words[1]}s from "
                "the observed one, so p may be too large. Centre and scale the points."
            )
        return cls(float(values[0]), p_value, values[1:])

    def __repr__(self) -> str:
        count, (name, rearrangement) = len(self.shuffled), self._words
        as_large = round(self.p_value * (count + 1)) - 1
        return (
            f"The estimate of {name} is {self.statistic:z.3g}. It is reached by {as_large} of "
            f"{count} random {rearrangement}s, so p = {self.p_value:.3g}."
        ).replace(" -", " −")


def shuffles(observed: NDArray[Any], permutations: int, seed: int) -> Iterator[NDArray[Any]]:
    """Batches of rows: ``observed`` itself, and then ``permutations`` random orders of it."""
    count = inputs.whole(permutations, "permutations")
    if count > MOST_PERMUTATIONS:
        raise ValueError(f"permutations must be at most {MOST_PERMUTATIONS:,}, not {count:,}.")
    rng = np.random.default_rng(inputs.whole(seed, "seed", least=0))
    size = BATCH_ENTRIES // len(observed)

    def batch(start: int) -> NDArray[Any]:
        rows = np.tile(observed, (min(size, count + 1 - start), 1))
        random = rows[1:] if start == 0 else rows
        rng.permuted(random, axis=1, out=random)
        return rows

    return map(batch, range(0, count + 1, size))


def spot_check(kernel: Kernel, points: Points) -> tuple[Points, Array]:
    """Some 100 of the points, and their Gram matrix over its largest entry. Warns if indefinite."""
    some = points[:: -(-len(points) // POINTS_CHECKED)]
    K = gram.gram_matrix(kernel, some)
    K /= abs(K).max() or 1
    if gram.negative_eigenvalue(kernel, K, 10 * gram.round_off(K)) is not None:
        inputs.warn(
            f"The Gram matrix is indefinite, so {kernel} is not a kernel. The p-value is valid, "
            "but the statistic need not estimate a squared distance."
        )
    return some, K
