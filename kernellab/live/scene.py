"""A scene is plain data: panels of marks, and a read-out. Matplotlib and the page both draw it.

All text is plain Unicode, never TeX or HTML. A mark with a ``label`` enters the scene's legend,
even when it is empty, so a legend can hold still while marks come and go. A ``name`` is what the
tables of plotted values call a mark, in place of its label; None leaves a mere guide out of them.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from os import PathLike
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from kernellab.live.palette import PALETTE

Shape = Literal["circle", "triangle", "square", "cross"]
Dash = Literal["solid", "dashed", "dotted"]
Anchor = Literal["start", "middle", "end"]
_STYLES = {"dash": get_args(Dash), "shape": get_args(Shape), "anchor": get_args(Anchor)}


@dataclass(frozen=True, eq=False)
class Mark:
    """Coordinates in the panel's units, and a style. A single number is repeated to fit."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    color: str = "blue"
    opacity: float = 1
    label: str = ""
    name: str | None = ""

    def __post_init__(self) -> None:
        for name, options in {"color": tuple(PALETTE), **_STYLES}.items():
            if (value := getattr(self, name, options[0])) not in options:
                raise ValueError(f"{name} must be one of {', '.join(options)}; not {value!r}.")
        x, y = _finite(self.x, self).ravel(), _finite(self.y, self).ravel()
        if x.size != y.size and 1 not in (x.size, y.size):
            raise ValueError(f"{type(self).__name__} has {x.size} values of x but {y.size} of y.")
        vars(self).update(zip("xy", np.broadcast_arrays(x, y), strict=True))


@dataclass(frozen=True, eq=False, kw_only=True)
class Line(Mark):
    """A curve through the points; the pen lifts before each index in ``breaks``."""

    width: float = 2
    dash: Dash = "solid"
    breaks: Sequence[int] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Region(Mark):
    """A filled polygon; a new ring starts at each index in ``breaks``. Holes wind the other way.

    With a label and an opacity below a half it gets an edge, since so pale a tint is hard to see.
    """

    opacity: float = 0.2
    breaks: Sequence[int] = ()

    @property
    def edged(self) -> bool:
        return bool(self.label) and self.opacity < 0.5


@dataclass(frozen=True, eq=False, kw_only=True)
class Points(Mark):
    """A symbol at each point, ``size`` pixels across.

    With ``row``, y only says where a row of symbols is drawn, and the tables leave it out.
    """

    shape: Shape = "circle"
    filled: bool = True
    size: float = 7
    row: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Bars(Mark):
    """A bar from ``base`` to y at each x, ``width`` wide in the units of x."""

    width: float = 0.7
    base: float = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Text(Mark):
    """A few characters at one point, centred on it vertically."""

    text: str
    color: str = "ink"
    anchor: Anchor = "middle"


@dataclass(frozen=True, eq=False)
class Field:
    """A matrix as coloured cells under the other marks: blue at +limit, "negative" at −limit.

    Columns run from ``x[0]`` to ``x[1]`` and rows from ``y[0]`` to ``y[1]``, edge to edge.
    A ``label`` puts the colour scale in the legend.
    """

    values: ArrayLike
    x: tuple[float, float]
    y: tuple[float, float]
    limit: float = 1
    label: str = ""
    name: str | None = ""

    def __post_init__(self) -> None:
        values = _finite(self.values, self)
        if values.ndim != 2 or not self.limit > 0:
            raise ValueError("A Field needs a matrix of values and a positive limit.")
        object.__setattr__(self, "values", values)


@dataclass(frozen=True)
class Axis:
    """A label and fixed limits; ``low`` above ``high`` reverses the axis.

    ``ticks`` lists positions, or maps positions to their text; ``()`` hides them.
    """

    label: str
    low: float
    high: float
    log: bool = False
    ticks: Sequence[float] | dict[float, str] | None = None

    def __post_init__(self) -> None:
        ends = _finite([self.low, self.high], self)
        if ends[0] == ends[1] or (self.log and ends.min() <= 0):
            raise ValueError(f"Axis {self.label!r} cannot run from {self.low} to {self.high}.")
        if self.ticks is not None and not isinstance(self.ticks, dict):
            named = {float(tick): f"{tick:g}".replace("-", "−") for tick in self.ticks}
            object.__setattr__(self, "ticks", named)

    def place(self, values: ArrayLike, start: float = 0, length: float = 1) -> np.ndarray:
        """Where the values lie, if the axis is drawn from ``start`` and is ``length`` long."""
        at = np.append([self.low, self.high], values).astype(float)
        if self.log:  # what is not positive lies a thousand decades down
            at = np.log10(at, out=np.full_like(at, -1000), where=at > 0)
        scale = length / (at[1] - at[0])
        return np.asarray(scale * at[2:] + (start - scale * at[0]))


@dataclass(frozen=True, eq=False)
class Panel:
    """One pair of axes, with its marks drawn in order. ``equal`` keeps circles round."""

    marks: Sequence[Mark | Field]
    x: Axis
    y: Axis
    title: str = ""
    equal: bool = False

    def __post_init__(self) -> None:
        for mark in self.marks:
            if not isinstance(mark, Line | Region | Points | Bars | Text | Field):
                raise TypeError(f"A panel holds marks such as Line, not {type(mark).__name__}.")


@dataclass(frozen=True, eq=False)
class Scene:
    """One to four panels, and a sentence or two with the numbers that matter."""

    panels: Sequence[Panel]
    readout: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.panels, list | tuple) or not 1 <= len(self.panels) <= 4:
            raise ValueError("A scene needs a list of one to four panels.")

    @property
    def legend(self) -> list[Mark | Field]:
        """The first mark with each label."""
        return _labelled([mark for panel in self.panels for mark in panel.marks])

    @property
    def legends(self) -> list[list[Mark | Field]]:
        """The labels that each panel alone uses, and last those that several panels share."""
        used = [_labelled(panel.marks) for panel in self.panels]
        users = Counter(mark.label for marks in used for mark in marks)
        own = [[mark for mark in marks if users[mark.label] == 1] for marks in used]
        return [*own, [mark for mark in self.legend if users[mark.label] > 1]]

    @property
    def description(self) -> str:
        """The picture in words: each panel's axes, and the marks on them."""
        from kernellab.live.words import in_words

        return in_words(self)

    def tables(self) -> Any:
        """In Jupyter, the description and the plotted values, as a figure's button shows them."""
        from kernellab.live.values import Values

        return Values().show(self, self.description)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the picture to a file: PNG, SVG or PDF, by its suffix. This needs matplotlib."""
        from kernellab.live.canvas import save

        save(self, path)

    def __repr__(self) -> str:
        names = [p.title or f"{p.y.label or 'y'} against {p.x.label or 'x'}" for p in self.panels]
        return f"<scene: {'; '.join(names)}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from kernellab.live.display import scene_bundle

        return scene_bundle(self)


def _labelled(marks: Sequence[Mark | Field]) -> list[Mark | Field]:
    first: dict[str, Mark | Field] = {}
    for mark in marks:
        first.setdefault(mark.label, mark)
    return [mark for label, mark in first.items() if label]


def _finite(values: ArrayLike, owner: object) -> np.ndarray:
    array = np.asarray(values, dtype=np.float64)
    if not np.isfinite(array).all():
        raise ValueError(f"{type(owner).__name__} was given NaN or an infinite value.")
    return array
