"""nbval compares only what is stored: no progress, and no HTML copy of a picture."""

import os

import pytest

from kernellab.workbench.shortcut import NO_PROGRESS

os.environ[NO_PROGRESS] = "1"  # the notebooks' kernels inherit it


def pytest_collectstart(collector: pytest.Collector) -> None:
    """Add HTML to the kinds of output that nbval skips."""
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)  # type: ignore[attr-defined]
