"""A build from nothing, beside one that used a single core; and the build after an edit."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat

from benchmarks.earlier import COMMIT, checked_out
from benchmarks.timing import Row, seconds
from livebook.paths import ROOT

SOURCES = [
    "book",
    "livebook",
    "kernellab",
    "*.yml",
    "*.json",
    "pyproject.toml",
    "README.md",
    "LICENSE",
]
DOWNLOADS = ["node_modules", ".cache"]


def rows(root: Path = ROOT, chapter: str = "book/07-svm.ipynb") -> Iterator[Row]:
    """Each build is of a copy of the project, with everything downloaded already."""
    earlier = _earlier_build()
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        for source in (path for pattern in SOURCES for path in root.glob(pattern)):
            (shutil.copytree if source.is_dir() else shutil.copy)(source, copy / source.name)
        for folder in DOWNLOADS:
            (copy / folder).symlink_to(root / folder)
        full = seconds(lambda: _build(copy))
        yield Row(f"Clean build, beside {COMMIT}'s", full, earlier, target=1 / 0.6)
        notebook = nbformat.read(copy / chapter, as_version=4)
        notebook.cells.append(nbformat.v4.new_markdown_cell("One more formula: $x^2$."))
        nbformat.write(notebook, copy / chapter)
        yield Row(f"Rebuild after editing {chapter}", seconds(lambda: _build(copy)), full, target=5)


def _earlier_build() -> float:
    with checked_out() as copy:
        own = os.pathsep.join(map(str, [copy, copy / "book/_ext"]))  # ahead of today's packages
        _build(copy, PYTHONPATH=own)  # for its downloads
        shutil.rmtree(copy / "_build")
        return seconds(lambda: _build(copy, PYTHONPATH=own))


def _build(folder: Path, **settings: str) -> None:
    command = [str(Path(sys.executable).with_name("jupyter-book")), "build", "-W", "."]
    environment = os.environ | settings
    subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.DEVNULL)
