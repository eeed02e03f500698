"""What the lecturer must still do or look at, after marking."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tools.course.key import Key
from tools.course.shelf import Shelf
from tools.marking import by_hand
from tools.marking.feedback import Letter
from tools.marking.mark import TO_BE_READ
from tools.marking.owners import on_canvas
from tools.marking.sheets import Sheet
from tools.marking.students import Student, places
from tools.marking.table import number
from tools.marking.tables import for_sheet


@dataclass(frozen=True)
class Report:
    """``changed`` students have other files than before. ``absent`` rows are of those not here."""

    key: Key
    students: list[Student]
    sheet: Sheet | None
    letters: list[Letter]
    changed: dict[Student, str]
    absent: list[by_hand.Row]
    shelf: Shelf

    def __str__(self) -> str:
        lists = {**self._of_files(), **self._of_marks(), **self._of_sheet()}
        filled = {title: lines for title, some in lists.items() if (lines := list(some))}
        blocks = [
            "\n  ".join([f"{title} ({len(lines)}):", *lines]) for title, lines in filled.items()
        ]
        return "\n\n".join([*blocks, "\n".join(self._summary())]) + "\n"

    def _of_files(self) -> dict[str, Iterable[str]]:
        return {
            "Files that could not be marked": (
                f"{script.file.name}: {script.reason}"
                for student in self.students
                for script in student.unread
            ),
            "Students with several files": (
                f"{s.title}: of {len(s.scripts)}, counted "
                + " and ".join(script.file.name for script in s.counted)
                + f". They disagree on {', '.join(s.conflicts)}" * bool(s.conflicts)
                for s in self.students
                if len(s.scripts) > 1
            ),
            "Late, says Canvas": (
                s.title for s in self.students if "LATE_" in on_canvas(s.ranked[0].file)
            ),
            "Files have changed since the last marking": (
                f"{s.title}: {how}" for s, how in self.changed.items()
            ),
            "Feedback that is not in the zip, to send yourself": (
                f"feedback/{letter.name}" for letter in self.letters if not letter.packed
            ),
        }

    def _of_marks(self) -> dict[str, Iterable[str]]:
        parts = [(student, place) for student in self.students for place in places(self.key)]
        open_ = [(s, p, s.automatic(p)) for s, p in parts if s.by_hand[p].points is None]
        return {
            "Left blank for you, beside the written answers": (
                f"{s.title}, {place[0]}: {mark.note}"
                for s, place, mark in open_
                if mark.points is None and mark != TO_BE_READ and s.ranked[0].submission
            ),
            "Given 0, and worth a look": (
                f"{s.title}, {place[0]}: {mark.note}"
                for s, place, mark in open_
                if mark.is_doubtful
            ),
            "Changed since you marked it by hand; your mark stands until you change it": (
                ", ".join([s.title, *place]) for s, place in parts if s.by_hand[place].is_stale
            ),
        }

    def _of_sheet(self) -> dict[str, Iterable[str]]:
        if not (sheet := self.sheet):
            return {}
        present = {person for student in self.students for person in student.people}
        return {
            "Files that match no student, so their marks are not in the sheet": (
                script.file.name for s in self.students if not s.people for script in s.scripts
            ),
            "Matched by name, not by number": (
                f"{owner.name}: {s.title}"
                for s in self.students
                for owner in s.owners
                if s.people and owner.system != sheet.system
            ),
            "Handed in nothing; their grades are left alone": (
                f"{person.name} ({person.id})" for person in sheet.people if person not in present
            ),
            "Grades that replace another in the sheet": (
                f"{person.name}: {old}, now {new}"
                for person, new in for_sheet(self.key, self.students, sheet).items()
                if number(old := person.row[sheet.column]) not in (None, number(new))
            ),
            "Excused in the sheet; their grades are left alone": (
                person.name
                for person in sheet.people
                if person in present and sheet.is_excused(person)
            ),
        }

    def _summary(self) -> Iterator[str]:
        key, sheet, shown = self.key, self.sheet, self.shelf.shown
        done = sum(student.total() is not None for student in self.students)
        yield f"{key.name}: of {len(self.students)} who handed in, {done} have a grade."
        if blank := sum(s.points(place) is None for s in self.students for place in places(key)):
            yield f"Marks still to give by hand: {blank}. Give them, and run this again."
        if stale := sum(hand.is_stale for s in self.students for hand in s.by_hand.values()):
            yield f"Marks of yours on changed answers, to look at before you upload: {stale}."
        if sheet:
            column, is_scaled = sheet.header[sheet.column], sheet.scales(key.points)
            scaled = f", scaled from {key.points:g} points to {sheet.most:g}" if is_scaled else ""
            filled = len(for_sheet(key, self.students, sheet))
            yield f"Grades in the column “{column}”{scaled}: {filled}."
        if absent := {row["student"] for row in self.absent}:
            yield f"What you typed is kept for students who are not in this run: {len(absent)}."
        here = {script.file.path for student in self.students for script in student.scripts}
        folder = key.submissions
        if others := {p.relative_to(folder) for p in folder.rglob("*") if p.is_file()} - here:
            yield (
                f"{len(others)} files from earlier runs are not counted. To mark all there are, "
                f'give NAME="{key.name}" in place of SUBMISSIONS.'
            )
        build = shown(self.shelf.build)
        yield f"  Read:         {build}/answers.ipynb"
        yield f"  Mark by hand: {shown(key.folder / by_hand.FILE)}"
        use = "Upload:" if sheet else "Results:"
        yield f"  {use:14}{build}/grades.csv and {build}/feedback.zip"
