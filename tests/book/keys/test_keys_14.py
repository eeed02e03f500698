"""Chapter 14's keys, computed by another route than the text's."""

import itertools
from functools import cache

import numpy as np
import pytest
from scipy.linalg import helmert
from scipy.spatial.distance import cdist

import kernellab as kl
from kernellab.figures import clusters
from kernellab.figures import dependence as figures
from kernellab.inputs import RoundOffError


def is_negative_type(Psi):
    B = helmert(len(Psi))  # a basis of the weights that add up to zero
    return np.linalg.eigvalsh(B @ Psi @ B.T)[-1] < 1e-9


def hsic(K, L):
    """The squared norm of the witness, under the kernel on pairs."""
    m = len(K)
    gap = (np.eye(m) / m - 1 / m**2).ravel()
    return gap @ np.kron(K, L) @ gap


@cache
def lloyd_runs(sigma):
    """The final cost from each start, and whether that run found the rings."""
    said = [clusters.lloyd_rings(start=start, sigma=sigma).readout for start in range(1, 21)]
    costs = [float(text.split("The cost is ")[1].split(",")[0]) for text in said]
    return np.array(costs), np.array(["100 of the 100" in text for text in said])


def test_powers_triangle(key):
    gaps = abs(np.arange(3)[:, None] - np.arange(3))
    low, high = (is_negative_type(gaps**p) for p in (1.5, 3))
    assert np.sqrt([2**1.5, 2**3]).round(3).tolist() == [1.682, 2.828]
    key.holds(low and high, low and not high, high and not low, not (low or high))


def test_negative_type_third(key):
    values = np.arange(300) / 10
    key.equals(max(c for c in values if is_negative_type([[0, 1, c], [1, 0, 4], [c, 4, 0]])))


def test_negative_type_which(key):
    def candidates(X):
        square, block = cdist(X, X, "sqeuclidean"), cdist(X, X, "cityblock")
        return square**2, block, block**2, 1 - np.exp(-square)

    a, b = np.array([1, -2, 1]), np.array([1, -1, 1, -1])
    assert a @ candidates([(0, 0), (1, 0), (2, 0)])[0] @ a == 24
    assert b @ candidates([(0, 0), (1, 0), (1, 1), (0, 1)])[2] @ b == 8
    key.holds(*map(is_negative_type, candidates(list(itertools.product(range(5), repeat=2)))))


def test_the_steps_about_a_reciprocal():
    X = np.random.default_rng(0).normal(size=(30, 2))
    assert kl.check_psd(1 / (1 + cdist(X, X, "cityblock"))).is_psd
    assert np.linalg.eigvalsh(1 / np.array([[2, 1], [1, 2]]))[0] == pytest.approx(-0.5)


def test_energy_two_against_one(key):
    def twice_mmd(p):
        x, a = np.array([0, 2, 1]), np.array([0.5, 0.5, -1])
        return a @ (x[:, None] ** p + x**p - abs(x[:, None] - x) ** p) @ a

    key.equals(twice_mmd)


def test_linear_dependence_test(key):
    def found(kernel):
        shapes = ["ring", "parabola", "line"]
        return [s for s in shapes if "rejects" in figures.hsic_ring(shape=s, kernel=kernel).readout]

    options = [["ring", "parabola", "line"], ["parabola", "line"], ["ring", "line"], ["line"]]
    assert found("Gaussian") == options[0]
    linear = found("linear")
    key.holds(*(linear == option for option in options))


def test_hsic_one_coin(key):
    key.equals(hsic(np.eye(2), np.eye(2)))


def test_hsic_unchanged(key):
    k, (x, y) = kl.Gaussian(1), np.random.default_rng(0).normal(size=(2, 12))
    changed = [(k(x), k(-y)), (k(10 * x), k(y)), (k(np.sort(x)), k(np.sort(y))), (k(x) + 1, k(y))]
    key.holds(*(np.isclose(hsic(K, L), hsic(k(x), k(y))) for K, L in changed))


def test_hsic_count_shuffles(key):
    k, (x, y) = kl.Gaussian(1), np.random.default_rng(0).normal(size=(2, 12))
    tests = (kl.hsic_test(k, k, x, x + 1.5 * y, 24, seed) for seed in range(500))
    key.equals(next(t for t in tests if np.sum(t.shuffled > t.statistic) == 1).p_value)


def test_hsic_too_narrow(key):
    k, x = kl.Gaussian(0.01), np.arange(40)
    assert np.array_equal(k(x), np.eye(40))
    with pytest.raises(RoundOffError):
        kl.hsic_test(k, k, x, x)
    rng, J = np.random.default_rng(0), np.eye(40) - 1 / 40
    values = np.array([np.sum(J @ k(x) @ J * k(y)) for y in [x, *map(rng.permutation, 199 * [x])]])
    p = np.mean(values >= values[0])
    key.holds(p == 1 / 200, 0.25 < p < 0.75, p == 1)


def test_hsic_level_studies(key):
    """Smaller studies of the same four kinds, each made 200 times."""
    rng = np.random.default_rng(0)

    def rejects(x, y, sigma):
        """With 19 shuffles, p is at most 0.05 if the observed pairing beats them all."""
        K, L = (np.exp(-(np.subtract.outer(z, z) ** 2) / (2 * sigma**2)) for z in (x, y))
        J, orders = np.eye(len(x)) - 1 / len(x), rng.random((19, len(x))).argsort()
        K = J @ K @ J
        return np.sum(K * L) > np.sum(K * L[orders[..., None], orders[:, None]], axis=(1, 2)).max()

    def keeps_level(studies, widths):
        return np.mean([any(rejects(x, y, s) for s in widths) for x, y in studies]) < 0.09

    noise = rng.normal(size=(200, 2, 20))
    key.holds(
        keeps_level(noise, np.geomspace(0.05, 5, 10)),
        keeps_level(np.exp(noise[..., :12]), [1]),
        keeps_level(noise.cumsum(axis=2), [1]),
        keeps_level(noise, [20]),
    )


def test_distance_to_centre(key):
    F = np.linalg.cholesky([[1, 0.5, 0.25], [0.5, 1, 0.25], [0.25, 0.25, 1]])
    centre = F[:2].mean(axis=0)
    square = np.sum((F[2] - centre) ** 2)
    key.equals(square, np.sum((F[2] - F[0]) ** 2), square - centre @ centre)


def test_three_cluster_floor(key):
    """Some five points with these eigenvalues reach the bound."""
    U = np.array([[1, 1, 1, 1, -4], [1, 1, -1, -1, 0], [1, -1, 0, 0, 0], [0, 0, 1, -1, 0]]).T
    F = U / np.linalg.norm(U, axis=0) * np.sqrt([6, 4, 2, 1])
    assert np.linalg.eigvalsh(np.cov(F.T) * 4) == pytest.approx([1, 2, 4, 6])
    costs = [
        sum(np.sum(labels == j) * F[labels == j].var(axis=0).sum() for j in set(labels))
        for labels in np.array(list(itertools.product(range(3), repeat=5)))
    ]
    assert (costs[0], costs[0] - min(costs)) == pytest.approx((13, 10))
    key.equals(min(costs))


def test_distance_kernel_line(key):
    key.equals(lambda x, y: min(abs(x), abs(y)) * (x * y > 0))


def test_lloyd_narrow_count(key):
    key.equals(lloyd_runs(1.2)[1].sum())


def test_lloyd_wide_count(key):
    _, found = lloyd_runs(3)
    assert found[6 - 1]
    key.equals(found.sum())


def test_lloyd_best_run(key):
    runs = [lloyd_runs(1.2), lloyd_runs(3)]
    assert (runs[0][0].min(), runs[1][0].max()) == (64.51, 32.15)
    narrow, wide = (found[costs.argmin()] for costs, found in runs)
    key.holds(narrow and not wide, wide and not narrow, narrow and wide, not (narrow or wide))
