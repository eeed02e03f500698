"""A figure for a reader who cannot see it: its description, and its tables."""

import numpy as np
from playwright.sync_api import expect

from tests.drivers.axe import violations
from tests.drivers.reader import (
    figure,
    hold_python,
    overflow,
    press,
    resize,
    run,
    settled,
    slide,
    uncovered,
    visit,
)

BUTTON = "Text and tables"
WRITTEN = "Circles and triangles on a plane, with a <b>cross</b> for the pin."


def bars(wave):
    """The heights in the table of bars, which are the powers of 0.3."""
    return wave.get_by_role("table", name="bars (green bars)").get_by_role("cell")


def test_the_picture_is_one_named_image_beside_its_points(page):
    settled(classes := figure(page, "two-classes"))
    image, _, point = classes.locator(".live-picture").aria_snapshot().splitlines()
    assert image == f'- img "{WRITTEN}"'
    assert 'button "pin, point 1' in point


def test_a_figure_with_no_description_gets_one_that_follows_its_controls(page):
    settled(wave := figure(page, "wave-form"))
    expect(wave.get_by_role("img", name="3 green bars for “bars”")).to_have_count(1)
    slide(wave, "terms", 5)
    expect(wave.get_by_role("img", name="5 green bars for “bars”")).to_have_count(1)


def test_a_reader_s_own_picture_is_described_and_tabulated(page):
    cell = page.locator("div.cell").last
    run(cell, "import kernellab as kl; kl.plot([4, 1, 9], ylabel='<b>')")
    settled(made := cell.locator("live-figure"))
    expect(made.get_by_role("img", name="lowest at (1, 1) and highest at (2, 9)")).to_have_count(1)
    press(made, BUTTON)
    expect(made.get_by_role("columnheader")).to_have_text(["index", "<b>"])
    expect(made.get_by_role("cell")).to_have_text(["4", "1", "9"])


def test_the_still_has_the_description(browser, chapter):
    with visit(browser, chapter, java_script_enabled=False) as page:
        assert figure(page, "two-classes").locator("img").get_attribute("alt") == WRITTEN


def test_tables_follow_the_frames_and_are_withdrawn_while_python_is_awaited(blank, chapter):
    release = hold_python(blank)
    blank.goto(chapter)
    settled(wave := figure(blank, "wave-form"), "loading")
    opener = wave.get_by_role("button", name=BUTTON)
    opener.press("Enter")
    expect(opener).to_have_attribute("aria-expanded", "true")
    expect(bars(wave)).to_have_text(["1", "0.3", "0.09"])
    slide(wave, "terms", 4)
    expect(bars(wave)).to_have_text(["1", "0.3", "0.09", "0.027"])
    slide(wave, "shift", 1)  # a second control, for which there is no frame
    expect(wave.get_by_text("values for these settings are not ready")).to_be_visible()
    expect(wave.get_by_role("table")).to_have_count(0)
    release()
    settled(wave)
    x = np.linspace(-1, 5, 100)[17]  # the first on the axis
    row = wave.get_by_role("table", name="wave").get_by_role("row").nth(1).locator("> *")
    expect(row).to_have_text([f"{x:.2f}", f"{np.sin(x / 0.123456) + 1:.3f}"])
    for scheme in ("light", "dark"):
        blank.emulate_media(color_scheme=scheme)
        assert violations(blank, "live-figure") == []
    resize(blank, 375, 553)
    assert overflow(blank) == 0
    opener.press("Enter")
    expect(wave.get_by_role("table")).to_have_count(0)


def test_on_a_slide_the_tables_take_the_picture_s_place(page):
    settled(wave := figure(page, "wave-form"))
    press(wave, "Full screen")
    press(wave, BUTTON)
    expect(bars(wave)).to_have_count(3)
    box = wave.get_by_role("group", name=BUTTON)
    assert all(map(uncovered, [box, wave.locator("output"), wave.locator("[name=terms]")]))
    assert page.locator(".slide").evaluate("(e) => e.scrollHeight <= e.clientHeight")
    box.press("ArrowDown")
    page.wait_for_function("(box) => box.scrollTop > 0", arg=box.element_handle())
    press(wave, BUTTON)
    press(page.get_by_role("dialog"), "Close")
