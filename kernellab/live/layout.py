"""The still parts of a picture: axes, titles and legends, placed by measuring their text.

Matplotlib's own axes and legends take ten times as long to make and draw, and a picture whose axes
follow a slider needs new ones at every move. Lengths are pixels, from the top left corner.
"""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from kernellab.live.axes import ticks
from kernellab.live.paint import DPI, KEY, LABEL, NUMBER, PIXEL, TITLE, Agg, font, paint, write
from kernellab.live.palette import PALETTE
from kernellab.live.scene import Axis, Field, Line, Mark, Panel, Points, Region, Scene
from kernellab.live.shapes import segments

#: A line of text, the room for a legend's sample, and the space between a legend's columns.
LINE, SAMPLE, COLUMN_GAP = 17, 31, 16
GAP = 7  #: The space around a panel.
_SCREEN = Agg(1, 1, DPI)
TICK, LONGEST_TICK = 9, 110  #: A tick with the space after it, and the longest text beside a tick.


@lru_cache(maxsize=4096)
def width(text: str, points: float) -> float:
    """How long one line of text is: on a screen, where letters keep to pixels, or in print."""
    asked = text, font(points), False
    printed = text_to_path.get_text_width_height_descent(*asked)[0] / PIXEL
    return float(max(printed, _SCREEN.get_text_width_height_descent(*asked)[0]))


def wrap(text: str, points: float, room: float, most: int) -> list[str]:
    """Up to ``most`` lines that each fit ``room``; an ellipsis stands for the rest."""
    text = " ".join(str(text).splitlines())[:400]
    lines = [text] if text else []
    while len(longest := max(lines, key=lambda line: width(line, points), default="")) > 2:
        if width(longest, points) <= room:
            break
        letters = max(int(len(longest) * room / width(longest, points)), 2)
        lines = textwrap.wrap(text, letters, max_lines=most, placeholder="…")
    return lines


class Label(NamedTuple):
    """One line of text, centred across its direction, and begun ``back`` of its length before."""

    x: float
    y: float
    text: str
    points: float
    back: float = 0.5
    upright: bool = False

    @property
    def box(self) -> Bbox:
        long, high = width(self.text, self.points), self.points / PIXEL
        if self.upright:
            return Bbox.from_bounds(self.x - high / 2, self.y - (1 - self.back) * long, high, long)
        return Bbox.from_bounds(self.x - self.back * long, self.y - high / 2, long, high)


def centred(middle: float, long: float, start: float, end: float) -> float:
    """Where something ``long`` begins to be centred on ``middle``, yet between start and end."""
    return float(max(min(middle - long / 2, end - GAP - long), start + GAP))


class Sheet:
    """The still parts of a picture: text, and marks whose coordinates are pixels."""

    def __init__(self) -> None:
        self.labels: list[Label] = []
        self.marks: list[Mark] = []

    def legend(
        self, marks: Sequence[Mark | Field], middle: float, start: float, end: float, top: float
    ) -> int:
        """Add keys in as few rows as fit from start to end, read downwards. Gives their height."""
        room = end - start - 2 * GAP
        samples = [sample for mark in marks for sample in _samples(mark)]
        keys = [(sample, wrap(sample.label, KEY, room - SAMPLE, most=3)) for sample in samples]
        if not keys:
            return 0
        for rows in range(1, len(keys) + 1):
            columns = [keys[first : first + rows] for first in range(0, len(keys), rows)]
            texts = [[line for _, lines in column for line in lines] for column in columns]
            widths = [SAMPLE + max((width(line, KEY) for line in t), default=0) for t in texts]
            if (long := math.fsum(widths) + COLUMN_GAP * (len(widths) - 1)) <= room:
                break
        left = centred(middle, long, start, end)
        for column, across in zip(columns, widths, strict=True):
            y = round(top) + LINE // 2
            for sample, lines in column:
                moved = replace(sample, x=np.add(sample.x, round(left) + 12), y=np.add(sample.y, y))
                self.marks.append(moved)
                for line in lines:
                    self.labels.append(Label(left + SAMPLE, y, line, KEY, back=0))
                    y += LINE
            left += across + COLUMN_GAP
        return LINE * max(map(len, texts)) + 4


def _samples(mark: Mark | Field) -> list[Mark]:
    """The legend's sample of a mark, in pixels about (0, 0); a field has one for each end."""
    box = [-11, 11, 11, -11], [-5, -5, 5, 5]
    if isinstance(mark, Field):
        ends = {"negative": f"{mark.label} = −", "blue": f"{mark.label} = "}
        return [Region(*box, color=c, opacity=1, label=f"{ends[c]}{mark.limit:g}") for c in ends]
    if isinstance(mark, Line):
        return [replace(mark, x=[-12, 12], y=0, breaks=())]
    if isinstance(mark, Points):
        return [replace(mark, x=0, y=0, size=min(max(mark.size, 6), 12))]
    return [Region(*box, color=mark.color, opacity=mark.opacity, label=mark.label)]


class Layout(Sheet):
    """Where everything goes. ``boxes`` holds each panel's plotting area."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.width, tall = _room(scene)
        columns = 2 if len(scene.panels) == 4 else len(scene.panels)
        plots = [_Plot(panel, self.width / columns, columns) for panel in scene.panels]
        margins = np.array([plot.margins for plot in plots]).T.reshape(4, -1, columns)
        left, right = margins[:2].max(axis=1)
        across = max((self.width - left.sum() - right.sum()) / columns, LINE)
        ends = np.cumsum(left + across + right)
        *own, shared = scene.legends
        self.boxes: list[Bbox] = []
        y = 0.0
        for row, (top, bottom) in enumerate(margins[2:].max(axis=2).T):
            boxes = [
                plot.place(self, end - after - across, y + top, across, tall - top - bottom)
                for plot, end, after in zip(plots[row * columns :], ends, right, strict=False)
            ]
            y = max(box.y1 for box in boxes) + bottom
            below = zip(boxes, own[row * columns :], pairwise([0, *ends]), strict=False)
            y += max(self.legend(keys, box.intervalx.mean(), *span, y) for box, keys, span in below)
            self.boxes += boxes
        self.height = round(y + self.legend(shared, self.width / 2, 0, self.width, y))

    def draw(self, renderer: Any) -> None:
        sheet = Panel(self.marks, Axis("", 0, self.width), Axis("", self.height, 0))
        paint(renderer, Bbox(self._on(renderer, [[0, self.height], [self.width, 0]])), sheet)
        pen = renderer.new_gc()
        pen.set_foreground(PALETTE["ink"])
        for x, y, text, points, back, upright in self.labels:
            write(renderer, pen, self._on(renderer, [x, y]), text, points, back, upright)

    def fill(self, renderer: Any, scene: Scene) -> None:
        for box, panel in zip(self.boxes, scene.panels, strict=True):
            paint(renderer, Bbox(self._on(renderer, [[box.x0, box.y1], [box.x1, box.y0]])), panel)

    def _on(self, renderer: Any, places: Any) -> Any:
        """Places in the renderer's own units, which run from the bottom left corner."""
        scale = renderer.points_to_pixels(PIXEL)
        return np.multiply(places, [scale, -scale]) + np.array([0, scale * self.height])


class _Plot:
    """One panel's ticks and text, and the margins they need: left, right, top and bottom."""

    def __init__(self, panel: Panel, room: float, columns: int) -> None:
        self.panel = panel
        self.x, self.y = _ticks(panel.x, 11 - 2 * columns), _ticks(panel.y, 8)
        self.beside = TICK + max(width(t, NUMBER) for t in self.y.values()) if self.y else 0
        self.below = TICK + 13 if self.x else 0
        overhang = max((width(t, NUMBER) for t in self.x.values()), default=0) / 2
        left = GAP + max(self.beside + LINE * bool(panel.y.label), overhang)
        self.title = wrap(panel.title, TITLE, room - 2 * GAP, most=3)
        self.label = wrap(panel.x.label, LABEL, room - 2 * GAP, most=2)
        top, bottom = LINE * len(self.title), self.below + LINE * len(self.label)
        self.margins = [left, GAP + max(overhang, 4), GAP + 3 + top, GAP + bottom]

    def place(self, sheet: Sheet, left: float, top: float, across: float, down: float) -> Bbox:
        """Take this plotting area, or as much as keeps circles round, and put the rest around."""
        x, y = self.panel.x, self.panel.y
        start, end = left - self.margins[0], left + across + self.margins[1]
        if self.panel.equal:
            shape = abs(_length(y) / _length(x))
            narrow = max(min(across, down / shape), 1)
            left, across, down = left + (across - narrow) / 2, narrow, max(narrow * shape, 1)
        box = Bbox(np.round([[left, top], [left + across, top + down]]))
        across_at = {box.x0 + box.width * x.place(at)[0]: t for at, t in self.x.items()}
        down_at = {box.y1 - box.height * y.place(at)[0]: t for at, t in self.y.items()}
        u, v = box.x0 - 0.5, box.y1 + 0.5  # the middles of the pixels just outside the box
        if self.x or self.y or x.label or y.label:
            along, up = np.floor(list(across_at)) + 0.5, np.floor(list(down_at)) + 0.5
            sheet.marks += [
                Line([u, u, box.x1], [box.y0, v, v], color="grey", width=1),
                segments(along, v, along, v + 5, color="grey", width=1),
                segments(u - 5, up, u, up, color="grey", width=1),
            ]
        sheet.labels += _apart([Label(at, v + TICK + 5, t, NUMBER) for at, t in across_at.items()])
        sheet.labels += _apart([Label(u - TICK + 1, at, t, NUMBER, 1) for at, t in down_at.items()])
        above, under = box.y0 - LINE * len(self.title) + 4, box.y1 + self.below + 10
        for lines, points, first in ((self.title, TITLE, above), (self.label, LABEL, under)):
            for i, line in enumerate(lines):
                long = width(line, points)
                middle = centred(box.intervalx.mean(), long, start, end) + long / 2
                sheet.labels.append(Label(middle, first + LINE * i, line, points))
        for line in wrap(y.label, LABEL, box.height + 2 * GAP + self.below, most=1):
            middle = max((box.y0 + box.y1) / 2, box.y0 - GAP + width(line, LABEL) / 2)
            sheet.labels.append(Label(u - self.beside - 10, middle, line, LABEL, upright=True))
        return box


def _room(scene: Scene) -> tuple[int, int]:
    """The picture's width, and the height of a row of panels without its legends."""
    first = scene.panels[0]
    if len(scene.panels) == 1 and first.equal:
        return 600, round(100 + 480 * min(max(abs(_length(first.y) / _length(first.x)), 0.3), 1))
    return 720, {1: 355, 2: 350, 3: 280, 4: 295}[len(scene.panels)]


def _ticks(axis: Axis, most: int) -> dict[float, str]:
    found = sorted(ticks(axis, most).items())
    return {at: "".join(wrap(text, NUMBER, LONGEST_TICK, most=1)) for at, text in found}


def _apart(labels: list[Label]) -> list[Label]:
    """Every label, or every second or third, as many as do not touch."""
    labels = [label for label in labels if label.text]
    boxes = [label.box.padded(1.5, 0) for label in labels]
    for stride in range(1, len(labels)):
        if not any(one.overlaps(other) for one, other in pairwise(boxes[::stride])):
            return labels[::stride]
    return labels[:1]


def _length(axis: Axis) -> float:
    return float(np.log(axis.high) - np.log(axis.low) if axis.log else axis.high - axis.low)
