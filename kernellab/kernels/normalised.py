"""A kernel whose feature vectors have been scaled to length one."""

from dataclasses import dataclass

import numpy as np

from kernellab.inputs import Array, Points, RoundOffError
from kernellab.kernels.base import Kernel
from kernellab.kernels.closure import Derived, of_all_parts
from kernellab.kernels.facts import Frequencies, Profile, facts
from kernellab.kernels.networks import polar
from kernellab.kernels.vectors import Polynomial
from kernellab.numerics.linalg import blocks

TINY = float(np.finfo(np.float64).tiny)


@dataclass(frozen=True)
class Normalised(Derived):
    """k(x, x') / √(k(x, x) k(x', x')), written ``k.normalised()``. If Φ(x) = 0, it stays 0.

    >>> from kernellab import Linear
    >>> k = Linear().normalised()
    >>> k([[3, 4]], [[30, 40], [1, 0], [0, 0]])
    array([[1. , 0.6, 0. ]])
    """

    kernel: Kernel
    proved, stationary = of_all_parts("proved"), of_all_parts("stationary")

    def matrix(self, X: Points, Y: Points) -> Array:
        k = self.kernel
        if type(k) is Polynomial and k.degree:  # the cosine first: a power may leave the range
            U, V = (np.c_[Z, np.full(len(Z), k.offset**0.5)] for Z in (X, Y))
            return np.asarray((polar(U)[1] @ polar(V)[1].T).clip(-1, 1) ** k.degree)
        K = np.require(k.matrix(X, Y), np.float64, "W")
        a = _lengths(k, X, K.diagonal() if X is Y else facts(k).diagonal(X))
        b = a if X is Y else _lengths(k, Y, facts(k).diagonal(Y))
        if K[a == 0].any() or K[:, b == 0].any():
            cause = "Either it is not a kernel, or floating point has lost k(x, x): rescale X."
            raise RoundOffError(f"{k} has k(x, x) = 0 where some k(x, x') is not 0. {cause}")
        for rows in blocks(*K.shape):
            K[rows] /= np.outer(np.where(a > 0, a, 1)[rows], np.where(b > 0, b, 1))
        return K

    def radial_profile(self, dim: int) -> Profile | None:
        return self._as_multiple(dim).radial_profile(dim) if self.stationary else None

    def spectrum(self, omega: Array, dim: int) -> Array | None:
        return self._as_multiple(dim).spectrum(omega, dim) if self.stationary else None

    def frequencies(self, n: int, dim: int, rng: np.random.Generator) -> Frequencies | None:
        return self._as_multiple(dim).frequencies(n, dim, rng) if self.stationary else None

    def _as_multiple(self, dim: int) -> Kernel:
        """A stationary kernel has one value on its diagonal, and is only divided by that."""
        height = self.kernel(origin := np.zeros((1, dim)))[0]
        return float(_lengths(self.kernel, origin, height).item() or 1) ** -2 * self.kernel

    def __repr__(self) -> str:
        return f"({self.kernel}).normalised()"


def _lengths(k: Kernel, X: Points, diagonal: Array) -> Array:
    """‖Φ(x)‖ at each point, from k(x, x). A zero is computed again, to see if it is underflow."""
    if diagonal.min() < 0:
        cause = f"{k} has k(x, x) = {diagonal.min():.3g} at one of these points"
        raise ValueError(f"{cause}, so it is not a kernel, and Φ(x) has no length to divide by.")
    try:
        with np.errstate(all="ignore", under="raise"):
            lost = any(k.matrix(X[[i]], X[[i]]).any() for i in np.flatnonzero(diagonal < TINY))
    except FloatingPointError:
        lost = True
    if lost:
        raise RoundOffError(f"k(x, x) underflows (below 1e-308) for {k}. Rescale the points.")
    return np.sqrt(diagonal)
