"""Judging a goal. Its test is code from the book, and never the reader's."""

from functools import cache
from typing import TYPE_CHECKING, Any

from .advice import explain_error

if TYPE_CHECKING:
    from kernellab.exercises import Goal


@cache
def find(test: str) -> tuple[str, "Goal"]:
    """The one goal that some code imports or defines, and its name there."""
    from kernellab.exercises import Goal  # not as the page starts

    names: dict[str, Any] = {}
    exec(test, names)
    found = [(name, value) for name, value in names.items() if isinstance(value, Goal)]
    if len(found) != 1:
        raise ValueError(f"Its test must import or define one goal, not {len(found)}.")
    return found[0]


def judge(test: str, values: dict[str, Any]) -> dict[str, Any]:
    """Whether these settings reach the goal, with a sentence; or an error."""
    try:
        verdict = find(test)[1].check(**values)
    except MemoryError:
        raise
    except Exception as error:
        return {"error": explain_error(error).splitlines()[0]}
    return {"passed": verdict.passed, "message": verdict.message.partition(". ")[2]}
