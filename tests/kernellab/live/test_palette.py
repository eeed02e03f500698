"""The palette, by WCAG 2.1's contrast and by Machado, Oliveira and Fernandes's (2009) eyes."""

from itertools import combinations

import numpy as np
import pytest
from coloraide import Color

from kernellab.live import Axis, Field, Line, Panel, Points, Scene, Text, band
from kernellab.live.canvas import Canvas
from kernellab.live.palette import DARK_PALETTE, DARK_PAPER, PALETTE, PAPER

THEMES = {"light": (PALETTE, PAPER), "dark": (DARK_PALETTE, DARK_PAPER)}
each_theme = pytest.mark.parametrize(("palette", "paper"), THEMES.values(), ids=THEMES)
UNIT = Axis("", 0, 1, ticks=())


@each_theme
def test_every_colour_stands_out_from_the_paper(palette, paper):
    assert list(palette) == list(PALETTE)
    for name, colour in palette.items():
        least = 3 if name in ("orange", "sky", "grey") else 4.5
        assert Color(colour).contrast(paper) >= least, name


@each_theme
@pytest.mark.parametrize("eyes", [None, "protan", "deutan", "tritan"])
def test_colour_blind_readers_can_tell_any_two_apart(palette, paper, eyes):
    """In CIEDE2000, whose unit is about the least difference that can be seen."""
    seen = {name: Color(colour) for name, colour in palette.items()}
    if eyes:
        seen = {name: c.filter(eyes, method="machado").clip("srgb") for name, c in seen.items()}
    for pair in combinations(palette, 2):
        least = 17 if pair in [("orange", "negative"), ("blue", "sky")] else 12
        assert seen[pair[0]].delta_e(seen[pair[1]], method="2000") >= least, pair


def across_the_middle(*marks):
    """The colours that a vertical line through the middle of a panel meets."""
    canvas = Canvas(scale=3)
    pixels = canvas.draw(Scene([Panel(marks, UNIT, UNIT)]))
    (box,) = canvas.layout.boxes
    column = pixels[int(3 * box.y0) + 3 : int(3 * box.y1) - 3, int(3 * box.intervalx.mean()), :3]
    return {"#" + bytes(np.ascontiguousarray(pixel)).hex() for pixel in column}


@pytest.mark.parametrize("tint", [Field([[1]], (0, 1), (0, 1)), band([0, 1], 0, 1, opacity=1)])
@pytest.mark.parametrize("mark", [Line([0, 1], 0.5), Points(0.5, 0.5), Text(0.5, 0.5, text="■")])
def test_a_mark_on_a_tint_of_its_own_colour_clears_the_paper_around_it(tint, mark):
    assert PAPER not in across_the_middle(tint)
    assert PAPER in across_the_middle(tint, mark)


def test_a_halo_hides_no_other_line():
    wide, thin = Line([0, 1], 0.5, width=9, color="green"), Line([0, 1], 0.5, color="ink")
    tint = band([0, 1], 0.5, 0.501)
    assert across_the_middle(tint, wide, thin) == across_the_middle(wide, thin)


def test_a_pale_region_with_a_label_has_an_edge():
    assert PALETTE["blue"] in across_the_middle(band([0, 1], 0.2, 0.8, label="a band"))
    assert PALETTE["blue"] not in across_the_middle(band([0, 1], 0.2, 0.8))
