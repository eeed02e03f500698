"""A small book, built by a copy of the project's extension, settings and package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import jupytext

from livebook.paths import ROOT
from livebook.site import node

SAMPLE = Path(__file__).parent / "sample"
FILES = [
    "_config.yml",
    "package.json",
    "package-lock.json",
    "pyproject.toml",
    "README.md",
    "LICENSE",
]
TOC = """
format: jb-book
root: book/index
options: {numbered: 2}
chapters:
"""


def write_project(folder, share=("node_modules", ".cache")):
    """``share`` names the downloads that it may take from the real project."""
    for part in ("kernellab", "livebook"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    (folder / "book").mkdir()
    for name in FILES:
        shutil.copy(ROOT / name, folder)
    (ROOT / ".cache").mkdir(exist_ok=True)
    node.install()
    for name in share:
        if (ROOT / name).exists():
            (folder / name).symlink_to(ROOT / name)
    shutil.copy(SAMPLE / "figures.py", folder / "kernellab/figures/sample.py")
    for page in SAMPLE.glob("*.md"):
        jupytext.write(jupytext.read(page), folder / f"book/{page.stem}.ipynb")
    (folder / "book/references.bib").touch()
    chapters = sorted(page.stem for page in SAMPLE.glob("*.md") if page.stem != "index")
    (folder / "_toc.yml").write_text(TOC + "".join(f"- file: book/{c}\n" for c in chapters))
    return folder


def build(folder, *options, **environment):
    """Build with warnings as errors, and return what the build printed."""
    command = [Path(sys.executable).with_name("jupyter-book"), "build", "-W", folder, *options]
    environment = {**os.environ, "PYTHONPATH": str(folder), **environment}
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
