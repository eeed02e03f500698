"""Chapter 9's keys, computed by another route than the text's."""

import numpy as np
import pytest
from scipy.optimize import brentq, minimize_scalar
from scipy.stats import multivariate_normal, norm

import kernellab as kl
from kernellab.figures import gaussian_process as figures


def posterior(k, noise, x, y, new):
    """The mean and the variance at one new point."""
    mean, sd = kl.GaussianProcess(k, noise).fit(x, y).predict([new], return_std=True)
    return mean[0], sd[0] ** 2


def last_given_rest(covariance):
    """A conditional variance, read from the inverse of the joint covariance matrix."""
    return 1 / np.linalg.inv(covariance)[-1, -1]


def test_gp_surprise(key):
    before, after = (
        posterior(kl.Gaussian(0.1), 0.05**2, [0.1, 0.25, 0.62], [-0.8, 0.9, y], 0.5)[1]
        for y in (0.4, 2.4)
    )
    assert round(after**0.5, 3) == 0.873
    key.holds(after > before, after == before, after < before)


def test_gp_increment(key):
    """The walk is a sum of independent unit steps."""
    five, two = np.ones(5), np.arange(5) < 2
    key.equals(np.sum((five - two) ** 2), five.sum() + two.sum())


def test_gp_next_reading(key):
    K = np.array([[4, 2], [2, 4]])
    noises = [(4, 4), (4, 0), (0, 4), (2, 2), (0, 0)]
    key.equals(*(last_given_rest(K + np.diag(noise)) for noise in noises))


def test_gp_implied_noise(key):
    k, x = kl.Gaussian(0.2), np.linspace(0, 1, 50)
    ridge = kl.KernelRidge(k, lam=0.08).fit(x, x).predict([0.9])[0]
    s = brentq(lambda s: posterior(k, s**2, x, x, 0.9)[0] - ridge, 1, 5)
    key.equals(s, s**2)


def test_gp_guarantee(key):
    """Under min, exact data at 1 leave the variance 0.04 at 1.04. The worst g climbs between."""
    k = kl.Min()
    g = kl.RKHSFunction(k, [1, 1.04], [-15, 15])
    mean, variance = posterior(k, 0, [1], g([1]), 1.04)
    assert (g.norm(), variance) == pytest.approx((3, 0.04))
    key.equals(g([1.04])[0] - mean, 2 * variance**0.5, 3 * variance)


def test_the_weights_that_refute_two_steps():
    assert posterior(kl.Linear(), 1, [1], [1], -1)[0] == pytest.approx(-1 / 2)
    assert posterior(kl.Gaussian(1), 1, [0], [1], 0)[0] == pytest.approx(1 / 2)
    assert posterior(kl.Gaussian(1), 1, [0, 0], [1, 0], 0)[0] == pytest.approx(1 / 3)


def test_gp_two_models(key):
    first, second = (multivariate_normal([0, 0], variance).logpdf([1, 1]) for variance in (1, 4))
    key.equals(first - second)


def test_gp_too_little_noise(key):
    (x, y, _), widths = figures.simulated(9), np.geomspace(0.01, 1, 41)
    before, after = (
        np.array(
            [
                multivariate_normal(cov=kl.Gaussian(w)(x) + s**2 * np.eye(25)).logpdf(y)
                for w in widths
            ]
        )
        for s in (0.2, 0.05)
    )
    true = before.argmax()
    assert np.round(widths[[true, after.argmax()]], 2).tolist() == [0.1, 0.02]
    assert np.round([before.max(), after.max()], 1).tolist() == [-11.6, -29.8]
    assert after[true] < -60
    falls, stays, rises = after.argmax() < true, after.argmax() == true, after.max() > before.max()
    key.holds(falls and rises, stays and rises, stays and not rises, falls and not rises)


def test_gp_samples_inside(key):
    """A sample's squared norm on some points has the rank as its mean. Does that stop growing?"""
    kernels = [
        lambda x, t: (1 + x * t) ** 2,
        lambda x, t: np.exp(x * t),
        lambda x, t: np.exp(-abs(x - t)),
        lambda x, t: np.cos(x - t),
    ]
    few, more = np.linspace(0, 1, 4), np.linspace(0, 1, 7)
    ranks = [[np.linalg.matrix_rank(k(x[:, None], x)) for x in (few, more)] for k in kernels]
    key.holds(*(before == after for before, after in ranks))


def test_gp_held_out(key):
    def inside(sd, s):
        return 2 * norm.cdf(2 * sd, scale=np.hypot(sd, s)) - 1

    share = inside(0.1, 0.3)
    assert np.round([share, 2 * np.hypot(0.1, 0.3)], 2).tolist() == [0.47, 0.63]
    assert round(2 * norm.sf(0.2, scale=0.3), 1) == 0.5
    is_usual = abs(share - 0.5) < 0.05
    key.holds(is_usual, not is_usual, not is_usual, inside(0.05, 0.3) > share)


def repeated(total, m, s):
    return posterior(kl.Gaussian(1), s**2, np.zeros(m), total * np.eye(m)[0], 0)


def test_gp_repeated_mean(key):
    key.equals(lambda t, m, s: repeated(t, m, s)[0])


def test_gp_repeated_variance(key):
    key.equals(lambda m, s: repeated(1, m, s)[1])


def test_gp_bridge_covariance(key):
    key.equals(lambda x, t: np.linalg.inv(np.linalg.inv(kl.Min()([x, t, 1]))[:2, :2])[0, 1])


def test_gp_amplitude_posterior(key):
    before, after = (posterior(b * kl.Gaussian(1), b * 0.1, [0, 1], [1, 2], 1.5) for b in (1, 3))
    ratios = np.divide(after, before)
    key.holds(*(np.allclose(ratios, option) for option in [(1, 1), (3, 9), (1, 3), (3, 3)]))


def test_gp_best_amplitude(key):
    def best(q, m):
        y = np.sqrt(q) * np.eye(m)[0]
        return minimize_scalar(
            lambda b: -norm.logpdf(y, scale=b**0.5).sum(), bounds=(0.05, 20), method="bounded"
        ).x

    key.equals(best, rel=1e-3)
