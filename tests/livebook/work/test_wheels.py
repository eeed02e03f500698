"""A downloaded notebook's install lines, given to a real pip as the site is published again."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import venv

import nbformat

from livebook.work import wheels
from tests.drivers.reader import press


def test_a_notebook_installs_each_later_edition(project, blank, serve, tmp_path):
    site, source, student = tmp_path / "site", tmp_path / "source", tmp_path / "student"
    shutil.copytree(project / "_build/html", site)
    shutil.copytree(project / "kernellab", source / "kernellab")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(project / name, source)
    blank.goto(serve(site) + "book/work.html")
    with blank.expect_download() as got:
        press(blank.locator(".live-toolbar"), "Download my notebook")
    text = "\n".join(cell.source for cell in nbformat.read(got.value.path(), 4).cells)
    lines = re.findall(r"^%pip (.*)", text, flags=re.M)

    venv.create(student)
    python = student / "bin/python"
    # The dependencies are left out, and the only index is a folder that does not exist.
    settings = {"PIP_NO_DEPS": "1", "PIP_INDEX_URL": (tmp_path / "public").as_uri()}
    settings |= {"PIP_CONFIG_FILE": os.devnull, "PIP_DISABLE_PIP_VERSION_CHECK": "1"}

    def install(*lines):
        for line in lines:
            pip = [sys.executable, "-m", "pip", "--python", python, "-vv", *shlex.split(line)]
            done = subprocess.run(pip, env=settings, capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
            assert "public/kernellab" not in done.stdout + done.stderr
        (about,) = student.glob("lib/*/site-packages/kernellab-*.dist-info")
        return about.stem.partition("-")[2], (about.parent / "kernellab/py.typed").read_text()

    def publish(edition):
        (source / "kernellab/py.typed").write_text(edition)
        wheels.write(site, source)
        assert len(list(site.rglob("*.whl"))) == 2
        (current,) = site.glob("_static/wheels/*.whl")
        return current.name.split("-")[1]

    earlier = f'install "kernellab[chapters] @ {blank.evaluate("origin")}/{wheels.LASTING}"'
    assert earlier.endswith('/_static/kernellab-0.1.0-py3-none-any.whl"')
    publish("first")
    assert install(earlier) == ("0.1.0", "first")
    # There and back, so that the hash rises once and falls once.
    versions = [publish("second")]
    assert install(*lines) == (versions[-1], "second")
    for edition in ("third", "second"):
        versions.append(publish(edition))
        assert install(*lines) == (versions[-1], edition)
    assert versions[0] == versions[2] != versions[1]
