"""The PDF of a course: its title, and its chapters in its order, each with the book's number."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.addnodes import number_reference, start_of_file
from sphinx.application import Sphinx
from sphinx.builders.latex.nodes import math_reference
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import texescape

from livebook import numbering
from livebook.course.contents import COURSES, stem
from livebook.course.navigation import CHOSEN


def set_title(app: Sphinx, _: object) -> None:
    """Jupyter Book has put in the book's own, as LaTeX."""
    course = COURSES[app]
    if app.builder.format == "latex" and course.title != course.book_title:
        title = texescape.escape(course.title, app.config.latex_engine)
        title = title.replace('"', r"\textquotedbl{}")
        documents = app.config.latex_documents
        app.config.latex_documents = [(*each[:2], title, *each[3:]) for each in documents]


class ChosenChapters(SphinxPostTransform):
    """One part of the course's chapters takes the place of the book's parts."""

    default_priority = 0
    formats = ("latex",)

    def run(self, **_: Any) -> None:
        course = COURSES[self.app]
        files = {stem(file["docname"]): file for file in self.document.findall(start_of_file)}
        chapters = [files[name] for name in files if name in course.chapters + course.left_out]
        parts = list(dict.fromkeys(file.parent for file in chapters))
        if not parts:
            return
        for file in chapters:
            file.parent.remove(file)
        for part in parts[1:]:
            part.parent.remove(part)
        parts[0]["caption"] = CHOSEN
        for file in (files[name] for name in course.chapters):
            before = int(numbering.section(self.env, file["docname"])) - 1
            file.insert(0, nodes.raw("", rf"\setcounter{{chapter}}{{{before}}}", format="latex"))
            parts[0].append(file)


class LinksOffPaper(SphinxPostTransform):
    """LaTeX would print "??" for what is left out or withheld. Give its number, and its address."""

    default_priority = 950  # once all references are resolved
    formats = ("latex",)

    def run(self, **_: Any) -> None:
        course, names = COURSES[self.app], numbering.references(self.env)
        anchors = [anchor for anchor in self.document.findall(nodes.target) if "withheld" in anchor]
        withheld = {(self._page(anchor), anchor["ids"][0]) for anchor in anchors}
        for link, page, anchor in list(self._links()):
            if course.includes(stem(page)) and (page, anchor) not in withheld:
                continue
            words: list[nodes.Node] = list(link.children)
            if isinstance(link, math_reference):
                words = [nodes.Text(names[link["target"]])]
            elif isinstance(link, number_reference):
                figure = numbering.number(self.env, page, "figure", anchor)
                words = [
                    nodes.Text(f"Figure {figure}" if figure else names.get(anchor, link.astext()))
                ]
            address = f"{course.address}{page}.html#{anchor}".removesuffix("#")
            made = nodes.reference(refuri=address) if course.address else nodes.inline()
            made.extend(words)
            link.parent.replace(link, made)

    def _links(self) -> Iterator[tuple[nodes.Element, str, str]]:
        """Each reference within the book, with the page and the anchor that it leads to."""
        for link in self.document.findall(nodes.Element):
            if isinstance(link, math_reference):
                yield link, link["docname"], nodes.make_id(f"equation-{link['target']}")
            elif isinstance(link, nodes.reference) and link.get("refuri", "").startswith("%"):
                page, _, anchor = link["refuri"][1:].partition("#")
                yield link, page, anchor
            elif isinstance(link, nodes.reference) and "refid" in link:
                yield link, self._page(link), link["refid"]

    def _page(self, node: nodes.Element) -> str:
        while node.parent and not (isinstance(node, nodes.section) and "docname" in node):
            node = node.parent
        return str(node.get("docname", self.config.root_doc))
