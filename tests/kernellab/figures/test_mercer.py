"""What the figures of chapter 2 claim, against values worked out by hand."""

import re

import numpy as np
import pytest

import kernellab as kl
from kernellab.figures import mercer as figures
from tests.drivers.scenes import clearance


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


@pytest.mark.parametrize("j", [1, 2, 5, 10])
def test_the_readout_counts_the_zeros_of_the_eigenfunction(j):
    scene = figures.mercer_eigenpairs(kernel="Laplacian", measure="length on [−2, 2]", j=j)
    assert f"Zero crossings in view: {j - 1}." in scene.readout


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
    assert "below the scale" not in figures.gram_approaches_operator().readout
    scene = figures.gram_approaches_operator(m=8, sigma=2)
    drawn = len(labelled(scene.panels[0], "matrix K/m").x)
    assert f"only 8 eigenvalues. Dots below the scale: {8 - drawn}." in scene.readout


@pytest.mark.parametrize("sigma", [1, 0.4])
def test_the_readout_compares_the_tenth_eigenvalues(sigma):
    scene = figures.gram_approaches_operator(sigma=sigma)
    x = labelled(scene.panels[1], "matrix K/m").x
    tenth = np.linalg.eigvalsh(np.exp(-((x[:, None] - x) ** 2) / (2 * sigma**2)) / len(x))[-10]
    exact = kl.mercer_expansion(kl.Gaussian(sigma), kl.Normal()).eigenvalues[9]
    ratio = re.search(r"tenth is (\S+) times", scene.readout)[1]
    assert float(ratio.replace(",", "")) == pytest.approx(exact / tenth, rel=0.05)
    assert "tenth" not in figures.gram_approaches_operator(sigma=sigma, m=9).readout


def test_more_points_bring_the_eigenvalue_closer():
    def error(m):
        scenes = [figures.gram_approaches_operator(m=m, sample=s) for s in range(1, 21)]
        return np.mean([abs(numbers(scene)[0] - ((1 + 5**0.5) / 2) ** -3) for scene in scenes])

    assert error(200) < error(10) / 2


def fits(panel):
    return clearance(panel.y, *(mark.y for mark in panel.marks)) >= 0


@pytest.mark.parametrize("measure", ["standard normal", "length on [−2, 2]"])
@pytest.mark.parametrize(("sigma", "j"), [(0.4, 10), (0.65, 10), (1, 7), (1.8, 10), (4, 4)])
def test_the_eigenfunction_stays_inside_its_panel(measure, sigma, j):
    assert fits(figures.mercer_eigenpairs(measure=measure, sigma=sigma, j=j).panels[1])


@pytest.mark.parametrize("sigma", [0.4, 1, 2])
def test_the_eigenvector_stays_inside_its_panel(sigma):
    for sample in range(1, 21):
        scene = figures.gram_approaches_operator(m=200, j=5, sigma=sigma, sample=sample)
        assert fits(scene.panels[1])


def test_the_squeezed_scale_reads_true():
    panel = figures.mercer_eigenpairs(j=1).panels[1]
    assert panel.y.ticks[np.arcsinh(3)] == "3"
    assert panel.marks[-1].y.max() == pytest.approx(np.arcsinh(5**0.125))


def test_every_mark_of_the_sample_figure_is_in_the_legend():
    scene = figures.gram_approaches_operator()
    assert all(mark.label for panel in scene.panels for mark in panel.marks)
    assert not labelled(scene.panels[0], "operator").filled


@pytest.mark.parametrize("sample", range(1, 21))
def test_on_every_sample_the_tenth_value_is_too_small_and_the_first_vector_close(sample):
    panel = figures.gram_approaches_operator(sample=sample).panels[0]
    assert (labelled(panel, "matrix K/m").y[9:] < labelled(panel, "operator").y[9] / 5).all()
    curve, dots = figures.gram_approaches_operator(m=200, j=1, sample=sample).panels[1].marks
    assert np.sqrt(np.mean((np.interp(dots.x, curve.x, curve.y) - dots.y) ** 2)) < 0.1
