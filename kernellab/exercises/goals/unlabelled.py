"""The goals of chapter 10."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import unlabelled as figures
from kernellab.kernels import Gaussian
from kernellab.live import number
from kernellab.pca import KernelPCA


@goal(figures.kernel_pca_rings)
def second_sorts(sigma: float, j: int, noise: float) -> Verdict:
    """A threshold on the second component puts every point with its own ring."""
    if j != 2:
        return Verdict(False, "The figure is not showing component 2.")
    X = figures.rings(noise)
    right = figures.best_cut(KernelPCA(Gaussian(sigma), j).fit(X).transform(X)[:, j - 1])
    return Verdict(right == len(X), f"Component 2 sorts {right} of the {len(X)} points.")


@goal(figures.mmd_witness_and_test)
def false_alarm(s: float, kernel: str, sigma: float, m: int, seed: int) -> Verdict:
    """The test rejects at level 0.05, though P = Q."""
    if s != 0:
        return Verdict(False, "Here P and Q differ, so no rejection would be a false alarm.")
    *_, test = figures.experiment(s, kernel, sigma, m, seed)
    return Verdict(test.p_value <= 0.05, f"Here P = Q, and p = {number(test.p_value)}.")
