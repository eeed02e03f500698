"""Figures for chapter 11: what a small norm guarantees for a classifier."""

from functools import lru_cache

import numpy as np

from kernellab import datasets
from kernellab.inputs import Array
from kernellab.kernels import Gaussian
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Field,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Slider,
    Text,
    band,
    live,
    number,
)
from kernellab.live.shapes import percent

_M = 200  # digits for training; the rest test
_SHUFFLED = np.arange(0, _M + 1, 20)
_DELTA = 0.05
_FUNCTIONAL = "functional margin y f(x)"
_GRID = np.linspace(0, 1, 400)


@lru_cache(maxsize=4)
def _digits(sigma: float) -> tuple[Array, Array, Array]:
    """The digits, their labels, and the kernel between each of them and the training digits."""
    X, y = datasets.digits()
    return X, y, Gaussian(sigma)(X, X[:_M])


def _shuffle(y: Array, count: int, seed: int) -> Array:
    chosen = np.random.default_rng(seed).permutation(_M)[:count]
    labels = y[:_M].copy()
    labels[np.sort(chosen)] = y[chosen]
    return labels


def _shares(values: Array, total: int, edges: Array, color: str, label: str) -> Bars:
    """A histogram of the values as shares of ``total``; the end bars hold the overflow."""
    counts = np.histogram(values.clip(edges[0], edges[-1]), edges)[0]
    step = edges[1] - edges[0]
    return Bars(edges[1:] - step / 2, counts / total, width=0.9 * step, color=color, label=label)


def _gallery(X: Array, y: Array, labels: Array) -> Panel:
    marks: list[Mark | Field] = []
    for i in range(12):
        left, top = 10 * (i % 4) + 1, 13 * (i // 4) + 1
        text, wrong = "3" if labels[i] > 0 else "8", labels[i] != y[i]
        name = f"{'wrongly' if wrong else 'rightly'} labelled {text}, digit"
        marks += [
            Field(X[i].reshape(8, 8), (left, left + 8), (top, top + 8), name=name),
            Text(left + 4, top + 10, text=text + " ×" * int(wrong), color="ink", name=None),
        ]
    across, down = Axis("", 0, 40, ticks=()), Axis("", 40, 0, ticks=())
    return Panel(marks, across, down, "Training labels (× is wrong)", equal=True)


@live(
    shuffled=Slider(0, _M, 0, step=20, label="labels shuffled"),
    sigma=Slider(0.5, 4, 2, log=True, label="width σ"),
    seed=Slider(1, 20, 4, step=1, label="shuffle"),
)
def shuffled_digits(shuffled: int, sigma: float, seed: int) -> Scene:
    """A Gaussian kernel fits all 200 training labels of handwritten threes and eights, however
    many are shuffled. The test digits tell the fits apart, and so does the norm.

    "Training labels" shows twelve of the digits, each with the label that the fit was given, and a
    cross if that is wrong. "The test digits" is a histogram of the 157 test digits' functional
    margins, from −3 to 3; the bars below zero are errors. "The norm of the fit" plots the norm, on
    a logarithmic axis, against the number of labels shuffled, with a dot at this fit. Notice that
    shuffling moves the histogram's centre towards zero, until much of it lies on each side. Its
    end bars also hold any margins beyond them.
    """
    X, y, K = _digits(sigma)
    labels = np.column_stack([_shuffle(y, count, seed) for count in [*_SHUFFLED, shuffled]])
    alphas = np.linalg.solve(K[:_M], labels)
    norms, f = np.sqrt(np.sum(alphas * labels, axis=0)), K @ alphas[:, -1]
    margins, edges = y[_M:] * f[_M:], np.linspace(-3, 3, 25)
    test = [
        _shares(margins[margins > 0], len(margins), edges, "blue", "right"),
        _shares(margins[margins <= 0], len(margins), edges, "negative", "wrong"),
    ]
    growth = [
        Line(_SHUFFLED, norms[:-1], color="grey", label="norm"),
        Points(shuffled, norms[-1], color="green", label="this fit"),
    ]
    norm = Axis("norm ‖f‖", 4, 400, log=True, ticks=[5, 10, 30, 100, 300])
    return Scene(
        [
            _gallery(X, y, labels[:, -1]),
            Panel(test, Axis(_FUNCTIONAL, -3, 3), Axis("share", 0, 1), "The test digits"),
            Panel(growth, Axis("labels shuffled", -10, _M + 10), norm, "The norm of the fit"),
        ],
        f"Training errors: {np.sum(labels[:, -1] * f[:_M] <= 0)}. "
        f"Test error {percent(np.mean(margins <= 0))}. Norm {number(norms[-1], 1)}.",
    )


_SIZES = np.array([2, 4, 8, 16, 32, 64, 128])


def _signs(shape: int | tuple[int, int], seed: int) -> Array:
    return np.where(np.random.default_rng(seed).random(shape) < 0.5, -1.0, 1.0)


def _midpoints(m: int) -> Array:
    return (np.arange(m) + 0.5) / m


def draw_signs(m: int, sigma: float, seed: int) -> tuple[Array, Array, float]:
    """Evenly spaced points, a random sign for each, and the length √(εᵀKε) of that draw."""
    x, signs = _midpoints(m), _signs(m, seed)
    return x, signs, float(np.sqrt(signs @ Gaussian(sigma)(x) @ signs))


@lru_cache(maxsize=4)
def _complexities(sigma: float) -> Array:
    """The unit ball's complexity at each of _SIZES, from 400 draws of the signs.

    L = √(εᵀKε) has E L² = m, so E L = √m − E (L − √m)² / 2√m, which is far less noisy to average.
    """
    means = []
    for m in _SIZES:
        K, signs = Gaussian(sigma)(_midpoints(m)), _signs((400, m), 0)
        lengths = np.sqrt(np.sum(signs @ K * signs, axis=1).clip(0))
        means.append((m**0.5 - np.mean((lengths - m**0.5) ** 2) / (2 * m**0.5)) / m)
    return np.array(means)


@live(
    m=Slider(2, 128, 16, log=True, stops=_SIZES.tolist(), label="points m"),
    B=Slider(1, 3, 2, step=0.25, label="radius B"),
    sigma=Slider(0.005, 1, 0.05, log=True, label="width σ"),
    seed=Slider(1, 20, 12, step=1, label="draw"),
)
def random_signs(m: int, B: float, sigma: float, seed: int) -> Scene:
    """Random signs, and the function of norm at most B that agrees with them best. Whatever the
    width of the Gaussian kernel, the mean agreement is at most B/√m.

    "One draw of the signs" has m evenly spaced points from 0 to 1, each a dot at height +1 or a
    triangle at −1, and the curve of the best function f in the ball. "The best agreement" plots
    agreement against m, from 2 to 128, on logarithmic axes: a solid line for the mean over draws, a
    dashed one for B/√m, and a square for this draw. Notice that the mean falls as m grows, and
    never passes above the dashed line.
    """
    m = int(m)
    (x, signs, length), k = draw_signs(m, sigma, seed), Gaussian(sigma)
    grid, mean = np.sort(np.r_[_GRID, x]), B * _complexities(sigma)
    best = [
        Line(grid, B * k(grid, x) @ signs / length, label="best f in the ball"),
        Points(x[signs > 0], 1, color="ink", size=5, label="sign +1"),
        Points(x[signs < 0], -1, color="negative", shape="triangle", size=6, label="sign −1"),
    ]
    decay = [
        Line(_SIZES, mean, color="sky", width=3, label="mean over draws"),
        Line(_SIZES, B / np.sqrt(_SIZES), color="ink", dash="dashed", width=1.5, label="B/√m"),
        Points(m, B * length / m, color="green", shape="square", label="this draw"),
    ]
    sizes = Axis("points m", 1.6, 160, log=True, ticks=[2, 8, 32, 128])
    return Scene(
        [
            Panel(best, Axis("x", 0, 1), Axis("f(x)", -3.1, 3.1), "One draw of the signs"),
            Panel(decay, sizes, Axis("agreement", 0.003, 4, log=True), "The best agreement"),
        ],
        f"Agreement {number(B * length / m)} for this draw, {number(mean[m == _SIZES].item())} "
        f"on average. B/√m = {number(B / m**0.5)}.",
    )


@live(
    gamma=Slider(0.01, 1, 0.2, log=True, label="threshold γ"),
    lam=Slider(1e-7, 1, 0.03, log=True, label="penalty λ"),
    labels=Choice(["true", "shuffled"], label="labels"),
)
def margin_bound(gamma: float, lam: float, labels: str) -> Scene:
    """The margin bound, with δ = 0.05, for a ridge fit to the digits that is scaled to norm 1. A
    larger γ lowers the complexity term, but leaves more functional margins below γ.

    "The training digits" plots two curves against the functional margin: the rising share of digits
    below each value, and the ramp loss, which falls from 1 at zero to 0 at γ. "The bound" plots,
    against γ on a logarithmic axis, the rising share below γ, the falling complexity term, the
    bound, and the level test error. An upright line marks your γ. Errors above ½ are shaded as
    worse than a coin. Notice that the bound never comes down out of the shade.
    """
    _, y, K = _digits(2)
    given = _shuffle(y, _M if labels == "shuffled" else 0, seed=4)
    alpha = np.linalg.solve(K[:_M] + lam * _M * np.eye(_M), given)
    f = K @ alpha / np.sqrt(alpha @ K[:_M] @ alpha)
    margins, error = given * f[:_M], np.mean(y[_M:] * f[_M:] <= 0)
    gammas = np.r_[np.geomspace(0.01, 1, 300), gamma]  # the last is the reader's
    below, term = np.mean(margins < gammas[:, None], axis=1), 2 / (gammas * _M**0.5)
    confidence = np.sqrt(np.log(1 / _DELTA) / (2 * _M))
    total = below + term + confidence
    training = [
        Line(np.sort(margins), np.arange(1, _M + 1) / _M, color="grey", name=None),
        Points(
            np.sort(margins),
            np.arange(1, _M + 1) / _M,
            size=3,
            label="share below this value",
        ),
        Line([-0.3, 0, gamma, 1], [1, 1, 0, 0], color="green", label="ramp loss"),
    ]
    terms = [
        band([0.01, 1], 0.5, 3, color="grey", opacity=0.12, label="worse than a coin"),
        Line(gammas[:-1], below[:-1], dash="dotted", label="share below γ"),
        Line(gammas[:-1], term[:-1], color="purple", dash="dashed", label="complexity term"),
        Line(gammas[:-1], total[:-1], color="ink", label="the bound"),
        Line([0.01, 1], error, color="orange", label="test error"),
        Line(gamma, [0, 3], color="green", width=1, label="your γ"),
    ]
    share = Axis("share, or loss", -0.05, 1.05)
    return Scene(
        [
            Panel(training, Axis(_FUNCTIONAL, -0.3, 1), share, "The training digits"),
            Panel(terms, Axis("γ", 0.01, 1, log=True), Axis("error", -0.1, 3), "The bound"),
        ],
        f"Bound: {number(below[-1])} + {number(term[-1])} + {number(confidence)} ≈ "
        f"{number(total[-1], 2)}; the least over γ is {number(total[:-1].min(), 2)}. "
        f"Test error {number(error)}.",
    )
