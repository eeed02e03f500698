"""Random Fourier features, Nyström features, and ridge regression on them."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import kernel_approximation
from sklearn.base import clone
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import kernellab as kl
from kernellab.estimator import NotFittedError
from kernellab.numerics import linalg

RNG = np.random.default_rng(0)
X, NEW = RNG.normal(size=(60, 2)), RNG.normal(size=(15, 2))
Y = np.sin(X.sum(axis=1)) + 0.1 * RNG.normal(size=60) + 2
GAUSSIAN = kl.Gaussian(0.8)
STATIONARY = [
    GAUSSIAN,
    kl.Laplacian(1.5),
    kl.Matern(0.5, 0.7),
    kl.Matern(1.5, 2),
    kl.Matern(2.5, 0.7),
    kl.AnisotropicGaussian(0.7, [[4, 1.5], [1.5, 1]]),
    0.8 * kl.Gaussian(3) + 0.4 * kl.Laplacian(0.5),
    (1.2 * kl.Gaussian(2)) * kl.Matern(1.5),
    kl.Laplacian(3) ** 3,
    GAUSSIAN**0,
    0 * GAUSSIAN + 0 * GAUSSIAN,
]
both_maps = pytest.mark.parametrize("Map", [kl.RandomFourierFeatures, kl.Nystroem])
both_intercepts = pytest.mark.parametrize("intercept", [False, True])


def gram(features, points):
    F = features.fit_transform(points)
    return F @ F.T


@pytest.mark.parametrize("k", STATIONARY, ids=repr)
def test_random_features_converge_to_the_kernel(k):
    assert_allclose(gram(kl.RandomFourierFeatures(k, 60_000), NEW), k(NEW), atol=0.02)


@pytest.mark.parametrize("k", [GAUSSIAN, kl.Laplacian()], ids=repr)
@pytest.mark.parametrize("D", [4, 64, 1024])
def test_the_error_follows_the_square_root_law(k, D):
    errors = [gram(kl.RandomFourierFeatures(k, D, seed), NEW) - k(NEW) for seed in range(150)]
    variance = 1 + k(2 * NEW) - 2 * k(NEW) ** 2
    assert np.mean(np.square(errors)) == pytest.approx(variance.mean() / D, rel=0.1)


def test_an_odd_number_of_random_features_is_unbiased():
    draws = [gram(kl.RandomFourierFeatures(GAUSSIAN, 1, seed), [0, 0.5]) for seed in range(1500)]
    assert_allclose(np.mean(draws, axis=0), GAUSSIAN([0, 0.5]), atol=0.06)


@pytest.mark.parametrize("k", [kl.Linear(), kl.Periodic(1), GAUSSIAN + kl.Box()], ids=repr)
def test_random_features_need_a_known_spectrum(k):
    with pytest.raises(ValueError, match=r"cannot draw frequencies.*Nystroem takes any kernel"):
        kl.RandomFourierFeatures(k, 10).fit(X)


def test_nystroem_matches_scikit_learn_on_the_same_landmarks():
    ours = kl.Nystroem(GAUSSIAN, 20).fit(X)
    theirs = kernel_approximation.Nystroem(gamma=0.5 / 0.8**2, n_components=20)
    F, G = ours.transform(NEW), theirs.fit(ours.landmarks_).transform(NEW)
    assert_allclose(F @ F.T, G @ G.T, atol=1e-9)


def test_nystroem_is_exact_at_landmarks_and_leaves_a_kernel_behind():
    features = kl.Nystroem(GAUSSIAN, 20).fit(X)
    F, Z = features.transform(X), features.landmarks_
    assert len(np.unique(Z, axis=0)) == 20
    assert_allclose(F @ features.transform(Z).T, GAUSSIAN(X, Z), atol=1e-10)
    assert np.linalg.eigvalsh(GAUSSIAN(X) - F @ F.T)[0] > -1e-10


def test_nystroem_finds_the_rank_of_a_polynomial_kernel():
    k = kl.Polynomial(2, offset=1)
    features = kl.Nystroem(k, 20).fit(X)
    F = features.transform(NEW)
    assert features.rank_ == 6
    assert not F[:, 6:].any()
    assert_allclose(F @ F.T, k(NEW), atol=1e-9)


def test_nystroem_warns_of_a_candidate_and_refuses_asymmetry():
    with pytest.warns(UserWarning, match="indefinite.*-0.414"):
        kl.Nystroem(kl.Box(), 3).fit([1, 2, 3])
    with pytest.raises(ValueError, match="not symmetric"):
        kl.Nystroem(kl.Custom(lambda x, y: x[0]), 3).fit([1, 2, 3])


@both_maps
@pytest.mark.parametrize("D", [1, 2, 7, 60, 101])
def test_there_are_exactly_as_many_columns_as_asked(Map, D):
    assert Map(GAUSSIAN, D).fit(X).transform(NEW).shape == (15, D)


@both_maps
def test_the_seed_decides_the_features(Map):
    first, again, other = (Map(GAUSSIAN, 9, seed).fit_transform(X) for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert not np.allclose(first, other)


@both_maps
@pytest.mark.parametrize("shift", [1.7e9, 1.7e15])
def test_timestamps_lose_nothing(Map, shift):
    x, features = np.arange(6.0), Map(kl.Gaussian(), 50)
    assert_allclose(gram(features, shift + x), gram(features, x), atol=1e-12)


@pytest.mark.parametrize("start", [0, 1e4, 1.7e15])
@pytest.mark.parametrize("D", [1, 20_000])
def test_random_features_do_not_depend_on_the_points_at_fit(start, D):
    features, x = kl.RandomFourierFeatures(kl.Gaussian(), D, seed=1), start + np.arange(5)
    first, second = features.fit(x[:2]).transform(x), features.fit(x[3:]).transform(x)
    assert_allclose(first, second, atol=1e-11)
    assert D == 1 or first[0] @ second[3] == pytest.approx(np.exp(-4.5), abs=0.02)


@both_maps
def test_small_integers_do_not_wrap(Map):
    rows = np.array([[250, 240, 17], [3, 200, 255]], dtype=np.uint8)
    features = Map(kl.Gaussian(200), 10)
    assert_allclose(gram(features, rows), gram(features, rows.tolist()))


@both_maps
@both_intercepts
def test_ridge_in_blocks_matches_scikit_learn(Map, intercept, monkeypatch):
    monkeypatch.setattr(linalg, "BLOCK_ENTRIES", 150)
    ours = kl.FeatureRidge(Map(GAUSSIAN, 21), 0.01, intercept).fit(X, Y)
    theirs = make_pipeline(Map(GAUSSIAN, 21), Ridge(0.01 * len(X), fit_intercept=intercept))
    assert_allclose(ours.predict(NEW), theirs.fit(X, Y).predict(NEW), atol=1e-9)
    assert_allclose(ours.w_, theirs[-1].coef_, atol=1e-9)


@both_intercepts
@pytest.mark.parametrize("k", [GAUSSIAN, kl.Gaussian(3), kl.Laplacian(), kl.Linear()], ids=repr)
@pytest.mark.parametrize("lam", [1e-6, 0.1])
def test_every_point_a_landmark_gives_exact_ridge(k, lam, intercept):
    ours = kl.FeatureRidge(kl.Nystroem(k, 100), lam, intercept).fit(X, Y)
    exact = kl.KernelRidge(k, lam, intercept).fit(X, Y)
    assert_allclose(ours.predict(NEW), exact.predict(NEW), atol=1e-5)


def test_ridge_on_many_random_features_is_near_exact_ridge():
    ours = kl.FeatureRidge(kl.RandomFourierFeatures(GAUSSIAN, 600), 0.01, True).fit(X, Y)
    exact = kl.KernelRidge(GAUSSIAN, 0.01, True).fit(X, Y)
    assert_allclose(ours.predict(X), exact.predict(X), atol=0.05)


@both_maps
@both_intercepts
@pytest.mark.parametrize("lam", [0, 1e-15])
def test_no_penalty_averages_a_repeated_point(Map, lam, intercept):
    x = [0, 0.7, 0.7, 2]
    model = kl.FeatureRidge(Map(kl.Gaussian(), 30), lam, intercept).fit(x, [1, 2, 4, -1])
    assert_allclose(model.predict(x), [1, 3, 3, -1], atol=1e-8)


@both_maps
@pytest.mark.parametrize("m", [1, 7])
def test_one_place_gives_the_mean_everywhere(Map, m):
    model = kl.FeatureRidge(Map(GAUSSIAN, 9), 0, intercept=True).fit([0.3] * m, np.arange(m) / 7)
    assert_allclose(model.predict([0.3, 1]), (m - 1) / 14, atol=1e-9)


@both_maps
def test_the_zero_kernel_predicts_zero(Map):
    assert not kl.FeatureRidge(Map(0 * GAUSSIAN, 5), 0).fit(X, Y).predict(NEW).any()


def test_a_line_through_timestamps():
    x = 1.7e9 + np.arange(6)
    model = kl.FeatureRidge(kl.Nystroem(kl.Linear(), 3), 0, intercept=True).fit(x, np.arange(6))
    assert_allclose(model.predict(x), np.arange(6), atol=1e-5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("k", "points", "y"),
    [
        (kl.Custom(lambda x, y: (x @ y + 1) ** 2), np.arange(2000, 2021), np.arange(-10, 11) ** 2),
        (kl.Custom(np.dot), X * [1e9, 1], X[:, 1]),
    ],
)
def test_a_fit_that_round_off_spoils_gives_advice_that_works(k, points, y):
    model = kl.FeatureRidge(kl.Nystroem(k, 20), 1e-9)
    with pytest.raises(kl.RoundOffError, match="entre and scale"):
        model.fit(points, y)
    scaled = (points - points.mean(axis=0)) / points.std(axis=0)
    assert np.corrcoef(model.fit(scaled, y).predict(scaled), y)[0, 1] > 0.999


@both_maps
def test_memory_does_not_grow_with_the_feature_matrix(Map):
    x = np.linspace(0, 6, 100_000)
    y = np.sin(x)
    tracemalloc.start()
    try:
        fitted = kl.FeatureRidge(Map(kl.Gaussian(), 100), 1e-9).fit(x, y).predict(x)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 20e6  # the feature matrix would take 80 MB
    assert_allclose(fitted, y, atol=0.01)


@pytest.mark.parametrize("entries", [5, 35, 10_000])
def test_progress_is_shown_when_asked_whatever_the_blocks(entries, capsys, monkeypatch):
    monkeypatch.setattr(linalg, "BLOCK_ENTRIES", entries)
    for progress in (False, True):
        kl.FeatureRidge(kl.Nystroem(GAUSSIAN, 5), 1, progress=progress).fit(X, Y)
    assert capsys.readouterr() == (
        "Fitting 60 points: 10% 20% 30% 40% 50% 60% 70% 80% 90% 100%\n",
        "",
    )


@both_maps
def test_a_fit_changes_nothing_and_keeps_its_own_copies(Map):
    points, values, features = X.copy(), Y.copy(), Map(GAUSSIAN, 100)
    model = kl.FeatureRidge(features, 0.01, intercept=True).fit(points, values)
    assert_array_equal(points, X)
    assert_array_equal(values, Y)
    assert not hasattr(features, "features_")
    before = model.predict(NEW)
    points[:] = 0
    features.set_params(features=3).fit(NEW)
    assert_array_equal(model.predict(NEW), before)


def test_grid_search_over_feature_maps():
    maps = [kl.RandomFourierFeatures(GAUSSIAN, 2), kl.Nystroem(GAUSSIAN, 30)]
    model = clone(kl.FeatureRidge(maps[0], 1, intercept=True))
    search = GridSearchCV(model, {"features": maps, "lam": [1e-3, 10]}, cv=3).fit(X, Y)
    assert search.best_params_ == {"features": maps[1], "lam": 1e-3}


@both_maps
def test_columns_are_checked_by_name(Map):
    table = pd.DataFrame(X, columns=["a", "b"])
    model = kl.FeatureRidge(Map(GAUSSIAN, 8), 0.1).fit(table, pd.Series(Y))
    assert_allclose(model.predict(table), model.predict(X))
    for use in (model.predict, Map(GAUSSIAN, 8).fit(table).transform):
        with pytest.raises(ValueError, match="'b' is missing"):
            use(table.rename(columns={"b": "c"}))
        with pytest.raises(ValueError, match="column 'b'"):
            use(table.assign(b="text"))
        with pytest.raises(ValueError, match="there were 2 at fit"):
            use([1, 2])


@both_maps
def test_bad_input_is_named(Map):
    good = Map(GAUSSIAN, 8)
    for action, error, cause in [
        (lambda: good.transform(X), NotFittedError, "call fit"),
        (lambda: kl.FeatureRidge(good, 1).predict(X), NotFittedError, "call fit"),
        (lambda: Map("rbf", 8).fit(X), TypeError, "kernel object"),
        (lambda: Map(GAUSSIAN, 0).fit(X), ValueError, "features must be a whole number"),
        (lambda: Map(GAUSSIAN, 1.5).fit(X), ValueError, "features must be a whole number"),
        (lambda: Map(GAUSSIAN, 8, seed=None).fit(X), TypeError, "seed"),
        (lambda: Map(GAUSSIAN, 10**12).fit(X), ValueError, "fewer features"),
        (lambda: Map(GAUSSIAN, 10**5).fit(X).transform(np.ones((9000, 2))), ValueError, "fewer"),
        (lambda: Map(kl.Gaussian(1e-320), 8).fit(X), ValueError, "overflows"),
        (lambda: good.fit([]), ValueError, "empty"),
        (lambda: good.fit([1, np.nan]), ValueError, "NaN"),
        (lambda: kl.FeatureRidge(GAUSSIAN, 1).fit(X, Y), TypeError, "feature map"),
        (lambda: kl.FeatureRidge(good, -1).fit(X, Y), ValueError, "lam must not be negative"),
        (lambda: kl.FeatureRidge(good, 1, "no").fit(X, Y), TypeError, "intercept"),
        (lambda: kl.FeatureRidge(good, 1).fit(X, Y[1:]), ValueError, "Lengths differ"),
        (lambda: kl.FeatureRidge(good, 1).fit(X, np.full(60, 1e308)), ValueError, "overflow"),
    ]:
        with pytest.raises(error, match=cause):
            action()


@both_maps
def test_too_many_features_for_ridge_are_refused_at_once(Map):
    x = np.arange(30_000)
    with pytest.raises(ValueError, match=r"25,000 × 25,000.*fewer features"):
        kl.FeatureRidge(Map(GAUSSIAN, 25_000), 1).fit(x, x)
