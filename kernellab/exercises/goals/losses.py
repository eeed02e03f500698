"""The goals of chapter 12."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import losses as figures
from kernellab.inputs import Array
from kernellab.kernels import Gaussian
from kernellab.live.shapes import percent
from kernellab.one_class import OneClassSVM


@goal(figures.regression_tube)
def all_in_the_tube(epsilon: float, C: float, stray: Array) -> Verdict:
    """A tube of half-width at most 0.3 holds every point."""
    if round(epsilon, 2) > 0.3:
        return Verdict(False, "The half-width ε is above 0.3.")
    x, y, svr = figures.fit_tube(epsilon, C, stray)
    outside = figures.count_outside(y - svr.predict(x), epsilon)
    return Verdict(outside == 0, f"The tube holds {len(y) - outside} of the {len(y)} points.")


@goal(figures.one_class)
def fewer_false_alarms(nu: float, sigma: float) -> Verdict:
    """Under 15 % of new points raise the alarm, and so does a point between the clumps."""
    model = OneClassSVM(Gaussian(sigma), nu).fit(figures.two_clumps())
    share, alarm = figures.false_alarms(model), model.predict([[0.4, 0.4]]).item() < 0
    place = "outside" if alarm else "inside"
    found = f"Of the new points {percent(share)} fall outside, and (0.4, 0.4) is {place}."
    return Verdict(alarm and round(100 * share, 1) < 15, found)  # as in the read-out
