"""Runs in the student's kernel, which gets the cases' arguments and never the right results."""

import copy
import json
import reprlib
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from kernellab.exercises.answers import as_numbers, is_unattempted

MOST_MEMORY = 4 * 2**30


class Absent(ModuleType):
    """Stands for a chapter's checks and for each of them: checking does nothing."""

    def __getattr__(self, name: str) -> "Absent":
        if name.startswith("_") or name in ("reference", "mistakes", "cases"):
            raise AttributeError(f"an answer may not use the book's {name}")
        return self

    def check(self, answer: object) -> bool:
        """Let an answer that ends in its own check run on."""
        return True


def prepare(modules: list[str]) -> Callable[[Callable[..., Any]], None]:
    """Take away the book's answers. Returns the function that hands an answer's results in."""
    cases, results = cloudpickle.loads(Path("cases").read_bytes()), Path("results").absolute()
    Path("cases").unlink()
    for name in modules:
        absent = sys.modules[f"kernellab.exercises.{name}"] = Absent(name)
        setattr(sys.modules["kernellab.exercises"], name, absent)
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))

    def hand_in(answer: Callable[..., Any]) -> None:
        returned = [answer(*copy.deepcopy(case)) for case in cases]
        blank = is_unattempted(answer, returned)
        results.write_text(json.dumps([] if blank else list(map(_plain, returned))), "utf-8")

    return hand_in


def _plain(result: Any) -> Any:
    if (array := as_numbers(result)) is None:
        return None if result is None else reprlib.repr(result)
    return {
        "real": array.real.tolist(),
        "imag": array.imag.tolist(),
        "tuple": isinstance(result, tuple),
    }
