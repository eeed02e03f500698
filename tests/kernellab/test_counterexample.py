"""find_counterexample refutes the invalid at any length scale, and never accuses the valid."""

import math

import numpy as np
import pytest
from scipy.special import j0

import kernellab as kl
from kernellab.counterexample import by_trial

SCALES = [1e-6, 3.7e-3, 1, 41, 1e6]


def radial(profile):
    """A family in the length scale, equal to 1 at r = 0, where the formula may be 0/0."""
    return lambda s: kl.Radial(lambda r: np.where(r > 0, profile(r / s), 1.0))


def custom(f):
    return lambda s: kl.Custom(lambda x, y: f(x / s, y / s))


class Unproved(kl.Kernel):
    """The same formula without its facts, so that the search has to run."""

    def __init__(self, k):
        self.k = k

    def matrix(self, X, Y):
        return self.k.matrix(X, Y)


def each(table):
    return pytest.mark.parametrize("case", table.values(), ids=table)


# name: (the candidate at a length scale, the dimension, the most points allowed)
INVALID = {
    "box": (kl.Box, 1, 3),
    "box in 3-D": (kl.Box, 3, 3),
    "triangle in 2-D": (kl.Triangle, 2, 19),
    "triangle in 3-D": (kl.Triangle, 3, 19),
    "power 2.05": (radial(lambda r: np.exp(-(r**2.05))), 1, 5),
    "tanh": (lambda s: kl.Tanh(nu=s**-2), 1, 2),
    "tanh with an offset": (lambda s: kl.Tanh(nu=s**-2, offset=1), 2, 3),
    "negative diagonal": (lambda s: kl.Tanh(nu=s**-2, offset=-1), 1, 1),
    "cos in 2-D": (radial(np.cos), 2, 6),
    "sinc in 4-D": (radial(np.sinc), 4, 12),
    "Radial box": (radial(lambda r: r <= 1), 2, 3),
    "Custom box": (custom(lambda x, y: abs(x - y) <= 1), 1, 3),
    "Custom triangle": (custom(lambda x, y: max(0.0, 1 - math.dist(x, y))), 2, 19),
    "Custom tanh": (custom(lambda x, y: math.tanh(x @ y)), 2, 2),
    "min on the whole line": (custom(np.minimum), 1, 1),
    "tiny multiple": (lambda s: 1e-100 * kl.Triangle(s), 2, 19),
    "box under a Gaussian": (lambda s: kl.Box(s) + 100 * kl.Gaussian(s), 1, 8),
    "two scales": (lambda s: 1e-3 * kl.Triangle(s) + kl.Gaussian(100 * s), 2, 19),
    "restricted domain": (lambda s: kl.Box(s) * kl.Min(), 1, 3),
}
VALID = {
    "Gaussian": (kl.Gaussian, 2),
    "Laplacian": (kl.Laplacian, 3),
    "Matern": (lambda s: kl.Matern(2.5, s), 1),
    "triangle on the line": (kl.Triangle, 1),
    "periodic in 2-D": (kl.Periodic, 2),
    "cos": (radial(np.cos), 1),
    "Bessel in 2-D": (radial(j0), 2),
    "sinc in 3-D": (radial(np.sinc), 3),
    "slow decay": (radial(lambda r: (1 + r) ** -0.1), 2),
    "constant": (lambda s: kl.Radial(lambda r: s), 2),
    "zero": (lambda s: 0 * kl.Box(s), 1),
    "white noise": (radial(lambda r: 0 * r), 1),
    "min": (lambda s: s * kl.Min(), 2),
    "degree 25": (lambda s: kl.Polynomial(25, s), 2),
    "overflows far out": (custom(lambda x, y: math.exp(x @ y)), 1),
    "cancels in 1 − cos": (radial(lambda r: 2 * (1 - np.cos(r)) / r**2), 1),
    "cancels in 1 − exp": (radial(lambda r: (1 - np.exp(-r)) / r), 1),
    "single precision": (radial(lambda r: np.exp(-(r**2)).astype(np.float32)), 1),
}


@each(INVALID)
def test_refutes_with_a_few_points_that_anyone_can_check(case):
    family, dim, most = case
    for scale in SCALES:
        k = family(scale)
        found = kl.find_counterexample(k, dim)
        assert found is not None, scale
        assert found.points.shape == (len(found.coefficients), dim)
        assert len(found.points) <= most
        terms = (np.outer(found.coefficients, found.coefficients) * k(found.points)).ravel()
        assert math.fsum(terms) == pytest.approx(found.value, rel=1e-6, abs=0)
        assert found.value < -1e-10 * np.abs(terms).sum()


@each(VALID)
def test_never_accuses_a_kernel(case):
    family, dim = case
    for scale in SCALES[::2]:
        k = family(scale)
        search = kl.find_counterexample if scale == 1 else by_trial  # spectra: test_fourier.py
        assert search(Unproved(k) if k.proved else k, dim) is None, scale


@pytest.mark.parametrize(
    ("k", "dim", "most"),
    [
        (radial(lambda r: (1 - r**2 / 3) * np.exp(-(r**2) / 2))(1e-3), 4, 256),
        (radial(lambda r: np.maximum(1 - r, 0) ** 1.5)(41), 3, 1536),
        (kl.Radial(lambda r: np.exp(-(r**2)) - 0.01), 1, 200),
        (kl.Radial(lambda r: np.exp(-(r**2)) - 0.002), 2, 768),
        (kl.Custom(lambda x, y: math.exp(-sum(abs(x - y))) - 0.01), 2, 200),
    ],
)
def test_refutes_what_only_many_points_can(k, dim, most):
    found = kl.find_counterexample(k, dim)
    a = found.coefficients
    assert found.points.shape == (len(a), dim)
    assert len(a) <= most
    assert a @ k(found.points) @ a == pytest.approx(found.value)
    assert found.value < -1e-4 * (a @ a)


def test_a_staircase_of_rounded_values_is_not_a_counterexample():
    k = kl.Custom(lambda x, y: math.exp(x[0] * y[0]) - 1)
    assert not kl.check_psd(k([1e-8, 2e-8])).is_psd
    assert kl.find_counterexample(k) is None


class OfProduct(kl.Kernel):
    """f(⟨x, x'⟩), without the cost of a call for each pair."""

    def __init__(self, f, scale=1):
        self.f, self.scale = f, scale

    def matrix(self, X, Y):
        return self.f(X @ Y.T / self.scale**2)


# Power series in t with no negative coefficient, written so that terms cancel.
CANCELLING = {
    "square": (lambda t: (1 + t) ** 2 - 1 - 2 * t, 1, 1),
    "exp": (lambda t: np.exp(t) - 1 - t, 3, 1),
    "exp, wide": (lambda t: np.exp(t) - 1 - t - t**2 / 2, 2, 2e5),
    "cosh, narrow": (lambda t: np.cosh(t) - 1 - t**2 / 2, 5, 1e-4),
    "log": (lambda t: -np.log(1 - t) - t, 1, 1),
    "large terms": (lambda t: (1e6 + t) ** 3 - 1e18 - 3e12 * t, 1, 1),
    "far out": (lambda t: (1 + t) ** 2 - t**2 - 2 * t, 1, 1),
    "quotient": (lambda t: np.where(t == 0, 1, (np.exp(t) - 1) / t), 1, 1),
}
SLIGHT = {
    "a constant under the same formula": lambda t: np.exp(t) - 1 - t - 1e-12,
    "a linear term under the same formula": lambda t: (1 + t) ** 2 - 1 - (2 + 1e-6) * t,
    "smaller than any round-off of 1": lambda t: t**2 - 1e-20 * t,
    "far out": lambda t: t - 1e-15 * t**2,
    "steps of its own": np.floor,
}


@each(CANCELLING)
def test_a_formula_that_cancels_is_not_accused(case):
    f, dim, scale = case
    assert kl.find_counterexample(OfProduct(f, scale), dim) is None


@each(SLIGHT)
def test_a_slight_failure_is_not_taken_for_cancellation(case):
    assert kl.find_counterexample(OfProduct(case)).value < 0


def test_a_square_wave_beside_large_values_is_not_taken_for_round_off():
    assert kl.find_counterexample(kl.Linear() + kl.Radial(lambda r: np.sign(np.cos(r))))


def test_a_custom_kernel_is_called_a_bounded_number_of_times():
    calls = []
    k = kl.Custom(lambda x, y: calls.append(1) or math.exp(-math.dist(x, y)))
    assert kl.find_counterexample(k, dim=3) is None
    assert len(calls) < 250_000


@pytest.mark.parametrize(
    ("k", "dim", "cause"),
    [
        (np.minimum, 1, "must be a kernel object"),
        (kl.Custom(min, objects=True), 1, "vectors of numbers"),
        (kl.Box(), 0, "dim must be a whole number"),
        (kl.Box(), 1.5, "dim must be a whole number"),
        (kl.Radial(math.exp), 1, "vectorised"),
        (kl.Radial(lambda r: np.sin(r) / r), 1, "undefined"),
        (kl.AnisotropicGaussian(1, np.eye(2)), 3, "dimension 3"),
        (kl.Custom(lambda x, y: np.exp(-abs(x - 2 * y))), 1, "not symmetric"),
    ],
)
def test_errors_name_the_cause(k, dim, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        kl.find_counterexample(k, dim)
