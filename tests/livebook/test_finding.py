"""Formulas and the statements behind references, as a reader meets them."""

import re

from playwright.sync_api import expect

from tests.drivers.reader import at_rest, overflow


def test_formulas_are_set_everywhere_and_a_screen_reader_gets_mathml(theory):
    for place in ["h1", "h2", ".bd-toc", ".bd-docs-nav", ".admonition-title", "caption"]:
        assert theory.locator(f"{place} .katex:has(math):has([aria-hidden=true])").count(), place
    assert "\\" not in theory.locator("body").evaluate("(body) => body.textContent")
    assert re.match(r"\d+\. Theory of ℓ² —", theory.title())
    assert theory.locator(".eqno").text_content() == theory.locator("a[href*=pyth]").text_content()


def test_a_wide_formula_scrolls_from_its_start_to_its_end(theory, chapter):
    theory.set_viewport_size({"width": 375, "height": 553})
    theory.goto(chapter)
    at_rest(theory)
    formula = theory.locator("div.math").first
    assert formula.locator(".katex-base").first.bounding_box()["x"] > 0
    formula.evaluate("(box) => (box.scrollLeft = 1e4)")
    end = formula.locator(".katex-base").last.bounding_box()
    assert formula.evaluate("(box) => box.scrollLeft") > 0
    assert end["x"] + end["width"] < 375
    assert overflow(theory) == 0


def test_a_reference_shows_its_statement_on_hover_and_on_focus(theory):
    card = theory.locator("#statement")
    elsewhere, here = theory.locator("article a[href*='#thm-']").all()
    elsewhere.hover()
    expect(card).to_contain_text("Squares are not negative.")
    expect(card).to_be_in_viewport(ratio=1)
    theory.keyboard.press("Escape")
    expect(card).to_be_hidden()
    elsewhere.focus()
    theory.keyboard.press("Tab")
    expect(here).to_have_accessible_description(re.compile("Each quince has"))
    assert card.locator(".katex").count() == 2
    theory.keyboard.press("Tab")
    expect(card).to_be_hidden()
