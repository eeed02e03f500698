"""Controls, with a real pointer and keyboard, and how a figure fits the screen."""

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.drivers.reader import (
    at_rest,
    copied_link,
    enter,
    figure,
    press,
    resize,
    settled,
    slide,
    uncovered,
    value,
    visit,
)


@pytest.fixture(scope="module")
def address(chapter):
    return chapter.replace("chapter", "controls")


@pytest.fixture(scope="module")
def shared_page(browser, address):
    with visit(browser, address) as page:
        yield page


@pytest.fixture
def crowded(page):
    resize(page, 1280, 720)
    settled(element := figure(page, "crowded"))
    return element


def test_a_value_can_be_typed(crowded):
    for text, drawn in [("12.34", "12.34"), (" 1e2", "100"), ("0,5", "0.5")]:
        enter(crowded, "Value of C", text)
        assert settled(crowded).startswith(f"C {drawn},")
    for text in ["", "ten", "1001", "−1", "1,000", "0x2"]:
        enter(crowded, "Value of C", text)
        expect(crowded.get_by_role("alert")).to_have_text("Type a number from 0.01 to 1000.")
        assert (settled(crowded)[:6], value(crowded, "C")) == ("C 0.5,", "0.5")


def test_a_drag_on_a_phone_reaches_every_round_value(page, crowded):
    resize(page, 375, 553)
    crowded.locator("[name=C]").hover()
    box, reached = crowded.locator("[name=C]").bounding_box(), set()
    page.mouse.down()
    for x in range(int(box["x"]), int(box["x"] + box["width"])):
        page.mouse.move(x, box["y"] + box["height"] / 2)
        reached.add(value(crowded, "C"))
    page.mouse.up()
    assert reached >= {f"{d * 10.0**power:g}" for d in (1, 2, 3, 5) for power in range(-2, 3)}


def test_a_slider_with_stops_shows_the_value_that_is_drawn(crowded, blank, address):
    crowded.locator("[name=D]").press("ArrowRight")
    assert (", D 16," in settled(crowded), value(crowded, "D")) == (True, "16")
    blank.route("**/worker.js", lambda route: None)
    blank.goto(address + "?figure=crowded&D=44.7")
    linked = figure(blank, "crowded")
    assert (", D 32," in settled(linked, "loading"), value(linked, "D")) == (True, "32")


def test_a_word_is_bounded_and_survives_a_link(crowded, blank):
    field = crowded.get_by_role("textbox", name="word")
    enter(crowded, "word", "😀&<,%")
    field.press("x")
    expect(crowded.get_by_role("alert").last).to_contain_text("at most 5")
    field.press("ControlOrMeta+a")
    crowded.page.keyboard.insert_text("a\u200bb")
    assert "word '😀&<,%'" in settled(crowded)
    copied = copied_link(crowded)
    blank.route("**/worker.js", lambda route: None)
    for link, word in [(copied, "😀&<,%"), (copied.replace("word=", "word=x"), "cat")]:
        blank.goto(link)
        expect(blank.get_by_role("textbox", name="word")).to_have_value(word)


def test_a_press_takes_the_nearest_point_and_focuses_it(page, crowded):
    left = crowded.get_by_role("button", name="left, point 1")
    left.scroll_into_view_if_needed()
    assert not uncovered(left)  # the other ring lies over it
    box, area = left.bounding_box(), crowded.locator(".live-area").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 0.3 * area["width"], y)
    page.mouse.up()
    assert settled(crowded).endswith("0.2 0.5")
    expect(left).to_be_focused()


def test_a_label_is_keyed_under_its_panel_unless_several_use_it(crowded):
    own = crowded.locator(".live-panel .live-legend").all_text_contents()
    assert own == ["left", "", "", ""]
    expect(crowded.locator(".live-picture > .live-legend")).to_have_text("in two")


@pytest.mark.parametrize("size", [(375, 553), (1280, 720)])
def test_each_panel_can_be_seen_with_the_controls_and_the_read_out(page, crowded, size):
    resize(page, *size)
    slide(crowded, "C", 1)
    for stage in crowded.locator(".live-stage").all():
        stage.evaluate(
            """(stage) => {
                const body = stage.closest(".live-body");
                const top = (part) => part.getBoundingClientRect().top;
                const narrow = innerWidth < 600;
                const above = narrow ? top(stage) - body.firstChild.offsetHeight : top(body);
                scrollBy({top: above - 58, behavior: "instant"});
            }"""
        )
        parts = [stage, crowded.locator(".live-controls"), crowded.locator("output")]
        assert [uncovered(part) for part in parts] == [True] * 3
    if size[0] < 600:  # or iOS would zoom
        sizes = "(fields) => fields.map((field) => getComputedStyle(field).fontSize)"
        assert crowded.get_by_role("textbox").evaluate_all(sizes) == ["16px"] * 3


def test_a_figure_fills_the_height_and_takes_the_scale_that_it_is_given(crowded):
    crowded.evaluate("(e) => (e.style = '--live-height: 1200px; --live-scale: 1.25')")
    at_rest(crowded.page)
    assert crowded.locator(".live-area").first.bounding_box()["height"] > 300
    height = crowded.locator(".live-body").bounding_box()["height"]
    zoom = crowded.locator(".live-stage > svg").first.evaluate("(svg) => svg.getScreenCTM().a")
    crowded.evaluate("(e) => (e.style = '')")
    assert (height, zoom) == pytest.approx((1200, 1.25), abs=0.01)


def test_a_saved_image_is_the_picture_with_its_legend_in_the_page_s_theme(page, crowded):
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    with page.expect_download() as download:
        press(crowded, "Save image")
    read = "(name) => getComputedStyle(document.body).getPropertyValue(name)"
    blue, ground = (page.evaluate(read, n) for n in ("--live-blue", "--pst-color-background"))
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    assert download.value.suggested_filename == "crowded.png"
    pixels = np.array(Image.open(download.value.path()).convert("RGB"))
    assert tuple(pixels[0, 0]) == ImageColor.getrgb(ground)
    for strip in (pixels[-85:], pixels[:-85]):  # the shared legend, and the panels
        assert (strip == ImageColor.getrgb(blue)).all(axis=2).any()
        assert (strip.min(axis=2) > 200).any()  # text


def test_a_bare_scene_has_no_controls_caption_or_number(page):
    bare = page.locator("live-figure").last
    settled(bare)
    expect(bare.locator(".live-marks path")).to_have_count(1)
    assert bare.locator(".live-spine").count() == 0  # it has neither ticks nor labels
    offered = bare.locator("button:visible, input, figcaption")
    names = offered.evaluate_all("(all) => all.map((e) => e.ariaLabel ?? e.textContent)")
    assert names == ["Save image", "Text and tables", "Full screen"]


def test_reload_and_back_keep_the_reader_s_place(blank, chapter, address):
    blank.route("**/worker.js", lambda route: None)
    for link in ("?figure=wave_form&terms=5#wave-form", "?figure=wave_form&terms=6"):
        blank.goto(chapter + link)
        expect(figure(blank, "wave-form").locator(".live-panels")).to_be_in_viewport()
        at_rest(blank)
        blank.mouse.wheel(0, 1500)
        expect(figure(blank, "wave-form")).not_to_be_in_viewport()
        at_rest(blank)
        place = blank.evaluate("scrollY")
        for leave_and_return in ([blank.reload], [lambda: blank.goto(address), blank.go_back]):
            for step in leave_and_return:
                step()
            blank.locator("[name=terms]").first.wait_for()
            at_rest(blank)
            assert blank.evaluate("scrollY") == pytest.approx(place, abs=50)


def test_back_finds_the_figures_as_they_were_left(blank, chapter):
    blank.route("**/worker.js", lambda route: None)
    blank.goto(chapter + "?figure=wave_form&terms=5#wave-form")
    waves = [figure(blank, anchor) for anchor in ("wave-form", "wave-form-2")]
    for wave, terms in zip(waves, (7, 2), strict=True):
        settled(wave, "loading")
        slide(wave, "terms", terms)
    blank.locator("article h1").hover()
    blank.locator("article h1 a").click()
    blank.locator("a.right-next").click()
    blank.wait_for_url(lambda url: "chapter.html" not in url)
    blank.go_back()
    assert "terms 7," in settled(waves[0], "loading")
    assert [value(wave, "terms") for wave in waves] == ["7", "2"]
