"""DataFrames and networkx graphs are read by their own labels, as their libraries read them."""

import io
import pickle
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import expm
from sklearn.base import clone
from sklearn.model_selection import cross_val_predict

import kernellab as kl

K = kl.Gaussian(2)([0, 1, 3])
CLUB, SIDE = kl.datasets.karate_club()
SHUFFLED = nx.Graph([(2, 0), (0, 3), (3, 1), (1, 4), (3, 4)])
NETWORKS = {
    "tuples": nx.grid_2d_graph(2, 3),
    "two tuples": nx.grid_2d_graph(1, 2),
    "words and weights": nx.Graph([("a", "b", {"weight": 3}), ("b", "c")]),
    "mixed": nx.Graph([("a", 0), (0, (1, 2))]),
    "shuffled": SHUFFLED,
    "in order": nx.path_graph(4),
    "both ways": SHUFFLED.to_directed(),
    "parallel edges and a loop": nx.MultiGraph([(1, 0), (0, 1), (1, 2), (2, 2)]),
}


@pytest.mark.parametrize("labels", [[1, 2, 0], [10, 30, 20], list("cab"), [(0, 1), (1, 0), (0, 0)]])
@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1]])
def test_a_frame_gives_the_entries_that_its_labels_name(labels, order):
    k = kl.Precomputed(pd.DataFrame(K, labels, labels).iloc[:, order])
    for X in labels, np.array(labels), pd.Series(labels), pd.DataFrame(labels):
        assert_array_equal(k(X, labels[::-1]), K[:, ::-1])


def test_a_frame_from_a_file_or_with_labels_on_one_side():
    saved = pd.DataFrame(K, [1, 2, 0], [1, 2, 0])[[0, 1, 2]].to_csv()
    assert_allclose(kl.Precomputed(pd.read_csv(io.StringIO(saved), index_col=0))([1, 2, 0]), K)
    assert kl.Precomputed(pd.DataFrame(K, columns=list("abc"))) == kl.Precomputed(K)
    words = kl.Precomputed(pd.DataFrame(K, list("cab")))
    assert_array_equal(words(list("cab"), range(3)), K)


@pytest.mark.parametrize("G", NETWORKS.values(), ids=NETWORKS)
def test_the_points_of_a_diffusion_are_the_nodes(G):
    nodes = sorted(G, key=str)
    exact = expm(-0.7 * nx.laplacian_matrix(G, nodes).toarray())
    assert_allclose(kl.Diffusion(G, 0.7)(nodes), exact)
    assert_array_equal(kl.Diffusion(G, 0.7)(G, G.nodes), kl.Diffusion(G, 0.7).K)
    if len(set(map(type, G))) == 1:
        frame = pd.DataFrame(nx.to_numpy_array(G), list(G), list(G)).iloc[:, ::-1]
        assert kl.Diffusion(frame, 0.7) == kl.Diffusion(G, 0.7)


def test_names_are_part_of_the_value_and_survive_a_change_of_time():
    G = SHUFFLED.copy()
    k = kl.Diffusion(G, 1)
    G.add_edge(7, 0)
    assert len({k, replace(k), pickle.loads(pickle.dumps(k)), kl.Diffusion(k.adjacency, 1)}) == 2
    model = clone(kl.KernelRidge(k, 1)).set_params(kernel__t=2)
    assert model.kernel == kl.Diffusion(SHUFFLED, 2)
    assert replace(k, adjacency=G) == kl.Diffusion(G, 1)
    stored = kl.Precomputed(K, names="abc")
    assert replace(stored, K=2 * K)(["b"]) == 2


def test_kernels_in_different_orders_meet_at_the_same_node():
    k, plain = kl.Diffusion(SHUFFLED, 1), kl.Diffusion(nx.to_numpy_array(SHUFFLED, range(5)), 1)
    for both in k + plain, plain + k, k + k:
        assert_allclose(both([4, 0], [1, 2]), 2 * plain([4, 0], [1, 2]))


def test_nodes_go_through_cross_validation():
    G = nx.relabel_nodes(nx.from_numpy_array(CLUB), lambda v: divmod(v, 6))
    ours = cross_val_predict(kl.KernelRidge(kl.Diffusion(G, 1).normalised(), 0.01), list(G), SIDE)
    plain = kl.KernelRidge(kl.Diffusion(CLUB, 1).normalised(), 0.01)
    assert_allclose(ours, cross_val_predict(plain, np.arange(34), SIDE))


def test_whole_graphs_come_from_networkx_or_a_frame():
    k, graphs = kl.WeisfeilerLehman(2), [nx.karate_club_graph(), nx.grid_2d_graph(2, 2)]
    assert_array_equal(k(graphs), k([kl.Graph(CLUB), kl.Graph(nx.cycle_graph(4))]))
    water = kl.Graph([[0, 1, 1], [1, 0, 0], [1, 0, 0]], "OHH")
    G, atoms = nx.Graph([(2, 0), (2, 1)]), {0: "H", 1: "H", 2: "O"}
    assert kl.Graph(G, atoms) == water
    assert kl.Graph(nx.to_pandas_adjacency(G)[[0, 1, 2]], pd.Series(atoms)) == water


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: kl.Precomputed(pd.DataFrame(K, list("abc"), list("abd"))), "the same labels"),
        (lambda: kl.Precomputed(pd.DataFrame(K, list("aab"), list("aab"))), "label of its own"),
        (lambda: kl.Precomputed(K, names="ab"), "there are 2 for 3"),
        (lambda: kl.Precomputed(K, names=[5, 6, 7])([0]), "X has 0.*such as 5"),
        (lambda: kl.Precomputed(K, names="120")([0]), "X has 0.*such as '1'"),
        (lambda: kl.Precomputed(nx.grid_2d_graph(1, 2)), "not a kernel or a graph"),
        (lambda: kl.Diffusion(SHUFFLED, 1)([True, False]), "X has True"),
        (lambda: kl.Diffusion(nx.grid_2d_graph(2, 2), 1)((0, 1)), r"such as \(0, 0\)"),
        (lambda: kl.Diffusion(nx.DiGraph(["ab"]), 1), r"\['a', 'b'\] is 1.*to_undirected"),
        (lambda: kl.Diffusion(nx.Graph([(0, 1, {"weight": "2"})]), 1), r"edge \(0, 1\) must be"),
        (lambda: kl.Diffusion(nx.empty_graph(5001), 1), "5,001 vertices"),
        (lambda: kl.Diffusion(nx.Graph(), 1), "empty"),
        (lambda: kl.Graph(nx.MultiGraph(["ab", "ab"])), "parallel edges"),
        (lambda: kl.Graph(SHUFFLED, {2: "C"}), "lacks the vertex 0"),
        (lambda: kl.WeisfeilerLehman(1)(SHUFFLED), r"single one as \[G\]"),
    ],
)
def test_what_is_unclear_is_refused(attempt, message):
    with pytest.raises((TypeError, ValueError), match=message):
        attempt()
