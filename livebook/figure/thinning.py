"""Scenes at the precision of a screen, which compress to a tenth of their size.

Values are rounded to the very digits that a figure's tables show (kernellab/live/values/scale.js).
To round them a second time there would get some last digits wrong.
"""

import base64
import math
from typing import Any

import numpy as np

#: An axis is cut into this many units or more, and a field's limit into this many shades or more.
PARTS, SHADES = 1900, 99
Data = dict[str, Any]


def thinned(scene: Data) -> Data:
    """A packed scene, with each array as the steps between its values, in whole units."""
    panels = [
        {**panel, "marks": [_mark(mark, panel) for mark in panel["marks"]]}
        for panel in scene["panels"]
    ]
    return {**scene, "panels": panels}


def _mark(mark: Data, panel: Data) -> Data:
    if mark["kind"] == "field":
        beyond = 1.05 * mark["limit"]  # still seen to be off the colour scale
        values = _unpacked(mark["values"]).clip(-beyond, beyond)
        return {**mark, "values": _decimals(values, mark["limit"] / SHADES)}
    return {**mark, **{side: _along(_unpacked(mark[side]), panel[side]) for side in "xy"}}


def _along(values: np.ndarray, axis: Data) -> Data:
    low, high = sorted([axis["low"], axis["high"]])
    if axis["log"]:  # on which zero and less lie far beyond the small end
        digits = 1 + math.ceil(math.log10(PARTS / (math.log(high) - math.log(low))))
        return _significant(np.maximum(values, 1e-300), min(max(digits, 3), 12))
    span = high - low
    return _decimals(values.clip(low - 1e5 * span, high + 1e5 * span), span / PARTS)


def _decimals(values: np.ndarray, most: float) -> Data:
    """In units of a power of ten that is ``most`` or less."""
    unit = float(f"1e{math.floor(math.log10(most))}")
    return _steps(np.trunc(values / unit + np.copysign(0.5, values))) | {"unit": unit}


def _significant(values: np.ndarray, digits: int) -> Data:
    """As places in the list of all numbers with so many ``digits``, where 1 has place 0."""
    power, first = np.floor(np.log10(values)), 10 ** (digits - 1)
    leading = np.floor(values / 10**power * first + 0.5)
    return _steps(9 * first * power + leading - first) | {"digits": digits}


def _steps(counts: np.ndarray) -> Data:
    steps = np.diff(counts.ravel().astype(np.int64), prepend=0)
    return {"shape": counts.shape, "steps": steps.tolist()}


def _unpacked(array: Data) -> np.ndarray:
    return np.frombuffer(base64.b64decode(array["float64"])).reshape(array["shape"])
