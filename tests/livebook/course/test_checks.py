"""A withheld check gives the same verdicts, and holds none of the code that it had."""

import ast
import importlib
import re
from datetime import date

import nbformat
import pytest

from kernellab.exercises import Exercise, Goal
from livebook.course.checks import published_checks
from livebook.course.plan import Course
from livebook.model import Notebook, Refusal
from livebook.paths import BOOK

STATEMENT = "```{exercise} A\n:label: ex-a\nDouble it.\n```"


def checks_of(files, *names):
    releases = dict.fromkeys(names or [file.stem for file in files], date.max)
    return published_checks(Course("", "", releases=releases, withheld_from=tuple(files)))


def run(source, **names):
    exec(source, names)
    return names


def own_check(folder, above, check, below=""):
    cells = [nbformat.v4.new_markdown_cell(STATEMENT)]
    for source, tags in [
        (f"from kernellab.exercises import Exercise\n{above}", []),
        (check, ["check"]),
        (below, []),
    ]:
        cells.append(nbformat.v4.new_code_cell(source, metadata={"tags": tags}))
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "own.ipynb")
    return checks_of([folder / "own.ipynb"]).cells.get(("own", 2))


def test_every_check_of_the_book_can_be_withheld():
    modules = checks_of(sorted(BOOK.glob("[0-9]*.ipynb"))).modules
    package = BOOK.parent / "kernellab/exercises"
    holders = [
        f
        for f in package.rglob("*.py")
        if re.search(r"(?m)^(\w+ = Exercise\(|@goal)", f.read_text("utf-8"))
    ]
    assert set(modules) == {file.relative_to(BOOK.parent).as_posix() for file in holders}
    for path, source in modules.items():
        assert not any(
            isinstance(n, ast.FunctionDef | ast.Lambda) for n in ast.walk(ast.parse(source))
        )
        published = run(source)
        module = importlib.import_module(path.removesuffix(".py").replace("/", "."))
        for name, true in vars(module).items():
            for answer in (
                [true.reference, *true.mistakes.values()] if isinstance(true, Exercise) else []
            ):
                assert published[name].check(answer) == true.check(answer), (path, name)


def test_a_goal_that_is_not_withheld_keeps_what_it_needs():
    chapter = BOOK / "06-margins.ipynb"
    first, _ = (q.label for q in Notebook(chapter).questions if q.question.kind == "goal")
    (source,) = checks_of([chapter], first).modules.values()
    goals = {name: value for name, value in run(source).items() if isinstance(value, Goal)}
    assert list(goals) == ["bounded_without_mistake"]
    assert "Misclassified points" in goals["bounded_without_mistake"].check().message


def test_a_lecturer_s_check_keeps_its_kernels_and_its_wrapper(tmp_path):
    check = """
def secret(k, x): return k(x) * np.nan_to_num(x[0])
def wrapped(k, x): return answer(k, x)
cases = [(2 * kl.Gaussian(1) + kl.Linear(), np.random.default_rng().random(3))]
verdict = Exercise(secret, cases).check(wrapped)"""
    source = own_check(tmp_path, "import numpy as np, kernellab as kl", check)
    assert "secret" not in source
    assert run(source, answer=lambda k, x: k(x) * x[0])["verdict"]
    assert not run(source, answer=lambda k, x: k(x))["verdict"]
    assert own_check(tmp_path, "", "double(2)  # should be 4") is None


@pytest.mark.parametrize(
    ("above", "check", "below", "words"),
    [
        ("f = lambda x: 2 * x", "Exercise(f, [(1,)]).check(g)", "", "its reference in cell 2"),
        ("", "Exercise(lambda h: h(1), [(abs,)]).check(g)", "", "not only data"),
        ("", "f = lambda x: 2 * x\nExercise(f, [(1,)]).check(g)", "f(3)", "cell 4 uses f"),
    ],
)
def test_a_check_that_would_leak_or_break_is_refused(tmp_path, above, check, below, words):
    with pytest.raises(Refusal, match=f"In own.ipynb, cell 3, .*{words}"):
        own_check(tmp_path, above, check, below)
