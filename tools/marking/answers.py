"""``answers.ipynb``: all that the students wrote, by exercise, in a form that cannot run."""

import re
from collections.abc import Iterator

import nbformat
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_markdown_cell, new_notebook

from tools.course import inert
from tools.course.key import Entry, Key, Part
from tools.course.shelf import Shelf
from tools.course.submission import Cell
from tools.marking.keeping import kept
from tools.marking.students import Student

#: Not SVG, which can hold a script.
PICTURES = ("image/png", "image/jpeg", "image/gif")


def notebook(key: Key, students: list[Student], shelf: Shelf) -> bytes:
    """In the order of the rows of ``by-hand.csv``."""
    cells = []
    for entry in key.entries:
        for part, points in entry.parts.items():
            heading = inert.plain(f"{entry.heading} ({entry.label}), {part}: out of {points:g}")
            cells.append(new_markdown_cell(f"# {heading}"))
            cells += [cell for student in students for cell in _of(student, entry, part, shelf)]
    return file_of(cells)


def file_of(cells: list[NotebookNode]) -> bytes:
    """A notebook of Markdown. Its kernel is named only so that Jupyter does not ask for one."""
    for place, cell in enumerate(cells):
        cell.id = f"cell-{place}"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return str(nbformat.writes(new_notebook(cells=cells, metadata=kernel))).encode(errors="replace")


def _of(student: Student, entry: Entry, part: Part, shelf: Shelf) -> Iterator[NotebookNode]:
    mark, work = student.automatic((entry.label, part)), list(student.work(entry, part))
    if not work and mark.points is not None:
        return
    said = [] if mark.points is None else [f"Automatic mark: {mark.points:g}"]
    said += [mark.note[:1].upper() + mark.note[1:], mark.detail]
    lines = [
        f"## {inert.plain(student.title)}",
        f"*{inert.plain('. '.join(filter(None, said)).rstrip('.'))}.*",
    ]
    if mark.points is None:
        unread = student.unread or ([] if mark.is_answered else student.scripts)
        paths = (shelf.shown(kept(student.key, script.file)) for script in unread)
        lines += [f"The file: {inert.plain(path)}" for path in paths]
    yield new_markdown_cell("\n\n".join(lines))
    for script, cells in work:
        if len(student.scripts) > 1:
            yield new_markdown_cell(f"*In {inert.plain(script.file.name)}:*")
        for cell in cells:
            if not cell.is_under(entry):
                where = f"under {cell.exercise}" if cell.exercise else "above any exercise"
                yield new_markdown_cell(f"*From {inert.plain(where)}:*")
            yield _harmless(cell)


def _harmless(cell: Cell) -> NotebookNode:
    if cell.is_code:
        return NotebookNode(new_markdown_cell(inert.code(cell.text, "python").strip()))
    pictures = {
        f"picture-{place}": {kind: re.sub(r"[^A-Za-z0-9+/=]", "", data)}
        for place, (kind, data) in enumerate(cell.pictures, 1)
        if kind in PICTURES
    }
    shown = [inert.words(cell.text), *(f"![](attachment:{name})" for name in pictures)]
    made: NotebookNode = new_markdown_cell("\n\n".join(shown))
    if pictures:
        made.attachments = from_dict(pictures)
    return made
