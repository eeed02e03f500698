"""Whose a file is, by its name: as Moodle or Canvas writes it, or as a lecturer keeps a folder."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from tools.marking.inbox import File

MOODLE = re.compile(r"(?P<name>[^_]+)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_.*)?")
CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)|(?P<name>.+?)(?:_LATE)?_(?P<id>\d+))"
    r"_(?:\d+_.+|text\.html|link\.html)"
)
#: What a browser or Jupyter adds to the name of a second copy.
COPY = re.compile(r"(?: ?\(\d\)|-Copy\d+|-checkpoint| - Copy| copy)+$")
#: Any other dot may be part of a name, as in a login.
SUFFIX = re.compile(r"(?:\.(?:ipynb|py|zip|pdf|txt|json|html|md|docx?|jpe?g|png|heic))+$", re.I)
System = Literal["Moodle", "Canvas", ""]


@dataclass(frozen=True)
class Owner:
    """A student or a group. With no ``system``, the name is a path without its suffix."""

    name: str
    system: System = ""
    id: str = ""

    @property
    def short(self) -> str:
        """What outlasts a move to another folder, or the end of anonymous marking."""
        return f"{self.system} {self.id}" if self.system else self.name.rpartition("/")[2]

    @property
    def full(self) -> str:
        """What tells it from any other."""
        return f"{self.short} {self.name}" if self.system else self.name


def owners(authors: Mapping[File, str], usual: set[str]) -> dict[File, Owner]:
    """``authors`` has the name that each file gives. A ``usual`` stem is that of a notebook as it
    is handed out.

    A plain folder is one student's only on evidence: two rows for one student are seen, while one
    row for two is not.
    """
    within = defaultdict(list)
    for file in authors:
        for folder in file.path.parents[:-1]:
            within[folder].append(file)

    def is_personal(folder: PurePosixPath) -> bool:
        files = within[folder]
        signed = _signatures(files, authors)
        notebooks = [file.path for file in files if file.path.suffix.lower() == ".ipynb"]
        stems = {(path.parent, _stem(path)) for path in notebooks}
        if len(signed) > 1 or len({parent for parent, stem in stems if stem in usual}) > 1:
            return False
        if any(words(_stem(folder)) & name for name in signed):
            return True
        is_own = [stem in usual or folder.suffix.lower() == ".zip" for _, stem in stems]
        return len(stems) == 1 and is_own[0] and len({file.path.parent for file in files}) == 1

    def plain(file: File) -> Owner:
        path = next(filter(is_personal, reversed(file.path.parents[:-1])), None)
        path = path or file.wrapper or file.path
        if path in within and path.suffix.lower() != ".zip":
            return Owner(str(path))
        # Everybody's file has the usual name, so "homework (1)" may well be another student's.
        stem = SUFFIX.sub("", path.name) if _stem(path) in usual else _stem(path)
        return Owner(str(path.parent / stem))

    found = {file: named(file.path.parts) for file in authors}
    claimed = defaultdict(list)
    for file, owner in found.items():
        claimed[owner].append(file)
    for owner, files in claimed.items():
        # A lecturer's week_1_2027_ann.ipynb looks like Canvas's, which numbers each file anew.
        if owner and owner.system == "Canvas":
            names = set(map(on_canvas, files))
            numbers = {re.sub(rf"(_{owner.id}_\d+)_.*", r"\1", name) for name in names}
            if len(numbers) < len(names) or len(_signatures(files, authors)) > 1:
                found |= dict.fromkeys(files)
    return {file: owner or plain(file) for file, owner in found.items()}


def _signatures(files: list[File], authors: Mapping[File, str]) -> set[frozenset[str]]:
    return {frozenset(words(authors[file])) for file in files} - {frozenset()}


def on_canvas(file: File) -> str:
    """The name that Canvas gave it, or the zip that held it; or nothing."""
    return next(filter(CANVAS.fullmatch, file.path.parts), "")


def words(name: str) -> set[str]:
    """Those of a name, in any order, case and accents."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return set(re.findall(r"[^\W_]+", bare.casefold()))


def named(parts: Sequence[str]) -> Owner | None:
    """By Moodle or Canvas. A path's outermost part counts, since a student chooses those within."""
    for part in parts:
        if found := MOODLE.fullmatch(part):
            return Owner(found["name"], "Moodle", found["id"])
        if found := CANVAS.fullmatch(part):
            return Owner(found["name"] or "anon", "Canvas", found["id"] or found["anonymous"])
    return None


def _stem(path: PurePosixPath) -> str:
    return COPY.sub("", SUFFIX.sub("", path.name)) or path.name
