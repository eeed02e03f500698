"""Putting HTML and JSON into a page, and saying where a node came from."""

import json

from docutils import nodes

#: MyST-NB numbers a notebook's lines from this multiple of the cell's number.
CELL = 10_000


def raw(markup: str) -> nodes.raw:
    """A node that writes ``markup`` as it is."""
    return nodes.raw("", markup, format="html")


def script_json(data: object) -> str:
    """JSON that cannot close the script element that holds it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def place(node: nodes.Element) -> str:
    """Its file, and its cell or line, for a message."""
    cell, line = divmod(node.line or 0, CELL)
    return f"{node.source}, cell {cell}" if cell else f"{node.source}, line {line}"
