"""Every figure of the book, at its defaults and at the ends and corners of its controls."""

import copy
import re
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from coloraide import Color
from matplotlib.transforms import Bbox

from kernellab.figures import registry
from kernellab.live import Field, Line, Points, Region, Text
from kernellab.live.canvas import Canvas, frame
from kernellab.live.layout import Layout
from kernellab.live.palette import DARK_PALETTE, DARK_PAPER, PALETTE, PAPER
from livebook.worker.describe import packed
from tests.drivers.settings import corners, ends

FIGURES = registry()
pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module", params=FIGURES.values(), ids=FIGURES)
def figure(request):
    return request.param


@pytest.fixture(scope="module")
def default(figure):
    """A copy, which later calls cannot change through an array that the figure keeps."""
    return copy.deepcopy(figure())


@pytest.fixture(scope="module")
def at_ends(figure, default):
    """Settings with their scenes, computed once for all the tests of a figure."""
    return [(values, figure(**values)) for values in ends(figure)]


def test_ends_and_corners_give_a_finite_scene(figure, default, at_ends):
    at_corners = ((values, figure(**values)) for values in corners(figure))  # a mark refuses NaN
    for values, scene in [({}, default), *at_ends, *at_corners]:
        assert scene.readout, values
        assert not re.search(r"\b(nan|inf)\b", scene.readout), values


def test_every_control_changes_the_picture(figure, default, at_ends):
    canvas = Canvas()
    first = np.array(canvas.draw(default))
    changed = {
        n for v, scene in at_ends if not np.array_equal(canvas.draw(scene), first) for n in v
    }
    assert changed == set(figure.controls)


def test_axes_and_legend_hold_still_during_a_drag(default, at_ends):
    for values, scene in at_ends:
        if not any(isinstance(value, str) for value in values.values()):
            assert frame(scene) == frame(default), values


def test_no_text_is_cut_off_or_runs_into_a_neighbour(default, at_ends):
    scenes = [default, *(scene for _, scene in at_ends)]
    for scene in {repr(frame(scene)): scene for scene in scenes}.values():
        layout = Layout(scene)
        whole = Bbox.from_bounds(0, 0, layout.width, layout.height)
        parts = [(label.text, label.box) for label in layout.labels]
        parts += [("a panel", box) for box in layout.boxes]
        assert [text for text, box in parts if whole.count_contains(box.corners()) < 4] == []
        assert [(a, b) for (a, one), (b, two) in combinations(parts, 2) if one.overlaps(two)] == []
        shortened = [text for text, _ in parts if text.endswith("…")]
        assert [text for text in shortened if text not in repr(frame(scene))] == []


@cache
def contrast(color, opacity):
    """With the paper, in the worse theme. On a tint a mark has a halo, so that is its ground."""
    themes = (PALETTE, PAPER), (DARK_PALETTE, DARK_PAPER)
    return min(Color(p).mix(ink[color], opacity, space="srgb").contrast(p) for ink, p in themes)


def outlined(mark, panel):
    """Whether a pale mark has an edge: its own, or a line or symbols through its points."""
    kind = Line if isinstance(mark, Region) else Points
    strong = [m for m in panel.marks if isinstance(m, kind) and contrast(m.color, m.opacity) >= 3]
    drawn = {place for m in strong for place in zip(m.x.round(3), m.y.round(3), strict=True)}
    own = set(zip(mark.x.round(3), mark.y.round(3), strict=True))
    if isinstance(mark, Region):
        places = np.array([panel.x.place(mark.x), panel.y.place(mark.y)])
        fills_the_panel = (abs(places - 0.5).max(axis=0) > 0.499).all()
        return mark.edged or fills_the_panel or bool(own & drawn)
    return isinstance(mark, Points) and own <= drawn


def test_every_mark_stands_out_from_its_ground(default, at_ends):
    for values, scene in [({}, default), *at_ends]:
        for panel in scene.panels:
            for mark in (m for m in panel.marks if not isinstance(m, Field) and m.x.size):
                least = 4.5 if isinstance(mark, Text) else 3
                seen = contrast(mark.color, mark.opacity) >= least or outlined(mark, panel)
                assert seen, (values, panel.title, type(mark), mark.color, mark.opacity)


def test_same_settings_give_the_same_scene(figure, default, at_ends):
    assert packed(figure()) == packed(default)


def test_caption_description_and_labels(figure, default):
    assert figure.caption.endswith(".")
    assert len(figure.caption.split()) >= 8
    assert len(figure.description.split()) >= 25, "describe it after the docstring's caption"
    for panel in default.panels:
        assert all(axis.label or axis.ticks == {} for axis in (panel.x, panel.y))
