"""Points and weights from a negative lobe: a wave of that frequency, sampled on a grid."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from kernellab.inputs import Array
from kernellab.numerics.hankel import width
from kernellab.numerics.oscillatory import Function

MOST_POINTS = 2048  #: The most points in one grid.
_SIZES = (32, 64, 128, 256, 512, 768, 1024, 1536, MOST_POINTS)
_PER_HALF_WAVE = np.array([1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3, 3.5, 4, 6])
_WIDTHS_APART = np.geomspace(0.5, 16, 11)


def sampled_waves(kappa: Function, omega: float, dim: int) -> Iterator[tuple[Array, Array]]:
    """Grids X and weights a with aᵀKa < 0, fewest points first. A long, thin grid suits a wave."""
    spacings = width(kappa) * _WIDTHS_APART
    if omega * spacings[-1] > 1:
        spacings = np.r_[np.pi / omega / _PER_HALF_WAVE, spacings[omega * spacings < 1]]
    for size in _SIZES:
        trials = [
            (h, [_window(n) * np.cos(omega * h * _steps(n)), *[_window(side)] * (dim - 1)])
            for side in ((2, 3, 4, 5, 6, 8, 12, 16, 24) if dim > 1 else (1,))
            if (n := size // side ** (dim - 1)) >= side
            for h in (float(f"{spacing:.3g}") for spacing in spacings)
        ]
        scores = np.array([_score(kappa, h, factors) for h, factors in trials])
        if trials and scores.min() < 0:
            # Rounding lets the order of the trials settle near ties, the same way on any machine.
            h, factors = trials[int(np.argmin((scores / -scores.min()).round(6)))]
            axes = np.meshgrid(*(h * _steps(len(f)) for f in factors), indexing="ij")
            yield np.stack(axes, axis=-1).reshape(-1, dim), _product(factors)


def _product(factors: list[Array]) -> Array:
    return reduce(lambda a, b: np.outer(a, b).ravel(), factors)


def _steps(n: int) -> Array:
    return np.arange(n, dtype=np.float64) - n // 2


def _window(n: int) -> Array:
    return np.sin(np.pi * np.arange(1, n + 1) / (n + 1))


def _score(kappa: Function, h: float, factors: list[Array]) -> float:
    """aᵀKa / aᵀa for a product of one factor along each axis. Pairs with one offset share a κ."""
    squares = (np.indices([len(f) for f in factors]) ** 2).sum(axis=0).ravel()
    overlaps = []
    for f in factors:
        overlap = np.correlate(f, f, "full")[len(f) - 1 :] / (f @ f)
        overlaps.append(np.r_[1, 2 * overlap[1:]])  # an offset and its opposite
    distinct, where = np.unique(squares, return_inverse=True)
    with np.errstate(all="ignore"):
        score = kappa(h * np.sqrt(distinct))[where] @ _product(overlaps)
    return float(score) if np.isfinite(score) else 0.0
