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
from kernellab.solvers.components import leading_components
from kernellab.solvers.gram import Gram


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
    One that does not exist, or has a negative variance, is returned as zeros with a warning. One
    whose variance is lost in round-off is a ``RoundOffError``.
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

        # Column j of ``sections`` is the function Σ_i u_ij k(x_i, ·), less its mean.
        K = Gram(kernel, points, centred=True)
        lam, sections, total = leading_components(K, wanted)
        z = sections / np.sqrt(m * np.where(lam > 0, lam, np.inf))

        self.kernel_, self.alpha_, self._function = kernel, z.alpha, z
        self.variances_, self.total_variance_ = lam, total
        self._remember_columns(X, points, kernel)
        return self

    def transform(self, X: PointsLike) -> Array:
        """One row of coordinates for each point, in bounded memory."""
        points = self._new_points(X)
        return self._output(self._function(points), X)

    def _features_out(self) -> int:
        return len(self.variances_)
