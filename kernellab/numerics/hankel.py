"""Where a radial profile κ lives, when nothing is known about it: what its transform must cover."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kernellab.inputs import Array
from kernellab.numerics.oscillatory import Function, UnresolvedError

RADII = 2.0 ** (np.arange(-1600, 1601) / 16)  #: Where a profile is first seen: 1e-30 to 1e30.
TAPER_WIDTHS = 50  #: A taper is this many times as wide as the profile.


def span(kappa: Function, dim: int) -> tuple[float, float]:
    """The size of the profile's finest detail, and the distance at which its integral may stop."""
    r, values = survey(kappa)
    end = reach(kappa, dim)
    if r[-1] < min(2 * end, RADII[-1]):  # a formula may overflow once it has died away, not before
        raise ValueError(f"The profile overflows or is undefined (NaN) past r = {r[-1]:.3g}.")
    if end == math.inf:
        raise UnresolvedError
    shells = np.abs(values) * np.minimum(r / end, 1) ** dim
    if shells[0] > 1e-7 * shells.max():
        raise ValueError("The profile is not integrable at r = 0, so it has no Fourier transform.")
    t = np.linspace(1, 4, 4096)
    for _ in range(100):  # the survey can step over narrow spikes, so look closely past the end
        if np.nan_to_num(np.abs(kappa(end * t)) * t**dim, posinf=0).max() <= 1e-11 * shells.max():
            break
        end, shells = 2 * end, shells / 2**dim
    return min(width(kappa, 0.01), end / 64), end


def limit(transform: Callable[..., tuple[Array, float]], kappa: Function, omega: Array) -> Array:
    """The limit of the ``transform`` of κ faded out at R, as R grows; NaN where none is found."""
    # transform also gives a bound on its values. The fading leaves an error like (ωR)⁻⁸. At ω = 0 a
    # power tail leaves a geometric series instead, which is summed (Aitken's method).
    r, values = survey(kappa)
    if np.abs(values[-16:]).max() > 1e-2 * np.abs(values).max():
        cure = "Multiply it by a wide Gaussian, as fourier_test does."
        raise ValueError(f"The profile does not die away, so its transform is no function. {cure}")
    # Start beyond any jump or corner, unless they go on and on, as in a tail that oscillates.
    corners = r[1:-1][np.abs(np.diff(np.log(np.abs(values)), 2)) > 1e-2]
    R = corners.max(initial=width(kappa)) if len(corners) < 160 else width(kappa)

    def fade(r: Array, R: float) -> Array:
        return np.exp(-((r / R) ** 8))

    total, bound = transform(lambda r: kappa(r) * fade(r, R))
    found, step, guesses = np.full(len(omega), np.nan), total, [total, total + bound]
    while (pending := np.isnan(found) | (omega == 0)).any() and (R := 2 * R) < 1e25:
        try:  # a shell at a time, so that the errors of the far ones spare the near ones
            shell, _ = transform(lambda r, R=R: kappa(r) * (fade(r, R) - fade(r, R / 2)))
        except UnresolvedError:
            break
        total, ratio, step = total + shell, shell / step, shell
        guesses.append(total + np.where(abs(ratio) < 0.99, shell * ratio / (1 - ratio), 0))
        settled = np.ptp(guesses[-3:], axis=0) < 1e-8 * np.maximum(bound, np.abs(total))
        # Every shell counts at ω = 0, so there the last has the say. Elsewhere, far ones cancel.
        known = settled & ((omega == 0) | (omega * R > 8))
        found[pending] = np.where(known, guesses[-1], np.nan)[pending]
    return found


def frequencies(kappa: Function, dim: int) -> Array:
    """0, then steps of 1 %, from waves longer than the profile to far finer than its detail."""
    longest = _extent(kappa, dim)
    low, high = 0.5 / longest, float(f"{100 / min(width(kappa, 1e-3), longest):.1g}")
    steps = min(round(100 * math.log(high / low)), 4000)
    return np.append(0.0, np.geomspace(low, high, steps))


def other_tapers(kappa: Function, dim: int) -> Iterator[float]:
    """Widths of Gaussians that may bring out a lobe which the whole transform hides."""
    # A narrow one cuts down a tall peak, whose errors drown a shallow lobe. A wide one gathers a
    # negative tail, however faint, until it outweighs the rest at ω = 0.
    extent, detail = _extent(kappa, dim), width(kappa, 1e-3)
    ladder = 8.0 ** np.arange(1, 13)
    yield from (float(f"{taper:.1g}") for taper in extent / ladder if taper > 2 * detail)
    for taper in extent * ladder:
        if not (kappa(taper * np.geomspace(0.1, 4, 64)) < 0).all():
            return
        yield float(f"{taper:.1g}")


def width(kappa: Function, fraction: float = 0.5) -> float:
    """The distance by which κ has moved from its first level by this fraction of its height."""
    r, values = survey(kappa)
    if (first := _first_level(values)) is not None:
        change = np.abs(values[first:] - values[first])
        moved = change > fraction * min(change.max(), abs(values[first]))
        if change.max() > 1e-9 * abs(values[first]):
            return float(r[first + moved.argmax()])
    peak = int(np.argmax(np.abs(values) * r))
    return 2 * fraction * (float(r[peak]) if 1e-20 < r[peak] < 1e20 else 1.0)


def reach(kappa: Function, dim: int, share: float = 1e-13) -> float:
    """The distance beyond which lies about this share of the integral of abs(κ), or less."""
    r, values = survey(kappa)
    log_mass = np.log(np.abs(values)) + dim * np.log(r)
    last = np.flatnonzero(log_mass >= log_mass.max() + math.log(share))[-1]
    return math.inf if last == len(r) - 1 else float(r[last + 1])


def _first_level(values: Array) -> int | None:
    """Where a survey is first level. That stands in for κ(0), near which may lie only round-off."""
    stretch = sliding_window_view(values[::7], 5)  # not 8: where r² is a power of 2, nothing rounds
    level = np.flatnonzero(np.ptp(stretch, axis=1) < 1e-5 * np.abs(stretch[:, 0]))
    return 7 * int(level[0]) if len(level) else None


def round_off(kappa: Function, dim: int, end: float) -> float:
    """The integral of the formula's own error near r = 0, with distances in units of ``end``."""
    # A computer makes (1 − cos r) / r² zero below r = 1e-8, and that hole lowers the whole
    # spectrum.
    r, values = survey(kappa)
    first = _first_level(values)
    if not first or r[first] > 0.1 * width(kappa):  # so far out, it is the profile's own shape
        return 0.0
    errors = np.abs(values[:first] - values[first])
    return float(errors @ (r[:first] / end) ** dim * np.log(RADII[1] / RADII[0]))


def _extent(kappa: Function, dim: int) -> float:
    """How far the profile matters; for one that never dies away, how far its taper does."""
    longest = reach(kappa, dim, 1e-3)
    return longest if longest < 1e20 else 2 * TAPER_WIDTHS * width(kappa)


def survey(kappa: Function) -> tuple[Array, Array]:
    """The profile on the first long run of ``RADII`` where it is finite."""
    with np.errstate(all="ignore"):
        values = kappa(RADII)
    faults = np.r_[-1, np.flatnonzero(~np.isfinite(values)), len(RADII)]
    long = np.flatnonzero(np.diff(faults) > 160)
    if len(long) == 0:
        raise ValueError("The profile overflows or is undefined (NaN) at nearly every distance.")
    run = slice(faults[long[0]] + 1, faults[long[0] + 1])
    return RADII[run], values[run]
