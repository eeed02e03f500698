"""A candidate at work: its values along a line, its eigenfunctions there, and the two spirals."""

from typing import NamedTuple

import numpy as np

from kernellab.datasets import spirals
from kernellab.inputs import Array
from kernellab.kernels.base import Kernel
from kernellab.solvers.probes import values

EDGE = 4.4  #: The spirals lie in the square from −EDGE to EDGE.
_CELLS, _PIXELS, _SPIRAL_POINTS = 80, 40, 100


class Slice(NamedTuple):
    """The Gram matrix K, NaNs and all, of t (1, ..., 1) / √d at the midpoints t of even cells."""

    low: float
    high: float
    t: Array
    K: Array

    def eigenpairs(self) -> tuple[Array, Array]:
        """Mercer's λ_j and φ_j(t) for length on the interval, by the midpoint rule: descending."""
        h = (self.high - self.low) / len(self.t)
        eigenvalues, V = np.linalg.eigh(self.K / (np.abs(self.K).max() or 1))
        first_lobe = V[np.argmax(np.abs(V) > 0.01, axis=0), np.arange(len(V))]
        phi = V * np.sign(first_lobe) / np.sqrt(h)
        return h * np.abs(self.K).max() * eigenvalues[::-1], phi[:, ::-1]


class SpiralFit(NamedTuple):
    """Ridge regression on the labels y of X: F[i, j] is its value at (grid[j], grid[i]).

    On a fresh sample of the same size it gets ``right`` labels, and is 0 at ``undecided`` points.
    """

    X: Array
    y: Array
    grid: Array
    F: Array
    right: int
    undecided: int


def along_a_line(k: Kernel, dim: int, half: float) -> Slice:
    """k from −half to half, or on the part of that about which k(x, x) is finite."""
    direction = np.ones((1, dim)) / np.sqrt(dim)
    marks = np.linspace(-half, half, 41)
    inside = marks[[np.isfinite(values(k, t * direction, t * direction).item()) for t in marks]]
    low, high = (inside[0], inside[-1]) if len(inside) > 1 else (-half, half)
    t = low + (high - low) * (np.arange(_CELLS) + 0.5) / _CELLS
    X = t[:, None] * direction
    return Slice(float(low), float(high), t, values(k, X, X))


@np.errstate(all="ignore")
def fit_spirals(k: Kernel, dim: int, line: Slice) -> SpiralFit | None:
    """The fit to the spirals as they are, or else moved into the slice; None if k fails on both."""
    # A candidate on the line is multiplied over the two coordinates, which keeps a kernel a kernel.
    (X, y), (fresh, labels) = spirals(_SPIRAL_POINTS), spirals(_SPIRAL_POINTS, seed=1)
    grid = np.linspace(-EDGE, EDGE, _PIXELS)
    pixels = np.stack(np.meshgrid(grid, grid), axis=-1).reshape(-1, 2)
    middle, half = np.array([line.low + line.high, line.high - line.low]) / 2 / np.sqrt(dim)
    for centre, unit in ((0, 1), (middle, half / EDGE)):
        K = _in_the_plane(k, dim, unit * X, unit * X, centre)
        if not np.isfinite(K).all():
            continue
        height = np.abs(K).max() or 1
        alpha = np.linalg.solve(K / height + 1e-3 * np.eye(len(K)), y)
        f = _in_the_plane(k, dim, unit * np.r_[fresh, pixels], unit * X, centre) / height @ alpha
        if np.isfinite(f).all():
            margins, F = f[: len(fresh)] * labels, f[len(fresh) :].reshape(_PIXELS, _PIXELS)
            return SpiralFit(X, y, grid, F, int(np.sum(margins > 0)), int(np.sum(margins == 0)))
    return None


def _in_the_plane(k: Kernel, dim: int, A: Array, B: Array, centre: float) -> Array:
    if dim > 1:
        return values(k, *(centre + np.pad(Z, [(0, 0), (0, dim - 2)]) for Z in (A, B)))
    K = np.ones((len(A), len(B)))
    for a, b in zip(A.T, B.T, strict=True):
        distinct, where = np.unique(a, return_inverse=True)
        K *= values(k, centre + distinct[:, None], centre + b[:, None])[where]
    return K
