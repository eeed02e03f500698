"""Measures on the line, and the operator (T f)(x) = ∫ k(x, y) f(y) dμ(y) on ever finer grids.

The line is cut into panels, and on each a function is the polynomial through its values at the
Gauss-Legendre nodes. That rule is very accurate for smooth integrands and poor across a kink or a
jump, so the panels that hold one are integrated again, piece by piece.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import leggauss, legvander
from numpy.typing import NDArray

from kernellab.inputs import Array, Finite, Positive, check_fields, whole
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import blocks
from kernellab.solvers.gram import gram_matrix

ORDER = 12  #: Nodes in one panel.
_NODES, _WEIGHTS = leggauss(ORDER)
_TO_LEGENDRE = np.linalg.inv(legvander(_NODES, ORDER - 1))
#: φ_j = Tφ_j / λ_j magnifies round-off by λ₁ / λ_j: below this fraction of λ₁ a term is lost.
ROUND_OFF = 1e-10
#: The grids tried in turn, as numbers of panels, and the most terms that the finest can hold.
_PANELS = (4, 8, 16, 32, 64, 128)
_MOST_TERMS = 300
#: The most that two grids may differ on an eigenvalue: as a share of λ₁, and of its own size.
_SETTLED, _USABLE = 1e-4, 1e-2


@dataclass(frozen=True)
class Interval:
    """Length (Lebesgue measure) on [a, b]: dμ = dx, with total mass b − a."""

    a: Finite
    b: Finite

    def __post_init__(self) -> None:
        check_fields(self)
        if not 0 < float(self.b) - self.a < np.inf:
            raise ValueError(f"An interval needs a < b, not a = {self.a} and b = {self.b}.")


@dataclass(frozen=True)
class Normal:
    """The normal distribution with this mean and standard deviation: total mass 1."""

    mean: Finite = 0
    sd: Positive = 1

    def __post_init__(self) -> None:
        check_fields(self)


class IntegralOperator:
    """T on a number of panels. A function f is the vector of f(x_i) √(w_i p(x_i)).

    Here x_i are the nodes, w_i their weights and p the measure's density, so that the dot product
    of two such vectors is the inner product of L²(μ). Far from zero the nodes would lose digits, so
    they are measured from ``origin``, and ``local`` is the kernel in those coordinates.
    """

    def __init__(self, k: Kernel, measure: Interval | Normal, panels: int) -> None:
        self.k, self.measure = k, measure
        t = np.linspace(-1, 1, panels + 1)
        if isinstance(measure, Interval):
            origin, edges = measure.a, (float(measure.b) - measure.a) * (t + 1) / 2
        else:
            # More panels also reach further, so that comparing two grids tests the tails as well.
            reach = (7 + np.log2(panels)) * measure.sd
            origin, edges = measure.mean, reach * np.sinh(2 * t) / np.sinh(2)
        self.origin, self.edges = float(origin), np.asarray(edges)
        self.local = k if facts(k).stationary else _Shifted(k, self.origin)
        nodes, weights = _gauss_legendre(self.edges[:-1], self.edges[1:])
        self.nodes, self.weights = nodes.ravel(), weights.ravel()
        self.root_mass: Array = np.sqrt(self.weights) * self._root_density(self.nodes)
        self.mass: Array = self.root_mass**2  # the measure's share for each node
        radius = _support_radius(self.local, self.edges[0], self.edges[-1])
        self.breaks = np.array([0.0] if radius is None else [-radius, 0, radius])

    def gram(self) -> Array:
        """k(x_i, x_j), corrected near a kink or a jump so that sums against ``mass`` are right."""
        K = self._rows(self.nodes) / self.root_mass
        return (K + K.T) / 2

    def apply(self, vectors: Array, x: Array) -> Array:
        """(T f)(x) at any points x, for the function f in each column of ``vectors``."""
        pieces = blocks(len(x), len(self.nodes) + 6 * ORDER**2)
        return np.concatenate([self._rows(x[rows] - self.origin) @ vectors for rows in pieces])

    def _rows(self, x: Array) -> Array:
        """The matrix that takes the vector of f to the values (T f)(x)."""
        panels = len(self.edges) - 1
        rows = (self.local(x, self.nodes) * self.root_mass).reshape(len(x), panels, ORDER)

        # k(x, ·) may be rough at x and at the ends of its support. Each such cut has a piece of
        # its panel on either side; a piece between two cuts belongs to the later one.
        cuts = np.clip(x[:, None] + self.breaks, self.edges[0], self.edges[-1])
        panel = np.searchsorted(self.edges[1:-1], cuts)
        low, high = self.edges[panel], self.edges[panel + 1]
        starts, stops = low.copy(), high.copy()
        shared = panel[:, 1:] == panel[:, :-1]
        starts[:, 1:][shared] = stops[:, :-1][shared] = cuts[:, :-1][shared]
        y, w = _gauss_legendre(np.stack([starts, cuts], -1), np.stack([cuts, stops], -1))
        y, w = y.reshape(*cuts.shape, -1), w.reshape(*cuts.shape, -1)

        integrand = _row_by_row(self.local, x, y) * self._root_density(y) * w
        local = 2 * (y - low[..., None]) / (high - low)[..., None] - 1
        moments = np.einsum("icn,icnd->icd", integrand, legvander(local, ORDER - 1))
        redone = moments @ _TO_LEGENDRE / np.sqrt(self.weights).reshape(panels, ORDER)[panel]
        each = np.arange(len(x))
        rows[each[:, None], panel] = 0
        for cut in range(len(self.breaks)):
            rows[each, panel[:, cut]] += redone[:, cut]
        return rows.reshape(len(x), -1)

    def _root_density(self, x: Array) -> Array:
        if isinstance(self.measure, Interval):
            return np.ones_like(x)
        z = x / self.measure.sd
        return np.asarray(np.exp(-(z**2) / 4) / np.sqrt(self.measure.sd * np.sqrt(2 * np.pi)))


@dataclass(frozen=True)
class _Shifted(Kernel):
    """k(x + by, x' + by), which goes by the name of k in an error."""

    kernel: Kernel
    by: float

    def matrix(self, X: Array, Y: Array) -> Array:
        return self.kernel.matrix(X + self.by, Y + self.by)

    def __repr__(self) -> str:
        return repr(self.kernel)


def _gauss_legendre(low: Array, high: Array) -> tuple[Array, Array]:
    """Nodes and weights on each interval from low to high, along a new last axis."""
    half = (high - low)[..., None] / 2
    return low[..., None] + half * (_NODES + 1), half * _WEIGHTS


def _row_by_row(k: Kernel, x: Array, y: Array) -> Array:
    """k(x[i], ·) at all the points y[i]."""
    own = y.reshape(len(x), -1)
    if facts(k).stationary:
        return k([0], (own - x[:, None]).ravel()).reshape(y.shape)
    values = np.empty_like(own)
    for start in range(0, len(x), 8):  # a kernel gives all pairs: small batches waste few
        batch = slice(start, start + 8)
        each = np.arange(len(x[batch]))
        values[batch] = k(x[batch], own[batch].ravel()).reshape(*2 * each.shape, -1)[each, each]
    return values.reshape(y.shape)


def _support_radius(k: Kernel, a: float, b: float) -> float | None:
    """The distance beyond which k(a, ·) is zero on [a, b], if it ends rather than fades."""
    low, high = a, b
    for attempt in range(6):
        y = np.linspace(low, high, 129)
        size = np.abs(k([a], y)[0])
        last = np.flatnonzero(size).max(initial=0)
        if attempt == 0 and (last == len(y) - 1 or size[last] <= 1e-30 * size.max()):
            return None
        low, high = y[last], y[min(last + 1, len(y) - 1)]
    return float(low - a)


class Refinement:
    """Iterate for the grids, and ``record`` the eigenpairs of each: it stops once they settle."""

    def __init__(self, k: Kernel, measure: Interval | Normal, terms: int) -> None:
        if not isinstance(measure, Interval | Normal):
            raise TypeError(f"measure must be Interval(a, b) or Normal(mean, sd), not {measure!r}.")
        self.k, self.measure, self.terms = k, measure, whole(terms, "terms", most=_MOST_TERMS)
        self.values: Array = np.zeros(0)

    def __iter__(self) -> Iterator[IntegralOperator]:
        for panels in (p for p in _PANELS if p * ORDER >= 2 * self.terms):
            self.T, first = IntegralOperator(self.k, self.measure, panels), len(self.values) == 0
            if first:  # this refuses an asymmetric candidate
                gram_matrix(self.T.local, self.T.nodes[::3, None])
            yield self.T
            if not first and self.seen and self.change[self.leading].max() <= _SETTLED:
                return

    def record(self, values: Array, vectors: Array) -> None:
        """Take the latest grid's ascending eigenvalues and their vectors."""
        size = np.abs(values)
        self.order = np.argsort(-size, kind="stable")
        self.leading, self.largest = self.order[: self.terms], size.max()
        self.visible = size > ROUND_OFF * self.largest
        # The spectra are matched from both ends: a finer grid adds eigenvalues near zero.
        before = np.sort(np.r_[self.values, np.zeros(len(values) - len(self.values))])
        self.change = abs(values - before) / np.where(self.visible, size, np.inf)
        self.values, self.vectors = values, vectors
        self.trace = float(self.T.mass @ facts(self.T.local).diagonal(self.T.nodes))
        # A kernel that slips between the nodes changes nothing, but its trace gives it away.
        self.seen = abs(self.trace) <= self.largest * len(values) / 3

    def trusted(self) -> NDArray[np.bool_]:
        """Which eigenvalues are resolved; an error if one that was asked for has not settled."""
        values, change, leading = self.values, self.change, self.leading
        # Two grids can agree by chance, so each end of the spectrum counts only up to a gap.
        settled = self.visible & (change <= _USABLE)
        from_below = np.logical_and.accumulate(settled & (values < 0))
        from_above = np.logical_and.accumulate((settled & (values > 0))[::-1])[::-1]
        trusted = from_above | (from_below & (from_below[0] and self._has_witness()))
        close = change * np.abs(values) <= _SETTLED * self.largest
        right = self.seen & (~self.visible | (trusted & close))[leading]
        if not right.all():
            fewer = f", or ask for terms={right.argmin()}" if right[0] else ""
            raise ValueError(
                f"{self.k} is too narrow or too rough under {self.measure}, or is not square "
                f"integrable: with {len(values):,} nodes, eigenvalue {right.argmin() + 1} has not "
                f"settled. Widen the kernel or narrow the measure{fewer}."
            )
        return np.asarray(trusted)

    def basis(self) -> Array:
        """The leading eigenvectors, chosen so that they do not depend on the solver's whims."""
        kept = self.order[: max(self.terms, self.visible.sum())]
        values, vectors = self.values[kept], self.vectors[:, kept]
        # Any rotation serves for a repeated eigenvalue. Order its eigenvectors by their spread
        # about the middle, which turns a periodic kernel's pairs into sines and cosines.
        spread = np.linspace(-1, 1, len(vectors))[:, None] ** 2
        apart = np.abs(np.diff(values)) > 1e-6 * np.abs(values[1:]) + 1e-14 * self.largest
        for group in np.split(np.arange(len(values)), np.flatnonzero(apart) + 1):
            if len(group) > 1 and group[0] < self.terms:
                V = vectors[:, group]
                vectors[:, group] = V @ np.linalg.eigh(V.T @ (spread * V)).eigenvectors
        V = vectors[:, : self.terms]
        return V * _signs(self.T, values[: self.terms], V)

    def _has_witness(self) -> bool:
        """Whether the lowest eigenvector also refutes the Gram matrix without its corrections."""
        a = self.T.root_mass * self.vectors[:, 0]
        form = a @ self.T.local(self.T.nodes) @ a
        return not facts(self.k).proved and bool(form < -ROUND_OFF * self.largest)


def _signs(T: IntegralOperator, values: Array, V: Array) -> Array:
    """The sign of each eigenfunction at the left end; if it vanishes there, of its first lobe."""
    size = np.abs(V).max(axis=0)
    first_lobe = V[np.argmax(np.abs(V) > 1e-3 * size, axis=0), np.arange(len(values))]
    # For a function of x − x', φ vanishes at the ends only if its derivative is an eigenfunction
    # with the same eigenvalue. So this sign can change only where two eigenvalues meet.
    image = T.root_mass[0] * T.apply(V, T.origin + T.edges[:1])[0]
    clear = np.abs(image) > size * (1e-5 * np.abs(values) + 1e-13 * abs(values[0]))
    return np.asarray(np.where(clear, np.sign(image) * np.sign(values), np.sign(first_lobe)))
