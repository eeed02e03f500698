"""The site in the course's order, and under its title: sidebar, previous and next, front page."""

import html
from functools import cache
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.nodes import make_refnode

from livebook import numbering
from livebook.course.contents import COURSES, in_order, stem
from livebook.site.pages import Context

CHOSEN = "This course"
ASIDE = "This chapter is not in this course."


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("html-page-context", _arrange, priority=400)  # before the theme tries the sidebar
    app.connect("html-page-context", _name_front_page, priority=550)  # after the theme has
    app.connect("doctree-resolved", _introduce)
    app.connect("live-shared", lambda app: [COURSES[app].title, *COURSES[app].chapters])


def title(app: Sphinx, docname: str) -> str:
    """A page's, as plain text. The front page bears the course's."""
    course = COURSES[app]
    is_renamed = docname == app.config.root_doc and course.title != course.book_title
    return course.title if is_renamed else app.env.titles[docname].astext()


def _arrange(app: Sphinx, docname: str, _: str, context: Context, __: object) -> None:
    """Give the templates the previous and the next page, and course-nav.html its lists."""
    course, (front, *pages) = COURSES[app], in_order(app)
    if not course.chapters and course.title == course.book_title:
        return

    def link(page: str) -> dict[str, Any]:
        words = html.escape(title(app, front)) if page == front else _heading(app, page)
        return {"link": context["pathto"](page), "title": words, "current": page == docname}

    kept = [page for page in pages if course.includes(stem(page))]
    others = [page for page in pages if page not in kept]
    chain = others if docname in others else [front, *kept]  # no link leads out of the course
    if docname in chain:
        links = [None, *map(link, chain), None]
        context["prev"], _self, context["next"] = links[chain.index(docname) :][:3]
    if count := len(course.chapters):
        lists = {CHOSEN: kept[:count], "Appendices": kept[count:]}
        context["course_lists"] = {name: list(map(link, each)) for name, each in lists.items()}
        context["course_rest"] = list(map(link, others))


def _name_front_page(app: Sphinx, docname: str, _: str, context: Context, __: object) -> None:
    """The theme's templates escape neither of these."""
    if COURSES[app].title != COURSES[app].book_title:
        context["root_title"] = html.escape(COURSES[app].title)
        if docname == app.config.root_doc:
            context["title"] = context["root_title"]


@cache
def _heading(app: Sphinx, docname: str) -> str:
    """A page's number and title, as markup."""
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    return str(app.builder.render_partial(app.env.titles[docname])["title"])


def _introduce(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """The front page gets the course's title and chapters, and a chapter left out says so."""
    course, top = COURSES[app], next(doctree.findall(nodes.section), None)
    if app.builder.format != "html" or top is None:
        return
    if not course.includes(stem(docname)):
        top.insert(1, nodes.paragraph(text=ASIDE, classes=["course-aside"]))
    if docname != app.config.root_doc:
        return
    if course.title != course.book_title:
        top[0] = nodes.title(text=course.title)
    if course.chapters:
        sections = (n for n, child in enumerate(top.children) if isinstance(child, nodes.section))
        top.insert(next(sections, len(top)), _chapter_list(app))


def _chapter_list(app: Sphinx) -> nodes.admonition:
    course, (front, *pages) = COURSES[app], in_order(app)
    items = nodes.bullet_list()
    for page in pages[: len(course.chapters)]:
        number = nodes.Text(f"{numbering.section(app.env, page)}. ")
        words = [number, *app.env.titles[page].deepcopy().children]
        link = make_refnode(app.builder, front, page, None, words)
        items += nodes.list_item("", nodes.paragraph("", "", link))
    source = f"It is taught from the book “{course.book_title}”, whose chapters keep their numbers."
    parts = nodes.title(text=CHOSEN), nodes.paragraph(text=source), items
    return nodes.admonition("", *parts, classes=["note"])
