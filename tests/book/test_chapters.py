"""The notebooks as documents: stored outputs, tags, exercises and their solutions."""

import re
import subprocess
import sys

import nbformat
import pytest

from livebook.paths import BOOK
from livebook.worker.needs import Cell, needed
from tools.course.exercises import read_problems, tags

NOTEBOOKS = sorted(BOOK.glob("*.ipynb"))
CHAPTERS = [path for path in NOTEBOOKS if path.stem[:2].isdigit()]
ABSENT_IN_THE_BROWSER = ["scipy", "matplotlib", "sklearn", "pandas", "ipywidgets", "IPython", "PIL"]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def cells(path):
    return nbformat.read(path, as_version=4).cells


def directives(path, name):
    text = "\n".join(cell.source for cell in cells(path) if cell.cell_type == "markdown")
    return re.findall(rf"^(`{{3,}})\{{{name}\}}(.*?)^\1$", text, flags=re.S | re.M)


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
    exercises = [body for _, body in directives(path, "exercise")]
    solutions = [body for _, body in directives(path, "solution")]
    number = int(path.stem[:2])
    least, least_in_code = (6, 2) if number <= 7 else (4, 1) if number <= 10 else (5, 2)
    assert len(exercises) >= least
    assert sum("check" in tags(cell) for cell in cells(path)) >= least_in_code
    labels = [re.search(r":label: (\S+)", body)[1] for body in exercises]
    assert [body.split()[0] for body in solutions] == labels
    assert all("{hint}" in body and ":class: dropdown" in body for body in exercises)
    assert all(":class: dropdown" in body for body in solutions)


@pytest.mark.slow
@each(CHAPTERS)
def test_starters_are_not_attempted_and_solutions_pass(path):
    """Each solution runs as in the browser, after only the cells that it needs."""
    steps = [f"import sys; sys.modules.update(dict.fromkeys({ABSENT_IN_THE_BROWSER}))"]
    for problem in read_problems(path):
        above = [Cell(index, source) for index, source in enumerate(problem.above)]
        own = Cell(len(above), f"{problem.check}\n{problem.solution}")
        program = [cell.source for cell in needed(above, own)] + problem.starters
        if problem.check:
            *setup, check = problem.check.splitlines()
            program += [*setup, f"assert 'not attempted yet' in repr({check})"]
            program += [problem.solution, f"verdict = {check}; assert verdict, verdict"]
        else:
            program.append(problem.solution)
        steps.append(f"exec(compile({chr(10).join(program)!r}, {problem.label!r}, 'exec'), {{}})")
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
