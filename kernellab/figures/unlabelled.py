"""Figures for chapter 10: kernel PCA and the two-sample test."""

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels import Gaussian, Linear, Polynomial
from kernellab.kernels.base import Kernel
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
)
from kernellab.mmd import MMDTest, mmd_test
from kernellab.pca import KernelPCA

_INNER = np.arange(120) < 60
_EDGE, _CELLS, _COMPONENTS = 4.5, 54, 6
_X = Axis("x", -3.7, 3.7)
_LINE = np.linspace(_X.low, _X.high, 149)
_NODES, _STEP = np.linspace(-7, 7, 281, retstep=True)
_BINS = np.arange(-3, 12.5, 0.5)
_TICKS = {0.0: "0", 4.0: "4", 8.0: "8", 12.0: "≥ 12"}


def rings(noise: float) -> Array:
    """Sixty points near each of the circles of radius 1 and 3: one quadrant, and its mirror images.

    So each component is even or odd in x₁ and in x₂. Without that, components of nearly equal
    variance revolve as the width moves, and their colours flip as they pass any fixed reference.
    """
    rng = np.random.default_rng(2)
    angle = (np.arange(15) + rng.uniform(size=(2, 15))) * np.pi / 30
    radius = np.array([[1], [3]]) + noise * rng.normal(size=(2, 15))
    quadrant = np.stack([radius * np.cos(angle), radius * np.sin(angle)], axis=-1)
    images = [quadrant * signs for signs in [(1, 1), (-1, 1), (-1, -1), (1, -1)]]
    return np.concatenate(images, axis=1).reshape(-1, 2)


def _two_rings(x: Array, y: Array) -> list[Mark]:
    return [
        Points(x[_INNER], y[_INNER], color="ink", size=4, label="inner ring"),
        Points(
            x[~_INNER], y[~_INNER], color="ink", shape="triangle", filled=False, label="outer ring"
        ),
    ]


def best_cut(z: Array) -> int:
    """The most points that one threshold on z assigns to their own ring."""
    right = np.sum(~_INNER) + np.cumsum(np.where(_INNER[np.argsort(z)], 1, -1))
    return int(max(right.max(), len(z) - right.min()))


@live(
    sigma=Slider(0.5, 6, 1.2, log=True, label="width σ"),
    j=Slider(1, _COMPONENTS - 1, 1, step=1, label="component j"),
    noise=Slider(0, 0.4, 0.15, label="noise level"),
)
def kernel_pca_rings(sigma: float, j: int, noise: float) -> Scene:
    """Kernel PCA of two simulated rings under a Gaussian kernel: one component as a function on
    the plane, the points' new coordinates, and the share of the variance in each component.

    "Component j on the plane" shades the plane of x₁ and x₂ by the component's value. On it lie 60
    dots, on a ring of radius 1, and 60 triangles, on a ring of radius 3. "New coordinates" plots
    the same points again, with component j + 1 against component j. "Variance" has bars for the
    first six components, tallest first, with component j picked out. Notice whether one threshold
    on component j can part the dots from the triangles. In the first two panels each component is
    scaled to variance 1.
    """
    X = rings(noise)
    pca = KernelPCA(Gaussian(sigma), _COMPONENTS).fit(X)
    Z = pca.transform(X)
    x, y = X.T
    lopsided = x + y + x * y - 2 * y**2  # signs side with this: a term for each kind of symmetry
    scale = np.where(lopsided @ Z < 0, -1, 1) / np.sqrt(pca.variances_)
    Z = Z * scale
    t = (np.arange(_CELLS) + 0.5) * 2 * _EDGE / _CELLS - _EDGE
    grid = np.stack(np.meshgrid(t, t), axis=-1).reshape(-1, 2)
    values = (pca.transform(grid) * scale)[:, j - 1].reshape(_CELLS, _CELLS)
    shares = 100 * pca.variances_ / pca.total_variance_
    span, index = (-_EDGE, _EDGE), np.arange(1, _COMPONENTS + 1)
    plane = Panel(
        [Field(values, span, span, limit=2.5, label="value"), *_two_rings(x, y)],
        Axis("x₁", *span),
        Axis("x₂", *span),
        "Component j on the plane",
        equal=True,
    )
    coordinates = Panel(
        _two_rings(Z[:, j - 1], Z[:, j]),
        Axis("component j", -3.5, 3.5),
        Axis("component j + 1", -3.5, 3.5),
        "New coordinates",
        equal=True,
    )
    variances = Panel(
        [
            Bars(index[index != j], shares[index != j], color="grey", label="the others"),
            Bars(j, shares[j - 1], color="green", label="component j"),
        ],
        Axis("component", 0.4, _COMPONENTS + 0.6, ticks=index.tolist()),
        Axis("% of the total", 0, 50),
        "Variance",
    )
    return Scene(
        [plane, coordinates, variances],
        f"Component {j} holds {number(shares[j - 1], 1)} % of the variance. The best threshold "
        f"on it puts {best_cut(Z[:, j - 1])} of the {len(X)} points with their own ring.",
    )


def _humps(x: Array, s: float) -> Array:
    """The density of ½N(−s, 1 − s²) + ½N(s, 1 − s²), whose mean is 0 and variance 1."""
    v = 1 - s**2
    both = np.exp(-((x - s) ** 2) / (2 * v)) + np.exp(-((x + s) ** 2) / (2 * v))
    return np.asarray(both / np.sqrt(8 * np.pi * v))


def _samples(s: float, m: int, seed: int) -> tuple[Array, Array]:
    """m points from N(0, 1) and m from the humps; raising m keeps the earlier ones."""
    x, side, spread = np.random.default_rng(seed).normal(size=(m, 3)).T
    return x, s * np.sign(side) + np.sqrt(1 - s**2) * spread


def experiment(
    s: float, kernel: str | Kernel, sigma: float, m: int, seed: int
) -> tuple[Kernel, Array, Array, MMDTest]:
    """The kernel, the two samples and their test, at the two-sample figure's settings."""
    named = {"Gaussian": Gaussian(sigma), "linear": Linear(), "quadratic": Polynomial(2, 1)}
    k = named[kernel] if isinstance(kernel, str) else kernel
    x, y = _samples(s, m, seed)
    return k, x, y, mmd_test(k, x, y, permutations=199, seed=seed)


def _shuffles(test: MMDTest) -> Panel:
    unit, end = test.shuffled.std() or 1.0, _BINS[-1]
    counts = np.histogram(np.clip(test.shuffled / unit, _BINS[0], end), _BINS)[0]
    shares, place = 100 * counts / counts.sum(), min(test.statistic / unit, end)
    return Panel(
        [
            Bars(_BINS[:-1] + 0.25, shares, width=0.5, color="grey", label="shuffled"),
            Line(place, [0, 56], color="purple", width=2.5, label="observed split"),
            Text(end, 60, text="off the scale →" if place == end else "", anchor="end"),
        ],
        Axis("estimate of MMD², in s.d.", _BINS[0], end + 1.5, ticks=_TICKS),
        Axis("% of the splits", 0, 65),
        "Random splits",
    )


@live(
    s=Slider(0, 0.98, 0.9, step=0.01, label="humps at ±s"),
    kernel=Choice(["Gaussian", "linear", "quadratic"], label="kernel"),
    sigma=Slider(0.05, 5, 0.4, log=True, label="Gaussian width σ"),
    m=Slider(10, 150, 100, step=5, label="points m in each"),
    seed=Slider(1, 20, 3, step=1, label="sample"),
)
def mmd_witness_and_test(s: float, kernel: str | Kernel, sigma: float, m: int, seed: int) -> Scene:
    """Simulated samples from two distributions with equal mean and variance, the witness function
    that shows where they differ, and the observed statistic among those of 199 random splits.

    "Two samples" plots two densities against x, with a row of sampled points for each: P is a bell,
    and Q a mixture of two bells at ±s. "Witness" plots w(x) against x, dashed for the true witness
    and solid for its estimate. "Random splits" is a histogram of the shuffled estimates of MMD², in
    units of their standard deviation, with an upright line at the observed one. Notice how much of
    the histogram lies beyond that line: the less there is, the smaller is p.
    """
    k, x, y, test = experiment(s, kernel, sigma, m, seed)
    estimate = k(_LINE, x).mean(axis=1) - k(_LINE, y).mean(axis=1)
    exact = k(_LINE, _NODES) @ (_humps(_NODES, 0) - _humps(_NODES, s)) * _STEP
    height = {"linear": 4, "quadratic": 10}.get(kernel, 0.6) if isinstance(kernel, str) else 0.6
    samples = Panel(
        [
            Line(_LINE, _humps(_LINE, 0), width=3.5, label="P"),  # still seen under Q when s = 0
            Line(_LINE, _humps(_LINE, s), color="orange", label="Q"),
            Points(x, -0.07, size=3.5, row=True, label="from P"),
            Points(y, -0.15, color="orange", shape="triangle", size=4.5, row=True, label="from Q"),
        ],
        _X,
        Axis("density", -0.22, 1.05, ticks=[0, 0.5, 1]),
        "Two samples",
    )
    witness = Panel(
        [
            Line([_X.low, _X.high], 0, color="grey", width=1),
            Line(_LINE, exact, color="ink", dash="dashed", width=1.5, label="true witness"),
            Line(_LINE, estimate, color="green", width=2.5, label="its estimate"),
        ],
        _X,
        Axis("w(x)", -height, height),
        "Witness",
    )
    verdict = "rejects" if test.p_value <= 0.05 else "does not reject"
    return Scene(
        [samples, witness, _shuffles(test)],
        f"The estimate of MMD² is {number(test.statistic, 4)} and p = {number(test.p_value)}: "
        f"at level 0.05 the test {verdict} P = Q. "
        f"The true witness strays up to {number(abs(exact).max(), 4)} from zero.",
    )
