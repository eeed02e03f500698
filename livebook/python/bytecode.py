"""Compile once, at the build, the modules that each page would otherwise compile as it starts.

Bytecode belongs to one version of Python, so the compiler is the pages' own Pyodide, run by Node.
"""

import io
import tempfile
import zipfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from livebook.python import archives
from livebook.site import node

NODE = """
import { loadPyodide } from "pyodide";
const [folder, program] = process.argv.slice(1);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", folder);
pyodide.runPython(program);
"""
#: Packages keep their source, for tracebacks and ``name??``. Each file of bytecode is tied to it by
#: a hash, because unpacking loses the times of files. In the standard library it takes its place.
PYTHON = """
import pathlib, py_compile, sys
sys.path.append("/build/packages")
import livebook.worker.server, numpy.random
from kernellab import *  # with the names that it loads only when they are used
loaded = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
loaded |= set(map(str, pathlib.Path("/build/packages/kernellab/figures").glob("*.py")))
by_hash = {"invalidation_mode": py_compile.PycInvalidationMode.CHECKED_HASH, "doraise": True}
for file in loaded:
    if file.endswith(".py") and file.startswith("/build/packages/"):
        py_compile.compile(file, **by_hash)
    elif file.endswith(".py") and ".zip/" in file:
        source = pathlib.Path("/build/stdlib", file.partition(".zip/")[2])
        if source.exists():
            py_compile.compile(str(source), f"{source}c", file, **by_hash)
            source.unlink()
"""
Archive = tuple[str, bytes]


def compiled(libraries: Archive, own: Mapping[str, bytes]) -> tuple[Archive, Archive]:
    """Bytecode to unpack beside the libraries and our own files, and a standard library."""
    recipe = archives.digest(
        {**own, "": repr([libraries[0], node.versioned("pyodide"), PYTHON]).encode()}
    )
    made = cache(lambda: _compile(dict([libraries, archives.own_archive(own)])))
    return (
        archives.cached(f"bytecode-{recipe}.zip", lambda: made()[0]),
        archives.cached(f"stdlib-{recipe}.zip", lambda: made()[1]),
    )


def _compile(packages: Mapping[str, bytes]) -> tuple[dict[str, bytes], dict[str, bytes]]:
    with tempfile.TemporaryDirectory() as folder:
        site, stdlib = Path(folder, "packages"), Path(folder, "stdlib")
        for data in packages.values():
            zipfile.ZipFile(io.BytesIO(data)).extractall(site)
        with zipfile.ZipFile(node.PACKAGES / "pyodide/python_stdlib.zip") as archive:
            archive.extractall(stdlib)
        arguments = ["--input-type=module", "--eval", NODE, folder, PYTHON]
        node.run("compile the pages' Python", "node", *arguments)
        return _read(site, "*.pyc"), _read(stdlib, "*")


def _read(folder: Path, pattern: str) -> dict[str, bytes]:
    files = filter(Path.is_file, sorted(folder.rglob(pattern)))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
