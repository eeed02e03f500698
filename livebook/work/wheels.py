"""The package as wheels on the site, for the notebooks that readers take home.

pip leaves an installed package alone if a wheel has the same version, so the version must change
with the package. But a wheel's version is part of its address, and a downloaded notebook needs an
address that lasts. So there are two wheels, and a page that links to the one that changes.
"""

import shutil
import tomllib
from pathlib import Path
from urllib.parse import quote

from hatchling.builders.wheel import WheelBuilder

from livebook.paths import ROOT
from livebook.python import archives

#: Readers' notebooks name these two addresses. Never change them, even for a new release.
LASTING_VERSION = "0.1.0"
LASTING = f"_static/kernellab-{LASTING_VERSION}-py3-none-any.whl"
INDEX = "_static/wheels/index.html"


def write(site: Path, project: Path = ROOT) -> None:
    """Build both wheels of the package in ``project``, in place of those that ``site`` has."""
    index = site / INDEX
    shutil.rmtree(index.parent, ignore_errors=True)
    settings = tomllib.loads((project / "pyproject.toml").read_text("utf-8"))

    def build(version: str, folder: Path) -> Path:
        config = settings | {"project": settings["project"] | {"version": version}}
        builder = WheelBuilder(str(project), config=config)
        (path,) = builder.build(directory=str(folder), versions=["standard"])
        return Path(path)

    lasting = build(LASTING_VERSION, (site / LASTING).parent)
    edition = archives.digest({"": lasting.read_bytes()})  # hatchling's builds are reproducible
    name = build(f"{settings['project']['version']}+{edition}", index.parent).name
    link = f'<a href="{quote(name)}">{name}</a>'
    index.write_text(f"<!doctype html>\n<title>kernellab</title>\n{link}\n", "utf-8")
