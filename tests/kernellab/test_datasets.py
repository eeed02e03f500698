"""The data sets against their stated laws and sources, and the slides' two experiments."""

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_digits

import kernellab as kl
from kernellab import datasets

SIMULATED = [datasets.orange_peel, datasets.spirals, datasets.firms]


@pytest.mark.parametrize("draw", SIMULATED)
@pytest.mark.parametrize(("n", "positive"), [(2, 1), (7, 4), (200, 100)])
def test_classes_are_balanced_and_in_order(draw, n, positive):
    X, y = draw(n)
    assert X.shape == (n, 2)
    assert y.tolist() == [1] * positive + [-1] * (n - positive)


@pytest.mark.parametrize("draw", SIMULATED)
def test_the_seed_decides_the_points(draw):
    assert np.array_equal(draw(seed=3)[0], draw(seed=3)[0])
    assert not np.isin(draw(seed=3)[0], draw(seed=4)[0]).any()


@pytest.mark.parametrize("draw", SIMULATED)
@pytest.mark.parametrize(
    "bad", [{"n": 1}, {"n": 10.5}, {"n": "9"}, {"n": np.nan}, {"seed": -1}, {"seed": None}]
)
def test_bad_arguments_are_named(draw, bad):
    with pytest.raises((ValueError, TypeError), match=f"^{next(iter(bad))} must"):
        draw(**bad)


@pytest.mark.parametrize("noise", [-0.1, np.inf])
def test_bad_noise_is_named(noise):
    with pytest.raises(ValueError, match="noise must"):
        datasets.spirals(noise=noise)


@pytest.mark.parametrize("load", [*SIMULATED, datasets.mauna_loa, datasets.penguins])
def test_changing_a_result_does_not_reach_the_next(load):
    kept = [array.copy() for array in load()]
    for array in load():
        array[:] = array[0]
    assert all(map(np.array_equal, load(), kept))


def test_orange_peel_has_the_stated_laws_and_bayes_error():
    X, y = datasets.orange_peel(200_000)
    squared = (X**2).sum(axis=1)
    for side, variance in [(1, 4), (-1, 0.25)]:
        assert stats.kstest(squared[y == side] / variance, stats.chi2(2).cdf).statistic < 0.006
    assert np.mean(np.sign(squared - 1.2160238**2) != y) == pytest.approx(0.1103572, abs=0.002)


def test_spirals_have_the_stated_arms_and_noise():
    clean, y = datasets.spirals(noise=0)
    arm = clean[y > 0] @ [1, 1j]
    theta = np.unwrap(np.angle(arm))
    assert theta == pytest.approx(np.linspace(0, 3 * np.pi, 100))
    assert abs(arm) == pytest.approx(1 + theta / np.pi)
    assert np.array_equal(clean[y < 0], -clean[y > 0])
    noise = datasets.spirals(20_000)[0] - datasets.spirals(20_000, noise=0)[0]
    assert np.cov(noise.T) == pytest.approx(0.01 * np.eye(2), abs=3e-4)


def test_firms_follow_the_table_in_their_docstring():
    X, y = datasets.firms(80_000)
    kinds = [X[y > 0], X[y < 0][::2], X[y < 0][1::2]]
    found = [
        (p.mean(), p.std(), np.median(d), np.log(d).std()) for p, d in map(np.transpose, kinds)
    ]
    table = [(0.06, 0.06, 0.45, 0.3), (-0.12, 0.08, 0.5, 0.3), (0.03, 0.06, 0.9, 0.15)]
    assert np.array(found) == pytest.approx(np.array(table), abs=0.005)


def test_mauna_loa_is_monthly_with_its_gaps_left_open():
    year, ppm = datasets.mauna_loa()
    months = np.diff(year) * 12
    assert months == pytest.approx(months.round())
    assert sorted(months.round()[months > 1.5]) == [2, 2, 4]
    assert year[[0, -1]] == pytest.approx([1958 + 2.5 / 12, 2001 + 11.5 / 12])
    assert ppm[1] == pytest.approx(np.mean([317.3, 317.6, 317.5, 316.4]))  # April 1958, by week
    assert abs(np.diff(ppm)).max() < 3


def test_penguins():
    X, sex = datasets.penguins()
    assert X.shape == (333, 4)
    assert [v.tolist() for v in np.unique(sex, return_counts=True)] == [
        ["female", "male"],
        [165, 168],
    ]
    assert X[:, 3].min() == 2700
    assert X[:, 3].max() == 6300


def test_digits_are_scikit_learns_threes_and_eights():
    pixels, digit = load_digits(return_X_y=True)
    kept = np.isin(digit, [3, 8])
    X, y = datasets.digits()
    assert np.array_equal(16 * X, pixels[kept])
    assert np.array_equal(y > 0, digit[kept] == 3)


def test_splice_sites_have_the_letters_that_begin_and_end_an_intron():
    dna, y = datasets.splice_sites()
    assert len(set(dna)) == 500
    assert {len(piece) for piece in dna} == {60}
    marked = np.array([piece[30:32] == "GT" or piece[28:30] == "AG" for piece in dna])
    assert marked[y > 0].mean() > 0.98
    assert marked[y < 0].mean() < 0.2


def test_karate_club():
    A, side = datasets.karate_club()
    assert np.array_equal(A, A.T)
    assert A.sum(axis=1)[[0, 11, 32, 33]].tolist() == [16, 1, 12, 17]
    assert (A.trace(), side.sum(), A[side > 0][:, side < 0].sum()) == (0, 0, 11)


def fits(draw, r, C):
    """For 50 seeds: the SVM, and its training and test accuracy."""
    for seed in range(50):
        X, y = draw(seed=seed)
        svm = kl.SVM(kl.AnisotropicGaussian(r, np.cov(X.T)), C).fit(X, y)
        yield svm, svm.score(X, y), svm.score(*draw(2000, seed=1000 + seed))


def test_orange_peel_experiment_over_50_seeds():
    svms, training, test = zip(*fits(datasets.orange_peel, r=0.5, C=0.1), strict=True)
    assert np.mean(training) == pytest.approx(0.893, abs=0.002)
    assert np.mean(test) == pytest.approx(0.883, abs=0.003)
    counts = [len(svm.support_) for svm in svms]
    assert (min(counts), max(counts)) == (127, 149)  # LIBSVM at its default tolerance finds 126


def test_spiral_experiment_over_50_seeds():
    svms, training, test = zip(*fits(datasets.spirals, r=0.1, C=0.05), strict=True)
    assert set(training) == {1}
    assert np.mean(test) == pytest.approx(0.996, abs=0.002)
    assert np.array([svm.alpha_ for svm in svms]) == pytest.approx(np.full((50, 200), 0.05))
