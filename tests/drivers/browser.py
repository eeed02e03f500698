"""A headless browser, for the tests and the benchmarks."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, sync_playwright

NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
MISSING = f"no browser on PATH: install Chromium or Chrome (looked for {', '.join(NAMES)})"


def find_browser() -> str | None:
    """The path of Chromium or Chrome, if either is on PATH."""
    return next(filter(None, map(shutil.which, NAMES)), None)


def launch_options() -> dict[str, Any]:
    """What Playwright needs to start a headless browser that can reach this machine only."""
    if (path := find_browser()) is None:
        raise FileNotFoundError(MISSING)
    local_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return {"executable_path": path, "args": [local_only, "--disable-quic"]}


@contextmanager
def launched() -> Iterator[Browser]:
    """Such a browser."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options())
