"""Controls in Jupyter: stock sliders and buttons, and points moved by grips or from a list."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import numpy as np
import traitlets

from kernellab.live.controls import Handles, Slider, round_values
from kernellab.live.display import plain
from kernellab.live.layout import Layout
from kernellab.live.scene import Points, Scene

ROW = {"flex_flow": "row wrap", "max_width": "800px"}
#: Widgets read a label as TeX, and before version 8 as HTML. These look the same and are neither.
INERT = str.maketrans({"$": "\uff04", "<": "<\u2060", "&": "&\u2060", "\\": "\\\u2060"})
HERE = Path(__file__).parent
SCRIPTS = [HERE / name for name in ("presses.js", "grips.js", "widget.js")]  # anywidget takes one


def described(label: str) -> dict[str, Any]:
    """The arguments that give a widget this label, whole and as plain text."""
    return {"description": label.translate(INERT), "style": {"description_width": "initial"}}


def button(text: str, action: Callable[[], None]) -> Any:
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
    return control.step or 10.0 ** int(np.log10((control.high - control.low) / 100) // 1)


class Grips(anywidget.AnyWidget):
    """A ring to drag on each point. ``ready`` turns true once a front end has run widget.js."""

    _esm = re.sub(r"(?m)^import .*", "", "".join(path.read_text("utf-8") for path in SCRIPTS))
    _css = (HERE / "grips.css").read_text(encoding="utf-8")
    ready = traitlets.Bool(False).tag(sync=True)
    control = traitlets.Dict().tag(sync=True)
    #: The panel's axes, and its place as shares of the picture.
    area: Any = traitlets.Dict(None, allow_none=True).tag(sync=True)
    points: Any = traitlets.List().tag(sync=True)
    chosen = traitlets.Int(0).tag(sync=True)
    adding = traitlets.Bool(False).tag(sync=True)  #: Whether a click on the panel adds a point.


class PointEditor(w.Box):  # type: ignore[misc]
    """Buttons that add and remove points. Until the grips are ready, a list and sliders as well."""

    def __init__(self, control: Handles, changed: Callable[[], None]) -> None:
        self.control, self.changed, self.loading = control, changed, False
        about = {**plain(control), "count": list(control.limits)}
        self.grips = Grips(control=about, adding=bool(control.count), layout={"grid_area": "1 / 1"})
        self.picker = w.Dropdown(layout={"width": "auto"}, **described(control.label))
        self.sliders = {
            side: even_slider(Slider(low, high, low, label="↔↕"[side]), width="190px")
            for side, (low, high) in enumerate([control.x, control.y])
            if low < high
        }
        self.add = button("Add", self._add)
        self.remove = button("Remove", lambda: self._remove(self.grips.chosen))
        self.clear = button("Clear", lambda: self._remove(slice(None)))
        buttons = [self.add, self.remove] if control.count else []
        self.buttons = w.HBox(buttons + ([self.clear] if control.limits[0] == 0 else []))
        self.name = w.Label(control.label.translate(INERT))
        first = self.name if control.limits == (1, 1) else self.picker
        children = [first, *self.sliders.values(), self.buttons]
        super().__init__(children, layout={**ROW, "width": "100%"})
        self.value = np.asarray(control.default)
        self.picker.observe(self._pick, "index")
        for side, widget in self.sliders.items():
            widget.observe(lambda change, side=side: self._move(side, change.new), "value")
        self.grips.observe(self._edited, "points")
        self.grips.observe(self._drop_list, "ready")

    @property
    def value(self) -> np.ndarray:
        return np.array(self.grips.points, dtype=float).reshape(-1, 2)

    @value.setter
    def value(self, points: np.ndarray) -> None:
        self._edit(points, 0)

    def ring(self) -> list[Points]:
        """A mark around the point that the list names, while there is a list."""
        if self.grips.ready or self.control.limits == (1, 1) or not self.grips.points:
            return []
        x, y = self.grips.points[self.grips.chosen]
        return [Points(x, y, color="ink", filled=False, size=22)]

    def cover(self, scene: Scene, layout: Layout) -> None:
        """Lay the grips over their panel, if the scene has it."""
        index = self.control.panel
        if index >= len(scene.panels):
            self.grips.area = None
            return
        panel, box = scene.panels[index], np.array(layout.boxes[index].bounds)
        shares = box / np.tile([layout.width, layout.height], 2)
        self.grips.area = {"x": plain(panel.x), "y": plain(panel.y), "box": shares.tolist()}

    def _edit(self, points: np.ndarray, index: int) -> None:
        self.loading, count = True, len(points)
        self.grips.points, self.grips.chosen = points.tolist(), index
        self.picker.options = [f"point {i + 1}" for i in range(count)]
        self.picker.index = index if count else None
        for side, widget in self.sliders.items():
            widget.disabled = not count
            if count:
                widget.value = points[index, side]
        self.loading = False
        self._edited()

    def _edited(self, _: object = None) -> None:
        if not self.loading:
            count = len(self.grips.points)
            self.remove.disabled, self.add.disabled = (count == end for end in self.control.limits)
            self.changed()

    def _pick(self, _: object) -> None:
        if not self.loading:
            self._edit(self.value, self.picker.index)

    def _move(self, side: int, position: float) -> None:
        points, index = self.value, self.grips.chosen
        if not self.loading and not rests_at(self.sliders[side], points[index, side]):
            points[index, side] = position
            self._edit(points, index)

    def _add(self) -> None:
        points = self.value
        if len(points) < self.control.limits[1]:  # a quick second click can outrun `disabled`
            # Steps by irrational shares never land twice on one place.
            share = 0.1 + 0.8 * ((0.5 + len(points) * np.array([0.7549, 0.5698])) % 1)
            low, high = np.transpose([self.control.x, self.control.y])
            self._edit(np.vstack([points, low + share * (high - low)]), len(points))

    def _remove(self, which: int | slice) -> None:
        if len(self.value) > self.control.limits[0]:
            points = np.delete(self.value, which, axis=0)
            self._edit(points, max(len(points) - 1, 0))

    def _drop_list(self, _: object) -> None:
        hint = "drag a ring" + ", click to add, double-click to remove" * bool(self.control.count)
        self.children = [self.name, self.buttons, w.Label(f"({hint})")]
        self.changed()
