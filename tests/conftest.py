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


@pytest.fixture(scope="session")
def browser():
    if find_browser() is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(MISSING)
    with launched() as chromium:
        yield chromium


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
