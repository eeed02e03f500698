"""Chapter 7: support vector machines with kernels."""

import warnings
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from kernellab import datasets, kernels
from kernellab.figures.boundary import classes, decision, jumping_decision
from kernellab.figures.gaussian_grid import GaussianGrid
from kernellab.figures.separability import cover_count, separable_prefix
from kernellab.inputs import Array
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.live import (
    Axis,
    Choice,
    Handles,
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
from kernellab.live.shapes import percent
from kernellab.svm import SVM

_MOST_POINTS, _LABELLINGS = 30, 200
_BAYES_RADIUS = np.sqrt(16 / 15 * np.log(4))
_BAYES_ERROR = (1 - 16 ** (-1 / 15) + 16 ** (-16 / 15)) / 2
REACH = 5.0


@live(
    d=Slider(1, 8, 5, step=1, label="dimension d"),
    m=Slider(1, _MOST_POINTS, 10, step=1, label="points m"),
    hyperplane=Choice(["through the origin", "with an offset"]),
)
def cover_fraction(d: int, m: int, hyperplane: str) -> Scene:
    """The share of the labellings of m points in d dimensions that a hyperplane can separate:
    Cover's formula, against an experiment with 200 random labellings of one set of points.

    “Formula and experiment” plots the separable share against the number of points m, from 1 to 30.
    The formula’s curve starts at 1 and falls towards 0, and the experiment’s open circles follow it
    closely. A large dot marks your m. “Points per dimension” plots the same curve against the
    points for each parameter of the hyperplane, on a logarithmic scale. Beside it is the dashed
    curve for 100 dimensions, which is nearly a step. Notice where the share passes one half.
    """
    offset = hyperplane == "with an offset"
    free = d + offset
    sizes = np.arange(1, _MOST_POINTS + 1)
    found = (_prefixes(d, offset)[:, None] >= sizes).sum(axis=0)
    count, share = cover_count(m, free), Axis("share that is separable", -0.04, 1.04)
    by_size: list[Mark] = [
        Line([m, m], [-1, 2], color="grey", width=1, dash="dotted", name=None),
        Line(*_shares(free, _MOST_POINTS), label="formula"),
        Points(sizes, found / _LABELLINGS, color="ink", filled=False, size=6, label="experiment"),
        Points(m, count / 2**m, color="green", size=10, label="the chosen m"),
    ]
    (many, step), (few, slope) = _shares(100, 400), _shares(free, _MOST_POINTS * free)
    many, step = np.append(many[9:], 100 * _MOST_POINTS), np.append(step[9:], 0)
    by_ratio: list[Mark] = [
        Line(many / 100, step, color="purple", dash="dashed", label="formula in 100 dimensions"),
        Line(few / free, slope, label="formula"),
        Points(m / free, count / 2**m, color="green", size=10, label="the chosen m"),
    ]
    name = "m / (d + 1)" if offset else "m / d"
    ratio = Axis(name, 0.09, 36, log=True, ticks=[0.1, 0.5, 1, 2, 4, 10, 30])
    return Scene(
        [
            Panel(by_size, Axis("points m", 0, _MOST_POINTS + 1), share, "Formula and experiment"),
            Panel(by_ratio, ratio, share, "Points per dimension"),
        ],
        f"Separable by the formula: {count:,} of {2**m:,} labellings, or {percent(count / 2**m)}. "
        f"In the experiment: {found[m - 1]} of {_LABELLINGS}, "
        f"or {percent(found[m - 1] / _LABELLINGS)}.",
    )


@cache
def _shares(d: int, most: int) -> tuple[Array, Array]:
    sizes = range(1, most + 1)
    return np.array(sizes, dtype=float), np.array([cover_count(m, d) / 2**m for m in sizes])


@cache
def _prefixes(d: int, offset: bool) -> NDArray[np.intp]:
    rng = np.random.default_rng(0)
    labellings = np.sign(rng.standard_normal((_LABELLINGS, _MOST_POINTS)))
    X = rng.standard_normal((_MOST_POINTS, d))
    return separable_prefix(np.c_[X, np.ones(len(X))] if offset else X, labellings)


@live(
    r=Slider(0.1, 3, 0.5, log=True, label="width r"),
    C=Slider(0.01, 1000, 0.1, log=True, label="cost C"),
    view=Choice(["all points", "the centre"]),
)
def orange_peel(r: float, C: float, view: str) -> Scene:
    """A Gaussian SVM on the simulated orange peel, with its boundary, the band's edges and the
    support vectors. The Bayes boundary, which nothing beats in the long run, is perfectly round.

    In the plane of u and v, the pulp is 100 triangles of class −1, packed round the origin. The
    peel is 100 circles of class +1, spread four times as widely, so that some fall among the pulp.
    Support vectors are filled. The SVM’s boundary f = 0 is solid, and any edges f = ±1 are dashed.
    The Bayes boundary is a circle of radius 1.2. Notice how closely the SVM follows that circle,
    and compare its two errors.
    """
    (X, y), test = peel_data()
    fit = GaussianGrid.fit(X, y, r, C, REACH)
    circle = _BAYES_RADIUS * np.exp(2j * np.pi * np.linspace(0, 1, 73))
    reach, size = (REACH, 6) if view == "all points" else (2.2, 8)
    marks = [
        *decision(*fit.nodes(), fit.F),
        *classes(X, y, fit.svm.support_, ("peel, +1", "pulp, −1"), size),
        Line(circle.real, circle.imag, color="green", label="Bayes boundary"),
    ]
    return Scene(
        [_plane(marks, reach=reach)],
        f"Training error {percent(fit.error(X, y))}, test error {percent(fit.error(*test))}, "
        f"Bayes error {percent(_BAYES_ERROR)}. {_support(fit.svm)}",
    )


@cache
def peel_data() -> tuple[tuple[Array, Array], tuple[Array, Array]]:
    """The training points and their labels, and then the test points and theirs."""
    # On these test points the Bayes rule errs as often as it does in the long run, to 0.1 %.
    return datasets.orange_peel(), datasets.orange_peel(10_000, seed=5)


@live(
    r=Slider(0.05, 1, 0.1, log=True, label="width r"),
    C=Slider(0.01, 1000, 0.05, log=True, label="cost C"),
    noise=Slider(0.02, 0.4, 0.1, step=0.01, label="noise"),
)
def spirals(r: float, C: float, noise: float) -> Scene:
    """A Gaussian SVM on two simulated spirals, with its boundary and the support vectors. The
    band's edges appear once C is large enough.

    In the plane of u and v, two noisy arms wind one and a half times round the origin, from radius
    1 to radius 4, each in the other’s gap. One is 100 circles of class +1, and the other 100
    triangles of class −1. Support vectors are filled. The boundary f = 0 is solid, and any edges f
    = ±1 are dashed. Notice whether the boundary winds between the arms, as a small test error
    shows, and how many multipliers equal C.
    """
    (X, y), test = spiral_data(noise)
    fit = GaussianGrid.fit(X, y, r, C, REACH)
    scores = y * fit.svm.decision_function(X)
    return Scene(
        [_plane([*decision(*fit.nodes(), fit.F), *classes(X, y, fit.svm.support_, size=6)])],
        f"Training error {percent(np.mean(scores <= 0))}, "
        f"test error {percent(fit.error(*test))}. {_support(fit.svm)} "
        f"The largest functional margin is {number(scores.max(), 2)}.",
    )


@lru_cache(maxsize=4)
def spiral_data(noise: float) -> tuple[tuple[Array, Array], tuple[Array, Array]]:
    """The training points and their labels, and then the test points and theirs."""
    return datasets.spirals(noise=noise), datasets.spirals(4000, noise, seed=1)


@live(b=Slider(-0.95, 0.95, 0.02, step=0.01, label="offset b"))
def spiral_offset(b: float) -> Scene:
    """The spirals at r = 0.1 and C = 0.05, with the offset b set by hand. The objective is flat
    over a wide range of b, across which the classifier goes from useless to perfect and back.

    “The classifier” shows two interleaved spirals, circles of class +1 and triangles of class −1,
    all filled as support vectors, with the boundary if there is one. “Objective and accuracy” plots
    two curves against the offset b, with a dot on each at your b. The dashed objective, divided by
    its minimum, is level at 1 across the shaded interval of optimal offsets. The training accuracy
    is one half for most b, with a narrow peak of 1 near b = 0.
    """
    (X, y), _ = spiral_data(0.1)
    fit, g = _spiral_fit()
    offsets = np.append(np.linspace(-1, 1, 401), b)
    scores = y * (g + offsets[:, None])
    cost = fit.svm.alpha_ * y @ g / 2 + fit.svm.C * np.maximum(1 - scores, 0).sum(axis=1)
    accuracy, relative = np.mean(scores > 0, axis=1), cost / cost.min()
    low, high = np.max(-1 - g[y < 0]), np.min(1 - g[y > 0])
    against_b: list[Mark] = [
        band([low, high], 0, 2, color="grey", opacity=0.15, label="optimal b"),
        Line(
            offsets[:-1],
            relative[:-1],
            color="purple",
            dash="dashed",
            label="objective / its minimum",
        ),
        Line(offsets[:-1], accuracy[:-1], color="green", label="training accuracy"),
        Points(b, relative[-1], color="ink", label="the chosen b", name="objective / its minimum"),
        Points(b, accuracy[-1], color="ink", label="the chosen b", name="training accuracy"),
    ]
    picture = [
        *decision(*fit.nodes(), fit.F - fit.svm.b_ + b),
        *classes(X, y, fit.svm.support_, size=4),
    ]
    return Scene(
        [
            _plane(picture, "The classifier"),
            Panel(
                against_b,
                Axis("offset b", -1, 1, ticks=[-1, -0.5, 0, 0.5, 1]),
                Axis("value", 0.45, 1.15),
                "Objective and accuracy",
            ),
        ],
        f"Objective {number(cost[-1])}, which is {'' if low <= b <= high else 'not '}optimal; "
        f"training accuracy {percent(accuracy[-1])}. "
        f"Every b from {number(low)} to {number(high)} is optimal.",
    )


@cache
def _spiral_fit() -> tuple[GaussianGrid, Array]:
    """The fit, and f − b at the training points."""
    (X, y), _ = spiral_data(0.1)
    fit = GaussianGrid.fit(X, y, 0.1, 0.05, REACH)
    return fit, fit.svm.decision_function(X) - fit.svm.b_


_KERNELS: dict[str, Kernel] = {
    "Gaussian": kernels.Gaussian(),
    "Laplacian": kernels.Laplacian(),
    "Matérn 3/2": kernels.Matern(1.5),
    "linear": kernels.Linear(),
    "quadratic": kernels.Polynomial(2, offset=1),
    "cubic": kernels.Polynomial(3, offset=1),
    "periodic": kernels.Periodic(period=4),
    "tanh (candidate)": kernels.Tanh(),
    "triangle (candidate)": kernels.Triangle(),
    "box (candidate)": kernels.Box(),
}


def _firms(side: int, label: str) -> Handles:
    X, y = datasets.firms(40)
    points = ((X - X.mean(axis=0)) / X.std(axis=0))[y == side].round(2)
    return Handles(points, x=(-3, 3), y=(-3, 3), count=(0, 30), label=label)


@live(
    solvent=_firms(1, "solvent firms"),
    bankrupt=_firms(-1, "bankrupt firms"),
    kernel=Choice(list(_KERNELS)),
    sigma=Slider(0.3, 3, 1.5, log=True, label="width σ"),
    C=Slider(0.01, 1000, 10, log=True, label="cost C"),
)
def playground(
    solvent: Array, bankrupt: Array, kernel: str | Kernel, sigma: float, C: float
) -> Scene:
    """An SVM with the kernel of your choice, applied to x/σ, on simulated firms that you can move,
    add and remove.

    “Simulated firms” plots debt against profit, both as standardised ratios to assets. Solvent
    firms are circles and bankrupt ones triangles, and support vectors are filled. As the figure
    opens, the solvent firms cluster at fair profit and low debt, and most bankrupt ones have heavy
    losses or heavy debt. Given both classes, the plane is shaded by the prediction, with any
    boundary f = 0 solid and any edges f = ±1 dashed. Notice what each kernel predicts far from the
    firms.
    """
    k = _KERNELS[kernel] if isinstance(kernel, str) else as_kernel(kernel)
    X, y = np.vstack([solvent, bankrupt]), np.repeat([1.0, -1.0], [len(solvent), len(bankrupt)])
    side = np.linspace(-3.2, 3.2, 61)
    regions, support = decision(side, side, np.zeros((len(side), len(side)))), np.arange(0)
    if len(X) == 0:
        readout = "There are no firms. Add a solvent and a bankrupt one to get a boundary."
    elif len(solvent) == 0 or len(bankrupt) == 0:
        missing = "bankrupt" if len(solvent) else "solvent"
        readout = f"One class alone has no boundary. Add a {missing} firm."
    else:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            svm = SVM(k, C).fit(X / sigma, y)

        def f(points: Array) -> Array:
            # Where f is flat at 0 or ±1, round-off must not draw curves of its own.
            return svm.decision_function(points / sigma).round(6)

        F = f(np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)).reshape(len(side), -1)
        jumps = len(np.unique(k(np.c_[side, side], [[0, 0]]))) == 2  # as the box does
        regions = jumping_decision(side, F, f) if jumps else decision(side, side, F)
        support, wrong = svm.support_, np.sum(y * f(X) <= 0)
        readout = (
            f"On the wrong side or on the boundary: {wrong} of {len(X)} firms. {_support(svm)}"
        )
        fate = "solvent" if f(np.array([[3.0, -3]])).item() > 0 else "bankrupt"
        readout += f" At profit 3 and debt −3 it predicts {fate}."
        if any("indefinite" in str(warning.message) for warning in caught):
            readout += " The Gram matrix is indefinite, so this may be only a local optimum."
    marks = [*regions, *classes(X, y, support, ("solvent", "bankrupt"), size=9)]
    axes = (Axis(f"{ratio} / assets, standardised", -3.2, 3.2) for ratio in ("profit", "debt"))
    return Scene([Panel(marks, next(axes), next(axes), "Simulated firms", equal=True)], readout)


def _plane(marks: list[Mark], title: str = "", reach: float = REACH) -> Panel:
    return Panel(marks, Axis("u", -reach, reach), Axis("v", -reach, reach), title, equal=True)


def support_counts(svm: SVM) -> tuple[int, int]:
    """How many multipliers are positive, and how many equal C, beyond round-off."""
    used, at_bound = svm.alpha_ > 1e-9 * svm.alpha_.max(), svm.alpha_ > (1 - 1e-9) * svm.C
    return int(used.sum()), int(at_bound.sum())


def _support(svm: SVM) -> str:
    used, at_bound = support_counts(svm)
    return f"{used} support vectors, {at_bound} of them with α = C."
