"""Links and saved edits that readers hold. Add cases here; never change or remove one."""

import json
from functools import cache

import pytest
from playwright.sync_api import expect

from livebook.paths import STATIC
from livebook.site import node
from tests.drivers.reader import figure, press, run, settled, write

KEY = "livebook-edits-1:/html/book/chapter"
SAVED = r'[{"original":"print(\"scratch\")","nth":0,"of":1,"edited":"print(1)"}]'
CONTROLS = [
    {"kind": "slider", "name": "C", "label": "C", "low": -1, "high": 1e6, "whole": False},
    {"kind": "slider", "name": "n", "label": "n", "low": 1, "high": 9, "whole": True},
    {"kind": "choice", "name": "k", "label": "k", "options": ["Matérn 3/2", "a + b"]},
    {"kind": "handles", "name": "p", "label": "p", "x": [-2, 2], "y": [0, 1], "count": [0, 2]},
]
LINKS = {
    "?figure=f": ({}, []),
    "?figure=f&C=0.2&n=3&gone=1": ({"C": 0.2, "n": 3}, []),
    "?C=1e6&figure=f": ({"C": 1e6}, []),
    "?figure=f&C=-.5&k=Mat%C3%A9rn%203%2F2": ({"C": -0.5, "k": "Matérn 3/2"}, []),
    "?figure=f&k=Matérn+3/2": ({"k": "Matérn 3/2"}, []),
    "?figure=f&k=a%20%2B%20b": ({"k": "a + b"}, []),
    "?figure=f&p=-1.5,0;2,1": ({"p": [[-1.5, 0], [2, 1]]}, []),
    "?figure=f&p=": ({"p": []}, []),
    "?figure=f&C=2e6&n=2.5&k=other&p=3,0": ({}, ["C", "n", "k", "p"]),
    "?figure=f&C=&n=0x2&p=0,0;0,0;0,0": ({}, ["C", "n", "p"]),
    "?figure=f&C=NaN&n=4&p=1": ({"n": 4}, ["C", "p"]),
}


@cache
def bundled(module):
    """One of the page's modules, as a script that puts its exports in ``m``."""
    options = ["--bundle", "--global-name=m", "--log-level=error"]
    return node.run("bundle a module", "npx", "esbuild", STATIC / module, *options)


def call(page, module, expression, argument):
    """Evaluate an expression in ``m``, one of the page's modules, and ``x``."""
    return page.evaluate(f"(x) => {{ {bundled(module)}; return {expression}; }}", argument)


def open_with(page, chapter, storage):
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(storage)})")
    page.context.route("**/worker.js", lambda route: route.abort())  # no test here needs Python
    page.goto(chapter)
    page.get_by_role("button", name="Run").first.wait_for()
    return page.locator("div.cell").last


@pytest.mark.parametrize("query", LINKS)
def test_links_are_read(page, query):
    link = call(page, "figure/link.js", "m.readQuery(x[0], 'f', x[1])", [query, CONTROLS])
    assert (link["values"], link["refused"]) == LINKS[query]


def test_links_are_written(page):
    values = {"C": 1e-7, "k": "a + b", "p": [[-1.5, 0], [2, 1]]}
    query = call(page, "figure/link.js", "m.writeQuery('f', x)", values)
    assert query == "?figure=f&C=1e-7&k=a%20%2B%20b&p=-1.5,0;2,1"


def test_a_link_sets_its_own_figure_and_says_what_it_left_out(page, chapter):
    page.goto(chapter + "?figure=wave_form&width=0.2&terms=99#wave-form")
    wave = figure(page, "wave-form")
    assert settled(wave).startswith("width 0.2, terms 3,")
    assert "value for terms does not fit" in wave.locator(".live-status").text_content()
    assert figure(page, "wave-form-2").locator(".live-value").first.text_content() == "0.123456"


def test_edits_are_written(blank, chapter):
    write(open_with(blank, chapter, {}), "print(1)")
    assert blank.evaluate("(key) => localStorage[key]", KEY) == SAVED


def test_edits_are_read(blank, chapter):
    expect(open_with(blank, chapter, {KEY: SAVED}).locator(".cm-content")).to_have_text("print(1)")


@pytest.mark.parametrize(
    "storage", [{KEY.replace("html", "other"): SAVED}, {KEY: "{not json"}, {KEY: "[null, 3]"}]
)
def test_another_book_s_edits_and_damaged_ones_are_ignored(blank, chapter, storage):
    scratch = open_with(blank, chapter, storage)
    assert scratch.locator(".cell_input pre").text_content().strip() == 'print("scratch")'
    assert blank.locator(".live-orphan").count() == 0


def test_an_edit_to_a_cell_that_has_changed_is_handed_back(blank, chapter):
    scratch = open_with(blank, chapter, {KEY: SAVED.replace("scratch", "older")})
    write(scratch, "print(2)")
    blank.locator(".live-orphan summary").click()
    expect(blank.locator(".live-orphan pre")).to_have_text("print(1)")
    press(blank, "Discard")
    assert blank.evaluate("(key) => localStorage[key]", KEY) == SAVED.replace("(1)", "(2)")


@pytest.mark.parametrize(
    ("sources", "expected", "orphans"),
    [
        (["a", "b", "a"], [None, None, "mine"], 0),
        (["new", "a", "b", "c", "a"], [None, None, None, None, "mine"], 0),
        (["a", "a", "b", "a"], [None] * 4, 1),
        (["a", "b"], [None] * 2, 1),
    ],
)
def test_an_edit_follows_its_cell_unless_it_is_in_doubt(page, sources, expected, orphans):
    cells = [{"index": index, "source": source} for index, source in enumerate(sources)]
    stored = '[{"original":"a","nth":1,"of":2,"edited":"mine"}]'
    page.evaluate("(text) => (localStorage['livebook-edits-1:/x/y'] = text)", stored)
    look = "((e) => [x.map((cell) => e.saved(cell)), e.orphans.length])"
    edits = "new m.Edits({root: '/x/', name: 'y', cells: x})"
    assert call(page, "work/edits.js", f"{look}({edits})", cells) == [expected, orphans]


def test_blocked_storage_costs_only_the_saving(blank, chapter):
    blank.add_init_script(
        """Object.defineProperty(window, "localStorage", {configurable: true, get() {
            throw new DOMException("Access is denied", "SecurityError");
        }})"""
    )
    blank.goto(chapter)
    scratch = blank.locator("div.cell").last
    write(scratch, "6 * 7")
    expect(scratch).to_contain_text("will not save it")
    assert run(scratch) == "42"
    expect(scratch).to_contain_text("will not save it")
    theme = blank.evaluate("document.documentElement.dataset.mode")
    blank.locator(".theme-switch-button:visible").click()
    assert blank.evaluate("document.documentElement.dataset.mode") != theme
