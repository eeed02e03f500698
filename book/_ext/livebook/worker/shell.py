"""Run cells as a notebook would, and report what each prints, shows or raises."""

import ast
import inspect
import io
import linecache
import re
import sys
import types
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from kernellab.exercises.checker import Verdict
from kernellab.live import Figure, Scene

from .advice import explain_error
from .integers import widen
from .needs import Cell, names, needed

#: Receives a cell, the kind of its output and the output. static/cells.d.ts lists the kinds.
Report = Callable[[Cell, str, Any], None]
#: Characters of output for each run of a cell, so that an endless loop cannot flood the page.
LIMIT = 20_000
HELP = re.compile(r"^(?:(\?\??)([\w.]+)|([\w.]+)(\?\??))[ \t]*$", re.MULTILINE)


class Shell:
    """One set of variables, and a record of the cells that made them."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.main = self._module()
        self.ran: dict[int, Cell] = {}  # oldest first
        self.failed: set[int] = set()

    def forget(self) -> None:
        """Let no cell count as run, since something that they may read has changed."""
        self.ran.clear()

    def run(self, above: Sequence[Cell], cell: Cell) -> bool:
        """Run ``cell``, after those of the cells above that it needs. False if one fails."""
        wanted, variables = needed(above, cell)
        places = {other.index for other in wanted}
        done = [
            other
            for other in self.ran.values()
            if other.index != cell.index
            and (other.index in places or names(other.source).mentioned & variables)
        ]
        # An edit, a cell further down, or one that failed half way has changed things.
        if done != wanted[: len(done)] or any(other.index in self.failed for other in done):
            self.ran = {index: other for index, other in self.ran.items() if other not in done}
            done = []
        return self._run_all([*wanted[len(done) :], cell], cell)

    def _module(self) -> types.ModuleType:
        main = types.ModuleType("__main__")
        vars(main).update(display=self._show, input=_no_input, __explain__=_explain)
        return main

    def _run_all(self, cells: Sequence[Cell], goal: Cell) -> bool:
        """Another exercise's answer may fail: what it had defined by then is there to use."""
        return all(self._run_one(cell) or cell.foreign_to(goal) for cell in cells)

    def _run_one(self, cell: Cell) -> bool:
        self.cell, self.room = cell, LIMIT
        self.ran.pop(cell.index, None)
        self.ran[cell.index] = cell
        self.failed.discard(cell.index)
        self.report(cell, "start", "")
        sys.modules["__main__"] = self.main  # dataclasses and pickle look there
        with (
            redirect_stdout(_Stream(lambda text: self._print("text", text))),
            redirect_stderr(_Stream(lambda text: self._print("warning", text))),
            warnings.catch_warnings(action="default"),
        ):
            try:
                self._execute(cell)
            except MemoryError as error:
                vars(self.main).clear()  # to make room for the message
                self.report(cell, "error", explain_error(error))
                raise  # and the page replaces this Python
            except BaseException as error:
                self.report(cell, "error", explain_error(error))
                self.failed.add(cell.index)
                return False
        return True

    def _execute(self, cell: Cell) -> None:
        file = f"<cell {cell.index}>"
        linecache.cache[file] = (len(cell.source), None, cell.source.splitlines(True), file)
        try:
            tree = ast.parse(cell.source, file)
        except SyntaxError:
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


class ExerciseShell(Shell):
    """Runs an answer and its check in new variables, so that no earlier attempt can help them."""

    #: The cells that came before the last exercise, and the variables that they left.
    prepared: tuple[list[Cell], types.ModuleType] | None = None

    def forget(self) -> None:
        """Run the cells above again, too."""
        self.prepared = None

    def run(self, above: Sequence[Cell], cell: Cell) -> bool:
        """The cells above the exercise run only if they differ from last time."""
        wanted, _ = needed(above, cell)
        before = [other for other in wanted if other.exercise != cell.exercise]
        if self.prepared is None or self.prepared[0] != before:
            self.main = self._module()
            if not self._run_all(before, cell):
                return False
            self.prepared = before, self.main
        self.main = self._module()
        vars(self.main).update(vars(self.prepared[1]))
        return self._run_all([*wanted[len(before) :], cell], cell)


class _Stream(io.StringIO):
    def __init__(self, receive: Callable[[str], None]) -> None:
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
