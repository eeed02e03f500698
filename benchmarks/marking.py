"""Marking a class of 60, beside a class of 6."""

import io
import tempfile
from collections.abc import Iterator
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path

import nbformat

from benchmarks.timing import Row, compare
from livebook.model import read_book
from tools.homework import write_homework
from tools.marks import write_marks

EXERCISES = ["ex-rkhs-smallest-norm", "ex-ridge-predict", "ex-quadratic-features"]


def rows() -> Iterator[Row]:
    """At most 10 times the time."""
    with tempfile.TemporaryDirectory() as name, redirect_stderr(io.StringIO()):
        home = Path(name)
        homework, _ = write_homework(EXERCISES, home)
        large, small = (partial(write_marks, _class(homework, n), home) for n in (60, 6))
        row = compare("Marking 60 submissions, beside 6", large, small, target=0.1, rounds=3)
    yield row


def _class(homework: Path, size: int) -> Path:
    """Each answer is right, and differs from the others, so that each must be run."""
    (folder := homework.with_name(str(size))).mkdir()
    for student in range(size):
        notebook = nbformat.read(homework, 4)
        starters = [cell for cell in notebook.cells if "starter" in cell.metadata.get("tags", [])]
        for cell, label in zip(starters, EXERCISES, strict=True):
            solution = read_book().exercises[label].python("solution")
            cell.source = f"np.random.seed({student})\n{solution}"
        nbformat.write(notebook, folder / f"student-{student}.ipynb")
    return folder
