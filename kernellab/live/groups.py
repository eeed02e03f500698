"""Labels as groups that a picture can tell apart, and where a model predicts them."""

import math
import numbers
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from kernellab import inputs
from kernellab.inputs import Array
from kernellab.live.axes import LARGEST, ROUND_OFF, drawable, round_step, written
from kernellab.live.scene import Axis, Line, Mark, Points, Shape
from kernellab.live.shapes import above, between, contour

#: With four shapes, five colours give twenty different symbols.
COLORS = ("blue", "orange", "green", "purple", "sky")
MOST_CLASSES = 20
RAMP = ("ink", "purple", "blue", "sky", "green", "orange")  #: From low to high.
SIDE, FINER = 101, 5  #: Grid points on each axis, and how much finer where the class changes.
SHADE = 0.16


@dataclass(frozen=True)
class Groups:
    """Each group's name and colour, and either its class or the edges of its band."""

    names: list[str]
    colors: list[str]
    classes: list[Any] | None = None
    edges: list[float] | None = None

    def index(self, labels: NDArray[Any]) -> NDArray[np.intp]:
        """The number of each label's group, or −1 if it has none."""
        if self.classes is None:
            return np.digitize(labels.astype(float), np.array(self.edges)[1:-1])
        place = {label: i for i, label in enumerate(self.classes)}
        return np.array([place.get(label, -1) for label in labels.tolist()], dtype=np.intp)

    def points(self, x: Array, y: Array, labels: NDArray[Any]) -> list[Points]:
        index, shapes, size = self.index(labels), get_args(Shape), symbol_size(len(x))
        return [
            Points(x[index == i], y[index == i], color=c, shape=shapes[i % 4], size=size, label=n)
            for i, (n, c) in enumerate(zip(self.names, self.colors, strict=True))
        ]


def symbol_size(count: int) -> float:
    return 7 if count <= 400 else 5 if count <= 3000 else 3


def are_classes(labels: NDArray[Any], places: bool = False) -> bool:
    """Whether these name classes: words do, two numbers, or a few whole ones but not places."""
    distinct = set(labels.tolist())
    if not all(isinstance(label, numbers.Real | np.bool_) for label in distinct):
        return True
    whole = all(float(label).is_integer() for label in distinct)
    return len(distinct) <= 2 or (whole and not places and len(distinct) <= MOST_CLASSES)


def grouped(labels: NDArray[Any], as_classes: bool) -> Groups:
    return _classes(labels) if as_classes else _bands(inputs.as_vector(labels, "the labels"))


def _classes(labels: NDArray[Any]) -> Groups:
    """A group for each distinct label. Of two, the greater comes first: +1 is blue in the book."""
    distinct = set(labels.tolist())
    inputs.at_most(len(distinct), MOST_CLASSES, "classes", "Merge some, or draw a few at a time")
    numeric = {label for label in distinct if isinstance(label, numbers.Real)}
    ordered = [*sorted(numeric), *sorted(distinct - numeric, key=str)]
    ordered = ordered[::-1] if len(ordered) == 2 else ordered
    colors = [COLORS[i % len(COLORS)] for i in range(len(ordered))]
    return Groups([_name(label) for label in ordered], colors, classes=ordered)


def _bands(values: Array) -> Groups:
    """Up to six bands of equal width, between round numbers, that hold ``values``."""
    low, high = float(drawable(values, "the labels").min()), float(values.max())
    if high - low <= ROUND_OFF * abs(low) + 1 / LARGEST:
        high = low + (abs(low) or 1)
    step = round_step((high - low) / 6)
    if math.ceil(high / step) - math.floor(low / step) > 6:
        step = round_step(1.5 * step)
    edges = [i * step for i in range(math.floor(low / step), math.ceil(high / step) + 1)]
    names = [f"{start} to {end}" for start, end in pairwise(written(edges, step))]
    return Groups(names, list(RAMP[-len(names) :]), edges=edges)


def _name(label: Any) -> str:
    if isinstance(label, numbers.Real) and not isinstance(label, bool):
        return str(label).removesuffix(".0").replace("-", "−")
    return str(label) or "''"


class Fitted:
    """A model beside the table X of its ``points``, and their ``labels`` if those are known."""

    def __init__(self, model: Any, X: Any, points: Array, labels: NDArray[Any] | None) -> None:
        if isinstance(model, type) or not hasattr(model, "predict"):
            raise TypeError(f"boundary needs a fitted model, with a predict method, not {model!r}.")
        self.model, self.table, self.labels, self.flat = model, X, labels, points.shape[1] == 1
        self.predicted = self._ask("predict", points[:, 0], points[:, -1]).astype(object)
        known = np.array(getattr(model, "classes_", []), dtype=object)
        given = self.predicted if labels is None else labels
        # A detector of outliers has no `classes_`, but its answers are not floats either.
        floats = np.asarray(self.predicted.tolist()).dtype.kind == "f"
        self.classifies = bool(known.size) or (not floats and are_classes(self.predicted))
        if self.classifies:
            if not known.size and set(self.predicted.tolist()) <= {-1, 1}:
                known = np.array([-1, 1], dtype=object)  # though the points may get only one
            self.groups = grouped(np.r_[known, self.predicted, given], as_classes=True)
        else:
            inputs.as_vector(given, "y")
            self.groups = grouped(given, as_classes=len(set(given.tolist())) == 2 and not self.flat)

    def score(self) -> str:
        if self.labels is None:
            return ""
        if self.classifies:
            right = int((self.predicted == self.labels).sum())
            return f"{right} of these {len(self.labels)} points are classified correctly."
        errors = (self.predicted - self.labels).astype(float)
        error = np.hypot.reduce(errors, initial=0) / np.sqrt(len(errors))
        return f"The root mean square error at these points is {error:.3g}."

    def marks(self, x: Axis, y: Axis) -> list[Mark]:
        """A regressor's curve or bands; a classifier's regions and the boundaries between them."""
        u, v = np.linspace(x.low, x.high, SIDE), np.linspace(y.low, y.high, SIDE)
        classes = self.groups.classes
        if self.flat and not self.classifies:
            t = np.linspace(x.low, x.high, FINER * SIDE)
            return [Line(t, self._ask("predict", t, t), color="orange", label="prediction")]
        if classes is None:
            return self._bands(u, v, self._grid("predict", u, v))
        if not self.classifies:  # regression on two labels: the boundary is halfway between them
            return _two_sides(u, v, self._grid("predict", u, v), sum(classes) / 2, margins=False)
        own = list(getattr(self.model, "classes_", [-1, 1]))
        if own == classes[::-1] and len(own) == 2 and hasattr(self.model, "decision_function"):
            margins = hasattr(self.model, "support_") and hasattr(self.model, "classes_")
            return _two_sides(u, v, self._grid("decision_function", u, v), 0, margins)
        return self._territories(u, v)

    def _ask(self, method: str, u: Array, v: Array) -> NDArray[Any]:
        """One answer for each place (u, v), asked in the kind of table that X is."""
        columns, names = [u] if self.flat else [u, v], inputs.column_names(self.table)
        named = dict(zip(names or (), columns, strict=False))
        table = type(self.table)(named) if named else np.column_stack(columns)
        answers = np.asarray(getattr(self.model, method)(table))
        if answers.size != len(u):
            cause = f"boundary draws one prediction for each point, not shape {answers.shape}"
            raise ValueError(f"{cause} for {len(u)} points: fit the model to one target.")
        return answers.ravel()

    def _grid(self, method: str, u: Array, v: Array) -> NDArray[Any]:
        """F[i, j] is the answer at (u[j], v[i])."""
        return self._ask(method, np.tile(u, len(v)), np.repeat(v, len(u))).reshape(len(v), len(u))

    def _bands(self, u: Array, v: Array, F: Array) -> list[Mark]:
        """Each band in its group's colour. Where F is beyond them all, the panel stays white."""
        edges = np.array(self.groups.edges)
        edges[[0, -1]] += 1e-9 * (edges[1] - edges[0]) * np.array([-1, 1])
        levels = [(edge, f"prediction {edge:g}") for edge in self.groups.edges or ()]
        bands = zip(edges, edges[1:], self.groups.colors, strict=False)
        return [
            *[between(u, v, F, low, high, color=color, opacity=0.25) for low, high, color in bands],
            *[contour(u, v, F, at, color="grey", width=1, name=name) for at, name in levels],
        ]

    def _territories(self, u: Array, v: Array) -> list[Mark]:
        """A class has no slope to interpolate: cells whose corners differ are asked more finely."""
        index = self.groups.index(self._grid("predict", u, v).ravel()).reshape(SIDE, SIDE)
        corner = index[:-1, :-1]
        mixed = (corner != index[1:, :-1]) | (corner != index[:-1, 1:]) | (corner != index[1:, 1:])
        cell = np.minimum(np.arange(FINER * (SIDE - 1) + 1) // FINER, SIDE - 2)
        u, v = np.linspace(u[0], u[-1], len(cell)), np.linspace(v[0], v[-1], len(cell))
        fine, (rows, columns) = corner[np.ix_(cell, cell)], np.nonzero(mixed[np.ix_(cell, cell)])
        if len(rows):
            fine[rows, columns] = self.groups.index(self._ask("predict", u[columns], v[rows]))
        insides = [(fine == i).astype(float) for i in range(len(self.groups.colors))]
        shaded = zip(insides, self.groups.colors, strict=True)
        return [
            *[above(u, v, inside, 0.5, color=color, opacity=SHADE) for inside, color in shaded],
            *[
                contour(u, v, inside, 0.5, color="ink", width=1, name="borders")
                for inside in insides[1:]
            ],
        ]


def _two_sides(u: Array, v: Array, F: Array, level: float, margins: bool) -> list[Mark]:
    """Blue where F is above ``level`` and orange below; ``margins`` adds the curves F = ±1."""
    dashed: dict[str, Any] = {"color": "grey", "width": 1, "dash": "dashed", "label": "f = ±1"}
    return [
        above(u, v, F, level, opacity=SHADE),
        between(u, v, F, -np.inf, level, color="orange", opacity=SHADE),
        *[
            contour(u, v, F, side, name=f"f = {_name(side)}", **dashed)
            for side in (1, -1)
            if margins
        ],
        contour(u, v, F, level, color="ink", name="the boundary"),
    ]
