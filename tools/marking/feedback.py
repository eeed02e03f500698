"""A notebook of feedback for each student, and all of them in a zip that Moodle or Canvas takes."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

import jupytext
import nbformat
from nbformat.v4 import new_markdown_cell

from tools.course import inert
from tools.course.key import Entry, Part
from tools.course.shelf import digest
from tools.marking.answers import file_of
from tools.marking.owners import on_canvas
from tools.marking.sheets import Sheet
from tools.marking.students import Student

PARTS = {"code": "The code", "words": "The words"}


@dataclass(frozen=True)
class Letter:
    """One student's feedback. ``packed`` is its name and contents in the zip, if it is there."""

    student: Student
    name: str
    data: bytes
    packed: tuple[str, bytes] | None


def letters(students: list[Student], sheet: Sheet | None) -> list[Letter]:
    """One for each student, and so for each member of a group."""
    found: dict[str, Letter] = {}
    systems = {sheet.system} if sheet else {s.owners[0].system for s in students} - {""}
    for student in students:
        owner, data = student.owners[0], _notebook(student, sheet)
        people = [(person.name, person.id) for person in student.people]
        for name, number in people or [(owner.name, owner.id)]:
            stem = _safe(f"{name} {number}")
            stem += f" {digest(owner.full)[:4]}" * (stem.casefold() in found)
            is_known = bool(student.people) or (not sheet and bool(owner.system))
            packed = None if systems else (f"{stem}.ipynb", data)
            if is_known and (sheet.system if sheet else owner.system) == "Moodle":
                folder = f"{_safe(name)}_{number}_assignsubmission_file"
                packed = f"{folder}/{student.key.name}-feedback.ipynb", data
            elif owner.system == "Canvas":
                packed = _for_canvas(student, data)
            found[stem.casefold()] = Letter(student, f"{stem}.ipynb", data, packed)
    return list(found.values())


def zipped(files: Mapping[str, bytes]) -> bytes:
    """A zip of them."""
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def _for_canvas(student: Student, notebook: bytes) -> tuple[str, bytes] | None:
    """Canvas gives feedback the name of the file that was handed in, so it must be of that kind."""
    for name in (on_canvas(script.file) for script in student.ranked):
        match PurePosixPath(name).suffix.lower():
            case ".ipynb":
                return name, notebook
            case ".zip":
                return name, zipped({"feedback.ipynb": notebook})
            case ".py":
                return name, jupytext.writes(nbformat.reads(notebook, 4), "py:light").encode()
    return None


def _safe(name: str) -> str:
    """For a file's name on any system. Moodle parts a name at each underscore."""
    return " ".join(re.findall(r"[^\W_]+(?:[-'.][^\W_]+)*", name))[:60] or "student"


def _notebook(student: Student, sheet: Sheet | None) -> bytes:
    key, total = student.key, student.total()
    score = "Some parts are not marked yet." if total is None else _score(total, key.points) + "."
    if total is not None and sheet and sheet.scales(key.points):
        score += f" In {sheet.system}, that is {sheet.grade(total, key.points)} of {sheet.most:g}."
    files = ", ".join(inert.plain(script.file.path.name) for script in student.counted)
    texts = [
        f"# Feedback on {inert.plain(key.name)}\n\nFor {inert.plain(student.name)}. **{score}**\n\n"
        f"Marked from {files}."
    ]
    for entry in key.entries:
        heading = f"## {inert.plain(entry.heading)}: {_score(student.total([entry]), entry.points)}"
        said = [text for part in entry.parts for text in _about(student, entry, part)]
        texts.append("\n\n".join([heading, *said]))
    return file_of([new_markdown_cell(text) for text in texts])


def _about(student: Student, entry: Entry, part: Part) -> Iterator[str]:
    place, most = (entry.label, part), entry.parts[part]
    mark, hand, points = student.automatic(place), student.by_hand[place], student.points(place)
    if len(entry.parts) > 1:
        yield f"**{PARTS[part]}: {_score(points, most)}.**"
    if mark.points is not None and points != most and (mark.is_answered or hand.points is None):
        yield inert.plain(f"{mark.note[:1].upper()}{mark.note[1:]}." * bool(mark.note))
        yield mark.advice
    if hand.points is not None:
        yield "This mark was given by hand."
    elif points == most:
        yield "Right in every test case." if part == "code" else "Right."
    if hand.comment:
        yield f"**Comment.** {inert.words(hand.comment)}"


def _score(points: float | None, most: float) -> str:
    return (
        "not marked yet" if points is None else f"{points:g} of {most:g} point{'s' * (most != 1)}"
    )
