"""Is a matrix positive semidefinite, once round-off is allowed for?"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kernellab.inputs import Array
from kernellab.numerics.linalg import as_symmetric


@dataclass(frozen=True, eq=False)
class Definiteness:
    """What :func:`check_psd` found.

    ``eigenvalues`` descend, and one within ``tolerance`` of zero cannot be told from zero.
    ``witness`` is a unit vector a with aᵀKa < 0, or None if there is none beyond round-off.
    In an ``if``, the result counts as ``is_psd``.
    """

    eigenvalues: Array
    tolerance: float
    witness: Array | None

    @property
    def is_psd(self) -> bool:
        """Whether no eigenvalue lies below ``-tolerance``."""
        return self.witness is None

    def __bool__(self) -> bool:
        return self.is_psd

    def __repr__(self) -> str:
        smallest = self.eigenvalues[-1]
        if abs(smallest) <= self.tolerance:
            return "Positive semidefinite: the smallest eigenvalue is zero to within round-off."
        verdict = "Positive semidefinite" if self.is_psd else "Not positive semidefinite"
        return f"{verdict}: the smallest eigenvalue is {smallest:.3g}.".replace(" -", " −")


def check_psd(K: ArrayLike) -> Definiteness:
    """Test whether aᵀKa ≥ 0 for every a, from the eigenvalues of the symmetric matrix K.

    An eigenvalue counts as negative only below −10 n ε ‖K‖₂, where K is n × n and ε is the
    precision of float64, or of float32 if K comes as that. This covers the usual roundings.

    >>> result = check_psd([[1, 1, 0], [1, 1, 1], [0, 1, 1]])
    >>> result
    Not positive semidefinite: the smallest eigenvalue is −0.414.
    >>> result.witness.round(3)
    array([ 0.5  , -0.707,  0.5  ])
    """
    if callable(K):
        raise TypeError("check_psd takes a matrix, not a kernel: pass the Gram matrix k(X).")
    symmetric, eps = as_symmetric(K)
    eigenvalues = np.linalg.eigvalsh(symmetric)[::-1].astype(np.float64)
    if not np.isfinite(eigenvalues).all():
        raise ValueError("The eigenvalues of K overflow: divide K by its largest entry.")
    tolerance = 10 * len(symmetric) * eps * float(np.abs(eigenvalues).max())
    if eigenvalues[-1] >= -tolerance:
        return Definiteness(eigenvalues, tolerance, None)

    witness = np.linalg.eigh(symmetric).eigenvectors[:, 0]
    first = witness[np.abs(witness) > 1e-6][0]  # a solver may return either sign
    return Definiteness(eigenvalues, tolerance, np.sign(first) * witness)
