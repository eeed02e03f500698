"""Chapter 11's keys, computed by another route than the text's."""

import itertools

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import brentq, minimize_scalar

import kernellab as kl
from kernellab.figures import generalisation, rates


def patterns(m):
    return np.array(list(itertools.product([-1, 1], repeat=m)))


def complexity(features, B):
    """The best weight vector in the ball points along the signed sum of the features."""
    m = len(features)
    return B * np.linalg.norm(patterns(m) @ features, axis=1).mean() / m


def with_gram(K):
    """Points whose Gram matrix under the linear kernel is K."""
    return np.linalg.cholesky(K)


def fitted(X, y, lam):
    return kl.KernelRidge(kl.Linear(), lam).fit(X, y).predict(X)


def variance(X, lam, s):
    """The mean square of the fit to pure noise, over every pattern of noise ±s."""
    return np.mean([fitted(X, s * noise, lam) ** 2 for noise in patterns(len(X))])


def bound(below, B, R, gamma, m, delta):
    return below + 2 * B * R / (gamma * m**0.5) + np.sqrt(np.log(1 / delta) / (2 * m))


def argmin(function, low, high):
    return minimize_scalar(function, bounds=(low, high), options={"xatol": 1e-10}).x


def test_shuffled_narrow(key):
    X, y = (part[:200] for part in kl.datasets.digits())
    true, shuffled, wide_true, wide_shuffled = (
        np.linalg.norm(np.linalg.solve(with_gram(kl.Gaussian(sigma)(X)), labels))
        for sigma in (0.5, 2)
        for labels in (y, np.random.default_rng(4).permutation(y))
    )
    assert np.round([true, shuffled], 1).tolist() == [12.4, 14.5]
    assert wide_shuffled > 5 * wide_true
    key.holds(1 < shuffled / true < 2, 4 < shuffled / true < 7, shuffled / true > 7)


def test_alike_opposite(key):
    X, y = with_gram([[1, 0.9], [0.9, 1]]), np.array([1, -1])
    w, equal = np.linalg.solve(X, y), np.linalg.solve(X, [1, 1])
    assert equal @ equal == pytest.approx(2 / 1.9)
    alpha = np.linalg.solve(X.T, w)
    key.equals(w @ w, np.sum((y @ X) ** 2), y @ y, alpha @ alpha, np.linalg.norm(w))


def test_two_constants(key):
    def best(*constants):
        return np.outer(patterns(3).mean(axis=1), constants).max(axis=1)

    ours = best(0, 1)
    key.equals(ours.mean(), best(1).mean(), best(-1, 1).mean(), 3 * ours.mean(), ours.max())


def test_wide_against_noise(key):
    signs, x = patterns(16), (np.arange(16) + 0.5) / 16
    narrow, wide = (
        2 * np.sqrt(np.sum(signs @ kl.Gaussian(sigma)(x) * signs, axis=1)).mean() / 16
        for sigma in (0.05, 1)
    )
    assert [narrow, wide] == pytest.approx([0.497, 0.413], abs=0.01)  # the figure samples
    assert "0.497 on average" in generalisation.random_signs().readout
    assert "0.413 on average" in generalisation.random_signs(sigma=1).readout
    key.holds(*(abs(1 - wide / narrow - fall) < 0.05 for fall in (1, 1 / 2, 1 / 6, 0)))


def test_the_lucky_draw_has_twelve_signs_alike():
    assert np.sum(generalisation.draw_signs(16, 1, 8)[1] < 0) == 12


def test_circle_complexity(key):
    angles = np.arange(100)
    X = 2 * np.c_[np.cos(angles), np.sin(angles)]
    kernels = kl.Linear(), kl.Polynomial(2, offset=0), kl.Gaussian(0.01)
    bounds = np.array([np.trace(k(X)) ** 0.5 / 100 for k in kernels])
    assert bounds == pytest.approx([0.2, 0.4, 0.1])
    linear, quadratic, gaussian = bounds == bounds.min()
    key.holds(linear, quadratic, np.ptp(bounds) == 0, gaussian)


def test_two_terms(key):
    margins = np.repeat([-1, 0.25, 1], [100, 200, 9700])
    below, wrong = np.mean(margins < 0.5), np.mean(margins <= 0)
    tries = (below, 3, 0.5), (wrong, 3, 0.5), (below - wrong, 3, 0.5), (below, 9, 0.5)
    key.equals(*(bound(share, 2, R, gamma, 10_000, 1) for share, R, gamma in tries), 0.03 + 0.12)


def test_noise_in_the_bound(key):
    y, rng = np.repeat([-1, 1], 100), np.random.default_rng(0)
    clean, k = 2.0 * y[:, None], kl.Gaussian(1)
    f = kl.RKHSFunction(k, [[-2], [2]], [-1, 1])
    assert np.all(y * f(clean) / f.norm() > 0.2)
    K = k(np.c_[clean, rng.normal(size=(200, 100))])
    reach = int(np.linalg.eigvalsh(K)[-1] / 0.2**2 + 1e-6)  # Σ f(xᵢ)² is at most that eigenvalue
    assert reach == 25
    key.holds(reach == 200, reach < 200, K.diagonal().max() > 1, False)


def test_ridge_variance(key):
    X = with_gram([[2, 1], [1, 2]])  # eigenvalues 3 and 1
    trace = np.trace([fitted(X, y, 0.5) for y in np.eye(2)])
    exact = variance(X, 0.5, 2)
    key.equals(exact, 2 * trace, 2 * exact, variance(X, 0.25, 2), 2 * trace**2)


def test_fast_penalty(key):
    errors = []
    for m in (100, 400):
        K = kl.Min()(np.arange(1, m + 1) / m)
        H = np.linalg.solve(K + 0.05 / m * np.eye(m), K)
        worst_bias = np.linalg.norm((np.eye(m) - H) @ with_gram(K), 2) ** 2 / m
        errors.append(worst_bias + 0.25 * np.sum(H**2) / m)
    assert np.round(errors, 2).tolist() == [0.21, 0.21]
    slope = np.log(errors[1] / errors[0]) / np.log(4)
    key.holds(slope < -2 / 3, -2 / 3 < slope < -0.01, slope > 0.01, abs(slope) < 0.01)


def test_the_steeper_curve_lies_above_the_best():
    yours, _, best = rates.learning_curves(p=0.5, c=0.02).panels[0].marks
    assert np.all(np.diff(yours.y / best.y) < 0)
    assert np.all(yours.y > best.y)


def test_transform_decay(key):
    def growth(a, power, order):
        """The integral converges when each far octave holds less than the one before."""

        def ratio(omega):
            return (1 + omega) ** (-a * power) * (1 + omega**2) ** order

        return np.log(quad(ratio, 2e8, 4e8)[0] / quad(ratio, 1e8, 2e8)[0])

    right, unsquared = (brentq(growth, 0, 9, args=(power, 3)) for power in (2, 1))
    key.equals(right, brentq(growth, 0, 9, args=(2, 2.5)), unsquared)


def test_spline_members(key):
    def squared_norms(m):
        x = np.arange(1, m + 1) / m
        a, b, ramp = np.minimum.outer(x, x), np.maximum.outer(x, x), np.maximum(x - 0.5, 0)
        Y = np.c_[x, ramp, ramp**2, 1 - np.cos(x)]
        return np.sum(Y * np.linalg.solve(a**2 * (3 * b - a) / 6, Y), axis=0)

    coarse, fine = squared_norms(50), squared_norms(200)
    assert fine[2] == pytest.approx(2, abs=0.02)
    key.holds(*(fine < 1.1 * coarse))


def test_consistent_radii(key):
    m = np.array([1e50, 1e100])
    radii = np.log(m), np.full(2, 1e6), 100 * m ** (1 / 3), m**0.5 / 100
    assert pytest.approx(1) == 100 * 1e12 ** (1 / 3) / 1e12**0.5
    key.holds(*(B[1] > B[0] and B[1] / m[1] ** 0.5 < 1e-9 for B in radii))


def test_complexity_identity(key):
    key.equals(lambda B, m: complexity(np.eye(m), B))


def test_complexity_ones(key):
    key.equals(lambda B: complexity(np.ones((2, 1)), B), lambda B: complexity(np.eye(2), B))


def test_digits_needed(key):
    def needed(B, delta):
        return brentq(lambda m: bound(0, B, 1, 1, m, delta) - 0.1, 1, 1e6)

    m = needed(10.3, 0.05)
    assert round(m, -3) == 48_000
    key.equals(m / 1e4, needed(10.3, 1) / 1e4, needed(10.3 / 2, 0.05) / 1e4, m)


def test_limit_bias(key):
    truth = np.array([1, -2, 3])
    key.equals(np.mean((fitted(np.tri(3), truth, 1e-10) - truth) ** 2))


def test_limit_variance(key):
    def limit(s, m):
        return s**2 * np.sum([fitted(np.tri(m), y, 1e-10) ** 2 for y in np.eye(m)]) / m

    key.equals(limit)


def test_union_term(key):
    def term(N):
        """Where N of McDiarmid's tails add up to δ."""
        return brentq(lambda t: N * np.exp(-2 * 200 * t**2) - 0.05, 0, 1)

    assert np.round([term(1), term(100)], 3).tolist() == [0.087, 0.138]
    key.equals(term(100), term(1))


def test_bump_leaves(key):
    def edge(sigma):
        def log_ratio(tau):
            omega = np.array([0, 1 / sigma])
            bump, spectrum = (kl.fourier_transform(kl.Gaussian(s), omega) for s in (tau, sigma))
            return np.diff(np.log(bump**2 / spectrum)).item()

        return brentq(log_ratio, sigma / 4, 2 * sigma)

    key.equals(edge)


def test_bump_norm(key):
    def interpolated(tau, sigma):
        x = np.arange(-12, 12, sigma / 2)
        y = np.exp(-(x**2) / (2 * tau**2))
        return y @ np.linalg.solve(kl.Gaussian(sigma)(x), y)

    key.equals(interpolated, rel=1e-4)


def test_best_radius(key):
    key.equals(lambda c, m: argmin(lambda B: 2 * B / m**0.5 + c / B, 0.01, 100))


def test_smooth_rate(key):
    def exponent(r):
        def least(m):
            def log_error(log_lam):
                return np.logaddexp(log_lam, -log_lam / (2 * r) - np.log(m))

            return log_error(argmin(log_error, -50, 0))

        return (least(1e4) - least(1e8)) / np.log(1e4)

    key.equals(exponent)
