"""Chapter 16's keys, computed by another route than the text's."""

import itertools

import numpy as np
import pytest
from scipy.optimize import brentq, linprog, minimize_scalar
from scipy.spatial.distance import pdist
from scipy.stats import chi2

import kernellab as kl
from kernellab.exercises.goals.limits import near_and_far
from kernellab.figures import limits as figures
from kernellab.figures.networks import descent, output

#: Gauss's rule for the standard normal distribution, exact up to degree 9.
NODES, WEIGHTS = np.polynomial.hermite_e.hermegauss(5)
WEIGHTS = WEIGHTS / WEIGHTS.sum()


def spread(variances):
    """The relative spread of the squared distance, with each coordinate's moments by quadrature."""
    squares = 2 * np.outer(variances, NODES**2)
    means = squares @ WEIGHTS
    return np.sqrt(np.sum(squares**2 @ WEIGHTS - means**2)) / means.sum()


def equal_columns(variances):
    return (spread([1]) / spread(variances)) ** 2


def least(function, low, high):
    return minimize_scalar(function, bounds=(low, high), method="bounded", options={"xatol": 1e-10})


def test_gram_thousand_dimensions(key):
    K = figures.distances_bunch(d=1000).panels[2].marks[0].values
    entries = K[np.triu_indices(40, 1)]
    assert np.round([entries.min(), entries.max()], 2).tolist() == [0.32, 0.42]
    key.holds(*(abs(entries - option).max() < 0.1 for option in [0, 0.4, 0.6, 1]))


def test_no_width_parts_near_from_far_beyond_thirty_dimensions():
    assert all(near_and_far.check(d=30, c=c) for c in (0.4, 0.5, 0.75))
    higher = [d for d in figures.distances_bunch.controls["d"].stops if d > 30]
    assert not any(near_and_far.check(d=d, c=c) for d in higher for c in np.geomspace(0.05, 20, 60))


def test_repeated_columns_spread(key):
    squared = pdist(np.tile(np.random.default_rng(0).normal(size=(1000, 8)), 25), "sqeuclidean")
    key.equals(squared.std() / squared.mean(), spread(np.ones(200)), rel=0.03)


def test_high_dimension_targets(key):
    X = np.random.default_rng(0).normal(size=(1200, 400))
    u, v = X.T[:2]
    Y = np.column_stack([np.cos(u), np.sin(u), u * v, u - v])
    fits = kl.KernelRidge(kl.Gaussian(20), 1e-6).fit(X[:200], Y[:200]).predict(X[200:])
    removed = 1 - np.mean((fits - Y[200:]) ** 2, axis=0) / Y[200:].var(axis=0)
    assert removed[3] == pytest.approx(1 / 3, abs=0.07)
    key.holds(*(removed > 0.1))


def test_thousand_values_cube(key):
    n = next(n for n in itertools.count(1) if len(list(np.ndindex((n,) * 10))) > 1000)
    walls = np.linspace(0, 1, n + 1)
    key.equals(walls[:2].mean(), walls[1])


def test_parity_wider_kernel(key):
    corners = np.array(list(np.ndindex(2, 2, 2)))
    y = (-1.0) ** corners.sum(axis=1)
    narrow, wide, wider = (y @ np.linalg.solve(kl.Gaussian(s)(corners), y) for s in (0.1, 5, 10))
    assert narrow == pytest.approx(8)
    assert np.linalg.solve(kl.Gaussian(10)(corners), abs(y)).sum() == pytest.approx(1, abs=0.01)
    key.holds(*(abs(wider - option) < 0.5 for option in [0, 1, 8]), wider > 50 * wide)


def test_thirty_columns_error(key):
    errors = [figures.column_errors("sin 2x₁", d, 0)[0] for d in (2, 3, 5, 30)]
    assert np.round(errors, 3).tolist() == [0.017, 0.054, 0.194, 0.499]
    key.holds(*(0.5 < errors[-1] / option < 2 for option in [0.02, 0.1, 0.5, 5]))


def test_one_round_weights(key):
    """One point (2, 3), a linear kernel on each column, and α = 1."""
    w = np.array([3 / 4, 1 / 4]) * [2, 3]
    best = least(lambda theta: w**2 @ [1 / theta, 1 / (1 - theta)], 0, 1).x
    key.equals(best, 2 / (2 + 3), w[0] ** 2 / (w @ w), w[0] * 2 / (w @ [2, 3]), w[0])


def test_best_additive_fit(key):
    """Least squares over all additive functions on the grid of nodes."""
    i, j = np.indices((5, 5)).reshape(2, -1)
    root = np.sqrt(WEIGHTS[i] * WEIGHTS[j])
    target = root * (NODES[i] + NODES[j]) ** 2
    F = root[:, None] * np.hstack([np.eye(5)[i], np.eye(5)[j]])
    left = target - F @ np.linalg.lstsq(F, target, rcond=1e-10)[0]
    assert target @ target - (target @ root) ** 2 == pytest.approx(8)
    key.equals(left @ left)


def test_targets_one_kernel_serves(key):
    def worst_error(n):
        """The targets are the axes, and each of 60 features is the sum of a group of them."""
        F = np.eye(60)[np.arange(n) % 60]
        return np.max(1 - np.diag(F @ np.linalg.pinv(F)))

    key.equals(max(n for n in (60, 80, 239, 240, 241, 300) if worst_error(n) < 0.75 + 1e-9))


def test_every_direction_contest(key):
    scene = figures.units_turn(steps=600, target="all directions")
    assert "Test error 0.331; the kernel has 0.054." in scene.readout
    kernel, network = (np.ravel(mark.y)[-1] for mark in scene.panels[1].marks[:2])
    key.holds(network > 3 * kernel, 0.5 < network / kernel < 2, network < kernel / 3)


def test_rotated_inputs(key):
    rng = np.random.default_rng(0)
    points, start = rng.normal(size=(400, 20)), 0.01 * rng.normal(size=(50, 21))
    y, truth = np.split(abs(points[:, 0]), 2)

    def errors(Z):
        X = Z[:200]
        Ks, theta = np.array([kl.Gaussian(1)(z, z[:200]) for z in Z.T]), np.full(20, 1 / 20)
        for _ in range(8):
            K = np.tensordot(theta, Ks, 1)
            alpha = np.linalg.solve(K[:200] + 0.2 * np.eye(200), y)
            theta = theta * np.sqrt(Ks[:, :200] @ alpha @ alpha)
            theta /= theta.sum()
        kernels = kl.Gaussian(5), kl.NeuralTangent()
        ridge = [kl.KernelRidge(k, 1e-3).fit(X, y).predict(Z[200:]) for k in kernels]
        W, a = next(itertools.islice(descent(X, y, start[:, :20], start[:, 20]), 600, None))
        fits = np.array([K[200:] @ alpha, *ridge, output(Z[200:], W, a)])
        return np.mean((fits - truth) ** 2, axis=1)

    rotation = np.linalg.qr(rng.normal(size=(20, 20)))[0]
    key.holds(*(errors(points @ rotation) > errors(points) + 0.05))


def test_unequal_variances_spread(key):
    key.equals(lambda u, v: spread([u, v]), lambda u, v: spread([1, 1]))


def test_equal_columns_count(key):
    key.equals(equal_columns([100] + [1] * 99))


def test_scaled_columns_count(key):
    key.equals(equal_columns(np.ones(100)))


def test_log_kernel_mean(key):
    key.equals(lambda d, sigma: -chi2(d, scale=2).mean() / (2 * sigma**2))


def test_log_kernel_deviation(key):
    key.equals(lambda d, sigma: chi2(d, scale=2).std() / (2 * sigma**2))


def test_narrow_width_ratio(key):
    squared = chi2(1000, scale=2)
    variance = brentq(lambda v: squared.std() / (2 * v) - 1, 1, 1000)
    assert np.exp(-squared.mean() / (2 * variance)) == pytest.approx(2e-10, rel=0.05)
    key.equals(variance / 1000, variance)


def test_narrow_kernel_predicts(key):
    X, y = np.random.default_rng(0).normal(size=(41, 1000)), np.linspace(1, 3, 40)
    (fit,) = kl.KernelRidge(kl.Gaussian(np.sqrt(50)), 0.001).fit(X[:40], y).predict(X[40:])
    closest = y[np.linalg.norm(X[:40] - X[40], axis=1).argmin()]
    key.holds(*(abs(fit - option) < 1e-3 for option in [y.mean(), closest, 0]))


def test_linear_columns_penalty(key):
    key.equals(lambda u, v: least(lambda t: u**2 / t + v**2 / (1 - t), 0, 1).fun)


def test_linear_columns_learnt(key):
    """A linear programme in the positive and negative parts of w."""
    parts = linprog(np.ones(4), A_eq=[[2, 1, -2, -1]], b_eq=[2]).x
    key.equals(parts[0] - parts[2])


def test_linear_columns_equal(key):
    key.equals(least(lambda u: 2 * u**2 + 2 * (2 - 2 * u) ** 2, -5, 5).x)


def points_needed(factors):
    n = sum(1 for _ in itertools.combinations(range(100), factors))
    return next(m for m in itertools.count() if 10 * (n - m) <= n), n


def test_pair_product_points(key):
    key.equals(points_needed(2)[0])


def test_triple_product_points(key):
    key.equals(*points_needed(3))
