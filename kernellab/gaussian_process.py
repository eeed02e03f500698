"""Regression on y_i = f(x_i) + ε_i, with f a Gaussian process and ε normal (chapter 9)."""

from typing import Literal, Self, cast, overload

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.estimator import Regressor
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel, points_for
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import blocks, solve_lower
from kernellab.solvers.covariance import Covariance, require_covariance
from kernellab.solvers.gram import Gram
from kernellab.solvers.shifted import I


class GaussianProcess(Regressor):
    """The posterior of f given y. ``noise`` is the variance s², scikit-learn's ``alpha``.

    With A = K + s²I and the vector k(x) of the values k(x_i, x), the posterior mean at x is
    k(x)ᵀA⁻¹y, which is ``KernelRidge`` with λm = s². The variance is k(x, x) − k(x)ᵀA⁻¹k(x).
    ``fit`` sets ``alpha_`` = A⁻¹y and the points ``X_``; it tunes nothing.

    >>> from kernellab import Gaussian
    >>> model = GaussianProcess(Gaussian(), noise=0.25).fit([0], [5])
    >>> mean, std = model.predict([0, 10], return_std=True)
    >>> mean.round(3), (std**2).round(3)
    (array([4., 0.]), array([0.2, 1. ]))
    >>> round(model.log_marginal_likelihood_, 3)
    -11.031

    The prior mean is 0: centre y, or add a constant, ``c * Polynomial(0)``, to the kernel.
    Several columns of y are independent processes, whose log likelihoods add. With ``noise=0``
    the mean passes through the data, or the fit is refused.
    """

    _several_targets = True

    def __init__(self, kernel: Kernel, noise: float) -> None:
        self.kernel, self.noise = kernel, noise

    def fit(self, X: PointsLike, y: ArrayLike) -> Self:
        """Find α = (K + s²I)⁻¹y. An indefinite Gram matrix is an error: it is no covariance."""
        kernel, points = self.kernel, points_for(self.kernel, X)
        y, noise = inputs.as_targets(y, len(points)), inputs.nonnegative(self.noise, "noise")

        K = Gram(kernel, points)
        A = Covariance(K + noise * I)
        alpha, mean = A.solve(y)
        log_density = -(A.inverse_form(y) + len(y) * np.log(2 * np.pi) + A.log_det) / 2

        self.kernel_, self.X_, self.alpha_ = kernel, K.points, alpha
        self._function, self._L, self._careful_variance = mean, A.L, A.careful_variance(y)
        self._log_density = None if np.isnan(log_density).any() else float(np.sum(log_density))
        return self._fitted(X, points, kernel)

    @property
    def log_marginal_likelihood_(self) -> float:
        """log p(y) = −½ yᵀA⁻¹y − ½ log det A − (m/2) log 2π. It needs an invertible A."""
        self._require_fit()
        if self._log_density is None:
            cause = "K + noise·I is singular, or within round-off of it. Are points repeated?"
            raise AttributeError(f"There is no marginal likelihood: {cause} Raise noise.")
        return self._log_density

    @overload
    def predict(self, X: PointsLike, return_std: Literal[False] = False) -> Array: ...
    @overload
    def predict(self, X: PointsLike, return_std: Literal[True]) -> tuple[Array, Array]: ...
    def predict(self, X: PointsLike, return_std: bool = False) -> Array | tuple[Array, Array]:
        """The posterior mean of f(x), and its standard deviation if asked, in bounded memory.

        A new observation at x is less certain than f(x): its variance is ``std**2 + noise``.
        """
        points = self._new_points(X)
        mean = self._function(points)
        if not inputs.flag(return_std, "return_std"):
            return mean
        variance = self._variance(points)
        if variance.min() < 0 and not facts(self.kernel_).proved:
            # Round-off, or a candidate that passed on the training points alone?
            with_worst = np.concatenate([self.X_, points[[variance.argmin()]]])
            require_covariance(Gram(self.kernel_, with_worst))
        std = np.sqrt(np.maximum(variance, 0))
        return mean, std if mean.ndim == 1 else np.tile(std[:, None], mean.shape[1])

    def _variance(self, points: Points) -> Array:
        """k(x, x) − k(x)ᵀA⁻¹k(x), where A = LLᵀ."""
        if self._careful_variance:  # the same, where that difference would cancel
            return self._careful_variance(points)
        k, L, X = self.kernel_, cast(Array, self._L), self.X_
        variance = facts(k).diagonal(points).astype(np.float64)
        for rows in blocks(len(points), len(X)):
            variance[rows] -= np.sum(solve_lower(L, k(points[rows], X).T) ** 2, axis=0)
        return variance
