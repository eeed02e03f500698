"""Integrals against a wave, ∫ g(r) Ω(ωr) dr, at a cost that does not grow with the frequency ω.

The range is cut into panels on which g is nearly a polynomial. Gauss's rule takes a panel that
holds a few waves; on any other, Filon's method integrates the polynomial exactly.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.polynomial import chebyshev, legendre, polynomial
from numpy.typing import NDArray

from kernellab.inputs import Array
from kernellab.numerics.linalg import blocks

Function = Callable[[Array], Array]

MAX_DIM = 22  #: The highest dimension for which ``mean_wave`` is accurate.
TERMS = 16  #: Polynomials on a panel have this many terms.
FAR = 2.0 * TERMS  #: From here on Ω is taken from its asymptotic series.
MAX_PANELS = 4_000

NODES, WEIGHTS = legendre.leggauss(2 * TERMS)
#: Takes values at the nodes to coefficients of the Legendre polynomials.
TO_LEGENDRE = legendre.legvander(NODES, TERMS - 1) * WEIGHTS[:, None] * (np.arange(TERMS) + 0.5)
#: Up to each phase, ω times a panel's half-width, so few nodes give the wave there to 1e-12.
_PHASES, _FEW_NODES = (1e-6, 3e-3, 0.2, 2), (2, 4, 8, 16)


class UnresolvedError(ValueError):
    """The integrand needs more than ``MAX_PANELS`` panels, or never dies away."""

    def __str__(self) -> str:
        cause = "The profile is too rough, oscillates too often or grows too fast to be integrated."
        return f"{cause} If its formula cancels, the roughness may be round-off: rewrite it."


def mean_wave(z: Array, dim: int) -> Array:
    """Ω(z), the mean of cos(z u₁) over unit vectors u: cos z, J₀(z), sin z / z for dim 1, 2, 3."""
    if dim == 1:
        return np.cos(z)
    if dim == 3:
        return np.sinc(z / np.pi)
    values, near = np.empty_like(z), z < FAR
    values[near] = chebyshev.chebval(2 * (z[near] / FAR) ** 2 - 1, _near_series(dim))
    values[~near] = (_amplitude(z[~near], dim) * np.exp(1j * z[~near])).real
    return values


def integrate(g: Function, omega: Array, dim: int, detail: float) -> tuple[Array, float]:
    """∫ g(r) Ω(ωr) dr over [0, 1] for each ω ≥ 0, and ∫ |g|. ``detail`` is g's finest length."""
    centre, half = _panels(g, max(detail / max(1, detail * omega.max() / 16), 1e-13 * detail))
    r = centre[:, None] + half[:, None] * NODES
    values = half[:, None] * g(r)
    rules = [(centre[:, None] + half[:, None] * t, values @ share) for t, share in _short_rules()]
    rules.append((r, values * WEIGHTS))
    totals = np.empty(len(omega))
    for rows in blocks(len(omega), r.size):
        w = omega[rows]
        parts = np.empty((len(w), len(centre)))
        phase = np.outer(w, half)
        many_waves = (phase > TERMS) & (centre > half)
        rule = np.searchsorted(_PHASES, phase)
        for n, (nodes, weights) in enumerate(rules):
            i, j = np.nonzero((rule == n) & ~many_waves)
            parts[i, j] = (weights[j] * mean_wave(w[i, None] * nodes[j], dim)).sum(axis=1)
        i, j = np.nonzero(many_waves)
        slow_part = (values[j] * _amplitude(w[i, None] * r[j], dim)) @ TO_LEGENDRE
        exact = (slow_part * _legendre_moments(w[i] * half[j])).sum(axis=1)
        parts[i, j] = (exact * np.exp(1j * w[i] * centre[j])).real
        totals[rows] = parts.sum(axis=1)
    return totals, float((np.abs(values) @ WEIGHTS).sum())


def _panels(g: Function, first: float) -> tuple[Array, Array]:
    """Centres and half-widths of panels on [0, 1]. Lest a spike slip by, two starts must agree."""
    octaves, previous = math.ceil(-math.log2(first)), None
    for density in (1, 16, 128):
        edges = np.r_[0, 2.0 ** np.linspace(-octaves, 0, density * octaves + 1)]
        centre, half = _refine(g, edges)
        values = half[:, None] * g(centre[:, None] + half[:, None] * NODES) * WEIGHTS
        if previous and abs(values.sum() - previous[0]) <= 1e-8 * np.abs(values).sum():
            return previous[1:]
        previous = values.sum(), centre, half
    raise UnresolvedError


def _refine(g: Function, edges: Array) -> tuple[Array, Array]:
    """Halve each panel until g is a polynomial on it, which closes in on any kink or jump."""
    # The ends are probed too, or a jump could hide outside the outermost node.
    probes = np.r_[NODES, 1e-9 - 1, 1 - 1e-9]
    fit = TO_LEGENDRE @ legendre.legvander(probes, TERMS - 1).T
    centre, half = (edges[1:] + edges[:-1]) / 2, np.diff(edges) / 2
    done, mass = np.empty((2, 0)), 0.0
    for _ in range(100):
        values = g(centre[:, None] + half[:, None] * probes)
        if not np.isfinite(values).all():
            raise ValueError("The profile overflows or is undefined (NaN) at some distances.")
        inner = values[:, : len(NODES)]
        misfit = np.abs(inner @ fit - values)
        misfit[centre == half, -2] = 0  # next to r = 0, many a formula is 0/0 and gives noise
        masses = half * (np.abs(inner) @ WEIGHTS)
        good = half * misfit.max(axis=1) <= 1e-11 * (mass + masses.sum())
        done, mass = np.c_[done, [centre[good], half[good]]], mass + masses[good].sum()
        centre, half = centre[~good], half[~good] / 2
        if len(centre) == 0:
            return done[0], done[1]
        if done.shape[1] + 2 * len(centre) > MAX_PANELS:
            break
        centre, half = np.r_[centre - half, centre + half], np.r_[half, half]
    raise UnresolvedError


@cache
def _short_rules() -> list[tuple[Array, Array]]:
    """Few nodes, and the matrix that moves the weight of values at ``NODES`` onto them."""
    rules = []
    for n in _FEW_NODES:
        t = legendre.leggauss(n)[0]
        lagrange = legendre.legvander(NODES, n - 1) @ np.linalg.inv(legendre.legvander(t, n - 1))
        rules.append((t, WEIGHTS[:, None] * lagrange))
    return rules


@cache
def _near_series(dim: int) -> Array:
    """Ω on [0, FAR] as a Chebyshev series in z², fitted to its definition as a mean of cosines."""
    nodes, weights = legendre.leggauss(100)
    angle = (nodes + 1) * np.pi / 2
    weights = weights * np.sin(angle) ** (dim - 2)
    t = chebyshev.chebpts1(33)
    means = np.cos(np.outer(FAR * np.sqrt((t + 1) / 2), np.cos(angle))) @ weights / weights.sum()
    return np.asarray(chebyshev.chebfit(t, means, len(t) - 1), dtype=np.float64)


def _amplitude(z: Array, dim: int) -> NDArray[np.complex128]:
    """The slowly varying A with Ω(z) = Re A(z) exp(iz) for z ≥ FAR, by Hankel's series."""
    order = dim / 2 - 1
    n = np.arange(1, 12 + dim // 2)
    series = np.cumprod(np.r_[1, 1j * (4 * order**2 - (2 * n - 1) ** 2) / (8 * n)])
    front = math.gamma(dim / 2) / np.sqrt(np.pi) * np.exp(-1j * np.pi * (dim - 1) / 4)
    total = polynomial.polyval(1 / z, np.trim_zeros(series))  # it ends in odd dimensions
    return np.asarray(front * (2 / z) ** ((dim - 1) / 2) * total)


def _legendre_moments(theta: Array) -> NDArray[np.complex128]:
    """∫ Pₙ(t) exp(iθt) dt over [−1, 1], which is 2iⁿ times the spherical Bessel function jₙ(θ)."""
    j = [np.sin(theta) / theta, (np.sin(theta) / theta - np.cos(theta)) / theta]
    for n in range(1, TERMS - 1):  # stable because n < θ
        j.append((2 * n + 1) / theta * j[n] - j[n - 1])
    return np.asarray(2 * 1j ** np.arange(TERMS) * np.transpose(j))
