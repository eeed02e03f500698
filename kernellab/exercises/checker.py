"""One checker for every code exercise: try the reader's function, and say what differs."""

import copy
import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from kernellab.exercises.answers import as_numbers, is_unattempted, uses_caret
from kernellab.inputs import Array, is_caret_error

Function = Callable[..., Any]
CARET = "In Python ^ is not a power: write r**3 for the cube of r."


@dataclass(frozen=True)
class Verdict:
    """The outcome of a check, which prints as a sentence. It is true only if the check passed."""

    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Recorded:
    """Stands in for a function whose code a course withholds: its ``results`` on the cases."""

    results: Sequence[Any]

    def __call__(self, *_: Any) -> Any:
        raise RuntimeError("This function is withheld. The check knows only its results.")


@dataclass(frozen=True)
class Exercise:
    """A ``reference`` that returns a number or an array, and the argument tuples to try it on.

    ``mistakes`` maps a piece of advice to a function that makes the mistake which calls for it.
    An answer may be off by ``tolerance`` times the largest entry of the right result.

    >>> area = Exercise(lambda r: np.pi * r**2, [(1,), (3,)], {"Square r.": lambda r: np.pi * r})
    >>> area.check(lambda r: ...)
    This exercise is not attempted yet: replace the ... with your code.
    >>> area.check(lambda r: np.pi * r)
    Not yet. Square r.
    >>> area.check(lambda r: r * r)
    Not yet. Your result is 0.3183 times the right one.
    """

    reference: Function
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Function] = field(default_factory=dict)
    tolerance: float = 1e-6

    def __post_init__(self) -> None:
        if not callable(self.reference):
            raise TypeError(f"reference must be a function, not {self.reference!r}.")
        if not self.cases or not all(isinstance(case, tuple | list) for case in self.cases):
            raise ValueError("cases must list tuples of arguments, as in [(1,), (3,)].")

    def check(self, answer: Function) -> Verdict:
        """Compare ``answer`` with the reference. Errors in it are raised, with their traceback."""
        if not callable(answer):
            raise TypeError("Hand check the function itself, without calling it: check(f).")
        try:
            results = self._run(answer)
        except TypeError as error:
            if uses_caret(answer) or is_caret_error(error):
                return Verdict(False, f"Not yet. {CARET}")
            raise
        if is_unattempted(answer, results):
            return Verdict(
                False, "This exercise is not attempted yet: replace the ... with your code."
            )
        verdict = self.judge(results)
        return verdict if verdict or not uses_caret(answer) else Verdict(False, f"Not yet. {CARET}")

    def judge(self, results: Sequence[Any], *, hidden: bool = False) -> Verdict:
        """The verdict on an answer that returned these results, one for each case.

        If the cases are ``hidden``, it quotes no value and no size.
        """
        if any(result is None for result in results):
            return Verdict(False, "Not yet. Your function returns None: is a return missing?")
        expected = [np.asarray(right, np.float64) for right in self._run(self.reference)]
        real = []
        for result, right in zip(results, expected, strict=True):
            if (array := as_numbers(result)) is None:
                shown = "" if hidden else f", not {reprlib.repr(result)}"
                return Verdict(False, f"Not yet. Return a number or an array of numbers{shown}.")
            if (np.abs(array.imag) > self._slack(right)).any():
                return Verdict(False, "Not yet. Your result is complex; it should be real.")
            real.append(_unwrapped(array.real, right, isinstance(result, tuple)))
        if self._agree(real, expected):
            return Verdict(True, f"Correct on all {len(self.cases)} test cases.")
        for advice, mistake in self.mistakes.items():
            with np.errstate(all="ignore"):
                if self._agree(real, self._run(mistake)):
                    return Verdict(False, f"Not yet. {advice}")
        return Verdict(False, f"Not yet. {self._difference(real, expected, hidden)}")

    def _run(self, function: Function) -> list[Any]:
        if isinstance(function, Recorded):
            return list(function.results)
        return [function(*copy.deepcopy(case)) for case in self.cases]

    def _slack(self, right: Any) -> float:
        sizes = np.abs(np.asarray(right, np.float64))
        return max(self.tolerance * float(sizes[np.isfinite(sizes)].max(initial=0)), 1e-12)

    def _agree(self, results: Sequence[Any], expected: Sequence[Any]) -> bool:
        return all(
            np.shape(result) == np.shape(right)
            and np.allclose(result, right, 0, self._slack(right), equal_nan=True)
            for result, right in zip(results, expected, strict=True)
        )

    def _difference(self, results: Sequence[Any], expected: Sequence[Any], hidden: bool) -> str:
        for result, right in zip(results, expected, strict=True):
            if hidden and np.shape(result) != np.shape(right):
                kind = ("a number", "a vector", "a matrix", "an array")[min(np.ndim(right), 3)]
                return f"Your result has the wrong shape. It should be {kind}: count its entries."
            if np.shape(result) != np.shape(right):
                return f"Your result has shape {np.shape(result)}; it should be {np.shape(right)}."
        got, want = _flat(results), _flat(expected)
        if not np.isfinite(got).all():
            return "Your result holds NaN or an infinite value."
        factor, offset = got @ want / (want @ want) if want.any() else 0, np.mean(got - want)
        times, by = ("a constant",) * 2 if hidden else (f"{factor:.4g}", f"{offset:.4g}")
        patterns = {
            "Your result has the opposite sign.": -want,
            f"Your result is {times} times the right one.": factor * want,
            f"Your result is off by {by} throughout.": want + offset,
            "Your result is the square of the right one.": want**2,
            "Your result is the square root of the right one: a square is missing.": abs(want)
            ** 0.5,
        }
        for advice, pattern in patterns.items():
            if got.any() and self._agree([got], [pattern]):
                return advice
        wrong = [i for i, r in enumerate(results) if not self._agree([r], [expected[i]])]
        if hidden and len(wrong) < len(results):
            return "Your result is right in only some test cases. What do you assume of the input?"
        if hidden:
            return "Your result is wrong in every test case. Work a small one by hand, and compare."
        case = wrong[0]
        got, want = _flat([results[case]]), _flat([expected[case]])
        worst = int(np.argmax(np.abs(got - want)))
        index = [int(i) for i in np.unravel_index(worst, np.shape(expected[case]))]
        place = f"entry {index} of your result" if index else "your result"
        return (
            f"In test case {case + 1}, {place} is {got[worst]:.7g}; it should be {want[worst]:.7g}."
        )


def _unwrapped(result: Array, right: Array, several: bool) -> Array:
    """A 1 × 1 array stands for its number, alone or as one of ``several`` returned values."""
    wrapped = right.size == 1 or (several and right.ndim == 1)
    return result.reshape(right.shape) if wrapped and result.size == right.size else result


def _flat(results: Sequence[Any]) -> Array:
    return np.concatenate([np.ravel(result) for result in results]).astype(np.float64)
