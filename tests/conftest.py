"""Settings and fixtures shared by all tests."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from livebook.course.plan import FILE
from livebook.paths import BUILD, ROOT
from tests.drivers import firefox as gecko
from tests.drivers import webkit as webkitgtk
from tests.drivers.browser import MISSING, find_browser, launched
from tools.serve import served

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process takes a whole file, and one takes all that read the built book."""
    for item in items:
        fixtures = set(getattr(item, "fixturenames", ()))
        item.add_marker(pytest.mark.xdist_group("site" if "site" in fixtures else item.path.stem))
        if fixtures & {"browser", "project", "site"}:
            item.add_marker(pytest.mark.slow)


def require(found, missing):
    if found is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(missing)


@pytest.fixture(scope="session")
def browser():
    require(find_browser(), MISSING)
    with launched() as chromium:
        yield chromium


@pytest.fixture
def firefox():
    require(gecko.find_firefox(), gecko.MISSING)
    with gecko.firefox() as tab:
        yield tab


@pytest.fixture(scope="module")
def webkit():
    require(webkitgtk.find_webkit(), webkitgtk.MISSING)
    with webkitgtk.webkit() as tab:
        yield tab


@pytest.fixture(scope="session")
def serve():
    """A function from a folder to the address at which it is served."""
    with ExitStack() as servers:
        yield lambda folder: servers.enter_context(served(folder))


@pytest.fixture(scope="session")
def site():
    """The folder of the web book, brought up to date.

    It withholds nothing, so it must never take the place of a course's site.
    """
    output = BUILD / "whole" if (ROOT / FILE).exists() else ROOT
    command = [Path(sys.executable).with_name("jupyter-book"), "build", "-W", "--keep-going", ROOT]
    build = subprocess.run([*command, f"--path-output={output}"], capture_output=True, text=True)
    assert build.returncode == 0, build.stdout + build.stderr
    return output / "_build" / "html"
