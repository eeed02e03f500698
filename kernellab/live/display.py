"""What a notebook cell shows for a figure or a scene."""

import base64
import hashlib
import html
import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np

from kernellab.live.figure import Figure
from kernellab.live.scene import Field, Scene

WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
#: The key in an output's metadata that marks it as a figure's spare still.
SPARE = "kernellab_spare"
NARROW = "max-width: 720px"
Bundle = tuple[dict[str, Any], dict[str, Any]]


def bundle(figure: Figure) -> Bundle:
    """The still, the read-out as text (which nbval compares), and the live view."""
    from kernellab.live.widgets import View

    scene, model = figure(), View(figure).box.model_id
    data, metadata, image = as_picture(scene, scene.readout or figure.caption, figure.description)
    # The widget protocol's own form: ipywidgets 7 has no method that returns it.
    data[WIDGET_TYPE] = {"version_major": 2, "version_minor": 0, "model_id": model}
    _send_spare(image + paragraph(scene.readout, NARROW), figure.caption)
    return data, metadata


def scene_bundle(scene: Scene) -> Bundle:
    """The still, with its read-out above it. Nothing moves, so there is no widget."""
    data, metadata, image = as_picture(scene, scene.readout or repr(scene))
    # A viewer shows one form only, and a PNG holds no text.
    data["text/html"] = paragraph(scene.readout, NARROW) + image
    return data, metadata


def paragraph(text: str, style: str) -> str:
    """Text as HTML. Jupyter finds TeX within runs of text, so each of TeX's signs stands alone."""
    signs = {ord(sign): f"<span>{sign}</span>" for sign in "$\\"}
    return f'<div style="line-height: 1.4; {style}">{html.escape(text).translate(signs)}</div>'


def as_picture(
    scene: Scene, text: str, description: str = ""
) -> tuple[dict[str, Any], dict[str, Any], str]:
    """A bundle's data and metadata, and the same picture as HTML."""
    from kernellab.live.canvas import Canvas

    canvas = Canvas(scale=1.5)
    png, width = base64.b64encode(canvas.encode(scene, "png")).decode(), canvas.layout.width
    alt = description or scene.description
    metadata = {"image/png": {"width": width, "scene": digest(scene), "alt": alt}}
    image = f'<img src="data:image/png;base64,{png}" width="{width}" alt="{html.escape(alt)}">'
    return {"text/plain": text, "image/png": png}, metadata, image


def _send_spare(picture: str, caption: str) -> None:
    """Send the still ahead as a hidden output, which shows only in place of a dead widget."""
    # In a trusted notebook JupyterLab prefers a bundle's widget to its PNG, even if the widget's
    # kernel is gone. Other viewers choose well by themselves, and leave the spare hidden.
    from IPython.core.getipython import get_ipython

    if shell := get_ipython():
        rules = Path(__file__).with_name("reopened.css").read_text(encoding="utf-8")
        words = f"{caption} (Run the cell to make it live.)"
        note = paragraph(words, f"{NARROW}; opacity: 0.75")
        spare = f'<div class="kernellab-spare" style="display: none">{picture}{note}</div>'
        shell.display_pub.publish({"text/html": f"{spare}<style>{rules}</style>"}, {SPARE: True})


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
