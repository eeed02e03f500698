"""Chapter 1: a feature map that can be seen, and three views of a candidate that has none."""

import numpy as np

from kernellab.definiteness import check_psd
from kernellab.inputs import Array
from kernellab.kernels import Box, Gaussian, Laplacian, Polynomial, Radial, Tanh, Triangle
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Field,
    Handles,
    Line,
    Mark,
    Panel,
    Points,
    Region,
    Scene,
    Slider,
    Text,
    band,
    curves,
    live,
    number,
    segments,
)

_SLACK = 1e-9  # 2.2 − 1.2 exceeds 1 in floating point, and must not fall off the edge of a box
_LABEL_GAP = 0.5
_SIZES = {1e-12: "10⁻¹²", 1e-9: "10⁻⁹", 1e-6: "10⁻⁶", 1e-3: "10⁻³", 1.0: "1"}

CANDIDATES: dict[str, Kernel] = {
    "Gaussian": Gaussian(),
    "Laplacian": Laplacian(),
    "box": Box(1 + _SLACK),
    "triangle": Triangle(),
    "cubic polynomial": Polynomial(3, offset=1),
    "tanh": Tanh(),
    "exp(−r⁴)": Radial(lambda r: np.exp(-(r**4))),
    "parabola": Radial(lambda r: np.maximum(1 - r**2, 0)),
}
NAMES = {1.0: "x₁", 2.0: "x₂", 3.0: "x₃"}
ANGLES = np.linspace(0, 2 * np.pi, 97)
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def _lift(X: Array) -> Array:
    x1, x2 = X.T
    return np.column_stack([x1**2, np.sqrt(2) * x1 * x2, x2**2])


def _classes(ring: Array, disc: Array) -> list[Mark]:
    return [
        Points(*ring.T, size=6, label="ring"),
        Points(*disc.T, color="orange", shape="triangle", label="disc"),
    ]


@live(
    turn=Slider(-45, 135, 30, step=1, label="turn (degrees)"),
    tilt=Slider(0, 60, 15, step=1, label="tilt (degrees)"),
    radius=Slider(0.3, 1.15, 0.8, step=0.01, label="radius ρ"),
)
def lifted_ring(turn: float, tilt: float, radius: float) -> Scene:
    """No line separates a ring from the disc inside it, but after the lift Φ a plane does.

    "Inputs x" plots x₂ against x₁: 32 triangles fill a disc, 48 dots form a ring round it, and a
    circle of the chosen radius is the boundary. "Features z = Φ(x)" shows the same points in three
    dimensions, from the chosen direction. They lie on a cone, with the disc nearer its tip and the
    ring nearer its rim. A plane cuts the cone along the image of the circle. The points inside the
    circle are exactly those on the tip's side of the plane.
    """
    rng = np.random.default_rng(3)
    ring = CIRCLE[:-1:2] * rng.uniform(0.92, 1.1, (48, 1))
    disc = CIRCLE[:-1:3] * np.sqrt(rng.uniform(0.02, 0.42, (32, 1)))
    a, b = np.radians([turn, tilt])
    across = [np.cos(a), 0, np.sin(a)]
    up = [-np.sin(a) * np.sin(b), np.cos(b), np.cos(a) * np.sin(b)]

    def view(Z: Array) -> Array:
        return np.asarray((Z - [0.5, 0, 0.5]) @ np.transpose([across, up]))

    square = np.array([[1, -1.4, -1], [1, 1.4, -1], [-1, 1.4, 1], [-1, -1.4, 1], [1, -1.4, -1]])
    plane = view(radius**2 / 2 * np.array([1, 0, 1]) + 0.68 * square)
    origin, tips = view(np.zeros(3)), view(np.diag([1.55, 1.0, 1.55]))
    rim = view(_lift(1.1 * CIRCLE[:49]))  # x and −x share a feature, so half a circle is enough
    image = view(_lift(radius * CIRCLE[:49]))
    # Evenly spaced angles on an ellipse have a variance of half its squared semi-axis along each.
    short, long = np.sqrt(8 * np.abs(np.linalg.eigvalsh(np.cov(image[1:].T, bias=True))))
    space = [
        Region(*plane.T, color="green", opacity=0.15),
        segments(*origin, *rim[::4].T, color="grey", width=0.6, name=None),
        Line(*rim.T, color="grey", width=0.6, name=None),
        segments(*origin, *tips.T, color="ink", width=1, name="the axes"),
        Line(*plane.T, color="green", width=1, name="the plane"),
        Line(*image.T, color="green", name="the circle's image"),
        *_classes(view(_lift(ring)), view(_lift(disc))),
        *(
            Text(x, y + 0.09, text=name)
            for (x, y), name in zip(tips, ["z₁", "z₂", "z₃"], strict=True)
        ),
    ]
    flat = [*_classes(ring, disc), Line(*(radius * CIRCLE).T, color="green", label="boundary")]
    side = _lift(np.r_[ring, disc]) @ [1, 0, 1] > radius**2
    wrong = np.sum(~side[: len(ring)]) + np.sum(side[len(ring) :])
    hidden = Axis("", -1.35, 1.35, ticks=())
    return Scene(
        [
            Panel(flat, Axis("x₁", -1.3, 1.3), Axis("x₂", -1.3, 1.3), "Inputs x", equal=True),
            Panel(space, hidden, hidden, "Features z = Φ(x)", equal=True),
        ],
        f"The circle of radius {number(radius, 2)} is the plane z₁ + z₃ = {number(radius**2, 2)}. "
        f"Points on the wrong side of it: {wrong} of {len(side)}. "
        f"From here the circle's image measures {number(long, 2)} by {number(short, 2)}.",
    )


def _apart(x: Array) -> Array:
    """Places for the labels of three points in [0, 4]: under them, or pushed apart to fit."""
    order, steps = np.argsort(x, kind="stable"), _LABEL_GAP * np.arange(3)
    # The labels are far enough apart exactly when their places, less the steps, never decrease.
    slack = x[order] - steps
    level = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return np.asarray(np.clip(level, 0, 4 - steps[-1]) + steps)[np.argsort(order)]


@live(
    points=Handles([[1, 0], [2, 0], [3, 0]], x=(0, 4), y=(0, 0), label="points"),
    radius=Slider(0.2, 2.5, 1, step=0.05, label="radius"),
    kernel=Choice(["box", "triangle", "Gaussian"], label="candidate"),
)
def three_points(points: Array, radius: float, kernel: str) -> Scene:
    """Three points on a line and their Gram matrix: one negative eigenvalue refutes a candidate.

    "Three points" marks x₁, x₂ and x₃ on a line. Over it are three curves, each the candidate
    centred on one point, with a dot at every point: the dots' heights are a row of K. "Gram matrix
    K, witness a" writes out those nine entries, and the weights of a witness if there is one.
    "Eigenvalues of K" has three bars, largest first. They always add up to 3, and a bar below zero
    refutes the candidate.
    """
    box = Box(radius + _SLACK)
    k = {"box": box, "triangle": Triangle(radius), "Gaussian": Gaussian(radius)}[kernel]
    x, grid = points[:, 0], np.linspace(-0.3, 4.3, 300)
    K = k(x)
    result = check_psd(K)
    eigenvalues, a = result.eigenvalues, result.witness

    floors = np.array([2.7, 1.7, 0.7])  # one storey for each row of K
    graphs = floors + 0.7 * k(grid, x)
    line = [
        segments(x, 0, x, 3.5, color="grey", width=1, dash="dotted", name=None),
        Line([-0.3, 4.3], 0, color="grey", width=1),
        *(band(grid, floor, top, name=None) for floor, top in zip(floors, graphs.T, strict=True)),
        curves(grid, graphs, width=1.5, name=None),  # their heights are not the candidate's values
        Points(np.tile(x, 3), floors[:, None] + 0.7 * K, size=6, name=None),
    ]
    for at, under, name in zip(x, _apart(x), NAMES.values(), strict=True):
        line += [Points(at, 0, color="ink", size=11, row=True, name=name)]
        line += [Text(under, -0.5, text=name, name=None)]
    matrix: list[Mark | Field] = [Field(K, (0.5, 3.5), (0.5, 3.5), limit=2.2, name="K")]
    matrix += [Text(j + 1, i + 1, text=f"{v:g}") for (i, j), v in np.ndenumerate(K.round(2))]
    edges = np.array([1.5, 2.5, 3.5])
    matrix += [segments(edges, 0.5, edges, 3.5, color="grey", width=0.7, name=None)]
    matrix += [segments(0.5, edges, 3.5, edges, color="grey", width=0.7, name=None)]
    matrix += [
        Text(4.1, i + 1, text=number(weight, 2), color="negative" if weight < 0 else "ink")
        for i, weight in enumerate([] if a is None else a)
    ]
    index, negative = np.arange(1, 4), eigenvalues < -result.tolerance
    bars = [
        Bars(index[~negative], eigenvalues[~negative], name="not negative"),
        Bars(index[negative], eigenvalues[negative], color="negative", name="negative"),
        Line([0.4, 3.6], 0, color="grey", width=1),
    ]
    verdict = "None is negative: these three points do not refute it."
    if a is not None:
        weights = ", ".join(number(weight) for weight in a)
        verdict = (
            f"The witness a = ({weights}) gives aᵀKa = {number(float(a @ K @ a))}: not a kernel."
        )
    rows = {floor + 0.35: f"k({n}, ·)" for floor, n in zip(floors, NAMES.values(), strict=True)}
    columns, ranks = {**NAMES, 4.1: "a"}, {1.0: "λ₁", 2.0: "λ₂", 3.0: "λ₃"}
    return Scene(
        [
            Panel(
                line,
                Axis("x", -0.3, 4.3),
                Axis("rows of K", -0.8, 3.6, ticks=rows),
                "Three points",
            ),
            Panel(
                matrix,
                Axis("column", 0.5, 4.7, ticks=columns),
                Axis("row", 3.5, 0.5, ticks=NAMES),
                "Gram matrix K, witness a",
            ),
            Panel(
                bars,
                Axis("largest first", 0.4, 3.6, ticks=ranks),
                Axis("eigenvalue", -0.7, 3.1, ticks=[0, 1, 2, 3]),
                "Eigenvalues of K",
            ),
        ],
        f"Eigenvalues {', '.join(number(value) for value in eigenvalues)}. {verdict}",
    )


def unit_cube(m: int, dim: int, layout: str) -> Array:
    """m points in the unit cube about the origin, in order of their first coordinate."""
    if layout == "random":
        X = np.random.default_rng(0).uniform(-0.5, 0.5, (m, dim))
        return X[np.argsort(X[:, 0])]
    side = int(np.ceil(m ** (1 / dim) - 1e-9))
    return np.asarray(np.indices((side,) * dim).reshape(dim, -1).T[:m] / (side - 1) - 0.5)


@live(
    kernel=Choice(list(CANDIDATES)[:6], label="candidate"),
    width=Slider(0.03, 3, 0.2, log=True, label="width"),
    m=Slider(2, 80, 64, step=1, label="points m"),
    dim=Slider(1, 3, 1, step=1, label="dimension d"),
    layout=Choice(["random", "grid"], label="layout"),
)
def gram_eigenvalues(kernel: str | Kernel, width: float, m: int, dim: int, layout: str) -> Scene:
    """A Gram matrix and the sizes of its eigenvalues; those lost in round-off lie in the band.

    The points lie in a unit cube about the origin, and are divided by the width. "Gram matrix K"
    shades each entry by its sign and size. "Eigenvalues of K" runs from the most positive to the
    most negative, and plots their sizes on a logarithmic scale, as fractions of the largest. Dots
    are positive, and squares negative. Open circles, in a band along the bottom, are zero to within
    round-off. Only a square refutes the candidate.
    """
    k = CANDIDATES[kernel] if isinstance(kernel, str) else as_kernel(kernel)
    K = k(unit_cube(m, dim, layout) / width)
    result = check_psd(K)
    eigenvalues, largest = result.eigenvalues, np.abs(result.eigenvalues).max() or 1
    j, size = np.arange(1, m + 1), np.abs(eigenvalues) / largest
    positive, negative = eigenvalues > result.tolerance, eigenvalues < -result.tolerance
    lost = ~(positive | negative)
    sizes = Axis("|λⱼ| as a fraction of the largest", 1e-17, 10, log=True, ticks=_SIZES)
    top = max(result.tolerance / largest, 1e-15)
    spectrum = [
        band([0, 82], sizes.low, top, color="grey", label="round-off"),
        # Their computed sizes are noise, so they share one row below the last tick.
        Points(j[lost], 1e-16, color="grey", size=4, filled=False, row=True, label="size unknown"),
        Points(j[positive], size[positive], size=5, label="positive"),
        Points(j[negative], size[negative], color="negative", shape="square", label="negative"),
    ]
    verdict = "No violation on these points."
    if negative.any():
        verdict = f"Not a kernel: the smallest is {eigenvalues[-1]:.3g}.".replace(" -", " −")
    return Scene(
        [
            Panel(
                [Field(K / (np.abs(K).max() or 1), (0, 1), (0, 1), label="scaled entry")],
                Axis("column", 0, 1, ticks=()),
                Axis("row", 1, 0, ticks=()),
                "Gram matrix K",
                equal=True,
            ),
            Panel(
                spectrum,
                Axis("index j", 0, 82),
                sizes,
                "Eigenvalues of K",
            ),
        ],
        f"Eigenvalues: {positive.sum()} positive, {negative.sum()} negative, "
        f"{lost.sum()} zero to within round-off. {verdict}",
    )


@live(
    kernel=Choice(["box", "Gaussian", "exp(−r⁴)", "parabola"], label="candidate"),
    first=Slider(0.05, 1.2, 0.6, step=0.05, label="gap x₂ − x₁"),
    second=Slider(0.05, 1.2, 0.7, step=0.05, label="gap x₃ − x₂"),
)
def feature_triangle(kernel: str, first: float, second: float) -> Scene:
    """The distances √(2 − 2k) between three features must at least form a triangle.

    "The profile" plots κ against the distance r, with a stem at each of the two gaps and at their
    sum. "Feature distances" lays a rod from Φ(x₁) to Φ(x₃), and hinges a rod to each of its ends,
    to reach Φ(x₂). Each rod is as long as the distance between its two features. If the triangle
    inequality holds, the hinged rods meet. If it fails, they lie flat, and a dashed line spans the
    shortfall between their tips.
    """
    k, r = CANDIDATES[kernel], np.linspace(0, 2.5, 501)
    K = k([0, first, first + second])
    values = K[[0, 1, 0], [1, 2, 2]]
    left, right, base = np.sqrt(2 - 2 * values)
    shortfall = base - left - right
    ends = np.array([[-base / 2, 0], [base / 2, 0]])
    if shortfall > 1e-9:  # the sides lie flat and do not meet
        tips = ends + np.array([[left, 0], [-right, 0]])
    else:
        along = (left**2 - right**2 + base**2) / (2 * base) if base else 0
        tips = np.tile([along - base / 2, np.sqrt(max(left**2 - along**2, 0))], (2, 1))

    profile: list[Mark] = [Line(r, k(r, [0]), color="ink", width=1.5, name="κ")]
    sides: list[Mark] = []
    pairs = [("grey", "x₁ to x₃", ends), ("blue", "x₁ to x₂", np.array([ends[0], tips[0]]))]
    pairs += [("green", "x₂ to x₃", np.array([ends[1], tips[1]]))]
    gaps = [first + second, first, second]
    for (color, label, side), gap, value in zip(pairs, gaps, values[[2, 0, 1]], strict=True):
        profile += [Line(gap, [0, value], color=color, name=None)]
        profile += [Points(gap, value, color=color, size=9, name=label)]
        sides += [Line(*side.T, color=color, width=3, label=label)]
    missing = tips if shortfall > 1e-9 else tips[:0]
    sides += [
        Line(*(missing + np.array([0, 0.07])).T, color="purple", dash="dashed", label="shortfall"),
        Points(*ends.T, color="ink", name="Φ(x₁) and Φ(x₃)"),
        Points(*np.unique(tips, axis=0).T, color="purple", size=13, filled=False, name="Φ(x₂)"),
        Text(-base / 2 - 0.02, -0.14, text="Φ(x₁)", anchor="end"),
        Text(base / 2 + 0.02, -0.14, text="Φ(x₃)", anchor="start"),
        *(Text(x, y + 0.19, text="Φ(x₂)") for x, y in tips[: 1 + (shortfall > 0.3)]),
    ]
    verdict = "the triangle inequality " + ("fails" if shortfall > 1e-9 else "holds")
    return Scene(
        [
            Panel(profile, Axis("distance r", 0, 2.5), Axis("κ(r)", -0.05, 1.1), "The profile"),
            Panel(
                sides,
                Axis("", -1.1, 1.1, ticks=()),
                Axis("", -0.45, 1.55, ticks=()),
                "Feature distances",
                equal=True,
            ),
        ],
        f"Via x₂: {number(left)} + {number(right)}. Direct: {number(base)}. So {verdict}. "
        f"The smallest eigenvalue of K is {number(check_psd(K).eigenvalues[-1])}.",
    )
