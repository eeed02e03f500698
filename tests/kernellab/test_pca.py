"""Kernel PCA against scikit-learn, ordinary PCA and Mercer's expansion."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import decomposition
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import kernellab as kl

pytestmark = pytest.mark.filterwarnings("error")
X, NEW = np.split(np.random.default_rng(0).normal(size=(50, 3)) + 1, [40])


@pytest.mark.parametrize(
    ("kernel", "theirs"),
    [
        (kl.Gaussian(2), {"kernel": "rbf", "gamma": 1 / 8}),
        (kl.Polynomial(3, 1), {"kernel": "poly", "gamma": 1}),
        (kl.Linear(), {"kernel": "linear"}),
    ],
)
def test_agrees_with_scikit_learn_signs_included(kernel, theirs):
    ours, reference = kl.KernelPCA(kernel, 3), decomposition.KernelPCA(3, **theirs)
    assert_allclose(ours.fit_transform(X), reference.fit_transform(X), atol=1e-9)
    assert_allclose(ours.transform(NEW), reference.transform(NEW), atol=1e-9)
    assert_allclose(len(X) * ours.variances_, reference.eigenvalues_)


def test_all_components_are_uncorrelated_and_keep_distances():
    k = kl.Laplacian()
    pca = kl.KernelPCA(k, len(X) - 1).fit(X)
    Z = pca.transform(X)
    assert_allclose(Z.T @ Z / len(X), np.diag(pca.variances_), atol=1e-12)
    assert_allclose(((Z[:, None] - Z) ** 2).sum(axis=2), 2 - 2 * k(X), atol=1e-12)
    assert pca.variances_.sum() == pytest.approx(pca.total_variance_)


CIRCLE = np.exp(2j * np.pi * np.arange(400) / 400).view(float).reshape(-1, 2)


@pytest.mark.parametrize(
    ("kernel", "points"),
    [
        (kl.Gaussian(), CIRCLE),  # every eigenvalue comes twice
        (kl.Gaussian(1e-3), CIRCLE),  # all are equal
        (kl.Linear(), np.random.default_rng(0).normal(size=(400, 4)) * [1e3, 1, 1, 0.1]),
        (kl.Gaussian(2), np.random.default_rng(0).normal(size=(400, 50))),  # they crowd together
    ],
)
def test_a_few_components_of_many_points_are_the_first_of_all(kernel, points):
    J = np.eye(400) - 1 / 400
    expected = np.linalg.eigvalsh(J @ kernel(points) @ J / 400)[:-5:-1]
    Z = kl.KernelPCA(kernel, 4).fit_transform(points)
    assert_allclose(Z.T @ Z / 400 / np.sqrt(np.outer(expected, expected)), np.eye(4), atol=1e-6)


def test_min_under_the_uniform_distribution_gives_cosines():
    x = (np.arange(200) + 0.5) / 200
    pca, omega = kl.KernelPCA(kl.Min(), 2).fit(x), np.pi * np.arange(1, 3)
    assert_allclose(pca.variances_, omega**-2, rtol=1e-3)
    # Each cosine's crests and troughs tie, so the first point sets the sign.
    assert_allclose(pca.transform(x), 2**0.5 * np.cos(np.outer(x, omega)) / omega, atol=1e-4)


@given(st.permutations(range(len(X))), st.floats(-1e3, 1e3))
def test_order_and_shift_change_nothing(order, shift):
    pca = kl.KernelPCA(kl.Gaussian(), 4)
    expected = pca.fit(X).transform(NEW)
    assert_allclose(pca.fit(X[order] + shift).transform(NEW + shift), expected, atol=1e-9)


@pytest.mark.parametrize(
    "kernel", [kl.Gaussian(), kl.Linear(), kl.Polynomial(1, 1) + kl.Laplacian()]
)
def test_timestamps(kernel):
    pca, t = kl.KernelPCA(kernel, 1), np.arange(6)
    assert_allclose(pca.fit_transform(1.7e9 + t), pca.fit_transform(t), atol=1e-12)


@pytest.mark.parametrize("scale", [1e-100, 1e100])
def test_any_length_scale(scale):
    pca = kl.KernelPCA(kl.Linear(), 3)
    assert_allclose(pca.fit_transform(scale * X) / scale, pca.fit_transform(X), atol=1e-12)


def test_a_very_wide_gaussian_gives_ordinary_pca():
    wide = 1e4 * kl.KernelPCA(kl.Gaussian(1e4), 3).fit(X).transform(NEW)
    assert_allclose(wide, kl.KernelPCA(kl.Linear(), 3).fit(X).transform(NEW), atol=1e-5)


def test_small_integers_do_not_wrap_round():
    pca, rows = kl.KernelPCA(kl.Polynomial(4, 1), 1), [[250, 240, 17], [3, 200, 255]]
    assert_array_equal(pca.fit_transform(np.uint8(rows)), pca.fit_transform(rows))


@pytest.mark.parametrize(
    ("kernel", "points", "rank"),
    [
        (kl.Linear(), X, 3),
        (kl.Polynomial(2, 1), X[:, 0], 2),
        (kl.Gaussian(), [0, 0.7, 0.7, 2], 2),
        (kl.Gaussian(), np.ones(5), 0),
        (kl.Polynomial(2), 1.7e9 + np.arange(6), 1),
    ],
)
def test_components_beyond_the_rank_are_zero_and_reported(kernel, points, rank):
    with pytest.warns(UserWarning, match=f"Only {rank} of the 4 components"):
        pca = kl.KernelPCA(kernel, 4).fit(points)
    present = np.arange(4) < rank
    assert_array_equal(pca.transform(np.add(points, 0.1)).any(axis=0), present)
    assert_array_equal(pca.variances_ != 0, present)


def test_a_small_column_beside_a_large_one_is_found_or_refused():
    i = np.arange(40)
    points = np.c_[1e6 * (i * 7 % 40), (-1) ** i]
    exact = np.linalg.svd(points - points.mean(axis=0))[1] ** 2 / 40
    pca = kl.KernelPCA(kl.Linear(), 2).fit(points)
    assert pca.variances_[1] == pytest.approx(0.998, abs=5e-4)
    assert_allclose([pca.variances_, pca.transform(points).var(axis=0)], [exact, exact])
    with pytest.raises(kl.RoundOffError, match=r"component 2 .* Ask for at most 1"):
        kl.KernelPCA(kl.Custom(np.dot), 2).fit(points)
    with pytest.raises(kl.RoundOffError, match="component 1"):
        kl.KernelPCA(kl.Gaussian(), 1).fit(1e-10 * i)


@pytest.mark.parametrize("candidate", [kl.Box(), kl.Tanh()])
def test_an_indefinite_matrix_warns(candidate):
    with pytest.warns(UserWarning, match="indefinite"):
        pca = kl.KernelPCA(candidate, 2).fit(X)
    assert_allclose(pca.transform(X).var(axis=0), pca.variances_)


@pytest.mark.parametrize(
    ("kernel", "components", "points", "cause"),
    [
        ("rbf", 1, X, "kernel object"),
        (kl.Linear(), 0, X, "components"),
        (kl.Linear(), 1.5, X, "whole number"),
        (kl.Linear(), 41, X, "only 40 point"),
        (kl.Linear(), 1, [], "empty"),
        (kl.Linear(), 1, [1, np.nan], "missing value"),
        (kl.Linear(), 1, pd.DataFrame({"name": ["a", "b"]}), "column 'name'"),
        (kl.Linear(), 1, np.zeros(20_001), "limit"),
        (kl.Polynomial(400), 1, [10, 20], "overflows"),
        (kl.Custom(lambda x, y: x[0]), 1, [1, 2], "not symmetric"),
    ],
)
def test_bad_input_is_named(kernel, components, points, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        kl.KernelPCA(kernel, components).fit(points)


def test_transform_checks_its_columns():
    pca, table = kl.KernelPCA(kl.Gaussian(), 2), pd.DataFrame(X, columns=list("abc"))
    with pytest.raises(ValueError, match="not fitted"):
        pca.transform(X)
    with pytest.raises(ValueError, match="column 'c' is missing"):
        pca.fit(table).transform(table[["a", "b"]])
    with pytest.raises(ValueError, match="3 at fit"):
        pca.transform([1, 2, 3])


@pytest.mark.parametrize("kernel", [kl.Gaussian(), kl.Linear()])
def test_the_points_are_neither_changed_nor_shared(kernel):
    points = X.copy()
    pca = kl.KernelPCA(kernel, 2).fit(points)
    before = pca.transform(NEW)
    assert_array_equal(points, X)
    points[:] = 0
    assert_array_equal(pca.transform(NEW), before)


def test_transform_runs_in_blocks():
    pca, many = kl.KernelPCA(kl.Gaussian(), 1).fit(np.arange(200) ** 0.5), np.zeros(50_000)
    tracemalloc.start()
    pca.transform(many)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6  # the whole matrix is 80 MB


def test_a_search_in_a_pipeline():
    points, y = kl.datasets.orange_peel(80)
    pipeline = make_pipeline(kl.KernelPCA(kl.Linear(), 2), LogisticRegression())
    grid = {"kernelpca__kernel": [kl.Linear(), kl.Gaussian()]}
    best = GridSearchCV(pipeline, grid, cv=3).fit(points, y).best_estimator_[0]
    assert best.kernel == kl.Gaussian()
