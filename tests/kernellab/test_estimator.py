"""The estimator bases, through the smallest estimators that can be built on them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV, LeaveOneOut
from sklearn.pipeline import make_pipeline

import kernellab as kl
from kernellab import inputs
from kernellab.estimator import Regressor, Transformer

TABLE = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2)), columns=["a", "b"])
Y = TABLE["a"] + TABLE["b"] ** 2


class WeightedMean(Regressor):
    def __init__(self, kernel):
        self.kernel = kernel

    def fit(self, X, y):
        self.points_ = inputs.as_points(X)
        self.y_ = inputs.as_vector(y, "y", len(self.points_))
        self._fitted(X, self.points_)
        return self

    def predict(self, X):
        weights = self.kernel(self._new_points(X), self.points_)
        return weights @ self.y_ / weights.sum(axis=1)


class Doubler(Transformer):
    def fit(self, X, y=None):
        self._fitted(X, inputs.as_points(X))
        return self

    def transform(self, X):
        return 2 * self._new_points(X)


@pytest.fixture
def fitted():
    return WeightedMean(kl.Gaussian(1)).fit(TABLE, Y)


def test_grid_search_over_kernels_in_a_pipeline():
    pipeline = make_pipeline(Doubler(), WeightedMean(kl.Linear()))
    grid = {"weightedmean__kernel": [kl.Gaussian(100), kl.Gaussian(1)]}
    search = GridSearchCV(pipeline, grid, cv=3).fit(TABLE, Y)
    direct = WeightedMean(kl.Gaussian(0.5)).fit(TABLE, Y)
    np.testing.assert_allclose(search.predict(TABLE), direct.predict(TABLE))


@pytest.mark.parametrize("y", [Y, np.ones(40)], ids=["varied", "constant"])
def test_score_is_r_squared(fitted, y):
    assert fitted.score(TABLE, y) == pytest.approx(r2_score(y, fitted.predict(TABLE)))


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_r_squared_has_no_unit(fitted, unit):
    scaled = clone(fitted).fit(TABLE, unit * Y)
    weights = np.arange(40)
    expected = r2_score(Y, fitted.predict(TABLE), sample_weight=weights)
    assert scaled.score(TABLE, unit * Y, weights) == pytest.approx(expected)


def test_one_point_has_no_r_squared_and_the_cure_works(fitted):
    with pytest.raises(ValueError, match="undefined for one point"):
        fitted.score(TABLE, Y, sample_weight=np.eye(40)[3])
    search = GridSearchCV(fitted, {"kernel__sigma": [100, 0.5]}, cv=LeaveOneOut())
    with pytest.raises(ValueError, match='scoring="neg_mean_squared_error"'):
        search.set_params(error_score="raise").fit(TABLE, Y)
    search.set_params(scoring="neg_mean_squared_error").fit(TABLE, Y)
    assert search.best_params_ == {"kernel__sigma": 0.5}


def test_an_unknown_parameter_changes_nothing(fitted):
    with pytest.raises(ValueError, match="no parameter 'sigma'"):
        fitted.set_params(kernel=kl.Linear(), kernel__sigma=2)
    assert fitted.kernel == kl.Gaussian(1)


def test_an_array_may_stand_in_for_the_dataframe(fitted):
    np.testing.assert_array_equal(fitted.predict(TABLE.to_numpy()), fitted.predict(TABLE))


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (TABLE[["b", "a"]], "order"),
        (TABLE.rename(columns={"b": "c"}), "'b' is missing, column 'c' is new"),
        ([1, 2], "1 features.*2 at fit"),
    ],
)
def test_points_unlike_those_at_fit_are_refused(fitted, X, cause):
    with pytest.raises(ValueError, match=cause):
        fitted.predict(X)
