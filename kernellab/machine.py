"""What the three support vector machines share: keeping round-off out of f, and saying if it is in.

They solve their duals with ``smo``, and predict with f(x) = Σ β_i k(x_i, x) + b.
"""

from typing import Any

import numpy as np

from kernellab import inputs, smo
from kernellab.estimator import Estimator
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.box import largest_entry
from kernellab.solvers import gram

#: A fit warns if its relative duality gap is larger than this.
GAP = 1e-8
#: The most that α · max K may be: f is a sum of such terms, and keeps about three digits there.
LARGEST_TERM = 1e12
#: The most points on which a candidate is tested for definiteness, which costs their number cubed.
TESTED_POINTS = 4_000


def usable(C: float, K: Array, weights: Array, size_of_f: float = 1) -> float:
    """C, or less if multipliers that large would leave no digits in f."""
    return min(C, LARGEST_TERM / largest_entry(K) * size_of_f / float(weights.max()))


class Machine(Estimator):
    """An estimator that keeps the solution of a dual as the function f."""

    #: What to do when round-off spoils a fit.
    _remedy = "rescale the points or lower C"
    #: The weights of the kernel's own features, where they are more exact than β.
    _w: Array | None = None
    _offset: float
    b_: Any

    def _keep(
        self, dual: smo.Dual, C: float, kernel: Kernel, points: Points, origin: Array | None
    ) -> Array:
        """Store f, ``support_``, ``b_`` and ``duality_gap_``, and return each point's β."""
        centred, w = gram.moved(points, origin), None
        beta: Array = dual.beta.reshape(-1, len(points)).sum(axis=0)
        support = np.flatnonzero(beta)
        # f may be spoilt even if the gap happens to be 0.
        spoilt = dual.noise() > GAP / 25 * dual.size or dual.gap(C) > GAP / 100
        if spoilt and (F := facts(kernel).features(centred)) is not None:
            w = _refine_w(dual, beta @ F, F)
        indefinite = not facts(kernel).proved and _is_indefinite(kernel, dual.K, np.abs(beta))
        gap = dual.gap(C)
        _report(dual, C, gap, kernel, indefinite, self._remedy)

        self.support_, self.duality_gap_, self.b_ = support, gap, dual.offset()
        self._kernel, self._origin, self._offset = kernel, origin, self.b_
        self._centers, self._beta, self._w = centred[support], beta[support], w
        if origin is not None:  # b is what is left of f(0) after the sum over the points as given
            zero = np.zeros((1, len(origin)))
            self.b_ = (
                self._at(zero) - facts(kernel).expand(zero, points[support], self._beta)
            ).item()
        return beta

    def _f(self, X: PointsLike) -> Array:
        return self._at(self._new_points(X))

    def _at(self, points: Points) -> Array:
        points = gram.moved(points, self._origin)
        if self._w is None:
            return facts(self._kernel).expand(points, self._centers, self._beta) + self._offset
        return gram.through_features(self._kernel, points, self._w) + self._offset


def _is_indefinite(kernel: Kernel, K: Array, importance: Array) -> bool:
    """Whether K, on the most important points, has an eigenvalue too negative for round-off."""
    tested = np.argsort(-importance, kind="stable")[:TESTED_POINTS]
    K = K[np.ix_(tested, tested)]
    return not gram.has_no_negative_eigenvalue(K, gram.round_off(K, facts(kernel).precision))


def _refine_w(dual: smo.Dual, w: Array, F: Array) -> Array:
    """w = Σ β_i Φ(x_i), freed of round-off; ``dual.gradient`` is changed to match.

    On huge features F the terms of w nearly cancel. The digits lost are recovered from the free
    support vectors, at each of which the target less ⟨w, Φ(x)⟩ is one number, b.
    """
    free = dual.free()
    if len(free) > 1:
        rows = F[free % len(F)]
        g = dual.targets[free] - rows @ w
        w += np.linalg.lstsq(rows[1:] - rows[0], g[1:] - g[0], rcond=1e-8)[0]
    dual.gradient = np.ravel(dual.targets.reshape(-1, len(F)) - F @ w)
    return w


def _report(
    dual: smo.Dual, C: float, gap: float, kernel: Kernel, indefinite: bool, remedy: str
) -> None:
    """Say so if ``dual`` is anything less than the solution for the C that was asked for."""
    capped = dual.C < C and np.count_nonzero(dual.beta) > len(dual.free())
    if np.isinf(C) and (capped or gap >= 1):
        cause = "its Gram matrix is indefinite" if indefinite else "any margin is lost in round-off"
        raise ValueError(
            f"The classes are not separable with {kernel}, or {cause}: "
            "there is no hard margin. Use a finite C."
        )
    if indefinite:
        message = (
            f"The Gram matrix of {kernel} is indefinite on these points, so the problem is not "
            "convex: the fit need not be the optimum, and a zero duality gap proves nothing."
        )
    elif capped:
        message = (
            f"C = {C:g} is too large for floating point with kernel values up to {dual.scale:.1g}. "
            f"This is the fit for C = {dual.C:.1g}, with a duality gap of {gap:.1g}: {remedy}."
        )
    elif not gap <= GAP:
        message = (
            f"The solver stopped at a relative duality gap of {gap:.1g}, short of {GAP:g}, "
            f"because of round-off: {remedy}."
        )
    else:
        return
    inputs.warn(message)
