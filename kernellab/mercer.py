"""Mercer's expansion k(x, x') = Σ λ_j φ_j(x) φ_j(x'), from the eigenpairs of T (chapter 2)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kernellab.inputs import Array, as_vector
from kernellab.kernels.base import Kernel
from kernellab.solvers.integral_operator import IntegralOperator, Interval, Normal, Refinement
from kernellab.solvers.probes import on_vectors


@dataclass(frozen=True, eq=False, repr=False)
class MercerExpansion:
    """The leading eigenvalues and eigenfunctions of T, largest absolute value first.

    ``resolved`` marks the terms that can be trusted; the others have eigenvalue 0 and the zero
    function in their place. ``lowest`` is the most negative eigenvalue found, among the leading
    terms or beyond them, and 0 if there is none. ``trace`` is ∫ k(x, x) dμ(x).
    """

    eigenvalues: Array
    resolved: NDArray[np.bool_]
    lowest: float
    trace: float
    _operator: IntegralOperator
    _vectors: Array

    def eigenfunctions(self, x: ArrayLike) -> Array:
        """φ_j(x) = (Tφ_j)(x) / λ_j, as an (n, terms) matrix; orthonormal in L²(μ).

        The formula also extends φ_j beyond an interval. Each starts out positive from the left, so
        as a width moves, column j jumps only where two eigenvalues cross in size, or, under a
        normal measure, where the first visible lobe fades out.
        """
        images = self._operator.apply(self._vectors, as_vector(x, "x"))
        return np.divide(images, self.eigenvalues, out=np.zeros_like(images), where=self.resolved)

    def features(self, x: ArrayLike) -> Array:
        """Mercer's feature map √λ_j φ_j(x), as an (n, terms) matrix."""
        if self.lowest < 0:
            cause = f"{self._operator.k} has the negative eigenvalue {_text(self.lowest)}"
            raise ValueError(f"{cause}: it is not a kernel, so it has no feature map.")
        return np.sqrt(self.eigenvalues) * self.eigenfunctions(x)

    def __repr__(self) -> str:
        found, terms = self.eigenvalues[self.resolved], len(self.eigenvalues)
        listed = ", ".join([*map(_text, found[:4]), *["…"] * (len(found) > 4)])
        subject = f"{self._operator.k} under {self._operator.measure}"
        text = f"{subject} has eigenvalues {listed}" if listed else f"{subject} has no terms"
        lost = f", {terms - len(found)} unresolved: zero, or too small to compute"
        text += f" ({terms} term{'s' * (terms > 1)}{lost * (len(found) < terms)})."
        if self.lowest < 0:
            text += f" The eigenvalue {_text(self.lowest)} is negative: not a kernel."
        return text


def mercer_expansion(k: Kernel, measure: Interval | Normal, terms: int = 10) -> MercerExpansion:
    """Solve ∫ k(x, y) φ(y) dμ(y) = λ φ(x) on the line, for the ``terms`` largest eigenvalues.

    On nodes x_i of mass w_i the equation reads Σ_l K_il w_l φ(x_l) = λ φ(x_i). So the vector of
    the √w_i φ(x_i) is an eigenvector of the symmetric matrix √w_i K_il √w_l.

    The grid is refined until two grids agree on each eigenvalue, to 1e-4 of the largest and to 1 %
    of its own size. If they never do, that is an error. A term below 1e-10 of the largest is lost
    in round-off, and is marked as unresolved. A candidate's negative eigenvalues are kept.

    >>> from kernellab import Box, Min
    >>> mercer_expansion(Min(), Interval(0, 1), terms=3)
    Min() under Interval(a=0, b=1) has eigenvalues 0.4053, 0.04503, 0.01621 (3 terms).
    >>> round(mercer_expansion(Box(), Interval(0, 4)).lowest, 3)
    -0.346
    """
    grids = Refinement(on_vectors(k, "Mercer's expansion"), measure, terms)
    for grid in grids:
        K, root_w = grid.gram(), np.sqrt(grid.mass)
        eigenvalues, eigenvectors = np.linalg.eigh(root_w[:, None] * K * root_w)
        grids.record(eigenvalues, eigenvectors)
    trusted = grids.trusted()
    values = np.where(trusted, grids.values, 0)
    leading, lowest = grids.leading, float(values.min(initial=0))
    terms_found = values[leading], trusted[leading]
    return MercerExpansion(*terms_found, lowest, grids.trace, grids.T, grids.basis())


def _text(value: float) -> str:
    return f"{value:.4g}".replace("e-0", "e-").replace("-", "−")
