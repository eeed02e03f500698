"""What a notebook cell shows for a figure or a scene."""

import base64
import html
import os
from pathlib import Path
from typing import Any

from kernellab.live.export import describe, digest
from kernellab.live.figure import Figure
from kernellab.live.scene import Scene

#: Set while the book is built. Widget state would make a page load scripts from other hosts.
BUILDING = "KERNELLAB_BUILDING"
FIGURE_TYPE = "application/vnd.kernellab.figure+json"
WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
#: The key in an output's metadata that marks it as a figure's spare still.
SPARE = "kernellab_spare"
NARROW = "max-width: 720px"
Bundle = tuple[dict[str, Any], dict[str, Any]]


def bundle(figure: Figure) -> Bundle:
    """The still, the read-out as text (which nbval compares), and the live view."""
    scene = figure()
    data, metadata, image = _still(scene, scene.readout or figure.caption)
    if os.environ.get(BUILDING):
        data[FIGURE_TYPE] = describe(figure, scene)
    else:
        from kernellab.live.widgets import View

        # The widget protocol's own form: ipywidgets 7 has no method that returns it.
        model = View(figure).box.model_id
        data[WIDGET_TYPE] = {"version_major": 2, "version_minor": 0, "model_id": model}
        _send_spare(image + paragraph(scene.readout, NARROW), figure.caption)
    return data, metadata


def scene_bundle(scene: Scene) -> Bundle:
    """The still, with its read-out above it. Nothing moves, so there is no widget."""
    data, metadata, image = _still(scene, scene.readout or repr(scene))
    if os.environ.get(BUILDING):
        data[FIGURE_TYPE] = describe(as_figure(scene), scene) | {"caption": ""}
    elif scene.readout:  # a viewer shows one form only, and a PNG holds no text
        data["text/html"] = paragraph(scene.readout, NARROW) + image
    return data, metadata


def as_figure(scene: Scene) -> Figure:
    """A figure with no controls, named "picture", that always gives ``scene``."""

    def picture() -> Scene:
        return scene

    return Figure(picture, {})


def paragraph(text: str, style: str) -> str:
    """Text as HTML. Jupyter finds TeX within runs of text, so each of TeX's signs stands alone."""
    signs = {ord(sign): f"<span>{sign}</span>" for sign in "$\\"}
    return f'<div style="line-height: 1.4; {style}">{html.escape(text).translate(signs)}</div>'


def _still(scene: Scene, text: str) -> tuple[dict[str, Any], dict[str, Any], str]:
    """A bundle's data and metadata, and the same picture as HTML."""
    from kernellab.live.canvas import Canvas

    canvas = Canvas(scale=1.5)
    png, width = base64.b64encode(canvas.encode(scene, "png")).decode(), canvas.layout.width
    metadata = {"image/png": {"width": width, "scene": digest(scene)}}
    alt = html.escape(repr(scene)[1:-1])
    image = f'<img src="data:image/png;base64,{png}" width="{width}" alt="{alt}">'
    return {"text/plain": text, "image/png": png}, metadata, image


def _send_spare(still: str, caption: str) -> None:
    """Send the still ahead as a hidden output, which shows only in place of a dead widget.

    In a trusted notebook JupyterLab prefers a bundle's widget to its PNG, even if the widget's
    kernel is gone. Other viewers choose well by themselves, and leave the spare hidden.
    """
    from IPython.core.getipython import get_ipython

    if shell := get_ipython():
        rules = Path(__file__).with_name("reopened.css").read_text(encoding="utf-8")
        words = f"{caption} (Run the cell to make it live.)"
        note = paragraph(words, f"{NARROW}; opacity: 0.75")
        spare = f'<div class="kernellab-spare" style="display: none">{still}{note}</div>'
        shell.display_pub.publish({"text/html": f"{spare}<style>{rules}</style>"}, {SPARE: True})
