"""The frames that a build makes, without a browser."""

import gzip
import json

import pytest

from kernellab.live import Axis, Choice, Figure, Handles, Panel, Scene, Slider, Word
from livebook.figure import frames, named
from livebook.worker.describe import describe

SOURCE = """
from kernellab.live import Axis, Line, Panel, Scene, Slider, live

@live(n=Slider(1, 3, 2, step=1))
def ramp(n):
    panel = Panel([Line([0, 1], [0, n])], Axis("x", 0, 1), Axis("y", 0, 4))
    return Scene([panel], f"{6 // (3 - n)}")

ramp
"""
KINDS = {
    "x": Slider(-1, 1, 0, step=0.05),
    "p": Slider(0, 2, 0, stops=[0, 2 / 3, 2]),
    "k": Choice(["a", "b"]),
    "word": Word("cat", longest=4),
    "points": Handles([(0, 0)], x=(0, 1), y=(0, 1)),
}
SCENE = Scene([Panel([], Axis("x", 0, 1), Axis("y", 0, 1))])
CONTROLS = describe(Figure(lambda **_: SCENE, KINDS), SCENE)["controls"]


def plan(folder, source, *settings):
    exec(source, names := {})
    figure = {**describe(names["ramp"], names["ramp"]()), "key": "ramp", "cell": 0, "nth": 0}
    return frames.plan(folder, "ramp", figure, [{"index": 0, "source": source}], list(settings))


def test_frames_have_one_name_until_their_code_changes(tmp_path):
    file, write = plan(tmp_path, SOURCE)
    write()
    made = json.loads(gzip.decompress(file.read_bytes()))["frames"]
    assert [(frame["moved"], frame["readout"]) for frame in made] == [({"n": 1}, "3")]
    assert plan(tmp_path, SOURCE)[0] == file
    changed, write = plan(
        tmp_path, SOURCE.replace("3 - n", "abs(2 * n - 3)")
    )  # same at its default
    write()
    assert changed != file
    assert frames.summary(changed) == {"settings": [{"n": 1}, {"n": 3}], "faults": [], "letters": 1}


def test_a_named_setting_that_raises_is_a_fault(tmp_path):
    file, write = plan(tmp_path, SOURCE, {"n": 3})
    write()
    (fault,) = frames.summary(file)["faults"]
    assert fault.startswith('there is no frame at {"n": 3}. ZeroDivisionError')


def test_lists_stand_for_every_combination_and_defaults_are_not_moves():
    entry = {"x": [0, 0.35], "k": ["a", "b"], "p": 0.666667}
    moves = [{}, {"k": "b"}, {"x": 0.35}, {"x": 0.35, "k": "b"}]
    assert named.read([entry], CONTROLS) == ([{**moved, "p": 2 / 3} for moved in moves], [])


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"y": 1}, "no control 'y'"),
        ({"x": [0.5, 2]}, "x must lie from -1 to 1, not 2"),
        ({"x": "0.5"}, "x must lie from -1 to 1, not '0.5'"),
        ({"x": 0.33}, "x cannot rest on 0.33: the nearest value is 0.35"),
        ({"p": 0.7}, "p cannot rest on 0.7"),
        ({"x": []}, "empty"),
        ({"k": "c"}, "k must be one of"),
        ({"word": "carts"}, "word may have 4 characters"),
        ({"points": [[0, 1]]}, "points to drag"),
    ],
)
def test_a_setting_that_cannot_be_reached_is_left_out_with_its_cause(entry, cause):
    settings, (fault,) = named.read([entry, {"k": "b"}], CONTROLS)
    assert settings == [{"k": "b"}]
    assert cause in fault
