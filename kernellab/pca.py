"""Kernel principal component analysis: where the centred features vary most (chapter 10)."""

from typing import Self

import numpy as np

from kernellab import inputs
from kernellab.estimator import Transformer
from kernellab.inputs import Array, PointsLike
from kernellab.kernels.base import Kernel, points_for
from kernellab.numerics.linalg import largest_eigenpairs
from kernellab.solvers.expansion import ACCURACY, Expansion, too_coarse
from kernellab.solvers.gram import (
    Eigensystem,
    Gram,
    centre,
    check_definite,
    gram_matrix,
    relative_round_off,
)

_INDEFINITE = "Only positive variances are used, and their sum can exceed the total."


class KernelPCA(Transformer):
    """The coordinates z_j(x) = Σ_i α_ij k(x_i, x) − (its mean over the m training points).

    Column j of α is u_j / √(m λ_j), where λ_j and u_j are the eigenvalues and unit eigenvectors of
    JKJ / m, and J = I − 11ᵀ/m subtracts a mean. ``fit`` sets ``alpha_``, the λ_j as ``variances_``
    and the trace of JKJ / m as ``total_variance_``. scikit-learn's ``eigenvalues_`` are m λ_j.

    >>> from kernellab import Linear
    >>> pca = KernelPCA(Linear(), components=1).fit([[0, 0], [3, 4], [15, 20]])
    >>> pca.transform([[0, 0], [9, 12]]).round(6), pca.variances_.round(2)
    (array([[-10.],
           [  5.]]), array([116.67]))

    Signs are chosen so that the training point furthest along each component is on its positive
    side. Components of equal variance are determined only up to a rotation among themselves.
    One that does not exist, or has a negative variance, is returned as zeros with a warning.
    """

    def __init__(self, kernel: Kernel, components: int) -> None:
        self.kernel, self.components = kernel, components

    def fit(self, X: PointsLike, y: object = None) -> Self:
        """Find the components. Warns if there are too few, or if JKJ is indefinite."""
        kernel, points = self.kernel, points_for(self.kernel, X)
        if (wanted := inputs.whole(self.components, "components")) > (m := len(points)):
            raise ValueError(f"components is {wanted}, for only {m} point(s): n_samples = {m}.")
        gram = Gram(kernel, points, centred=True)
        K, size = gram.K, max(gram.K.max(), -gram.K.min())

        K /= m
        means = K.sum(axis=1)
        lam, U = largest_eigenpairs(centre(K), wanted)
        U = U - U.mean(axis=0)  # Σ_i u_ij = 0, which round-off spoils at small λ_j
        sections, total = gram.function(U, -means @ U), K.trace()  # Σ_i u_ij k(x_i, ·), centred
        check_definite(gram, _INDEFINITE, tolerance=relative_round_off(m, gram.precision) * size)
        if lam[-1] * ACCURACY <= gram.precision * size:
            gram.K = gram_matrix(kernel, gram.points)  # the first was centred in place
            lam, sections, total = _small_components(gram, wanted)
        z = sections / (_signs(sections.alpha) * np.sqrt(m * np.where(lam > 0, lam, np.inf)))

        self.kernel_, self.alpha_, self._function = kernel, z.alpha, z
        self.variances_, self.total_variance_ = lam, float(total)
        return self._fitted(X, points, kernel)

    def transform(self, X: PointsLike) -> Array:
        """One row of coordinates for each point, in bounded memory."""
        return self._output(self._f(X), X)

    def _features_out(self) -> int:
        return len(self.variances_)


def _signs(U: Array) -> Array:
    """The sign of each column's largest entry; among near ties, of the first."""
    largest = np.argmax(abs(U) >= (1 - 1e-6) * abs(U).max(axis=0), axis=0)
    return np.asarray(np.copysign(1, U[largest, np.arange(U.shape[1])]))


def _small_components(K: Gram, count: int) -> tuple[Array, Expansion, float]:
    """The λ_j, the sections and the trace again, where round-off in K could have decided them."""
    eigen, twin, m = Eigensystem.of(K), Eigensystem.of(K, twin=True), len(K.K)
    mu, other = (np.pad(np.maximum(e.mu, 0), (0, count))[:count] for e in (eigen, twin))
    chosen = np.eye(len(eigen.mu), count) * (mu > 0)
    sections = eigen.sections @ chosen
    misses = np.linalg.norm(sections(K.given) - eigen.U @ chosen * mu, axis=0)
    right = np.logical_and.accumulate(np.maximum(abs(mu - other), misses) <= 10 * ACCURACY * mu)
    if not right.all():
        fewer = f"Ask for at most {right.sum()}, or centre" if right.any() else "Centre"
        what = f"component {right.sum() + 1} under {K.kernel}"
        raise too_coarse(what, f"{fewer} and scale the points")
    if not mu.all():
        found = f"Only {np.count_nonzero(mu)} of the {count} components have a positive variance"
        inputs.warn(f"{found} under {K.kernel}; the others are returned as zeros. Ask for fewer.")
    return mu / m, sections, eigen.mu.sum() / m
