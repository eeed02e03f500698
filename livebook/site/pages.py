"""The scripts and style sheets that a web page loads."""

from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.application import Sphinx

from livebook.course.contents import CHECKS
from livebook.paths import STATIC
from livebook.site import assets, node
from livebook.site.elements import script_json
from livebook.site.jobs import JOBS

ASSETS: WeakKeyDictionary[Sphinx, assets.Assets] = WeakKeyDictionary()
Context = dict[str, Any]
KIND = "making the page's scripts and Python"
#: A page that was opened as a file may load no module.
LOAD = 'if (location.protocol !== "file:") import("{}")'
#: A script, because such a page may preload nothing either.
PRELOAD = """if (location.protocol !== "file:") for (const href of %s)
document.head.append(Object.assign(document.createElement("link"), %s, {href}))"""


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("builder-inited", _order_assets)
    app.connect("env-updated", _take_assets)
    app.connect("html-page-context", _add_features)
    app.connect("html-page-context", _add_python)


def _order_assets(app: Sphinx) -> None:
    """If this build makes pages, make what they load while the notebooks run."""
    if app.builder.format == "html":
        node.install()
        write = partial(assets.write, Path(app.outdir, "_static"), CHECKS[app].modules)
        JOBS[app].add(KIND, "", write)


def _take_assets(app: Sphinx, _: object) -> None:
    if found := JOBS[app].wait(KIND, ""):
        ASSETS[app] = found
        app.add_css_file(found.scripts + "styles.css", priority=900)


def address(app: Sphinx, context: Context, name: str) -> str:
    """The address of a file of the bundle, from the page that is being written."""
    return from_page(context, ASSETS[app].scripts + name)


def from_page(context: Context, path: str) -> str:
    """The same for any path in ``_static``."""
    return f"{_root(context)}_static/{path}"


def to_head(context: Context, markup: str) -> None:
    """Put ``markup`` first in the page's head. Sphinx's scripts wait for every style sheet."""
    context["metatags"] = context.get("metatags", "") + markup


def preload(app: Sphinx, context: Context, names: list[str], link: dict[str, str]) -> None:
    """Ask early for files of the bundle, each by a ``<link>`` with the properties ``link``."""
    addresses = [address(app, context, name) for name in names]
    to_head(context, f"<script>{PRELOAD % (script_json(addresses), script_json(link))}</script>")


def embed(context: Context, name: str, data: object) -> None:
    """Put ``data`` in the page's head as JSON, in an element whose id is ``name``."""
    to_head(context, f'<script type="application/json" id="{name}">{script_json(data)}</script>')


def _root(context: Context) -> str:
    return "./" + str(context["content_root"]).removeprefix("./")


def _add_features(app: Sphinx, _: str, __: str, context: Context, ___: object) -> None:
    """Every page runs each ``static/FEATURE/index.js``, once it is parsed."""
    for script in sorted(STATIC.glob("*/index.js")):
        load = LOAD.format(address(app, context, f"{script.parent.name}.js"))
        app.add_js_file(None, body=load, type="module")


def _add_python(
    app: Sphinx, docname: str, _: str, context: Context, doctree: nodes.document | None
) -> None:
    """Give a page with cells its scripts, and a ``Page`` of static/figure/types.d.ts."""
    if doctree is None or not doctree.get("live_cells"):
        return
    found = ASSETS[app]
    page = {
        "root": _root(context),
        "name": docname,
        "cells": doctree["live_cells"],
        "frames": {
            anchor: from_page(context, path) for anchor, path in doctree["live_frames"].items()
        },
        "python": {
            "pyodide": from_page(context, found.pyodide + "pyodide.mjs"),
            "stdlib": from_page(context, found.stdlib),
            "archives": [from_page(context, archive) for archive in found.archives],
            "size": found.size,
        },
    }
    embed(context, "live-page", page)
    # boot.js needs the same modules, and tells the reader if they do not come.
    early = LOAD.format(address(app, context, "early.js"))
    to_head(context, f"<script>{early}.catch(() => {{}})</script>")
    # Otherwise each would be asked for only when a long page has been parsed, and one by one.
    preload(app, context, found.first, {"rel": "modulepreload", "fetchPriority": "low"})
    app.add_js_file(found.scripts + "boot.js", loading_method="defer", priority=400)
