"""The mark for a student's function. It runs confined, and its results are judged here.

Whatever comes back from it may have been forged, or may carry a hidden case. So a note takes from
it only words that the student or Python already has.
"""

import builtins
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from kernellab.exercises.checker import CARET
from tools.course import inert
from tools.course.key import Entry
from tools.course.program import Program
from tools.marking.mark import NOT_ATTEMPTED, Mark, missing
from tools.marking.room import Room, packed

KINDS = {*vars(builtins), "LinAlgError", "RoundOffError"}
ADVICE = {
    "SyntaxError": "Python cannot read this. Check its brackets, colons and indentation.",
    "NameError": "Restart the kernel and run the notebook from the top, to see what it lacks.",
    "IndexError": "Places count from 0, and the input need not have the size of your example.",
    "LinAlgError": "A matrix is singular, or is not of the shape that this step needs.",
    "RecursionError": "The function calls itself without end.",
    "MemoryError": "It builds an array far larger than the problem needs.",
    "ZeroDivisionError": "Ask when the divisor can be 0, and what the result should be then.",
    "ValueError": "Print the shape of each array on that line, for inputs of unequal sizes.",
    "TypeError": "Keep the starter's arguments, and check what each call on that line takes.",
}
NO_FUNCTION = missing("its function is not defined as one")


class Grader:
    """Marks answers to one code exercise."""

    def __init__(self, entry: Entry, room: Room) -> None:
        self.entry, self.room, self.exercise = entry, room, entry.exercise()
        self.cases = packed(self.exercise.cases)
        self.slow = Mark(
            0,
            f"it ran for more than {room.seconds} s",
            "Look for a loop that never ends, or for one that numpy could do at once.",
            is_doubtful=True,
        )

    def best(self, programs: Iterable[Program], files: Mapping[str, bytes]) -> Mark:
        """Of the ways to read an answer: one that passes, or else the first that says anything."""
        marks = []
        for program in programs:
            marks.append(self._mark(program, files))
            if not marks[-1].note:
                return marks[-1]
        return min(marks, key=lambda m: (not m.is_answered, m.points is not None))

    def _mark(self, program: Program, files: Mapping[str, bytes]) -> Mark:
        if (written := self.room.run(program, self.entry.function, self.cases, files)) is None:
            return self.slow
        try:
            report = json.loads(written)
            if "results" not in report:
                return self._failure(report, program)
            return self._judged(report, program)
        except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
            advice = "Return the result, and do not call `exit`."
            return Mark(0, "it stopped Python", advice, is_doubtful=True)

    def _judged(self, report: dict[str, Any], program: Program) -> Mark:
        if len(results := list(map(_restored, report["results"]))) != len(self.exercise.cases):
            return NOT_ATTEMPTED
        with np.errstate(all="ignore"):
            if verdict := self.exercise.judge(results):
                return Mark(self.entry.parts["code"])
            said = self.exercise.judge(results, hidden=True).message.removeprefix("Not yet. ")
        detail = verdict.message.removeprefix("Not yet. ")
        mark = Mark(0, said.rstrip("."), detail=detail * (detail != said))
        return _if_cut_off(mark, report["errors"], program, self.slow)

    def _failure(self, report: dict[str, Any], program: Program) -> Mark:
        raised, earlier = report.get("raised"), report["errors"]
        if not raised and not earlier:
            return NO_FUNCTION
        error = raised or earlier[-1]
        kind = next((kind for kind in error["kinds"] if kind in KINDS), "Exception")
        advice = next((ADVICE[kind] for kind in error["kinds"] if kind in ADVICE), "")
        line = _line(error, program)
        advice = CARET if kind == "TypeError" and "^" in line else advice
        note = f"it raises {kind}{_own_word(error, program) if kind == 'NameError' else ''}"
        shown = f"It fails at this line:{inert.code(line, 'python')}" if line else ""
        mark = Mark(0, note, shown + advice, f"{kind}: {error['message']}"[:300])
        return _if_cut_off(mark, [*earlier, error], program, self.slow)


def _if_cut_off(mark: Mark, errors: Any, program: Program, slow: Mark) -> Mark:
    """``mark``, unless the answer lacked a package, a file or time that it may have had."""
    for error in errors:
        detail = str(error["message"])[:300]
        if "ImportError" in error["kinds"]:
            return Mark(None, f"it needs a package that is missing{_own_word(error, program)}")
        if "OSError" in error["kinds"]:
            reason = "it asks for a file, a program or the network, and was not given it"
            return Mark(None, reason, detail=detail)
        if "TooSlow" in error["kinds"]:
            return replace(slow, detail=_line(error, program))
    return mark


def _own_word(error: dict[str, Any], program: Program) -> str:
    """The name that an error quotes, if it is in the student's code."""
    quoted = re.search(r"'([^\W\d]\w{0,60})", str(error["message"]))
    is_own = quoted and quoted[1] in re.findall(r"\w+", "\n".join(program))
    return f" ({quoted[1]})" if quoted and is_own else ""


def _line(error: dict[str, Any], program: Program) -> str:
    if not error["place"]:
        return ""
    statement, line = error["place"]
    return "".join(program[statement].split("\n")[line - 1 : line]).strip()[:200]


def _restored(result: Any) -> Any:
    if not isinstance(result, dict):
        return result
    array = np.array(result["real"], np.complex128)
    array.imag = result["imag"]
    return tuple(array) if result["tuple"] else array
