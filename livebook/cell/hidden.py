"""Cells tagged ``hidden`` are the lecturer's alone. A build neither runs nor reads them."""

import re
from urllib.parse import unquote

from nbformat import NotebookNode


def blank_hidden(file: NotebookNode) -> bool:
    """Empty each such cell, and say if there was any. The page finds cells by their places."""
    hidden = [cell for cell in file.cells if "hidden" in cell.metadata.get("tags", [])]
    for cell in hidden:
        rewrite(cell, "")
        cell.metadata = NotebookNode(tags=["hidden"])
    if hidden:
        file.metadata.pop("widgets", None)  # the state of every cell's widgets
    return bool(hidden)


def rewrite(cell: NotebookNode, source: str) -> None:
    """Give a cell another text, and drop all that was stored for the old one."""
    cell.source = source
    cell.metadata.pop("formerly", None)
    if cell.cell_type == "code":
        cell.outputs, cell.execution_count = [], None
    for name in [name for name in cell.get("attachments", {}) if not _shows(source, name)]:
        del cell.attachments[name]


def _shows(source: str, name: str) -> bool:
    return re.search(rf"attachment:{re.escape(name)}(?![\w.-])", unquote(source)) is not None
