"""Every figure of the book, at its defaults and at the ends and corners of its controls."""

import copy
import re
from itertools import combinations

import numpy as np
import pytest
from matplotlib.transforms import Bbox

from kernellab.figures import registry
from kernellab.live.canvas import Canvas, frame
from kernellab.live.layout import Layout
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


def test_same_settings_give_the_same_scene(figure, default, at_ends):
    assert packed(figure()) == packed(default)


def test_caption_and_labels(figure, default):
    assert figure.caption.endswith(".")
    assert len(figure.caption.split()) >= 8
    for panel in default.panels:
        assert all(axis.label or axis.ticks == {} for axis in (panel.x, panel.y))
