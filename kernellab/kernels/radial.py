"""Kernels and candidates that are functions of the distance r = ‖x − x'‖, with their spectra."""

import math
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kernellab.inputs import Array, Finite, Positive
from kernellab.kernels.base import Kernel
from kernellab.kernels.custom import name_of, refuse_caret
from kernellab.kernels.facts import Frequencies, Profile
from kernellab.numerics.linalg import blocks, squared_distances
from kernellab.numerics.oscillatory import MAX_DIM, mean_wave


class RadialKernel(Kernel):
    """A function of the distance alone: k(x, x') = κ(‖x − x'‖)."""

    stationary = True

    @abstractmethod
    def kappa(self, r: Array) -> Array:
        """The profile κ at distances r ≥ 0."""

    def matrix(self, X: Array, Y: Array) -> Array:
        K = squared_distances(X, Y)
        for rows in blocks(*K.shape):  # what κ makes on the way stays small
            K[rows] = self._of_squares(K[rows])
        return K

    def radial_profile(self, dim: int) -> Profile | None:
        return self.kappa

    def _of_squares(self, squares: Array) -> Array:
        return self.kappa(np.sqrt(squares))


@dataclass(frozen=True)
class Gaussian(RadialKernel):
    """exp(−r² / 2σ²). scikit-learn's ``gamma`` is 1 / (2σ²).

    >>> Gaussian(sigma=1)([0], [0, 1, 2]).round(4)
    array([[1.    , 0.6065, 0.1353]])
    """

    sigma: Positive = 1
    proved = separable = True

    def kappa(self, r: Array) -> Array:
        return np.exp(-0.5 * (r / self.sigma) ** 2)

    def spectrum(self, omega: Array, dim: int) -> Array | None:
        return np.exp(dim * math.log(self.sigma) - (self.sigma * omega) ** 2 / 2)

    def frequencies(self, n: int, dim: int, rng: np.random.Generator) -> Frequencies | None:
        return rng.normal(size=(n, dim)) / self.sigma, 1.0

    def _of_squares(self, squares: Array) -> Array:
        squares *= -0.5 / np.float64(self.sigma) ** 2  # the commonest kernel: no root, no copy
        return np.exp(squares, out=squares)


@dataclass(frozen=True)
class Laplacian(RadialKernel):
    """exp(−r / σ), with the Euclidean distance r."""

    sigma: Positive = 1
    proved = True

    def kappa(self, r: Array) -> Array:
        return np.exp(-r / self.sigma)

    def spectrum(self, omega: Array, dim: int) -> Array | None:
        return Matern(0.5, self.sigma).spectrum(omega, dim)

    def frequencies(self, n: int, dim: int, rng: np.random.Generator) -> Frequencies | None:
        return Matern(0.5, self.sigma).frequencies(n, dim, rng)


@dataclass(frozen=True)
class Matern(RadialKernel):
    """e⁻ˢ, (1 + s) e⁻ˢ or (1 + s + s²/3) e⁻ˢ for ν = 1/2, 3/2 or 5/2, where s = √(2ν) r / σ.

    >>> k = Matern(1.5, sigma=3**0.5)
    >>> k([0], [0, 1]).round(4)  # 2/e
    array([[1.    , 0.7358]])
    """

    nu: Finite
    sigma: Positive = 1
    proved = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.nu not in (0.5, 1.5, 2.5):
            raise ValueError(f"nu must be 0.5, 1.5 or 2.5, not {self.nu!r}.")

    def kappa(self, r: Array) -> Array:
        s: Array = (2 * self.nu) ** 0.5 * r / self.sigma
        polynomial = 1 if self.nu == 0.5 else 1 + s if self.nu == 1.5 else 1 + s + s**2 / 3
        return polynomial * np.exp(-s)

    def spectrum(self, omega: Array, dim: int) -> Array | None:
        length, power = self.sigma / math.sqrt(2 * self.nu), self.nu + dim / 2
        # By logarithms, since a high dimension could overflow.
        peak = dim * math.log(math.sqrt(2) * length) + math.lgamma(power) - math.lgamma(self.nu)
        return np.asarray(np.exp(peak - power * np.log1p((length * omega) ** 2)))

    def frequencies(self, n: int, dim: int, rng: np.random.Generator) -> Frequencies | None:
        z = rng.normal(size=(n, dim + int(2 * self.nu)))  # Student's t, 2ν degrees of freedom
        spread = np.sqrt(np.mean(z[:, dim:] ** 2, axis=1, keepdims=True))
        return z[:, :dim] / spread / self.sigma, 1.0


@dataclass(frozen=True)
class Box(RadialKernel):
    """1 where r ≤ radius, else 0. A candidate that is not a kernel."""

    radius: Positive = 1

    def kappa(self, r: Array) -> Array:
        return np.where(r <= self.radius, 1.0, 0.0)

    def spectrum(self, omega: Array, dim: int) -> Array | None:
        if dim + 2 > MAX_DIM:
            return None
        peak = float(np.power(self.radius / math.sqrt(2), dim)) / math.gamma(dim / 2 + 1)
        return peak * mean_wave(self.radius * omega, dim + 2)


@dataclass(frozen=True)
class Triangle(RadialKernel):
    """max(1 − r / radius, 0). A kernel on the line, but not in the plane."""

    radius: Positive = 1

    def kappa(self, r: Array) -> Array:
        return np.maximum(1 - r / self.radius, 0)

    def spectrum(self, omega: Array, dim: int) -> Array | None:
        if dim not in (1, 3):  # the plane would need Struve functions
            return None
        z, volume = self.radius * omega / 2, float(np.power(float(self.radius), dim))
        peak = volume / math.sqrt(2 * math.pi) / (1 if dim == 1 else 6)
        return peak * mean_wave(z, 3) * mean_wave(z, dim + 2)


@dataclass(frozen=True)
class Radial(RadialKernel):
    """Your own candidate profile(r); ``profile`` maps an array of distances to an array.

    >>> k = Radial(lambda r: 1 / (1 + r**2))
    >>> k([0], [0, 1, 2])
    array([[1. , 0.5, 0.2]])
    """

    profile: Callable[[Array], ArrayLike]

    def __post_init__(self) -> None:
        if not callable(self.profile):
            raise TypeError(f"profile must be a function of the distance, not {self.profile!r}.")

    def kappa(self, r: Array) -> Array:
        try:
            values = np.asarray(self.profile(r.copy()))
        except (TypeError, ValueError) as error:
            refuse_caret(error)
            raise ValueError(
                f"The profile failed on an array of distances ({error}). It must be vectorised: "
                "use np.exp for math.exp, and np.where for if. For two arguments, use Custom."
            ) from error
        if values.dtype.kind not in "biuf" or values.shape not in ((), r.shape):
            raise ValueError("The profile must return one real number for each distance.")
        return np.broadcast_to(values, r.shape).astype(np.float64)

    def _of_squares(self, squares: Array) -> Array:
        K = self.kappa(np.sqrt(squares))
        if np.isnan(K[squares == 0]).any():
            cure = "Give its limit there, as in np.where(r > 0, np.sin(r) / r, 1)."
            raise ValueError(f"The profile is undefined (NaN) at r = 0. {cure}")
        return K

    def __repr__(self) -> str:
        return f"Radial({name_of(self.profile)})"
