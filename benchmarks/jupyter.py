"""Redraws in Jupyter: from a widget's new value to the bytes of the new picture."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import Any

import numpy as np
from ipywidgets import SelectionSlider

import kernellab as kl
from benchmarks.timing import Row, compare, seconds, usual_recipe
from kernellab.figures import registry
from kernellab.live import Figure, Scene, Slider, live
from kernellab.live.editors import PointEditor
from kernellab.live.widgets import View
from tests.drivers.settings import random_value


def rows() -> Iterator[Row]:
    """The two experiments near the slides' settings, then every figure over its whole range."""
    figures = registry()
    usual_recipe()  # the first call loads fonts
    for name in ("svm.orange_peel", "svm.spirals"):
        slider = View(figures[name]).inputs["r"]
        nudge = partial(_move, slider, cycle(range(slider.index - 4, slider.index + 5)))
        yield compare(f"Jupyter redraw, {name}", nudge, usual_recipe, target=8, rounds=25)
    for name, figure in (figures | {"kl.plot, new axes at each move": _growing}).items():
        yield _slowest(name, figure)


@live(rate=Slider(0.1, 10, 1))
def _growing(rate: float) -> Scene:
    x = np.linspace(0, rate, 200)
    return kl.plot(x, {"up": np.exp(x), "down": np.exp(-x)}, title=f"up to {rate:g}")


def _move(slider: Any, stops: Iterator[int]) -> None:
    slider.index = next(stops)


def _slowest(name: str, figure: Figure, moves: int = 60) -> Row:
    """The 95th percentile over a random walk that sets one control at a time, choices included."""
    view, rng = View(figure), np.random.default_rng(0)
    for editor in view.editors:
        editor.grips.ready = True  # as in JupyterLab
    ours, baseline = [], []
    for move in range(moves):
        key = list(figure.controls)[move % len(figure.controls)]
        control, widget = figure.controls[key], view.inputs[key]
        value = control.check(random_value(control, rng))
        if isinstance(widget, SelectionSlider):
            value = widget.options[rng.integers(len(widget.options))][1]
        if np.array_equal(value, widget.value):
            continue
        if isinstance(widget, PointEditor):
            change = partial(setattr, widget.grips, "points", np.asarray(value).tolist())
        else:
            change = partial(setattr, widget, "value", value)
        ours.append(seconds(change))
        if move % 12 == 0:
            baseline.append(seconds(usual_recipe))
    baseline.append(seconds(usual_recipe))
    slow = float(np.percentile(ours, 95))
    return Row(f"Jupyter 95th percentile, {name}", slow, float(np.median(baseline)), target=2)
