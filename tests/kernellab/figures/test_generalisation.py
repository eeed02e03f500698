"""Chapter 11's figures against direct computation, and the effects that its text names."""

import re

import numpy as np
import pytest

import kernellab as kl
from kernellab.figures import generalisation, rates


def numbers(scene):
    return [float(n) for n in re.findall(r"-?\d+\.\d+", scene.readout.replace("−", "-"))]


def mark(scene, label):
    return next(each for each in scene.legend if each.label == label)


def test_shuffled_digits_are_fitted_at_a_large_norm():
    assert numbers(generalisation.shuffled_digits()) == [1.9, 10.3]
    scene = generalisation.shuffled_digits(shuffled=200)
    assert scene.readout.startswith("Training errors: 0.")
    assert numbers(scene) == pytest.approx([50, 58], abs=4)


@pytest.mark.parametrize("seed", range(1, 21))
def test_shuffling_spoils_about_half_and_a_narrow_kernel_hides_it(seed):
    error, norm = numbers(generalisation.shuffled_digits(shuffled=200, seed=seed))
    assert 35 < error < 65
    assert norm > 50
    assert numbers(generalisation.shuffled_digits(sigma=0.5, seed=seed))[1] == 12.4
    assert (
        14.2
        <= numbers(generalisation.shuffled_digits(shuffled=200, sigma=0.5, seed=seed))[1]
        <= 14.5
    )


def test_the_norm_and_its_point_are_in_the_legend():
    assert {"norm", "this fit"} <= {each.label for each in generalisation.shuffled_digits().legend}


def test_the_wildest_fits_stay_inside_the_axes():
    scene = rates.bias_and_variance(lam=1e-5)
    fits, axis = mark(scene, "eight fits").y, scene.panels[0].y
    assert axis.low < np.nanmin(fits) < np.nanmax(fits) < axis.high


@pytest.mark.parametrize("sigma", [0.005, 0.05, 1])
def test_the_mean_agreement_is_the_mean_over_all_signs(sigma):
    signs = 2 * (np.arange(256)[:, None] >> np.arange(8) & 1) - 1
    K = kl.Gaussian(sigma)((np.arange(8) + 0.5) / 8)
    exact = 2 * np.sqrt(np.sum(signs @ K * signs, axis=1)).mean() / 8
    scene = generalisation.random_signs(m=8, sigma=sigma)
    assert numbers(scene)[1] == pytest.approx(exact, rel=0.03)
    assert (mark(scene, "mean over draws").y <= mark(scene, "B/√m").y + 1e-12).all()


@pytest.mark.parametrize("lam", [1e-7, 1e-3, 0.03, 1])
def test_the_bound_never_beats_a_coin_on_the_digits(lam):
    assert mark(generalisation.margin_bound(lam=lam), "the bound").y.min() > 0.5


def test_the_terms_shown_add_up_to_the_bound_shown():
    below, term, confidence, total = numbers(generalisation.margin_bound())[:4]
    assert [term, confidence] == [
        round(2 / (0.2 * 200**0.5), 3),
        round((np.log(20) / 400) ** 0.5, 3),
    ]
    assert round(below + term + confidence, 2) == total == 0.99


def test_bias_and_variance_are_those_of_the_hat_matrix():
    x, scene = np.arange(1, 51) / 50, rates.bias_and_variance(m=50, target="step", lam=1e-3)
    H = np.linalg.solve(kl.Min()(x) + 0.05 * np.eye(50), kl.Min()(x))
    assert mark(scene, "mean fit").y[1:] == pytest.approx(H @ (x > 0.5))
    parts = [np.mean((H @ (x > 0.5) - (x > 0.5)) ** 2), np.sum(H**2) / 200]
    assert numbers(scene)[:2] == pytest.approx(parts, abs=5e-5)


def test_learning_curves_have_the_slopes_of_the_text():
    targets = rates.learning_curves.controls["target"].options
    best = [numbers(rates.learning_curves(target=target))[1] for target in targets]
    assert best == [-0.666, -0.751, -0.797, -0.5]
    assert all(numbers(rates.learning_curves(p=p))[0] > -0.05 for p in (0, 2))
    scene = rates.learning_curves(p=2 / 3, c=0.25)
    least = mark(scene, "the best λ for each m")
    assert mark(scene, "λ = c / mᵖ").y == pytest.approx(least.y, rel=0.03)
    assert (least.y < 0.75 * (0.75 / least.x) ** (2 / 3)).all()


def test_the_read_out_shows_that_a_steeper_rule_still_has_the_larger_error():
    scene = rates.learning_curves(p=0.5, c=0.02)
    slope, best_slope, *errors = numbers(scene)
    ends = [mark(scene, label).y[-1] for label in ("λ = c / mᵖ", "the best λ for each m")]
    assert errors == pytest.approx(ends, abs=5e-6)
    assert slope < best_slope
    assert errors[0] > errors[1]


@pytest.mark.parametrize(
    ("shape", "kernel", "k", "m"),
    [
        ("bump", "Laplacian", kl.Laplacian(), 401),
        ("peak", "Laplacian", kl.Laplacian(), 401),
        ("bump", "Matérn 3/2", kl.Matern(1.5), 201),
        ("bump", "Gaussian", kl.Gaussian(), 31),
    ],
)
def test_a_norm_by_frequency_is_the_limit_of_interpolants(shape, kernel, k, m):
    x = np.linspace(-6, 6, m)
    f = np.exp(-((x / 0.8) ** 2) / 2) if shape == "bump" else np.exp(-abs(x) / 0.8)
    (shown,) = numbers(rates.norm_by_frequency(shape=shape, kernel=kernel, tau=0.8))
    assert shown == pytest.approx(f @ np.linalg.solve(k(x), f), abs=2e-3)
