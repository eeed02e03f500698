"""The maximum mean discrepancy, and the two-sample test built on it (chapter 10)."""

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel, points_for
from kernellab.numerics.linalg import EPS, blocks
from kernellab.solvers.permutation import PermutationTest, Recentred, shuffles


class MMDTest(PermutationTest):
    """What :func:`mmd_test` found. ``shuffled`` holds the statistic of each random split."""

    _words = ("MMD²", "split")


def mmd_test(
    kernel: Kernel, X: PointsLike, Y: PointsLike, permutations: int = 500, seed: int = 0
) -> MMDTest:
    """Test whether two independent samples, of any sizes, come from one distribution.

    The statistic is the unbiased estimate of MMD², and can be negative::

        mean of k(x_i, x_l), i ≠ l  +  mean of k(y_i, y_l), i ≠ l  −  2 mean of k(x_i, y_l)

    The pooled points are split afresh at random, ``permutations`` times, and p is (1 + the splits
    whose statistic is at least as large) / (1 + ``permutations``). Ties count, and so do statistics
    that agree to within round-off. If there is one distribution, p ≤ α has probability at most α.

    >>> from kernellab import Linear
    >>> mmd_test(Linear(), range(10), range(20, 32), permutations=99)
    The estimate of MMD² is 439. It is reached by 0 of 99 random splits, so p = 0.01.

    The Gram matrix is never held whole, but the time grows as the square of the number of points.
    A candidate that is indefinite on some 100 of the points draws a warning.
    """
    pooled, m, n = _pool(kernel, X, Y)
    splits = shuffles(np.repeat([1.0, 0.0], [m, n]), permutations, seed)
    with np.errstate(all="ignore"):
        K = Recentred(kernel, pooled)
        xx, yy, xy, error, tags = np.hstack([_sums(K, batch) for batch in splits])
        mmd2 = xx / (m * (m - 1)) + yy / (n * (n - 1)) - 2 * xy / (m * n)
    return MMDTest.of(mmd2, error[0], tags, K)


def _sums(gram: Recentred, splits: Array) -> Array:
    """For each split: the sums of k within X (the ones), within Y and across; an error; a tag."""
    size, largest = splits.shape[1], 0.0
    xx, x_all, total = np.zeros((3, len(splits)))
    for rows in blocks(size, size):
        K = gram.matrix(rows)
        np.fill_diagonal(K[:, rows], 0)  # no point is paired with itself
        xx += np.einsum("si,si->s", splits @ K.T, splits[:, rows])
        x_all += splits[:, rows] @ K.sum(axis=1)
        total += K.sum()
        largest = max(largest, K.max(), -K.min())
    error = np.full(len(splits), 16 * EPS * (gram.removed + size**0.5 * largest))
    tags = abs(2 * splits @ gram.tags - gram.tags.sum())
    return np.array([xx, total + xx - 2 * x_all, x_all - xx, error, tags])


def _pool(kernel: Kernel, X: PointsLike, Y: PointsLike) -> tuple[Points, int, int]:
    """Both samples in one array, and their sizes. The larger, summed by subtraction, goes last."""
    inputs.same_columns(inputs.column_names(Y), inputs.column_names(X), "of X")
    samples = [points_for(kernel, X), points_for(kernel, Y, "Y")]
    inputs.same_dimension(*samples)
    m, n = map(len, samples)
    if min(m, n) < 2:
        raise ValueError(f"Each sample needs at least two points, but X has {m} and Y has {n}.")
    inputs.at_most(m + n, inputs.MAX_POINTS, "points", "Use a random subset of each sample")
    return np.concatenate(samples if m <= n else samples[::-1]), min(m, n), max(m, n)
