"""An exercise's check and its two trials: the solution must pass, and an untouched copy fail."""

import multiprocessing
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from livebook.model import Exercise, Piece, Refusal
from livebook.worker.needs import Cell, needed
from tools.course.code import defines, python, reads, split_check
from tools.course.handing import in_parts
from tools.course.key import Entry, run_quietly
from tools.course.program import Program, programs
from tools.course.submission import Submission

#: Seconds for a solution with its set-up, and for a starter, which may well loop for ever.
SOLUTION_PATIENCE, STARTER_PATIENCE = 120, 10


def add_check(entry: Entry, exercise: Exercise) -> None:
    """Give the entry of a code exercise its check, once that has passed the solution."""
    hidden = [piece for piece in exercise.pieces("hidden") if piece.is_code]
    marking = [piece for piece in hidden if split_check(piece.text)]
    if not exercise.pieces("starter", "check") and not marking:
        return
    if not (candidates := marking or hidden or exercise.pieces("check")):
        raise Refusal(f"{entry.label} needs a cell tagged hidden, which gives its marks.")
    if not (split := split_check(candidates[-1].text)):
        raise Refusal(
            f"The check of {entry.label} cannot be used: it must be Python, and its last line must "
            "be of the form exercise.check(function)."
        )
    code, entry.function = split
    pieces = list(filter(_is_lecturers, map(_unchecked, in_parts(exercise.notebook))))
    above = [p for p in pieces if p.index < candidates[-1].index]
    entry.check = "\n".join([*_needs(code, above, entry.function), code])
    solution = exercise.python("solution")
    if entry.function not in defines(solution):
        models = [p for p in pieces if p.role != "solution" and entry.function in defines(p.python)]
        if not models:
            raise Refusal(
                f"{entry.label} needs a solution in Python that defines {entry.function}."
            )
        solution = f"{models[-1].python}\n{solution}"
    last = max(piece.index for piece in [*candidates, *exercise.pieces("solution")])
    known = [p for p in pieces if p.index <= last]
    # A helper may stand below the solution that calls it.
    below = [p for p in pieces if p.index > last and p.is_code]
    taken = _from_cells(known)
    known += [p for p in below if defines(p.text) and not defines(p.text) & taken]
    program = "\n".join([*_needs(solution, known, entry.function), python(solution)])
    if fault := _apart(partial(_try_solution, entry, program), SOLUTION_PATIENCE, "never ends."):
        raise Refusal(f"The solution of {entry.label} {fault}")


def refuse_free_points(entries: list[Entry], untouched: Submission) -> None:
    """Mark the homework as it is handed out."""
    answers = {entry.function for entry in entries}
    for entry in entries:
        ways = programs(entry.function, untouched.code, [], answers)
        if any(_apart(partial(_passes, entry, way), STARTER_PATIENCE, False) for way in ways):
            raise Refusal(
                f"An untouched copy would earn the points for {entry.label}: the homework holds a "
                f"{entry.function} that passes its check. Take the answer out of the starter or "
                "the set-up, or give the check a case that it fails."
            )


def _unchecked(piece: Piece) -> Piece:
    """A hidden cell less its check, since a later exercise may use its imports and its data."""
    split = split_check(piece.text) if piece.role == "hidden" and piece.is_code else None
    return replace(piece, text=split[0].rpartition("\n")[0]) if split else piece


def _is_lecturers(piece: Piece) -> bool:
    """Whether it is code that runs in the lecturer's own copy, apart from the checks."""
    is_aside = "jupyter-only" in piece.tags or split_check(piece.python)
    return piece.role in ("code", "hidden", "solution") and not is_aside


def _needs(code: str, pieces: list[Piece], function: str) -> list[str]:
    """The code to run first. What only tries ``function`` out, or solves for it, is left out."""
    unmet = reads(code) - _from_cells(pieces)
    texts = [
        python(piece.python)
        for piece in pieces
        if function not in reads(piece.python)
        if piece.role != "solution" or defines(piece.python) & unmet
    ]
    cells = [Cell(place, text) for place, text in enumerate(texts)]
    return [cell.source for cell in needed(cells, Cell(len(cells), "\n".join(sorted(reads(code)))))]


def _from_cells(pieces: list[Piece]) -> set[str]:
    return {name for piece in pieces if piece.is_code for name in defines(piece.text)}


def _apart(trial: Callable[[], object], seconds: int, late: object) -> object:
    """What a trial gives in a process of its own, or ``late`` if it takes too long."""
    os.environ["MPLBACKEND"] = "agg"  # or a cell that shows a plot would wait for its window
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(trial).get(seconds)
        except multiprocessing.TimeoutError:
            return late


def _try_solution(entry: Entry, program: str) -> str:
    """A check that fails the right answer would give a whole class false marks."""
    try:
        verdict = entry.exercise().check(run_quietly(program, {})[entry.function])
    except Exception as error:
        return f"or its check raises {error!r}."
    return "" if verdict else f"fails its own check: {verdict}"


def _passes(entry: Entry, program: Program) -> bool:
    """As in marking, a statement that fails does not stop those after it."""
    variables: dict[str, Any] = {}
    for statement in program:
        with suppress(Exception):
            run_quietly(statement, variables)
    with suppress(Exception):
        return entry.exercise().check(variables[entry.function]).passed
    return False
