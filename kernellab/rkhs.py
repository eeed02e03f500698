"""Functions in the reproducing kernel Hilbert space of a kernel, as built in chapter 4."""

import numbers
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel, points_for
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import EPS
from kernellab.solvers.expansion import too_coarse
from kernellab.solvers.gram import distinct

LEAST = 2.0**-1074  #: The least positive float, and so the error in a number that underflows.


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
    _columns: inputs.Names | None

    __array_ufunc__ = None  # so that a numpy number times a function reaches __rmul__

    def __init__(self, kernel: Kernel, centers: PointsLike, coefficients: ArrayLike) -> None:
        points = points_for(kernel, centers, "centers").copy()
        alpha = inputs.as_vector(coefficients, "coefficients", len(points)).copy()
        points.flags.writeable = alpha.flags.writeable = False
        columns = inputs.column_names(centers)
        vars(self).update(kernel=kernel, centers=points, coefficients=alpha, _columns=columns)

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
        """‖f‖ = √(αᵀKα). It is an error if αᵀKα is negative, as it can be for a candidate."""
        f = self + 0 * self  # with one term for each centre
        if not (used := f.coefficients != 0).any():
            return 0.0
        unit = 2.0 ** min(0, int(np.log2(abs(f.coefficients).max())))  # or squares may underflow
        f = RKHSFunction(self.kernel, f.centers[used], f.coefficients[used] / unit)

        squared, error = f.inner(f), _round_off(f)
        if error > 1e-6 * abs(squared):
            squared, error = np.sum([_part(k, f) for k in facts(f.kernel).summands()], axis=0)
        if squared < -100 * used.sum() * error * (facts(f.kernel).precision / EPS):
            cause = f"⟨f, f⟩ = {squared * unit**2:.4g} is negative, so f has no norm"
            raise ValueError(f"{cause}: {self.kernel} is not positive semidefinite on its centers.")
        if error > 1e-6 * squared:
            what = f"‖f‖, about {unit * (abs(squared) + error) ** 0.5:.2g} or less"
            cure = "Its terms cancel or underflow: use centers further apart, or a larger penalty"
            raise too_coarse(what, cure)
        return float(unit * np.sqrt(squared))

    def __add__(self, other: "RKHSFunction") -> "RKHSFunction":
        if not isinstance(other, RKHSFunction):
            return NotImplemented
        self._same_space(other)
        # Terms at one centre are merged, so that what f and g share cancels exactly in f − g.
        first, term = distinct(centers := np.concatenate([self.centers, other.centers]))
        alpha = np.bincount(term, np.r_[self.coefficients, other.coefficients])
        return self._with(centers[first], alpha, self._columns or other._columns)

    def __sub__(self, other: "RKHSFunction") -> "RKHSFunction":
        return self + -other if isinstance(other, RKHSFunction) else NotImplemented

    def __mul__(self, factor: float) -> "RKHSFunction":
        if not isinstance(factor, numbers.Real):
            return NotImplemented
        with np.errstate(over="ignore"):
            alpha = inputs.finite(factor, "A function's factor") * self.coefficients
        return self._with(self.centers, alpha, self._columns)

    def __neg__(self) -> "RKHSFunction":
        return -1 * self

    __rmul__ = __mul__

    def __repr__(self) -> str:
        m, *d = self.centers.shape
        terms = "1 term" if m == 1 else f"{m:,} terms"
        where = f" in dimension {d[0]}" if d else ""
        return f"A function of {terms} α_i k(x_i, ·){where}, with k = {self.kernel}."

    def _with(self, centers: Points, alpha: Any, columns: inputs.Names | None) -> "RKHSFunction":
        function = RKHSFunction(self.kernel, centers, _no_overflow(alpha))
        object.__setattr__(function, "_columns", columns)
        return function

    def _same_space(self, other: "RKHSFunction") -> None:
        if not isinstance(other, RKHSFunction):
            raise TypeError(f"An inner product needs another RKHSFunction, not {other!r}.")
        if other.kernel != self.kernel:
            cause = f"The kernels differ ({self.kernel} and {other.kernel}), and so do their spaces"
            raise ValueError(f"{cause}. Build both functions from one kernel object.")
        inputs.same_columns(other._columns, self._columns, "of the first function")
        inputs.same_dimension(self.centers, other.centers)


@np.errstate(over="ignore")
def _round_off(f: RKHSFunction) -> float:
    """The error in αᵀKα. For a kernel, the lengths of the terms bound every |α_i α_j K_ij|."""
    lengths = abs(f.coefficients) @ np.sqrt(abs(facts(f.kernel).diagonal(f.centers)))
    return float((EPS**0.5 * lengths) ** 2 + (LEAST**0.5 * abs(f.coefficients).sum()) ** 2 + LEAST)


@np.errstate(over="ignore")
def _part(k: Kernel, f: RKHSFunction) -> tuple[float, float]:
    """αᵀKα for one summand of f's kernel, by the best route that it has, and the error in that."""
    X, alpha, exact = f.centers, f.coefficients, cast(Any, np.frompyfunc(_Exact, 1, 1))
    if (F := facts(k).features(X)) is not None:
        length, slack = np.linalg.norm(alpha @ F), np.linalg.norm(EPS * abs(alpha) @ abs(F))
        if slack < 1e-8 * length or F.size > 10**6:  # fractions are slow
            return length**2, slack * (2 * length + slack) + LEAST
        with suppress(TypeError):  # a reader's features may need more than sums and products
            F = np.asarray(facts(k).features(exact(X) if X.ndim == 2 else X))
            if all(isinstance(column[0], Fraction) or len(set(column)) == 1 for column in F.T):
                w = exact(alpha) @ F
                return float(w @ w), LEAST * w.any()
    if not facts(k).on_vectors and not ((K := k(X)) % 1).any() and abs(K).max() < 2**53:
        return float(exact(alpha) @ K @ exact(alpha)), 0  # counts have no round-off
    if not facts(k).diagonal(X).any() and not k.normalised()(X).any():
        return 0, 0  # every Φ(x_i) is 0, and not by underflow
    g = RKHSFunction(k, X, alpha)
    return g.inner(g), _round_off(g)


class _Exact(Fraction):
    """A fraction that stays one when a float multiplies it."""

    def __mul__(self, other: Any) -> Any:
        return _Exact(Fraction(self) * Fraction(other))

    __rmul__ = __mul__


def _no_overflow(values: Any) -> Array:
    if not np.isfinite(values).all():
        raise ValueError("The result overflows: rescale the coefficients.")
    return np.asarray(values)
