"""The three support vector machines and logistic regression, against 100-digit arithmetic."""

from contextlib import suppress

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_breast_cancer, load_wine

import kernellab as kl
from tests.kernellab.solvers.exact import FORMULAS, right_f

RNG = np.random.default_rng(0)
Z = RNG.normal(size=(9, 2))
LABELS = np.sign(Z[:, 1] + RNG.normal(size=9) / 2)
POINTS = {
    "uneven columns": Z * [1e6, 1],
    "timestamps": np.c_[Z[:, 0] + 1.7e9, Z[:, 1]],
    "years": np.c_[10 * Z[:, 0] + 2000, Z[:, 1]],
}
MODELS = {
    "svm": kl.SVM,
    "svr": kl.SVR,
    "one-class": lambda k: kl.OneClassSVM(k, 0.3),
    "logistic": lambda k: kl.KernelLogistic(k, 0.01),
    "with an intercept": lambda k: kl.KernelLogistic(k, 0.01, intercept=True),
}
YEARS = np.arange(1950.0, 2021)
TABLES = {
    "wine": (load_wine().data, load_wine().target == 1),
    "cancer": load_breast_cancer(return_X_y=True),
    "years": (YEARS, np.sin(YEARS / 7) > 0),
}


def f(model, X):
    return getattr(model, "decision_function", model.predict)(X)


@pytest.mark.parametrize("kernel", FORMULAS, ids=repr)
@pytest.mark.parametrize("points", POINTS)
@pytest.mark.parametrize("name", MODELS)
def test_badly_scaled_points_get_the_true_fit(name, points, kernel):
    X, model = POINTS[points], MODELS[name](kernel)
    y = LABELS + Z[:, 1] * (name == "svr")
    if (name, points, kernel) == ("one-class", "uneven columns", kl.Linear()):
        with pytest.raises(ValueError, match="surround the origin"):
            model.fit(X, y)
        return
    beyond_help = (points, kernel) == ("timestamps", kl.Polynomial(3, 1))  # K is about 1e55
    with suppress(kl.RoundOffError if beyond_help else ()):
        ours, right = f(model.fit(X, y), X), right_f(model, X, y)
        assert_allclose(ours, right, atol=1e-4 * max(np.ptp(right), 0.1))


def test_a_small_column_beside_a_large_one_still_separates():
    i = np.arange(40)
    X, y = np.c_[1e6 * (i * 7 % 40), (-1) ** i], (-1) ** i
    assert_allclose(kl.SVM(kl.Linear()).fit(X, y).decision_function(X), y, atol=1e-6)


@pytest.mark.parametrize("kernel", [kl.Linear(), kl.Gaussian(100), kl.Polynomial(2, 1)], ids=repr)
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", MODELS)
def test_ordinary_unscaled_tables_are_fitted(name, table, kernel):
    """Reversing the points changes every rounding error, and no true answer."""
    X, y = (part[:200] for part in TABLES[table])
    one, other = (f(MODELS[name](kernel).fit(X[::s], 1.0 * y[::s]), X) for s in (1, -1))
    assert_allclose(one, other, atol=1e-4 * max(np.ptp(one), 1))
