"""The closure rules as operators, and the evaluation of a kernel expansion in blocks."""

import operator
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import kernellab as kl

X = np.random.default_rng(0).normal(size=(5, 2))
G, L = kl.Gaussian(), kl.Linear()

kernels = st.recursive(
    st.sampled_from([G, L, kl.Laplacian(), kl.Periodic(1.3), kl.Polynomial(2, 1), kl.Min()]),
    lambda k: st.one_of(
        st.builds(operator.add, k, k),
        st.builds(operator.mul, k, k),
        st.builds(operator.mul, st.integers(0, 1000).map(lambda n: n / 10), k),
        st.builds(operator.pow, k, st.integers(0, 3)),
    ),
    max_leaves=4,
)


@given(kernels, arrays(float, (8, 2), elements=st.integers(0, 300), fill=st.nothing()))
def test_closure_rules_keep_gram_matrices_psd(k, points):
    assert kl.check_psd(k(points / 100)).is_psd


@pytest.mark.parametrize(
    ("k", "expected"),
    [
        (G + L, G(X) + L(X)),
        (G * L, G(X) * L(X)),
        (3 * G, 3 * G(X)),
        (G * 0.5, G(X) / 2),
        (np.float32(2) * L, 2 * L(X)),
        (L**3, L(X) ** 3),
        (L**0, np.ones((5, 5))),
        ((G + L) ** 2 * (2 * G), (G(X) + L(X)) ** 2 * 2 * G(X)),
    ],
)
def test_operators_act_entry_by_entry_and_print_as_written(k, expected):
    np.testing.assert_allclose(k(X), expected)
    np.testing.assert_allclose(eval(repr(k), vars(kl).copy())(X), expected)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: -1 * G, "factor must not be negative"),
        (lambda: np.inf * G, "factor must be finite"),
        (lambda: G**0.5, "exponent must be a whole number"),
        (lambda: G**-1, "exponent must be a whole number"),
        (lambda: G - L, "unsupported operand"),
        (lambda: G + 1, r"c \* Polynomial\(0\)"),
        (lambda: sum([G, G]), "first kernel as its start"),
        (lambda: np.ones(2) * G, "unsupported operand"),
        (lambda: (L**200)([100]), "overflows"),
    ],
)
def test_what_is_not_a_closure_rule_is_refused(attempt, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        attempt()


@pytest.mark.parametrize("shape", [(5,), (5, 3), (0,), (0, 3)])
def test_expand_is_the_matrix_product(shape):
    coefficients = np.random.default_rng(1).normal(size=shape)
    expected = G(X)[:, : shape[0]] @ coefficients
    np.testing.assert_allclose(G.expand(X, X[: shape[0]], coefficients), expected, strict=True)


def test_expand_never_holds_the_whole_matrix():
    x, centers = np.linspace(0, 1, 20_000)[:, None], np.ones((500, 1))
    tracemalloc.start()
    values = L.expand(x, centers, np.ones(500))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    np.testing.assert_allclose(values, 500 * x[:, 0])
    assert peak < 8 * len(x) * len(centers) / 10


def test_diagonal_works_past_the_size_limit():
    x = np.arange(25_000)
    np.testing.assert_array_equal(L.diagonal(x), x**2)
