"""A short visit in Firefox: a figure, the arrow keys, a drag and a cell."""

import json
import os

import pytest

from tests.drivers.firefox import MISSING, find_firefox, firefox_tab

WAVE = "live-figure:has(#wave-form)"


@pytest.fixture
def tab():
    if find_firefox() is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(MISSING)
    with firefox_tab() as tab:
        yield tab


def test_a_figure_the_arrow_keys_and_a_cell(tab, chapter):
    def on(selector, code):
        return tab.evaluate(f"document.querySelector('{selector}').{code}")

    def readout():
        tab.wait_for(f"{WAVE}[data-state=live][aria-busy=false] .live-marks path")
        return on(f"{WAVE} output", "textContent")

    tab.goto(f"{chapter}#wave-form")
    assert readout().startswith("width 0.123456, terms 3, shift 0.25,")
    for name, key in [("width", "ArrowRight"), ("terms", "ArrowRight"), ("shift", "ArrowLeft")]:
        on(f"[name={name}]", "focus()")
        tab.press(key)
    assert readout().startswith("width 0.13, terms 4, shift 0.22,")

    box = json.loads(tab.evaluate("JSON.stringify(document.activeElement.getBoundingClientRect())"))
    middle = box["y"] + box["height"] / 2
    tab.drag(*[(box["x"] + share * box["width"], middle) for share in (0.6, 0.55, 0.5)])
    assert "shift 0.0," in readout()

    tab.evaluate(
        """const cell = [...document.querySelectorAll("div.cell")].at(-1);
        cell.id = "scratch";
        [...cell.querySelectorAll("button")].find((b) => b.textContent === "Run").focus()"""
    )
    tab.press("Enter")
    tab.wait_for("#scratch[aria-busy=false] .live-output pre")
    assert on("#scratch .live-output pre", "textContent").strip() == "scratch"
