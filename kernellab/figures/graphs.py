"""Figures for the second half of chapter 13: kernels on one graph, and between graphs."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from string import ascii_lowercase

import numpy as np

from kernellab import datasets
from kernellab.inputs import Array
from kernellab.kernels import Diffusion, Graph, WeisfeilerLehman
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
    Text,
    live,
    number,
    segments,
)
from kernellab.live.scene import Shape
from kernellab.ridge import KernelRidge

_MEMBERS = np.arange(34)
_MEMBER = Axis("member v", -1, 34, ticks=[0, 8, 16, 24, 33])
_HUES = ("sky", "orange", "green", "purple", "grey")


def _edges(A: Array, places: Array, name: str = "edges") -> Line:
    i, j = np.nonzero(np.triu(A))
    return segments(*places[i].T, *places[j].T, color="grey", width=0.8, name=name)


def _badges(
    places: Array, color: str, size: float, name: str, shape: Shape = "circle"
) -> list[Mark]:
    """Symbols to write on: an outline for contrast, round a tint too pale to hide the text."""
    x, y = np.reshape(places, (-1, 2)).T
    return [
        Points(x, y, color=color, size=size, shape=shape, opacity=0.3, name=None),
        Points(x, y, color=color, size=size, shape=shape, filled=False, name=name),
    ]


def _drawing(marks: Iterable[Mark], width: float, height: float, title: str) -> Panel:
    x, y = Axis("", -width, width, ticks=()), Axis("", -height, height, ticks=())
    return Panel(list(marks), x, y, title)


@cache
def _club() -> tuple[Array, Array, Array]:
    """The club, and a place for each member at which distances roughly count friendships."""
    A, side = datasets.karate_club()
    hops = np.where(A > 0, 1.0, 9 - 9 * np.eye(34))
    for v in _MEMBERS:
        hops = np.minimum(hops, hops[:, [v]] + hops[v])
    pull = 1 / (hops + np.eye(34)) ** 2 - np.eye(34)
    z = hops[0] - hops[33] + 1j * np.random.default_rng(0).normal(size=34)
    for _ in range(100):  # each member moves to where the others, on average, would have it
        apart = z[:, None] - z
        z = (pull * (z + hops * apart / (abs(apart) + np.eye(34)))).sum(axis=1) / pull.sum(axis=1)
    for _ in range(40):  # and those whose numbers would overlap step apart
        apart = z[:, None] - z
        z = z + (apart / (abs(apart) + np.eye(34)) * (0.62 - abs(apart)).clip(0)).sum(axis=1) / 3
    places = np.column_stack([z.real, z.imag])
    return A, side, 2 * (places - places.min(axis=0)) / np.ptp(places, axis=0) - 1


def _names(places: Array) -> list[Mark]:
    return [Text(x, y, text=str(v)) for v, (x, y) in enumerate(places)]


@live(
    t=Slider(0.01, 10, 0.1, log=True, label="time t"),
    source=Slider(0, 33, 0, step=1, label="member who is heated"),
)
def heat_spreads(t: float, source: int) -> Scene:
    """One unit of heat starts at one member of the karate club and flows along the friendships.
    The heat at v, drawn as the area of a disc, is the diffusion kernel between the two members.

    The panel "The club" draws the 34 numbered members and their 78 friendships. They form two loose
    groups, around member 0 and member 33. Discs show the heat, where there is enough to draw. The
    panel "The heat of each member" has a bar for each, on a logarithmic scale, and a dotted line at
    an equal share, 1/34. Notice that the heat reaches the heated member's friends first, and evens
    out over the whole club as time passes.
    """
    A, _, places = _club()
    heat = Diffusion(A, t)([source], _MEMBERS)[0]
    discs = [
        mark
        for place, h in zip(places, heat, strict=True)
        if h > 1e-4
        for mark in _badges(place, "orange", 70 * h**0.5, "discs whose areas show the heat")
    ]
    bars = [
        Bars(_MEMBERS, heat.clip(1e-5), base=1e-4, color="orange", name="heat"),
        Line([-1, 34], 1 / 34, color="ink", dash="dotted", width=1.5, label="an equal share, 1/34"),
    ]
    return Scene(
        [
            _drawing([_edges(A, places), *discs, *_names(places)], 1.25, 1.25, "The club"),
            Panel(bars, _MEMBER, Axis("heat", 1e-4, 1, log=True), "The heat of each member"),
        ],
        f"Member {source} keeps {number(heat[source])} of the heat, its friends "
        f"({A[source].sum():.0f}) hold {number(heat @ A[source])}, and the rest "
        f"{number(1 - heat[source] - heat @ A[source])}.",
    )


def club_fit(t: float, known: list[int]) -> tuple[Array, Array]:
    """The fit to the known members' sides, scaled to at most 1, and the side it gives each."""
    A, side, _ = _club()
    f = KernelRidge(Diffusion(A, t), 1e-4).fit(known, side[known]).predict(_MEMBERS)
    f /= abs(f).max()
    return f, np.sign(f.round(12))  # between two members who are placed alike, f is zero


@live(
    t=Slider(0.05, 5, 0.5, log=True, label="time t"),
    first=Slider(0, 33, 0, step=1, label="first known member"),
    second=Slider(0, 33, 33, step=1, label="second known member"),
)
def two_labels(t: float, first: int, second: int) -> Scene:
    """Ridge regression with the diffusion kernel is told the sides of two members, and predicts
    the rest by the sign of f. Shapes show the side that each member really took.

    The panel "Colours predict, shapes are true" draws the 34 members and their friendships. Circles
    joined the instructor, squares joined the officers, and the known members have a ring. Each
    takes the colour of its sign in the panel "The fit", whose bars plot f, divided by its largest
    size, against the member's number. A positive bar predicts the instructor's side, and a negative
    one the officers'. A cross marks each misplaced member. Notice how many friends each known
    member has.
    """
    A, side, places = _club()
    known = [first, second]
    f, said = club_fit(t, known)
    wrong = np.flatnonzero(said != side)
    marks: list[Mark] = [_edges(A, places)]
    for sign, colour in ((1, "sky"), (-1, "negative"), (0, "grey")):
        ours, theirs = (places[(said == sign) & (side == s)] for s in (1, -1))
        fit = f"f {'=><'[sign]} 0"
        marks += _badges(ours, colour, 19, f"{fit}, joined the instructor")
        marks += _badges(theirs, colour, 17, f"{fit}, joined the officers", "square")
    marks += [
        Points([], [], color="grey", size=10, label="joined the instructor"),
        Points([], [], color="grey", size=10, shape="square", label="joined the officers"),
        Points(*places[known].T, color="ink", size=27, filled=False, label="known"),
        *_names(places),
    ]
    bars = [
        Bars(_MEMBERS[f > 0], f[f > 0], color="sky", label="f > 0"),
        Bars(_MEMBERS[f < 0], f[f < 0], color="negative", label="f < 0"),
        Points(wrong, f[wrong], color="ink", shape="cross", size=9, label="wrong"),
    ]
    missed = ", ".join(map(str, wrong))
    friends = ", ".join(
        f"member {v} (with the {'instructor' if side[v] > 0 else 'officers'}) has {A[v].sum():.0f}"
        for v in known
    )
    return Scene(
        [
            _drawing(marks, 1.12, 1.12, "Colours predict, shapes are true"),
            Panel(bars, _MEMBER, Axis("f(v) / max |f|", -1.05, 1.05), "The fit"),
        ],
        f"{34 - len(wrong)} of 34 members are placed rightly, the known ones included. "
        f"Misplaced: {missed or 'none'}. Friends: {friends}.",
    )


def _skeleton(walks: list[list[int]], z: Iterable[complex]) -> tuple[Array, Array]:
    """The adjacency matrix that these walks trace, and the vertices' places, centred."""
    places = np.array([(v.real, v.imag) for v in z])
    A = np.zeros((len(places), len(places)))
    for i, j in (edge for walk in walks for edge in pairwise(walk)):
        A[i, j] = A[j, i] = 1
    return A, places - (places.min(axis=0) + places.max(axis=0)) / 2


def _ring(n: int, centre: float, radius: float, turn: float = 0) -> list[complex]:
    return [centre + radius * np.exp(2j * np.pi * (v / n + turn)) for v in range(n)]


_CHAIN = [-2 + 0j, -1 + 0.4j, 0j, 1 + 0.4j, 2 + 0j]
_PAIRS = {
    "two methylpentanes": (
        _skeleton([[0, 1, 2, 3, 4], [1, 5]], [*_CHAIN, -1 + 1.4j]),
        _skeleton([[0, 1, 2, 3, 4], [2, 5]], [*_CHAIN, -1j]),
    ),
    "path and star": (
        _skeleton([[0, 1, 2, 3]], _CHAIN[:4]),
        _skeleton([[1, 0, 2], [0, 3]], [0j, *_ring(3, 0, 1, 0.25)]),
    ),
    "hexagon and two triangles": (
        _skeleton([[0, 1, 2, 3, 4, 5, 0]], _ring(6, 0, 1)),
        _skeleton([[0, 1, 2, 0], [3, 4, 5, 3]], _ring(3, -1, 0.8, 0.25) + _ring(3, 1, 0.8, 0.25)),
    ),
    "decalin and bicyclopentyl": (
        _skeleton(
            [[0, 1, 2, 3, 4, 5, 0], [0, 6, 7, 8, 9, 5]],
            _ring(6, -0.78, 0.9, 1 / 12) + _ring(6, 0.78, 0.9, -1 / 4)[3::-1],
        ),
        _skeleton(
            [[0, 1, 2, 3, 4, 0, 5, 6, 7, 8, 9, 5]], _ring(5, -1.3, 0.8) + _ring(5, 1.3, 0.8, 0.5)
        ),
    ),
}


@live(pair=Choice(list(_PAIRS), label="graphs"), rounds=Slider(0, 3, 1, step=1, label="round"))
def colour_refinement(pair: str, rounds: int) -> Scene:
    """Two graphs are recoloured together, round by round, and a letter names each colour. A round
    adds to the kernel the inner product of the two lists of counts.

    The panel "The colours" draws the graphs x and x', with the letter of its colour in this round
    on each vertex. The panel "The counts" has a pair of bars for each letter: the number of
    vertices of that colour in x, and the number in x'. In round 0 every vertex has the same letter,
    and later rounds can only split a colour. Notice whether the two bars of any pair differ, since
    only then does this round tell the graphs apart.
    """
    graphs = [Graph(A) for A, _ in _PAIRS[pair]]
    upper, lower = (history[-1] for history in WeisfeilerLehman(rounds).colours(graphs))
    palette = sorted({*upper, *lower})
    marks: list[Mark] = []
    for (A, places), colours, level, name in zip(
        _PAIRS[pair], (upper, lower), (1.3, -1.3), ("x", "x'"), strict=True
    ):
        places = places + np.array([0, level])
        marks += [_edges(A, places, f"edges of {name}"), Text(-2.75, level, text=name, name=None)]
        for (x, y), c in zip(places, map(palette.index, colours), strict=True):
            shape: Shape = "circle" if c < len(_HUES) else "square"
            marks += _badges(
                np.array([x, y]),
                _HUES[c % len(_HUES)],
                21,
                f"colour {ascii_lowercase[c]} in {name}",
                shape,
            )
            marks.append(Text(x, y, text=ascii_lowercase[c]))
    ours, theirs = (np.array([colours.count(c) for c in palette]) for colours in (upper, lower))
    at = np.arange(len(palette))
    bars = [
        Bars(at - 0.19, ours, width=0.36, color="ink", label="in x"),
        Bars(at + 0.19, theirs, width=0.36, color="grey", label="in x'"),
    ]
    colour = Axis("colour", -0.6, 8.6, ticks=dict(enumerate(ascii_lowercase[:9])))
    K = WeisfeilerLehman(rounds)(graphs)
    return Scene(
        [
            _drawing(marks, 3, 2.6, "The colours"),
            Panel(bars, colour, Axis("vertices", 0, 10.5, ticks=range(0, 11, 2)), "The counts"),
        ],
        f"This round adds {ours @ theirs}, so that k(x, x') = {K[0, 1]:.0f}. Squared distance "
        f"between the graphs' features: {K[0, 0] + K[1, 1] - 2 * K[0, 1]:.0f}.",
    )
