"""Each kind of question, answered with a pointer, keys and a finger."""

import gzip
import json

import pytest
from playwright.sync_api import expect

from livebook import search
from tests.drivers.host import hosted
from tests.drivers.questions import answer, choose, says, tick, type_in
from tests.drivers.reader import (
    PHONE,
    download,
    figure,
    my_work,
    overflow,
    press,
    settled,
    slide,
    visit,
)


def test_each_option_has_its_own_explanation(page):
    question = page.locator("#q-what-settles")
    press(question, "Check")
    says(question, "open", "Choose an option first")
    choose(question, 1)
    says(question, "wrong", "No. That is true of the constant 1")
    assert "One witness" not in question.inner_text()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowUp")
    expect(question.get_by_role("status")).to_be_empty()
    page.keyboard.press("Enter")
    says(question, "right", "One witness is enough")
    page.reload()
    says(question, "right", "One witness is enough")
    expect(question.get_by_role("radio").last).to_be_checked()


def test_of_several_options_all_and_only_the_true_ones_pass(page):
    question = page.locator("#q-which-kernels")
    choose(question, 3)
    says(question, "wrong", "A difference can be a kernel")
    choose(question, 1, 2)
    says(question, "wrong", "Not option 2. Density estimation")
    choose(question, 2)
    says(question, "right", "Option 3 holds")


def test_an_explanation_sets_its_figure_before_python_and_leads_back(page):
    question = page.locator("#q-smooth-box")
    question.locator("summary").click()
    expect(question).to_have_attribute("data-state", "shown")
    question.get_by_role("link", name="See the rods").click()
    expect(figure(page, "feature-triangle").locator("output")).to_contain_text("Direct: 1.373")
    expect(figure(page, "feature-triangle")).to_be_in_viewport()
    page.get_by_role("link", name="Back to Prediction").click()
    expect(question).to_be_in_viewport()


def test_a_prediction_gets_its_verdict_only_after_its_figure_has_moved(page):
    question = page.locator("#q-lifted-circle")
    choose(question, 1, button="Commit")
    page.reload()
    page.wait_for_timeout(1500)
    says(question, "committed", "Now try the figure")
    slide(figure(page, "lifted-ring"), "turn", -45)
    says(question, "wrong", "Option 2 holds")


def test_a_typed_answer_is_typeset_first_and_nonsense_is_not_marked(page):
    question = page.locator("#q-square-bins")
    type_in(question, "1 − √(u² + w^2)")
    expect(question.locator(".question-typeset .katex .sqrt")).to_be_visible()
    expect(question).to_have_attribute("data-state", "open")
    page.keyboard.press("Enter")
    says(question, "wrong", "That is the radial triangle")
    answer(question, "<b>1/2</b>")
    says(question, "open", "This is unreadable. “<” means nothing")
    answer(question, "1/2")
    says(question, "wrong", "That is not the value")
    answer(question, "1-u-w+uw")
    says(question, "right", "independent")


def test_an_order_names_its_first_fault_and_is_mended_with_keys(page):
    question = page.locator("#q-periodic-proof")
    choose(question, 5, 6, 3, 7)
    says(question, "wrong", "Step 6, which you put second, does not follow")
    question.get_by_role("button", name="Move step 3 up").press("Enter")
    press(question, "Check")
    says(question, "wrong", "Step 7, which you put fourth, is false. Positive entries")
    choose(question, 7)
    says(question, "wrong", "Not finished")
    for step in (1, 4):
        question.locator(f"[value='{step - 1}']").press("Space")
    page.keyboard.press("Enter")
    says(question, "right")
    page.reload()
    says(question, "right")
    numbers = question.locator("[data-number]").evaluate_all(
        "(all) => all.map((e) => e.dataset.number)"
    )
    assert "".join(numbers) == "5361427"


def test_a_double_click_takes_one_step(page):
    question = page.locator("#q-periodic-proof")
    question.locator("label:has([value='4'])").dblclick()
    expect(question.locator(":checked")).to_have_count(1)
    expect(question.locator(":checked")).to_have_value("4")


def test_a_proof_is_written_marked_kept_and_downloaded(page):
    writing, text = page.locator("#q-flat-top"), "Take 0, h/2 & <b>h</b>.\n```\n{eval}`1` ?"
    type_in(writing, text)
    assert "equally spaced" not in writing.inner_text()
    press(writing, "Check")
    choose(writing, 1, 2)
    says(writing, "wrong", "Not complete")
    choose(writing, 3)
    answer(page.locator("#q-box-lists"), "2+2")
    choose(page.locator("#q-round-off"), 2)
    choose(page.locator("#q-periodic-proof"), 5, 6, 3)
    page.reload()
    says(writing, "right", "Complete")
    expect(writing.get_by_role("textbox")).to_have_value(text)
    cells = [
        "".join(c["source"])
        for c in json.loads(download(my_work(page), "Download my notebook"))["cells"]
    ]
    for name, kept in [
        ("q-flat-top", f"````text\n{text}\n````"),
        ("q-box-lists", "```text\n2+2\n```"),
        ("q-round-off", "```text\n2\n```"),
        ("q-periodic-proof", "```text\n5, 6, 3\n```"),
    ]:
        (place,) = (place for place, cell in enumerate(cells) if f":name: {name}\n" in cell)
        assert cells[place + 1] == f"*Your answer:*\n\n{kept}"


def test_a_goal_is_judged_as_the_figure_moves_and_its_link_earns_nothing(browser, first_chapter):
    with visit(browser, first_chapter) as page:
        goal, rods = page.locator("#q-hidden-failure"), figure(page, "feature-triangle")
        choose(page.locator("#q-smooth-box"), 1, button="Commit")
        press(goal, "Go to the figure")
        settled(rods)
        note = rods.locator(".question-note")
        expect(note).to_contain_text("Not yet. Choose")
        rods.get_by_role("combobox").select_option("exp(−r⁴)")
        expect(note).to_contain_text("The rods do not meet")
        expect(goal).to_have_attribute("data-state", "open")
        says(page.locator("#q-smooth-box"), "right")
        slide(rods, "first", 0.75)
        slide(rods, "second", 0.75)
        expect(note).to_contain_text("Reached. The rods meet")
        says(goal, "right", "−0.027")

        other = page.locator("#q-random-refutation")
        other.locator("summary").click()
        assert "import" not in other.inner_text()
        other.get_by_role("link").click()
        says(other, "shown", "Reached")
        press(other, "Check")
        says(other, "shown", "Find settings of your own")
        assert page.problems == []


def test_a_phone_with_no_network_takes_choices_orders_and_numbers(browser, site):
    with hosted(site) as host, visit(browser, service_workers="allow", **PHONE) as page:
        page.goto(host.address + "book/01-counterexample.html")
        expect(page.locator(".save-offline [role=status]")).to_contain_text("is saved")
        host.broken = ""
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        for name, numbers in [("q-round-off", [2]), ("q-periodic-proof", [5, 3, 6, 1, 4])]:
            question = page.locator(f"#{name}")
            expect(question.get_by_role("button", name="Check")).to_be_enabled()
            for number in numbers:
                question.locator(f"label:has([value='{number - 1}'])").tap()
            question.get_by_role("button", name="Check").tap()
            says(question, "right")
        answer(page.locator("#q-trick-distance"), "24/2")
        says(page.locator("#q-trick-distance"), "right")
        assert overflow(page) == 0
        press(page, "My work")
        expect(page.get_by_role("dialog")).to_contain_text("3 right")


@pytest.mark.parametrize(
    ("name", "asked", "answered"),
    [
        ("q-what-settles", "None of its values", "One witness is enough"),
        ("q-trick-distance", "Without working out", "It multiplies out"),
        ("q-periodic-proof", "An increasing function", "Step 2 is false"),
    ],
)
def test_a_slide_puts_the_question_and_waits_with_the_answer(
    page, first_chapter, name, asked, answered
):
    tick(page.locator("#q-periodic-proof"), 5)
    page.goto(f"{first_chapter}?present#{name}")
    stage = page.locator(".slide")
    expect(stage).to_contain_text(asked)
    expect(stage).not_to_contain_text(answered)
    assert stage.locator("input").count() == 0
    assert (
        values := stage.locator("li").evaluate_all("(all) => all.map((e) => e.value)")
    ) == sorted(values)
    press(page, "Show the answer")
    expect(stage).to_contain_text(answered)


def test_search_shows_no_answer_and_no_false_option(site):
    pieces = site.glob(f"{search.FOLDER}/fragment/*")
    index = b"".join(gzip.decompress(path.read_bytes()) for path in pieces).decode()
    assert "Which one fact would settle" in index
    assert "One witness is enough" not in index
    assert "An increasing function of a kernel" not in index
