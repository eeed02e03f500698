"""What the figures and exercise checks of chapter 6 claim, against independent values."""

import re

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial.distance import cdist, pdist
from sklearn.svm import SVC

import kernellab as kl
from kernellab.exercises import margins as exercises
from kernellab.figures import margins as figures
from kernellab.live import Bars, Line, Points, Text

EIGHT, LABELS = figures.hard_margin.controls["points"].default, np.repeat([1, -1], 4)


def numbers(scene):
    return [float(text) for text in re.findall(r"\d+\.\d+", scene.readout)]


def moved(index, place):
    points = EIGHT.copy()
    points[index] = place
    return figures.hard_margin(points=points)


def class_points(panel):
    marks = [m for m in panel.marks if isinstance(m, Points) and m.color in ("blue", "orange")]
    labels = [np.full(len(m.x), 1 if m.color == "blue" else -1) for m in marks]
    return np.vstack([np.c_[m.x, m.y] for m in marks]), np.concatenate(labels)


def test_the_sliders_come_near_the_widest_margin_and_never_beat_it():
    near = [(a, s) for a in (26, 26.5, 27) for s in (0.44, 0.45, 0.46)]
    best = max(numbers(figures.margin_by_hand(angle=a, shift=s))[0] for a, s in near)
    assert 0.99 * 3.2**0.5 < best <= 3.2**0.5
    assert numbers(figures.margin_by_hand(shift=0.5, answer="shown")) == [1, 55.9, 1.789]


def test_a_line_through_a_point_has_no_margin():
    assert figures.margin_by_hand(shift=0).readout.startswith("No margin: 1 of")


def test_the_arrow_starts_on_the_line_and_points_along_w():
    arrow = figures.margin_by_hand(angle=30, shift=0.4).panels[0].marks[2]
    start, tip = np.c_[arrow.x, arrow.y][:2]
    normal = np.array([3**0.5, 1]) / 2
    assert start @ normal == pytest.approx(0.4)
    assert (tip - start) / np.linalg.norm(tip - start) == pytest.approx(normal)


def test_the_multipliers_are_those_found_by_hand():
    bars = [m.y for m in figures.hard_margin().panels[1].marks if isinstance(m, Bars)]
    assert np.concatenate(bars) == pytest.approx([0.25, 0.375, 0, 0, 0.625, 0, 0, 0])


def test_the_readout_gives_the_multipliers_even_where_their_bars_are_cut_off():
    assert "1, 2, 5 (α = 0.250, 0.375, 0.625)" in figures.hard_margin().readout
    assert "1, 2, 5 (α = 1.0, 1.5, 2.5)" in moved(4, [0.8, -0.6]).readout


def test_only_support_vectors_move_the_line():
    assert moved(2, [3, -2]).readout == figures.hard_margin().readout
    assert numbers(moved(4, [0.5, -1]))[0] == pytest.approx(1.5 / 1.25**0.5, abs=1e-3)


@pytest.mark.parametrize("place", [[0, -1], [-1, 0], [-1.5, -0.5], [0.004, -1]], ids=str)
def test_a_point_on_or_near_the_other_hull_is_reported(place):
    assert moved(0, place).readout.startswith("Not separable")


def test_coincident_points_of_one_class_are_separable():
    points = np.repeat([[1, 0], [-1, 0]], 4, axis=0)
    margin, *alpha, primal, dual = numbers(figures.hard_margin(points=points))
    assert (margin, sum(alpha), primal, dual) == (2, 1, 0.5, 0.5)


@pytest.mark.parametrize("points", [np.zeros((8, 2)), np.c_[LABELS, np.tile([1, -1], 4)]])
def test_numbers_keep_apart_when_points_coincide(points):
    marks = figures.hard_margin(points=points).panels[0].marks
    places = np.vstack([np.c_[m.x, m.y] for m in marks if isinstance(m, Text)])
    assert len(places) == 8
    assert pdist(places).min() > 0.28


def test_equal_neighbouring_multipliers_are_written_at_different_heights():
    points = [[1, 1], [1, -1], [3, 1], [3, -1], [-1, 0], [-3, 1], [-3, 0], [-3, -1]]
    marks = figures.hard_margin(points=points).panels[1].marks
    first, second, _ = (m for m in marks if isinstance(m, Text))
    assert first.text == second.text
    assert abs(first.y - second.y) >= 0.09


def test_separability_agrees_with_a_linear_programme_and_the_gap_is_zero():
    rng, verdicts = np.random.default_rng(0), set()
    for _ in range(100):
        X = rng.integers(-2, 3, (8, 2)) + np.outer(LABELS, [1, 0])  # a grid, for the sake of ties
        rows = -LABELS[:, None] * np.c_[X, np.ones(8)]
        separable = linprog(np.zeros(3), rows, -np.ones(8), bounds=(None, None)).success
        scene = figures.hard_margin(points=X)
        assert scene.readout.startswith("Margin") == separable
        if separable:
            margin, *_, primal, dual = numbers(scene)
            assert primal == dual == pytest.approx(2 / margin**2, rel=0.01)
        verdicts.add(separable)
    assert verdicts == {True, False}


@pytest.mark.parametrize("C", [0.01, 0.3, 10, 100])
def test_the_soft_margin_agrees_with_scikit_learn(C):
    scene = figures.soft_margin(C=C)
    X, y = class_points(scene.panels[0])
    svc = SVC(kernel="linear", C=C, tol=1e-9).fit(X, y)
    slack = np.maximum(0, 1 - y * svc.decision_function(X)).sum()
    assert numbers(scene) == pytest.approx([2 / np.linalg.norm(svc.coef_), slack], abs=0.006)


@pytest.mark.parametrize("stray", [[-0.75, 0], [-3, -3], [-1.5, 0], [3, 3]], ids=str)
@pytest.mark.parametrize("C", [0.003, 0.3, 100])
def test_every_point_is_in_view_and_on_the_step(C, stray):
    panel = figures.soft_margin(C=C, stray=[stray], view="multipliers").panels[1]
    score, share = class_points(panel)[0].T
    assert len(score) == 20
    assert ((panel.x.low < score) & (score < panel.x.high)).all()
    assert share[score < 1 - 1e-6] == pytest.approx(1)
    assert share[score > 1 + 1e-6] == pytest.approx(0)


@pytest.mark.parametrize("C", ["0.1", "1", "10"])
def test_the_dual_climbs_and_the_optimum_lies_in_the_gap(C):
    curves = {m.label: m.y for m in figures.smo_steps(step=40, C=C).panels[1].marks}
    primal, dual, optimum = curves["primal J"], curves["dual G"], curves["optimum"][0]
    assert (np.diff(dual) >= 0).all()
    assert dual.max() - 1e-9 <= optimum <= primal.min() + 1e-9
    assert (np.diff(primal) > 0).any()


def test_smo_ends_when_the_chapter_says():
    assert re.fullmatch(r"After step 14: .* gap 0.0000. No .*", figures.smo_steps(step=40).readout)
    assert numbers(figures.smo_steps(step=5))[0] > numbers(figures.smo_steps(step=4))[0]


def test_the_offsets_of_the_exercise_are_the_flat_bottom_of_the_total_slack():
    offsets = np.linspace(-3, 1, 401)
    for K, y, alpha, C in exercises.offset_interval.cases:
        slack = np.maximum(0, 1 - y * (K @ (alpha * y) + offsets[:, None])).sum(axis=1)
        flat = offsets[slack < slack.min() + 1e-9]
        assert exercises.offset_interval.reference(K, y, alpha, C) == pytest.approx(flat[[0, -1]])


@pytest.mark.parametrize(("angle", "shift"), [(26, 0.45), (26.5, 0.44), (26.5, 0.45), (27, 0.44)])
def test_a_band_within_one_per_cent_of_the_widest_rings_three_points(angle, shift):
    scene = figures.margin_by_hand(angle=angle, shift=shift)
    rings = scene.panels[0].marks[-1]
    assert numbers(scene)[1] >= 99
    assert np.c_[rings.x, rings.y] == pytest.approx(EIGHT[[0, 1, 4]])
    assert scene.readout.endswith("Ringed: 2 of class +1, 1 of class −1.")


@pytest.mark.parametrize(("answer", "expected"), [("hidden", []), ("shown", [1, 2, 0])])
def test_the_answer_fills_the_points_that_stop_the_widest_band(answer, expected):
    marks = figures.margin_by_hand(answer=answer).panels[0].marks
    assert [u for m in marks if isinstance(m, Points) and m.filled for u in m.x] == expected


@pytest.mark.parametrize("place", [[2.5, 1.5], [3, 3], [1.6, 1.6], [1, 1], [3, -3]], ids=str)
def test_numbers_stand_inside_the_panel_and_clear_of_the_rings(place):
    panel = moved(2, place).panels[0]
    places = np.vstack([np.c_[m.x, m.y] for m in panel.marks if isinstance(m, Text)])
    assert cdist(places, class_points(panel)[0]).min() > 0.55  # 19 pixels in a panel of 240
    assert abs(places).max() < 3.35


def test_the_hulls_and_the_hinge_loss_are_in_the_legend():
    panels = figures.hard_margin().panels[0], figures.soft_margin().panels[1]
    assert all(m.label for panel in panels for m in panel.marks if isinstance(m, Line))


@pytest.mark.parametrize("seed", range(3))
def test_useless_columns_do_harm_once_they_are_as_large_as_the_useful_one(seed):
    rng = np.random.default_rng(seed)
    y, rest = rng.choice([-1, 1], 1200), rng.standard_normal((1200, 499))
    first, rest = y * rng.uniform(0.3, 0.6, 1200), rest / np.linalg.norm(rest, axis=1)[:, None]
    for length, error in (0.8, 0), (10, 0.22):
        X = np.c_[first, length * rest]
        svm = kl.SVM(kl.Linear(), np.inf).fit(np.r_[X[:200], -X[:200]], np.r_[y[:200], -y[:200]])
        assert 1 - svm.score(X[200:], y[200:]) == pytest.approx(error, abs=0.05)
