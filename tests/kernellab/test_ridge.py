"""Kernel ridge regression against closed forms, refits and scikit-learn."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import kernel_ridge, linear_model
from sklearn.base import is_regressor
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import kernellab as kl
from kernellab.numerics import linalg

either_intercept = pytest.mark.parametrize("intercept", [False, True])
tiny_lam = pytest.mark.parametrize("lam", [0, 1e-300, *10.0 ** np.arange(-17, -7)])
REPEATED = np.array([0, 0.7, 0.7, 2]), np.array([1.0, 2, 4, -1])


@pytest.fixture(params=["scipy", "numpy"])
def either_solver(request, monkeypatch):
    if request.param == "numpy":
        monkeypatch.setattr(linalg, "has_scipy", lambda: False)


def sample(m=30, d=2, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, d))
    return X, 3 + np.sin(2 * X[:, 0]) + 0.1 * rng.normal(size=m)


def refitted(kernel, X, y, lam, intercept):
    m = len(y)
    model = kl.KernelRidge(kernel, lam * m / (m - 1), intercept)
    others = ~np.eye(m, dtype=bool)
    guesses = [model.fit(X[rest], y[rest]).predict(X[~rest])[0] for rest in others]
    return np.mean((y - guesses) ** 2)


@pytest.mark.usefixtures("either_solver")
@pytest.mark.parametrize("lam", [1e-7, 1e-3, 10])
@pytest.mark.parametrize(
    ("kernel", "theirs"),
    [
        (kl.Gaussian(0.5), {"kernel": "rbf", "gamma": 2}),
        (kl.Radial(lambda r: np.exp(-(r**2))), {"kernel": "rbf", "gamma": 1}),
        (kl.Polynomial(2, 1), {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
    ],
)
def test_agrees_with_scikit_learn(kernel, theirs, lam):
    (X, y), (new, _) = sample(), sample(seed=1)
    model = kl.KernelRidge(kernel, lam).fit(X, y)
    reference = kernel_ridge.KernelRidge(alpha=lam * len(X), **theirs).fit(X, y)
    assert_allclose(model.predict(new), reference.predict(new), atol=1e-6)
    assert model.b_ == 0


@pytest.mark.usefixtures("either_solver")
@either_intercept
def test_alpha_solves_the_stated_equations(intercept):
    X, y = sample()
    for k, points in (kl.Linear() + kl.Gaussian(), X + 9), (kl.Linear(), 1e6 * X):
        model = kl.KernelRidge(k, 0.01, intercept).fit(points, y)
        assert_allclose(model.predict(points) + 0.3 * model.alpha_, y)
    model = kl.KernelRidge(k := kl.Linear() + kl.Matern(1.5), 0.01, intercept).fit(X + 9, y)
    assert_allclose(k(X + 9) @ model.alpha_ + 0.3 * model.alpha_ + model.b_, y)
    assert (abs(model.alpha_.sum()) < 1e-12) == intercept


@either_intercept
@pytest.mark.parametrize("scale", [1, 1e5])
@pytest.mark.parametrize("lam", [0, 1e-13, 1e-9, 1e-3, 1e6])
def test_linear_kernel_is_linear_ridge(lam, scale, intercept):
    (X, y), (new, _) = sample(), sample(seed=1)
    X, new = scale * (X + 2), scale * new
    reference = linear_model.Ridge(lam * len(X), fit_intercept=intercept, solver="svd").fit(X, y)
    model = kl.KernelRidge(kl.Linear(), lam, intercept).fit(X, y)
    assert_allclose(model.predict(new), reference.predict(new), atol=1e-5)


@pytest.mark.usefixtures("either_solver")
@either_intercept
@tiny_lam
def test_repeated_points_are_averaged(lam, intercept):
    x, y = REPEATED
    model = kl.KernelRidge(kl.Gaussian(), lam, intercept).fit(x, y)
    assert_allclose(model.predict(x), [1, 3, 3, -1], atol=1e-5)
    merged = kl.KernelRidge(kl.Gaussian(), 0, intercept).fit([0, 0.7, 2], [1, 3, -1])
    assert_allclose(model.predict([-1, 1.3]), merged.predict([-1, 1.3]), atol=1e-4)


@pytest.mark.parametrize("lam", [0, 1e-15])
def test_points_that_only_round_off_makes_equal_are_refused(lam):
    x, y = REPEATED[0] + [0, 0, 1e-15, 0], REPEATED[1]
    with pytest.raises(kl.RoundOffError, match="Raise lam"):
        kl.KernelRidge(kl.Gaussian(), lam).fit(x, y)


@either_intercept
@tiny_lam
def test_leave_one_out_with_repeated_points(lam, intercept):
    exact = refitted(kl.Gaussian(), *REPEATED, 0, intercept)
    assert_allclose(kl.leave_one_out(kl.Gaussian(), *REPEATED, [lam], intercept), exact, rtol=1e-5)


@either_intercept
@pytest.mark.parametrize(
    "kernel", [kl.Gaussian(0.5), kl.Laplacian(), kl.Linear(), kl.Polynomial(2, 1), 0 * kl.Linear()]
)
@pytest.mark.parametrize(("m", "repeats"), [(2, 0), (5, 2), (15, 0), (15, 6)])
def test_leave_one_out_equals_refitting(kernel, m, repeats, intercept):
    X, y = sample(m)
    X[:repeats] = X[m - repeats :]
    lams = [0, 1e-15, 1e-6, 0.01, 1e200]
    expected = [refitted(kernel, X, y, lam, intercept) for lam in lams]
    assert_allclose(kl.leave_one_out(kernel, X, y, lams, intercept), expected, rtol=1e-5)


@either_intercept
def test_leave_one_out_when_the_eigenvalues_fade_into_round_off(intercept):
    X, y = sample(40, 1)
    lams = [1e-8, 1e-5, 1e-2]
    expected = [refitted(kl.Gaussian(), X, y, lam, intercept) for lam in lams]
    assert_allclose(kl.leave_one_out(kl.Gaussian(), X, y, lams, intercept), expected, rtol=1e-4)


@either_intercept
def test_leave_one_out_agrees_with_scikit_learn(intercept):
    X, y = sample()
    lams = np.logspace(-4, 1, 6)
    search = linear_model.RidgeCV(lams * len(X), fit_intercept=intercept, store_cv_results=True)
    expected = search.fit(X, y).cv_results_.mean(axis=0)
    assert_allclose(kl.leave_one_out(kl.Linear(), X, y, lams, intercept), expected)


@pytest.mark.usefixtures("either_solver")
@either_intercept
@pytest.mark.parametrize("lam", [0.001, 0.1, 100])
@pytest.mark.parametrize("kernel", [kl.Box(), kl.Tanh(), 0.01 * kl.Gaussian() + kl.Box() ** 2])
def test_an_indefinite_matrix_warns_even_when_the_penalty_hides_it(kernel, lam, intercept):
    x, y = [1, 2, 3], [1, 0, 2]
    with pytest.warns(UserWarning, match="indefinite") as caught:
        model = kl.KernelRidge(kernel, lam, intercept).fit(x, y)
    assert [warning.filename for warning in caught] == [__file__]
    assert abs(model.predict(x)).max() < 1e4
    with pytest.warns(UserWarning, match="indefinite"):
        assert kl.leave_one_out(kernel, x, y, [lam], intercept)[0] > 0


@pytest.mark.filterwarnings("ignore:The Gram matrix is indefinite")
def test_a_penalty_that_cancels_a_negative_eigenvalue_is_refused():
    with pytest.raises(kl.RoundOffError):
        kl.KernelRidge(kl.Box(), (2**0.5 - 1) / 3).fit([1, 2, 3], [1, 0, 2])


def test_an_indefinite_system_is_still_solved():
    with pytest.warns(UserWarning, match="-0.414"):
        model = kl.KernelRidge(kl.Box(), 0.01).fit([1, 2, 3], [1, 0, 2])
    assert_allclose(
        model.alpha_, np.linalg.solve(kl.Box()([1, 2, 3]) + 0.03 * np.eye(3), [1, 0, 2])
    )


@either_intercept
def test_round_off_is_not_called_indefinite(intercept):
    X, y = sample(200, 1)
    own = kl.Radial(lambda r: np.exp(-(r**2) / 2))
    assert np.linalg.eigvalsh(own(X))[0] < 0
    assert kl.KernelRidge(own, 1e-9, intercept).fit(X, y).score(X, y) > 0.9


@pytest.mark.parametrize(
    ("kernel", "X"),
    [
        (kl.Custom(np.dot), 1.7e9 + np.arange(6)),
        (kl.Custom(np.dot), sample(6)[0] * [1e9, 1]),
        (kl.Gaussian(1e8), np.arange(6)),
    ],
)
def test_a_fit_is_refused_when_round_off_hides_the_points(kernel, X):
    with pytest.raises(kl.RoundOffError, match="centre and scale"):
        kl.KernelRidge(kernel, 1e-15, True).fit(X, np.arange(6))


@pytest.mark.parametrize("lam", [0, 1])
@pytest.mark.parametrize(("x", "y"), [([5], [2]), ([0, 0, 0], [1, 2, 3]), ([1, 2, 3], [2, 2, 2])])
@pytest.mark.parametrize("kernel", [kl.Gaussian(), kl.Linear()])
def test_with_nothing_to_learn_the_intercept_is_the_mean(kernel, x, y, lam):
    assert_allclose(kl.KernelRidge(kernel, lam, True).fit(x, y).predict([0, 9]), 2)


def test_timestamps_and_small_integers():
    x, y = np.arange(6), np.array([250, 3, 200, 255, 17, 240], dtype=np.uint8)
    model = kl.KernelRidge(kl.Gaussian(), 0.01, True)
    expected = model.fit(x.astype(float), y.astype(float)).predict(x)
    assert_allclose(model.fit(1.7e9 + x, y).predict(1.7e9 + x), expected)
    assert_allclose(model.fit(x.astype(np.float32), y[:, None]).predict(list(x)), expected)
    assert_allclose(model.fit(pd.Series(x), pd.Series(y)).predict(x[:, None]), expected)


@given(st.integers(0, 99), st.floats(-1e6, 1e6), st.floats(1e-5, 10), st.booleans())
def test_shifting_and_reordering_change_nothing(seed, shift, lam, intercept):
    (X, y), (new, _) = sample(12, seed=seed), sample(5, seed=100)
    order = np.random.default_rng(seed).permutation(12)
    lift = shift if intercept else 0
    moved = X[order] + shift, y[order] + lift
    k = kl.Gaussian()
    model = kl.KernelRidge(k, lam, intercept)
    expected = model.fit(X, y).predict(new)
    assert_allclose(model.fit(*moved).predict(new + shift) - lift, expected, atol=1e-6)
    expected = kl.leave_one_out(k, X, y, lam, intercept)
    assert_allclose(kl.leave_one_out(k, *moved, lam, intercept), expected, rtol=1e-6)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [0, np.nan, 2]}, "missing value"),
        ({"y": [0, np.inf, 2]}, "infinite value in y"),
        ({"y": ["a", "b", "c"]}, "is text"),
        ({"y": [1, 2]}, "Lengths differ"),
        ({"y": np.ones((3, 2, 2))}, "one row per point"),
        ({"X": [], "y": []}, "no points"),
        ({"X": pd.DataFrame({"age": [1, 2, 3], "town": list("abc")})}, "column 'town'"),
        ({"X": np.zeros(20_001), "y": np.zeros(20_001)}, "20,000 points"),
        ({"lam": -1}, "must not be negative"),
        ({"lam": np.nan}, "lam"),
        ({"lam": 1e308}, "must be finite"),
        ({"lam": []}, "lam"),
        ({"intercept": "no"}, "True or False"),
        ({"kernel": "rbf"}, "kernel object"),
        ({"kernel": kl.Polynomial(900, 1)}, "overflows"),
        ({"kernel": kl.Custom(lambda x, y: x[0])}, "not symmetric"),
    ],
)
def test_bad_input_is_named(change, message):
    good = {"kernel": kl.Gaussian(), "X": [0, 1, 2], "y": [0, 1, 2], "lam": 1, "intercept": False}
    kernel, X, y, lam, intercept = (good | change).values()
    with pytest.raises((TypeError, ValueError), match=message):
        kl.KernelRidge(kernel, lam, intercept).fit(X, y)
    with pytest.raises((TypeError, ValueError), match=message):
        kl.leave_one_out(kernel, X, y, lam, intercept)


def test_too_little_to_go_on():
    with pytest.raises(ValueError, match="not fitted"):
        kl.KernelRidge(kl.Linear(), 1).predict([1])
    with pytest.raises(ValueError, match="two points"):
        kl.leave_one_out(kl.Linear(), [1], [1], [1])


def test_columns_must_be_those_at_fit():
    X, y = sample()
    table = pd.DataFrame(X, columns=["a", "b"])
    model = kl.KernelRidge(kl.Gaussian(), 0.01).fit(table, y)
    assert_array_equal(model.predict(table), model.predict(X))
    with pytest.raises(ValueError, match="'b' is missing"):
        model.predict(table.rename(columns={"b": "c"}))
    with pytest.raises(ValueError, match="order"):
        model.predict(table[["b", "a"]])
    with pytest.raises(ValueError, match="2 at fit"):
        model.predict([1, 2])


def test_a_fit_neither_changes_nor_follows_its_inputs():
    X, y = sample()
    model = kl.KernelRidge(kl.Gaussian(), 0.01, True).fit(X, y)
    kl.leave_one_out(kl.Gaussian(), X, y, [0.01], True)
    assert_array_equal(np.c_[X, y], np.c_[sample()])
    before = model.predict(X)
    X[:], y[:] = 0, 0
    model.set_params(kernel=kl.Linear())
    assert_array_equal(model.predict(sample()[0]), before)


def test_a_search_in_a_pipeline():
    X, y = sample(60)
    pipeline = make_pipeline(StandardScaler(), kl.KernelRidge(kl.Linear(), 1, intercept=True))
    kernels = [kl.Linear(), kl.Gaussian(), kl.Gaussian(0.01)]
    grid = {"kernelridge__kernel": kernels, "kernelridge__lam": [1e-4, 10]}
    best = GridSearchCV(pipeline, grid, cv=3).fit(X, y).best_estimator_
    assert is_regressor(best)
    assert best[-1].get_params(False) == {"kernel": kl.Gaussian(), "lam": 1e-4, "intercept": True}


@pytest.mark.parametrize("kernel", [kl.Matern(2.5), kl.Periodic(1), kl.Polynomial(3, 1)])
def test_a_fit_holds_the_gram_matrix_and_one_copy(kernel, monkeypatch):
    monkeypatch.setattr(linalg, "BLOCK_ENTRIES", 2**12)
    model, (X, y) = kl.KernelRidge(kernel, 0.01), sample(500)
    model.fit(X, y)  # so that no import is measured
    tracemalloc.start()
    model.fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2.2 * 8 * 500**2


def test_prediction_runs_in_blocks():
    X, y = sample(300, 1)
    model = kl.KernelRidge(kl.Gaussian(), 0.01).fit(X, y)
    new = np.linspace(-2, 2, 50_000)  # the whole matrix would take 120 MB
    tracemalloc.start()
    predicted = model.predict(new)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    assert_allclose(predicted[::999], kl.Gaussian()(new[::999], X) @ model.alpha_)


@pytest.mark.parametrize("intercept", [False, True])
def test_a_cubic_far_from_the_origin_is_refused_until_it_is_centred(intercept):
    x = np.arange(-4.0, 4)
    model = kl.KernelRidge(kl.Custom(lambda x, y: (x @ y + 1) ** 3), lam=1e-9, intercept=intercept)
    with pytest.raises(kl.RoundOffError, match="centre and scale"):
        model.fit(x + 100, x**3)
    assert model.fit(x, x**3).predict(x) == pytest.approx(x**3, abs=1e-4)
