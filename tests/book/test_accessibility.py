"""WCAG 2.1 AA on pages of the real book: axe-core's rules, names, and room for the text."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sphinx_external_toc.parsing import parse_toc_yaml

from livebook.paths import ROOT
from tests.drivers.axe import violations
from tests.drivers.keys import tab_to
from tests.drivers.questions import answer, choose, says
from tests.drivers.reader import at_rest, figure, my_work, overflow, press, resize, run, visit

EVERY_PAGE = list(parse_toc_yaml(ROOT / "_toc.yml")) if os.environ.get("AXE_EVERY_PAGE") else []
CUT_OFF = (Path(__file__).parent / "cut_off.js").read_text("utf-8").rstrip(";\n")
UNFOLD = """() => {
    document.querySelectorAll(".toggle").forEach((box) => box.classList.remove("toggle-hidden"));
    document.querySelectorAll("details").forEach((box) => (box.open = true));
}"""
#: A formula is dozens of nested boxes in one colour, and to measure each would take minutes.
#: So each piece of its picture becomes one box, as wide as it was. Its MathML stays.
FLATTEN = """() => {
    const pieces = [...document.querySelectorAll(".katex-html > :has(*)")];
    const widths = pieces.map((piece) => piece.getBoundingClientRect().width);
    pieces.forEach((piece, index) => {
        piece.style.width = `${widths[index]}px`;
        piece.textContent = "x";
    });
}"""
LARGE = "html { font-size: 200% !important }"
#: Those of success criterion 1.4.12. A formula is one picture, whose letters are placed by hand.
SPACING = """
    :not(.katex, .katex *) {
        line-height: 1.5 !important;
        letter-spacing: 0.12em !important;
        word-spacing: 0.16em !important;
    }
    p { margin-bottom: 2em !important; }
"""


@pytest.fixture(scope="module")
def open_page(browser, site, serve):
    address = serve(site)

    @contextmanager
    def opened(path, python=False, **options):
        with visit(browser, **options) as page:
            if not python:
                page.context.route("**/worker.js", lambda _: None)
            page.goto(address + path)
            yield page

    return opened


def unfold(page):
    """Open every box, and let every figure draw itself."""
    page.evaluate(UNFOLD)
    for element in page.locator("live-figure").all():
        element.evaluate("(figure) => figure.scrollIntoView()")
        element.locator(".live-marks").first.wait_for(state="attached")
    page.evaluate("scrollTo(0, 0)")
    at_rest(page)


def in_both_themes(page, within=None):
    page.evaluate(FLATTEN)
    found = []
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        found += [f"{theme}: {line}" for line in violations(page, within)]
    return found


def names(page, *roles):
    """From the browser's own accessibility tree, which differs from what axe-core works out."""
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    shown = [node for node in nodes if not node["ignored"] and node["role"]["value"] in roles]
    return [" ".join(node["name"]["value"].split()) for node in shown]


@pytest.mark.parametrize(
    "path", ["book/index.html", "book/accessibility.html", "search.html?q=kkt"]
)
def test_axe_finds_nothing_on_a_short_page_and_its_footer_leads_to_the_statement(open_page, path):
    with open_page(path) as page:
        unfold(page)
        if "?q=" in path:
            page.locator(".bd-search-container li a").first.wait_for()
        assert in_both_themes(page) == []
        page.locator(".bd-footer-content").get_by_role("link", name="Accessibility").click()
        expect(page.locator("article h1")).to_contain_text("Accessibility")


def test_axe_finds_nothing_with_verdicts_errors_an_editor_and_dialogs_open(open_page):
    with open_page("book/01-counterexample.html", python=True) as page:
        for name, options, state in [
            ("q-what-settles", [1], "wrong"),
            ("q-which-kernels", [1, 3], "right"),
            ("q-periodic-proof", [5, 6], "wrong"),
        ]:
            choose(page.locator(f"#{name}"), *options)
            says(page.locator(f"#{name}"), state)
        answer(page.locator("#q-trick-distance"), "24/2")
        press(page.locator("#q-flat-top"), "Check")
        press(page.locator("#q-hidden-failure"), "Go to the figure")
        expect(figure(page, "feature-triangle").locator(".question-note")).to_contain_text(
            "Not yet"
        )
        code = "import warnings\nwarnings.warn('Mind.')  # so\nprint(1 / 0)"
        assert "ZeroDivisionError" in run(page.locator(".tag_starter").first, code)
        unfold(page)
        assert in_both_themes(page) == []
        dialog = my_work(page)
        dialog.locator(".map-chapter summary").first.click()
        assert in_both_themes(page, "dialog[open]") == []
        dialog.get_by_role("button", name="Review the missed").click()
        choose(dialog.locator("book-question"), 1)
        says(dialog.locator("book-question"), "wrong")
        assert in_both_themes(page, "dialog[open]") == []


def test_on_a_phone_what_scrolls_can_be_reached_and_the_sidebar_gives_the_focus_back(open_page):
    with open_page("book/refresher.html", viewport={"width": 320, "height": 568}) as page:
        unfold(page)
        assert page.locator("div.math[tabindex='0']").count() > 0
        assert in_both_themes(page) == []
        toggle = page.locator(".primary-toggle")
        tab_to(toggle)
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog", name="Chapters")).to_be_visible()
        assert in_both_themes(page, "dialog[open]") == []
        page.keyboard.press("Escape")
        expect(toggle).to_be_focused()


def test_a_name_holds_its_formulas_and_a_fold_is_called_by_its_title(open_page):
    with open_page("book/07-svm.html") as page:
        expect(page.get_by_label("Toggle hidden content")).to_have_count(0)
        options, buttons = names(page, "radio", "checkbox"), names(page, "button")
        assert any("h sub − ≥ − m / 2" in name for name in options)
        assert [name for name in options + buttons if not any(map(str.isalnum, name))] == []
        assert any(name.startswith("Solution to Exercise 7.1") for name in buttons)


@pytest.mark.parametrize("name", EVERY_PAGE or ["book/07-svm", "book/bibliography"])
def test_a_page_passes_axe_and_loses_nothing_to_large_text_wide_spacing_or_320_pixels(
    open_page, name
):
    with open_page(f"{name}.html") as page:
        unfold(page)
        found = []
        for width, height, style in [(320, 256, "/**/"), (1280, 800, LARGE), (1280, 800, SPACING)]:
            sheet = page.add_style_tag(content=style)
            resize(page, width, height)
            cut = page.evaluate(CUT_OFF) + ["the page"] * bool(overflow(page))
            if page.locator(".live-toolbar").count():
                page.locator(".live-toolbar > :last-child").click()
                page.locator(".map-chapter summary").first.click()
                cut += page.evaluate(CUT_OFF)
                page.keyboard.press("Escape")
            found += [f"cut off at {width}, {style.strip()[:20]}: {line}" for line in cut]
            sheet.evaluate("(sheet) => sheet.remove()")
        at_rest(page)
        assert found + in_both_themes(page) == []


def test_high_contrast_keeps_a_sliders_track_one_value_and_the_pictures_paper(open_page):
    with open_page("book/index.html", forced_colors="active", color_scheme="dark") as page:
        unfold(page)
        shown = page.locator("live-figure").first
        expect(shown.get_by_role("slider").first).not_to_have_css("background-image", "none")
        expect(shown.locator(".live-value").first).to_be_hidden()
        page.evaluate("document.documentElement.dataset.theme = 'light'")
        expect(shown.locator(".live-picture")).to_have_css("background-color", "rgb(255, 255, 255)")
