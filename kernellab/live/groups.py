"""Labels as groups that a picture can tell apart: classes, or bands of a continuous target."""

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
from kernellab.live.scene import Points, Shape

#: With four shapes, five colours give twenty different symbols.
COLORS = ("blue", "orange", "green", "purple", "sky")
MOST_CLASSES = 20
RAMP = ("ink", "purple", "blue", "sky", "green", "orange")  #: From low to high.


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
        """A mark for each group, with its own colour and shape."""
        index, shapes, size = self.index(labels), get_args(Shape), symbol_size(len(x))
        return [
            Points(x[index == i], y[index == i], color=c, shape=shapes[i % 4], size=size, label=n)
            for i, (n, c) in enumerate(zip(self.names, self.colors, strict=True))
        ]


def symbol_size(count: int) -> float:
    return 7 if count <= 400 else 5 if count <= 3000 else 3


def as_labels(labels: Any, name: str, length: int) -> NDArray[Any]:
    """One label for each of ``length`` points: a flat array of Python objects, none missing."""
    found = np.array(labels, dtype=object)
    if found.ndim == 0 or found.size != len(found):
        raise ValueError(f"{name} must hold one label for each point, but has shape {found.shape}.")
    inputs.same_length(name, len(found), length)
    for row, label in enumerate(found.flat):
        if inputs.is_missing(label):
            raise ValueError(f"There is a missing value in {name}, row {row}: drop or replace it.")
    return found.ravel()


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
