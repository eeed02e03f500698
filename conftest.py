"""What every test and notebook needs. nbval compares only what is stored."""

import os

import pytest

from kernellab.workbench.shortcut import NO_PROGRESS
from livebook.course.plan import FILE, IGNORED
from livebook.paths import ROOT

# The workers of pytest-xdist and the notebooks' kernels inherit these. Each has one core.
os.environ |= {NO_PROGRESS: "1", "OMP_NUM_THREADS": "1"}
# The tests are of the book, whatever course this clone teaches from it.
os.environ[IGNORED] = str((ROOT / FILE).resolve())


def pytest_collectstart(collector: pytest.Collector) -> None:
    """Add HTML, which is only a copy of a picture, to the kinds of output that nbval skips."""
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)  # type: ignore[attr-defined]
