"""The checked Gram matrix that every estimator starts from, and its eigenvalues despite round-off.

Repeated points are merged, so that their eigenvalues are exactly zero, and the part of a kernel
that has features is factorised from those, and never squared.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points
from kernellab.kernels import Kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import EPS, cholesky, factorise, reflect, symmetrise
from kernellab.solvers.expansion import ACCURACY, Expansion, split, too_coarse
from kernellab.solvers.probes import Noise


class Gram:
    """The matrix ``K`` of a kernel on checked points, and the functions that they span.

    A method with a free offset, or that centres the features, may ask for ``centred`` points: far
    from zero, inner products round away the differences between them.
    """

    def __init__(self, kernel: Kernel, points: Points, centred: bool = False) -> None:
        known = facts(kernel)
        movable = centred and known.stationary_increments and not known.stationary
        self.kernel, self.given, self.centred = kernel, points, centred
        self.origin = np.median(points, axis=0) if movable else None
        self.points = points - self.origin if movable else points.copy()
        self.K, self.precision = gram_matrix(kernel, self.points), known.precision

    def function(self, alpha: Array, b: Array | float = 0.0, w: Array | None = None) -> Expansion:
        """Σ_i α_i k(x_i, ·) + b."""
        return Expansion(self.kernel, self.points, alpha, b, self.origin, w)


def check_definite(
    gram: Gram, consequence: str, fatal: bool = False, K: Array | None = None, tolerance: float = 0
) -> bool:
    """Whether K, by default gram's own, is positive semidefinite. If not, warn or raise."""
    if (known := facts(k := gram.kernel)).proved:
        return True
    tolerance = max(round_off(K := gram.K if K is None else K, gram.precision), tolerance)
    if cholesky(K, tolerance) is not None or (lowest := np.linalg.eigvalsh(K)[0]) >= -tolerance:
        return True
    if known.on_vectors and not known.stationary:  # its formula may cancel, and hide round-off
        X = 1.00001 * gram.points[np.argsort(-abs(gram.K[0]))[:12]]  # off any jump that they are on
        if -lowest / (10 * len(K)) < Noise(k, X.shape[1])(X) < (size := abs(K).max()):
            if -lowest > 1e-7 * size:
                raise too_coarse(f"the values of {k}", "Rewrite it so that it does not cancel")
            gram.precision = max(gram.precision, -lowest / size)
            return True
    cause = f"The Gram matrix is indefinite (it has the eigenvalue {lowest:.3g}), so {k} is not"
    if fatal:
        raise ValueError(f"{cause} a kernel. {consequence}")
    inputs.warn(f"{cause} a kernel. {consequence}")
    return False


def gram_matrix(kernel: Kernel, points: Points) -> Array:
    """A new matrix K_ij = k(x_i, x_j): finite, within the size limit, and symmetric."""
    K = kernel(points)
    if not facts(kernel).proved and symmetrise(K):
        raise ValueError(f"{kernel} is not symmetric: k(x, x') and k(x', x) differ.")
    return K


def centre(K: Array) -> Array:
    """K itself, changed into the Gram matrix of the features less their mean."""
    K -= K.mean(axis=0)
    K -= K.mean(axis=1, keepdims=True)
    return K


def round_off(K: Array, precision: float = EPS) -> float:
    """The size below which an eigenvalue of K cannot be told from zero."""
    return relative_round_off(len(K), precision) * (float(np.linalg.norm(K, np.inf)) or 1.0)


def relative_round_off(m: int, precision: float) -> float:
    """The same for any Gram matrix of m points, as a share of its largest eigenvalue."""
    return max(m * EPS, 16 * EPS, 4 * precision)


@dataclass(frozen=True, eq=False)
class Eigensystem:
    """K = U diag(μ) Uᵀ with μ descending, or JKJ if K is centred. It is zero across U's columns.

    ``sections`` has the function Σ_i U_ij k(x_i, ·) for each column j, less its mean if centred.
    ``hidden`` is the size of an eigenvalue that round-off may have hidden, or 0 if none is near it.
    """

    K: Gram
    mu: Array
    U: Array
    sections: Expansion
    hidden: float

    @classmethod
    def of(cls, K: Gram, shift: float = 0, twin: bool = False, resolved_only: bool = False) -> Self:
        """Good enough for K + shift·I. With ``resolved_only``, every μ is above round-off."""
        first, group = distinct(K.points)
        (F, G), plain = _parts(K, first, shift), len(first) == len(group) and not K.centred
        root, precision = np.sqrt(np.bincount(group)), K.precision
        if twin:  # equal features are equal in truth, and stay so; equal values of G need not be
            F = F * (1 + 4 * EPS * np.sin(1e18 * np.frexp(F)[0]))
            rng, error = np.random.default_rng(0), max(4 * EPS, precision)
            G = None if G is None else G * rng.normal(1, error, G.shape)

        def reduced(A: Array) -> Array:  # in a basis of the vectors that can be eigenvectors
            return reflect(root[:, None] * (A - A[0]), root)[1:] if K.centred else root[:, None] * A

        mu, U, w, hidden = np.empty(0), np.empty((len(first) - K.centred, 0)), None, 0.0
        if G is not None:
            mu, U = np.linalg.eigh(G if plain else reduced(reduced(G).T))
            size = max(abs(mu).max(initial=0), 0 if plain else abs(G).max())
            lost = abs(mu) <= relative_round_off(len(G), precision) * size
            if shift == 0 and (lost | (abs(mu) > 1e-6 * size)).all() and _may_vanish(K, size):
                mu[lost] = 0  # a clear gap parts them from the others
            elif abs(mu).min(initial=np.inf) < 1e4 * precision * size:
                hidden = abs(mu[lost]).max(initial=precision * size)
            kept = np.flatnonzero(~lost & (mu > 0) if resolved_only else mu)[::-1]
            mu, U = mu[kept], U.take(kept, axis=1)
        if F.size:  # G has features too, on these points
            U, s, V = factorise(F := np.hstack([reduced(F), U * np.sqrt(abs(mu))]), shift == 0)
            if len(s) and s[-1] < 1e5 * EPS * s[0]:
                hidden += (100 * EPS * s[0]) ** 2
            if resolved_only:
                error = np.linalg.norm(abs(F @ V - U * s) + EPS * abs(F) @ abs(V), axis=0)
                hidden += (s + error)[~(kept := error < ACCURACY * s)].max(initial=0) ** 2
                U, s, V = U[:, kept], s[kept], V[:, kept]
            mu, w = s**2, V[: len(V) - len(mu)] * s
        if K.centred:
            U = reflect(np.vstack([np.zeros(len(mu)), U]), root)
        f = K.function(U := U if plain else (U / root[:, None])[group], 0.0, w)
        return cls(K, mu, U, replace(f, b=-f(K.given).mean(axis=0)) if K.centred else f, hidden)


def _parts(K: Gram, first: Points, shift: float) -> tuple[Array, Array | None]:
    """F and G, or no G, with FFᵀ + G the Gram matrix of some points. F may have no columns."""
    F, rest = split(K.kernel, K.points[first])
    blurred = EPS * np.abs(K.K.trace()) > 1e-7 * shift
    if rest is None and (blurred or F.shape[1] < len(F)):
        return F, None
    if rest is not None and blurred and F.size:
        G = gram_matrix(rest, K.points[first])
        if facts(rest).proved or cholesky(G, round_off(G)) is not None:
            return F, G
    return F[:, :0], K.K if len(first) == len(K.K) else K.K[np.ix_(first, first)]


def _may_vanish(K: Gram, size: float) -> bool:
    """Whether an eigenvalue may be 0, and not a radial kernel's or a small step's that K lost."""
    if K.points.ndim < 2:  # counts of parts will do, but not a table that may have lost digits
        whole = size < 1e9 and not (K.K % 1).any()
        return whole or (K.points.dtype == object and facts(K.kernel).proved)
    steps = np.diff(np.sort(K.points, axis=0), axis=0)
    radial = (facts(k).radial_profile(2) or facts(k).whitened() for k in facts(K.kernel).summands())
    return not any(radial) and not ((steps > 0) & (steps**2 < 1e-10 * size)).any()


def distinct(points: Points) -> tuple[Points, Points]:
    """The index of each point's first occurrence, in order, and where each point is among those."""
    if points.ndim == 2 and len(set(points[:, 0].tolist())) == len(points):  # the usual case
        return np.arange(len(points)), np.arange(len(points))
    first: dict[object, int] = {}
    owners = []
    for i, x in enumerate(points.tolist() if points.dtype != object else points):
        try:
            owners.append(first.setdefault(tuple(x) if points.ndim == 2 else (type(x), x), i))
        except TypeError:  # what cannot be hashed equals only itself
            owners.append(first.setdefault(id(x), i))
    return np.unique(owners, return_inverse=True)
