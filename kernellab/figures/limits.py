"""Figures for chapter 16: where kernels lose. All inputs are standard normal."""

from collections.abc import Callable
from functools import cache
from itertools import islice

import numpy as np

from kernellab.figures.networks import descent, output
from kernellab.inputs import Array
from kernellab.kernels import Gaussian, NeuralTangent
from kernellab.kernels.base import Kernel
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Field,
    Line,
    Panel,
    Points,
    Scene,
    Slider,
    live,
    number,
    segments,
)
from kernellab.live.shapes import percent
from kernellab.numerics.linalg import squared_distances
from kernellab.ridge import KernelRidge, leave_one_out

Target = Callable[[Array], Array]
_DIMENSIONS = [2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000]


@cache
def relative_distances(d: int) -> Array:
    """‖x − x'‖² / 2d between 40 points; a higher dimension adds coordinates to the same points."""
    X = np.random.default_rng(0).normal(size=(d, 40)).T
    return squared_distances(X, X) / (2 * d)


@live(
    d=Slider(2, 1000, 2, log=True, stops=_DIMENSIONS, label="dimension d"),
    c=Slider(0.05, 20, 1, log=True, label="σ² / d"),
)
def distances_bunch(d: int, c: float) -> Scene:
    """Forty standard normal points, and a Gaussian kernel whose width grows with the dimension.
    In a high dimension all pairs are about equally far apart, and meet one short piece of it.

    The panel "Squared distances" is a histogram of ‖x − x'‖² / 2d over the 780 pairs. Notice how
    its spread changes with d. The panel "The kernel's values" plots the Gaussian against the same
    quantity, as a curve that falls from 1, with a dot for each pair. A smaller σ² / d makes it fall
    faster. The panel "The Gram matrix" shades each entry of the 40 by 40 matrix by its size. Its
    diagonal is always 1.
    """
    relative = relative_distances(int(d))
    pairs, K = relative[np.triu_indices(40, 1)], np.exp(-relative / c)
    shown, grid = np.minimum(pairs, 4), np.linspace(0, 3.99, 201)  # 4 itself stands for "≥ 4"
    shares = np.bincount(np.round(10 * shown).astype(int), minlength=41) / len(pairs)
    distance = Axis("‖x − x'‖² / 2d", -0.15, 4.3, ticks={0: "0", 1: "1", 2: "2", 3: "3", 4: "≥ 4"})
    profile = [
        Line(grid, np.exp(-grid / c), color="grey", label="the Gaussian"),
        Points(shown, np.exp(-pairs / c), size=4, label="a pair"),
    ]
    bars = Bars(np.arange(41) / 10, shares, width=0.09, color="sky", name="squared distances")
    matrix = Field(K, (0.5, 40.5), (0.5, 40.5), label="k(x, x')")
    rows = Axis("row", 40.5, 0.5, ticks=[1, 20, 40])
    columns = Axis("column", 0.5, 40.5, ticks=[1, 20, 40])
    return Scene(
        [
            Panel([bars], distance, Axis("share of the pairs", 0, 0.85), "Squared distances"),
            Panel(profile, distance, Axis("k(x, x')", -0.05, 1.05), "The kernel's values"),
            Panel([matrix], columns, rows, "The Gram matrix", equal=True),
        ],
        f"The farthest pair is {number(np.sqrt(pairs.max() / pairs.min()), 2)} times as far apart "
        f"as the nearest. Off the diagonal, K runs from {number(np.exp(-pairs.max() / c), 2)} to "
        f"{number(np.exp(-pairs.min() / c), 2)}.",
    )


def _sample(target: Target, m: int, d: int, seed: int) -> tuple[Array, Array, Array, Array]:
    """m points with noisy values, and 500 new points with true ones."""
    rng = np.random.default_rng(seed)
    noise, X = 0.1 * rng.normal(size=m), rng.normal(size=(d, m + 500)).T
    return X[:m], target(X[:m]) + noise, X[m:], target(X[m:])


def _tuned(kernels: list[Kernel], X: Array, y: Array) -> KernelRidge:
    """The ridge fit whose kernel and penalty have the least leave-one-out error."""
    lams = np.logspace(-5, 1, 7)
    errors = np.array([leave_one_out(k, X, y, lams) for k in kernels])
    i, j = np.unravel_index(errors.argmin(), errors.shape)
    return KernelRidge(kernels[i], lams[j]).fit(X, y)


_COLUMNS, _ROUNDS = [2, 3, 5, 10, 20, 30], 10
_OF_COLUMNS: dict[str, Target] = {
    "sin 2x₁": lambda X: np.sin(2 * X[:, 0]),
    "x₁x₂": lambda X: X[:, 0] * X[:, 1],
}


@cache
def _column_fits(target: str, d: int, seed: int = 0) -> tuple[Array, Array, Array, Array]:
    """At new points: the truth, one Gaussian's fit, and the sum's in each round; then each θ."""
    X, y, new, truth = _sample(_OF_COLUMNS[target], 100, d, seed)
    plain = _tuned([Gaussian(sigma) for sigma in (0.5, 0.7, 1, 1.5, 2.5, 5, 10)], X, y).predict(new)
    k = Gaussian(1)
    Ks, across = (np.array([k(Z[:, j], X[:, j]) for j in range(d)]) for Z in (X, new))
    thetas, fits = [np.full(d, 1 / d)], []
    for _ in range(_ROUNDS + 1):
        theta = thetas[-1]
        alpha = np.linalg.solve(np.tensordot(theta, Ks, 1) + 1e-3 * len(y) * np.eye(len(y)), y)
        fits.append(theta @ (across @ alpha))
        norms = theta * np.sqrt(Ks @ alpha @ alpha)
        thetas.append(norms / norms.sum())
    return truth, plain, np.array(fits), np.array(thetas)


def column_errors(target: str, d: int, rounds: int) -> Array:
    """The test errors of one Gaussian, and of the sum after some rounds."""
    truth, plain, fits, _ = _column_fits(target, d)
    return np.asarray(np.mean((np.array([plain, fits[rounds]]) - truth) ** 2, axis=1))


@live(
    d=Slider(2, 30, 2, log=True, stops=_COLUMNS, label="columns d"),
    rounds=Slider(0, _ROUNDS, 0, step=1, label="rounds"),
    target=Choice(list(_OF_COLUMNS), label="target"),
)
def useless_columns(d: int, rounds: int, target: str) -> Scene:
    """Ridge regression on 100 points, with a target that ignores most columns. One Gaussian on
    all columns is compared with a weighted sum of Gaussians, one for each column.

    Triangles stand for the one Gaussian, and circles for the sum. The panel "At new points" plots
    prediction against target at 80 points; a good fit follows the dotted diagonal. The panel "Test
    error" plots each fit's error against the number of columns, up to the chosen d, on logarithmic
    scales. The panel "The weights in the sum" has a bar for each column's θ. The bars start equal,
    and always add up to 1. Notice which columns gain weight as the rounds pass.
    """
    errors = {count: column_errors(target, count, rounds) for count in _COLUMNS if count <= d}
    truth, plain, fits, thetas = _column_fits(target, d)
    reach = 1.6 if target == "sin 2x₁" else 4.5
    one, summed = "one Gaussian", "a Gaussian for each column"
    predictions = [
        Line([-reach, reach], [-reach, reach], color="ink", dash="dotted", width=1, label="exact"),
        Points(truth[:80], plain[:80], color="orange", shape="triangle", size=6, label=one),
        Points(truth[:80], fits[rounds, :80], size=5, label=summed),
    ]
    of_one, of_sum = np.transpose(list(errors.values()))
    curves = [
        Line(list(errors), of_one, color="orange", dash="dashed", name=one),
        Line(list(errors), of_sum, name=summed),
        Points(d, errors[d][0], color="orange", shape="triangle", size=9, label=one),
        Points(d, errors[d][1], size=8, label=summed),
    ]
    values = Axis("target", -reach, reach), Axis("prediction", -reach, reach)
    counts = Axis("columns d", 1.7, 35, log=True, ticks=[2, 5, 10, 30])
    weights = Bars(np.arange(1, d + 1), thetas[rounds], width=0.8, name="weights")
    columns = Axis("column j", 0, 31, ticks=[1, 10, 20, 30])
    return Scene(
        [
            Panel(predictions, *values, "At new points"),
            Panel(curves, counts, Axis("mean squared error", 1e-3, 3, log=True), "Test error"),
            Panel([weights], columns, Axis("θ", 0, 1.05), "The weights in the sum"),
        ],
        f"Test error {number(errors[d][0])} for one Gaussian, and {number(errors[d][1])} for the "
        f"sum, which gives column 1 the weight {number(thetas[rounds, 0], 2)}.",
    )


_STEPS, _EVERY = 600, 10
_OF_DIRECTIONS: dict[str, Target] = {
    "one direction": lambda X: abs(X[:, 0]),
    "all directions": lambda X: abs(X).sum(axis=1) / np.sqrt(20),
}


@cache
def _training(target: str, seed: int = 0) -> tuple[Array, Array, float]:
    """The inner weights and the test error at every tenth step, and the tangent kernel's error."""
    X, y, new, truth = _sample(_OF_DIRECTIONS[target], 200, 20, seed)
    start = 0.01 * np.random.default_rng([1, seed]).normal(size=(50, 21))
    path = list(islice(descent(X, y, start[:, :20], start[:, 20]), 0, _STEPS + 1, _EVERY))
    fits = [output(new, W, a) for W, a in path]
    fixed = _tuned([NeuralTangent()], X, y).predict(new)
    errors = np.mean((np.array([*fits, fixed]) - truth) ** 2, axis=1)
    return np.array([W for W, _ in path]), errors[:-1], float(errors[-1])


@live(
    steps=Slider(0, _STEPS, 0, step=_EVERY, label="steps of training"),
    target=Choice(list(_OF_DIRECTIONS), label="the target depends on"),
)
def units_turn(steps: int, target: str) -> Scene:
    """A network of fifty units starts from tiny weights, on 200 points in twenty dimensions. If
    only x₁ matters, the units that grow turn towards that axis, and beat the tangent kernel.

    The panel "The inner weights" draws each unit's weight as a stroke from the origin: the length
    of its other 19 coordinates against its first. A dot on a half circle marks its direction. The
    ends of that arc lie along x₁, and its middle is at right angles to x₁. Notice where the strokes
    point as they grow. The panel "Test error" plots the network's error against the steps so far,
    on a logarithmic scale, with a level dashed line for the tangent kernel.
    """
    weights, errors, fixed = _training(target)
    W, errors = weights[steps // _EVERY], errors[: steps // _EVERY + 1]
    along, across = W[:, 0], np.linalg.norm(W[:, 1:], axis=1)
    lengths, arc = np.hypot(along, across), np.linspace(0, np.pi, 61)
    units = [
        Line(2 * np.cos(arc), 2 * np.sin(arc), color="grey", width=1, name=None),
        segments(0, 0, along, across, color="purple", label="a unit's weight w"),
        Points(
            2 * along / lengths,
            2 * across / lengths,
            size=6,
            label="its direction",
            name="its direction, at length 2",
        ),
    ]
    progress = [
        Line([0, _STEPS], fixed, color="orange", dash="dashed", label="tangent kernel"),
        Line(np.arange(len(errors)) * _EVERY, errors, color="ink", label="network"),
        Points(steps, errors[-1], color="ink", size=9, name="this step"),
    ]
    plane = Axis("first coordinate", -2.2, 2.2), Axis("length of the other 19", -0.2, 2.2)
    time = Axis("steps", -15, _STEPS + 15), Axis("mean squared error", 5e-3, 20, log=True)
    return Scene(
        [
            Panel(units, *plane, "The inner weights", equal=True),
            Panel(progress, *time, "Test error"),
        ],
        f"The first coordinate holds {percent(along @ along / np.sum(W**2), 0)} of the squared "
        f"inner weights. Test error {number(errors[-1])}; the kernel has {number(fixed)}.",
    )
