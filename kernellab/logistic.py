"""Kernel logistic regression: f(x) estimates the log-odds of the label +1 (chapter 12)."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kernellab import inputs
from kernellab.estimator import Classifier
from kernellab.inputs import Array, PointsLike
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.kernels.facts import facts
from kernellab.labels import two_classes
from kernellab.solvers import gram

#: A fit warns if round-off may move the log-odds by more than this.
ACCURACY = 1e-4
MOST_STEPS = 100


class KernelLogistic(Classifier):
    """Minimise (1/m) Σ ln(1 + exp(−y_i f(x_i))) + (λ/2) ‖f‖², where f(x) = Σ α_i k(x_i, x).

    There must be two labels: the first of ``classes_`` is y = −1 and the second y = +1. With
    ``intercept=True`` an unpenalised b is added to f. ``fit`` sets ``alpha_`` and ``b_``.
    scikit-learn's ``C`` is 1/λm.

    >>> from kernellab import Gaussian
    >>> model = KernelLogistic(Gaussian(), lam=0.1).fit([0, 100], ["rind", "pulp"])
    >>> model.decision_function([0, 50]).round(6), model.predict_proba([0]).round(3)
    (array([1.177505, 0.      ]), array([[0.236, 0.764]]))
    """

    def __init__(self, kernel: Kernel, lam: float, intercept: bool = False) -> None:
        self.kernel = kernel
        self.lam = lam
        self.intercept = intercept

    def fit(self, X: PointsLike, y: ArrayLike) -> Self:
        """Solve λm α_i = y_i s(−y_i f(x_i)) by Newton's method; s is the sigmoid."""
        kernel, intercept = as_kernel(self.kernel), inputs.flag(self.intercept, "intercept")
        points = facts(kernel).points(X)
        classes, signs = two_classes(y, len(points))
        lam_m = inputs.finite(inputs.positive(self.lam, "lam") * len(points), "lam times m")
        origin = gram.origin(kernel, points) if intercept else None
        centred = gram.moved(points, origin)
        K = gram.gram_matrix(kernel, centred)
        if gram.negative_eigenvalue(kernel, K) is not None:
            raise ValueError(
                f"The Gram matrix of {kernel} is indefinite on these points, so the penalty can "
                "fall for ever and the risk has no minimum."
            )

        alpha, b = newton(K, signs, lam_m, intercept)

        self.classes_, self.alpha_, self.b_ = classes, alpha, b
        self._kernel, self._origin, self._centers, self._offset = kernel, origin, centred.copy(), b
        if origin is not None:  # b is what is left of f(0) after the sum over the points as given
            zero = np.zeros((1, len(origin)))
            at_zero = facts(kernel).expand(zero - origin, centred, alpha) + b
            self.b_ = (at_zero - facts(kernel).expand(zero, points, alpha)).item()
        self._remember_columns(X, points, kernel)
        return self

    def decision_function(self, X: PointsLike) -> Array:
        """f(x) at each point: the log-odds of the second class."""
        points = gram.moved(self._new_points(X), self._origin)
        return facts(self._kernel).expand(points, self._centers, self.alpha_) + self._offset

    def predict_proba(self, X: PointsLike) -> Array:
        """A row for each point, with the probabilities s(−f) and s(f) of the two ``classes_``."""
        return sigmoid(np.outer(self.decision_function(X), [-1, 1]))

    def predict(self, X: PointsLike) -> NDArray[Any]:
        """The second of ``classes_`` where f(x) > 0, and the first elsewhere."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(np.intp)]


def sigmoid(t: Array) -> Array:
    """s(t) = 1 / (1 + exp(−t)), without overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, -t)))


def newton(K: Array, y: Array, lam_m: float, intercept: bool) -> tuple[Array, float]:
    """α and b, by Newton steps that are halved until the risk falls by enough."""

    def risk(alpha: Array, b: float) -> float:  # m times the risk
        w = K @ alpha
        return float(np.logaddexp(0, -y * (w + b)).sum() + lam_m * (alpha @ w) / 2)

    alpha, b, settled = np.zeros(len(y)), 0.0, False
    for _ in range(MOST_STEPS):
        d, e, slope = _step(K, y, lam_m, intercept, alpha, b)
        now, t = risk(alpha, b), 1.0
        # So near the minimum a full step is safe, though the risk is too flat to show it.
        settled = abs(slope) <= (1e-12 + _round_off(K, alpha)) * now
        while not settled and t > 1e-9 and risk(alpha + t * d, b + t * e) > now + t * slope / 4:
            t /= 2
        alpha, b = alpha + t * d, b + t * e
        if settled or t <= 1e-9:
            break
    if not settled or _round_off(K, alpha) > ACCURACY:
        inputs.warn(
            "lam is too small for floating point with these kernel values, so the fit may be far "
            "from the minimum. Centre and scale the points, or raise lam."
        )
    return alpha, b


def _step(
    K: Array, y: Array, lam_m: float, intercept: bool, alpha: Array, b: float
) -> tuple[Array, float, float]:
    """Newton's changes d in α and e in b, and the slope of m times the risk along them.

    The weighted ridge system is multiplied through by the weights W, which may be 0:
    (WK + λmI) d + W1 e = y s(−yf) − λm α. With an intercept Σd = 0, and without one e = 0.
    """
    f = K @ alpha + b
    pull, W = y * sigmoid(-y * f), sigmoid(f) * sigmoid(-f)
    A, residual = W[:, None] * K, pull - lam_m * alpha
    A.flat[:: len(A) + 1] += lam_m + W * gram.EPS * 4 * K.diagonal()  # λm may be lost in WK
    d, v = np.linalg.solve(A, np.c_[residual, W]).T
    e = float((d.sum() + alpha.sum()) / v.sum()) if intercept else 0.0
    d = d - e * v
    return d, e, -float(residual @ (K @ d) + e * pull.sum())


def _round_off(K: Array, alpha: Array) -> float:
    """A bound on the round-off in f = Kα."""
    return gram.EPS * float(K.diagonal().max() * np.abs(alpha).sum())
