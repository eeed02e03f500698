"""The rest of the page, and what is left of it when something is missing."""

import pytest
from playwright.sync_api import expect

from tests.drivers.reader import figure, run, settled, slide, visit


def test_without_javascript_the_still_and_its_caption_remain(browser, chapter):
    with visit(browser, chapter, java_script_enabled=False) as page:
        wave = figure(page, "wave-form")
        assert wave.locator("img").bounding_box()["height"] > 200
        assert "JavaScript is off" in wave.inner_text()
        assert "Figure 1.1 A wave" in wave.inner_text()
        assert page.locator("article button:visible").count() == 0


def test_a_page_opened_as_a_file_says_how_to_serve_it(blank, project):
    blank.goto((project / "_build/html/book/chapter.html").as_uri())
    wave = figure(blank, "wave-form")
    expect(wave.locator(".live-status")).to_contain_text("python -m http.server")
    expect(wave.locator("img")).to_be_visible()
    assert blank.locator("article .live-button").count() == 0
    assert blank.problems == []


@pytest.mark.parametrize(
    ("file", "status"),
    [
        ("worker.js", 404),
        ("pyodide.mjs", 404),
        ("pyodide.asm.wasm", 200),
        ("pyodide.asm.mjs", 404),
        ("pyodide-lock.json", 200),
        ("libraries-*", 404),
        ("*stdlib*", 404),
        ("*stdlib*", 200),
    ],
)
def test_a_missing_or_damaged_runtime_leaves_the_frames(blank, chapter, file, status):
    blank.context.route(f"**/{file}", lambda route: route.fulfill(status=status, body="<html>"))
    blank.goto(chapter + "?figure=wave_form&terms=7&shift=1")
    wave = figure(blank, "wave-form")
    assert "terms 3," in settled(wave, "error")
    expect(wave.locator(".live-status")).to_contain_text("reload the page")
    expect(wave.get_by_label("terms", exact=True)).to_have_value("3")
    slide(wave, "terms", 7)
    assert "terms 7," in settled(wave, "error")


def test_python_starts_from_a_host_that_does_not_know_webassembly(blank, chapter):
    def as_text(route):
        route.fulfill(response=route.fetch(), content_type="text/plain")

    blank.context.route("**/*.wasm", as_text)
    blank.goto(chapter)
    source = "import js; '[native code]' in js.fetch.toString()"  # and fetch is the browser's own
    assert run(blank.locator("div.cell").last, source) == "True"


def test_running_a_cell_tries_the_runtime_again(blank, chapter):
    blank.context.route("**/pyodide.asm.wasm", lambda route: route.abort())
    blank.goto(chapter)
    scratch = blank.locator("div.cell").last
    assert "could not be loaded" in run(scratch)
    blank.context.unroute("**/pyodide.asm.wasm")
    assert run(scratch) == "scratch"
    assert "terms 3," in settled(figure(blank, "wave-form"))


def test_without_its_scripts_the_still_remains(blank, chapter):
    blank.route("**/chunk-*.js", lambda route: route.abort())
    blank.goto(chapter)
    expect(figure(blank, "wave-form").locator(".live-status")).to_contain_text("reload")
    expect(figure(blank, "wave-form").locator("img")).to_be_visible()


@pytest.mark.parametrize(
    ("title", "text"), [("Proof", "Minus times minus"), ("Solution to Exercise 1.1", "Add it to")]
)
def test_proofs_and_solutions_unfold(page, title, text):
    expect(page.get_by_text(text)).to_be_hidden()
    page.locator(".admonition-title").get_by_text(title).click(position={"x": 25, "y": 10})
    expect(page.get_by_text(text)).to_be_visible()


def test_a_theorem_says_whether_it_is_proved(page):
    assert page.locator(".theorem .proof-status").text_content() == "proved"


@pytest.mark.parametrize(
    ("button", "text"), [(".primary-toggle", "Front page"), (".secondary-toggle", "1.1. Moods")]
)
def test_the_theme_s_menus_open_on_a_phone(blank, chapter, button, text):
    blank.set_viewport_size({"width": 375, "height": 700})
    blank.goto(chapter)
    blank.locator(f"{button}:visible").click()
    expect(blank.locator("dialog[open]").get_by_text(text)).to_be_in_viewport()


def test_the_theme_s_buttons_work_on_a_wide_screen(blank, chapter):
    blank.goto(chapter)
    blank.locator(".search-button__button:visible").click()
    expect(blank.locator("dialog[open] input[type=search]")).to_be_focused()
    blank.keyboard.press("Escape")
    blank.locator(".primary-toggle:visible").click()
    contents = blank.locator(".bd-sidebar-primary").get_by_text("Front page")
    expect(contents).not_to_be_in_viewport()
    assert blank.locator("dialog[open]").count() == 0
