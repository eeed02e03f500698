"""Figures for chapter 14: powers of a distance, the energy distance, and tests of independence."""

import numpy as np

from kernellab.hsic import HSICTest, hsic_test
from kernellab.inputs import Array
from kernellab.kernels import Gaussian, Linear
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Field,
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

_SCALES = np.geomspace(1e-3, 10, 81)
_POWERS = np.linspace(0.2, 2.5, 47)
FIVE = np.linspace(-1, 1, 5)
_LINE = np.linspace(-3, 3, 241)
_SHAPES = ["ring", "parabola", "line", "independent"]
_EDGE, _CELLS = 2.5, 50
_BINS = np.arange(-3, 12.5, 0.5)
_TICKS = {0.0: "0", 4.0: "4", 8.0: "8", 12.0: "≥ 12"}


def _rods(left: float, right: float, base: float, meet: bool) -> list[Mark]:
    """Two rods hinged at the ends of a base: joined above it, or lying along it with a gap."""
    ends = np.array([-base / 2, base / 2])
    if meet:
        along = (left**2 - right**2 + base**2) / (2 * base)
        tips, height = np.full(2, ends[0] + along), np.sqrt(max(left**2 - along**2, 0))
    else:
        tips, height = ends + np.array([left, -right]), 0
    return [
        Line(ends, 0, color="grey", width=1.5),
        segments(ends, 0, tips, height, width=4, label="the two short sides"),
        Line(tips, height, color="negative", width=4, label="gap", name=None if meet else ""),
        Points(ends, 0, color="ink", name="Φ(0) and Φ(2)"),
        Points(np.unique(tips), height, color="ink", name="Φ(x)" if meet else "the rods' tips"),
        Text(ends[0], -0.25, text="Φ(0)"),
        Text(ends[1], -0.25, text="Φ(2)"),
        Text(tips.mean(), height + 0.25, text="Φ(x)" if meet else "no place for Φ(x)"),
    ]


@live(
    p=Slider(0.2, 3, 1, step=0.05, label="power p"),
    x=Slider(0.4, 1.6, 1, step=0.05, label="middle point x"),
)
def three_points(p: float, x: float) -> Scene:
    """The points 0, x and 2, placed so that their squared distances are ψ = |x − x′|ᵖ, and the
    least eigenvalue of their Gram matrix under exp(−tψ).

    The panel "A triangle with sides √ψ" has a base from Φ(0) to Φ(2), with a shorter rod hinged at
    each end. If the rods can meet, they do so at Φ(x). If not, they lie along the base and leave a
    gap. The panel "Gram matrix of exp(−tψ)" plots the least eigenvalue against t, on a logarithmic
    scale from 0.001 to 10, and thickens any negative part. Notice that the curve has a negative
    part just when the rods leave a gap.
    """
    points = np.array([0, x, 2])
    Psi = abs(points[:, None] - points) ** p
    left, right, base = np.sqrt([Psi[0, 1], Psi[1, 2], Psi[0, 2]])
    meet = bool(left + right >= base - 1e-12)
    least = np.linalg.eigvalsh(np.exp(-_SCALES[:, None, None] * Psi))[:, 0]
    triangle = Panel(
        _rods(left, right, base, meet),
        Axis("", -1.8, 1.8, ticks=()),
        Axis("", -0.9, 1.7, ticks=()),
        "A triangle with sides √ψ",
        equal=True,
    )
    eigenvalue = Panel(
        [
            Line(_SCALES[[0, -1]], 0, color="grey", width=1),
            Line(_SCALES, least, width=2.5, name="least eigenvalue"),
            Line(_SCALES[least < 0], least[least < 0], color="negative", width=3, label="negative"),
        ],
        Axis("t", _SCALES[0], _SCALES[-1], log=True),
        Axis("least eigenvalue", -0.12, 0.3),
        "Gram matrix of exp(−tψ)",
    )
    verdict = "there is no such triangle"
    if meet:
        cosine = np.clip((left**2 + right**2 - base**2) / (2 * left * right), -1, 1)
        verdict = f"the triangle exists, with {np.degrees(np.arccos(cosine)):.0f}° at Φ(x)"
    return Scene(
        [triangle, eigenvalue],
        f"The short sides add up to {number(left + right)} and the long side is {number(base)}: "
        f"{verdict}.",
    )


def _mean_power(x: Array, y: Array, p: float) -> Array:
    """For each x, the mean of |x − y|ᵖ over the y. A small p would magnify round-off near 0."""
    return np.asarray((abs(x[:, None] - y).round(12) ** p).mean(axis=1))


def energy_from_five(y: Array, p: float) -> float:
    """The energy distance between the five points of P and the five points y."""
    x = FIVE
    return float(np.mean(2 * _mean_power(x, y, p) - _mean_power(x, x, p) - _mean_power(y, y, p)))


@live(
    p=Slider(0.2, 2.5, 1, step=0.05, label="power p"),
    shift=Slider(-0.5, 0.5, 0, step=0.05, label="shift of Q"),
    spread=Slider(0.2, 2, 1.8, step=0.05, label="spread of Q"),
)
def energy_of_powers(p: float, shift: float, spread: float) -> Scene:
    """Two distributions on five points each, the difference of their mean embeddings under the
    distance kernel of |x − x′|ᵖ, and their energy distance as a function of the power p.

    The panel "Witness" plots w(x) against x, from −3 to 3. It is always zero at the origin. A row
    of circles marks the points of P, evenly spaced from −1 to 1, and a row of triangles marks those
    of Q. The panel "Every power" plots the energy distance against p, from 0.2 to 2.5. A dot marks
    the chosen power, a dashed line marks p = 2, and any negative part is thickened. Notice whether
    the curve falls below zero, and where.
    """
    x, y = FIVE, shift + spread * FIVE
    half_gap = (_mean_power(_LINE, y, p) - _mean_power(_LINE, x, p)) / 2
    w = half_gap - half_gap[len(_LINE) // 2]  # with the origin o = 0, every section vanishes at 0
    energies = np.array([energy_from_five(y, power) for power in _POWERS])
    energy = energy_from_five(y, p)
    witness = Panel(
        [
            Line([-3, 3], 0, color="grey", width=1),
            Line(_LINE, w, color="green", width=2.5, label="witness"),
            Points(x, 1.4, row=True, label="P"),
            Points(y, 1.15, color="orange", shape="triangle", row=True, label="Q"),
        ],
        Axis("x", -3, 3),
        Axis("w(x)", -1.6, 1.6),
        "Witness",
    )
    below = energies < -1e-9
    curve = Panel(
        [
            Line([0, 2.6], 0, color="grey", width=1),
            Line(2, [-1, 1], color="grey", width=1, dash="dashed", name="p = 2"),
            Line(_POWERS, energies, width=2.5, name="energy distance"),
            Line(_POWERS[below], energies[below], color="negative", width=3, label="negative"),
            Points(p, energy, color="ink", size=9, label="this p"),
        ],
        Axis("power p", 0, 2.6),
        Axis("energy distance", -1, 1),
        "Every power",
    )
    return Scene([witness, curve], f"At p = {p:g} the energy distance is {number(energy)}.")


def _pairs(shape: str, noise: float, m: int, seed: int) -> tuple[Array, Array]:
    """m noisy points of a shape; raising m keeps the earlier ones."""
    uniform, normal = np.random.default_rng(seed).spawn(2)
    u, v = uniform.uniform(-1, 1, size=(m, 2)).T
    shapes = {
        "ring": (np.cos(np.pi * u), np.sin(np.pi * u)),
        "parabola": (u, 2 * u**2 - 1),
        "line": (u, u),
        "independent": (np.cos(np.pi * u), np.sin(np.pi * v)),  # the ring's marginals
    }
    x, y = 1.5 * np.array(shapes[shape]) + noise * normal.normal(size=(m, 2)).T
    return x, y


def _pairings(test: HSICTest) -> Panel:
    values = np.r_[test.statistic, test.shuffled]
    z = np.clip((values - test.shuffled.mean()) / test.shuffled.std(), _BINS[0], _BINS[-1])
    share = 100 * np.histogram(z[1:], _BINS)[0] / len(test.shuffled)
    return Panel(
        [
            Bars(_BINS[:-1] + 0.25, share, width=0.5, color="grey", label="random pairings"),
            Line(z[0], [0, 58], color="purple", width=2.5, label="observed pairing"),
            Text(_BINS[-1], 62, text="off the scale →" if z[0] == _BINS[-1] else "", anchor="end"),
        ],
        Axis("HSIC, in s.d. from the mean", _BINS[0], _BINS[-1] + 1.5, ticks=_TICKS),
        Axis("% of the pairings", 0, 66),
        "Random pairings",
    )


@live(
    shape=Choice(_SHAPES, label="shape"),
    kernel=Choice(["Gaussian", "linear"], label="kernels"),
    sigma=Slider(0.2, 5, 0.5, log=True, label="Gaussian width σ"),
    noise=Slider(0, 0.6, 0.15, step=0.05, label="noise level"),
    m=Slider(20, 120, 80, step=5, label="pairs m"),
    seed=Slider(1, 20, 1, step=1, label="sample"),
)
def hsic_ring(shape: str, kernel: str, sigma: float, noise: float, m: int, seed: int) -> Scene:
    """Simulated pairs over their witness, and the observed HSIC among those of 199 random pairings.
    Under Gaussian kernels, a positive witness (blue) means more pairs nearby than independence
    would give.

    The panel "Pairs and witness" plots each pair as a dot, y against x, over a map of the witness,
    scaled so that its largest size is 1. The panel "Random pairings" is a histogram of the shuffled
    estimates of HSIC, measured in standard deviations from their mean, with an upright line at the
    observed estimate. Notice whether that line stands among the shuffled values or far beyond them:
    the further to the right it is, the stronger the evidence of dependence.
    """
    x, y = _pairs(shape, noise, m, seed)
    k = Gaussian(sigma) if kernel == "Gaussian" else Linear()
    test = hsic_test(k, k, x, y, permutations=199, seed=seed)
    t, span = (np.arange(_CELLS) + 0.5) * 2 * _EDGE / _CELLS - _EDGE, (-_EDGE, _EDGE)
    Kx, Ly = k(t, x), k(t, y)
    w = Ly @ Kx.T / m - np.outer(Ly.mean(axis=1), Kx.mean(axis=1))
    plane = Panel(
        [
            Field(w / abs(w).max(), span, span, label="scaled witness"),
            Points(x, y, color="ink", size=4, name="pairs"),
        ],
        Axis("x", *span),
        Axis("y", *span),
        "Pairs and witness",
        equal=True,
    )
    verdict = "rejects" if test.p_value <= 0.05 else "does not reject"
    outside = bool(abs(np.r_[x, y]).max() > _EDGE)
    return Scene(
        [plane, _pairings(test)],
        f"The correlation is {number(np.corrcoef(x, y)[0, 1], 2)}. The estimate of HSIC is "
        f"{number(test.statistic, 4)}, with the p-value {number(test.p_value)}: at level 0.05 the "
        f"test {verdict} independence." + outside * " Not every pair fits in the panel.",
    )


@live(
    shape=Choice(_SHAPES, "parabola", label="shape"),
    sigma=Slider(0.2, 2, 0.7, log=True, label="width σ"),
    shuffle=Slider(0, 20, 0, step=1, label="shuffle (0 for none)"),
)
def centred_matrices(shape: str, sigma: float, shuffle: int) -> Scene:
    """The centred Gram matrices of the x and of the y in 40 simulated pairs, sorted by x, and
    their product entry by entry, whose mean is the estimate of HSIC.

    Three square maps have a row and a column for each pair. The panel "JKJ, from x" is mostly
    positive near its diagonal, where the x are close, and mostly negative far from it. The panel
    "JLJ, from y" is positive where two pairs are unusually alike in y. The panel "Their product" is
    positive where those two agree in sign, and negative where they disagree. Notice whether its
    positive entries prevail. Its diagonal is always positive.
    """
    m = 40
    x, y = _pairs(shape, 0.15, m, 1)
    if shuffle:
        y = np.random.default_rng(shuffle).permutation(y)
    order, J = np.argsort(x), np.eye(m) - 1 / m
    Kc, Lc = (J @ Gaussian(sigma)(z[order]) @ J for z in (x, y))
    span, ticks = (0.5, m + 0.5), [1, 20, 40]
    panels = [
        Panel(
            [Field(values, span, span, limit=limit, label=label)],
            Axis("pair j", *span, ticks=ticks),
            Axis("pair i", *span[::-1], ticks=ticks),
            title,
            equal=True,
        )
        for values, limit, label, title in [
            (Kc, 0.8, "centred kernel", "JKJ, from x"),
            (Lc, 0.8, "centred kernel", "JLJ, from y"),
            (Kc * Lc, 0.4, "product", "Their product"),
        ]
    ]
    return Scene(panels, f"The mean of the product is {number(float(np.mean(Kc * Lc)), 4)}.")
