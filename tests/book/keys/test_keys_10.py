"""Chapter 10's keys, computed by another route than the text's."""

import numpy as np
import pytest
from numpy.polynomial.hermite_e import hermegauss

import kernellab as kl
from kernellab.figures import unlabelled as figures

UNIFORM = (np.arange(1000) + 0.5) / 1000
NODES, WEIGHTS = hermegauss(30)
WEIGHTS = WEIGHTS / WEIGHTS.sum()


def squared_mmd(k, x, p, y, q):
    """Between the masses p at x and the masses q at y."""
    points, signed = np.r_[x, y], np.r_[p, np.negative(q)]
    return signed @ k(points) @ signed


def components(k, X, new, count=1):
    return kl.KernelPCA(k, count).fit(X).transform(new)


def rejections(s, sigma):
    tests = [figures.experiment(s, "Gaussian", sigma, 100, seed)[-1] for seed in range(1, 21)]
    return sum(test.p_value <= 0.05 for test in tests)


def test_pca_wider_rings(key):
    X = figures.rings(0.15)
    inner, outer = np.split(components(kl.Gaussian(3), X, X, 5), 2)
    sorts = (inner.min(axis=0) > outer.max(axis=0)) | (inner.max(axis=0) < outer.min(axis=0))
    assert np.flatnonzero(sorts).tolist() == [2]
    key.holds(sorts[0], sorts[1:].any(), not sorts.any())


def test_pca_centred_value(key):
    K, J = kl.Polynomial(2, offset=0)([-1, 0, 1]), np.eye(3) - 1 / 3
    key.equals((J @ K @ J)[2, 2], K[2, 2], (J @ K)[2, 2], (J @ K @ J)[2, 2] - K.mean())


def test_pca_coordinate(key):
    u = np.array([1, 1, -1, -1]) / 2
    X = np.array([(8, 1), (8, -1), (2, 1), (2, -1)])
    centred = X - X.mean(axis=0)
    assert centred @ centred.T @ u == pytest.approx(36 * u)
    key.equals(abs(components(kl.Linear(), X, X)[0, 0]), u[0])


def test_pca_midpoint(key):
    def least_squared_distance(k):
        x = np.linspace(-4, 4, 8001)
        return (k.diagonal(x) - 2 * k(x, [1, 3]).mean(axis=1) + k([1, 3]).mean()).min()

    kernels = [kl.Laplacian(1), kl.Linear(), kl.Polynomial(2, 0), kl.Polynomial(2, 1)]
    assert kernels[0]([1, 3]).mean() == pytest.approx((1 + np.exp(-2)) / 2)
    key.holds(*(least_squared_distance(k) < 1e-4 for k in kernels))


def test_pca_new_point(key):
    X = np.array([(1, 0), (-1, 0)])
    assert np.linalg.matrix_rank(X) == 1
    key.equals(np.sum(components(kl.Linear(), X, [(2, 3)]) ** 2), np.dot((2, 3), (2, 3)))


def test_mmd_other_kernels(key):
    humps = np.add.outer([-0.9, 0.9], np.sqrt(1 - 0.9**2) * NODES).ravel()
    linear, quadratic, gaussian = (
        squared_mmd(k, NODES, WEIGHTS, humps, np.tile(WEIGHTS, 2) / 2) > 1e-9
        for k in (kl.Linear(), kl.Polynomial(2, 1), kl.Gaussian(1))
    )
    assert gaussian
    key.holds(not (linear or quadratic), quadratic and not linear, linear and quadratic)


def test_mmd_by_hand(key):
    """Under min, the squared norm is the integral of the squared slope."""
    witness = kl.RKHSFunction(kl.Min(), [1, 3, 2], [0.5, 0.5, -1])
    key.equals(np.sum(np.diff(witness(np.arange(5))) ** 2))


def test_mmd_coin(key):
    """A wide Gaussian's MMD² is lost in round-off, so we look at the witness itself."""
    kernels = [*(kl.Polynomial(degree, 1) for degree in (2, 3, 4)), kl.Gaussian(100)]
    at_one = [k([1], NODES) @ WEIGHTS - k([1], [-1, 1]).mean() for k in kernels]
    key.holds(*(abs(value[0]) > 1e-11 for value in at_one))


def test_mmd_estimate(key):
    T = kl.mmd_test(kl.Linear(), [1, 3], [1, 4]).statistic
    key.equals(T, max(T, 0), abs(T), squared_mmd(kl.Linear(), [1, 3], [0.5] * 2, [1, 4], [0.5] * 2))


def test_mmd_fewest_shuffles(key):
    x = np.linspace(0, 1, 20)
    p = {B: kl.mmd_test(kl.Linear(), x, x + 9, permutations=B).p_value for B in range(90, 110)}
    key.equals(min(B for B in p if p[B] <= 0.01))


def test_mmd_patients(key):
    rng = np.random.default_rng(0)

    def keeps_level(k, patients=15, values=3, shuffles=19):
        groups = rng.normal(size=(60, 2, patients)).repeat(values, axis=2)
        tests = [kl.mmd_test(k, x, y, shuffles, seed=i) for i, (x, y) in enumerate(groups)]
        return np.mean([test.p_value <= 0.05 for test in tests]) < 0.13

    k = kl.Gaussian(0.4)
    key.holds(
        keeps_level(k, values=1),
        keeps_level(k, shuffles=190),
        keeps_level(k, patients=50),  # enough to see that more does not help
        keeps_level(kl.Laplacian(1)),
    )


def test_pca_pair_variance(key):
    def variance(kappa):
        return kl.KernelPCA(kl.Gaussian(1), 1).fit([0, np.sqrt(-2 * np.log(kappa))]).variances_[0]

    key.equals(variance)


def test_pca_pair_component(key):
    def component(a, b, kappa):
        """In coordinates: two unit features, and a vector with these inner products."""
        F = np.linalg.cholesky([[1, kappa], [kappa, 1]])
        first, new = components(kl.Linear(), F, [F[0], np.linalg.solve(F, [a, b])])[:, 0]
        return np.sign(first) * new

    key.equals(component)


def test_pca_pair_distant(key):
    key.equals(components(kl.Gaussian(1), [0, 1], [50])[0, 0])


def test_mmd_expected_alarms(key):
    ranks = np.arange(200)
    p = np.mean(ranks >= ranks[:, None], axis=1)
    key.equals(20 * np.mean(p <= 0.05))


def test_mmd_counted_rejections(key):
    assert rejections(0.9, 2) == 2
    key.equals(rejections(0.9, 0.4))


def on_one_point(B):
    with pytest.warns(UserWarning, match="all the splits tie"):
        return kl.mmd_test(kl.Linear(), np.ones(4), np.ones(4), permutations=B)


def test_mmd_all_tied(key):
    key.equals(on_one_point(50).p_value)


def test_mmd_ties_dropped(key):
    def p_value(B):
        test = on_one_point(B)
        return np.mean([True, *(test.shuffled > test.statistic)])

    key.equals(p_value)


def test_mmd_narrow_limit(key):
    def biased(m, n):
        x, y = np.split(np.random.default_rng(0).normal(size=m + n), [m])
        return squared_mmd(kl.Gaussian(1e-7), x, np.ones(m) / m, y, np.ones(n) / n)

    key.equals(biased)


def test_pca_min_embedding(key):
    key.equals(
        lambda t: np.minimum(UNIFORM, t).mean(),
        lambda t: t * (t * UNIFORM).mean(),
        lambda t: min(UNIFORM.mean(), t),
        rel=1e-4,
    )


def test_pca_min_centred(key):
    """Mercer's series, from the cosines."""
    w = np.pi * np.arange(1, 200_000)
    key.equals(lambda x, t: np.sum(2 * np.cos(w * x) * np.cos(w * t) / w**2), rel=1e-4)
    assert np.mean((UNIFORM - UNIFORM**2 / 2) ** 2) == pytest.approx(2 / 15, rel=1e-4)
