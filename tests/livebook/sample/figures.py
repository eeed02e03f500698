"""Figures that use every mark and control. The sample book has this as kernellab.figures.sample."""

import warnings

import numpy as np

from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Field,
    Handles,
    Line,
    Panel,
    Points,
    Region,
    Scene,
    Slider,
    Text,
    live,
)


@live(
    width=Slider(0.05, 20, 0.123456, log=True, label="width σ"),
    terms=Slider(1, 9, 3, step=1),
    shift=Slider(-1, 1, 0.25),
    shape=Choice(["sine", "a + b, <b>bold</b>"]),
)
def wave_form(width, terms, shift, shape, profile=np.sin):
    """A wave, <i>as text</i> </script>."""
    x = np.linspace(-1, 5, 100)
    curve = Line(x, profile(x / width) + shift, label="<img src=x> wave")
    note = Text(2, 1.5, text=shape)
    bars = Bars(range(1, terms + 1), 0.3 ** np.arange(terms), base=0, color="green", label="bars")
    return Scene(
        [
            Panel([curve, note], Axis("x", 0, 4), Axis("f(x)", -2, 2), "The wave"),
            Panel([bars], Axis("j", 0, 10), Axis("size", 1e-6, 10, log=True), "Its terms"),
        ],
        f"width {width}, terms {terms!r}, shift {shift}, shape {shape}, {profile(1):.3f}",
    )


@live(
    plus=Handles([], x=(-2, 2), y=(-2, 2), count=(0, 3), label="class +1"),
    minus=Handles([], x=(-2, 2), y=(-2, 2), count=(0, 3), label="class −1"),
    pin=Handles([(1, 0)], x=(-1, 1.5), y=(0, 0)),
)
def two_classes(plus, minus, pin):
    """Points to add, move and remove.

    Circles and triangles on a plane, with a <b>cross</b> for the pin.
    """
    marks = [
        Points(*plus.T, label="class +1"),
        Points(*minus.T, shape="triangle", color="orange", filled=False, label="class −1"),
        Points(*pin.T, shape="cross", color="ink", size=10, label="pin"),
    ]
    panel = Panel(marks, Axis("x", -2, 2), Axis("y", -2, 2), equal=True)
    return Scene([panel], f"{plus.tolist()} | {minus.tolist()} | {pin.tolist()}")


@live(mood=Choice(["calm", "warn", "raise", "hang", "talk"]))
def moods(mood):
    """A matrix with its first row on top, and a ring with a hole."""
    if mood == "warn":
        warnings.warn("the solver is tired", stacklevel=1)
    if mood == "raise":
        raise ValueError("no such picture")
    while mood == "hang":
        pass
    matrix = Field([[2, -2], [0, 1]], (0, 2), (0, 2), limit=2, label="K")
    ring = Region([0, 4, 4, 0, 1, 1, 3, 3], [0, 0, 4, 4, 1, 3, 3, 1], breaks=[4], opacity=1)
    names = Axis("", 0, 2, ticks={0.5: "first", 1.5: "second"})
    return Scene(
        [
            Panel([matrix], names, Axis("", 2, 0, ticks=()), equal=True),
            Panel([ring], Axis("x", 0, 4), Axis("y", 0, 2), equal=True),
        ],
        mood * (200 if mood == "talk" else 1),
    )
