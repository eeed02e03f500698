"""The Fourier test of chapter 3: a candidate whose transform dips below zero is no kernel."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kernellab.inputs import Array, as_points, whole
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import facts
from kernellab.numerics import hankel
from kernellab.numerics.oscillatory import MAX_DIM, Function, UnresolvedError, integrate
from kernellab.solvers.probes import apparent_profile, on_vectors

TOLERANCE = 1e-7  #: The least dip, as a share of the transform's bound. Quadrature errs far less.


def radial_transform(kappa: Function, omega: Array, dim: int) -> tuple[Array, float, float]:
    """c ∫ κ(r) r^(d−1) Ω(ωr) dr over r > 0; the most it could be; and the error from κ's rounding.

    That is the Fourier integral after averaging over directions, which turns the wave into Ω:
    cos z on the line, J₀(z) in the plane and sin z / z in space. Here r = Rt, where κ ends at R.
    """
    detail, R = hankel.span(kappa, dim)
    c = 2 ** (1 - dim / 2) / math.gamma(dim / 2) * np.float64(R) ** dim
    integral, mass = integrate(lambda t: kappa(R * t) * t ** (dim - 1), R * omega, dim, detail / R)
    return c * integral, c * mass, c * hankel.round_off(kappa, dim, R)


@dataclass(frozen=True, eq=False, repr=False)
class FourierTest:
    """The transform, ``spectrum``, at the increasing frequencies ``omega``, and the verdict.

    ``taper`` is the width of the Gaussian that the candidate was multiplied by, if it was.
    ``assumed`` is whether it was only seen to be radial, and is not known to be.
    """

    refuted: bool
    omega: Array
    spectrum: Array
    dim: int
    taper: float | None = None
    assumed: bool = False

    def __repr__(self) -> str:
        i, scanned = self.spectrum.argmin(), f"ω = {self.omega[-1]:,.7g} in dimension {self.dim}"
        verdict = f"No violation found up to {scanned}. That is not a proof."
        tapered = " The profile reaches too far, so it was multiplied by"
        if self.refuted:
            lowest = f"{self.spectrum[i]:.4g} at ω = {self.omega[i]:.4g}".replace("-", "−", 1)
            verdict = f"Not a kernel in dimension {self.dim}: the transform is {lowest}."
            tapered = " That is after multiplying by"
        if self.taper is not None:
            verdict += f"{tapered} a Gaussian of width {self.taper:g}."
        if self.assumed:
            verdict += " This takes k to depend on the distance alone, as it did wherever tried."
        return verdict


@np.errstate(all="ignore")
def fourier_transform(k: Kernel, omega: ArrayLike, dim: int = 1) -> Array:
    """(2π)^(−d/2) ∫ exp(−i⟨ω, x⟩) k(x, 0) dx over d = ``dim`` dimensions, for a radial k.

    It depends on the length of ω alone. ``omega`` is one length, a flat array of lengths, or one
    frequency vector to a row. A closed form is used where there is one, and otherwise quadrature,
    good to 1e-6 of the peak. If the profile dies away too slowly to be integrable, the value is
    the limit as it is faded out further and further away, good to 1e-6 of its own size or of the
    integral over the profile's width. Where no such limit is found, there is an error.
    ``AnisotropicGaussian`` is accepted too; as direction matters to it, it needs vectors.

    >>> from kernellab import Laplacian
    >>> fourier_transform(Laplacian(), [0, 1, 2]).round(4)  # √(2/π) / (1 + ω²)
    array([0.7979, 0.3989, 0.1596])
    """
    dim, k = whole(dim, "dim"), on_vectors(k, "The Fourier transform")
    vectors, volume = as_points(omega, "omega"), 1.0
    if whitened := facts(k).whitened():  # substitute x = Lu
        radial, L = whitened
        if vectors.shape[1] != (dim := _own_dimension(L, dim)):
            raise ValueError(f"{k} is not radial: give omega as rows of {dim} numbers.")
        k, vectors, volume = radial, vectors @ L, float(L.diagonal().prod())
    if vectors.shape[1] not in (1, dim):
        raise ValueError(f"omega has {vectors.shape[1]} columns, but dim is {dim}.")
    lengths = np.hypot.reduce(np.abs(vectors), axis=1)
    if (values := facts(k).spectrum(lengths, dim)) is None:
        values = _by_quadrature(profile(k, dim), lengths, dim)
    values = _finite(volume * values, k, dim)
    return values[0] if np.ndim(omega) == 0 else values


@np.errstate(all="ignore")
def fourier_test(k: Kernel, dim: int = 1) -> FourierTest:
    """Scan the transform of a radial k for a negative value, which shows that k is no kernel.

    The scan follows the profile's own length scales. It can refute but never prove: a dip may be
    too shallow, too narrow or too far out. A product over the coordinates, such as ``Periodic``,
    is a kernel if its factor is, so it is tested on the line whatever ``dim`` is.
    ``AnisotropicGaussian`` is tested in its own dimension and in whitened coordinates, where it
    is ``Gaussian(r)``. A ``Custom`` candidate is accepted if it is seen to be radial.

    >>> from kernellab import Box, Triangle
    >>> fourier_test(Box())
    Not a kernel in dimension 1: the transform is −0.1733 at ω = 4.493.
    >>> fourier_test(Triangle()).refuted, fourier_test(Triangle(), dim=2).refuted
    (False, True)
    """
    dim, k = whole(dim, "dim"), on_vectors(k, "The Fourier transform")
    if whitened := facts(k).whitened():
        k, dim = whitened[0], _own_dimension(whitened[1], dim)
    if facts(k).separable and facts(k).stationary and facts(k).radial_profile(dim) is None:
        dim = 1
    kappa, assumed = profile(k, dim), facts(k).radial_profile(dim) is None
    full = spectrum(k, hankel.frequencies(kappa, dim), dim)
    for scan in [] if facts(k).proved else _scans(kappa, dim, full):
        if scan.values.min() < -scan.margin:
            return FourierTest(True, *_close_in(k, dim, scan), dim, scan.taper, assumed)
    return FourierTest(False, full.omega, full.values, dim, full.taper, assumed)


class Spectrum(NamedTuple):
    """The transform of κ, times any Gaussian ``taper``. Its sign is in doubt within ``margin``."""

    omega: Array
    values: Array
    margin: float = 0.0
    taper: float | None = None


@np.errstate(all="ignore")
def spectrum(k: Kernel, omega: Array, dim: int, taper: float | None = None) -> Spectrum:
    """What the test looks at: the transform at ω ≥ 0, tapered if the profile reaches too far."""
    if taper is None and (exact := facts(k).spectrum(omega, dim)) is not None:
        # A kernel's formula is a sum of nonnegative terms: round-off cannot accuse it.
        return Spectrum(omega, _finite(exact, k, dim))
    if _vanishes(kappa := profile(k, dim), dim):
        return Spectrum(omega, np.zeros(len(omega)))
    if taper is None and hankel.reach(kappa, dim, 1e-20) < 8 * hankel.reach(kappa, dim):
        with suppress(UnresolvedError):  # the tail is no power of r, and may need no taper
            return _tapered(kappa, omega, dim, None)
    # Cutting κ off would make false lobes. A Gaussian factor makes none: kernels multiply.
    taper = taper or float(f"{hankel.TAPER_WIDTHS * hankel.width(kappa):.1g}")
    return _tapered(kappa, omega, dim, taper)


def profile(k: Kernel, dim: int) -> Function:
    """The κ with k(x, x') = κ(‖x − x'‖), or an error that says why there is none."""
    return facts(k).radial_profile(dim) or apparent_profile(k, dim)


def _by_quadrature(kappa: Function, omega: Array, dim: int) -> Array:
    if _vanishes(kappa, dim):
        return np.zeros(len(omega))
    with suppress(UnresolvedError):
        return radial_transform(kappa, omega, dim)[0]
    values = hankel.limit(lambda part: radial_transform(part, omega, dim)[:2], kappa, omega)
    if (unsettled := omega[np.isnan(values)]).size:
        cause = f"The transform does not settle at ω = {unsettled[0]:g}: the tail is too long."
        raise ValueError(f"{cause} Leave out that frequency, or multiply k by a wide Gaussian.")
    return values


def _vanishes(kappa: Function, dim: int) -> bool:
    """Whether κ is zero, and so leaves nothing to integrate; an error if quadrature cannot tell."""
    if dim > MAX_DIM - 2:
        note = "A candidate that fails in one dimension fails in all higher ones."
        raise ValueError(f"The transform goes up to dimension {MAX_DIM - 2}, not {dim}. {note}")
    return not hankel.survey(kappa)[1].any()


def _finite(values: Array, k: Kernel, dim: int) -> Array:
    if not np.isfinite(values).all():
        raise ValueError(f"The transform of {k} overflows in dimension {dim}: rescale the kernel.")
    return values


def _tapered(kappa: Function, omega: Array, dim: int, taper: float | None) -> Spectrum:
    def product(r: Array) -> Array:
        return kappa(r) * np.exp(-0.5 * (r / (taper or np.inf)) ** 2)

    values, bound, error = radial_transform(product, omega, dim)
    return Spectrum(omega, values, TOLERANCE * bound + 4 * error, taper)


def _scans(kappa: Function, dim: int, full: Spectrum) -> Iterator[Spectrum]:
    """``full``; then, if its errors may hide a lobe, the transforms of κ times some Gaussians."""
    yield full
    in_doubt = full.omega[full.values < full.margin]
    for taper in hankel.other_tapers(kappa, dim) if full.margin else []:
        tried = np.arange(101) / taper  # a taper smooths away any finer detail
        if taper >= (full.taper or np.inf) or (in_doubt < tried[-1]).any():
            with suppress(ValueError):  # too rough to integrate at this width, which shows nothing
                yield _tapered(kappa, tried, dim, taper)


def _close_in(k: Kernel, dim: int, scan: Spectrum) -> tuple[Array, Array]:
    """The same scan, with more frequencies about the bottom of its deepest lobe."""
    omega, values, _, taper = scan
    if (end := 2.5 * omega[values.argmin()]) > omega[-1]:  # the lobe may run on past the scan
        more = np.linspace(omega[-1], end, 100)[1:]
        omega, values = np.r_[omega, more], np.r_[values, spectrum(k, more, dim, taper).values]
    for _ in range(3 if values.argmin() else 0):  # an even function is level at ω = 0
        i = int(values.argmin())
        near = np.linspace(omega[max(i - 1, 0)], omega[min(i + 1, len(omega) - 1)], 22)[1:-1]
        omega, order = np.unique(np.r_[omega, near], return_index=True)
        values = np.r_[values, spectrum(k, near, dim, taper).values][order]
    return omega, values


def _own_dimension(L: Array, dim: int) -> int:
    if dim not in (1, len(L)):  # 1 is the default
        raise ValueError(f"covariance is {len(L)} × {len(L)}, but dim is {dim}.")
    return len(L)
