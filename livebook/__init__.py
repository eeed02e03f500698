"""The model of the book, and the Sphinx extensions that make its site and its PDF.

Importing this loads none of them, since a notebook's kernel and the page import ``worker``.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx

#: Each is a Sphinx extension of its own, with a ``setup(app)``.
EXTENSIONS = [
    "course.contents",
    "theme",
    "site.jobs",
    "site.rebuild",
    "site.pages",
    "site.sweep",
    "course.navigation",
    "course.sources",
    "course.withholding",
    "text.formulas",
    "text.statements",
    "text.citations",
    "text.exercises",
    "text.prose",
    "cell.running",
    "cell.markup",
    "figure.outputs",
    "figure.markup",
    "figure.links",
    "question.placing",
    "question.markup",
    "question.listing",
    "work.markup",
    "slides.outline",
    "search",
    "offline",
    "printing",
]


def setup(app: "Sphinx") -> None:
    """Connect them all to a build."""
    for name in EXTENSIONS:
        app.setup_extension(f"{__name__}.{name}")
