"""Chapter 15's keys, computed by another route than the text's."""

from itertools import islice

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.optimize import brentq

import kernellab as kl
from kernellab.exercises.goals.networks import one_without_two
from kernellab.figures import networks as figures

PHI = (np.arange(720) + 0.5) * 2 * np.pi / 720
CIRCLE = np.column_stack([np.cos(PHI), np.sin(PHI)])


def relu(z):
    return np.maximum(z, 0)


def eigenvalue(k, n):
    """For the frequency n, by the trapezium rule."""
    phi = np.linspace(0, 2 * np.pi, 40_000, endpoint=False)
    return np.mean(k.of_angle(np.minimum(phi, 2 * np.pi - phi)) * np.cos(n * phi))


def flow(K, y, t):
    """The fitted values, by integrating the equation of training."""
    path = solve_ivp(lambda _, fit: K @ (y - fit) / len(y), (0, t), 0 * y, rtol=1e-9, atol=1e-11)
    return path.y[:, -1]


def stepped(eta, mu, m, steps):
    """The fit to y = 1 after some steps, where K has the one positive eigenvalue mu."""
    K, fit = np.full((m, m), mu / m), np.zeros(m)
    for _ in range(steps):
        fit += eta * K @ (1 - fit) / m
    return fit[0]


def test_weights_travel(key):
    narrow, wide = (figures.network_meets_kernel(width=N).readout for N in (10, 1000))
    assert "moved 0.564" in narrow
    assert "moved 0.053" in wide
    key.holds(*(0.7 < 0.053 / 0.564 / option < 1.4 for option in [1 / 2, 1 / 10, 1 / 100]))


def test_right_angle_covariance(key):
    z = np.linspace(-8, 8, 16_001)
    mean = (relu(z) * np.exp(-(z**2) / 2)).sum() / np.exp(-(z**2) / 2).sum()
    one_unit = (3 * mean) * (2 * mean)  # the two coordinates of w are independent
    key.equals(2 / 5 * 5 * one_unit, 0, one_unit, 2 * mean**2, rel=1e-5)


def test_opposite_inputs(key):
    def values(N):
        w, a = np.random.default_rng(0).normal(size=(2, 4000, N))
        return [np.sqrt(2 / N) * (a * relu(sign * w)).sum(axis=1) for sign in (1, -1)]

    here, there = values(1)
    assert ((here == 0) != (there == 0)).all()
    narrow, wide = (abs(np.corrcoef(np.abs(values(N)))[0, 1]) > 0.05 for N in (2, 200))
    key.holds(narrow and not wide, not narrow, wide)


def test_two_weight_tangent(key):
    """The model is linear in each weight, so a difference is a derivative."""

    def f(x, a=3, w=2):
        return a * w * x

    outer, inner = ((f(1, **d) - f(1)) * (f(2, **d) - f(2)) for d in ({"a": 4}, {"w": 3}))
    key.equals(outer + inner, (f(2) - f(1)) ** 2, f(1) * f(2), outer, inner)


def test_inner_layer_share(key):
    rng, X = np.random.default_rng(0), np.full((1, 9), 1 / 3)
    W, a = rng.normal(size=(20_000, 9)), rng.normal(size=20_000)
    start = figures.output(X, W, a)
    moved, b = next(islice(figures.descent(X, start + 1, W, a), 10, None))
    share = (figures.output(X, moved, a) - start) / (figures.output(X, moved, b) - start)
    key.holds(*(abs(share[0] - option) < 0.05 for option in [0, 0.25, 0.5, 0.9]))


def test_flow_two_points(key):
    K, y = np.array([[4, 1], [1, 4]]), np.array([1.0, -1])
    key.equals(
        lambda t: flow(K, y, t)[0],
        lambda t: flow(2 * K, y, t)[0],
        lambda t: flow(K, abs(y), t)[0],
        lambda t: flow(4 * np.eye(2), y, t)[0],
        lambda t: 1 - flow(K, y, t)[0],
        lambda t: (K @ np.linalg.solve(K + 2 / t * np.eye(2), y))[0],
    )


def test_a_single_residual_can_grow():
    assert abs(flow(np.array([[2, 1], [1, 2]]), np.array([0.0, 1]), 0.5)[0]) > 0.1


def test_beyond_any_width(key):
    F, (cos, sin) = relu(CIRCLE @ CIRCLE[::3].T), CIRCLE.T
    Y = np.column_stack([cos**3, np.cos(20 * PHI), abs(sin) + cos, relu(cos - 0.5)])
    left = Y - F @ np.linalg.lstsq(F, Y, rcond=1e-10)[0]
    assert left[:, 0] == pytest.approx(np.cos(3 * PHI) / 4, abs=1e-3)
    key.holds(*(np.mean(left**2, axis=0) > 0.01 * np.mean(Y**2, axis=0)))


def test_only_biases_part_the_first_two_frequencies():
    assert not any(one_without_two.check(t=t, n=2) for t in np.geomspace(0.1, 100, 300))
    assert all(one_without_two.check(t=t, n=2, network="with biases") for t in (4, 6, 8))
    rates = [np.log(1 - figures.fractions_learnt(1, biases)) for biases in (False, True)]
    assert [round(rate[1] / rate[2]) for rate in rates] == [3, 8]


def test_noiseless_peak(key):
    noisy, clean = (figures.double_descent(noise=s).panels[0].marks[2] for s in (0.25, 0))
    assert np.round([max(noisy.y), max(clean.y)], 2).tolist() == [4.26, 3.16]
    assert np.round([noisy.y[-1], clean.y[-1]], 2).tolist() == [0.11, 0.01]
    place, height = clean.x[np.argmax(clean.y)], max(clean.y) / clean.y[-1]
    key.holds(np.all(np.diff(clean.y) < 0), place < 40, height < 3, place == 40 and height > 10)


def test_the_noiseless_peak_stands_tall_in_every_sample():
    def peak_and_end(noise, seed):
        curve = figures.double_descent(noise=noise, seed=seed).panels[0].marks[2]
        return curve.y[list(curve.x).index(40)], curve.y[-1]

    noisy, clean = np.array([[peak_and_end(s, seed) for seed in range(1, 21)] for s in (0.25, 0)])
    assert np.all(clean[:, 0] > 10 * clean[:, 1])
    assert np.median(noisy / clean, axis=0) == pytest.approx([10, 10], rel=0.35)


def test_outer_weights_norm(key):
    U = np.array([[0.6, -0.8], [0.8, 0.6]])
    F, y = U @ np.array([[1.2, 1.6, 0], [0, 0, 0.1]]), U @ [2, 0.3]
    assert np.linalg.eigvalsh(F @ F.T) == pytest.approx([0.01, 4])
    a, alpha = np.linalg.pinv(F) @ y, np.linalg.solve(F @ F.T, y)
    key.equals(a @ a, alpha @ alpha, (alpha @ U).sum(), np.linalg.norm(a))


def test_factor_in_between(key):
    def move(N):
        """Train on the point x = 1 until f has risen by 1."""
        start, factor = np.random.default_rng(0).normal(size=(2, N)), N**-0.75
        w, a = start
        y = factor * a @ relu(w) + 1
        for _ in range(40):
            pull = 0.2 / (N * factor) * (y - factor * a @ relu(w))
            w, a = w + pull * a * (w > 0), a + pull * relu(w)
        return abs([w, a] - start).mean()

    key.equals(np.log(move(100_000) / move(1000)) / np.log(100), rel=0.1)


def test_line_tangent_positive(key):
    key.equals(lambda x, z: kl.NeuralTangent()([x], [z]).item())


def test_line_arc_opposite(key):
    w = np.random.default_rng(0).normal(size=1000)
    key.equals(lambda x, z: 2 * np.mean(relu(w * x) * relu(w * z)))


def half_time():
    rate = eigenvalue(kl.NeuralTangent(), 6)
    return brentq(lambda t: flow(np.array([[rate]]), np.ones(1), t)[0] - 0.5, 1, 500)


def test_half_learnt_time(key):
    assert "50 % of frequency 6" in figures.frequencies_arrive(t=107).readout
    key.equals(half_time(), 1 / eigenvalue(kl.NeuralTangent(), 6), rel=1e-5)


def test_half_learnt_ridge(key):
    wave = np.cos(6 * PHI)
    fit = kl.KernelRidge(kl.NeuralTangent(), 1 / half_time()).fit(CIRCLE, wave).predict(CIRCLE)
    key.equals(fit @ wave / (wave @ wave), rel=1e-3)


def test_frequency_sixty(key):
    ratio = eigenvalue(kl.NeuralTangent(), 6) / eigenvalue(kl.NeuralTangent(), 60)
    assert round(ratio) == 114
    key.holds(*(0.5 < ratio / option < 2 for option in [10, 100, 10_000]))


def test_finite_steps_fraction(key):
    key.equals(stepped, lambda *given: 1 - stepped(*given))


def test_finite_steps_limit(key):
    def limit(mu, m):
        """The step size at which the residual ends as large as it began."""
        return brentq(lambda eta: abs(1 - stepped(eta, mu, m, 5)) - 1, 0.01, 100)

    key.equals(limit)


def test_arc_cosine_eigenvalue(key):
    arc, tangent = kl.ArcCosine(), kl.NeuralTangent()
    assert [eigenvalue(arc, n) for n in (1, 3, 5)] == pytest.approx([1 / 4, 0, 0], abs=1e-9)
    key.equals(lambda j: eigenvalue(arc, 2 * j), lambda j: eigenvalue(tangent, 2 * j), rel=1e-5)


def test_outer_weights_time(key):
    kernels = kl.ArcCosine(), kl.NeuralTangent()
    key.equals(*(np.log2(eigenvalue(k, 40) / eigenvalue(k, 80)) for k in kernels), rel=0.01)
