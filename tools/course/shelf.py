"""Where a lecturer's files are kept, so that neither a later run nor ``make clean`` loses one.

``make clean`` runs this outside the environment, so it uses the standard library alone.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from livebook.paths import BUILD, PRIVATE, ROOT

KEY = "key.json"
#: In a homework's folder, for whatever a run replaces.
EARLIER = "earlier"
#: What `name_for` gives.
UNNAMED = re.compile(r"homework-[0-9a-f]{6}")
#: Files of ``_build`` in which a lecturer may well type.
TYPED_IN = ["marks*.csv", "grades.csv", "answers*.ipynb", "feedback/*.ipynb"]


@dataclass(frozen=True)
class Shelf:
    """The folders of the project in ``home``."""

    home: Path = ROOT

    @property
    def build(self) -> Path:
        """For what can be made again."""
        return self.home / BUILD.relative_to(ROOT)

    @property
    def private(self) -> Path:
        """It has a folder for each homework."""
        return self.home / PRIVATE.relative_to(ROOT)

    @property
    def rescued(self) -> Path:
        """For files of ``_build`` that have been edited. No homework's name begins like this."""
        return self.private / "_from-build"

    @property
    def _written(self) -> Path:
        return self.build / ".written"

    def shown(self, path: Path) -> str:
        """A path, for a message."""
        return path.relative_to(self.home).as_posix()

    def write(self, files: Mapping[str, bytes]) -> None:
        """Put ``files`` in ``_build``, and note how they were before anybody edited them."""
        self.rescue()
        for name, data in files.items():
            (self.build / name).parent.mkdir(parents=True, exist_ok=True)
            (self.build / name).write_bytes(data)
        self._written.write_text("\n".join(map(digest, files.values())))

    def rescue(self) -> None:
        """Move out of ``_build`` all that could not be made again."""
        written = self._written.read_text().split() if self._written.exists() else []
        for path in sorted(path for name in TYPED_IN for path in self.build.glob(name)):
            if digest(path.read_bytes()) not in written:
                kept = set_aside(path, self.rescued)
                print(f"{self.shown(path)} may hold your edits. It is now {self.shown(kept)}.")
        if (old := self.build / "homework-key.json").exists():  # where a9da2a3 put it
            kept = self.private / name_for(old.read_text("utf-8")) / KEY
            store(kept, old.read_bytes())
            old.unlink()
            print(f"{self.shown(old)} is now {self.shown(kept)}.")


def digest(data: object) -> str:
    """A short name for some bytes, or for anything that JSON can hold."""
    return hashlib.sha256(
        data if isinstance(data, bytes) else json.dumps(data).encode()
    ).hexdigest()[:12]


def name_for(contents: object) -> str:
    """The name of a homework that was given none."""
    return f"homework-{digest(contents)[:6]}"


def store(path: Path, data: bytes, earlier: Path | None = None) -> None:
    """Write a file whole or not at all. One that differs from it is first set aside."""
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    (new := path.with_name(f".{path.name}.new")).write_bytes(data)
    if path.exists():
        set_aside(path, earlier or path.parent / EARLIER)
    new.replace(path)


def set_aside(path: Path, folder: Path) -> Path:
    """Move a file to ``folder``, with its time in its name."""
    folder.mkdir(parents=True, exist_ok=True)
    when = datetime.fromtimestamp(path.stat().st_mtime).strftime("%Y-%m-%d-%H%M%S")
    names = (folder / f"{path.stem}-{when}{f'-{n}' * (n > 1)}{path.suffix}" for n in count(1))
    return Path(shutil.move(path, next(name for name in names if not name.exists())))
