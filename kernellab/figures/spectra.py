"""What the figures of chapter 3 share: their candidates, and how a spectrum is drawn and read."""

from functools import cache

import numpy as np

from kernellab.fourier import fourier_transform
from kernellab.inputs import Array
from kernellab.kernels import Box, Gaussian, Matern, RadialKernel, Triangle
from kernellab.live import Line, Mark, band, number

SMOOTHNESS = {"Laplacian": 0.5, "Matérn 3/2": 1.5, "Matérn 5/2": 2.5}
KERNELS = ["Gaussian", *SMOOTHNESS]
CANDIDATES = ["Box", "Triangle", *KERNELS]


def named(name: str, width: float = 1) -> RadialKernel:
    if name in SMOOTHNESS:
        return Matern(SMOOTHNESS[name], width)
    return {"Box": Box(width), "Triangle": Triangle(width), "Gaussian": Gaussian(width)}[name]


def zero_line(low: float, high: float) -> Line:
    return Line([low, high], 0, color="grey", width=1, name=None)


def signed(omega: Array, values: Array, label: str = "negative") -> list[Mark]:
    """A spectrum, with its negative lobes filled."""
    lobes = band(omega, np.minimum(values, 0), 0, color="negative", opacity=0.75, label=label)
    return [zero_line(0, omega[-1]), lobes, Line(omega, values, name="spectrum")]


def bottom(omega: Array, values: Array) -> tuple[float, float]:
    """Where the deepest lobe is and how deep, from a parabola through its lowest three points."""
    i = int(values.argmin())
    before, lowest, after = values[i - 1 : i + 2]
    shift = (before - after) / (2 * (before - 2 * lowest + after))
    return omega[i] + shift * (omega[1] - omega[0]), lowest - (before - after) * shift / 4


@cache
def unit_spectrum(name: str, dim: int) -> tuple[Array, Array]:
    """At width 1. Any other width only stretches it."""
    omega = np.linspace(0, 32, 401)
    return omega, fourier_transform(named(name), omega, dim)


def in_words(omega: Array, gains: Array, margin: float) -> str:
    """What a scan shows, when values within ``margin`` of zero have no known sign."""
    if gains.min() >= -margin:
        return f" No negative lobe up to ω = {omega[-1]:g}. That is not a proof."
    depth = -100 * gains.min() / np.abs(gains).max()
    return (
        f" Not a kernel: near ω = {number(omega[gains.argmin()], 1)} the spectrum is negative, "
        f"by {np.format_float_positional(depth, 2, fractional=False, trim='-')} % of its peak."
    )
