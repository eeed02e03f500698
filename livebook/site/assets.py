"""Fill the site's ``_static/live`` folder. Each address changes when the file behind it does."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from sphinx.errors import ExtensionError
from sphinx.util import logging

from livebook.python import archives, bytecode
from livebook.site import vendor

LOG = logging.getLogger(__name__)
#: Pyodide's own download, near enough for a progress bar.
PYODIDE_BYTES = 12_300_000
NPM = "live/npm/"
#: All the style sheets of ``static``, in one request.
STYLES = "styles.css"


@dataclass(frozen=True)
class Assets:
    """Addresses, from ``_static`` unless they name a host; ``size`` is Python's, in bytes."""

    scripts: str
    vendor: str
    archives: list[str]
    stdlib: str | None
    size: int

    @property
    def local(self) -> bool:
        """Whether npm was there, so that the site holds all that it needs."""
        return self.vendor != vendor.CDN


def write(static: Path) -> Assets:
    """Write all that the pages load, in place of whatever an earlier build left."""
    own = {n: path.read_bytes() for n, path in archives.files_in(archives.HERE / "static").items()}
    scripts = f"live/{archives.digest(own)}/"
    contents = {scripts + n: data for n, data in own.items() if not n.endswith((".d.ts", ".css"))}
    sheets = sorted((n for n in own if n.endswith(".css")), key=lambda n: not n.startswith("text"))
    contents[scripts + STYLES] = b"\n".join(own[name] for name in sheets)
    packages = dict([_by_content(_libraries()), archives.own_code()])
    stdlib = None
    if obstacle := vendor.install():
        base = vendor.CDN
        LOG.info(
            f"{obstacle}, so pages will load Pyodide, Plot, KaTeX and CodeMirror from {base}. "
            "Formulas are not checked, and the book will not work offline."
        )
    else:
        base = NPM
        contents |= {base + name: path.read_bytes() for name, path in vendor.files().items()}
        if compiled := _bytecode(packages):
            (bytecode_name, bytecode_data), (stdlib_name, stdlib_data) = map(_by_content, compiled)
            packages[bytecode_name] = bytecode_data
            stdlib = f"live/{stdlib_name}"
            contents[stdlib] = stdlib_data
    python = {f"live/{name}": data for name, data in packages.items()}
    contents |= python
    shutil.rmtree(static / "live", ignore_errors=True)
    for name, data in contents.items():
        (static / name).parent.mkdir(parents=True, exist_ok=True)
        (static / name).write_bytes(data)
    size = PYODIDE_BYTES + sum(map(len, python.values()))
    return Assets(scripts, base, list(python), stdlib, size)


def _by_content(archive: bytecode.Archive) -> bytecode.Archive:
    """``.cache`` names an archive by its recipe, which on another day may give other bytes."""
    name, data = archive
    return f"{name.partition('-')[0]}-{archives.digest({'': data})}.zip", data


def _libraries() -> tuple[str, bytes]:
    try:
        return archives.libraries()
    except subprocess.CalledProcessError as error:
        wheels = " and ".join(archives.WHEELS)
        message = f"pip could not fetch {wheels} for the browser. It said:\n{error.stderr}"
        raise ExtensionError(message) from None


def _bytecode(packages: dict[str, bytes]) -> tuple[bytecode.Archive, bytecode.Archive] | None:
    try:
        return bytecode.compiled(packages)
    except (OSError, subprocess.CalledProcessError) as error:
        reason = (getattr(error, "stderr", None) or str(error))[-1000:]
        LOG.info(f"Node could not compile the pages' Python, so they will start slower:\n{reason}")
        return None
