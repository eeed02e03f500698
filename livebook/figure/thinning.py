"""Scenes at the precision of a screen, which compress to a tenth of their size."""

import base64
from typing import Any

import numpy as np

#: An axis is cut into this many units, so a mark is within a quarter of a pixel on any screen.
PARTS = 4096
SHADES = 255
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
        limit = mark["limit"]
        values = _unpacked(mark["values"]).clip(-limit, limit)
        return {**mark, "values": _steps(values, limit / SHADES, log=False)}
    return {**mark, **{side: _along(_unpacked(mark[side]), panel[side]) for side in "xy"}}


def _along(values: np.ndarray, axis: Data) -> Data:
    ends = np.array([axis["low"], axis["high"]], dtype=float)
    if axis["log"]:  # on which zero and less lie far beyond the small end
        values, ends = np.log10(np.maximum(values, 1e-300)), np.log10(ends)
    span = np.ptp(ends)
    nearby = values.clip(ends.min() - 1e5 * span, ends.max() + 1e5 * span)
    return _steps(nearby, span / PARTS, axis["log"])


def _steps(values: np.ndarray, unit: float, log: bool) -> Data:
    steps = np.diff(np.rint(values.ravel() / unit).astype(np.int64), prepend=0)
    return {"shape": values.shape, "steps": steps.tolist(), "unit": float(unit), "log": log}


def _unpacked(array: Data) -> np.ndarray:
    return np.frombuffer(base64.b64decode(array["float64"])).reshape(array["shape"])
