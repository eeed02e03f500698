"""The book's questions as a whole: enough of them, none given away, and every goal fair."""

import re
from collections import Counter

import numpy as np
import pytest

from livebook import myst
from livebook.paths import ROOT
from livebook.worker import goals
from tests.book.asked import CHAPTERS, notebook, questions
from tests.drivers.settings import ends, random_value

each_chapter = pytest.mark.parametrize("chapter", CHAPTERS)


def options(asked):
    return myst.last_list(asked.question.prompt)[1]


def single_choices(chapter=None):
    """The lengths of each one's options as they are seen, and the place of the right one."""
    for asked in questions(chapter, kind="choice"):
        if sum(right := asked.question.key["right"]) == 1:
            seen = [re.sub(r"[${}^_]|\\[,;!]|(?<=\\)[a-zA-Z]+", "", o) for o in options(asked)]
            yield np.array(list(map(len, seen))), right.index(True)


def test_the_text_asks_often_and_in_every_way():
    in_text = [a.question for a in questions() if not a.exercise and not a.question.is_prediction]
    kinds = Counter(question.kind for question in in_text)
    assert len(in_text) >= 120
    assert kinds["goal"] >= 23
    assert kinds["order"] >= 10


@each_chapter
def test_a_chapter_has_a_goal_and_every_prediction_takes_an_answer(chapter):
    assert questions(chapter, kind="goal")
    assert any(asked.question.is_prediction for asked in questions(chapter))
    assert "What do you predict?" not in CHAPTERS[chapter].read_text("utf-8")


@each_chapter
def test_every_exercise_responds(chapter):
    answered = {asked.exercise for asked in questions(chapter)}
    on_paper = {e.label for e in notebook(chapter).exercises if not e.pieces("check")}
    assert on_paper <= answered
    for asked in questions(chapter, kind="written"):
        assert 3 <= asked.question.key["points"] <= 5, asked.label


@each_chapter
def test_an_ordering_has_five_to_eight_steps_and_is_not_in_order(chapter):
    for asked in questions(chapter, kind="order"):
        needs = asked.question.key["needs"]
        assert 5 <= len(needs) <= 8, asked.label
        assert needs.count(None) in (1, 2), asked.label
        assert any(other > step for step, some in enumerate(needs) for other in some or [])


def test_a_prompt_says_what_only_the_page_s_form_would_show():
    """Jupyter, the PDF and a slide have no boxes to tick."""
    for asked in questions(kind="order"):
        assert "leave out any that is false" in asked.question.prompt, asked.label
    for asked in questions(kind="choice"):
        has_several = sum(asked.question.key["right"]) > 1
        assert ("Choose all that apply" in asked.question.prompt) == has_several, asked.label


@each_chapter
def test_every_typed_key_is_computed_again(chapter):
    tests = (ROOT / f"tests/book/keys/test_keys_{chapter}.py").read_text("utf-8")
    for asked in questions(chapter, kind="typed"):
        assert f"def test{asked.label[1:].replace('-', '_')}(key" in tests


@each_chapter
def test_a_goal_judges_any_settings_and_most_fail_it(chapter):
    rng = np.random.default_rng(0)
    for asked in questions(chapter, kind="goal"):
        _, goal = goals.find(asked.question.key["test"])
        controls = goal.figure.controls.items()
        tries = [{name: random_value(c, rng) for name, c in controls} for _ in range(20)]
        verdicts = [goal.check(**values) for values in [*tries, *ends(goal.figure)]]
        assert sum(map(bool, verdicts[:20])) <= 5, asked.label
        assert all(re.fullmatch(r"(Reached|Not yet)\. .+\.", v.message) for v in verdicts)


def at(place):
    return lambda lengths: np.arange(len(lengths)) == min(place, len(lengths) - 1)


GUESSES = {
    "longest": lambda lengths: lengths == lengths.max(),
    "shortest": lambda lengths: lengths == lengths.min(),
    **{f"place {place}": at(place) for place in range(4)},
}


@pytest.mark.parametrize("guess", GUESSES.values(), ids=GUESSES)
def test_a_rule_of_thumb_does_no_better_than_chance(guess):
    """Within one standard deviation of what blind guesses score."""
    choices = list(single_choices())
    score = sum(guess(lengths)[right] / guess(lengths).sum() for lengths, right in choices)
    chance = np.array([1 / len(lengths) for lengths, _ in choices])
    assert score <= chance.sum() + np.sqrt(chance @ (1 - chance))
