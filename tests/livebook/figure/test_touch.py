"""A finger on a phone, in the real book: a gesture does only what was meant by it."""

import pytest

from tests.drivers.reader import (
    PHONE,
    at_rest,
    centre,
    copied_link,
    figure,
    settled,
    swipe,
    value,
    visit,
)


@pytest.fixture
def phone(browser, site, serve):
    with visit(browser, **PHONE) as page:
        page.route("**/worker.js", lambda route: None)  # the frames answer
        yield lambda name: page.goto(f"{serve(site)}book/{name}") and page
        assert page.problems == []


def in_the_middle(element):
    element.evaluate("(element) => element.scrollIntoView({block: 'center', behavior: 'instant'})")
    at_rest(element.page)
    return centre(element)


def test_a_scroll_that_starts_on_a_slider_leaves_it_alone(phone):
    page = phone("02-mercer.html")
    page.locator("input[type=range]").first.wait_for()
    for element in page.locator("live-figure:has([type=range]):visible").all():
        settled(element, "loading")
        before = element.locator(".live-value, output").all_text_contents()
        for off, by in [(-50, (0, -120)), (50, (40, 120))]:
            x, y = in_the_middle(element.locator("[type=range]").first)
            top = page.evaluate("scrollY")
            swipe(page, (x + off, y), by)
            assert abs(page.evaluate("scrollY") - top) > 50
        assert element.locator(".live-value, output").all_text_contents() == before


def test_a_tap_or_a_sideways_drag_sets_a_slider(phone):
    settled(peel := figure(page := phone("07-svm.html"), "orange-peel"), "loading")
    slider = peel.locator("[name=C]")
    (x, y), half = in_the_middle(slider), slider.bounding_box()["width"] / 2
    low, high = (10 ** float(slider.get_attribute(end)) for end in ("min", "max"))
    page.wait_for_timeout(100)  # or the tap would be one that halts the scroll
    page.touchscreen.tap(x - half + 2, y)
    page.wait_for_function("(e) => e.value === e.min", arg=slider.element_handle())
    assert float(value(peel, "C")) == pytest.approx(low)
    swipe(page, (x - half + 8, y), (2 * half, 25))
    assert float(peel.get_by_label("Value of").last.input_value()) == pytest.approx(high)


def test_a_ring_follows_a_finger_that_rests_or_goes_sideways_and_no_other(phone):
    settled(firms := figure(page := phone("07-svm.html"), "playground"), "loading")
    ring = firms.locator(".live-grip").first
    before = copied_link(firms)
    start, top = in_the_middle(ring), page.evaluate("scrollY")
    swipe(page, start, (20, -120))
    assert page.evaluate("scrollY") > top + 50
    assert copied_link(firms) == before
    for by, rest in [((0, -60), 600), ((60, 20), 0)]:
        x, y = in_the_middle(ring)
        swipe(page, (x, y), by, rest)
        assert centre(ring) == pytest.approx((x + by[0], y + by[1]), abs=3)
