"""Resolve ``[Cover (1965)](bibliography.md#Cover1965)`` to that entry of the bibliography.

Chapters cite with plain links because JupyterLab shows a ``{cite}`` role as an error.
"""

from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.nodes import make_refnode

logger = logging.getLogger(__name__)


class CitationLinks(SphinxPostTransform):
    default_priority = 8  # before MyST looks for a heading of that name

    def run(self, **_: Any) -> None:
        entries = {entry.key: entry for entry in self.env.domaindata["cite"]["citations"]}
        for link in list(self.document.findall(pending_xref)):
            key = link.get("reftargetid")
            if not key or not link["reftarget"].endswith("bibliography"):
                continue
            text: nodes.Element = nodes.inline("", link.astext())
            if key not in entries:
                logger.warning("the bibliography has no entry %r", key, location=link)
            elif self.app.builder.format == "html":
                target = link["reftarget"], entries[key].citation_id
                text = make_refnode(self.app.builder, link["refdoc"], *target, text)
            link.replace_self(text)


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.add_post_transform(CitationLinks)
    app.connect("html-page-context", _list_entries)


def _list_entries(_: Sphinx, __: str, ___: str, context: dict[str, Any], ____: object) -> None:
    """Docutils gives each entry of the bibliography a role that ARIA has deprecated."""
    if "body" in context:
        context["body"] = context["body"].replace('role="doc-biblioentry"', 'role="listitem"')
