"""What the figures of chapter 4 claim, against values worked out by hand."""

import re

import numpy as np
import pytest

import kernellab as kl
from kernellab.figures import rkhs as figures
from kernellab.live import Line, Points


def numbers(scene):
    return [float(n) for n in re.findall(r"-?\d+\.\d+", scene.readout.replace("−", "-"))]


@pytest.mark.parametrize(
    ("kernel", "height", "overlap"),
    [
        ("Gaussian", np.exp(-0.5), 1.2 * np.sqrt(np.pi) * np.exp(-0.25)),
        ("Laplacian", np.exp(-1), 2.4 * np.exp(-1)),
        ("triangle", 0, 1.2 / 6),
    ],
)
def test_height_and_overlap_one_width_apart(kernel, height, overlap):
    scene = figures.two_points_two_bumps(x=-0.5, other=0.7, width=1.2, kernel=kernel)
    assert numbers(scene) == [round(height, 3), round(overlap, 2)]


def test_the_plane_shows_each_formula():
    scene = figures.point_as_function_on_the_plane(x=[(0.8, 0.4)], degree=3, offset=-1)
    a, b, dot = 1.5 - 0.8, -1.5 - 0.4, 0.8 * 1.5 - 0.4 * 1.5  # at the corner t = (1.5, −1.5)
    exponent = -(a * a - 2 * 0.7 * a * b + b * b) / (1 - 0.7**2) / (2 * 0.6**2)
    corners = [panel.marks[0].values[0, -1] for panel in scene.panels]
    assert corners == pytest.approx([np.exp(exponent), dot**3, np.tanh(dot - 1)], rel=1e-9, abs=0)
    assert "tanh is not a kernel" in scene.readout


def test_the_bars_add_up_to_the_value_and_the_norm_bounds_it():
    scene = figures.function_from_bumps(terms=[(0, 1), (1, -1)], x=2, width=1)
    squared, value = 2 - 2 * np.exp(-0.5), np.exp(-2) - np.exp(-0.5)
    assert numbers(scene)[:5] == pytest.approx([squared, squared**0.5, 2, value, value], abs=5e-4)
    *_, up, down, total = scene.panels[1].marks
    assert up.y.sum() + down.y.sum() == pytest.approx(total.y.item())
    bound, _, f, *_ = scene.panels[0].marks
    assert np.abs(f.y).max() < bound.y.max() == pytest.approx(squared**0.5)


def test_the_readout_gives_the_largest_size_of_f_wherever_the_probe_is():
    scene = figures.function_from_bumps(terms=[(-0.5, -1), (0.5, -1)], x=3, width=1)
    assert f"|f| reaches {2 * np.exp(-1 / 8):.2f}." in scene.readout  # midway between the centres


@pytest.mark.filterwarnings("error")
def test_the_readout_says_when_the_bound_leaves_the_picture():
    assert "off the scale" in figures.function_from_bumps(terms=[(0, 1.5), (0, 1.5)]).readout
    assert "off the scale" not in figures.function_from_bumps(terms=[(0, 1), (0, 1)]).readout


def test_bumps_that_cancel_are_not_held_against_the_kernel():
    assert "‖f‖ = 0.000" in figures.function_from_bumps(terms=[(0, 1), (0, -1)]).readout
    assert "bumps cancel" in figures.function_from_bumps(terms=[(0, 1), (1e-9, -1)]).readout


def test_the_box_gives_a_negative_square():
    scene = figures.function_from_bumps.using(kernel=kl.Box(1))(terms=[(1, 1), (2, -1), (3, 1)])
    assert "⟨f, f⟩ = −1.000 is negative" in scene.readout


@pytest.mark.parametrize("h", [0.01, 0.13, 0.5])
def test_the_tent_has_both_norms(h):
    *_, in_rkhs, in_l2 = figures.tent_in_two_norms(h=h).panels[1].marks
    assert (in_rkhs.y.item(), in_l2.y.item()) == pytest.approx((2 / h, 2 * h / 3))


@pytest.mark.parametrize("m", [3, 5, 30])
def test_the_projection_splits_the_norm(m):
    kept, total = 2 * m**2 * np.sin(np.pi / m) ** 2, 2 * np.pi**2
    expected = [kept, total - kept, total, total]
    assert numbers(figures.projection_onto_sections(m=m)) == pytest.approx(expected, abs=5e-4)


def test_mercer_sums_settle_only_inside_the_space():
    def sums(function):
        return figures.norm_from_mercer_series(function=function).panels[1].marks[0].y

    assert sums("1") == pytest.approx(2 * np.arange(1, 51))
    assert sums("x²")[-1] == pytest.approx(4 / 3 - 8 / (np.pi**2 * 50), abs=1e-4)
    assert sums("√x")[49] - sums("√x")[24] == pytest.approx(np.log(2) / 4, abs=0.01)


@pytest.mark.parametrize(
    "name", ["two_points_two_bumps", "function_from_bumps", "projection_onto_sections"]
)
def test_every_bar_and_shaded_area_is_in_the_legend(name):
    scene = getattr(figures, name)()
    shaded = {(type(mark), mark.color) for mark in scene.legend}
    for panel in scene.panels:
        areas = [mark for mark in panel.marks if not isinstance(mark, Line | Points)]
        assert {(type(mark), mark.color) for mark in areas} <= shaded


def test_boxes_that_overlap_by_less_than_a_step_of_the_grid_add_up():
    terms = [(-0.18, 1), (0.21, 1)]
    readout = figures.function_from_bumps(terms=terms, width=0.2, kernel="box").readout
    assert "|f| reaches 2.00" in readout
