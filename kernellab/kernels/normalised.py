"""A kernel whose feature vectors have been scaled to length one."""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from kernellab.inputs import Array, Points, RoundOffError
from kernellab.kernels.base import Kernel
from kernellab.kernels.closure import Derived, Power, Product, Scaled, Sum
from kernellab.kernels.facts import Frequencies, Profile, fact, facts
from kernellab.kernels.networks import ArcCosine, NeuralTangent
from kernellab.kernels.vectors import Linear, Min, Polynomial
from kernellab.numerics.linalg import blocks

#: The cosines between Φ(x) and Φ(y), then log ‖Φ(x)‖ as a column, and log ‖Φ(y)‖ as a row.
Polar = tuple[Array, Array, Array]
TINY = float(np.finfo(np.float64).tiny)


@dataclass(frozen=True)
class Normalised(Derived):
    """k(x, x') / √(k(x, x) k(x', x')), written ``k.normalised()``. If Φ(x) = 0, it stays 0.

    >>> k = Linear().normalised()
    >>> k([[3, 4]], [[30, 40], [1, 0], [0, 0]])
    array([[1. , 0.6, 0. ]])
    """

    kernel: Kernel

    def matrix(self, X: Points, Y: Points) -> Array:
        return _polar(self.kernel, X, Y)[0]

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
        origin = np.zeros((1, dim))
        height = self.kernel(origin)[0]
        return float(_lengths(self.kernel, origin, height).item() or 1) ** -2 * self.kernel

    def __repr__(self) -> str:
        return f"({self.kernel}).normalised()"


@np.errstate(all="ignore")
def _polar(k: Kernel, X: Points, Y: Points) -> Polar:
    """k as angles and lengths. Taken part by part, they stay in range where its values do not."""
    kind = type(k) if facts(k).proved else None  # a subclass may have another formula
    match k:
        case Polynomial(degree, offset) if kind is Polynomial and degree:
            U, V = (np.c_[Z, np.full(len(Z), offset**0.5)] for Z in (X, Y))
            return _polar(Linear() ** degree, U, U if Y is X else V)
        case Power(part, p) if kind is Power and 0 < p < 1e6:  # it magnifies round-off p times
            C, a, b = _polar(part, X, Y)
            return np.power(C, p, out=C), p * a, p * b
        case Scaled(factor, part) if kind is Scaled:
            C, a, b = _polar(part, X, Y)
            C *= factor > 0
            return C, a + np.log(float(factor)) / 2, b + np.log(float(factor)) / 2
        case Product(left, right) if kind is Product:
            return _times(_polar(left, X, Y), _polar(right, X, Y))
        case Sum(left, right) if kind is Sum:
            return _plus(_polar(left, X, Y), _polar(right, X, Y))
        case Min() if kind is Min:
            columns = zip(X.T[:, :, None], Y.T[:, :, None], strict=True)
            return reduce(_times, (_divided(k, x, x if Y is X else y) for x, y in columns))
        case _ if kind in (Linear, ArcCosine, NeuralTangent):  # Φ(2ⁱx) = 2ⁱΦ(x)
            i, j = (np.frexp(abs(Z).max(axis=1, keepdims=True))[1] for Z in (X, Y))
            C, a, b = _divided(k, U := np.ldexp(X, -i), U if Y is X else np.ldexp(Y, -j))
            return C, a + i * np.log(2), b + j.T * np.log(2)
    return _divided(k, X, Y)


def _times(first: Polar, second: Polar) -> Polar:
    (C, a, b), (D, c, d) = first, second
    return np.multiply(C, D, out=C), a + c, b + d


def _plus(first: Polar, second: Polar) -> Polar:
    (C, a, b), (D, c, d) = first, second
    left, right = np.logaddexp(2 * a, 2 * c) / 2, np.logaddexp(2 * b, 2 * d) / 2
    a, b, c, d = (np.nan_to_num(np.exp(z)) for z in (a - left, b - right, c - left, d - right))
    for rows in blocks(*C.shape):  # each part counts by its shares of the two lengths
        C[rows] = a[rows] * b * C[rows] + c[rows] * d * D[rows]
    return C, left, right


def _divided(k: Kernel, X: Points, Y: Points) -> Polar:
    K = np.require(k.matrix(X, Y), np.float64, "W")
    a = _lengths(k, X, K.diagonal() if X is Y else facts(k).diagonal(X))
    b = a if X is Y else _lengths(k, Y, facts(k).diagonal(Y))
    if K[a == 0].any() or K[:, b == 0].any():
        raise RoundOffError(
            f"{k} has k(x, x) = 0 at a point x where some k(x, x') is not 0. Either it is not a "
            "kernel, or floating point has lost k(x, x): rescale the points."
        )
    for rows in blocks(*K.shape):
        K[rows] /= np.outer(np.where(a > 0, a, 1)[rows], np.where(b > 0, b, 1))
    return K, np.log(a)[:, None], np.log(b)[None]


def _lengths(k: Kernel, X: Points, diagonal: Array) -> Array:
    """‖Φ(x)‖ at each point, from k(x, x). A zero is computed again, to see if it is underflow."""
    if diagonal.min() < 0:
        raise ValueError(
            f"{k} has k(x, x) = {diagonal.min():.3g} at one of these points, so it "
            "is not a kernel, and Φ(x) has no length to divide by."
        )
    try:
        with np.errstate(all="ignore", under="raise"):
            lost = any(k.matrix(X[[i]], X[[i]]).any() for i in np.flatnonzero(diagonal < TINY))
    except FloatingPointError:
        lost = True
    if lost:
        raise RoundOffError(
            f"{k} has a k(x, x) too small for floating point (below 1e-308), so it cannot be "
            "normalised. Rescale the points, or change the kernel's parameters."
        )
    return np.sqrt(diagonal)
