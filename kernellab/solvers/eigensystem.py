"""The eigenvalues of a Gram matrix, with all the digits that the kernel and the points can give.

Repeated points are merged, so that their eigenvalues are exactly zero, and the part of a kernel
that has features is factorised from those, and never squared.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from kernellab.inputs import Array, Points
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import EPS, cholesky, factorise, reflect
from kernellab.solvers.expansion import Expansion, split
from kernellab.solvers.gram import Gram, gram_matrix, relative_round_off, round_off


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
        F, G = _parts(K, first, shift)
        root, precision = np.sqrt(np.bincount(group)), facts(K.kernel).precision
        if twin:  # equal features are equal in truth, and stay so; equal values of G need not be
            F = F * (1 + 4 * EPS * np.sin(1e18 * np.frexp(F)[0]))
            rng, error = np.random.default_rng(0), max(4 * EPS, precision)
            G = None if G is None else G * rng.normal(1, error, G.shape)

        def reduced(A: Array) -> Array:  # in a basis of the vectors that can be eigenvectors
            return reflect(root[:, None] * (A - A[0]), root)[1:] if K.centred else root[:, None] * A

        mu, U, w, hidden = np.empty(0), np.empty((len(first) - K.centred, 0)), None, 0.0
        if G is not None:
            mu, U = (part[..., ::-1] for part in np.linalg.eigh(reduced(reduced(G).T)))
            size = max(abs(mu).max(initial=0), abs(G).max())
            lost = abs(mu) <= relative_round_off(len(G), precision) * size
            if abs(mu).min(initial=np.inf) < 1e4 * precision * size:
                hidden = abs(mu[lost]).max(initial=precision * size)
            kept = ~lost & (mu > 0) if resolved_only else mu != 0
            mu, U = mu[kept], U[:, kept]
        if F.size:  # G has features too, on these points
            U, s, V = factorise(np.hstack([reduced(F), U * np.sqrt(abs(mu))]), shift == 0)
            mu, w = s**2, V[: F.shape[1]] * s
            if len(s) and s[-1] < 1e5 * EPS * s[0]:
                hidden += (100 * EPS * s[0]) ** 2
        if K.centred:
            U = reflect(np.vstack([np.zeros(len(mu)), U]), root)
        U = (U / root[:, None])[group]
        f = K.function(U, 0.0, w)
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
