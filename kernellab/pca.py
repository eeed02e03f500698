"""Kernel principal component analysis (chapter 10).

The features are centred, and projected on the directions of the RKHS in which they vary most.
"""

from typing import Self

import numpy as np

from kernellab import inputs
from kernellab.estimator import Transformer
from kernellab.inputs import Array, PointsLike
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.eigen import largest_eigenpairs
from kernellab.solvers import gram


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
    One whose variance is negative, or cannot be told from zero, is returned as zeros.
    """

    def __init__(self, kernel: Kernel, components: int) -> None:
        self.kernel = kernel
        self.components = components

    def fit(self, X: PointsLike, y: object = None) -> Self:
        """Find the components. Warns if there are too few, or if JKJ is indefinite."""
        kernel = as_kernel(self.kernel)
        points, wanted = facts(kernel).points(X), inputs.whole(self.components, "components")
        if wanted > (m := len(points)):
            raise ValueError(
                f"components is {wanted}, but there are only {m} point(s) (n_samples = {m})."
            )
        origin = gram.origin(kernel, points)
        centres = gram.moved(points, origin).copy()
        K = gram.gram_matrix(kernel, centres)
        round_off = gram.relative_round_off(m, facts(kernel).precision) * max(K.max(), -K.min())

        K /= m
        row_means = K.sum(axis=1)
        lam, U = largest_eigenpairs(gram.centre(K), wanted)  # of JKJ / m
        U = _fix_signs(U - U.mean(axis=0))  # Σ_i u_ij = 0, which round-off spoils at small λ_j
        real = lam > round_off
        alpha = U / np.sqrt(m) / np.sqrt(np.where(real, lam, np.inf))  # u_j / √(m λ_j)
        _warn_of_shortfall(kernel, K, real, round_off)

        self.kernel_, self.alpha_ = kernel, alpha
        self.variances_, self.total_variance_ = np.where(real, lam, 0.0), float(K.trace())
        self._origin, self._centres, self._means = origin, centres, row_means @ alpha
        self._remember_columns(X, points, kernel)
        return self

    def transform(self, X: PointsLike) -> Array:
        """One row of coordinates for each point, in bounded memory."""
        points = gram.moved(self._new_points(X), self._origin)
        return self._output(
            facts(self.kernel_).expand(points, self._centres, self.alpha_) - self._means, X
        )

    def _features_out(self) -> int:
        return len(self.variances_)


def _fix_signs(U: Array) -> Array:
    """Make each column's largest entry positive; among near ties, the first."""
    largest = np.argmax(abs(U) >= (1 - 1e-6) * abs(U).max(axis=0), axis=0)
    return np.asarray(U * np.sign(U[largest, np.arange(U.shape[1])]))


def _warn_of_shortfall(kernel: Kernel, K: Array, real: Array, round_off: float) -> None:
    if (lowest := gram.negative_eigenvalue(kernel, K, round_off)) is not None:
        inputs.warn(
            f"The centred Gram matrix is indefinite (it gives the variance {lowest:.3g}), so "
            f"{kernel} is not a kernel. Only positive eigenvalues are used, and their sum can "
            "exceed the total variance."
        )
    if not real.all():
        inputs.warn(
            f"Only {real.sum()} of the {len(real)} components have a variance above round-off "
            f"under {kernel}; the others are returned as zeros. Ask for fewer, or centre and "
            "scale the points."
        )
