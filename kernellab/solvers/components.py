"""The leading eigenvectors of a centred Gram matrix, for kernel PCA: right, or refused."""

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array
from kernellab.kernels.facts import facts
from kernellab.numerics.eigen import largest_eigenpairs
from kernellab.solvers import gram
from kernellab.solvers.accuracy import ACCURACY, refuse
from kernellab.solvers.eigensystem import Eigensystem
from kernellab.solvers.expansion import Expansion
from kernellab.solvers.gram import Gram


def leading_components(K: Gram, count: int) -> tuple[Array, Expansion, float]:
    """The largest eigenvalues of JKJ / m, their ``Eigensystem.sections``, and the trace. K is spent.

    Each eigenvector's largest entry is positive; among near ties, the first.
    """
    m, precision = len(K.K), facts(K.kernel).precision
    size = max(K.K.max(), -K.K.min())
    K.K /= m
    means = K.K.sum(axis=1)
    lam, U = largest_eigenpairs(gram.centre(K.K), count)
    consequence = "Only positive variances are used, and their sum can exceed the total."
    tolerance = gram.relative_round_off(m, precision) * size
    gram.check_definite(K.kernel, K.K, consequence, tolerance=tolerance)
    if lam[-1] * ACCURACY > precision * size:
        U = U - U.mean(axis=0)  # Σ_i u_ij = 0, which round-off spoils at small λ_j
        sections, total = K.function(U, -means @ U), K.K.trace()
    else:
        K.K = gram.gram_matrix(K.kernel, K.points)
        lam, sections, total = _carefully(K, count)
    U = sections.alpha
    largest = np.argmax(abs(U) >= (1 - 1e-6) * abs(U).max(axis=0), axis=0)
    return lam, sections / np.copysign(1, U[largest, np.arange(count)]), float(total)


def _carefully(K: Gram, count: int) -> tuple[Array, Expansion, float]:
    eigen, twin, m = Eigensystem.of(K), Eigensystem.of(K, twin=True), len(K.K)
    mu, other = (np.pad(np.maximum(e.mu, 0), (0, count))[:count] for e in (eigen, twin))
    chosen = np.eye(len(eigen.mu), count) * (mu > 0)
    sections = eigen.sections @ chosen
    misses = np.linalg.norm(sections(K.given) - eigen.U @ chosen * mu, axis=0)
    right = np.logical_and.accumulate(np.maximum(abs(mu - other), misses) <= 10 * ACCURACY * mu)
    if not right.all():
        fewer = f"Ask for at most {right.sum()}, or centre" if right.any() else "Centre"
        refuse(f"component {right.sum() + 1} under {K.kernel}", f"{fewer} and scale the points")
    if not mu.all():
        inputs.warn(
            f"Only {np.count_nonzero(mu)} of the {count} components have a positive variance under "
            f"{K.kernel}; the others are returned as zeros. Ask for fewer."
        )
    return mu / m, sections, eigen.mu.sum() / m
