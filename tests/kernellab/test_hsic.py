"""The test of independence against its formula, every pairing, and a closed form."""

from itertools import permutations

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_wine

import kernellab as kl
from kernellab.hsic import hsic_test

G = kl.Gaussian()
X, Y = np.random.default_rng(0).normal(size=(2, 30, 2))


def direct(K, L):
    H = np.eye(len(K)) - 1 / len(K)
    return np.trace(K @ H @ L @ H) / len(K) ** 2


def test_statistic_is_the_formula():
    assert hsic_test(G, G, [-1, 0, 1], [1, 0, 1]).statistic == pytest.approx(0.01378042)
    k = kl.Polynomial(2, 1)
    assert hsic_test(G, k, X, Y[:, 0]).statistic == pytest.approx(direct(G(X), k(Y[:, 0])))


def test_a_large_normal_sample_approaches_the_closed_form():
    x, y = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.8], [0.8, 1]], 1500).T
    exact = (9 - 4 * 0.8**2) ** -0.5 + 1 / 3 - 2 * (9 - 0.8**2) ** -0.5
    assert hsic_test(G, G, x, y, 1).statistic == pytest.approx(exact, rel=0.1)


@pytest.mark.parametrize("y", [[0.1, 0.1, 0.7, 0.1, 0.7], [0.3, 0.1, 0.9, 1.7, 0.6]])
def test_p_value_approaches_that_of_all_pairings_ties_included(y):
    x = np.arange(5) / 3
    every = np.array([direct(G(x), G(order)) for order in permutations(y)])
    exact = np.mean(every >= every[0] - 1e-12)
    assert hsic_test(G, G, x, y, 5000).p_value == pytest.approx(exact, abs=0.025)


def test_a_ring_is_dependent_though_uncorrelated():
    t = np.linspace(0, 2 * np.pi, 150, endpoint=False)
    x, y = 2 * np.cos(t), 2 * np.sin(t)
    assert hsic_test(G, G, x, y, 99).p_value == 0.01
    assert hsic_test(kl.Linear(), kl.Linear(), x, y, 99).p_value == 1


def test_timestamps_lose_nothing():
    x, k = np.arange(30), kl.Polynomial(1, 1)
    far, near = hsic_test(k, G, x + 1.7e9, Y), hsic_test(k, G, x, Y)
    assert (far.statistic, far.p_value) == (near.statistic, near.p_value)


@pytest.mark.parametrize(
    ("k", "x", "same"),
    [
        (G + 1e30 * kl.Polynomial(0), X, G(X)),
        (kl.Linear(), X * [0, 1] + [1e15, 0], kl.Linear()(X[:, 1])),
        (kl.Polynomial(2), 2.0**30 + X[:, 0].round(), kl.Linear()(2.0**31 * X[:, 0].round())),
    ],
)
def test_what_is_huge_and_constant_drops_out(k, x, same):
    test, plain = hsic_test(k, G, x, Y), hsic_test(kl.Precomputed(same), G, range(30), Y)
    assert test.statistic == pytest.approx(direct(same, G(Y)), rel=1e-6)
    assert test.p_value == plain.p_value


@pytest.mark.parametrize(
    ("k", "x"), [(G, 1e-10 * X), (G, 1e-7 * X), (G, 1e3 * X), (kl.Linear(), X.round() * [1e12, 1])]
)
def test_what_round_off_would_decide_is_refused(k, x):
    with pytest.raises(kl.RoundOffError, match="Centre and scale"):
        hsic_test(k, G, x, Y[:, 0] > 0)


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer])
@pytest.mark.parametrize("k", [kl.Linear(), kl.Polynomial(2, 1), G, kl.Gaussian(100)])
def test_unscaled_tables(load, k):
    table, label = load(return_X_y=True)
    test = hsic_test(k, G, table, label, 39)
    assert test.statistic == pytest.approx(direct(k(table), G(label)))
    assert test.p_value == (1 + np.sum(test.shuffled >= test.statistic)) / 40


def test_true_ties_and_an_indefinite_candidate_warn():
    with pytest.warns(UserWarning, match="can detect nothing"):
        assert hsic_test(G, G, X, np.ones(30)).p_value == 1
    with pytest.warns(UserWarning, match="indefinite") as caught:
        hsic_test(G, kl.Box(), X, Y)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kernel_y": "rbf"}, "kernel_y must be a kernel object"),
        ({"Y": Y[1:]}, "30 points but Y has 29"),
        ({"X": [1], "Y": [1]}, "at least two pairs"),
        ({"permutations": 0}, "permutations"),
        ({"kernel_x": 1e200 * G, "kernel_y": 1e200 * G}, "overflows"),
    ],
)
def test_bad_input_is_named(change, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        hsic_test(**{"kernel_x": G, "kernel_y": G, "X": X, "Y": Y, **change})
