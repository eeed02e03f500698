"""A scene in words, for a picture that nobody has described: its axes, and what lies on them."""

import numpy as np

from kernellab.live.scene import Axis, Bars, Field, Line, Mark, Panel, Points, Region, Scene, Text

MOST_MARKS = 8  #: In one panel; the rest are only counted.
COLOURS = {"negative": "red ", "sky": "sky blue ", "ink": ""}  #: Ink is black or white.


def in_words(scene: Scene) -> str:
    """
    >>> panel = Panel([Line([0, 1, 2], [3, 0, 1], label="f")], Axis("x", 0, 2), Axis("y", 0, 4))
    >>> print(in_words(Scene([panel])).replace(". ", ".\\n"))
    A plot of y (0 to 4) against x (0 to 2).
    It shows a blue line for “f”, lowest at (1, 0) and highest at (0, 3).
    """
    panels = [_panel(panel) for panel in scene.panels]
    if len(panels) == 1:
        return panels[0]
    return " ".join(f"Panel {i + 1} of {len(panels)}. {words}" for i, words in enumerate(panels))


def _panel(panel: Panel) -> str:
    shown = [
        mark
        for mark in panel.marks
        if mark.name is not None and np.size(mark.x) and getattr(mark, "text", True)
    ]
    marks = [_mark(mark, panel) for mark in shown[:MOST_MARKS]]
    if shown[MOST_MARKS:]:
        marks.append(f"and {_count(len(shown) - MOST_MARKS, 'other mark')}")
    x, y = _axis(panel.x), _axis(panel.y)
    kind = f"A plot of {y} against {x}" if x and y else f"A plot along {x or y}"
    title = f", titled “{panel.title}”" if panel.title else ""
    return f"{kind if x or y else 'A drawing'}{title}. It shows {'; '.join(marks) or 'nothing'}."


def _axis(axis: Axis) -> str:
    if not _numbered(axis):
        names = list(axis.ticks.values()) if isinstance(axis.ticks, dict) else []
        reach = ", ".join(names) if len(names) < 4 else f"marked {names[0]} to {names[-1]}"
    else:
        reach = " to ".join(_short(end, axis) for end in sorted([axis.low, axis.high]))
    notes = ", ".join(filter(None, [reach, "logarithmic" * axis.log]))
    return f"{axis.label or 'an unnamed axis'} ({notes})" if notes else axis.label


def _mark(mark: Mark | Field, panel: Panel) -> str:
    name = f" for “{mark.name or mark.label}”" if mark.name or mark.label else ""
    if isinstance(mark, Field):
        size = " × ".join(map(str, np.shape(mark.values)))
        return f"a {size} grid of cells{name}, blue where positive and red where negative"
    x, y = np.asarray(mark.x), np.asarray(mark.y)
    if isinstance(mark, Text):
        return f"the text “{mark.text}”"
    colour = COLOURS.get(mark.color, f"{mark.color} ")
    if isinstance(mark, Region):
        return f"{_count(1, f'{colour}region')}{name}"
    if isinstance(mark, Line):
        dash = "" if mark.dash == "solid" else f"{mark.dash} "
        what = _count(len(mark.breaks) + 1, f"{dash}{colour}line")
    else:
        what = _count(x.size, f"{colour}{mark.shape if isinstance(mark, Points) else 'bar'}")
    places = np.array([panel.x.place(x), panel.y.place(y)])
    if isinstance(mark, Points) and mark.row:
        return f"{what}{name}, in a row"
    if not (_numbered(panel.x) and _numbered(panel.y)):
        return what + name
    if (abs(places - 0.5) > 0.5 + 1e-9).any():
        return f"{what}{name}, not all within the axes"
    low, high = (f"({_short(x[i], panel.x)}, {_short(y[i], panel.y)})" for i in _ends(y))
    if x.size == 1:
        return f"{what}{name}, at {low}"
    if np.ptp(places[1]) < 1e-9:
        return f"{what}{name}, level at {_short(y[0], panel.y)}"
    if isinstance(mark, Line | Bars):
        return f"{what}{name}, lowest at {low} and highest at {high}"
    left, right = (_short(x[i], panel.x) for i in _ends(x))
    bottom, top = (_short(y[i], panel.y) for i in _ends(y))
    return f"{what}{name}, from {left} to {right} across and from {bottom} to {top} up"


def _ends(values: np.ndarray) -> tuple[int, int]:
    return int(values.argmin()), int(values.argmax())


def _numbered(axis: Axis) -> bool:
    """Whether a place on the axis is the number that a reader would read off it."""
    if not isinstance(axis.ticks, dict):
        return True
    named = [text == f"{at:g}".replace("-", "−") for at, text in axis.ticks.items()]
    return bool(named) and all(named)


def _short(value: float, axis: Axis) -> str:
    """To about a hundredth of the axis."""
    if axis.log:
        return f"{value:.3g}".replace("-", "−")
    decimals = 2 - int(np.floor(np.log10(abs(axis.high - axis.low))))
    return f"{round(float(value), decimals):z.12g}".replace("-", "−")


def _count(count: int, thing: str) -> str:
    if count == 1:
        return f"{'an' if thing[0] in 'aeiou' else 'a'} {thing}"
    return f"{count} {thing}{'es' if thing.endswith('s') else 's'}"
