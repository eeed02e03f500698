"""A build from nothing, beside one that used a single core; and builds after an edit."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
import yaml

from benchmarks.earlier import COMMIT, checked_out
from benchmarks.timing import Row, seconds
from livebook.course.plan import FILE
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
        yield _course_changed(copy, root, full)


def _course_changed(copy: Path, root: Path, full: float) -> Row:
    """The example course gets another title, another order, and another chapter withheld."""
    shutil.copytree(root / "course/example", copy / "course")
    _build(copy)
    course = yaml.safe_load((copy / FILE).read_bytes())
    course["title"] += ", revised"
    course["chapters"].reverse()
    course["withhold"]["05-ridge"] = "always"
    (copy / FILE).write_text(yaml.safe_dump(course))
    return Row(f"Rebuild after a change to {FILE}", seconds(lambda: _build(copy)), full, target=4)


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
