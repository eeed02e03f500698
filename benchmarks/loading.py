"""Opening the web book, beside bare Pyodide: a worker that imports numpy on an empty page."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks import answering
from benchmarks.timing import Row
from livebook.paths import SITE
from livebook.python.archives import download_wheels
from livebook.site.node import PACKAGES
from tests.drivers.browser import launch_options
from tools.serve import served
from tools.slow_link import served_slowly

PATIENCE = 180_000  # milliseconds
MOST_SHIFT = 0.02
BARE = """
const {loadPyodide} = await import("./pyodide/pyodide.mjs");
const pyodide = await loadPyodide({packages: [new URL("WHEEL", location.href).href]});
pyodide.runPython("import numpy");
postMessage("ready");
"""
#: Notes a page's longest task and its layout shift. As soon as the first slider is there and its
#: picture is drawn, it pushes the slider, and notes when another picture has been painted.
READER = """
window.seen = {task: 0, shift: 0};
const watch = (type, note) =>
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({type});
watch("longtask", ({duration}) => (seen.task = Math.max(seen.task, duration / 1000)));
watch("layout-shift", ({value}) => (seen.shift += value));
let before;
(function look() {
    const figure = document.querySelector("live-figure:has([type=range])");
    const mark = figure?.querySelector(".live-marks > *, canvas");  // each picture makes new ones
    if (before && mark !== before && figure.ariaBusy === "false")
        return setTimeout(() => (seen.answered = performance.now() / 1000));
    if (!before) figure?.scrollIntoView({block: "nearest", behavior: "instant"});
    if (mark && !before) {
        before = mark;
        const slider = figure.querySelector("[type=range]");
        slider.value = 0.3 * slider.min + 0.7 * slider.max;
        slider.dispatchEvent(new Event("input"));
    }
    requestAnimationFrame(look);
})();
"""


def rows(browser: Browser, site: Path = SITE, rounds: int = 3) -> Iterator[Row]:
    """Python's start from a fast server; then a reader who comes over the slow link."""
    with _bare_pyodide() as folder:
        with served(site) as book, served(folder) as bare:
            starts = [_start(browser, book, bare) for _ in range(rounds + 2)]
        ours, baseline = np.median(starts, axis=0)
        yield Row("Page start until live", ours, baseline, target=1 / 1.3)

        chapters = [f"book/{path.name}" for path in sorted(site.glob("book/[0-9]*.html"))]
        with served_slowly(site) as book, served_slowly(folder) as bare:
            trips = [_trip(browser, book, bare, chapters[0]) for _ in range(rounds)]
            front, onward, cold, warm = np.median(trips, axis=0)
            yield Row("Slow link, first slider: front page, empty cache", front, cold, target=3)
            yield Row("Slow link, first slider: next chapter, warm cache", onward, warm, target=1.5)
            asked = [_questions(browser, book + chapters[0]) for _ in range(rounds)]
            choice, slider, typed = np.median(asked, axis=0)
            yield Row("Slow link, a choice's verdict, beside the first slider", choice, slider, 1)
            yield Row("Slow link, the first typed verdict", typed, cold, target=10)
            with _new_reader(browser) as page:
                _read(page, f"{book}book/index.html")
                seen = {chapter: _read(page, book + chapter) for chapter in chapters}
    task, chapter = max((facts["task"], chapter) for chapter, facts in seen.items())
    # The browser reports no task under 50 ms.
    yield Row(f"Longest task, {chapter}", max(task, 0.05), warm, target=10)
    shift, chapter = max((facts["shift"], chapter) for chapter, facts in seen.items())
    name = f"Layout shift in thousandths, against its limit, {chapter}"
    yield Row(name, max(shift, 1e-4), MOST_SHIFT, target=1)


@contextmanager
def _bare_pyodide() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        download_wheels(folder)
        shutil.copytree(PACKAGES / "pyodide", folder / "pyodide")
        (folder / "bare.js").write_text(BARE.replace("WHEEL", next(folder.glob("numpy*.whl")).name))
        (folder / "bare.html").write_text("<!doctype html>")
        yield folder


@contextmanager
def _new_reader(browser: Browser) -> Iterator[Page]:
    """A page with an empty cache on disk; a private window would not keep the large files."""
    with (
        tempfile.TemporaryDirectory() as profile,
        browser.browser_type.launch_persistent_context(profile, **launch_options()) as context,
    ):
        context.set_default_timeout(PATIENCE)
        context.add_init_script(READER)
        yield context.pages[0]


def _start(browser: Browser, book: str, bare: str) -> tuple[float, float]:
    """Both start from an empty cache, and from the moment that the page is asked for."""
    with browser.new_page() as page:
        page.goto(f"{book}book/07-svm.html#orange-peel", wait_until="commit")
        live = "document.querySelector('[data-state=live] #orange-peel') && performance.now()"
        ours = page.wait_for_function(live, polling=20, timeout=PATIENCE).json_value() / 1000
    with browser.new_page() as page:
        return ours, _open_bare(page, bare)


def _trip(browser: Browser, book: str, bare: str, chapter: str) -> list[float]:
    """Seconds until the front page answers, and then a chapter; and bare Pyodide's, twice."""
    with _new_reader(browser) as page:
        ours = [_read(page, book + path)["answered"] for path in ("book/index.html", chapter)]
    with _new_reader(browser) as page:
        return [*ours, _open_bare(page, bare), _open_bare(page, bare)]


def _questions(browser: Browser, address: str) -> list[float]:
    with _new_reader(browser) as one, _new_reader(browser) as other:
        first = answering.chosen(one, address)
        one.goto("about:blank")  # or its Python would share the link
        return [*first, answering.typed(other, address)]


def _read(page: Page, address: str) -> dict[str, float]:
    """What `READER` has seen by the time that Python is up."""
    page.goto(address, wait_until="commit")
    page.wait_for_function(
        "seen.answered && document.querySelector('[data-state=live]')", polling=200
    )
    seen: dict[str, float] = page.evaluate("seen")
    return seen


def _open_bare(page: Page, address: str) -> float:
    page.goto(f"{address}bare.html")
    return float(
        page.evaluate(
            """new Promise((onmessage, onerror) =>
                Object.assign(new Worker("bare.js", {type: "module"}), {onmessage, onerror})
            ).then(() => performance.now() / 1000)"""
        )
    )
