"""What the figures of chapter 7 claim, against direct computation."""

import itertools

import numpy as np
import pytest
from scipy.optimize import linprog

import kernellab as kl
from kernellab.figures import svm as figures
from kernellab.figures.boundary import classes, decision
from kernellab.figures.gaussian_grid import GaussianGrid
from kernellab.figures.separability import cover_count, separable_prefix
from kernellab.live import Points, Region
from tests.drivers.scenes import clearance


def points_of(marks, label):
    return np.vstack([np.c_[mark.x, mark.y] for mark in marks if mark.label == label])


def fitted(X, y, r, C):
    return kl.SVM(kl.AnisotropicGaussian(r, np.cov(X.T)), C).fit(X, y)


@pytest.mark.parametrize(("m", "d"), [(5, 1), (4, 3), (8, 4), (11, 3), (12, 9)])
def test_trying_every_labelling_gives_covers_count(m, d):
    X = np.random.default_rng(m).standard_normal((m, d))
    labellings = np.array(list(itertools.product([-1.0, 1.0], repeat=m)))
    assert np.sum(separable_prefix(X, labellings) == m) == cover_count(m, d)


def test_the_separable_prefix_agrees_with_a_linear_program():
    rng = np.random.default_rng(0)
    X, labellings = rng.standard_normal((20, 7)), rng.choice([-1.0, 1.0], (25, 20))

    def separable(y, m):
        Z = y[:m, None] * X[:m]
        return linprog(np.zeros(7), -Z, -np.ones(m), bounds=(None, None)).success

    for y, m in zip(labellings, separable_prefix(X, labellings), strict=True):
        assert separable(y, m)
        assert m == 20 or not separable(y, m + 1)


@pytest.mark.parametrize("hyperplane", ["through the origin", "with an offset"])
@pytest.mark.parametrize("d", range(1, 9))
def test_the_experiment_follows_the_formula(d, hyperplane):
    marks = figures.cover_fraction(d=d, hyperplane=hyperplane).panels[0].marks
    formula = points_of(marks, "formula")
    assert formula[2 * (d + ("offset" in hyperplane)) - 1, 1] == 0.5
    assert points_of(marks, "experiment") == pytest.approx(formula, abs=0.11)  # three sd


@pytest.mark.parametrize(("r", "C"), [(0.1, 1000), (0.5, 0.1), (3, 10)])
def test_the_grid_holds_the_decision_function_and_covers_the_window(r, C):
    X, y = kl.datasets.orange_peel()
    grid = GaussianGrid.fit(X @ [[1, 0.8], [0, 1]], y, r, C, reach=5)
    nodes = np.stack(grid.nodes(), axis=-1)[::5, ::5].reshape(-1, 2)
    assert grid.F[::5, ::5].ravel() == pytest.approx(grid.svm.decision_function(nodes), abs=1e-8)
    corners = grid.kernel.whiten(np.array([[5.0, 5], [5, -5], [-5, 5], [-5, -5]]))
    assert (abs(corners) <= np.array([grid.u[-1], grid.v[-1]]) + 1e-12).all()


@pytest.mark.parametrize("settings", [{}, {"r": 0.15, "C": 1000}, {"r": 3, "C": 1}])
def test_orange_peel_reports_the_errors_of_the_svm(settings):
    X, y = kl.datasets.orange_peel()
    svm = fitted(X, y, **{"r": 0.5, "C": 0.1} | settings)
    test = 100 - 100 * svm.score(*kl.datasets.orange_peel(10_000, seed=5))
    assert figures.orange_peel(**settings).readout.startswith(
        f"Training error {100 - 100 * svm.score(X, y):.1f} %, test error {test:.1f} %, "
        f"Bayes error 11.0 %. {len(svm.support_)} support vectors"
    )


def test_orange_peel_draws_the_true_curves_and_fills_the_support_vectors():
    X, y = kl.datasets.orange_peel()
    svm, marks = fitted(X, y, 0.5, 0.1), figures.orange_peel().panels[0].marks
    assert abs(svm.decision_function(points_of(marks, "f = 0"))).max() < 0.005
    assert abs(svm.decision_function(points_of(marks, "f = ±1"))) == pytest.approx(1, abs=0.005)
    assert np.hypot(*points_of(marks, "Bayes boundary").T) == pytest.approx(1.2160238)
    filled = [x for mark in marks if isinstance(mark, Points) and mark.filled for x in mark.x]
    assert sorted(filled) == sorted(X[svm.support_, 0])


@pytest.mark.parametrize(("r", "C", "noise"), [(0.1, 0.05, 0.1), (0.05, 1, 0.4), (1, 100, 0.2)])
def test_spirals_report_the_test_error_of_the_svm(r, C, noise):
    svm = fitted(*kl.datasets.spirals(noise=noise), r, C)
    reported = figures.spirals(r=r, C=C, noise=noise).readout.split("test error ")[1].split()[0]
    error = 1 - svm.score(*kl.datasets.spirals(4000, noise, seed=1))
    assert float(reported) == pytest.approx(100 * error, abs=0.08)


def test_spirals_open_at_the_degenerate_fit():
    readout = figures.spirals().readout
    assert readout.startswith("Training error 0.0 %")
    assert "200 support vectors, 200 of them with α = C" in readout


def test_equally_optimal_offsets_classify_half_or_all():
    good, bad, beyond = (figures.spiral_offset(b=b).readout for b in (0, 0.7, 0.95))
    assert good.split(";")[0] == bad.split(";")[0]
    assert "is optimal; training accuracy 100.0 %" in good
    assert "is optimal; training accuracy 50.0 %" in bad
    assert "not optimal" in beyond


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"solvent": [], "bankrupt": []}, "no firms"),
        ({"solvent": []}, "Add a solvent firm"),
        ({"bankrupt": []}, "Add a bankrupt firm"),
        ({"kernel": "tanh (candidate)"}, "indefinite"),
        ({"kernel": "box (candidate)"}, "indefinite"),
    ],
)
def test_the_playground_says_what_is_wrong(settings, said):
    assert said in figures.playground(**settings).readout
    assert said not in figures.playground().readout


@pytest.mark.parametrize(("kernel", "fate"), [("Gaussian", "bankrupt"), ("linear", "solvent")])
def test_the_playground_says_what_it_predicts_far_from_the_firms(kernel, fate):
    assert f"debt −3 it predicts {fate}." in figures.playground(kernel=kernel).readout


def test_the_playground_takes_a_kernel_and_solves_xor():
    xor = figures.playground.at(solvent=[[1, -1], [-1, 1]], bankrupt=[[1, 1], [-1, -1]], sigma=1)
    scene = xor.using(kernel=kl.Polynomial(2, offset=1))()
    assert "0 of 4 firms. 4 support vectors" in scene.readout
    margins = points_of(scene.panels[0].marks, "f = ±1")
    assert abs(margins.prod(axis=1)) == pytest.approx(1, abs=1e-3)


def test_the_box_draws_a_circle_and_not_a_staircase():
    firms = {"solvent": [[0.1, 0.2]], "bankrupt": [[2.9, 3], [-3, 2.9]]}
    marks = figures.playground(**firms, kernel="box (candidate)", sigma=1.5).panels[0].marks
    for outline in points_of(marks, "f = 0"), np.c_[marks[0].x, marks[0].y]:
        assert len(outline) > 50
        assert np.hypot(*(outline - [0.1, 0.2]).T) == pytest.approx(1.5, abs=0.004)


def test_regions_lie_on_their_sides_of_the_boundary():
    side = np.linspace(-2, 2, 8)
    regions = [m for m in decision(side, side, np.tile(side, (8, 1))) if isinstance(m, Region)]
    assert [(m.color, m.x.min(), m.x.max()) for m in regions] == [
        ("blue", 0, 2),
        ("blue", 1, 2),
        ("orange", -2, 0),
        ("orange", -2, -1),
    ]


def test_classes_differ_in_shape_and_support_vectors_are_filled():
    marks = classes(np.arange(8.0).reshape(4, 2), np.array([1, 1, -1, -1]), [1, 2])
    assert {x: (m.color, m.shape, m.filled) for m in marks for x in m.x} == {
        0: ("blue", "circle", False),
        2: ("blue", "circle", True),
        4: ("orange", "triangle", True),
        6: ("orange", "triangle", False),
    }
    assert points_of(marks, "class +1")[:, 0].tolist() == [0, 2]


@pytest.mark.parametrize("hyperplane", ["through the origin", "with an offset"])
@pytest.mark.parametrize(("d", "m"), [(1, 30), (2, 9), (5, 21), (8, 1)])
def test_the_chosen_m_stays_on_its_curve_and_inside_the_axes(d, m, hyperplane):
    panel = figures.cover_fraction(d=d, m=m, hyperplane=hyperplane).panels[1]
    assert clearance(panel.x, *(mark.x for mark in panel.marks)) > 0
    (chosen,) = points_of(panel.marks, "the chosen m")
    assert chosen.tolist() in points_of(panel.marks, "formula").tolist()


def test_every_mark_beside_the_spirals_is_in_the_legend():
    assert all(mark.label for mark in figures.spiral_offset().panels[1].marks)
