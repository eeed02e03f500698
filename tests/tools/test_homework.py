"""A homework of the book's exercises holds what they need, and nothing that gives them away."""

import html
import json
import re

import pytest

from livebook.model import Refusal, read_book
from livebook.paths import BOOK, ROOT
from tests.tools.files import cells_of, set_homework, text_of
from tools.course import opening
from tools.course.choosing import split_words
from tools.course.key import Entry

pytestmark = pytest.mark.slow
OWN = ROOT / "docs" / "own-exercises.md"


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """Each exercise of the book by its label, with its cells in one homework of them all."""
    path = set_homework(list(read_book().exercises), tmp_path_factory.mktemp("all"))
    found = {}
    for cell in cells_of(path)[2:]:
        if stamp := re.search(r"<!-- :label: (\S+) -->", cell.source):
            own = found[stamp[1]] = []
        own.append(cell)
    return found


def in_chapters(pattern):
    """Read apart from the model, so that a fault in it cannot hide."""
    texts = [cell.source for path in sorted(BOOK.glob("[0-9]*.ipynb")) for cell in cells_of(path)]
    return [found for text in texts for found in re.findall(pattern, text, re.S)]


def test_a_short_homework_has_numbers_points_its_figure_and_no_solutions(tmp_path):
    path = set_homework(["ex-rkhs-bound", "ex-rkhs-smallest-norm=4.5", str(OWN)], tmp_path)
    assert list(path.parent.iterdir()) == [path]
    text = text_of(path)
    assert re.findall(r"^## (\w+ [\d.]+)\. .*\((.*)\)$", text, re.M) == [
        ("Exercise 4.1", "2 points"),
        ("Exercise 4.5", "4.5 points"),
        ("Question 3", "3 points"),
    ]
    assert "for 9.5 points" in text
    assert "figures.function_from_bumps" in text
    assert text.count("import rkhs as exercises") == 1
    assert "L_{ij}.\n\\tag{1}" in text
    assert "product (1). Write" in text
    assert "as Theorem 1.2 allows" in text
    for secret in ("np.linalg.solve(K, y)", "2.75", "reference", "np.trace", "solution", "tagged"):
        assert secret not in path.read_text(encoding="utf-8")


def test_every_statement_and_hint_arrives_word_for_word(everything):
    written = in_chapters(r":label: (ex-\S+)\n(.*?)\n+```\{hint\}\n:class: dropdown\n(.*?)\n```\n")
    assert [label for label, _, _ in written] == list(everything)
    assert len(written) >= 109
    for label, words, hint in written:
        outside, inside = everything[label][0].source.split("**Hint**")
        for source, handed in [(words, outside), (hint, inside)]:
            for stretch in re.split(
                r"\$\$|\{prf:ref\}`.*?`|\[[^]$]*\]\(\S+\.(?:ipynb|md)\S*?\)", source
            ):
                assert stretch.strip() in handed, label


def test_it_is_plain_markdown_with_no_line_of_any_solution(everything):
    text = "\n".join(cell.source for cells in everything.values() for cell in cells)
    assert re.findall(r"\{(?:prf:|ref|hint|solution).*|\]\(\S*\.(?:ipynb|md).*", text) == []
    assert "the Fourier test (chapter 3)" in text
    solutions = in_chapters(r"\{solution\} \S+\n:class: dropdown\n(.*)")
    assert len(solutions) == len(everything)
    lines = [line for body in solutions for line in body.split("\n") if len(line) > 70]
    assert [line for line in lines if line in text] == []


def test_an_exercise_brings_only_its_chapter_s_imports_and_its_figures(everything):
    for label, exercise in read_book().exercises.items():
        setup = [c.source for c in everything[label] if c.cell_type == "code" and not c.metadata]
        others = [source for source in setup if "import kernellab" not in source]
        assert {source.rpartition(".")[2] for source in others} <= set(exercise.figures), label


def test_the_offsets_exercise_alone_has_one_cell_of_set_up(tmp_path):
    cells = cells_of(set_homework(["ex-svm-optimal-offsets"], tmp_path))
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    assert [source.split()[0] for source in code] == [
        "from",
        "def",
        "exercises.optimal_offsets.check(optimal_offsets)",
    ]


def test_an_exercise_that_speaks_of_a_figure_names_it_in_a_tag():
    exercises = read_book().exercises.values()
    speaking = [e for e in exercises if re.search(r"\bfigure\b|playground", e.statement.text)]
    assert len(speaking) >= 10
    assert [exercise.label for exercise in speaking if not exercise.figures] == []


def test_numbers_are_those_of_the_built_book(site):
    pages = "".join(page.read_text("utf-8") for page in (site / "book").glob("[0-9]*.html"))
    box = r'id="([\w-]+)">\s*<p class="admonition-title"><span[^>]*>(\w+ [\d.]+)'
    shown = dict(re.findall(box, html.unescape(pages)))
    assert len(shown) > 240
    assert {label: read_book().references[label] for label in shown} == shown


def test_after_a_change_to_the_contents_the_numbers_are_the_site_s(tmp_path):
    (tmp_path / "book").mkdir()
    (tmp_path / "book/index.md").write_text("# Front")
    for name in ("_config.yml", "book/references.bib", "book/01-counterexample.ipynb"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    (tmp_path / "book/04-rkhs.ipynb").write_bytes((BOOK / "04-rkhs.ipynb").read_bytes())
    parts = [
        {"caption": name, "numbered": True, "chapters": [{"file": f"book/{name}"}]}
        for name in ("04-rkhs", "01-counterexample")
    ]
    contents = {"format": "jb-book", "root": "book/index", "parts": parts}
    (tmp_path / "_toc.yml").write_text(json.dumps(contents))
    text = text_of(set_homework(["ex-rkhs-bound", str(OWN)], tmp_path, root=tmp_path))
    assert "## Exercise 1.1. Warm-up: touching" in text
    assert "as Theorem 2.2 allows" in text


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["ex-rkhs-bond"], "no exercise or question ex-rkhs-bond. The nearest: ex-rkhs-bound"),
        ([], "Name the exercises"),
        (["ex-rkhs-bound", "ex-rkhs-bound=2"], "comes twice"),
        (["ex-rkhs-bound=many"], "points must be a number"),
        (["ex-rkhs-bound=1+1"], "has no code, so its points cannot be split"),
        (["mine.ipynb"], "no file mine.ipynb"),
        ([str(ROOT / "package.json")], "cannot be read as a notebook"),
        ([str(ROOT / "README.md")], "holds no {exercise}"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(names, message, tmp_path):
    with pytest.raises(Refusal, match=message):
        set_homework(names, tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_windows_path_keeps_its_backslashes():
    words = split_words(r'ex-a C:\course\new.md=4 "D:\my files\#3.ipynb"')
    assert words == ["ex-a", r"C:\course\new.md=4", r"D:\my files\#3.ipynb"]
    with pytest.raises(Refusal, match="never closed"):
        split_words("o'brien.md")


@pytest.mark.parametrize("name", ["../week3", "_from-build", "a --> b", "w" * 41])
def test_a_name_that_is_no_folder_s_is_refused(name, tmp_path):
    with pytest.raises(Refusal, match="will not do as a NAME"):
        set_homework(["ex-rkhs-bound"], tmp_path, name=name)


def test_the_opening_follows_the_course():
    entries = [Entry("ex-a", "Question 1", 1, [])]
    text = opening.text("Homework: 3", "<b>Kernels</b>", entries, "", "http://example.org/a/")
    assert text.startswith("# Homework: 3\n\n*&#60;b>Kernels&#60;/b>.* 1 exercise, for 1 point.\n")
    assert '"kernellab[chapters] @ http://example.org/a/_static/kernellab-0.1.0-py3' in text
    assert '--no-index --trusted-host "example.org" -f "http://example.org/a/_static/' in text
