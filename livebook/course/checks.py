"""What a course publishes in place of the code that checks its withheld exercises and goals.

That code is in a module of ``kernellab.exercises`` or, in a lecturer's chapter, in the check cell.
"""

import ast
import contextlib
import inspect
import io
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from kernellab.exercises import Exercise, Goal
from livebook.course.plan import Course
from livebook.course.recording import Recorder, defined, with_needs
from livebook.notebook import Notebook, Piece, Refusal, read_notebook
from livebook.worker import goals, needs

PACKAGE = "kernellab.exercises."
NOTE = "# The solution is withheld, so this check holds only its results."


@dataclass(frozen=True)
class Checks:
    """Empty if nothing is withheld."""

    #: The new source of modules, by paths such as "kernellab/exercises/ridge.py".
    modules: dict[str, bytes] = field(default_factory=dict)
    #: And that of check cells, by a chapter's stem and the cell's index.
    cells: dict[tuple[str, int], str] = field(default_factory=dict)


def published_checks(course: Course) -> Checks:
    """A `Refusal` if something cannot be withheld."""
    checks, tests = Checks(), dict[ModuleType, set[str]]()
    modules = set[ModuleType]()
    for notebook in map(read_notebook, course.withheld_from):
        notebook.check()
        stem = notebook.path.stem
        for piece in notebook.pieces:
            if piece.role == "check" and course.withholds(stem, piece.exercise):
                cell = _CheckCell(notebook, piece)
                modules |= cell.modules
                if cell.source != piece.text:
                    checks.cells[stem, piece.index] = cell.source
        for asked in notebook.questions:
            if asked.question.kind == "goal" and course.withholds(stem, asked.label):
                with _refusing(notebook, asked.piece):
                    test = goals.find(asked.question.key["test"])[1].test
                if str(test.__module__).startswith(PACKAGE):
                    tests.setdefault(sys.modules[test.__module__], set()).add(test.__name__)
    sources = {module: _recorded(module) for module in modules}
    sources |= {module: _without(module, names) for module, names in tests.items()}
    for module, source in sources.items():
        checks.modules[f"{module.__name__.replace('.', '/')}.py"] = source.encode()
    return checks


@contextlib.contextmanager
def _refusing(notebook: Notebook, piece: Piece) -> Iterator[None]:
    """Around an author's own code, which may print or raise anything."""
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            yield
    except Exception as error:
        place = notebook.place(piece.index)
        raise Refusal(f"In {place}, the check cannot be withheld: {error}.") from None


def _recorded(module: ModuleType) -> str:
    """All its exercises, since they share their formulas."""
    recorder = Recorder()
    found = {name: value for name, value in vars(module).items() if isinstance(value, Exercise)}
    body = [f"{name} = {recorder.exercise(exercise)}" for name, exercise in found.items()]
    return "\n\n".join([f'"""{module.__doc__}"""', "\n".join(recorder.imports), NOTE, *body]) + "\n"


def _without(module: ModuleType, tests: set[str]) -> str:
    """A module of goals without some of them, or what only they use."""
    statements = ast.parse(inspect.getsource(module)).body
    goal_names = {name for name, value in vars(module).items() if isinstance(value, Goal)}
    kept = with_needs(statements, [s for s in statements if defined(s) & (goal_names - tests)])
    return "\n\n".join([f'"""{module.__doc__}"""', *map(ast.unparse, kept)]) + "\n"


class _CheckCell:
    """The ``modules`` whose exercises it uses, and its ``source`` with its own ones recorded."""

    def __init__(self, notebook: Notebook, piece: Piece) -> None:
        self.modules, self.source = set[ModuleType](), piece.text
        self._piece = piece
        code = [p for p in notebook.pieces if p.is_code and p.role != "hidden" and p is not piece]
        self._others = [needs.Cell(p.index, p.text) for p in code]
        if not re.search(r"\.\s*check\b", piece.text):
            return
        with _refusing(notebook, piece):
            own = {}
            for place, exercise in self._exercises().items():
                if home := _home(exercise):
                    self.modules.add(home)
                else:
                    own[place] = exercise
            if own:
                self.source = self._rewritten(own)

    def _exercises(self) -> dict[int, Exercise]:
        """Run the cell, and those that it needs, with each ``X.check(f)`` only noting X."""
        tree, found = ast.parse(self._piece.text), dict[int, Any]()
        for place, (call, method) in enumerate(_check_calls(tree)):
            call.func, call.keywords = ast.Name("_note", ast.Load()), []
            call.args = [ast.Constant(place), method.value]
        cell = needs.Cell(self._piece.index, ast.unparse(tree))
        above = [other for other in self._others if other.index < cell.index]
        names: dict[str, Any] = {"__name__": "__main__"}
        for other in needs.needed(above, cell):
            exec(compile(other.source, f"cell {other.index + 1}", "exec"), names)
        names["_note"] = found.setdefault
        exec(compile(cell.source, "<check>", "exec"), names)
        return {place: value for place, value in found.items() if isinstance(value, Exercise)}

    def _rewritten(self, own: dict[int, Exercise]) -> str:
        tree, recorder, recorded = ast.parse(self._piece.text), Recorder(), {}
        for place, (_, method) in enumerate(_check_calls(tree)):
            if exercise := own.get(place):
                home = getattr(getattr(exercise.reference, "__code__", None), "co_filename", "")
                if home.startswith("cell "):
                    raise ValueError(f"all can read its reference in {home}. Move it to this cell")
                method.value = ast.Name(f"_exercise_{place}_", ast.Load())
                recorded[method.value.id] = recorder.exercise(exercise)
        kept = with_needs(tree.body, [s for s in tree.body if _check_calls(s)])
        self._refuse_loss({name for s in tree.body if s not in kept for name in defined(s)})
        source = "\n".join(dict.fromkeys([NOTE, *recorder.imports, *map(ast.unparse, kept)]))
        return re.sub(r"_exercise_\d+_", lambda name: recorded[name[0]], source)

    def _refuse_loss(self, lost: set[str]) -> None:
        for other in self._others:
            if other.index > self._piece.index:
                names = needs.names(other.source)
                lost -= names.defined
                if used := sorted(lost & names.mentioned):
                    raise ValueError(f"cell {other.index + 1} uses {used[0]}. Define it there too")


def _check_calls(tree: ast.AST) -> list[tuple[ast.Call, ast.Attribute]]:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [
        (c, c.func) for c in calls if isinstance(c.func, ast.Attribute) and c.func.attr == "check"
    ]


def _home(exercise: Exercise) -> ModuleType | None:
    modules = (module for name, module in list(sys.modules.items()) if name.startswith(PACKAGE))
    return next((m for m in modules if any(value is exercise for value in vars(m).values())), None)
