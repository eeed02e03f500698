"""Figures for chapter 4: the space of the kernel min(x, x') on [0, 1], where ‖f‖² = ∫ f′²."""

from collections.abc import Callable
from functools import cache

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels import Min
from kernellab.live import Axis, Choice, Line, Panel, Points, Scene, Slider, band, live, number
from kernellab.rkhs import RKHSFunction

_UNIT = Axis("x", -0.02, 1.02)


@live(h=Slider(0.01, 0.5, 0.2, log=True, label="half-width h"))
def tent_in_two_norms(h: float) -> Scene:
    """A tent of height 1 and half-width h. As it narrows its squared norm in L² falls to zero,
    while its squared norm in the space of the kernel min grows without bound.

    "The tent" plots f on [0, 1]: it is zero but for a triangle of height 1, centred on ½. The area
    under f² is shaded. "Its two squared norms" plots both against the half-width h, on logarithmic
    scales, and marks the chosen h. They are straight lines that draw apart as the tent narrows. The
    solid one, for the RKHS, is 2/h. The dashed one, for L², is 2h/3, which is the shaded area.
    """
    f = RKHSFunction(Min(), [0.5 - h, 0.5, 0.5 + h], np.array([-1, 2, -1]) / h)
    x = np.r_[0, np.linspace(0.5 - h, 0.5 + h, 201), 1]
    nodes, weights = np.polynomial.legendre.leggauss(2)  # exact for f² on either slope
    in_l2 = h * float(weights @ f(0.5 + h * (nodes + 1) / 2) ** 2)
    in_rkhs = f.norm() ** 2

    tent = [
        band(x, 0, f(x) ** 2, color="purple", opacity=0.3, label="area under f²"),
        Line(x, f(x), label="tent f"),
        Points(0.5, f(0.5), name="the peak"),
    ]
    ends = np.array([0.01, 0.5])
    norms = [
        Line(ends, 2 / ends, color="green", label="RKHS: 2/h"),
        Line(ends, 2 * ends / 3, color="purple", dash="dashed", label="L²: 2h/3"),
        Points(h, in_rkhs, color="green", name="RKHS, at this h"),
        Points(h, in_l2, color="purple", shape="square", name="L², at this h"),
    ]
    widths = Axis("half-width h", 0.009, 0.55, log=True, ticks=[0.01, 0.03, 0.1, 0.3])
    squares = Axis("‖f‖²", 0.003, 400, log=True, ticks=[0.01, 0.1, 1, 10, 100])
    return Scene(
        [
            Panel(tent, _UNIT, Axis("value", -0.05, 1.1), "The tent"),
            Panel(norms, widths, squares, "Its two squared norms"),
        ],
        f"At h = {number(h)}, ‖f‖² is {number(in_l2)} in L² and {number(in_rkhs, 1)} in the RKHS. "
        f"The peak f(½) is {number(f(0.5).item(), 0)}.",
    )


@live(m=Slider(1, 30, 5, step=1, label="points m"))
def projection_onto_sections(m: int) -> Scene:
    """The function sin 2πx and its orthogonal projection onto m sections of the kernel min. The
    projection agrees with it at the m points, and the squared norms of the two parts add up.

    "The functions" plots one period of the sine f, and its projection: a polygon from the origin
    through dots on the sine at m evenly spaced points. The remainder, dashed, is zero at each of
    those points. "Their slopes" plots the slope of f, a cosine, and that of the projection, which
    is level on each interval, at the cosine's average there. The gap between the two is shaded.
    With many points the polygon hugs the sine, and the gap is thin.
    """

    def f(x: Array) -> Array:
        return np.sin(2 * np.pi * x)

    centers = np.arange(1, m + 1) / m
    projection = RKHSFunction(Min(), centers, np.linalg.solve(Min()(centers), f(centers)))
    x = np.union1d(np.linspace(0, 1, 241), centers)
    values = [
        Line(x, f(x), label="f"),
        Line(x, projection(x), color="orange", label="projection Πf"),
        Line(x, f(x) - projection(x), color="purple", dash="dashed", label="remainder f − Πf"),
        Points(centers, f(centers), color="ink", size=5, label="points xᵢ"),
    ]

    # The remainder's norm comes from its slope, so that Pythagoras is seen and not assumed.
    edges = np.linspace(0, 1, 40 * m + 1)
    nodes, weights = np.polynomial.legendre.leggauss(3)
    inside = (edges[:-1, None] + edges[1] * (nodes + 1) / 2).ravel()
    steep = 2 * np.pi * np.cos(2 * np.pi * inside)
    steps = (inside[:, None] < centers) @ projection.coefficients
    remainder = np.mean(((steep - steps) ** 2).reshape(-1, 3) @ weights) / 2
    t, slope, averaged = inside[1::3], steep[1::3], steps[1::3]
    slopes = [
        band(t, averaged, slope, color="purple", opacity=0.3, label="difference"),
        Line(t, slope, label="slope of f"),
        Line(t, averaged, color="orange", label="slope of Πf"),
    ]
    kept = projection.norm() ** 2
    return Scene(
        [
            Panel(values, _UNIT, Axis("value", -1.15, 1.15), "The functions"),
            Panel(slopes, _UNIT, Axis("slope", -7, 7), "Their slopes"),
        ],
        f"‖Πf‖² = {number(kept)} and ‖f − Πf‖² = {number(remainder)}. "
        f"Their sum is {number(kept + remainder)}, and ‖f‖² = 2π² = {number(2 * np.pi**2)}.",
    )


_MOST_TERMS = 50
#: Each function, its squared norm if it has one, and the top of the axis for the partial sums.
_FUNCTIONS: dict[str, tuple[Callable[[Array], Array], float | None, float]] = {
    "x²": (np.square, 4 / 3, 1.5),
    "1": (np.ones_like, None, 105),
    "√x": (np.sqrt, None, 2.3),
}
#: Under min, the Mercer eigenvalues are 1/ω_j² and the eigenfunctions are √2 sin(ω_j x).
_OMEGA = (np.arange(_MOST_TERMS) + 0.5) * np.pi


def _eigenfunctions(x: Array) -> Array:
    return np.asarray(np.sqrt(2) * np.sin(np.outer(x, _OMEGA)))


@cache
def _coefficients(function: str) -> Array:
    """c_j = ∫ f φ_j dx, integrated in u = √x, where even √x is smooth."""
    nodes, weights = np.polynomial.legendre.leggauss(16)
    panels = 20
    u = ((np.arange(panels)[:, None] + (nodes + 1) / 2) / panels).ravel()
    dx = u * np.tile(weights, panels) / panels
    return np.asarray((_FUNCTIONS[function][0](u**2) * dx) @ _eigenfunctions(u**2))


@live(
    terms=Slider(1, _MOST_TERMS, 5, step=1, label="terms N"),
    function=Choice(list(_FUNCTIONS), label="function f"),
)
def norm_from_mercer_series(terms: int, function: str) -> Scene:
    """A function, the first N terms of its Mercer series under the kernel min, and their squared
    norms. The sum in L² always settles; the sum in the RKHS settles only for a member of the space.

    "The series" plots the function f, dashed, and the sum of its first N terms, on [0, 1]. That sum
    always starts at zero. "Its squared norms" plots two running sums against N, and marks the
    chosen N on each. The dashed one, for L², soon levels off. The solid one, for the RKHS, lies
    above it. If f is in the space, a dotted line marks the limit, the integral of the squared
    slope. The axis of N is logarithmic, except for the constant.
    """
    f, limit, top = _FUNCTIONS[function]
    c = _coefficients(function)
    in_l2, in_rkhs = np.cumsum(c**2), np.cumsum((c * _OMEGA) ** 2)
    x, counts = np.linspace(0, 1, 401), np.arange(1, _MOST_TERMS + 1)
    partial = _eigenfunctions(x)[:, :terms] @ c[:terms]
    series = [
        Line(x, partial, color="orange", width=3, label="first N terms"),
        Line(x, f(x), width=1.2, dash="dashed", label="f"),  # thin, so that a close fit shows too
    ]
    sums = [
        Line(counts, in_rkhs, color="green", label="RKHS: Σ cⱼ²/λⱼ"),
        Line(counts, in_l2, color="purple", dash="dashed", label="L²: Σ cⱼ²"),
        Points(terms, in_rkhs[terms - 1], color="green", name="RKHS, at this N"),
        Points(terms, in_l2[terms - 1], color="purple", shape="square", name="L², at this N"),
    ]
    if limit is None:
        verdict = f"The second grows without bound: {function} is outside the RKHS."
    else:
        sums.append(Line(counts, limit, color="grey", width=1.5, dash="dotted", label="∫ f′²"))
        verdict = f"The second tends to ∫ f′² = {number(limit)}."
    # Either divergence is then a straight line: 2N on a plain axis, log N on a logarithmic one.
    log = function != "1"
    ticks = [1, 2, 5, 10, 20, 50] if log else [1, 10, 20, 30, 40, 50]
    along = Axis("terms N", 0.9, 53, log, {n: str(n) for n in ticks})
    return Scene(
        [
            Panel(series, _UNIT, Axis("value", -0.1, 1.35), "The series"),
            Panel(sums, along, Axis("sum", -top / 30, top), "Its squared norms"),
        ],
        f"With N = {terms}, Σ cⱼ² = {number(in_l2[terms - 1])} and "
        f"Σ cⱼ²/λⱼ = {number(in_rkhs[terms - 1])}. {verdict}",
    )
