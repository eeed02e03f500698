"""Mark what was handed in for a homework. The students' code runs confined."""

import shutil
from pathlib import Path

from livebook.model import Refusal
from livebook.paths import ROOT
from tools.course import command
from tools.course.key import read_keys
from tools.course.shelf import EARLIER, Shelf, set_aside
from tools.marking import answers, feedback, keeping, tables
from tools.marking.by_hand import HandSheet
from tools.marking.examiner import examine
from tools.marking.inbox import Inbox
from tools.marking.report import Report
from tools.marking.scripts import Script, key_for
from tools.marking.sheets import read_sheet
from tools.marking.students import gather
from tools.marking.typed_in import typed_marks


def write_marks(
    submissions: Path | None,
    home: Path = ROOT,
    *,
    sheet: Path | None = None,
    name: str = "",
    column: str = "",
    seconds: int = 10,
) -> str:
    """Write all that docs/marking.md lists, and return the report.

    With no ``submissions``, mark all that are kept of the homework ``name``.
    """
    shelf = Shelf(home)
    if not (submissions or name):
        raise Refusal("Name a folder or a zip, as in: make marks SUBMISSIONS=week3.zip")
    shelf.rescue()
    keys = read_keys(shelf)
    submissions = submissions or key_for([], keys, name).submissions
    scripts = list(map(Script.read, Inbox(submissions).files))
    key = key_for(scripts, keys, name)
    gradebook = read_sheet(sheet, key.name, column) if sheet else None
    students = gather(scripts, key, gradebook)
    HandSheet.read(key)  # to refuse it before the wait
    for script in scripts:
        script.hold_to(key)
    examine({script: s.files for s in students for script in s.scripts}, key, seconds)

    tables_typed_in = typed_marks(shelf, key)
    typed = {place: mark for marks in tables_typed_in.values() for place, mark in marks.items()}
    absent = HandSheet.read(key).apply(key, students, typed)  # it may have been saved meanwhile
    for path, marks in tables_typed_in.items():
        if {file for file, _ in marks} <= {script.file.name for script in scripts}:
            set_aside(path, key.folder / EARLIER)
        print(f"{len(marks)} marks that were typed in {path.name} fill blanks in by-hand.csv.")
    changed, letters = keeping.keep(key, students), feedback.letters(students, gradebook)
    report = Report(key, students, gradebook, letters, changed, absent, shelf)
    text = command.printable(str(report))
    shutil.rmtree(shelf.build / "feedback", ignore_errors=True)
    shelf.write(
        {
            "marks.csv": tables.marks(key, students),
            "grades.csv": tables.grades(key, students, gradebook),
            "answers.ipynb": answers.notebook(key, students, shelf),
            "report.txt": text.encode(),
            "feedback.zip": feedback.zipped(dict(one.packed for one in letters if one.packed)),
            **{f"feedback/{letter.name}": letter.data for letter in letters},
        }
    )
    return text


def main() -> None:
    """What ``make marks`` does."""
    parser = command.parser(
        __doc__,
        sheet="the worksheet from Moodle, or the gradebook from Canvas",
        name="the homework, where the files do not say",
        column="the assignment in Canvas's gradebook",
    )
    about = "a folder or a zip; by default, $SUBMISSIONS"
    parser.add_argument(
        "submissions", nargs="?", default=command.setting("submissions"), help=about
    )
    about = "the time that an answer may take; by default, $PATIENCE or 10"
    parser.add_argument("--seconds", default=command.setting("patience") or "10", help=about)
    given = parser.parse_args()
    if not (given.seconds.isdecimal() and 1 <= int(given.seconds) <= 3600):
        raise Refusal(f"PATIENCE must be from 1 to 3600 seconds, not {given.seconds}.")
    source, sheet = (Path(p).expanduser() if p else None for p in (given.submissions, given.sheet))
    options = {"name": given.name, "column": given.column}
    print("\n" + write_marks(source, sheet=sheet, seconds=int(given.seconds), **options), end="")


if __name__ == "__main__":
    command.run(main)
