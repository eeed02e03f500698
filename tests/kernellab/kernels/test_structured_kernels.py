"""The kernels on strings, on graphs and of networks, against their definitions written out."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import mpmath
import numpy as np
import pandas as pd
import pytest
from scipy.linalg import expm
from scipy.special import ive
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.svm import SVC

import kernellab as kl
from kernellab.kernels import (
    ArcCosine,
    Diffusion,
    Graph,
    NeuralTangent,
    Subsequences,
    Substrings,
    WeisfeilerLehman,
)
from kernellab.numerics import linalg

RNG = np.random.default_rng(0)
WORDS = ["", "a", "aaaa", "Aa a", "ab\0", "𝛑é𝛑é"]
WORDS += ["".join(RNG.choice(list("abc"), n)) for n in range(2, 10)]
CLUB, SIDE = kl.datasets.karate_club()
DNA, SITE = (column[:120] for column in kl.datasets.splice_sites())
EDGE = [[0, 1], [1, 0]]


def cycle(n):
    return np.roll(np.eye(n), 1, 0) + np.roll(np.eye(n), -1, 0)


def random_graph(n, labelled):
    A = np.triu(RNG.random((n, n)) < 0.4, 1)
    return Graph(A | A.T, RNG.integers(0, 2, n) if labelled else None)


GRAPHS = [random_graph(n, labelled) for n in [1, 3, 5, 5, 6, 6, 8] for labelled in (False, True)]


def gram(features):
    return np.array([[sum(f[z] * g[z] for z in f) for g in features] for f in features])


@pytest.fixture(params=[2**18, 50], ids=["whole", "in blocks"])
def _blocks(request, monkeypatch):
    monkeypatch.setattr(linalg, "BLOCK_ENTRIES", request.param)


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize("p", [1, 3, 5, 9])
def test_substrings_are_scikit_learns_counts_for_common_and_rare_parts(p):
    texts = DNA + WORDS
    F = CountVectorizer(analyzer="char", ngram_range=(p, p), lowercase=False).fit_transform(texts)
    K = (F @ F.T).toarray()
    assert np.array_equal(Substrings(p)(texts), K)
    assert np.array_equal(Substrings(p)(texts[80:], texts[:100]), K[80:, :100])


@pytest.mark.usefixtures("_blocks")
@pytest.mark.parametrize(("p", "decay"), [(1, 0.5), (2, 1), (3, 0.7), (5, 0.01)])
def test_subsequences_are_the_sum_over_every_choice_of_letters(p, decay):
    features = [Counter() for _ in WORDS]
    for x, f in zip(WORDS, features, strict=True):
        for at in combinations(range(len(x)), p):
            f[tuple(x[i] for i in at)] += decay ** (at[-1] - at[0] + 1)
    np.testing.assert_allclose(Subsequences(p, decay)(WORDS), gram(features), rtol=1e-12)


@pytest.mark.parametrize("rounds", [0, 1, 3])
def test_weisfeiler_lehman_counts_equal_trees(rounds):
    def tree(G, v, depth):
        if depth == 0:
            return str(G.labels[v])
        around = sorted(tree(G, other, depth - 1) for other in G.neighbours[v])
        return f"({tree(G, v, depth - 1)}:{','.join(around)})"

    features = [
        Counter(tree(G, v, depth) for v in range(len(G.labels)) for depth in range(rounds + 1))
        for G in GRAPHS
    ]
    assert np.array_equal(WeisfeilerLehman(rounds)(GRAPHS), gram(features))


def test_values_computed_by_hand():
    assert [Substrings(p)(["banana"], ["ananas"]).item() for p in (1, 2, 3)] == [13, 8, 5]
    assert Subsequences(2, 0.5)(["banana"], ["ananas"]).item() == 0.7275390625
    around = Diffusion(cycle(6), 0.5)([0], range(4))[0]
    assert around == pytest.approx([0.465776, 0.208011, 0.050946, 0.016311], abs=1e-6)
    hexagon, triangles = Graph(cycle(6)), Graph(np.kron(np.eye(2), cycle(3)))
    assert (WeisfeilerLehman(2)([hexagon, triangles]) == 3 * 36).all()
    unit = [[np.cos(theta), np.sin(theta)] for theta in np.pi * np.array([0, 1 / 3, 1 / 2, 1])]
    assert ArcCosine()(unit)[0] == pytest.approx([1, 0.608998, 0.318310, 0], abs=1e-6)
    assert NeuralTangent()(unit)[0] == pytest.approx([2, 0.942331, 0.318310, 0], abs=1e-6)


def test_diffusion_is_the_matrix_exponential_and_settles_on_each_component():
    A = CLUB * np.add.outer(*2 * [RNG.random(34)])
    k = replace(Diffusion(A, 3), t=0.7)
    assert k(range(34)) == pytest.approx(expm(-0.7 * (np.diag(A.sum(axis=1)) - A)), abs=1e-13)
    settled = Diffusion(np.kron(np.eye(2), A), 1e308)(range(68))
    assert settled == pytest.approx(np.kron(np.eye(2), np.full((34, 34), 1 / 34)), abs=1e-12)


@pytest.mark.parametrize("t", [0, 1e-9, 1, 40])
def test_heat_along_a_path_is_right_relative_to_its_own_size(t):
    A, v = np.eye(300, k=1), np.arange(300)
    exact = sum(ive(m, 2 * t) for m in (v, v + 1, 599 - v, 600 - v))  # the source and its images
    np.testing.assert_allclose(Diffusion(A + A.T, t)([0], v)[0], exact, rtol=1e-10, atol=1e-280)


@pytest.mark.parametrize("t", [1e-12, 1, 1e9, 1e20, 1e40])
def test_heat_crosses_a_weak_edge_at_its_own_pace(t):
    A = np.diag([1e3, 1, 1e-20, 2, 1e-9], 1) + np.diag([1e30, 0, 0, 0, 0, 0])
    A += A.T
    with mpmath.workdps(150):
        M = mpmath.matrix(A.tolist())
        exact = mpmath.expm(t * (M - mpmath.diag(M * mpmath.ones(6, 1)))).tolist()
    np.testing.assert_allclose(Diffusion(A, t)(range(6)), np.array(exact, float), rtol=1e-10)


def test_network_kernels_are_averages_over_the_weights():
    X, W = np.r_[RNG.normal(size=(4, 3)), np.zeros((1, 3))], RNG.normal(size=(3, 400_000))
    hidden = np.maximum(X @ W, 0)
    outer, inner = (2 * F @ F.T / W.shape[1] for F in (hidden, np.sign(hidden)))
    assert ArcCosine()(X) == pytest.approx(outer, rel=0.02, abs=0.003)
    assert NeuralTangent()(X) == pytest.approx(outer + inner * (X @ X.T), rel=0.02, abs=0.01)


@pytest.mark.parametrize("d", [1, 3, 40])
def test_parallel_and_opposite_points_keep_their_digits(d):
    X = RNG.normal(size=(40, d))
    squares, k = np.sum(X**2, axis=1), NeuralTangent()
    assert k(X * 1e-170, X * 3e170).diagonal() == pytest.approx(6 * squares, rel=1e-13)
    assert k(X, -3 * X).diagonal() / squares == pytest.approx(0, abs=1e-13)


@pytest.mark.parametrize(
    ("k", "X"),
    [
        (Substrings(2), WORDS),
        (Subsequences(2, 0.6), WORDS),
        (WeisfeilerLehman(2), GRAPHS),
        (NeuralTangent(), RNG.normal(size=(6, 2)).tolist()),
    ],
    ids=["substrings", "subsequences", "colours", "tangent"],
)
def test_a_value_does_not_depend_on_the_other_points(k, X):
    alone = [[k([x], [y]).item() for y in X] for x in X]
    np.testing.assert_allclose(k(X), alone, rtol=1e-14)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Substrings(2)("banana"), "not one str"),
        (lambda: Substrings(2)([1.5, 2]), "must be a str.*point 0 of X is of type float"),
        (lambda: Subsequences(2, 1)(["a"], ["b", None]), "point 1 of Y is of type NoneType"),
        (lambda: Substrings(2)(pd.Series(["ab", None])), "must be a str.*point 1"),
        (lambda: Substrings(0), "length must be a whole number"),
        (lambda: Substrings(101), "length must be at most 100"),
        (lambda: Subsequences(2, 0), "decay must be positive"),
        (lambda: Subsequences(2, 1.5), "decay must be at most 1"),
        (lambda: Subsequences(60, 0.001), "too small for a float"),
        (lambda: Substrings(2)(["a" * 10**7]), "10,000,000 letters.*limit"),
        (lambda: Subsequences(2, 1)(["a" * 2001]), "2,001 letters"),
        (lambda: Subsequences(2, 1)(["a" * 1000] * 100), "steps of the recursion.*limit"),
        (lambda: Diffusion([[0, 1], [0, 0]], 1), r"symmetric, but entry \[0, 1\] is 1"),
        (lambda: Graph([[0, -1], [-1, 0]]), r"negative, but entry \[0, 1\]"),
        (lambda: Graph([[0, 1], [1, 2], [2, 0]]), "a row and a column for each vertex"),
        (lambda: Graph(np.broadcast_to(0.0, (5001, 5001))), "5,001 vertices"),
        (lambda: Diffusion(EDGE, -1), "t must not be negative"),
        (lambda: Diffusion(EDGE, 1)([2]), "vertex numbers from 0 to 1, but has 2"),
        (lambda: Diffusion(EDGE, 1)([-1]), "but has -1"),
        (lambda: Graph([[0, 2], [2, 0]]), "no weights"),
        (lambda: Graph(EDGE, "abc"), "2 vertices but 3 labels"),
        (lambda: Graph(EDGE, {0: "C", 1: "O"}), "in the order of the vertices, not one dict"),
        (lambda: Graph(EDGE, [1, np.nan]), "label of vertex 1"),
        (lambda: Graph(EDGE, [[1], [2]]), "label of vertex 0"),
        (lambda: WeisfeilerLehman(1)([EDGE]), "must be a Graph"),
        (lambda: WeisfeilerLehman(1)(Graph(EDGE)), "not one Graph"),
        (lambda: WeisfeilerLehman(-1), "rounds must be a whole number"),
        (lambda: WeisfeilerLehman(100)([Graph(CLUB)] * 3000), "colourings.*limit"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises((TypeError, ValueError), match=message):
        attempt()


@pytest.mark.parametrize(
    ("k", "X", "y"),
    [
        (Substrings(3).normalised(), DNA, SITE),
        (Subsequences(2, 0.5), np.array([x[25:35] for x in DNA[:40]]), SITE[:40]),
        (Diffusion(CLUB, 0.5), np.arange(34), SIDE),
        (WeisfeilerLehman(1), GRAPHS, np.tile([1, -1], 7)),
    ],
    ids=["substrings", "subsequences", "diffusion", "colours"],
)
def test_cross_validation_agrees_with_scikit_learn_on_the_gram_matrix(k, X, y):
    theirs = cross_val_score(SVC(C=10, kernel="precomputed", tol=1e-8), k(X), y, cv=3)
    assert cross_val_score(kl.SVM(k, 10), X, y, cv=3) == pytest.approx(theirs)


def test_a_search_can_set_the_time_of_a_diffusion():
    model = kl.KernelRidge(Diffusion(CLUB, 1e-3), 1e-4)
    folds = [(np.arange(0, 34, 2), np.arange(1, 34, 2))]
    search = GridSearchCV(model, {"kernel__t": [1e-3, 1]}, cv=folds).fit(np.arange(34), SIDE)
    assert search.best_estimator_.kernel == Diffusion(CLUB, 1)
