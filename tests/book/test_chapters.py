"""The notebooks as documents: stored outputs, tags, exercises and their solutions."""

import re
import subprocess
import sys

import nbformat
import pytest

from livebook import myst
from livebook.model import Notebook
from livebook.paths import BOOK
from livebook.worker.needs import Cell, needed

NOTEBOOKS = sorted(BOOK.glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if path.stem[:2].isdigit()]
ABSENT_IN_THE_BROWSER = ["scipy", "matplotlib", "sklearn", "pandas", "ipywidgets", "IPython", "PIL"]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def cells(path):
    return nbformat.read(path, as_version=4).cells


def tags(cell):
    return cell.metadata.get("tags", [])


def directives(path, name):
    texts = [cell.source for cell in cells(path) if cell.cell_type == "markdown"]
    return [part for text in texts for part in myst.walk(text) if part.name == name]


@each(NOTEBOOKS)
def test_outputs_are_stored_clean(path):
    """nbval passes a notebook that stores nothing, so insist that there is something to compare."""
    code = [cell for cell in cells(path) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [output for cell in code for output in cell.outputs]
    assert outputs
    for output in outputs:
        assert output.get("name") != "stderr"
        assert set(output.get("data", {})) <= {"text/plain", "image/png"}
        text = output.get("text") or output["data"]["text/plain"]
        assert not re.search(r"\.\d{9}|\de[-−]1[2-9]| at 0x|[-−]0\.0*(?![\d.])", text), "round-off"


@each(CHAPTERS)
def test_every_exercise_has_a_hint_and_a_solution(path):
    exercises, hints, solutions = (directives(path, n) for n in ("exercise", "hint", "solution"))
    number = int(path.stem[:2])
    least, least_in_code = (6, 2) if number <= 7 else (4, 1) if number <= 10 else (5, 2)
    assert len(exercises) >= least
    assert sum("check" in tags(cell) for cell in cells(path)) >= least_in_code
    assert [part.argument for part in solutions] == [part.label for part in exercises]
    assert all("{hint}" in part.body for part in exercises)
    assert {part.options.get("class") for part in [*hints, *solutions]} == {"dropdown"}
    Notebook(path).check()


@pytest.mark.slow
@each(CHAPTERS)
def test_starters_are_not_attempted_and_solutions_pass(path):
    """Each solution runs as in the browser, after only the cells that it needs."""
    steps = [f"import sys; sys.modules.update(dict.fromkeys({ABSENT_IN_THE_BROWSER}))"]
    for exercise in (notebook := Notebook(path)).exercises:
        starter, checks, solution = map(exercise.python, ["starter", "check", "solution"])
        above = [c for c in notebook.runnable() if c.index < exercise.statement.index]
        above = [cell for cell in above if not cell.exercise]
        own = Cell(exercise.statement.index, f"{checks}\n{solution}")
        program = [*(cell.source for cell in needed(above, own)), starter]
        if checks:
            *setup, check = checks.splitlines()
            program += [*setup, f"assert 'not attempted yet' in repr({check})"]
            program += [solution, f"verdict = {check}; assert verdict, verdict"]
        else:
            program.append(solution)
        steps.append(f"exec(compile({chr(10).join(program)!r}, {exercise.label!r}, 'exec'), {{}})")
    command = [sys.executable, "-W", "error", "-"]
    run = subprocess.run(command, input="\n".join(steps), capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr


@each([path for path in NOTEBOOKS if "kernellab" in path.read_text(encoding="utf-8")])
def test_the_way_to_install_stands_above_the_first_import(path):
    first = next(i for i, c in enumerate(cells(path)) if "import" in c.source and "outputs" in c)
    assert any("install" in tags(cell) for cell in cells(path)[:first])


@each(CHAPTERS)
def test_every_chapter_offers_further_reading(path):
    text = "\n".join(cell.source for cell in cells(path))
    assert text.partition("## Further reading")[2].count("](bibliography.md#") >= 2
