"""The worker's Python, run natively: which cells run, and what they report."""

import json
import sys

import pytest

from kernellab.figures.svm import orange_peel as peel
from kernellab.live import Figure, Slider, live
from livebook.worker.describe import describe
from livebook.worker.needs import Cell, needed
from livebook.worker.server import Server
from livebook.worker.shell import LIMIT, Shell

NUMPY = "import numpy as np"
CACHED = "import functools\n@functools.cache\ndef f(n): return n * q"


@pytest.fixture
def run(monkeypatch):
    """Run the last of some cells; gives the places of those that ran, and the last output."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    outputs = []
    shell = Shell(lambda *output: outputs.append(output))

    def run(*sources):
        outputs.clear()
        *above, cell = (Cell(*pair) for pair in enumerate(sources))
        shell.run(above, cell)
        started = [cell.index for cell, kind, _ in outputs if kind == "start"]
        return started, "".join(text for *_, text in outputs).strip()

    return run


@pytest.mark.parametrize(
    ("sources", "expected"),
    [
        (["import math", "a = math.pi", "b = math.e", "print(b)"], [0, 2]),
        (["a = []", "a.append(1)", "print(2)", "print(a)"], [0, 1]),
        (["def f(): return a", "a = 1", "f()"], [0, 1]),
        (["X = 1", "def f(X): return X", "f(2)"], [1]),
        (["a = 1", "c = 2", "b = [a for _ in 'x']", "b"], [0, 2]),
        (["from math import *", "a = 1", "pi"], [0]),
        (["import numpy as np", "np.set_printoptions(2)", "np.ones(1)"], [0, 1]),
        (["import math", "def f(:\n math.pi", "math.e"], [0]),
        (["import math", "def f(:\n math.pi", "f()"], [0, 1]),
    ],
)
def test_a_cell_needs_the_cells_that_share_its_names(sources, expected):
    *above, cell = (Cell(*pair) for pair in enumerate(sources))
    assert [other.index for other in needed(above, cell)] == expected


def test_cells_above_run_once_and_again_after_an_edit(run):
    assert run("a = [1]", "a.append(2)", "a") == ([0, 1, 2], "[1, 2]")
    assert run("a = [1]", "a.append(2)", "a") == ([2], "[1, 2]")
    assert run("a = [1]", "a.append(3)", "a") == ([0, 1, 2], "[1, 3]")


@pytest.mark.parametrize("below", ["a = 2", "a = 2; 1 / 0", "a.append(2)"])
def test_a_cell_further_down_does_not_leak_into_one_above(run, below):
    run("a = [1]", "a", below)
    assert run("a = [1]", "a")[1] == "[1]"


@pytest.mark.parametrize(
    ("above", "gone", "shown", "expected"),
    [
        ("", "round = 3", "print(round(77.4))", "77"),
        ("", "round = 3; 1 / 0", "print(round(77.4))", "77"),
        ("", "from math import pow", "pow(2, 3)", "8"),
        ("a = 1", "a = 2", "a", "1"),
        ("a = 1", "del a", "a", "1"),
        ("a = 1", "a += 1; a", "a += 1; a", "2"),
        ("a = [1]", "a.append(2)", "a", "[1]"),
        ("a = iter([1, 2])", "next(a)", "next(a)", "1"),
        ("a = (n for n in [1, 2])", "next(a)", "next(a)", "1"),
        ("def f(seen=[]): seen.append(1); return seen", "f()", "f()", "[1]"),
        ("f = (lambda a: lambda: a.append(1) or a)([])", "f()", "f()", "[1]"),
        (CACHED, "q = 2; f(1)", "q = 3; f(1)", "3"),
        ("import kernellab as kl", "kl.Linear.__repr__ = id", "kl.Linear()", "Linear()"),
        ("import os", "os.environ['mine'] = 'x'", "'mine' in os.environ", "False"),
        ("import os", "os.chdir(os.sep)", "os.getcwd() == os.sep", "False"),
        ("a = 1", "a = 2", "eval('a')", "1"),
        ("class A: n = 0", "A.n = 5", "A.n", "0"),
        ("def f(): return a", "a = 1; f()", "a = 2; f()", "2"),
        (f"{NUMPY}; X = np.ones(2)", "X[0] = 7", "print(X)", "[1. 1.]"),
        (f"{NUMPY}; g = np.random.default_rng(0)", "g.random()", "print(g.integers(99))", "84"),
        (f"{NUMPY}; np.random.seed(0)", "np.random.rand()", "np.random.randint(99)", "44"),
        (NUMPY, "np.random.seed = 0", "np.random.seed(0); np.random.randint(99)", "44"),
        (f"{NUMPY}; np.e = 3", "np.pi = 4", "np.e, round(np.pi)", "(3, 3)"),
        (NUMPY, "np.set_printoptions(2)", "print(np.ones(1) / 8)", "[0.125]"),
        (f"{NUMPY}; np.set_printoptions(1)", "np.e", "print(np.ones(1) / 3)", "[0.3]"),
    ],
)
def test_what_a_cell_prints_follows_from_the_code_on_the_page(run, above, gone, shown, expected):
    run(above, gone)
    assert run(above, shown)[1] == expected


def test_a_name_and_a_seed_go_with_the_code_that_set_them(run):
    run("a = 1")
    assert "NameError" in run("", "a")[1]
    draws = set()
    for _ in range(2):
        run(NUMPY, "np.random.seed(0)")
        draws.add(run(NUMPY, "np.random.rand()")[1])
    assert len(draws) == 2


def test_a_fitted_model_is_not_fitted_again_for_each_cell_that_uses_it(run):
    fit = "import kernellab as kl; m = kl.SVM(kl.Radial(lambda r: 2**-r)).fit([0, 1], [3, 4])"
    run(fit, "m.predict([0])")
    assert run(fit, "print(m.predict([1]))") == ([1], "[4]")


def test_a_failure_stops_the_run_and_shows_only_the_reader_s_code(run):
    started, text = run("a = 1 / 0", "a")
    assert started == [0]
    assert "a = 1 / 0" in text
    assert "shell.py" not in text


@pytest.mark.parametrize(
    ("source", "first", "line"),
    [
        ("def f(x)\n    return x", "SyntaxError: expected ':'", "def f(x)"),
        ("if 1:\nprint(2)", "IndentationError: expected an indented block", "print(2)"),
        ("a = 1\nreturn a", "SyntaxError: 'return' outside function", "line 2"),
        ("kl.examine(kl.Radial(lambda r: exp(-r)))", "NameError: name 'exp'", "write np.exp"),
        ("f = lambda r: float(r)\nkl.Radial(f)([1, 2])", "ValueError: The profile", "f = lambda"),
        ("kl.Gaussian(-1)", "ValueError", "kl.Gaussian(-1)"),
        ("def f(): f()\nf()", "RecursionError", "more times"),
    ],
)
def test_an_error_comes_first_and_once_and_then_only_the_reader_s_lines(run, source, first, line):
    text = run("import kernellab as kl", source)[1]
    assert text.startswith(first)
    assert text.count(first) == 1
    assert line in text
    assert ".py" not in text
    assert len(text.splitlines()) < 16


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("", ""),
        ("1;", ""),
        ("import doctest; doctest.testmod().failed", "0"),
        ("display(1, 'a')", "1\n'a'"),
        ("from dataclasses import *\n@dataclass\nclass A:\n x: 'int'\nA(1)", "A(x=1)"),
    ],
)
def test_values_are_shown_as_in_a_notebook(run, source, expected):
    assert run(source)[1] == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("import pathlib; pathlib.Path('no such').read_text()", "“Add a data file”"),
        ("1.5^3", "r**3"),
        ("raise ModuleNotFoundError(name='matplotlib')", "kl.boundary"),
        ("input()", "does not work in the page"),
        ("!ls", "shell commands"),
        ("def f(x):\n    return x\nf??", "return x"),
        ("?len", "number of items"),
        ("import kernellab.nothing", "No module named 'kernellab.nothing'"),
    ],
)
def test_what_a_page_cannot_do_is_explained(run, source, expected):
    assert expected in run(source)[1]


def test_output_is_cut(run):
    assert run("print(99999 * 'x')")[1] == LIMIT * "x" + "Output is cut here."
    assert run("for _ in range(99999): print('x')")[1].count("x") < 2000


def test_only_a_package_s_own_figure_has_an_address():
    def address(figure: Figure):
        return describe(figure, peel())["address"]

    assert address(peel) == address(peel.at(C=1)) == "kernellab.figures.svm:orange_peel"
    assert address(peel.using(C=1)) is None
    assert address(live(**{**peel.controls, "C": Slider(1, 2, 1)})(peel.function)) is None


@pytest.fixture
def ask(monkeypatch):
    """Send a server some (source, exercise) pairs; gives the last one's outputs, by kind."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    sent = []
    server = Server(lambda text: sent.append(json.loads(text)))

    def ask(*pairs):
        sent.clear()
        cells = [{"index": i, "source": s, "exercise": e} for i, (s, e) in enumerate(pairs)]
        server.answer(json.dumps({"action": "run", "cells": cells}))
        return {o["kind"]: o["content"] for o in reversed(sent) if o["cell"] == len(pairs) - 1}

    return ask


@pytest.mark.parametrize(
    "scratch", ["K = 0; 1 / 0", "def f(:\n K", "K = 0\nwhile K == 0: raise SystemExit", "abs = K"]
)
def test_one_exercise_s_scratch_code_does_not_reach_another(ask, scratch):
    first = [("K = -5", ""), (scratch, "one")]
    ask(*first)
    outputs = ask(*first, ("def g(): return abs(K)", "two"), ("g()", "two"))
    assert outputs == {"start": [0, 2], "text": "5"}


def test_an_answer_may_use_an_earlier_one_even_if_its_scratch_code_fails(ask):
    cells = [("def f(): return 2\n1 / 0", "one"), ("f()", "one"), ("g = f", "two"), ("g()", "two")]
    assert ask(*cells) == {"start": [0, 2], "text": "2"}


def test_a_check_cannot_see_an_earlier_attempt(ask):
    assert ask(("a = 1", ""), ("b = a", "one"), ("b", "one"))["text"] == "1"
    assert "NameError" in ask(("a = 1", ""), ("c = a", "one"), ("b", "one"))["error"]


def test_a_reader_s_figure_keeps_its_variables_when_another_cell_runs(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    server = Server(lambda text: None)
    source = """from kernellab.live import *
from kernellab.live.pictures import plot
word = "mine"
live(n=Slider(0, 2, 1))(lambda n: plot([0, n], readout=word))"""
    cells = [{"index": 0, "source": source}, {"index": 1, "source": "word = 'other'"}]
    draw = {"action": "draw", "origin": {"cells": cells[:1], "nth": 0}, "values": {"n": 2}}
    for count in (1, 2):
        server.answer(json.dumps({"action": "run", "cells": cells[:count]}))
        assert json.loads(server.answer(json.dumps(draw)))["scene"]["readout"] == "mine"


def test_an_object_with_a_scene_is_drawn_and_says_its_words_once(ask):
    source = """from kernellab.live.pictures import plot
class Finding:
    scene = plot([1, 2], readout="Refuted.")
    def __repr__(self): return {!r}
Finding()"""
    outputs = ask((source.format("Refuted."), ""))
    assert "text" not in outputs
    assert (outputs["figure"]["controls"], outputs["figure"]["caption"]) == ([], "")
    assert ask((source.format("More."), ""))["text"] == "More."
