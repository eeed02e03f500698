"""Fill the site's ``_static/live`` folder. Each address changes when the file behind it does."""

import json
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from livebook.figure import palette
from livebook.paths import CACHE, PACKAGE, STATIC
from livebook.python import archives, bytecode
from livebook.site import node

PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]
IN_PACKAGE = re.compile(r".*node_modules/((?:@[^/]+/)?[^/]+)/")
Files = dict[str, bytes]


@dataclass(frozen=True)
class Assets:
    """Addresses from ``_static``."""

    #: The folders of the bundled scripts and styles, and of Pyodide.
    scripts: str
    pyodide: str
    stdlib: str
    archives: list[str]
    #: The bytes that the worker fetches, which leaves out the modules that it imports.
    size: int
    #: The modules of the bundle that a slider or a question needs before it can answer.
    first: list[str]


def write(static: Path, replaced: Files) -> Assets:
    """Write all that the pages load, in place of whatever an earlier build left.

    ``replaced`` has the modules that a course withholds. They hold checks, which no page loads as
    it starts, so they have no bytecode.
    """
    bundled, libraries, first = _bundle()
    scripts, pyodide = f"live/{archives.digest(bundled)}/", f"live/npm/{node.versioned('pyodide')}/"
    wheels, own = _by_content(archives.libraries()), archives.own_code()
    compiled, (stdlib, stdlib_data) = map(_by_content, bytecode.compiled(wheels, own))
    packages = _under("live/", dict([wheels, archives.own_archive(own | replaced), compiled]))
    runtime = {name: (node.PACKAGES / "pyodide" / name).read_bytes() for name in PYODIDE}
    python = _under(pyodide, runtime) | packages | {f"live/{stdlib}": stdlib_data}
    shutil.rmtree(static / "live", ignore_errors=True)
    for name, data in (_under(scripts, bundled) | python | _licences(libraries)).items():
        (static / name).parent.mkdir(parents=True, exist_ok=True)
        (static / name).write_bytes(data)
    size = sum(len(data) for name, data in python.items() if not name.endswith(".mjs"))
    return Assets(scripts, pyodide, f"live/{stdlib}", list(packages), size, first)


def _bundle() -> tuple[Files, set[str], list[str]]:
    """What esbuild makes of ``static``, its npm packages, and `Assets.first`."""
    script = PACKAGE / "site/bundle.mjs"
    CACHE.mkdir(exist_ok=True)
    # Source maps name their sources from this folder, so it is always as deep in the project.
    with tempfile.TemporaryDirectory(dir=CACHE) as folder:
        report = json.loads(node.run("bundle the page's scripts", "node", script, STATIC, folder))
        bundled = _contents(Path(folder))
    bundled["styles.css"] += palette.css().encode()
    libraries = {found[1] for found in map(IN_PACKAGE.match, report["inputs"]) if found}
    return bundled, libraries, report["first"]


def _licences(libraries: set[str]) -> Files:
    """Pyodide's package comes without its own licence, and without that of the Python inside it."""
    return _under("licences/pyodide/", _contents(PACKAGE / "python/licences")) | {
        f"licences/{name}/{file.name}": file.read_bytes()
        for name in libraries
        for pattern in ("LICEN[CS]E*", "Copyright")
        for file in (node.PACKAGES / name).glob(pattern)
    }


def _by_content(archive: bytecode.Archive) -> bytecode.Archive:
    """``.cache`` names an archive by its recipe, which on another day may give other bytes."""
    name, data = archive
    return f"{name.partition('-')[0]}-{archives.digest({'': data})}.zip", data


def _contents(folder: Path) -> Files:
    return {name: path.read_bytes() for name, path in archives.files_in(folder).items()}


def _under(folder: str, files: Files) -> Files:
    return {folder + name: data for name, data in files.items()}
