"""Node, and the npm packages at the versions in package-lock.json."""

import json
import os
import shutil
import subprocess
import sys
import threading
from functools import cache
from typing import Any

from sphinx.errors import ExtensionError

from livebook.paths import CACHE, ROOT

PACKAGES = ROOT / "node_modules"
#: The oldest Node that will do, and the one that is fetched where there is none so new.
OLDEST, FETCHED = 20, "22.24.0"
OWN = CACHE / f"node-{FETCHED}"
#: A build's jobs may need Node at the same moment, and a second fetch would delete the first.
FINDING = threading.Lock()
#: It answers each line, a list of arguments, with a line.
ANSWERING = """
import { createInterface } from "node:readline";
for await (const line of createInterface({ input: process.stdin }))
  console.log(JSON.stringify(answer(...JSON.parse(line))));
"""


class Dialogue:
    """One Node process, whose ``script`` defines a function ``answer``. Close it after use."""

    def __init__(self, script: str, *arguments: object) -> None:
        options = ["--input-type=module", "--eval", script + ANSWERING, *arguments]
        self._node = start("node", *options, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, *arguments: object) -> Any:
        """What the function returns. Both ways it is JSON."""
        assert self._node.stdin
        assert self._node.stdout
        print(json.dumps(arguments), file=self._node.stdin, flush=True)
        return json.loads(self._node.stdout.readline())

    def close(self) -> None:
        """End the process."""
        self._node.communicate()


def start(program: str, *arguments: object, **options: Any) -> "subprocess.Popen[str]":
    """Start ``node`` or ``npm`` in the project's folder. ``options`` are those of ``Popen``."""
    with FINDING:
        path = _path()
    command = [shutil.which(program, path=path) or program, *map(str, arguments)]
    environment = os.environ | {"PATH": path}
    return subprocess.Popen(command, cwd=ROOT, env=environment, encoding="utf-8", **options)


def run(purpose: str, program: str, *arguments: object) -> str:
    """What the program prints. If it fails, the build stops, and says what it was for."""
    process = start(program, *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    printed, complaint = process.communicate()
    if process.returncode:
        raise ExtensionError(f"{program} could not {purpose}. It said:\n{complaint[-2000:]}")
    return printed


def install() -> None:
    """Bring node_modules up to date."""
    needed = {path: about for path, about in _locked().items() if not about.get("optional")}
    if any(_installed(path) != about["version"] for path, about in needed.items() if path):
        print("Fetching the npm packages of the page", flush=True)
        options = ["--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        run("fetch the page's libraries", "npm", "ci", *options)


def versioned(name: str) -> str:
    """An npm package as ``name@version``."""
    return f"{name}@{_locked()[f'node_modules/{name}']['version']}"


@cache
def _locked() -> dict[str, Any]:
    return dict(json.loads((ROOT / "package-lock.json").read_bytes())["packages"])


def _installed(path: str) -> str | None:
    about = ROOT / path / "package.json"
    return json.loads(about.read_bytes())["version"] if about.exists() else None


@cache
def _path() -> str:
    """A PATH with a Node that will do: this machine's, or else its makers' build, in ``.cache``."""
    usual, own = os.environ.get("PATH", ""), str(OWN / ("Scripts" if os.name == "nt" else "bin"))
    if _will_do(usual):
        return usual
    if not _will_do(own):
        print(f"Fetching Node {FETCHED}: this machine has no Node {OLDEST} or later", flush=True)
        shutil.rmtree(OWN, ignore_errors=True)
        command = [sys.executable, "-m", "nodeenv", "--prebuilt", f"--node={FETCHED}", str(OWN)]
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if not _will_do(own):
            raise ExtensionError(
                f"Node could not be fetched. Install Node {OLDEST} or later, with npm, or try "
                f"again with a network. nodeenv said:\n{done.stdout[-2000:]}"
            )
    return own + os.pathsep + usual


def _will_do(path: str) -> bool:
    node = shutil.which("node", path=path)
    if not (node and shutil.which("npm", path=path)):
        return False
    command = [node, "--print", "parseInt(process.versions.node)"]
    return int(subprocess.run(command, capture_output=True).stdout or 0) >= OLDEST
