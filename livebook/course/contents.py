"""Give a build its course: the title, the addresses, and the lecturer's own chapters."""

import html
import sys
from pathlib import Path
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx_external_toc.api import Document, FileItem, TocTree

from livebook.course.checks import Checks, published_checks
from livebook.course.plan import Course
from livebook.course.reading import read_course
from livebook.notebook import Refusal, read_notebook

LOG = logging.getLogger(__name__)
COURSES: WeakKeyDictionary[Sphinx, Course] = WeakKeyDictionary()
CHECKS: WeakKeyDictionary[Sphinx, Checks] = WeakKeyDictionary()


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("config-inited", _read, priority=100)
    app.connect("config-inited", _add_chapters, priority=950)  # once _toc.yml has been read
    app.connect("env-get-outdated", _drop_unlisted, priority=100)
    app.connect("env-updated", _guard_private, priority=100)
    app.connect("env-updated", _guard_downloads, priority=100)
    app.connect("doctree-read", _check_title)


def stem(docname: str) -> str:
    """What a course calls a page."""
    return docname.rpartition("/")[2]


def in_order(app: Sphinx) -> list[str]:
    """Every page: the front page, the course's chapters, the appendices, and what is left out."""
    course, (front, *others) = COURSES[app], app.env.collect_relations()
    chosen = [page for name in course.chapters for page in others if stem(page) == name]
    others = [page for page in others if page not in chosen]
    return [front, *chosen, *sorted(others, key=lambda page: not course.includes(stem(page)))]


def _read(app: Sphinx, config: Config) -> None:
    try:
        course = COURSES[app] = read_course(Path(app.srcdir))
        CHECKS[app] = published_checks(course)
    except Refusal as refusal:
        sys.exit(str(refusal))  # Jupyter Book gives any other exception a traceback
    config.html_title = course.title
    config.html_theme_options.setdefault("logo", {})["text"] = html.escape(course.title)
    config.html_baseurl = course.address or config.html_baseurl
    if course.repository:
        config.html_theme_options["repository_url"] = course.repository


def _add_chapters(app: Sphinx, config: Config) -> None:
    """Sphinx numbers by position, so they come after the book's, wherever the course puts them."""
    contents = config.external_site_map
    # Sphinx runs every notebook again if these patterns change, so the course has no say in them.
    files = [name + suffix for name in contents for suffix in ("", *config.source_suffix)]
    config.include_patterns = ["course/*.ipynb", *sorted(files)]
    if own := [f"course/{name}" for name in COURSES[app].own]:
        contents.update({name: Document(name) for name in own})
        trees = contents.root.subtrees
        after = max((n + 1 for n, tree in enumerate(trees) if tree.numbered), default=0)
        depth = trees[after - 1].numbered if after else True
        trees.insert(after, TocTree(list(map(FileItem, own)), caption="Course", numbered=depth))


def _drop_unlisted(
    app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], removed: set[str]
) -> list[str]:
    """A notebook in ``course/`` that the course does not list is neither run nor published."""
    contents = app.config.external_site_map
    unlisted = {n for n in env.found_docs if n.startswith("course/") and n not in contents}
    for pages in (env.found_docs, added, changed):
        pages -= unlisted
    removed |= unlisted & env.all_docs.keys()
    return []


def _guard_private(app: Sphinx, env: BuildEnvironment) -> None:
    """Stop before a page is written, or a file copied."""
    private = Path(app.srcdir, "course/private").resolve()
    for name in COURSES[app].own:
        for file in env.dependencies.get(f"course/{name}", ()):
            if (path := Path(app.srcdir, file).resolve()).is_relative_to(private):
                sys.exit(
                    f"course/{name}.ipynb shows or links to {path.relative_to(private)}, in "
                    "course/private/, which is never published. Move that file, or drop it."
                )


def _guard_downloads(app: Sphinx, env: BuildEnvironment) -> None:
    """Sphinx copies a file that a page offers for download as it is."""
    for name, (pages, _) in env.dlfiles.items():
        if (file := Path(app.srcdir, name)).suffix == ".ipynb" and file.exists():
            is_hiding = any("hidden" in piece.tags for piece in read_notebook(file).pieces)
            if is_hiding or file in COURSES[app].withheld_from:
                sys.exit(
                    f"{min(pages)} offers {name} whole, with what is hidden or withheld in it. "
                    "Drop that download."
                )


def _check_title(app: Sphinx, doctree: nodes.document) -> None:
    """Each title would be numbered as a chapter."""
    titles = sum(isinstance(node, nodes.section) for node in doctree.children)
    if stem(app.env.docname) in COURSES[app].own and titles != 1:
        words = f"a chapter needs one title, a line that begins with “# ”, and this has {titles}."
        LOG.warning(words, location=app.env.docname)
        app.env.note_reread()
