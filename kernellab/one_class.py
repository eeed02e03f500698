"""The one-class SVM: a region that holds all but a share ν of the points (chapter 12)."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from kernellab import inputs, smo
from kernellab.inputs import Array, PointsLike
from kernellab.kernels.base import Kernel, points_for
from kernellab.machine import Machine, spread
from kernellab.solvers.expansion import ACCURACY, too_coarse
from kernellab.solvers.gram import Gram


class OneClassSVM(Machine):
    """Minimise ½‖w‖² − ρ + (1/νm) Σ max(0, ρ − w(x_i)), where w(x) = Σ α_i k(x_i, x).

    The region is w(x) ≥ ρ. At most νm of the m points are outside it, and at least νm are support
    vectors. ``fit`` sets ``alpha_``, ``rho_``, ``b_`` = −ρ, ``support_`` and ``duality_gap_``.
    Here Σ α_i = 1; scikit-learn's multipliers and decision function are νm times ours.

    >>> from kernellab import Gaussian
    >>> model = OneClassSVM(Gaussian(2), nu=0.5).fit([0, 0.5, 1, 1.5, 2, 9])
    >>> model.predict([1, 9, 20]).tolist(), model.alpha_.sum().round(6).item()
    ([1, -1, -1], 1.0)
    """

    def __init__(self, kernel: Kernel, nu: float = 0.5) -> None:
        self.kernel, self.nu = kernel, nu

    def fit(self, X: PointsLike, y: object = None) -> Self:
        """Maximise −½ αᵀKα, with 0 ≤ α_i ≤ 1/νm and Σ α_i = 1. ``y`` is ignored."""
        points, nu = points_for(self.kernel, X), inputs.positive(self.nu, "nu")
        if nu > 1:
            raise ValueError(f"nu is a share of the points, so it must be at most 1, not {nu:g}.")
        gram, m = Gram(self.kernel, points), len(points)

        C = 1 / max(nu * m, 0.5)  # no α exceeds 1, so all bounds above 1 are alike
        start = np.empty(m)  # the loneliest points are the likeliest support vectors
        start[np.argsort(gram.K @ np.ones(m))] = C * (1 / C - np.arange(m)).clip(0, 1)
        dual, error = self._maximise(gram, p=np.zeros(m), low=0, high=np.full(m, C), start=start)

        # Round-off must not put the boundary's points outside.
        self.alpha_, self.b_ = dual.alpha, self.b_ + 2 * error * self._size_of_f(gram, dual)
        self._function, self.rho_ = replace(self._function, b=self.b_), -self.b_
        return self._fitted(X, points, self.kernel)

    def decision_function(self, X: PointsLike) -> Array:
        """w(x) − ρ at each point, which is negative outside the region."""
        return self._f(X)

    def predict(self, X: PointsLike) -> NDArray[Any]:
        """+1 inside the region or on its boundary, and −1 for an outlier."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    def _size_of_f(self, gram: Gram, dual: smo.Dual) -> float:
        return min(2 * abs(dual.value()), max(float(np.ptp(dual.gradient)), spread(gram)))

    def _refusal(self, gram: Gram, dual: smo.Dual) -> ValueError:
        if abs(dual.value()) * ACCURACY > dual.noise():
            return too_coarse(f"the region with {gram.kernel}", "Rescale, or narrow the kernel")
        cause = f"With {gram.kernel} and nu = {self.nu:g} the features surround the origin"
        return ValueError(f"{cause}, so w = 0 and there is no region. Use a positive kernel.")
