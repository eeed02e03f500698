"""Figures and scenes as JSON-ready data, for the page."""

import base64
import sys
from typing import Any

import numpy as np

from kernellab.live import Figure, Scene, Slider
from kernellab.live.controls import Control, round_values
from kernellab.live.display import as_picture, plain

FIGURE_TYPE = "application/vnd.kernellab.figure+json"


def packed(scene: Scene, description: str = "") -> dict[str, Any]:
    """A scene with its coordinates as bytes in base 64: far quicker to write than decimals.

    Unless its figure has a ``description``, it has its own, which changes with the settings.
    """

    def pack(array: np.ndarray) -> dict[str, Any]:
        return {"shape": array.shape, "float64": base64.b64encode(array.tobytes()).decode()}

    words = {"readout": str(scene.readout), "description": description or scene.description}
    return {"panels": plain(scene.panels, pack), **words}


def describe(figure: Figure, scene: Scene) -> dict[str, Any]:
    """All that a page needs to show ``figure`` at ``scene`` before Python has started."""
    return {
        "name": figure.name,
        "caption": figure.caption,
        "address": _address(figure),
        "controls": [_control(name, control) for name, control in figure.controls.items()],
        "scene": packed(scene, figure.description),
    }


def as_figure(scene: Scene) -> Figure:
    """A figure with no controls, named "picture", that always gives ``scene``."""

    def picture() -> Scene:
        return scene

    return Figure(picture, {})


def for_the_build(shown: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """A cell's output in a build: the still, and a description in place of the widget.

    Widget state would make a page load scripts from other hosts.
    """
    if isinstance(shown, Figure):
        scene = shown()
        text, description = scene.readout or shown.caption, describe(shown, scene)
    else:
        scene = getattr(shown, "scene", shown)
        text = scene.readout or repr(scene)
        description = describe(as_figure(scene), scene) | {"caption": ""}
    data, metadata, _ = as_picture(scene, text, description["scene"]["description"])
    return data | {FIGURE_TYPE: description}, metadata


def _control(name: str, control: Control) -> dict[str, Any]:
    extra = {"round": plain(round_values(control))} if isinstance(control, Slider) else {}
    return {"name": name, **plain(control), "whole": getattr(control, "whole", False), **extra}


def _address(figure: Figure) -> str | None:
    """Where to import the figure from, or None if only a notebook's cells can make it."""
    module = getattr(figure.function, "__module__", None) or ""
    if module.startswith("kernellab."):
        for name, other in vars(sys.modules[module]).items():
            # `at` hands on the very same dict of fixed arguments; `using` and `live` make new ones.
            if isinstance(other, Figure) and other.fixed is figure.fixed:
                return f"{module}:{name}"
    return None
