"""What a run of cells leaves behind, kept so that the next run need not repeat them."""

import hashlib
import os
import pickle
import random
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import Context
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from .needs import Cell, names

ABSENT = object()


def _set_environment(variables: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(variables)


#: Each with the functions that read and write it.
SETTINGS: list[tuple[str, Callable[[], Any], Callable[[Any], None]]] = [
    ("folder", os.getcwd, os.chdir),
    ("recursion limit", sys.getrecursionlimit, sys.setrecursionlimit),
    ("environment", os.environ.copy, _set_environment),
]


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
        if hasattr(type(thing), "cache_info"):  # a function under functools.cache
            return int, (id(thing),), (tuple(thing.cache_info()), thing.__wrapped__)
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
def libraries_restored(cells: Iterable[Cell]) -> Iterator[list[str]]:
    """Undo what cells do to Python itself, as ``np.random.seed = 0`` and ``os.chdir`` do.

    Gives a list that afterwards names what was undone.
    """
    attributes = {name for cell in cells for name in names(cell.source).attributes}
    before = [
        (owner, name, vars(owner).get(name, ABSENT))
        for owner in (_modules_and_classes() if attributes else [])
        for name in attributes
    ]
    settings = [(name, read, write, read()) for name, read, write in SETTINGS]
    undone: list[str] = []
    try:
        yield undone
    finally:
        for owner, name, value in before:
            if vars(owner).get(name, ABSENT) is not value:
                undone.append(name)
                delattr(owner, name) if value is ABSENT else setattr(owner, name, value)
        for name, read, write, value in settings:
            if read() != value:
                undone.append(name)
                write(value)


def _modules_and_classes() -> list[Any]:
    modules = [
        module
        for name, module in list(sys.modules.items())
        if isinstance(module, ModuleType) and name != "__main__"
    ]
    classes = {id(c): c for m in modules for c in vars(m).values() if issubclass(type(c), type)}
    return [*modules, *classes.values()]
