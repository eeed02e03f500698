"""What chapter 14 says of its figures."""

import re

import numpy as np
import pytest

from kernellab.figures import clusters, dependence
from tests.drivers.scenes import clearance


def numbers(scene):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", scene.readout.replace("−", "-"))]


@pytest.mark.parametrize("x", [0.4, 1, 1.6])
@pytest.mark.parametrize("p", [0.2, 1, 2, 2.05, 3])
def test_the_triangle_and_the_eigenvalue_fail_together_past_two(p, x):
    scene = dependence.three_points(p=p, x=x)
    assert ("exists" in scene.readout) == (scene.panels[1].marks[1].y.min() >= 0) == (p <= 2)


@pytest.mark.parametrize("x", [0.4, 1, 1.6])
@pytest.mark.parametrize(("p", "angle"), [(1, 90), (2, 180)])
def test_the_readout_gives_the_angle_at_the_middle_point(p, x, angle):
    assert numbers(dependence.three_points(p=p, x=x))[-1] == angle


def test_the_energy_distance_sees_only_means_at_two_and_is_negative_beyond():
    energy = {p: numbers(dependence.energy_of_powers(p=p))[-1] for p in (1, 2, 2.5)}
    assert energy[1] > energy[2] == 0 > energy[2.5]
    witness = dependence.energy_of_powers(p=2, shift=0.5).panels[0].marks[1]
    assert np.allclose(witness.y, -0.5 * witness.x)


def test_only_narrow_gaussians_see_the_ring():
    assert "test rejects" in dependence.hsic_ring().readout
    for blind in [{"kernel": "linear"}, {"sigma": 3}, {"shape": "independent"}]:
        assert "does not reject" in dependence.hsic_ring(**blind).readout
    w = dependence.hsic_ring().panels[0].marks[0].values
    assert (w[[25, 9, 9, 40, 40], [25, 9, 40, 9, 40]] < 0).all()  # the middle and the corners


def test_every_shuffle_lowers_the_mean_product_but_not_to_zero():
    observed, *shuffled = (numbers(dependence.centred_matrices(shuffle=s))[0] for s in range(21))
    assert 0 < min(shuffled) <= max(shuffled) < observed / 2


@pytest.mark.parametrize(
    ("sigma", "found", "best"), [(1.2, [1, 3, 5, 6, 7, 9, 13, 14, 19, 20], min), (3, [6], max)]
)
def test_lloyd_descends_and_finds_the_rings_from_some_starts(sigma, found, best):
    scenes = {start: clusters.lloyd_rings(start=start, sigma=sigma) for start in range(1, 21)}
    assert [start for start, s in scenes.items() if "100 of the 100" in s.readout] == found
    assert all((np.diff(s.panels[1].marks[1].y) <= 0).all() for s in scenes.values())
    assert best(scenes, key=lambda start: numbers(scenes[start])[1]) in found


@pytest.mark.parametrize("sigma", [0.5, 0.8, 0.9, 1.5, 1.6, 3])
def test_the_eigenvector_finds_the_rings_at_middling_widths_and_the_bound_always_holds(sigma):
    bound, signs, rings, right, _ = numbers(clusters.spectral_rings(sigma=sigma))
    assert bound < min(signs, rings)
    assert (right == 100) == (0.9 <= sigma <= 1.5)


@pytest.mark.parametrize(("p", "shift"), [(1, 0), (2.5, 0), (2, -0.5), (2, 0.5)])
def test_the_witness_stays_in_its_panel(p, shift):
    panel = dependence.energy_of_powers(p=p, shift=shift).panels[0]
    assert clearance(panel.y, panel.marks[1].y) > 0


def test_the_readout_tells_of_pairs_beyond_the_panel():
    assert "Not every pair" in dependence.hsic_ring(noise=0.6).readout
    assert "Not every pair" not in dependence.hsic_ring().readout


def test_on_every_sample_the_ring_stands_clear_at_one_width_and_is_lost_at_another():
    def p_values(**settings):
        scenes = [dependence.hsic_ring(seed=seed, **settings) for seed in range(1, 21)]
        return np.array([numbers(scene)[2] for scene in scenes])

    assert (p_values(sigma=0.5) == 0.005).all()
    assert (p_values(sigma=3) > 0.05).all()
    for harder in [{"noise": 0.6}, {"m": 20}]:
        assert 0 < np.sum(p_values(sigma=0.5, **harder) > 0.05) < 20
