"""What chapter 13 says of its figures."""

import re

import numpy as np
import pytest

import kernellab as kl
from kernellab.figures import graphs, strings
from kernellab.live import Field, Line
from tests.drivers.scenes import clearance


def numbers(scene):
    return [float(x) for x in re.findall(r"-?\d+\.?\d*", scene.readout.replace("−", "-"))]


@pytest.mark.parametrize(
    ("second", "length", "value"),
    [("ananas", 1, 13), ("ananas", 2, 8), ("ananas", 3, 5), ("nanananana", 2, 18), ("", 2, 0)],
)
def test_the_arcs_number_the_kernels_value(second, length, value):
    scene = strings.substring_matches(second=second, length=length)
    lines = [mark for mark in scene.panels[0].marks if isinstance(mark, Line)]
    assert sum(len(line.breaks) + 1 for line in lines if len(line.x) > 2) == value
    assert numbers(scene)[0] == value


def test_the_table_shows_where_the_matches_of_colour_and_color_end():
    (table,) = [m for m in strings.subsequence_matches().panels[0].marks if isinstance(m, Field)]
    assert np.argwhere(table.values).tolist() == [[2, 2], [3, 3], [5, 4]]


def test_position_wins_at_every_length_until_the_pieces_are_shifted():
    for length in range(1, 7):
        counted, placed = numbers(strings.splice_sites(length=length))
        assert placed > counted + 15
    assert numbers(strings.splice_sites()) == [68, 93.5]
    assert numbers(strings.splice_sites(shift=1)) == pytest.approx([68, 50], abs=3)
    assert np.mean(["GT" in x and "AG" in x for x in kl.datasets.splice_sites()[0]]) > 0.85


def test_the_five_words_fail_up_to_half_of_ln_2():
    below, above = (numbers(strings.edit_distance_fails(gamma=g))[0] for g in (0.34, 0.35))
    assert below < 0 < above


def test_heat_takes_every_route_and_ends_evenly():
    early, late = (graphs.heat_spreads(t=t).panels[1].marks[0].y for t in (0.1, 10))
    A, _ = kl.datasets.karate_club()
    assert (A[0, [33, 24]].tolist(), (A @ A)[0, [33, 24]].tolist()) == ([0, 0], [4, 1])
    assert early[33] > 2 * early[24]
    assert late == pytest.approx(1 / 34, rel=0.02)


def test_two_labels_place_the_club():
    assert numbers(graphs.two_labels())[:-4] == numbers(graphs.two_labels(t=1))[:-4] == [33, 34, 8]
    assert numbers(graphs.two_labels(t=1.2))[:-4] == [32, 34, 2, 8]


def test_the_readout_gives_the_side_and_the_friends_of_each_known_member():
    assert graphs.two_labels(first=11, second=14).readout.endswith(
        "Friends: member 11 (with the instructor) has 1, member 14 (with the officers) has 2."
    )


def test_a_member_with_one_friend_keeps_its_heat_and_wins_nobody_over():
    assert numbers(graphs.heat_spreads(t=0.5, source=11))[1] > 0.5
    scene = graphs.two_labels(t=0.5, first=11)
    assert numbers(scene)[0] == 18
    assert scene.panels[1].marks[0].x.tolist() == [11]


@pytest.mark.parametrize(
    ("pair", "added", "alike"),
    [
        ("two methylpentanes", [36, 14, 4, 0], 2),
        ("path and star", [16, 6, 0, 0], 1),
        ("hexagon and two triangles", [36, 36, 36, 36], 4),
        ("decalin and bicyclopentyl", [100, 68, 36, 36], 4),
    ],
)
def test_each_round_of_colours(pair, added, alike):
    rounds = np.array([numbers(graphs.colour_refinement(pair=pair, rounds=h)) for h in range(4)])
    assert rounds[:, 0].tolist() == added
    assert rounds[:, 1].tolist() == np.cumsum(added).tolist()
    assert np.sum(rounds[:, 2] == 0) == alike


@pytest.mark.parametrize("shift", range(6))
def test_every_test_piece_is_inside_the_axes(shift):
    panel = strings.splice_sites(length=1, shift=shift).panels[1]
    for cloud in panel.marks[1:]:
        assert clearance(panel.x, cloud.x) > 0
        assert clearance(panel.y, cloud.y) > 0
