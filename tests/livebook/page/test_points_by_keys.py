"""A figure's points, for a reader with no pointer."""

from playwright.sync_api import expect

from tests.drivers.axe import violations
from tests.drivers.reader import figure, press, settled


def test_enter_on_a_point_takes_its_place_in_numbers(page):
    classes, keys = figure(page, "two-classes"), page.keyboard
    settled(classes)
    press(classes, "Add to class +1")
    ring = classes.get_by_role("application", name="class +1").get_by_role("button")
    ring.press("Enter")
    keys.type("0.123456")
    keys.press("Tab")
    keys.type("7\n")
    expect(classes.get_by_role("alert")).to_have_text("For y, type a number from −2 to 2.")
    assert violations(page, "#two-classes") == []
    keys.type("-1,5\n")
    assert settled(classes).startswith("[[0.123456, -1.5]]")
    expect(ring).to_be_focused()
    expect(ring).to_have_accessible_name("class +1, point 1, at 0.123456, −1.5")
    keys.press("Enter")
    keys.type("1")
    keys.press("Escape")
    expect(ring).to_be_focused()
    expect(classes.get_by_role("textbox")).to_have_count(0)
    assert settled(classes).startswith("[[0.123456, -1.5]]")


def test_a_point_on_a_line_is_asked_for_one_number(page):
    classes = figure(page, "two-classes")
    classes.get_by_role("button", name="pin, point 1").press("Enter")
    expect(classes.get_by_role("textbox")).to_have_accessible_name("x")
    page.keyboard.type("-0.5\n")
    assert settled(classes).endswith("[[-0.5, 0.0]]")
