"""check_psd against exact eigensystems, and on matrices that only round-off makes indefinite."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import kernellab as kl

BOX = np.array([[1, 1, 0], [1, 1, 1], [0, 1, 1]])
ROOT2 = np.sqrt(2)


@pytest.mark.parametrize("scale", [1e-200, 1e-20, 1, 1e200])
def test_the_box_has_its_exact_eigensystem_at_any_scale(scale):
    result = kl.check_psd(scale * BOX)
    assert not result.is_psd
    assert result.eigenvalues / scale == pytest.approx([1 + ROOT2, 1, 1 - ROOT2])
    assert result.witness == pytest.approx([0.5, -1 / ROOT2, 0.5])


@pytest.mark.parametrize(
    ("k", "X", "smallest"),
    [
        (kl.Tanh(), [1, 2], -0.0909),
        (kl.Radial(lambda r: np.exp(-(r**2.05))), [0, 0.1, 0.2], -3.0373e-4),
        (kl.Triangle(), np.indices((5, 5)).reshape(2, -1).T / ROOT2, -0.0146119),
    ],
)
def test_reference_eigenvalues(k, X, smallest):
    result = kl.check_psd(k(X))
    assert result.eigenvalues[-1] == pytest.approx(smallest, rel=5e-4)
    assert result.witness @ k(X) @ result.witness == pytest.approx(result.eigenvalues[-1])


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_round_off_is_not_a_counterexample(dtype):
    result = kl.check_psd(kl.Gaussian()(np.linspace(0, 1, 200)).astype(dtype))
    assert result.eigenvalues[-1] < 0
    assert result.is_psd
    assert result.witness is None


def test_a_faint_violation_beyond_round_off_is_one():
    assert not kl.check_psd(np.diag([1, -1e-13])).is_psd


@given(arrays(float, array_shapes(min_dims=2, max_dims=2), elements=st.integers(-1000, 1000)))
def test_inner_products_are_psd(features):
    assert kl.check_psd(features @ features.T / 7).is_psd


@pytest.mark.parametrize(
    ("K", "sentence"),
    [
        ([[2, 1], [1, 2]], "Positive semidefinite: the smallest eigenvalue is 1."),
        (np.ones((5, 5)), "the smallest eigenvalue is zero to within round-off."),
        (np.zeros((2, 2)), "Positive semidefinite"),
        ([[-2]], "Not positive semidefinite: the smallest eigenvalue is −2."),
        (pd.DataFrame(BOX.astype(np.uint8)), "−0.414."),
    ],
)
def test_results_print_as_a_sentence(K, sentence):
    assert sentence in str(kl.check_psd(K))


@pytest.mark.parametrize(
    ("K", "cause"),
    [
        (np.ones((2, 3)), "square"),
        ([1, 2, 3], r"square.*\(3,\)"),
        ([[1, 2], [0, 1]], r"not symmetric: K\[0, 1\] is 2 but K\[1, 0\] is 0"),
        ([[1e-30, 2e-30], [0, 1e-30]], "not symmetric"),
        ([[1, np.nan], [np.nan, 1]], "NaN"),
        ([], "empty"),
        (np.full((3, 3), 1e308), "overflow"),
        (kl.Gaussian(), "not a kernel: pass the Gram matrix"),
    ],
)
def test_errors_name_the_cause(K, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        kl.check_psd(K)


def test_the_result_can_stand_in_an_if():
    assert kl.check_psd(np.eye(3))
    assert not kl.check_psd(BOX)


def test_only_proved_parts_make_a_proved_kernel():
    class Altered(kl.Gaussian):
        def kappa(self, r):
            return 1 - r

    assert ((2 * kl.Gaussian() + kl.Min()) * kl.Periodic(1) ** 2).proved
    for part in (kl.Box(), kl.Triangle(), kl.Tanh(), kl.Radial(np.cos), Altered()):
        assert not (kl.Gaussian() + 2 * (kl.Linear() * part) ** 2).proved
