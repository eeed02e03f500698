"""Ridge regression and Gaussian processes against 200-digit arithmetic: right, or refused."""

from contextlib import suppress

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer, load_wine

import kernellab as kl

x = np.linspace(0, 6, 40)
mpf = np.frompyfunc(mpmath.mpf, 1, 1)


def gaussian(sigma):
    return lambda X: np.frompyfunc(mpmath.exp, 1, 1)(
        -((X[:, None] - X) ** 2).sum(axis=2) / (2 * sigma**2)
    )


def test_a_huge_constant_does_not_blur_the_rest_of_the_kernel():
    model = kl.GaussianProcess(kl.Gaussian() + 1e10 * kl.Polynomial(0), 1e-4)
    assert model.fit(x, 1e5 + np.sin(3 * x)).predict([0.3]) - 1e5 == pytest.approx(0.7891, abs=1e-4)


def test_a_trend_through_timestamps_does_not_either():
    t, y = 1.7e9 + np.arange(12), np.sin(np.arange(12))
    model = kl.GaussianProcess(kl.Linear() + kl.Gaussian(), 1e-2).fit(t, y)
    assert model.predict(t[2:3]) == pytest.approx(0.906, abs=1e-3)


def test_a_penalty_lost_in_round_off_is_refused_with_a_cure_that_works():
    with pytest.raises(kl.RoundOffError, match=r"Gaussian\(sigma=10\).*Raise lam"):
        kl.KernelRidge(kl.Gaussian(10), 1e-15).fit(x, np.sin(3 * x))
    with pytest.raises(kl.RoundOffError, match="at λ = 1e-15"):
        kl.leave_one_out(kl.Gaussian(10), x, np.sin(3 * x), [0, 1e-15, 1e-9])
    kl.KernelRidge(kl.Gaussian(10), 1e-9).fit(x, np.sin(3 * x)).predict([0.3, 20])


def test_a_fit_answers_where_it_can_and_names_the_point_where_it_cannot():
    model = kl.KernelRidge(kl.Gaussian(), 0).fit(x, np.sin(3 * x))
    assert model.predict([0.3]) == pytest.approx(np.sin(0.9), abs=1e-5)
    with pytest.raises(kl.RoundOffError, match="at point 1 of X"):
        model.predict([0.3, 8])


M = 12
RNG = np.random.default_rng(0)
U, V = np.r_[RNG.uniform(0, 6, M), 0.3, 6.5, 9], RNG.normal(size=M + 3)
Y = 1e3 + np.sin(U[:M]) + 0.2 * V[:M]
TABLES = {
    "near zero": U[:, None],
    "years": 2000 + U[:, None],
    "timestamps": 1.7e9 + U[:, None],
    "a small column": np.c_[1e6 * U, V],
}
KERNELS = {
    kl.Gaussian(10): gaussian(10),
    kl.Gaussian(1e9): gaussian(1e9),
    kl.Gaussian() + 1e10 * kl.Polynomial(0): lambda X: gaussian(1)(X) + 10**10,
    2 * (kl.Linear() + kl.Gaussian()): lambda X: 2 * (X @ X.T + gaussian(1)(X)),
    kl.Polynomial(3, 1): lambda X: (X @ X.T + 1) ** 3,
    kl.Linear() * kl.Gaussian(3): lambda X: X @ X.T * gaussian(3)(X),
}


@mpmath.workdps(200)
def truth(k, X, shift, intercept):
    """Predictions, variances, the leave-one-out error and log p(y). A huge constant frees b."""
    K = KERNELS[k](mpf(X)) + 10**100 * intercept
    A = mpmath.matrix(K[:M, :M].tolist()) + shift * mpmath.eye(M)
    G = np.array((A**-1).tolist())
    alpha = G @ Y
    log_p = -(Y @ alpha + mpmath.log(mpmath.det(A)) + M * np.log(2 * np.pi)) / 2
    variances = K.diagonal() - np.sum(K[:, :M] @ G * K[:, :M], axis=1)
    left_out = np.mean((alpha / G.diagonal()) ** 2)
    return (K[:, :M] @ alpha).astype(float), variances.astype(float), float(left_out), float(log_p)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("k", KERNELS, ids=str)
def test_every_answer_is_right(k, table):
    X, answers = TABLES[table], []

    def holds(attempt, right, **close):
        with suppress(kl.RoundOffError):
            assert_allclose(attempt(), right, **close)
            answers.append(right)

    def tried(shift, intercept):
        mean, variances, left_out, log_p = truth(k, X, shift, intercept)
        lam, close = shift / M, {"rtol": 3e-4, "atol": 3e-4 * np.ptp(Y)}
        ridge, process = kl.KernelRidge(k, lam, intercept), kl.GaussianProcess(k, shift)
        features = kl.FeatureRidge(kl.Nystroem(k, M), lam, intercept)
        for i in slice(M + 1), slice(M + 1, None):
            holds(lambda i=i: ridge.fit(X[:M], Y).predict(X[i]) - 1e3, mean[i] - 1e3, **close)
        holds(lambda: features.fit(X[:M], Y).predict(X[:M]) - 1e3, mean[:M] - 1e3, **close)
        holds(lambda: kl.leave_one_out(k, X[:M], Y, lam, intercept), left_out, rtol=5e-3)
        if not intercept:
            holds(lambda: process.fit(X[:M], Y).predict(X) - 1e3, mean - 1e3, **close)
            holds(lambda: process.fit(X[:M], Y).predict(X, True)[1], variances**0.5, **close)
            if hasattr(process, "log_marginal_likelihood_"):
                assert process.log_marginal_likelihood_ == pytest.approx(log_p, 1e-3, 1e-2)

    for shift in 1e-14, 1e-9, 1e-3:
        for intercept in False, True:
            tried(shift, intercept)
    if table in ("near zero", "years"):
        assert len(answers) >= 9  # nearly all that the largest shift asks


YEARS = np.linspace(1960, 2020, 300)
ORDINARY = {
    "wine": load_wine(return_X_y=True),
    "cancer": tuple(part[::3] for part in load_breast_cancer(return_X_y=True)),
    "years": (YEARS, 0.02 * (YEARS - 1960) ** 2 + np.sin(YEARS)),
}


@pytest.mark.parametrize("table", ORDINARY)
@pytest.mark.parametrize(
    "k", [kl.Linear() + kl.Gaussian(2), kl.Polynomial(2, 1), kl.Linear(), kl.Gaussian(300)], ids=str
)
def test_ordinary_unscaled_tables_are_fitted(k, table):
    X, y = ORDINARY[table]
    assert kl.leave_one_out(k, X, y, np.logspace(-6, 0, 4), True).min() < 2 * y.var()
    assert kl.KernelRidge(k, 1e-6, True).fit(X, y).score(X, y) > 0.5
    assert kl.FeatureRidge(kl.Nystroem(k, 50), 1e-4, True).fit(X, y).score(X, y) > 0.5
    mean, std = kl.GaussianProcess(k, 0.01).fit(X, y).predict(X, return_std=True)
    assert_allclose(mean, kl.KernelRidge(k, 0.01 / len(y)).fit(X, y).predict(X), atol=1e-3)
    assert 0 < std.min() <= std.max() < 0.10001
    assert kl.KernelPCA(k, 1).fit(X).variances_ > 0


CANCELLING = kl.Custom(lambda x, y: (1 + x @ y) ** 2 - 1 - 2 * (x @ y))
EXPANDED = kl.Custom(lambda x, y: np.exp(-(x @ x + y @ y - 2 * x @ y) / 2))


@pytest.mark.parametrize(
    ("formula", "kernel", "X"),
    [(CANCELLING, kl.Polynomial(2), x / 100), (EXPANDED, kl.Gaussian(), x + 2000)],
)
def test_no_estimator_accuses_a_formula_that_cancels(formula, kernel, X):
    def results(k):
        y = np.sin(3 * x)
        yield from kl.GaussianProcess(k, 0.01).fit(X, y).predict(X, return_std=True)
        yield kl.KernelRidge(k, 1e-3).fit(X, y).predict(X)
        yield kl.SVM(k).fit(X, y > 0).decision_function(X)
        yield kl.KernelPCA(k, 1).fit(X).variances_

    for ours, right in zip(results(formula), results(kernel), strict=True):
        assert_allclose(ours, right, atol=1e-4 * abs(right).max())


def test_a_formula_whose_round_off_would_decide_the_fit_is_refused():
    with pytest.raises(kl.RoundOffError, match="does not cancel"):
        kl.KernelRidge(EXPANDED, 1e-3).fit(x + 1e7, np.sin(3 * x))
    with pytest.raises(kl.RoundOffError, match="Raise lam"):
        kl.KernelRidge(EXPANDED, 1e-12).fit(x + 2000, np.sin(9 * x))


@pytest.mark.parametrize(
    ("f", "X"),
    [
        (lambda x, y: abs(x - y) <= 1, [0, 0.6, 1.2]),
        (lambda x, y: abs(x - y) <= 1, [0, 1, 2]),
        (lambda x, y: np.exp(-(abs(x - y) ** 2.0001)), x),
    ],
)
def test_a_real_failure_is_still_reported_by_a_fit(f, X):
    with pytest.warns(UserWarning, match="not a kernel"):
        kl.KernelRidge(kl.Custom(f), 0.1).fit(X, np.sin(X))


@pytest.mark.parametrize(
    ("k", "X"),
    [
        (kl.Substrings(1), ["a", "b", "ab"]),
        (kl.Periodic(2), [0, 1, 2]),
        (kl.Custom(np.dot), [1, 2, 3]),
        (kl.Precomputed(np.outer([1, 2, 3], [1, 2, 3])), [0, 1, 2]),
    ],
)
def test_no_penalty_on_a_singular_matrix_gives_least_squares(k, X):
    K, y = k(X), [1, 2, 4]
    assert_allclose(kl.KernelRidge(k, 0).fit(X, y).predict(X), K @ np.linalg.pinv(K) @ y)


@pytest.mark.parametrize(
    ("k", "X"),
    [
        (kl.Gaussian(1e9), [0, 1, 2]),
        (kl.Gaussian() * kl.Periodic(5), [0, 1e-9, 2]),
        (kl.Custom(np.dot), [[1e9, 0], [2e9, 1], [3e9, 0]]),
    ],
)
def test_no_penalty_is_refused_where_the_matrix_only_seems_singular(k, X):
    with pytest.raises(kl.RoundOffError, match="Raise lam"):
        kl.KernelRidge(k, 0).fit(X, [1, 5, 4])


@pytest.mark.parametrize("lam", [0.1, 1e-15])
def test_round_off_does_not_become_a_feature(lam):
    i = np.arange(12)
    X = np.c_[2000 + i, np.cos(3 * i), 1.7e9 + 86400 * (i * 7 % 12)]
    with pytest.raises(kl.RoundOffError, match="entre and scale"):
        kl.FeatureRidge(kl.Nystroem(kl.Polynomial(3, 1), 12), lam).fit(X, np.sin(2 * i))
