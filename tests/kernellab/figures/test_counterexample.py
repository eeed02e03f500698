"""What the figures of chapter 1 claim, against values found by hand."""

import itertools
import math

import numpy as np
import pytest

import kernellab as kl
from kernellab.figures import counterexample as figures
from kernellab.live import Region, Text


@pytest.mark.parametrize("tilt", [0, 15, 60])
def test_seen_edge_on_the_plane_lies_between_the_classes(tilt):
    marks = figures.lifted_ring(turn=45, tilt=tilt).panels[1].marks
    ring, disc = (next(m for m in marks if m.label == name) for name in ("ring", "disc"))
    plane = next(mark for mark in marks if isinstance(mark, Region))
    assert np.ptp(plane.x) < 1e-12
    assert disc.x.max() < plane.x[0] < ring.x.min()


@pytest.mark.parametrize("radius", [0.3, 0.8, 1])
def test_the_plane_errs_where_the_circle_does(radius):
    scene = figures.lifted_ring(radius=radius)
    ring, disc = (np.hypot(mark.x, mark.y) for mark in scene.panels[0].marks[:2])
    assert f": {np.sum(ring <= radius) + np.sum(disc > radius)} of 80" in scene.readout


def test_the_box_fails_only_on_a_chain():
    assert "2.414, 1.000, −0.414" in figures.three_points().readout
    assert "(0.500, −0.707, 0.500)" in figures.three_points().readout
    assert "1.000, 1.000, 1.000. None" in figures.three_points(radius=0.95).readout
    assert "3.000, 0.000, 0.000. None" in figures.three_points(radius=2).readout


@pytest.mark.parametrize("dim", [1, 2, 3])
def test_the_cubic_kernel_has_an_eigenvalue_for_each_monomial(dim):
    readout = figures.gram_eigenvalues(kernel="cubic polynomial", dim=dim).readout
    assert f" {math.comb(dim + 3, 3)} positive, 0 negative" in readout


def test_only_a_grid_in_the_plane_catches_the_triangle():
    figure = figures.gram_eigenvalues.using(kernel=kl.Triangle())
    assert "Not a kernel" in figure(dim=2, layout="grid").readout
    assert "No violation" in figure(dim=2, layout="random").readout
    assert "No violation" in figure(dim=1, layout="grid").readout


@pytest.mark.parametrize(("m", "dim"), [(2, 3), (27, 3), (64, 3), (65, 2), (80, 1)])
def test_a_grid_has_m_distinct_points(m, dim):
    scene = figures.gram_eigenvalues(kernel="Laplacian", m=m, dim=dim, layout="grid")
    assert f" {m} positive, 0 negative, 0 zero" in scene.readout


def test_the_sides_drawn_are_the_feature_distances():
    sides = figures.feature_triangle(kernel="Gaussian", first=0.3, second=1.1).panels[1].marks[:3]
    lengths = [math.hypot(np.ptp(side.x), np.ptp(side.y)) for side in sides]
    assert lengths == pytest.approx(np.sqrt(2 - 2 * np.exp(-np.square([1.4, 0.3, 1.1]) / 2)))


def test_the_box_breaks_the_triangle_inequality_and_the_parabola_fails_without_it():
    assert "1.414. So the triangle inequality fails" in figures.feature_triangle().readout
    readout = figures.feature_triangle(kernel="parabola", first=0.5, second=0.5).readout
    assert f"holds. The smallest eigenvalue of K is −{0.75 * math.sqrt(2) - 1:.3f}" in readout


def test_labels_keep_apart_in_order_and_inside_the_panel():
    for x in itertools.product([0, 0.1, 1.9, 2, 2.3, 4], repeat=3):
        marks = figures.three_points(points=[(at, 0) for at in x]).panels[0].marks
        places = np.ravel([mark.x for mark in marks if isinstance(mark, Text)])
        assert np.diff(places[np.argsort(x, kind="stable")]).min() > 0.499
        assert 0 <= places.min() < places.max() <= 4
        if np.diff(np.sort(x)).min() > 0.5:
            assert places == pytest.approx(x)


def test_points_one_radius_apart_are_near_whatever_the_rounding():
    assert "−0.414" in figures.three_points(points=[(1.2, 0), (2.2, 0), (3.2, 0)]).readout
    assert "+ 0.000" in figures.feature_triangle(first=1.2, second=1).readout
    # A chain of m points has the eigenvalues 1 + 2 cos(πj / (m + 1)).
    readout = figures.gram_eigenvalues(kernel="box", m=6, width=0.2, layout="grid").readout
    assert f"−{2 * math.cos(math.pi / 7) - 1:.3f}" in readout


@pytest.mark.parametrize("kernel", ["Gaussian", "box", "cubic polynomial"])
def test_eigenvalues_lost_in_round_off_are_given_no_size(kernel):
    _, lost, positive, negative = figures.gram_eigenvalues(kernel=kernel).panels[1].marks
    assert len(lost.x) > 20
    assert np.ptp(lost.y) == 0
    assert np.r_[positive.y, negative.y].min() > 10 * 64 * np.finfo(float).eps > lost.y[0]


@pytest.mark.parametrize(("turn", "tilt"), [(-45, 0), (45, 0), (30, 15), (100, 60)])
def test_the_readout_measures_the_lifted_circle_as_it_is_seen(turn, tilt):
    diameter = math.sqrt(2) * 0.8**2
    facing = abs(math.cos(math.radians(turn + 45)) * math.cos(math.radians(tilt)))
    readout = figures.lifted_ring(turn=turn, tilt=tilt).readout
    assert f"measures {diameter:.2f} by {diameter * facing:.2f}." in readout
