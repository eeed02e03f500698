"""Kernels and candidates on vectors that depend on more than the distance."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.inputs import Array, Finite, Names, Nonnegative, Points, PointsLike, Positive, Whole
from kernellab.kernels.base import Kernel
from kernellab.kernels.closure import power_of_features
from kernellab.kernels.facts import Frequencies, Profile, fact
from kernellab.kernels.radial import Gaussian
from kernellab.numerics.linalg import blocks


@dataclass(frozen=True, init=False)
class AnisotropicGaussian(Kernel):
    """exp(−dᵀΣ⁻¹d / 2r²), where d = x − x', Σ is ``covariance`` and r is a width.

    >>> k, X = AnisotropicGaussian(1, [[4, 0], [0, 1]]), [[0, 0], [2, 0], [0, 1], [1, 3]]
    >>> k(X)[0].round(4)
    array([1.    , 0.6065, 0.6065, 0.0098])

    If Σ is a DataFrame, it names the ``columns``, and a table must have them in that order.
    """

    r: float
    covariance: tuple[tuple[float, ...], ...]
    columns: Names | None = field(default=None, repr=False)
    proved = stationary = on_vectors = True

    def __init__(self, r: float, covariance: ArrayLike, columns: Names | None = None) -> None:
        S = inputs.as_points(covariance, "covariance")
        scale = np.sqrt(np.abs(S.diagonal()))
        if S.shape[0] != S.shape[1] or (np.abs(S - S.T) > 1e-6 * np.outer(scale, scale)).any():
            raise ValueError("covariance must be a square, symmetric matrix.")
        # Judged as a correlation matrix, so that the units of the columns do not matter.
        if scale.min() == 0 or np.linalg.eigvalsh(S / np.outer(scale, scale))[0] < 1e-14:
            hint = "is a column constant, or a sum of others?"
            raise ValueError(f"covariance must be positive definite: {hint}")
        names, rows = inputs.column_names(covariance) or columns, tuple(map(tuple, S.tolist()))
        vars(self).update(r=inputs.positive(r, "r"), covariance=rows, columns=names and (*names,))

    def points(self, X: PointsLike, name: str = "X") -> Points:
        names = inputs.column_names(X)
        if set(names or ()) & set(self.columns or ()):  # with no name in common, go by position
            inputs.same_columns(names, self.columns, "of the covariance")
        return super().points(X, name)

    def whiten(self, X: Array) -> Array:
        """L⁻¹x for each row x, where Σ = LLᵀ: there the kernel is a Gaussian of width r."""
        if (d := len(self.covariance)) != (dim := X.shape[1]):
            raise ValueError(f"covariance is {d} × {d}, but the points have dimension {dim}.")
        return X @ np.linalg.inv(np.linalg.cholesky(np.array(self.covariance))).T

    def matrix(self, X: Array, Y: Array) -> Array:
        origin = Y[0]  # whitening far from the data would round their differences away
        return Gaussian(self.r).matrix(self.whiten(X - origin), self.whiten(Y - origin))

    def whitened(self) -> tuple[Kernel, Array] | None:
        return Gaussian(self.r), np.linalg.cholesky(np.array(self.covariance))

    def frequencies(self, n: int, dim: int, rng: np.random.Generator) -> Frequencies | None:
        return rng.normal(size=(n, dim)) @ self.whiten(np.eye(dim)).T / self.r, 1.0


@dataclass(frozen=True)
class Periodic(Kernel):
    """exp(−2 Σ_i sin²(π (x_i − x'_i) / period) / σ²): a product over the coordinates.

    >>> k = Periodic(period=2)
    >>> k([0], [1, 2]).round(4)
    array([[0.1353, 1.    ]])
    """

    period: Positive
    sigma: Positive = 1
    proved = stationary = separable = True

    def matrix(self, X: Array, Y: Array) -> Array:
        K = np.zeros((len(X), len(Y)))
        for rows in blocks(*K.shape):
            for x, y in zip(X[rows].T, Y.T, strict=True):
                phase = np.fmod(np.subtract.outer(x, y), self.period) / self.period
                K[rows] += np.sin(np.pi * phase) ** 2
            K[rows] = np.exp(-2 * K[rows] / self.sigma / self.sigma)
        return K


@dataclass(frozen=True)
class Linear(Kernel):
    """⟨x, x'⟩."""

    proved = stationary_increments = True

    def matrix(self, X: Array, Y: Array) -> Array:
        return X @ Y.T

    def features(self, X: Array) -> Array | None:
        return X


@dataclass(frozen=True)
class Polynomial(Kernel):
    """(⟨x, x'⟩ + offset)^degree, for a whole degree and offset ≥ 0. Degree 0 is the constant 1.

    >>> k = Polynomial(2, offset=1)
    >>> k([[1, 2]], [[3, 4]])
    array([[144.]])
    """

    degree: Whole
    offset: Nonnegative = 0
    proved = True

    def matrix(self, X: Points, Y: Points) -> Array:
        if self.degree == 0:  # the points may be another kernel's, and no vectors
            return np.ones((len(X), len(Y)))
        return np.asarray((X @ Y.T + self.offset) ** self.degree)

    @fact
    def constant(self) -> bool:
        return self.degree == 0

    stationary = constant

    @fact
    def stationary_increments(self) -> bool:
        return self.degree <= 1

    def radial_profile(self, dim: int) -> Profile | None:
        return np.ones_like if self.degree == 0 else None

    def frequencies(self, n: int, dim: int, rng: np.random.Generator) -> Frequencies | None:
        return (np.zeros((n, dim)), 1.0) if self.degree == 0 else None

    def features(self, X: Points) -> Array | None:
        if self.degree == 0:
            return np.ones((len(X), 1))
        F = np.column_stack([X, np.full(len(X), self.offset**0.5)]) if self.offset else X
        return power_of_features(F, self.degree)


@dataclass(frozen=True)
class Tanh(Kernel):
    """tanh(ν ⟨x, x'⟩ + offset). A candidate that is not a kernel."""

    nu: Finite = 1
    offset: Finite = 0

    def matrix(self, X: Array, Y: Array) -> Array:
        return np.tanh(self.nu * (X @ Y.T) + self.offset)


@dataclass(frozen=True)
class Min(Kernel):
    """min(x, x') for x, x' ≥ 0; in more dimensions, the product over the coordinates."""

    proved = separable = True

    def matrix(self, X: Array, Y: Array) -> Array:
        if (lowest := min(X.min(), Y.min())) < 0:
            raise ValueError(f"Min is a kernel on x ≥ 0 only, but got the negative value {lowest}.")
        K = np.ones((len(X), len(Y)))
        for rows in blocks(*K.shape):
            for x, y in zip(X[rows].T, Y.T, strict=True):
                K[rows] *= np.minimum.outer(x, y)
        return K
