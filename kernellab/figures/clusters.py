"""Figures for chapter 14: two rings, clustered by Lloyd's steps and by an eigenvector."""

import numpy as np
from numpy.typing import NDArray

from kernellab.inputs import Array
from kernellab.kernels import Gaussian
from kernellab.live import Axis, Bars, Line, Mark, Panel, Points, Scene, Slider, live, number
from kernellab.solvers.gram import centre

Split = NDArray[np.bool_]

_M, _STEPS = 100, 20
_OUTER = np.arange(_M) >= _M // 2
_WIDTH = Slider(0.5, 3, 1.2, step=0.1, label="width σ")
_SHARE = "cost, % of one cluster's"


def _rings(noise: float = 0.15) -> Array:
    angle = np.linspace(0, 4 * np.pi, _M, endpoint=False)
    radius = 1 + 2 * _OUTER + noise * np.random.default_rng(0).normal(size=_M)
    return np.asarray(radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]))


def _distances(K: Array, split: Split) -> Array:
    """The squared distance from each feature to the centres of the two clusters."""
    A = np.column_stack([~split, split]) / [np.sum(~split), np.sum(split)]
    KA = K @ A
    return np.asarray(K.diagonal()[:, None] - 2 * KA + (A * KA).sum(axis=0))


def _cost(K: Array, split: Split) -> float:
    first, second = _distances(K, split).T
    return float(np.where(split, second, first).sum())


def _lloyd(K: Array, split: Split) -> list[Split]:
    """The split at the start, and after each step that changes it."""
    path = [split]
    while True:
        first, second = _distances(K, path[-1]).T
        moves = np.where(path[-1], first < second, second < first)
        if not moves.any():
            return path
        path.append(path[-1] ^ moves)


def _two_clusters(x: Array, y: Array, split: Split) -> list[Mark]:
    return [
        Points(x[~split], y[~split], size=6, label="cluster 1"),
        Points(x[split], y[split], color="orange", shape="triangle", label="cluster 2"),
    ]


def _plane(X: Array, split: Split, title: str) -> Panel:
    marks = _two_clusters(X[:, 0], X[:, 1], split)
    return Panel(marks, Axis("x₁", -4, 4), Axis("x₂", -4, 4), title, equal=True)


def with_own_ring(split: Split) -> int:
    """How many points are with their own ring, whichever cluster is taken for the outer one."""
    return int(max(np.sum(split == _OUTER), np.sum(split != _OUTER)))


def _agreement(split: Split) -> str:
    return f"{with_own_ring(split)} of the {_M} points are with their own ring"


@live(
    step=Slider(0, _STEPS, _STEPS, step=1, label="step"),
    start=Slider(1, 20, 2, step=1, label="random start"),
    sigma=_WIDTH,
)
def lloyd_rings(step: int, start: int, sigma: float) -> Scene:
    """Lloyd's steps on two simulated rings under a Gaussian kernel, from a random split, and the
    cost after each step.

    The panel "Clusters" shows 100 points in the plane, half near a ring of radius 1 and half near a
    ring of radius 3 around it. Circles and triangles are the two clusters at the chosen step. The
    panel "Cost" plots the cost, as a percentage of one cluster's, against the step, with a dot at
    the chosen one. The curve falls and then stays level. Notice whether it ends above, on or below
    the dashed line, which is the cost of the two rings.
    """
    X = _rings()
    K = centre(Gaussian(sigma)(X))
    path = _lloyd(K, np.random.default_rng(start).permutation(_M) % 2 == 1)
    costs, percent = np.array([_cost(K, split) for split in path]), 100 / np.trace(K)
    steps = np.arange(_STEPS + 1)
    shares, last = percent * costs[np.minimum(steps, len(path) - 1)], len(path) - 1
    rings, now = _cost(K, _OUTER), min(step, last)
    descent = Panel(
        [
            Line(steps, percent * rings, color="green", dash="dashed", label="the two rings"),
            Line(steps, shares, color="grey", label="Lloyd's steps"),
            Points(step, shares[step], color="ink", size=9, label="this step"),
        ],
        Axis("step", -0.7, _STEPS + 0.7, ticks=[0, 5, 10, 15, 20]),
        Axis(_SHARE, 65, 102),
        "Cost",
    )
    state = f"No point moves after step {last}." if step >= last else "Points are still moving."
    return Scene(
        [_plane(X, path[now], "Clusters"), descent],
        f"{state} The cost is {number(costs[now], 2)}, against {number(rings, 2)} for the two "
        f"rings, and {_agreement(path[now])}.",
    )


def spectral_split(sigma: float, noise: float) -> tuple[Array, Array, Array, Array]:
    """The points, JKJ, its top eigenvector, and three costs: the bound, the signs, the rings."""
    X = _rings(noise)
    K = centre(Gaussian(sigma)(X))
    eigenvalues, U = np.linalg.eigh(K)
    radius = np.linalg.norm(X, axis=1)
    u = U[:, -1] * np.copysign(1, U[:, -1] @ (radius + X[:, 0] + 2 * X[:, 1]))  # fixes the sign
    return X, K, u, np.array([eigenvalues[:-1].sum(), _cost(K, u > 0), _cost(K, _OUTER)])


@live(sigma=_WIDTH, noise=Slider(0.05, 0.4, 0.15, step=0.05, label="noise level"))
def spectral_rings(sigma: float, noise: float) -> Scene:
    """The top eigenvector of the centred Gram matrix of two simulated rings, the clusters that its
    signs give, and their cost beside the lower bound and the cost of the rings themselves.

    The panel "Top eigenvector" plots each point's entry against its distance from the origin, which
    is near 1 for the inner ring and near 3 for the outer. Triangles have positive entries, and
    circles do not. The panel "Its signs" shows the same 100 marks in the plane. Notice whether each
    ring has one sign. The panel "Cost" has bars for the bound, the signs and the rings, as
    percentages of one cluster's cost. No bar is lower than the bound's.
    """
    X, K, u, costs = spectral_split(sigma, noise)
    radius, split = np.linalg.norm(X, axis=1), u > 0
    entries = Panel(
        [Line([0, 4.2], 0, color="grey", width=1), *_two_clusters(radius, u, split)],
        Axis("distance from the origin", 0, 4.2),
        Axis("entry", -0.3, 0.3),
        "Top eigenvector",
    )
    bars = Panel(
        [Bars([1, 2, 3], 100 * costs / np.trace(K), color="grey", name="cost")],
        Axis("split", 0.4, 3.6, ticks={1: "bound", 2: "signs", 3: "rings"}),
        Axis(_SHARE, 0, 102),
        "Cost",
    )
    bound, signs, rings = (number(cost, 2) for cost in costs)
    return Scene(
        [entries, _plane(X, split, "Its signs"), bars],
        f"No split costs less than {bound}. The signs cost {signs} and the rings {rings}; "
        f"{_agreement(split)}.",
    )
