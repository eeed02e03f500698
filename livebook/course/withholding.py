"""Take what is withheld out of each page, as the page is written.

By then Sphinx has read and numbered all of it. So a change of mind, or of the date, runs no
notebook and moves no number, and a label inside a solution is still known.
"""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx_exercise.nodes import solution_node  # type: ignore[import-untyped]

from livebook.course.contents import CHECKS, COURSES, stem
from livebook.course.plan import notice
from livebook.figure.outputs import parts
from livebook.question import placing
from livebook.question.placing import About

#: A true stamp is a hash of the key, and few guesses would match it. answers.js knows this one.
STAMP = "withheld"


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.add_post_transform(Withhold)
    app.connect("doctree-resolved", _record_checks, priority=600)  # frames come from the true cells
    app.connect("live-shared", lambda app: COURSES[app].withheld)


def published(app: Sphinx, about: About) -> About:
    """What a page may say of a question. If it is ``withheld``, that holds the notice."""
    if not (day := COURSES[app].until(stem(about["page"]), about["name"])):
        return about
    variables = [{"name": variable["name"]} for variable in about["key"].get("variables", [])]
    secret = {"key": {"variables": variables}, "stamp": STAMP}
    return about | secret | {"withheld": notice("answer", day)}


class Withhold(SphinxPostTransform):
    default_priority = 0  # before anything is made of them, in any format

    def run(self, **_: Any) -> None:
        """Leave a notice in the place of each solution and answer."""
        course = COURSES[self.app]
        if not course.withheld:
            return
        for box in list(self.document.findall(solution_node)):
            if day := course.until(stem(box["docname"]), box["target_label"]):
                _empty(box, notice("solution", day))
                box["classes"] = [name for name in box["classes"] if name != "dropdown"]
        for box in placing.boxes(self.document):
            box["question"] = about = published(self.app, box["question"])
            if "withheld" in about:
                _empty(box[-1], about["withheld"])


def _empty(box: Any, words: str) -> None:
    """Keep a box's title, and an anchor for each label in it."""
    inner = [node for child in box[1:] for node in child.findall(nodes.Element)]
    labels = {name for node in inner for name in node["ids"]} - {"solution-content", "proof"}
    anchors = [nodes.target(ids=[label], withheld=words) for label in sorted(labels)]
    box[1:] = [nodes.paragraph("", "", *anchors, nodes.emphasis(text=words), classes=["withheld"])]
    box["withheld"] = True
    if marks := {node.get("refid") for node in inner if isinstance(node, nodes.footnote_reference)}:
        _drop_footnotes(box, marks)


def _drop_footnotes(box: nodes.Element, marks: set[str]) -> None:
    """MyST has moved them to the end of the page."""
    page = box
    while page.parent:
        page = page.parent
    marks -= {mark.get("refid") for mark in page.findall(nodes.footnote_reference)}
    for note in list(page.findall(nodes.footnote)):
        if marks & set(note["ids"]):
            note.parent.remove(note)


def _record_checks(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Show and run a check cell with results in the place of its reference."""
    new = {i: source for (page, i), source in CHECKS[app].cells.items() if page == stem(docname)}
    runnable: list[dict[str, Any]] = doctree.get("live_cells", [])
    for about in runnable:
        if about["index"] in new:
            about["source"] = new[about["index"]]
            about.pop("formerly", None)
    for cell in parts(doctree, "cell_code") if new else []:
        for holder in parts(cell, "cell_code_source") if cell["cell_index"] in new else []:
            for block in list(holder.findall(nodes.literal_block)):
                source = new[cell["cell_index"]]
                block.replace_self(nodes.literal_block(source, source, language=block["language"]))
