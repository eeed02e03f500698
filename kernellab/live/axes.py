"""Axes that suit the data, with round numbers along them."""

import math
from collections.abc import Sequence

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array
from kernellab.live.scene import Axis

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
ROUND_OFF = 1e-13  #: Values closer than this share of their size count as constant.
LARGEST = 1e290  #: Sizes beyond this, or its reciprocal, leave the arithmetic of drawing no room.


def round_step(least: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that is ``least`` or more."""
    power = math.floor(math.log10(least))
    steps = (float(f"{digit}e{power}") for digit in (1, 2, 5, 10, 20))
    return next(step for step in steps if step >= least * (1 - 1e-9))


def multiples(step: float, low: float, high: float) -> list[float]:
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [count * step for count in range(first, last + 1)]


def written(places: Sequence[float], step: float) -> list[str]:
    """Multiples of a round ``step`` as text, with just the digits that tell them apart."""
    last = math.floor(math.log10(step) + 1e-9)
    largest = max(map(abs, places), default=0)
    if largest >= 1e-3 and (largest < 1e6 or last < 3):
        return [f"{at:z.{max(-last, 0)}f}".replace("-", "−") for at in places]
    return [_scientific(at, last) for at in places]


def ticks(axis: Axis, most: int) -> dict[float, str]:
    """The axis's own ticks, or round ones that cut it into ``most`` pieces or fewer."""
    low, high = sorted([axis.low, axis.high])
    if isinstance(axis.ticks, dict):
        slack = 1e-9 * (low if axis.log else high - low)
        return {at: text for at, text in axis.ticks.items() if low - slack <= at <= high + slack}
    if axis.log and high >= 10 * low:
        first, last = math.log10(low), math.log10(high)
        if last - first < 2:
            places = [d * 10**p for p in multiples(1.0, first - 1, last) for d in (1, 2, 5)]
        else:
            places = [10**p for p in multiples(math.ceil((last - first) / most), first, last)]
        shown = [at for at in places if low / 1.000001 <= at <= high * 1.000001]
        return {at: f"{at:g}" if 0.00999 < at < 9999 else _scientific(at) for at in shown}
    step = round_step((high - low) / most)
    places = multiples(step, low, high)
    return dict(zip(places, written(places, step), strict=True))


def _scientific(value: float, last: float = math.inf) -> str:
    """As 1.5×10⁶, to the digit worth 10 ** ``last``, or to one digit."""
    if value == 0:
        return "0"
    decimals = max(math.floor(math.log10(abs(value)) + 1e-9) - last, 0)
    digits, power = f"{value:.{decimals}e}".split("e")
    digits = digits.rstrip("0").rstrip(".") if decimals else digits
    factor = digits[:-1] if digits in ("1", "-1") else f"{digits}×"
    return factor.replace("-", "−") + "10" + str(int(power)).translate(SUPERSCRIPTS)


def axis_for(
    values: Array,
    label: str,
    limits: Sequence[float] | None = None,
    log: bool = False,
    margin: float = 0.04,
) -> Axis:
    """An axis between ``limits``, or one that holds ``values`` with a ``margin`` at each end."""
    if limits is not None:
        low, high = _checked(limits, label)
    elif log:
        ends = _range(np.log10(drawable(values, label).clip(1 / LARGEST)), margin, flat=1)
        low, high = (10.0 ** min(max(end, -300), 300) for end in ends)
    else:
        low, high = _range(drawable(values, label), margin)
    span = abs(high - low)
    if log or span > 1e-3 * abs(low):
        return Axis(label, low, high, log)
    # Far from zero, ticks would share most of their digits: the label takes those.
    step, unit = round_step(span / 6), 10.0 ** math.ceil(math.log10(span) + 1)
    places = multiples(step, min(low, high), max(low, high))
    offset = round(low / unit) * unit if span < 1e-5 * abs(low) else 0
    if offset:
        shared = written([abs(offset)], unit)[0]
        label = f"{label} {'−' if offset > 0 else '+'} {shared}"
    texts = written([round((at - offset) / step) * step for at in places], step)
    return Axis(label, low, high, ticks=dict(zip(places, texts, strict=True)))


def counting_axis(names: Sequence[object], label: str, limits: Sequence[float] | None) -> Axis:
    """An axis with a unit of room for each of ``names``, at 0, 1, 2 and so on."""
    low, high = (-0.5, len(names) - 0.5) if limits is None else _checked(limits, label)
    step = 1 if len(names) <= 12 else round(round_step(len(names) / 8))
    return Axis(label, low, high, ticks={i: str(names[i]) for i in range(0, len(names), step)})


def drawable(values: Array, name: str) -> Array:
    """``values``, unless one is too large to draw."""
    if np.abs(values).max(initial=0) > LARGEST:
        raise ValueError(f"Values of {name} beyond {LARGEST:g} are too large to draw: rescale.")
    return values


def _range(values: Array, margin: float, flat: float | None = None) -> tuple[float, float]:
    """Limits around ``values``. Rounded outwards, they change less often under a slider."""
    low, high = float(values.min()), float(values.max())
    size = max(abs(low), abs(high))
    if high - low <= ROUND_OFF * size + 1 / LARGEST:
        half = flat or (size / 2 if size > 1 / LARGEST else 1)
        return low - half, high + half
    if not margin:
        return low, high
    room = margin * (high - low)
    step = round_step(room / 2)
    return math.floor((low - room) / step) * step, math.ceil((high + room) / step) * step


def _checked(limits: Sequence[float], label: str) -> tuple[float, float]:
    name = f"the limits of axis {label!r}"
    if np.shape(limits) != (2,):
        raise ValueError(f"Give {name} as a pair (low, high), not {limits!r}.")
    low, high = drawable(inputs.as_vector(limits, name), name).tolist()
    if abs(high - low) <= ROUND_OFF * abs(low) + 1 / LARGEST:
        raise ValueError(f"The limits of axis {label!r} must differ, but are {low} and {high}.")
    return low, high
