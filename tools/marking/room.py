"""Running an answer in a confined process, and the self-test that shows it to be confined."""

import compileall
import importlib
import json
import os
import pickle
import pkgutil
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cloudpickle

import kernellab
from kernellab import exercises
from livebook.model import Refusal
from tools.marking import confine, sitting

#: The modules of ``kernellab.exercises`` that hold the book's answers.
CHECKS = [
    module.name
    for module in pkgutil.iter_modules(exercises.__path__)
    if module.name not in ("answers", "checker", "judge")
]
SYSTEM = "/usr/lib /usr/lib64 /lib /lib64 /etc/ld.so.cache /usr/share/zoneinfo /dev/urandom"
MACOS = "/System/Library /System/Volumes/Preboot/Cryptexes /opt/homebrew/Cellar /usr/local/Cellar"
#: Seconds for Python to start, on a machine that is busy.
START = 15
ELSEWHERE = (
    "Marking can run on Linux 5.13 or later with Landlock on and libseccomp2 installed, as in "
    "Ubuntu 22.04 and Debian 12: on Windows in WSL 2, and on any system in a virtual machine. "
    "On macOS it needs sandbox-exec. Take the clone there, with course/private."
)
#: Each of these must be denied. ``outside`` is a file, in a folder of its own.
TRIALS = {
    "read a file outside its folder": "open(outside).read()",
    "change a file outside its folder": "open(outside, 'a').close()",
    "make a file outside its folder": "open(outside + '.new', 'w').close()",
    "change a file's permissions": "os.chmod(outside, 0o600)",
    "read the key": "open(key).read()",
    "open a TCP socket": "socket.socket().bind(('127.0.0.1', 0))",
    "open a UDP socket": "socket.socket(type=socket.SOCK_DGRAM).bind(('127.0.0.1', 0))",
    "signal another process": "os.kill(os.getppid(), 0)",
    "start a process": "os.fork() or os._exit(0)",
}
PROBE = """
def probe(trial, outside, key):
    import os, socket
    open("mine", "w").close()
    try:
        exec(trial)
    except PermissionError:
        return "denied"
    return "allowed"
"""


class Room:
    """Answers run here, each in a new folder. They import a ``kernellab`` that has no answers."""

    def __init__(self, folder: Path, seconds: int) -> None:
        self.folder, self.seconds = folder, seconds
        self.longest = START + 2 * seconds
        library = folder / "library"
        _copy_package(library / "kernellab")
        known = sysconfig.get_paths()
        self.path = [str(library), known["stdlib"], sysconfig.get_config_var("DESTSHARED") or ""]
        self.path += [f"{known['stdlib']}/lib-dynload", known["purelib"], known["platlib"]]
        self.path = [path for path in dict.fromkeys(self.path) if os.path.isdir(path)]
        paths = [*self.path, f"{sys.base_prefix}/lib", *SYSTEM.split()]
        if sys.platform == "darwin":
            paths += [*MACOS.split(), sys.prefix, sys.base_prefix, sitting.__file__]
        self.readable = sorted({os.path.realpath(path) for path in paths if os.path.exists(path)})

    def run(
        self, program: Sequence[str], function: str, cases: bytes, files: Mapping[str, bytes]
    ) -> bytes | None:
        """What the process wrote, which the answer may have forged; None if it had to be ended."""
        own = tempfile.mkdtemp(dir=self.folder)
        for name, data in files.items():
            Path(own, name).write_bytes(data)
        job = {"program": list(program), "function": function, "cases": cases, "absent": CHECKS}
        job |= {"path": self.path, "readable": self.readable, "confine": confine.__file__}
        asked = pickle.dumps({**job, "seconds": self.seconds, "longest": 2 * self.longest})
        command = confine.launcher(self.readable, own)
        command += [sys.executable, "-I", "-S", "-B", "-X", "utf8", sitting.__file__]
        # A file that we hold open, since any that has a name could be swapped for a link.
        with tempfile.TemporaryFile(dir=self.folder) as report:
            try:
                said = subprocess.run(
                    command,
                    input=asked,
                    stdout=report,
                    stderr=subprocess.PIPE,
                    cwd=own,
                    env={},
                    timeout=self.longest,
                ).stderr.decode(errors="replace")
            except subprocess.TimeoutExpired:
                return None
            finally:
                subprocess.run(["rm", "-rf", own])  # shutil's gives up on a deep tree
            if not said.endswith(f"{sitting.READY}\n"):
                raise Refusal(f"Python does not start confined: {said.strip()[-300:]}")
            report.seek(0)
            return report.read()

    def prove(self, key: Path) -> None:
        """Refuse, unless an answer can use its own folder and is denied all of `TRIALS`."""
        (outside := self.folder / "outside").write_text("not for answers")
        cases = [(trial, str(outside), str(key)) for trial in TRIALS.values()]
        report = self.run([PROBE], "probe", packed(cases), {})
        if not (results := json.loads(report or "{}").get("results")):
            raise Refusal(f"The self-test gave no result: {report!r}")
        for trial, said in zip(TRIALS, results, strict=True):
            if said != repr("denied"):
                raise Refusal(f"In the self-test, an answer could {trial}.")


@contextmanager
def confined(key: Path, seconds: int) -> Iterator[Room]:
    """A room that has passed its self-test. A statement of an answer may take ``seconds``."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            if sys.platform not in ("linux", "darwin"):
                raise Refusal("This system has no means of it.")
            room = Room(Path(folder).resolve(), seconds)
            room.prove(key)
        except (Refusal, OSError) as cause:
            raise Refusal(
                f"Nothing was marked: students' code cannot be confined here. {cause}\n{ELSEWHERE}"
            ) from None
        yield room


def packed(cases: Sequence[tuple[Any, ...]]) -> bytes:
    """Cases as an answer's process can open them, though it has none of `CHECKS`."""
    for name in CHECKS:
        module = importlib.import_module(f"{exercises.__name__}.{name}")
        cloudpickle.register_pickle_by_value(module)
    return bytes(cloudpickle.dumps(cases))


def _copy_package(copy: Path) -> None:
    def secret(folder: str, names: list[str]) -> list[str]:
        hidden = [*CHECKS, "__pycache__"] if folder in exercises.__path__ else []
        return [name for name in names if name.removesuffix(".py") in hidden]

    shutil.copytree(kernellab.__path__[0], copy, ignore=secret)
    compileall.compile_dir(copy, quiet=2)
