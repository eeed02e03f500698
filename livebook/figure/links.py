"""Resolve ``[text](07-svm.html?figure=orange_peel&C=10#orange-peel)``, a link to prepared settings.

On the web it stays as written. Paper has no settings, so there the text names the figure's number.
"""

import posixpath
import re
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx.addnodes import number_reference, pending_xref
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

PREPARED = re.compile(
    r"(?P<page>[^?#]+)\.html\?(?P<query>figure=(?P<key>[^#&]+)[^#]*)#(?P<anchor>.+)"
)


class FigureLinks(SphinxPostTransform):
    default_priority = 8  # before MyST reports that it knows no such target

    def run(self, **_: Any) -> None:
        for link in list(self.document.findall(pending_xref)):
            prepared = PREPARED.fullmatch(link["reftarget"])
            if not prepared:
                continue
            text = link[0].children
            if self.app.builder.format == "html":
                # MyST has decoded the address, all but % and the characters that delimit its parts.
                address = quote(prepared[0], safe="%;/?:@&=+$,#")
                link.replace_self(nodes.reference("", "", *text, refuri=address, internal=True))
            else:
                folder = posixpath.dirname(link["refdoc"])
                chapter = posixpath.normpath(posixpath.join(folder, prepared["page"]))
                number = number_reference(
                    refuri=f"%{chapter}#{prepared['anchor']}",
                    title=self.config.numfig_format["figure"],
                )
                link.replace_self([*text, nodes.Text(" ("), number, nodes.Text(")")])


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.add_post_transform(FigureLinks)
