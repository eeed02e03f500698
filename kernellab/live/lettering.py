"""Text measured, wrapped and placed, and legends. Lengths are pixels, from the top left corner."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Bbox

from kernellab.live.paint import DPI, KEY, PIXEL, Agg, font
from kernellab.live.scene import Bars, Field, Line, Mark, Points

#: A line of text, the room for a legend's sample, and the space between a legend's columns.
LINE, SAMPLE, COLUMN_GAP = 17, 31, 16
#: The space around a panel.
GAP = 7
_SCREEN = Agg(1, 1, DPI)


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
        """The room that it takes."""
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
                self.marks.append(replace(moved, base=y - 5) if isinstance(moved, Bars) else moved)
                for line in lines:
                    self.labels.append(Label(left + SAMPLE, y, line, KEY, back=0))
                    y += LINE
            left += across + COLUMN_GAP
        return LINE * max(map(len, texts)) + 4


def _samples(mark: Mark | Field) -> list[Mark]:
    """The legend's sample of a mark, in pixels about (0, 0); a field has one for each end."""
    if isinstance(mark, Field):
        ends = {"negative": f"{mark.label} = −", "blue": f"{mark.label} = "}
        return [Bars(0, 5, width=22, color=c, label=f"{ends[c]}{mark.limit:g}") for c in ends]
    if isinstance(mark, Line):
        return [replace(mark, x=[-12, 12], y=0, breaks=())]
    if isinstance(mark, Points):
        return [replace(mark, x=0, y=0, size=min(max(mark.size, 6), 12))]
    return [Bars(0, 5, width=22, color=mark.color, opacity=mark.opacity, label=mark.label)]
