"""Fourier transforms against scipy and closed forms, and the test's verdicts."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, special

import kernellab as kl
from kernellab.numerics.oscillatory import MAX_DIM, mean_wave

OMEGA = np.r_[np.linspace(0, 30, 31), np.geomspace(40, 1e12, 25)]
SCALES = [1e-6, 1e6]
NAMED = {
    "gaussian": kl.Gaussian,
    "laplacian": kl.Laplacian,
    "matern 3/2": lambda s: kl.Matern(1.5, s),
    "matern 5/2": lambda s: kl.Matern(2.5, s),
    "box": kl.Box,
    "triangle": kl.Triangle,
}


def by_scipy(kappa, omega, dim, end, points=None):
    """The Hankel transform."""

    def integrand(r):
        return kappa(np.array(r)) * r ** (dim / 2) * special.jv(dim / 2 - 1, omega * r)

    total = integrate.quad(integrand, 0, end, points=points, limit=500, epsabs=1e-11)[0]
    return total * omega ** (1 - dim / 2)


class Step(kl.Laplacian):
    def kappa(self, r):
        return 1.0 * (r <= self.sigma)


class Cosine(kl.Kernel):
    def matrix(self, X, Y):
        return np.cos(X / 3 - Y.T / 3)


def stretched(kappa, scale):
    return kl.Radial(lambda r: kappa(r / scale))


@pytest.mark.parametrize("dim", [1, 2, 3, 4, 7, 12, MAX_DIM - 1, MAX_DIM])
def test_mean_wave_is_a_bessel_function(dim):
    z = np.geomspace(1e-3, 1e4, 500)
    expected = special.gamma(dim / 2) * (2 / z) ** (dim / 2 - 1) * special.jv(dim / 2 - 1, z)
    np.testing.assert_allclose(mean_wave(z, dim), expected, rtol=0, atol=1e-11)


@pytest.mark.parametrize("dim", [1, 2, 3, 5])
@pytest.mark.parametrize("name", NAMED)
def test_named_kernels_agree_with_scipy(name, dim):
    k, omega = NAMED[name](0.7), [0.3, 6.0]
    expected = [by_scipy(k.kappa, w, dim, 30, [0.7]) for w in omega]
    np.testing.assert_allclose(kl.fourier_transform(k, omega, dim), expected, atol=1e-9)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("dim", [1, 2, 3, 20])
@pytest.mark.parametrize("name", NAMED)
def test_own_profile_matches_the_closed_form_at_any_scale_and_frequency(name, dim, scale):
    exact = kl.fourier_transform(NAMED[name](1), OMEGA, dim) * scale**dim
    found = kl.fourier_transform(kl.Radial(NAMED[name](scale).kappa), OMEGA / scale, dim)
    assert np.abs(found - exact).max() < 1e-9 * exact[0]


@pytest.mark.parametrize("dim", [1, 2, 3])
@pytest.mark.parametrize(
    ("kappa", "end", "points"),
    [
        (lambda r: np.sqrt(np.maximum(1 - r**2, 0)), 1, None),
        (lambda r: (r < 0.50001) + 0.5 * (r < 1.3), 1.3, [0.50001]),
        (lambda r: 1.0 * (abs(r - 2) < 0.1), 2.1, [1.9]),
        (lambda r: np.exp(-r) * np.cos(9 * r), 35, None),
        (lambda r: np.sinh(r) / np.cosh(r) ** 2, 35, None),  # NaN far out, and 0 at the origin
    ],
)
def test_awkward_profiles_agree_with_scipy(kappa, end, points, dim):
    expected = [by_scipy(kappa, w, dim, end, points) for w in (0.5, 9)]
    found = kl.fourier_transform(kl.Radial(kappa), [0.5, 9], dim)
    np.testing.assert_allclose(found, expected, atol=1e-8)


@pytest.mark.parametrize("dim", [1, 2, 3])
def test_sums_multiples_products_and_powers(dim):
    omega = np.r_[0, np.geomspace(1e-4, 1e4, 30)]
    narrow, wide = kl.Laplacian(1e-3), kl.Gaussian(1e3)
    mixture = 1e6**dim * narrow + wide
    for k, same in [
        (kl.Gaussian(3) * kl.Gaussian(4), kl.Gaussian(2.4)),
        (kl.Laplacian(3) ** 3, kl.Laplacian(1)),
        (1e6**dim * kl.Radial(narrow.kappa) + wide, mixture),
    ]:
        exact = kl.fourier_transform(same, omega, dim)
        assert np.abs(kl.fourier_transform(k, omega, dim) - exact).max() < 1e-8 * exact[0]


@pytest.mark.parametrize(
    ("power", "dim", "scale"),
    [(1, 1, 1), (0.52, 1, 1), (0.1, 1, 1e-6), (1.1, 2, 1), (1, 3, 1e6), (2, 3, 1), (11, 20, 1)],
)
def test_a_power_tail_has_its_true_transform(power, dim, scale):
    k, nu = stretched(lambda r: (1 + r**2) ** -power, scale), power - dim / 2
    omega = np.array([1e-6, 0.1, 1, 5, 1e6])
    exact = 2 ** (1 - power) / special.gamma(power) * omega**nu * special.kv(nu, omega)
    if nu > 0:
        peak = special.gamma(nu) / special.gamma(power) / 2 ** (dim / 2)
        omega, exact = np.r_[0, omega], np.r_[peak, exact]
    found = kl.fourier_transform(k, omega / scale, dim) / scale**dim
    np.testing.assert_allclose(found, exact, rtol=1e-7, atol=1e-7 * exact[-3])


@pytest.mark.parametrize(
    ("kappa", "exact"),
    [
        (lambda r: np.sin(r) / r, [1, 1, 0.5, 0]),
        (lambda r: (1 - np.cos(r)) / r**2, [1, 0.7, 0, 0]),
    ],
)
def test_a_tail_that_oscillates_has_its_true_transform(kappa, exact):
    found = kl.fourier_transform(kl.Radial(kappa), [0, 0.3, 1, 2])
    np.testing.assert_allclose(found / np.sqrt(np.pi / 2), exact, atol=1e-7)


def test_a_jump_far_out_in_a_slow_tail_counts():
    slow = kl.Radial(lambda r: (1 + r**2) ** -0.5)
    exact = np.sqrt(2 / np.pi) * (special.k0(1) + 1e-3 * np.sin(1e5))
    assert kl.fourier_transform(slow + 1e-3 * kl.Box(1e5), 1) == pytest.approx(exact, abs=1e-8)


def test_a_formula_whose_round_off_would_show_is_refused():
    with pytest.raises(ValueError, match="may be round-off"):
        kl.fourier_transform(kl.Radial(lambda r: (1 - np.cos(r)) / r**2 * np.exp(-200 * r)), 0)


def test_the_test_says_that_it_tapered():
    assert "Gaussian of width 50" in str(kl.fourier_test(kl.Radial(lambda r: 1 / (1 + r**2))))


def test_a_tapered_cosine_is_two_gaussian_peaks():
    result = kl.fourier_test(kl.Radial(np.cos))
    peaks = [kl.fourier_transform(kl.Gaussian(result.taper), result.omega - w) for w in (1, -1)]
    np.testing.assert_allclose(result.spectrum, np.mean(peaks, axis=0), atol=1e-7)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(
    ("make", "dim", "lowest", "where"),
    [
        (kl.Box, 1, -0.173327, 4.4934),
        (lambda s: stretched(kl.Box().kappa, s), 1, -0.173327, 4.4934),
        (kl.Triangle, 2, -0.00349304, 6.7807),
        (lambda s: stretched(lambda r: np.exp(-(r**2.05)), s), 1, -9.16074e-4, 5.5779),
    ],
)
def test_reference_candidates_are_refuted_at_any_scale(make, dim, lowest, where, scale):
    result = kl.fourier_test(make(scale), dim)
    assert result.refuted
    assert result.spectrum.min() == pytest.approx(lowest * scale**dim, rel=1e-5, abs=0)
    assert result.omega[result.spectrum.argmin()] * scale == pytest.approx(where, abs=1e-3)
    assert (np.diff(result.omega) > 0).all()


@pytest.mark.parametrize(
    ("k", "dim"),
    [
        (kl.Radial(np.cos), 2),
        (kl.Radial(lambda r: 1 / (1 + r**4)), 1),
        (kl.Radial(lambda r: 1 + r**2), 1),
        (kl.Radial(lambda r: r), 1),
        (kl.Radial(lambda r: -1), 1),
        (kl.Radial(lambda r: 1) + kl.Box(1e-5), 3),
        (kl.Gaussian() + 0.01 * kl.Box(1e-3), 1),
        (kl.Box(), 20),
        (Step(), 1),
        (kl.Custom(lambda x, y: math.dist(x, y) <= 1), 2),
        (kl.Radial(lambda r: (1 + r**3) ** (-1 / 3)), 3),  # a tall peak's errors hide the lobe
        (kl.Radial(lambda r: (1 + r**3) ** (-1 / 3)), 10),
        (kl.Gaussian(1e4) + kl.Radial(lambda r: r <= 1), 3),
        (kl.Radial(lambda r: np.exp(-(r**2)) - 0.01), 1),  # the first taper cuts off the fault
        (kl.Radial(lambda r: np.exp(-(r**2)) - 1e-7 / np.sqrt(1 + r)), 2),
    ],
)
def test_other_invalid_candidates_are_refuted(k, dim):
    assert str(kl.fourier_test(k, dim)).startswith(f"Not a kernel in dimension {dim}")


@pytest.mark.parametrize("scale", [1e-6, 3e5])
@pytest.mark.parametrize(
    ("kappa", "dim"),
    [
        (np.cos, 1),
        (special.j0, 2),
        (lambda r: np.sin(r) / r, 3),
        (lambda r: (1 - np.cos(r)) / r**2, 1),  # round-off near 0
        (lambda r: 1, 3),
        (lambda r: 0, 1),
        (lambda r: (1 + r**2) ** -0.1, 3),
        (lambda r: np.exp(-(r**0.3)), 1),
        (lambda r: np.exp(-r / 1e5) * np.cos(r), 1),
        (lambda r: np.maximum(1 - r, 0), 1),
        (lambda r: np.maximum(1 - r, 0) ** 2, 3),
        (lambda r: (1 - r**2) * np.exp(-(r**2) / 2), 1),
    ],
)
def test_valid_profiles_are_never_accused(kappa, dim, scale):
    result = kl.fourier_test(stretched(kappa, scale), dim)
    assert not result.refuted
    assert str(result).startswith("No violation found up to")


@pytest.mark.parametrize(
    ("k", "dim"),
    [
        (kl.Periodic(1), 1),
        (kl.Periodic(1e-6, 0.05), 2),
        (kl.Periodic(1e6, 100), 1),
        (kl.Periodic(2) * kl.Gaussian(5), 1),
        (kl.Periodic(0.7, 0.005) * kl.Gaussian(20), 1),  # spikes that slip between nodes
        (kl.Periodic(128.27, 0.0123) * kl.Gaussian(561.8), 1),
        (kl.Matern(2.5), 100),
        (Cosine(), 1),
        (kl.Custom(lambda x, y: math.cos(x[0] - y[0])), 1),
        (kl.Custom(lambda x, y: 1 / math.cosh(x[0] - y[0])), 1),  # OverflowError far out
        (kl.Radial(lambda r: (1 - r**2) / (1 + r**2) ** 2), 1),  # a negative tail, and k̃(0) = 0
        (kl.Box() + kl.Radial(lambda r: 1.0 * (r > 1)), 1),  # invalid parts, a constant sum
    ],
)
def test_valid_kernels_are_never_accused(k, dim):
    assert not kl.fourier_test(k, dim).refuted
    if k.proved and dim == 1:  # the numbers must agree without knowing the proof
        assert not kl.fourier_test(kl.Radial(k.radial_profile(1))).refuted


@pytest.mark.parametrize(
    ("k", "reason"),
    [
        (kl.Tanh(), "not translation invariant"),
        (kl.Gaussian() * kl.Min(), "not translation invariant"),
        (kl.Custom(lambda x, y: np.exp(-abs(x - y).sum())), "direction"),
        (kl.Box() * kl.AnisotropicGaussian(1, np.diag([1, 2])), "direction"),
        (kl.Periodic(1) + kl.Gaussian(), "direction"),
        (
            kl.Custom(lambda x, y: np.exp(-np.sum((x - y) ** 2)) + 1e-6 * np.tanh(x[1] * y[1])),
            "invariant",
        ),
    ],
)
def test_other_kernels_are_sent_to_find_counterexample(k, reason):
    with pytest.raises(ValueError, match=f"{reason}.*find_counterexample"):
        kl.fourier_test(k, 2)
    with pytest.raises(ValueError, match=f"{reason}.*find_counterexample"):
        kl.fourier_transform(k, 1, 2)


def test_an_anisotropic_gaussian_has_a_transform_and_passes():
    k, step = kl.AnisotropicGaussian(0.5, [[2, 1], [1, 3]]), 0.2
    x = step * np.mgrid[-40:41, -40:41].reshape(2, -1).T
    omega = np.array([[0, 0], [1, 2], [1, -2]])
    direct = np.cos(omega @ x.T) @ k(x, [[0, 0]])[:, 0] * step**2 / (2 * np.pi)
    np.testing.assert_allclose(kl.fourier_transform(k, omega, 2), direct)
    for result in (kl.fourier_test(k), kl.fourier_test(k, 2)):
        assert (result.refuted, result.dim) == (False, 2)
    with pytest.raises(ValueError, match="rows of 2 numbers"):
        kl.fourier_transform(k, [1, 2], 2)
    with pytest.raises(ValueError, match="2 × 2, but dim is 3"):
        kl.fourier_test(k, 3)


@pytest.mark.parametrize("dim", [2, 3, 10])
def test_a_tall_peak_does_not_hide_a_lobe_known_in_closed_form(dim):
    assert kl.fourier_test(kl.Gaussian(1e4) + kl.Box(), dim).refuted


def test_frequencies_come_in_many_forms():
    k = kl.Laplacian()
    expected = (1 + np.array([0, 25.0])) ** -1.5
    forms = [[0, -5], [[0], [5]], [[0, 0], [3, 4]], np.uint8([0, 5]), pd.Series(np.float32([0, 5]))]
    for omega in forms:
        np.testing.assert_allclose(kl.fourier_transform(k, omega, dim=2), expected)
    assert np.shape(kl.fourier_transform(k, 5, dim=2)) == ()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((np.exp, 1), "kernel object"),
        ((kl.Precomputed(np.eye(2)), 1), "vectors of numbers"),
        ((kl.Box(), [1, np.nan]), "missing value"),
        ((kl.Box(), []), "empty"),
        ((kl.Box(), [[1, 2]]), "2 columns"),
        ((kl.Box(), 1, 0), "dim must be"),
        ((kl.Box(), 1, 1.5), "dim must be"),
        ((kl.Box(), 1, 21), "up to dimension 20"),
        ((kl.Gaussian(1e6), 0, 100), "overflows"),
        ((kl.Radial(lambda r: (1 - r) ** 1.5), 1), "undefined"),
        ((kl.Radial(lambda r: np.nan), 1), "undefined"),
        ((kl.Radial(np.exp), 1), "overflows"),
        ((kl.Radial(lambda r: np.exp(-r) / r), 1), "not integrable"),
        ((kl.Radial(lambda r: 1 / (1 + r**2) + 1e-12 * (1 + r) ** -0.8), 0), "does not settle"),
        ((kl.Radial(np.cos), 1), "does not die away"),
        ((kl.Radial(lambda r: 1 / (1 + r**2)), [1, 0], 2), "does not settle at ω = 0"),
        ((kl.Radial(lambda r: np.sin(r) / r), 1, 3), "does not settle at ω = 1"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        kl.fourier_transform(*arguments)
