"""Functions in the reproducing kernel Hilbert space of a kernel, as built in chapter 4."""

import numbers
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.kernels.facts import facts


@dataclass(frozen=True, eq=False, init=False)
class RKHSFunction:
    """f = Σ_i α_i k(x_i, ·), where the x_i are ``centers`` and the α_i are ``coefficients``.

    ``f(X)`` gives one value for each point. ``f + g``, ``f - g`` and ``c * f`` are functions in
    the same space, and an inner product with k(x, ·) evaluates f at x:

    >>> from kernellab import Min
    >>> f = RKHSFunction(Min(), [1, 3], [2, -1])
    >>> f([0.5, 1, 4])
    array([ 0.5,  1. , -1. ])
    >>> f.inner(RKHSFunction(Min(), [4], [1]))
    -1.0
    >>> round((2 * f).norm() ** 2, 6)
    12.0
    """

    kernel: Kernel
    centers: Points
    coefficients: Array
    _columns: tuple[Any, ...] | None

    __array_ufunc__ = None  # so that a numpy number times a function reaches __rmul__

    def __init__(self, kernel: Kernel, centers: PointsLike, coefficients: ArrayLike) -> None:
        points = facts(as_kernel(kernel)).points(centers, "centers").copy()
        alpha = inputs.as_vector(coefficients, "coefficients", len(points)).copy()
        points.flags.writeable = alpha.flags.writeable = False
        object.__setattr__(self, "kernel", kernel)
        object.__setattr__(self, "centers", points)
        object.__setattr__(self, "coefficients", alpha)
        object.__setattr__(self, "_columns", inputs.column_names(centers))

    def __call__(self, X: PointsLike) -> Array:
        inputs.same_columns(inputs.column_names(X), self._columns, "of the centers")
        k = facts(self.kernel)
        with np.errstate(over="ignore", invalid="ignore"):
            return _no_overflow(k.expand(k.points(X), self.centers, self.coefficients))

    def inner(self, other: "RKHSFunction") -> float:
        """⟨f, g⟩ = Σ_i Σ_j α_i β_j k(x_i, x'_j), which is Σ_i α_i g(x_i)."""
        self._same_space(other)
        with np.errstate(over="ignore", invalid="ignore"):
            return float(_no_overflow(self.coefficients @ other(self.centers)))

    def norm(self) -> float:
        """‖f‖ = √(αᵀKα). It is an error if αᵀKα is negative, as it can be for a candidate.

        Where terms cancel, round-off in αᵀKα can reach the norm as 1e-8 times Σ_i ‖α_i k(x_i, ·)‖.
        """
        squared = self.inner(self)
        if squared < 0:
            # For a kernel the terms' lengths bound every |K_ij α_i α_j|, and so the round-off.
            lengths = (
                np.abs(self.coefficients) * np.abs(facts(self.kernel).diagonal(self.centers)) ** 0.5
            )
            round_off = 100 * len(lengths) * np.finfo(np.float64).eps
            if np.sqrt(-squared) > np.sqrt(round_off) * lengths.sum():
                raise ValueError(
                    f"⟨f, f⟩ = {squared:.4g} is negative, so f has no norm: "
                    f"{self.kernel} is not positive semidefinite on these centers."
                )
        return float(np.sqrt(max(0.0, squared)))

    def __add__(self, other: "RKHSFunction") -> "RKHSFunction":
        if not isinstance(other, RKHSFunction):
            return NotImplemented
        self._same_space(other)
        # Terms at one centre are merged, so that what f and g share cancels exactly in f − g.
        centers, term = _distinct(np.concatenate([self.centers, other.centers]))
        alpha = np.bincount(term.ravel(), np.r_[self.coefficients, other.coefficients])
        return self._with(centers, alpha, self._columns or other._columns)

    def __sub__(self, other: "RKHSFunction") -> "RKHSFunction":
        return self + -other if isinstance(other, RKHSFunction) else NotImplemented

    def __mul__(self, factor: float) -> "RKHSFunction":
        if not isinstance(factor, numbers.Real):
            return NotImplemented
        with np.errstate(over="ignore"):
            alpha = inputs.finite(factor, "A function's factor") * self.coefficients
        return self._with(self.centers, alpha, self._columns)

    def __rmul__(self, factor: float) -> "RKHSFunction":
        return self.__mul__(factor)

    def __neg__(self) -> "RKHSFunction":
        return -1 * self

    def __repr__(self) -> str:
        m, *d = self.centers.shape
        terms = "1 term" if m == 1 else f"{m:,} terms"
        where = f" in dimension {d[0]}" if d else ""
        return f"A function of {terms} α_i k(x_i, ·){where}, with k = {self.kernel}."

    def _with(self, centers: Points, alpha: Any, columns: tuple[Any, ...] | None) -> "RKHSFunction":
        function = RKHSFunction(self.kernel, centers, _no_overflow(alpha))
        object.__setattr__(function, "_columns", columns)
        return function

    def _same_space(self, other: "RKHSFunction") -> None:
        if not isinstance(other, RKHSFunction):
            raise TypeError(f"An inner product needs another RKHSFunction, not {other!r}.")
        if other.kernel != self.kernel:
            raise ValueError(
                f"The kernels differ ({self.kernel} and {other.kernel}), and each has its own "
                "space. Build both functions from one kernel object."
            )
        inputs.same_columns(other._columns, self._columns, "of the first function")
        if other.centers.shape[1:] != self.centers.shape[1:]:
            raise ValueError(
                f"Dimensions differ: one function has centers with {self.centers.shape[1]} "
                f"coordinate(s), the other with {other.centers.shape[1]}."
            )


def _distinct(points: Points) -> tuple[Points, Points]:
    """The points without repeats, and where each went."""
    if points.dtype != object:
        return np.unique(points, axis=0, return_inverse=True)
    first: dict[object, int] = {}
    owners = []
    for i, x in enumerate(points):
        try:
            owners.append(first.setdefault((type(x), x), i))
        except TypeError:  # what cannot be hashed equals only itself
            owners.append(first.setdefault(id(x), i))
    kept, term = np.unique(owners, return_inverse=True)
    return points[kept], term


def _no_overflow(values: Any) -> Array:
    if not np.isfinite(values).all():
        raise ValueError("The result overflows: rescale the coefficients.")
    return np.asarray(values)
