"""A question can be set like an exercise, and its answer stays behind."""

import html
import re

import pytest

from livebook.model import Refusal, read_book
from tests.drivers.questions import written
from tests.tools.files import (
    cells_of,
    homework_of,
    key_in,
    set_homework,
    solution,
    statement,
    text_of,
)
from tools.course.key import run_quietly
from tools.course.submission import Submission
from tools.handouts import write_handouts

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    names = [name for name, asked in read_book().questions.items() if not asked.exercise]
    return set_homework(names, tmp_path_factory.mktemp("all"))


def test_every_question_is_set_under_the_site_s_number_with_no_answer(everything, site):
    pages = "".join(page.read_text("utf-8") for page in sorted(site.glob("book/[0-9]*.html")))
    shown = re.findall(r'question-title"><b>((?!Exercise)\w+ [\d.]+)</b>', html.unescape(pages))
    text = text_of(everything)
    assert re.findall(r"^## (\w+ [\d.]+)\. .* \(1 point\)$", text, re.M) == shown
    assert " and $k(0, 1) = 2$.\n\nAnswer with the number of" in text
    assert re.findall(r"\*\*(?:Right|No|Step)\b|\?figure=|\{(?:admonition|prf:|eq\})", text) == []


def test_a_goal_brings_a_figure_that_judges_it(tmp_path):
    _, _, asked, figure, place = cells_of(set_homework(["q-hidden-failure=2"], tmp_path))
    assert "(2 points)" in asked.source
    assert place.source == "*Your answer:*"
    *setup, shown = figure.source.splitlines()
    judged = run_quietly("\n".join([*setup, f"judged = {shown}"]), {})["judged"]
    assert "Not yet." in judged().readout
    assert "Reached." in judged(kernel="exp(−r⁴)", first=0.75, second=0.75).readout


def test_a_lecturer_s_questions_stand_alone_or_serve_their_exercise(tmp_path):
    part = written("typed", "How many?", "- `7001` **Right.** Secret.", "q-part")
    path = homework_of(tmp_path, written(), statement("a"), part, solution("a", "1"))
    assert [cell.source.split("\n")[0] for cell in cells_of(path)[3:]] == [
        "## Question 1. One (1 point)",
        "*Your answer:*",
        "## Question 2. Core: a (3 points)",
        "How many?",
        "*Your answer:*",
    ]
    assert re.findall("Secret|7001", path.read_text("utf-8")) == []


def test_a_malformed_question_or_a_part_of_an_exercise_is_refused(tmp_path):
    with pytest.raises(Refusal, match="cell 2, the question “q-one” is malformed"):
        homework_of(tmp_path, written(answer="Secret."))
    with pytest.raises(Refusal, match="q-flat-top is a part of ex-flat-top"):
        set_homework(["q-flat-top"], tmp_path)


def test_an_untouched_handout_holds_no_writing(tmp_path):
    set_homework(["ex-flat-top"], tmp_path)
    for path in write_handouts(tmp_path / "handouts"):
        assert Submission.read(path.name, path.read_bytes()).own(key_in(tmp_path)) == []
