"""Chapter 3: convolution, the sign of a spectrum, and a kernel as a filter."""

import numpy as np
from numpy.polynomial.legendre import leggauss
from numpy.typing import ArrayLike

from kernellab.figures.spectra import (
    CANDIDATES,
    KERNELS,
    bottom,
    in_words,
    named,
    signed,
    unit_spectrum,
    zero_line,
)
from kernellab.fourier import TOLERANCE, fourier_transform, profile, spectrum
from kernellab.inputs import Array
from kernellab.kernels import Box, Radial, RadialKernel
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Line,
    Panel,
    Points,
    Scene,
    Slider,
    band,
    live,
    number,
)
from kernellab.live.shapes import percent
from kernellab.numerics.hankel import width as width_of

ROOT_2PI = float(np.sqrt(2 * np.pi))
NODES, WEIGHTS = leggauss(24)
CELLS = 160
#: Frequencies above this count as jitter.
_FINE = 40


def _convolve_with_box(g: RadialKernel, width: float, x: Array) -> Array:
    """∫ g(x − t) dt over [−1, 1], in pieces between the places where g may have a corner."""
    cuts = np.clip(x[:, None] + [-np.inf, -width, 0, width, np.inf], -1, 1)
    half = np.diff(cuts)[..., None] / 2
    t = cuts[:, :-1, None] + half * (NODES + 1)
    return np.asarray((half * WEIGHTS * g.kappa(np.abs(x[:, None, None] - t))).sum(axis=(1, 2)))


@live(
    x=Slider(-3, 3, 1.2, step=0.05, label="position x"),
    shape=Choice(["Gaussian", "Laplacian", "Box"], label="shape of g"),
    width=Slider(0.1, 1, 0.5, step=0.05, label="width of g"),
)
def sliding_convolution(x: float, shape: str, width: float) -> Scene:
    """The convolution f ∗ g at x is the area under f times a copy of g centred on x, and its
    transform is √(2π) times the product of the two transforms.

    "Slide and multiply" plots the box f, which is 1 from −1 to 1, and a dashed copy of g centred on
    x. The area under their product is shaded. "The area at each x" plots f ∗ g, a symmetric hump,
    with a dot at the chosen x. "Transforms" plots those of f and g against the frequency ω. Dots
    mark the transform of f ∗ g, and they lie on a thin curve, √(2π) times the product of the other
    two.
    """
    f, g = Box(), named(shape, width)
    t, grid = np.linspace(-4, 4, 641), np.linspace(-10, 10, 401)
    fixed, moving = f.kappa(np.abs(t)), g.kappa(np.abs(x - t))
    whole = _convolve_with_box(g, width, grid)
    area = _convolve_with_box(g, width, np.array([x]))[0]

    def product(omega: Array) -> Array:
        return fourier_transform(f, omega) * fourier_transform(g, omega)

    omega, dots = np.linspace(0, 10, 161), np.linspace(0, 10, 21)
    direct = np.cos(np.outer(dots, grid)) @ whole * (grid[1] - grid[0]) / ROOT_2PI
    step = 0.25
    far = np.arange(step / 2, 4000, step)  # two boxes give a tail that falls only like 1/ω²
    by_frequency = 2 * step * float(product(far) @ np.cos(far * x))

    slide = [
        band(t, 0, fixed * moving, color="green", opacity=0.35, label="their product"),
        Line(t, fixed, label="f"),
        Line(t, moving, color="orange", dash="dashed", label="g"),
    ]
    result = [
        Line(grid, whole, color="green", label="f ∗ g"),
        Points(x, area, color="ink", label="the shaded area"),
    ]
    transforms = [
        zero_line(0, 10),
        Line(omega, fourier_transform(f, omega), name="transform of f"),
        Line(
            omega, fourier_transform(g, omega), color="orange", dash="dashed", name="transform of g"
        ),
        Points(dots, direct, color="green", size=6, label="transform of f ∗ g"),
        Line(omega, ROOT_2PI * product(omega), color="ink", width=1, label="√(2π) × product"),
    ]
    return Scene(
        [
            Panel(
                slide, Axis("t", -4, 4), Axis("f(t), g(x − t)", -0.05, 1.3), "Slide and multiply"
            ),
            Panel(
                result,
                Axis("x", -4, 4),
                Axis("(f ∗ g)(x)", -0.08, 2.1, ticks=[0, 1, 2]),
                "The area at each x",
            ),
            Panel(transforms, Axis("ω", 0, 10), Axis("transform", -0.3, 2.1), "Transforms"),
        ],
        f"The inner product of f and g(x − ·) is the shaded area, {number(area)}. "
        f"The inner product of their transforms is {number(by_frequency)}.",
    )


@live(
    kernel=Choice(CANDIDATES, label="candidate"),
    width=Slider(0.5, 2, 1, step=0.05, label="width"),
    dim=Choice(["1", "2", "3"], label="dimension d"),
)
def profile_and_spectrum(kernel: str, width: float, dim: str) -> Scene:
    """A radial candidate and its spectrum in one, two or three dimensions; a negative lobe, however
    shallow, means that it is not a kernel there.

    "Profile" plots the candidate κ against the distance r: it starts at 1 and never rises.
    "Spectrum" plots its transform against the frequency ω, as a share of the peak, which is at ω =
    0. Any stretch below zero, a negative lobe, is filled. "Magnified" shows the same curve close to
    zero, in per cent of the peak, on a scale that suits the deepest lobe. Notice whether the curve
    crosses zero, only touches it, or stays above it.
    """
    d, r = int(dim), np.linspace(0, 4, 401)
    omega, values = unit_spectrum(kernel, d)
    omega, values = omega / width, values * width**d
    relative, span = values / values[0], 0.05
    readout = f"The peak is {number(values[0])}. "
    if relative.min() < -TOLERANCE:
        where, lowest = bottom(omega, values)
        span = float(f"{-1.5 * relative.min():.1g}")
        readout += (
            f"The spectrum falls to {number(lowest, 4)} at ω = {number(where, 1)}, which is "
            f"{percent(-lowest / values[0])} of the peak: not a kernel in dimension {d}."
        )
    else:
        readout += f"The spectrum is nowhere negative: a kernel in dimension {d}."
    frequency = Axis("ω", 0, 16, ticks=range(0, 17, 4))
    shape = [Line(r, named(kernel, width).kappa(r), color="green", name="κ")]
    return Scene(
        [
            Panel(shape, Axis("distance r", 0, 4), Axis("κ(r)", -0.25, 1.05), "Profile"),
            Panel(
                signed(omega, relative), frequency, Axis("share of peak", -0.25, 1.05), "Spectrum"
            ),
            Panel(
                signed(omega, 100 * relative),
                frequency,
                Axis("% of peak", -100 * span, 100 * span),
                "Magnified",
            ),
        ],
        readout,
    )


@live(
    p=Slider(1, 4, 2.05, step=0.01, label="exponent p"),
    zoom=Slider(1, 3000, 500, log=True, label="magnification"),
)
def exponent_past_two(p: float, zoom: float) -> Scene:
    """As p passes 2, exp(−|x|ᵖ) hardly changes, but its spectrum grows a negative lobe that at
    first shows only under magnification.

    "Candidate" plots exp(−|x|ᵖ) against x, with a dashed curve for p = 2. As p rises, its top
    flattens and its sides steepen. "Spectrum" plots its transform against the frequency ω, falling
    from a peak at ω = 0. "Magnified" multiplies that curve by the magnification, and shows the part
    between −1 and 1. In both, any stretch below zero is filled. Notice where such a lobe lies, and
    how its depth changes with p.
    """
    k = Radial(lambda r: np.exp(-(r**p)))
    x, omega = np.linspace(-3, 3, 241), np.linspace(0, 12, 161)
    values = fourier_transform(k, omega)
    readout = "The spectrum is nowhere negative: a kernel."
    if values.min() < -TOLERANCE:
        where, lowest = bottom(omega, values)
        readout = (
            f"The spectrum falls to {number(lowest, 5)} at ω = {number(where, 1)}, which is "
            f"{percent(-lowest / values[0], 2)} of the peak: not a kernel."
        )
    if zoom * abs(values.min()) > 1:
        readout += " Lower the magnification to bring its lowest point into view."
    shapes = [
        Line(x, k.kappa(np.abs(x)), color="green", name="candidate"),
        Line(x, np.exp(-(x**2)), color="grey", dash="dashed", width=1.5, label="p = 2"),
    ]
    frequency = Axis("ω", 0, 12, ticks=range(0, 13, 4))
    return Scene(
        [
            Panel(shapes, Axis("x", -3, 3), Axis("exp(−|x|ᵖ)", -0.2, 1.05), "Candidate"),
            Panel(signed(omega, values), frequency, Axis("transform", -0.2, 1.05), "Spectrum"),
            Panel(
                signed(omega, np.clip(zoom * values, -2, 2)),
                frequency,
                Axis("transform × magnification", -1, 1, ticks=[-1, 0, 1]),
                "Magnified",
            ),
        ],
        readout,
    )


def gain(k: Kernel, omega: ArrayLike) -> Array:
    """The factor by which k, scaled to have integral 1, multiplies a wave of each frequency."""
    return fourier_transform(k, omega) / fourier_transform(k, 0)


@live(
    kernel=Choice(KERNELS, "Laplacian", label="kernel"),
    width=Slider(0.03, 1, 0.1, log=True, label="width σ"),
)
def kernel_as_filter(kernel: str, width: float) -> Scene:
    """A kernel smooths a rough signal by damping each frequency; the rounder its peak, the faster
    its spectrum falls and the less fine detail it lets through.

    "Tail" plots the gain against the frequency ω, both on logarithmic scales, with the other three
    kernels dotted. A tail that falls like a power is a straight line, while the Gaussian's bends
    ever more steeply down. "Kernel" plots the bump k(0, x). "Signal" shows a noisy step up and
    down, and the smoother curve that the filter makes of it. "Jitter, magnified" shows the part of
    that curve above ω = 40, which shrinks as the kernel widens.
    """
    k, x, omega = named(kernel, width), np.linspace(-1, 1, 401), np.geomspace(1, 1000, 121)

    # The signal repeats, so it is a sum of waves and each is simply multiplied by its gain.
    t = np.linspace(0, 5, 512, endpoint=False)
    signal = np.where(np.abs(t - 2.5) < 1.25, 0.6, -0.6)
    signal += 0.4 * np.random.default_rng(3).standard_normal(len(t))
    waves = np.fft.rfft(signal)
    frequencies = 2 * np.pi / 5 * np.arange(len(waves))
    passed = waves * gain(k, frequencies)
    smooth, jitter = np.fft.irfft(passed), np.fft.irfft(passed * (frequencies > _FINE))

    gains = np.maximum([gain(named(name, width), omega) for name in KERNELS], 1e-12)
    tails = [
        Line(
            omega, tail, color="grey", width=1, dash="dotted", label="the other kernels", name=name
        )
        for name, tail in zip(KERNELS, gains, strict=True)
        if name != kernel
    ]
    tails += [Line(omega, gains[KERNELS.index(kernel)], name=kernel)]
    signals = [
        Line(t, signal, color="grey", width=0.7, label="simulated signal"),
        Line(t, smooth, color="orange", label="filtered"),
    ]
    percentages = 100 * gain(k, [10, 100])
    slow, fast = (number(g, 2) if g >= 0.01 else "under 0.01" for g in percentages)
    powers = {"Laplacian": "like ω⁻²", "Matérn 3/2": "like ω⁻⁴", "Matérn 5/2": "like ω⁻⁶"}
    bump = [Line(x, k.kappa(np.abs(x)), color="green", name=kernel)]
    return Scene(
        [
            Panel(tails, Axis("ω", 1, 1000, log=True), Axis("gain", 1e-8, 2, log=True), "Tail"),
            Panel(bump, Axis("x", -1, 1), Axis("k(0, x)", 0, 1.05), "Kernel"),
            Panel(signals, Axis("x", 0, 5), Axis("value", -2, 2), "Signal"),
            Panel(
                [Line(t, np.clip(jitter, -0.04, 0.04), color="orange", width=1.2, name="jitter")],
                Axis("x", 0, 5),
                Axis(f"filtered, above ω = {_FINE}", -0.02, 0.02, ticks=[-0.02, 0, 0.02]),
                "Jitter, magnified",
            ),
        ],
        f"The gain is {slow} % at ω = 10 and {fast} % at ω = 100. "
        f"The tail falls {powers.get(kernel, 'faster than any power of ω')}. "
        f"The jitter has a root mean square of {number(jitter.std(), 4)}"
        + (", and overflows its panel." if np.abs(jitter).max() > 0.02 else "."),
    )


def wave(x: Array, frequency: float, length: float) -> Array:
    """A cosine that fades out at the ends of an interval about 0."""
    return np.cos(frequency * x) * np.cos(np.pi * x / length)


def _midpoints(length: float, n: int) -> Array:
    return length * ((np.arange(n) + 0.5) / n - 0.5)


def gram_on_interval(k: Kernel, length: float, m: int) -> tuple[Array, Array]:
    """Evenly spaced points, and their Gram matrix times the spacing: the midpoint rule for T."""
    points = _midpoints(length, m)
    # Rounded, so that all the pairs one radius apart fall on the same side of a box's edge.
    distances = np.abs(points[:, None] - points).round(12)
    return points, length / m * profile(k, 1)(distances)


def _on_steps(k: Kernel, h: float) -> Array:
    """T on step functions with cells of width h.

    Each entry sums a block of one finer Gram matrix, so a kernel gets no false negative eigenvalue.
    """
    cell, offset = np.arange(CELLS), np.arange(-31, 32) / 32
    column = profile(k, 1)(h * np.abs(cell[:, None] + offset)) @ (1 - np.abs(offset)) * h / 32
    return np.asarray(column[np.abs(cell[:, None] - cell)])


@live(
    kernel=Choice(CANDIDATES, label="candidate"),
    frequency=Slider(0, 12, 2, step=0.05, label="frequency ω"),
    length=Slider(0.5, 16, 10, step=0.1, label="interval length"),
    m=Slider(3, 60, 35, step=1, label="points m"),
)
def three_tests(kernel: str | Kernel, frequency: float, length: float, m: int) -> Scene:
    """Gram matrix, operator and spectrum test one candidate on the same scale; a wave whose
    frequency lies in a negative lobe becomes a witness for the other two tests.

    "Gram matrix" and "Operator" show eigenvalues as bars, from highest to lowest, with a dashed
    line at the wave's score. "Spectrum" plots √(2π) times the transform against ω, with negative
    lobes filled and a dot at the wave's frequency. "Wave" shows a cosine that fades out at the
    interval's ends, with dots at the m points. The read-out gives the scores in that order. A
    negative score in either of the first two makes the wave a witness.
    """
    k = named(kernel) if isinstance(kernel, str) else as_kernel(kernel)
    kappa, note = profile(k, 1), ""
    if not 0.5 < (own := width_of(kappa)) < 2:  # the sliders suit a width near 1
        unit = float(f"{own:.1g}")
        k, note = Radial(lambda r: kappa(unit * r)), f" The unit of length is {unit:g}."

    points, K = gram_on_interval(k, length, m)
    T, cells = _on_steps(k, length / CELLS), _midpoints(length, CELLS)
    a, f = wave(points, frequency, length), wave(cells, frequency, length)
    omega = np.linspace(0, 12, 241)
    found = spectrum(k, np.append(omega, frequency), 1)
    gains = ROOT_2PI * found.values  # T scales a wave by √(2π) k̃(ω)
    note += "" if found.taper is None else " The spectrum is tapered."
    if not isinstance(kernel, str):  # three decimals may not show a reader's own lobe
        note += in_words(omega, gains[:-1], ROOT_2PI * found.margin)

    top = float(np.abs(gains[:-1]).max()) or 1.0
    scale = (min(-0.1 * top, 1.5 * float(gains[:-1].min())), 1.1 * top)
    ranges: list[Array] = [*(np.linalg.eigvalsh(M).astype(float) for M in (K, T)), gains[:-1]]
    scores = [float(a @ K @ a / (a @ a)), float(f @ T @ f / (f @ f)), gains[-1]]
    if ranges[0].min() < scale[0] or ranges[0].max() > scale[1]:
        note += " Some of the Gram matrix's bars run off the scale."

    def eigenvalues(values: Array, score: float, label: str, title: str) -> Panel:
        among = ", among the 30 highest and 30 lowest" if len(values) > 60 else ""
        values = np.delete(values, slice(30, -30))  # those in the middle are nearly zero
        place, values = (np.arange(len(values)) + 0.5) / len(values), values[::-1]
        below, bar = values < -1e-4 * top, 0.7 / len(values)
        marks = [
            zero_line(-1, 2),
            Bars(
                place[~below],
                values[~below],
                width=bar,
                name=f"positive or tiny eigenvalues{among}",
            ),
            Bars(
                place[below],
                values[below],
                width=bar,
                color="negative",
                name=f"negative eigenvalues{among}",
            ),
            Line([-1, 2], score, color="ink", dash="dashed", width=1, label="the wave's score"),
        ]
        order = Axis("in order", -0.02, 1.02, ticks={0.1: "higher", 0.9: "lower"})
        return Panel(marks, order, Axis(label, *scale), title)

    x = np.linspace(-length / 2, length / 2, 401)
    shown = [
        Line(x, wave(x, frequency, length), color="green", width=1.5, label="wave f"),
        Points(points, a, color="green", size=5, label="coefficients a"),
    ]
    marked = [
        *signed(omega, gains[:-1]),
        Points(frequency, gains[-1], color="ink", label="at the wave's ω"),
    ]
    lowest = [number(values.min()) for values in ranges]
    return Scene(
        [
            eigenvalues(ranges[0], scores[0], "eigenvalue × spacing", "Gram matrix"),
            eigenvalues(ranges[1], scores[1], "eigenvalue", "Operator"),
            Panel(marked, Axis("ω", -0.3, 12.3), Axis("√(2π) × transform", *scale), "Spectrum"),
            Panel(shown, Axis("x", -8, 8), Axis("f(x)", -1.1, 1.1), "Wave"),
        ],
        "Lowest values: Gram matrix {}, operator {}, spectrum {}. ".format(*lowest)
        + "The wave scores {}, {} and {}.".format(*map(number, scores))
        + note,
    )
