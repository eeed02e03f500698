"""Figures and scenes as JSON-ready data, for the web page."""

import base64
import hashlib
import json
import sys
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from kernellab.live.controls import Control, Slider, round_values
from kernellab.live.figure import Figure
from kernellab.live.scene import Field, Scene


def plain(value: Any, array: Callable[[np.ndarray], Any] = np.ndarray.tolist) -> Any:
    """Dataclasses become dicts with a ``kind``, arrays lists, and ticks [position, text] pairs."""
    if is_dataclass(value):
        data = {f.name: plain(getattr(value, f.name), array) for f in fields(value)}
        return {"kind": type(value).__name__.lower(), **data}
    if isinstance(value, np.ndarray) and value.dtype == np.float64 and value.ndim:
        return array(value)
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, dict):
        return [plain(pair) for pair in value.items()]
    if isinstance(value, list | tuple | range):
        return [plain(item, array) for item in value]
    return value


def packed(scene: Scene) -> dict[str, Any]:
    """A scene with its coordinates as bytes in base 64: far quicker to write than decimals."""

    def pack(array: np.ndarray) -> dict[str, Any]:
        return {"shape": array.shape, "float64": base64.b64encode(array.tobytes()).decode()}

    return {"panels": plain(scene.panels, pack), "readout": str(scene.readout)}


def describe(figure: Figure, scene: Scene) -> dict[str, Any]:
    """All that a page needs to show ``figure`` at ``scene`` before Python has started."""
    return {
        "name": figure.name,
        "caption": figure.caption,
        "address": _address(figure),
        "controls": [_control(name, control) for name, control in figure.controls.items()],
        "scene": packed(scene),
    }


def digest(scene: Scene) -> str:
    """A short hash of the picture. Places count to 1/10,000 of an axis, so round-off does not."""
    found = hashlib.sha256()
    for panel in scene.panels:
        for mark in panel.marks:
            if isinstance(mark, Field):
                shares = [np.asarray(mark.values) / mark.limit]
            else:
                shares = [panel.x.place(mark.x), panel.y.place(mark.y)]
            for share in shares:  # the odd offset keeps round numbers off the edges between steps
                found.update(np.floor(1e4 * share.clip(-1, 2) + 0.4321).astype("<i4").tobytes())
    rest = json.dumps(plain(scene.panels, np.shape))
    found.update(json.dumps(json.loads(rest, parse_float=lambda x: f"{float(x):z.6g}")).encode())
    return found.hexdigest()[:12]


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
