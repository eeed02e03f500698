"""Run the notebooks that a build is about to read, several at once. myst-nb runs one at a time."""

import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from kernellab.workbench.shortcut import NO_PROGRESS
from livebook.cell.hidden import blank_hidden
from livebook.notebook import Notebook, Refusal, read_notebook
from livebook.paths import PACKAGE
from livebook.python.archives import kernellab_files
from livebook.site.jobs import JOBS

KIND, KEPT = "running notebooks", "reading earlier outputs"
#: The files that shape a notebook's outputs, beside those of ``kernellab``.
HOOKS = ["cell/running.py", "cell/hidden.py", "figure/kernel.py", "worker/describe.py"]
KERNEL = [
    "--ext=livebook.figure.kernel",
    "--InteractiveShellApp.reraise_ipython_extension_failures=True",
    "--HistoryManager.enabled=False",  # kernels that run together would lock each other out of it
    "--log-level=ERROR",
]
EDITED: WeakKeyDictionary[Sphinx, set[str]] = WeakKeyDictionary()


class NotebookError(SphinxError):
    """A cell failed."""

    category = "Notebook error"


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("env-get-outdated", _note_edits)
    app.connect("env-before-read-docs", _start)
    app.connect("source-read", _hand_over)


def _note_edits(
    app: Sphinx, _: BuildEnvironment, added: set[str], changed: set[str], __: set[str]
) -> list[str]:
    """The front page is also read again for a change of the contents, and need not run for that."""
    EDITED[app] = added | changed
    return []


def _start(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    for docname in docnames:
        path = Path(env.doc2path(docname))
        if path.suffix == ".ipynb" and app.config.nb_execution_mode == "force":
            last = Path(env.mystnb_config.output_folder, f"{docname}.ipynb")  # type: ignore[attr-defined]
            if docname in EDITED[app] or not last.exists():
                JOBS[app].add(KIND, docname, partial(_run, path, app.config.nb_execution_timeout))
            else:
                JOBS[app].add(KEPT, docname, partial(last.read_text, "utf-8"))


def _hand_over(app: Sphinx, docname: str, source: list[str]) -> None:
    """Give myst-nb the notebook with its new outputs, in place of the file."""
    path = Path(app.env.doc2path(docname))
    if path.suffix == ".ipynb":
        with suppress(Refusal):  # those who need the model will say so
            read_notebook(path)  # which is kept, so it is parsed while the notebook still runs
    if executed := JOBS[app].wait(KIND, docname) or JOBS[app].wait(KEPT, docname):
        source[0] = executed
        for file in [*kernellab_files().values(), *map(PACKAGE.joinpath, HOOKS)]:
            app.env.note_dependency(str(file))
    elif path.suffix == ".ipynb" and "hidden" in source[0]:
        source[0] = nbformat.writes(_visible(path))
    elif "{code-cell}" in source[0] and path.suffix == ".md" and blank_hidden(Notebook(path).file):
        sys.exit(f"{path.name} has hidden cells. Make it an .ipynb file, with jupytext.")


def _visible(path: Path) -> nbformat.NotebookNode:
    notebook: nbformat.NotebookNode = nbformat.read(path, as_version=4)
    blank_hidden(notebook)
    return notebook


def _run(path: Path, seconds: int) -> str:
    notebook = _visible(path)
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
