"""Marks, painted straight onto matplotlib's renderer: an artist each would take far longer."""

import math
from functools import cache, lru_cache
from itertools import groupby, product
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from kernellab.live.palette import PALETTE, PAPER
from kernellab.live.scene import Bars, Field, Line, Mark, Panel, Points, Region, Text

PIXEL = 0.75  #: One pixel of a web page, in the printer's points that matplotlib measures in.
DPI = 72 / PIXEL
TITLE, LABEL, KEY, NUMBER = 10, 9.5, 9, 8.5  #: Sizes of text, in points.
Agg: Any = RendererAgg  # it has no annotations
DASHES = {"solid": None, "dashed": (4.5, 3.0), "dotted": (1.5, 2.25)}
MARKERS = {"circle": "o", "triangle": "^", "square": "s", "cross": "X"}
HALO = 1  #: Pixels of bare paper on each side of a line, symbol or letter that lies on a tint.
_BORDER = 3  #: Pixels kept on both sides of a text, for letters that reach past its ends.
_ENDS = [list(bytes.fromhex(PALETTE[color][1:])) for color in ("negative", "blue")]
#: A field's colours as RGBA bytes, from its negative limit to its positive one.
_SHADES = np.c_[np.repeat(_ENDS, [255, 256], axis=0), abs(np.arange(-255, 256))].astype(np.uint8)


@cache
def font(points: float) -> FontProperties:
    """The one typeface, which matplotlib ships."""
    return FontProperties(family="DejaVu Sans", size=points)


def paint(renderer: Any, box: Bbox, panel: Panel) -> None:
    """Paint the panel's marks, clipped to ``box``, with any colour field underneath."""
    for mark, halo in layers(panel):
        pen = renderer.new_gc()
        pen.set_clip_rectangle(box)
        pen.set_joinstyle("round")
        pen.set_snap(False)
        x, y = mark.x, mark.y
        if isinstance(mark, Bars):  # their corners
            x = np.add.outer(x, mark.width * np.array([-0.5, -0.5, 0.5, 0.5]))
            y = np.where([False, True, True, False], np.c_[y], mark.base)
        at = np.array([panel.x.place(x, box.x0, box.width), panel.y.place(y, box.y0, box.height)]).T
        if isinstance(mark, Field):
            _field(renderer, pen, mark, at, box)
        elif len(at):
            _mark(renderer, pen, mark, at.clip(-1e6, 1e6), halo)  # further out, it overflows


def layers(panel: Panel) -> list[tuple[Mark | Field, bool]]:
    """What to paint, from the bottom up: each mark, or if the flag is set its halo.

    No colour stands out from every tint, so lines and symbols clear the paper around them. Their
    halos go down together, and so hide only the tint. Letters clear whatever is beneath them.
    """
    found: list[tuple[Mark | Field, bool]] = []
    marks = sorted(panel.marks, key=lambda mark: not isinstance(mark, Field))
    for tints, group in groupby(marks, lambda mark: isinstance(mark, Field | Region | Bars)):
        run = list(group)
        if found and not tints:
            found += [(mark, True) for mark in run if not isinstance(mark, Text)]
        for mark in run:
            found += [(mark, True), (mark, False)] if isinstance(mark, Text) else [(mark, False)]
    return found


def write(
    renderer: Any, pen: Any, at: Any, text: str, points: float, back: float, upright: bool = False
) -> None:
    """One line of text, centred across its direction on ``at``, and begun ``back`` of it before."""
    if not isinstance(renderer, Agg):  # SVG and PDF keep letters as shapes
        _typeset(renderer, pen, at, text, points, back, upright)
        return
    stamp = _stamp(text, points, renderer.dpi, tuple(pen.get_rgb()))
    high, long = stamp.shape[:2]
    along = _BORDER + back * (long - 2 * _BORDER)
    x, y = (at[0] - high / 2, at[1] - along) if upright else (at[0] - along, at[1] - high / 2)
    renderer.draw_image(pen, round(x), round(y), np.rot90(stamp, -1).copy() if upright else stamp)


@lru_cache(maxsize=1024)
def _stamp(text: str, points: float, dpi: float, color: tuple[float, ...]) -> np.ndarray:
    """Text as pixels, bottom row first. Setting type is most of the work in laying out axes."""
    long = Agg(1, 1, dpi).get_text_width_height_descent(text, font(points), False)[0]
    half = math.ceil(0.8 * points * dpi / 72)
    renderer = Agg(math.ceil(long) + 2 * _BORDER, 2 * half, dpi)
    _typeset(renderer, renderer.new_gc(), (_BORDER, half), text, points, back=0, upright=False)
    coverage = np.asarray(renderer.buffer_rgba())[::-1, :, 3]
    stamp = np.full((*coverage.shape, 4), np.round(255 * np.array(color)), dtype=np.uint8)
    stamp[..., 3] = coverage * color[3]
    return stamp


def _typeset(
    renderer: Any, pen: Any, at: Any, text: str, points: float, back: float, upright: bool
) -> None:
    width = renderer.get_text_width_height_descent(text, font(points), False)[0] if back else 0
    along, drop = back * width, renderer.points_to_pixels(0.355 * points)
    x, y = (at[0] + drop, at[1] - along) if upright else (at[0] - along, at[1] - drop)
    if renderer.flipy():
        y = renderer.get_canvas_width_height()[1] - y
    renderer.draw_text(pen, round(x), round(y), text, font(points), 90 if upright else 0)


def _mark(renderer: Any, pen: Any, mark: Mark, at: np.ndarray, halo: bool) -> None:
    color = to_rgba(PAPER) if halo else to_rgba(PALETTE[mark.color], mark.opacity)
    wider = 2 * HALO * halo
    pen.set_foreground(color, isRGBA=True)
    pen.set_linewidth(0)
    breaks = range(4, len(at), 4) if isinstance(mark, Bars) else getattr(mark, "breaks", ())
    codes = np.full(len(at), Path.LINETO)
    codes[[0, *breaks]] = Path.MOVETO
    path, as_is = Path(at, codes), Affine2D()
    if isinstance(mark, Line):
        pen.set_linewidth((mark.width + wider) * PIXEL)
        pen.set_dashes(0, DASHES[mark.dash])
        renderer.draw_path(pen, path, as_is)
    elif isinstance(mark, Region) and mark.edged:
        pen.set_foreground(PALETTE[mark.color])
        pen.set_linewidth(PIXEL)
        rings = [Path(np.r_[ring, ring[:1]], closed=True) for ring in np.split(at, list(breaks))]
        renderer.draw_path(pen, Path.make_compound_path(*rings), as_is, color)
    elif isinstance(mark, Region | Bars):
        renderer.draw_path(pen, path, as_is, color)
    elif isinstance(mark, Points):
        marker, size = MarkerStyle(MARKERS[mark.shape]), mark.size * PIXEL
        scaled = marker.get_transform() + Affine2D().scale(renderer.points_to_pixels(size))
        pen.set_linewidth(((0.5 if mark.filled else 1.3) + wider) * PIXEL)
        fill = color if mark.filled else None
        renderer.draw_markers(pen, marker.get_path(), scaled, path, as_is, fill)
    elif isinstance(mark, Text) and mark.text:
        back = {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
        reach = round(renderer.points_to_pixels(HALO * PIXEL))
        shifts = list(product([-reach, 0, reach], repeat=2)) if halo else [(0, 0)]
        for place, shift in product(at, shifts):
            write(renderer, pen, place + shift, mark.text, KEY, back)


def _field(renderer: Any, pen: Any, field: Field, corners: np.ndarray, box: Bbox) -> None:
    zoom = renderer.get_image_magnification()  # SVG and PDF have several pixels to their unit
    corners = zoom * corners
    low = np.maximum(corners.min(axis=0), zoom * box.min).round()
    high = np.minimum(corners.max(axis=0), zoom * box.max).round()

    def cell_of_each_pixel(side: int, count: int) -> np.ndarray:
        start, end = corners[:, side]
        share = (np.arange(low[side], high[side]) + 0.5 - start) / (end - start)
        return np.asarray(share * count, dtype=int).clip(0, count - 1)

    values = np.asarray(field.values)
    rows, columns = cell_of_each_pixel(1, len(values)), cell_of_each_pixel(0, values.shape[1])
    if rows.size and columns.size:
        level = np.clip(values / field.limit, -1, 1)
        shades = (255 + 255 * level).round().astype(np.intp)
        pixels = _SHADES.take(shades.take(rows, axis=0).take(columns, axis=1), axis=0)
        renderer.draw_image(pen, *low / zoom, pixels)
