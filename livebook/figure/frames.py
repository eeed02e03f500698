"""The scenes that a figure shows until Python is up: one control moved, the rest left alone.

They are the answers of the page's own server, run here in child processes. So a figure that cells
define is found as the page finds it, and one that never returns can be stopped.
"""

import gzip
import json
import multiprocessing
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from multiprocessing.pool import Pool
from pathlib import Path
from typing import Any

from sphinx.util import logging

from kernellab.live import Slider
from kernellab.live.controls import round_values
from livebook.figure import drawing
from livebook.figure.thinning import Data
from livebook.paths import PACKAGE
from livebook.python import archives

LOG = logging.getLogger(__name__)
#: A slider's frames lie at least 1/PARTS of its track apart.
PARTS = 24
#: A setting that takes more seconds than this gets no frame.
PATIENCE = 5


def plan(
    folder: Path, anchor: str, figure: Data, cells: list[Data]
) -> tuple[Path, Callable[[], None]]:
    """The file for a figure's frames, and the job that writes it.

    The file is named after all that it is made from, so one that is there need not be made again.
    """
    above = [cell for cell in cells if cell["index"] <= figure["cell"]]
    address = figure["address"]
    origin = {"address": address} if address else {"cells": above, "nth": figure["nth"]}
    recipe = json.dumps([_code(), origin, figure["controls"], figure["scene"]])
    file = folder / f"{anchor}-{archives.digest({recipe: b''})}.bin"

    def write() -> None:
        folder.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_suffix(".part")
        unfinished.write_bytes(_packed(list(_frames(origin, figure))))
        unfinished.replace(file)

    return file, write


def summary(file: Path) -> Data:
    """The values that the file can show for each control, and its longest read-out's letters."""
    values, letters = defaultdict(list), 0
    for frame in json.loads(gzip.decompress(file.read_bytes()))["frames"]:
        values[frame["name"]].append(frame["value"])
        letters = max(letters, len(frame["readout"]))
    return {"values": values, "letters": letters}


class Child(threading.local):
    """A process that draws: one for each thread, started when it is first needed."""

    pool: Pool | None = None

    def draw(self, origin: Data, defaults: Data, moved: Data) -> Data:
        """A thinned scene and its warnings, or an error."""
        # A fork would copy the locks that the other threads hold.
        self.pool = self.pool or multiprocessing.get_context("spawn").Pool(1)
        self.pool.apply(drawing.prepare, [json.dumps(origin), json.dumps(defaults)])
        try:
            return self.pool.apply_async(drawing.answer, [origin, defaults | moved]).get(PATIENCE)
        except multiprocessing.TimeoutError:
            self.pool.terminate()
            self.pool = None
            return {"error": f"It took over {PATIENCE} seconds."}


CHILD = Child()


def _frames(origin: Data, figure: Data) -> Iterator[Data]:
    defaults = {control["name"]: control["default"] for control in figure["controls"]}
    for control in figure["controls"]:
        name = control["name"]
        for value in _settings(control):
            reply = CHILD.draw(origin, defaults, {name: value})
            if "error" in reply:
                LOG.info(f"{figure['key']} has no frame at {name} = {value}. {reply['error']}")
            else:
                yield {
                    "name": name,
                    "value": value,
                    **reply["scene"],
                    "warnings": reply["warnings"],
                }


def _settings(control: Data) -> list[Any]:
    if control["kind"] == "slider":
        given = {key: control[key] for key in ("low", "high", "default", "log", "step", "stops")}
        return round_values(Slider(**given), PARTS)
    return list(control.get("options", []))


def _packed(frames: list[Data]) -> bytes:
    """Gzipped JSON, in which a mark that many frames share stands once."""
    places: dict[str, int] = {}
    for frame in frames:
        for panel in frame["panels"]:
            panel["marks"] = [places.setdefault(_json(m), len(places)) for m in panel["marks"]]
    text = f'{{"frames":{_json(frames)},"marks":[{",".join(places)}]}}'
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
