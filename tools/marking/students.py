"""The class: each student's files, which of them counts, and their marks part by part."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from livebook.model import Refusal
from livebook.paths import BOOK
from tools.course.key import Entry, Key, Part
from tools.course.shelf import digest
from tools.course.submission import MOST_BYTES, Cell
from tools.marking.examiner import Files, loose_words
from tools.marking.mark import NOT_ATTEMPTED, Mark, missing
from tools.marking.owners import Owner, owners
from tools.marking.scripts import Place, Script
from tools.marking.sheets import Person, Sheet


@dataclass(frozen=True)
class ByHand:
    """What the lecturer gave a part. It ``is_stale`` if the answer has changed since."""

    points: float | None = None
    comment: str = ""
    is_stale: bool = False


@dataclass(eq=False)
class Student:
    """One who handed something in; or a group, which has several ``people`` in the sheet."""

    key: Key
    owners: list[Owner]
    scripts: list[Script]
    people: list[Person]
    #: The names under which marks by hand may be stored. New ones go under the first.
    aliases: list[str] = field(default_factory=list)
    by_hand: dict[Place, ByHand] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """As the sheet has it, or else the files' names."""
        return self.people[0].name if len(self.people) == 1 else self.owners[0].name

    @property
    def id(self) -> str:
        """In Moodle or Canvas."""
        return self.people[0].id if len(self.people) == 1 else self.owners[0].id

    @property
    def title(self) -> str:
        """For a list, in which two may have one name."""
        return f"{self.name} ({self.id})" if self.id else self.name

    @property
    def ranked(self) -> list[Script]:
        """The first counts. The others fill in what it leaves unanswered."""
        return sorted(self.scripts, key=lambda script: script.merit, reverse=True)

    @property
    def unread(self) -> list[Script]:
        """Files that only a person can look into."""
        return [script for script in self.scripts if not script.submission]

    @property
    def counted(self) -> list[Script]:
        """The files from which the marks come."""
        sources = {self._source(place) for place in places(self.key)}
        return [script for n, script in enumerate(self.ranked) if not n or script in sources]

    @property
    def conflicts(self) -> list[str]:
        """The labels of exercises on which the student's files earn different points."""
        earned = defaultdict(set)
        for script in self.scripts:
            for (label, _), mark in script.marks.items():
                if mark.is_answered and mark.points is not None:
                    earned[label].add(mark.points)
        return [label for label, points in earned.items() if len(points) > 1]

    @property
    def files(self) -> Files:
        """Those that the student's code may import or open."""
        others = [s.file for s in self.scripts if s.file.path.suffix.lower() != ".ipynb"]
        if len(self.scripts) == 1:
            return ()
        return tuple((f.path.name, f.data) for f in others if len(f.data) <= MOST_BYTES)

    def automatic(self, place: Place) -> Mark:
        """The machine's mark."""
        if source := self._source(place):
            return source.marks[place]
        if self.unread:
            return missing(f"look in {self.unread[0].file.path.name}, which could not be marked")
        marks = [script.marks[place] for script in self.ranked]
        return next((mark for mark in marks if mark.points is None), NOT_ATTEMPTED)

    def points(self, place: Place) -> float | None:
        """The lecturer's, or else the machine's."""
        given = self.by_hand.get(place, ByHand()).points
        return self.automatic(place).points if given is None else given

    def total(self, entries: list[Entry] | None = None) -> float | None:
        """For some exercises, or for all. None until each of their parts has a mark."""
        parts = [
            self.points((e.label, part)) for e in entries or self.key.entries for part in e.parts
        ]
        return None if None in parts else sum(filter(None, parts))

    def work(self, entry: Entry, part: Part) -> Iterator[tuple[Script, list[Cell]]]:
        """What a person must see to mark a part, from each file that adds to it."""
        seen: list[list[Cell]] = [[]]
        for script in self.ranked:
            if (cells := _work(script, entry, part, self.key)) not in seen:
                seen.append(cells)
                yield script, cells

    def version(self, entry: Entry, part: Part) -> str:
        """Changes with anything on which a mark by hand could rest."""
        cells = sorted((c.text, c.pictures) for _, cells in self.work(entry, part) for c in cells)
        points = self.automatic((entry.label, part)).points
        files = sorted(digest(script.file.data) for script in self.unread if points is None)
        return digest([cells, files, points is None or float(points)])

    def _source(self, place: Place) -> Script | None:
        answering = (s for s in self.ranked if s.submission and s.marks[place].is_answered)
        return next(answering, None)


def places(key: Key) -> list[Place]:
    """Every part of every exercise."""
    return [(entry.label, part) for entry, part in reading_order(key)]


def reading_order(key: Key) -> list[tuple[Entry, Part]]:
    """Those that a person must mark come first."""
    parts = [(entry, part) for entry in key.entries for part in entry.parts]
    return sorted(parts, key=lambda pair: pair[1] != "words")


def gather(scripts: list[Script], key: Key, sheet: Sheet | None) -> list[Student]:
    """In the order of their names. Files of one row of the sheet are one student's."""
    authors = {s.file: s.submission.author if s.submission else "" for s in scripts}
    usual = {"homework", key.name, *(path.stem for path in BOOK.glob("*.ipynb"))}
    whose, owned = owners(authors, usual), defaultdict(list)
    for script in scripts:
        owned[whose[script.file]].append(script)
    students: list[Student] = []
    for owner in sorted(owned, key=lambda owner: (not owner.system, owner.full)):
        people = sheet.find(owner, {authors[s.file] for s in owned[owner]}) if sheet else []
        if same := next((s for s in students if set(s.people) & set(people)), None):
            same.owners.append(owner)
            same.scripts += owned[owner]
        else:
            students.append(Student(key, [owner], owned[owner], people))
    if sheet and not any(student.people for student in students):
        raise Refusal(
            f"No file matches a student in {sheet.path}. Are both of one assignment? "
            f"The first file is {scripts[0].file.name}."
        )
    if sheet and 2 * len(foreign := list(filter(sheet.is_foreign, owned))) > len(owned):
        raise Refusal(
            f"{sheet.path} is of another assignment: {foreign[0].name} has another number there."
        )
    shorts = Counter(owner.short for owner in owned)
    for student in students:
        student.aliases = [owner.short for owner in student.owners if shorts[owner.short] == 1]
        student.aliases += [owner.full for owner in student.owners]
    return sorted(students, key=lambda student: student.title.casefold())


def _work(script: Script, entry: Entry, part: Part, key: Key) -> list[Cell]:
    if not script.submission:
        return []
    mark = script.marks[entry.label, part]
    if part == "code":
        is_lost = mark.points is None and not mark.is_answered
        defining = [
            script.submission.cells[s.cell]
            for s in script.submission.code
            if entry.function in s.names.defined
        ]
        texts = {cell.text.strip() for cell in defining}
        shown = [cell for cell in script.under(entry) if cell.is_code or not entry.words]
        return [
            cell
            for cell in script.own
            if cell in shown
            or cell.text in texts
            or (is_lost and (cell.is_code or "def " in cell.text))
        ]
    under, loose = script.words_under(entry), loose_words(script, key)
    if mark.is_answered:  # the student may point to what is above the first exercise
        loose = [cell for cell in loose if part == "words" and not cell.exercise]
    return [cell for cell in script.own if cell in under or cell in loose]
