"""HSIC, the MMD² between a joint distribution and its marginals' product (chapter 14)."""

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel, as_kernel, points_for
from kernellab.numerics.linalg import EPS, blocks
from kernellab.solvers.gram import centre
from kernellab.solvers.permutation import PermutationTest, Recentred, shuffles


class HSICTest(PermutationTest):
    """What :func:`hsic_test` found. ``shuffled`` holds the statistic of each random pairing."""

    _words = ("HSIC", "pairing")


def hsic_test(
    kernel_x: Kernel,
    kernel_y: Kernel,
    X: PointsLike,
    Y: PointsLike,
    permutations: int = 500,
    seed: int = 0,
) -> HSICTest:
    """Test whether x and y are independent, from m independent pairs (x_i, y_i).

    The statistic is tr(KJLJ) / m², where K and L are the Gram matrices of X and of Y, and J = I −
    11ᵀ/m subtracts a mean. The two kinds of point may differ.

    The y_i are dealt out to the x_i afresh, ``permutations`` times, and p is
    (1 + the pairings whose statistic is at least as large) / (1 + ``permutations``). Ties count.

    >>> from kernellab import Gaussian
    >>> x = np.linspace(-2, 2, 30)
    >>> hsic_test(Gaussian(), Gaussian(), x, x**2, permutations=99)
    The estimate of HSIC is 0.0443. It is reached by 0 of 99 random pairings, so p = 0.01.

    Both Gram matrices are held whole, and each pairing takes a time of order m².
    """
    x = points_for(as_kernel(kernel_x, "kernel_x"), X)
    y = points_for(as_kernel(kernel_y, "kernel_y"), Y, "Y")
    inputs.same_length("Y", len(y), m := len(x))
    if m < 2:
        raise ValueError("A test of independence needs at least two pairs.")
    inputs.check_size(m, m)
    pairings = (order for batch in shuffles(np.arange(m), permutations, seed) for order in batch)
    with np.errstate(all="ignore"):
        K, L = Recentred(kernel_x, x), Recentred(kernel_y, y)
        JKJ, JLJ = centre(K.matrix()), centre(L.matrix())
        found = [(_trace(JKJ, JLJ, order) / m**2, K.tags @ L.tags[order]) for order in pairings]
        hsic, tags = np.transpose(found)
        a, b = np.linalg.norm(JKJ) / m, np.linalg.norm(JLJ) / m
        error = 16 * EPS * (K.removed * b + L.removed * a + 3 * m * a * b)
    return HSICTest.of(hsic, float(error), tags, K, L)


def _trace(A: Array, B: Array, order: Points) -> float:
    """tr(AB) = Σ_ij A_ij B_ij, once the rows and columns of B are put in this order."""
    pieces = blocks(len(A), 8 * len(A))  # small enough for the fastest cache
    return float(sum(np.vdot(A[rows], B[order[rows]].take(order, axis=1)) for rows in pieces))
