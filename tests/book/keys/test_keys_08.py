"""Chapter 8's keys, computed by another route than the text's."""

import numpy as np
import pytest

import kernellab as kl
from kernellab.figures import approximation as figures

LINE = np.linspace(-3, 3, 25)
PHASES = 2 * np.pi * np.arange(16) / 16


def nystroem(k, landmarks, X):
    """K_D on the points X, from the package's features."""
    F = kl.Nystroem(k, features=len(landmarks)).fit(landmarks).transform(X)
    return F @ F.T


def normal_frequencies(sigma):
    """Nodes and weights that integrate against a Gaussian kernel's spectral measure."""
    nodes = np.linspace(-8, 8, 801)
    weights = np.exp(-(nodes**2) / 2)
    return nodes / sigma, weights / weights.sum()


def variance(values, weights):
    return weights @ values**2 - (weights @ values) ** 2


def test_three_frequencies_kernel(key):
    key.equals(lambda t: np.mean(np.exp(1j * t * np.array([0, 0, 3, -3]))).real)


def test_narrow_kernel_ripples(key):
    def ripple(sigma):
        omega, weights = normal_frequencies(sigma)
        return np.sqrt(variance(np.cos(3.5 * omega), weights) / 10)

    assert round(2 * ripple(0.7), 2) == 0.45
    ratio = ripple(0.4) / ripple(0.7)
    key.holds(ratio > 1.5, ratio < 0.7, abs(ratio - 1) < 0.01)


def test_cosines_alone(key):
    F = np.cos(np.outer(LINE, np.random.default_rng(0).normal(size=500))) * np.sqrt(2 / 500)
    y = np.sin(LINE)
    fit = kl.KernelRidge(kl.Linear(), 1e-4).fit(F, y).predict(F)
    key.holds(*(np.allclose(fit, option, atol=0.1) for option in [y, y / 2, abs(y), 0]))


def test_laplacian_entry_spread(key):
    omega = np.tan(np.pi * ((np.arange(400_000) + 0.5) / 400_000 - 0.5))  # Cauchy's quantiles
    spread = np.cos(omega * np.log(2)).std() / np.sqrt(150)
    key.equals(spread, spread**2, rel=0.005)


def test_two_landmarks_linear(key):
    Z, X = np.array([[1, 0, 0], [1, 1, 0]]), np.array([[1, 2, 3], [2, 1, 2]])
    approximate, exact = nystroem(kl.Linear(), Z, X)[0, 1], X[0] @ X[1]
    singly = sum(nystroem(kl.Linear(), [z], X)[0, 1] for z in Z)
    key.equals(approximate, exact, (Z @ X[0]) @ (Z @ X[1]), singly, exact - approximate)


@pytest.mark.parametrize("sigma", [0.3, 1, 3])
def test_dense_landmarks_bound_the_error(sigma):
    k = kl.Gaussian(sigma)
    assert abs(k(LINE) - nystroem(k, LINE[::4], LINE)).max() <= 0.5**2 / sigma**2


def test_entrywise_error_bound(key):
    gap, vector = np.full((1000, 1000), 0.01), np.random.default_rng(0).normal(size=1000)
    vector = gap @ vector  # for a matrix of rank 1, one step of the power method is enough
    norm = np.linalg.norm(gap @ vector) / np.linalg.norm(vector)
    key.equals(norm / (0.1 * 1000), gap.max() / (0.1 * 1000), norm / 0.1, norm)


def test_between_landmarks(key):
    x, y, grid, truth = figures.noisy_curve()
    model = kl.FeatureRidge(kl.Nystroem(kl.Gaussian(0.02), 8, seed=13), 0.001).fit(x, y)
    z = np.sort(model.features_.landmarks_.ravel())
    distances = abs(grid[:, None] - z)
    gaps, at_landmarks = distances.min(axis=1) > 0.06, model.predict(z)
    options = [truth, 0 * grid, np.interp(grid, z, at_landmarks), at_landmarks[distances.argmin(1)]]
    key.holds(*(abs(model.predict(grid) - option)[gaps].max() < 0.05 for option in options))


def test_larger_job_work(key):
    def products(m, D):
        return np.einsum("ij,ik->", np.ones((m, D)), np.ones((m, D)))

    key.equals(products(40, 6) / products(10, 3))


def test_which_have_frequencies(key):
    def has_them(K):
        return kl.check_psd(K).is_psd and np.allclose(K[1:, 1:], K[:-1, :-1])

    t = np.subtract.outer(LINE, LINE)
    options = [np.exp(-abs(t)) * np.cos(t), np.exp(np.outer(LINE, LINE)), np.exp(-(t**4))]
    key.holds(*map(has_them, [*options, np.cos(t)]))


def thousands(m, epsilon):
    """The least D at which the theorem's bound is 0.01, by bisection."""
    low, high = 0, 1e7
    for _ in range(60):
        D = (low + high) / 2
        low, high = (D, high) if m**2 * np.exp(-D * epsilon**2 / 4) > 0.01 else (low, D)
    return high / 1000


def test_features_thousand_points(key):
    key.equals(thousands(1e3, 0.1), thousands(np.sqrt(1e3), 0.1))


def test_features_million_points(key):
    key.equals(thousands(1e6, 0.1), 2 * thousands(1e3, 0.1))


def test_features_smaller_error(key):
    key.equals(thousands(1e3, 0.01) / thousands(1e3, 0.1))


def test_one_landmark_kernel(key):
    def approximate(a, b, c):
        root = np.sqrt(c)
        return nystroem(kl.Linear(), [[root, 0]], [[a / root, 1], [b / root, 2]])[0, 1]

    key.equals(approximate)


def test_one_landmark_distance(key):
    def distance(r, sigma):
        x, z = np.linalg.cholesky(kl.Gaussian(sigma)([r, 0]))
        return np.sqrt(np.linalg.lstsq(z[:, None], x, rcond=None)[1][0])

    key.equals(distance)


def fourier_gram():
    features = kl.RandomFourierFeatures(kl.Gaussian(1), features=20, seed=0)
    F = features.fit_transform(np.random.default_rng(0).normal(size=(100, 5)))
    return F @ F.T


def test_fourier_gram_diagonal(key):
    key.equals(fourier_gram().diagonal().min())
    key.equals(fourier_gram().diagonal().max())


def test_fourier_gram_rank(key):
    key.equals(np.linalg.matrix_rank(fourier_gram()))


def phase_variance(omega, weights, t):
    """That of one product of features, at the points t and 0."""
    products = 2 * np.cos(omega[:, None] * t + PHASES) * np.cos(PHASES)
    return variance(products.ravel(), np.repeat(weights, len(PHASES)) / len(PHASES))


def test_random_phase_variance(key):
    def computed(a, b, D):
        """Weights on three frequencies give k(1) = a and k(2) = b."""
        omega = np.array([0, np.pi / 2, np.pi])
        weights = np.linalg.solve(np.cos(np.outer([0, 1, 2], omega)), [1, a, b])
        return phase_variance(omega, weights, 1) / D

    key.equals(computed)


def test_random_phase_better(key):
    omega, weights = normal_frequencies(1)
    gaps = [
        phase_variance(omega, weights, t) - 2 * variance(np.cos(omega * t), weights) for t in LINE
    ]
    key.holds(min(gaps) > 0, max(gaps) < 0, min(gaps) < 0 < max(gaps))


def min_error(x, D):
    z = np.arange(1, D + 1) / D
    C = np.minimum.outer(z, x)
    return x - np.sum(C * np.linalg.solve(np.minimum.outer(z, z), C), axis=0)


def test_min_landmarks_error(key):
    key.equals(lambda u, D: min_error(1 / D + u, D))


def test_min_landmarks_ratio(key):
    tail = 1 / 2 - np.sum(1 / ((np.arange(50) + 0.5) * np.pi) ** 2)  # the trace is ∫ x dx
    ratio = min_error((np.arange(5000) + 0.5) / 5000, 50).mean() / tail
    key.equals(ratio, 1 / ratio, rel=1e-3)
