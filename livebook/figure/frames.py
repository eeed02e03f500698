"""The scenes that a figure shows until Python is up, each for a set of moved controls.

They are the answers of the page's own server, run here in child processes. So a figure that cells
define is found as the page finds it, and one that never returns can be stopped.
"""

import gzip
import json
import multiprocessing
import threading
from collections.abc import Callable, Sequence
from functools import cache
from multiprocessing.pool import Pool
from pathlib import Path

from sphinx.util import logging

from livebook.figure import drawing, named
from livebook.figure.thinning import Data
from livebook.paths import PACKAGE
from livebook.python import archives

LOG = logging.getLogger(__name__)
#: A slider's round values with frames lie at least 1/PARTS of its track apart.
PARTS = 24
#: A setting that takes more seconds than this gets no frame. One that the text names has longer.
PATIENCE, NAMED_PATIENCE = 5, 60


def plan(
    folder: Path,
    anchor: str,
    figure: Data,
    cells: list[Data],
    settings: list[Data],
    linked: Sequence[Data] = (),
) -> tuple[Path, Callable[[], None]]:
    """The file for a figure's frames, and the job that writes it.

    ``settings`` are the named ones, and links set the figure to the ``linked`` ones in one step.
    The file's name comes from all that it is made from, so one that is there is not made again.
    """
    above = [cell for cell in cells if cell["index"] <= figure["cell"]]
    address = figure["address"]
    origin = {"address": address} if address else {"cells": above, "nth": figure["nth"]}
    recipe = json.dumps([_code(), origin, figure["controls"], figure["scene"], settings, linked])
    file = folder / f"{anchor}-{archives.digest({recipe: b''})}.bin"

    def write() -> None:
        folder.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_suffix(".part")
        unfinished.write_bytes(_packed(*_frames(origin, figure, settings, linked)))
        unfinished.replace(file)

    return file, write


def narrow(whole: Path, file: Path, figure: Data, settings: list[Data], linked: list[Data]) -> None:
    """Write as ``file`` those frames of ``whole`` that fewer ``linked`` settings call for."""
    content = json.loads(gzip.decompress(whole.read_bytes()))
    wanted = [*_one_moved(figure["controls"], settings), *named.on_the_way(settings), *linked]
    frames = [frame for frame in content["frames"] if frame["moved"] in wanted]
    for panel in (panel for frame in frames for panel in frame["panels"]):
        panel["marks"] = [content["marks"][place] for place in panel["marks"]]
    file.write_bytes(_packed(frames, content["faults"]))


def summary(file: Path) -> Data:
    """The settings that it shows, the named ones that failed, and its longest read-out's length."""
    content = json.loads(gzip.decompress(file.read_bytes()))
    return {
        "settings": [frame["moved"] for frame in content["frames"]],
        "faults": content["faults"],
        "letters": max((len(frame["readout"]) for frame in content["frames"]), default=0),
    }


class Child(threading.local):
    """A process that draws: one for each thread, started when it is first needed."""

    pool: Pool | None = None

    def draw(self, origin: Data, defaults: Data, moved: Data, seconds: int) -> Data:
        """A thinned scene and its warnings, or an error."""
        # A fork would copy the locks that the other threads hold.
        self.pool = self.pool or multiprocessing.get_context("spawn").Pool(1)
        self.pool.apply(drawing.prepare, [json.dumps(origin), json.dumps(defaults)])
        try:
            return self.pool.apply_async(drawing.answer, [origin, defaults | moved]).get(seconds)
        except multiprocessing.TimeoutError:
            self.pool.terminate()
            self.pool = None
            return {"error": f"It took over {seconds} seconds."}


CHILD = Child()


def _frames(
    origin: Data, figure: Data, settings: list[Data], linked: Sequence[Data]
) -> tuple[list[Data], list[str]]:
    """The frames, and why each named setting that has none has none."""
    controls, ways = figure["controls"], [*named.on_the_way(settings), *linked]
    defaults = {control["name"]: control["default"] for control in controls}
    frames, faults = [], []
    for moved in named.distinct([*_one_moved(controls, settings), *ways]):
        reply = CHILD.draw(origin, defaults, moved, NAMED_PATIENCE if moved in ways else PATIENCE)
        if "error" not in reply:
            frames.append({"moved": moved, **reply["scene"], "warnings": reply["warnings"]})
            continue
        fault = f"there is no frame at {json.dumps(moved, ensure_ascii=False)}. {reply['error']}"
        if moved in [*settings, *linked]:
            faults.append(fault)
        else:
            LOG.info(f"{figure['key']}: {fault}")
    return frames, faults


def _one_moved(controls: list[Data], settings: list[Data]) -> list[Data]:
    """Each slider at its rests, and each choice at its options."""
    return [
        {control["name"]: value}
        for control in controls
        for value in (
            named.rests(control, settings, PARTS)
            if control["kind"] == "slider"
            else control.get("options", [])
        )
        if value != control["default"]
    ]


def _packed(frames: list[Data], faults: list[str]) -> bytes:
    """Gzipped JSON, in which a mark that many frames share stands once."""
    places: dict[str, int] = {}
    for frame in frames:
        for panel in frame["panels"]:
            panel["marks"] = [places.setdefault(_json(m), len(places)) for m in panel["marks"]]
    text = f'{{"frames":{_json(frames)},"faults":{_json(faults)},"marks":[{",".join(places)}]}}'
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


@cache
def _code() -> str:
    """A digest of the code that makes frames."""
    files = [
        *archives.kernellab_files().values(),
        *sorted(PACKAGE.glob("figure/*.py")),
        *sorted(PACKAGE.glob("worker/*.py")),
    ]
    return archives.digest({str(place): file.read_bytes() for place, file in enumerate(files)})
