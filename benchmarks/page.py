"""The built web book: from an input event to the new picture, and from opening a page to live."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from playwright.sync_api import Locator, Page

from benchmarks import loading
from benchmarks.timing import Row, seconds, usual_recipe
from kernellab.figures import registry
from kernellab.live import Figure, Handles, Slider
from kernellab.live.controls import Control
from livebook.paths import SITE
from tests.drivers.browser import launched
from tests.drivers.settings import random_value
from tools.serve import served

SIGNATURE = ("svm.orange_peel", "svm.spirals")
PATIENCE = 120_000  # milliseconds
#: Seconds from one gesture until the new picture is painted; null if the gesture changes nothing.
MOVE = """(figure, [selector, value]) => new Promise((done) => {
    const [input, start] = [figure.querySelector(selector), performance.now()];
    if (input.matches("button")) {
        input.dispatchEvent(new KeyboardEvent("keydown", {key: value, shiftKey: true}));
        input.click();
    } else {
        input.value = value;
        input.dispatchEvent(new Event(input.matches("select") ? "change" : "input"));
    }
    if (figure.ariaBusy !== "true") return done(null);
    new MutationObserver((_, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
    }).observe(figure, {attributeFilter: ["aria-busy"]});
})"""


def rows() -> Iterator[Row]:
    """Starting, then each figure of each page; the two experiments also near their defaults."""
    figures = {f"kernellab.figures.{name}": figure for name, figure in registry().items()}
    usual_recipe()  # the first call loads fonts
    with launched() as browser, served(SITE) as site:
        yield from loading.rows(browser)
        for path in sorted(SITE.glob("book/[0-9]*.html")):
            with browser.new_page() as page:
                page.goto(f"{site}book/{path.name}")
                elements = page.locator("live-figure").all()
                for element in elements:
                    _wait_until_live(page, element)
                for element in elements:
                    about = json.loads(element.locator("script").text_content() or "")
                    address = (about["address"] or "").replace(":", ".")
                    if figure := figures.pop(address, None):
                        element.scroll_into_view_if_needed()
                        yield from _redraws(address.split(".", 2)[2], figure, element)


def _wait_until_live(page: Page, element: Locator) -> None:
    element.evaluate("(figure) => figure.scrollIntoView({behavior: 'instant'})")
    live = "(figure) => figure.dataset.state === 'live'"
    page.wait_for_function(live, arg=element.element_handle(), polling=20, timeout=PATIENCE)


def _redraws(name: str, figure: Figure, element: Locator, moves: int = 60) -> Iterator[Row]:
    if name in SIGNATURE:
        start = float(element.locator("[name=r]").input_value())
        nudges = [["[name=r]", start + 0.005 * step] for step in range(1, 26)]
        times = [(element.evaluate(MOVE, nudge), seconds(usual_recipe)) for nudge in nudges]
        ours, baseline = np.median([pair for pair in times if pair[0]], axis=0)
        yield Row(f"Page redraw, {name}", ours, baseline, target=3)
    rng, controls = np.random.default_rng(0), list(figure.controls.items())
    walk, recipes = [], [seconds(usual_recipe)]
    for move in range(moves):
        walk.append(element.evaluate(MOVE, _gesture(*controls[move % len(controls)], rng)))
        if move % 12 == 0:
            recipes.append(seconds(usual_recipe))
    slow = float(np.percentile([time for time in walk if time], 95))
    yield Row(f"Page 95th percentile, {name}", slow, float(np.median(recipes)), target=2)


def _gesture(name: str, control: Control, rng: np.random.Generator) -> list[Any]:
    """What to move, and where. Points are added, or the first takes a long step."""
    if isinstance(control, Handles):
        if control.count and (not np.size(control.default) or rng.random() < 0.5):
            return [f'[aria-label="Add to {control.label}"]', ""]
        key = "Arrow" + rng.choice(["Left", "Right", "Up", "Down"])
        return [f'[aria-label^="{control.label}, point 1,"]', key]
    value = random_value(control, rng)
    logarithmic = isinstance(control, Slider) and control.log
    return [f'[name="{name}"]', float(np.log10(value)) if logarithmic else value]
