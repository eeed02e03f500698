"""Prose that is marked for the slides, and sections that are marked optional."""

import pytest
from playwright.sync_api import expect

from tests.livebook.sample_book import TOC, build, write_project
from tests.tools.files import write


def test_marked_prose_comes_in_whole_sentences_under_its_heading(page, chapter):
    page.goto(chapter.replace("chapter.html", "theory.html?present#orchards"))
    slide, optional = page.locator(".slide"), page.locator("nav .slide-optional")
    expect(slide).to_contain_text("Optional. For gardeners.")
    shown = {
        "orchards-slide-1": (["Orchards", "An orchard", "apricots", "bears seven"], 1),
        "orchards-slide-2": (["Orchards", "Mulberries"], 0),
        "grafts": (["Grafts"], 0),
        "grafts-slide-1": (["Grafting", "Bind the scion"], 0),
    }
    for anchor, (words, formulas) in shown.items():
        page.keyboard.press("PageDown")
        assert page.evaluate("location.hash") == f"#{anchor}"
        assert [word for word in words if word not in slide.inner_text()] == []
        assert "not for the class" not in slide.inner_text()
        assert slide.locator("div.math").count() == formulas
        expect(optional).to_be_visible()
    page.keyboard.press("PageDown")
    expect(slide).to_contain_text("Tasks")
    expect(optional).to_be_hidden()
    page.keyboard.press("o")
    overview = page.get_by_role("dialog", name="Overview")
    expect(overview).to_contain_text("Grafts")
    expect(overview).not_to_contain_text("Far below")  # it has nothing to show
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    prose = page.locator("#orchards").inner_text()
    order = ["Sloes", "An orchard", "apricots", "Greengages", "seven", "Mulberries"]
    assert sorted(order, key=prose.index) == order


@pytest.mark.slow
def test_the_build_names_a_mark_that_it_cannot_follow(tmp_path):
    write_project(tmp_path)
    for page in tmp_path.glob("book/*.ipynb"):
        page.unlink()
    (tmp_path / "_toc.yml").write_text(f"{TOC}- file: book/mine\n")
    write(tmp_path / "book/index.ipynb", "# Front")
    faults = {
        "<!-- slide + -->\nFirst.": "has a +",
        "```{note}\n<!-- slide -->\nInside.\n```": "outside any box",
        "<!-- slide --> On one line.": "a line of its own",
        "<!-- slides -->\nMisspelt.": "is written",
        "<!-- slide -->\n## A heading": "needs a paragraph",
    }
    write(tmp_path / "book/mine.ipynb", "# Mine", *faults)
    with pytest.raises(AssertionError) as refusal:
        build(tmp_path, "--keep-going")
    warnings = [line for line in str(refusal.value).split("\n") if "mark for the slides" in line]
    assert len(warnings) == len(faults)
    for cell, cause in enumerate(faults.values(), 2):
        assert any(f"cell {cell}:" in line and cause in line for line in warnings), warnings
