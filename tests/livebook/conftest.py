"""The sample book, built once and served under a sub-path."""

import pytest

from tests.drivers.reader import visit
from tests.livebook.sample_book import build, write_project


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    folder = write_project(tmp_path_factory.mktemp("sample"))
    build(folder)
    return folder


@pytest.fixture(scope="session")
def chapter(project, serve):
    """The address of the sample chapter."""
    return serve(project / "_build") + "html/book/chapter.html"


@pytest.fixture(scope="module")
def shared_page(browser, chapter):
    with visit(browser, chapter, has_touch=True, permissions=["clipboard-read"]) as page:
        yield page


@pytest.fixture
def page(shared_page):
    """The sample chapter. A module's tests share it, since Python takes seconds to start."""
    yield shared_page
    problems, shared_page.problems[:] = list(shared_page.problems), []
    shared_page.evaluate(
        """() => [...document.querySelectorAll(".live-button:not([hidden])")]
            .forEach((button) => button.textContent === "Reset" && button.click())"""
    )
    assert problems == []


@pytest.fixture
def blank(browser):
    """A new browser profile, with no page open yet."""
    with visit(browser) as page:
        yield page


@pytest.fixture(scope="module")
def reader(browser):
    with visit(browser) as page:
        yield page


@pytest.fixture
def theory(reader, chapter):
    """The sample's page of formulas and statements."""
    reader.set_viewport_size({"width": 1280, "height": 720})
    reader.goto(chapter.replace("chapter.html", "theory.html"))
    yield reader
    problems, reader.problems[:] = list(reader.problems), []
    assert problems == []
