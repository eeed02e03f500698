"""What every page needs to keep a reader's work: the book's exercises, and its own notebook."""

from pathlib import Path

from sphinx.application import Sphinx

from livebook import numbering
from livebook.course.contents import CHECKS, COURSES
from livebook.question import listing
from livebook.site import pages
from livebook.work import wheels


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("env-before-read-docs", _write_wheels, priority=600)  # while the notebooks run
    app.connect("html-page-context", add_data)
    app.connect("live-shared", _chapters)


def add_data(app: Sphinx, docname: str, _: str, context: pages.Context, __: object) -> None:
    """Give any page, with cells or without, a ``Book`` of static/cell/types.d.ts."""
    chapters = _chapters(app)
    book: dict[str, object] = {"name": docname, "chapters": chapters, "questions": listing.FILE}
    if COURSES[app].left_out:
        book["hasRest"] = True
    if docname in chapters:
        book["notebook"] = f"_sources/{docname}.ipynb"
        book |= {"wheel": wheels.LASTING, "wheels": wheels.INDEX}
    pages.embed(context, "live-book", book)


def _write_wheels(app: Sphinx, *_: object) -> None:
    if app.builder.format == "html":
        wheels.write(Path(app.outdir), checks=CHECKS[app])


def _chapters(app: Sphinx) -> dict[str, dict[str, str]]:
    """For each notebook, the numbers of its code exercises by their labels."""
    return {
        docname: {
            label: numbering.number(app.env, docname, "exercise", label)
            for label in about["live_exercises"]
        }
        for docname, about in sorted(app.env.metadata.items())
        if "live_exercises" in about
    }
