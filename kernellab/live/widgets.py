"""A figure in Jupyter. All but the dragging of points is stock ipywidgets, which work anywhere."""

import traceback
import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets as w

from kernellab.live.canvas import Canvas
from kernellab.live.controls import Choice, Control, Handles, Word
from kernellab.live.display import paragraph
from kernellab.live.editors import ROW, PointEditor, button, described, rests_at, slider
from kernellab.live.figure import Figure
from kernellab.live.scene import Scene
from kernellab.live.values import Values

#: Out of sight, but read by a screen reader: an Image widget has no alternative text.
UNSEEN = {"width": "1px", "height": "1px", "margin": "0", "overflow": "hidden"}


class View:
    """The controls, one picture, the read-out and the caption, together in ``box``."""

    def __init__(self, figure: Figure) -> None:
        self.figure, self.canvas, self.resetting = figure, Canvas(), True
        self.inputs = {name: _input(c, self.redraw) for name, c in figure.controls.items()}
        self.editors = [i for i in self.inputs.values() if isinstance(i, PointEditor)]
        place = {"grid_area": "1 / 1", "width": "100%", "margin": "0"}
        self.image = w.Image(format="jpeg", layout=place)
        self.words, self.tables = w.HTML(layout=UNSEEN), w.Box()
        self.opener = button("Text and tables", self.toggle_tables)
        # A grid of one cell, so that grips lie exactly over the picture.
        grid = {"max_width": "100%", "grid_template_columns": "100%", "overflow": "visible"}
        self.stage = w.GridBox([self.image], layout=grid)
        self.readout = w.HTML(layout={"max_width": "720px"})
        reset = button("Reset", self.reset)
        caption = w.HTML(paragraph(figure.caption, "opacity: 0.75"), layout={"max_width": "720px"})
        others = [i for i in self.inputs.values() if i not in self.editors]
        controls = w.Box([*self.editors, *_click_chooser(self.editors), *others, reset], layout=ROW)
        below = [self.words, self.readout, caption, w.Box([self.opener]), self.tables]
        self.box = w.VBox([controls, self.stage, *below])
        self.reset()

    def redraw(self, _: object = None) -> None:
        """Draw the current values. Jupyter hides what a callback raises or warns, so show it."""
        if self.resetting:
            return
        # A front end that lacks anywidget would show an error in place of grips.
        self.stage.children = [self.image, *(e.grips for e in self.editors if e.grips.ready)]
        try:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                scene = self.figure(**self.moved())
                self.image.value = self.canvas.encode(self._marked(scene), "jpeg")
        except Exception as error:
            cause = "".join(traceback.format_exception_only(error))
            message = f"This figure failed at these settings. {cause}"
            self.readout.value = paragraph(message, "font-weight: bold")
            self.image.layout.visibility = self.tables.layout.visibility = "hidden"
        else:
            notes = dict.fromkeys(f"Warning: {warning.message}" for warning in caught)
            self.readout.value = paragraph(" ".join([scene.readout, *notes]), "min-height: 2.8em")
            self.stage.layout.width = f"{self.canvas.layout.width}px"
            self.image.layout.visibility = self.tables.layout.visibility = "visible"
            self._describe(scene)
            for editor in self.editors:
                editor.cover(scene, self.canvas.layout)

    def moved(self) -> dict[str, Any]:
        """The values of the controls that have left their defaults."""
        controls, inputs = self.figure.controls, self.inputs.items()
        return {name: i.value for name, i in inputs if not rests_at(i, controls[name].default)}

    def reset(self) -> None:
        self.resetting = True
        for name, control in self.figure.controls.items():
            self.inputs[name].value = control.default
        self.resetting = False
        self.redraw()

    def toggle_tables(self) -> None:
        """They are made only when asked for, since they send every number to the browser."""
        self.tables.children = [] if self.tables.children else [Values()]
        self.opener.description = "Hide the tables" if self.tables.children else "Text and tables"
        self.redraw()

    def _describe(self, scene: Scene) -> None:
        description = self.figure.description or scene.description
        self.words.value = paragraph(description, "")
        for tables in self.tables.children:
            tables.show(scene, description)

    def _marked(self, scene: Scene) -> Scene:
        """The scene with a ring around each point that is chosen in a list."""
        panels = list(scene.panels)
        for editor in self.editors:
            if (index := editor.control.panel) < len(panels):
                marks = [*panels[index].marks, *editor.ring()]
                panels[index] = replace(panels[index], marks=marks)
        return replace(scene, panels=panels)


def _input(control: Control, changed: Callable[..., None]) -> Any:
    if isinstance(control, Handles):
        return PointEditor(control, changed)
    if isinstance(control, Choice):
        widget = _dropdown(control.options, control.default, control.label)
    elif isinstance(control, Word):
        widget = w.Text(control.default, **described(control.label))
    else:
        widget = slider(control)
    widget.observe(changed, "value")
    return widget


def _click_chooser(editors: list[PointEditor]) -> list[Any]:
    """Where several sets of points could take a click on the picture, a list to say which does."""
    growing = [editor for editor in editors if editor.control.count]
    if len({editor.control.panel for editor in growing}) == len(growing):
        return []
    chooser = _dropdown([(e.control.label, i) for i, e in enumerate(growing)], 0, "a click adds to")

    def choose(_: object = None) -> None:
        chooser.layout.display = None if growing[0].grips.ready else "none"
        for i, editor in enumerate(growing):
            editor.grips.adding = i == chooser.value

    chooser.observe(choose, "value")
    growing[0].grips.observe(choose, "ready")
    choose()
    return [chooser]


def _dropdown(options: Any, value: Any, label: str) -> Any:
    layout = {"width": "auto", "margin": "2px 16px 2px 2px"}
    return w.Dropdown(options=options, value=value, layout=layout, **described(label))
