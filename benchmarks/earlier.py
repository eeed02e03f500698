"""The project at the commit that some rows take for their baseline."""

import io
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from livebook.paths import ROOT

#: No fit there checks its result, and its build uses one core.
COMMIT = "a9da2a3"


@contextmanager
def checked_out() -> Iterator[Path]:
    """A temporary folder with that commit's files."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", COMMIT], cwd=ROOT)
    with TemporaryDirectory() as folder:
        ZipFile(io.BytesIO(archive)).extractall(folder)
        yield Path(folder)
