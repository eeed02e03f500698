"""Columns of very different sizes: the exact answer, found with fractions, or else a refusal."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

import kernellab as kl

M = 12
RNG = np.random.default_rng(0)
RATES = RNG.uniform(0.03, 0.07, M + 3)
Y = 40 * RATES[:M] + 0.05 * RNG.normal(size=M)
PRICES = RNG.uniform(1, 3, M + 3)
TABLES = {
    "prices of 1e5": np.c_[1e5 * PRICES, RATES],
    "prices of 1e8": np.c_[RATES, 1e8 * PRICES],
    "a repeated column": np.c_[1e5 * PRICES, RATES, 1e5 * PRICES],
}
EXPLICIT = {kl.Linear(): 0, kl.Polynomial(1, 1): 1, kl.Linear() + 4 * kl.Polynomial(0): 4}
exact = np.vectorize(Fraction, otypes=[object])
every_table = pytest.mark.parametrize("table", TABLES)
either_intercept = pytest.mark.parametrize("intercept", [False, True])


def solve(A, B):
    """A⁻¹B and det A, by elimination without rounding."""
    T, det = np.c_[A, B], 1
    for i in range(len(A)):
        det *= T[i, i]
        T[i] /= T[i, i]
        T[np.arange(len(A)) != i] -= np.outer(np.delete(T[:, i], i), T[i])
    return T[:, len(A) :], det


def truth(X, offset, shift, intercept=False):
    """Predictions, variances, the leave-one-out error and log p(y). A huge constant frees b."""
    K = exact(X) @ exact(X).T + offset + 10**60 * intercept
    G, det = solve(K[:M, :M] + exact(shift * np.eye(M)), exact(np.eye(M)))
    alpha = G @ exact(Y)
    return (
        (K[:, :M] @ alpha).astype(float),
        (K - K[:, :M] @ G @ K[:M]).diagonal().astype(float),
        float(np.mean((alpha / G.diagonal()) ** 2)),
        -(float(exact(Y) @ alpha) + np.log(float(det)) + M * np.log(2 * np.pi)) / 2,
    )


@pytest.mark.parametrize("k", [kl.Linear(), kl.Custom(np.dot)], ids=str)
def test_a_large_point_does_not_hide_a_small_one(k):
    X = [[1e7, 0], [0, 0.1]]
    assert_allclose(kl.KernelRidge(k, 1e-4).fit(X, [1, 1]).predict(X), [1, 1 / 1.02])


@every_table
@either_intercept
@pytest.mark.parametrize("k", EXPLICIT, ids=str)
def test_explicit_features_give_the_exact_answer(k, intercept, table):
    X, lam = TABLES[table], 1e-5
    mean, variance, left_out, log_p = truth(X, EXPLICIT[k], lam * M, intercept)
    features = kl.Nystroem(k, 6)
    for model in kl.KernelRidge(k, lam, intercept), kl.FeatureRidge(features, lam, intercept):
        assert_allclose(model.fit(X[:M], Y).predict(X), mean, rtol=1e-6)
    assert_allclose(kl.leave_one_out(k, X[:M], Y, [lam], intercept), left_out, rtol=1e-6)
    if not intercept:
        process = kl.GaussianProcess(k, lam * M).fit(X[:M], Y)
        assert_allclose(process.predict(X, return_std=True), [mean, variance**0.5], rtol=1e-5)
        assert process.log_marginal_likelihood_ == pytest.approx(log_p)


@pytest.mark.parametrize("size", [1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e8])
@pytest.mark.parametrize("precomputed", [False, True])
def test_a_gram_matrix_alone_gives_the_answer_or_a_refusal(size, precomputed):
    X, lam = np.c_[size * PRICES, RATES], 1e-5
    mean, _, left_out, _ = truth(X, 0, lam * M)
    k, X = (kl.Precomputed(X @ X.T), np.arange(len(X))) if precomputed else (kl.Custom(np.dot), X)
    for attempt, right in [
        (lambda: kl.KernelRidge(k, lam).fit(X[:M], Y).predict(X), mean),
        (lambda: kl.GaussianProcess(k, lam * M).fit(X[:M], Y).predict(X), mean),
        (lambda: kl.FeatureRidge(kl.Nystroem(k, 6), lam).fit(X[:M], Y).predict(X), mean),
        (lambda: kl.leave_one_out(k, X[:M], Y, [lam]), left_out),
    ]:
        try:
            assert_allclose(attempt(), right, rtol=1e-3)
        except kl.RoundOffError:
            assert size > 1e3


def test_nystroem_on_its_own_keeps_the_small_column_or_refuses():
    X = TABLES["prices of 1e8"]
    assert kl.Nystroem(kl.Linear(), 6).fit(X).rank_ == 2
    with pytest.raises(kl.RoundOffError, match="smallest column"):
        kl.Nystroem(kl.Custom(np.dot), 6).fit(X)


@either_intercept
def test_a_cubic_far_from_the_origin_is_fitted_until_its_features_fail(intercept):
    x, model = np.arange(-4.0, 4), kl.KernelRidge(kl.Polynomial(3, 1), 0, intercept)
    assert_allclose(model.fit(x + 100, x**3).predict(x + 100), x**3, atol=1e-4)
    with pytest.raises(kl.RoundOffError, match="centre and scale"):
        model.fit(x + 1e9, x**3)
