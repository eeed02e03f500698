"""Every slide of every chapter, with its proof or solution, as the back row sees it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from livebook.paths import BOOK
from tests.drivers.axe import violations
from tests.drivers.reader import at_rest, press, resize
from tests.livebook.sample_book import SAMPLE

CHAPTERS = sorted(path.stem for path in BOOK.glob("[0-9]*.ipynb"))
EVERY_SLIDE = Path(__file__).with_name("back_row.js").read_text("utf-8")
#: Windows, each with the least size of text and of a figure's text, in pixels.
PROJECTORS = {(1280, 720): (24, 21), (1024, 768): (24, 20), (1920, 1080): (36, 31)}
IN_VIEW = """(stage) => [...stage.querySelectorAll("p, div.math, .slide-line")]
    .filter((block) => block.checkVisibility()).map((block) => block.textContent)"""


@pytest.fixture(autouse=True)
def _without_python(page):
    page.route("**/worker.js", lambda _: None)  # no slide needs it to be laid out


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_section_has_slides_and_none_is_cut_off_or_small(page, book, chapter):
    page.goto(f"{book}{chapter}.html?present")
    page.locator(".slide").wait_for()
    sections = "article section:has(> h1, > h2, > h3):not(#further-reading)"
    numbered = ".proof[id]:not(.argument), .exercise, live-figure figure[id]"
    wanted = page.locator(f"{sections}, {numbered}").evaluate_all(
        "(all) => all.filter((e) => !e.closest('#statement, dialog')).map((e) => e.id)"
    )
    assert len(wanted) >= 8
    for window, (text, in_figure) in PROJECTORS.items():
        if window == (1920, 1080) and chapter[:2] not in ("03", "13"):
            continue  # it is the first window, enlarged
        resize(page, *window)
        slides = page.wait_for_function(EVERY_SLIDE).json_value()  # evaluate cannot time out
        assert [slide["id"] for slide in slides if slide["id"] in wanted] == wanted
        assert [fault for slide in slides for fault in slide["cut"]] == [], window
        least = {"figure": in_figure, "text": text, "heading": text}
        assert [s for s in slides if min(s["text"], s["formula"]) < least[s["kind"]]] == [], window


def test_the_screens_of_a_long_slide_show_each_block_once_and_in_order(page, book):
    anchor = "thm-fourier-criterion"
    page.goto(f"{book}03-fourier.html?present#{anchor}")
    slide, count = page.locator(".slide"), page.locator(".slide-count")
    slide.wait_for()
    page.keyboard.press("r")
    at_rest(page)
    while "part 1 of" not in count.inner_text():
        assert "part" in count.inner_text()
        page.keyboard.press("PageUp")
    whole = slide.locator("p, div.math, .slide-line").evaluate_all(
        "(all) => all.filter((e) => !e.closest('details')).map((e) => e.textContent)"
    )
    seen = []
    while page.evaluate("location.hash") == f"#{anchor}":
        seen += slide.evaluate(IN_VIEW)
        page.keyboard.press("PageDown")
    assert len(whole) > 5
    assert seen == whole


def test_long_code_wraps_and_goes_on_to_further_screens_with_its_text_whole(page, chapter):
    page.goto(chapter.replace("chapter.html", "theory.html?present#ex-third"))
    press(page, "Show the solution")
    lines, heights = [], set()
    for _ in range(int(re.search(r"part 1 of (\d)", page.locator(".slide-count").inner_text())[1])):
        for line in page.locator(".slide-line:visible").all():
            expect(line).to_be_in_viewport(ratio=1)
            lines.append(line.text_content())
            heights.add(round(line.bounding_box()["height"]))
        page.keyboard.press("PageDown")
    source = (SAMPLE / "theory.md").read_text("utf-8")
    assert "\n".join(lines) == re.search(r"```py\n(.*?)\n```", source, re.S)[1]
    assert len(heights) == 2  # one line has wrapped


def test_axe_finds_nothing_on_any_kind_of_slide(page, chapter):
    slides = ["chapter.html?present#wave-form", "chapter.html?present#thm-squares"]
    slides += [f"theory.html?present#{at}" for at in ("orchards", "orchards-slide-1", "ex-third")]
    for address in [*slides, None]:
        if address:
            page.goto(chapter.replace("chapter.html", address))
            page.locator(".slide").wait_for()
        page.keyboard.press("r" if address else "o")
        at_rest(page)
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            assert violations(page, "dialog.slides") == [], (address, theme)
