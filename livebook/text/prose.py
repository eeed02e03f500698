"""Small repairs to the text of a web page."""

import re

from docutils import nodes
from sphinx.application import Sphinx

STATUS = re.compile(r"; (proved|sketched|cited)(?=\)$)")
PUNCTUATION = re.compile(r"[.,;:?!)]+")


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("doctree-resolved", repair, priority=900)


def repair(app: Sphinx, doctree: nodes.document, _: str) -> None:
    """Mend proofs, the titles of boxes, and line breaks after formulas."""
    if app.builder.format != "html":
        return
    for box in list(doctree.findall(nodes.Element)):
        if box["ids"] == ["proof"] and isinstance(box, nodes.admonition):
            _give_title(box)
        elif "proof" in box["classes"]:
            _tag_status(box[0])
        elif "solution" in box["classes"]:
            _unlink(box[0])
    for formula in list(doctree.findall(nodes.math)):
        _keep_punctuation(formula)


def _give_title(proof: nodes.admonition) -> None:
    """A box folds by its title, and sphinx-proof gives a proof none, nor an id of its own."""
    proof["ids"] = []
    proof["classes"].append("argument")
    opening = next(proof.findall(nodes.Text))
    paragraph = opening.parent
    paragraph.replace(opening, nodes.Text(opening.removeprefix("Proof.").lstrip()))
    if not paragraph.astext():
        paragraph.parent.remove(paragraph)
    proof.insert(0, nodes.title(text="Proof"))


def _tag_status(title: nodes.Node) -> None:
    """Turn "(Closure rules; proved)" into "(Closure rules)" and a tag."""
    if isinstance(title, nodes.title) and (status := STATUS.search(title.astext())):
        last = list(title.findall(nodes.Text))[-1]
        if STATUS.search(last):
            last.parent.replace(last, nodes.Text(STATUS.sub("", last) + " "))
            title += nodes.inline(text=status[1], classes=["proof-status"])


def _unlink(title: nodes.Node) -> None:
    """A click on a solution's title should unfold it, not jump to the exercise just above."""
    for link in list(title.findall(nodes.reference)):
        link.parent.replace(link, nodes.Text(link.astext().partition(" (")[0]))


def _keep_punctuation(formula: nodes.math) -> None:
    """Browsers would start a line with the comma that follows a formula."""
    line = formula.parent
    place = line.index(formula)
    after = line[place + 1] if place + 1 < len(line) else None
    if isinstance(after, nodes.Text) and (marks := PUNCTUATION.match(after)):
        joined = nodes.inline("", "", formula, nodes.Text(marks[0]), classes=["unbroken"])
        line[place : place + 2] = [joined, nodes.Text(after[marks.end() :])]
