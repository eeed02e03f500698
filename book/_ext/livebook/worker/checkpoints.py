"""What a run of cells leaves behind, kept so that the next run need not repeat them."""

import hashlib
import pickle
import random
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import Context
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from .needs import Cell, names

ABSENT = object()


class Checkpoint:
    """The variables after ``cell``. ``context`` holds settings such as numpy's print options."""

    def __init__(self, cell: Cell, variables: dict[str, Any], context: Context) -> None:
        self.cell, self.variables, self.context = cell, dict(variables), context.copy()
        self.fingerprint = _fingerprint(self.variables)

    @property
    def intact(self) -> bool:
        """Whether nothing has since been changed in place, as a list is by ``append``."""
        return self.fingerprint is not None and self.fingerprint == _fingerprint(self.variables)


class _Contents(pickle.Pickler):
    """Writes all that an object holds, and never needs to read it back."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, FunctionType):
            closure = [cell.cell_contents for cell in thing.__closure__ or ()]
            return int, (id(thing),), (closure, thing.__defaults__, vars(thing))
        if isinstance(thing, type) and thing.__module__ == "__main__":
            return int, (id(thing),), dict(vars(thing))
        return (int, (id(thing),)) if isinstance(thing, ModuleType) else NotImplemented


def _fingerprint(variables: dict[str, Any]) -> bytes | None:
    """None if something cannot be looked into, such as a generator."""
    digest = hashlib.sha1(usedforsecurity=False)
    own = {name: value for name, value in variables.items() if name != "__builtins__"}
    generators = np.random.get_state(), random.getstate()  # noqa: NPY002
    try:
        _Contents(SimpleNamespace(write=digest.update), protocol=5).dump((own, generators))
    except Exception:
        return None
    return digest.digest()


def unseed() -> None:
    """Forget any seed that a cell gave to the two generators that have no variable."""
    np.random.set_state(np.random.RandomState().get_state())  # noqa: NPY002
    random.seed()


@contextmanager
def modules_restored(cells: Iterable[Cell]) -> Iterator[list[str]]:
    """Undo assignments such as ``np.random.seed = 0``. Gives a list that then names them."""
    attributes = {name for cell in cells for name in names(cell.source).attributes}
    before = [
        (vars(module), name, vars(module).get(name, ABSENT))
        for name in attributes
        for module in list(sys.modules.values())
        if isinstance(module, ModuleType) and module.__name__ != "__main__"
    ]
    undone: list[str] = []
    try:
        yield undone
    finally:
        for contents, name, value in before:
            if contents.get(name, ABSENT) is not value:
                undone.append(name)
                contents[name] = value
                if value is ABSENT:
                    del contents[name]
