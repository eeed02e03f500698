"""examine gives one honest verdict on any candidate, with evidence that can be checked."""

import math
import pickle
import re

import numpy as np
import pytest

import kernellab as kl
from kernellab import examine
from kernellab.workbench import shortcut


def fejer(r):
    """A kernel on the line, written so that it cancels to zero near r = 0."""
    return np.where(r > 0, 2 * (1 - np.cos(r)) / r**2, 1)


def titles(seen):
    return [panel.title for panel in seen.scene.panels]


def test_the_printed_points_and_weights_refute_the_candidate():
    k = kl.Radial(lambda r: np.exp(-(r**2.001)))
    seen = examine(k)
    assert (seen.outcome, seen.refuted, bool(seen)) == ("refuted", True, False)
    listed = re.search("points (.*) with the weights (.*) give", str(seen).replace("−", "-"))
    x, a = (np.array(text.split(", "), dtype=float) for text in listed.groups())
    assert a @ k(x) @ a < 0
    assert titles(seen)[:2] == ["Profile: not a kernel", "Spectrum, magnified"]
    spectrum, weights = seen.scene.panels[1], seen.scene.panels[3]
    assert 0.5 < spectrum.marks[-1].y.min() / spectrum.y.low < 1
    assert sorted(np.r_[weights.marks[-2].y, weights.marks[-1].y]) == sorted(a)
    assert seen.scene.readout == repr(seen)


def test_a_search_never_proves():
    known, same = examine(kl.Gaussian(0.5), 2), examine(kl.Radial(kl.Gaussian(0.5).kappa), 2)
    assert (known.outcome, same.outcome) == ("proved", "not refuted")
    assert str(same).startswith("Not refuted in dimension 2. That is not a proof.")
    assert "from 10⁻¹² to 10¹²" in str(same)
    assert titles(same)[1:] == ["Spectrum", "Mercer eigenfunctions", "The spirals"]
    assert known.spirals.right == same.spirals.right > 95
    assert str(pickle.loads(pickle.dumps(known))) == str(known)


def test_a_survivor_is_shown_on_its_domain():
    seen = examine(kl.Custom(lambda x, y: min(x[0], y[0]) if min(x, y) >= 0 else math.nan))
    assert (seen.outcome, seen.line.low, seen.line.high) == ("not refuted", 0, 2)
    assert "not translation invariant" in str(seen)
    phi = seen.scene.panels[2].marks[2]
    np.testing.assert_allclose(phi.y, np.sin(0.75 * np.pi * phi.x), atol=1e-3)
    assert seen.spirals.right > 90


def test_the_spirals_are_fitted_by_ridge_regression_with_a_product_on_the_line():
    fit = examine(kl.Gaussian(0.7)).spirals
    ridge = kl.KernelRidge(kl.Gaussian(0.7), 1e-3 / len(fit.X)).fit(fit.X, fit.y)
    assert fit.F[3, 25] == pytest.approx(ridge.predict([fit.grid[[25, 3]]])[0])


@pytest.mark.parametrize(
    ("k", "dim", "outcome", "words"),
    [
        (kl.Custom(lambda x, y: np.exp(-abs(x - 2 * y))), 1, "not symmetric", "x = 1 and x' = 2"),
        (kl.Custom(lambda x, y: x @ y + 1e-4 * x[0]), 2, "not symmetric", "not symmetric"),
        (kl.Radial(lambda r: (1 - r) ** 1.5), 1, "undefined", "NaN"),
        (kl.Radial(lambda r: np.sin(r) / r), 1, "undefined", "Give its limit"),
        (kl.Radial(lambda r: np.exp(1000 + r)), 1, "undefined", "overflows"),
        (kl.Radial(lambda r: 1 / r), 1, "undefined", "k(x, x) is infinite"),
        (kl.Custom(min), 2, "undefined", "array of length dim = 2"),
        (kl.Radial(fejer), 1, "not refuted", "no negative lobe"),
        (kl.Radial(fejer), 6, "refuted", "falls to"),
        (kl.Custom(lambda x, y: np.exp(x @ y) - 1), 1, "not refuted", "On [−2, 2]"),
        (kl.Custom(lambda x, y: (1 + x @ y) ** 2 - 1 - 2 * (x @ y)), 1, "not refuted", "one term"),
        (kl.Radial(math.exp), 1, "undefined", "vectorised"),
        (kl.AnisotropicGaussian(1, np.eye(2)), 3, "undefined", "2 × 2"),
        (kl.Radial(np.exp), 1, "refuted", "could not be computed"),
        (kl.Radial(lambda r: -1), 3, "refuted", "single point"),
        (kl.Triangle(1e-7), 3, "refuted", "in the picture"),
        (kl.Radial(lambda r: np.maximum(1 - r, 0) ** 1.7), 3, "refuted", "Only the spectrum"),
        (kl.Radial(lambda r: np.maximum(1 - r, 0) ** 1.5), 3, "refuted", "at ω = 8.28."),
        (kl.Radial(lambda r: (3 - r**2) * np.exp(-(r**2) / 2)), 4, "refuted", "−1 at ω = 0."),
        (kl.Custom(lambda x, y: math.exp(x @ y)), 1, "not refuted", "overflows"),
        (kl.Radial(lambda r: 0), 1, "not refuted", "zero at 100"),
        (kl.Radial(lambda r: 1 / (1 + r)), 25, "not refuted", "up to dimension 20"),
        (1e300 * kl.Periodic(1), 2, "proved", "theorem"),
    ],
)
def test_awkward_candidates_get_a_plain_verdict_and_a_picture(k, dim, outcome, words):
    seen = examine(k, dim)
    assert seen.outcome == outcome
    assert words in seen.scene.readout


@pytest.mark.parametrize(
    ("k", "dim", "cause"),
    [
        (np.exp, 1, "Radial"),
        (kl.Custom(min, objects=True), 1, "check_psd"),
        (kl.Custom(lambda r: r), 1, "takes two points"),
        (kl.Custom(lambda x, y: x[1] * y[1]), 1, "length dim = 1"),
        (kl.Box(), 0, "whole number"),
        (kl.Box(), 10**6, "at most 100"),
    ],
)
def test_bad_input_names_its_cause(k, dim, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        examine(k, dim)


def pairwise(profile, calls):
    def f(x, y):
        calls.append(None)
        return profile(np.linalg.norm(x - y))

    return kl.Custom(f)


@pytest.mark.parametrize(("profile", "dim"), [(np.sinc, 3), (lambda r: np.exp(-r), 2)])
def test_a_radial_function_of_two_points_gets_its_profiles_verdict_from_few_calls(profile, dim):
    calls = []
    k = pairwise(profile, calls)
    seen, expected = examine(k, dim), examine(kl.Radial(profile), dim)
    assert (seen.words, seen.kernel, seen.fourier.assumed) == (expected.words, k, True)
    peak = expected.fourier.spectrum.max()
    assert seen.fourier.spectrum == pytest.approx(expected.fourier.spectrum, abs=1e-9 * peak)
    assert len(calls) < 30_000


@pytest.mark.parametrize(
    ("profile", "dim"),
    [
        (lambda r: np.exp(-(r**2.001)), 1),
        (np.sinc, 4),
        (lambda r: np.exp(-(r**2)) + 0.01 * (abs(r - 3) < 0.03), 1),
    ],
)
def test_a_slight_failure_of_such_a_function_is_shown_on_the_function_itself(profile, dim):
    seen = examine(k := pairwise(profile, []), dim)
    X, a = seen.counterexample.points, seen.counterexample.coefficients
    assert a @ k(X) @ a == pytest.approx(seen.counterexample.value)
    assert seen.counterexample.value < 0


@pytest.mark.parametrize(("seconds", "quiet", "lines"), [(0.9, "", 0), (5, "", 3), (5, "1", 0)])
def test_progress_shows_after_one_two_and_four_seconds(seconds, quiet, lines, monkeypatch, capsys):
    clock = iter([0])
    monkeypatch.setattr(shortcut, "monotonic", lambda: next(clock, seconds))
    monkeypatch.setenv(shortcut.NO_PROGRESS, quiet)
    examine(kl.Custom(lambda x, y: -1.0))
    shown = re.findall(r"Examining Custom\(<lambda>\): \d+ values so far", capsys.readouterr().out)
    assert len(shown) == lines
