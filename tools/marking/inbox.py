"""The files that were handed in, from a folder or a zip, with the zips among them opened."""

import io
import re
import time
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from livebook.model import Refusal
from tools.course.shelf import digest

MB = 10**6
MOST_BYTES, LARGEST_FILE, MOST_FILES = 1000 * MB, 100 * MB, 10_000
#: A folder may hold the class's zip, and that a student's.
DEEPEST = 2
JUNK = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.S)


@dataclass(frozen=True, eq=False)
class File:
    """In its ``path``, a zip counts as a folder. One with a ``fault`` was not read."""

    path: PurePosixPath
    data: bytes
    #: When it was last changed, from the year to the second.
    when: tuple[int, ...]
    fault: str = ""
    #: The zip, if it held nothing else.
    wrapper: PurePosixPath | None = None

    @property
    def name(self) -> str:
        """What the lecturer sees."""
        return str(self.wrapper or self.path)


class Inbox:
    """Reads within the limits. Nothing is unpacked to a disk, so no name can lead anywhere."""

    def __init__(self, source: Path) -> None:
        self._bytes = self._count = 0
        if source.is_dir():
            self.files = list(self._folder(source))
        elif not source.is_file():
            raise Refusal(f"There is no folder and no zip {source}.")
        elif source.suffix.lower() in (".ipynb", ".py"):
            self.files = list(self._file(source, PurePosixPath(source.name)))
        else:
            try:
                self.files = list(self._zip(source, PurePosixPath(), 1))
            except Refusal as fault:
                raise Refusal(f"{source} is refused: {fault}.") from None
        if not self.files:
            raise Refusal(f"There are no files in {source}.")

    def _folder(self, folder: Path) -> Iterator[File]:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder)
            if (path.is_file() or path.is_symlink()) and not _is_junk(name.parts):
                yield from self._file(path, _tidy(name.parts))

    def _file(self, path: Path, name: PurePosixPath) -> Iterator[File]:
        about = path.lstat()
        when = time.localtime(about.st_mtime)[:6]
        if path.is_symlink():
            yield File(name, b"", when, "it is a link, and no file")
        elif name.suffix.lower() == ".zip":
            yield from self._inner(path, File(name, b"", when), 1)
        elif about.st_size > LARGEST_FILE:
            yield File(name, b"", when, f"it is larger than {LARGEST_FILE // MB} MB")
        else:
            try:
                self._take(about.st_size, 1)
            except Refusal as fault:
                raise Refusal(f"The folder is refused: {fault}.") from None
            yield File(name, path.read_bytes(), when)

    def _inner(self, source: Path | io.BytesIO, outer: File, depth: int) -> list[File]:
        """One student's bad zip must not stop the class's marking."""
        taken = self._bytes, self._count
        try:
            if not (files := list(self._zip(source, outer.path, depth))):
                raise Refusal("it is empty")
        except Refusal as fault:
            self._bytes, self._count = taken
            return [replace(outer, fault=f"the zip is refused: {fault}")]
        return files if len(files) > 1 else [replace(files[0], wrapper=outer.path)]

    def _zip(self, source: Path | io.BytesIO, folder: PurePosixPath, depth: int) -> Iterator[File]:
        try:
            with zipfile.ZipFile(source) as archive:
                members = self._members(archive)
                files = [
                    File(
                        folder / name,
                        archive.open(member).read(member.file_size + 1),
                        member.date_time,
                    )
                    for name, member in members.items()
                ]
        except Refusal:
            raise
        except Exception as error:  # what is raised depends on where the damage is
            raise Refusal(f"it is damaged, or not a zip ({error})") from None
        for file in files:
            if file.path.suffix.lower() == ".zip" and depth < DEEPEST:
                yield from self._inner(io.BytesIO(file.data), file, depth + 1)
            else:
                yield file

    def _members(self, archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
        """Judged by the zip's table of contents, before anything is unpacked."""
        listed = archive.infolist()
        self._take(sum(member.file_size for member in listed), len(listed))
        members = {}
        for member in listed:
            name = member.filename.replace("\\", "/")
            parts = [part for part in name.split("/") if part not in ("", ".")]
            if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
                raise Refusal(f"the name {member.filename!r} climbs out of its folder")
            if member.file_size > LARGEST_FILE:
                raise Refusal(f"{member.filename!r} is larger than {LARGEST_FILE // MB} MB")
            if member.flag_bits & 1:
                raise Refusal("it needs a password")
            # Python can be told to stop at a member's stated size for these two alone.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refusal("it is packed in an unusual way; unpack it, and name the folder")
            if parts and not name.endswith("/") and not _is_junk(parts):
                if _tidy(parts) in members:
                    raise Refusal(f"it holds {member.filename!r} twice")
                members[_tidy(parts)] = member
        if both := members.keys() & {folder for path in members for folder in path.parents}:
            raise Refusal(f"it holds {str(min(both))!r} as a file and as a folder")
        return dict(sorted(members.items()))

    def _take(self, size: int, count: int) -> None:
        self._bytes, self._count = self._bytes + size, self._count + count
        if self._bytes > MOST_BYTES:
            raise Refusal(f"unpacked, the files come to more than {MOST_BYTES // MB:,} MB")
        if self._count > MOST_FILES:
            raise Refusal(f"there are more than {MOST_FILES:,} files")


def _is_junk(parts: Sequence[str]) -> bool:
    return any(JUNK.fullmatch(part) for part in parts)


def _tidy(parts: Sequence[str]) -> PurePosixPath:
    """A path that can be printed, and that a copy can be given."""
    if len(parts) > 12:
        parts = [*parts[:10], digest(list(parts)), parts[-1]]
    tidy = ["".join(sign if sign.isprintable() else "\ufffd" for sign in part) for part in parts]
    return PurePosixPath(*map(_short, tidy))


def _short(name: str) -> str:
    if len(name.encode()) <= 200:
        return name
    start = name.encode()[:150].decode(errors="ignore")
    return f"{start}-{digest(name)}{PurePosixPath(name).suffix[:8]}"
