"""Figures for chapter 8: random Fourier features and Nyström's method."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from kernellab.approximation import FeatureRidge, Nystroem, RandomFourierFeatures
from kernellab.fourier import fourier_transform
from kernellab.inputs import Array
from kernellab.kernels import Gaussian, Laplacian, Matern
from kernellab.kernels.base import Kernel
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Slider,
    band,
    live,
    number,
)
from kernellab.ridge import KernelRidge

_FAMILIES: dict[str, Callable[[float], Kernel]] = {
    "Gaussian": Gaussian,
    "Matérn 3/2": partial(Matern, 1.5),
    "Laplacian": Laplacian,
}
_KERNEL = Choice(list(_FAMILIES), label="kernel")
_DRAW = Slider(1, 20, 1, step=1, label="random draw")
_MOST = 2000
_LAG = np.linspace(0, 4, 101)

_SIZES = np.array([2, 4, 8, 16, 32, 64])
_GRID = (np.arange(120) + 0.5) / 120
_LAM = 1e-3


def _mirror(values: Array, sign: int = 1) -> Array:
    return np.concatenate([sign * values[:0:-1], values])


def _rms(values: Array) -> float:
    return float(np.sqrt(np.mean(values**2)))


@live(
    features=Slider(2, _MOST, 20, log=True, stops=range(2, _MOST + 1, 2), label="features D"),
    kernel=_KERNEL,
    sigma=Slider(0.4, 1.5, 0.7, log=True, label="width σ"),
    draw=_DRAW,
)
def random_features(features: float, kernel: str, sigma: float, draw: int) -> Scene:
    """The mean of D/2 cosines, with frequencies drawn from the kernel's spectrum, approaches the
    kernel; the error falls like 1/√D.

    “The spectrum” plots a histogram of the frequencies drawn, and their exact density, dashed,
    against ω. “The kernel” plots the mean of their cosines against t = x − x′, from −4 to 4, with
    the exact kernel dashed. Both are 1 at t = 0, where a shaded band of two standard deviations
    each way narrows to nothing. “The error” plots the curves’ root-mean-square gap against D, on
    logarithmic axes. It wanders about a dotted line of slope −1/2, and a dot marks your D.
    """
    k, n = _FAMILIES[kernel](sigma), round(features / 2)
    D, counts = 2 * n, np.arange(1, _MOST // 2 + 1)
    omega = RandomFourierFeatures(k, _MOST, seed=draw).fit([0]).frequencies_[::2, 0]
    means = np.cumsum(np.cos(np.outer(omega, _LAG)), axis=0) / counts[:, None]
    exact = k([0], _LAG)[0]
    variance = np.maximum(1 + k([0], 2 * _LAG)[0] - 2 * exact**2, 0)  # times 1/D
    errors = np.sqrt(np.mean((means - exact) ** 2, axis=1))
    theory = np.sqrt(variance.mean() / (2 * counts))

    edges, axis = np.arange(-8.5, 9), np.linspace(-8, 8, 161)
    density = fourier_transform(k, abs(axis)) / np.sqrt(2 * np.pi)
    heights = np.histogram(omega[:n], edges)[0] / n  # bins of width 1, so no bar is taller than 1
    spectrum = [
        Bars(edges[1:] - 0.5, heights, width=0.7, color="orange", label="drawn"),
        Line(axis, density, color="ink", dash="dashed", width=1.5, label="exact"),
    ]
    t, kappa, spread = _mirror(_LAG, -1), _mirror(exact), _mirror(2 * np.sqrt(variance / D))
    profile = [
        band(t, kappa - spread, kappa + spread, color="grey", label="± 2 standard deviations"),
        Line(t, _mirror(means[n - 1]), color="orange", width=2.5, label="random features"),
        Line(t, kappa, color="ink", dash="dashed", width=1.5, label="exact"),
    ]
    decay = [
        Line(2 * counts[[0, -1]], theory[[0, -1]], color="grey", dash="dotted", label="1/√D law"),
        Line(2 * counts, errors, color="orange", width=1.5, label="this draw"),
        Points(D, errors[n - 1], color="orange", size=10, label="this D"),
    ]
    count = Axis("features D", 1.6, 2500, log=True, ticks=[2, 20, 200, 2000])
    return Scene(
        [
            Panel(spectrum, Axis("frequency ω", -8, 8), Axis("density", 0, 1.1), "The spectrum"),
            Panel(profile, Axis("t = x − x′", -4, 4), Axis("value", -1.5, 1.8), "The kernel"),
            Panel(decay, count, Axis("root mean square", 5e-4, 2, log=True), "The error"),
        ],
        f"D = {D} features, from {n} {'frequency' if n == 1 else 'frequencies'}. "
        f"Root-mean-square error {number(errors[n - 1])}; "
        f"the 1/√D law gives {number(theory[n - 1])}. "
        f"At t = 4 the band is ± {number(spread[-1], 2)}.",
    )


@dataclass(frozen=True)
class _Trial:
    """One feature map at one size: its fit on the grid, and its two errors."""

    fit: Array
    gram_error: float
    fit_error: float


def _truth(x: Array) -> Array:
    return np.asarray(np.sin(3 * np.pi * x * (1 + x)))


def _sample() -> tuple[Array, Array]:
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 1, 120)
    return x, _truth(x) + 0.2 * rng.normal(size=len(x))


def noisy_curve() -> tuple[Array, Array, Array, Array]:
    """The data of `error_against_features`: points, values, a grid, and the truth on that grid."""
    return *_sample(), _GRID, _truth(_GRID)


@lru_cache(maxsize=8)
def _trials(k: Kernel, seed: int) -> tuple[list[_Trial], list[_Trial], Array, Array]:
    """Nyström and random features at each size, the exact fit, and the least Gram errors."""
    x, y = _sample()
    K = k(x)

    def trial(features: Nystroem | RandomFourierFeatures) -> _Trial:
        model = FeatureRidge(features, _LAM).fit(x, y)
        F, on_grid = np.split(model.features_.transform(np.append(x, _GRID)), [len(x)])
        fit = on_grid @ model.w_
        return _Trial(fit, _rms(K - F @ F.T), _rms(fit - _truth(_GRID)))

    tails = np.sqrt(np.cumsum(np.linalg.eigvalsh(K) ** 2))[::-1] / len(K)
    return (
        [trial(Nystroem(k, D, seed)) for D in _SIZES],
        [trial(RandomFourierFeatures(k, D, seed)) for D in _SIZES],
        KernelRidge(k, _LAM).fit(x, y).predict(_GRID),
        tails[_SIZES],
    )


def nystroem_errors(features: float, kernel: str, sigma: float, draw: int) -> tuple[float, float]:
    """Nyström's error in K and that of its fit, at these settings of `error_against_features`."""
    trial = _trials(_FAMILIES[kernel](sigma), draw)[0][_SIZES.tolist().index(features)]
    return trial.gram_error, trial.fit_error


def error_text(error: float) -> str:
    """An error as the read-out gives it."""
    return number(error) if error >= 0.001 else "below 0.001"


@live(
    features=Slider(2, 64, 8, log=True, stops=_SIZES.tolist(), label="features D"),
    kernel=_KERNEL,
    sigma=Slider(0.02, 0.3, 0.08, log=True, label="width σ"),
    draw=replace(_DRAW, default=13),  # near the median in every error that the read-out gives
)
def error_against_features(features: float, kernel: str, sigma: float, draw: int) -> Scene:
    """Nyström's method and random features on 120 simulated points: as features are added, the
    Gram matrix and the ridge fit approach those of the exact kernel.

    “Error in K” and “Error of the fit” plot each method’s root-mean-square error against D, on
    logarithmic axes. Nyström’s curves are thick, with a dot at your D; those of random features are
    thin, with a triangle. A dotted curve is the least possible error in K, and a dashed level is
    the exact kernel’s error of fit. “The fits” plots all three fits against x, over noisy values of
    a wave that quickens. Crosses mark the landmarks; compare Nyström’s fit near them and between
    them.
    """
    k = _FAMILIES[kernel](sigma)
    nystroem, fourier, exact, least = _trials(k, draw)
    i, exact_error = _SIZES.tolist().index(features), _rms(exact - _truth(_GRID))
    floor = 1e-7  # below the panel, and above round-off
    gram: list[Mark] = [
        Line(_SIZES, np.maximum(least, floor), color="grey", dash="dotted", label="best possible")
    ]
    ridge: list[Mark] = [
        Line([1, 100], exact_error, color="ink", dash="dashed", width=1.5, label="exact kernel")
    ]
    fits: list[Mark] = [Points(*_sample(), color="grey", size=3, label="data")]
    for trials, color, width, label in [
        (fourier, "orange", 1.3, "random features"),
        (nystroem, "blue", 2.5, "Nyström"),
    ]:
        for marks, errors in [
            (gram, [max(trial.gram_error, floor) for trial in trials]),
            (ridge, [trial.fit_error for trial in trials]),
        ]:
            marks.append(Line(_SIZES, errors, color=color, width=width, label=label))
            dot = Points(_SIZES[i], errors[i], color=color, size=10, name=f"{label}, this D")
            marks.append(dot if trials is nystroem else replace(dot, shape="triangle"))
        fits.append(Line(_GRID, trials[i].fit, color=color, width=width, label=label))
    landmarks = Nystroem(k, _SIZES[i], draw).fit(_sample()[0]).landmarks_
    fits += [
        Line(_GRID, exact, color="ink", dash="dashed", width=1.5, label="exact kernel"),
        Points(landmarks, -1.85, shape="cross", size=6, row=True, label="landmarks"),
    ]
    count = Axis("features D", 1.7, 75, log=True, ticks=[2, 4, 8, 16, 32, 64])
    error = Axis("root mean square", 0.03, 1.5, log=True, ticks=[0.03, 0.1, 0.3, 1])
    flat = np.mean(abs(nystroem[i].fit) < 0.05)  # a small share only means that it crosses zero
    gaps = f" Nyström's fit is almost zero on {number(100 * flat, 0)} % of the interval."
    return Scene(
        [
            Panel(gram, count, Axis("root mean square", 1e-5, 2, log=True), "Error in K"),
            Panel(ridge, count, error, "Error of the fit"),
            Panel(fits, Axis("x", 0, 1), Axis("y", -2, 2), "The fits"),
        ],
        f"D = {_SIZES[i]}. Error in K: Nyström {error_text(nystroem[i].gram_error)}, "
        f"random features {error_text(fourier[i].gram_error)}. "
        f"Error of the fit: Nyström {number(nystroem[i].fit_error)}, "
        f"random features {number(fourier[i].fit_error)}, exact kernel {number(exact_error)}."
        + (gaps if flat > 0.2 else ""),
    )
