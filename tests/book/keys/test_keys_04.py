"""Chapter 4's keys, computed by another route than the text's."""

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import minimize_scalar

import kernellab as kl
from kernellab.figures import rkhs as figures

UNIT = np.arange(1, 401) / 400


def least_squared_norm(K, values):
    """Of a function with these values, at points whose Gram matrix is K."""
    return values @ np.linalg.lstsq(K, values, rcond=1e-12)[0]


def squared_norm(k, centres, alpha):
    return kl.RKHSFunction(k, centres, alpha).norm() ** 2


def test_triangle_overlap(key):
    k, (t, dt) = kl.Triangle(1), np.linspace(-2, 3, 5001, retstep=True)
    overlap = k([0, 1.2], t).prod(axis=0).sum() * dt
    assert round(overlap, 2) == 0.09
    zeros = (k([0], [1.2]).item() == 0, overlap == 0)
    key.holds(*(zeros == option for option in [(1, 1), (1, 0), (0, 1), (0, 0)]))


def test_line_remainder(key):
    f, g = np.linalg.cholesky([[9, 2], [2, 4]])
    (s,), (remainder,), *_ = np.linalg.lstsq(g[:, None], f)
    kept = np.linalg.norm(s * g)
    key.equals(remainder, f @ f - (f @ g) ** 2, kept**2, (3 - kept) ** 2, (f - g) @ (f - g))


def test_same_section(key):
    t = np.random.default_rng(0).normal(size=(20, 2))
    ours, *others = kl.Polynomial(2)([(1, 2), (2, 1), (2, 4), (-1, -2)], t)
    same = [np.allclose(ours, other) for other in others]
    key.holds(*same, not any(same))


def test_opposite_bumps(key):
    near, met = (squared_norm(kl.Gaussian(0.8), [0, gap], [1, -1]) for gap in (0.2, 0.01))
    assert round(near, 3) == 0.062
    key.holds(*(round(met, 2) == option for option in [0, 2, 4, -2]))


def test_wider_section_norm(key):
    assert quad(lambda t: kl.Gaussian(2)([0], [t]).item() ** 2, -20, 20)[0] == pytest.approx(
        2 * np.pi**0.5
    )
    narrow, wide = (squared_norm(kl.Gaussian(sigma), [0], [1]) for sigma in (1, 2))
    key.holds(*(wide / narrow == option for option in [2, 0.5, 4, 1]))


def test_inner_from_values(key):
    k, centres = kl.Triangle(2), [0.3, 2.6]
    assert k([1, 2]).tolist() == [[1, 0.5], [0.5, 1]]
    alpha = np.linalg.solve(k([1, 2], centres), [3, -1])
    key.equals(alpha @ k(centres, [1, 2]) @ [2, -1], [3, -1] @ k([1, 2]) @ [2, -1])


def test_which_are_rkhs(key):
    """Does the largest f(1)² / ‖f‖² stay bounded as more of the space is searched?"""

    def among_powers(n):
        return least_squared_norm(1 / (np.add.outer(range(n), range(n)) + 1), np.ones(n))

    in_sequences = [least_squared_norm(np.eye(n), np.eye(n)[0]) for n in (2, 6)]
    assert [among_powers(n) for n in (2, 4, 6)] == pytest.approx([4, 16, 36])
    key.holds(np.ptp(in_sequences) == 0, among_powers(6) < 2 * among_powers(2), among_powers(2) < 5)


def test_riesz_multiples(key):
    squared = quad(np.square, 0, 1)[0]
    key.equals(lambda x, t: x * t / squared)


def test_rkhs_dimension(key):
    x = np.linspace(-2, 2, 9)
    three, two = np.c_[x**0, x, 1 + x], np.c_[1.5**0.5 * (1 + x), (1 - x) / 2**0.5]
    assert three @ three.T == pytest.approx(two @ two.T)
    assert three @ three.T == pytest.approx((2 + x[:, None]) + np.outer(1 + 2 * x, x))
    key.equals(np.linalg.matrix_rank(three @ three.T), three.shape[1])


def test_three_quarter_power(key):
    x = UNIT[1::2] ** 3
    squared = x**0.75 @ np.linalg.solve(kl.Min()(x), x**0.75)
    assert quad(lambda t: t**1.5, 0, 1)[0] == pytest.approx(2 / 5)
    outside = squared > 2
    key.holds(
        outside, outside, *(squared == pytest.approx(option, 0.01) for option in [9 / 8, 2 / 5])
    )


def test_tent_product(key):
    def sinking(h):
        corners, values = [0.5 - h, 0.5, 0.5 + h], np.array([0, h**0.5, 0])
        return round(least_squared_norm(kl.Min()(corners), values), 6)

    wide, narrow = sinking(0.2), sinking(0.01)
    assert narrow == 2
    key.holds(narrow < wide, narrow == wide, narrow > wide)


def test_corner_norms(key):
    """Three values of |x| alone already cost a norm that grows like 1/h."""
    triples = [np.array([-h, 0, h]) for h in (0.1, 0.01)]
    coarse, fine = (least_squared_norm(kl.Gaussian()(x), abs(x)) ** 0.5 for x in triples)
    key.holds(fine > 9 * coarse, fine == pytest.approx(coarse, 0.1), fine < 2 * coarse)


def test_best_split(key):
    first, second = np.outer(UNIT[:9], UNIT[:9]) / np.array([3, 6])[:, None, None]
    assert [least_squared_norm(K, UNIT[:9]) for K in (first, second)] == pytest.approx([3, 6])
    assert minimize_scalar(lambda s: 3 * s**2 + 6 * (1 - s) ** 2).x == pytest.approx(2 / 3)
    key.equals(least_squared_norm(first + second, UNIT[:9]))


def test_project_square(key):
    """The multiple of the section whose slope is nearest to that of x²."""
    t = UNIT - UNIT[0] / 2
    best = minimize_scalar(lambda a: np.mean((2 * t - a * (t < 0.5)) ** 2)).x
    key.equals(best * min(0.5, 0.75), 0.75**2, best * 0.75)


def test_mercer_coordinates(key):
    phi = np.sqrt(2) * np.sin(np.outer(UNIT[9::10], [np.pi, 2 * np.pi]))
    f, K = phi @ [1, 2], phi @ np.diag([1 / 2, 1 / 8]) @ phi.T
    key.equals(least_squared_norm(K, f), np.mean(f**2))


def test_constant_series(key):
    omega = (np.arange(50) + 0.5) * np.pi
    c = np.array([quad(lambda _: 2**0.5, 0, 1, weight="sin", wvar=w)[0] for w in omega])
    few, many = np.cumsum((c * omega) ** 2)[[4, 49]]
    assert (few, many) == pytest.approx((10, 100))
    assert "= 100.000" in figures.norm_from_mercer_series(terms=50, function="1").readout
    key.holds(many == 0, np.isinf(few), many < 3 * few, many == pytest.approx(10 * few))


def test_quadratic_norm(key):
    x = np.array([-1, 0.5, 2])
    xx = np.outer(x, x)

    def under(K):
        return lambda a, b, c: least_squared_norm(K, a + b * x + c * x**2)

    key.equals(under(kl.Polynomial(2, offset=1)(x)), under(1 + xx + xx**2))


def test_opposite_values_norm(key):
    def gram(c):
        return kl.Gaussian()([0, np.sqrt(-2 * np.log(c))])

    y = np.array([1, -1])
    key.equals(
        lambda c: least_squared_norm(gram(c), y),
        lambda c: y @ gram(c) @ y,
        lambda c: least_squared_norm(gram(c), abs(y)),
        lambda c: np.sum(np.linalg.solve(gram(c), y) ** 2),
    )


def test_scaled_kernel_norm(key):
    K = kl.Gaussian()([0, 1, 3])
    key.equals(lambda s: least_squared_norm(s * K, K[0]) ** 0.5)


def test_shifted_min_norm(key):
    x = np.linspace(0, 1, 11)
    key.equals(
        lambda a, b: least_squared_norm(1 + kl.Min()(x), a + b * x),
        lambda a, b: b**2,
        lambda a, b: quad(lambda t: (a + b * t) ** 2 + b**2, 0, 1)[0],
    )
