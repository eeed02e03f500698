"""Each formula on vectors against a second source. test_contract.py has what all kernels share."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.gaussian_process import kernels as gp
from sklearn.metrics import pairwise
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

import kernellab as kl


def cauchy(r):
    return 1 / (1 + r**2)


def squared_product(x, y):
    return (x @ y) ** 2


def anisotropic(dim):
    return kl.AnisotropicGaussian(0.8, np.eye(dim) + 0.5)


def cloud(n, dim, seed=0):
    return np.random.default_rng(seed).uniform(0, 3, (n, dim))


STATIONARY = [
    kl.Gaussian(0.7),
    kl.Laplacian(2),
    *(kl.Matern(nu, 1.3) for nu in (0.5, 1.5, 2.5)),
    kl.Periodic(1.7, 0.8),
    kl.Radial(cauchy),
]
VALID = [
    *STATIONARY,
    kl.Linear(),
    kl.Polynomial(3, 1),
    kl.Min(),
    kl.Custom(squared_product),
    2 * kl.Gaussian() + kl.Linear() ** 2 * kl.Laplacian(),
]
CANDIDATES = [kl.Box(1.5), kl.Triangle(2), kl.Tanh(0.5, -1)]


@pytest.mark.parametrize("k", [*VALID, *CANDIDATES, anisotropic(1)], ids=str)
def test_every_kind_of_input_gives_the_same_matrix(k):
    x = [0, 1, 3, 200]
    expected = k(np.array(x, dtype=float)[:, None])
    kinds = [x, tuple(x), np.uint8(x), np.float32(x), pd.Series(x), pd.DataFrame({"x": x})]
    for points in kinds:
        np.testing.assert_array_equal(k(points), expected)


@pytest.mark.parametrize(
    ("k", "reference"),
    [
        (kl.Gaussian(0.7), lambda X, Y: pairwise.rbf_kernel(X, Y, gamma=1 / (2 * 0.7**2))),
        (kl.Laplacian(2), gp.Matern(2, nu=0.5)),
        *((kl.Matern(nu, 1.3), gp.Matern(1.3, nu=nu)) for nu in (0.5, 1.5, 2.5)),
        (kl.Linear(), pairwise.linear_kernel),
        (kl.Polynomial(3, 2), lambda X, Y: pairwise.polynomial_kernel(X, Y, 3, 1, 2)),
        (kl.Tanh(0.2, -1), lambda X, Y: pairwise.sigmoid_kernel(X, Y, 0.2, -1)),
        (kl.AnisotropicGaussian(2, np.diag([1, 4, 9])), gp.RBF([2, 4, 6])),
        (kl.Radial(cauchy), gp.RationalQuadratic(0.5**0.5, alpha=1)),
    ],
)
def test_agrees_with_scikit_learn(k, reference):
    X, Y = cloud(6, 3), cloud(4, 3, seed=1)
    np.testing.assert_allclose(k(X, Y), reference(X, Y), rtol=1e-11)


def test_periodic_is_a_product_over_coordinates():
    X, factor = cloud(30, 2), gp.ExpSineSquared(0.8, periodicity=1.7)
    np.testing.assert_allclose(kl.Periodic(1.7, 0.8)(X), factor(X[:, :1]) * factor(X[:, 1:]))
    assert not kl.check_psd(factor(X)).is_psd  # as a function of the Euclidean distance it fails


@pytest.mark.parametrize(
    ("k", "x", "y", "value"),
    [
        (kl.Box(5), [0, 0], [3, 4], 1),
        (kl.Box(4.999), [0, 0], [3, 4], 0),
        (kl.Triangle(20), [0, 0], [3, 4], 0.75),
        (kl.Triangle(2), [0, 0], [3, 4], 0),
        (kl.Min(), [2, 7], [3, 4], 8),
        (kl.Polynomial(0), [0], [0], 1),
        (kl.AnisotropicGaussian(2, [[2, 1], [1, 2]]), [1, 0], [0, 1], math.exp(-2 / 8)),
    ],
)
def test_closed_forms(k, x, y, value):
    assert k([x], [y]).item() == pytest.approx(value)


@pytest.mark.parametrize("k", [*STATIONARY, *CANDIDATES[:2], anisotropic(2)], ids=str)
@given(
    X=arrays(float, (4, 2), elements=st.integers(-40, 40)),
    shift=arrays(float, 2, elements=st.integers(-(10**12), 10**12)),
)
def test_a_shift_changes_nothing(k, X, shift):
    np.testing.assert_allclose(k(X / 8 + shift), k(X / 8), atol=1e-12)


def test_timestamps_keep_their_differences():
    row = kl.Gaussian(1)(1.7e9 + np.arange(6))[0]
    np.testing.assert_allclose(row, np.exp(-(np.arange(6) ** 2) / 2), rtol=1e-14)


def test_small_integers_do_not_wrap_around():
    X = np.uint8([[250, 240, 17], [3, 200, 255]])
    assert kl.Polynomial(4, 1)(X)[0, 0] == pytest.approx(120390**4, rel=1e-14)
    assert kl.Laplacian(100)(X)[0, 1] == pytest.approx(math.exp(-math.hypot(247, 40, 238) / 100))


@pytest.mark.parametrize("half", [np.float32(0.5), np.float64(0.5), Fraction(1, 2)])
def test_parameters_become_plain_numbers(half):
    for family in kl.Gaussian, kl.Laplacian, kl.Matern, kl.Triangle, kl.Periodic, kl.Tanh:
        assert repr(family(half)) == repr(family(0.5))
        np.testing.assert_array_equal(family(half)([0, 0.3]), family(0.5)([0, 0.3]), strict=True)


def test_a_kernel_shares_no_memory_with_its_caller():
    covariance, X = np.eye(2), cloud(3, 2)
    k = kl.AnisotropicGaussian(1, covariance)
    covariance *= 9
    np.testing.assert_allclose(k(X), kl.Gaussian(1)(X))
    with pytest.raises(ValueError, match="read-only"):
        kl.Custom(lambda x, y: x.fill(0))(X)
    np.testing.assert_array_equal(X, cloud(3, 2))
    assert X.flags.writeable


def test_a_named_covariance_refuses_reordered_columns():
    table = pd.DataFrame(cloud(9, 2) * [1, 50], columns=["a", "b"])
    k = kl.AnisotropicGaussian(1, table.cov())
    np.testing.assert_array_equal(k(table), k(table.to_numpy()))
    wider = kl.KernelPCA(k, 1).set_params(kernel__r=2)
    for use in k, k.diagonal, 2 * k + kl.Linear(), k.normalised(), wider.fit:
        with pytest.raises(ValueError, match="differ from those of the covariance"):
            use(table[["b", "a"]])


def test_works_as_the_kernel_of_svc():
    X = cloud(60, 2)
    y = np.linalg.norm(X - 1.5, axis=1) < 1.1
    ours, theirs = SVC(kernel=kl.Gaussian(0.5)).fit(X, y), SVC(gamma=2).fit(X, y)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-6)
    search = GridSearchCV(SVC(), {"kernel": [kl.Linear(), kl.Gaussian(1)]}, cv=3).fit(X, y)
    assert search.best_params_ == {"kernel": kl.Gaussian(1)}


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: kl.Gaussian(0), "sigma must be positive"),
        (lambda: kl.Laplacian(-1), "sigma must be positive"),
        (lambda: kl.Gaussian(np.nan), "sigma must be finite"),
        (lambda: kl.Gaussian("1"), "sigma must be a number"),
        (lambda: kl.Gaussian([1, 2]), "sigma must be a number"),
        (lambda: kl.Box(0), "radius must be positive"),
        (lambda: kl.Triangle(np.inf), "radius must be finite"),
        (lambda: kl.Periodic(0), "period must be positive"),
        (lambda: kl.Matern(2), "nu must be 0.5, 1.5 or 2.5"),
        (lambda: kl.Polynomial(1.5), "degree must be a whole number"),
        (lambda: kl.Polynomial(2, -1), "offset must not be negative"),
        (lambda: kl.Polynomial(400)([10]), "overflows"),
        (lambda: kl.Min()([-1, 2]), "x ≥ 0 only"),
        (lambda: kl.AnisotropicGaussian(0, np.eye(2)), "r must be positive"),
        (lambda: kl.AnisotropicGaussian(1, [[1, 1], [0, 1]]), "symmetric"),
        (lambda: kl.AnisotropicGaussian(1, np.ones((2, 3))), "square"),
        (lambda: kl.AnisotropicGaussian(1, np.ones((2, 2))), "positive definite"),
        (lambda: kl.AnisotropicGaussian(1, np.diag([1, -1])), "positive definite"),
        (lambda: anisotropic(2)([1, 2]), "points have dimension 1"),
        (lambda: kl.Radial(3), "must be a function"),
        (lambda: kl.Radial(math.exp)([0, 1]), "vectorised"),
        (lambda: kl.Radial(lambda r: r[0])([0, 1]), "one real number for each"),
        (lambda: kl.Radial(lambda r: np.sin(r) / r)([0, 1]), "undefined"),
        (lambda: kl.Radial(lambda r: r ^ 3)([0, 1]), r"written with \*\*"),
        (lambda: kl.Custom(lambda x, y: (x @ y) ^ 2)([0, 1]), r"written with \*\*"),
        (lambda: kl.Gaussian(10**400), "sigma is too large"),
        (lambda: 10**400 * kl.Gaussian(), "factor is too large"),
        (lambda: kl.Gaussian()([1, 10**400]), "X, row 1, is too large"),
        (lambda: kl.Custom(len)(["a"]), "objects=True"),
        (lambda: kl.Custom(len, objects=True)("word"), r"single point as \[x\]"),
        (lambda: kl.Custom(len, objects=True)([]), "empty"),
        (lambda: kl.Precomputed([[1, 2], [3, 4]]), "not symmetric"),
        (lambda: kl.Precomputed(np.ones((2, 3))), "square"),
        (lambda: kl.Precomputed(np.eye(3))(np.eye(3)), "row numbers from 0 to 2.*shape"),
        (lambda: kl.Precomputed(np.eye(3))([-1]), "but has -1"),
        (lambda: kl.Precomputed(np.eye(3))([0.5]), "but has 0.5"),
        (lambda: kl.Precomputed(np.eye(3))([3]), "but has 3"),
        (lambda: kl.Precomputed(np.eye(2))([True, False]), "not True and False"),
        (lambda: (kl.Precomputed(np.eye(2)) + kl.Linear())([0]), "different kinds of point"),
        (lambda: kl.Tanh(1, -1).normalised()([0]), "no length"),
        (lambda: kl.Custom(3), "must be a function"),
        (lambda: kl.Custom(np.multiply)([[1, 2]]), "one real number"),
        (lambda: kl.Custom(lambda x, y: None)([1]), "one real number"),
        (lambda: kl.Linear()([[1, 2]], [1, 2]), "Dimensions differ"),
        (lambda: kl.Linear()(pd.DataFrame({"a": [1]}), pd.DataFrame({"b": [1]})), "'a' is missing"),
        (lambda: kl.Linear()(np.zeros(20_001)), "limit is that of 20,000 points"),
    ],
)
def test_errors_name_the_cause(attempt, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        attempt()


def test_a_profile_that_is_zero_over_zero_at_the_origin_is_told_so():
    with pytest.raises(ValueError, match=r"at r = 0\. Give its limit"):
        kl.Radial(lambda r: np.sin(r) / r)([0, 1])
    mended = kl.Radial(lambda r: np.where(r > 0, np.sin(r) / r, 1))
    assert mended([0], [0, 1])[0] == pytest.approx([1, math.sin(1)])
