"""What the figures of chapter 3 claim, against values found another way."""

import re

import numpy as np
import pytest
from scipy import special

import kernellab as kl
from kernellab.figures import fourier as figures
from kernellab.live import Points


def numbers(scene):
    return [float(n.replace("−", "-")) for n in re.findall(r"−?\d+\.\d+", scene.readout)]


@pytest.mark.parametrize(
    ("shape", "x", "width", "area"),
    [
        ("Gaussian", 1.2, 0.5, np.sqrt(np.pi / 2) * (special.ndtr(4.4) - special.ndtr(0.4))),
        ("Laplacian", 3, 1, np.exp(-2) - np.exp(-4)),
        ("Box", 0.5, 1, 1.5),
        ("Box", 0.9, 0.1, 0.2),
    ],
)
def test_both_inner_products_are_the_area_and_the_transforms_multiply(shape, x, width, area):
    scene = figures.sliding_convolution(shape=shape, x=x, width=width)
    assert numbers(scene) == pytest.approx([area, area], abs=6e-4)
    dots, product = scene.panels[2].marks[-2:]
    np.testing.assert_allclose(dots.y, product.y[::8], atol=2e-3)


def test_the_triangle_fails_in_the_plane_only_and_its_lobe_is_magnified():
    assert "nowhere negative" in figures.profile_and_spectrum(kernel="Triangle").readout
    scene = figures.profile_and_spectrum(kernel="Triangle", dim="2")
    assert numbers(scene) == [0.167, -0.0035, 6.8, 2.1]
    magnified = scene.panels[2]
    assert 0.5 < magnified.marks[-1].y.min() / magnified.y.low < 1


def test_the_verdict_changes_as_p_passes_two():
    assert numbers(figures.exponent_past_two()) == [-0.00092, 5.6, 0.13]
    for p in (1, 1.99, 2, 2.01, 4):
        assert ("not a kernel" in figures.exponent_past_two(p=p).readout) == (p > 2)


def test_the_readout_says_when_the_magnified_panel_is_empty():
    scene = figures.exponent_past_two(p=1)
    assert scene.panels[2].marks[-1].y.min() > scene.panels[2].y.high
    assert "Lower the magnification" in scene.readout
    assert "Lower the magnification" not in figures.exponent_past_two(p=1, zoom=1).readout


def test_a_long_wave_scores_the_spectrum_and_a_short_interval_hides_the_lobe():
    gain = 2 * np.sin(4.5) / 4.5
    long = figures.three_tests(frequency=4.5, length=16, m=56)
    assert numbers(long) == pytest.approx([gain] * 6, abs=0.03)
    assert numbers(figures.three_tests(length=1))[:3] == pytest.approx([0, 0, gain], abs=1e-3)


@pytest.mark.parametrize(
    "kernel",
    [
        *figures.CANDIDATES[1:],
        kl.Periodic(3),
        kl.Radial(np.cos),
        kl.Triangle(1e-4) + kl.Triangle(3e-4),
    ],
)
def test_three_tests_accuse_no_kernel(kernel):
    for length in (0.5, 3.3, 10, 16):
        readout = figures.three_tests.using(kernel=kernel)(length=length).readout
        assert "−" not in readout
        assert "Not a kernel" not in readout


@pytest.mark.parametrize(
    ("p", "words"), [(2.001, "Not a kernel: near ω = 7.3"), (2, "not a proof")]
)
def test_three_tests_give_their_verdict_on_a_readers_candidate_in_words(p, words):
    mine = kl.Radial(lambda r: np.exp(-(r**p)))
    assert words in figures.three_tests.using(kernel=mine)().readout


def test_the_jitter_fills_its_panel_and_fades_as_the_kernel_gets_smoother():
    order = ["Laplacian", "Matérn 3/2", "Matérn 5/2", "Gaussian"]
    panels = [figures.kernel_as_filter(kernel=name).panels[3] for name in order]
    heights = np.array([np.abs(panel.marks[0].y).max() / panel.y.high for panel in panels])
    assert 0.5 < heights[0] <= 1
    assert (heights[1:] < 0.6 * heights[:-1]).all()
    assert heights[-1] < 0.01


def test_three_tests_take_a_candidate_of_any_width():
    scene = figures.three_tests.using(kernel=kl.Radial(lambda r: r <= 2e4))()
    assert scene.readout.startswith(figures.three_tests().readout + " The unit of length is 20000.")
    with pytest.raises(ValueError, match="find_counterexample"):
        figures.three_tests.using(kernel=kl.Tanh())()


def test_the_filtered_signal_is_a_convolution_with_the_kernel():
    scene = figures.kernel_as_filter(kernel="Matérn 5/2", width=0.1)
    signal, filtered = scene.panels[2].marks
    weights = kl.Matern(2.5, 0.1)([signal.x[200]], signal.x)[0]
    assert filtered.y[200] == pytest.approx(weights @ signal.y / weights.sum(), abs=1e-5)


def test_points_one_radius_apart_are_all_within_reach():
    # A chain of m points has the eigenvalues 1 + 2 cos(πj / (m + 1)).
    scene = figures.three_tests(m=10)
    assert numbers(scene)[0] == pytest.approx(1 - 2 * np.cos(np.pi / 11), abs=1e-3)


def test_points_out_of_reach_hide_the_lobe():
    assert numbers(figures.three_tests(m=8))[::3] == [1.25, 1.25]


def test_the_readouts_say_when_a_panel_overflows():
    assert "off the scale" in figures.three_tests(m=3).readout
    assert "off the scale" not in figures.three_tests().readout
    assert "overflows" in figures.kernel_as_filter(width=0.03).readout
    assert "overflows" not in figures.kernel_as_filter().readout


def test_every_dot_is_in_the_legend():
    for scene in (figures.sliding_convolution(), figures.three_tests()):
        marks = [mark for panel in scene.panels for mark in panel.marks]
        assert all(mark.label for mark in marks if isinstance(mark, Points))
