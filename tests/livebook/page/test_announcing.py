"""What a screen reader is told, and what it is spared."""

import pytest
from playwright.sync_api import expect

from tests.drivers.listener import SILENCE, heard, listen
from tests.drivers.reader import centre, figure, my_work, press, run, settled, visit


@pytest.fixture(scope="module")
def page(browser, chapter):
    with visit(browser, permissions=["clipboard-write"]) as page:
        listen(page)
        page.goto(chapter)
        yield page
        assert page.problems == []


def test_a_page_that_loads_and_figures_that_wake_say_nothing(page, chapter):
    page.goto(f"{chapter}?figure=wave_form&terms=7#wave-form")
    for anchor in ("wave-form", "two-classes", "figure-moods"):
        settled(figure(page, anchor))
    assert heard(page) == []


def test_a_read_out_is_said_once_when_a_drag_or_a_held_key_ends(page):
    wave, classes = figure(page, "wave-form"), figure(page, "two-classes")
    for element, name in [(wave, "shift"), (classes, "pin, point 1")]:
        settled(element)
        control = element.get_by_role("slider" if element is wave else "button", name=name)
        x, y = centre(control)
        page.mouse.move(x, y)
        page.mouse.down()
        for step in (1, 2):
            page.mouse.move(x - 20 * step, y)
            settled(element)
            page.wait_for_timeout(SILENCE)
        assert heard(page) == []
        page.mouse.up()
        assert heard(page, readout := settled(element)) == [readout]
        for _ in range(2):
            page.keyboard.down("ArrowLeft")
            settled(element)
            assert heard(page) == []
        page.keyboard.up("ArrowLeft")
        assert heard(page, readout := settled(element)) == [readout]


def test_a_figure_says_its_error_its_reset_and_that_its_link_was_copied(page):
    moods = figure(page, "figure-moods")
    moods.get_by_label("mood").select_option("raise")
    (error,) = heard(page, "ValueError: no such picture")
    assert error.startswith("This figure failed")
    expect(moods.locator("output")).to_have_css("opacity", "1")
    press(moods, "Reset")
    assert heard(page, "calm") == ["calm"]
    press(moods, "Copy link")
    assert heard(page, "cop") == ["Link copied."]


def test_a_run_is_told_once_and_in_brief(page):
    cell = page.locator("div.cell:has-text('scratch')")
    cell = page.locator(f"#{cell.get_attribute('id')}")
    name = cell.locator(".live-name").text_content()
    run(cell)
    assert heard(page, "scratch") == [f"{name} is done. scratch"]
    run(cell, "for n in range(1000): print(n)")
    (told,) = heard(page, "is done. 0\n1\n2")
    assert len(told) < 300
    assert told.endswith("There is more on the page.")
    run(cell, "1 / 0")
    assert heard(page, "Zero") == [f"{name} did not finish. ZeroDivisionError: division by zero"]


def test_an_exercises_verdict_is_told_however_much_its_answer_prints(page):
    for result, verdict in [("3 * x", "Not yet. Your result is 1.5"), ("2 * x", "Correct on all")]:
        run(page.locator(".tag_starter"), f"double = lambda x: print('noise' * 200) or {result}")
        (told,) = heard(page, f"is checked. {verdict}")
        assert "noise" not in told


def test_news_reaches_a_reader_who_is_in_a_modal_dialog(page):
    with page.expect_download():
        press(my_work(page), "Export my work")
    assert heard(page, "Exported") == ["Exported all your work as my-work.json."]
    page.keyboard.press("Escape")
    wave = figure(page, "wave-form")
    press(wave, "Full screen")
    settled(wave)
    heard(page)
    wave.get_by_role("slider", name="terms").press("ArrowLeft")
    assert heard(page, readout := settled(wave)) == [readout]
