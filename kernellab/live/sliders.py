"""Sliders and buttons in Jupyter, from stock ipywidgets."""

import math
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from kernellab.live.controls import Slider, round_values

ROW = {"flex_flow": "row wrap", "max_width": "800px"}
#: Widgets read a label as TeX, and before version 8 as HTML. These look the same and are neither.
INERT = str.maketrans({"$": "\uff04", "<": "<\u2060", "&": "&\u2060", "\\": "\\\u2060"})


def described(label: str) -> dict[str, Any]:
    """The arguments that give a widget this label, whole and as plain text."""
    return {"description": label.translate(INERT), "style": {"description_width": "initial"}}


def button(text: str, action: Callable[[], None]) -> Any:
    """A button as wide as its text."""
    widget = w.Button(description=text, layout={"width": "auto"})
    widget.on_click(lambda _: action())
    return widget


def slider(control: Slider) -> Any:
    """A slider that can show the ends and the default exactly."""
    common = {**described(control.label), "layout": {"width": "330px"}}
    low, high, value, step = control.low, control.high, control.default, _step(control)
    steps = [(place - start) / step for place, start in ((low, 0), (value, low), (high, low))]
    if control.log or control.stops or any(abs(n - round(n)) > 1e-6 for n in steps):
        # The other sliders would move the default to their own grid, or never reach 10 exactly.
        options = [(f"{stop:.6g}", stop) for stop in round_values(control)]
        return w.SelectionSlider(options=options, value=value, **common)
    if control.whole:
        return w.IntSlider(value, low, high, step, **common)
    return even_slider(control, width="330px")


def even_slider(control: Slider, width: str) -> Any:
    """A slider in equal steps, which takes any value in its range."""
    step = _step(control)
    digits = len(f"{step:.9f}".rstrip("0").partition(".")[2])
    form = f".{digits}f" if 1e-6 <= step < 1e6 else ".4~g"
    looks = {"readout_format": form, "layout": {"width": width}, **described(control.label)}
    return w.FloatSlider(control.default, min=control.low, max=control.high, step=step, **looks)


def rests_at(widget: Any, value: Any) -> bool:
    """Jupyter moves a slider to its nearest stop unasked; that stop still stands for ``value``."""
    return isinstance(widget, w.FloatSlider) and abs(widget.value - value) < 0.501 * widget.step


def _step(control: Slider) -> float:
    return control.step or 10.0 ** math.floor(math.log10((control.high - control.low) / 100))
