"""Putting HTML and JSON into a page."""

import json

from docutils import nodes


def raw(markup: str) -> nodes.raw:
    """A node that writes ``markup`` as it is."""
    return nodes.raw("", markup, format="html")


def script_json(data: object) -> str:
    """JSON that cannot close the script element that holds it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
