"""A search for points whose Gram matrix has a negative eigenvalue."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kernellab.fourier import fourier_test, profile
from kernellab.inputs import Array, whole
from kernellab.kernels import Kernel, Radial
from kernellab.kernels.facts import facts
from kernellab.solvers import witness
from kernellab.solvers.probes import Noise, feature_distances, on_vectors, own_scales, values
from kernellab.solvers.witness import sampled_waves

_SPACINGS = np.geomspace(0.2, 1.5, 36)  # in units of the candidate's own scale
_WAVE_DIMS = 8  # a grid in more dimensions has too many points


@dataclass(frozen=True, eq=False)
class Counterexample:
    """Points x_i (rows) and coefficients a_i with ``value`` = Σ_ij a_i a_j k(x_i, x_j) < 0."""

    points: Array
    coefficients: Array
    value: float

    def __repr__(self) -> str:
        n, dim = self.points.shape
        where = f"{n:,} point{'s' * (n > 1)} in dimension {dim}"
        return f"Not a kernel: on {where}, aᵀKa = −{-self.value:.3g}."


def find_counterexample(k: Kernel, dim: int = 1) -> Counterexample | None:
    """Points in ``dim`` dimensions that prove k is not a kernel, or None if none are found.

    None proves nothing: the search covers lengths from 1e-12 to 1e12, but mostly with sets of up
    to 37 points near the origin, and it ignores violations that could be round-off, that of terms
    which cancel included. If k is radial and its spectrum has a negative lobe, grids of up to 2,048
    points are tried too. Points at which k is undefined are skipped; any others are in its domain.

    >>> from kernellab import Box, Triangle
    >>> found = find_counterexample(Box())
    >>> found
    Not a kernel: on 3 points in dimension 1, aᵀKa = −1.
    >>> a = found.coefficients
    >>> float(a @ Box()(found.points) @ a)
    -1.0
    >>> find_counterexample(Triangle(), dim=1) is None
    True
    """
    dim, k = whole(dim, "dim"), on_vectors(k, "The search for a counterexample")
    return by_trial(k, dim) or by_wave(k, dim)


def by_trial(k: Kernel, dim: int) -> Counterexample | None:
    """The plainest of many sets of points that refutes k, less the points it can do without."""
    lengths, distances = feature_distances(k, dim)
    if facts(k).proved:
        return None
    line, scales = np.outer(np.arange(1.0, 6), np.ones(dim)), own_scales(lengths, distances)
    # A few random points seldom do. Try a line at every length, then lattices at k's own lengths.
    lines = ([t * shape for t in lengths] for shape in (line, line - 3))
    lattices = ([t * h * shape for h in _SPACINGS] for shape in _shapes(dim) for t in scales)
    noise, far = Noise(k, dim), 10 * max(scales) * np.outer(np.arange(1, 201), np.ones(dim))
    crowd = [far] * int(values(k, far[:1], far[1:]).mean() < 0)  # its pairs outweigh its diagonal
    for point_sets in itertools.chain(lines, lattices, [crowd]):
        for X, K in witness.suspects(k, noise, point_sets):
            if witness.survives_a_nudge(noise, X, K):
                return Counterexample(*witness.tidy(k, noise, X[witness.prune(K)]))
    return None


def by_wave(k: Kernel, dim: int) -> Counterexample | None:
    """A grid on which a wave from a negative lobe refutes k, in as few dimensions as will do."""
    if facts(k).proved:
        return None
    try:
        radial = Radial(profile(k, dim))
        scans = [fourier_test(radial, min(dim, _WAVE_DIMS))]
        while scans[0].refuted and scans[0].dim > 1:
            scans.insert(0, fourier_test(radial, scans[0].dim - 1))
    except (ValueError, ArithmeticError):  # it has no spectrum
        return None
    for scan in (scan for scan in scans if scan.refuted):
        for grid, wave in sampled_waves(radial.kappa, scan.omega[scan.spectrum.argmin()], scan.dim):
            X = np.pad(grid, [(0, 0), (0, dim - scan.dim)])
            a = (wave / np.abs(wave).max()).round(4) + 0.0  # adding zero turns −0 into 0
            value = float(a @ facts(k).expand(X, X, a))
            if witness.believable(k, X, a, value):
                return Counterexample(X, a, value)
    return None


def _shapes(dim: int) -> Iterator[Array]:
    """A line, a hexagon and a cube of spacing 1, where they fit; then a cloud in all dimensions."""
    line = [[i] for i in range(16)]
    steps = list(itertools.product(range(-3, 4), repeat=2))
    hexagon = [[3 + i + j / 2, (3 + j) * 3**0.5 / 2] for i, j in steps if abs(i + j) <= 3]
    cube = list(itertools.product(range(3), repeat=3))
    for d, lattice in enumerate([line, hexagon, cube][:dim], start=1):
        yield np.pad(np.array(lattice, dtype=np.float64), [(0, 0), (0, dim - d)])
    yield np.random.default_rng(0).normal(size=(16, dim))
