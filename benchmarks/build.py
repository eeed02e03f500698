"""The build after an edit to one chapter, beside a build from nothing."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat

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
    """Both builds are of a copy of the project, with everything downloaded already."""
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        for source in (path for pattern in SOURCES for path in root.glob(pattern)):
            (shutil.copytree if source.is_dir() else shutil.copy)(source, copy / source.name)
        for folder in DOWNLOADS:
            (copy / folder).symlink_to(root / folder)
        full = seconds(lambda: _build(copy))
        notebook = nbformat.read(copy / chapter, as_version=4)
        notebook.cells.append(nbformat.v4.new_markdown_cell("One more formula: $x^2$."))
        nbformat.write(notebook, copy / chapter)
        yield Row(f"Rebuild after editing {chapter}", seconds(lambda: _build(copy)), full, target=5)


def _build(folder: Path) -> None:
    command = [str(Path(sys.executable).with_name("jupyter-book")), "build", "-W", "."]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
