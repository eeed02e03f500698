"""What the figures and the exercise checks of chapter 5 claim."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from kernellab.exercises import ridge as exercises
from kernellab.figures import ridge as figures
from tests.drivers.scenes import clearance


def numbers(scene):
    return [float(n.replace("−", "-")) for n in re.findall(r"−?\d+\.\d+", scene.readout)]


def marks(scene):
    return {mark.label: mark for mark in scene.legend}


def gram(x, z):
    return np.exp(-(np.subtract.outer(x, z) ** 2) / (2 * 0.1**2))


@pytest.mark.parametrize("height", [-1, 1.5])
def test_the_bumps_add_up_to_the_fit_and_follow_the_residuals(height):
    scene = figures.ridge_fit(lam=0.01, point=[(0.3, height)])
    drawn = marks(scene)
    bumps = np.r_[drawn["α > 0"].y, drawn["α < 0"].y].reshape(15, -1)
    assert_allclose(bumps.sum(axis=0), drawn["fit"].y)
    residual, alpha, *_ = numbers(scene)
    assert residual == pytest.approx(height - np.interp(0.3, drawn["fit"].x, drawn["fit"].y), 0.01)
    assert alpha == pytest.approx(residual / 0.15, abs=0.01)


def test_the_filter_agrees_with_the_hat_matrix():
    scene = figures.ridge_filter(lam=0.01, sigma=0.1)
    drawn = marks(scene)
    x, y = drawn["simulated data"].x, drawn["simulated data"].y
    H = np.linalg.solve(gram(x, x) + 0.3 * np.eye(30), gram(x, x))
    assert numbers(scene)[0] == pytest.approx(np.trace(H), abs=0.005)
    assert np.linalg.norm(drawn["kept in the fit"].y) == pytest.approx(np.linalg.norm(H @ y))


def test_the_three_errors_agree_with_fresh_data_and_the_formula():
    scene = figures.ridge_leave_one_out(lam=0.01, sigma=0.1, noise=0.3)
    x, y = marks(scene)["simulated data"].x, marks(scene)["simulated data"].y
    G = np.linalg.inv(gram(x, x) + 0.3 * np.eye(30))
    rng = np.random.default_rng(5)
    new = rng.uniform(0, 1, 50_000)
    fresh = np.sin(2 * np.pi * new) + 0.3 * rng.normal(size=len(new))
    misses = [y - gram(x, x) @ G @ y, G @ y / G.diagonal(), fresh - gram(new, x) @ G @ y]
    assert_allclose(numbers(scene)[:3], [np.mean(miss**2) for miss in misses], atol=0.002)


def test_leave_one_out_usually_chooses_well_but_not_on_sample_13():
    errors = {seed: numbers(figures.ridge_leave_one_out(seed=seed)) for seed in range(1, 21)}
    regret = {seed: chosen / best for seed, (*_, chosen, best) in errors.items()}
    assert np.median(list(regret.values())) < 1.05
    assert sum(ratio < 1.2 for ratio in regret.values()) == 18
    assert regret[13] > 3


@pytest.mark.parametrize("seed", range(1, 21))
def test_the_errors_stay_in_view_and_only_leave_one_out_detects_overfitting(seed):
    scene = figures.ridge_leave_one_out(seed=seed)
    axis, drawn = scene.panels[0].y, marks(scene)
    training, left_out, true = (
        drawn[n].y for n in ["training error", "leave-one-out", "true error"]
    )
    assert clearance(axis, training, left_out, true) > 0
    assert training.argmin() == 0
    assert left_out[0] > 1.5 * left_out.min()
    assert true[0] > 1.3 * true.min()


@pytest.mark.parametrize("name", ["ridge_fit", "ridge_filter", "ridge_leave_one_out"])
def test_the_readout_says_when_the_fit_leaves_its_panel(name):
    figure = getattr(figures, name)
    wild = {"lam": 1e-6} if name == "ridge_fit" else {"lam": 1e-6, "sigma": 0.02}
    assert "The fit leaves" in figure(**wild).readout
    assert "The fit leaves" not in figure().readout


@pytest.mark.parametrize("name", ["ridge_fit", "ridge_filter"])
def test_every_mark_is_in_the_legend(name):
    assert all(mark.label for panel in getattr(figures, name)().panels for mark in panel.marks)


def test_mauna_loa_needs_both_parts_the_right_period_and_a_wide_trend():
    past, ahead = numbers(figures.mauna_loa_forecast())
    for change in [{"kernel": "trend"}, {"kernel": "season"}, {"period": 1.02}]:
        assert numbers(figures.mauna_loa_forecast(**change))[0] > 3 * past
    narrow_past, narrow_ahead = numbers(figures.mauna_loa_forecast(sigma=3))
    assert narrow_past < past
    assert narrow_ahead > 10 * ahead


@pytest.mark.parametrize("sigma", [3, 100])
def test_the_readout_gives_the_level_at_which_the_forecast_ends(sigma):
    scene = figures.mauna_loa_forecast(sigma=sigma)
    fit, record = (marks(scene)[name].y[-12:].mean() for name in ["fit", "whole record"])
    assert f"Mean for 2001: forecast {fit:.0f}, record {record:.0f}." in scene.readout


def test_lambda_for_lambda_m_is_recognised():
    def forgetful(K, y, lam, K_new):
        return K_new @ np.linalg.solve(K + lam * np.eye(len(K)), y)

    assert "add λm" in exercises.ridge_predict.check(forgetful).message


@pytest.mark.parametrize(("sigma", "below"), [(0.02, True), (0.1, False)])
def test_the_read_out_says_when_the_training_curve_is_below_its_axis(sigma, below):
    scene = figures.ridge_leave_one_out(sigma=sigma)
    assert (marks(scene)["training error"].y.min() < scene.panels[0].y.low) == below
    assert ("The training curve drops below the scale." in scene.readout) == below
