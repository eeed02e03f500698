"""Homework from a course that withholds: it gives away no more than the course's site does."""

import json
import shutil

import nbformat
import pytest

from livebook.course.checks import published_checks
from livebook.course.sources import published
from livebook.model import read_book
from livebook.paths import COURSE, ROOT
from tests.tools.files import cells_of, key_in, set_homework, text_of
from tests.tools.marking.handing_in import answered, by, mark
from tools.course.key import run_quietly
from tools.course.submission import Submission

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("course homework")]
FILE = """\
title: Kernels & more
chapters: [permutations, 01-counterexample]
withhold: {permutations: always, 01-counterexample: 2999-01-01}
address: https://example.org/k
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    (root / "book").mkdir()
    for name in ("_config.yml", "book/references.bib", "book/01-counterexample.ipynb"):
        shutil.copy(ROOT / name, root / name)
    shutil.copytree(COURSE / "example", root / "course")
    (root / "book/index.md").write_text("# Front")
    (root / "course/course.yml").write_text(FILE)
    part = {"caption": "I", "numbered": True, "chapters": [{"file": "book/01-counterexample"}]}
    contents = {"format": "jb-book", "root": "book/index", "parts": [part]}
    (root / "_toc.yml").write_text(json.dumps(contents))
    return root


def test_an_own_chapter_s_exercise_checks_itself_without_its_reference(root, tmp_path):
    path = set_homework(["ex-discordant-pairs"], tmp_path, root=root)
    text = text_of(path)
    assert "Kernels &#38; more" in text
    assert "@ https://example.org/k/_static/" in text
    assert "## Exercise 2.1." in text
    *setup, check = [cell.source for cell in cells_of(path) if cell.cell_type == "code"]
    assert "lambda" not in check
    assert "def " not in check
    solution = read_book(root).exercises["ex-discordant-pairs"].python("solution")
    code = "\n".join([*setup, solution, check.replace("\nExercise(", "\nverdict = Exercise(")])
    assert run_quietly(code, {})["verdict"].passed


def test_a_withheld_goal_comes_without_its_test_and_is_marked(root, tmp_path):
    path = set_homework(["q-hidden-failure"], tmp_path, root=root)
    *setup, shown = cells_of(path)[3].source.splitlines()
    assert "goals" not in text_of(path)
    figure = run_quietly("\n".join([*setup, f"figure = {shown}"]), {})["figure"]
    lines = {"no": figure(), "yes": figure(kernel="exp(−r⁴)", first=0.75, second=0.75)}
    mark(tmp_path, {name: answered(path, s.readout.split("\n")[-1]) for name, s in lines.items()})
    assert [row["total"] for row in by("student", tmp_path / "_build/grades.csv").values()] == [
        "0",
        "1",
    ]


def test_the_notices_in_a_downloaded_chapter_are_not_the_student_s_words(root, tmp_path):
    set_homework(["ex-flat-top"], tmp_path, root=root)
    book = read_book(root)
    file = nbformat.writes(
        published(
            book.exercises["ex-flat-top"].notebook, book.course, published_checks(book.course)
        )
    )
    assert "is withheld until 1 January 2999" in file
    assert Submission.read("1.ipynb", file.encode()).own(key_in(tmp_path)) == []
