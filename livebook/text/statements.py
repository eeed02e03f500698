"""Each theorem and definition as a small file, which a reference to it shows on hover or focus."""

import json
import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

from livebook.site import pages

OPENING = re.compile(r'<div class="proof [^"]*" id="([^"]+)">')
FRAGMENT = re.compile(r'<a class="reference internal" href="[^"#]*#([^"]+)"')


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
    body = context["body"]
    for opening in OPENING.finditer(body):
        file = Path(app.outdir, "_static", _path(opening[1]))
        file.parent.mkdir(exist_ok=True)
        file.write_text(json.dumps(_whole_div(body[opening.start() :])))
    cited = sorted(set(FRAGMENT.findall(body)) & set(getattr(app.env, "proof_list", ())))
    files = {label: pages.from_page(context, _path(label)) for label in cited}
    pages.embed(context, "statements", files)


def _whole_div(markup: str) -> str:
    """The ``div`` that ``markup`` starts with. A parser would take seconds over the formulas."""
    depth = 0
    for tag in re.finditer("<div|</div>", markup):
        depth += 1 if tag[0] == "<div" else -1
        if depth == 0:
            break
    return markup[: tag.end()]
