"""The goals of chapter 3."""

from kernellab.exercises import Verdict, goal
from kernellab.figures import fourier as figures
from kernellab.figures.spectra import named
from kernellab.live import number


@goal(figures.three_tests)
def small_witness(kernel: str, frequency: float, length: float, m: int) -> Verdict:
    """The wave's values at five points or fewer refute the box."""
    if kernel != "Box" or m > 5:
        return Verdict(False, "Choose the box, and five points or fewer.")
    points, K = figures.gram_on_interval(named(kernel), length, m)
    a = figures.wave(points, frequency, length)
    score = float(a @ K @ a / (a @ a))
    found = f"On these {m} points the wave scores {number(score)}."
    return Verdict(score < -0.0005, found)  # negative in the read-out's three decimals


@goal(figures.kernel_as_filter)
def sharp_filter(kernel: str, width: float) -> Verdict:
    """The gain is at least 80 % at ω = 10, and at most 0.5 % at ω = 100."""
    slow, fast = (100 * figures.gain(named(kernel, width), [10, 100])).round(2)
    found = f"The gain is {number(slow, 2)} % at ω = 10 and {number(fast, 2)} % at ω = 100."
    return Verdict(slow >= 80 and fast <= 0.5, found)
