"""Run the notebooks that a build is about to read, several at once. myst-nb runs one at a time."""

import os
from functools import partial
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from kernellab.workbench.shortcut import NO_PROGRESS
from livebook.paths import PACKAGE
from livebook.python.archives import kernellab_files
from livebook.site.jobs import JOBS

KIND = "running notebooks"
#: The files that shape a notebook's outputs, beside those of ``kernellab``.
HOOKS = ["cell/running.py", "figure/kernel.py", "worker/describe.py"]
KERNEL = [
    "--ext=livebook.figure.kernel",
    "--InteractiveShellApp.reraise_ipython_extension_failures=True",
    "--HistoryManager.enabled=False",  # kernels that run together would lock each other out of it
    "--log-level=ERROR",
]


class NotebookError(SphinxError):
    """A cell failed."""

    category = "Notebook error"


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("env-before-read-docs", _start)
    app.connect("source-read", _hand_over)


def _start(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    for docname in docnames:
        path = Path(env.doc2path(docname))
        if path.suffix == ".ipynb" and app.config.nb_execution_mode == "force":
            JOBS[app].add(KIND, docname, partial(_run, path, app.config.nb_execution_timeout))


def _hand_over(app: Sphinx, docname: str, source: list[str]) -> None:
    """Give myst-nb the notebook with its new outputs, in place of the file."""
    if executed := JOBS[app].wait(KIND, docname):
        source[0] = executed
        for file in [*kernellab_files().values(), *map(PACKAGE.joinpath, HOOKS)]:
            app.env.note_dependency(str(file))


def _run(path: Path, seconds: int) -> str:
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        timeout=seconds,
        record_timing=False,
        extra_arguments=KERNEL,
        resources={"metadata": {"path": path.parent}},
    )
    try:
        client.execute(env=os.environ | {NO_PROGRESS: "1"})
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise NotebookError(f"{path} could not be run. {error}") from None
    notebook.metadata.setdefault("mystnb", {})["execution_mode"] = "off"
    return str(nbformat.writes(notebook))
