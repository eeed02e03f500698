"""Chapter 3's keys, computed by another route than the text's."""

import itertools
from functools import cache

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import brentq, minimize_scalar
from scipy.special import erf

import kernellab as kl

STEP = 0.05
LINE = STEP * np.arange(-800, 801)
POINTS = np.arange(60) / 2


def is_psd(K):
    return kl.check_psd(K).is_psd


def transform(k, omega, reach=40):
    """Of an even function on the line that is negligible beyond ``reach``."""
    return np.sqrt(2 / np.pi) * quad(k, 0, reach, weight="cos", wvar=omega, epsabs=1e-11)[0]


def depth(k, dim=1):
    """The deepest lobe, as a percentage of the peak."""
    values = kl.fourier_transform(k, np.linspace(0, 10, 201), dim)
    return -100 * values.min() / values.max()


def power(p):
    return kl.Radial(lambda r: np.exp(-(r**p)))


def box_lobe(radius):
    def spectrum(omega):
        return transform(np.ones_like, omega, radius)

    return minimize_scalar(spectrum, bounds=(2 / radius, 7 / radius))


@cache
def laplacian_twice(x):
    return quad(lambda t: np.exp(-abs(t) - abs(x - t)), -30, 60, points=[0, x])[0]


def test_triangle_spectrum_plane(key):
    line, plane = (kl.fourier_transform(kl.Triangle(), POINTS, dim) for dim in (1, 2))
    dip = depth(kl.Triangle(), 2)
    assert (round(dip, 1), round(depth(kl.Box()), 1)) == (2.1, 21.7)
    same = np.allclose(line / line[0], plane / plane[0], atol=0.01)
    key.holds(1.5 < dip < 2.5, 15 < dip < 25, plane.max() < 0, same)


def test_plane_gaussian_transform(key):
    u, w = np.meshgrid(LINE[::10], LINE[::10])
    f = np.exp(-(u**2 + w**2) / 18)
    key.equals(
        lambda omega: np.sum(f * np.cos(omega * (0.6 * u + 0.8 * w))) / 4 / (2 * np.pi),
        lambda omega: transform(lambda x: np.exp(-(x**2) / 18), omega),
    )


def test_step_energy(key):
    omega = np.arange(0.25, 20_000, 0.5)
    found = 3 * (1 - np.exp(-2j * omega)) / (1j * omega) / np.sqrt(2 * np.pi)
    key.equals(np.sum(abs(found) ** 2), rel=1e-4)  # both signs of ω, in cells of width 0.5


def test_convolved_widths(key):
    def width(f):
        return np.sqrt(LINE**2 @ f / f.sum())

    f, g = (np.exp(-(LINE**2) / (2 * sigma**2)) for sigma in (3, 4))
    key.equals(width(np.convolve(f, g, "same")), width(f) + width(g), width(f * g))


def test_must_be_kernels(key):
    def gram(spectrum):
        column = np.cos(np.outer(POINTS, LINE)) @ spectrum * STEP
        return column[abs(np.subtract.outer(range(60), range(60)))]

    bell, gaussian = power(4)([0, 0.5, 1]), np.exp(-(LINE**2))
    assert np.linalg.eigvalsh(bell)[0].round(3) == -0.157
    assert gram(LINE**2 * gaussian).min() < 0
    key.holds(
        is_psd(gram(np.exp(-(LINE**4)))),
        is_psd(bell),
        is_psd(gram((1 - LINE**2) * gaussian)),
        is_psd(gram(LINE**2 * gaussian)),
    )


def test_the_blurred_box_is_positive_and_no_kernel():
    def k(x):
        return erf((x + 1) / np.sqrt(2)) - erf((x - 1) / np.sqrt(2))

    assert transform(k, 4) < 0 < k(4)
    assert not is_psd(kl.Radial(k)(POINTS))


def test_three_tests_short(key):
    matrix = not is_psd(kl.Box()(np.linspace(0, 1, 35)))
    operator = kl.mercer_expansion(kl.Box(), kl.Interval(0, 1)).lowest < -1e-9
    found = (matrix, operator, kl.fourier_test(kl.Box()).refuted)
    key.holds(*(found == option for option in [(1, 1, 1), (0, 0, 1), (0, 1, 1), (0, 0, 0)]))


def test_cut_further_out(key):
    def is_refuted(R):
        """Two points astride the cut have features too close for their values at 0 to differ so."""
        jump = np.exp(-(R**2) / 2)
        return jump**2 > -2 * np.expm1(-((jump / 10) ** 2) / 2)

    assert np.exp(-12.5) < 4e-6
    assert transform(lambda x: np.exp(-(x**2) / 2), 6, reach=5) < -1e-7
    small, large = ([is_refuted(R) for R in radii] for radii in ([0.01, 0.1, 1], [3, 5, 10, 20]))
    key.holds(not any(large), not any(small), all(small + large))


def test_profile_elsewhere(key):
    corners = np.pi * np.array([(0, 0), (1, 0), (0.5, np.sqrt(0.75))])
    assert np.linalg.eigvalsh(kl.Radial(np.cos)(corners))[0] == pytest.approx(-1)
    k = kl.Radial(lambda r: np.sinc(r / np.pi))
    X = np.random.default_rng(0).normal(size=(100, 4))
    assert is_psd(k(X[:, :3]))
    sphere = X[:, :3] / np.linalg.norm(X[:, :3], axis=1, keepdims=True)
    lattice = np.array(list(itertools.product(range(4), repeat=4)))
    key.holds(*(is_psd(k(points)) for points in (X, X[:, :2], sphere, lattice)))


def test_quartic_lobe(key):
    near, cubic, quartic = (depth(power(p)) for p in (2.05, 3, 4))
    assert [round(near, 2), round(cubic, 1), round(quartic, 1)] == [0.13, 5.7, 10.3]
    key.holds(quartic <= 0, *(0.7 < quartic / guess < 1.4 for guess in (1, 10, 40)))


def test_tail_derivatives(key):
    def far_out(n):
        return quad(lambda omega: omega**n / (1 + omega**8), 1e3, 1e4)[0]

    key.equals(max(n for n in range(10) if far_out(n) < 0.01))


def test_spectral_lump(key):
    """The mass at one frequency is the long-run mean of k times that wave."""
    x = np.arange(-5000, 5000, 0.25)
    k = 1 + 3 * np.cos(2 * x) + np.exp(-(x**2) / 2)
    key.equals(np.mean(k * np.cos(2 * x)), rel=1e-3)


def test_box_lobe_position(key):
    key.equals(lambda s: box_lobe(s).x / box_lobe(1).x, rel=1e-4)


def test_box_lobe_depth(key):
    key.equals(lambda s: box_lobe(s).fun / box_lobe(1).fun)


def test_damped_spectrum(key):
    key.equals(lambda omega: transform(lambda x: np.exp(-x) * np.cos(3 * x), omega))


def test_damped_verdicts(key):
    K = kl.Radial(lambda r: np.exp(-r) * np.cos(3 * r))(POINTS)
    key.holds(is_psd(K), is_psd(K) and K.min() < 0, is_psd(power(4)([0, 0.5, 1])))


def test_gaussian_difference_bound(key):
    def largest(d):
        narrow, wide = (kl.fourier_transform(kl.Gaussian(sigma), POINTS[:8], d) for sigma in (1, 2))
        return brentq(lambda b: np.min(narrow - b * wide), 0, 1)

    key.equals(largest, lambda d: largest(1))


def test_laplacian_convolved(key):
    key.equals(laplacian_twice)


def test_laplacian_convolved_spectrum(key):
    key.equals(lambda omega: transform(laplacian_twice, omega), rel=1e-5)


def test_laplacian_convolved_name(key):
    x = [0, 0.5, 1, 2]
    options = [kl.Laplacian(2), kl.Matern(1.5, 1), kl.Matern(2.5, 5**0.5), kl.Matern(1.5, 3**0.5)]
    key.holds(*(np.allclose(k([0], x)[0], list(map(laplacian_twice, x))) for k in options))
