"""Kernels between the vertices of one graph, and between whole graphs (chapter 13)."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from operator import length_hint
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.inputs import Array, Names, Nonnegative, Points, PointsLike
from kernellab.kernels.base import Kernel
from kernellab.kernels.custom import Precomputed, aligned, is_networkx
from kernellab.kernels.parts import SHRINK, Rounds, as_objects_of, shared_parts
from kernellab.numerics.linalg import symmetrise

MOST_VERTICES = inputs.MAX_POINTS // 4  #: ``Diffusion`` multiplies dense matrices of that size.


@dataclass(frozen=True, eq=False, repr=False)
class Diffusion(Precomputed):
    """k(v, v') = exp(−tL)[v, v'], where L = D − A is the Laplacian of the graph ``adjacency``.

    Points are vertex numbers, from 0. Edges may have weights. Every value above 1e-280 is right
    to nine digits, even between distant vertices at a short time t.

    The points of a networkx graph are its nodes, whatever their order, and those of a DataFrame
    are as in ``Precomputed``. An edge weighs its "weight", or else 1, and parallel edges add up.

    >>> k, X = Diffusion([[0, 1, 0], [1, 0, 1], [0, 1, 0]], t=0.5), [0, 1, 2]
    >>> k([0], X).round(3)
    array([[0.674, 0.259, 0.067]])
    """

    adjacency: ArrayLike
    t: Nonnegative
    K: Array = field(init=False)
    proved = True
    _point = "vertex"

    def __post_init__(self) -> None:
        super().__post_init__()
        A, names = _as_adjacency(self.adjacency, weighted=True)
        super().__init__(heat(A, self.t), names=names or self.names)
        object.__setattr__(self, "adjacency", A)

    def points(self, X: PointsLike, name: str = "X") -> Points:
        return super().points(list(X) if is_networkx(X) or isinstance(X, Mapping) else X, name)

    def __repr__(self) -> str:
        return f"Diffusion({len(self.K)} vertices, t={self.t})"


@dataclass(frozen=True, init=False)
class Graph:
    """An undirected graph from an ``adjacency`` matrix of zeros and ones, as one point.

    ``labels`` may give each vertex a name or a number, such as the element of an atom.

    A networkx graph or a DataFrame will do for the matrix, and ``labels`` may then map its vertices
    to theirs. No attribute of a networkx node or edge is read, not even a weight.

    >>> water = Graph([[0, 1, 1], [1, 0, 0], [1, 0, 0]], labels="OHH")
    >>> water, water.neighbours
    (Graph(3 vertices, 2 edges), ((1, 2), (0,), (0,)))
    """

    neighbours: tuple[tuple[int, ...], ...]
    labels: tuple[Hashable, ...]

    def __init__(self, adjacency: ArrayLike, labels: Iterable[Hashable] | None = None) -> None:
        A, names = _as_adjacency(adjacency, weighted=False)
        if (weights := A[(A != 0) & (A != 1)]).size:
            cause = f"A Graph has no weights or parallel edges, but adjacency holds {weights[0]:g}"
            raise ValueError(f"{cause}: pass adjacency > 0, or networkx.Graph(G).")
        neighbours = tuple(tuple(np.flatnonzero(row).tolist()) for row in A)
        labels = (None,) * len(A) if labels is None else _as_labels(labels, len(A), names)
        vars(self).update(neighbours=neighbours, labels=labels)

    def __repr__(self) -> str:
        edges = sum(v <= other for v, others in enumerate(self.neighbours) for other in others)
        return f"Graph({len(self.labels)} vertices, {edges} edges)"


@dataclass(frozen=True)
class WeisfeilerLehman(Kernel):
    """How many pairs of vertices, one from each graph, match in colour in rounds 0 to ``rounds``.

    A vertex starts with its label as its colour. Its next colour stands for its present one
    together with those of its neighbours. A networkx graph G stands for ``Graph(G)``.

    >>> path = Graph([[0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 0, 1], [0, 0, 1, 0]])
    >>> star = Graph([[0, 1, 1, 1], [1, 0, 0, 0], [1, 0, 0, 0], [1, 0, 0, 0]])
    >>> k, X = WeisfeilerLehman(rounds=1), [path, star, Graph([[0, 1], [1, 0]])]
    >>> k([path], X)
    array([[24., 22., 12.]])
    """

    rounds: Rounds
    proved = True

    def points(self, X: PointsLike, name: str = "X") -> Points:
        if is_networkx(X):
            raise TypeError(f"{name} must be a sequence of graphs: write a single one as [G].")
        graphs = [Graph(G) if is_networkx(G) else G for G in inputs.as_objects(X, name)]
        return as_objects_of(Graph, graphs, name)

    def colours(self, graphs: Sequence[Graph]) -> list[list[list[int]]]:
        """The colour of each vertex, as ``[graph][round][vertex]``. No two rounds share one."""
        work = sum(len(G.labels) for G in graphs) * (self.rounds + 1)
        inputs.at_most(work, 500 * inputs.MAX_POINTS, "colourings of a vertex", SHRINK)
        palette: dict[Hashable, int] = {}

        def colour(*description: Hashable) -> int:
            return palette.setdefault(description, len(palette))

        found = [[[colour(label) for label in G.labels]] for G in graphs]
        for _ in range(self.rounds):
            for G, history in zip(graphs, found, strict=True):
                c = history[-1]
                around = [tuple(sorted(c[v] for v in others)) for others in G.neighbours]
                history.append(list(map(colour, c, around)))
        return found

    def matrix(self, X: Points, Y: Points) -> Array:
        found = self.colours([*X] if Y is X else [*X, *Y])
        parts = [[c for colours in history for c in colours] for history in found]
        return shared_parts(parts[: len(X)], parts[-len(Y) :])


def heat(A: Array, t: float) -> Array:
    """exp(−tL), from sums and products of nonnegative numbers, so that nothing cancels."""
    # With c the largest degree, B = cI − L is nonnegative, and exp(−hL) is exp(hB) with its rows
    # scaled to sum to 1. The series gives that for a short time h, and each squaring doubles h.
    A, identity = A - np.diag(A.diagonal()), np.eye(len(A))  # a loop carries no heat
    if not (heaviest := float(A.max())):
        return identity
    degrees = (A / heaviest).sum(axis=1)
    c = float(degrees.max())
    steps = min(t * heaviest * c, 1e300)  # how many a random walk takes, on average
    # Heat that needs 400 steps more than that underflows. With 500 stretches of time for each
    # step, five steps hardly ever fall in one, and the series can end at the fourth power.
    squarings = math.ceil(math.log2(500 * (steps + min(len(A), 400))))
    hB = (A / heaviest + np.diag(c - degrees)) * math.ldexp(steps / c, -squarings)
    Q = hB @ hB.T + 2 * hB + 4 * identity
    K: Array = (Q @ Q.T + 8 * hB + 8 * identity) / 24  # I + hB + … + (hB)⁴/4!
    unit = 2.0**510  # of heat, so large that no product underflows, which would be slow
    for _ in range(squarings):
        K *= unit / K.sum(axis=1, keepdims=True)  # or each squaring would double the round-off
        K[K < 2.0**-510] = 0
        K, before = K @ K.T, K
        if all((abs(a / unit - b) <= 1e-10 * b).all() for a, b in zip(K, before, strict=True)):
            break  # the heat has settled
    return K / unit**2


def _as_adjacency(graph: Any, weighted: bool) -> tuple[Array, Names | None]:
    """A checked, read-only matrix, and the names of the vertices if the graph has any."""
    inputs.at_most(length_hint(graph), MOST_VERTICES, "vertices", "Take a part of the graph")
    network = is_networkx(graph)
    table, names = _of_networkx(graph, weighted) if network else aligned(graph, "adjacency")
    A = inputs.as_points(table, "adjacency")
    if A.shape[0] != A.shape[1]:
        raise ValueError(f"adjacency needs a row and a column for each vertex, not {A.shape}.")

    def entry(i: int, j: int) -> str:
        return f"entry {[names[i], names[j]] if names else [int(i), int(j)]} is {A[i, j]:g}"

    if A.min() < 0:
        raise ValueError(f"adjacency must not be negative, but {entry(*np.argwhere(A < 0)[0])}.")
    if uneven := symmetrise(A := A.copy()):
        cause = f"adjacency must be symmetric, but {entry(*uneven)} and {entry(*uneven[::-1])}."
        raise ValueError(f"{cause} Pass np.maximum(A, A.T), or G.to_undirected().")
    A.flags.writeable = False
    return A, names


def _of_networkx(G: Any, weighted: bool) -> tuple[Array, Names]:
    A, place = np.zeros((len(G), len(G))), {node: i for i, node in enumerate(G)}
    for u, v, weight in G.edges(data="weight", default=1):
        weight = inputs.nonnegative(weight, f"The weight of the edge {u, v}") if weighted else 1
        A[place[u], place[v]] += weight
    return A if G.is_directed() else A + A.T - np.diag(A.diagonal()), tuple(G)


def _as_labels(labels: Any, vertices: int, names: Names | None) -> tuple[Hashable, ...]:
    if names and hasattr(labels, "items"):  # a dict or a Series
        by_name = dict(labels.items())
        if lacking := [v for v in names if v not in by_name]:
            raise ValueError(f"labels lacks the vertex {lacking[0]!r}: add it, or pass a list.")
        labels = [by_name[v] for v in names]
    if isinstance(labels, Set | Mapping) or not isinstance(labels, Iterable):
        kind = type(labels).__name__
        raise TypeError(f"labels must be a list in the order of the vertices, not one {kind}.")
    found = tuple(labels if isinstance(labels, str) else inputs.as_objects(labels, "labels"))
    if len(found) != vertices:
        raise ValueError(f"There are {vertices} vertices but {len(found)} labels.")
    for v, label in zip(names or range(vertices), found, strict=True):
        if not isinstance(label, Hashable) or inputs.is_missing(label):
            raise ValueError(f"The label of vertex {v} must be a name or a number, not {label!r}.")
    return found
