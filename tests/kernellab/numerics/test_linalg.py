"""The linear algebra, with scipy and without."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from kernellab.numerics import linalg


@pytest.fixture(autouse=True, params=["scipy", "numpy alone"])
def backend(request, monkeypatch):
    monkeypatch.setattr(linalg, "has_scipy", lambda: request.param == "scipy")
    monkeypatch.setattr(linalg, "BLOCK_ENTRIES", 1000)


def differences(X, Y):
    return np.sum((X[:, None] - Y) ** 2, axis=2)


def points(kind, d):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(90, d))
    return {
        "plain": X,
        "timestamps": X + 1.7e9,
        "near twins": np.vstack([X[:45], X[:45] + 1e-9 * X[45:]]),
        "duplicates": X[rng.integers(40, size=90)],
        "far clusters": X + 1e9 * rng.integers(2, size=(90, 1)),
        "outlier": np.vstack([1e12 * X[:1], X[1:]]),
        "constant": np.ones_like(X),
    }[kind]


@pytest.mark.parametrize("d", [1, 3, 40])
@pytest.mark.parametrize(
    "kind",
    ["plain", "timestamps", "near twins", "duplicates", "far clusters", "outlier", "constant"],
)
def test_each_squared_distance_is_accurate_relative_to_itself(kind, d):
    X = points(kind, d)
    D = linalg.squared_distances(X, X.copy())
    assert_allclose(D, differences(X, X), rtol=1e-13, atol=0)
    assert_array_equal(D, D.T)
    assert_allclose(linalg.squared_distances(X[:50], X[20:]), D[:50, 20:], rtol=1e-13, atol=0)


def test_whole_numbers_have_exact_distances():
    X = np.random.default_rng(0).integers(256, size=(70, 64)).astype(float)
    assert_array_equal(linalg.squared_distances(X, X), differences(X, X))


def test_norms_may_overflow_where_distances_do_not():
    X = points("plain", 40)
    X[:2, 0] = 1e200
    D = linalg.squared_distances(X, X)
    assert D[0, 1] == pytest.approx(np.sum((X[0] - X[1]) ** 2))
    assert D[0, 2] == np.inf


@pytest.mark.parametrize("order", ["C", "F"])
def test_solving_and_inverting_leave_the_matrix_alone(order):
    X = points("plain", 5)
    A, b = np.array(X.T @ X, order=order), np.arange(5.0)
    W = linalg.invert_lower(linalg.cholesky(A))
    assert_allclose(W.T @ W @ A, np.eye(5), atol=1e-12)
    L = linalg.cholesky(A, shift=2)
    assert_allclose(L @ L.T, A + 2 * np.eye(5))
    assert_allclose(L @ linalg.solve_lower(L, b), b, atol=1e-12)
    assert_allclose(L.T @ linalg.solve_lower(L, A, transposed=True), A)
    assert_array_equal(A, X.T @ X)


def test_an_indefinite_matrix_is_refused():
    A = np.array([[1.0, 2], [2, 1]])
    assert linalg.cholesky(A) is None


@pytest.mark.parametrize(("rows", "columns"), [(0, 5), (7, 0), (1234, 10), (3, 10**6)])
def test_blocks_cover_each_row_once(rows, columns):
    pieces = [range(rows)[block] for block in linalg.blocks(rows, columns)]
    assert [i for piece in pieces for i in piece] == list(range(rows))
    assert all(len(piece) == 1 or len(piece) * columns <= 1000 for piece in pieces)
