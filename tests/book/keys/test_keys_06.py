"""Chapter 6's keys, computed by another route than the text's."""

import itertools

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, brentq, minimize

import kernellab as kl
from kernellab import smo
from kernellab.exercises.goals import margins as goals
from kernellab.figures import margins as figures

EIGHT, LABELS = figures.hard_margin.controls["points"].default, np.repeat([1, -1], 4)
STRAY = figures.soft_margin.controls["stray"].default


def rows(x):
    return np.reshape(x, (len(x), -1)).astype(float)


def fit(x, y, C=np.inf):
    """w, b and α."""
    svm = kl.SVM(kl.Linear(), C).fit(rows(x), y)
    return (svm.alpha_ * y) @ rows(x), svm.b_, svm.alpha_


def width(w):
    return 2 / np.linalg.norm(w)


def slack(x, y, w, b):
    return np.maximum(0, 1 - y * (rows(x) @ np.atleast_1d(w) + b)).sum()


def dual(x, y, alpha):
    beta = np.multiply(alpha, y)
    return np.sum(alpha) - beta @ kl.Linear()(rows(x)) @ beta / 2


def moved(place):
    return np.r_[EIGHT[:4], [place], EIGHT[5:]]


def test_band_touches(key):
    w, b, _ = fit(EIGHT, LABELS)
    touched = LABELS[np.isclose(LABELS * (EIGHT @ w + b), 1)]
    assert touched.tolist() == [1, 1, -1]
    key.holds(*(len(touched) == count for count in [1, 2, 3, 4]))


def test_margin_of_given_line(key):
    X, on_line, along = np.array([(3, 1), (1, 3), (2, -1)]), np.array([-1, 2]), np.array([4, -3])
    assert (X @ [3, 4] - 5).tolist() == [8, 10, -3]
    line = on_line + np.outer(np.linspace(-2, 2, 401), along)
    distances = np.linalg.norm(X[:, None] - line, axis=2).min(axis=1)
    least = distances.min()
    key.equals(2 * least, least, 10 * least, distances[0] + distances[2], width([3, 4]))


def test_five_in_the_constraint(key):
    constraints = LinearConstraint([[-1, -1], [7, 1]], lb=5)
    w, b = minimize(lambda z: z[0] ** 2 / 2, [9, -30], constraints=constraints, tol=1e-12).x
    assert [w, -b / w] == pytest.approx([5 / 3, 4])
    margin = 2 * np.abs(np.array([1, 7]) + b / w).min()
    key.equals(margin, 5 * margin, w * margin, width(w), margin / 2)


def test_bound_in_millimetres(key):
    before, after = (
        np.linalg.norm(X, axis=1).max() / width(fit(np.r_[X, -X], np.r_[LABELS, -LABELS])[0])
        for X in (EIGHT, 10 * EIGHT)
    )
    key.holds(*np.isclose(after / before, [1, 0.1, 10, 100]))


def test_multipliers_that_bound(key):
    x, y = [1, 2, 4], [-1, 1, 1]
    (w,), b, _ = fit(x, y)
    values = [dual(x, y, alpha) for alpha in [(2, 1, 0), (2, 1, 1), (2, 3, -1), (2, 2, 0)]]
    assert [w, b, *values] == pytest.approx([2, -3, 3, -4, 4, 2])
    key.holds(*(value <= w**2 / 2 + 1e-9 for value in values))


def test_margin_ceiling(key):
    """Two points whose optimum is either end of the range."""

    def distance(optimum):
        return brentq(lambda D: dual([0, D], [-1, 1], fit([0, D], [-1, 1])[2]) - optimum, 0.3, 1)

    key.equals(distance(8), distance(12.5), distance(4), distance(8) / 2)


def test_multiplier_half_margin(key):
    (w, _, alpha), (new_w, _, new) = fit(EIGHT, LABELS), fit(moved((0.8, -0.6)), LABELS)
    assert new_w == pytest.approx(2 * w)
    assert (alpha * LABELS) @ moved((0.8, -0.6)) == pytest.approx(w / 2)
    assert [alpha[4], new[4]] == pytest.approx([0.625, 2.5])
    key.holds(*np.isclose(new[4] / alpha[4], [0.5, 1, 2, 4]))


def test_two_support_vectors_are_left_in_a_region():
    for place in itertools.product([-0.6, -0.5, -0.4], [0.5, 0.6, 0.7]):
        assert goals.two_support_vectors.check(points=moved(place))
        assert np.flatnonzero(fit(moved(place), LABELS)[2] > 1e-9).tolist() == [0, 4]
    assert not goals.two_support_vectors.check(points=moved((0.5, 0.8)))  # too narrow
    assert not goals.two_support_vectors.check(points=0.9 * moved((-0.5, 0.5)))


def test_pair_that_gains(key):
    x, y, alpha = np.array([1, 2, -2, -4]), np.array([1, 1, -1, -1]), np.array([0, 1, 1, 0]) / 8
    assert (y - x * ((alpha * y) @ x)).tolist() == [0.5, 0, 0, 1]
    moves = 1e-3 * y * (np.eye(4)[[3, 0, 1, 0]] - np.eye(4)[[1, 2, 2, 3]])
    key.holds(*(new.min() >= 0 and dual(x, y, new) > dual(x, y, alpha) for new in alpha + moves))


def test_which_cost_is_hard(key):
    low, high, thirty = (figures.soft_solution(C, STRAY)[3] for C in (0.003, 100, 30))
    assert low.max() < 1 <= thirty.min()
    key.holds(low.min() >= 1, high.min() >= 1, high.min() < 1)


def test_outlier_breaks_even(key):
    y = np.repeat([-1, 1, -1], [4, 4, 1])

    def points(z):
        return np.repeat([-1, 1, z], [4, 4, 1])

    z = brentq(lambda z: slack(points(z), y, 1, 0) - slack(points(z), y, 0, -1), 1, 100)
    assert [fit(points(z + h), y, 1e3)[0][0] for h in (-0.1, 0.1)] == pytest.approx(
        [1, 0], abs=1e-6
    )
    assert [slack(points(100), y, 1, 0), slack(points(100), y, 0, -1)] == [101, 8]
    key.equals(z)


def test_cost_after_rescaling(key):
    x, y = np.array([0, 0.01, 0.02]), np.array([-1, -1, 1])
    (w,), *_ = fit(x, y, 800)

    def cost(scale, copies):
        data = np.tile(scale * x, copies), np.tile(y, copies)
        return brentq(lambda C: scale * fit(*data, C)[0][0] - w, 1, 900)

    key.equals(cost(10, 4), cost(1, 4), cost(10, 1), cost(1, 1))


def test_a_range_of_costs_leaves_a_bounded_point_and_no_mistake():
    passed = [C for C in (0.003, 1, 11, 12, 15, 22, 24) if goals.bounded_without_mistake.check(C=C)]
    assert passed == [12, 15, 22]
    assert 0 < figures.soft_solution(15, STRAY)[3][0] < 1
    assert not goals.bounded_without_mistake.check(stray=[[2, 2]])


def test_two_mistakes_imply(key):
    """An option fails if it fails on some data with two mistakes."""
    truths = []
    for x, y in [
        ([0, 0.01, 0.02] * 2, [-1, -1, 1] * 2),
        ([0, 1, 2, 3, 10], [-1, -1, 1, 1, -1]),
        ([0, 0.01, 0.02, 0.03, 0.04, 0.05], [-1, -1, 1, -1, 1, 1]),
    ]:
        (w,), b, alpha = fit(x, y, 1000)
        scores = y * (w * np.array(x) + b)
        assert np.sum(scores <= 0) == 2
        fewest = min(np.sum(np.where(np.greater(x, cut), 1, -1) != y) for cut in x)
        on_edges = np.allclose(scores[(alpha > 1e-6) & (scores > 0)], 1)
        truths.append([np.isclose(alpha, 1000).sum() >= 2, fewest > 0, fewest != 1, on_edges])
    scores = figures.soft_solution(0.03, STRAY)[3]
    assert np.sum((scores > 0) & (scores < 1)) > 3
    key.holds(*np.all(truths, axis=0))


def test_offsets_of_two_points(key):
    x, y, offsets = [1, 3], np.array([-1, 1]), np.linspace(-2, 2, 81)
    w, _, alpha = fit(x, y, 0.1)
    totals = np.array([slack(x, y, w, b) for b in offsets])
    best = offsets[np.isclose(totals, totals.min())]
    assert [*alpha, *w, best[0], best[-1]] == pytest.approx([0.1, 0.1, 0.2, -1.2, 0.4])
    key.equals(np.ptp(best))


def test_smo_primal_course(key):
    J, G = np.transpose([state[3:] for state in figures._history(0.1)])
    assert (np.diff(J[:5]) < 0).all()  # the opening settings do not tell
    assert np.r_[J[4:6], (J - G)[4:6]].round(4).tolist() == [0.5299, 0.5663, 0.026, 0.0471]
    assert np.round([G[5] - G[4], J[5] - J[4]], 3).tolist() == [0.015, 0.036]
    rises, widens = np.diff(J).max() > 0, np.diff(J - G).max() > 0
    key.holds(widens, rises and not widens, not rises)


def test_smo_step_by_hand(key):
    X, start = np.array([[1.0, 2], [0, 0]]), np.array([0.2, 0.3])
    problem = smo.Dual(X @ X.T, np.ones(2), 1, X @ X.T @ start + [2, 0], start)
    assert problem.step() == (0, 1)
    key.equals(problem.alpha[0], 0.2 + 2 / 5, problem.alpha[0] - 0.2)


def test_two_points_multiplier(key):
    key.equals(lambda D: fit([1 + D, 1], [1, -1])[2][0])


def test_two_points_offset(key):
    def offset(r, s, D):
        u = (r**2 + s**2 - D**2) / (2 * r)
        return fit([(r, 0), (u, np.sqrt(s**2 - u**2))], [1, -1])[1]

    key.equals(offset, lambda r, s, D: offset(s, r, D))


def test_two_points_margin(key):
    key.equals(lambda D: width(fit([1 + D, 1], [1, -1])[0]))


def test_turns_hard_cost(key):
    """Scale the figure's points until their margin is exactly 0.29."""
    X, y = np.r_[STRAY, figures._CLOUD], figures._CLOUD_Y
    w, _, alpha = fit(X, y)
    assert round(alpha.max(), 1) == 23.0
    alpha = fit(X * 0.29 / width(w), y)[2]
    key.equals(alpha.max(), alpha.sum(), alpha.max() / 4)


def test_square_fourth_multiplier(key):
    X, y = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)]), np.array([1, 1, -1, -1])
    equations, w = np.r_[X.T * y, [y], np.eye(4)[:1]], fit(X, y)[0]
    key.equals(*(lambda t, i=i: np.linalg.solve(equations, [*w, 0, t])[i] for i in (3, 2)))


def test_gap_to_distance(key):
    """No feasible α is farther than √ε, and two points can be that far."""

    def distance_and_gap(x, y, alpha, C):
        w = (alpha * y) @ rows(x)
        primal = w @ w / 2 + C * slack(x, y, w, 0)
        return np.linalg.norm(w - fit(x, y, C)[0]), primal - dual(x, y, alpha)

    rng = np.random.default_rng(0)
    for _ in range(20):
        alpha = np.tile(rng.uniform(0, 0.1, 4), 2)
        distance, gap = distance_and_gap(rng.normal(size=(8, 2)), LABELS, alpha, 0.1)
        assert distance**2 <= gap

    def attained(epsilon):
        x = np.array([1, -1]) * epsilon**-0.5
        distance, gap = distance_and_gap(x, np.array([1, -1]), np.zeros(2), epsilon / 2)
        assert gap == pytest.approx(epsilon)
        return distance

    key.equals(attained)


def test_closest_in_blue_hull(key):
    """The closest points lie on segments between two points of a class."""
    t = np.linspace(0, 1, 11)[:, None]
    blue, orange = (
        np.concatenate([p + t * (q - p) for p, q in itertools.combinations(X, 2)])
        for X in (EIGHT[:4], EIGHT[4:])
    )
    closest = blue[np.linalg.norm(blue[:, None] - orange, axis=2).min(axis=1).argmin()]
    assert closest == pytest.approx([1.6, -0.2])
    key.equals(closest[0])
