"""The goals of chapter 9."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import gaussian_process as figures
from kernellab.gaussian_process import GaussianProcess
from kernellab.inputs import Array
from kernellab.kernels import Gaussian
from kernellab.live import number


@goal(figures.prior_to_posterior)
def above_the_data(kernel: str, sigma: float, s: float, points: Array) -> Verdict:
    """The mean at x = 0.5 is above 1, though no observation is above zero."""
    if not len(points):
        return Verdict(False, "With no observations the mean is zero.")
    x, y = points.T
    if y.max() > 0:
        return Verdict(False, "An observation is above zero.")
    mean = GaussianProcess(figures.named_kernel(kernel, sigma), s**2).fit(x, y).predict([0.5])[0]
    found = f"No observation is above zero, and the mean at x = 0.5 is {number(mean)}."
    return Verdict(round(mean, 3) > 1, found)


@goal(figures.likelihood_picks_width)
def too_wide(sigma: float, s: float, seed: int) -> Verdict:
    """A kernel three times too wide has log p(y) above −30."""
    if seed != 9 or sigma < 0.3:
        return Verdict(False, "Choose data set 9, and a width of 0.3 or more.")
    x, y, _ = figures.simulated(seed)
    total = GaussianProcess(Gaussian(sigma), s**2).fit(x, y).log_marginal_likelihood_
    return Verdict(round(total, 1) > -30, f"The log marginal likelihood is {number(total, 1)}.")
