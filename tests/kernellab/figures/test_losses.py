"""The figures of chapter 12 show what its text says, at the settings that it names."""

import numpy as np
import pytest

from kernellab.figures import losses as figures
from tests.drivers.scenes import clearance

REST = "one against the rest"


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("best_value", {"loss": "hinge", "eta": 0.5}, "any t from −1 to 1"),
        ("best_value", {"loss": "hinge at zero"}, "t = 0.000, with an expected loss of 0.000"),
        ("hinge_and_logistic", {"lam": 0.1}, "logistic 0.203"),
        ("newton_steps", {"steps": 4}, "−0.25, 0.00."),
        ("newton_steps", {"start": 4, "steps": 8}, "9.98, −9.98, 9.98."),
        ("newton_steps", {"start": 4, "steps": 3, "damping": "halve the step"}, "0.16, 0.00."),
        ("regression_tube", {"stray": np.array([[-1, 3.0]])}, "f is −1.10 and ridge gives −0.54"),
        ("regression_tube", {"stray": np.array([[-1, 3.0]])}, "α/C is 1.00,"),
        ("regression_tube", {"stray": np.array([[-1, -2.0]])}, "α/C is −1.00,"),
        ("regression_tube", {"epsilon": 0.4}, "Support vectors: 10 "),
        ("regression_tube", {"epsilon": 1.2}, "Support vectors: 2 "),
        ("one_class", {"nu": 0.5}, "Outliers 48 ≤ νm = 50 ≤ support vectors 54."),
        ("one_class", {"sigma": 0.2}, "72.5 % fall outside"),
        ("one_class", {"sigma": 3}, "20.8 % fall outside"),
        ("one_class", {}, "(0.4, 0.4) is outside"),
        ("one_class", {"sigma": 3}, "(0.4, 0.4) is inside"),
        ("three_classes", {"method": REST}, "28.7 % of the square"),
        ("three_classes", {"height": -1}, "0.0 % of the square"),
    ],
)
def test_read_outs_that_the_text_quotes(name, settings, words):
    assert words in getattr(figures, name)(**settings).readout


@pytest.mark.parametrize("loss", ["logistic", "squared", "hinge", "hinge at zero"])
@pytest.mark.parametrize("eta", [0.03, 0.4, 0.97])
def test_the_dot_is_at_the_bottom_of_the_expected_loss(loss, eta):
    *_, curve, dot = figures.best_value(eta=eta, loss=loss).panels[0].marks
    assert dot.y[0] <= curve.y.min() + 1e-12
    assert dot.x[0] == pytest.approx(curve.x[curve.y.argmin()], abs=0.05)


def test_in_a_row_the_middle_class_has_a_region_only_with_a_curved_boundary():
    def middle(kernel):
        return figures.three_classes(height=-1, method=REST, kernel=kernel).panels[0].marks[1].x

    assert len(middle("linear")) == 0 < len(middle("Gaussian"))


def test_the_curves_along_the_cut_stay_inside_their_axes():
    panel = figures.hinge_and_logistic(lam=1e-4, cut=2.5).panels[1]
    assert clearance(panel.y, *(line.y for line in panel.marks)) > 0


@pytest.mark.parametrize("name", ["newton_steps", "one_class"])
def test_every_mark_has_a_legend_entry(name):
    assert all(mark.label for panel in getattr(figures, name)().panels for mark in panel.marks)
