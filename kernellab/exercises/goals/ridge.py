"""The goals of chapter 5."""

import numpy as np

from kernellab.exercises import Verdict, goal
from kernellab.figures import ridge as figures
from kernellab.inputs import Array
from kernellab.kernels import Gaussian
from kernellab.live import number
from kernellab.ridge import KernelRidge


@goal(figures.ridge_fit)
def low_point_tall_bump(lam: float, sigma: float, noise: float, point: Array) -> Verdict:
    """A negative target has a coefficient above 2, and not for want of a penalty."""
    if round(lam, 6) < 0.001:
        return Verdict(False, "The penalty is below 0.001.")
    x, y = figures.points_with_yours(noise, point)
    alpha = KernelRidge(Gaussian(sigma), lam).fit(x, y).alpha_[-1]
    found = f"Your point has the target {number(y[-1], 2)} and α = {number(alpha, 2)}."
    return Verdict(round(y[-1], 2) < 0 and round(alpha, 2) > 2, found)


@goal(figures.ridge_filter)
def freedom_below_step(lam: float, sigma: float) -> Verdict:
    """Fractions of at most a half add up to 3 degrees of freedom."""
    x, _ = figures.thirty_points()
    mu, ridge = np.linalg.eigvalsh(Gaussian(sigma)(x)), lam * len(x)
    freedom, above = np.sum(mu / (mu + ridge)), np.sum(mu > ridge)
    found = f"The fit has {number(freedom, 2)} degrees of freedom, with {above} of the eigenvalues"
    return Verdict(above == 0 and round(freedom, 2) >= 3, f"{found} above λm.")
