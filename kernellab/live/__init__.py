"""Live figures: controls in, a scene out. This layer knows no mathematics."""

from kernellab.live.controls import Choice, Handles, Slider, Word
from kernellab.live.figure import Figure, live
from kernellab.live.scene import Axis, Bars, Field, Line, Mark, Panel, Points, Region, Scene, Text
from kernellab.live.shapes import above, band, between, contour, curves, number, segments

__all__ = [
    "Axis", "Bars", "Choice", "Field", "Figure", "Handles", "Line", "Mark", "Panel", "Points",
    "Region", "Scene", "Slider", "Text", "Word", "above", "band", "between", "contour", "curves",
    "live", "number", "segments",
]  # fmt: skip
