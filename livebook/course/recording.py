"""An exercise as source that holds what its functions return, and none of their code."""

import ast
import copy
import dataclasses
import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from kernellab.exercises import Exercise

IMPORTS = ["import numpy as np", "from kernellab.exercises import Exercise, Recorded"]


class Recorder:
    """Writes exercises, and gathers the ``imports`` that they need."""

    def __init__(self) -> None:
        self.imports = dict.fromkeys(IMPORTS)

    def exercise(self, exercise: Exercise) -> str:
        """An expression whose check gives the same verdicts, or a ValueError."""

        def recorded(function: Callable[..., Any]) -> str:
            with np.errstate(all="ignore"):
                results = [function(*copy.deepcopy(case)) for case in exercise.cases]
            return f"Recorded({self.literal(results)})"

        lines = [
            f"{recorded(exercise.reference)},",
            "[",
            *(f"    {self.literal(case)}," for case in exercise.cases),
            "],",
            "{",
            *(f"    {advice!r}: {recorded(slip)}," for advice, slip in exercise.mistakes.items()),
            "},",
            f"tolerance={self.literal(exercise.tolerance)},",
        ]
        source = "\n    ".join(["Exercise(", *lines]) + "\n)"
        names: dict[str, Any] = {}
        exec("\n".join([*self.imports, f"copied = {source}"]), names)
        if not names["copied"].check(exercise.reference):
            raise ValueError("its reference does not give the same results twice")
        return source

    def literal(self, value: Any) -> str:
        """Python for a piece of data. A pickle would depend on the reader's versions."""
        kind = type(value)
        if isinstance(value, np.generic):
            return self.literal(value.item())
        if isinstance(value, np.ndarray):
            entries = self.literal(value.tolist())
            is_plain = value.size and np.array(value.tolist()).dtype == value.dtype
            typed = f"np.array({entries}, {value.dtype.str!r}).reshape({value.shape})"
            return f"np.array({entries})" if is_plain else typed
        if kind is float and not math.isfinite(value):
            return f"float('{value}')"
        if kind is complex:
            return f"complex({self._each([value.real, value.imag])})"
        if value is None or kind in (bool, int, float, str, bytes, range):
            return repr(value)
        if kind is list:
            return f"[{self._each(value)}]"
        if isinstance(value, tuple):
            return f"({self._each(value)}{',' * (len(value) == 1)})"
        if kind in (set, dict):
            return f"{kind.__name__}([{self._each(value.items() if kind is dict else value)}])"
        if isinstance(value, np.ufunc) and value.__name__ in vars(np):
            return f"np.{value.__name__}"
        if kind.__module__.startswith("kernellab.") and dataclasses.is_dataclass(value):
            self.imports[f"from {kind.__module__} import {kind.__name__}"] = None
            fields = [field.name for field in dataclasses.fields(value) if field.init]
            given = ", ".join(f"{name}={self.literal(getattr(value, name))}" for name in fields)
            return f"{kind.__name__}({given})"
        raise ValueError(f"a case holds a {kind.__name__}, and not only data or the book's kernels")

    def _each(self, values: Iterable[Any]) -> str:
        return ", ".join(map(self.literal, values))


def defined(statement: ast.stmt) -> set[str]:
    """The names that a definition or an assignment gives a value."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def with_needs(statements: list[ast.stmt], wanted: Iterable[ast.stmt]) -> list[ast.stmt]:
    """The ``wanted`` statements, the imports, and the others that define what those use."""
    kept = {*wanted, *(s for s in statements if isinstance(s, ast.Import | ast.ImportFrom))}
    while True:  # each round adds a statement, or is the last
        used = {node.id for s in kept for node in ast.walk(s) if isinstance(node, ast.Name)}
        if not (more := {s for s in statements if defined(s) & used} - kept):
            return [statement for statement in statements if statement in kept]
        kept |= more
