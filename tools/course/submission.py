"""Reading a student's notebook, whether it began as the homework or as a chapter of the book."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from livebook import myst
from livebook.paths import BOOK
from livebook.question import reading
from livebook.worker.needs import Cell, needed
from tools.course.code import defines, python
from tools.course.key import Entry

#: A homework writes this under each heading, in a comment.
STAMP = re.compile(r"<!-- :label: (\S+) -->")
MOST_BYTES = 20_000_000


class Unreadable(Exception):
    """A file that holds no notebook."""


@dataclass(frozen=True)
class Submission:
    """A notebook's cells. Its stored outputs count for nothing."""

    cells: list[NotebookNode]
    #: For each cell, the labels of the exercises that it states.
    labels: list[list[str]]

    @classmethod
    def of(cls, cells: list[NotebookNode]) -> "Submission":
        """These cells, as marking reads them."""
        plain = [_cell(cell) for cell in cells]
        return cls(plain, [_labels(cell) for cell in plain])

    @classmethod
    def read(cls, path: Path) -> "Submission":
        """Read a file, or say why it cannot be marked."""
        try:
            if path.stat().st_size > MOST_BYTES:
                raise Unreadable(f"it is larger than {MOST_BYTES // 10**6} MB")
            notebook = nbformat.convert(nbformat.reader.reads(path.read_text("utf-8-sig")), 4)
            return cls.of(notebook.cells)
        except Unreadable:
            raise
        except Exception as error:  # what nbformat raises depends on where the damage is
            raise Unreadable(f"it is damaged, or not a notebook ({type(error).__name__})") from None

    def program(self, function: str) -> list[str]:
        """The code that defines ``function``, after the cells that it needs; or nothing."""
        code = [cell for cell in self.cells if cell.cell_type == "code"]
        cells = [Cell(index, python(cell.source)) for index, cell in enumerate(code)]
        defining = [cell for cell in cells if function in defines(cell.source)]
        if not defining:
            return []
        # A helper may stand below the answer. Cells that only try the answer out are left aside.
        others = [
            c
            for c in cells
            if defines(c.source) or "import" in c.source or c.index < defining[-1].index
        ]
        others = [c for c in others if c in defining or "check" not in code[c.index].metadata.tags]
        chosen = needed(others, Cell(len(cells), function))
        return [code[cell.index].source for cell in chosen]

    def holds(self, entry: Entry) -> bool:
        """Whether the exercise's statement is still there, to find the student's writing by."""
        return any(entry.label in labels for labels in self.labels)

    def writing(self, entry: Entry) -> list[NotebookNode]:
        """The cells under an exercise that the student has written or changed."""
        found, label = [], None
        for cell, labels in zip(self.cells, self.labels, strict=True):
            label = labels[-1] if labels else label
            given = cell.source in entry.handed or cell.source in _book_cells()
            if label == entry.label and cell.source.strip() and not given:
                found.append(cell)
        return found


def _cell(cell: NotebookNode) -> NotebookNode:
    """The little that marking reads of a cell, in a form that it can rely on."""
    source, metadata = "".join(cell.source), {"tags": list(map(str, cell.metadata.get("tags", [])))}
    source = re.sub("[\0\ud800-\udfff]", "\ufffd", source)
    if cell.cell_type == "code":
        return NotebookNode(nbformat.v4.new_code_cell(source, metadata=metadata))
    pasted = {"attachments": cell.attachments} if cell.get("attachments") else {}
    return NotebookNode(nbformat.v4.new_markdown_cell(source, **pasted))


def _labels(cell: NotebookNode) -> list[str]:
    """A homework has stamps where a chapter has directives."""
    if cell.cell_type == "code":
        return []
    parts = myst.walk(cell.source.replace("\r", "")) if "{exercise}" in cell.source else []
    return STAMP.findall(cell.source) + [part.label for part in parts if part.name == "exercise"]


@cache
def _book_cells() -> set[str]:
    """As the book has them, and as a handout has its questions."""
    files = [nbformat.read(path, as_version=4) for path in BOOK.glob("*.ipynb")]
    texts = {cell.source for file in files for cell in file.cells}
    return texts | {reading.unanswered(text) for text in texts if ":class: question" in text}
