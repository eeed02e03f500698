"""The system's WebKitGTK, driven by Selenium. It has no headless mode, so it gets a screen."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.drivers.tab import PATIENCE

MISSING = "no WebKitWebDriver or no Xvfb on PATH: install webkit2gtk-driver and xvfb"
HOMES = ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]


def find_webkit():
    """The paths of WebKit's driver and of Xvfb, if both are on PATH."""
    paths = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    return paths if all(paths) else None


@contextmanager
def _screen(xvfb):
    """Gives a display's name. Xvfb picks a free one itself, so that two tests cannot clash."""
    command = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    """A new profile. None of its processes outlives it, even one that is in an endless loop."""
    driver, xvfb = find_webkit()
    options = WebKitGTKOptions()
    options.timeouts = {"implicit": 1000 * PATIENCE}
    with _screen(xvfb) as display, TemporaryDirectory(ignore_cleanup_errors=True) as home:
        environment = os.environ | dict.fromkeys(HOMES, home)
        environment |= {"DISPLAY": display, "GDK_BACKEND": "x11"}
        environment["WEBKIT_SKIA_ENABLE_CPU_RENDERING"] = "1"  # quicker than a GPU that is emulated
        browser = WebKitGTK(options, WebKitGTKService(driver, env=environment))
        try:
            browser.set_window_size(1280, 900)
            yield browser
        finally:
            started = _processes(browser)
            try:
                browser.quit()
            finally:
                for process in started:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()


def workers(browser):
    """The thread of each web worker that is alive, and the seconds of CPU that it has had."""
    found = {}
    for process in _processes(browser):
        with suppress(psutil.NoSuchProcess):
            for thread in process.threads():
                with suppress(FileNotFoundError, ProcessLookupError):
                    name = Path(f"/proc/{process.pid}/task/{thread.id}/comm").read_text()
                    if name.strip() == "WebCore: Worker":
                        found[thread.id] = thread.user_time + thread.system_time
    return found


def _processes(browser):
    return psutil.Process(browser.service.process.pid).children(recursive=True)
