"""The confined process. It gets an answer and the cases' arguments, and never the right results.

It reads a job from its input, says READY on its error stream, and writes one JSON object.
"""

import copy
import json
import os
import pickle
import reprlib
import runpy
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

READY = "ready"


class TooSlow(BaseException):
    """Not an ``Exception``, which the answer might catch."""


class Absent(ModuleType):
    """Stands for a chapter's checks and for each of them: checking does nothing."""

    def __getattr__(self, name: str) -> "Absent":
        if name.startswith("_") or name in ("reference", "mistakes", "cases"):
            raise AttributeError(f"an answer may not use the book's {name}")
        return self

    def check(self, answer: object) -> bool:
        """Let an answer that ends in its own check run on."""
        return True


def main() -> None:
    """Enter confinement, and only then look at the answer."""
    job = pickle.load(sys.stdin.buffer)
    sys.path[:] = job["path"]
    runpy.run_path(job["confine"])["enter"](job["readable"], os.getcwd(), job["longest"])
    os.environ |= {"HOME": os.getcwd(), "TMPDIR": os.getcwd(), "MPLBACKEND": "agg"}
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    from kernellab import exercises

    for name in job["absent"]:
        absent = sys.modules[f"{exercises.__name__}.{name}"] = Absent(name)
        setattr(exercises, name, absent)
    cases = pickle.loads(job["cases"])
    sys.path.append(os.getcwd())
    print(READY, file=sys.stderr, flush=True)
    with os.fdopen(os.dup(1), "w") as report:
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        json.dump(_sit(job["program"], job["function"], cases, job["seconds"]), report)
    os._exit(0)  # without waiting for the answer's threads


def _sit(program: list[str], function: str, cases: list[Any], seconds: int) -> dict[str, Any]:
    """A statement that fails does not stop those after it."""
    from kernellab.exercises.answers import is_unattempted

    variables: dict[str, Any] = {"__name__": "__main__", "display": print}
    errors = []
    for place, statement in enumerate(program):
        try:
            with _within(seconds):
                exec(compile(statement, f"<{place}>", "exec"), variables)
        except BaseException as error:
            errors.append(_described(error))
    if not callable(answer := variables.get(function)):
        return {"errors": errors}
    try:
        with _within(seconds):
            returned = [answer(*copy.deepcopy(case)) for case in cases]
            results = [] if is_unattempted(answer, returned) else list(map(_plain, returned))
    except BaseException as error:
        return {"errors": errors, "raised": _described(error)}
    return {"errors": errors, "results": results}


@contextmanager
def _within(seconds: int) -> Iterator[None]:
    def ring(*_: object) -> None:
        raise TooSlow

    signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _described(error: BaseException) -> dict[str, Any]:
    """With the statement and the line of the program in which it arose."""
    places = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 1))
    own = [(int(name[1:-1]), line) for name, line in places if name[1:-1].isdigit()]
    kinds = [kind.__name__ for kind in type(error).__mro__]
    return {"kinds": kinds, "message": str(error)[:300], "place": own[-1] if own else None}


def _plain(result: Any) -> Any:
    from kernellab.exercises.answers import as_numbers

    if (array := as_numbers(result)) is None:
        return None if result is None else reprlib.repr(result)
    return {
        "real": array.real.tolist(),
        "imag": array.imag.tolist(),
        "tuple": isinstance(result, tuple),
    }


if __name__ == "__main__":
    main()
