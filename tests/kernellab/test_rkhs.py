"""RKHSFunction against closed forms, explicit features and the laws of an inner product."""

import operator
import pickle

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import quad

import kernellab as kl
from kernellab.inputs import RoundOffError
from kernellab.numerics.linalg import BLOCK_ENTRIES
from kernellab.rkhs import RKHSFunction

KERNELS = [kl.Gaussian(0.7), kl.Laplacian(2), kl.Min(), kl.Linear(), kl.Polynomial(3, 1)]
COMBINE = [operator.add, operator.sub, RKHSFunction.inner]
coordinates = st.integers(0, 16).map(lambda i: i / 8)  # apart, so that every norm has its digits
points = st.tuples(coordinates, coordinates)
terms = st.lists(
    st.tuples(points, st.integers(-30, 30).map(lambda i: i / 8)), min_size=1, max_size=6
)
kernels = st.sampled_from(KERNELS)


def build(k, pairs):
    return RKHSFunction(k, *zip(*pairs, strict=True))


@given(kernels, terms, points)
def test_reproducing_property(k, pairs, x):
    f, section = build(k, pairs), RKHSFunction(k, [x], [1])
    value = pytest.approx(sum(a * k([c], [x]).item() for c, a in pairs), abs=1e-9)
    assert f([x]).item() == value
    assert f.inner(section) == value
    assert ((f + section).norm() ** 2 - (f - section).norm() ** 2) / 4 == value


@given(kernels, terms, terms)
def test_cauchy_schwarz_and_the_triangle_inequality(k, first, second):
    f, g = build(k, first), build(k, second)
    assert f.inner(g) ** 2 <= (f.norm() ** 2 + 1e-9) * (g.norm() ** 2 + 1e-9)
    assert (f + g).norm() <= f.norm() + g.norm() + 1e-5


@given(kernels, terms, terms, st.floats(-3, 3), points)
def test_algebra_is_pointwise_and_the_inner_product_is_bilinear(k, first, second, c, x):
    f, g = build(k, first), build(k, second)
    assert (c * f - g)([x]) == pytest.approx(c * f([x]) - g([x]), abs=1e-9)
    assert (f * c + g).inner(g) == pytest.approx(c * g.inner(f) + g.norm() ** 2, abs=1e-8)


def test_linear_kernel_gives_the_norm_of_the_weights_whatever_the_centers():
    f = RKHSFunction(kl.Linear(), [[1, 0], [0, 1]], [3, 4])
    g = RKHSFunction(kl.Linear(), [[3, 4]], [1])
    assert (f.norm(), g.norm(), f.inner(g), (f - g).norm()) == (5, 5, 25, 0)


def test_norm_under_min_is_the_integral_of_the_squared_slope():
    f = RKHSFunction(kl.Min(), [0.2, 0.5, 0.9], [1, -3, 0.5])
    energy, _ = quad(
        lambda t: (f.coefficients @ (t < f.centers[:, 0])) ** 2, 0, 1, points=f.centers
    )
    assert f.norm() ** 2 == pytest.approx(energy)


@pytest.mark.parametrize("c", [np.float64(2), np.float32(2), np.int64(2), np.uint8(2), 2])
def test_numpy_numbers_scale_from_either_side(c):
    f = RKHSFunction(kl.Gaussian(), [0], [-1.5])
    assert (c * f)(0).tolist() == (f * c)(0).tolist() == [-3]


def test_shared_terms_cancel_exactly():
    rng = np.random.default_rng(0)
    f = RKHSFunction(kl.Gaussian(), rng.normal(size=30), 1e6 * rng.normal(size=30))
    small = RKHSFunction(kl.Gaussian(), [5], [1e-9])
    assert (f - f).norm() == 0
    assert (f + small - f).norm() == pytest.approx(1e-9, rel=1e-12, abs=0)


@pytest.mark.parametrize("scale", [1e-30, 1, 1e30])
def test_round_off_is_told_from_a_candidate(scale):
    x = np.linspace(0, 1, 40)
    _, vectors = np.linalg.eigh(kl.Gaussian()(x))
    nearly_zero = [RKHSFunction(kl.Gaussian(), x, scale * a) for a in vectors.T[:25]]
    assert any(f.inner(f) < 0 for f in nearly_zero)
    for f in nearly_zero:
        with pytest.raises(RoundOffError, match="terms cancel"):
            f.norm()
    with pytest.raises(ValueError, match=r"negative.*Box.*not positive semidefinite"):
        RKHSFunction(kl.Box(), [1, 2, 3], scale * np.array([1, -1, 1])).norm()


def test_a_difference_of_two_sections_is_right_until_it_is_refused():
    def norm(h):
        return RKHSFunction(kl.Gaussian(), [0, h], [1, -1]).norm()

    for h in np.geomspace(1, 4e-5, 30):
        exact = float(mpmath.sqrt(-2 * mpmath.expm1(-(h**2) / 2)))
        assert norm(h) == pytest.approx(exact, rel=1e-6, abs=0)
    for h in 1e-6, 1e-9, 1e-200:
        with pytest.raises(RoundOffError):
            norm(h)


FAR = 1e8 + np.arange(3)


@pytest.mark.parametrize(
    ("k", "centers", "alpha", "squared"),
    [
        (kl.Linear(), FAR, [1, -1, 0], 1),
        (3 * kl.Polynomial(2, 0.3), FAR, [1, -2, 1], 12),
        (kl.Polynomial(2, 0.3), 1e8 + np.arange(4), [1, -3, 3, -1], 0),
        (kl.Linear() + kl.Gaussian(), FAR, [1, -1, 0], 3 - 2 * np.exp(-0.5)),
        (kl.Substrings(2) + kl.Polynomial(0), ["aba", "bab"], [0.1, -0.1], 0),
        (kl.Gaussian(), [1, 1], [0.1, -0.1], 0),
        (kl.Min(), [0], [1], 0),
    ],
)
def test_a_norm_whose_terms_cancel_is_found_another_way(k, centers, alpha, squared):
    for unit in 1, 2.0**-900:
        norm = (unit * RKHSFunction(k, centers, alpha)).norm()
        assert norm == pytest.approx(unit * squared**0.5, rel=1e-7, abs=0)


@pytest.mark.parametrize("k", [kl.Polynomial(40), kl.ArcCosine() ** 40])
def test_a_norm_that_underflows_is_not_called_zero(k):
    with pytest.raises(RoundOffError, match="underflow"):
        RKHSFunction(k, [1e-5], [1]).norm()


def test_a_slight_violation_is_still_reported():
    k, x = kl.Radial(lambda r: np.exp(-(r**2.05))), [0, 0.1, 0.2]
    with pytest.raises(ValueError, match=r"-0\.0003037 is negative"):
        RKHSFunction(k, x, np.linalg.eigh(k(x))[1][:, 0]).norm()


@pytest.mark.parametrize("combine", COMBINE)
def test_functions_of_different_spaces_do_not_combine(combine):
    f = RKHSFunction(kl.Gaussian(1), [0], [1])
    with pytest.raises(ValueError, match="kernels differ"):
        combine(f, RKHSFunction(kl.Gaussian(2), [0], [1]))
    with pytest.raises(ValueError, match="Dimensions differ"):
        combine(f, RKHSFunction(kl.Gaussian(1), [[0, 0]], [1]))
    with pytest.raises(TypeError):
        combine(f, 1)


def test_columns_are_checked_and_survive_the_algebra():
    table = pd.DataFrame({"age": [1, 2], "size": [0.5, 3]})
    f = RKHSFunction(kl.Linear(), table, pd.Series([1, 2]))
    unnamed = RKHSFunction(kl.Linear(), [[0, 0]], [1])
    assert f(table).tolist() == f(table.to_numpy()).tolist() == [8.25, 29.5]
    for g in [f, 2 * f, f + unnamed, unnamed - f]:
        with pytest.raises(ValueError, match="'size' is missing"):
            g(table.rename(columns={"size": "mass"}))
    for combine in COMBINE:
        with pytest.raises(ValueError, match="order"):
            combine(f, RKHSFunction(kl.Linear(), table[["size", "age"]], [1, 2]))


def test_large_problems_run_in_blocks():
    sizes = []

    def profile(r):
        sizes.append(r.size)
        return np.ones_like(r)

    f = RKHSFunction(kl.Radial(profile), np.arange(1000), np.ones(1000))
    assert f(np.zeros(2000)).tolist() == [1000] * 2000
    assert f.norm() == 1000
    assert max(sizes) <= BLOCK_ENTRIES


def test_timestamps_and_small_integers():
    f = RKHSFunction(kl.Gaussian(), [1.7e9], [1])
    assert f(1.7e9 + np.arange(3)) == pytest.approx(np.exp([0, -0.5, -2]))
    g = RKHSFunction(kl.Polynomial(4, 1), np.uint8([[250, 240, 17]]), np.uint8([200]))
    assert (g + g).norm() == pytest.approx(400 * 120390**2)
    assert (-g).coefficients.tolist() == [-200]


def test_a_function_owns_its_arrays_pickles_and_prints():
    centers, alpha = np.array([1.0, 3.0]), np.array([2.0, -1.0])
    f = RKHSFunction(kl.Min(), centers, alpha)
    centers[:] = alpha[:] = 0
    assert pickle.loads(pickle.dumps(f)).inner(f) == 3
    assert str(f) == "A function of 2 terms α_i k(x_i, ·) in dimension 1, with k = Min()."
    with pytest.raises(ValueError, match="read-only"):
        f.coefficients[0] = 1


HUGE = RKHSFunction(kl.Gaussian(), [0, 0], [1e308, 1e308])


@pytest.mark.parametrize(
    ("attempt", "error", "cause"),
    [
        (lambda: RKHSFunction(np.exp, [0], [1]), TypeError, "kernel object"),
        (lambda: RKHSFunction(kl.Min(), [], []), ValueError, "centers is empty"),
        (lambda: RKHSFunction(kl.Min(), [0, 1], [1]), ValueError, "Lengths differ"),
        (lambda: RKHSFunction(kl.Min(), [np.nan], [1]), ValueError, "NaN.*centers"),
        (lambda: RKHSFunction(kl.Min(), [0], ["a"]), ValueError, "coefficients.*text"),
        (lambda: RKHSFunction(kl.Min(), [[0, 1]], [1])([0, 1]), ValueError, "Dimensions differ"),
        (lambda: RKHSFunction(kl.Polynomial(400), [9], [1]).norm(), ValueError, "overflows"),
        (lambda: RKHSFunction(kl.Min(), [1], [1e200]).norm(), ValueError, "overflows"),
        (lambda: HUGE(0), ValueError, "overflows"),
        (lambda: HUGE + HUGE, ValueError, "overflows"),
        (lambda: 2 * HUGE, ValueError, "overflows"),
        (lambda: np.nan * HUGE, ValueError, "finite"),
        (lambda: HUGE * HUGE, TypeError, "unsupported"),
        (lambda: np.ones(2) * HUGE, TypeError, "unsupported"),
    ],
)
def test_bad_input_names_its_cause(attempt, error, cause):
    with pytest.raises(error, match=cause):
        attempt()
