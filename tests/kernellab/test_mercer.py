"""Mercer expansions against closed forms, and against quadrature that shares no nodes with them."""

import pickle

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import eval_hermite, factorial, ive

import kernellab as kl
from kernellab import Interval, Normal, mercer_expansion
from kernellab.solvers import integral_operator

UNIT = Interval(0, 1)


def simpson(measure, n=2001):
    on_interval = isinstance(measure, Interval)
    a, b = (measure.a, measure.b) if on_interval else measure.mean + measure.sd * np.r_[-10, 10]
    x = np.linspace(a, b, n)
    w = np.r_[1, np.tile([4, 2], n // 2)[:-1], 1] * (b - a) / (n - 1) / 3
    if not on_interval:
        w *= np.exp(-0.5 * ((x - measure.mean) / measure.sd) ** 2) / measure.sd / np.sqrt(2 * np.pi)
    return x, w


def assert_close(found, expected, tolerance=1e-6):
    np.testing.assert_allclose(found, expected, rtol=0, atol=tolerance * np.abs(expected).max())


@pytest.fixture
def small_grids(monkeypatch):
    """Give up at 384 nodes, which keeps the tests of giving up quick."""
    monkeypatch.setattr(integral_operator, "_PANELS", (4, 8, 16, 32))


@pytest.mark.parametrize("width", [0.1, 0.3, 1, 10])
@pytest.mark.parametrize(("mean", "sd"), [(0, 1), (-40, 1e-3), (1.7e9, 3600)])
def test_gaussian_under_a_normal_measure(width, mean, sd):
    a, b = 1 / 4, 1 / (2 * width**2)
    A = a + b + np.sqrt(a**2 + 2 * a * b)
    expansion = mercer_expansion(kl.Gaussian(width * sd), Normal(mean, sd))
    assert_close(expansion.eigenvalues, np.sqrt(2 * a / A) * (b / A) ** np.arange(10))


def test_gaussian_eigenfunctions_are_hermite_functions_even_in_the_tails():
    x, j, c = np.linspace(-7, 7, 57)[:, None], np.arange(6), np.sqrt(5) / 4
    scale = (-1.0) ** j * np.sqrt(5**0.25 / (2.0**j * factorial(j)))
    exact = scale * np.exp(-(c - 1 / 4) * x**2) * eval_hermite(j, np.sqrt(2 * c) * x)
    assert_close(mercer_expansion(kl.Gaussian(1), Normal(), 6).eigenfunctions(x), exact)


@pytest.mark.parametrize(("length", "terms"), [(1, 60), (1e-6, 1), (5000, 10)])
def test_min(length, terms):
    omega = (np.arange(terms) + 0.5) * np.pi / length
    x = np.linspace(0, length, 41)
    expansion = mercer_expansion(kl.Min(), Interval(0, length), terms)
    np.testing.assert_allclose(expansion.eigenvalues, omega**-2, rtol=1e-6)
    exact = np.sqrt(2 / length) * np.sin(np.outer(x, omega))
    assert_close(expansion.eigenfunctions(x), exact, 1e-5)
    assert expansion.trace == pytest.approx(length**2 / 2)


@pytest.mark.parametrize("width", [0.02, 0.1, 1, 30])
@pytest.mark.parametrize(("a", "length"), [(0, 1), (-3, 0.01), (1.7e9, 8)])
def test_laplacian_on_an_interval(width, a, length):
    def phase(omega, j):
        return omega + 2 * np.arctan(width * omega) - j * np.pi

    omega = np.array([brentq(phase, 0, 40, args=(j,)) for j in range(1, 11)])
    expansion = mercer_expansion(kl.Laplacian(width * length), Interval(a, a + length))
    assert_close(expansion.eigenvalues, 2 * width * length / (1 + (width * omega) ** 2))


@pytest.mark.parametrize("sigma", [0.1, 0.5, 2])
def test_periodic_kernel_has_bessel_eigenvalues_and_pairs_of_waves(sigma):
    expansion = mercer_expansion(kl.Periodic(3, sigma), Interval(2, 5), terms=8)
    assert_close(expansion.eigenvalues, 3 * ive([0, 1, 1, 2, 2, 3, 3, 4], sigma**-2))
    t = np.linspace(0, 2 * np.pi, 23)
    waves = np.sqrt(2 / 3) * np.c_[np.sin(t), np.cos(t), np.sin(2 * t), np.cos(2 * t)]
    assert_close(expansion.eigenfunctions(2 + 3 * t / (2 * np.pi))[:, 1:5], waves)


@pytest.mark.parametrize("radius", [0.1, 0.137, 0.61])
def test_triangle_whose_kinks_lie_off_the_diagonal(radius):
    k, x = kl.Triangle(radius), (np.arange(1000) + 0.5) / 1000
    assert_close(
        mercer_expansion(k, UNIT).eigenvalues, np.linalg.eigvalsh(k(x))[:-11:-1] / 1e3, 1e-4
    )


@pytest.mark.parametrize(
    ("k", "measure", "exact"),
    [
        (kl.Linear(), Interval(-1, 2), [3]),
        (kl.Linear(), Normal(3, 2), [13]),
        (kl.Polynomial(1, 1), Normal(), [1, 1]),
        (kl.Polynomial(2, 1), Normal(), [2 + 2**0.5, 2, 2 - 2**0.5]),
        (kl.Polynomial(8), Normal(), [2027025]),
        (kl.Box(1), UNIT, [1]),
    ],
)
def test_finite_rank(k, measure, exact):
    expansion, rank, x = mercer_expansion(k, measure, 6), len(exact), np.linspace(0, 1, 7)
    assert_close(expansion.eigenvalues[:rank], exact)
    assert expansion.resolved.tolist() == [j < rank for j in range(6)]
    assert_close(expansion.features(x) @ expansion.features(x).T, k(x))


@pytest.mark.parametrize(
    ("k", "measure", "tolerance"),
    [
        (kl.Gaussian(0.1), UNIT, 1e-6),
        (kl.Gaussian(2), Interval(-1, 3), 1e-5),
        (kl.Gaussian(0.2), Normal(5, 2), 1e-6),
        (kl.Laplacian(0.1), UNIT, 1e-6),
        (kl.Matern(1.5, 0.5), Normal(), 1e-5),
        (kl.Min(), Interval(1, 3), 1e-6),
        (kl.Periodic(1, 0.5), UNIT, 1e-6),
        (kl.Min() + 2 * kl.Gaussian(0.3), UNIT, 1e-6),
        (kl.Triangle(0.37), UNIT, 1e-4),
        (kl.Box(0.73), Interval(0, 4), 1e-3),
    ],
    ids=str,
)
def test_eigenfunctions_are_orthonormal(k, measure, tolerance):
    expansion, (x, w) = mercer_expansion(k, measure), simpson(measure)
    phi = expansion.eigenfunctions(x)
    assert_close(phi.T @ (w[:, None] * phi), np.diag(expansion.resolved * 1.0), tolerance)


@pytest.mark.parametrize(
    ("family", "measure", "widths"),
    [
        (kl.Gaussian, UNIT, (0.05, 3)),
        (kl.Gaussian, Normal(), (0.3, 5)),
        (kl.Laplacian, UNIT, (0.05, 3)),
        (lambda sigma: kl.Matern(2.5, sigma), UNIT, (0.05, 3)),
        (lambda sigma: kl.Periodic(1, sigma), UNIT, (0.2, 3)),
    ],
)
def test_eigenfunctions_keep_their_sign_as_the_width_moves(family, measure, widths):
    x, w = simpson(measure, 101)
    sweep = [mercer_expansion(family(sigma), measure, 8) for sigma in np.geomspace(*widths, 40)]
    phi = np.array([expansion.eigenfunctions(x) for expansion in sweep])
    resolved = np.array([expansion.resolved for expansion in sweep])
    overlap = np.einsum("snj,n,snj->sj", phi[:-1], w, phi[1:])
    assert overlap[resolved[:-1] & resolved[1:]].min() > 0.9


@pytest.mark.parametrize(
    ("family", "widths"),
    [
        (kl.Triangle, (0.51, 0.6)),
        (lambda sigma: kl.Periodic(0.7, sigma), (0.3, 0.55)),
    ],
)
def test_sign_survives_a_first_lobe_that_dwindles(family, widths):
    x, w = simpson(UNIT, 101)
    sweep = [mercer_expansion(family(width), UNIT) for width in np.linspace(*widths, 16)]
    phi = np.array([expansion.eigenfunctions(x) for expansion in sweep])
    overlap = np.einsum("snj,n,snj->sj", phi[:-1], w, phi[1:])
    # Where two eigenvalues cross, an even function takes the place of an odd one: overlap 0.
    assert ((overlap > 0.9) | (np.abs(overlap) < 1e-3))[:, :8].all()


@pytest.mark.parametrize("measure", [lambda a: Interval(a, a + 8), lambda a: Normal(a, 1)])
def test_a_composite_kernel_loses_nothing_at_timestamps(measure):
    k = 2 * kl.Gaussian(1) ** 2 + kl.Gaussian(3) * kl.Periodic(5, 2)
    near, far = (mercer_expansion(k, measure(a), 25) for a in (0, 1.7e12))
    np.testing.assert_allclose(far.eigenvalues, near.eigenvalues, rtol=1e-9)
    assert_close(far.features([1.7e12 + 1]), near.features([1]))


def test_rank_one_at_timestamps_raises_no_alarm():
    expansion = mercer_expansion(kl.Linear(), Interval(1.7e9, 1.7e9 + 8))
    assert expansion.eigenvalues == pytest.approx([8 * (1.7e9 + 4) ** 2] + [0] * 9, rel=1e-12)


def test_measures_keep_python_numbers():
    assert repr(Interval(np.float32(0.5), np.int8(2))) == "Interval(a=0.5, b=2.0)"
    assert repr(Normal(np.float64(1), 2)) == "Normal(mean=1.0, sd=2)"


def test_terms_lost_in_round_off_are_zero_and_reported():
    expansion = mercer_expansion(kl.Gaussian(1), UNIT, 12)
    assert expansion.resolved.tolist() == [True] * 7 + [False] * 5
    assert not expansion.eigenvalues[7:].any()
    assert not expansion.eigenfunctions([0.2, 0.9])[:, 7:].any()
    assert expansion.lowest == 0
    assert "5 unresolved" in str(expansion)
    assert_close(expansion.features([0.2]) @ expansion.features([0.9]).T, np.exp(-0.245))


def test_zero_kernel_has_no_terms():
    expansion = mercer_expansion(0 * kl.Min(), UNIT, 3)
    assert not expansion.resolved.any()
    assert expansion.features([0.5]).tolist() == [[0, 0, 0]]


@pytest.mark.parametrize(
    "k", [kl.Box(1.1), 1 * kl.Box(1.1), kl.Radial(lambda r: r <= 1.1)], ids=str
)
def test_box_is_reported_as_no_kernel(k):
    gap = np.abs(np.subtract.outer(np.arange(400), np.arange(400)))
    cells = np.linalg.eigvalsh(np.clip(110.5 - gap, 0, 1) / 100)  # exact means over 0.01 × 0.01
    expansion = mercer_expansion(k, Interval(0, 4), 8)
    assert_close(expansion.eigenvalues, cells[np.argsort(-np.abs(cells))[:8]], 1e-4)
    assert expansion.lowest == pytest.approx(cells[0], abs=2e-4)
    assert "not a kernel" in str(expansion)
    with pytest.raises(ValueError, match="no feature map"):
        expansion.features([1])


def test_negative_eigenvalue_beyond_the_terms_asked_for():
    expansion = mercer_expansion(kl.Box(), Interval(0, 4), terms=2)
    assert expansion.eigenvalues.min() > 0 > expansion.lowest


@pytest.mark.parametrize("radius", np.geomspace(0.05, 2, 6))
def test_a_valid_kernel_is_not_accused(radius):
    assert mercer_expansion(kl.Triangle(radius), UNIT).lowest == 0
    assert mercer_expansion(kl.Triangle(4 * radius), Normal(), 3).lowest == 0


@pytest.mark.usefixtures("small_grids")
@pytest.mark.parametrize("k", [kl.Gaussian(1e-9), kl.Laplacian(1e-4), kl.Box(1e-5)], ids=str)
@pytest.mark.parametrize("measure", [UNIT, Normal()], ids=str)
def test_far_too_narrow_is_an_error(k, measure):
    with pytest.raises(ValueError, match="too narrow"):
        mercer_expansion(k, measure)


@pytest.mark.usefixtures("small_grids")
@pytest.mark.parametrize("width", [0.02, 0.03, 0.04, 0.05, 0.06, 0.08])
def test_at_the_limit_of_the_grid_eigenvalues_are_right_or_refused(width):
    a, b = 1 / 4, 1 / (2 * width**2)
    A = a + b + np.sqrt(a**2 + 2 * a * b)
    if width <= 0.04:
        with pytest.raises(ValueError, match="too narrow"):
            mercer_expansion(kl.Gaussian(width), Normal())
    else:
        found = mercer_expansion(kl.Gaussian(width), Normal()).eigenvalues
        assert_close(found, np.sqrt(2 * a / A) * (b / A) ** np.arange(10), 1e-4)


@pytest.mark.parametrize(
    "k", [kl.Periodic(1), kl.Radial(lambda r: np.exp(-2 * np.sin(np.pi * r) ** 2))], ids=str
)
def test_a_kernel_that_outruns_the_grid_is_refused(k):
    with pytest.raises(ValueError, match="too narrow"):
        mercer_expansion(k, Interval(0, 365), 3)


@pytest.mark.usefixtures("small_grids")
def test_a_refusal_says_how_many_terms_can_be_had():
    k = kl.Gaussian(0.0005) + 100 * kl.Polynomial(0)
    with pytest.raises(ValueError, match=r"eigenvalue 2 has not settled.*terms=1"):
        mercer_expansion(k, UNIT, 3)
    assert mercer_expansion(k, UNIT, 1).eigenvalues == pytest.approx([100.001253], rel=1e-4)


@pytest.mark.usefixtures("small_grids")
def test_kernel_that_is_not_square_integrable():
    with pytest.raises(ValueError, match="square integrable"):
        mercer_expansion(kl.Radial(lambda r: np.exp(r**2 / 4)), Normal())


def test_own_kernel_the_brownian_bridge():
    expansion = mercer_expansion(kl.Custom(lambda x, y: min(x[0], y[0]) - x @ y), UNIT, 5)
    assert_close(expansion.eigenvalues, (np.pi * np.arange(1, 6)) ** -2)


def test_points_in_any_form_and_pickling():
    expansion = pickle.loads(pickle.dumps(mercer_expansion(kl.Min(), Interval(0, 3), 2)))
    expected = expansion.features([1.0, 2.0])
    for x in ([1, 2], np.uint8([[1], [2]]), np.float32([1, 2])):
        np.testing.assert_array_equal(expansion.features(x), expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Interval(1, 1), "a < b"),
        (lambda: Interval(0, np.inf), "finite"),
        (lambda: Normal(0, 0), "sd must be positive"),
        (lambda: Normal(np.nan), "mean"),
        (lambda: mercer_expansion(min, UNIT), "kernel object"),
        (lambda: mercer_expansion(kl.Custom(min, objects=True), UNIT), "vectors of numbers"),
        (lambda: mercer_expansion(kl.Min(), (0, 1)), "Interval"),
        (lambda: mercer_expansion(kl.Min(), UNIT, 0), "terms"),
        (lambda: mercer_expansion(kl.Min(), UNIT, 2.5), "whole"),
        (lambda: mercer_expansion(kl.Min(), UNIT, 301), "at most"),
        (lambda: mercer_expansion(kl.Min(), Normal()), "negative"),
        (lambda: mercer_expansion(kl.Polynomial(400), Normal()), "overflows"),
        (lambda: mercer_expansion(kl.Custom(lambda x, y: x[0]), UNIT), "not symmetric"),
        (lambda: mercer_expansion(kl.Min(), UNIT).features([np.nan]), "missing"),
        (lambda: mercer_expansion(kl.Min(), UNIT).features([]), "empty"),
        (lambda: mercer_expansion(kl.Min(), UNIT).features([[1, 2]]), "one column"),
    ],
)
def test_bad_input_names_the_cause(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
