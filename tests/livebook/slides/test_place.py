"""A lecturer leaves the slides, searches, jumps and comes back, and never loses the place."""

import pytest
from playwright.sync_api import expect

from tests.drivers.listener import heard, listen
from tests.drivers.reader import at_rest, figure, press, settled, slide, value

CRITERION = "03-fourier.html?present#thm-fourier-criterion"


def count(page):
    return page.locator(".slide-count")


@pytest.fixture
def place(page, book):
    """The second screen of a proof is on show. Gives what the bar says of it."""
    page.goto(book + CRITERION)
    page.locator(".slide").wait_for()
    at_rest(page)
    page.keyboard.press("r")
    page.keyboard.press("PageDown")
    expect(count(page)).to_contain_text("part 2 of")
    return count(page).text_content()


def test_present_goes_on_where_escape_left_off(page, place):
    page.keyboard.press("Escape")
    expect(page.locator("#thm-fourier-criterion")).to_be_focused()
    present = page.get_by_role("button", name="Present", exact=True)
    for _ in range(500):
        page.keyboard.press("Shift+Tab")
        if present.evaluate("(button) => button === document.activeElement"):
            break
    expect(page.locator("#thm-fourier-criterion")).not_to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(count(page)).to_have_text(place)
    page.keyboard.press("Alt+p")
    expect(count(page)).to_have_count(0)
    page.keyboard.press("End")
    page.keyboard.press("Alt+p")
    expect(count(page)).to_have_text(place)
    page.reload()
    expect(count(page)).to_have_text(place)


def test_the_first_time_it_begins_at_what_is_in_view(page, book):
    page.goto(book + "03-fourier.html")
    page.locator("#def-matern").evaluate("(box) => box.scrollIntoView()")
    at_rest(page)
    page.keyboard.press("Alt+p")
    expect(page.locator(".slide h2")).to_contain_text("Matérn kernels")


@pytest.mark.parametrize("leaves_first", [False, True])
@pytest.mark.parametrize("words", ["Plancherel", "representer theorem"])
def test_a_search_and_back_keep_the_place(page, place, words, leaves_first):
    if leaves_first:
        page.keyboard.press("Escape")
    page.keyboard.press("Control+k")
    page.keyboard.type(words)
    expect(page.locator(".search-results [role=status]")).to_contain_text(f"“{words}”")
    page.locator(".search-results li a").first.click()
    page.wait_for_function("!location.hash.includes('thm-fourier-criterion')")
    page.wait_for_load_state()
    page.go_back()
    page.wait_for_function("location.hash === '#thm-fourier-criterion'")
    page.wait_for_load_state()
    if leaves_first:
        press(page, "Present")
    expect(count(page)).to_have_text(place)


def test_the_overview_jumps_and_back_returns(page, place):
    page.keyboard.press("o")
    overview = page.get_by_role("dialog", name="Overview")
    expect(overview.get_by_role("link", name="The Fourier criterion")).to_be_focused()
    expect(overview.get_by_role("link", name="Nothing is lost optional")).to_be_visible()
    assert overview.get_by_role("link").count() == int(place.split()[2].rstrip(","))
    page.keyboard.press("Escape")
    expect(overview).to_have_count(0)
    expect(count(page)).to_have_text(place)

    for key in ("o", "PageDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".slide")).to_contain_text("Four candidates by hand")
    press(page, "Overview")
    overview.get_by_role("link", name="Figure 3.2").click()
    expect(page.locator(".slide #sliding-convolution")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".slide live-figure")).to_have_count(0)
    page.keyboard.press("Escape")
    page.go_back()  # from the page, to an entry with the slides open
    expect(page.locator(".slide")).to_contain_text("Four candidates by hand")
    page.go_back()
    expect(count(page)).to_have_text(place)


def test_a_link_copied_on_a_slide_opens_that_slide(page, book):
    def follow_a_copied_link():
        press(page.locator(".slides"), "Copy link")
        expect(page.locator(".slides")).to_contain_text("Link copied")
        link = page.evaluate("navigator.clipboard.readText()")
        page.goto("about:blank")
        page.goto(link)

    page.goto(book + CRITERION)
    page.locator(".slide").wait_for()
    page.keyboard.press("PageUp")
    shown = page.locator(".slide").text_content()
    follow_a_copied_link()
    expect(page.locator(".slide")).to_have_text(shown)

    page.goto(book + "03-fourier.html?present#three-tests")
    tests = figure(page.locator(".slide"), "three-tests")
    settled(tests)
    slide(tests, "m", 8)
    follow_a_copied_link()
    settled(tests)
    assert value(tests, "m") == "8"


def test_a_run_of_turns_is_announced_once_where_it_ends(page, chapter):
    listen(page)
    page.goto(chapter.replace("chapter.html", "theory.html?present#ex-first"))
    assert len(heard(page, "First")) == 1
    for _ in range(2):
        page.keyboard.down("PageDown")
    page.keyboard.up("PageDown")
    number, total = count(page).text_content().split(" / ")
    (news,) = heard(page, "Slide")
    assert news.startswith(f"Slide {number} of {total}: Exercise")
    assert "Third" in news
