"""What the figures of chapter 2 claim, against values worked out by hand."""

import re

import numpy as np
import pytest

import kernellab as kl
from kernellab.figures import mercer as figures


def numbers(scene):
    return [float(n) for n in re.findall(r"-?\d+\.\d+", scene.readout.replace("−", "-"))]


def labelled(panel, label):
    return next(mark for mark in panel.marks if mark.label == label)


def test_blocks_at_distance_one_see_half_of_each_other():
    assert numbers(figures.mercer_condition()) == [1, -1]


@pytest.mark.parametrize("middle", [-1.5, -1, -0.5])
def test_closer_blocks_reproduce_the_gram_matrix(middle):
    scene = figures.mercer_condition(spacing=0.75, width=0.2, middle=middle)
    expected = 2 + 4 * middle + middle**2
    assert numbers(scene) == [expected, expected]
    assert ("fails" in scene.readout) == (expected < 0)


@pytest.mark.parametrize("kernel", ["triangle", "Gaussian"])
def test_kernels_pass(kernel):
    for spacing in (0.6, 1, 1.5):
        assert numbers(figures.mercer_condition(kernel=kernel, spacing=spacing, middle=-1.5))[0] > 0


@pytest.mark.parametrize("sigma", [0.4, 1, 3])
@pytest.mark.parametrize(
    ("kernel", "measure"), [("Gaussian", "standard normal"), ("Laplacian", "length on [−2, 2]")]
)
def test_computed_eigenpairs_sit_on_the_closed_forms(kernel, measure, sigma):
    for j in (1, 4, 7):
        scene = figures.mercer_eigenpairs(kernel=kernel, measure=measure, sigma=sigma, j=j)
        values, function = scene.panels
        computed, exact = labelled(values, "computed").y, labelled(values, "closed form").y
        np.testing.assert_allclose(computed, exact, rtol=1e-4)
        *_, rings, curve = function.marks
        np.testing.assert_allclose(curve.y[::6], rings.y, atol=1e-4)


def test_a_lost_term_is_not_drawn():
    scene = figures.mercer_eigenpairs(measure="length on [−2, 2]", sigma=4, j=10)
    assert "lost in round-off" in scene.readout
    assert labelled(scene.panels[0], "lost in round-off").x.tolist() == [8, 9, 10]
    assert labelled(scene.panels[0], "computed").x.max() == 7
    assert scene.panels[1].marks[-1].x.size == 0


def test_own_candidate_shows_its_negative_eigenvalues():
    figure = figures.mercer_eigenpairs.using(kernel=kl.Box(), sigma=1)
    assert "negative" in figure(measure="length on [−2, 2]").readout


@pytest.mark.parametrize("terms", [1, 2, 20])
def test_error_of_min_peaks_in_the_corner_at_twice_the_tail(terms):
    tail = 0.5 - np.sum(((np.arange(terms) + 0.5) * np.pi) ** -2)
    scene = figures.mercer_partial_sums(terms=terms)
    assert numbers(scene) == pytest.approx([2 * tail, tail], abs=5e-5)


def test_error_of_the_box_stays_large():
    assert numbers(figures.mercer_partial_sums(kernel="box, radius 0.25", terms=20))[0] > 0.4


def test_missing_dots_are_accounted_for():
    assert figures.gram_approaches_operator().readout.endswith("for the operator.")
    scene = figures.gram_approaches_operator(m=8, sigma=2)
    drawn = len(labelled(scene.panels[0], "matrix K/m").x)
    assert f"only 8 eigenvalues. Dots below the scale: {8 - drawn}." in scene.readout


def test_more_points_bring_the_eigenvalue_closer():
    def error(m):
        scenes = [figures.gram_approaches_operator(m=m, sample=s) for s in range(1, 21)]
        return np.mean([abs(numbers(scene)[0] - ((1 + 5**0.5) / 2) ** -3) for scene in scenes])

    assert error(200) < error(10) / 2
