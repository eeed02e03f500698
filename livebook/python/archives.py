"""The Python that a page downloads, as two archives named after their contents."""

import hashlib
import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath

from sphinx.errors import ExtensionError

import kernellab
from livebook.paths import CACHE, PACKAGE

#: These must suit the version of Pyodide in package.json. numpy deletes a release candidate some
#: time after the release, so either will do.
WHEELS = ["numpy>=2.6.0rc1,<=2.6.0", "contourpy==1.4.0"]
TARGET = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
#: Nothing that runs reads these, and they are half of the download.
UNUSED_FOLDERS = {"tests", "include", "_examples"}
UNUSED_SUFFIXES = {".pyi", ".a", ".pxd"}


def files_in(folder: Path) -> dict[str, Path]:
    """Every file under ``folder`` by its relative path, except caches and hidden files."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        name.as_posix(): path
        for name, path in found.items()
        if not any(part == "__pycache__" or part.startswith(".") for part in name.parts)
    }


def kernellab_files() -> dict[str, Path]:
    """The code and data of the ``kernellab`` that the notebooks import."""
    return files_in(Path(kernellab.__file__).parent)


def digest(contents: Mapping[str, bytes]) -> str:
    """A short name that changes when any name or content does."""
    return hashlib.sha256(repr(sorted(contents.items())).encode()).hexdigest()[:12]


def own_code() -> dict[str, bytes]:
    """The files of ``kernellab`` and of the worker's Python."""
    folders = {"kernellab": kernellab_files(), "livebook/worker": files_in(PACKAGE / "worker")}
    return {
        f"{folder}/{name}": path.read_bytes()
        for folder, files in folders.items()
        for name, path in files.items()
    }


def own_archive(contents: Mapping[str, bytes]) -> tuple[str, bytes]:
    """The name and bytes of an archive of such files."""
    return f"kernellab-{digest(contents)}.zip", _zipped(contents)


def libraries() -> tuple[str, bytes]:
    """The same for the WebAssembly wheels, with their licences. pip fetches them only once."""
    recipe = repr([WHEELS, TARGET, sorted(UNUSED_FOLDERS | UNUSED_SUFFIXES)])
    return cached(f"libraries-{digest({recipe: b''})}.zip", _fetch_libraries)


def cached(name: str, contents: Callable[[], Mapping[str, bytes]]) -> tuple[str, bytes]:
    """The name and bytes of an archive in ``.cache``, made from ``contents()`` if it is missing."""
    kept = CACHE / name
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            whole = Path(folder, name)
            whole.write_bytes(_zipped(contents()))
            whole.replace(kept)  # so that an interrupted build leaves no half of a file
    return name, kept.read_bytes()


def download_wheels(folder: Path) -> list[Path]:
    """Fetch the WebAssembly wheels into ``folder``."""
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", *TARGET]
    done = subprocess.run([*pip, "--dest", folder, *WHEELS], capture_output=True, text=True)
    if done.returncode:
        wheels = " and ".join(WHEELS)
        raise ExtensionError(f"pip could not fetch {wheels} for the page. It said:\n{done.stderr}")
    return sorted(folder.glob("*.whl"))


def _fetch_libraries() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        return _needed(download_wheels(Path(folder)))


def _needed(wheels: list[Path]) -> dict[str, bytes]:
    contents = {}
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                path = PurePosixPath(name)
                unused = UNUSED_FOLDERS & set(path.parts) or path.suffix in UNUSED_SUFFIXES
                if not name.endswith("/") and (".dist-info/" in name or not unused):
                    contents[name] = archive.read(name)
    return contents


def _zipped(contents: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
