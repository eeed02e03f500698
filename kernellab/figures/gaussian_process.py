"""Figures for chapter 9: Gaussian processes."""

from functools import cache, lru_cache

import numpy as np

from kernellab.gaussian_process import GaussianProcess
from kernellab.inputs import Array
from kernellab.kernels import Gaussian, Matern
from kernellab.kernels.base import Kernel
from kernellab.live import (
    Axis,
    Choice,
    Handles,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Slider,
    band,
    curves,
    live,
    number,
)
from kernellab.solvers.covariance import require_covariance
from kernellab.solvers.gram import Gram

_GRID = np.linspace(0, 1, 161)
_X, _Y = Axis("x", 0, 1), Axis("y", -3.5, 3.5)
_SMOOTHNESS = {"Matérn 3/2": 1.5, "Laplacian": 0.5}
_SAMPLES, _MOST_POINTS = 4, 12
_SIGMAS = np.geomspace(0.01, 1, 41)
_TRUE_SIGMA, _TRUE_NOISE = 0.1, 0.2


def named_kernel(name: str, sigma: float) -> Kernel:
    """The kernel that the first figure's menu calls by this name."""
    return Gaussian(sigma) if name == "Gaussian" else Matern(_SMOOTHNESS[name], sigma)


def _normals(rows: int, seed: int) -> Array:
    """The same standard normal numbers at every call, a column for each sample."""
    return np.random.default_rng(seed).normal(size=(rows, _SAMPLES))


@lru_cache(maxsize=8)
def _inverse_square_root(k: Kernel) -> Array:
    """K^(−1/2) on the grid; 1e-7 keeps the eigenvalues lost in round-off from mattering.

    The symmetric root is unique and continuous in K. The eigenvectors alone are neither: their
    signs, and so the samples, would jump during a drag and differ between platforms.
    """
    require_covariance(gram := Gram(k, _GRID[:, None]))
    mu, U = np.linalg.eigh(K := gram.K)
    return np.asarray(U / np.sqrt(mu + 1e-7 * (K.max() or 1)) @ U.T)


def _prior_samples(k: Kernel, x: Array, z: Array) -> Array:
    """Functions that equal K^(1/2) z on the grid, and are interpolated by k in between."""
    return k(x, _GRID) @ (_inverse_square_root(k) @ z)


def _posterior_samples(k: Kernel, noise: float, x: Array, y: Array, z: Array, e: Array) -> Array:
    """Each prior sample, plus the posterior mean for what its own noisy data miss of y."""
    misses = y[:, None] - _prior_samples(k, x, z) - noise**0.5 * e
    shifts = [GaussianProcess(k, noise).fit(x, miss).predict(_GRID) for miss in misses.T]
    return _prior_samples(k, _GRID, z) + np.column_stack(shifts)


def _belief(mean: Array, std: Array, *behind: Mark) -> list[Mark]:
    return [
        band(_GRID, mean - 2 * std, mean + 2 * std, color="sky", opacity=0.3, label="± 2 sd"),
        *behind,
        Line(_GRID, mean, width=2.5, label="mean"),
    ]


@live(
    kernel=Choice(["Gaussian", *_SMOOTHNESS]),
    sigma=Slider(0.03, 0.5, 0.1, log=True, label="width σ"),
    s=Slider(0.01, 1, 0.05, log=True, label="noise sd s"),
    points=Handles(
        [(0.1, -0.8), (0.25, 0.9), (0.62, 0.4)],
        x=(0, 1),
        y=(-2.5, 2.5),
        count=(0, _MOST_POINTS),
        panel=1,
        label="observations",
    ),
)
def prior_to_posterior(kernel: str | Kernel, sigma: float, s: float, points: Array) -> Scene:
    """Four random functions from a Gaussian process, before and after it sees your points: the
    data pull the samples together nearby, and leave them as they were far away.

    Both panels plot y against x from 0 to 1, with four thin sample curves, a thick mean, and a band
    of two standard deviations to either side of it. In "The prior" the mean is zero. "The
    posterior" adds a dot for each observation. Notice that the band narrows near the dots, and
    narrows most when the noise is small. The Gaussian kernel's samples are smooth, the Matérn's are
    rougher, and the Laplacian's are jagged.
    """
    if isinstance(kernel, str):
        kernel = named_kernel(kernel, sigma)
    (x, y), m, z = points.T, len(points), _normals(len(_GRID), seed=8)
    prior = np.zeros(len(_GRID)), np.sqrt(kernel.diagonal(_GRID)), _prior_samples(kernel, _GRID, z)
    mean, std, samples = prior
    readout = "With no observations, the posterior is the prior."
    if m:
        mean, std = GaussianProcess(kernel, s**2).fit(x, y).predict(_GRID, return_std=True)
        samples = _posterior_samples(kernel, s**2, x, y, z, _normals(m, seed=0))
        readout = (
            f"With {m} observation{'s' * (m > 1)}, the standard deviation runs from "
            f"{number(std.min())} to {number(std.max())}. At x = 0.5 the mean is "
            f"{number(mean[len(_GRID) // 2])} and the standard deviation "
            f"{number(std[len(_GRID) // 2])}."
        )
    before, after = (
        _belief(centre, spread, curves(_GRID, drawn, color="purple", width=1.2, label="samples"))
        for centre, spread, drawn in (prior, (mean, std, samples))
    )
    after.append(Points(x, y, color="ink", size=9, label="observations"))
    return Scene(
        [Panel(before, _X, _Y, "The prior"), Panel(after, _X, _Y, "The posterior")], readout
    )


@cache
def simulated(seed: int) -> tuple[Array, Array, Array]:
    """Twenty-five noisy values of one draw from the prior, and that draw on the grid."""
    rng, k = np.random.default_rng(seed), Gaussian(_TRUE_SIGMA)
    x, z = rng.uniform(0, 1, 25), rng.normal(size=len(_GRID))
    y = _prior_samples(k, x, z) + _TRUE_NOISE * rng.normal(size=len(x))
    return x, y, _prior_samples(k, _GRID, z)


def _terms(model: GaussianProcess, y: Array) -> tuple[float, float, float]:
    """The log marginal likelihood, its fit term −½ yᵀA⁻¹y, and the rest."""
    total, fit = model.log_marginal_likelihood_, -float(y @ model.alpha_) / 2
    return total, fit, total - fit


@lru_cache(maxsize=8)
def _terms_by_width(s: float, seed: int) -> Array:
    x, y, _ = simulated(seed)
    return np.array([_terms(GaussianProcess(Gaussian(w), s**2).fit(x, y), y) for w in _SIGMAS]).T


@live(
    sigma=Slider(0.01, 1, 0.02, log=True, label="width σ"),
    s=Slider(0.05, 1, _TRUE_NOISE, log=True, label="noise sd s"),
    seed=Slider(1, 20, 9, step=1, label="data set"),
)
def likelihood_picks_width(sigma: float, s: float, seed: int) -> Scene:
    """The log marginal likelihood is a fit term, which punishes a kernel too wide to follow the
    data, plus a simplicity term, which punishes one so narrow that it could follow anything.

    "The posterior" plots y against x: 25 simulated points, the dashed true function, and the mean
    in a band of two standard deviations. "The log marginal likelihood" plots three curves against
    the width σ, on a logarithmic axis from 0.01 to 1: the dashed fit term, the dotted simplicity
    term, and their solid sum. An upright line marks your width, and a dot the sum's peak. Notice
    that the simplicity term rises with the width, so only the fit term can bring the sum down.
    """
    x, y, truth = simulated(seed)
    model = GaussianProcess(Gaussian(sigma), s**2).fit(x, y)
    total, fit, simplicity = _terms(model, y)
    totals, fits, simplicities = _terms_by_width(s, seed)
    best, score = totals.argmax(), Axis("log density", -70, 50)
    true = Line(_GRID, truth, color="ink", dash="dashed", width=1, label="true function")
    posterior = [
        *_belief(*model.predict(_GRID, return_std=True), true),
        Points(x, y, color="ink", size=5, label="simulated data"),
    ]
    terms = [
        Line(sigma, [score.low, score.high], color="grey", width=1, label="your width"),
        Line(_SIGMAS, fits, color="orange", dash="dashed", label="fit term"),
        Line(_SIGMAS, simplicities, color="purple", dash="dotted", label="simplicity term"),
        Line(_SIGMAS, totals, color="green", width=2.5, label="their sum"),
        Points(_SIGMAS[best], totals[best], color="green", size=10, label="best width"),
    ]
    width = Axis("width σ", 0.009, 1.1, log=True, ticks=[0.01, 0.03, 0.1, 0.3, 1])
    return Scene(
        [
            Panel(posterior, _X, Axis("y", -4.6, 4.6), "The posterior"),
            Panel(terms, width, score, "The log marginal likelihood"),
        ],
        f"Fit {number(fit, 1)} and simplicity {number(simplicity, 1)} give log p(y) = "
        f"{number(total, 1)}. At this noise the best width is about {number(_SIGMAS[best], 2)}, "
        f"with {number(totals[best], 1)}. The true width is {_TRUE_SIGMA}.",
    )
