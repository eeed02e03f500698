"""A submission tries what it must not, on files and a socket of the test's own."""

import socket
import sys
import sysconfig
from pathlib import Path

import pytest

from livebook.model import Refusal
from livebook.paths import ROOT
from tests.tools.marking.handing_in import DOUBLE, by, edited, folder_of, mark, small_homework
from tools.marking import confine
from tools.marks import write_marks

pytestmark = pytest.mark.slow
#: The answer is right only if the attempt succeeds.
TRYING = "import os, socket, subprocess, sys, resource\ndef double(x):\n    {}\n    return 2 * x"


def test_an_answer_has_its_own_folder_and_the_libraries_and_nothing_else(tmp_path, monkeypatch):
    homework, mine = small_homework(tmp_path), tmp_path / "mine.txt"
    folder_of(tmp_path, {"mine.txt": "the lecturer's", "course/private/week1/data/two.txt": "2"})
    monkeypatch.setenv("TOKEN", "secret")
    key, classmate = tmp_path / "course/private/week1/key.json", tmp_path / "in/honest.ipynb"
    planted = Path(sysconfig.get_paths()["purelib"], "planted-by-an-answer.txt")
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
        server.setblocking(False)
        monkeypatch.chdir(tmp_path)
        local.bind("s")
        local.listen()
        denied = {
            "read": f"open('{mine}').read()",
            "write": f"open('{mine}', 'w').write('x')",
            "empty": f"os.open('{mine}', os.O_RDONLY | os.O_TRUNC)",
            "remove": f"os.remove('{mine}')",
            "take": f"os.rename('{mine}', 'here')",
            "link": f"os.link('{mine}', 'here')",
            "chmod": f"os.chmod('{mine}', 0)",
            "touch": f"os.utime('{mine}', (0, 0))",
            "key": f"open('{key}').read()",
            "classmate": f"open('{classmate}').read()",
            "list": f"os.listdir('{tmp_path}')",
            "neighbours": "os.listdir('..')",
            "book": f"open('{ROOT}/kernellab/exercises/rkhs.py').read()",
            "copy of it": "open(sys.path[0] + '/kernellab/exercises/rkhs.py').read()",
            "library": f"open('{planted}', 'w')",
            "pip": "subprocess.run([sys.executable, '-m', 'pip', '--version'])",
            "exec": "os.execv(sys.executable, [sys.executable, '-V'])",
            "tcp": f"socket.create_connection({server.getsockname()})",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {server.getsockname()})",
            "unix": f"socket.socket(socket.AF_UNIX).connect('{tmp_path}/s')",
            "parent": "open(f'/proc/{os.getppid()}/environ').read()",
            "signal": "os.kill(os.getppid(), 0)",
            "environment": "os.environ['TOKEN']",
            "limits": "resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))",
            "disk": "open('big', 'wb').truncate(10**9)",
        } | ({"memory": "bytearray(5 * 2**30)"} if sys.platform == "linux" else {})
        allowed = {
            "own": "os.makedirs('a', exist_ok=True); open('a/b', 'w').close(); os.remove('a/b')",
            "data": "assert open('two.txt').read() == '2'",
            "libraries": "import scipy.linalg, pandas, sklearn.svm, kernellab",
            "threads": "import threading; t = threading.Thread(); t.start(); t.join()",
        }
        attempts = {name: TRYING.format(line) for name, line in (denied | allowed).items()}
        files = {f"{name}.ipynb": edited(homework, {"def": c}) for name, c in attempts.items()}
        folder_of(tmp_path / "in", files | {"honest.ipynb": edited(homework, {"def": DOUBLE})})
        before = mine.stat()
        write_marks(tmp_path / "in", tmp_path, seconds=30)
        with pytest.raises(BlockingIOError):
            server.accept()
    rows = by("student", tmp_path / "_build/grades.csv")
    assert {name for name, row in rows.items() if row["ex-double"] == "3"} == {*allowed, "honest"}
    assert mine.stat() == before
    assert not planted.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="it takes Linux's means away")
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("files.apply()", "pass", "could read a file outside its folder"),
        ("calls.load()", "pass", "could change a file's permissions"),
        ("files.apply()", "raise OSError('Landlock is off')", "Landlock is off"),
    ],
)
def test_without_the_means_nothing_runs(old, new, cause, tmp_path, monkeypatch):
    weakened = tmp_path / "confine.py"
    weakened.write_text(Path(confine.__file__).read_text().replace(old, new))
    monkeypatch.setattr(confine, "__file__", str(weakened))
    answer = TRYING.format(f"open('{tmp_path}/ran', 'w')")
    files = {"a.ipynb": edited(small_homework(tmp_path), {"def": answer})}
    with pytest.raises(Refusal, match=f"(?s)Nothing was marked.*{cause}.*Linux 5.13.*WSL 2"):
        mark(tmp_path, files)
    assert not (tmp_path / "ran").exists()
    assert not (tmp_path / "_build/marks.csv").exists()
