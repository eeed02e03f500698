"""The Fourier test of chapter 3: a candidate whose transform dips below zero is no kernel."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.inputs import Array
from kernellab.kernels.base import Kernel
from kernellab.kernels.facts import facts
from kernellab.numerics import hankel
from kernellab.numerics.hankel import Spectrum
from kernellab.numerics.oscillatory import Function
from kernellab.solvers.probes import apparent_profile, on_vectors

Transform = Callable[[Array], Spectrum]
#: A transform, some frequencies, and its values there.
Scan = tuple[Transform, Array, Spectrum]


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
        if self.refuted:
            i = self.spectrum.argmin()
            lowest = f"{self.spectrum[i]:.4g}".replace("-", "−", 1)
            verdict = (
                f"Not a kernel in dimension {self.dim}: "
                f"the transform is {lowest} at ω = {self.omega[i]:.4g}."
            )
        else:
            verdict = (
                f"No violation found up to ω = {self.omega[-1]:,.7g} in dimension {self.dim}. "
                "That is not a proof."
            )
        if self.taper is not None and self.refuted:
            verdict += f" That is after multiplying by a Gaussian of width {self.taper:g}."
        elif self.taper is not None:
            verdict += f" {_taper_note(self.taper)}"
        if self.assumed:
            verdict += " This takes k to depend on the distance alone, as it did wherever tried."
        return verdict


def fourier_transform(k: Kernel, omega: ArrayLike, dim: int = 1) -> Array:
    """(2π)^(−d/2) ∫ exp(−i⟨ω, x⟩) k(x, 0) dx over d = ``dim`` dimensions, for a radial k.

    It depends on the length of ω alone. ``omega`` is one length, a flat array of lengths, or one
    frequency vector to a row. A closed form is used where there is one, and otherwise quadrature,
    good to 1e-6 of the peak. A profile that decays too slowly for that (like a power of r, or not
    at all) is first multiplied by a wide Gaussian, with a warning that gives its width.
    ``AnisotropicGaussian`` is accepted too; as direction matters to it, it needs vectors.

    >>> from kernellab import Laplacian
    >>> fourier_transform(Laplacian(), [0, 1, 2]).round(4)  # √(2/π) / (1 + ω²)
    array([0.7979, 0.3989, 0.1596])
    """
    dim = inputs.whole(dim, "dim")
    k = on_vectors(k, "The Fourier transform")
    vectors = inputs.as_points(omega, "omega")
    volume = 1.0
    if whitened := facts(k).whitened():  # substitute x = Lu
        radial, L = whitened
        dim = _own_dimension(L, dim)
        if vectors.shape[1] != dim:
            raise ValueError(f"{k} is not radial: give omega as rows of {dim} numbers.")
        k, vectors, volume = radial, vectors @ L, float(L.diagonal().prod())
    if vectors.shape[1] not in (1, dim):
        raise ValueError(f"omega has {vectors.shape[1]} columns, but dim is {dim}.")
    found = spectrum(k, np.hypot.reduce(np.abs(vectors), axis=1), dim)
    if found.taper is not None:
        inputs.warn(f"This is a tapered transform. {_taper_note(found.taper)}")
    return volume * (found.values[0] if np.ndim(omega) == 0 else found.values)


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
    dim = inputs.whole(dim, "dim")
    k = on_vectors(k, "The Fourier transform")
    if whitened := facts(k).whitened():
        k, dim = whitened[0], _own_dimension(whitened[1], dim)
    if facts(k).separable and facts(k).stationary and facts(k).radial_profile(dim) is None:
        dim = 1
    kappa, assumed = profile(k, dim), facts(k).radial_profile(dim) is None
    omega = hankel.frequencies(kappa, dim)
    whole = spectrum(k, omega, dim)
    scans: Iterable[Scan] = (
        [] if facts(k).proved else [(partial(spectrum, k, dim=dim), omega, whole)]
    )
    if whole.margin > 0 and not facts(k).proved:  # quadrature, whose errors may hide a lobe
        scans = chain(scans, _tapered_scans(kappa, dim, omega, whole))
    for transform, tried, found in scans:
        if found.values.min() < -found.margin:
            lobe = _close_in(transform, tried, found.values)
            return FourierTest(True, *lobe, dim, found.taper, assumed)
    return FourierTest(False, omega, whole.values, dim, whole.taper, assumed)


def spectrum(k: Kernel, omega: Array, dim: int) -> Spectrum:
    """The transform at checked frequencies ω ≥ 0, in closed form if possible."""
    with np.errstate(all="ignore"):
        exact = facts(k).spectrum(omega, dim)
        if exact is None:
            found = hankel.radial_transform(profile(k, dim), omega, dim)
        else:  # a kernel's formula is a sum of nonnegative terms: round-off cannot accuse it
            found = Spectrum(exact, margin=0.0)
    if not np.isfinite(found.values).all():
        raise ValueError(f"The transform of {k} overflows in dimension {dim}: rescale the kernel.")
    return found


def profile(k: Kernel, dim: int) -> Function:
    """The κ with k(x, x') = κ(‖x − x'‖), or an error that says why there is none."""
    return facts(k).radial_profile(dim) or apparent_profile(k, dim)


def _tapered_scans(kappa: Function, dim: int, omega: Array, whole: Spectrum) -> Iterator[Scan]:
    """The transforms of k times Gaussians of several widths: kernels all, if k is one."""
    in_doubt = omega[whole.values < whole.margin]
    for taper in hankel.other_tapers(kappa, dim):
        tried = np.arange(101) / taper  # a taper smooths away any finer detail
        if taper < (whole.taper or np.inf) and not (in_doubt < tried[-1]).any():
            continue
        transform = partial(hankel.tapered_transform, kappa, dim=dim, taper=taper)
        try:
            found = transform(tried)
        except ValueError:  # too rough to integrate at this width, which shows nothing
            continue
        yield transform, tried, found


def _close_in(transform: Transform, omega: Array, values: Array) -> tuple[Array, Array]:
    """The same scan, with more frequencies about the bottom of its deepest lobe."""
    if (end := 2.5 * omega[values.argmin()]) > omega[-1]:  # the lobe may run on past the scan
        more = np.linspace(omega[-1], end, 100)[1:]
        omega, values = np.r_[omega, more], np.r_[values, transform(more).values]
    for _ in range(3 if values.argmin() else 0):  # an even function is level at ω = 0
        i = int(values.argmin())
        near = np.linspace(omega[max(i - 1, 0)], omega[min(i + 1, len(omega) - 1)], 22)[1:-1]
        omega, order = np.unique(np.r_[omega, near], return_index=True)
        values = np.r_[values, transform(near).values][order]
    return omega, values


def _own_dimension(L: Array, dim: int) -> int:
    if dim not in (1, len(L)):  # 1 is the default
        raise ValueError(f"covariance is {len(L)} × {len(L)}, but dim is {dim}.")
    return len(L)


def _taper_note(taper: float) -> str:
    return f"The profile reaches too far, so it was multiplied by a Gaussian of width {taper:g}."
