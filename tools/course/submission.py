"""Reading a student's notebook, whether it began as the homework or as a chapter of the book."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from livebook.worker.needs import Cell, names, needed
from nbformat import NotebookNode

from tools.course.exercises import LABEL, chapters, tags
from tools.course.key import Entry

MOST_BYTES = 20_000_000


class Unreadable(Exception):
    """A file that holds no notebook."""


@dataclass(frozen=True)
class Submission:
    """A notebook's cells. Its stored outputs count for nothing."""

    cells: list[NotebookNode]

    @classmethod
    def read(cls, path: Path) -> "Submission":
        """Read a file, or say why it cannot be marked."""
        try:
            if path.stat().st_size > MOST_BYTES:
                raise Unreadable(f"it is larger than {MOST_BYTES // 10**6} MB")
            notebook = nbformat.convert(nbformat.reader.reads(path.read_text("utf-8-sig")), 4)
            return cls([_cell(cell) for cell in notebook.cells])
        except Unreadable:
            raise
        except Exception as error:  # what nbformat raises depends on where the damage is
            raise Unreadable(f"it is damaged, or not a notebook ({type(error).__name__})") from None

    def program(self, function: str) -> list[str]:
        """The code that defines ``function``, after the cells that it needs; or nothing."""
        code = [cell for cell in self.cells if cell.cell_type == "code"]
        cells = [Cell(index, _python(cell.source)) for index, cell in enumerate(code)]
        defining = [cell for cell in cells if function in _defined(cell)]
        if not defining:
            return []
        # A helper may stand below the answer. Cells that only try the answer out are left aside.
        others = [
            c for c in cells if _defined(c) or "import" in c.source or c.index < defining[-1].index
        ]
        others = [c for c in others if c in defining or "check" not in tags(code[c.index])]
        chosen = needed(others, Cell(len(cells), function))
        return [code[cell.index].source for cell in chosen]

    def holds(self, entry: Entry) -> bool:
        """Whether the exercise's statement is still there, to find the student's writing by."""
        return any(entry.label in LABEL.findall(cell.source) for cell in self.cells)

    def writing(self, entry: Entry) -> list[NotebookNode]:
        """The cells under an exercise that the student has written or changed."""
        found, label = [], None
        for cell in self.cells:
            if cell.cell_type == "markdown" and (labelled := LABEL.search(cell.source)):
                label = labelled[1]
            given = cell.source in entry.handed or cell.source in _book_cells()
            if label == entry.label and cell.source.strip() and not given:
                found.append(cell)
        return found


def _cell(cell: NotebookNode) -> NotebookNode:
    """The little that marking reads of a cell, in a form that it can rely on."""
    source, metadata = "".join(cell.source), {"tags": list(map(str, tags(cell)))}
    source = re.sub("[\0\ud800-\udfff]", "\ufffd", source)
    if cell.cell_type == "code":
        return NotebookNode(nbformat.v4.new_code_cell(source, metadata=metadata))
    pasted = {"attachments": cell.attachments} if cell.get("attachments") else {}
    return NotebookNode(nbformat.v4.new_markdown_cell(source, **pasted))


def _python(source: str) -> str:
    """A cell with its magics as plain Python, so that its names can be read."""
    try:
        return str(TransformerManager().transform_cell(source))
    except (SyntaxError, RuntimeError):
        return source


def _defined(cell: Cell) -> set[str]:
    return names(cell.source).defined


@cache
def _book_cells() -> set[str]:
    return {cell.source for path in chapters() for cell in nbformat.read(path, as_version=4).cells}
