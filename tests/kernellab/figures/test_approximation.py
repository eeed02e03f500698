"""What the figures of chapter 8 claim, against values found independently."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

import kernellab as kl
from kernellab.figures.approximation import error_against_features, noisy_curve, random_features
from tests.drivers.scenes import clearance


def numbers(scene):
    return [float(found) for found in re.findall(r"\d\.\d+", scene.readout)]


def test_the_curve_is_the_kernel_of_the_features():
    scene = random_features(features=50, kernel="Laplacian", sigma=1, draw=3)
    _, estimate, _ = scene.panels[1].marks
    features = kl.RandomFourierFeatures(kl.Laplacian(), 50, seed=3).fit([0])
    expected = features.transform(estimate.x) @ features.transform([0])[0]
    assert_allclose(estimate.y, expected, atol=1e-12)
    error = np.sqrt(np.mean((expected - np.exp(-abs(estimate.x))) ** 2))
    assert numbers(scene)[0] == pytest.approx(error, abs=0.002)


def test_the_spectrum_is_a_probability_density():
    bars, density = random_features(features=2000, kernel="Laplacian", sigma=1).panels[0].marks
    assert_allclose(density.y, 1 / (np.pi * (1 + density.x**2)))
    assert_allclose(bars.y, 1 / (np.pi * (1 + bars.x**2)), atol=0.06)


@pytest.mark.parametrize(("features", "sigma"), [(20, 0.7), (20, 0.4), (200, 0.7)])
def test_far_from_the_peak_the_band_is_that_of_cosines_with_variance_a_half(features, sigma):
    band = numbers(random_features(features=features, sigma=sigma))[-1]
    assert band == pytest.approx(2 * np.sqrt(0.5 / (features / 2)), abs=0.005)


def test_the_readout_says_when_nystroems_fit_dies_away_between_the_landmarks():
    assert "almost zero" not in error_against_features().readout
    scene = error_against_features(features=2, sigma=0.02)
    landmarks, x = scene.panels[2].marks[-1].x, np.linspace(0, 1, 1000)
    beyond_two_widths = np.mean(abs(np.subtract.outer(x, landmarks)).min(axis=1) > 0.04)
    said = int(re.search(r"almost zero on (\d+) %", scene.readout)[1])
    assert said == pytest.approx(100 * beyond_two_widths, abs=5)


def test_the_error_wanders_about_the_law():
    errors, laws, _ = np.transpose([numbers(random_features(draw=draw)) for draw in range(1, 21)])
    assert np.sqrt(np.mean(errors**2)) == pytest.approx(laws[0], rel=0.2)
    assert numbers(random_features(features=2000))[1] == pytest.approx(laws[0] / 10, abs=0.001)


@pytest.mark.parametrize("kernel", ["Gaussian", "Laplacian"])
def test_neither_method_beats_the_best_possible(kernel):
    least, fourier, _, nystroem, _ = error_against_features(kernel=kernel).panels[0].marks
    assert (least.y <= nystroem.y).all()
    assert (nystroem.y < fourier.y).all()


def test_nystroem_reaches_the_exact_fit():
    *_, nystroem, _, exact = numbers(error_against_features(features=32))
    assert nystroem == exact == 0.06


def test_a_better_gram_matrix_can_give_a_worse_fit():
    scene = error_against_features(features=16, sigma=0.02, draw=2)
    nystroem_gram, fourier_gram, nystroem, fourier, _ = numbers(scene)
    assert nystroem_gram < fourier_gram
    assert nystroem > fourier
    *_, fourier, exact = numbers(error_against_features(features=32, sigma=0.02))
    assert fourier < exact


def test_the_figure_opens_on_a_typical_draw():
    def errors(**draw):
        at_32 = numbers(error_against_features(features=32, **draw))[-2]
        return [*numbers(error_against_features(**draw))[:4], at_32]

    low, high = np.percentile([errors(draw=draw) for draw in range(1, 21)], [20, 80], axis=0)
    assert (low <= errors()).all()
    assert (errors() <= high).all()


@pytest.mark.parametrize("kernel", ["Gaussian", "Laplacian"])
def test_one_cosine_and_its_whole_error_curve_stay_inside_the_axes(kernel):
    for draw in range(1, 21):
        for panel in random_features(features=2, kernel=kernel, sigma=1.5, draw=draw).panels:
            for mark in panel.marks:
                assert clearance(panel.y, mark.y) >= 0
                assert mark.label


def test_32_waves_follow_less_noise_than_the_narrow_kernel_on_every_draw():
    (x, y, grid, _), k = noisy_curve(), kl.Gaussian(0.02)
    noise = y - np.sin(3 * np.pi * x * (1 + x))
    exact = np.linalg.norm(kl.KernelRidge(k, 0.001).fit(x, noise).predict(grid))
    for draw in range(1, 21):
        waves = kl.FeatureRidge(kl.RandomFourierFeatures(k, 32, draw), 0.001).fit(x, noise)
        assert np.linalg.norm(waves.predict(grid)) < exact


def test_nystroems_lead_shrinks_under_the_laplacian_on_every_draw():
    def lead(kernel, draw):
        scene = error_against_features(features=32, kernel=kernel, draw=draw)
        _, _, fourier, _, nystroem = scene.panels[0].marks
        return fourier.y.item() / nystroem.y.item()

    for draw in range(1, 21):
        assert 1 < lead("Laplacian", draw) < lead("Gaussian", draw)
