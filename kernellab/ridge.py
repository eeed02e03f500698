"""Kernel ridge regression minimises (1/m) Σ ½ (y_i − f(x_i))² + (λ/2) ‖f‖² (chapter 5)."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.estimator import Regressor
from kernellab.inputs import Array, PointsLike
from kernellab.kernels.base import Kernel, points_for
from kernellab.solvers.gram import Eigensystem, Gram
from kernellab.solvers.shifted import I, confirmed, solve, times_m, unexplained


class KernelRidge(Regressor):
    """f(x) = Σ_i α_i k(x_i, x), where α = (K + λmI)⁻¹y. scikit-learn's ``alpha`` is λm.

    With ``intercept=True`` the prediction is f(x) + b, and b is not penalised; then
    (K + λmI)α + b = y and Σ_i α_i = 0. ``fit`` sets ``alpha_``, ``b_`` and the points ``X_``.
    y may have a column for each of several targets, and then α has too.

    >>> from kernellab import Gaussian, Linear
    >>> KernelRidge(Linear(), lam=2.5).fit([1, 2], [2, 4]).predict([10]).round(6)
    array([10.])

    ``lam=0`` gives the least-squares fit of least norm, so two values at one point are averaged:

    >>> x = [0, 0.7, 0.7, 2]
    >>> KernelRidge(Gaussian(), lam=0).fit(x, [1, 2, 4, -1]).predict(x).round(6)
    array([ 1.,  3.,  3., -1.])
    """

    _several_targets = True

    def __init__(self, kernel: Kernel, lam: float, intercept: bool = False) -> None:
        self.kernel, self.lam, self.intercept = kernel, lam, intercept

    def fit(self, X: PointsLike, y: ArrayLike) -> Self:
        """Find α = (K + λmI)⁻¹y, and b if asked. Warns if the Gram matrix is indefinite."""
        points, intercept = points_for(self.kernel, X), inputs.flag(self.intercept, "intercept")
        y, lam_m = inputs.as_targets(y, len(points)), times_m(self.lam, len(points))

        K = Gram(self.kernel, points, centred=intercept)
        alpha, b, f = solve(K + lam_m * I, y)

        self.kernel_, self.X_, self._function = self.kernel, points.copy(), f
        self.alpha_, self.b_ = alpha, b
        return self._fitted(X, points, self.kernel)

    def predict(self, X: PointsLike) -> Array:
        """Σ_i α_i k(x_i, x) + b at each point x, in bounded memory."""
        return self._f(X)


def leave_one_out(
    kernel: Kernel, X: PointsLike, y: ArrayLike, lams: ArrayLike, intercept: bool = False
) -> Array:
    """For each λ, the mean squared error in predicting each y_i from the other m − 1 points.

    The residual is (y_i − ŷ_i) / (1 − H_ii), where ŷ = Hy is the fit to all m points. It holds
    λm fixed, so a refit that checks it needs ``lam * m / (m - 1)``. One eigendecomposition
    serves every λ, and λ = 0 stands for the limit of small λ. Several targets are averaged.

    >>> from kernellab import Linear
    >>> leave_one_out(Linear(), [1, 1], [0, 2], lams=[0, 0.5]).round(6)
    array([4. , 2.5])
    """
    points = points_for(kernel, X)
    m, y = len(points), inputs.as_targets(y, len(points))
    if m < 2:
        raise ValueError("Leaving one point out needs at least two points.")
    if np.size(lams) == 0:
        raise ValueError("lams is empty: give at least one value of λ.")
    lam_m = np.array([times_m(lam, m, "lams") for lam in inputs.as_vector(lams, "lams")])

    def errors(eigensystem: Eigensystem) -> Array:
        residuals, one_less_H_ii = unexplained(eigensystem, y, lam_m)
        return np.asarray(np.mean((residuals / one_less_H_ii) ** 2, axis=(0, 1)))

    return confirmed(errors, Gram(kernel, points, inputs.flag(intercept, "intercept")), y, lam_m)
