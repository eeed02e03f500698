"""``by-hand.csv``, the one place for the lecturer's own marks and comments.

It has a row for each part of each student's work. Marking again renews all but what was typed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from livebook.model import Refusal
from tools.course.key import Entry, Key, Part
from tools.course.shelf import digest, store
from tools.marking import table
from tools.marking.students import ByHand, Student, reading_order

FILE = "by-hand.csv"
COLUMNS = ["exercise", "part", "student", "out of", "automatic", "mark", "comment", "changed"]
COLUMNS += ["note", "answer", "row"]
CHANGED = "since you marked it: look again, then empty this cell"
LONGEST_ANSWER = 2000
Row = dict[str, str]


@dataclass
class HandSheet:
    """``rows`` go by the first half of their cell ``row``. Its second is the answer's version."""

    path: Path
    rows: dict[str, Row] = field(default_factory=dict)
    columns: list[str] = field(default_factory=COLUMNS.copy)
    form: table.Form = field(default_factory=table.Form)

    @classmethod
    def read(cls, key: Key) -> "HandSheet":
        """A row that would be misread is refused, by its number."""
        if not (path := key.folder / FILE).exists():
            return cls(path)
        numbered, form = table.read(path)
        (_, header), *rows = numbered.items()
        header = [name.strip() or f"column {place}" for place, name in enumerate(header, 1)]
        for name in ("mark", "comment", "row", *header):
            if header.count(name) != 1:
                raise Refusal(f"{path} needs one column “{name}”, named in its first row.")
        columns = list(dict.fromkeys([*header, *COLUMNS]))
        sheet = cls(path, {}, columns, table.Form(form.delimiter))
        for number, cells in rows:
            row = dict.fromkeys(columns, "") | dict(
                zip(header, map(table.as_typed, cells), strict=True)
            )
            if sheet._is_typed_in(row):
                sheet._add(row, f"In {path}, row {number}")
        return sheet

    def apply(
        self, key: Key, students: list[Student], typed: Mapping[tuple[str, str], float]
    ) -> list[Row]:
        """Give the students their marks, and write the file anew.

        ``typed`` has marks from elsewhere, by file and label. Returns the rows that are kept for
        students or exercises that are not here.
        """
        rows = [self._renewed(s, *part, typed) for part in reading_order(key) for s in students]
        absent = list(self.rows.values())
        cells = [[row[name] for name in self.columns] for row in [*rows, *absent]]
        store(self.path, self.form.written([self.columns, *cells]))
        return absent

    def _is_typed_in(self, row: Row) -> bool:
        own = ["mark", "comment", *(name for name in self.columns if name not in COLUMNS)]
        return any(row[name].strip() for name in own)

    def _add(self, row: Row, place: str) -> None:
        name = row["row"].strip().partition("-")[0]
        if len(name) != len(_name("", "", "code")):
            raise Refusal(f"{place} has lost its cell “row”, by which its student is known.")
        if name in self.rows:
            raise Refusal(f"{place} is a second row for {row['student']}, {row['exercise']}.")
        mark = table.number(row["mark"])
        if row["mark"].strip() and (mark is None or mark < 0):
            raise Refusal(f"{place}: the mark “{row['mark']}” must be a number such as 0 or 1.5.")
        self.rows[name] = row | {"": place}

    def _renewed(
        self, student: Student, entry: Entry, part: Part, typed: Mapping[tuple[str, str], float]
    ) -> Row:
        names = [_name(alias, entry.label, part) for alias in student.aliases]
        version, most = student.version(entry, part), entry.parts[part]
        comma, found = self.form.delimiter == ";", [name for name in names if name in self.rows]
        row = self.rows.pop(found[0]) if found else dict.fromkeys(self.columns, "")
        if (row["mark"] + row["comment"]).strip() and not row["row"].strip().endswith(version):
            row["changed"] = CHANGED
        for file in (script.file.name for script in student.ranked):
            row["mark"] = row["mark"].strip() or table.spelt(typed.get((file, entry.label)), comma)
        if (points := table.number(row["mark"])) and points > most:
            where = row.get("", f"For {student.title}")
            raise Refusal(
                f"{where}: {row['mark']} is more than the {most:g} that this part is out of."
            )
        place = entry.label, part
        student.by_hand[place] = ByHand(
            points, row["comment"].strip(), bool(row["changed"].strip())
        )
        mark = student.automatic(place)
        answer = "\n\n".join(c.text for _, cells in student.work(entry, part) for c in cells)
        return row | {
            "exercise": entry.label,
            "part": part,
            "student": student.title,
            "out of": table.spelt(most, comma),
            "automatic": table.spelt(mark.points, comma),
            "note": mark.note,
            "answer": answer[:LONGEST_ANSWER] + " […]" * (len(answer) > LONGEST_ANSWER),
            "row": f"{(found or names)[0]}-{version}",
        }


def _name(alias: str, label: str, part: Part) -> str:
    """It begins with a letter, or a spreadsheet might take it for a number."""
    return f"r{digest([alias, label, part])}"
