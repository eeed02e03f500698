"""The scripts and style sheets that a web page loads."""

from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.application import Sphinx

from livebook.site import assets, vendor
from livebook.site.elements import script_json

ASSETS: WeakKeyDictionary[Sphinx, assets.Assets] = WeakKeyDictionary()
Context = dict[str, Any]


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("builder-inited", prepare)
    app.connect("html-page-context", _add_import_map, priority=100)
    app.connect("html-page-context", add_scripts)
    add_module(app, "slides/index.js")


def prepare(app: Sphinx) -> None:
    """Fetch and copy what pages load, if this build makes pages."""
    if app.builder.format == "html":
        found = ASSETS[app] = assets.write(Path(app.outdir, "_static"))
        app.add_css_file(found.scripts + assets.STYLES, priority=900)


def add_module(app: Sphinx, name: str) -> None:
    """Run the ES module ``static/name`` on every page, once the page is parsed."""

    def add(app: Sphinx, _: str, __: str, context: Context, ___: object) -> None:
        # A page that was opened as a file may load no module.
        load = f'if (location.protocol !== "file:") import("{address(app, context, name)}")'
        app.add_js_file(None, body=load, type="module")

    app.connect("html-page-context", add)


def address(app: Sphinx, context: Context, name: str) -> str:
    """The address of ``static/name`` from the page that is being written."""
    return from_page(context, ASSETS[app].scripts + name)


def package(app: Sphinx, context: Context, name: str, file: str | None = None) -> str:
    """The same for a file of an npm package, by default its main one."""
    path = vendor.path(name, file) if file else vendor.entry(name)
    return from_page(context, ASSETS[app].vendor + path)


def to_head(context: Context, markup: str) -> None:
    """Put ``markup`` first in the page's head. Sphinx's scripts wait for every style sheet."""
    context["metatags"] = context.get("metatags", "") + markup


def embed(context: Context, name: str, data: object) -> None:
    """Put ``data`` in the page's head as JSON, in an element whose id is ``name``."""
    to_head(context, f'<script type="application/json" id="{name}">{script_json(data)}</script>')


def _root(context: Context) -> str:
    return "./" + str(context["content_root"]).removeprefix("./")


def from_page(context: Context, path: str) -> str:
    return path if "://" in path else f"{_root(context)}_static/{path}"


def _add_import_map(app: Sphinx, _: str, __: str, context: Context, ___: object) -> None:
    imports = {name: package(app, context, name) for name in vendor.MODULES}
    to_head(context, f'<script type="importmap">{script_json({"imports": imports})}</script>')


def add_scripts(
    app: Sphinx, docname: str, _: str, context: Context, doctree: nodes.document | None
) -> None:
    """Give a page with cells its scripts, and the data that they start from."""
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
            "pyodide": package(app, context, "pyodide"),
            "archives": [from_page(context, archive) for archive in found.archives],
            "stdlib": found.stdlib and from_page(context, found.stdlib),
            "size": found.size,
        },
    }
    embed(context, "live-page", page)
    to_head(context, f'<script src="{address(app, context, "page/early.js")}"></script>')
    for library in ("d3", "@observablehq/plot"):
        app.add_js_file(found.vendor + vendor.entry(library), loading_method="defer", priority=400)
    app.add_js_file(found.scripts + "page/boot.js", loading_method="defer", priority=400)
