"""Figures for chapter 11: the error of ridge regression, and the norm that sets its size."""

from functools import cache

import numpy as np

from kernellab.fourier import fourier_transform
from kernellab.inputs import Array
from kernellab.kernels import Gaussian, Laplacian, Matern
from kernellab.live import (
    Axis,
    Choice,
    Line,
    Panel,
    Points,
    Scene,
    Slider,
    curves,
    live,
    number,
)

_GRID = np.linspace(0, 1, 400)
_TARGETS = {
    "x": lambda x: x,
    "sin(πx/2)": lambda x: np.sin(np.pi * x / 2),
    "step": lambda x: (x > 0.5) * 1.0,
}
_SQUARED_NORMS = {"x": 1, "sin(πx/2)": np.pi**2 / 8}  # the step is outside the space of min
_WORST = "worst of norm 1"
_NOISE = 0.5


def _angles(m: int) -> Array:
    return (2 * np.arange(1, m + 1) - 1) * np.pi / (4 * m + 2)


@cache
def _components(target: str, m: int) -> Array:
    """The target along the unit eigenvectors of min at i/m. They are sines, hence the FFT."""
    values = np.r_[0, _TARGETS[target](np.arange(1, m + 1) / m)]
    return np.asarray(-np.fft.rfft(values, 4 * m + 2).imag[1 : 2 * m : 2] * 2 / (2 * m + 1) ** 0.5)


def _errors(target: str, m: int, lams: Array) -> tuple[Array, Array, Array]:
    """The squared bias, tr H² / m and tr H / m of ridge under min, for each penalty."""
    eigenvalues = 1 / (2 * m * np.sin(_angles(m))) ** 2  # of K/m
    kept = eigenvalues / (eigenvalues + lams[:, None])
    if target == _WORST:
        bias = np.max((1 - kept) ** 2 * eigenvalues, axis=1)
    else:
        bias = np.mean(((1 - kept) * _components(target, m)) ** 2, axis=1)
    return bias, np.mean(kept**2, axis=1), np.mean(kept, axis=1)


@live(
    lam=Slider(1e-5, 1, 0.01, log=True, label="penalty λ"),
    m=Slider(25, 400, 100, log=True, stops=[25, 50, 100, 200, 400], label="points m"),
    noise=Slider(0.1, 1, _NOISE, step=0.05, label="noise level s"),
    target=Choice(list(_TARGETS), label="true function"),
)
def bias_and_variance(lam: float, m: int, noise: float, target: str) -> Scene:
    """Ridge regression with the kernel min, on eight draws of the noise. The bias is the gap from
    the mean fit to the truth, and the variance is the scatter of the fits about their mean.

    "The fits" plots y against x from 0 to 1: the dashed truth, eight thin fits, and the thick mean
    fit. "The expected error" plots, against the penalty λ on logarithmic axes, the dotted squared
    bias, the dashed variance, their sum and, unless the truth is the step, the bound above it. An
    upright line marks your λ. Notice that as λ grows the squared bias rises and the variance falls,
    so their sum is least in between.
    """
    m = int(m)
    i, angles = np.arange(m + 1), _angles(m)
    U = np.sin(2 * np.outer(i, angles)) * 2 / (2 * m + 1) ** 0.5
    kept = 1 / (1 + lam * (2 * m * np.sin(angles)) ** 2)
    mean = U @ (kept * _components(target, m))
    scatter = U @ (kept * (noise * np.random.default_rng(0).normal(size=(8, m)) @ U[1:])).T
    fits = [
        curves(i / m, mean[:, None] + scatter, color="sky", width=1, label="eight fits"),
        Line(_GRID, _TARGETS[target](_GRID), color="ink", dash="dashed", label="truth"),
        Line(i / m, mean, width=2.5, label="mean fit"),
    ]
    lams = np.r_[np.geomspace(1e-5, 1, 60), lam]  # the last is the reader's
    bias, squares, trace = _errors(target, m, lams)
    variance, error = noise**2 * squares, Axis("mean squared error", 1e-4, 1, log=True)
    parts = [
        Line(lam, [error.low, error.high], color="green", width=1, label="your λ"),
        Line(lams[:-1], bias[:-1], color="purple", dash="dotted", label="bias²"),
        Line(lams[:-1], variance[:-1], color="sky", dash="dashed", label="variance"),
        Line(lams[:-1], (bias + variance)[:-1], color="ink", label="their sum"),
    ]
    note = "No bound: the step is outside the space."
    if target in _SQUARED_NORMS:
        bound = lams * _SQUARED_NORMS[target] / 4 + noise**2 * trace
        parts.append(Line(lams[:-1], bound[:-1], color="orange", label="the bound"))
        note = f"Bound {number(bound[-1], 4)}."
    return Scene(
        [
            Panel(fits, Axis("x", 0, 1), Axis("y", -1.6, 2.4), "The fits"),
            Panel(parts, Axis("penalty λ", 1e-5, 1, log=True), error, "The expected error"),
        ],
        f"Bias² {number(bias[-1], 4)} + variance {number(variance[-1], 4)} = "
        f"{number(bias[-1] + variance[-1], 4)}. {note}",
    )


_SAMPLES = 2 ** np.arange(3, 14)


def _expected(target: str, m: int, lams: Array) -> Array:
    bias, squares, _ = _errors(target, m, lams)
    return bias + _NOISE**2 * squares


@cache
def _least_errors(target: str) -> Array:
    """The error at the best penalty for each of _SAMPLES, by a search that closes in twice."""
    least = []
    for m in _SAMPLES.tolist():
        best = 1e-3
        for reach in (1000, 4, 1.3):
            lams = best * np.geomspace(1 / reach, reach, 11)
            errors = _expected(target, m, lams)
            best = lams[errors.argmin()]
        least.append(errors.min())
    return np.array(least)


def rule_errors(p: float, c: float, target: str) -> Array:
    """The learning curve of the rule λ = c / mᵖ."""
    return np.concatenate([_expected(target, m, np.array([c / m**p])) for m in _SAMPLES.tolist()])


def slope(errors: Array) -> float:
    """A learning curve's slope on logarithmic axes, from m = 128 on."""
    large = _SAMPLES >= 128
    return float(np.polyfit(np.log(_SAMPLES[large]), np.log(errors[large]), 1)[0])


@live(
    p=Slider(0, 2, 0, stops=[0, 0.2, 0.4, 0.5, 2 / 3, 0.8, 1, 1.5, 2], label="exponent p"),
    c=Slider(0.01, 1, 0.05, log=True, label="factor c"),
    target=Choice([_WORST, *_TARGETS], label="true function"),
)
def learning_curves(p: float, c: float, target: str) -> Scene:
    """The expected error of ridge regression with the kernel min and noise level ½, when the
    penalty is c divided by the pth power of the number of points, and when it is the best one.

    One panel plots the expected error against the number of points m, which doubles from 8 to 8192.
    Both axes are logarithmic, so a power of m is a straight line. A solid curve with dots follows
    your rule for the penalty. A dashed curve takes the best penalty at each m, and falls in a
    nearly straight line. Notice whether the gap between the two closes, stays or widens as m grows.
    """
    yours, least = rule_errors(p, c, target), _least_errors(target)
    marks = [
        Line(_SAMPLES, yours, label="λ = c / mᵖ"),
        Points(_SAMPLES, yours, size=5, name=None),
        Line(_SAMPLES, least, color="orange", dash="dashed", label="the best λ for each m"),
    ]
    sizes = Axis("points m", 6, 11000, log=True, ticks=[8, 32, 128, 512, 2048, 8192])
    return Scene(
        [Panel(marks, sizes, Axis("expected error", 1e-4, 1, log=True))],
        f"Slopes from m = 128 to 8192: {number(slope(yours))} for your rule, "
        f"{number(slope(least))} at the best λ. "
        f"The errors end at {number(yours[-1], 5)} and {number(least[-1], 5)}.",
    )


_KERNELS = {"Laplacian": Laplacian(), "Matérn 3/2": Matern(1.5), "Gaussian": Gaussian()}


def _squared_norm(shape: str, kernel: str, tau: float) -> float:
    """In closed form, since no quadrature can tell a large integral from an infinite one."""
    if kernel == "Gaussian":
        inside = shape == "bump" and 2 * tau**2 > 1
        return float(tau**2 / np.sqrt(2 * tau**2 - 1)) if inside else np.inf
    of_f, of_slope, of_curvature = {  # the integrals of f², f'² and f''²
        "bump": np.pi**0.5 * np.array([tau, 1 / (2 * tau), 3 / (4 * tau**3)]),
        "peak": np.array([tau, 1 / tau, np.inf]),
        "box": np.array([2 * tau, np.inf, np.inf]),
    }[shape]
    if kernel == "Laplacian":
        return float(of_f + of_slope) / 2
    return float(of_f + 2 * of_slope / 3 + of_curvature / 9) * 3**0.5 / 4


@live(
    shape=Choice(["bump", "peak", "box"], label="function f"),
    tau=Slider(0.3, 2, 1, step=0.05, label="its width τ"),
    kernel=Choice(list(_KERNELS), label="kernel, σ = 1"),
)
def norm_by_frequency(shape: str, tau: float, kernel: str) -> Scene:
    """A function's squared norm is a multiple of the integral of its squared transform divided
    by the kernel's spectrum. It is finite only if that ratio falls fast enough.

    "In space" plots the function f and the dashed kernel against x; both are symmetric, with height
    1 at zero. "In frequency" plots three curves against ω from 0.1 to 30, on logarithmic axes: the
    squared transform of f, the kernel's dashed spectrum, and their ratio, which is the thickest.
    Notice what the ratio does at high frequencies. It may fall away, level off, ripple or climb,
    and only if it falls away does f have a finite norm.
    """
    x, omega = np.linspace(-4, 4, 401), np.geomspace(0.1, 30, 500)
    u = tau * omega
    f, transform = {
        "bump": (np.exp(-((x / tau) ** 2) / 2), tau * np.exp(-(u**2) / 2)),
        "peak": (np.exp(-abs(x) / tau), (2 / np.pi) ** 0.5 * tau / (1 + u**2)),
        "box": (abs(x) <= tau, (2 / np.pi) ** 0.5 * np.sin(u) / omega),
    }[shape]
    k = _KERNELS[kernel]
    spectrum = fourier_transform(k, omega)
    power, spectrum, ratio = np.clip([transform**2, spectrum, transform**2 / spectrum], 1e-12, 1e12)
    functions = [
        Line(x, f, label="f"),
        Line(x, k(x, [0]), color="orange", dash="dashed", label="kernel"),
    ]
    frequencies = [
        Line(omega, power, label="f's transform, squared"),
        Line(omega, ratio, color="green", width=3, label="the ratio"),
        Line(omega, spectrum, color="orange", dash="dashed", label="kernel's spectrum"),
    ]
    size = Axis(
        "size", 1e-6, 1e3, log=True, ticks={1e-6: "10⁻⁶", 1e-3: "0.001", 1: "1", 1e3: "10³"}
    )
    squared = _squared_norm(shape, kernel, tau)
    return Scene(
        [
            Panel(functions, Axis("x", -4, 4), Axis("value", -0.05, 1.1), "In space"),
            Panel(frequencies, Axis("frequency ω", 0.1, 30, log=True), size, "In frequency"),
        ],
        f"Squared norm {number(squared)}."
        if np.isfinite(squared)
        else "The integral diverges: f is outside the space.",
    )
