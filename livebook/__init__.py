"""The Sphinx extension that makes the book's pages live. docs/web.md is its manual."""

import os
from pathlib import Path
from typing import Any

from myst_nb.core.render import load_mime_renders  # type: ignore[import-untyped]
from sphinx.application import Sphinx

from kernellab.workbench.shortcut import NO_PROGRESS
from livebook import offline, search, theme
from livebook.cell import markup as cells
from livebook.figure import markup as figures
from livebook.figure import outputs
from livebook.site import pages, rebuild
from livebook.text import formulas, prose, statements
from livebook.work import markup as work


def setup(app: Sphinx) -> dict[str, Any]:
    """Connect the extension to a build."""
    start = str(Path(__file__).parent / "figure/kernel_start.py")
    os.environ |= {"PYTHONSTARTUP": start, NO_PROGRESS: "1"}  # the notebooks' kernels inherit them
    # myst-nb takes plug-ins from entry points only, which an extension in a folder cannot declare.
    load_mime_renders().append(outputs.FigureOutput)
    app.connect("doctree-read", outputs.read, priority=100)
    app.add_post_transform(outputs.FiguresForPrint)
    theme.setup(app)
    rebuild.setup(app)
    pages.setup(app)
    formulas.setup(app)
    statements.setup(app)
    search.setup(app)
    offline.setup(app)
    cells.setup(app)
    work.setup(app)
    figures.setup(app)
    pages.add_module(app, "slides/present.js")
    app.connect("doctree-resolved", prose.repair, priority=900)
    return {"parallel_read_safe": True}
