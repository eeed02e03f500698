"""Chapter 2's keys, computed by another route than the text's."""

import numpy as np
import pytest
from scipy.optimize import brentq

import kernellab as kl


def midpoints(low, high, n):
    return low + (high - low) * (np.arange(n) + 0.5) / n


def eigenvalues(k, length, n=300):
    """Of the operator with length on [0, length], by the midpoint rule."""
    x = midpoints(0, length, n)
    return np.linalg.eigvalsh(k(x[:, None], x) * length / n)[::-1]


def under_the_normal(sigma):
    """The Gaussian's eigenvalues, from a grid and not from the closed form."""
    x = midpoints(-6, 6, 400)
    mass = np.exp(-(x**2) / 2)
    root = np.sqrt(mass / mass.sum())
    return np.linalg.eigvalsh(root[:, None] * kl.Gaussian(sigma)(x) * root)[::-1]


def block_integral(spacing, width, middle):
    """⟨f, Tf⟩ for the box, from random pairs of points in the blocks."""
    offsets = np.random.default_rng(0).uniform(-width / 2, width / 2, (2, 100_000))
    gaps = spacing * np.subtract.outer(range(3), range(3))[..., None] + offsets[0] - offsets[1]
    a = np.array([1, middle, 1])
    return a @ (abs(gaps) <= 1).mean(axis=2) @ a


def terms_needed(sigma):
    return 1 + np.argmax(under_the_normal(sigma).cumsum() >= 0.99)


def bridge(x, y):
    return np.minimum(x, y) - x * y


def test_min_more_products(key):
    x = np.linspace(0, 1, 51)
    Phi = kl.mercer_expansion(kl.Min(), kl.Interval(0, 1), 20).features(x)
    two, ten, twenty = (abs(kl.Min()(x) - Phi[:, :N] @ Phi[:, :N].T).max() for N in (2, 10, 20))
    assert np.round([two, ten, twenty], 4).tolist() == [0.0994, 0.0202, 0.0101]
    key.holds(*(0.5 < twenty / guess < 2 for guess in (0.09, 0.01, 0.001)), twenty < 1e-4)


def test_parseval_remainder(key):
    x = midpoints(0, 1, 100)
    phi = np.sqrt(2) * np.sin(np.pi * np.outer(range(1, 6), x))
    f, head = [2, -3, 4, 4, 2] @ phi, [2, -3] @ phi[:2]
    norm, kept, error = np.sqrt(np.mean(np.square([f, head, f - head]), axis=1))
    assert norm == pytest.approx(7)
    key.equals(error, error**2, norm - kept)


def test_narrower_blocks(key):
    assert block_integral(1, 0.4, -1) == pytest.approx(1, abs=0.02)
    narrow = block_integral(1, 0.2, -1)
    key.holds(*(abs(narrow - option) < 0.02 for option in (-1, 0, 1, 2)))


def test_two_changed_values(key):
    def k(x, y):
        return 1.0 + (abs(x - y) == 1)

    ends = np.array([0, 1])
    least = np.linalg.eigvalsh(k(ends[:, None], ends))[0]
    assert least == pytest.approx(-1)
    mercer, gram = eigenvalues(k, 1)[-1] > -1e-12, least >= 0
    key.holds(mercer and not gram, gram and not mercer, mercer and gram, not (mercer or gram))


def test_cosine_eigenfunctions(key):
    values = eigenvalues(lambda x, y: 1 + np.cos(x - y), 2 * np.pi)
    assert values[:3] / np.pi == pytest.approx([2, 1, 1])
    key.equals(np.sum(abs(values) > 1e-9))


def test_min_longer_interval(key):
    key.equals(eigenvalues(np.minimum, 2)[0], eigenvalues(np.minimum, 1)[0], rel=1e-4)


def test_trace_of_affine(key):
    total, x = eigenvalues(lambda x, y: 1 + x * y, 3).sum(), midpoints(0, 3, 100)
    key.equals(total, total / 3, 9 * np.mean(1 + np.outer(x, x)), rel=1e-4)


def test_the_ordering_s_bound_and_counterexample():
    assert all(eigenvalues(np.minimum, 1) <= 0.5 / np.arange(1, 301))
    assert eigenvalues(lambda x, y: np.ones_like(x * y), 4)[0] == pytest.approx(4)


def test_features_with_a_jump(key):
    negative = np.linspace(-3, 3, 25) < 0
    K = 1.0 * (negative[:, None] == negative)
    rank = np.linalg.matrix_rank(K)
    key.holds(rank == 1, rank == 2, rank == len(K), not kl.check_psd(K).is_psd)


def test_narrower_eigenvalues(key):
    first, tenth = under_the_normal(0.4)[[0, 9]] / under_the_normal(1)[[0, 9]]
    assert (round(first, 2), round(tenth)) == (0.53, 86)
    key.holds(max(first, tenth) < 1, first > 1 > tenth, min(first, tenth) > 1, first < 1 < tenth)


def test_sample_tenth_eigenvalue(key):
    points = np.random.default_rng(5).normal(size=20)  # the figure's opening sample
    wide, narrow = (
        under_the_normal(sigma)[9] / np.linalg.eigvalsh(kl.Gaussian(sigma)(points) / 20)[-10]
        for sigma in (1, 0.4)
    )
    assert (round(wide, -3), round(narrow)) == (5000, 8)
    key.holds(narrow < 10, 1e3 < narrow < 1e4, narrow > 1e6)


def test_min_gram_largest(key):
    def largest(m):
        K = kl.Min()(np.random.default_rng(0).uniform(size=m))
        return np.linalg.eigvalsh(K)[-1]

    key.equals(largest, lambda m: largest(m) / m, rel=0.12)


def test_rank_one_length(key):
    key.equals(eigenvalues(np.multiply, 1)[0], rel=1e-4)


def test_rank_one_normal(key):
    key.equals(kl.mercer_expansion(kl.Linear(), kl.Normal(), 1).eigenvalues[0], rel=1e-4)


def test_rank_one_feature(key):
    expansion = kl.mercer_expansion(kl.Linear(), kl.Interval(0, 1), 1)
    key.equals(
        lambda x: abs(expansion.features([x]).item()),
        lambda x: abs(expansion.eigenfunctions([x]).item()),
    )


def test_blocks_sign_change(key):
    roots = (brentq(lambda a: block_integral(0.75, 0.2, a), -2, end) for end in (0, -5))
    key.equals(*roots)


def test_terms_at_one(key):
    assert (100 - 100 * under_the_normal(1).cumsum()[3:5]).round(1).tolist() == [2.1, 0.8]
    key.equals(terms_needed(1))


def test_terms_at_narrow(key):
    left = 100 - 100 * under_the_normal(0.4).cumsum()
    assert [left[9].round(1), left[10].round(1), left[11].round(2)] == [1.9, 1.3, 0.85]
    key.equals(terms_needed(0.4))


def test_terms_growth(key):
    key.equals(terms_needed, rel=0.03)


def test_bridge_eigenvalues(key):
    pinned, free = eigenvalues(bridge, 1), eigenvalues(np.minimum, 1)
    key.equals(lambda j: pinned[j - 1], lambda j: free[j - 1], rel=1e-3)


def test_bridge_sum(key):
    key.equals(np.sum(1 / np.arange(1.0, 1e5) ** 2), eigenvalues(bridge, 1).sum(), rel=1e-4)
