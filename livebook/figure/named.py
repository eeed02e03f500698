"""The settings that a chapter's text names, which a figure's cell lists in its metadata.

A setting holds the controls that differ from how the cell opens the figure, and no others.
"""

import itertools
import json
import math
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import parse_qsl

from kernellab.live import Choice, Handles, Slider, Word
from kernellab.live.controls import round_values
from livebook.figure.thinning import Data

#: A round value nearer to a named one than this share of the track gives way to it.
ROOM = 0.999 / 120


def read(declared: Any, controls: list[Data]) -> tuple[list[Data], list[str]]:
    """Every setting that the metadata stands for, and what is wrong with the entries left out."""
    if not isinstance(declared, list) or not all(isinstance(entry, dict) for entry in declared):
        return [], [f'its settings must be a list such as [{{"sigma": 2}}], not {_text(declared)}.']
    settings: list[Data] = []
    faults = []
    for entry in declared:
        try:
            settings += _combinations(entry, {control["name"]: control for control in controls})
        except ValueError as error:
            faults.append(f"the setting {_text(entry)} cannot be reached. {error}")
    return distinct(settings), faults


def in_link(query: str, controls: list[Data]) -> Data:
    """The controls that a link's query moves, or a ValueError."""
    by_name, entry = {control["name"]: control for control in controls}, dict[str, Any]()
    points = {}
    for name, text in parse_qsl(query, keep_blank_values=True)[1:]:
        control = by_name.get(name, {"kind": ""})
        if control["kind"] == "handles":
            pairs = [pair.split(",") for pair in text.split(";") if pair]
            given = {key: control[key] for key in ("default", "x", "y", "count")}
            points[name] = Handles(**given, label=name).check(pairs).tolist()
        else:
            entry[name] = float(text) if control["kind"] == "slider" else text
    return next(_combinations(entry, by_name)) | points


def on_the_way(settings: list[Data]) -> list[Data]:
    """The settings, and each state that a reader passes who moves their controls in any order."""
    return distinct(
        dict(moved)
        for setting in settings
        for count in range(len(setting))
        for moved in itertools.combinations(setting.items(), count + 1)
    )


def distinct(settings: Iterable[Data]) -> list[Data]:
    """Each setting once, and none that moves nothing."""
    return list({frozenset(setting.items()): setting for setting in settings if setting}.values())


def rests(control: Data, settings: list[Data], parts: int = 120) -> list[float]:
    """The values on which a slider rests: round ones, 1/``parts`` apart, and the named ones."""
    slider, name = _slider(control), control["name"]
    named = {setting[name] for setting in settings if name in setting}
    place = math.log10 if slider.log else float
    room = ROOM * (place(slider.high) - place(slider.low))
    clear = [
        value
        for value in round_values(slider, parts)
        if all(abs(place(value) - place(other)) >= room for other in named)
    ]
    return sorted({*named, *clear, slider.low, slider.high, slider.default})


def _combinations(entry: Data, controls: dict[str, Data]) -> Iterator[Data]:
    choices = []
    for name, given in entry.items():
        if name not in controls:
            raise ValueError(f"There is no control {name!r}, only {list(controls)}.")
        if given == []:
            raise ValueError(f"The list for {name} is empty.")
        values = given if isinstance(given, list) else [given]
        choices.append([(name, _checked(controls[name], value)) for value in values])
    for pairs in itertools.product(*choices):
        yield {name: value for name, value in pairs if value != controls[name]["default"]}


def _checked(control: Data, value: Any) -> float | str:
    """The value as the page holds it, or an error."""
    name = control["name"]
    if control["kind"] == "choice":
        return Choice(control["options"], label=name).check(value)
    if control["kind"] == "word":
        return Word("", longest=control["longest"], label=name).check(value)
    if control["kind"] != "slider":
        raise ValueError(f"{name} is a set of points to drag, which a setting cannot move.")
    slider = _slider(control)
    nearest = slider.check(value)
    if slider.step and nearest != slider.default:
        steps = round((nearest - slider.low) / slider.step)
        # The page's steps are decimal, and have none of the round-off of this sum.
        nearest = round(slider.low + steps * slider.step, 9 - math.floor(math.log10(slider.step)))
    # A stop such as 2/3 can be named by the six digits that the page shows.
    if not math.isclose(nearest, value, rel_tol=1e-5):
        raise ValueError(f"{name} cannot rest on {value}: the nearest value is {nearest:g}.")
    return nearest


def _slider(control: Data) -> Slider:
    given = {key: control[key] for key in ("low", "high", "default", "log", "step", "stops")}
    return Slider(**given, label=control["name"])


def _text(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False)
