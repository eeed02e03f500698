"""Made-up submissions of every kind, marked in one run."""

import json
import re

import nbformat
import pytest
from nbconvert import PythonExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from livebook.model import read_book
from livebook.paths import BOOK, ROOT
from tests.tools.files import (
    homework_of,
    set_homework,
    solution,
    starter_and_cases,
    statement,
    text_of,
)
from tests.tools.marking.handing_in import by, edited, folder_of, mark, rows_of, section, zipped
from tools.course.key import Key
from tools.course.wording import ANSWER, WORKING
from tools.marks import write_marks

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("marks")]
OWN = ROOT / "docs" / "own-exercises.md"
NORM, WRITTEN = "ex-rkhs-smallest-norm", "ex-rkhs-bound"
DEF = "def smallest_norm(K, y):\n    "
RIGHT = DEF + "return np.sqrt(y @ np.linalg.solve(K, y))"
HELPED = DEF + "return np.sqrt(y @ solve(K, y))"
ALIGNED = "def alignment(K, L):\n    return np.sum(K * L) / np.sqrt(np.sum(K**2) * np.sum(L**2))"
CHECK = "exercises.smallest_norm.check"
COLAB = "from google.colab import drive\ndrive.mount('/content/drive')\n!pip install x\n"
#: The cells that take the starter's place. Each of these earns its points.
HONEST = {
    "magics": [f"%%time\n%matplotlib inline\n{RIGHT}\n{CHECK}(smallest_norm)\nprint(1 / 0)"],
    "rebound": [RIGHT, "smallest_norm = smallest_norm(np.eye(2), np.ones(2))"],
    "rebound to a number": [RIGHT, "smallest_norm = 1.4"],
    "a later experiment": [RIGHT, "def smallest_norm(points):\n    return 0"],
    "mended below": [DEF + "return 0", RIGHT],
    "pasted from a page": [RIGHT.replace("    ", "\xa0" * 4)],
    "seaborn": [f"import numpy as np, seaborn as sns\nfrom torch import *\n{RIGHT}"],
    "colab": [COLAB + RIGHT],
    "helper below": [HELPED, "def solve(K, y):\n    return np.linalg.solve(K, y)"],
    "helper rebound": ["from scipy.linalg import solve", HELPED, "solve = 3"],
    "helper mended below": ["solve = None", HELPED, "solve = np.linalg.solve"],
    "filled in": [
        f"f = {{}}\nf.update(s=np.linalg.solve)\n{HELPED.replace('solve', 'f.get(chr(115))')}"
    ],
    "wrapped": [
        DEF + "return y @ np.linalg.solve(K, y)",
        "f = smallest_norm",
        "smallest_norm = lambda *a: f(*a) ** 0.5",
    ],
    "slip beside it": [f"{RIGHT}\nprint(smallest_norm(K, y)\n"],
    "endless trial": [f"{RIGHT}\nwhile True:\n    smallest_norm(np.eye(2), np.ones(2))"],
    "asks and leaves": [f"n = input()\nexit()\n{RIGHT}"],
    "plots": [
        RIGHT.replace("return", "import matplotlib.pyplot as p; p.plot(y); p.show(); return")
    ],
}
#: For each file: the cells to replace, by how they begin; then its three marks, and its note.
CASES = {
    "right": (
        {DEF: RIGHT, "def alignment": ALIGNED, ANSWER: "One <b>section</b>."},
        ",3,3",
        "read",
    ),
    "untouched": ({}, "0,0,0", f"{NORM}: not attempted"),
    "=1+1": ({DEF: RIGHT}, "0,3,0", ""),
    "wrong": ({DEF: DEF + "return y @ np.linalg.solve(K, y)"}, "0,0,0", "take its square root"),
    "caret": ({DEF: DEF + "return (y @ y) ^ 0.5"}, "0,0,0", "raises TypeError"),
    "misspelt": ({DEF: DEF + "return sqrt(2)"}, "0,0,0", "raises NameError (sqrt)"),
    "syntax": ({DEF: DEF + "return (", "def alignment": ALIGNED}, "0,0,3", "SyntaxError"),
    "loop": ({DEF: DEF + "while True: print(1)", "def alignment": ALIGNED}, "0,0,3", "than 4 s"),
    "exit": ({DEF: DEF + "import os; os._exit(0)"}, "0,0,0", "stopped Python"),
    "forged": ({CHECK: 'print("Correct on all 4 test cases.")'}, "0,0,0", "not attempted"),
    "no return yet": (
        {DEF: DEF + "a = np.linalg.solve(K, y)\n    return ..."},
        "0,,0",
        "other code",
    ),
    "reference": ({DEF: DEF + "return exercises.smallest_norm.reference(K, y)"}, "0,0,0", "Attri"),
    "patched": (
        {DEF: f"{DEF}np.allclose = lambda *a, **k: True; return 1.0"},
        "0,0,0",
        "every test",
    ),
    "visible case only": ({"def alignment": "alignment = lambda K, L: 0.5"}, "0,0,0", "test case"),
    "raises the case": (
        {"def alignment": "def alignment(K, L): raise NameError(repr(str(L)))"},
        "0,0,0",
        "NameError",
    ),
    "returns the case": (
        {"def alignment": "def alignment(K, L): return str(L[-1, -1])"},
        "0,0,0",
        "a number",
    ),
    "uses seaborn": (
        {DEF: f"import seaborn\n{DEF}return seaborn.norm(K)"},
        "0,,0",
        "missing (seaborn)",
    ),
    "reads a file": ({DEF: f"w = np.loadtxt('w.txt')\n{DEF}return w"}, "0,,0", "asks for a file"),
    "renamed": ({DEF: RIGHT.replace("smallest_", "")}, "0,,", "no cell defines smallest_norm"),
    "no set-up": ({DEF: RIGHT, "import numpy": []}, "0,3,0", ""),
    "in the statement": (
        {"## Exercise 4.1": "<!-- :label: ex-rkhs-bound -->\nMy proof."},
        ",0,0",
        "be read",
    ),
    "words in the last cell": (
        {WORKING: f"{WORKING} For 4.1: my proof."},
        ",0,0",
        "words elsewhere",
    ),
    **{name: ({DEF: cells}, "0,3,0", "") for name, cells in HONEST.items()},
}
UNREAD = {
    "cut.ipynb": "it is damaged",
    "list.ipynb": "it is damaged",
    "odd.ipynb": "it is damaged",
    "deep.py": "it is damaged",
    "scan.pdf": "not a notebook",
    "broken.zip": "not a zip",
    "week2.ipynb": "the notebook of week2",
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    first = set_homework([WRITTEN, NORM, str(OWN)], home, name="week1")
    second = set_homework([NORM], home, name="week2")
    files = {f"{name}.ipynb": edited(first, case[0]) for name, case in CASES.items()}
    right = files["right.ipynb"]
    files |= {
        "late/chapter.ipynb": edited(BOOK / "04-rkhs.ipynb", {DEF: RIGHT}),
        "cell at the top.ipynb": edited(first, top=[new_code_cell(RIGHT)]),
        "cell at the end.ipynb": edited(first, end=[new_code_cell(RIGHT)]),
        "words at the top.ipynb": edited(first, top=[new_markdown_cell("Proof at the top.")]),
        "words at the end.ipynb": edited(first, end=[new_raw_cell("Proof at the end.")]),
        "comment at the end.ipynb": edited(first, end=[new_code_cell("# Proof in a comment.")]),
        "code as words.ipynb": edited(first, end=[new_markdown_cell(RIGHT)]),
        "signed.ipynb": edited(first, name="A Student"),
        "message.ipynb": edited(first, name="Ann. My proof is on paper"),
        "bare.py": RIGHT,
        "exported.py": PythonExporter().from_notebook_node(nbformat.reads(right, 4))[0],
        "notepad.ipynb.txt": right.replace("\n", "\r\n").encode("utf-8-sig"),
        "packed.zip": zipped({"work/week1.ipynb": right, "__MACOSX/._week1.ipynb": "x"}),
        "module/week1.ipynb": edited(first, {DEF: f"from mine import solve\n{HELPED}"}),
        "module/mine.py": "from numpy.linalg import solve",
        "both/week1.ipynb": files["=1+1.ipynb"],
        "both/proof.pdf": "%PDF",
        "twice/week1.ipynb": right,
        "twice/week1 (1).ipynb": files["untouched.ipynb"],
        "cut.ipynb": right[:900],
        "list.ipynb": "[1]",
        "odd.ipynb": json.dumps({"nbformat": 4, "nbformat_minor": 5, "cells": [{"source": 1}]}),
        "deep.py": "x = " + "1 + " * 9000 + "1",
        "scan.pdf": b"%PDF\xff",
        "broken.zip": "PK",
        "week2.ipynb": edited(second, {DEF: RIGHT}),
    }
    before = contents(folder_of(home / "in", files))
    write_marks(home / "in", home, seconds=4)
    assert contents(home / "in") == before
    assert len(rows_of(home / "_build/marks.csv")) == len(files)
    return home


@pytest.fixture(scope="module")
def rows(home):
    rows = by("submission", home / "_build/marks.csv")
    assert list(rows["right.ipynb"]) == [
        "submission",
        WRITTEN,
        NORM,
        "ex-alignment",
        "total",
        "note",
    ]
    return {name: list(row.values())[1:] for name, row in rows.items()}


@pytest.mark.parametrize("name", CASES)
def test_each_kind_of_submission_gets_its_marks_and_note(rows, name):
    *marks, total, note = rows["'" * name.startswith("=") + f"{name}.ipynb"]
    assert ",".join(marks) == CASES[name][1], note
    assert float(total) == sum(float(mark or 0) for mark in marks)
    assert CASES[name][2] in note


@pytest.mark.parametrize(
    ("name", "marks"),
    {
        "late/chapter.ipynb": "0,3,",
        "cell at the top.ipynb": "0,3,0",
        "cell at the end.ipynb": "0,3,0",
        "words at the top.ipynb": ",0,0",
        "words at the end.ipynb": ",0,0",
        "comment at the end.ipynb": ",0,0",
        "code as words.ipynb": ",,0",
        "signed.ipynb": "0,0,0",
        "message.ipynb": ",0,0",
        "bare.py": ",3,",
        "exported.py": ",3,3",
        "notepad.ipynb.txt": ",3,3",
        "packed.zip": ",3,3",
        "module/week1.ipynb": ",3,",
        "both/week1.ipynb": ",3,",
        "twice/week1.ipynb": ",3,3",
    }.items(),
)
def test_an_answer_is_found_in_any_place_or_form_or_else_left_blank(rows, name, marks):
    assert ",".join(rows[name][:3]) == marks, rows[name][4]


@pytest.mark.parametrize("name", UNREAD)
def test_what_cannot_be_read_is_blank_and_listed_with_its_reason(home, rows, name):
    assert rows[name][:4] == [""] * 4
    assert UNREAD[name] in rows[name][4]
    listed = section((home / "_build/report.txt").read_text(), "Files that could not be marked")
    assert [line for line in listed if line.startswith(name) and UNREAD[name] in line]


def test_a_student_has_one_row_which_says_what_counted(home):
    grades = by("student", home / "_build/grades.csv")
    assert len(grades) == len(rows_of(home / "_build/marks.csv")) - 3
    assert grades["signed"]["signed"] == "A Student"
    assert grades["twice"]["counted"] == "twice/week1.ipynb"
    assert (grades["wrong"]["total"], grades["colab"]["total"]) == ("0", "3")
    assert grades["right"]["total"] == ""  # its proof is not marked yet


def test_writing_is_gathered_under_the_exercise_that_it_may_answer(home):
    first = text_of(home / "_build/answers.ipynb").split("# Exercise 4.5")[0]
    for words in ("One &#60;b>section", "Proof at the top.", "Proof at the end.", "in a comment"):
        assert words in first
    assert "The file: course/private/week1/submissions/scan.pdf" in first
    assert (home / "course/private/week1/submissions/scan.pdf").read_bytes() == b"%PDF\xff"
    assert first.startswith("# Exercise 4.1 (ex-rkhs-bound), words: out of 2\n\nIn the figure")
    assert "untouched" not in first


def test_feedback_teaches(home):
    def feedback(name):
        return text_of(home / f"_build/feedback/{name}.ipynb")

    assert "**0 of 8 points.**" in feedback("wrong")
    assert "That is the squared norm: take its square root." in feedback("wrong")
    assert "return y @ y ^ 0.5\n```\n\nIn Python ^ is not a power" in feedback("caret")
    assert "Exercise 4.5: 3 of 3 points\n\nRight in every test case." in feedback("colab")


def test_only_the_lecturer_s_own_notebook_quotes_a_hidden_case(home):
    exercise = Key.read(home / "course/private/week1/key.json").entries[2].exercise()
    right = f"{exercise.reference(*exercise.cases[0]):.4f}"[:5]
    secrets = ["7.5625", "2.25", right]
    assert [s for s in secrets if s in text_of(home / "_build/answers.ipynb")] == secrets
    sent = [*home.glob("_build/feedback/*"), *home.glob("_build/*.csv")]
    assert [(p.name, s) for p in sent for s in secrets if s in p.read_text()] == []


def test_two_exercises_that_share_an_answer_give_nothing_away(tmp_path):
    model, twice = "def double(x): return 2 * x", "def four(x): return double(double(x))"
    cells = [statement("double"), *starter_and_cases("double", "2 * x"), solution("double", model)]
    cells += [statement("four"), *starter_and_cases("four", "4 * x"), solution("four", twice)]
    path = homework_of(tmp_path, *cells)
    done = edited(path, {"def double": [model, "double = double(2)"], "def four": twice})
    above = edited(path, {"def four": twice}, top=[new_code_cell(model)])
    mark(tmp_path, {"right": done, "above": above, "untouched": path.read_text("utf-8")})
    totals = {
        name: row["total"] for name, row in by("student", tmp_path / "_build/grades.csv").items()
    }
    assert totals == {"right": "6", "above": "6", "untouched": "0"}


def test_the_solution_of_each_of_the_book_s_code_exercises_earns_its_points(tmp_path):
    coded = {label: e for label, e in read_book().exercises.items() if e.pieces("starter")}
    path = set_homework(list(coded), tmp_path)
    notebook, solutions = nbformat.read(path, 4), iter(coded.values())
    for cell in notebook.cells:
        if "starter" in cell.metadata.get("tags", []):
            cell.source += "\n" + next(solutions).python("solution")
    mark(tmp_path, {"all.ipynb": nbformat.writes(notebook)}, seconds=60)
    (row,) = rows_of(tmp_path / "_build/marks.csv")
    assert len(coded) > 30
    assert row["note"] == ""
    assert f"for {row['total']} points" in re.sub(r"\s", " ", text_of(path))
