"""Figures for chapter 4: points as functions, and the inner product that a kernel gives them."""

from collections.abc import Callable

import numpy as np

from kernellab.figures.rkhs_min import norm_from_mercer_series as norm_from_mercer_series
from kernellab.figures.rkhs_min import projection_onto_sections as projection_onto_sections
from kernellab.figures.rkhs_min import tent_in_two_norms as tent_in_two_norms
from kernellab.inputs import Array, RoundOffError
from kernellab.kernels import (
    AnisotropicGaussian,
    Box,
    Gaussian,
    Laplacian,
    Polynomial,
    Tanh,
    Triangle,
)
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.kernels.facts import facts
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Field,
    Handles,
    Line,
    Panel,
    Points,
    Scene,
    Slider,
    band,
    contour,
    curves,
    live,
    number,
    segments,
)
from kernellab.rkhs import RKHSFunction

_BUMPS: dict[str, Callable[[float], Kernel]] = {
    "Gaussian": Gaussian,
    "Laplacian": Laplacian,
    "triangle": Triangle,
    "box": Box,
}


def _bump(kernel: str | Kernel, width: float) -> Kernel:
    return _BUMPS[kernel](width) if isinstance(kernel, str) else as_kernel(kernel)


@live(
    x=Slider(-2, 2, -0.5, step=0.05, label="point x"),
    other=Slider(-2, 2, 0.7, step=0.05, label="point x′"),
    width=Slider(0.3, 1.2, 1, step=0.05, label="width"),
    kernel=Choice(["Gaussian", "Laplacian", "triangle"]),
)
def two_points_two_bumps(x: float, other: float, width: float, kernel: str) -> Scene:
    """Two points become two bumps. Their inner product in the kernel's space is the height of
    either bump at the other's centre, and differs from their overlap, the area under the product.

    "Two bumps" plots k(x, t) and k(x′, t) against t. Each peaks at 1, over its own point. The area
    under their product is shaded, and a thick stem at each point shows the height of the other bump
    there. The two stems are always equal. "Height and overlap" plots both numbers against the
    distance between the points: the height as a solid curve with a dot at the present distance, the
    overlap as a dashed one with a square. Neither curve is a multiple of the other.
    """
    k = _bump(kernel, width)
    t = np.union1d(np.linspace(-4, 4, 321), [x, other])
    first, second = k([x, other], t)
    height = k([x], [other]).item()

    # The last distance is the reader's; the grid reaches past both bumps' tails.
    distances = np.r_[np.linspace(0, 4, 81), abs(x - other)]
    grid, step = np.linspace(-6, 10, 1601, retstep=True)
    overlaps = k(distances, grid) @ k([0], grid)[0] * step
    heights = k([0], distances)[0]

    bumps = [
        band(t, 0, first * second, color="purple", opacity=0.3, label="their product"),
        Line(t, first, label="k(x, ·)"),
        Line(t, second, color="orange", label="k(x′, ·)"),
        segments([x, other], 0, [x, other], 1, color="grey", width=1, dash="dotted", name=None),
        segments([x, other], 0, [x, other], height, color="green", width=3, name=None),
        Points([x, other], height, color="green", name="each bump at the other's centre"),
    ]
    products = [
        Line(distances[:-1], heights[:-1], color="green", label="height k(x, x′)"),
        Line(distances[:-1], overlaps[:-1], color="purple", dash="dashed", label="overlap"),
        Points(distances[-1], height, color="green", name="height at this distance"),
        Points(
            distances[-1],
            overlaps[-1],
            color="purple",
            shape="square",
            name="overlap at this distance",
        ),
    ]
    apart = Axis("distance between x and x′", -0.1, 4.1)
    return Scene(
        [
            Panel(bumps, Axis("t", -4, 4), Axis("value", -0.05, 1.1), "Two bumps"),
            Panel(products, apart, Axis("inner product", -0.1, 2.2), "Height and overlap"),
        ],
        f"Each bump has height k(x, x′) = {number(height)} at the other's centre. "
        f"Their overlap is {number(overlaps[-1], 2)}.",
    )


@live(
    x=Handles([(0.8, 0.4)], x=(-1.2, 1.2), y=(-1.2, 1.2), label="point x"),
    r=Slider(0.3, 1.5, 0.6, step=0.05, label="Gaussian width r"),
    correlation=Slider(-0.9, 0.9, 0.7, step=0.05, label="correlation ρ"),
    degree=Slider(1, 5, 2, step=1, label="polynomial degree"),
    offset=Slider(-1.5, 1.5, 0, step=0.05, label="tanh offset c"),
)
def point_as_function_on_the_plane(
    x: Array, r: float, correlation: float, degree: int, offset: float
) -> Scene:
    """The function k(x, ·) that stands for one point x of the plane, under the anisotropic Gaussian
    kernel, the polynomial kernel and the tanh candidate. Colours saturate at ±1.

    Each panel shades the plane of t by the sign and size of k(x, t), with a dot at x and a contour
    wherever the value is ½. "Anisotropic Gaussian" is a hill that is centred on x and travels with
    it. Its contours are ellipses, stretched along a diagonal by the correlation. "Polynomial" and
    "tanh" are constant along lines perpendicular to x, so their stripes turn as x moves round the
    origin. With x at the origin, both are flat.
    """
    candidates = {
        "Anisotropic Gaussian": AnisotropicGaussian(r, [[1, correlation], [correlation, 1]]),
        "Polynomial": Polynomial(degree),
        "tanh": Tanh(1, offset),
    }
    t, step = np.linspace(-1.5, 1.5, 46, retstep=True)
    grid = np.stack(np.meshgrid(t, t), axis=-1).reshape(-1, 2)
    edges = (-1.5 - step / 2, 1.5 + step / 2)
    across, up = (Axis(name, -1.5, 1.5, ticks=[-1, 0, 1]) for name in ("t₁", "t₂"))
    panels = []
    for title, k in candidates.items():
        values = k(x, grid).reshape(len(t), len(t))
        marks: list[Field | Line | Points] = [
            Field(values, edges, edges, label="k(x, t)"),
            contour(t, t, values, 0.5, color="ink", width=1, label="k(x, t) = ½"),
            Points(x[:, 0], x[:, 1], color="ink", size=9, label="x"),
        ]
        panels.append(Panel(marks, across, up, title, equal=True))
    gaussian, polynomial, tanh = (k(x).item() for k in candidates.values())
    return Scene(
        panels,
        f"k(x, x) is {number(gaussian)} for the Gaussian, {number(polynomial)} for the polynomial "
        f"and {number(tanh)} for tanh."
        + (" That cannot be a squared length: tanh is not a kernel." if tanh <= -5e-4 else ""),
    )


@live(
    terms=Handles(
        [(-1.8, 0.8), (-0.3, -0.9), (1.2, 1)], x=(-3, 3), y=(-1.5, 1.5), count=(1, 6), label="bump"
    ),
    x=Slider(-3, 3, 0.6, step=0.05, label="probe x"),
    width=Slider(0.2, 2, 0.8, step=0.05, label="width"),
    kernel=Choice(list(_BUMPS)),
)
def function_from_bumps(terms: Array, x: float, width: float, kernel: str | Kernel) -> Scene:
    """A function f built from bumps, each with a centre and a coefficient. Its inner product with
    the probe k(x, ·) is the sum of the bars, and equals the value of f at x.

    "The function" plots thin bumps and their thick sum f against t. An open circle gives each
    bump's centre and coefficient, and a stem at the probe x reaches f(x). If ⟨f, f⟩ is positive,
    dashed lines lie at ±‖f‖. Under a kernel, f never crosses them. "Its inner product with the
    probe" plots the section k(x, ·), and a bar at each centre: the coefficient times the section's
    height there. A last bar, their sum, always equals the stem.
    """
    k = _bump(kernel, width)
    centers, alpha = terms.T
    f, probe = RKHSFunction(k, centers, alpha), RKHSFunction(k, [x], [1])
    ends = np.sort(np.r_[centers - width, centers + width]).clip(-4, 4)
    slivers = (ends[1:] + ends[:-1]) / 2  # two boxes may overlap by less than a step of the grid
    t = np.union1d(np.linspace(-4, 4, 321), [x, *centers, *ends, *slivers])
    value, shares = f(x).item(), alpha * probe(centers)
    try:
        norm = f.norm()
        bound = np.outer(norm * np.abs(facts(k).diagonal(t)) ** 0.5, [-1, 1])
        size = f"⟨f, f⟩ = {number(f.inner(f))}, so ‖f‖ = {number(norm)}."
    except RoundOffError:
        bound = np.empty((len(t), 0))
        size = "The bumps cancel, and ⟨f, f⟩ is all but 0."
    except ValueError:
        bound = np.empty((len(t), 0))
        size = f"⟨f, f⟩ = {number(f.inner(f))} is negative: this is no inner product."

    heights = f(t)
    built = [
        curves(t, bound, color="purple", width=1.5, dash="dashed", label="±‖f‖ √k(t, t)"),
        curves(t, k(t, centers) * alpha, color="grey", width=1, label="bumps"),
        Line(t, heights, width=2.5, label="f"),
        Points(centers, alpha, color="ink", filled=False, size=10, label="(xᵢ, αᵢ)"),
        segments(x, 0, x, value, color="green", width=3, name=None),
        Points(x, value, color="green", label="f(x)"),
    ]
    up = shares >= 0
    probed = [
        Line([-4, 4], 0, color="grey", width=1),
        Line(t, probe(t), color="orange", label="k(x, ·)"),
        Bars(centers[up], shares[up], width=0.2, color="sky", label="αᵢ k(xᵢ, x) > 0"),
        Bars(centers[~up], shares[~up], width=0.2, color="negative", label="αᵢ k(xᵢ, x) < 0"),
        Bars(4.6, f.inner(probe), width=0.4, color="green", label="their sum"),
    ]
    with_sum = Axis("t", -4, 5.2, ticks={-4: "−4", -2: "−2", 0: "0", 2: "2", 4.6: "sum"})
    values = Axis("value", -2.5, 2.5)
    hidden = bound.size > 0 and np.abs(bound).min() > values.high
    return Scene(
        [
            Panel(built, Axis("t", -4, 4), values, "The function"),
            Panel(probed, with_sum, values, "Its inner product with the probe"),
        ],
        f"{size} At x = {number(x, 2)}, ⟨f, k(x, ·)⟩ = {number(f.inner(probe))} "
        f"and f(x) = {number(value)}. In view, |f| reaches {number(np.abs(heights).max(), 2)}."
        + (" That is beyond the axis." if np.abs(heights).max() > values.high else "")
        + (" The dashed lines are off the scale." if hidden else ""),
    )
