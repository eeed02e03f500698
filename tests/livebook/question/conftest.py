"""Chapter 1 of the real book, in a new browser profile."""

import pytest

from tests.drivers.reader import visit


@pytest.fixture(scope="session")
def first_chapter(site, serve):
    return serve(site) + "book/01-counterexample.html"


@pytest.fixture
def page(browser, first_chapter):
    """Python never comes."""
    with visit(browser) as page:
        page.context.route("**/worker.js", lambda _: None)
        page.goto(first_chapter)
        yield page
        assert page.problems == []
