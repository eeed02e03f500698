"""Each verdict reaches a screen reader once."""

import pytest
from playwright.sync_api import expect

from tests.drivers.listener import heard, listen
from tests.drivers.questions import answer, choose, says, tick
from tests.drivers.reader import enter, figure, my_work, press, settled, slide, visit


@pytest.fixture
def page(browser, first_chapter):
    with visit(browser) as page:
        listen(page)
        page.goto(first_chapter)
        yield page


def once(page, opening):
    """The one thing that has been said."""
    (told,) = heard(page, opening)
    assert told.startswith(opening)
    return told


def test_each_kind_is_told_once_and_not_again_on_reloading_and_in_a_review_too(page):
    choice, order = page.locator("#q-what-settles"), page.locator("#q-periodic-proof")
    choose(choice, 1)
    once(page, "No. That is true of the constant 1")
    press(choice, "Check")
    once(page, "No. That is true of the constant 1")
    answer(page.locator("#q-trick-distance"), "24/2")
    once(page, "Right.")
    tick(order, 5)
    once(page, "Your proof: step 5.")
    press(order, "Check")
    once(page, "Not finished.")
    press(page.locator("#q-flat-top"), "Check")
    once(page, "Now mark your answer")
    page.reload()
    says(choice, "wrong", "No.")
    assert heard(page) == []
    dialog = my_work(page)
    dialog.get_by_role("button", name="Review the missed").click()
    choose(dialog.locator("book-question"), 4)
    once(page, "Right. The weights")


def test_a_prediction_and_a_goal_are_told_by_name_from_their_figure(page):
    choose(page.locator("#q-lifted-circle"), 1, button="Commit")
    once(page, "Committed.")
    slide(figure(page, "lifted-ring"), "turn", -45)
    (verdict,) = (line for line in heard(page, "Option 2 holds") if "Option 2 holds" in line)
    assert verdict.startswith("Prediction 1.")

    rods = figure(page, "feature-triangle")
    press(page.locator("#q-hidden-failure"), "Go to the figure")
    once(page, "Goal 1.")
    rods.get_by_role("combobox").select_option("exp(−r⁴)")
    heard(page, "The rods do not meet")
    slide(rods, "first", 0.75)
    label = rods.locator("input[name=second]").get_attribute("aria-label")
    enter(rods, f"Value of {label}", "0.75")
    told = heard(page, "Reached. The rods meet")
    assert sum("Reached" in line for line in told) == 1
    assert told.count(settled(rods)) == 1


def test_a_formula_is_told_in_words_that_keep_its_shape(page):
    formula = """<math><msubsup><mo>∑</mo><mi>i</mi><mi>m</mi></msubsup>
        <mfrac><msup><mi>x</mi><mn>2</mn></msup><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow></mfrac>
        </math><span aria-hidden="true">x2a+1</span>"""
    question = page.locator("#q-what-settles")
    expect(question.get_by_role("button", name="Check")).to_be_enabled()
    question.locator(".question-answer li").first.evaluate(
        "(li, it) => (li.innerHTML = it)", formula
    )
    choose(question, 1)
    assert once(page, "No.") == "No. ∑ from i to m of (x squared) over (a + 1)"
