"""The copy of what was handed in, from which a homework can always be marked again."""

from pathlib import Path

from tools.course.key import Key
from tools.course.shelf import EARLIER, set_aside, store
from tools.marking.inbox import File
from tools.marking.owners import named
from tools.marking.students import Student

OLDER = "these files were replaced by newer ones, which are still kept. Is this an old download?"


def kept(key: Key, file: File) -> Path:
    """Where a file's copy is."""
    return key.submissions / file.path


def keep(key: Key, students: list[Student]) -> dict[Student, str]:
    """Copy their files, and say of each student whose files differ from the copies, how.

    What a student has replaced or withdrawn is set aside. Other students' files stay, and so do
    newer files if an old zip is marked again.
    """
    folder, changed = key.submissions, {}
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
            is_older = bool(files) and all(_was_replaced(key, *file) for file in files.items())
            changed[student] = OLDER if is_older else "new files"
            if is_older:
                continue
        for path in (path for path in old if path.read_bytes() != files.get(path)):
            set_aside(path, _earlier(key, path))
        for path, data in files.items():
            store(path, data, key.folder / EARLIER)
    return changed


def _earlier(key: Key, path: Path) -> Path:
    return key.folder / EARLIER / path.parent.relative_to(key.folder)


def _was_replaced(key: Key, path: Path, data: bytes) -> bool:
    return any(old.is_file() and old.read_bytes() == data for old in _earlier(key, path).glob("*"))
