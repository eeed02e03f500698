"""Support vector regression: errors within a tube of half-width ε do not count (chapter 12)."""

from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.estimator import Regressor
from kernellab.inputs import Array, PointsLike
from kernellab.kernels.base import Kernel, points_for
from kernellab.machine import Machine
from kernellab.solvers.gram import Gram


class SVR(Machine, Regressor):
    """Minimise ½‖w‖² + C Σ max(0, abs(y_i − f(x_i)) − ε), where f(x) = Σ α_i k(x_i, x) + b.

    ``fit`` sets ``alpha_``, which is positive where a point pulls f up and negative where it pulls
    f down, and ``support_``, ``b_`` and ``duality_gap_`` as ``SVM`` does.

    >>> from kernellab import Linear
    >>> svr = SVR(Linear(), C=10, epsilon=0.5).fit([0, 1, 2], [0, 1, 2])
    >>> svr.predict([0, 1, 2]).round(6).tolist(), svr.alpha_.round(6).tolist()
    ([0.5, 1.0, 1.5], [-0.25, 0.0, 0.25])
    """

    def __init__(self, kernel: Kernel, C: float = 1, epsilon: float = 0.1) -> None:
        self.kernel, self.C, self.epsilon = kernel, C, epsilon

    def fit(self, X: PointsLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Maximise yᵀα − ε Σ abs(α_i) − ½ αᵀKα, with abs(α_i) ≤ C · weight_i and Σ α_i = 0."""
        kernel, points = self.kernel, points_for(self.kernel, X)
        values = inputs.as_vector(y, "y", len(points))
        epsilon = inputs.nonnegative(self.epsilon, "epsilon")
        C_i = inputs.positive(self.C, "C") * inputs.as_weights(sample_weight, len(points))
        gram, middle = Gram(kernel, points, centred=True), float(np.sort(values)[len(values) // 2])

        # α_i is a part that pulls f up to y_i − ε, plus a part that pulls it down to y_i + ε.
        y, zero = values - middle, np.zeros(len(values))
        low, high = np.r_[zero, -C_i], np.r_[C_i, zero]
        dual, _ = self._maximise(gram, np.r_[y - epsilon, y + epsilon], low, high)

        self._function = replace(self._function, b=self._function.b + middle)
        self.alpha_, self.b_ = dual.by_point(), self.b_ + middle
        return self._fitted(X, points, kernel)

    def predict(self, X: PointsLike) -> Array:
        """Σ α_i k(x_i, x) + b at each point x, in bounded memory."""
        return self._f(X)
