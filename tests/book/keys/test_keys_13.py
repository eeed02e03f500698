"""Chapter 13's keys, computed by another route than the text's."""

import itertools

import networkx as nx
import numpy as np
import pytest
from scipy.linalg import expm

import kernellab as kl
from kernellab.figures import strings as figures

WORDS = ["".join(word) for n in (1, 2, 3) for word in itertools.product("abc", repeat=n)]
CLUB, SIDE = kl.datasets.karate_club()


def is_kernel(score, words=WORDS):
    return kl.check_psd([[float(score(x, y)) for y in words] for x in words]).is_psd


def laplacian(graph):
    return nx.laplacian_matrix(graph).toarray()


def colour_kernel(h, *graphs):
    return kl.WeisfeilerLehman(h)([kl.Graph(nx.to_numpy_array(graph)) for graph in graphs])


def club_fit(known):
    return kl.KernelRidge(kl.Diffusion(CLUB, t=0.5), lam=1e-4).fit(known, SIDE[known])


def test_banana_rival(key):
    own, other = kl.Substrings(2)(["banana"], ["banana", "nanananana"])[0]
    assert (own, other) == (9, 18)
    assert kl.Substrings(2)(["aa"], ["aa", "aaa"]).tolist() == [[1, 2]]
    key.holds(other < own, other == own, other > own)


def test_substring_cosine(key):
    k = kl.Substrings(2)
    K = k(["aaab", "aab"])
    assert K.tolist() == [[5, 3], [3, 2]]
    key.equals(k.normalised()(["aaab"], ["aab"]).item(), 1, K[0, 1] / np.sqrt(3 * 2))


def test_word_scores(key):
    def near(x, y):
        return sum(abs(ord(a) - ord(b)) <= 1 for a in x for b in y)

    def an_end(x, y):
        return x[0] == y[0] or x[-1] == y[-1]

    assert not is_kernel(near, "abc")
    assert not is_kernel(an_end, ["aa", "ab", "bb"])
    scores = [lambda x, y: len(x) * len(y), near, lambda x, y: len({*x} & {*y}), an_end]
    key.holds(*map(is_kernel, scores))


def test_splice_shift(key):
    assert "93.5 % when they are matched" in figures.splice_sites(shift=0).readout
    right = float(figures.splice_sites(shift=1).readout.split(", ")[1].split()[0])
    assert right == 48
    key.holds(*(abs(right - option) < 10 for option in (90, 70, 50, 10)))


def test_matches_in_place(key):
    x, y = "ACGACG", "ACTACG"
    same = np.equal([*x], [*y])
    key.equals(np.sum(same[1:] & same[:-1]), kl.Substrings(2)([x], [y]).item(), same.sum())


def test_cat_and_cart(key):
    key.equals(lambda rho: kl.Subsequences(2, rho)(["cat"], ["cart"]).item())


def test_the_steps_about_replacements():
    words = np.array([[*word] for word in WORDS if len(word) == 3])
    h = (words[:, None] != words).sum(axis=2)
    assert all(kl.check_psd(K).is_psd for K in (3 - h, np.exp(-0.01 * h), np.exp(-h)))
    assert not kl.check_psd(-h[:2, :2]).is_psd


def test_square_roughness(key):
    f = np.array([0, 1, 3, 1])
    cycle, complete, path = (
        f @ laplacian(graph(4)) @ f for graph in (nx.cycle_graph, nx.complete_graph, nx.path_graph)
    )
    key.equals(cycle, cycle / 2, 2 * cycle, complete, path)


def test_diffusion_wave_norm(key):
    L, f = laplacian(nx.path_graph(3)), 2 * np.array([1, -2, 1]) / np.sqrt(6)
    assert L @ f == pytest.approx(3 * f)
    key.equals(
        lambda t: f @ np.linalg.solve(expm(-t * L), f),
        lambda t: f @ expm(-t * L) @ f,
        lambda t: f @ L @ f,
    )


def test_heat_first_instant(key):
    assert CLUB[5].sum() == 4
    key.equals((kl.Diffusion(CLUB, t=1e-7)([5]).item() - 1) / 1e-7, rel=1e-4)


def test_club_informant(key):
    assert np.flatnonzero(CLUB[11]).tolist() == [0]
    fit, unknown = club_fit([11, 33]), np.delete(np.arange(34), [11, 33])
    assert fit.alpha_.round(1).tolist() == [1.8, -22.1]
    before, now = np.sign(club_fit([0, 33]).predict(unknown)), np.sign(fit.predict(unknown))
    key.holds(all(now == SIDE[33]), np.mean(now == before) > 0.75, all(now == SIDE[0]))


def test_the_partner_of_member_11():
    first, second = club_fit([11, 14]).alpha_
    assert (CLUB[14].sum(), SIDE[14]) == (2, SIDE[33])
    assert 1 < -second / first < 2


def test_colours_path_triangle(key):
    zero, one = (colour_kernel(h, nx.path_graph(3), nx.cycle_graph(3))[0, 1] for h in (0, 1))
    key.equals(one, one - zero, zero)


def test_colours_tell_apart(key):
    def differ(pair, h=2):
        return np.ptp(colour_kernel(h, *pair)) > 0

    cycle, path = nx.cycle_graph, nx.path_graph
    pairs = [
        (cycle(8), nx.disjoint_union(cycle(4), cycle(4))),
        (cycle(5), cycle(6)),
        (path(6), nx.disjoint_union(cycle(3), path(3))),
    ]
    assert not differ(pairs[2], h=1)
    key.holds(*map(differ, pairs))


def test_twin_words_fit(key):
    words, y = ["aba", "bab", "abb"], [1, -1, 1]
    fits = [kl.KernelRidge(kl.Substrings(2), lam).fit(words, y) for lam in (1e-6, 1)]
    f = np.array([fit.predict(words[:2]) for fit in fits])
    right = np.all(f * y[:2] > 0, axis=1)
    key.holds(right.all(), np.allclose(f[:, 0], f[:, 1]), right[0])


def test_complete_heat_between(key):
    key.equals(lambda n, t: expm(-t * laplacian(nx.complete_graph(n)))[0, 1])


def test_complete_heat_diagonal(key):
    key.equals(lambda n, t: expm(-t * laplacian(nx.complete_graph(n)))[0, 0])


def test_decalin_kernel(key):
    decalin, bicyclopentyl = nx.cycle_graph(10), nx.disjoint_union(*2 * [nx.cycle_graph(5)])
    for graph in (decalin, bicyclopentyl):
        graph.add_edge(0, 5)
    totals = [colour_kernel(h, decalin, bicyclopentyl)[0, 1] for h in range(10)]
    assert np.diff(totals[:4], prepend=0).tolist() == [100, 68, 36, 36]
    key.equals(lambda h: totals[h])
