"""Figures on the sample page: what they draw, and how they answer the reader."""

import io
import json

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from kernellab.live.palette import DARK_PALETTE, DARK_PAPER, PALETTE
from tests.drivers.reader import (
    copied_link,
    dimmed,
    figure,
    overflow,
    picture,
    press,
    resize,
    settled,
    slide,
    swipe,
    write,
)

DEFAULT = "width 0.123456, terms 3, shift 0.25, shape sine, 0.841"


def place(element, across, down):
    """The position in the window of a point in the first plotting area, given as shares of it."""
    element.locator(".live-area").first.scroll_into_view_if_needed()
    box = element.locator(".live-area").first.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def points(element):
    return [json.loads(text) for text in settled(element).split("|")]


def colours(element, panel, *shares):
    image = Image.open(io.BytesIO(element.locator(".live-area").nth(panel).screenshot()))
    return [image.convert("RGB").getpixel((x * image.width, y * image.height)) for x, y in shares]


def test_defaults_are_exact_and_moved_values_are_round(page):
    wave = figure(page, "wave-form")
    assert settled(wave) == DEFAULT
    assert wave.locator(".live-value").all_text_contents() == ["0.123456", "3", "0.25"]
    slide(wave, "width", 0.5)
    slide(wave, "shift", -0.4)
    assert settled(wave).startswith("width 3.2, terms 3, shift -0.4,")
    assert wave.locator(".live-value").all_text_contents() == ["3.2", "3", "−0.4"]
    press(wave, "Reset")
    assert settled(wave) == DEFAULT


def test_sliders_work_by_keyboard_and_reach_their_ends(page):
    wave = figure(page, "wave-form")
    settled(wave)
    for key, width in [("End", "20.0"), ("ArrowLeft", "19.0"), ("Home", "0.05")]:
        wave.get_by_role("slider", name="width σ").press(key)
        assert settled(wave).startswith(f"width {width},")


def test_a_drag_skips_stale_values_and_keeps_the_axes(page):
    wave = figure(page, "wave-form")
    settled(wave)
    axes = wave.locator(".live-stage > svg").first.element_handle()
    wave.locator("output").evaluate(
        """(output) => new MutationObserver((changes) => (window.redraws += changes.length))
            .observe(output, {childList: (window.redraws = 0) === 0})"""
    )
    # No pointer could be sure to make all its moves before Python has answered the first.
    wave.locator("[name=shift]").evaluate(
        """(input, positions) => positions.forEach((position) => {
            input.value = position;
            input.dispatchEvent(new Event("input", {bubbles: true}));
        })""",
        np.linspace(-1, 0.5, 50).tolist(),
    )
    assert "shift 0.5," in settled(wave)
    assert page.evaluate("redraws") == 2  # the first value and the last
    assert axes.evaluate("(axes) => axes.isConnected")


def test_a_long_read_out_does_not_move_the_page_during_a_drag(page):
    moods = figure(page, "figure-moods")
    settled(moods)
    height = moods.bounding_box()["height"]
    page.mouse.move(*place(moods, 0.5, 0.5))
    page.mouse.down()
    moods.locator("select").evaluate(
        "(menu) => { menu.value = 'talk'; menu.dispatchEvent(new Event('change')); }"
    )
    assert settled(moods) == 200 * "talk"
    assert moods.bounding_box()["height"] == height
    page.mouse.up()
    assert moods.bounding_box()["height"] > height


def test_text_from_a_scene_stays_text(page):
    wave = figure(page, "wave-form")
    wave.get_by_label("shape").select_option("a + b, <b>bold</b>")
    assert "<b>bold</b>" in settled(wave)
    assert wave.locator(".live-legend li").all_text_contents() == ["<img src=x> wave", "bars"]
    assert "<i>as text</i> </script>" in wave.locator("figcaption").text_content()
    assert wave.locator("b, i, img").count() == 0


def test_fields_holes_and_reversed_axes_are_drawn_as_in_matplotlib(page):
    moods = figure(page, "figure-moods")
    settled(moods)
    blue, negative = (ImageColor.getrgb(PALETTE[name]) for name in ("blue", "negative"))
    white = np.full(3, 255)
    cells = colours(moods, 0, (0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75))
    np.testing.assert_allclose(cells, [blue, negative, white, (white + blue) / 2], atol=2)
    np.testing.assert_allclose(colours(moods, 1, (0.5, 0.75), (0.5, 0.25)), [blue, white], atol=2)
    area = moods.locator(".live-area").nth(1).bounding_box()
    assert area["width"] == pytest.approx(2 * area["height"], abs=1)
    assert moods.locator("svg").first.locator("text").all_text_contents() == ["first", "second"]


def test_bars_from_zero_fill_a_log_axis_from_the_bottom(page):
    wave = figure(page, "wave-form")
    settled(wave)
    green = ImageColor.getrgb(PALETTE["green"])
    # The first bar ends at 1, a seventh of the way down from 10 to a millionth.
    assert colours(wave, 1, (0.1, 0.97), (0.1, 0.16), (0.1, 0.12)) == [green, green, (255,) * 3]


def test_the_dark_theme_repaints_fields_on_the_paper_that_its_palette_was_made_for(page):
    settled(moods := figure(page, "figure-moods"))
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    cells = colours(moods, 0, (0.25, 0.25), (0.25, 0.75))
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    assert cells == [ImageColor.getrgb(colour) for colour in (DARK_PALETTE["blue"], DARK_PAPER)]


def test_points_are_added_to_the_chosen_class_dragged_and_removed(page):
    classes = figure(page, "two-classes")
    assert points(classes) == [[], [], [[1, 0]]]
    page.mouse.click(*place(classes, 0.25, 0.25))
    classes.get_by_role("radio", name="class −1").check()
    page.mouse.click(*place(classes, 0.75, 0.75))
    np.testing.assert_allclose(points(classes), [[[-1, 1]], [[1, -1]], [[1, 0]]], atol=0.02)
    page.mouse.move(*place(classes, 0.75, 0.5))
    page.mouse.down()
    page.mouse.move(*place(classes, 1.2, 0.1), steps=4)
    page.mouse.up()
    assert points(classes)[2] == [[1.5, 0]]  # held to its ranges
    page.mouse.dblclick(*place(classes, 0.25, 0.25))
    assert [len(group) for group in points(classes)] == [0, 1, 1]


def test_points_work_by_keyboard(page):
    classes = figure(page, "two-classes")
    add = classes.get_by_role("button", name="Add to class +1")
    for _ in range(3):
        add.press("Enter")
    expect(add).to_be_disabled()
    first, second, third = points(classes)[0]
    assert first != second != third != first
    classes.get_by_role("button", name="class +1, point 2").press("ArrowUp")
    x, y = points(classes)[0][1]
    assert (x, y > second[1]) == (second[0], True)
    page.keyboard.press("Delete")
    assert points(classes)[0] == [first, third]
    press(classes, "Remove from class +1")
    assert points(classes)[0] == [first]
    press(classes, "Clear class +1")
    assert points(classes)[0] == []
    expect(classes.get_by_role("button", name="Clear class +1")).to_be_focused()


def test_the_panel_says_which_class_a_click_adds_and_when_it_is_full(page):
    classes = figure(page, "two-classes")
    settled(classes)
    classes.get_by_role("radio", name="class −1").check()
    expect(classes.locator(".live-badge:visible")).to_have_text("A click adds to class −1")
    for across in (0.1, 0.3, 0.5, 0.7):
        page.mouse.click(*place(classes, across, 0.2))
    assert [len(group) for group in points(classes)] == [0, 3, 1]
    expect(classes.locator(".live-badge:visible")).to_have_text("class −1: full at 3")
    expect(classes.get_by_role("alert")).to_contain_text("Remove one first")


def test_a_finger_adds_and_drags_points_and_still_scrolls_the_page(page):
    settled(classes := figure(page, "two-classes"))
    classes.get_by_role("radio", name="class +1").check()
    page.touchscreen.tap(*place(classes, 0.25, 0.75))
    expect(classes.locator(".live-grip")).to_have_count(2)
    start = place(classes, 0.25, 0.75)
    swipe(page, start, np.subtract(place(classes, 0.5, 0.25), start), rest=600)
    np.testing.assert_allclose(points(classes)[0], [[0, 1]], atol=0.03)
    start, top = place(classes, 0.1, 0.8), page.evaluate("scrollY")
    swipe(page, start, (0, -150))
    assert page.evaluate("scrollY") > top + 50
    assert len(points(classes)[0]) == 1


def test_warnings_and_errors_reach_the_reader(page):
    moods = figure(page, "figure-moods")
    moods.get_by_label("mood").select_option("warn")
    assert settled(moods) == "warn Warning: the solver is tired"
    moods.get_by_label("mood").select_option("raise")
    assert "ValueError: no such picture" in settled(moods, "error")
    moods.get_by_label("mood").select_option("calm")
    assert settled(moods) == "calm"


def test_a_drag_through_an_error_still_ends_at_its_last_value(page):
    moods = figure(page, "figure-moods")
    moods.locator("select").evaluate(
        """(menu) => ["raise", "warn"].forEach((mood) => {
            menu.value = mood;
            menu.dispatchEvent(new Event("change"));
        })"""
    )
    assert settled(moods).startswith("warn")


def test_a_figure_that_never_returns_can_be_stopped(page):
    moods, wave = figure(page, "figure-moods"), figure(page, "wave-form")
    settled(moods)
    moods.get_by_label("mood").select_option("hang")
    slide(wave, "terms", 9)
    press(moods, "Stop")
    assert "Stopped" in settled(moods, "error")
    assert "terms 9," in settled(wave)


def test_a_redraw_that_is_cut_short_by_leaving_the_page_is_taken_up_again(page):
    moods = figure(page, "figure-moods")
    moods.get_by_label("mood").select_option("hang")
    stop = moods.get_by_role("button", name="Stop")
    expect(stop).to_be_visible()
    # Playwright's Chromium keeps no page for Back, so it is sent the events of one that does.
    turn = "(type) => dispatchEvent(new PageTransitionEvent(type, {persisted: true}))"
    with page.workers[-1].expect_event("close"):
        page.evaluate(turn, "pagehide")
    with page.expect_worker():
        page.evaluate(turn, "pageshow")
    expect(moods).to_have_attribute("aria-busy", "true")
    stop.click()
    assert "Stopped. Python was restarted" in settled(moods, "error")


def test_a_figure_that_waits_behind_a_cell_says_so_and_is_dimmed(page):
    wave, scratch = figure(page, "wave-form"), page.locator("div.cell").last
    settled(wave)
    write(scratch, "while True: pass")
    press(scratch, "Run")
    slide(wave, "terms", 8)
    expect(wave.locator(".live-status")).to_have_text("Waiting for a running cell…")
    expect(wave.locator(".live-picture")).to_have_css("opacity", "0.35")
    press(scratch, "Stop")
    assert "terms 8," in settled(wave)
    assert not dimmed(wave)


def test_a_figure_made_by_cells_comes_alive_by_running_them(page):
    wave = figure(page, "wave-form-2")
    before = settled(wave), picture(wave)
    slide(wave, "shift", 1)
    assert settled(wave) == before[0].replace("0.25", "1.0")
    assert before[0].endswith("1.081")  # 2 cos 1, where the 2 is set in another cell
    assert picture(wave) != before[1]


def test_a_copied_link_restores_the_settings(page, blank):
    classes = figure(page, "two-classes")
    press(classes, "Add to class −1")
    readout = settled(classes)
    link = copied_link(classes)
    assert link.endswith("&pin=1,0#two-classes")
    expect(classes.locator(".live-status")).not_to_be_empty()
    blank.goto(link)
    expect(figure(blank, "two-classes").locator(".live-picture")).to_be_in_viewport()
    assert settled(figure(blank, "two-classes")) == readout


def test_panels_stack_on_a_phone(page):
    panels, wide = figure(page, "wave-form").locator(".live-area"), page.viewport_size
    settled(figure(page, "wave-form"))
    assert panels.nth(0).bounding_box()["y"] == panels.nth(1).bounding_box()["y"]
    resize(page, 375, 700)
    expect(figure(page, "wave-form").locator(".live-body")).to_have_css("--stacked", "1")
    above, below = (panel.bounding_box() for panel in panels.all())
    sideways = overflow(page)
    resize(page, **wide)
    assert below["y"] > above["y"] + above["height"]
    assert sideways == 0


def test_the_front_page_opens_at_its_own_settings(blank, chapter):
    blank.goto(chapter.replace("chapter", "index"))
    wave = figure(blank, "wave-form")
    expect(wave).to_be_in_viewport()
    assert "terms 5," in settled(wave)
    assert blank.problems == []
