"""Settings that try a figure out: its controls' ends, their corners, and random values."""

import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from kernellab.live import Choice, Figure, Handles, Slider, Word
from kernellab.live.controls import Control

Settings = dict[str, Any]
#: Special in TeX, HTML or a link, and beyond ASCII.
ODD_CHARACTERS = '$<b>&$ é%σ\\"#=+_'


def extremes(control: Control) -> list[Any]:
    """A slider's ends; every option; odd words; the fewest and most points, piled up and spread."""
    if isinstance(control, Slider):
        return [control.low, control.high]
    if isinstance(control, Choice):
        return list(control.options)
    if isinstance(control, Word):
        return ["", "W" * control.longest, ODD_CHARACTERS[: control.longest]]
    fewest, most = control.limits
    low, high = np.transpose([control.x, control.y])
    spread = np.random.default_rng(0).uniform(low, high, (most, 2))
    return [np.tile(low, (fewest, 1)), np.tile(high, (most, 1)), spread]


def ends(figure: Figure) -> Iterator[Settings]:
    """One control at an extreme, the others at their defaults."""
    for name, control in figure.controls.items():
        yield from ({name: value} for value in extremes(control))


def corners(figure: Figure) -> Iterator[Settings]:
    """Every control at an extreme, in every combination."""
    for values in itertools.product(*map(extremes, figure.controls.values())):
        yield dict(zip(figure.controls, values, strict=True))


def random_value(control: Control, rng: np.random.Generator) -> Any:
    """A value drawn evenly from the control's range."""
    if isinstance(control, Choice):
        return control.options[int(rng.integers(len(control.options)))]
    if isinstance(control, Word):
        letters = sorted({*control.default, *"act"})
        return "".join(rng.choice(letters, rng.integers(control.longest, endpoint=True)))
    if isinstance(control, Handles):
        count = int(rng.integers(*control.limits, endpoint=True))
        low, high = np.transpose([control.x, control.y])
        return rng.uniform(low, high, (count, 2)).tolist()
    if control.log:
        return float(np.exp(rng.uniform(np.log(control.low), np.log(control.high))))
    value = rng.uniform(control.low, control.high)
    if control.step:
        value = control.low + control.step * round((value - control.low) / control.step)
    return min(value, control.high)
