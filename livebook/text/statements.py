"""Each theorem and definition as a small file, which a reference to it shows on hover or focus."""

import json
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from livebook import numbering
from livebook.site import pages


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("html-page-context", _write, priority=700)


def path(label: str) -> str:
    """Where a statement is kept, from ``_static``."""
    return f"statements/{nodes.make_id(label)}.json"


def _write(
    app: Sphinx, docname: str, _: str, context: pages.Context, doctree: nodes.document | None
) -> None:
    """Write the statements that a page makes, and tell it where to find those that it cites."""
    if doctree is None:
        return
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    labels, names = set(getattr(app.env, "proof_list", ())), numbering.references(app.env)
    for box in doctree.findall(nodes.Element):
        if isinstance(box, nodes.target) and "withheld" in box:  # all that is left of it
            notice = nodes.paragraph(text=box["withheld"])
            box = nodes.admonition("", nodes.title(), notice, label=box["ids"][0])
        if isinstance(box, nodes.Admonition) and (label := box.get("label")) in labels:
            file = Path(app.outdir, "_static", path(label))
            file.parent.mkdir(exist_ok=True)
            markup = app.builder.render_partial(_plain_box(box, names[label]))["fragment"]
            file.write_text(json.dumps(markup))
    links = [link for link in doctree.findall(nodes.reference) if link.get("internal")]
    cited = {link.get("refid") or link.get("refuri", "").partition("#")[2] for link in links}
    files = {label: pages.from_page(context, path(label)) for label in sorted(cited & labels)}
    pages.embed(context, "statements", files)


def _plain_box(box: nodes.Element, name: str) -> nodes.admonition:
    """A copy that docutils can render alone, which it cannot with sphinx-proof's own nodes."""
    title, *rest = (child.deepcopy() for child in box)
    title = nodes.title("", f"{name} ", *title.children)
    return nodes.admonition("", title, *rest, classes=[c for c in box["classes"] if c])
