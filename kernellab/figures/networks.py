"""Figures for chapter 15: wide networks, on the unit circle unless the caption says otherwise."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels import ArcCosine, NeuralTangent
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Line,
    Panel,
    Points,
    Scene,
    Slider,
    curves,
    live,
    number,
    segments,
)
from kernellab.live.shapes import percent
from kernellab.ridge import KernelRidge

_GRID = np.linspace(-np.pi, np.pi, 121)
_PHI = Axis("angle φ", -np.pi, np.pi, ticks={-np.pi: "−π", 0: "0", np.pi: "π"})
_DATA = np.array([-2.8, -2.1, -1.2, -0.5, 0.1, 0.8, 1.5, 2.4])
_Y = np.sin(_DATA) + 0.8 * np.cos(2 * _DATA) + 0.5 * np.sin(4 * _DATA)
_STEP, _STEPS = 0.5, 200
_WIDTHS = [10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000]
_WIDTH = Slider(10, 1000, 10, log=True, stops=_WIDTHS, label="width N")
_SEED = Slider(1, 20, 12, step=1, label="random start")


def _circle(phi: Array) -> Array:
    return np.column_stack([np.cos(phi), np.sin(phi)])


def output(X: Array, W: Array, a: Array) -> Array:
    """The network with the inner weights W and the outer weights a, at each row of X."""
    return np.asarray(np.sqrt(2 / len(a)) * np.maximum(X @ W.T, 0) @ a)


def descent(X: Array, y: Array, W: Array, a: Array) -> Iterator[tuple[Array, Array]]:
    """The weights at the start, and after each step of gradient descent towards y."""
    scale = np.sqrt(2 / len(a))
    while True:
        yield W, a
        hidden = np.maximum(X @ W.T, 0)
        pull = _STEP * scale / len(X) * (y - scale * (hidden @ a))
        W, a = W + a[:, None] * (np.sign(hidden).T @ (pull[:, None] * X)), a + pull @ hidden


@lru_cache(maxsize=8)
def _trained(N: int, steps: int, seed: int) -> tuple[tuple[Array, Array], tuple[Array, Array]]:
    """The weights (W, a) before and after gradient descent on f − f₀."""
    start = np.random.default_rng(seed).normal(size=(N, 3))  # a wider network adds to the units
    W, a, X = start[:, :2], start[:, 2], _circle(_DATA)
    return (W, a), next(islice(descent(X, _Y + output(X, W, a), W, a), steps, None))


@live(width=_WIDTH, steps=Slider(0, _STEPS, _STEPS, step=2, label="steps of training"), seed=_SEED)
def network_meets_kernel(width: int, steps: int, seed: int) -> Scene:
    """A network is trained on eight points by gradient descent. As it widens its weights move
    less, and its fit nears that of a kernel method which knows nothing of the random start.

    The panel "Two fits" plots y against the angle φ, from −π to π. Dots are the eight data points,
    a solid curve is the network, and a dashed curve is the kernel method. Both curves start at
    zero, and bend towards the data in training. The panel "The weights w" draws up to 100 inner
    weights in the plane, each as a stroke from its start to a dot at its end. Notice the gap
    between the curves, and the length of the strokes.
    """
    before, after = _trained(width, steps, seed)
    X, grid, k = _circle(_DATA), _circle(_GRID), NeuralTangent()
    fit = output(grid, *after) - output(grid, *before)
    mu, U = np.linalg.eigh(k(X))
    limit = k(grid, X) @ (U @ ((1 - (1 - _STEP * mu / len(X)) ** steps) / mu * (_Y @ U)))
    fits = [
        Line(_GRID, fit, width=2.5, label="network"),
        Line(_GRID, limit, color="orange", dash="dashed", label="kernel"),
        Points(_DATA, _Y, color="ink", label="data"),
    ]
    start, end = before[0][:100], after[0][:100]
    weights = [
        segments(*start.T, *end.T, color="purple", label="from start to end"),
        Points(*end.T, color="ink", size=3.5, label="end"),
    ]
    moved = np.linalg.norm(after[0] - before[0], axis=1).mean()
    plane = Axis("first coordinate", -3.5, 3.5), Axis("second coordinate", -3.5, 3.5)
    return Scene(
        [
            Panel(fits, _PHI, Axis("y", -2.5, 2.5), "Two fits"),
            Panel(weights, *plane, "The weights w (at most 100)", equal=True),
        ],
        f"Largest gap between the fits: {number(abs(fit - limit).max())}. "
        f"The weights w have moved {number(moved)} on average.",
    )


_ANGLES = np.linspace(0, np.pi, 7)


@cache
def _untrained() -> tuple[Array, Array]:
    """The weights of 2,000 networks of 50 units, and each unit's output at seven angles."""
    weights = np.random.default_rng(0).normal(size=(50, 2000, 3))
    return weights, weights[..., 2:] * np.maximum(weights[..., :2] @ _circle(_ANGLES).T, 0)


@live(width=Slider(1, 50, 2, step=1, label="width N"))
def random_networks(width: int) -> Scene:
    """Two thousand untrained networks. Their covariance is the arc-cosine kernel at every width,
    but their values become normal only as the width grows.

    The panel "Four networks" plots four random functions against the angle φ. The panel "One value"
    is a histogram of all the networks' values at φ = 0, with the normal bell for comparison. Notice
    whether its bar at zero rises above the bell. The panel "The covariance" plots the mean of f(x)
    f(x') against the angle θ between the points. Seven measured dots lie close to the formula's
    curve, which falls smoothly from 1 as θ goes from 0 to π.
    """
    weights, units = _untrained()
    f, grid = np.sqrt(2 / width) * units[:width].sum(axis=0), _circle(_GRID)
    few = np.column_stack(
        [output(grid, weights[:width, i, :2], weights[:width, i, 2]) for i in range(4)]
    )
    bins, z = np.arange(-3.5, 3.6, 0.5), np.linspace(-4, 4, 81)
    shares = np.histogram(f[:, 0], np.r_[bins - 0.25, 3.75])[0] / len(f)
    values = [
        Bars(bins, shares, width=0.45, color="sky", label="networks"),
        Line(z, 0.5 * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi), color="ink", label="normal"),
    ]
    covariance = [
        Line(_GRID[60:], ArcCosine().of_angle(_GRID[60:]), color="orange", label="formula"),
        Points(_ANGLES, f[:, 0] @ f / len(f), label="measured"),
    ]
    theta = Axis("angle θ", -0.15, 3.3, ticks={0: "0", np.pi / 2: "π/2", np.pi: "π"})
    return Scene(
        [
            Panel(
                [curves(_GRID, few, width=1.5, name="network")],
                _PHI,
                Axis("f(x)", -3, 3),
                "Four networks",
            ),
            Panel(values, Axis("f(x) at φ = 0", -4, 4), Axis("share", 0, 0.75), "One value"),
            Panel(covariance, theta, Axis("mean of f(x) f(x')", -0.1, 1.2), "The covariance"),
        ],
        f"At φ = 0 the mean of f² is {number(np.mean(f[:, 0] ** 2), 2)}, and the mean of f⁴ is "
        f"{number(np.mean(f[:, 0] ** 4), 1)}. A standard normal variable has 1 and 3.",
    )


def _tangent(W: Array, a: Array) -> Array:
    """The network's tangent kernel between the point (1, 0) and each point of the grid."""
    z = _circle(_GRID) @ W.T
    each = (z > 0) * (z * W[:, 0] + np.outer(np.cos(_GRID), a**2))
    return np.asarray(2 / len(a) * each @ (W[:, 0] > 0))


@live(width=_WIDTH, seed=_SEED)
def tangent_kernel(width: int, seed: int) -> Scene:
    """The tangent kernel of the first figure's network, with one point held at φ = 0. A narrow
    network's kernel is random and changes in training; a wide one's does neither.

    One panel plots the tangent kernel against the angle φ of the other point, from −π to π. The
    dashed curve, for infinite width, has a pointed peak of height 2 at φ = 0, dips a little below
    zero on each side, and returns to zero at ±π. This network's kernel is dotted before training,
    and solid after it. Both can jump where a unit switches on or off. Notice how far they lie from
    each other, and from the dashed curve.
    """
    before, after = (_tangent(*weights) for weights in _trained(width, _STEPS, seed))
    limit = NeuralTangent().of_angle(abs(_GRID))
    marks = [
        Line(_GRID, before, color="grey", dash="dotted", label="before training"),
        Line(_GRID, after, label="after training"),
        Line(_GRID, limit, color="orange", dash="dashed", label="infinite width"),
    ]
    return Scene(
        [Panel(marks, _PHI, Axis("tangent kernel", -2.1, 6.5))],
        f"Largest gap from the limit before training: "
        f"{number(abs(before - limit).max())}. Largest change in training: "
        f"{number(abs(after - before).max())}.",
    )


_EVEN = np.linspace(-np.pi, np.pi, 256, endpoint=False)


@cache
def _eigenvalues(biases: bool) -> Array:
    """Those of K/m for the frequencies 0 to 10, on 256 equally spaced points."""
    X = _circle(_EVEN)
    X = np.column_stack([X, np.ones(len(X))]) / np.sqrt(2) if biases else X
    section = NeuralTangent()(X[[128]], X)[0]
    return np.asarray(np.cos(np.outer(range(11), _EVEN)) @ section / len(X)).round(12)


def fractions_learnt(t: float, biases: bool) -> Array:
    """How much of each frequency from 0 to 10 the gradient flow has fitted by the time t."""
    return 1 - np.exp(-t * _eigenvalues(biases))


@live(
    t=Slider(0.1, 10_000, 10, log=True, label="time t"),
    n=Slider(2, 10, 6, step=1, label="frequency n"),
    network=Choice(["without biases", "with biases"], label="network"),
)
def frequencies_arrive(t: float, n: int, network: str) -> Scene:
    """Gradient flow with the neural tangent kernel, on 256 equally spaced values of
    cos φ + ½ cos nφ. Each frequency has a rate of its own. Those that are learnt at all arrive
    in order, the low ones first.

    The panel "The fit" plots y against the angle φ. The dashed target is one slow wave with a
    ripple of frequency n, and the solid curve is the fit at time t. The panel "The filter" has a
    bar for each frequency from 0 to 10, whose height is the fraction that the flow has learnt. A
    dot at each frequency is the fraction that ridge regression keeps with λ = 1/t. Notice which
    bars rise first as t grows, and whether any stays at zero.
    """
    biases, frequency = network == "with biases", np.arange(11)
    lam, learnt = _eigenvalues(biases), fractions_learnt(t, biases)
    slow, fast = np.cos(_EVEN), np.cos(n * _EVEN) / 2
    fit = [
        Line(_EVEN, slow + fast, color="grey", dash="dashed", width=1.5, label="target"),
        Line(_EVEN, learnt[1] * slow + learnt[n] * fast, width=2.5, label="fit at time t"),
    ]
    filters = [
        Bars(frequency, learnt, color="sky", label="gradient flow"),
        Points(frequency, lam / (lam + 1 / t), color="ink", label="ridge, λ = 1/t"),
    ]
    frequencies = Axis("frequency", -0.7, 10.7, ticks=range(11))
    return Scene(
        [
            Panel(fit, _PHI, Axis("y", -1.7, 1.7), "The fit"),
            Panel(filters, frequencies, Axis("fraction learnt", -0.03, 1.03), "The filter"),
        ],
        f"Learnt: {percent(learnt[1], 0)} of frequency 1, "
        f"and {percent(learnt[n], 0)} of frequency {n}.",
    )


_COUNTS = [2, 3, 5, 7, 10, 14, 20, 25, 30, 34, 37, 40, 43, 47, 52, 60, 75, 100, 140, 200, 280, 400]


@lru_cache(maxsize=20)
def _random_features(seed: int) -> tuple[Array, Array, Array, list[tuple[Array, Array, Array]]]:
    """Points (40 to train, 200 to test), true values, unit noise, and each width's eigenpairs."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(240, 5))
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    noise, hidden = rng.normal(size=40), np.maximum(X @ rng.normal(size=(5, 400)), 0)
    total, solved = np.zeros((240, 40)), []
    for done, N in zip([0, *_COUNTS], _COUNTS, strict=False):
        total += hidden[:, done:N] @ hidden[:40, done:N].T
        mu, U = np.linalg.eigh(2 / N * total[:40])
        kept = mu > 1e-13 * mu[-1]
        solved.append((mu[kept], U[:, kept], 2 / N * total[40:]))
    return X, abs(X[:, 0]) + X[:, 1], noise, solved


@live(
    lam=Slider(1e-12, 0.1, 1e-12, log=True, label="penalty λ"),
    noise=Slider(0, 0.5, 0.25, step=0.05, label="noise level"),
    seed=Slider(1, 20, 13, step=1, label="sample"),
)
def double_descent(lam: float, noise: float, seed: int) -> Scene:
    """The outer weights alone are fitted to forty points in five dimensions. With next to no
    penalty, the test error peaks where there are about as many units as points, and falls again.

    Both panels have the width N along one axis, from 2 to 400, and all the scales are logarithmic.
    The panel "Test error" plots the mean squared error, and the panel "The size of the weights"
    plots ‖a‖. In each, a solid curve is the fit with N random units, a level dashed line is the
    arc-cosine kernel, and an upright dotted line marks N = m = 40. Notice what the curves do near
    the dotted line, and how close they end to the dashed one.
    """
    X, truth, errors, solved = _random_features(seed)
    y = truth[:40] + noise * errors
    test, norm = np.empty((2, len(_COUNTS)))
    for i, (mu, U, K_new) in enumerate(solved):
        c = y @ U / (mu + 40 * lam)
        test[i], norm[i] = np.mean((K_new @ (U @ c) - truth[40:]) ** 2), np.sqrt(mu @ c**2)
    infinite = KernelRidge(ArcCosine(), lam).fit(X[:40], y)
    limit = float(np.mean((infinite.predict(X[40:]) - truth[40:]) ** 2))
    length = float(np.sqrt(infinite.alpha_ @ infinite.predict(X[:40])))
    width = Axis("width N", 2, 400, log=True, ticks=[2, 10, 40, 100, 400])

    def panel(values: Array, at_infinity: float, axis: Axis, title: str) -> Panel:
        marks = [
            Line(40, [axis.low, axis.high], color="ink", dash="dotted", width=1, label="N = m"),
            Line([2, 400], at_infinity, color="orange", dash="dashed", label="arc-cosine kernel"),
            Line(_COUNTS, values, label="N random units"),
        ]
        return Panel(marks, width, axis, title)

    at = dict(zip(_COUNTS, test, strict=True))
    return Scene(
        [
            panel(test, limit, Axis("mean squared error", 3e-3, 3e4, log=True), "Test error"),
            panel(norm, length, Axis("‖a‖", 0.1, 3e4, log=True), "The size of the weights"),
        ],
        f"Test error {number(at[20], 2)} at N = 20, {number(at[40], 2)} at N = 40 and "
        f"{number(at[400], 2)} at N = 400; {number(limit, 2)} for the kernel.",
    )
