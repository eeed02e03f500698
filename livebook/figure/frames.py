"""The scenes that a figure shows until Python is up: one control moved, the rest left alone.

They are the answers of the page's own server, run here in a child process. So a figure that cells
define is found as the page finds it, and one that never returns can be stopped.
"""

import gzip
import json
import multiprocessing
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from multiprocessing.pool import Pool
from pathlib import Path
from typing import Any

from sphinx.util import logging

from kernellab.live import Slider
from kernellab.live.controls import round_values
from livebook.figure.thinning import Data, thinned
from livebook.paths import PACKAGE
from livebook.python import archives
from livebook.worker.server import Server

LOG = logging.getLogger(__name__)
#: A slider's frames lie at least 1/PARTS of its track apart.
PARTS = 24
#: A setting that takes more seconds than this gets no frame.
PATIENCE = 5


def write(folder: Path, figures: dict[str, Data], cells: list[Data]) -> dict[str, Path]:
    """Leave in ``folder`` a file for each of a page's figures, by anchor, and no other.

    A file is named after all that it is made from, so one that is there is not made again.
    """
    files = {}
    with closing(Child()) as child:
        for anchor, figure in figures.items():
            above = [cell for cell in cells if cell["index"] <= figure["cell"]]
            address = figure["address"]
            origin = {"address": address} if address else {"cells": above, "nth": figure["nth"]}
            recipe = json.dumps([_code(), origin, figure["controls"], figure["scene"]])
            file = files[anchor] = folder / f"{anchor}-{archives.digest({recipe: b''})}.bin"
            if not file.exists():
                folder.mkdir(parents=True, exist_ok=True)
                unfinished = file.with_suffix(".part")
                unfinished.write_bytes(_packed(list(_frames(child, origin, figure))))
                unfinished.replace(file)
    for old in set(folder.glob("*.bin")) - set(files.values()):
        old.unlink()
    return files


def summary(file: Path) -> Data:
    """The values that the file can show for each control, and its longest read-out's letters."""
    values, letters = defaultdict(list), 0
    for frame in json.loads(gzip.decompress(file.read_bytes()))["frames"]:
        values[frame["name"]].append(frame["value"])
        letters = max(letters, len(frame["readout"]))
    return {"values": values, "letters": letters}


class Child:
    """A process that draws, started when it is first needed."""

    def __init__(self) -> None:
        self.pool: Pool | None = None

    def draw(self, origin: Data, defaults: Data, moved: Data) -> Data:
        """The server's answer: a scene and warnings, or an error."""
        self.pool = self.pool or multiprocessing.Pool(1)
        self.pool.apply(_prepare, [json.dumps(origin), json.dumps(defaults)])
        try:
            return self.pool.apply_async(_answer, [origin, defaults | moved]).get(PATIENCE)
        except multiprocessing.TimeoutError:
            self.close()
            return {"error": f"It took over {PATIENCE} seconds."}

    def close(self) -> None:
        """End the process."""
        if self.pool:
            self.pool.terminate()
        self.pool = None


def _frames(child: Child, origin: Data, figure: Data) -> Iterator[Data]:
    defaults = {control["name"]: control["default"] for control in figure["controls"]}
    for control in figure["controls"]:
        name = control["name"]
        for value in _settings(control):
            reply = child.draw(origin, defaults, {name: value})
            if "error" in reply:
                LOG.info(f"{figure['key']} has no frame at {name} = {value}. {reply['error']}")
            else:
                scene = thinned(reply["scene"])
                yield {"name": name, "value": value, **scene, "warnings": reply["warnings"]}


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
    files = [*archives.kernellab_files().values(), *sorted(PACKAGE.rglob("*.py"))]
    return archives.digest({str(place): file.read_bytes() for place, file in enumerate(files)})


@cache
def _server() -> Server:
    return Server(lambda _: None)


@cache
def _prepare(origin: str, defaults: str) -> None:
    """The first answer imports the figure or runs its cells, which may take as long as it likes."""
    _answer(json.loads(origin), json.loads(defaults))


def _answer(origin: Data, values: Data) -> Data:
    request = {"action": "draw", "origin": origin, "values": values}
    reply: Data = json.loads(_server().answer(json.dumps(request)))
    return reply
