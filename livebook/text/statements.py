"""Each theorem and definition as a small file, which a reference to it shows on hover or focus."""

import json
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from livebook.site import pages


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("html-page-context", _write, priority=700)


def _path(label: str) -> str:
    return f"statements/{nodes.make_id(label)}.json"


def _write(
    app: Sphinx, docname: str, _: str, context: pages.Context, doctree: nodes.document | None
) -> None:
    """Write the statements that a page makes, and tell it where to find those that it cites."""
    if doctree is None:
        return
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    labels = getattr(app.env, "proof_list", {})
    for box in doctree.findall(nodes.Element):
        if isinstance(box, nodes.Admonition) and box.get("label") in labels:
            file = Path(app.outdir, "_static", _path(box["label"]))
            file.parent.mkdir(exist_ok=True)
            file.write_text(json.dumps(app.builder.render_partial(box.deepcopy())["fragment"]))
    links = [link for link in doctree.findall(nodes.reference) if link.get("internal")]
    targets = {link.get("refid") or link.get("refuri", "").partition("#")[2] for link in links}
    files = {label: pages.from_page(context, _path(label)) for label in sorted(targets & {*labels})}
    pages.embed(context, "statements", files)
