"""``marks.csv``, with a row for each file, and ``grades.csv``, with one for each student."""

from collections.abc import Iterator

from tools.course.key import Entry, Key
from tools.marking import table
from tools.marking.mark import TO_BE_READ, Mark
from tools.marking.scripts import Script
from tools.marking.sheets import Person, Sheet
from tools.marking.students import Student
from tools.marking.typed_in import NOT_LEADING, columns


def marks(key: Key, students: list[Student]) -> bytes:
    """The row of the file that counts has the student's marks; any other has that file's own."""
    rows = [_row(student, script) for student in students for script in student.scripts]
    return table.Form().written([columns(key), *sorted(rows, key=lambda row: str(row[0]))])


def grades(key: Key, students: list[Student], sheet: Sheet | None) -> bytes:
    """A total is given only once every part has its mark, since a part-total passes for a grade."""
    if sheet:
        return sheet.filled(for_sheet(key, students, sheet))
    header = [
        "student",
        "id",
        "signed",
        *(e.label for e in key.entries),
        "total",
        "out of",
        "counted",
        "note",
    ]
    rows: list[list[table.Value]] = [
        [
            student.name,
            student.id,
            found.author if (found := student.ranked[0].submission) else "",
            *(student.total([entry]) for entry in key.entries),
            student.total(),
            key.points,
            "; ".join(script.file.name for script in student.counted),
            " ".join(_notes(student, student.ranked[0])),
        ]
        for student in students
    ]
    return table.Form().written([header, *rows])


def for_sheet(key: Key, students: list[Student], sheet: Sheet) -> dict[Person, str]:
    """The cells to fill in."""
    return {
        person: sheet.grade(total, key.points)
        for student in students
        if (total := student.total()) is not None
        for person in student.people
        if not sheet.is_excused(person)
    }


def _row(student: Student, script: Script) -> list[table.Value]:
    key, leads = student.key, script is student.ranked[0]
    cells = []
    for entry in key.entries:
        places = [(entry.label, part) for part in entry.parts]
        own = [script.marks[place].points for place in places if script.submission]
        cells.append(_sum(list(map(student.points, places)) if leads else own))
    return [script.file.name, *cells, _sum(cells), " ".join(_notes(student, script))]


def _sum(marks: list[float | None]) -> float | None:
    """Of those that there are."""
    known = [mark for mark in marks if mark is not None]
    return sum(known) if known else None


def _notes(student: Student, script: Script) -> Iterator[str]:
    leader = student.ranked[0]
    if not script.submission:
        yield f"Not marked: {script.reason}."
    if script is not leader:
        helps = ", with what this file adds" * (script in student.counted)
        yield f"{NOT_LEADING} {leader.file.name}{helps}."
        return
    if len(student.scripts) > 1:
        yield f"Of {len(student.scripts)} files, this one counts."
    for entry in student.key.entries:
        if said := "; ".join(_said(student, entry)):
            yield f"{entry.label}: {said}."


def _said(student: Student, entry: Entry) -> Iterator[str]:
    for part in entry.parts:
        hand, which = student.by_hand[entry.label, part], f"({part}) " * (len(entry.parts) > 1)
        if hand.points is not None:
            yield f"{which}marked by hand" + ", and the answer has changed since" * hand.is_stale
        elif student.ranked[0].submission and (
            note := _note(student.automatic((entry.label, part)))
        ):
            yield which + note
    if list(entry.parts) == ["code"] and any(c.has_words for c in student.ranked[0].under(entry)):
        yield "has words to read"


def _note(mark: Mark) -> str:
    is_explained = mark.points is None and mark != TO_BE_READ
    return f"{TO_BE_READ.note}; {mark.note}" if is_explained else mark.note
