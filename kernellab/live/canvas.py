"""A scene as a matplotlib picture. Axes and legend are drawn once; a redraw paints the marks."""

import io
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from PIL import Image

from kernellab.live.layout import Layout
from kernellab.live.paint import DPI, Agg
from kernellab.live.scene import Scene

#: JPEG is several times quicker to encode, and with no colour subsampling it stays sharp.
ENCODINGS: dict[str, dict[str, Any]] = {"png": {}, "jpeg": {"quality": 95, "subsampling": 0}}
SUFFIXES = (".png", ".svg", ".pdf")


def save(scene: Scene, path: str | PathLike[str]) -> None:
    """Write the scene to a file, in the format that its suffix names."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(f"The name {str(path)!r} must end in one of {', '.join(SUFFIXES)}.")
    layout, encoded = Layout(scene), io.BytesIO()
    inches = (layout.width + 0.01) / DPI, (layout.height + 0.01) / DPI  # its size is rounded down
    figure = Figure(inches, 2 * DPI, frameon=True)
    figure.add_artist(_Drawing(layout, scene))
    whole = figure.bbox_inches  # whatever the reader's own style sheet says about cropping
    figure.savefig(encoded, format=suffix[1:], dpi="figure", bbox_inches=whole, facecolor="white")
    Path(path).write_bytes(encoded.getvalue())  # last, so that a failure spares an older file


class Canvas:
    """One reused bitmap, laid out again only when axes, titles or legend change."""

    def __init__(self, scale: float = 1) -> None:
        self.scale = scale
        self.frame: object = None

    def draw(self, scene: Scene) -> Any:
        """The scene's pixels as RGBA bytes, until the next one is drawn."""
        if (wanted := frame(scene)) != self.frame:
            self.frame, self.layout = None, Layout(scene)
            size = int(self.scale * self.layout.width), int(self.scale * self.layout.height)
            self.renderer = Agg(*size, self.scale * DPI)
            self.pixels = np.asarray(self.renderer.buffer_rgba())
            self.pixels.fill(255)
            self.layout.draw(self.renderer)
            self.frame, self.background = wanted, self.pixels.copy()
        self.pixels[:] = self.background
        self.layout.fill(self.renderer, scene)
        return self.pixels

    def encode(self, scene: Scene, form: str) -> bytes:
        pixels = self.draw(scene)
        picture = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
        encoded = io.BytesIO()
        picture.convert("RGB").save(encoded, form, **ENCODINGS[form])
        return encoded.getvalue()


def frame(scene: Scene) -> object:
    """All of a scene that is drawn once. A drag is quick and steady while this stays the same."""
    panels = [(panel.x, panel.y, panel.title, panel.equal) for panel in scene.panels]
    shown = ("label", "limit", "color", "dash", "shape", "filled")
    keys = [[(type(m), *[getattr(m, n, None) for n in shown]) for m in of] for of in scene.legends]
    return panels, keys


class _Drawing(Artist):
    """A whole scene, for any of matplotlib's renderers."""

    def __init__(self, layout: Layout, scene: Scene) -> None:
        super().__init__()
        self.layout, self.scene = layout, scene

    def draw(self, renderer: Any) -> None:
        self.layout.draw(renderer)
        self.layout.fill(renderer, self.scene)
