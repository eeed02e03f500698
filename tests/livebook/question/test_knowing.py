"""The map and the review in "My work", and how answers are stored and carried."""

import json

import pytest
from playwright.sync_api import expect

from tests.drivers.questions import answer, choose, says, type_in
from tests.drivers.reader import download, hand_over, my_work, press, visit

KEY = "livebook-answers-1:/"
WHEN = "2027-01-04T10:00:00.000Z"
#: Version 1 of the format, as readers hold it. Add cases; never change one.
STORED = {
    "q-round-off": {
        "stamp": "9c1b3ddb",
        "state": "wrong",
        "places": [0],
        "missed": True,
        "when": WHEN,
    },
    "q-trick-distance": {"stamp": "6fb00e01", "state": "right", "text": "24/2", "when": WHEN},
    "q-flat-top": {
        "stamp": "3e24a598",
        "state": "open",
        "text": "Take h.",
        "places": [],
        "when": WHEN,
    },
}


def open_with(page, stored):
    page.evaluate("([key, text]) => (localStorage[key] = text)", [KEY, json.dumps(stored)])
    page.reload()


def work(**fields):
    return json.dumps({"format": "livebook-work", "version": 1, "pages": {}, **fields}).encode()


def test_the_review_asks_again_from_any_page_until_the_first_try_is_right(page, first_chapter):
    choose(page.locator("#q-round-off"), 1)
    choose(page.locator("#q-round-off"), 2)
    choose(page.locator("#q-what-settles"), 4)
    answer(page.locator("#q-box-lists"), "8")
    says(page.locator("#q-box-lists"), "wrong")
    page.goto(first_chapter.replace("01-counterexample", "index"))
    dialog = my_work(page)
    expect(dialog.locator(".map-chapter")).to_have_count(16)
    expect(dialog.locator(".map-chapter").first).to_contain_text("2 right, 1 wrong, ")

    press(dialog, "Review the missed questions (2)")
    question = dialog.locator("book-question")
    says(question, "open")
    expect(question.locator(":checked")).to_have_count(0)
    passage = dialog.get_by_role("link", name="Round-off is not a counterexample")
    expect(passage).to_have_attribute("href", f"{first_chapter}#round-off-is-not-a-counterexample")
    choose(question, 2)
    says(question, "right")
    press(dialog, "Next")
    expect(dialog).to_contain_text("every way to place three points")
    answer(question, "3")
    says(question, "wrong")
    answer(question, "4")
    says(question, "right")
    press(dialog, "Back to the map")
    expect(dialog).to_contain_text("Review the missed questions (1)")
    expect(dialog.locator(".map-chapter").first).to_contain_text("3 right, ")


def test_stored_answers_open(page):
    open_with(page, STORED)
    says(page.locator("#q-round-off"), "wrong", "round-off alone")
    says(page.locator("#q-trick-distance"), "right", "It multiplies out")
    expect(page.locator("#q-flat-top textarea")).to_have_value("Take h.")


def test_a_new_key_drops_an_answer_but_no_writing(page):
    open_with(page, {name: stored | {"stamp": "earlier"} for name, stored in STORED.items()})
    expect(page.locator("#q-flat-top textarea")).to_have_value("Take h.")
    expect(page.locator("#q-round-off :checked")).to_have_count(0)
    expect(page.locator("#q-trick-distance input")).to_have_value("")
    expect(my_work(page).locator(".map-chapter").first).not_to_contain_text("1 right")


def test_answers_go_to_another_browser_and_its_writing_is_kept(page, browser, first_chapter):
    open_with(page, STORED)
    exported = download(my_work(page), "Export my work").encode()
    assert json.loads(exported)["answers"] == STORED
    with visit(browser, first_chapter) as other:
        type_in(other.locator("#q-flat-top"), "Mine.")
        assert hand_over(my_work(other), "Import work", exported) == "Imported 3 answers."
        says(other.locator("#q-trick-distance"), "right")
        both = other.locator("#q-flat-top textarea").input_value()
        assert {"Mine.", "Take h."} < set(both.splitlines())
        expect(other.get_by_role("dialog")).to_contain_text("1 right, 1 wrong")
        assert "here already" in hand_over(other.get_by_role("dialog"), "Import work", exported)


@pytest.mark.parametrize(
    "answers", [[], {"q-a": None}, {"q-a": STORED["q-flat-top"] | {"text": 1}}]
)
def test_a_file_with_damaged_answers_changes_nothing(page, answers):
    open_with(page, STORED)
    assert "is damaged" in hand_over(my_work(page), "Import work", work(answers=answers))
    assert json.loads(page.evaluate("(key) => localStorage[key]", KEY)) == STORED


def test_two_tabs_keep_each_other_s_answers(page, first_chapter):
    other = page.context.new_page()
    other.goto(first_chapter)
    type_in(other.locator("#q-flat-top"), "There.")
    choose(page.locator("#q-round-off"), 2)
    expect(page.locator("#q-flat-top textarea")).to_have_value("There.")
    says(other.locator("#q-round-off"), "right")


def test_writing_that_cannot_be_saved_is_said_to_be_so_and_is_exported(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    type_in(writing := page.locator("#q-flat-top"), "Mine.")
    expect(writing.get_by_role("alert")).to_contain_text("storage is full")
    assert (
        json.loads(download(my_work(page), "Export my work"))["answers"]["q-flat-top"]["text"]
        == "Mine."
    )
