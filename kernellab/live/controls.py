"""What a reader can move. A control describes its values, and checks any value offered to it."""

import math
import numbers
from bisect import bisect
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Slider:
    """A number from ``low`` to ``high``. With ``step=1`` (any int) the figure receives an int.

    If only some values mean something, list them as ``stops``: any other stands for the nearest.
    """

    low: float
    high: float
    default: float
    _: KW_ONLY
    log: bool = False
    step: float | None = None
    stops: Sequence[float] | None = None
    label: str = ""

    def __post_init__(self) -> None:
        if not -np.inf < self.low < self.high < np.inf:
            raise ValueError(f"A slider needs finite low < high, not {self.low} and {self.high}.")
        if self.log and (self.low <= 0 or self.step is not None):
            raise ValueError("A logarithmic slider needs low > 0, and takes no step.")
        if self.step is not None and not self.step > 0:
            raise ValueError(f"A slider's step must be positive, not {self.step}.")
        if self.stops is not None:
            stops = tuple(np.unique(self.stops).tolist())
            if self.step is not None or stops[:1] + stops[-1:] != (self.low, self.high):
                raise ValueError("A slider's stops must run from low to high, and take no step.")
            object.__setattr__(self, "stops", stops)
            object.__setattr__(self, "default", self.check(self.default))
        self.check(self.default)

    @property
    def whole(self) -> bool:
        """Whether the values are whole numbers."""
        return isinstance(self.step, int) and self.low == int(self.low)

    def check(self, value: Any) -> float:
        """The value as the figure receives it, or an error."""
        name = self.label or "The value"
        given = float(value) if isinstance(value, numbers.Real) else math.nan
        inside = float(min(max(given, self.low), self.high))
        # A slider's own arithmetic, such as 10 ** log10(high), can pass an end by round-off.
        if not math.isclose(given, inside):
            raise ValueError(f"{name} must lie from {self.low:g} to {self.high:g}, not {value!r}.")
        if self.stops:
            place = np.log if self.log else np.asarray
            return self.stops[int(np.abs(place(self.stops) - place(inside)).argmin())]
        if self.whole and not inside.is_integer():
            raise ValueError(f"{name} must be a whole number, not {value!r}.")
        return int(inside) if self.whole else inside


@dataclass(frozen=True)
class Choice:
    """One of a few names; the first is the default unless another is given."""

    options: Sequence[str]
    default: str = ""
    _: KW_ONLY
    label: str = ""

    def __post_init__(self) -> None:
        options = tuple(self.options)
        if isinstance(self.options, str) or {type(option) for option in options} != {str}:
            raise ValueError(f"A choice needs a list of names, not {self.options!r}.")
        object.__setattr__(self, "options", options)
        object.__setattr__(self, "default", self.check(self.default or options[0]))

    def check(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.options:
            name = self.label or "The value"
            raise ValueError(f"{name} must be one of {list(self.options)}, not {value!r}.")
        return value


@dataclass(frozen=True)
class Word:
    """A short text that the reader types: up to ``longest`` printable characters, or none."""

    default: str
    _: KW_ONLY
    longest: int = 12
    label: str = ""

    def __post_init__(self) -> None:
        if type(self.longest) is not int or self.longest < 1:
            raise ValueError(f"longest must be a whole number, at least 1, not {self.longest!r}.")
        self.check(self.default)

    def check(self, value: Any) -> str:
        name = self.label or "The word"
        if not isinstance(value, str):
            raise ValueError(f"{name} must be text, not {value!r}.")
        if len(value) > self.longest:
            raise ValueError(f"{name} may have {self.longest} characters, not {len(value)}.")
        if not value.isprintable():
            raise ValueError(f"{name} must have printable characters only, not {value!r}.")
        return value


@dataclass(frozen=True, eq=False)
class Handles:
    """Points that the reader drags in one panel. The figure gets an (n, 2) array and draws them.

    They stay within the ranges ``x`` and ``y``; ``y=(0, 0)`` keeps them on a line. Their number is
    fixed unless ``count=(fewest, most)`` lets the reader add and remove points.
    """

    default: ArrayLike
    _: KW_ONLY
    x: tuple[float, float]
    y: tuple[float, float]
    count: tuple[int, int] | None = None
    panel: int = 0
    label: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "default", self.check(self.default))

    @property
    def limits(self) -> tuple[int, int]:
        """The fewest and the most points."""
        return self.count or (np.size(self.default) // 2,) * 2

    def check(self, value: Any) -> NDArray[np.float64]:
        name = self.label or "The points"
        try:
            points = np.array(value, dtype=np.float64).reshape(len(value), 2)
        except (TypeError, ValueError):
            raise ValueError(f"{name} must be a list of (x, y) pairs, not {value!r}.") from None
        fewest, most = self.limits
        if not fewest <= len(points) <= most:
            raise ValueError(f"{name} must number from {fewest} to {most}, not {len(points)}.")
        low, high = np.transpose([self.x, self.y])
        if not ((low <= points) & (points <= high)).all():
            raise ValueError(f"{name} must have x within {self.x} and y within {self.y}.")
        return points


Control = Slider | Choice | Word | Handles


def round_values(slider: Slider, parts: int = 120) -> list[float]:
    """The ends, the default, and the roundest values that lie 1/``parts`` of the track apart."""
    place = math.log10 if slider.log else float
    gap = 0.999 * (place(slider.high) - place(slider.low)) / parts
    chosen = [slider.low, slider.high]
    for value in sorted(_candidates(slider), key=lambda value: _roughness(value, slider.log)):
        i = bisect(chosen, value)
        if 0 < i < len(chosen):
            below, here, above = map(place, [chosen[i - 1], value, chosen[i]])
            if min(here - below, above - here) >= gap:
                chosen.insert(i, value)
    return sorted({*chosen, slider.default})


def _candidates(slider: Slider) -> Sequence[float]:
    low, high = slider.low, slider.high
    if slider.stops:
        return slider.stops
    if slider.log and high > 3 * low:
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
        return [float(f"{n}e{power - 2}") for power in powers for n in range(100, 1000, 5)]
    unit = 10.0 ** math.floor(math.log10((high - low) / 200))
    # A very fine step must not make millions of them.
    step = slider.step * max(1, round(unit / slider.step)) if slider.step else unit
    start = low if slider.step else math.ceil(low / unit) * unit
    decimals = 6 - math.floor(math.log10(step))
    return [round(start + i * step, decimals) + 0 for i in range(int((high - low) / step) + 1)]


def _roughness(value: float, log: bool) -> tuple[float, int]:
    """How far to the right its last digit stands, and then how odd that digit is."""
    mantissa, power = f"{abs(value):.11e}".split("e")
    digits = mantissa.replace(".", "").rstrip("0")
    if not digits:
        return -math.inf, 0
    order = "152346879" if log and len(digits) == 1 else "524681379"
    return len(digits) - (0 if log else int(power)), order.index(digits[-1])
