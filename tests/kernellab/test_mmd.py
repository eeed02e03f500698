"""The two-sample test against direct computation, and its level and power."""

import tracemalloc
from itertools import combinations, permutations, product

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_breast_cancer, load_wine

import kernellab as kl
from kernellab.numerics import linalg
from kernellab.solvers import permutation

pytestmark = pytest.mark.filterwarnings("error")
X, Y = np.split(np.random.default_rng(0).normal(size=(20, 2)), [12])


def direct(k, x, y):
    within = [np.mean([K[pair] for pair in permutations(range(len(K)), 2)]) for K in (k(x), k(y))]
    return sum(within) - 2 * k(x, y).mean()


@pytest.mark.parametrize("k", [kl.Gaussian(), kl.Linear(), kl.Polynomial(3, 1), kl.Periodic(2)])
@given(st.integers(2, 12), st.integers(2, 8))
def test_statistic_is_the_formula(k, m, n):
    assert kl.mmd_test(k, X[:m], Y[:n], 30).statistic == pytest.approx(direct(k, X[:m], Y[:n]))


def test_statistic_is_unbiased_over_every_sample_of_two_coins():
    tosses, heads = np.array(list(product([0, 1], repeat=5))), np.repeat([0.2, 0.7], [2, 3])
    with pytest.warns(UserWarning, match="all the splits tie"):  # when all the coins agree, for one
        values = [kl.mmd_test(kl.Gaussian(), z[:2], z[2:], 1).statistic for z in tosses]
    mean = np.where(tosses, heads, 1 - heads).prod(axis=1) @ values
    assert mean == pytest.approx(0.5**2 * (2 - 2 * np.exp(-0.5)))


@pytest.mark.parametrize("z", [[0, 0, 0, 1, 0, 1, 1, 1], [0.1, 0.2, 0.4, 0.8, 0.7, 1.1, 1.3, 2]])
def test_p_value_approaches_that_of_all_splits_ties_included(z):
    k, z = kl.Gaussian(0.3), np.array(z)
    every = np.array([direct(k, z[list(c)], np.delete(z, c)) for c in combinations(range(8), 4)])
    exact = np.mean(every >= every[0] - 1e-9)
    p = kl.mmd_test(k, z[:4], z[4:], 20_000).p_value
    assert abs(p - exact) < 4 * np.sqrt(exact * (1 - exact) / 20_000)


def test_ties_survive_round_off():
    x, y = np.repeat([0.1, 0.7], [30, 21]), np.repeat([0.1, 0.7], [130, 170])
    test = kl.mmd_test(kl.Polynomial(3, 1), x, y, 2000)
    assert np.sum(abs(test.shuffled - test.statistic) < 1e-9) > 10
    assert test.p_value == (1 + np.sum(test.shuffled > test.statistic - 1e-9)) / 2001


def p_values(draw_x, draw_y, trials, k):
    rng = np.random.default_rng(1)
    return np.array(
        [kl.mmd_test(k, draw_x(rng), draw_y(rng), 19, t).p_value for t in range(trials)]
    )


def test_level_under_the_null():
    p = p_values(lambda r: r.normal(size=7), lambda r: r.normal(size=15), 1500, kl.Gaussian())
    for level in (0.05, 0.2, 0.5):
        assert abs(np.mean(p <= level) - level) < 3 * np.sqrt(level * (1 - level) / len(p))


def test_level_holds_for_data_full_of_ties():
    p = p_values(lambda r: r.integers(3, size=12), lambda r: r.integers(3, size=9), 500, kl.Min())
    assert np.mean(p <= 0.05) <= 0.05


def test_power_against_a_change_of_spread_needs_a_nonlinear_kernel():
    draws = (lambda r: r.normal(size=40), lambda r: 3 * r.normal(size=40))
    assert np.mean(p_values(*draws, 60, kl.Gaussian()) <= 0.05) > 0.9
    assert np.mean(p_values(*draws, 60, kl.Linear()) <= 0.05) < 0.15


def test_p_is_never_zero_and_the_result_is_a_sentence():
    test = kl.mmd_test(kl.Gaussian(), X, Y + 50)
    assert test.p_value == 1 / 501
    assert str(test).endswith("0 of 500 random splits, so p = 0.002.")


def test_seed_decides_the_splits_and_block_sizes_do_not(monkeypatch):
    first = kl.mmd_test(kl.Gaussian(), X, Y, 50)
    assert not np.allclose(kl.mmd_test(kl.Gaussian(), X, Y, 50, seed=1).shuffled, first.shuffled)
    monkeypatch.setattr(permutation, "BATCH_ENTRIES", 150)
    monkeypatch.setattr(linalg, "BLOCK_ENTRIES", 60)
    again = kl.mmd_test(kl.Gaussian(), Y, X, 50)
    assert_allclose(again.shuffled, first.shuffled, atol=1e-13)
    assert again.p_value == first.p_value


def test_the_gram_matrix_is_never_held():
    x = np.random.default_rng(0).normal(size=3000)
    kl.Gaussian()(x[:2])  # so that no import is measured
    tracemalloc.start()
    kl.mmd_test(kl.Gaussian(), x[:1000], x[1000:], 20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6  # the whole matrix is 72 MB


@pytest.mark.parametrize("k", [kl.Gaussian(), kl.Linear()])
def test_timestamps_and_unchanged_inputs(k):
    x, y = 1.7e9 + np.arange(6), 1.7e9 + np.arange(3, 10)
    far, near = kl.mmd_test(k, x, y), kl.mmd_test(k, range(6), range(3, 10))
    assert (far.statistic, far.p_value) == (near.statistic, near.p_value)
    assert_array_equal(x, 1.7e9 + np.arange(6))


@pytest.mark.parametrize(
    "k", [kl.Polynomial(1, 1), 2 * kl.Linear() + kl.Gaussian(), kl.Polynomial(2, 1), None], ids=str
)
def test_a_shift_of_the_mean_is_seen_far_from_the_origin(k):
    z = np.random.default_rng(0).normal(size=1000) + np.repeat([0, 0.25], 500) + 1e5
    k, z = (k, z) if k else (kl.Precomputed(np.outer(z, z)), np.arange(1000))
    test = kl.mmd_test(k, z[:500], z[500:])
    assert test.p_value == (1 + np.sum(test.shuffled >= test.statistic)) / 501 < 0.05


def exact(k, x, y, count):
    """The statistic and p over the test's own splits, from a formula k at 150 digits."""
    z, m, n = np.vectorize(mpmath.mpf)(np.r_[x, y].reshape(len(x) + len(y), -1)), len(x), len(y)
    with mpmath.workdps(150):
        K = np.array([[k(a, b) * (i != j) for j, b in enumerate(z)] for i, a in enumerate(z)])
        T = [
            K[s][:, s].sum() / (m * m - m)
            + K[~s][:, ~s].sum() / (n * n - n)
            - 2 * K[s][:, ~s].sum() / (m * n)
            for s in next(permutation.shuffles(np.arange(m + n) < m, count, 0))
        ]
        return float(T[0]), np.mean([t >= T[0] - mpmath.mpf(10) ** -90 for t in T])


def bump(a, b):
    return mpmath.exp(-(a - b) @ (a - b) / 2)


COUNTS = np.random.default_rng(0).integers(4, size=(20, 2)).astype(float)
NORMAL = np.r_[Y, X]


@pytest.mark.parametrize(
    ("k", "formula", "z"),
    [
        (kl.Gaussian() + 1e30 * kl.Polynomial(0), bump, NORMAL),
        (kl.Gaussian() + 1e30 * kl.Polynomial(0), bump, COUNTS),
        (kl.Polynomial(1, 1e30), np.dot, COUNTS),
        (kl.Polynomial(2, 1), lambda a, b: (a @ b + 1) ** 2, 1.7e9 + NORMAL),
        (kl.Polynomial(2, 1), lambda a, b: (a @ b + 1) ** 2, 1e-10 * NORMAL),
        (kl.Linear(), np.dot, NORMAL * [1e12, 1]),
        (kl.Linear(), np.dot, COUNTS * [1e3, 1]),
        (kl.Linear(), np.dot, NORMAL * [0, 1e-6] + [1e15, 0]),
        (kl.Linear() + kl.Gaussian(), lambda a, b: a @ b + bump(a, b), 1.7e9 + COUNTS),
        (kl.Gaussian(), bump, 1e-3 * NORMAL),
    ],
)
def test_badly_scaled_problems_have_the_exact_answer(k, formula, z):
    test, (statistic, p) = kl.mmd_test(k, z[:8], z[8:], 99), exact(formula, z[:8], z[8:], 99)
    assert test.statistic == pytest.approx(statistic, rel=1e-5, abs=0)
    assert test.p_value == p


FAR = NORMAL[:, 0] + 3e7


@pytest.mark.parametrize(
    ("k", "z"),
    [
        (kl.Gaussian(), 1e-10 * np.r_[0:20, 100:120]),
        (kl.Gaussian(), np.r_[1e-10 * np.arange(19), 50]),
        (kl.Gaussian(1e7), NORMAL),
        (kl.Gaussian(1e-2), NORMAL),
        (kl.Gaussian(1e-4), NORMAL),
        (kl.Linear(), COUNTS * [1e12, 1]),
        (kl.Linear(), 1e-170 * NORMAL),
        (kl.Polynomial(2), 1e17 + 16 * COUNTS),
        (kl.Custom(lambda x, y: 1e15 + x @ y), NORMAL),
        (kl.Precomputed(np.outer(FAR, FAR)), np.arange(20)),
    ],
)
def test_what_round_off_would_decide_is_refused(k, z):
    with pytest.raises(kl.RoundOffError, match="Centre and scale"):
        kl.mmd_test(k, *np.split(z, 2))


@pytest.mark.parametrize("load", [load_wine, load_breast_cancer])
@pytest.mark.parametrize("k", [kl.Linear(), kl.Polynomial(2, 1), kl.Gaussian(), kl.Gaussian(100)])
def test_unscaled_tables(load, k):
    table, label = load(return_X_y=True)
    x, y = table[label == 0], table[label == 1]
    test = kl.mmd_test(k, x, y, 99)
    assert test.statistic == pytest.approx(direct(k, x, y), rel=1e-9, abs=0)
    assert test.p_value == (1 + np.sum(test.shuffled >= test.statistic)) / 100


def test_a_split_that_is_drawn_again_ties_however_the_columns_are_scaled():
    z = NORMAL[:6] * [1e12, 1]
    assert kl.mmd_test(kl.Linear(), z[:3], z[3:], 99).p_value == exact(np.dot, z[:3], z[3:], 99)[1]


def test_a_wild_point_does_no_more_harm_in_the_first_row():
    x, y = np.array([1e12, 0.3, -1.1, 0.7]), np.array([0.2, 1.9, 1.3, 2.4, 0.8])
    first, last = (kl.mmd_test(kl.Linear(), sample, y) for sample in (x, x[::-1]))
    assert first.statistic == pytest.approx(last.statistic, rel=1e-9)


def test_small_integers_do_not_wrap_round():
    k, x, y = kl.Polynomial(4, 1), [250, 240, 17], [3, 200, 255]
    assert kl.mmd_test(k, np.uint8(x), np.uint8(y)).statistic == pytest.approx(direct(k, x, y))


@pytest.mark.parametrize(
    ("k", "z"),
    [
        (kl.Gaussian(), np.full(8, 1.7e9)),
        (kl.Gaussian(), np.eye(8)),
        (kl.Polynomial(3, 1), np.r_[np.full(7, 0.1), 0.7]),
        (kl.Polynomial(0), NORMAL),
        (kl.Substrings(2), np.array(["aa", "bb", "cc", "dd"])),
    ],
)
def test_splits_that_truly_all_tie_warn(k, z):
    with pytest.warns(UserWarning, match="can detect nothing"):
        assert kl.mmd_test(k, *np.split(z, 2)).p_value == 1


@pytest.mark.parametrize("k", [kl.Box(), kl.Tanh()])
def test_an_indefinite_candidate_warns(k):
    with pytest.warns(UserWarning, match="indefinite"):
        assert kl.mmd_test(k, X, Y).statistic == pytest.approx(direct(k, X, Y))


TABLE = pd.DataFrame(X, columns=["a", "b"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kernel": "rbf"}, "kernel object"),
        ({"kernel": kl.Custom(lambda x, y: x[0])}, "not symmetric"),
        ({"kernel": kl.Polynomial(900, 5)}, "overflows"),
        ({"Y": TABLE[["b", "a"]]}, "not in the order"),
        ({"Y": TABLE.rename(columns={"b": "c"})}, "column 'c' is new"),
        ({"Y": TABLE.assign(b="text")}, "column 'b' of Y"),
        ({"Y": TABLE.assign(a=np.nan)}, "missing value.*column 'a' of Y"),
        ({"Y": [1, 2, 3]}, "Dimensions differ"),
        ({"Y": [[1, 2]]}, "at least two points"),
        ({"Y": []}, "Y is empty"),
        ({"Y": np.zeros((20_000, 2))}, "random subset"),
        ({"permutations": 0}, "permutations"),
        ({"permutations": 10**12}, "at most"),
        ({"seed": -1}, "seed"),
    ],
)
def test_bad_input_is_named(change, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        kl.mmd_test(**{"kernel": kl.Gaussian(), "X": TABLE, "Y": TABLE, **change})
