"""``answers.ipynb``: all that the students wrote, by exercise, in a form that cannot run."""

import re

import nbformat
from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_markdown_cell, new_notebook

from tools.course import inert
from tools.course.key import Entry, Key, Part
from tools.course.shelf import Shelf
from tools.course.submission import Cell
from tools.marking.keeping import kept
from tools.marking.students import Student, reading_order

#: Not SVG, which can hold a script.
PICTURES = ("image/png", "image/jpeg", "image/gif")
#: The key has a statement's words alone.
ATTACHED = re.compile(r"!\[[^]]*\]\(attachment:[^)]*\)")
Pictures = dict[str, dict[str, str]]


def notebook(key: Key, students: list[Student], shelf: Shelf) -> bytes:
    """In the order of the rows of ``by-hand.csv``."""
    cells = []
    for entry, part in reading_order(key):
        heading = f"{entry.heading} ({entry.label}), {part}: out of {entry.parts[part]:g}"
        asked = ATTACHED.sub("(a picture)", entry.handed[0].partition("-->\n\n")[2])
        cells.append(new_markdown_cell(f"# {inert.plain(heading)}\n\n{asked}"))
        cells += filter(None, (_of(student, entry, part, shelf) for student in students))
    return file_of(cells)


def file_of(cells: list[NotebookNode]) -> bytes:
    """A notebook of Markdown. Its kernel is named only so that Jupyter does not ask for one."""
    for place, cell in enumerate(cells):
        cell.id = f"cell-{place}"
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return str(nbformat.writes(new_notebook(cells=cells, metadata=kernel))).encode(errors="replace")


def _of(student: Student, entry: Entry, part: Part, shelf: Shelf) -> NotebookNode | None:
    mark, work = student.automatic((entry.label, part)), list(student.work(entry, part))
    if not work and mark.points is not None:
        return None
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
    pictures: Pictures = {}
    for script, cells in work:
        lines += [f"*In {inert.plain(script.file.name)}:*"] * (len(student.scripts) > 1)
        for cell in cells:
            where = f"under {cell.exercise}" if cell.exercise else "above any exercise"
            lines += [f"*From {inert.plain(where)}:*"] * (not cell.is_under(entry))
            lines.append(_harmless(cell, pictures))
    made: NotebookNode = new_markdown_cell("\n\n".join(lines))
    if pictures:
        made.attachments = from_dict(pictures)
    return made


def _harmless(cell: Cell, pictures: Pictures) -> str:
    """Its text. Its pictures are added to ``pictures``."""
    if cell.is_code:
        return inert.code(cell.text, "python").strip()
    shown = [inert.words(cell.text)]
    for kind, data in (picture for picture in cell.pictures if picture[0] in PICTURES):
        pictures[name := f"picture-{len(pictures) + 1}"] = {kind: re.sub(r"[^\w+/=]", "", data)}
        shown.append(f"![](attachment:{name})")
    return "\n\n".join(shown)
