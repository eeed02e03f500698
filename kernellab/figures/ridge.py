"""Figures for chapter 5: kernel ridge regression."""

from dataclasses import replace
from functools import cache

import numpy as np

from kernellab import datasets
from kernellab.inputs import Array
from kernellab.kernels import Gaussian, Periodic
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Handles,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Slider,
    band,
    curves,
    live,
    number,
    segments,
)
from kernellab.ridge import KernelRidge, leave_one_out

_GRID = (np.arange(200) + 0.5) / 200  # midpoints, so that a mean over them is an integral
_X, _Y = Axis("x", 0, 1), Axis("y", -2.5, 2.5)
_LAM = Slider(1e-7, 1, 3e-3, log=True, label="penalty λ")
_SIGMA = Slider(0.02, 0.5, 0.1, log=True, label="width σ")
_LAMS = np.geomspace(_LAM.low, _LAM.high, 29)
_POWERS = {1e-8: "10⁻⁸", 1e-5: "10⁻⁵", 0.01: "0.01", 10: "10"}
_FORECAST_FROM = 1992


def _truth(x: Array) -> Array:
    return np.sin(2 * np.pi * x)


def _sample(m: int, noise: float, seed: int) -> tuple[Array, Array]:
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 1, m)
    return x, _truth(x) + noise * rng.normal(size=m)


def points_with_yours(noise: float, point: Array) -> tuple[Array, Array]:
    """The points and targets of `ridge_fit`, with the reader's last."""
    x, y = _sample(14, noise, seed=1)
    return np.append(x, point[:, 0]), np.append(y, point[:, 1])


def thirty_points() -> tuple[Array, Array]:
    """The points and targets of `ridge_filter`."""
    return _sample(30, 0.3, seed=1)


def _fit_marks(curve: Array, x: Array, y: Array) -> list[Mark]:
    return [
        Line(_GRID, _truth(_GRID), color="grey", dash="dashed", width=1.5, label="sin 2πx"),
        Line(_GRID, curve, width=2.5, label="fit"),
        Points(x, y, color="ink", size=5, label="simulated data"),
    ]


def _overshoot(curve: Array) -> str:
    """A sentence for the read-out if the fit swings beyond the axis that holds the data."""
    return " The fit leaves its panel." if abs(curve).max() > _Y.high else ""


@live(
    lam=Slider(1e-6, 1, 0.01, log=True, label="penalty λ"),
    sigma=_SIGMA,
    noise=Slider(0, 0.5, 0.15, label="noise level"),
    point=Handles([(0.23, 1.5)], x=(0, 1), y=(-2, 2), label="your point"),
)
def ridge_fit(lam: float, sigma: float, noise: float, point: Array) -> Scene:
    """Kernel ridge regression on fifteen points, one of them yours to move: the fit is a sum of
    bumps, one at each point, and each bump's height α is that point's residual divided by λm.

    “The fit” plots y, from −2.5 to 2.5, against x, from 0 to 1. Fourteen dots sample one dashed
    wave of sin 2πx, and a square is your point. A vertical stroke, the residual, joins each point
    to the fitted curve. “The bumps that add up to it” plots fifteen bell-shaped bumps of one width
    against x, with yours dashed, and their sum, which is the fit. A bump with a negative α hangs
    below zero. Compare the bumps’ heights with that of their sum.
    """
    x, y = points_with_yours(noise, point)
    k = Gaussian(sigma)
    model = KernelRidge(k, lam).fit(x, y)
    alpha, fitted, curve = model.alpha_, model.predict(x), model.predict(_GRID)
    bumps = k(_GRID, x) * alpha
    fit = [
        segments(x, y, x, fitted, color="grey", width=1, label="residuals"),
        *_fit_marks(curve, x[:-1], y[:-1]),
        Points(x[-1], y[-1], color="green", shape="square", size=10, label="your point"),
    ]
    parts = [
        curves(_GRID, bumps[:, alpha >= 0], color="sky", width=1.2, label="α > 0"),
        curves(_GRID, bumps[:, alpha < 0], color="negative", width=1.2, label="α < 0"),
        Line(
            _GRID,
            bumps[:, -1],
            color="green",
            width=2.5,
            dash="dashed",
            label="your bump",
            name="your bump, once more",
        ),
        Line(_GRID, bumps.sum(axis=1), width=2.5, label="their sum"),
    ]
    height = Axis("height", -4, 4)
    training, norm = float(np.mean((y - fitted) ** 2)), abs(float(alpha @ fitted)) ** 0.5
    tallest = abs(alpha).max()
    note = f" Bumps up to {number(tallest, 1)} tall leave their panel."
    return Scene(
        [Panel(fit, _X, _Y, "The fit"), Panel(parts, _X, height, "The bumps that add up to it")],
        f"Your point has residual {number(y[-1] - fitted[-1])} and α = {number(alpha[-1], 2)}. "
        f"Training error {number(training)}, "
        f"norm ‖f‖ = {number(norm, 1)}.{_overshoot(curve)}"
        + (note if tallest > height.high else ""),
    )


@live(lam=_LAM, sigma=_SIGMA)
def ridge_filter(lam: float, sigma: float) -> Scene:
    """Ridge regression keeps the fraction μ/(μ + λm) of the data's component along each
    eigenvector of K; the fractions add up to the effective degrees of freedom.

    “The filter” plots the fraction kept against the eigenvalue μ, on a logarithmic scale: a smooth
    step from 0 to 1, at one half where μ = λm, with a dot for each eigenvalue above 10⁻⁸. “The
    components of y” has a thin bar for the data’s size along each of their eigenvectors, largest
    eigenvalue first, and a wide bar for the part kept. “The fit” plots thirty noisy points, sin 2πx
    and the fitted curve against x. Notice how many dots lie beyond the step.
    """
    x, y = thirty_points()
    k, m = Gaussian(sigma), len(x)
    curve = KernelRidge(k, lam).fit(x, y).predict(_GRID)
    mu, U = np.linalg.eigh(k(x))
    shown = np.flatnonzero(mu > 1e-8)[::-1]  # far below this, round-off picks the eigenvectors
    kept, size = mu[shown] / (mu[shown] + lam * m), abs(y @ U[:, shown])
    scale, j = np.geomspace(1e-8, 100, 120), np.arange(1, len(shown) + 1)
    shrinkage = [
        Line([lam * m] * 2, [-0.05, 1.05], color="ink", dash="dotted", width=1.5, label="μ = λm"),
        Line(scale, scale / (scale + lam * m), color="grey", width=1.5, label="μ/(μ + λm)"),
        Points(mu[shown], kept, color="green", label="eigenvalues"),
    ]
    components = [
        Bars(j, size, color="grey", width=0.35, label="in the data"),
        Bars(j, kept * size, color="green", label="kept in the fit"),
    ]
    eigenvalue = Axis("eigenvalue μ", 1e-8, 100, log=True, ticks=_POWERS)
    index = Axis("eigenvector j", 0, m + 1, ticks=[1, 10, 20, 30])
    return Scene(
        [
            Panel(shrinkage, eigenvalue, Axis("fraction kept", -0.05, 1.05), "The filter"),
            Panel(components, index, Axis("size", 0, 4), "The components of y"),
            Panel(_fit_marks(curve, x, y), _X, _Y, "The fit"),
        ],
        f"{number(np.sum(mu / (mu + lam * m)), 2)} effective degrees of freedom. "
        f"Eigenvalues above λm: {np.sum(mu > lam * m)} of {m}."
        + (f" Eigenvalues too small to draw: {m - len(shown)}." if len(shown) < m else "")
        + _overshoot(curve),
    )


@live(
    lam=_LAM,
    sigma=_SIGMA,
    noise=Slider(0.1, 0.6, 0.3, label="noise level"),
    seed=Slider(1, 20, 1, step=1, label="sample"),
)
def ridge_leave_one_out(lam: float, sigma: float, noise: float, seed: int) -> Scene:
    """Training error, leave-one-out error and true error against the penalty: leave-one-out
    sees only the thirty points, yet it can detect overfitting, and the training error cannot.

    “Three errors” plots mean squared error against the penalty λ, both on logarithmic scales. The
    training error is dotted, the true error dashed and the leave-one-out error solid, with a dot at
    its least value. A vertical line marks your λ. The training error never falls as λ grows; notice
    where the other two are lowest. “The fit at your λ” plots thirty noisy points, the wave sin 2πx
    and the fitted curve against x.
    """
    x, y = _sample(30, noise, seed)
    k, lams = Gaussian(sigma), np.r_[_LAMS, lam]  # the last entry of each error is the reader's
    models = [KernelRidge(k, each).fit(x, y) for each in lams]
    alphas = np.array([model.alpha_ for model in models])
    training = np.mean((alphas @ k(x) - y) ** 2, axis=1)
    true = np.mean((alphas @ k(x, _GRID) - _truth(_GRID)) ** 2, axis=1) + noise**2
    left_out = leave_one_out(k, x, y, lams)
    best, curve = np.argmin(left_out[:-1]), models[-1].predict(_GRID)
    error = Axis("mean squared error", 3e-3, 30, log=True)
    errors = [
        Line([lam] * 2, [error.low, error.high], color="ink", width=1, label="your λ"),
        Line(_LAMS, training[:-1], color="purple", dash="dotted", label="training error"),
        Line(_LAMS, true[:-1], color="orange", dash="dashed", label="true error"),
        Line(_LAMS, left_out[:-1], color="green", label="leave-one-out"),
        Points(_LAMS[best], left_out[best], color="green", label="least leave-one-out"),
    ]
    return Scene(
        [
            Panel(errors, Axis("penalty λ", _LAM.low, _LAM.high, log=True), error, "Three errors"),
            Panel(_fit_marks(curve, x, y), _X, _Y, "The fit at your λ"),
        ],
        f"At your λ: training {number(training[-1])}, leave-one-out {number(left_out[-1])}, "
        f"true {number(true[-1])}. Leave-one-out's choice has true error {number(true[best])}; "
        f"the best on the curve is {number(true[:-1].min())}.{_overshoot(curve)}"
        + (" The training curve drops below the scale." if training[0] < error.low else ""),
    )


@cache
def _record() -> tuple[Array, Array, Array, Array]:
    """The whole record, and 150 of its months before the forecast: few enough to redraw quickly."""
    year, ppm = datasets.mauna_loa()
    used = np.random.default_rng(0).permutation(np.flatnonzero(year < _FORECAST_FROM))[:150]
    return year, ppm, year[used], ppm[used]


@live(
    kernel=Choice(["trend + season", "trend", "season", "trend × season"], label="kernel"),
    sigma=Slider(1, 200, 100, log=True, label="trend width, years"),
    period=Slider(0.9, 1.1, 1, step=0.002, label="period, years"),
    lam=Slider(1e-9, 1e-2, 1e-7, log=True, label="penalty λ"),
)
def mauna_loa_forecast(kernel: str, sigma: float, period: float, lam: float) -> Scene:
    """Carbon dioxide at Mauna Loa: a Gaussian kernel for the trend and a periodic one for the
    season are fitted to 150 months from before 1992, and forecast the next ten years.

    “Forty-four years” plots carbon dioxide, in parts per million, against the year, from 1958 to
    the end of 2001. The dashed record climbs from about 315 to about 371, with a yearly ripple some
    6 tall. Dots mark the months fitted, a solid curve is the fit, and the years of the forecast are
    shaded. “The forecast, close up” shows the same from 1988 on. Notice whether the fit keeps the
    record’s level and ripple after the last dot.
    """
    year, ppm, x, y = _record()
    trend, season = Gaussian(sigma), Periodic(period)
    k = {
        "trend + season": trend + 0.001 * season,
        "trend": trend,
        "season": season,
        "trend × season": trend * season,
    }[kernel]
    fitted = KernelRidge(k, lam, intercept=True).fit(x, y).predict(year)
    later, close_up = year > _FORECAST_FROM, Axis("CO₂, ppm", 345, 380)
    outside = (fitted[later] < close_up.low) | (fitted[later] > close_up.high)
    miss = [np.sqrt(np.mean((ppm - fitted)[part] ** 2)) for part in (~later, later)]
    last = year > 2001
    future = band([_FORECAST_FROM, 2002], 300, 390, color="grey", opacity=0.15, label="forecast")
    fit = Line(year, fitted, width=1.3, label="fit")
    used = Points(x, y, color="ink", size=3, label="months fitted")
    recent = replace(used, x=x[x > 1988], y=y[x > 1988])
    measured = Line(year, ppm, color="orange", width=1.3, dash="dashed", label="whole record")
    return Scene(
        [
            Panel(
                [future, measured, fit, used],
                Axis("year", 1958, 2002),
                Axis("CO₂, ppm", 305, 380),
                "Forty-four years",
            ),
            Panel(
                [future, measured, fit, recent],
                Axis("year", 1988, 2002, ticks=[1988, 1992, 1996, 2000]),
                close_up,
                "The forecast, close up",
            ),
        ],
        f"Root mean squared error: {number(miss[0], 1)} ppm before {_FORECAST_FROM}, "
        f"{number(miss[1], 1)} ppm in the forecast. Mean for 2001: "
        f"forecast {number(fitted[last].mean(), 0)}, record {number(ppm[last].mean(), 0)}."
        + (" The forecast runs outside the close-up." if outside.any() else ""),
    )
