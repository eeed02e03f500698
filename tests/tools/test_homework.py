"""A homework notebook holds what its exercises need, and nothing that gives them away."""

import re

import nbformat
import pytest

from livebook.paths import ROOT
from tools.course.exercises import Refusal, book_problems
from tools.course.wording import numbers
from tools.homework import write_homework

OWN = ROOT / "docs" / "own-exercises.md"
PROBLEMS = book_problems()


def text_of(path):
    return "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)


def test_a_short_homework_has_numbers_points_its_figure_and_no_solutions(tmp_path):
    path = write_homework(["ex-rkhs-bound", "ex-rkhs-smallest-norm=4.5", str(OWN)], tmp_path)
    assert list(path.parent.iterdir()) == [path]
    nbformat.validate(nbformat.read(path, as_version=4))
    text = text_of(path)
    assert re.findall(r"^## (\w+ [\d.]+)\. .*\((.*)\)$", text, re.M) == [
        ("Exercise 4.1", "2 points"),
        ("Exercise 4.5", "4.5 points"),
        ("Question 3", "3 points"),
    ]
    assert "for 9.5 points" in text
    assert "figures.function_from_bumps" in text
    assert text.count("import rkhs as exercises") == 1
    for secret in ("np.linalg.solve(K, y)", "2.75", "reference", "np.trace", "{solution}"):
        assert secret not in path.read_text(encoding="utf-8")


@pytest.mark.slow
def test_every_exercise_can_be_set_in_plain_markdown(tmp_path):
    text = text_of(write_homework(list(PROBLEMS), tmp_path))
    assert len(re.findall("^## Exercise", text, re.M)) == len(PROBLEMS) == text.count("<details>")
    assert re.findall(r"\{(?:prf:|ref|hint|solution).*|\]\(\S*\.(?:ipynb|md).*", text) == []


def test_an_exercise_that_speaks_of_a_figure_names_it_in_a_tag():
    speaking = [p for p in PROBLEMS.values() if re.search(r"\bfigure\b|playground", p.text)]
    assert len(speaking) >= 10
    assert [problem.label for problem in speaking if not problem.figures] == []


def test_numbers_are_those_of_the_built_book(site):
    pages = "".join(page.read_text("utf-8") for page in (site / "book").glob("[0-9]*.html"))
    shown = re.findall(
        r'id="([\w-]+)">\s*<p class="admonition-title"><span[^>]*>(\w+ [\d.]+)', pages
    )
    assert len(shown) > len(PROBLEMS)
    assert {label: number for label, number in shown if label in numbers()} == numbers()


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["ex-rkhs-bond"], "no exercise ex-rkhs-bond. The nearest: ex-rkhs-bound"),
        ([], "Name the exercises"),
        (["ex-rkhs-bound", "ex-rkhs-bound=2"], "comes twice"),
        (["ex-rkhs-bound=many"], "points must be a number"),
        (["mine.ipynb"], "no file mine.ipynb"),
    ],
)
def test_a_bad_request_is_refused_and_writes_nothing(names, message, tmp_path):
    with pytest.raises(Refusal, match=message):
        write_homework(names, tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("np.trace(K @ L) /", "2 * np.trace(K @ L) /", "fails its own check.*2 times"),
        (").check(alignment)", ")", "must be of the form"),
        ("points[:3]", "missing", "raises NameError"),
        (":tags: [hidden]", ":tags: [hiden]", "cannot be used"),
        (":label: ex-alignment", "", "has no :label:"),
    ],
)
def test_a_faulty_exercise_of_ones_own_is_refused(old, new, message, tmp_path):
    (own := tmp_path / "own.md").write_text(OWN.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=message):
        write_homework([str(own)], tmp_path)
