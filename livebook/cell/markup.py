"""The markup of a page's cells, and what its scripts know about them."""

import html
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from livebook import myst, notebook
from livebook.figure.outputs import parts
from livebook.site.elements import raw
from livebook.worker import needs

#: A cell of one line of at most this many characters has its buttons beside it.
SHORT = 50


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("doctree-read", read)
    app.connect("doctree-resolved", mark_up)


def read(app: Sphinx, doctree: nodes.document) -> None:
    """Note the cells that a page can run, each a ``Source`` of static/cell/types.d.ts."""
    path = Path(app.env.doc2path(app.env.docname))
    if path.suffix != ".ipynb":
        return
    for file in (__file__, needs.__file__, notebook.__file__, myst.__file__):
        app.env.note_dependency(file)
    cells = doctree["live_cells"] = list(_sources(notebook.read_notebook(path)))
    labels = [cell["exercise"] for cell in cells if "exercise" in cell]
    app.env.metadata[app.env.docname]["live_exercises"] = list(dict.fromkeys(labels))


def _sources(chapter: notebook.Notebook) -> Iterator[dict[str, Any]]:
    cells = chapter.runnable()
    for place, cell in enumerate(cells):
        about = {"index": cell.index, "source": cell.source, "name": f"cell {place + 1}"}
        # The cells that its output came from, so that an edit can mark it without Python.
        about["needs"] = [other.index for other in needs.needed(cells[:place], cell)]
        formerly = chapter.file.cells[cell.index].metadata.get("formerly")
        optional = {"formerly": formerly, "exercise": cell.exercise}
        yield about | {key: value for key, value in optional.items() if value}


def mark_up(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Let scripts find each cell, and say which cells need Jupyter."""
    if app.builder.format != "html":
        return
    _explain_colab(app, parts(doctree, "cell_code"))
    runnable: list[dict[str, Any]] = doctree.get("live_cells", [])
    by_index = {about["index"]: about for about in runnable}
    download = relative_uri(app.builder.get_target_uri(docname), f"_sources/{docname}.ipynb")
    for cell in parts(doctree, "cell_code"):
        index = cell["cell_index"]
        cell["classes"].append(f"live-cell-{index}")
        if about := by_index.get(index):
            cell["ids"].append(f"cell-{index}")
            if len(about["source"]) <= SHORT and "\n" not in about["source"]:
                cell["classes"].append("live-short")
            bar = f'<span class="live-name">{about["name"]}</span>'
        else:
            bar = (
                "This cell runs only in Jupyter. "
                f'<a href="{html.escape(download)}" download>Download my notebook</a>'
            )
        for source in parts(cell, "cell_code_source"):
            source += raw(f'<div class="live-bar">{bar}</div>')


def _explain_colab(app: Sphinx, cells: list[nodes.container]) -> None:
    """Colab opens a notebook without installing anything, so say how, above the first cell."""
    options = app.config.html_theme_options
    if cells and options.get("launch_buttons", {}).get("colab_url"):
        command = f"%pip install git+{options['repository_url']}"
        note = nodes.paragraph("", "In Colab, first run ", nodes.literal(text=command))
        note += nodes.Text(". Colab opens the book's own text. To take your edits along, upload ")
        note += nodes.Text("the file from “Download my notebook” instead.")
        cells[0].parent.insert(cells[0].parent.index(cells[0]), note)
