"""What every test and notebook needs. nbval compares only what is stored."""

import os

import pytest

from kernellab.workbench.shortcut import NO_PROGRESS

# The workers of pytest-xdist and the notebooks' kernels inherit these. Each has one core.
os.environ |= {NO_PROGRESS: "1", "OMP_NUM_THREADS": "1"}


def pytest_collectstart(collector: pytest.Collector) -> None:
    """Add HTML, which is only a copy of a picture, to the kinds of output that nbval skips."""
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)  # type: ignore[attr-defined]
