"""The frames that a build makes, without a browser."""

import gzip
import json

import numpy as np

from kernellab.live import Axis, Line, Panel, Scene
from livebook.figure import frames
from livebook.figure.thinning import PARTS, thinned
from livebook.worker.describe import describe, packed

SOURCE = """
from kernellab.live import Axis, Line, Panel, Scene, Slider, live

@live(n=Slider(1, 3, 2, step=1))
def ramp(n):
    panel = Panel([Line([0, 1], [0, n])], Axis("x", 0, 1), Axis("y", 0, 4))
    return Scene([panel], f"{6 // (3 - n)}")

ramp
"""


def plan(folder, source):
    exec(source, names := {})
    figure = {**describe(names["ramp"], names["ramp"]()), "key": "ramp", "cell": 0, "nth": 0}
    return frames.plan(folder, "ramp", figure, [{"index": 0, "source": source}])


def test_frames_have_one_name_until_their_code_changes(tmp_path):
    file, write = plan(tmp_path, SOURCE)
    write()
    made = json.loads(gzip.decompress(file.read_bytes()))["frames"]
    assert [(frame["value"], frame["readout"]) for frame in made] == [(1, "3"), (2, "6")]
    assert plan(tmp_path, SOURCE)[0] == file
    changed, write = plan(
        tmp_path, SOURCE.replace("3 - n", "abs(2 * n - 3)")
    )  # same at its default
    write()
    assert changed != file
    assert frames.summary(changed) == {"values": {"n": [1, 2, 3]}, "letters": 1}


def test_thinning_keeps_a_share_of_each_axis_wherever_the_axis_lies():
    years, sizes = np.array([1990.01, 1990.02, 2020]), np.array([1e-9, 3e-5, 0])
    axes = Axis("year", 2030, 1960), Axis("size", 1e-10, 1, log=True)
    (mark,) = thinned(packed(Scene([Panel([Line(years, sizes)], *axes)])))["panels"][0]["marks"]
    x, y = (np.cumsum(mark[side]["steps"]) * mark[side]["unit"] for side in "xy")
    np.testing.assert_allclose(x, years, rtol=0, atol=70 / PARTS / 2)
    np.testing.assert_allclose(y[:2], np.log10(sizes[:2]), rtol=0, atol=10 / PARTS / 2)
    assert y[2] < -100
