"""The files that come from npm, at the versions in package-lock.json.

The site holds them as ``name@version/path``, as the CDN does, so only the base address differs.
"""

import json
import shutil
import subprocess
from functools import cache
from pathlib import Path

from livebook.python.archives import PROJECT

CDN = "https://cdn.jsdelivr.net/npm/"
INSTALLED = PROJECT / "node_modules"
#: Pyodide's package comes without its own licence, and without that of the Python inside it.
LICENCES = Path(__file__).parents[1] / "python/licences"

#: ES modules, for the page's import map.
MODULES = {
    "@codemirror/autocomplete": "dist/index.js",
    "@codemirror/commands": "dist/index.js",
    "@codemirror/lang-python": "dist/index.js",
    "@codemirror/language": "dist/index.js",
    "@codemirror/state": "dist/index.js",
    "@codemirror/streamparser": "dist/index.js",
    "@codemirror/view": "dist/index.js",
    "@lezer/common": "dist/index.js",
    "@lezer/highlight": "dist/index.js",
    "@lezer/lr": "dist/index.js",
    "@lezer/python": "dist/index.js",
    "@marijn/find-cluster-break": "src/index.js",
    "crelt": "index.js",
    "idb-keyval": "dist/index.js",
    "katex": "dist/katex.mjs",
    "style-mod": "src/style-mod.js",
    "w3c-keyname": "index.js",
}
WORKBOX = ["workbox-core", "workbox-routing", "workbox-strategies"]
ENTRIES = {
    "d3": "dist/d3.min.js",
    "@observablehq/plot": "dist/plot.umd.min.js",
    "pyodide": "pyodide.mjs",
    **{name: f"build/{name}.prod.js" for name in WORKBOX},
    **MODULES,
}
#: What those entries load in their turn.
EXTRAS = {
    "katex": ["dist/katex.min.css", "dist/fonts/*.woff2"],
    "pyodide": ["pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json"],
}


def entry(name: str) -> str:
    """The path of a package's main file, from the base address."""
    return path(name, ENTRIES[name])


def path(name: str, file: str) -> str:
    """The path of any file of a package, from the base address."""
    return f"{name}@{_version(name)}/{file}"


def install() -> str | None:
    """Bring node_modules up to date. If that cannot be done, say why."""
    if (npm := shutil.which("npm")) is None:
        return "npm was not found"
    if all(map(_is_installed, ENTRIES)):
        return None
    command = [npm, "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
    failed = subprocess.run(command, cwd=PROJECT, capture_output=True).returncode
    return "`npm ci` failed" if failed else None


def files() -> dict[str, Path]:
    """The installed files that the site needs, licences included, by their path in it."""
    return {
        path(name, file.relative_to(INSTALLED / name).as_posix()): file
        for name, main in ENTRIES.items()
        for pattern in [main, "LICEN[CS]E*", *EXTRAS.get(name, [])]
        for file in (INSTALLED / name).glob(pattern)
    } | {path("pyodide", file.name): file for file in LICENCES.iterdir()}


@cache
def _version(name: str) -> str:
    lock = json.loads((PROJECT / "package-lock.json").read_bytes())
    return str(lock["packages"][f"node_modules/{name}"]["version"])


def _is_installed(name: str) -> bool:
    about = INSTALLED / name / "package.json"
    return about.exists() and json.loads(about.read_bytes())["version"] == _version(name)
