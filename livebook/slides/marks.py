"""The prose that an author has marked for the slides, with a comment on the line above it."""

import re

from docutils import nodes
from sphinx.util import logging

from livebook.site.elements import place

LOG = logging.getLogger(__name__)
MARK = re.compile(r"<!--\s*slide\s*(\+?)\s*-->", re.I)
#: What was surely meant for a mark.
ATTEMPT = re.compile(r"<!--\s*slides?\W*-->", re.I)
ENDS_A_SENTENCE = re.compile(r"[.?!][)\"”’]*$")
DISPLAYED = (nodes.math_block, nodes.bullet_list, nodes.enumerated_list, nodes.table)


def passages(doctree: nodes.document) -> None:
    """Put each marked passage in a node of its own, which says if it ``joins`` the one before."""
    for comment in list(doctree.findall(nodes.raw)):
        if not ATTEMPT.match(text := comment.astext().strip()):
            continue
        section, blocks = comment.parent, _sentence(comment)
        if not (mark := MARK.fullmatch(text)):
            refuse(comment, "is written <!-- slide --> or <!-- slide + -->, on a line of its own")
        elif _in_box(section):
            refuse(comment, "must stand above a whole block, outside any box or list")
        elif not blocks:
            refuse(comment, "needs a paragraph, formula, list, table or note just below it")
        else:
            for block in blocks:
                section.remove(block)
            passage = nodes.container("", *blocks, joins=bool(mark[1]), is_div=True)
            passage.source, passage.line = comment.source, comment.line
            section.replace(comment, passage)


def refuse(node: nodes.Element, reason: str) -> None:
    """Warn of a mark that cannot be followed."""
    LOG.warning(f"{place(node)}: a mark for the slides {reason}.")


def _in_box(node: nodes.Element) -> bool:
    if isinstance(node, nodes.section):
        return _in_box(node.parent)
    return not isinstance(node, nodes.document)


def _sentence(mark: nodes.raw) -> list[nodes.Node]:
    """The block below a mark, and those through which its last sentence runs on."""
    blocks: list[nodes.Node] = []
    for block in mark.parent[mark.parent.index(mark) + 1 :]:
        if isinstance(block, nodes.target):  # the label of a formula
            continue
        if not (_continues(blocks[-1], block) if blocks else _is_prose(block)):
            break
        blocks.append(block)
    return blocks


def _is_prose(block: nodes.Node) -> bool:
    if isinstance(block, nodes.Admonition) and isinstance(block, nodes.Element):
        return not {"proof", "exercise", "solution", "tip"} & set(block["classes"])
    return isinstance(block, (nodes.paragraph, *DISPLAYED))


def _continues(block: nodes.Node, below: nodes.Node) -> bool:
    if isinstance(block, nodes.paragraph):
        return isinstance(below, DISPLAYED) and not ENDS_A_SENTENCE.search(block.astext())
    is_formula = isinstance(block, nodes.math_block)
    first = next(iter(below.children), None) if isinstance(below, nodes.paragraph) else None
    return is_formula and isinstance(first, nodes.Text) and first[:1].islower()
