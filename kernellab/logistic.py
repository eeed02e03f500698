"""Kernel logistic regression: f(x) estimates the log-odds of the label +1 (chapter 12)."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kernellab import inputs
from kernellab.estimator import Classifier
from kernellab.inputs import Array, PointsLike
from kernellab.kernels.base import Kernel, points_for
from kernellab.labels import two_classes
from kernellab.machine import Parts, exact_parts, size_of_scores
from kernellab.numerics.box import taming
from kernellab.numerics.linalg import EPS
from kernellab.solvers.expansion import ACCURACY, Expansion, too_coarse
from kernellab.solvers.gram import Gram, check_definite

MOST_STEPS = 200


class KernelLogistic(Classifier):
    """Minimise (1/m) Σ ln(1 + exp(−y_i f(x_i))) + (λ/2) ‖f‖², where f(x) = Σ α_i k(x_i, x).

    There must be two labels: the first of ``classes_`` is y = −1 and the second y = +1.
    ``intercept=True`` adds a free b. ``fit`` sets ``alpha_`` and ``b_``. scikit-learn's ``C`` is
    1/λm.

    >>> from kernellab import Gaussian
    >>> model = KernelLogistic(Gaussian(), lam=0.1).fit([0, 100], ["rind", "pulp"])
    >>> model.decision_function([0, 50]).round(6), model.predict_proba([0]).round(3)
    (array([1.177505, 0.      ]), array([[0.236, 0.764]]))
    """

    def __init__(self, kernel: Kernel, lam: float, intercept: bool = False) -> None:
        self.kernel, self.lam, self.intercept = kernel, lam, intercept

    def fit(self, X: PointsLike, y: ArrayLike) -> Self:
        """Solve λm α_i = y_i s(−y_i f(x_i)) by Newton's method; s is the sigmoid."""
        kernel, points = self.kernel, points_for(self.kernel, X)
        intercept = inputs.flag(self.intercept, "intercept")
        classes, y = two_classes(y, len(points))
        lam_m = inputs.finite(inputs.positive(self.lam, "lam") * len(points), "lam times m")
        gram = Gram(kernel, points, centred=intercept)
        check_definite(gram, "The risk can fall for ever: it has no minimum.", fatal=True)

        def residual(alpha: Array, f: Array) -> Array:  # zero at the minimum
            return y * sigmoid(-y * f) - lam_m * alpha

        function, error = newton(residual, gram, y, lam_m, (gram.K[:, :0], gram.K, np.eye(0)))
        if not error <= ACCURACY / 10 and (parts := exact_parts(gram))[0].size:
            function, error = newton(residual, gram, y, lam_m, parts)
        if not error <= ACCURACY:
            raise too_coarse(f"the fit with {kernel}", "Centre and scale the points, or raise lam")

        self._function, self.classes_ = function, classes
        self.alpha_, self.b_ = function.alpha, float(function.intercept())
        return self._fitted(X, points, kernel)

    def decision_function(self, X: PointsLike) -> Array:
        """f(x) at each point: the log-odds of the second class."""
        return self._f(X)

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


def newton(
    equation: Callable[..., Array], gram: Gram, y: Array, lam_m: float, parts: Parts
) -> tuple[Expansion, float]:
    """f = Gα + Fw + b where K = FFᵀ + G, and its error, by steps that are halved as needed."""
    # A step changes α by d and w by e. Its ridge system is multiplied through by the weights W,
    # which may be 0: (WG + λmI) d + WFe = equation, and Fᵀ(α + d) = w + e.
    F, G, basis = parts
    n, lengths = F.shape[1], np.sqrt(np.abs(G.diagonal()))
    F = np.c_[F, np.ones((len(y), int(gram.centred)))]  # b is a weight that has no penalty
    penalty = 1.0 * (np.arange(F.shape[1]) < n)

    def risk(alpha: Array, w: Array) -> float:  # m times the risk
        loss = np.logaddexp(0, -y * ((g := G @ alpha) + F @ w)).sum()
        return float(loss + lam_m * (alpha @ g + w[:n] @ w[:n]) / 2)

    alpha, w = np.zeros(len(y)), np.zeros(F.shape[1])
    for step in range(MOST_STEPS):
        f = G @ alpha + F @ w
        residual, W, unit = equation(alpha, f), sigmoid(f) * sigmoid(-f), np.maximum(np.abs(f), 1)
        if step % 4 == 0:  # e = Pu, where the system for u is well scaled until W has changed much
            T = F @ (P := taming(F, W / lam_m, penalty))
        A, sides = W[:, None] * G, np.c_[residual, W[:, None] * T]
        A.flat[:: len(A) + 1] += lam_m + 4 * EPS * A.diagonal()  # λm may be lost in WG
        solved = np.linalg.solve(A, sides) if lengths.any() else sides / lam_m
        d, V = solved[:, 0], solved[:, 1:]
        B = T.T @ V + P[:n].T @ P[:n]
        B.flat[:: len(B) + 1] *= 1 + 16 * EPS  # so that round-off cannot make it singular
        u = np.linalg.solve(B, (alpha + d) @ T - w[:n] @ P[:n])
        d, e, t = d - V @ u, P @ u, 1.0
        change = G @ d + T @ u
        if (moved := np.max(np.abs(change) / unit)) > 0.01:  # a shorter step is safe
            slope = lam_m * (w[:n] @ e[:n] - alpha @ T @ u) - residual @ change
            now = (1 + 1e-12) * risk(alpha, w)
            while t > 1e-9 and risk(alpha + t * d, w + t * e) > now + t * slope / 4:
                t /= 2
        alpha, w = alpha + t * d, w + t * e
        terms = lengths * (lengths @ np.abs(alpha)) + np.abs(F) @ np.abs(w)  # in f, and then in Fe
        noise = EPS * np.max((terms + np.abs(T) @ (np.abs(alpha) @ np.abs(F) @ np.abs(P))) / unit)
        if moved <= 1e-6 + noise or t <= 1e-9:
            break
    function = gram.function(alpha, w[n:].sum(), basis @ w[:n] if n else None)
    moved += n and np.max(np.abs(function(gram.given) - G @ alpha - F @ w) / unit)
    return function, float(moved + noise) / max(size_of_scores(gram, f + change), EPS)
