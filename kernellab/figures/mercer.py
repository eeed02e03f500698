"""Figures for chapter 2: the integral operator, its eigenpairs and Mercer's expansion."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.polynomial.hermite import hermvander

from kernellab.inputs import Array
from kernellab.kernels import Box, Gaussian, Laplacian, Matern, Min, Triangle
from kernellab.kernels.base import Kernel
from kernellab.live import (
    Axis,
    Choice,
    Field,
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
from kernellab.mercer import MercerExpansion, mercer_expansion
from kernellab.solvers.integral_operator import Interval, Normal

CANDIDATES = {"box": Box(1), "triangle": Triangle(1), "Gaussian": Gaussian(1)}
FAMILIES: dict[str, Callable[[float], Kernel]] = {
    "Gaussian": Gaussian,
    "Matérn 3/2": lambda sigma: Matern(1.5, sigma),
    "Laplacian": Laplacian,
}
MEASURES: dict[str, Interval | Normal] = {
    "standard normal": Normal(),
    "length on [−2, 2]": Interval(-2, 2),
}
_ON_THE_UNIT_INTERVAL = {
    "min": Min(),
    "Gaussian, σ = 0.1": Gaussian(0.1),
    "Gaussian, σ = 0.3": Gaussian(0.3),
    "Laplacian, σ = 0.3": Laplacian(0.3),
    "box, radius 0.25": Box(0.25),
}
_INDEX = np.arange(1, 11)
_INDEX_AXIS = Axis("index j", 0.4, 10.6, ticks=_INDEX.tolist())
_DECADES = {1.0: "1", 1e-2: "10⁻²", 1e-4: "10⁻⁴", 1e-6: "10⁻⁶", 1e-8: "10⁻⁸", 1e-10: "10⁻¹⁰"}
# Under the normal measure an eigenfunction is near 1 among the data but can pass 10 in the tails.
# This axis shows the arcsinh of its values.
_SQUEEZED = Axis(
    "φ(x), squeezed scale",
    -3.4,
    3.4,
    ticks={float(np.arcsinh(y)): number(y, 0) for y in (-10, -3, -1, 0, 1, 3, 10)},
)


@dataclass(frozen=True)
class Blocks:
    """A function f of three blocks with areas 1, ``middle`` and 1, under the operator T of k."""

    k: Kernel
    spacing: float
    width: float
    middle: float

    @property
    def centres(self) -> Array:
        spacing = round(self.spacing, 9)  # the box jumps at exactly 1
        return np.array([2 - spacing, 2, 2 + spacing])

    @property
    def areas(self) -> Array:
        return np.array([1, self.middle, 1])

    def inside(self, n: int) -> Array:
        """A row of n evenly spaced points for each block."""
        return np.asarray(self.centres[:, None] + self.width * ((np.arange(n) + 0.5) / n - 0.5))

    def image(self, x: Array) -> Array:
        """Tf at the points x."""
        return self.k.expand(x.ravel(), self.inside(200).ravel(), np.repeat(self.areas / 200, 200))

    @cached_property
    def product(self) -> Array:
        """f times Tf, at 61 points inside each block."""
        return (self.areas / self.width)[:, None] * self.image(self.inside(61)).reshape(3, -1)

    def forms(self) -> tuple[float, float]:
        """⟨f, Tf⟩, and aᵀKa for the areas a at the centres."""
        a = self.areas
        return self.width * self.product.mean(axis=1).sum(), float(a @ self.k(self.centres) @ a)


@live(
    kernel=Choice(list(CANDIDATES), label="candidate"),
    spacing=Slider(0.6, 1.5, 1, step=0.01, label="spacing"),
    width=Slider(0.2, 0.6, 0.4, step=0.01, label="block width"),
    middle=Slider(-1.5, 0, -1, step=0.05, label="middle area a₂"),
)
def mercer_condition(kernel: str | Kernel, spacing: float, width: float, middle: float) -> Scene:
    """A function f made of three blocks on [0, 4], its image Tf, and their product, whose signed
    area is ⟨f, Tf⟩.

    Three panels share the axis x. In "f" the outer blocks have area 1, and the middle one, centred
    on 2, has the area a₂, which is never positive. "Tf" plots the integral of f against the
    candidate centred on x, with stripes where the blocks lie. "Their product" is zero outside the
    blocks. Inside them it is shaded above zero where f and Tf agree in sign, and below where they
    differ. Mercer's condition fails if the area below is the larger.
    """
    k = CANDIDATES[kernel] if isinstance(kernel, str) else kernel
    blocks = Blocks(k, spacing, width, middle)
    centres, a, (integral, gram) = blocks.centres, blocks.areas, blocks.forms()
    x = np.linspace(0, 4, 201)

    edges = centres[:, None] + [-width / 2, width / 2]
    outline = np.r_[0, np.repeat(edges, 2), 4]
    f = np.r_[0, np.outer(a / width, [0, 1, 1, 0]).ravel(), 0]
    zero, axis = Line([0, 4], 0, color="grey", width=1), Axis("x", 0, 4)
    areas: list[Mark] = [zero]
    for y, values in zip(blocks.inside(61), blocks.product, strict=True):
        areas += [
            band(y, 0, np.maximum(values, 0), opacity=0.7, label="positive area"),
            band(y, np.minimum(values, 0), 0, color="negative", opacity=0.7, label="negative area"),
        ]
    under = [band(ends, -1.7, 2.2, color="grey", label="where the blocks lie") for ends in edges]
    Tf = Line(x, blocks.image(x), color="ink", name="Tf")
    verdict = "Negative: Mercer's condition fails." if integral < -0.005 else "No violation here."
    return Scene(
        [
            Panel([zero, Line(outline, f, color="ink", name="f")], axis, Axis("f(x)", -8, 6), "f"),
            Panel([*under, zero, Tf], axis, Axis("(Tf)(x)", -1.7, 2.2), "Tf"),
            Panel(areas, axis, Axis("f(x) (Tf)(x)", -6, 12), "Their product"),
        ],
        f"⟨f, Tf⟩ = {number(integral, 2)}. {verdict} "
        f"At the three centres, aᵀKa = {number(gram, 2)}.",
    )


@live(
    kernel=Choice(list(FAMILIES), label="kernel"),
    measure=Choice(list(MEASURES), label="measure μ"),
    sigma=Slider(0.4, 4, 1, log=True, label="width σ"),
    j=Slider(1, 10, 3, step=1, label="index j"),
)
def mercer_eigenpairs(kernel: str | Kernel, measure: str, sigma: float, j: int) -> Scene:
    """The first ten eigenvalues of a kernel's integral operator and one of its eigenfunctions, with
    the closed forms where they are known.

    "Eigenvalues" plots them against the index j, as dots on a logarithmic scale, where a straight
    line means geometric decay. A dotted line marks the chosen j, and crosses stand for any that are
    lost in round-off. "Eigenfunction" plots the chosen one against x, over the shaded density of
    the measure. Later eigenfunctions have smaller eigenvalues, and oscillate more. Under the normal
    measure the scale squeezes large values. Where a closed form is known, its rings lie on the dots
    and on the curve, unless round-off has lost those.
    """
    k, mu = FAMILIES[kernel](sigma) if isinstance(kernel, str) else kernel, MEASURES[measure]
    normal = isinstance(mu, Normal)
    x = np.linspace(-3, 3, 145) if normal else np.linspace(-2, 2, 145)
    expansion = mercer_expansion(k, mu, len(_INDEX))
    lam, found = expansion.eigenvalues, expansion.resolved
    phi = expansion.eigenfunctions(x)[:, j - 1]
    shown = slice(None if found[j - 1] else 0)

    exact, dots = _closed_form(k, mu, x[::6])
    known = _INDEX[: len(exact)]
    eigenvalues = [
        Line([j, j], [2e-12, 10], color="grey", width=1, dash="dotted", label="chosen j"),
        Points(known, exact, color="orange", filled=False, size=13, label="closed form"),
        Points(_INDEX[lam > 0], lam[lam > 0], label="computed"),
        Points(
            _INDEX[lam < 0],
            -lam[lam < 0],
            color="negative",
            shape="triangle",
            name="negative, by its size",
        ),
        Points(
            _INDEX[~found], 8e-12, color="grey", shape="cross", row=True, label="lost in round-off"
        ),
    ]
    density = np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi) if normal else 1
    up = _SQUEEZED if normal else Axis("φ(x)", -2.2, 2.2)
    if normal:
        density, dots, phi = np.arcsinh(density), np.arcsinh(dots), np.arcsinh(phi)
    eigenfunction = [
        band(x, 0, density, color="grey", label="density of μ"),
        Line(x[[0, -1]], 0, color="grey", width=1),
        Points(
            x[::6][: len(dots)], dots[:, j - 1], color="orange", filled=False, name="closed form"
        ),
        Line(x[shown], phi[shown], name="computed"),
    ]
    if found[j - 1]:
        readout = f"Eigenvalue {j} is {_significant(lam[j - 1])}"
        readout += f"; the closed form gives {_significant(exact[j - 1])}." if len(exact) else "."
        signs = phi[np.abs(phi) > 1e-6] > 0  # round-off about zero is no crossing
        readout += f" Zero crossings in view: {np.count_nonzero(np.diff(signs))}."
    else:
        readout = f"Eigenvalue {j} is lost in round-off, so no computed eigenfunction is drawn."
    if lam.min() < 0:
        readout += " Triangles show the sizes of negative eigenvalues."
    return Scene(
        [
            Panel(
                eigenvalues,
                _INDEX_AXIS,
                Axis("eigenvalue", 2e-12, 10, log=True, ticks=_DECADES),
                "Eigenvalues",
            ),
            Panel(eigenfunction, Axis("x", x[0], x[-1]), up, "Eigenfunction"),
        ],
        f"{readout} The first ten sum to {number(lam.sum())}; "
        f"the trace is {number(expansion.trace)}.",
    )


@live(
    kernel=Choice(list(_ON_THE_UNIT_INTERVAL), label="kernel"),
    terms=Slider(1, 20, 2, step=1, label="terms N"),
)
def mercer_partial_sums(kernel: str | Kernel, terms: int) -> Scene:
    """A kernel on [0, 1], the sum of the first N terms of its expansion, and what is left over.

    Three squares, with x across and x′ up, are shaded by sign and size. "Kernel" shows k(x, x′):
    min rises from zero on the two axes to 1 at the far corner, and the others form a ridge along
    the diagonal. "First N terms" shows the sum of N products, a smooth likeness of it. "Error × 10"
    magnifies the difference. As terms are added, what remains gathers along a crease or a jump, if
    there is one: the diagonal for min and the Laplacian, the edges for the box.
    """
    k = _ON_THE_UNIT_INTERVAL[kernel] if isinstance(kernel, str) else kernel
    x = np.linspace(0, 1, 62)
    expansion = _named_expansion(kernel) if isinstance(kernel, str) else _twenty_terms(k)
    lam, phi = expansion.eigenvalues[:terms], expansion.eigenfunctions(x)[:, :terms]
    K, partial = k(x), (lam * phi) @ phi.T
    error = np.abs(K - partial).max()

    def panel(values: Array, title: str) -> Panel:
        edges, ticks = (-x[1] / 2, 1 + x[1] / 2), (0, 0.5, 1)
        field = Field(values.round(3), edges, edges, label="value", name=title)
        across, up = Axis("x", 0, 1, ticks=ticks), Axis("x′", 0, 1, ticks=ticks)
        return Panel([field], across, up, title, equal=True)

    readout = f"Largest error on the grid: {number(error, 4) if error > 1e-4 else 'under 0.0001'}."
    if expansion.lowest < 0:
        readout += f" Negative eigenvalues among these terms: {np.sum(lam < 0)}."
    else:
        readout += f" The eigenvalues left out sum to {number(expansion.trace - lam.sum(), 4)}."
    if not expansion.resolved[:terms].all():
        readout += " The last terms are too small to compute, and count as zero."
    return Scene(
        [
            panel(K, "Kernel"),
            panel(partial, "First N terms"),
            panel(10 * (K - partial), "Error × 10"),
        ],
        readout,
    )


@live(
    m=Slider(5, 200, 20, step=1, label="points m"),
    sigma=Slider(0.4, 2, 1, log=True, label="width σ"),
    j=Slider(1, 5, 2, step=1, label="index j"),
    sample=Slider(1, 20, 5, step=1, label="sample"),
)
def gram_approaches_operator(m: int, sigma: float, j: int, sample: int) -> Scene:
    """Eigenvalues and one eigenvector of K/m for m standard normal points, beside those of the
    Gaussian kernel's integral operator.

    "Eigenvalues" plots the first ten against the index j, on a logarithmic scale. The operator's
    are rings, which fall along a straight line, and those of K/m are dots. A dotted line marks the
    chosen j. The early dots tend to lie nearest their rings, and the late ones to sink below them.
    "Eigenvector × √m" plots that eigenfunction as a curve against x, and the eigenvector as a dot
    at each sample point, on a scale that squeezes large values. More points tend to improve both
    matches.
    """
    points = np.random.default_rng(sample).normal(size=200)[:m]
    values, vectors = np.linalg.eigh(Gaussian(sigma)(points) / m)
    values, vector = values[::-1][: len(_INDEX)], np.sqrt(m) * vectors[:, -j]
    x = np.linspace(-3.5, 3.5, 141)
    lam, phi = _hermite_pairs(sigma, np.r_[x, points])
    curve, at_points = np.split(phi[:, j - 1], [len(x)])
    vector *= np.copysign(1, vector @ at_points)  # an eigenvector's sign is free
    on_scale = np.flatnonzero(values > 1e-8)

    eigenvalues = [
        Line([j, j], [1e-8, 3], color="grey", width=1, dash="dotted", label="chosen j"),
        Points(_INDEX, lam, color="orange", filled=False, size=13, label="operator"),
        Points(on_scale + 1, values[on_scale], label="matrix K/m"),
    ]
    eigenvector = [
        Line(x, np.arcsinh(curve), color="orange", label="eigenfunction"),
        Points(points, np.arcsinh(vector), size=5, label="matrix K/m"),
    ]
    ticks = {value: text for value, text in _DECADES.items() if value >= 1e-8}
    estimate = _significant(values[j - 1]) if j - 1 in on_scale else "under 10⁻⁸"
    unseen = len(values) - len(on_scale)
    note = f" K/m has only {m} eigenvalues." if m < len(_INDEX) else ""
    note += f" Dots below the scale: {unseen}." if unseen else ""
    if len(on_scale) == len(_INDEX):
        ratio = float(f"{lam[-1] / values[-1]:.2g}")
        note += f" The operator's tenth is {ratio:,g} times that of K/m."
    return Scene(
        [
            Panel(
                eigenvalues,
                _INDEX_AXIS,
                Axis("eigenvalue", 1e-8, 3, log=True, ticks=ticks),
                "Eigenvalues",
            ),
            Panel(eigenvector, Axis("x", -3.5, 3.5), _SQUEEZED, "Eigenvector × √m"),
        ],
        f"Eigenvalue {j} is {estimate} for K/m and {_significant(lam[j - 1])} for the operator."
        + note,
    )


def _closed_form(k: Kernel, measure: Interval | Normal, x: Array) -> tuple[Array, Array]:
    """Ten exact eigenvalues and their eigenfunctions at x; empty where none are known."""
    if type(k) is Gaussian and measure == Normal():
        return _hermite_pairs(k.sigma, x)
    if type(k) is Laplacian and measure == Interval(-2, 2):
        return _wave_pairs(k.sigma, x)
    return np.empty(0), np.empty((0, len(_INDEX)))


def _hermite_pairs(sigma: float, x: Array) -> tuple[Array, Array]:
    """The Gaussian kernel under the standard normal measure."""
    s = np.sqrt(1 + 4 / sigma**2)
    q, degree = (s - 1) / (s + 1), _INDEX - 1
    norms = np.sqrt(np.cumprod(np.r_[1.0, 2 * degree[1:]]) / np.sqrt(s))
    hermite = hermvander(-np.sqrt(s / 2) * x, degree[-1])  # the minus makes the first lobe positive
    return (1 - q) * q**degree, np.exp((1 - s) * x[:, None] ** 2 / 4) * hermite / norms


def _wave_pairs(sigma: float, x: Array) -> tuple[Array, Array]:
    """The Laplacian kernel on [−2, 2]: waves whose frequencies solve 4ω + 2 arctan σω = jπ."""
    omega = np.zeros(len(_INDEX))
    for _ in range(12):  # Newton's method, which climbs a concave function without overshooting
        miss = 4 * omega + 2 * np.arctan(sigma * omega) - np.pi * _INDEX
        omega -= miss / (4 + 2 * sigma / (1 + (sigma * omega) ** 2))
    lam = 2 * sigma / (1 + (sigma * omega) ** 2)
    return lam, np.sin(np.outer(x + 2, omega) + np.arctan(sigma * omega)) / np.sqrt(2 + lam / 2)


def _twenty_terms(k: Kernel) -> MercerExpansion:
    return mercer_expansion(k, Interval(0, 1), 20)


@lru_cache
def _named_expansion(name: str) -> MercerExpansion:
    return _twenty_terms(_ON_THE_UNIT_INTERVAL[name])


def _significant(value: float) -> str:
    """Three significant digits, with a power of ten for small numbers."""
    if abs(value) >= 1e-3:
        return f"{value:#.3g}".replace("-", "−")
    digits, power = f"{value:.2e}".split("e")
    raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{digits.replace('-', '−')} × 10{raised}"
