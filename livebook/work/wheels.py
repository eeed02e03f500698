"""The package as wheels on the site, for the notebooks that readers take home.

pip leaves an installed package alone if a wheel has the same version, so the version must change
with the package. But a wheel's version is part of its address, and a downloaded notebook needs an
address that lasts. So there are two wheels, and a page that links to the one that changes.
"""

import shutil
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from hatchling.builders.wheel import WheelBuilder

from livebook.course.checks import Checks, published_checks
from livebook.model import Book
from livebook.paths import ROOT
from livebook.python import archives

#: Readers' notebooks name these two addresses. Never change them, even for a new release.
LASTING_VERSION = "0.1.0"
LASTING = f"_static/kernellab-{LASTING_VERSION}-py3-none-any.whl"
INDEX = "_static/wheels/index.html"


def write(site: Path, project: Path = ROOT, checks: Checks | None = None) -> None:
    """Build both wheels of the package in ``project``, in place of those that ``site`` has."""
    index = site / INDEX
    shutil.rmtree(index.parent, ignore_errors=True)
    with _published(project, checks or Checks()) as source:
        wheel = _build(source, (site / LASTING).parent, LASTING_VERSION)
        edition = archives.digest({"": wheel.read_bytes()})  # hatchling's builds are reproducible
        version = f"{_settings(source)['project']['version']}+{edition}"
        name = _build(source, index.parent, version).name
    link = f'<a href="{quote(name)}">{name}</a>'
    index.write_text(f"<!doctype html>\n<title>kernellab</title>\n{link}\n", "utf-8")


def lasting(folder: Path, book: Book) -> Path:
    """Write into ``folder`` the wheel whose name never changes, as the course publishes it."""
    with _published(ROOT, published_checks(book.course)) as source:
        return _build(source, folder, LASTING_VERSION)


@contextmanager
def _published(project: Path, checks: Checks) -> Iterator[Path]:
    """A copy of the package's project, with the course's checks in the place of the book's."""
    package = [f"kernellab/{name}" for name in archives.files_in(project / "kernellab")]
    with tempfile.TemporaryDirectory() as folder:
        for name in ["pyproject.toml", "README.md", "LICENSE", *package]:
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(checks.modules.get(name) or (project / name).read_bytes())
        yield Path(folder)


def _settings(project: Path) -> dict[str, Any]:
    return tomllib.loads((project / "pyproject.toml").read_text("utf-8"))


def _build(project: Path, folder: Path, version: str) -> Path:
    config = _settings(project)
    config["project"]["version"] = version
    builder = WheelBuilder(str(project), config=config)
    (path,) = builder.build(directory=str(folder.absolute()), versions=["standard"])
    return Path(path)
