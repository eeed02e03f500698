"""The maximum mean discrepancy, and the two-sample test built on it (chapter 10)."""

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import EPS, blocks
from kernellab.solvers import gram
from kernellab.solvers.permutation import PermutationTest, shuffles, spot_check


class MMDTest(PermutationTest):
    """What :func:`mmd_test` found. ``shuffled`` holds the statistic of each random split."""

    _words = ("MMD²", "split")


def mmd_test(
    kernel: Kernel, X: PointsLike, Y: PointsLike, permutations: int = 500, seed: int = 0
) -> MMDTest:
    """Test whether two independent samples, of any sizes, come from one distribution.

    The statistic is the unbiased estimate of MMD², and can be negative::

        mean of k(x_i, x_l), i ≠ l  +  mean of k(y_i, y_l), i ≠ l  −  2 mean of k(x_i, y_l)

    The pooled points are split afresh at random, ``permutations`` times, and p is
    (1 + the splits whose statistic is at least as large) / (1 + ``permutations``). Ties count.
    If all points are drawn independently from one distribution, p ≤ α has probability at most α.

    >>> from kernellab import Linear
    >>> mmd_test(Linear(), range(10), range(20, 32), permutations=99)
    The estimate of MMD² is 439. It is reached by 0 of 99 random splits, so p = 0.01.

    The Gram matrix is never held whole, but the time grows as the square of the number of points.
    A candidate that is indefinite on some 100 of the points draws a warning.
    """
    kernel = as_kernel(kernel)
    pooled, m = _pool(kernel, X, Y)
    splits = shuffles((np.arange(len(pooled)) < m).astype(np.float64), permutations, seed)
    pooled = gram.moved(pooled, gram.origin(kernel, pooled))
    u = _common_part(kernel, pooled)
    values, round_off = zip(*(_statistics(kernel, pooled, u, s, m) for s in splits), strict=True)
    return MMDTest.of(np.concatenate(values), max(round_off), str(kernel))


def _statistics(
    kernel: Kernel, pooled: Points, u: Array, splits: Array, m: int
) -> tuple[Array, float]:
    """The statistic for each row of ``splits``, whose m ones mark X; and a bound on round-off."""
    n = len(pooled) - m
    xx, x_all, total = np.zeros(len(splits)), np.zeros(len(splits)), 0.0
    largest, largest_summed, u = abs(u).max(), 0.0, u / (m * n)
    for rows in blocks(len(pooled), len(pooled)):
        K = kernel(pooled[rows], pooled)
        np.fill_diagonal(K[:, rows], 0)  # no point is paired with itself
        largest = max(largest, K.max(), -K.min())
        K /= m * n  # before summing, which could overflow
        K -= u[rows, None]
        K -= u
        np.fill_diagonal(K[:, rows], 0)
        largest_summed = max(largest_summed, K.max(), -K.min())
        xx += np.einsum("si,si->s", splits @ K.T, splits[:, rows])
        x_all += splits[:, rows] @ K.sum(axis=1)
        total += K.sum()
    xy = x_all - xx
    yy = total - xx - 2 * xy
    round_off = 16 * EPS * largest + 16 * EPS * (m + n) * m * n * largest_summed
    return xx * (n / (m - 1)) + yy * (m / (n - 1)) - 2 * xy, round_off


def _common_part(kernel: Kernel, pooled: Points) -> Array:
    """The u(x) for which k(x, x') − u(x) − u(x') is ⟨Φ(x) − Φ(z), Φ(x') − Φ(z)⟩, with z central.

    Taking it away leaves the statistic as it is, and keeps large values out of the long sums.
    """
    some, K = spot_check(kernel, pooled)
    squared_distances = np.add.outer(K.diagonal(), K.diagonal()) - 2 * K
    z = some[[np.median(squared_distances, axis=0).argmin()]]
    return np.asarray(kernel(pooled, z)[:, 0] - kernel(z)[0] / 2)


def _pool(kernel: Kernel, X: PointsLike, Y: PointsLike) -> tuple[Points, int]:
    """Both samples in one new array, and the size of the first.

    The smaller goes first: the other's sum is found by subtraction, which suits a large one.
    """
    inputs.same_columns(inputs.column_names(Y), inputs.column_names(X), "of X")
    samples = [facts(kernel).points(X), facts(kernel).points(Y, "Y")]
    inputs.same_dimension(*samples)
    m, n = map(len, samples)
    if min(m, n) < 2:
        raise ValueError(f"Each sample needs at least two points, but X has {m} and Y has {n}.")
    if m + n > inputs.MAX_POINTS:
        raise ValueError(
            f"The test compares every pair of the {m + n:,} points, and the limit is "
            f"{inputs.MAX_POINTS:,} points. Use a random subset of each sample."
        )
    return np.concatenate(samples if m <= n else samples[::-1]), min(m, n)
