"""The lecturer's own sheet from Moodle or Canvas: who is in it, and the same sheet filled in."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile
from pathlib import Path

from livebook.model import Refusal
from tools.course.shelf import UNNAMED
from tools.marking import table
from tools.marking.owners import Owner, System, words

Row = list[str]
ASSIGNMENT = re.compile(r"(?P<title>.+) \(\d+\)")


@dataclass(frozen=True, eq=False)
class Person:
    """A row of the sheet."""

    id: str
    name: str
    row: Row


class Sheet(ABC):
    """``column`` is that of the grade, which is out of ``most``."""

    system: System
    people: list[Person]
    column: int
    #: The cell that gives the maximum.
    maximum: str

    def __init__(self, path: Path, rows: list[Row], form: table.Form) -> None:
        self.path, self.form = path, form
        self.header, *self.rows = rows

    @property
    def most(self) -> float | None:
        """The maximum as a number."""
        return table.number(self.maximum)

    def scales(self, out_of: float) -> bool:
        """Whether a grade differs from the points of a homework that is ``out_of`` so many."""
        return self.most not in (None, 0, out_of)

    def find(self, owner: Owner, authors: set[str]) -> list[Person]:
        """Whose these files are, if the sheet leaves no doubt. They are signed by ``authors``."""
        if owner.system == self.system:
            return self._numbered(owner)
        name = owner.name.rpartition("/")[2]
        found = {person for text in (name, *authors) if (person := self._named(text))}
        return list(found) if len(found) == 1 else []

    def is_foreign(self, owner: Owner) -> bool:
        """Whether the name of this owner's files shows them to be of another assignment."""
        return False

    def is_excused(self, person: Person) -> bool:
        """Such a cell must stay as it is."""
        return person.row[self.column].strip().upper() in ("EX", "N/A")

    def grade(self, points: float, out_of: float) -> str:
        """On the sheet's own scale."""
        scaled = points * self.most / out_of if self.most and out_of else points
        comma = "," in self.maximum or ("." not in self.maximum and self.form.delimiter == ";")
        return table.spelt(round(scaled, 2), comma)

    @abstractmethod
    def filled(self, grades: Mapping[Person, str]) -> bytes:
        """A file whose upload changes these grades, and nothing else."""

    @abstractmethod
    def _numbered(self, owner: Owner) -> list[Person]: ...

    def _named(self, text: str) -> Person | None:
        """By an address or a login, by a whole name, or by a name among other words."""
        said, login = words(text), text.strip().casefold()
        for found in (
            [p for p in self.people if login in self._logins(p)],
            [p for p in self.people if words(p.name) == said],
            [p for p in self.people if len(words(p.name)) > 1 and words(p.name) <= said],
        ):
            if said and found:
                return found[0] if len(found) == 1 else None
        return None

    def _logins(self, person: Person) -> set[str]:
        cells = [cell.strip().casefold() for cell in person.row[: self.column]]
        ids = [cell for cell in cells if re.fullmatch(r"\S*@\S+|\w*\d{3}\w*", cell)]
        return {*ids, *(cell.partition("@")[0] for cell in ids)}


class Moodle(Sheet):
    """Its headers are in the lecturer's language, so its columns are known by what they hold."""

    system = "Moodle"
    IDENTIFIER = re.compile(r"\D+(\d+)")

    def __init__(self, path: Path, rows: list[Row], form: table.Form) -> None:
        super().__init__(path, rows, form)
        columns = list(zip(*self.rows, strict=True))
        # The maximum is one number throughout, and the grade stands before it.
        places = [
            place
            for place in range(1, len(columns) - 1)
            if all(not cell.strip() or table.number(cell) is not None for cell in columns[place])
            if len(values := set(map(table.number, columns[place + 1]))) == 1 and all(values)
        ]
        if not places:
            raise Refusal(
                f"{path} has no column of numbers and blanks for the grades, with one maximum "
                "beside it. The assignment needs points, not a scale. Download its worksheet again."
            )
        self.column = places[-1]
        self.maximum = columns[self.column + 1][0]
        has_names = self.column > 2 and 2 * len(set(columns[1])) > len(self.rows)
        self.people = [
            Person(re.sub(r"\D", "", row[0]), row[1 if has_names else 0], row) for row in self.rows
        ]

    def _numbered(self, owner: Owner) -> list[Person]:
        """A group's number may be somebody's own, so a number counts only with its name."""
        said = words(owner.name)
        same = [person for person in self.people if person.id == owner.id]
        if exact := [p for p in same if said in (words(p.name), words(p.row[0]) - {p.id})]:
            return exact
        members = [p for p in self.people if said and said in map(words, p.row[2 : self.column])]
        # Older versions put the group's name before each member's.
        named = [p for p in same if words(p.name) <= said or _is_spelt_alike(said, words(p.name))]
        return members or named

    def is_foreign(self, owner: Owner) -> bool:
        """Each assignment gives its participants new numbers."""
        numbers = [p.id for p in self.people if words(p.name) == words(owner.name)]
        return owner.system == self.system and bool(numbers) and owner.id not in numbers

    def filled(self, grades: Mapping[Person, str]) -> bytes:
        """Every other cell goes back as it came: a blank would erase a comment."""
        # The comments are the one column of text that an upload reads. They come last.
        known = [place for place, name in enumerate(self.header) if name == "Feedback comments"]
        comments = known or [len(self.header) - 1] * (self.header[-1] != "Online text")
        rows = [self.header]
        for person in self.people:
            row = [c if i in comments else table.as_text(c) for i, c in enumerate(person.row)]
            row[self.column] = grades.get(person, row[self.column])
            rows.append(row)
        return self.form.file(rows)


class Canvas(Sheet):
    """The whole gradebook, of which one assignment is to be filled in."""

    system = "Canvas"

    def __init__(
        self, path: Path, rows: list[Row], form: table.Form, homework: str, wanted: str
    ) -> None:
        """Take the assignment that is ``wanted``, or else that is named like the homework."""
        super().__init__(path, rows, form)
        if not {"ID", "Section"} <= set(self.header):
            raise Refusal(f"{self.path} lacks the column ID or Section. Export it again.")
        self.identity, ids = self.header.index("Section") + 1, self.header.index("ID")
        self.column = self._assignment(homework, wanted)
        self.people = [
            Person(row[ids].strip(), ", ".join(row[:ids]), row)
            for row in self.rows
            if row[ids].strip().isdigit()
        ]
        possible = [r for r in self.rows if words(" ".join(r[:ids])) == {"points", "possible"}]
        if not possible:
            raise Refusal(f"{self.path} lacks the row “Points Possible”. Export it again.")
        self.maximum = possible[0][self.column]

    def _assignment(self, homework: str, wanted: str) -> int:
        titles = {
            p: f["title"] for p, h in enumerate(self.header) if (f := ASSIGNMENT.fullmatch(h))
        }
        name = _spaced(wanted or homework)
        for found in (
            [
                place
                for place in titles
                if name in map(_spaced, (titles[place], self.header[place]))
            ],
            [place for place, title in titles.items() if name in _spaced(title)],
            [] if wanted or _numbers_differ(homework, *titles.values()) else list(titles),
        ):
            if len(found) == 1:
                return found[0]
        listed = ", ".join(f"“{self.header[place]}”" for place in titles) or "none"
        raise Refusal(
            f"Which assignment in {self.path} is {wanted or homework}? Name it, as in "
            f'COLUMN="Week 3". It has: {listed}.'
        )

    def _numbered(self, owner: Owner) -> list[Person]:
        return [person for person in self.people if person.id == owner.id]

    def _logins(self, person: Person) -> set[str]:
        cells = {cell.strip().casefold() for cell in person.row[1 : self.identity - 1]} - {""}
        return cells | {cell.partition("@")[0] for cell in cells}

    def filled(self, grades: Mapping[Person, str]) -> bytes:
        """Any other row or assignment would write back marks that may have changed since."""
        above = [self.header, *takewhile(lambda row: row is not self.people[0].row, self.rows)]
        cells = [(row, row[self.column]) for row in above]
        cells += [(person.row, grades[person]) for person in self.people if person in grades]
        return self.form.file(
            [*map(table.as_text, row[: self.identity]), grade] for row, grade in cells
        )


def read_sheet(path: Path, homework: str, column: str) -> Sheet:
    """Moodle's grading worksheet, or Canvas's gradebook."""
    numbered, form = table.read(path)
    header, *rows = all_rows = list(numbered.values())
    if header[0] in ("Student", "LastName"):
        sheet: Sheet = Canvas(path, all_rows, form, homework, column)
    elif rows and all(Moodle.IDENTIFIER.fullmatch(row[0].strip()) for row in rows):
        sheet = Moodle(path, all_rows, form)
    else:
        raise Refusal(
            f"{path} is not Canvas's gradebook, whose first cell is “Student”, nor Moodle's "
            "grading worksheet, whose rows all begin like “Participant 17”."
        )
    if not sheet.people:
        raise Refusal(f"{path} lists no students.")
    return sheet


def _spaced(title: str) -> str:
    """So that “week1” is in “Week 1: kernels”, and not in “Week 10”."""
    return " ".join(["", *re.findall(r"[^\W\d_]+|[1-9]\d*", title.casefold()), ""])


def _numbers_differ(homework: str, *titles: str) -> bool:
    """Whether an export that has only “Week 1” is too old for week2."""
    ours, theirs = (
        {w for w in _spaced(t).split() if w.isdigit()} for t in (homework, " ".join(titles))
    )
    return bool(ours and theirs and not ours & theirs) and not UNNAMED.fullmatch(homework)


def _is_spelt_alike(first: set[str], second: set[str]) -> bool:
    """A name in a zip may have lost its accents and its apostrophes."""
    letters = ("".join(sorted(re.sub("[^a-z0-9]", "", "".join(name)))) for name in (first, second))
    return SequenceMatcher(None, next(letters), next(letters) or "-").ratio() > 0.9
