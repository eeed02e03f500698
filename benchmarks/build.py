"""A build from nothing, beside one that used a single core; and the build after an edit."""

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

SOURCES = ["book", "livebook", "_config.yml", "_toc.yml"]


def rows(root: Path = ROOT, chapter: str = "book/07-svm.ipynb") -> Iterator[Row]:
    """Each build is of a copy of the project, with everything downloaded already."""
    earlier = _earlier_build()
    with tempfile.TemporaryDirectory() as name:
        copy = Path(name)
        for source in map(root.joinpath, SOURCES):
            (shutil.copytree if source.is_dir() else shutil.copy)(source, copy / source.name)
        full = seconds(lambda: _build(copy))
        yield Row(f"Clean build, beside {COMMIT}'s", full, earlier, target=1 / 0.6)
        notebook = nbformat.read(copy / chapter, as_version=4)
        notebook.cells.append(nbformat.v4.new_markdown_cell("One more formula: $x^2$."))
        nbformat.write(notebook, copy / chapter)
        yield Row(f"Rebuild after editing {chapter}", seconds(lambda: _build(copy)), full, target=5)


def _earlier_build() -> float:
    """In an environment of its own, which its first build makes."""
    with checked_out() as copy:
        _run(copy, "make", "html")
        _run(copy, "make", "clean")
        return seconds(lambda: _run(copy, "make", "html"))


def _build(folder: Path) -> None:
    _run(folder, Path(sys.executable).with_name("jupyter-book"), "build", "-W", ".")


def _run(folder: Path, *command: str | Path) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
