"""The verdict on one answer: nbgrader runs it in a new kernel, and its results are judged here."""

import json
import pkgutil
import tempfile
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.preprocessors import Execute

from kernellab import exercises
from kernellab.exercises import Exercise, Verdict
from tools.marking import sitting

CHAPTER_CHECKS = [
    module.name
    for module in pkgutil.iter_modules(exercises.__path__)
    if module.name not in ("answers", "checker", "goals", "judge")
]
PREPARE = (
    f"import runpy as _runpy\n"
    f"_hand_in = _runpy.run_path({sitting.__file__!r})['prepare']({CHAPTER_CHECKS!r})"
)
NOT_ATTEMPTED = Verdict(False, "not attempted")


def grade(program: list[str], function: str, exercise: Exercise, seconds: int) -> Verdict:
    """Run the student's cells, then ``function`` on the cases; each may take ``seconds``."""
    notebook = new_notebook(cells=[new_code_cell(PREPARE), *map(new_code_cell, program)])
    notebook.cells.append(new_code_cell(f"_hand_in({function})"))
    runner = Execute(
        kernel_name="python3",
        timeout_func=lambda cell: 120 if cell.source == PREPARE else seconds,
        raise_on_iopub_timeout=False,
        shutdown_kernel="immediate",
        extra_arguments=["--HistoryManager.enabled=False", "--log-level=CRITICAL"],
    )
    runner.log.disabled = True
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        Path(folder, "cases").write_bytes(cloudpickle.dumps(exercise.cases))
        try:
            runner.preprocess(notebook, {"metadata": {"path": folder}})
        except (DeadKernelError, CellTimeoutError):
            return Verdict(False, "it stopped Python")
        if faults := _errors(notebook.cells[:1], seconds):
            raise RuntimeError(f"Marking cannot start in the python3 kernel: {faults[0]}")
        try:
            results = [_restored(r) for r in json.loads(Path(folder, "results").read_bytes())]
        except (OSError, ValueError, LookupError, TypeError):
            return Verdict(False, (_errors(notebook.cells, seconds) or ["it gave no result"])[0])
    if len(results) != len(exercise.cases):
        return NOT_ATTEMPTED
    verdict = exercise.judge(results)
    return Verdict(verdict.passed, verdict.message.removeprefix("Not yet. "))


def _restored(result: Any) -> Any:
    if not isinstance(result, dict):
        return result
    array = np.array(result["real"], np.complex128)
    array.imag = result["imag"]
    return tuple(array) if result["tuple"] else array


def _errors(cells: list[NotebookNode], seconds: int) -> list[str]:
    errors = [out for cell in cells for out in cell.outputs if out.output_type == "error"]
    return [
        f"it ran for more than {seconds} s"
        if error.ename in ("CellTimeoutError", "KeyboardInterrupt")
        else " ".join(f"{error.ename}: {error.evalue}".split())[:200]
        for error in errors
    ]
