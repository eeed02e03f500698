"""Each make target is one command, which needs no shell and no setting of make's."""

import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from livebook.paths import ROOT
from tests.tools.files import text_of
from tests.tools.marking.handing_in import by, zipped

MAKEFILE = (ROOT / "Makefile").read_text()
TARGETS = re.search(r"^\.PHONY: (.*)", MAKEFILE, re.M)[1].split()
needs_make = pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")


@needs_make
@pytest.mark.parametrize(("system", "folder"), [("", "bin"), ("Windows_NT", "Scripts")])
@pytest.mark.parametrize("target", TARGETS)
def test_a_target_is_one_plain_command(target, system, folder):
    done = [".venv/installed", *{"html"} - {target}]
    make = ["make", "--dry-run", "--silent", *(f"--old-file={name}" for name in done)]
    printed = subprocess.check_output([*make, target, f"OS={system}"], cwd=ROOT, text=True)
    (command,) = printed.splitlines()
    assert not re.search(r"[$;&|<>`]", command)
    assert re.fullmatch(rf"\.venv/{folder}/[\w-]+|python3?", shlex.split(command)[0])
    if tool := re.search(r"-m tools\.(\w+)", command):
        assert tool[1] == target
        assert (ROOT / "tools" / f"{target}.py").exists()


@needs_make
@pytest.mark.slow
def test_make_hands_over_a_path_with_spaces_and_signs(tmp_path):
    """In a copy, since the homework goes to the project's own _build."""
    for name in ("tools", "livebook", "book", "kernellab"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("Makefile", "_config.yml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    contents = "{format: jb-book, root: book/slides, options: {numbered: 1}, chapters: [%s]}"
    (tmp_path / "_toc.yml").write_text(contents % "{file: book/01-counterexample}")
    shutil.copy(ROOT / "docs/own-exercises.md", tmp_path / r"week\3 & (more).md")
    make = ["make", "homework", "READY=", f"BIN={os.path.dirname(sys.executable)}"]
    words = r"EXERCISES=ex-two-point-test 'week\3 & (more).md=7'"
    more = ["NAME=week3", "DEADLINE=1 March, at noon"]
    printed = subprocess.check_output([*make, words, *more], cwd=tmp_path, text=True)
    assert "For the students: _build/homework/week3.ipynb" in printed
    homework = tmp_path / "_build/homework/week3.ipynb"
    assert "two kernels (7 points)" in text_of(homework)
    assert "Deadline: 1 March, at noon" in text_of(homework)
    (wheel,) = tmp_path.glob("_build/*.whl")
    assert f'%pip install "{wheel.name}[chapters]"' in text_of(homework)
    (tmp_path / "my class.zip").write_bytes(zipped({"ann.ipynb": homework.read_bytes()}))
    assert subprocess.check_output(["make", "--silent", "clean"], cwd=tmp_path) == b""
    assert not (tmp_path / "_build").exists()
    make[1] = "marks"
    printed = subprocess.check_output([*make, "SUBMISSIONS=my class.zip"], cwd=tmp_path, text=True)
    assert "week3: of 1 who handed in, 1 have a grade." in printed
    assert by("student", tmp_path / "_build/grades.csv")["ann"]["out of"] == "9"
    refused = subprocess.run([*make, "SUBMISSIONS=Makefile"], cwd=tmp_path, capture_output=True)
    assert refused.stderr.startswith(b"Makefile is refused: it is damaged, or not a zip")
