"""Every test of chapters 1 to 3 that applies to a candidate, as one verdict with its evidence."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from kernellab.counterexample import Counterexample, by_trial, by_wave
from kernellab.fourier import FourierTest, fourier_test, profile
from kernellab.inputs import Array, whole
from kernellab.kernels import Custom, Kernel
from kernellab.kernels.facts import facts
from kernellab.live.axes import SUPERSCRIPTS
from kernellab.numerics.hankel import width
from kernellab.numerics.oscillatory import Function
from kernellab.solvers.probes import (
    FAINTEST,
    Noise,
    NotRadialError,
    feature_distances,
    on_vectors,
    own_scales,
    values,
)
from kernellab.solvers.witness import MOST_POINTS, AsymmetryError
from kernellab.workbench.shortcut import Tabulated, watched
from kernellab.workbench.showcase import Slice, SpiralFit, along_a_line, fit_spirals

Outcome = Literal["proved", "not refuted", "refuted", "not symmetric", "undefined"]
MOST_DIMENSIONS = 100
_CUSTOM = "A Custom function takes two points, each an array of length dim = {}, to one number."


@dataclass(frozen=True, eq=False, repr=False)
class Examination:
    """What :func:`examine` found. It prints as its ``words``. A cell shows it as its ``scene``.

    ``outcome`` is "proved", "not refuted", "refuted", "not symmetric" or "undefined". Only the
    closure rules give "proved": a search never does. In an ``if``, the first two count as true.
    ``counterexample`` and ``fourier`` hold the evidence of the two searches, or are None.
    """

    kernel: Kernel
    dim: int
    outcome: Outcome
    words: str
    line: Slice
    kappa: Function | None = None
    counterexample: Counterexample | None = None
    fourier: FourierTest | None = None
    spirals: SpiralFit | None = None

    @property
    def refuted(self) -> bool:
        """Whether the candidate is shown not to be a kernel."""
        return self.outcome in ("refuted", "not symmetric")

    def __bool__(self) -> bool:
        return self.outcome in ("proved", "not refuted")

    def __repr__(self) -> str:
        return self.words


def examine(k: Kernel, dim: int = 1) -> Examination:
    """Try to refute k in ``dim`` dimensions; if that fails, show what it does as a kernel.

    Points x at which k(x, x) is NaN or overflows are taken to lie outside its domain. A slow
    ``Custom`` prints its progress, unless the environment sets ``KERNELLAB_NO_PROGRESS``.

    >>> from kernellab import Box, Triangle
    >>> print(examine(Box()))
    Not a kernel in dimension 1.
    The points 2, 2.7, 3.4 with the weights 1, −1, 1 give aᵀKa = −1.
    The spectrum falls to −0.173 at ω = 4.49.
    >>> examine(Triangle()).outcome, examine(Triangle(), dim=2).outcome
    ('not refuted', 'refuted')
    """
    dim, k = whole(dim, "dim", most=MOST_DIMENSIONS), on_vectors(k, "examine")
    if type(k) is not Custom:
        return _examine(k, dim)
    slow = watched(k)
    with suppress(ValueError, ArithmeticError, TypeError, IndexError):  # the next try explains them
        profile(slow, dim)  # an error unless k is seen to be radial
        if (seen := _examine(Tabulated(slow, dim), dim)) and seen.fourier:
            return replace(seen, kernel=k, fourier=replace(seen.fourier, assumed=True))
    return replace(_examine(slow, dim), kernel=k)  # only k itself can be refuted


def _examine(k: Kernel, dim: int) -> Examination:
    try:
        found = by_trial(k, dim)
    except AsymmetryError as error:
        return _asymmetric(k, dim, error.pair)
    except (ValueError, ArithmeticError) as error:
        return _failed(k, dim, error)
    except (TypeError, IndexError) as error:  # the function is miswritten, so nothing can be drawn
        raise TypeError(f"{k} failed: {error}\n{_CUSTOM.format(dim)}") from error

    kappa, scan, about_spectrum = _spectrum(k, dim)
    if found is None and (scan is None or scan.refuted):
        found = by_wave(k, dim)
    line = along_a_line(k, dim, _half_length(k, dim, kappa, found))
    seen = Examination(k, dim, "refuted", "", line, kappa, found, scan)
    if found or (scan and scan.refuted):
        return _saying(seen, f"Not a kernel in dimension {dim}.", *_witness(seen), about_spectrum)
    if not np.isfinite(line.K).all():
        return _saying(replace(seen, outcome="undefined"), *_hole(line, dim))

    seen = replace(seen, outcome="not refuted", spirals=fit_spirals(k, dim, line))
    if facts(k).proved:
        headline = f"A kernel in dimension {dim}: that is a theorem, and needs no search."
        return _saying(replace(seen, outcome="proved"), headline, *_at_work(seen))
    headline = f"Not refuted in dimension {dim}. That is not a proof."
    return _saying(seen, headline, _extent_of_search(k, dim), about_spectrum, *_at_work(seen))


def _saying(seen: Examination, *sentences: str) -> Examination:
    return replace(seen, words="\n".join(sentences))


def _spectrum(k: Kernel, dim: int) -> tuple[Function | None, FourierTest | None, str]:
    """The profile and the Fourier test, where there are such things, and a sentence on them."""
    kappa = None
    try:
        kappa = profile(k, dim)
        scan = fourier_test(k, dim)
    except NotRadialError as error:
        return None, None, f"The Fourier test does not apply: the candidate {error.reason}."
    except (ValueError, ArithmeticError) as error:
        return kappa, None, f"The spectrum could not be computed. {error}"
    subject = "The spectrum"
    if scan.taper is not None:
        subject += f", after a Gaussian taper of width {_text(scan.taper)},"
    if not scan.refuted:
        return kappa, scan, f"{subject} shows no negative lobe up to ω = {_text(scan.omega[-1])}."
    where = _text(scan.omega[scan.spectrum.argmin()])
    return kappa, scan, f"{subject} falls to {_text(scan.spectrum.min())} at ω = {where}."


def _half_length(k: Kernel, dim: int, kappa: Any, found: Counterexample | None) -> float:
    """Half the length of an interval on which to look at k."""
    if kappa is not None:
        return float(f"{2.5 * width(kappa):.1g}")
    if found is not None:
        return float(f"{2 * np.linalg.norm(found.points, axis=1).max() or 2:.1g}")
    line = np.outer([0.25, 0.5, 1], np.ones(dim))  # round-off can pass for a scale of k's own
    scales, noise = own_scales(*feature_distances(k, dim)), Noise(k, dim)
    sizes = ((t, np.abs(values(k, t * line, t * line)).max()) for t in scales)
    scale = next((t for t, size in sizes if noise(t * line) < FAINTEST * size), 1.0)
    return 2.0 if 0.2 < scale < 5 else float(f"{2 * scale:.1g}")


def _witness(seen: Examination) -> list[str]:
    if (found := seen.counterexample) is None:
        assumed = seen.fourier is not None and seen.fourier.assumed
        only = f"Only the spectrum shows it: no grid of up to {MOST_POINTS:,} points was enough."
        return [only + " That takes the candidate to be radial, as it seemed to be." * assumed]
    X, value = found.points, _text(found.value)
    if len(X) == 1:
        return [f"At the single point x = {_point(X[0])}, k(x, x) = {value}."]
    if X.size > 12 or len(X) > 6:
        return [f"The {len(X):,} points and weights in the picture give aᵀKa = {value}."]
    points, weights = ", ".join(map(_point, X)), _listed(found.coefficients)
    return [f"The points {points} with the weights {weights} give aᵀKa = {value}."]


def _asymmetric(k: Kernel, dim: int, pair: Array) -> Examination:
    plain = np.outer([1.0, 2.0], np.ones(dim))
    if abs((K := values(k, plain, plain))[0, 1] - K[1, 0]) > 0.01 * np.abs(K).max():
        pair = plain
    (x, y), K = map(_point, pair), values(k, pair, pair)
    headline = f"Not a kernel in dimension {dim}: it is not symmetric."
    said = f"At x = {x} and x' = {y}, k(x, x') = {_text(K[0, 1])}, and k(x', x) differs from that"
    words = f"{headline}\n{said} by {_text(K[1, 0] - K[0, 1])}."
    half = float(f"{1.5 * np.linalg.norm(pair, axis=1).max():.1g}")
    return Examination(k, dim, "not symmetric", words, along_a_line(k, dim, half))


def _failed(k: Kernel, dim: int, error: Exception) -> Examination:
    line = along_a_line(k, dim, 2)
    words = [f"No verdict: the candidate could not be computed in dimension {dim}.", str(error)]
    if np.isinf(line.K.diagonal()).all():
        words[1] = "k(x, x) is infinite, or overflows. A kernel has a finite value at distance 0."
    elif isinstance(k, Custom):
        words += [_CUSTOM.format(dim)]
    return Examination(k, dim, "undefined", "\n".join(words), line)


def _hole(line: Slice, dim: int) -> list[str]:
    i, j = np.argwhere(~np.isfinite(line.K))[0]
    x, y = (_point(np.full(dim, float(f"{t / dim**0.5:.3g}"))) for t in line.t[[i, j]])
    fault = "is undefined (NaN)" if np.isnan(line.K[i, j]) else "overflows"
    cure = "To cut a formula off, use np.maximum or np.where."
    headline = f"No verdict: the candidate {fault} at x = {x} and x' = {y}."
    return [headline, f"A kernel needs a value at every pair of its points. {cure}"]


def _extent_of_search(k: Kernel, dim: int) -> str:
    lengths, _ = feature_distances(k, dim)
    pairs = (np.outer([t, 2 * t], np.ones(dim)) for t in lengths)
    finite = lengths[[np.isfinite(values(k, X, X)).all() for X in pairs]]
    low, high = (_text(float(f"{t:.1g}")) for t in (finite if len(finite) else lengths)[[0, -1]])
    searched = f"Every Gram matrix passed, on small sets of points at lengths from {low} to {high}"
    elsewhere = " At other lengths the formula overflows or is undefined."
    return f"{searched}." + elsewhere * (len(finite) < len(lengths))


def _at_work(seen: Examination) -> list[str]:
    line, eigenvalues, sentences = seen.line, seen.line.eigenpairs()[0], []
    if eigenvalues[0] > 0:
        terms = int(np.sum(np.cumsum(eigenvalues) < 0.99 * eigenvalues.sum())) + 1
        where = f"[{_text(line.low)}, {_text(line.high)}]{' along a line' * (seen.dim > 1)}"
        count = "more than 30 terms" if terms > 30 else f"about {terms} terms"
        count = "one term" if terms == 1 else count
        sentences += [f"On {where}, Mercer's expansion needs {count} for 99 % of the trace."]
    if fit := seen.spirals:
        said = f"Fitted to the spirals, it labels {fit.right} of {len(fit.X)} new points correctly"
        sentences += [said + (f", and is zero at {fit.undecided}." if fit.undecided else ".")]
    return sentences


def _point(x: Array) -> str:
    return _listed(x) if len(x) == 1 else f"({_listed(x)})"


def _listed(numbers: Array) -> str:
    return ", ".join(_text(number, digits=7) for number in numbers)


def _text(value: float, digits: int = 3) -> str:
    """A number with a true minus sign, and a power of ten where it is very large or small."""
    rounded = float(f"{value:.{digits}g}") + 0.0
    if rounded == 0 or 1e-4 <= abs(rounded) < 1e6:
        return f"{rounded:.7g}".replace("-", "−")
    mantissa, exponent = f"{rounded:.{digits - 1}e}".split("e")
    power = "10" + str(int(exponent)).translate(SUPERSCRIPTS)
    return power if float(mantissa) == 1 else f"{float(mantissa):.7g} × {power}".replace("-", "−")
