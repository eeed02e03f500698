"""The figure layer: controls, scenes, the picture and the Jupyter view."""

import io
import warnings

import ipywidgets
import numpy as np
import pytest
from PIL import Image, ImageColor

from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Field,
    Handles,
    Line,
    Panel,
    Points,
    Scene,
    Slider,
    Text,
    Word,
    above,
    band,
    contour,
    curves,
    live,
    segments,
)
from kernellab.live.canvas import Canvas
from kernellab.live.display import WIDGET_TYPE, digest
from kernellab.live.layout import Layout
from kernellab.live.palette import PALETTE
from kernellab.live.widgets import View
from livebook.worker.describe import FIGURE_TYPE, for_the_build

UNIT = Axis("u", 0, 1)
BLUE, NEGATIVE, WHITE = map(ImageColor.getrgb, (PALETTE["blue"], PALETTE["negative"], "white"))


@live(
    width=Slider(0.05, 20, 0.5, log=True),
    height=Slider(0, 1, 0.2537),
    mood=Choice(["calm", "warns", "fails"]),
    points=Handles([[0.12345, 0.5]], x=(0, 1), y=(0, 1), count=(0, 2)),
)
def demo(width, height, mood, points):
    """A line and
    some points.

    More words.
    """
    if mood == "fails":
        raise ArithmeticError("<b>no</b> luck")
    if mood == "warns":
        warnings.warn("take care", stacklevel=1)
    marks = [Line([0, width], height), Points(*points.T)]
    return Scene([Panel(marks, UNIT, UNIT)], f"{width} {height} {points.tolist()}")


def colours(marks, places, x=UNIT, y=UNIT):
    canvas = Canvas()
    picture = Image.open(io.BytesIO(canvas.encode(Scene([Panel(marks, x, y)]), "png")))
    (box,) = canvas.layout.boxes
    shares = [(np.array(at) - [x.low, y.low]) / [x.high - x.low, y.high - y.low] for at in places]
    pixels = [(int(box.x0 + u * box.width), int(box.y1 - v * box.height)) for u, v in shares]
    return [picture.getpixel(pixel) for pixel in pixels]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Slider(1, 0, 0.5), "low < high"),
        (lambda: Slider(0, 1, 2), "from 0 to 1"),
        (lambda: Slider(0, 1, 0.5, log=True), "low > 0"),
        (lambda: Slider(0, 9, 1.5, step=1), "whole number"),
        (lambda: Slider(0, 9, 1, stops=[1, 9]), "from low to high"),
        (lambda: Choice("abc"), "list of names"),
        (lambda: Choice([]), "list of names"),
        (lambda: Word("abc", longest=2), "may have 2 characters, not 3"),
        (lambda: Word("a\n"), "printable"),
        (lambda: Word(7), "must be text"),
        (lambda: Word("", longest=0), "at least 1"),
        (lambda: Handles([1, 2, 3], x=(0, 9), y=(0, 9)), "pairs"),
        (lambda: demo(height=float("nan")), "height must lie"),
        (lambda: demo(height="1"), "height must lie"),
        (lambda: demo(mood="odd"), "one of"),
        (lambda: demo(points=[[2, 0]]), "within"),
        (lambda: demo(points=[[0, 0]] * 3), "from 0 to 2"),
        (lambda: demo(depth=1), "no parameter 'depth'"),
        (lambda: demo.at(height=7), "height must lie"),
        (lambda: demo.using(depth=1), "no parameter 'depth'"),
        (lambda: live(a=3), "must be a Slider"),
        (lambda: live(a=Slider(0, 1, 0))(lambda b: None), "do not fit"),
        (lambda: live()(lambda: None)(), "must return a Scene"),
        (lambda: Line([0, 1], [0, np.nan]), "NaN"),
        (lambda: Line([0, 1], [0, 1, 2]), "2 values of x but 3"),
        (lambda: Line(0, 0, color="red"), "color must be one of"),
        (lambda: Field([1, 2], (0, 1), (0, 1)), "matrix"),
        (lambda: Axis("x", 0, 1, log=True), "cannot run"),
        (lambda: Panel([[Line(0, 0)]], UNIT, UNIT), "not list"),
        (lambda: Scene([]), "one to four"),
        (lambda: contour([0, 1], [0, 1], [[0, 1], [np.inf, 0]], 0.5), "infinite"),
    ],
)
def test_mistakes_are_named(mistake, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        mistake()


def test_at_and_using_leave_the_original_alone():
    assert demo.at(width=2)().readout.startswith("2.0 ")
    assert demo.using(width=99)().readout.startswith("99 ")
    assert "width" not in demo.using(width=99).controls
    assert demo().readout.startswith("0.5 ")
    assert demo.caption == "A line and some points."
    assert demo.captioned("Again.").at(width=2).using(height=1).caption == "Again."


def test_a_slider_with_stops_shows_the_value_that_is_drawn():
    control = Slider(2, 64, 9, log=True, stops=[2, 4, 8, 16, 32, 64])
    assert [control.check(value) for value in (2.5, 45, 46)] == [2, 32, 64]
    view = View(live(D=control)(lambda D: Scene([Panel([], UNIT, UNIT)], f"D = {D}.")))
    assert view.inputs["D"].label == "8"
    for label, _ in view.inputs["D"].options:
        view.inputs["D"].label = label
        assert f"D = {label}." in view.readout.value


def test_a_word_is_typed_and_stays_text():
    echo = live(word=Word("cat", longest=4))(lambda word: Scene([Panel([], UNIT, UNIT)], word))
    view = View(echo)
    view.inputs["word"].value = "<b>é"
    assert "&lt;b&gt;é" in view.readout.value
    view.inputs["word"].value = "horse"
    assert "word may have 4 characters, not 5" in view.readout.value


def test_shapes_break_between_strokes():
    assert list(curves([0, 1, 2], np.ones((3, 2))).breaks) == [3]
    strokes = segments([1, 2], 0, [1, 2], [5, 6])
    assert (strokes.x.tolist(), strokes.y.tolist()) == ([1, 1, 2, 2], [0, 5, 0, 6])
    assert list(strokes.breaks) == [2]


def test_a_contour_lies_on_its_level_and_a_region_keeps_its_hole():
    t = np.linspace(0, 1, 81)
    radius = np.hypot(t[None, :] - 0.5, t[:, None] - 0.4)
    circle = contour(t, t, radius, 0.3)
    np.testing.assert_allclose(np.hypot(circle.x - 0.5, circle.y - 0.4), 0.3, atol=1e-3)
    assert contour(t, t, radius, 9).x.size == 0
    ring = above(t, t, radius, 0.3, opacity=1)
    assert colours([ring], [(0.5, 0.4), (0.9, 0.9)]) == [WHITE, BLUE]


@pytest.mark.parametrize("y", [UNIT, Axis("down", 1, 0)])
def test_a_field_puts_its_first_row_at_the_start_of_y(y):
    field = Field([[1, 0], [-1, 0]], (0, 1), (0, 1))
    places = [(0.25, 0.25), (0.25, 0.75), (0.75, 0.25)]
    assert colours([field], places, y=y) == [BLUE, NEGATIVE, WHITE]


@pytest.mark.parametrize(
    "mark",
    [
        Line([0, 1], 0.3, width=6),
        Points(0.5, 0.3),
        Bars(0.5, 0.4, width=0.1),
        band([0, 1], 0.2, 0.4, opacity=1),
        Text(0.5, 0.3, text="█", color="blue"),
    ],
)
def test_marks_land_where_they_say(mark):
    assert colours([mark], [(0.5, 0.3), (0.5, 0.7)]) == [BLUE, WHITE]


def test_a_reused_canvas_keeps_nothing_of_the_last_scene():
    canvas = Canvas()
    canvas.encode(demo(height=0.9), "png")
    assert canvas.encode(demo(), "png") == Canvas().encode(demo(), "png")


def test_the_view_redraws_and_resets():
    view = View(demo)
    first = view.image.value
    view.inputs["width"].value = 10
    assert view.image.value != first
    assert "10.0 0.2537" in view.readout.value
    view.reset()
    assert view.image.value == first


def test_defaults_between_a_slider_s_steps_stay_exact():
    view = View(demo)
    assert view.inputs["height"].label == "0.2537"
    view.inputs["points"].sliders[0].value = 0.12
    assert "0.2537 [[0.12345, 0.5]]" in view.readout.value


def test_points_are_added_moved_and_removed():
    view = View(demo)
    editor = view.inputs["points"]
    editor.add.click()
    editor.sliders[0].value, editor.sliders[1].value = 0.5, 0.9
    assert "[[0.12345, 0.5], [0.5, 0.9]]" in view.readout.value
    assert editor.add.disabled
    editor.picker.index = 0
    editor.remove.click()
    assert "[[0.5, 0.9]]" in view.readout.value
    editor.add.click()
    editor.clear.click()
    assert "0.2537 []" in view.readout.value
    assert editor.remove.disabled
    assert demo.controls["points"].default.tolist() == [[0.12345, 0.5]]


def test_the_list_rings_its_point_until_grips_take_over():
    view = View(demo.at(points=[[0.2, 0.7], [0.8, 0.7]]))
    editor, bare = view.inputs["points"], Canvas().encode(view.figure(), "jpeg")
    first = view.image.value
    editor.picker.index = 1
    assert len({bytes(bare), bytes(first), bytes(view.image.value)}) == 3
    assert (editor.ring()[0].x, editor.ring()[0].y) == (0.8, 0.7)
    assert editor.grips not in view.stage.children

    editor.grips.set_state({"ready": True})
    assert view.image.value == bare
    assert editor.grips in view.stage.children
    assert editor.picker not in editor.children
    editor.grips.set_state({"points": [[0.1, 0.3]]})
    assert "[[0.1, 0.3]]" in view.readout.value
    view.reset()
    assert editor.grips.points == [[0.2, 0.7], [0.8, 0.7]]


def test_a_figure_shows_without_the_method_that_ipywidgets_7_lacks(monkeypatch):
    monkeypatch.delattr(ipywidgets.Widget, "_repr_mimebundle_")
    model = demo._repr_mimebundle_()[0][WIDGET_TYPE]["model_id"]
    shown = ipywidgets.widget_serialization["from_json"](f"IPY_MODEL_{model}", None)
    assert isinstance(shown, ipywidgets.VBox)


def test_each_key_stands_under_the_panel_that_uses_it():
    left, right = ([Line(0, 0, label="both"), Points(0, 0, label=name)] for name in "LR")
    layout = Layout(Scene([Panel(left, UNIT, UNIT), Panel(right, UNIT, UNIT)]))
    keys = {label.text: label for label in layout.labels}
    for name, box in zip("LR", layout.boxes, strict=True):
        assert box.x0 < keys[name].x < box.x1
        assert box.y1 < keys[name].y < keys["both"].y < layout.height
    assert [label.text for label in layout.labels].count("both") == 1


def test_the_digest_ignores_round_off_and_nothing_visible():
    assert digest(demo(height=0.5)) == digest(demo(height=0.5 - 1e-12))
    assert digest(demo(height=0.5)) != digest(demo(height=0.501))


def test_errors_and_warnings_reach_the_reader_as_text():
    view = View(demo)
    view.inputs["mood"].value = "fails"
    assert "ArithmeticError: &lt;b&gt;no&lt;/b&gt; luck" in view.readout.value
    assert view.image.layout.visibility == "hidden"
    view.inputs["mood"].value = "warns"
    assert "Warning: take care" in view.readout.value
    assert view.image.layout.visibility == "visible"


def test_every_form_of_a_picture_has_its_description():
    assert demo._repr_mimebundle_()[1]["image/png"]["alt"] == "More words."
    assert "More words." in View(demo).words.value
    assert 'alt="A plot of u (0 to 1) against u' in demo()._repr_mimebundle_()[0]["text/html"]


@pytest.mark.parametrize(
    ("mark", "y", "words"),
    [
        (Points(0.25, 0.5, color="orange", label="P"), UNIT, "an orange circle for “P”, at (0.25,"),
        (Points([0, 1], [0.2, 0.4], shape="cross"), UNIT, "from 0 to 1 across and from 0.2 to 0.4"),
        (Bars([0, 1], [0.9, 0.1]), UNIT, "2 blue bars, lowest at (1, 0.1) and highest at (0, 0.9)"),
        (Line([0, 1], 0.3, color="ink", dash="dashed"), UNIT, "a dashed line, level at 0.3."),
        (Line([0, 1], [0, 2]), UNIT, "a blue line, not all within the axes."),
        (Line([0, 1], [0, 1]), Axis("y", 0, 1, ticks={0: "0", 1: "10"}), "shows a blue line."),
        (Line([0, 1], [0, 1], name=None), UNIT, "shows nothing."),
        (Field(np.eye(3), (0, 1), (0, 1), label="K"), UNIT, "a 3 × 3 grid of cells for “K”"),
    ],
)
def test_a_scene_describes_itself(mark, y, words):
    assert words in Scene([Panel([mark], UNIT, y)]).description


def test_a_build_gets_the_scene_and_no_widget():
    assert set(demo._repr_mimebundle_()[0]) == {"text/plain", "image/png", WIDGET_TYPE}
    assert set(for_the_build(demo)[0]) == {"text/plain", "image/png", FIGURE_TYPE}
