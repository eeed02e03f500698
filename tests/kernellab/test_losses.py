"""Regression in a tube, the one-class SVM and logistic regression, against independent solvers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import LinearConstraint, minimize
from sklearn import svm as libsvm
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression

import kernellab as kl
from kernellab import SVR, KernelLogistic, OneClassSVM, Precomputed
from kernellab.logistic import sigmoid
from tests.kernellab.test_smo import KERNELS, awkward_points, clouds, seeds

X, LABELS = clouds(0, n=60)
VALUES = np.sin(2 * X[:, 0]) + 0.2 * np.random.default_rng(1).normal(size=60)
POSITIVE = KERNELS[:6]


@given(seeds, st.sampled_from(KERNELS), st.floats(-6, 5), st.sampled_from([0, 0.1, 1, 100]))
def test_the_regression_gap_closes(seed, kernel, log_size, epsilon):
    points, labels = awkward_points(seed)
    y, K = labels + points[:, 0], kernel(points)
    C = 10**log_size / (K.max() or 1)
    svr = SVR(kernel, C, epsilon).fit(points, y)
    alpha, half_norm = svr.alpha_, svr.alpha_ @ K @ svr.alpha_ / 2
    assert np.abs(alpha).max() <= C
    assert abs(alpha.sum()) <= 1e-12 * np.abs(alpha).sum()
    primal = half_norm + C * np.maximum(np.abs(y - K @ alpha - svr.b_) - epsilon, 0).sum()
    assert y @ alpha - epsilon * np.abs(alpha).sum() - half_norm == pytest.approx(primal, rel=1e-7)
    assert svr.duality_gap_ <= 1e-8


@pytest.mark.parametrize(("C", "epsilon"), [(1e-3, 0.1), (1, 0), (1, 0.3), (30, 0.1), (1, 5)])
def test_regression_agrees_with_scikit_learn(C, epsilon):
    weights = np.resize([1, 2.5, 0.5], 60)
    ours = SVR(kl.Gaussian(), C, epsilon).fit(X, VALUES, weights)
    theirs = libsvm.SVR(C=C, epsilon=epsilon, gamma=0.5, tol=1e-9).fit(X, VALUES, weights)
    assert_allclose(ours.predict(X + 0.1), theirs.predict(X + 0.1), atol=1e-4)
    assert ours.support_.tolist() == theirs.support_.tolist()


def test_regression_agrees_with_a_general_optimiser_on_the_primal():
    F, y = np.c_[X[:15], np.ones(15)], VALUES[:15]
    best = minimize(
        lambda z: z[:2] @ z[:2] / 2 + 2 * z[3:].sum(),
        np.zeros(18),
        bounds=[(None, None)] * 3 + [(0, None)] * 15,
        constraints=LinearConstraint(
            np.block([[F, np.eye(15)], [-F, np.eye(15)]]), lb=np.r_[y, -y] - 0.2
        ),
        tol=1e-13,
    )
    ours = SVR(kl.Linear(), 2, 0.2).fit(X[:15], y)
    assert_allclose([*ours.alpha_ @ X[:15], ours.b_], best.x[:3], atol=1e-5)


def test_regression_of_timestamps_on_timestamps():
    x, y = np.arange(6.0), np.array([0, 2, 4.5, 6, 8, 30])
    near, far = (SVR(kl.Linear(), 10, 0.25).fit(x + t, y + t) for t in (0, 1.7e9))
    assert_allclose(far.predict(x + 1.7e9) - 1.7e9, near.predict(x), atol=1e-6)
    assert_allclose(far.alpha_, near.alpha_)


@pytest.mark.parametrize("wild", [1e6, 1e15, 1e37])
def test_a_wild_value_counts_as_any_other_above_the_tube(wild):
    mild, far = (SVR(kl.Gaussian()).fit(X, np.r_[y, VALUES[1:]]).predict(X) for y in (10, wild))
    assert_allclose(far, mild, atol=1e-9)


@given(seeds, st.sampled_from(POSITIVE), st.sampled_from([1e-300, 0.01, 0.1, 0.2, 0.5, 0.77, 1]))
def test_nu_lies_between_the_outliers_and_the_support_vectors(seed, kernel, nu):
    points, _ = awkward_points(seed)
    model, K, m = OneClassSVM(kernel, nu).fit(points), kernel(points), len(points)
    alpha, f = model.alpha_, model.decision_function(points)
    assert (model.predict(points) == -1).sum() <= nu * m <= len(model.support_)
    assert alpha.sum() == pytest.approx(1, abs=1e-12)
    assert 0 <= alpha.min() <= alpha.max() <= 1 / (nu * m)
    primal = alpha @ K @ alpha / 2 - model.rho_ + np.maximum(-f, 0).sum() / (nu * m)
    assert primal == pytest.approx(-alpha @ K @ alpha / 2, rel=1e-8)


@pytest.mark.parametrize("nu", [0.05, 0.33, 0.9])
def test_one_class_agrees_with_scikit_learn(nu):
    ours = OneClassSVM(kl.Gaussian(), nu).fit(X).decision_function(2 * X)
    theirs = libsvm.OneClassSVM(nu=nu, gamma=0.5, tol=1e-9).fit(X).decision_function(2 * X)
    assert_allclose(nu * len(X) * ours, theirs, atol=1e-5)


def test_one_class_refuses_a_kernel_too_wide_for_floating_point():
    with pytest.raises(kl.RoundOffError, match="narrow the kernel"):
        OneClassSVM(kl.Gaussian(1e7)).fit(X)


def test_one_class_keeps_the_origin():
    """The shortest average of 1 to 4 with weights up to ½ is 1.5; the region starts at 2.5."""
    model = OneClassSVM(kl.Linear(), 0.5).fit([1, 2, 3, 4])
    assert_allclose(model.decision_function([0, 2.5]), [-3.75, 0], atol=1e-9)


@given(seeds, st.sampled_from(KERNELS), st.floats(-8, 4), st.booleans())
def test_the_logistic_gradient_vanishes(seed, kernel, log_lam, intercept):
    points, y = awkward_points(seed)
    K = kernel(points)
    lam = 10**log_lam * (K.max() or 1)
    model = KernelLogistic(kernel, lam, intercept).fit(points, y)
    f = model.decision_function(points)
    assert_allclose(f, K @ model.alpha_ + model.b_, atol=1e-5)
    pull = y * sigmoid(-y * f)
    assert_allclose(K @ (lam * len(y) * model.alpha_ - pull), 0, atol=1e-6 * (K.max() or 1))
    assert (pull.mean() if intercept else model.b_) == pytest.approx(0, abs=1e-7)


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("lam", [1e-5, 0.1])
def test_logistic_agrees_with_scikit_learn_on_explicit_features(lam, intercept):
    k = kl.Polynomial(2, offset=1)
    ours = KernelLogistic(k, lam, intercept).fit(X, LABELS)
    theirs = LogisticRegression(
        C=1 / (60 * lam), fit_intercept=intercept, solver="newton-cholesky", tol=1e-12
    ).fit(k.features(X), LABELS)
    assert_allclose(ours.predict_proba(2 * X), theirs.predict_proba(k.features(2 * X)), atol=1e-7)


def test_logistic_with_an_intercept_on_timestamps():
    x, y = np.arange(6.0), list("aababb")
    near, far = (KernelLogistic(kl.Linear(), 0.01, True).fit(x + t, y) for t in (0, 1.7e9))
    assert_allclose(far.predict_proba(x + 1.7e9), near.predict_proba(x))


@pytest.mark.parametrize("lam", [1e-14, 1e-300])
def test_logistic_at_a_tiny_lam_is_the_unpenalised_fit(lam):
    theirs = LogisticRegression(C=1e12, fit_intercept=False, solver="newton-cholesky", tol=1e-12)
    ours = KernelLogistic(kl.Linear(), lam).fit(X, LABELS).decision_function(X)
    assert_allclose(ours, theirs.fit(X, LABELS).decision_function(X), atol=1e-6)


MODELS = [SVR(kl.Gaussian()), OneClassSVM(kl.Gaussian()), KernelLogistic(kl.Gaussian(), 0.1)]


@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_any_points(model):
    def answers(kernel, points):
        fitted = type(model)(**model.get_params(deep=False) | {"kernel": kernel})
        return fitted.fit(points[:40], LABELS[:40]).predict(points[40:])

    k = kl.Gaussian()
    boxed = kl.Custom(lambda a, b: k([a["x"]], [b["x"]]).item(), objects=True)
    assert_allclose(answers(Precomputed(k(X)), np.arange(60)), answers(k, X), atol=1e-9)
    assert_allclose(answers(boxed, [{"x": x} for x in X]), answers(k, X), atol=1e-9)


@pytest.mark.parametrize("model", [kl.SVM(kl.Linear()), *MODELS], ids=repr)
def test_a_gram_matrix_in_single_precision_is_not_called_indefinite(model):
    k = Precomputed(kl.Gaussian(3)(X).astype(np.float32))
    fitted = clone(model).set_params(kernel=k).fit(np.arange(60), LABELS)
    assert np.isfinite(fitted.b_)


@pytest.mark.parametrize("model", [SVR(kl.Box()), OneClassSVM(kl.Box())], ids=repr)
def test_an_indefinite_gram_matrix_gets_a_warning(model):
    with pytest.warns(UserWarning, match="indefinite"):
        model.fit(X, VALUES)


@pytest.mark.parametrize(
    ("model", "y", "cause"),
    [
        (SVR(kl.Linear(), C=np.inf), VALUES, "C must be finite"),
        (SVR(kl.Linear(), epsilon=-1), VALUES, "epsilon must not be negative"),
        (SVR(kl.Linear()), ["a"] * 60, "is text"),
        (OneClassSVM(kl.Gaussian(), 0), None, "nu must be positive"),
        (OneClassSVM(kl.Gaussian(), 5), None, "at most 1"),
        (OneClassSVM(kl.Linear()), None, "surround the origin"),
        (KernelLogistic(kl.Linear(), 0), LABELS, "lam must be positive"),
        (KernelLogistic(kl.Linear(), 1, "no"), LABELS, "True or False"),
        (KernelLogistic(kl.Linear(), 1), np.arange(60) % 3, "two classes"),
        (KernelLogistic(kl.Box(), 1), LABELS, "indefinite"),
    ],
)
def test_a_fit_that_fails_names_the_cause_and_leaves_no_model(model, y, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        model.fit(X, y)
    with pytest.raises(ValueError, match="call fit first"):
        model.predict(X)
