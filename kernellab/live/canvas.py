"""A scene as a matplotlib picture. Axes and legend are drawn once; a redraw paints the marks."""

import io
from os import PathLike
from pathlib import Path
from typing import Any

from matplotlib.artist import Artist
from PIL import Image

from kernellab.live.layout import Layout
from kernellab.live.paint import paint
from kernellab.live.scene import Scene

#: JPEG is several times quicker to encode, and with no colour subsampling it stays sharp.
ENCODINGS: dict[str, dict[str, Any]] = {"png": {}, "jpeg": {"quality": 95, "subsampling": 0}}
SUFFIXES = (".png", ".svg", ".pdf")


def save(scene: Scene, path: str | PathLike[str]) -> None:
    """Write the scene to a file, in the format that its suffix names."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(f"The name {str(path)!r} must end in one of {', '.join(SUFFIXES)}.")
    drawing, encoded = _Drawing(scene), io.BytesIO()
    figure = drawing.layout.figure(scale=2)
    figure.add_artist(drawing)
    whole = figure.bbox_inches  # whatever the reader's own style sheet says about cropping
    figure.savefig(encoded, format=suffix[1:], dpi="figure", bbox_inches=whole, facecolor="white")
    Path(path).write_bytes(encoded.getvalue())  # last, so that a failure spares an older file


class Canvas:
    """One reused bitmap, laid out again only when axes, titles or legend change."""

    agg: Any
    layout: Layout

    def __init__(self, scale: float = 1) -> None:
        self.scale = scale
        self.frame: object = None

    def draw(self, scene: Scene) -> Any:
        """The scene's pixels as RGBA bytes, until the next one is drawn."""
        if (wanted := frame(scene)) != self.frame:
            self.frame = None
            self.layout = Layout(scene)
            self.agg = self.layout.canvas(self.scale)
            self.axes = self.layout.axes(self.agg.get_renderer())
            self.background = self.agg.copy_from_bbox(self.agg.figure.bbox)
            self.frame = wanted
        renderer = self.agg.get_renderer()
        renderer.restore_region(self.background)
        for axes, panel in zip(self.axes, scene.panels, strict=True):
            paint(renderer, axes, panel)
        return renderer.buffer_rgba()

    def encode(self, scene: Scene, form: str) -> bytes:
        """The scene as a "png" or a "jpeg"."""
        pixels = self.draw(scene)
        picture = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
        encoded = io.BytesIO()
        picture.convert("RGB").save(encoded, form, **ENCODINGS[form])
        return encoded.getvalue()


def frame(scene: Scene) -> object:
    """All of a scene that is drawn once. A drag is quick and steady while this stays the same."""
    panels = [(panel.x, panel.y, panel.title, panel.equal) for panel in scene.panels]
    shown = ("label", "limit", "color", "dash", "shape", "filled")
    legends = [
        [(type(mark), *[getattr(mark, name, None) for name in shown]) for mark in legend]
        for legend in scene.legends
    ]
    return panels, legends


class _Drawing(Artist):
    """A whole scene, for any of matplotlib's renderers."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene, self.layout = scene, Layout(scene)

    def draw(self, renderer: Any) -> None:
        self.layout.draw(renderer)
        for axes, panel in zip(self.layout.axes(renderer), self.scene.panels, strict=True):
            paint(renderer, axes, panel)
