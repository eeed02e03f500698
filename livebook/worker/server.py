"""Answer a page's requests: draw a figure, judge a goal, run a cell. Both ways it is JSON."""

import json
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from kernellab.live import Figure

from .advice import explain_error
from .describe import as_figure, describe, packed
from .goals import judge
from .needs import Cell, needed
from .shell import Shell


class Server:
    """``send`` takes each piece of a cell's output as soon as there is one."""

    def __init__(self, send: Callable[[str], None]) -> None:
        self.send = send
        self.shell = Shell(self._report)
        self.folder = Path.cwd()
        #: Figures made by cells, under the cells down to theirs, each with variables of its own.
        self.made: dict[tuple[Cell, ...], list[Figure]] = {}
        #: The same for the cell that was run last, whose variables last until the next run.
        self.latest: dict[tuple[Cell, ...], list[Figure]] = {}
        self.cells: tuple[Cell, ...] = ()

    def answer(self, message: str) -> str:
        """Carry out one request. Raises MemoryError if this Python should be replaced."""
        request = json.loads(message)
        if request["action"] == "draw":
            return self._draw(request["origin"], request["values"])
        if request["action"] == "judge":
            return json.dumps(judge(request["test"], request["values"]))
        self.cells = *above, cell = _cells(request["cells"])
        self.latest.clear()
        return json.dumps({"ok": self.shell.run(above, cell)})

    def store(self, name: str, content: bytes | None) -> None:
        """Put a reader's file where their cells find it by its name, or take it away."""
        # If no file can have that name, the cell that reads it says so. To fail here would
        # restart Python, which is handed the same file again.
        with suppress(OSError, ValueError):
            file = self.folder / Path(name).name
            if content is None:
                file.unlink()
            else:
                file.write_bytes(content)
        self.shell.forget()
        self.made.clear()

    def _draw(self, origin: dict[str, Any], values: dict[str, Any]) -> str:
        try:
            figure = self._find(origin)
            with warnings.catch_warnings(record=True, action="always") as caught:
                scene = packed(figure(**values), figure.description)
            notes = list(dict.fromkeys(str(warning.message) for warning in caught or []))
            return json.dumps({"scene": scene, "warnings": notes}, allow_nan=False)
        except MemoryError:
            raise
        except Exception as error:
            return json.dumps({"error": explain_error(error).splitlines()[0]})

    def _find(self, origin: dict[str, Any]) -> Figure:
        if "address" in origin:
            module, name = origin["address"].split(":")
            figure: Figure = getattr(import_module(module), name)
            return figure
        cells, nth = _cells(origin["cells"]), int(origin["nth"])
        if nth < len(self.latest.get(cells, [])):
            return self.latest[cells][nth]
        if len(self.made.get(cells, [])) <= nth:
            self.made[cells] = _make(cells)
        return self.made[cells][nth]

    def _report(self, cell: Cell, kind: str, content: Any) -> None:
        cells = self.cells[: self.cells.index(cell) + 1]
        if kind == "start":
            self.shown: list[Figure] = []
            content = [other.index for other in needed(cells[:-1], cell)]
        elif kind == "scene":
            kind, content = "figure", self._describe(as_figure(content), cells) | {"caption": ""}
        elif kind == "figure":
            content = self._describe(content, cells)
        output = {"cell": cell.index, "kind": kind, "content": content}
        self.send(json.dumps(output, allow_nan=False))

    def _describe(self, figure: Figure, cells: tuple[Cell, ...]) -> dict[str, Any]:
        description = describe(figure, figure()) | {"cell": cells[-1].index, "nth": len(self.shown)}
        self.shown.append(figure)
        if cells == self.cells:
            self.latest[cells] = self.shown
        return description


def _cells(sent: list[dict[str, Any]]) -> tuple[Cell, ...]:
    return tuple(Cell(cell["index"], cell["source"], cell.get("exercise", "")) for cell in sent)


def _make(cells: tuple[Cell, ...]) -> list[Figure]:
    """The last cell's figures, from variables of their own, which the reader's cannot disturb."""
    outputs: list[tuple[Cell, str, Any]] = []
    if not Shell(lambda *output: outputs.append(output)).run(cells[:-1], cells[-1]):
        raise RuntimeError(f"A cell that it needs failed: {outputs[-1][2].splitlines()[0]}")
    return [
        as_figure(content) if kind == "scene" else content
        for cell, kind, content in outputs
        if cell == cells[-1] and kind in ("figure", "scene")
    ]
