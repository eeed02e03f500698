"""What the figures of chapter 10 claim, and the advice that its checks give."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import KernelPCA

from kernellab import Polynomial
from kernellab.figures import unlabelled
from kernellab.figures.unlabelled import kernel_pca_rings, mmd_witness_and_test
from tests.drivers.scenes import clearance


def points(panel):
    return np.vstack([np.column_stack([mark.x, mark.y]) for mark in panel.marks[-2:]])


@pytest.mark.parametrize(("sigma", "sorting"), [(0.5, 3), (1.2, 1), (3, 3)])
def test_exactly_one_component_sorts_the_rings(sigma, sorting):
    for j in range(1, 6):
        scene = kernel_pca_rings(sigma=sigma, j=j)
        inner, outer = (mark.x for mark in scene.panels[1].marks)
        assert (inner.min() > outer.max()) == ("puts 120 of" in scene.readout) == (j == sorting)


@pytest.mark.parametrize("noise", [0, 0.15, 0.4])
def test_colours_do_not_flip_as_the_width_moves(noise, monkeypatch):
    """Components may change places, but none turns against any of those a moment before."""
    monkeypatch.setattr(unlabelled, "_CELLS", 2)
    before = None
    for sigma in np.geomspace(0.5, 6, 30):
        scenes = [kernel_pca_rings(sigma=sigma, j=j, noise=noise) for j in (1, 3, 5)]
        Z = np.hstack([points(scene.panels[1]) for scene in scenes])
        assert before is None or (Z.T @ before / len(Z)).min() > -0.5
        before = Z


def test_a_kernel_that_sees_nothing_is_still_drawn():
    with pytest.warns(UserWarning, match="can detect nothing"):
        assert "p = 1.000" in mmd_witness_and_test.using(kernel=Polynomial(0))().readout


def test_coordinates_are_those_of_scikit_learn_at_unit_variance():
    plane, coordinates, _ = kernel_pca_rings(sigma=2, j=2).panels
    Z = KernelPCA(3, kernel="rbf", gamma=1 / 8).fit_transform(points(plane))[:, 1:]
    assert_allclose(abs(points(coordinates)), abs(Z / Z.std(axis=0)), atol=1e-8)


def test_true_witness_is_the_closed_form():
    scene = mmd_witness_and_test(s=0.9, sigma=0.4)
    exact = scene.panels[1].marks[1]

    def embedding(mean, variance):
        spread = variance + 0.4**2
        return 0.4 / spread**0.5 * np.exp(-((exact.x - mean) ** 2) / (2 * spread))

    expected = embedding(0, 1) - (embedding(0.9, 0.19) + embedding(-0.9, 0.19)) / 2
    assert_allclose(exact.y, expected, atol=1e-8)
    assert f"strays up to {abs(expected).max():.4f} from zero" in scene.readout


@pytest.mark.parametrize("kernel", ["linear", "quadratic"])
def test_two_moments_cannot_see_the_humps(kernel):
    scene = mmd_witness_and_test(kernel=kernel)
    assert_allclose(scene.panels[1].marks[1].y, 0, atol=1e-7)
    assert "does not reject" in scene.readout
    assert "strays up to 0.0000 from zero" in scene.readout


@pytest.mark.parametrize(
    ("s", "sigma", "count"), [(0, 0.4, 0), (0.9, 0.4, 19), (0.9, 2, 2), (0.9, 3, 2)]
)
def test_counts_in_the_exercise_of_twenty_experiments(s, sigma, count):
    scenes = [mmd_witness_and_test(s=s, sigma=sigma, seed=seed) for seed in range(1, 21)]
    assert sum("rejects" in scene.readout for scene in scenes) == count


def test_a_wide_kernel_redraws_one_ring_inside_the_other():
    inner, outer = (np.hypot(mark.x, mark.y) for mark in kernel_pca_rings(sigma=3).panels[1].marks)
    assert inner.max() < outer.min()


@pytest.mark.parametrize(
    "values", [{"kernel": "quadratic"}, {"kernel": "quadratic", "s": 0}, {"m": 10}, {"m": 150}]
)
def test_every_sample_and_its_witness_stay_inside_the_axes(values):
    for seed in range(1, 21):
        samples, witness, _ = mmd_witness_and_test(seed=seed, **values).panels
        assert clearance(samples.x, *(mark.x for mark in samples.marks)) >= 0
        assert clearance(witness.y, witness.marks[-1].y) > 0
