"""Run cells as a notebook would, and report what each prints, shows or raises."""

import ast
import builtins
import inspect
import io
import linecache
import re
import sys
import types
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from contextvars import Context
from typing import Any

from kernellab.exercises.checker import Verdict
from kernellab.live import Figure, Scene

from .advice import explain_error, show_warning
from .checkpoints import Checkpoint, libraries_restored, unseed
from .integers import HELPERS, widen
from .needs import Cell, needed

#: Receives a cell, the kind of its output and the output. static/cell/types.d.ts lists them.
Report = Callable[[Cell, str, Any], None]
#: Characters of output for each run of a cell, so that an endless loop cannot flood the page.
LIMIT = 20_000
HELP = re.compile(r"^(?:(\?\??)([\w.]+)|([\w.]+)(\?\??))[ \t]*$", re.MULTILINE)


class Shell:
    """Runs a cell as if Python had just started and run only the cells that it needs."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.main = types.ModuleType("__main__")
        ours = {"display": self._show, "input": _no_input, "__explain__": _explain}
        self.empty = vars(self.main) | {"__builtins__": vars(builtins) | HELPERS | ours}
        #: One for each cell of the last run, up to the first that failed.
        self.checkpoints: list[Checkpoint] = []

    def forget(self) -> None:
        """Let no cell count as run, since something that they may read has changed."""
        self.checkpoints = []

    def run(self, above: Sequence[Cell], cell: Cell) -> bool:
        """Run ``cell``, after those of the cells above that it needs. False if one fails.

        Another exercise's answer may fail: what it had defined by then is there to use.
        """
        cells = [*needed(above, cell), cell]
        context = self._rewind(cells[:-1])
        ran, flawless = True, True
        with libraries_restored(cells) as undone:
            for other in cells[len(self.checkpoints) :]:
                flawless &= (ran := context.run(self._run_one, other))
                if flawless:
                    self.checkpoints.append(Checkpoint(other, vars(self.main), context))
                elif not (ran or other.foreign_to(cell)):
                    break
        if undone:
            self.forget()
        return ran

    def _rewind(self, cells: Sequence[Cell]) -> Context:
        """Go back to the last checkpoint that lies on the way through ``cells``."""
        kept = self.checkpoints
        while kept and not ([at.cell for at in kept] == cells[: len(kept)] and kept[-1].intact):
            kept.pop()
        vars(self.main).clear()
        vars(self.main).update(kept[-1].variables if kept else self.empty)
        if kept:
            return kept[-1].context.copy()
        unseed()
        return Context()

    def _run_one(self, cell: Cell) -> bool:
        self.cell, self.room = cell, LIMIT
        self.report(cell, "start", "")
        sys.modules["__main__"] = self.main  # dataclasses and pickle look there
        with (
            redirect_stdout(_Stream(lambda text: self._print("text", text))),
            redirect_stderr(_Stream(lambda text: self._print("warning", text))),
            warnings.catch_warnings(action="default"),
        ):
            warnings.showwarning = show_warning
            try:
                self._execute(cell)
            except MemoryError as error:
                vars(self.main).clear()  # to make room for the message
                self.forget()
                self.report(cell, "error", explain_error(error))
                raise  # and the page replaces this Python
            except BaseException as error:
                self.report(cell, "error", explain_error(error))
                return False
        return True

    def _execute(self, cell: Cell) -> None:
        file = f"<cell {cell.index}>"
        linecache.cache[file] = (len(cell.source), None, cell.source.splitlines(True), file)
        try:
            tree = ast.parse(cell.source, file)
        except SyntaxError:  # perhaps only ``name?``
            tree = ast.parse(HELP.sub(_help_call, cell.source), file)
        widen(tree)
        last = tree.body[-1] if tree.body else None
        shown = isinstance(last, ast.Expr) and not cell.source.rstrip().endswith(";")
        body = tree.body[:-1] if shown else tree.body
        exec(compile(ast.Module(body, []), file, "exec"), vars(self.main))
        if shown and isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), file, "eval"), vars(self.main))
            if value is not None:
                self._show(value)

    def _show(self, *values: object) -> None:
        for value in values:
            if isinstance(value, Figure):
                self.report(self.cell, "figure", value)
            elif isinstance(value, Verdict):
                self.report(self.cell, "passed" if value.passed else "text", f"{value!r}\n")
            elif isinstance(scene := getattr(value, "scene", value), Scene):
                if scene is not value and repr(value) != scene.readout:
                    print(repr(value))
                self.report(self.cell, "scene", scene)
            else:
                print(repr(value))

    def _print(self, kind: str, text: str) -> None:
        if self.room >= 0 and text:
            self.report(self.cell, kind, text[: self.room])
            self.room -= max(len(text), 10)  # many small pieces are as slow as a long text
            if self.room < 0:
                self.report(self.cell, "warning", "Output is cut here.")


class _Stream(io.StringIO):
    def __init__(self, receive: Callable[[str], None]) -> None:
        super().__init__()
        self.receive = receive

    def write(self, text: str) -> int:
        self.receive(text)
        return len(text)

    def flush(self) -> None:
        pass


def _help_call(match: re.Match[str]) -> str:
    return f"__explain__({match[2] or match[3]}, source={(match[1] or match[4]) == '??'})"


def _explain(thing: Any, source: bool) -> None:
    """What ``thing?`` and ``thing??`` print."""
    thing = thing.function if isinstance(thing, Figure) else thing
    if source:
        for holder in (thing, type(thing)):
            try:
                return print(inspect.getsource(holder))
            except (OSError, TypeError):
                continue
    try:
        print(f"{thing.__name__}{inspect.signature(thing)}\n")
    except (AttributeError, TypeError, ValueError):
        print(f"{type(thing).__name__}\n")
    return print(inspect.getdoc(thing) or "It has no docstring.")


def _no_input(prompt: str = "") -> str:
    raise RuntimeError("input() does not work in the page: put the value in the cell instead.")
