"""Search, key by key: what it finds, what it makes of a word that the book lacks, what it says."""

import re

import pytest
from playwright.sync_api import expect

from tests.drivers.axe import violations
from tests.drivers.reader import visit

DIALOG = "#pst-search-dialog"


def ask(page, query):
    """Type in the dialog, opening it if need be. Gives the line above the results."""
    if not page.locator(DIALOG).is_visible():
        page.keyboard.press("ControlOrMeta+k")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(query)
    return page.locator(f"{DIALOG} .search-news")


def results(page, query):
    expect(ask(page, query)).to_contain_text(f"“{query}”")
    return page.locator(f"{DIALOG} li")


def test_a_theorem_comes_before_a_mention_and_snippets_spell_formulas_out(theory):
    theorem, section = results(theory, "quince").all()
    assert re.match(r"Theorem \d+\.1 \(Quince for σ > 0\)$", theorem.locator("a").text_content())
    assert "a quince has … pips and xᵢ ∈ ℝᵈ." in section.text_content()
    theory.keyboard.press("ArrowDown")
    theory.keyboard.press("Enter")
    expect(theory.locator("#thm-quince mark")).to_have_text(["Quince", "quince"])
    expect(theory.locator("#thm-quince mark").first).to_be_in_viewport()


@pytest.mark.parametrize(("query", "word"), [("gooseberry", "Gooseberries"), ("medlar", "medlar")])
def test_the_search_page_lands_on_a_word_far_down_or_folded_away(theory, chapter, query, word):
    theory.goto(chapter.replace("book/chapter.html", f"search.html?q={query}"))
    link = theory.locator(".bd-search-container li a")
    expect(link).to_have_count(1)
    assert theory.locator(".search-results img").count() == 0
    link.click()
    theory.wait_for_url("**/theory.html*")
    expect(theory.locator("article mark")).to_have_text([word])
    expect(theory.locator("article mark")).to_be_in_viewport()
    expect(theory).not_to_have_url(re.compile(r"\?"))


def test_what_the_book_has_is_found_as_it_was_typed(theory):
    for query, marked in {
        "Planch": "Plancherel",
        "Nystrom": "Nyström",
        "Schwarz": "Cauchy–Schwarz",
        "cauchy-schwarz": "Cauchy–Schwarz",
        "fourier_test": "kl.fourier_test",
        "σ": "σ",
        "1950": "1950",
        "“our plan”": "Our",
    }.items():
        expect(ask(theory, query)).to_have_text(
            re.compile(rf"^\d+ results? for “{query.strip('“”')}”")
        )
        expect(theory.locator(f"{DIALOG} mark").first).to_contain_text(marked)


def test_a_slip_finds_the_word_that_was_meant_and_says_so(theory):
    for query, lacking, meant in [
        ("Plancharel", "Plancharel", "Plancherel"),
        ("1950 kenrels", "kenrels", "1950 kernels"),
        ("Cauchy-Schwartz", "Cauchy-Schwartz", "Cauchy–Schwarz"),
        ("Nystroem", "Nystroem", "Nyström"),
        ("regularization", "regularization", "regularisation"),
        ("transforming", "transforming", "transform"),
        ("kl.fourier_tset", "kl.fourier_tset", "kl.fourier_test"),
        ('"Plancharel\'s theorem"', "Plancharel", "Plancherel's theorem"),
    ]:
        news = f"“{lacking}” is not in the book. 1 result for “{meant}”."
        expect(ask(theory, query)).to_have_text(news)
        expect(theory.locator(f"{DIALOG} li a")).to_contain_text(["Spellings"])
    theory.keyboard.press("ArrowDown")
    theory.keyboard.press("Enter")
    expect(theory.locator("#spellings mark").first).to_have_text("Plancherel")


def test_a_word_that_the_book_lacks_finds_nothing(theory):
    for query, offers in {
        "planetarium": [],
        "19501": [],
        "transformer": ["transform"],
        "kennels": ["kernels"],
        "Plancha": ["Plancherel"],
        "plan <img/src=zebra>": [],
    }.items():
        expect(ask(theory, query)).to_contain_text(f"No results for “{query}”.")
        assert theory.locator(f"{DIALOG} :is(li, img)").count() == 0
        assert theory.locator(f"{DIALOG} .search-offers button").all_text_contents() == offers
    theory.keyboard.press("ControlOrMeta+a")
    theory.keyboard.insert_text("z" * 50_000)
    expect(theory.locator(f"{DIALOG} .search-news")).to_have_text(f"No results for “{'z' * 200}”.")


def test_an_offer_is_announced_once_and_taken_by_keyboard(browser, chapter):
    with visit(browser) as page:
        page.clock.install()
        page.goto(chapter.replace("chapter.html", "theory.html"))
        fetched = "performance.getEntriesByType('resource').map(({name}) => name).join()"
        assert not re.search("_static/search/|spelling", page.evaluate(fetched))
        expect(ask(page, "kennel")).to_contain_text("“kennel”")
        status = page.locator(f"{DIALOG} [role=status]")
        expect(status).to_contain_text("“kennel”")
        said = status.text_content()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)
        for key, typed in [("Backspace", "kenne"), ("l", "kennel"), ("s", "kennels")]:
            page.clock.run_for(300)
            page.keyboard.press(key)
            page.clock.run_for(200)
            expect(page.locator(f"{DIALOG} .search-news")).to_contain_text(f"“{typed}”")
            assert status.text_content() == said
        page.clock.resume()
        expect(status).to_have_text("No results for “kennels”. Did you mean “kernels”?")
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
        expect(page.get_by_role("dialog", name="Search").get_by_role("searchbox")).to_be_focused()
        expect(status).to_have_text(re.compile(r"^\d+ results? for “kernels”"))


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_fault_in_results_or_offers(browser, chapter, theme):
    address = chapter.replace("book/chapter.html", "search.html?q=kennels")
    with visit(browser, address, color_scheme=theme) as page:
        expect(page.get_by_role("button", name="kernels")).to_be_visible()
        assert violations(page, ".bd-search-container, .search-button-field") == []
        page.goto(chapter.replace("chapter.html", "theory.html"))
        expect(ask(page, "quinse")).to_contain_text("results for “quince”")
        assert violations(page, DIALOG) == []
