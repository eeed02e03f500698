"""Gaussian process regression (chapter 9).

The model is y_i = f(x_i) + ε_i, where f is a Gaussian process with mean 0 and covariance k, and
the ε_i are independent and normal with variance s². So y is normal with covariance A = K + s²I.
"""

from typing import Literal, Self, overload

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.estimator import Regressor
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import blocks
from kernellab.solvers import gram
from kernellab.solvers.covariance import WeightPosterior, covariance
from kernellab.solvers.covariance import require_covariance as require_covariance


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
    Several columns of y are independent processes, whose log likelihoods add.

    ``noise=0`` ignores the eigenvectors of K whose eigenvalues cannot be told from zero. So two
    values at one point are averaged, with a warning that exact data cannot disagree. Beyond dense
    points the standard deviation can then exceed that of exact arithmetic by many powers of ten,
    but it is the right error bar for the mean that is returned, which ignores them too. At any
    noise, a standard deviation below about 1e-7 √k(x, x) is round-off.
    """

    _several_targets = True
    _weights: WeightPosterior | None = None

    def __init__(self, kernel: Kernel, noise: float) -> None:
        self.kernel = kernel
        self.noise = noise

    def fit(self, X: PointsLike, y: ArrayLike) -> Self:
        """Find α = (K + s²I)⁻¹y. An indefinite Gram matrix is an error: it is no covariance."""
        kernel, noise = as_kernel(self.kernel), inputs.nonnegative(self.noise, "noise")
        points, y, K = gram.checked_problem(kernel, X, y)

        A = covariance(K, noise, kernel, points)  # A = K + s²I, with WᵀW = A⁻¹
        alpha = A.W.T @ (A.W @ y)  # α = A⁻¹y
        log_density = A.log_density(y)  # −½ yᵀA⁻¹y − ½ log det A − (m/2) log 2π
        A.check_exactness(y, alpha)

        self.kernel_, self.X_, self.alpha_ = kernel, points.copy(), alpha
        self._W, self._log_density, self._weights = A.W, log_density, A.weights(y)
        self._remember_columns(X, points, kernel)
        return self

    @property
    def log_marginal_likelihood_(self) -> float:
        """log p(y) = −½ yᵀA⁻¹y − ½ log det A − (m/2) log 2π. It needs an invertible A."""
        self._require_fit()
        if self._log_density is None:
            raise AttributeError(
                "There is no marginal likelihood to report: K + noise·I is singular, or within "
                "round-off of it. Are points repeated, or close together? Raise noise."
            )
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
        inputs.flag(return_std, "return_std")
        if self._weights is None:
            mean = facts(self.kernel_).expand(points, self.X_, self.alpha_)
        else:
            mean = gram.through_features(self.kernel_, points, self._weights.mean)
        if not return_std:
            return mean
        std = np.sqrt(np.maximum(self._variance(points), 0))
        return mean, std if mean.ndim == 1 else np.tile(std[:, None], mean.shape[1])

    def _variance(self, points: Points) -> Array:
        """k(x, x) − k(x)ᵀA⁻¹k(x), which is k(x, x) − ‖W k(x)‖²."""
        kernel = self.kernel_
        if self._weights is not None:
            features = gram.feature_blocks(kernel, points)
            return np.concatenate([self._weights.variance(F) for F in features])
        variance = facts(kernel).diagonal(points).astype(np.float64)
        for rows in blocks(len(points), len(self.X_)):
            variance[rows] -= np.sum((kernel(points[rows], self.X_) @ self._W.T) ** 2, axis=1)
        if variance.min() < 0 and not facts(kernel).proved:
            # Round-off, or a candidate that passed on the training points alone?
            with_worst = np.concatenate([self.X_, points[[variance.argmin()]]])
            require_covariance(kernel, gram.gram_matrix(kernel, with_worst))
        return variance
