"""What every kernel shares: the call that gives a matrix, and the operators that combine them."""

import numbers

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.facts import Facts, fact, facts
from kernellab.numerics.linalg import EPS, blocks


class Kernel(Facts):
    """A symmetric function k(x, x'). ``k(X, Y)`` is the matrix of its values; ``k(X)`` is k(X, X).

    Sums, products, whole powers and nonnegative multiples of kernels are kernels:

    >>> from kernellab import Linear
    >>> k = 2 * Linear() + Linear() ** 2
    >>> k([1, 2])
    array([[ 3.,  8.],
           [ 8., 24.]])
    """

    __array_ufunc__ = None  # so that a numpy number times a kernel reaches __rmul__
    #: The relative rounding in its values. An eigenvalue within that is not held against it.
    precision: float = EPS
    #: How many points ``diagonal`` takes at a time: 1 where every entry is dear.
    _diagonal_block = 64
    __post_init__ = inputs.check_fields

    def points(self, X: PointsLike, name: str = "X") -> Points:
        """X as ``matrix`` takes it, or an error. By default, an (n, d) array of finite numbers."""
        return inputs.as_points(X, name)

    @fact
    def on_vectors(self) -> bool:
        """Whether the points are rows of real numbers, so that a search can make some up."""
        return getattr(facts(self).points, "__func__", None) is Kernel.points

    def __call__(self, X: PointsLike, Y: PointsLike | None = None) -> Array:
        inputs.same_columns(inputs.column_names(Y), inputs.column_names(X), "of X")
        left = facts(self).points(X)
        right = left if Y is None else facts(self).points(Y, "Y")
        inputs.same_dimension(left, right)
        inputs.check_size(len(left), len(right))
        with np.errstate(all="ignore"):
            K = np.require(self.matrix(left, right), requirements="W")
        if K.shape != (len(left), len(right)) or K.dtype.kind not in "biuf":
            wanted = f"a real number for each of the {len(left)} × {len(right)} pairs of points"
            raise ValueError(f"The matrix of {self} must hold {wanted}, not {K.dtype} {K.shape}.")
        if not np.isfinite(K).all():
            cure = "Rescale the points, or change the kernel's parameters."
            raise ValueError(f"{self} overflows or is undefined (NaN) on these points. {cure}")
        return K.astype(np.float64, copy=False)

    def diagonal(self, X: PointsLike) -> Array:
        """k(x, x) for each point, without the whole matrix."""
        X, n = facts(self).points(X), self._diagonal_block
        return np.concatenate([self(X[i : i + n]).diagonal() for i in range(0, len(X), n)])

    def expand(self, X: Points, centers: Points, coefficients: Array) -> Array:
        """Σ_j coefficients[j] k(x, centers[j]) at each point x of X, in bounded memory."""
        if len(centers) == 0:
            return np.zeros((len(X), *coefficients.shape[1:]))
        pieces = blocks(len(X), len(centers))
        return np.concatenate([self(X[rows], centers) @ coefficients for rows in pieces])

    def normalised(self) -> "Kernel":
        """k(x, x') / √(k(x, x) k(x', x')), the cosine of the angle between Φ(x) and Φ(x')."""
        return Normalised(self)

    def __add__(self, other: "Kernel") -> "Kernel":
        if isinstance(other, numbers.Real):
            cure = "write c ≥ 0 as c * Polynomial(0), and give sum() the first kernel as its start"
            raise TypeError(f"Only a kernel can be added to a kernel, and no constant c: {cure}.")
        return Sum(self, other) if isinstance(other, Kernel) else NotImplemented

    def __mul__(self, other: "Kernel | float") -> "Kernel":
        if isinstance(other, Kernel):
            return Product(self, other)
        if isinstance(other, numbers.Real):
            return Scaled(other, self)
        return NotImplemented

    def __pow__(self, exponent: int) -> "Kernel":
        return Power(self, exponent)

    __radd__, __rmul__ = __add__, __mul__


def as_kernel(k: object, name: str = "kernel") -> Kernel:
    """``k`` itself if it is a kernel object; otherwise an error that says how to make one."""
    if not isinstance(k, Kernel):
        cure = "Wrap your own function in Radial(profile) or Custom(f)."
        raise TypeError(f"{name} must be a kernel object such as Gaussian(1), not {k!r}. {cure}")
    return k


def points_for(kernel: Kernel, X: PointsLike, name: str = "X") -> Points:
    """X in the form that the kernel takes, once both are checked."""
    return facts(as_kernel(kernel)).points(X, name)


# What the operators make are kernels themselves, so their modules have to come second.
from kernellab.kernels.closure import Power, Product, Scaled, Sum  # noqa: E402
from kernellab.kernels.normalised import Normalised  # noqa: E402
