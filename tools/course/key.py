"""What marking must know of a homework. It holds the hidden cases, so students never get it."""

import io
import json
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import Mock

from kernellab.exercises import Exercise
from livebook.model import Refusal
from tools.course.code import python

KEY = "homework-key.json"


@dataclass
class Entry:
    """One exercise, with the cells ``handed`` out. A written one has no ``check``."""

    label: str
    heading: str
    points: float
    handed: list[str]
    function: str = ""
    check: str = ""

    def exercise(self) -> Exercise:
        """The cases and the reference, from the lecturer's or the book's own code."""
        exercise: Exercise = run_quietly(self.check, {})["exercise"]
        return exercise


def read_key(build: Path) -> list[Entry]:
    """The entries of the last homework."""
    if not (build / KEY).exists():
        raise Refusal("There is no homework to mark: run make homework as you did to set it.")
    return [Entry(**entry) for entry in json.loads((build / KEY).read_text("utf-8"))]


def run_quietly(code: str, variables: dict[str, Any]) -> dict[str, Any]:
    """Run trusted code among ``variables``, and return them. Its magics do nothing."""
    variables["get_ipython"] = Mock()
    with redirect_stdout(io.StringIO()):
        exec(python(code), variables)
    return variables
