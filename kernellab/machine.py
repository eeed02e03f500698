"""What the three support vector machines share: the solution of their dual, or else a refusal.

The gap is no test of a solution, since K may have rounded away what mattered. The test is the error
in the conditions for an optimum, in the units of f, plus a bound on the round-off in f itself.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from kernellab import smo
from kernellab.estimator import Estimator
from kernellab.inputs import Array
from kernellab.kernels.facts import facts
from kernellab.numerics.box import row_sizes, taming
from kernellab.numerics.linalg import EPS
from kernellab.solvers.expansion import ACCURACY, Expansion, split, too_coarse
from kernellab.solvers.gram import Gram, check_definite, gram_matrix

Parts = tuple[Array, Array, Array]
TESTED_POINTS = 4_000  #: The most that are tested for definiteness, at a cost of their cube.


class Machine(Estimator):
    """An estimator whose f(x) = Σ β_i k(x_i, x) + b comes from a dual."""

    b_: Any
    _function: Expansion

    def _maximise(
        self, gram: Gram, p: Array, low: Array | float, high: Array, start: Array | None = None
    ) -> tuple[smo.Dual, float]:
        """Maximise pᵀβ − ½ βᵀKβ for low ≤ β ≤ high, holding Σβ. Store f, and give its error."""
        kernel, C, w = gram.kernel, high - low, None

        def size(dual: smo.Dual) -> float:
            return max(self._size_of_f(gram, dual), dual.noise())

        # The solver needs finite bounds, and past this ceiling no digit of f would be left.
        typical = np.sort(np.abs(gram.K.diagonal()))[len(gram.K) // 2] or row_sizes(gram.K).max()
        ceiling = 1e12 * float(np.abs(p).max() or np.inf) / max(float(typical), 1e-250)
        dual = smo.solve(gram.K, np.where(high > 0, 1, -1), np.minimum(C, ceiling), p, start)
        error = dual.error(C) / size(dual)
        if error > ACCURACY / 1000:
            dual, w, error = _by_features(gram, dual, C, start, size) or (dual, w, error)

        beta, refusal = dual.by_point(), None if error <= ACCURACY else self._refusal(gram, dual)
        if not facts(kernel).proved:
            tested = np.argsort(-np.abs(beta), kind="stable")[:TESTED_POINTS]
            doubt = refusal or "The fit may be a local optimum: a zero duality gap proves nothing."
            check_definite(gram, str(doubt), bool(refusal), gram.K[np.ix_(tested, tested)])
        if refusal:
            raise refusal

        support, b = np.flatnonzero(beta), float(sorted([dual.offset(), *dual.offsets()])[1])
        self._function = Expansion(kernel, gram.points[support], beta[support], b, gram.origin, w)
        self.support_, self.b_ = support, float(self._function.intercept())
        self.duality_gap_ = dual.gap(C)
        return dual, error

    def _size_of_f(self, gram: Gram, dual: smo.Dual) -> float:
        """The unit in which an error in f is judged."""
        return max(dual.size, float(np.ptp(dual.targets - dual.gradient)))

    def _refusal(self, gram: Gram, dual: smo.Dual) -> ValueError:
        return too_coarse(f"the fit with {gram.kernel}", "Centre and scale the points, or lower C")


def exact_parts(gram: Gram) -> Parts:
    """F, G and V, where K = FFᵀ + G and the rows of F are exact features, in the basis V."""
    F, rest = split(gram.kernel, gram.points)
    G = (gram_matrix(rest, gram.points) if rest else 0 * gram.K) if F.size else gram.K
    if F.shape[1] <= len(F):  # more features than points are cut down to their span
        return F, G, np.eye(F.shape[1])
    order = np.argsort(-np.abs(F).max(axis=0))  # large ones first, or small ones lose their digits
    V, R = np.linalg.qr(F.T[order])
    return R.T, G, V[np.argsort(order)]


def spread(gram: Gram) -> float:
    """The largest ‖Φ(x_i) − Φ(x_1)‖², as K has it; infinite if there is no difference to lose."""
    K, X = gram.K, gram.points
    found = float(np.abs(K[0, 0] + K.diagonal() - 2 * K[0]).max())
    differ = found or (X.ndim == 2 and np.ptp(X, axis=0).any() and not facts(gram.kernel).constant)
    return found if differ else np.inf


def size_of_scores(gram: Gram, f: Array) -> float:
    """A classifier's unit is 1. But where K is all but constant, even the sign of f is in doubt."""
    flat = spread(gram) * ACCURACY < EPS * gram.K[0, 0]
    return min(1, float(np.abs(f).max())) if flat else 1


def _by_features(
    gram: Gram, dual: smo.Dual, C: Array, start: Array | None, size: Callable[[smo.Dual], float]
) -> tuple[smo.Dual, Array, float] | None:
    """A better dual, w and the error, from the exact features F in K = FFᵀ + G, if they settle."""
    # On large features the terms of w = Fᵀβ cancel, so w is kept apart and improved in rounds: the
    # proximal point method (Rockafellar, 1976). Each adds to the primal a slight cost for moving
    # Fw, which puts smaller features T in the place of F. Once w rests, it does nothing.
    F, G, V = exact_parts(gram)
    if not F.size:
        return None
    p, total, point = dual.targets, dual.total, np.arange(len(C)) % len(F)
    w, error = dual.by_point() @ F, dual.error(C) / size(dual)

    def tame(pull: Array) -> tuple[Array, Array, Array]:
        """The mean of F, P and T, if each point resists in proportion to its ``pull``."""
        mean = np.average(F, 0, pull if pull.any() else None)
        P = taming(F - mean, pull / (1e6 * size(dual)))  # this leaves f ten digits
        return mean, P, (F - mean) @ P

    for _ in range(12):
        top, last, rough = dual.alpha.max(), error, error > ACCURACY
        mean, P, T = tame(np.abs(dual.by_point()) + rough * top / 1000)  # any point may yet count
        w = w + P @ (P.T @ (total * mean - w))
        problem = p - ((F - mean) @ w)[point], start if rough else dual.beta
        dual = smo.solve(T @ T.T + G, dual.y, np.minimum(C, 1e6 * top), *problem)
        beta, free = dual.by_point(), dual.free()
        w += P @ (beta @ T)
        if len(free):  # at these g is one number, which gives back the last digits of w
            g = (p - (F @ w + G @ beta)[point])[free]
            w += P @ np.linalg.lstsq(T[point[free]] - T[point[free[0]]], g - g[0], 1e-4)[0]
        dual.targets, dual.gradient = p, p - (F @ w + G @ beta)[point]
        noise = EPS * (np.abs(F[beta != 0]) @ np.abs(w)).max(initial=0)
        error = (dual.error(C) + noise) / size(dual)
        if error < 1e-8 or last / 2 < error <= ACCURACY:
            # Only the free points hold f in place. If it could still slide, w has not settled.
            mean, P, T = tame(np.bincount(point[free], minlength=len(F)) * dual.alpha.max())
            slide = np.abs(T @ (P.T @ (beta @ (F - mean) + total * mean - w))).max() / size(dual)
            terms = np.abs(T) @ (np.abs(beta) @ np.abs(F - mean) @ np.abs(P)) / size(dual)
            if slide <= min(1e-8 + error + 64 * EPS * terms.max(), ACCURACY - error):
                lost = np.abs(gram.function(beta, 0, V @ w)(gram.given) - F @ w - G @ beta).max()
                return dual, V @ w, float(error + slide + lost / size(dual))
    return None
