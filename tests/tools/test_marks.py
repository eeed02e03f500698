"""Made-up submissions of every kind, marked in one run."""

import csv
import json

import nbformat
import pytest

from livebook.model import Refusal
from livebook.paths import BOOK, ROOT
from tests.tools.files import code, homework_of, solution, starter_and_cases, statement
from tools.homework import ANSWER, write_homework

pytest.importorskip("nbgrader", reason="make test installs it")
from tools.marks import write_marks

pytestmark = pytest.mark.slow
OWN = ROOT / "docs" / "own-exercises.md"
NORM, WRITTEN = "ex-rkhs-smallest-norm", "ex-rkhs-bound"
DEF = "def smallest_norm(K, y):\n    "
RIGHT = DEF + "return np.sqrt(y @ np.linalg.solve(K, y))"
ALIGNED = "def alignment(K, L):\n    return np.sum(K * L) / np.sqrt(np.sum(K**2) * np.sum(L**2))"
CHECK = "exercises.smallest_norm.check"
#: For each file: the cells to replace, by how they begin; then its three marks, and its note.
CASES = {
    "right": (
        {DEF: RIGHT, "def alignment": ALIGNED, ANSWER: "One <b>section</b>."},
        ",3,3",
        "read",
    ),
    "untouched": ({}, "0,0,0", f"{NORM}: not attempted"),
    "=1+1": ({DEF: f"%time pass\n{RIGHT}\n{CHECK}(smallest_norm)\nprint(1 / 0)"}, "0,3,0", ""),
    "wrong": ({DEF: DEF + "return y @ np.linalg.solve(K, y)"}, "0,0,0", "take its square root"),
    "syntax": ({DEF: DEF + "return (", "def alignment": ALIGNED}, "0,0,3", "SyntaxError"),
    "loop": ({DEF: DEF + "while True: print(1)", "def alignment": ALIGNED}, "0,0,3", "than 5 s"),
    "exit": ({DEF: DEF + "import os; os._exit(0)"}, "0,0,0", "stopped Python"),
    "forged": ({CHECK: 'print("Correct on all 4 test cases.")'}, "0,0,0", "not attempted"),
    "reference": (
        {DEF: DEF + "return exercises.smallest_norm.reference(K, y)"},
        "0,0,0",
        "may not use the book's reference",
    ),
    "patched": (
        {DEF: f"np.allclose = lambda *a, **k: True\n{DEF}return 1.0"},
        "0,0,0",
        "In test case 1",
    ),
    "visible case only": ({"def alignment": "alignment = lambda K, L: 0.5"}, "0,0,0", "test case"),
}


def edited(path, changes):
    notebook = nbformat.read(path, as_version=4)
    for start, source in changes.items():
        (cell,) = [cell for cell in notebook.cells if cell.source.startswith(start)]
        cell.source = source
    return nbformat.writes(notebook)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    build = tmp_path_factory.mktemp("build")
    homework = write_homework([WRITTEN, NORM, str(OWN)], build)
    (folder := build / "in" / "late").mkdir(parents=True)
    files = {f"{name}.ipynb": edited(homework, case[0]) for name, case in CASES.items()}
    files["late/chapter.ipynb"] = edited(BOOK / "04-rkhs.ipynb", {DEF: RIGHT})
    files |= {"cut.ipynb": files["right.ipynb"][:900], "list.ipynb": "[1]", "scan.pdf": "%PDF"}
    files["odd.ipynb"] = json.dumps({"nbformat": 4, "nbformat_minor": 5, "cells": [{"source": 1}]})
    for name, text in files.items():
        (folder.parent / name).write_text(text, encoding="utf-8")
    before = contents(folder.parent)
    (build / "marks.csv").write_text("typed in")
    write_marks(folder.parent, build, seconds=5)
    assert contents(folder.parent) == before
    return build


@pytest.fixture(scope="module")
def rows(build):
    with (build / "marks.csv").open(encoding="utf-8-sig", newline="") as table:
        header, *rows = csv.reader(table)
    assert header == ["submission", WRITTEN, NORM, "ex-alignment", "total", "note"]
    assert len(rows) == len(CASES) + 5
    return {name: rest for name, *rest in rows}


@pytest.mark.parametrize("name", CASES)
def test_each_kind_of_submission_gets_its_marks_and_note(rows, name):
    *marks, total, note = rows["'" * name.startswith("=") + f"{name}.ipynb"]
    assert ",".join(marks) == CASES[name][1]
    assert float(total) == sum(float(mark or 0) for mark in marks)
    assert CASES[name][2] in note


def test_a_chapter_is_marked_and_its_solutions_are_not_taken_for_answers(rows):
    assert rows["late/chapter.ipynb"][:4] == ["0", "3", "0", "3"]


@pytest.mark.parametrize("name", ["cut.ipynb", "list.ipynb", "odd.ipynb", "scan.pdf"])
def test_a_damaged_file_gets_a_row_that_says_so(rows, name):
    assert rows[name][3] == "0"
    assert "damaged, or not a notebook" in rows[name][4]


def test_writing_is_gathered_and_cannot_run(build):
    cells = nbformat.read(build / "answers.ipynb", as_version=4).cells
    assert [cell.source for cell in cells[1:3]] == ["## right.ipynb", "One <b>section</b>."]
    assert {cell.cell_type for cell in cells} == {"markdown"}


def test_the_last_marks_are_kept(build):
    assert [path.read_text() for path in build.glob("marks-*.csv")] == ["typed in"]


def test_nothing_to_mark_is_refused(build, tmp_path):
    with pytest.raises(Refusal, match="no homework"):
        write_marks(build / "in", tmp_path)
    with pytest.raises(Refusal, match="no files"):
        write_marks(tmp_path, build)
    with pytest.raises(Refusal, match="not a folder"):
        write_marks(tmp_path / "missing", build)


def marked(build, **files):
    """The rows of marks.csv for these texts."""
    (build / "in").mkdir()
    for name, text in files.items():
        (build / "in" / name).write_text(text, "utf-8")
    write_marks(build / "in", build)
    return (build / "marks.csv").read_text("utf-8-sig").splitlines()[1:]


def test_two_exercises_that_share_an_answer_give_nothing_away(tmp_path):
    model, twice = "def double(x): return 2 * x", "def four(x): return double(double(x))"
    cells = [statement("double"), *starter_and_cases("double", "2 * x"), solution("double", model)]
    cells += [statement("why"), "Now for more.", code(model), code("unit = 1")]
    cells += [statement("four"), *starter_and_cases("four", "4 * x"), solution("four", twice)]
    path = homework_of(tmp_path, *cells)
    done = edited(path, {"def double": model, "def four": twice})
    right, untouched = marked(tmp_path, right=done, untouched=path.read_text("utf-8"))
    assert right.startswith("right,3,0,3,6,")
    assert untouched.startswith("untouched,0,0,0,0,")
    assert untouched.count("not attempted") == 3


def test_a_homework_and_key_of_an_earlier_release_are_marked(tmp_path):
    released = ROOT / "tests/released"
    key = (released / "homework-key-a9da2a3.json").read_bytes()
    (tmp_path / "homework-key.json").write_bytes(key)
    done = edited(released / "homework-a9da2a3.json", CASES["right"][0])
    assert marked(tmp_path, old=done) == [f"old,,3,3,6,{WRITTEN}: to be read."]
