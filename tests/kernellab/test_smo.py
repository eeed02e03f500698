"""The SVM's solver finds the optimum, judged without the solver's own bookkeeping."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from sklearn.svm import SVC

import kernellab as kl
from kernellab import smo
from kernellab.numerics import linalg

KERNELS = [
    kl.Gaussian(0.1),
    kl.Gaussian(1),
    kl.Gaussian(30),
    kl.Laplacian(2),
    kl.Matern(2.5),
    kl.Periodic(3),
    kl.Linear(),
    kl.Linear() + 2 * kl.Gaussian(),
    kl.Min(),
    kl.Polynomial(0),
    kl.Polynomial(4, offset=1),
]
seeds = st.integers(0, 10**6)


def awkward_points(seed):
    """Often with duplicates (whose labels may conflict), low rank or a rare class."""
    rng = np.random.default_rng(seed)
    n, d = rng.choice([2, 5, 30, 120]), rng.choice([1, 2, 10])
    X = np.abs(rng.normal(size=(n, d)))
    X = [X, X[rng.integers(1 + n // 3, size=n)], X.round(), X[:, :1] * X[0]][rng.integers(4)]
    score = X[:, 0] + rng.choice([0, 0.3, 10]) * rng.normal(size=n)
    y = np.where(score > np.quantile(score, rng.choice([0.5, 0.95])), 1.0, -1.0)
    y[score.argmax()], y[score.argmax() - 1] = 1, -1
    return X, y


def clouds(seed, n=40):
    y = np.resize([1.0, -1, -1], n)
    return np.random.default_rng(seed).normal(size=(n, 2)) + y[:, None] / 2, y


def objectives(K, y, C, alpha, b):
    f = K @ (y * alpha)
    half_norm = (y * alpha) @ f / 2
    return half_norm + C * np.maximum(0, 1 - y * (f + b)).sum(), alpha.sum() - half_norm


def assert_optimal(kernel, X, y, size):
    K = kernel(X)
    C = size / (K.max() or 1)
    svm = kl.SVM(kernel, C).fit(X, y)
    alpha, margin = svm.alpha_, y * svm.decision_function(X)
    assert 0 <= alpha.min() <= alpha.max() <= C
    assert abs(alpha @ y) <= 1e-12 * alpha.sum()
    assert (margin[alpha < C] >= 1 - 1e-6).all()
    assert (margin[alpha > 0] <= 1 + 1e-6).all()
    primal, dual = objectives(K, y, C, alpha, svm.b_)
    assert abs(primal - dual) <= 1e-8 * primal
    assert svm.duality_gap_ <= 1e-8


@given(seeds, st.sampled_from(KERNELS), st.floats(-8, 6))
def test_kkt_conditions(seed, kernel, log_size):
    assert_optimal(kernel, *awkward_points(seed), 10**log_size)


@pytest.mark.parametrize("scipy", [True, False])
@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_the_gap_closes_at_the_largest_c_promised(kernel, scipy, monkeypatch):
    monkeypatch.setattr(linalg, "has_scipy", lambda: scipy)
    for seed in range(12):
        assert_optimal(kernel, *awkward_points(seed), 0.999e6)


@pytest.mark.parametrize("C", [1e6, 1e10, 1e30, np.inf])
def test_a_huge_c_does_not_magnify_round_off_on_separable_points(C):
    x = np.random.default_rng(0).normal(size=200)
    svm = kl.SVM(kl.Laplacian(2), C).fit(x, x > 1)
    assert svm.duality_gap_ <= 1e-8
    assert np.abs(svm.decision_function(x)).min() == pytest.approx(1)


@pytest.mark.parametrize("seed", range(3))
def test_hundreds_of_points_on_the_margin_do_not_add_up_to_a_gap(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=500)
    assert_optimal(kl.Laplacian(60), x, np.sign(x + 0.02 * rng.normal(size=500)), 0.99e6)


def test_nor_do_more_than_a_thousand():
    rng = np.random.default_rng(0)
    x = rng.normal(size=2000)
    assert_optimal(kl.Laplacian(30), x, np.sign(x + 0.02 * rng.normal(size=2000)), 0.99e6)


@given(seeds, st.sampled_from(KERNELS[:8]), st.floats(-3, 3), st.sampled_from([1, -1e4, 1.7e9]))
def test_shifting_and_reordering_the_points_changes_nothing(seed, kernel, log_c, shift):
    X, y = clouds(seed)
    X = np.round(1024 * X) / 1024  # so that the shift itself is exact
    order = np.random.default_rng(seed).permutation(len(y))
    f = kl.SVM(kernel, 10**log_c).fit(X, y).decision_function(X / 2)
    moved = kl.SVM(kernel, 10**log_c).fit(X[order] + shift, y[order])
    assert_allclose(moved.decision_function(X / 2 + shift), f, atol=1e-6)


@pytest.mark.parametrize("C", [0.01, 1, 30])
@pytest.mark.parametrize("kernel", [kl.Gaussian(), kl.Linear(), kl.Polynomial(2, 1)], ids=repr)
def test_agrees_with_scikit_learn(kernel, C):
    X, y = clouds(1, n=80)
    ours, theirs = kl.SVM(kernel, C).fit(X, y), SVC(kernel=kernel, C=C, tol=1e-8).fit(X, y)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=2e-3)
    assert ours.b_ == pytest.approx(theirs.intercept_[0], abs=1e-3)
    assert set(ours.support_) == set(theirs.support_)


@pytest.mark.parametrize("C", [0.1, 10, 1e4])
def test_agrees_with_a_general_optimiser(C):
    X, y = clouds(2, n=20)
    Q = kl.Laplacian()(X) * np.outer(y, y)
    best = minimize(
        lambda a: a @ Q @ a / 2 - a.sum(),
        np.zeros(20),
        jac=lambda a: Q @ a - 1,
        bounds=[(0, C)] * 20,
        constraints={"type": "eq", "fun": lambda a: a @ y},
        method="SLSQP",
        options={"ftol": 1e-14, "maxiter": 500},
    )
    assert_allclose(kl.SVM(kl.Laplacian(), C).fit(X, y).alpha_, best.x, atol=1e-4)


def test_each_step_moves_one_pair_and_climbs_between_true_bounds():
    X, y = clouds(3, n=15)
    K = kl.Gaussian()(X)
    dual, optimum = smo.Dual(K, y, C=2), smo.solve(K, y, C=2).value()
    for _ in range(1000):
        alpha, value = dual.alpha, dual.value()
        if (pair := dual.step(1e-6)) is None:
            break
        assert set(np.flatnonzero(dual.alpha != alpha)) == set(pair)
        assert value < dual.value() <= optimum + 1e-12 <= dual.primal_value() + 2e-12
        expected = objectives(K, y, 2, dual.alpha, dual.offset())
        assert_allclose((dual.primal_value(), dual.value()), expected)
    assert dual.gap() < 1e-5


def test_the_offset_is_the_best_one_even_before_the_optimum():
    X, y = clouds(4)
    K = kl.Gaussian()(X)
    dual = smo.Dual(K, y, C=1)
    for _ in range(5):
        dual.step()
    others = [objectives(K, y, 1, dual.alpha, b)[0] for b in np.linspace(-3, 3, 601)]
    assert dual.primal_value() <= min(others) + 1e-12


def test_a_solver_that_makes_no_progress_ends_and_is_refused(monkeypatch):
    monkeypatch.setattr(smo.Dual, "step", lambda self, tolerance: (0, 1))
    with pytest.raises(kl.RoundOffError):
        kl.SVM(kl.Gaussian()).fit(*clouds(0))
