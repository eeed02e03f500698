"""What a build makes of the docs' examples, and of questions that only a build can fault."""

import re

import pytest

from livebook.paths import ROOT
from tests.drivers.questions import written
from tests.livebook.sample_book import TOC, build, write_project
from tests.tools.files import code, write

pytestmark = pytest.mark.slow
FIGURE = code("from kernellab.figures.counterexample import three_points\nthree_points")


def book_of(folder, *cells):
    write_project(folder)
    for page in folder.glob("book/*.ipynb"):
        page.unlink()
    (folder / "_toc.yml").write_text(f"{TOC}- file: book/mine\n")
    write(folder / "book/index.ipynb", "# Front")
    write(folder / "book/mine.ipynb", "# Mine", FIGURE, *cells)
    return folder


def goal(name, radius, test):
    python = (
        "from kernellab.exercises import Verdict, goal\n"
        "from kernellab.figures.counterexample import three_points\n"
        f"wide = goal(three_points)(lambda radius, **_: Verdict({test}, 'So.'))"
    )
    link = f"[So](mine.html?figure=three_points&radius={radius}#three-points)."
    return written("goal", "Reach it.", f"{link}\n\n```python\n{python}\n```", name)


def test_the_examples_of_the_docs_build_and_print_with_their_answers_apart(tmp_path):
    docs = [ROOT / "docs/contributing.md", ROOT / "docs/questions.md"]
    text = "".join(path.read_text("utf-8") for path in docs)
    book = book_of(tmp_path, *re.findall(r"^`{6}markdown\n(.*?)^`{6}$", text, re.S | re.M))
    build(book)
    page = (book / "_build/html/book/mine.html").read_text("utf-8")
    assert re.findall(r'data-kind="(\w+)"', page) == ["choice", "typed", "order", "goal", "written"]
    build(book, "--builder", "latex")
    (tex,) = (path.read_text("utf-8") for path in book.glob("_build/latex/*.tex"))
    asked, answered = tex.split("{Solutions}")
    assert "Question 1.1: A negative value" in asked
    assert "It may be a kernel." in asked
    assert "settles nothing" not in asked
    assert "settles nothing" in answered.partition("Answer to Question 1.1")[2]
    assert "Verdict" not in tex


def test_the_build_names_each_fault_until_it_is_mended(tmp_path):
    faults = {
        written("typed", "?", "- `2 +` **Right.** So.", "q-a"): "`2 +` cannot be read",
        written("typed", "?", "- `1/2` **Right.** So.\n- `0.5` **No.** So.", "q-b"): "the same as",
        goal("q-c", 2, "radius > 0.5"): "opening settings reach it already",
        goal("q-d", 1.2, "radius > 1.5"): "its link do not reach it",
        goal("q-e", 99, "radius > 1.5"): "does not fit",
        goal("q-f", 2, "1 / 0"): "its test fails",
        written("prediction", name="q-g"): "needs a figure with controls below it",
    }
    book = book_of(tmp_path, goal("q-sound", 2, "radius > 1.5"), *faults)
    write(book / "book/index.ipynb", "# Front", written("quiz"))
    for _ in range(2):
        with pytest.raises(AssertionError) as failure:
            build(book, "--keep-going")
        lines = [line for line in str(failure.value).splitlines() if "is malformed" in line]
        assert "In index.ipynb, cell 2, the question “q-one”" in lines[0]
        for cell, fault in enumerate(faults.values(), start=4):
            assert any(f"mine.ipynb, cell {cell}," in line and fault in line for line in lines)
        assert not any("q-sound" in line for line in lines)
