"""Every page of the real book, in a browser that can reach no other host."""

import json
import re
from importlib import import_module
from urllib.parse import parse_qsl, urlsplit

import nbformat
import pytest
from playwright.sync_api import expect
from sphinx_external_toc.parsing import parse_toc_yaml

from livebook.paths import ROOT
from tests.drivers.keys import set_by_keys, tab_through
from tests.drivers.letters import illegible
from tests.drivers.questions import says
from tests.drivers.reader import (
    at_rest,
    copied_link,
    enter,
    figure,
    overflow,
    picture,
    press,
    printed,
    resize,
    run,
    settled,
    slide,
    uncovered,
    visit,
)

PAGES = list(parse_toc_yaml(ROOT / "_toc.yml"))
RAW_TEX = r"\\[A-Za-z(\[]|\$|\{(?:prf:|cite|ref)"
PROSE = """() => {
    const article = document.querySelector("article").cloneNode(true);
    article.querySelectorAll("pre, code, script, style, .katex").forEach((e) => e.remove());
    return article.textContent;
}"""


@pytest.fixture(scope="module", params=PAGES)
def page(request, browser, site, serve):
    with visit(browser, f"{serve(site.parent)}{site.name}/{request.param}.html") as page:
        notebook = ROOT / f"{request.param}.ipynb"
        cells = nbformat.read(notebook, as_version=4).cells if notebook.exists() else []
        page.cells = [
            cell
            for cell in cells
            if cell.cell_type == "code" and "jupyter-only" not in cell.metadata.get("tags", [])
        ]
        yield page


def moves(element, control):
    """Ways to move a control, tried in turn until the picture changes."""
    name, label = control["name"], control["label"]
    if control["kind"] == "slider":
        low, high = (
            float(element.locator(f"[name={name}]").get_attribute(end)) for end in ("min", "max")
        )
        for share in (0.7, 0.2, 1):
            yield slide(element, name, low + share * (high - low))
    elif control["kind"] == "choice":
        for option in set(control["options"]) - {control["default"]}:
            yield element.locator(f"select[name={name}]").select_option(option)
    elif control["kind"] == "word":
        yield enter(element, label, "ab" + control["default"][:3])
    elif not control["default"]:
        yield press(element, f"Add to {label}")
    else:
        for key in ("Shift+ArrowRight", "Shift+ArrowUp", "Shift+ArrowLeft"):
            yield element.get_by_role("button", name=f"{label}, point 1,").press(key)


def settings(element, controls):
    """The controls' values, from the figure's link."""
    fields = dict(parse_qsl(urlsplit(copied_link(element)).query, True))
    read = {
        "slider": float,
        "choice": str,
        "word": str,
        "handles": lambda text: [json.loads(f"[{pair}]") for pair in text.split(";") if pair],
    }
    return {control["name"]: read[control["kind"]](fields[control["name"]]) for control in controls}


def test_maths_is_typeset(page):
    assert page.locator(".katex-error, .math:not(:has(.katex))").all_text_contents() == []
    assert re.findall(f".{{,20}}(?:{RAW_TEX}).{{,20}}", page.evaluate(PROSE)) == []


@pytest.mark.parametrize(
    ("size", "which"),
    [((1280, 800), ":visible"), ((375, 553), ":has([data-points])")],
    ids=["laptop", "points on a phone"],
)
def test_tab_goes_through_each_figure_in_order_with_its_read_out_in_sight(page, size, which):
    before = page.viewport_size
    resize(page, *size)
    faults = {}
    for element in page.locator(f"live-figure{which}").all():
        stops, found = tab_through(element)
        if sum(", point " in stop for stop in stops) != element.locator(".live-grip").count():
            found.append("a point is passed over")
        if found:
            faults[element.locator("figure").get_attribute("id")] = found
    resize(page, **before)
    assert faults == {}


def test_each_control_changes_its_figure_and_read_outs_agree_with_native_python(page):
    elements = page.locator("live-figure").all()
    outputs = [output for cell in page.cells for output in cell.outputs]
    assert len(elements) == sum("image/png" in output.get("data", {}) for output in outputs)
    for element in elements:
        about = json.loads(element.locator("script").text_content())
        if not about["controls"]:
            continue
        assert settled(element) == about["scene"]["readout"], about["name"]
        for control in about["controls"]:
            before = picture(element)
            changed = (
                settled(element) is not None and picture(element) != before
                for _ in moves(element, control)
            )
            assert any(changed), f"{about['name']}: {control['name']} does nothing"
            if about["address"]:
                module, name = about["address"].split(":")
                values = settings(element, about["controls"])
                native = getattr(import_module(module), name)(**values).readout
                assert settled(element) == native, (name, values)
            press(element, "Reset")
            settled(element)


def test_each_goal_fails_as_the_page_opens_and_is_reached_at_its_link(page):
    for goal in page.locator("book-question[data-kind=goal]").all():
        press(goal, "Check")
        says(goal, "wrong", "Not yet.")
        goal.locator("summary").click()
        goal.locator("details a[href*='?figure=']").first.click()
        expect(goal.get_by_role("status")).to_contain_text("Reached.")
        anchor = json.loads(goal.locator("script").text_content())["figure"]
        press(figure(page, anchor), "Close this note")
        press(figure(page, anchor), "Reset")


def test_each_goal_is_reached_by_keys_alone(page):
    for goal in page.locator("book-question[data-kind=goal]").all():
        link = goal.locator("details a[href*='?figure=']").first.get_attribute("href")
        element = figure(page, urlsplit(link).fragment)
        goal.get_by_role("button", name="Go to the figure").press("Enter")
        set_by_keys(element, dict(parse_qsl(urlsplit(link).query)))
        says(goal, "right", "Reached.")
        press(element, "Close this note")
        press(element, "Reset")


def test_every_untagged_cell_runs_and_prints_what_the_book_shows(page):
    page.evaluate("document.querySelectorAll('.cell details').forEach((e) => (e.open = true))")
    cells = page.locator("div.cell:not(.tag_jupyter-only):has(.cell_input)").all()
    assert len(cells) == len(page.cells)
    for cell in cells:
        stored, figures = printed(cell), cell.locator("live-figure").count()
        result = re.sub(r"Examining .* values so far\.", "", run(cell))
        assert result.split() == stored.split(), cell.locator(".cell_input").text_content()
        assert cell.locator("live-figure").count() == figures


def test_a_phone_does_not_scroll_sideways(page):
    page.evaluate(
        "document.querySelectorAll('.toggle').forEach((e) => e.classList.remove('toggle-hidden'))"
    )
    resize(page, 375, 700)
    assert overflow(page) == 0


def test_every_picture_has_a_description_and_letters_that_a_phone_can_show(page):
    page.evaluate("document.querySelectorAll('.cell details').forEach((e) => (e.open = true))")
    resize(page, 375, 553)
    for element in page.locator("live-figure").all():
        settled(element)
        assert len(element.get_by_role("img").get_attribute("aria-label").split()) > 15
        assert illegible(element) == [], element.locator("figure").get_attribute("id")
    for image in page.locator("article img").all():
        assert len(image.get_attribute("alt").split()) > 15, image.get_attribute("src")


def test_a_phone_shows_a_point_to_drag_with_all_that_follows_it(page):
    resize(page, 375, 553)
    for element in page.locator("live-figure:has([data-points])").all():
        settled(element)
        element.locator(".live-grip").first.focus()
        element.locator(".live-picture").evaluate(
            "(picture) => scrollBy(0, picture.getBoundingClientRect().top - 56)"
        )
        at_rest(page)
        areas = element.locator(".live-area").all()
        element.locator(".live-grips").evaluate_all("(all) => all.map((e) => (e.hidden = true))")
        assert all(map(uncovered, [*areas, element.locator("output")]))
        boxes = [area.bounding_box() for area in areas]
        assert min(min(box["width"], box["height"]) for box in boxes) > 100 + 170 * (
            len(boxes) == 1
        )
        for badge in element.locator(".live-badge:visible").all():
            assert badge.bounding_box()["y"] + badge.bounding_box()["height"] <= boxes[0]["y"]


def test_nothing_went_wrong_and_no_other_host_was_asked(page):
    assert page.problems == []
