"""The files that a reader downloads: each page's source, less what is hidden or withheld."""

import copy
import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx

from livebook import myst
from livebook.cell.hidden import blank_hidden, rewrite
from livebook.course.checks import Checks
from livebook.course.contents import CHECKS, COURSES
from livebook.course.plan import Course, notice
from livebook.notebook import Notebook, read_notebook
from livebook.question import reading


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("builder-inited", _replace_sphinx_copy)
    app.connect("html-page-context", _write)


def published(notebook: Notebook, course: Course, checks: Checks) -> NotebookNode:
    """A chapter as the course gives it out. Its cells keep their places."""
    file, stem = copy.deepcopy(notebook.file), notebook.path.stem
    blank_hidden(file)

    def solution(box: myst.Part) -> str | None:
        day = course.until(stem, box.argument)
        return myst.written(box, notice("solution", day)) if day else None

    def question(box: myst.Part) -> str | None:
        if reading.is_question(box) and (day := course.until(stem, box.label)):
            return myst.written(box, f"{reading.read(box).prompt}\n\n*{notice('answer', day)}*")
        return None

    for index, cell in enumerate(file.cells if notebook.path in course.withheld_from else []):
        source = checks.cells.get((stem, index), cell.source)
        if cell.cell_type == "markdown":
            source = myst.replace(myst.changed(source, "solution", solution), question)
        if source != cell.source:
            rewrite(cell, source)
    return file


def _replace_sphinx_copy(app: Sphinx) -> None:
    app.builder.copysource = False  # type: ignore[attr-defined]


def _write(app: Sphinx, docname: str, _: str, context: dict[str, str], doctree: object) -> None:
    if doctree is None or not context["sourcename"]:
        return
    source, file = (
        Path(app.env.doc2path(docname)),
        Path(app.outdir, "_sources", context["sourcename"]),
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    is_cut = source in COURSES[app].withheld_from or b'"hidden"' in source.read_bytes()
    if source.suffix == ".ipynb" and is_cut:
        nbformat.write(published(read_notebook(source), COURSES[app], CHECKS[app]), file)
    else:
        shutil.copyfile(source, file)
