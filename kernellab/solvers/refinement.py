"""Ever finer grids for an integral operator, and which of its computed eigenpairs to believe."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from kernellab.inputs import Array, whole
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import facts
from kernellab.solvers.gram import gram_matrix
from kernellab.solvers.integral_operator import ORDER, IntegralOperator, Interval, Normal

#: φ_j = Tφ_j / λ_j magnifies round-off by λ₁ / λ_j: below this fraction of λ₁ a term is lost.
ROUND_OFF = 1e-10
#: The grids tried in turn, as numbers of panels, and the most terms that the finest can hold.
_PANELS = (4, 8, 16, 32, 64, 128)
_MOST_TERMS = 300
#: The most that two grids may differ on an eigenvalue: as a share of λ₁, and of its own size.
_SETTLED, _USABLE = 1e-4, 1e-2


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
        self.change = np.where(self.visible, _relative_change(self.values, values), 0)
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


def _relative_change(coarse: Array, fine: Array) -> Array:
    """Match two ascending spectra from both ends: a finer grid adds eigenvalues near zero."""
    padded = np.sort(np.r_[coarse, np.zeros(len(fine) - len(coarse))])
    return np.asarray(np.abs(fine - padded) / np.maximum(np.abs(fine), np.finfo(float).tiny ** 0.5))


def _signs(T: IntegralOperator, values: Array, V: Array) -> Array:
    """The sign of each eigenfunction at the left end; if it vanishes there, of its first lobe."""
    size = np.abs(V).max(axis=0)
    first_lobe = V[np.argmax(np.abs(V) > 1e-3 * size, axis=0), np.arange(len(values))]
    # For a function of x − x', φ vanishes at the ends only if its derivative is an eigenfunction
    # with the same eigenvalue. So this sign can change only where two eigenvalues meet.
    image = T.root_mass[0] * T.apply(V, T.origin + T.edges[:1])[0]
    clear = np.abs(image) > size * (1e-5 * np.abs(values) + 1e-13 * abs(values[0]))
    return np.asarray(np.where(clear, np.sign(image) * np.sign(values), np.sign(first_lobe)))
