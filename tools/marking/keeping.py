"""The copy of what was handed in, from which a homework can always be marked again."""

from pathlib import Path

from tools.course.key import Key
from tools.course.shelf import EARLIER, set_aside, store
from tools.marking.inbox import File
from tools.marking.owners import named
from tools.marking.students import Student

FOLDER = "submissions"


def kept(key: Key, file: File) -> Path:
    """Where a file's copy is."""
    return key.folder / FOLDER / file.path


def keep(key: Key, students: list[Student]) -> list[Student]:
    """Copy their files, and return the students whose files have changed.

    What a student has replaced or withdrawn is set aside. Other students' files stay.
    """
    folder, changed = key.folder / FOLDER, []
    owned = {path: named(path.relative_to(folder).parts) for path in folder.rglob("*")}
    before = {path: owner and owner.short for path, owner in owned.items()}
    for student in students:
        files = {kept(key, s.file): s.file.data for s in student.scripts if s.file.data}
        in_the_way = {parent for path in files for parent in path.parents}
        old = [
            path
            for path, owner in before.items()
            if path in files or path in in_the_way or owner in student.aliases
            if path.is_file()
        ]
        if old and {path.read_bytes() for path in old} != set(files.values()):
            changed.append(student)
        for path in (path for path in old if path.read_bytes() != files.get(path)):
            set_aside(path, key.folder / EARLIER / path.parent.relative_to(key.folder))
        for path, data in files.items():
            store(path, data, key.folder / EARLIER)
    return changed
