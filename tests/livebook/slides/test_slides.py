"""The real chapters as slides, worked with a clicker, the keys and a mouse."""

import re

import pytest
from playwright.sync_api import expect

from tests.drivers.reader import press, settled, value


def test_a_figure_waits_with_its_answer_and_a_clicker_always_turns(page, book):
    page.goto(book + "04-rkhs.html")
    press(page, "Present")
    slide = page.locator(".slide")
    expect(slide).to_have_text("4. Building the RKHS")
    page.goto(book + "04-rkhs.html?present#two-points-two-bumps")
    slide.locator("live-figure").wait_for()
    page.keyboard.press("ArrowLeft")
    before_it = slide.text_content()
    page.keyboard.press("PageDown")
    expect(page).to_have_url(book + "04-rkhs.html?present#two-points-two-bumps")
    figure = slide.locator("live-figure")
    settled(figure)
    assert "0.487" not in slide.inner_text()
    assert "overlap, the area" not in slide.inner_text()
    page.keyboard.press("r")
    assert "0.487" in slide.inner_text()
    assert "overlap, the area" in slide.inner_text()

    slider = figure.get_by_role("slider").first
    name = slider.get_attribute("name")
    slider.click()
    before = value(figure, name)
    page.keyboard.press("ArrowRight")
    moved = value(figure, name)
    assert moved != before
    page.keyboard.press("PageUp")  # a clicker, while the slider has the focus
    expect(slide).to_have_text(before_it)
    page.keyboard.press("PageDown")
    assert value(figure, name) == moved
    expect(figure.locator("output")).to_be_hidden()

    page.keyboard.press("Escape")
    expect(slide).to_have_count(0)
    expect(page).to_have_url(book + "04-rkhs.html#two-points-two-bumps")
    expect(page.locator(".cell #two-points-two-bumps output")).to_be_in_viewport()
    assert page.problems == []


def test_a_proof_opens_on_request_and_reload_keeps_the_place(page, book):
    page.goto(book + "04-rkhs.html?present#thm-rkhs-riesz")
    page.locator(".slide").wait_for()
    page.keyboard.press("ArrowRight")
    expect(page).not_to_have_url(re.compile("#thm-rkhs-riesz$"))
    page.reload()
    slide = page.locator(".slide")
    expect(slide).to_contain_text("One kernel for each space")
    expect(slide).not_to_contain_text("Conversely")
    press(page, "Show the proof")
    expect(slide).to_contain_text("Conversely")


def test_a_link_or_a_button_fills_the_screen_with_one_figure(page, book):
    page.goto(book + "04-rkhs.html?figure=tent_in_two_norms&h=0.01&present#tent-in-two-norms")
    figure = page.locator(".slide live-figure")
    assert "200.0" in settled(figure)
    expect(figure.locator("output")).to_be_hidden()
    assert figure.locator(".live-picture").bounding_box()["height"] > 500
    press(page, "Close")
    expect(page).to_have_url(re.compile(r"&h=0\.01#"))
    press(page.locator("live-figure:has(#tent-in-two-norms)"), "Full screen")
    expect(figure.locator("output")).to_be_visible()


@pytest.mark.parametrize("anchor", ["cover-fraction", "orange-peel"])
def test_a_still_fits_its_slide_until_the_figure_is_drawn(page, book, anchor):
    page.route("**/main.js", lambda _: None)
    page.goto(f"{book}07-svm.html?present#{anchor}")
    page.wait_for_function("document.querySelector('.slide img')?.naturalWidth")
    room, still = (
        page.locator(f".slide {part}").bounding_box() for part in (".live-picture", "img")
    )
    assert still == pytest.approx(room, abs=1)
    assert page.locator(".slide").evaluate("(stage) => stage.scrollHeight <= stage.clientHeight")


@pytest.mark.parametrize(("label", "answer"), [("ex-first", "Seven"), ("ex-second", "Nine")])
def test_an_exercise_withholds_its_own_solution_wherever_that_stands(page, chapter, label, answer):
    page.goto(chapter.replace("chapter.html", f"theory.html?present#{label}"))
    slide = page.locator(".slide")
    expect(slide).to_contain_text("Count the")
    assert re.findall("Seven|Nine", slide.text_content()) == []
    press(page, "Show the solution")
    assert re.findall("Seven|Nine", slide.text_content()) == [answer]
