"""The SVM on what readers bring: many classes, weights, any points and their own kernels."""

from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_digits, load_wine
from sklearn.ensemble import BaggingClassifier
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import scale
from sklearn.svm import SVC

import kernellab as kl
from kernellab.kernels import Precomputed, RadialKernel

X, Y = kl.datasets.orange_peel(60)
WINE, GRAPES = scale(load_wine().data), np.array(list("cab"))[load_wine().target]


@dataclass(frozen=True)
class Cauchy(RadialKernel):
    def kappa(self, r):
        return 1 / (1 + r**2)


def test_a_readers_kernel_beside_the_linear_one_is_centred_too():
    x, y, k = np.arange(4.0), [-1, 1, -1, 1], kl.Linear() + Cauchy()
    far = kl.SVM(k, 10).fit(x + 1.7e9, y)
    assert far.score(x + 1.7e9, y) == 1
    assert_allclose(far.decision_function(x + 1.7e9), kl.SVM(k, 10).fit(x, y).decision_function(x))


@pytest.mark.parametrize(
    ("points", "labels", "sigma"),
    [(WINE, GRAPES, 3), (load_digits().data[:600] / 16, load_digits().target[:600], 2)],
    ids=["wine", "digits"],
)
def test_many_classes_agree_with_scikit_learn(points, labels, sigma):
    train, new = (points[::2], labels[::2]), points[1::2]
    ours = kl.SVM(kl.Gaussian(sigma), C=3).fit(*train)
    theirs = SVC(C=3, gamma=0.5 / sigma**2, tol=1e-9, break_ties=True).fit(*train)
    assert_array_equal(ours.predict(new), theirs.predict(new))
    assert_allclose(ours.decision_function(new), theirs.decision_function(new), atol=1e-5)
    assert_allclose(ours.b_, -theirs.intercept_, atol=1e-5)
    assert ours.support_.tolist() == sorted(theirs.support_)
    assert ours.duality_gap_ < 1e-8
    assert ours.score(new, labels[1::2]) > 0.95


def test_a_refit_forgets_the_number_of_classes():
    svm = kl.SVM(kl.Gaussian(3)).fit(WINE, GRAPES).fit(X, Y)
    assert not svm.machines_
    assert_array_equal(svm.predict(X), kl.SVM(kl.Gaussian(3)).fit(X, Y).predict(X))


def test_too_many_classes_are_refused():
    with pytest.raises(ValueError, match="101 classes, and the limit is 100"):
        kl.SVM(kl.Linear()).fit(range(101), range(101))


@pytest.mark.parametrize("C", [1e-3, 1, np.inf])
@pytest.mark.parametrize(("points", "labels"), [(X, Y), (WINE[::3], GRAPES[::3])])
def test_a_weight_counts_as_that_many_copies(points, labels, C):
    copies = np.random.default_rng(0).integers(4, size=len(labels))
    svm = kl.SVM(kl.Laplacian(3), C, "balanced")
    weighted = svm.fit(points, labels, copies).decision_function(points)
    assert not svm.alpha_[..., copies == 0].any()
    svm.fit(points.repeat(copies, axis=0), labels.repeat(copies))
    assert_allclose(weighted, svm.decision_function(points), atol=1e-7)


@pytest.mark.parametrize("C", [0.1, 2])
@pytest.mark.parametrize("class_weight", ["balanced", {"a": 0.1, "c": 7}])
def test_class_weights_agree_with_scikit_learn(class_weight, C):
    ours = kl.SVM(kl.Gaussian(5), C, class_weight).fit(WINE, GRAPES)
    theirs = SVC(C=C, gamma=0.02, tol=1e-9, class_weight=class_weight).fit(WINE, GRAPES)
    assert_allclose(ours.b_, -theirs.intercept_, atol=1e-5)


def test_round_off_in_balanced_weights_does_not_lose_the_midpoint():
    """Every α is at its bound, and any b from about −1 to 1 is optimal."""
    assert abs(kl.SVM(kl.Gaussian(5), 1e-3, "balanced").fit(WINE, GRAPES).b_).max() < 0.01


@pytest.mark.parametrize(
    ("weights", "cause"),
    [([0, 0, 0, 0], "Every weight"), ([1, -1, 1, 1], "negative"), ([1], "Lengths")],
)
def test_bad_weights(weights, cause):
    with pytest.raises(ValueError, match=cause):
        kl.SVM(kl.Linear()).fit(range(4), list("aabb"), weights)


@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize(
    ("weights", "predicted"),
    [([1, 1, 0, 0, 0], "aaaaa"), ([0, 0, 0, 0, 1], "ccccc"), ([1, 1, 0, 0, 1], "aaaac")],
)
def test_a_class_without_weight_is_never_predicted(weights, predicted, class_weight):
    x = [0, 1, 7, 8, 20]
    svm = kl.SVM(kl.Linear(), class_weight=class_weight).fit(x, list("aabbc"), weights)
    assert "".join(svm.predict(x)) == predicted
    assert not svm.alpha_[:, np.equal(weights, 0)].any()


def test_bagging_takes_samples_that_lack_a_class():
    X, y = np.c_[[0, 1, 2, 7, 8, 9, 20]], [0, 0, 0, 1, 1, 1, 2]
    bag = BaggingClassifier(kl.SVM(kl.Linear()), 30, random_state=0).fit(X, y)
    assert bag.predict(X).tolist() == y


def test_sets_as_points():
    k = kl.Custom(lambda a, b: len(a & b), objects=True)
    svm = kl.SVM(k, C=10).fit([set(word) for word in ("ab", "bc", "mn", "no", "xy")], list("ppqqr"))
    assert svm.predict([set("abc"), set("mo"), set("xyz")]).tolist() == list("pqr")


def test_a_gram_matrix_in_cross_validation():
    k, rows = kl.Gaussian(3), np.arange(len(WINE))
    scores = cross_val_score(kl.SVM(Precomputed(k(WINE))), rows, GRAPES, error_score="raise")
    assert_array_equal(scores, cross_val_score(kl.SVM(k), WINE, GRAPES))
