"""Chapter 7's keys, computed by another route than the text's."""

import itertools
from functools import cache

import numpy as np
import pytest

import kernellab as kl
from kernellab.figures import svm as figures

RADII = np.linspace(0, 16, 160_001)


def fit(data, r, C):
    X, y = data
    return kl.SVM(kl.AnisotropicGaussian(r, np.cov(X.T)), C).fit(X, y)


def errors(sets, r, C):
    """The training and test errors, in per cent, as a read-out rounds them."""
    svm = fit(sets[0], r, C)
    return [round(100 * float(np.mean(svm.predict(X) != y)), 1) for X, y in sets]


@cache
def count(m, d):
    """Cover's count, by adding one point at a time."""
    return 2 if 1 in (m, d) else count(m - 1, d) + count(m - 1, d - 1)


def labellings(X):
    W = np.random.default_rng(0).standard_normal((20_000, X.shape[1]))
    return len(np.unique((W @ X.T > 0) @ 2 ** np.arange(len(X))))


def test_cover_offset(key):
    shares = [count(m, 6) / 2**m for m in (10, 11, 12, 20)]
    assert np.round(shares, 3).tolist() == [0.746, 0.623, 0.5, 0.032]
    key.holds(*(share == count(10, 5) / 2**10 == 0.5 for share in shares))


def test_five_points_separable(key):
    angles = 2 * np.pi * np.arange(5) / 5
    X = np.c_[np.cos(angles), np.sin(angles)]
    key.equals(labellings(np.c_[X, np.ones(5)]), labellings(X), count(5, 4), 2**5)


def test_two_point_multiplier(key):
    def multiplier(s):
        X = [[1, 0], [s, np.sqrt(1 - s**2)]]
        return kl.SVM(kl.Linear(), np.inf).fit(X, [1, -1]).alpha_[0]

    key.equals(multiplier)


def test_middle_point_kernels(key):
    """The outer points have the same label, so some f must be lower at the middle than at both."""
    x = np.array([-1.0, 0, 1])

    def separates(K):
        values = np.array(list(itertools.product([-1, 0, 1], repeat=3))) @ K
        return np.any(np.minimum(values[:, 0], values[:, 2]) > values[:, 1] + 1e-9)

    xx, periodic = np.outer(x, x), np.cos(2 * np.pi * np.subtract.outer(x, x))
    key.holds(*map(separates, [xx**3, xx**2, periodic, kl.Gaussian(100)(x)]))


def test_peel_perfect_fit(key):
    training, test = errors(figures.peel_data(), 0.1, 1000)
    assert training == 0
    assert errors(figures.peel_data(), 0.5, 0.1) == [11.5, 12.1]
    key.holds(*(round(test) == option for option in [1, 12, 19, 50]))


def test_third_point_support(key):
    def svm(*more):
        return kl.SVM(kl.Gaussian(1), np.inf).fit([0, 1, *more], [-1, 1] + [1] * len(more))

    assert svm().decision_function([1.5, 10]) == pytest.approx([1.42, 0], abs=0.005)
    near, far = (svm(x).alpha_[2] > 1e-9 for x in (1.5, 10))
    key.holds(far and not near, near and not far, near and far, not near and not far)


def test_two_kinds_bayes_error(key):
    joint = {(0, 1): 0.8 * 0.9, (0, -1): 0.8 * 0.1, (1, 1): 0.2 * 0.3, (1, -1): 0.2 * 0.7}
    rules = itertools.product([1, -1], repeat=2)
    wrong = [sum(p for (x, y), p in joint.items() if rule[x] != y) for rule in rules]
    key.equals(min(wrong), wrong[0])


def test_the_peel_goal_quotes_its_test_error():
    assert errors(figures.peel_data(), 0.7, 0.02)[1] == 11.2


def test_spirals_raise_cost(key):
    data, (new, _) = figures.spiral_data(0.1)
    low, high = (fit(data, 0.1, C).decision_function(new) for C in (0.01, 0.2))
    still = np.allclose(high, 20 * low)
    key.holds(still, not still, not still)


def test_linear_spirals_support(key):
    X, y = kl.datasets.spirals()
    svm = kl.SVM(kl.Linear(), 1).fit(X, y)
    used = len(svm.support_)
    assert (np.sum(svm.predict(X) != y), used) == (66, 167)
    key.holds(used <= 3, 10 < used < 30, used == 66, used > 100)


@pytest.mark.parametrize("sigma", [0.1, 1, 10])
def test_a_cost_of_two_over_m_is_always_too_small(sigma):
    """Two tight clusters far apart are the worst case."""
    y = np.repeat([-1, 1], 5)
    svm = kl.SVM(kl.Gaussian(sigma), 2 / 10).fit(20 * y + np.arange(10) / 100, y)
    assert svm.alpha_ == pytest.approx(0.2)


def test_best_of_hundred_settings(key):
    """Whatever is predicted at three new points, average over all their labels."""
    tosses = np.array(list(itertools.product([-1, 1], repeat=3)))
    (error,) = {np.mean(tosses != predicted) for predicted in tosses}
    assert round(np.sqrt(0.42 * 0.58 / 200), 3) == 0.035
    key.equals(error)


def test_gamma_new_units(key):
    x = np.array([0, 0.3])
    score = kl.Gaussian(sigma=np.sqrt(1 / (2 * 2)))(x)[0, 1]
    key.equals(-np.log(score) / (10 * x[1]) ** 2)


def test_line_labellings(key):
    def produced(m):
        cuts = np.arange(-1, m) + 0.5
        return len({tuple(w * (np.arange(m) - cut) > 0) for w in (-1, 1) for cut in cuts})

    key.equals(produced)


def test_spirals_narrow_error(key):
    key.equals(errors(figures.spiral_data(0.1), 0.05, 0.05)[1] / 100)


def test_spirals_wide_error(key):
    training, test = errors(figures.spiral_data(0.1), 0.5, 0.05)
    key.equals(training / 100, test)


def test_spirals_cure(key):
    tried = [errors(figures.spiral_data(0.1), r, C) for r in (0.05, 0.5) for C in (10, 1000)]
    assert tried[:2] == [[0, 1.5]] * 2
    narrow, wide = [0, 0] in tried[:2], tried[2] == [0, 0]
    key.holds(narrow and not wide, wide and not narrow, narrow and wide, not narrow and not wide)


def test_patients_share(key):
    key.equals(*(count(80, d) / 2**80 for d in (51, 50, 52)))


def density(sd):
    """That of N(0, sd² I) in the plane, at each of RADII."""
    return np.exp(-((RADII / sd) ** 2) / 2) / (2 * np.pi * sd**2)


def test_rare_pulp_radius(key):
    key.equals(lambda p: RADII[p * density(0.5) > (1 - p) * density(2)].max() ** 2, rel=1e-3)


def test_rare_pulp_threshold(key):
    key.equals(np.min(density(2) / (density(2) + density(0.5))))


def test_rare_pulp_error(key):
    def error(p):
        least = np.minimum(p * density(0.5), (1 - p) * density(2))
        return np.sum(2 * np.pi * RADII * least) * RADII[1]

    key.equals(error)


def narrow(p, n):
    return kl.SVM(kl.Gaussian(0.01), np.inf).fit(np.arange(p + n), [1] * p + [-1] * n)


def test_narrow_limit_multiplier(key):
    key.equals(lambda p, n: narrow(p, n).alpha_[0], lambda p, n: narrow(p, n).alpha_[-1], rel=1e-4)


def test_narrow_limit_value(key):
    key.equals(lambda p, n: narrow(p, n).decision_function([0.5])[0], rel=1e-4)


def test_peel_support_bound(key):
    alpha = fit(kl.datasets.orange_peel(), 0.5, 0.1).alpha_
    used, at_bound = np.mean(alpha > 0), np.mean(np.isclose(alpha, 0.1))
    key.equals(used, at_bound, used - at_bound)
