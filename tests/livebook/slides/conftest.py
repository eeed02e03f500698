"""The real book, on a projector."""

import pytest

from tests.drivers.reader import visit


@pytest.fixture(scope="module")
def book(site, serve):
    return serve(site) + "book/"


@pytest.fixture
def page(browser):
    window = {"width": 1280, "height": 720}
    clipboard = ["clipboard-read", "clipboard-write"]
    with visit(browser, viewport=window, permissions=clipboard) as page:
        yield page
