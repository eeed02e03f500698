"""The SVM as readers meet it: known answers, hard inputs, and scikit-learn's tools."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import is_classifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import kernellab as kl
from kernellab.estimator import NotFittedError

LINE = np.array([0.0, 1, 3, 5])
APART, MIXED = [-1, -1, 1, 1], [-1, 1, -1, 1]
PEEL = kl.datasets.orange_peel(60)


def test_xor():
    X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    svm = kl.SVM(kl.Polynomial(2, offset=1), C=np.inf).fit(X, -X[:, 0] * X[:, 1])
    assert_allclose(svm.alpha_, 1 / 8)
    assert svm.b_ == pytest.approx(0, abs=1e-12)
    assert_allclose(svm.decision_function([[2, 3], [-0.5, 4]]), [-6, 2])


def test_without_free_support_vectors_b_is_the_midpoint():
    assert kl.SVM(kl.Linear(), C=0.0125).fit([0, 1, 2, 11], APART).b_ == pytest.approx(-0.825)


@pytest.mark.parametrize(("scale", "shift"), [(1e4, 0), (1e5, 0), (1, 1.7e9), (1e4, -1e13)])
def test_linear_on_huge_or_distant_points(scale, shift):
    x = scale * np.arange(1, 5) + shift
    svm = kl.SVM(kl.Linear(), C=10).fit(x, MIXED)
    assert_allclose(svm.decision_function(x), [-1, -1 / 3, 1 / 3, 1], atol=1e-12)
    assert svm.b_ == pytest.approx(-5 / 3 - 2 / 3 * shift / scale)


def test_a_lucky_zero_gap_does_not_hide_round_off():
    for scale in np.geomspace(1e3, 1e5, 40).round():
        x = scale * np.arange(1, 5)
        f = kl.SVM(kl.Linear(), C=10).fit(x, MIXED).decision_function(x)
        assert_allclose(f, [-1, -1 / 3, 1 / 3, 1], rtol=1e-7)


@pytest.mark.parametrize("scale", [1e6, 1e9])
def test_the_c_that_was_asked_for_is_used_on_huge_points(scale):
    x = scale * np.arange(1, 5)
    svm = kl.SVM(kl.Linear(), C=10).fit(x, MIXED)
    assert_allclose(svm.decision_function(x), [-1, -1 / 3, 1 / 3, 1], atol=1e-9)
    assert svm.alpha_.max() == 10


def test_a_c_beyond_floating_point_is_refused():
    with pytest.raises(kl.RoundOffError, match="Centre and scale the points, or lower C"):
        kl.SVM(kl.Linear(), C=10).fit(1e100 * np.arange(1, 5), MIXED)


@pytest.mark.parametrize("kernel", [kl.Linear(), 3 * kl.Linear(), kl.Polynomial(1)], ids=repr)
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-100, 0), (1e100, 0), (1, 1.7e9)])
def test_hard_margin(kernel, scale, shift):
    x = scale * LINE + shift
    svm = kl.SVM(kernel, C=np.inf).fit(x, APART)
    assert_allclose(svm.decision_function(x), LINE - 2)
    assert svm.support_.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("kernel", "X", "y"),
    [
        (kl.Linear(), LINE, MIXED),
        (kl.Linear(), 1e-155 * LINE, MIXED),
        (kl.Linear(), [0, 0, 0, 0], MIXED),
        (kl.Linear(), *PEEL),
        (kl.Gaussian(), [0, 1, 1, 2], APART),
        (kl.Tanh(), *PEEL),
    ],
)
def test_no_hard_margin(kernel, X, y):
    with pytest.raises(ValueError, match="not separable"):
        kl.SVM(kernel, C=np.inf).fit(X, y)


@pytest.mark.parametrize("C", [0.01, 1e4])
@pytest.mark.parametrize(
    "kernel", [kl.Tanh(), kl.Tanh(0.01), kl.Box(), kl.Gaussian() * kl.Box()], ids=repr
)
def test_an_indefinite_gram_matrix_gets_a_warning(kernel, C):
    with pytest.warns(UserWarning, match="indefinite"):
        svm = kl.SVM(kernel, C).fit(*PEEL)
    assert 0 <= svm.alpha_.min() <= svm.alpha_.max() <= C
    assert svm.duality_gap_ < 1e-8


@pytest.mark.parametrize("classes", [2, 3])
def test_a_warning_names_the_callers_line(classes):
    with pytest.warns(UserWarning, match="indefinite") as caught:
        kl.SVM(kl.Box()).fit(PEEL[0], np.arange(60) % classes)
    assert {warning.filename for warning in caught} == {__file__}


@pytest.mark.filterwarnings("ignore:The solver stopped")
@pytest.mark.parametrize("machine", [kl.SVM, kl.SVR])
@pytest.mark.parametrize("size", [1, 100], ids=["by the points", "by the features"])
def test_a_prediction_that_overflows_is_refused(machine, size):
    model = machine(kl.Polynomial(2, offset=1)).fit(size * PEEL[0], PEEL[1])
    with pytest.raises(ValueError, match="overflows"):
        model.predict([[1e200, 1e200]])


def test_beyond_the_limit_the_support_vectors_are_tested(monkeypatch):
    monkeypatch.setattr("kernellab.machine.TESTED_POINTS", 3)
    with pytest.warns(UserWarning, match="indefinite"):
        kl.SVM(kl.Box(), C=100).fit([10, 20, 30, 1, 2, 3], [0, 1, 0, 1, 0, 1])


@pytest.mark.parametrize("sigma", [0.1, 1, 1e3])
def test_a_readers_valid_kernel_gets_no_warning(sigma):
    own = kl.SVM(kl.Radial(lambda r: np.exp(-0.5 * (r / sigma) ** 2))).fit(*PEEL)
    assert_allclose(own.alpha_, kl.SVM(kl.Gaussian(sigma)).fit(*PEEL).alpha_, atol=1e-6)


@pytest.mark.parametrize(
    "y",
    [
        ["pulp", "pulp", "peel", "peel"],
        [0, 0, 1, 1],
        [2.5, 2.5, -7, -7],
        [True, True, False, False],
        np.array([[0], [0], [255], [255]], dtype=np.uint8),
        pd.Series(list("bbaa"), index=[3, 2, 1, 0]),
        pd.Series(list("bbaa"), dtype="string"),
        pd.Series([0, 0, 1, 1], dtype="Int64"),
        pd.Categorical(list("bbaa"), categories=list("cba")),
        pd.DataFrame({"class": list("aabb")}),
    ],
)
def test_any_two_labels(y):
    svm, labels = kl.SVM(kl.Linear()).fit(LINE, y), np.ravel(np.asarray(y)).tolist()
    assert svm.predict(LINE).tolist() == labels
    assert svm.classes_.tolist() == sorted(set(labels))
    assert (svm.decision_function(LINE) > 0).tolist() == [v == max(labels) for v in labels]
    assert svm.score([0, 1, 3, -5], y) == 0.75


@pytest.mark.parametrize(
    ("y", "cause"),
    [
        ([1, 1, 1, 1], "only one class"),
        ([0.5, 1, 2, 2], "continuous"),
        ([0, 1, 1], "Lengths differ"),
        (np.eye(4), "one column"),
        (None, "y is None"),
        ([[0], [0, 1], [1], [1]], "one column"),
        ([1, 1, "1", "a"], "int and str"),
        ([1, 1, np.nan, 1], "missing label in y, row 2"),
        (["a", "a", np.nan, "a"], "missing label in y, row 2"),
        (["a", "a", None, "b"], "missing label in y, row 2"),
        (pd.Series([True, True, None, False], dtype="boolean"), "missing label in y, row 2"),
        (pd.Categorical(["a", "a", None, "b"]), "missing label in y, row 2"),
        (np.ma.array(APART, mask=[0, 0, 1, 0]), "missing label in y, row 2"),
    ],
)
def test_bad_labels(y, cause):
    with pytest.raises(ValueError, match=cause):
        kl.SVM(kl.Linear()).fit(LINE, y)


def test_scoring_against_other_labels_is_an_error():
    with pytest.raises(ValueError, match="the label 0"):
        kl.SVM(kl.Linear()).fit(LINE, APART).score(LINE, [0, 0, 1, 1])


@pytest.mark.parametrize(
    ("svm", "X", "cause"),
    [
        (kl.SVM(kl.Linear(), C=0), LINE, "C must be positive"),
        (kl.SVM(kl.Linear(), C=-np.inf), LINE, "C must be finite"),
        (kl.SVM(kl.Linear(), C=np.nan), LINE, "C must be finite"),
        (kl.SVM(kl.Linear(), C=10**400), LINE, "^C "),
        (kl.SVM(kl.Linear(), class_weight="even"), LINE, "class_weight must be"),
        (kl.SVM(kl.Linear(), class_weight={"1": 2}), LINE, "class_weight has the label '1'"),
        (kl.SVM(kl.Linear(), class_weight={1: -2}), LINE, r"class_weight\[1\] must be positive"),
        (kl.SVM(kl.Linear(), C="1"), LINE, "C must be a number"),
        (kl.SVM("rbf"), LINE, "kernel object"),
        (kl.SVM(kl.Polynomial(500)), LINE, "overflows"),
        (kl.SVM(kl.Custom(lambda x, y: x[0])), LINE, "not symmetric"),
        (kl.SVM(kl.Linear()), [0, 1, np.nan, 3], "NaN"),
        (kl.SVM(kl.Linear()), [], "no points"),
        (kl.SVM(kl.Linear()), pd.DataFrame({"x": LINE, "town": list("abcd")}), "'town'"),
        (kl.SVM(kl.Linear()), np.zeros(20_001), "limit is that of 20,000 points"),
    ],
)
def test_a_fit_that_fails_names_the_cause_and_leaves_no_model(svm, X, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        svm.fit(X, APART)
    with pytest.raises(NotFittedError, match="call fit first"):
        svm.predict(LINE)


def test_columns_must_be_those_at_fit():
    X = pd.DataFrame(PEEL[0], columns=["debt", "cash"])
    svm = kl.SVM(kl.Gaussian()).fit(X, PEEL[1])
    assert_array_equal(svm.predict(X), svm.predict(PEEL[0]))
    with pytest.raises(ValueError, match="not in the order"):
        svm.predict(X[["cash", "debt"]])
    with pytest.raises(ValueError, match="'cash' is missing"):
        svm.predict(X[["debt"]])
    with pytest.raises(ValueError, match="there were 2 at fit"):
        svm.predict([1, 2])


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float32])
def test_narrow_number_types_are_widened(dtype):
    x = (50 * LINE).astype(dtype)
    assert_allclose(kl.SVM(kl.Linear()).fit(x, APART).decision_function(x), LINE - 2, rtol=1e-12)


def test_the_model_and_its_inputs_are_independent():
    X, y = PEEL[0].copy(), PEEL[1].copy()
    svm = kl.SVM(kl.Gaussian()).fit(X, y)
    assert_array_equal(X, PEEL[0])
    assert_array_equal(y, PEEL[1])
    before = svm.predict(X)
    X[:], y[:] = 0, 0
    assert_array_equal(svm.set_params(kernel=kl.Linear()).predict(PEEL[0]), before)


def test_prediction_uses_only_support_vectors_and_little_memory():
    widths = set()

    def profile(r):
        widths.add(r.shape[1])
        return np.exp(-r)

    svm = kl.SVM(kl.Radial(profile)).fit(*PEEL)
    widths.clear()
    new = np.zeros((100_000, 2))
    tracemalloc.start()
    svm.predict(new)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert widths == {len(svm.support_)} != {len(PEEL[0])}
    assert peak < 8 * len(new) * len(svm.support_) / 2


def test_grid_search_over_kernels_in_a_pipeline():
    X, y = PEEL
    order = np.argsort(y)  # two folds that were not stratified would each hold one class
    pipeline = make_pipeline(StandardScaler(), kl.SVM(kl.Linear()))
    grid = {"svm__kernel": [kl.Linear(), kl.Gaussian()], "svm__C": [1, 10]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(X[order], y[order])
    assert is_classifier(pipeline)
    assert search.best_params_["svm__kernel"] == kl.Gaussian()
    assert cross_val_score(search.best_estimator_, X, y, cv=2, scoring="roc_auc").min() > 0.8
