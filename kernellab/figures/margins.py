"""Chapter 6: margins and duality."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np

from kernellab import smo
from kernellab.figures.boundary import classes, decision
from kernellab.inputs import Array
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Handles,
    Line,
    Mark,
    Panel,
    Points,
    Region,
    Scene,
    Slider,
    Text,
    live,
    number,
    segments,
)
from kernellab.live.shapes import percent

_EIGHT = np.array(
    [[1, 1], [2, -1], [2.5, 1.5], [1, 2.5], [0, -1], [-2, 1], [-2.5, -1], [-0.5, -2.5]]
)
_EIGHT_Y = np.repeat([1.0, -1.0], 4)
# Quarters make the Gram matrix exact, so SMO breaks its ties alike on every machine.
_BLUE = [[4, 5], [7, -3], [10, 6], [3, 10], [6, 2], [11, -1], [8, 9], [0, 8], [10, -6]]
_ORANGE = [[-4, -3], [-8, 4], [-10, -4], [-2, -10], [1, -7], [-6, 0], [-7, -8], [-11, 1], [-3, -6]]
_CLOUD = np.array([*_BLUE, *_ORANGE, [-10, 7]]) / 4
_STRAY = np.array([[-0.75, 0]])
_CLOUD_Y = np.repeat([1.0, -1.0], 10)  # the stray is blue, and goes first

_REACH, _NARROWEST, _STEPS = 3.5, 0.01, 40
_TOUCH = 0.025  # about a pixel: the sliders' steps cannot bring the band onto three points exactly
_RING = 0.75  # how far a number must stand from a point, to clear its ring even on a phone
_DUST = 1e-9  # a smaller multiplier, or a smaller distance from a bound, is round-off
_State = tuple[tuple[int, ...], Array, float, float, float]


@live(
    angle=Slider(-90, 90, 0, step=0.5, label="angle of w (°)"),
    shift=Slider(-2, 2, 0.3, step=0.01, label="shift along w"),
    answer=Choice(["hidden", "shown"], label="widest margin"),
)
def margin_by_hand(angle: float, shift: float, answer: str) -> Scene:
    """A line of your choice between two classes, and the widest empty band that is centred on it.
    The width of the band is the line's margin.

    “A line and its margin” shows the plane of u and v. Class +1 is four circles, at (1, 1), (2,
    −1), (2.5, 1.5) and (1, 2.5). Class −1 is four triangles, at (0, −1), (−2, 1), (−2.5, −1) and
    (−0.5, −2.5). The arrow w crosses your line at right angles; at angle 0 it points along u. If
    the line separates the classes, its band is shaded. Rings mark the points that stop it, or very
    nearly, and any that are misclassified. The widest band, when shown, has dashed edges.
    """
    normal = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    distances = (_EIGHT_Y * (_EIGHT @ normal - shift)).round(9)
    half, wrong = max(distances.min(), 0), distances <= 0
    best = smo.solve(_EIGHT @ _EIGHT.T, _EIGHT_Y, C=1e3)
    w = best.beta @ _EIGHT
    length = float(np.linalg.norm(w))

    low, high = _line(normal, shift - half), _line(normal, shift + half)
    marks: list[Mark] = [
        Region(*np.r_[low, high[::-1]].T, color="green", label="your band", name=None),
        Line(*_in_view(normal, shift).T, color="green", label="your line"),
        *_arrow(complex(*normal), shift),
    ]
    if answer == "shown":
        for level in -1, 0, 1:
            ends = _in_view(w / length, (level - best.offset()) / length).T
            edge = Line(*ends, color="ink", width=1, dash="dashed", label="widest band")
            marks.append(edge if level else Line(*ends, color="ink", label="best line"))
    stops = np.flatnonzero((best.alpha > _DUST) & (answer == "shown"))
    marks += classes(_EIGHT, _EIGHT_Y, stops, size=9)[:-1]  # no support vectors in the legend yet
    if answer == "shown":
        marks.append(Points([], [], color="grey", size=9, label="filled: stops the widest"))
    ringed = distances <= half + _TOUCH
    marks.append(_rings(_EIGHT[ringed], "stops yours, or wrong"))
    if wrong.any():
        readout = f"No margin: {wrong.sum()} of the 8 points on the line or on its wrong side."
    else:
        readout = f"Your margin is {number(2 * half)}: {percent(half * length)} of the "
        readout += f"widest, {number(2 / length)}." if answer == "shown" else "widest possible."
    readout += f" Ringed: {ringed[:4].sum()} of class +1, {ringed[4:].sum()} of class −1."
    return Scene([_plane(marks, "A line and its margin")], readout)


@live(points=Handles(_EIGHT, x=(-3, 3), y=(-3, 3), label="move"))
def hard_margin(points: Array) -> Scene:
    """The widest band between eight points that you can move, and the multiplier of each.
    Only the support vectors, which lie on the dashed edges, have a multiplier above zero.

    “The widest band” shows the plane of u and v. Points 1 to 4 are circles, of class +1, and 5 to 8
    are triangles, of class −1. A dotted outline is each class’s convex hull. If the hulls are over
    0.01 apart, a solid boundary runs between two dashed edges, and the support vectors are filled.
    “Multipliers” has a bar for each point’s α, cut off at 1.5. Notice which points have a bar, and
    which can move without changing the margin.
    """
    dual, alpha, w = hard_solution(points)
    found = alpha.any()
    b = dual.offset() if found else 0
    support = np.flatnonzero(alpha)
    marks = [
        *_regions(w, b),
        _hull(points[:4], "blue", "hull of +1"),
        _hull(points[4:], "orange", "hull of −1"),
        *classes(points[:0], _EIGHT_Y[:0], [], size=9),  # for the legend
        *_one_by_one(points, alpha),
        *_numbers(points),
    ]
    heights, place = np.minimum(alpha, 1.5), np.arange(1, 9)
    tops = heights + 0.07
    for i in np.intersect1d(support, support + 1):  # neighbours' values must not run together
        if abs(tops[i] - tops[i - 1]) < 0.09:
            tops[i] = tops[i - 1] + 0.1
    bars: list[Mark] = [
        Bars(place[:4], heights[:4], name="class +1"),
        Bars(place[4:], heights[4:], color="orange", name="class −1"),
        *(Text(i + 1, tops[i], text=_short(alpha[i]), name=None) for i in support),
    ]
    ticks = {0: "0", 0.5: "0.5", 1: "1", 1.5: "≥ 1.5"}
    axes = Axis("point i", 0.3, 8.7, ticks=range(1, 9)), Axis("α", 0, 1.85, ticks=ticks)
    if found:
        readout = (
            f"Margin {number(2 / float(np.linalg.norm(w)))}, with support vectors "
            f"{', '.join(map(str, support + 1))} (α = {', '.join(map(_short, alpha[support]))}). "
            f"Primal ½‖w‖² = {_value(dual.primal_value(np.inf))}; dual G = {_value(dual.value())}."
        )
    else:
        bars.append(Text(4.5, 0.85, text="not separable"))
        readout = (
            f"Not separable: the two convex hulls meet, or come within {_NARROWEST} of it. "
            "Without a separating line the primal has no solution and the dual no maximum."
        )
    return Scene([_plane(marks, "The widest band"), Panel(bars, *axes, "Multipliers")], readout)


@live(
    C=Slider(0.003, 100, 0.3, log=True, label="cost C"),
    stray=Handles(_STRAY, x=(-3, 3), y=(-3, 3), label="stray"),
    view=Choice(["hinge loss", "multipliers"], label="second panel"),
)
def soft_margin(C: float, stray: Array, view: str) -> Scene:
    """The soft margin for twenty points, one of them a stray that you can move. A stroke joins
    each point with slack to the edge where it should be.

    “The soft margin” shows the plane of u and v: ten circles of class +1, among them the ringed
    stray, and ten triangles of class −1. The boundary is solid, any edges in view are dashed, and
    support vectors are filled. The second panel plots each point against its functional margin, cut
    off at 4. In “The hinge loss” the height is its slack, which falls straight to zero at 1. In
    “The KKT conditions” it is α/C, which steps down from 1 to 0 there.
    """
    X, y = np.r_[stray, _CLOUD], _CLOUD_Y
    w, b, share, scores = soft_solution(C, stray)
    slack, support = np.maximum(1 - scores, 0), np.flatnonzero(share > _DUST)
    inside = slack > 0
    feet = X + np.outer(y * slack, w) / (w @ w)
    marks = [
        *_regions(w, b),
        segments(*X[inside].T, *feet[inside].T, color="green", width=1.5, label="slack"),
        *classes(X, y, support),
        _rings(stray, "the stray"),
    ]
    if view == "hinge loss":
        heights, axis, title = slack, Axis("slack ξ", -0.3, 5), "The hinge loss"
        guides = [
            Line([-4, 0, 0, 5], [1, 1, 0, 0], color="grey", dash="dotted", label="0–1 loss"),
            Line([-4, 1, 5], [5, 0, 0], color="green", width=1.5, label="hinge loss"),
        ]
    else:
        heights, axis, title = share, Axis("α / C", -0.07, 1.1), "The KKT conditions"
        guides = [Line([-4, 1, 1, 5], [1, 1, 0, 0], color="grey", width=1.5, label="allowed")]
    spots = np.c_[np.minimum(scores, 4), heights]
    ticks: dict[float, str] = {**{t: number(t, 0) for t in range(-3, 4)}, 4: "≥ 4"}
    score = Axis("functional margin y f(x)", -4, 4.4, ticks=ticks)
    second = [*guides, *classes(spots, y, support), _rings(spots[:1], "the stray")]
    free = len(support) - count_bounded(share)
    return Scene(
        [_plane(marks, "The soft margin"), Panel(second, score, axis, title)],
        f"Margin {number(2 / float(np.linalg.norm(w)), 2)}, total slack {number(slack.sum(), 2)}, "
        f"misclassified {np.count_nonzero(scores <= 0)}. "
        f"There are {len(support)} support vectors, {free or 'none'} of them free.",
    )


@live(
    step=Slider(0, _STEPS, 4, step=1, label="steps taken"),
    C=Choice(["0.1", "1", "10"], label="cost C"),
)
def smo_steps(step: int, C: str) -> Scene:
    """Sequential minimal optimisation changes two multipliers at each step. The dual objective
    climbs, and the optimum stays between it and the primal objective.

    “The present line” shows ten circles of class +1 and ten triangles of class −1 in the plane of u
    and v. From the first step on there is a solid boundary; any edges are dashed. Points with a
    positive multiplier are filled, and rings mark any pair just changed. “The gap” plots both
    objectives against the steps so far: the primal J with squares, and the dual G with dots. A
    level dotted line between them is the optimum. Follow the gap from step to step.
    """
    X, history = np.r_[_STRAY, _CLOUD], _history(float(C))
    last = min(step, len(history) - 1)
    pair, beta, b, primal, dual = history[last]
    marks = [
        *_regions(beta @ X, b),
        *classes(X, _CLOUD_Y, np.flatnonzero(np.abs(beta) > _DUST)),
        _rings(X[list(pair) if step == last else []], "the pair just changed"),
    ]
    taken, optimum = np.arange(last + 1), smo.solve(X @ X.T, _CLOUD_Y, float(C)).value()
    upper, lower = np.transpose([state[3:] for state in history[: last + 1]])
    curves: list[Mark] = [
        Line([-1, _STEPS + 1], optimum, color="grey", width=1, dash="dotted", label="optimum"),
        Line(taken, upper, color="purple", label="primal J"),
        Line(taken, lower, color="green", label="dual G"),
        Points(taken, upper, color="purple", shape="square", size=4, name=None),
        Points(taken, lower, color="green", size=4, name=None),
    ]
    steps = Axis("steps", -1, len(history), ticks=range(0, len(history), 5))
    axes = steps, Axis("objective", 0, float(f"{4 * optimum:.2g}"))
    ending = " No pair can improve G." if last == len(history) - 1 < _STEPS else ""
    if last == 0:
        ending = " Every α is zero, so w = 0 and there is no line yet."
    if primal > axes[1].high:
        ending += " The primal is above the scale."
    return Scene(
        [_plane(marks, "The present line"), Panel(curves, *axes, "The gap")],
        f"After step {last}: primal {_value(primal)}, dual {_value(dual)}, "
        f"gap {_value(primal - dual)}.{ending}",
    )


def hard_solution(points: Array) -> tuple[smo.Dual, Array, Array]:
    """The dual, α and w for the eight points. If no line separates them, α and w are zero."""
    # The multipliers of one class add up to 2 / margin², so a wider margin never meets this C.
    dual = smo.solve(points @ points.T, _EIGHT_Y, C=2 / _NARROWEST**2)
    found = (dual.alpha < dual.C).all()
    alpha = np.where(found & (dual.alpha > _DUST), dual.alpha, 0)
    return dual, alpha, (alpha * _EIGHT_Y) @ points


def soft_solution(C: float, stray: Array) -> tuple[Array, float, Array, Array]:
    """w, b, α / C and the functional margins for the twenty points, the stray first."""
    X = np.r_[stray, _CLOUD]
    dual = smo.solve(X @ X.T, _CLOUD_Y, C)
    w, b = dual.beta @ X, dual.offset()
    return w, b, dual.alpha / C, (_CLOUD_Y * (X @ w + b)).round(9)


def count_bounded(share: Array) -> int:
    """The number of bounded support vectors, given each α / C."""
    return int(np.count_nonzero(share >= 1 - _DUST))


@cache
def _history(C: float) -> list[_State]:
    """The pair, β, b and both objectives, at the start and after each step."""
    X = np.r_[_STRAY, _CLOUD]
    dual = smo.Dual(X @ X.T, _CLOUD_Y, C)
    states: list[_State] = []
    pair: tuple[int, ...] | None = ()
    while pair is not None and len(states) <= _STEPS:
        states.append((pair, dual.beta.copy(), dual.offset(), dual.primal_value(), dual.value()))
        pair = dual.step(_DUST)
    return states


def _plane(marks: list[Mark], title: str) -> Panel:
    return Panel(marks, Axis("u", -_REACH, _REACH), Axis("v", -_REACH, _REACH), title, equal=True)


def _regions(w: Array, b: float) -> list[Mark]:
    """f is affine, so its values at the four corners give its contours exactly."""
    ends = np.array([-_REACH, _REACH])
    return decision(ends, ends, w[0] * ends + w[1] * ends[:, None] + b)


def _line(normal: Array, shift: float) -> Array:
    """Two points of ⟨normal, x⟩ = shift, for a unit normal; both lie outside the panel."""
    return shift * normal + np.outer([-2 * _REACH, 2 * _REACH], [-normal[1], normal[0]])


def _in_view(normal: Array, shift: float) -> Array:
    """The two points at which that line leaves the panel, so that a table can give them."""
    foot, along = shift * normal, np.array([-normal[1], normal[0]])
    moves = abs(along) > _DUST
    reached = np.sort(([[-_REACH], [_REACH]] - foot[moves]) / along[moves], axis=0)
    return np.asarray(foot + np.outer([reached[0].max(), reached[1].min()], along))


def _arrow(normal: complex, shift: float) -> list[Mark]:
    """The direction of w, drawn from a place on the line that is away from the middle."""
    z = normal * (shift + 1.9j + np.array([0, 0.5, 0.36 + 0.09j, 0.5, 0.36 - 0.09j, 0.68]))
    return [
        Line(z[:-1].real, z[:-1].imag, color="green", width=1.5, name="the arrow w"),
        Text(z[-1].real, z[-1].imag, text="w", color="green"),
    ]


def _hull(X: Array, color: str, label: str) -> Line:
    """The convex hull's outline: the strokes between two points with none on their far side."""
    edges = []
    for start, end in combinations(X, 2):
        sides = ((X - start) @ [end[1] - start[1], start[0] - end[0]]).round(9)
        if sides.min() >= 0 or sides.max() <= 0:
            edges.append([*start, *end])
    return segments(*np.transpose(edges), color=color, width=1, dash="dotted", label=label)


def _one_by_one(X: Array, alpha: Array) -> list[Mark]:
    """The eight points, each a mark of its own, so that a table can call it by its number."""
    return [
        replace(mark, name=f"point {i + 1}, {'a support vector ' * held}of {mark.label}")
        for i, held in enumerate((alpha > 0).tolist())
        for mark in classes(X[[i]], _EIGHT_Y[[i]], [0] * held, size=9)
        if np.size(mark.x)
    ]


def _numbers(X: Array) -> list[Text]:
    """Each point's number, at the first place round it that is inside the panel, and clear of the
    other numbers and of the ring by which each point is dragged.
    """
    around = np.outer([_RING, 1.6 * _RING], np.exp(0.125j * np.pi * np.arange(2, 18))).ravel()
    taken, needed = list(X @ [1, 1j]), [_RING] * len(X)
    for point in taken[: len(X)]:
        places = point + around
        places = places[np.maximum(abs(places.real), abs(places.imag)) < _REACH - 0.15]
        room = (np.abs(np.subtract.outer(places, taken)) / needed).min(axis=1)
        taken.append(places[np.minimum(room, 1).round(6).argmax()])
        needed.append(0.32)
    return [Text(z.real, z.imag, text=str(i), name=None) for i, z in enumerate(taken[len(X) :], 1)]


def _rings(X: Array, label: str) -> Points:
    return Points(*X.T, color="ink", filled=False, size=17, label=label)


def _short(alpha: float) -> str:
    return number(round(alpha, 9), 3 if alpha < 1 else 1 if alpha < 100 else 0)


def _value(objective: float) -> str:
    """Rounded twice, so that round-off cannot tip two equal values to different sides of a tie."""
    return number(float(f"{objective:.8g}"), 4 if objective < 100 else 1)
