"""A normalised kernel is right, or refused, where the kernel's values leave a float's range."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import kernellab as kl
from kernellab.inputs import RoundOffError

X = np.array([[1, 2], [1.1, 2], [3, 0.5], [0, 1], [0, 0]])
FORMULAS = [
    (kl.Polynomial(40), lambda x, y: (x @ y) ** 40),
    (kl.Polynomial(401, 0.5), lambda x, y: (x @ y + 0.5) ** 401),
]


@pytest.mark.parametrize(("k", "formula"), FORMULAS, ids=[str(k) for k, _ in FORMULAS])
@pytest.mark.parametrize("scale", [1e-300, 1e-5, 4e-5, 1, 1e5, 1e300])
def test_cosines_are_those_of_unbounded_arithmetic(k, formula, scale):
    points = np.r_[scale * X, X[:1]]
    with mpmath.workdps(30):
        Z = np.frompyfunc(mpmath.mpf, 1, 1)(points)
        lengths = np.array([mpmath.sqrt(formula(x, x)) or 1 for x in Z])
        K = np.array([[formula(x, y) for y in Z] for x in Z]) / np.outer(lengths, lengths)
    assert_allclose(k.normalised()(points), K.astype(float), rtol=1e-10, atol=1e-300)
    assert_allclose(k.normalised()(points[:2], points), K[:2].astype(float), 1e-10, 1e-300)


@pytest.mark.parametrize(
    "k", [kl.Linear() ** 40, kl.Polynomial(40) + kl.Polynomial(41), kl.ArcCosine(), kl.Min()]
)
@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_any_other_kernel_is_refused_out_of_range(k, scale):
    with pytest.raises(ValueError, match="Rescale the points"):
        k.normalised()(scale * X)


def test_a_true_zero_stays_zero():
    assert_array_equal(kl.Substrings(2).normalised()(["a", "ab"]), [[0, 0], [0, 1]])
    assert_array_equal(kl.Custom(np.dot).normalised()([0, 2], [0, 3]), [[0, 0], [0, 1]])


@pytest.mark.parametrize("points", [[1e-5], [1e-4], [1e-5, 1]], ids=str)
@pytest.mark.parametrize("Y", [None, [1]])
def test_a_formula_that_underflows_is_refused(points, Y):
    with pytest.raises(RoundOffError, match="Rescale the points"):
        kl.Custom(lambda x, y: (x @ y) ** 40).normalised()(points, Y)


def test_a_zero_length_with_an_inner_product_is_refused():
    with pytest.raises(RoundOffError, match="not a kernel, or floating point has lost"):
        kl.Custom(lambda x, y: float(x @ y) ** 40).normalised()([1e-5, 1])


def test_a_formula_that_overflows_is_refused():
    for Y in None, [1e-5]:
        with pytest.raises(ValueError, match="overflows"):
            kl.Custom(lambda x, y: (x @ y) ** 40).normalised()([1e5, 1], Y)
