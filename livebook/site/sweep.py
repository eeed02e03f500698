"""Delete what is in the site and must not be. Sphinx only ever adds to it.

A picture in a solution that is now withheld, or a chapter that was dropped, would stay published.
"""

import html
from pathlib import Path
from urllib.parse import unquote

from sphinx.application import Sphinx

from livebook.course.contents import COURSES
from livebook.offline import named_in
from livebook.site import pages
from livebook.text import statements

#: A file in one of these is there only for the pages that name it.
FOLDERS = ["_images", "_downloads", "_sources/course", "_static/frames"]


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("build-finished", _sweep, priority=980)  # before the edition lists the files


def _sweep(app: Sphinx, error: Exception | None) -> None:
    if error or app not in pages.ASSETS:
        return
    site = Path(app.outdir)
    written = {site / f"{docname}.html" for docname in app.env.found_docs}
    named = {unquote(html.unescape(path)) for page in written for path in named_in(page)}
    named |= {f"_static/{statements.path(label)}" for label in getattr(app.env, "proof_list", ())}
    wanted = written | {site / path for path in named}
    for folder in [*FOLDERS, "course", "_static/statements"]:
        for file in set(site.joinpath(folder).rglob("*")) - wanted:
            if file.is_file():
                file.unlink()
    if COURSES[app].withheld:  # Sphinx's inventory has the caption of all that has a label
        (site / "objects.inv").unlink(missing_ok=True)
