"""The closure rules of chapter 1. Each is a formula, and a way to combine what its parts know."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.random import Generator

from kernellab.inputs import Array, Nonnegative, Points, PointsLike, Whole
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import MOST_FEATURES, Frequencies, Profile, fact, facts
from kernellab.numerics.linalg import blocks


def of_all_parts(name: str) -> bool:
    """A fact that holds of a kernel if it holds of all its parts."""
    return fact(lambda k: all(getattr(facts(part), name) for part in k.parts))


class Derived(Kernel):
    """A kernel that is made from others, its ``parts``, and takes the points that they take."""

    @property
    def parts(self) -> list[Kernel]:
        return [value for value in vars(self).values() if isinstance(value, Kernel)]

    def points(self, X: PointsLike, name: str = "X") -> Points:
        """Each part checks the points. One that takes any object lets the other set their form."""
        forms = [facts(part).points(X, name) for part in self._varying()]
        forms.sort(key=lambda points: points.dtype == object)
        if forms[-1].dtype != object and forms[0].shape != forms[-1].shape:
            raise TypeError(f"The parts of {self} take different kinds of point.")
        return forms[0]

    @fact
    def on_vectors(self) -> bool:
        return any(facts(part).on_vectors for part in self._varying())

    @fact
    def precision(self) -> float:
        return max(facts(part).precision for part in self.parts)

    def _varying(self) -> list[Kernel]:
        return [part for part in self.parts if not facts(part).constant] or self.parts


class Combination(Derived):
    """A function of the values of its parts at the same two points."""

    constant, stationary = of_all_parts("constant"), of_all_parts("stationary")

    @abstractmethod
    def combine(self, *values: Array) -> Array:
        """The value of this kernel, from the value of each part."""

    def matrix(self, X: Points, Y: Points) -> Array:
        K, *others = (np.require(part.matrix(X, Y), np.float64, "W") for part in self.parts)
        for rows in blocks(*K.shape):
            K[rows] = self.combine(K[rows], *(other[rows] for other in others))
        return K

    @fact
    def proved(self) -> bool:
        ours = self.combine.__module__ == __name__  # only the rules below are proved
        return ours and all(facts(part).proved for part in self.parts)

    def radial_profile(self, dim: int) -> Profile | None:
        known = [kappa for part in self.parts if (kappa := facts(part).radial_profile(dim))]
        if len(known) < len(self.parts):
            return None
        return lambda r: self.combine(*(kappa(r) for kappa in known))


@dataclass(frozen=True)
class Sum(Combination):
    """k₁(x, x') + k₂(x, x'), written ``k1 + k2``. Spectra add, and features stand side by side."""

    left: Kernel
    right: Kernel
    stationary_increments = of_all_parts("stationary_increments")

    def combine(self, *values: Array) -> Array:
        return values[0] + values[1]

    def spectrum(self, omega: Array, dim: int) -> Array | None:
        left, right = facts(self.left).spectrum(omega, dim), facts(self.right).spectrum(omega, dim)
        return None if left is None or right is None else left + right

    def frequencies(self, n: int, dim: int, rng: Generator) -> Frequencies | None:
        first, second = (facts(part).frequencies(n, dim, rng) for part in self.parts)
        if first is None or second is None:
            return None
        (left, a), (right, b) = first, second
        return np.where((a + b) * rng.random((n, 1)) < a, left, right), a + b

    def features(self, X: Points) -> Array | None:
        F, G = facts(self.left).features(X), facts(self.right).features(X)
        return None if F is None or G is None else np.hstack([F, G])

    def summands(self) -> list[Kernel]:
        return facts(self.left).summands() + facts(self.right).summands()

    def __repr__(self) -> str:
        return f"({self.left} + {self.right})"


@dataclass(frozen=True)
class Product(Combination):
    """k₁(x, x') k₂(x, x'), written ``k1 * k2``. Spectra convolve, and features pair up."""

    left: Kernel
    right: Kernel
    separable = of_all_parts("separable")

    def combine(self, *values: Array) -> Array:
        return values[0] * values[1]

    def frequencies(self, n: int, dim: int, rng: Generator) -> Frequencies | None:
        return _convolved(self.parts, n, dim, rng)

    def features(self, X: Points) -> Array | None:
        return _in_pairs(facts(self.left).features(X), facts(self.right).features(X))

    def __repr__(self) -> str:
        return f"{self.left} * {self.right}"


@dataclass(frozen=True)
class Scaled(Combination):
    """c k(x, x') with c ≥ 0, written ``c * k``."""

    factor: Nonnegative
    kernel: Kernel
    separable = of_all_parts("separable")
    stationary_increments = of_all_parts("stationary_increments")

    def combine(self, *values: Array) -> Array:
        return self.factor * values[0]

    def whitened(self) -> tuple[Kernel, Array] | None:
        found = facts(self.kernel).whitened()
        return found and (self.factor * found[0], found[1])

    def spectrum(self, omega: Array, dim: int) -> Array | None:
        values = facts(self.kernel).spectrum(omega, dim)
        return None if values is None else self.factor * values

    def frequencies(self, n: int, dim: int, rng: Generator) -> Frequencies | None:
        drawn = facts(self.kernel).frequencies(n, dim, rng)
        return drawn and (drawn[0], self.factor * drawn[1])

    def features(self, X: Points) -> Array | None:
        F = facts(self.kernel).features(X)
        return None if F is None else np.sqrt(self.factor) * F

    def summands(self) -> list[Kernel]:
        return [self.factor * k for k in facts(self.kernel).summands()]

    def __repr__(self) -> str:
        return f"{self.factor} * {self.kernel}"


@dataclass(frozen=True)
class Power(Combination):
    """k(x, x')ᵖ for a whole number p ≥ 0, written ``k ** p``."""

    kernel: Kernel
    exponent: Whole
    separable = of_all_parts("separable")

    def combine(self, *values: Array) -> Array:
        return values[0] ** self.exponent

    def frequencies(self, n: int, dim: int, rng: Generator) -> Frequencies | None:
        return _convolved([self.kernel] * self.exponent, n, dim, rng)

    def features(self, X: Points) -> Array | None:
        F = facts(self.kernel).features(X)
        return None if F is None else power_of_features(F, self.exponent)

    def __repr__(self) -> str:
        return f"({self.kernel}) ** {self.exponent}"


def power_of_features(F: Array, exponent: int) -> Array | None:
    if exponent > MOST_FEATURES:
        return None
    factors: list[Array | None] = [F] * exponent
    return reduce(_in_pairs, factors) if exponent else np.ones((len(F), 1))


def _in_pairs(F: Array | None, G: Array | None) -> Array | None:
    if F is None or G is None or F.shape[1] * G.shape[1] > MOST_FEATURES:
        return None
    return (F[:, :, None] * G[:, None, :]).reshape(len(F), -1)


def _convolved(factors: list[Kernel], n: int, dim: int, rng: Generator) -> Frequencies | None:
    """A sum of independent draws has the convolution of their distributions."""
    omega, height = np.zeros((n, dim)), 1.0
    for k in factors:
        if (drawn := facts(k).frequencies(n, dim, rng)) is None:
            return None
        omega, height = omega + drawn[0], height * drawn[1]
    return omega, height
