"""The Gaussian process against scikit-learn, ridge regression and closed forms."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import multivariate_normal
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process import kernels as theirs
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import kernellab as kl
from kernellab import inputs
from kernellab.estimator import NotFittedError
from kernellab.exercises import gaussian_process as exercises
from kernellab.numerics import linalg

GP = kl.GaussianProcess


@pytest.fixture(params=["scipy", "numpy"])
def either_solver(request, monkeypatch):
    if request.param == "numpy":
        monkeypatch.setattr(linalg, "has_scipy", lambda: False)


def sample(m=30, d=2, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, d))
    return X, np.sin(X.sum(axis=1)) + 0.1 * rng.normal(size=m)


@pytest.mark.usefixtures("either_solver")
@pytest.mark.parametrize("noise", [1e-4, 0.1, 50])
@pytest.mark.parametrize(
    ("kernel", "reference"),
    [
        (kl.Gaussian(0.7), theirs.RBF(0.7)),
        (3 * kl.Matern(1.5, 2), 3 * theirs.Matern(2, nu=1.5)),
        (kl.Polynomial(2, 1), theirs.DotProduct(1) ** 2),
        (kl.Radial(lambda r: np.exp(-r)), theirs.Matern(nu=0.5)),
    ],
)
def test_agrees_with_scikit_learn_and_ridge(kernel, reference, noise):
    (X, y), (new, _) = sample(), sample(11, seed=1)
    model = GP(kernel, noise).fit(X, y)
    other = GaussianProcessRegressor(reference, alpha=noise, optimizer=None).fit(X, y)
    assert_allclose(model.predict(new, True), other.predict(new, True), atol=1e-7)
    assert model.log_marginal_likelihood_ == pytest.approx(other.log_marginal_likelihood_value_)
    ridge = kl.KernelRidge(kernel, noise / len(y)).fit(X, y)
    assert_allclose(model.predict(new), ridge.predict(new), atol=1e-7)


@pytest.mark.usefixtures("either_solver")
def test_min_without_noise_is_the_brownian_bridge():
    model = GP(kl.Min(), 0).fit([1, 3], [2, -2])
    mean, std = model.predict([0, 0.5, 1, 2.5, 7], return_std=True)
    assert_allclose(mean, [0, 1, 2, -1, -2], atol=1e-12)
    assert_allclose(std**2, [0, 0.25, 0, 0.375, 4], atol=1e-12)
    density = multivariate_normal(cov=[[1, 1], [1, 3]]).logpdf([2, -2])
    assert model.log_marginal_likelihood_ == pytest.approx(density)


def test_tiny_noise_on_a_singular_gram_matrix_matches_the_closed_form():
    x, noise = np.array([1.0, 2, 2, 3]), 1e-10
    y = 2 * x + 1e-5 * np.array([2, -1, 0, 0])  # the second part is orthogonal to x
    model = GP(kl.Linear(), noise).fit(x, y)
    assert model.predict([10]) == pytest.approx(20)
    log_det = np.log(18 + noise) + 3 * np.log(noise)
    density = -(4 + 5 + log_det + 4 * np.log(2 * np.pi)) / 2
    assert model.log_marginal_likelihood_ == pytest.approx(density)


@pytest.mark.usefixtures("either_solver")
def test_data_that_disagree_are_averaged_if_there_is_any_noise():
    x, new = [0, 0.7, 0.7, 2], [0, 0.7, 1.3, 2, 4]
    with pytest.raises(kl.RoundOffError, match=r"cannot: points are repeated.*Raise noise"):
        GP(kl.Gaussian(), 0).fit(x, [1, 2, 4, -1])
    model = GP(kl.Gaussian(), 1e-15).fit(x, [1, 2, 4, -1])
    assert_allclose(model.predict(x), [1, 3, 3, -1])
    merged = GP(kl.Gaussian(), 0).fit([0, 0.7, 2], [1, 3, -1])
    assert_allclose(model.predict(new, True), merged.predict(new, True), atol=1e-6)
    assert model.log_marginal_likelihood_ == pytest.approx(-1e15)
    with pytest.raises(AttributeError, match="singular"):
        _ = GP(kl.Gaussian(), 0).fit(x, [1, 3, 3, -1]).log_marginal_likelihood_


@pytest.mark.parametrize("kernel", [kl.Gaussian(3), kl.Linear(), kl.Min()], ids=str)
def test_without_noise_a_mean_that_misses_its_data_is_refused(kernel):
    x = np.linspace(0, 6, 40)
    with pytest.raises(kl.RoundOffError, match="Raise noise"):
        GP(kernel, 0).fit(x, np.cos(3 * x))


@pytest.mark.usefixtures("either_solver")
@pytest.mark.parametrize("kernel", [kl.Gaussian(0.3), kl.Radial(lambda r: np.exp(-5 * r**2))])
def test_dense_and_repeated_exact_data_are_interpolated_in_silence(kernel):
    x, new = np.tile(np.linspace(0, 1, 60), 2), np.linspace(0, 1, 97)
    model = GP(kernel, 0).fit(x, np.sin(5 * x))
    mean, std = model.predict(new, return_std=True)
    assert_allclose(mean, np.sin(5 * new), atol=1e-5)
    assert_allclose(std, 0, atol=1e-5)
    assert model.predict([9], return_std=True)[1] == pytest.approx(1)


def test_beyond_dense_exact_data_the_band_suits_the_mean_that_is_returned():
    """In exact arithmetic the standard deviation would be 7e-7, which these errors far exceed."""
    k, x = kl.Gaussian(0.3), np.linspace(0, 1, 40)
    sections = k(np.linspace(1, 2.5, 16), np.r_[x, 1.5])  # functions of norm 1
    fits = [GP(k, 0).fit(x, g[:-1]).predict([1.5], return_std=True) for g in sections]
    mean, std = np.squeeze(fits).T
    assert std[0] / 2 < abs(sections[:, -1] - mean).max() <= std[0]


def test_the_check_notices_a_determinant_that_underflows():
    def naive(K, y, noise):
        A = K + noise * np.eye(len(y))
        with np.errstate(divide="ignore"):
            return (
                -(y @ np.linalg.solve(A, y) + np.log(np.linalg.det(A) * (2 * np.pi) ** len(y))) / 2
            )

    assert "infinite" in exercises.log_likelihood.check(naive).message


def test_a_zero_kernel_leaves_only_noise():
    model = GP(0 * kl.Gaussian(), 2).fit([0, 1], [1, 3])
    assert_allclose(model.predict([0, 5], return_std=True), 0)
    density = multivariate_normal(cov=2 * np.eye(2)).logpdf([1, 3])
    assert model.log_marginal_likelihood_ == pytest.approx(density)
    assert_allclose(GP(kl.Min(), 0).fit([0], [0]).predict([4], return_std=True), [[0], [2]])


@pytest.mark.usefixtures("either_solver")
@pytest.mark.parametrize("noise", [0, 0.1, 100])
@pytest.mark.parametrize("kernel", [kl.Box(), kl.Tanh(), kl.Gaussian(0.1) + 5 * kl.Box()])
def test_an_indefinite_gram_matrix_is_refused_at_any_noise(kernel, noise):
    with pytest.raises(ValueError, match="indefinite"):
        GP(kernel, noise).fit([1, 2, 3], [1, 0, 2])


def test_a_negative_variance_at_a_new_point_is_refused():
    model = GP(kl.Box(), 0).fit([1, 3], [1, 1])
    with pytest.raises(ValueError, match=r"eigenvalue -0\.414"):
        model.predict([9, 2], return_std=True)


@pytest.mark.parametrize("scale", [1e-60, 1e60])
def test_the_units_of_y_do_not_matter(scale):
    X, y = sample()
    plain = GP(kl.Gaussian(), 0.1).fit(X, y)
    scaled = GP(scale**2 * kl.Gaussian(), scale**2 * 0.1).fit(X, scale * y)
    assert_allclose(np.divide(scaled.predict(X, True), scale), plain.predict(X, True))
    expected = plain.log_marginal_likelihood_ - len(y) * np.log(scale)
    assert scaled.log_marginal_likelihood_ == pytest.approx(expected)


def test_timestamps():
    t, y = np.arange(6.0), [0, 1, 0, 2, 1, 3]
    near, far = (GP(kl.Gaussian(), 0.01).fit(t + t0, y) for t0 in (0, 1.7e9))
    assert_allclose(far.predict(t + 1.7e9 + 0.5, True), near.predict(t + 0.5, True))
    with pytest.raises(kl.RoundOffError, match="centre and scale"):
        GP(kl.Custom(np.dot), 0.01).fit(t + 1.7e9, y)


def test_small_integers_do_not_wrap_around():
    X = np.array([[250, 240, 17], [3, 200, 255]], dtype=np.uint8)
    model = GP(kl.Polynomial(4, 1), 1).fit(X, np.array([1, 200], dtype=np.uint8))
    assert_allclose(model.predict(X), [1, 200])


@given(st.integers(0, 1000), st.integers(2, 20), st.sampled_from([1e-6, 0.01, 3]))
def test_order_is_irrelevant_and_a_point_never_adds_doubt(seed, m, noise):
    (X, y), (new, _) = sample(m, seed=seed), sample(5, seed=seed + 1)
    forwards, backwards, fewer = (
        GP(kl.Matern(2.5), noise).fit(X[rows], y[rows]).predict(new, return_std=True)
        for rows in (slice(None), slice(None, None, -1), slice(1, None))
    )
    assert_allclose(forwards, backwards, atol=1e-7)
    assert (forwards[1] <= fewer[1] + 1e-9).all()


def test_the_standard_deviation_comes_in_blocks():
    model, new = GP(kl.Gaussian(), 0.1).fit(*sample(200)), sample(30_000, seed=1)[0]
    tracemalloc.start()
    mean, std = model.predict(new, return_std=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 16e6  # the whole matrix would take 48 MB
    assert_allclose((mean[::997], std[::997]), model.predict(new[::997], return_std=True))


@pytest.mark.parametrize(
    ("kernel", "noise", "X", "y", "message"),
    [
        (kl.Gaussian(), -1, [0], [0], "noise must not be negative"),
        (kl.Gaussian(), np.nan, [0], [0], "noise must be finite"),
        (kl.Gaussian(), [1, 2], [0, 1], [0, 1], "noise must be a number"),
        ("rbf", 1, [0], [0], "kernel object"),
        (kl.Gaussian(), 1, [], [], "empty"),
        (kl.Gaussian(), 1, [0, 1], [0], "Lengths differ"),
        (kl.Gaussian(), 1, [0, 1], [0, np.nan], "missing value .* y"),
        (kl.Gaussian(), 1, pd.DataFrame({"city": ["a"]}), [0], "column 'city'"),
        (kl.Polynomial(400), 1, [10], [0], "overflows"),
        (kl.Custom(lambda x, y: x[0]), 1, [0, 1], [0, 1], "not symmetric"),
        (kl.Gaussian(), 1, *np.zeros((2, inputs.MAX_POINTS + 1)), "subset"),
    ],
)
def test_bad_input_is_named_and_leaves_no_fit(kernel, noise, X, y, message):
    model = GP(kernel, noise)
    with pytest.raises((TypeError, ValueError), match=message):
        model.fit(X, y)
    with pytest.raises(NotFittedError):
        model.predict([0], return_std=True)
    with pytest.raises(NotFittedError):
        _ = model.log_marginal_likelihood_


def test_prediction_checks_its_arguments():
    X, y = sample()
    table = pd.DataFrame(X, columns=["a", "b"])
    model = GP(kl.Gaussian(), 0.1).fit(table, pd.Series(y))
    with pytest.raises(ValueError, match="'b' is missing"):
        model.predict(table.rename(columns={"b": "c"}), return_std=True)
    with pytest.raises(TypeError, match="return_std"):
        model.predict(X, y)


def test_inputs_are_neither_changed_nor_kept():
    X, y = sample()
    model = GP(kl.Gaussian(), 0.1).fit(X, y[:, None])
    before = model.predict(X, return_std=True)
    assert_allclose(np.c_[X, y], np.column_stack(sample()), rtol=0)
    X[:], y[:] = 0, 0
    model.set_params(kernel=kl.Linear(), noise=5)
    assert_allclose(model.predict(sample()[0], return_std=True), before, rtol=0)


def test_a_search_in_a_pipeline():
    X, y = sample(60)
    grid = {
        "gaussianprocess__kernel": [kl.Gaussian(0.01), kl.Gaussian(1)],
        "gaussianprocess__noise": [100, 0.01],
    }
    pipeline = make_pipeline(StandardScaler(), GP(kl.Linear(), 1))
    best = GridSearchCV(pipeline, grid, cv=3).fit(X, y).best_estimator_
    assert best[-1].get_params(False) == {"kernel": kl.Gaussian(1), "noise": 0.01}
