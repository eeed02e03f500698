"""A kernel whose feature vectors have been scaled to length one."""

from dataclasses import dataclass

import numpy as np

from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import Frequencies, Profile, fact, facts
from kernellab.numerics.linalg import blocks


@dataclass(frozen=True)
class Normalised(Kernel):
    """k(x, x') / √(k(x, x) k(x', x')), written ``k.normalised()``. If Φ(x) = 0, it stays 0.

    >>> from kernellab import Linear
    >>> k = Linear().normalised()
    >>> k([[3, 4]], [[30, 40], [1, 0], [0, 0]])
    array([[1. , 0.6, 0. ]])
    """

    kernel: Kernel

    def points(self, X: PointsLike, name: str = "X") -> Points:
        return facts(self.kernel).points(X, name)

    @fact
    def on_vectors(self) -> bool:
        return facts(self.kernel).on_vectors

    @fact
    def precision(self) -> float:
        return facts(self.kernel).precision

    def matrix(self, X: Points, Y: Points) -> Array:
        K = np.require(self.kernel.matrix(X, Y), np.float64, "W")
        diagonals = [K.diagonal()] * 2 if X is Y else map(facts(self.kernel).diagonal, (X, Y))
        left, right = map(self._lengths, diagonals)
        for rows in blocks(*K.shape):
            K[rows] /= np.outer(left[rows], right)
        return K

    @fact
    def proved(self) -> bool:
        return facts(self.kernel).proved

    @fact
    def stationary(self) -> bool:
        return facts(self.kernel).stationary

    def radial_profile(self, dim: int) -> Profile | None:
        return self._as_multiple(dim).radial_profile(dim) if self.stationary else None

    def spectrum(self, omega: Array, dim: int) -> Array | None:
        return self._as_multiple(dim).spectrum(omega, dim) if self.stationary else None

    def frequencies(self, n: int, dim: int, rng: np.random.Generator) -> Frequencies | None:
        return self._as_multiple(dim).frequencies(n, dim, rng) if self.stationary else None

    def _as_multiple(self, dim: int) -> Kernel:
        """A stationary kernel has one value on its diagonal, and is only divided by that."""
        return (
            self._lengths(facts(self.kernel).diagonal(np.zeros((1, dim)))).item() ** -2
            * self.kernel
        )

    def _lengths(self, diagonal: Array) -> Array:
        if diagonal.min() < 0:
            raise ValueError(
                f"{self.kernel} has k(x, x) = {diagonal.min():.3g} at one of these points, so it "
                "is not a kernel, and Φ(x) has no length to divide by."
            )
        return np.sqrt(np.where(diagonal > 0, diagonal, 1))

    def __repr__(self) -> str:
        return f"({self.kernel}).normalised()"
