"""Trials of the guards themselves: each must fail when the thing it guards is broken."""

import base64
import io
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
import yaml
from nbclient.exceptions import CellExecutionError
from PIL import Image

from kernellab.figures import registry
from livebook.paths import ROOT
from tools.refresh import refresh

FIGURE = """from kernellab.live import Axis, Line, Panel, Scene, live
live()(lambda: Scene([Panel([Line([0, 1], [0, {}])], Axis("x", 0, 1), Axis("y", 0, 1))]))"""


@pytest.mark.slow
def test_nbval_fails_on_a_one_percent_error_in_the_gaussian(tmp_path):
    shutil.copytree(ROOT / "kernellab", tmp_path / "kernellab")
    chapter = shutil.copy(ROOT / "book" / "04-rkhs.ipynb", tmp_path)
    (source,) = [p for p in tmp_path.rglob("*.py") if "class Gaussian(" in p.read_text("utf-8")]
    source.write_text(source.read_text("utf-8").replace("-0.5 ", "-0.505 "), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "-qx", chapter]
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "Cell outputs differ" in run.stdout


@pytest.mark.slow
def test_a_refresh_keeps_ids_and_pictures_that_have_not_changed(tmp_path):
    cells = [nbformat.v4.new_code_cell(FIGURE.format(height)) for height in (1, 0.5)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path := tmp_path / "small.ipynb")
    refresh(path)
    notebook = nbformat.read(path, as_version=4)
    drawn = [cell.outputs[0].data["image/png"] for cell in notebook.cells]
    assert Image.open(io.BytesIO(base64.b64decode(drawn[0]))).mode == "P"
    for cell in notebook.cells:
        cell.outputs[0].data["image/png"] = "kept"  # as if another matplotlib had drawn it
    notebook.cells[1].source = FIGURE.format(0.25)
    notebook.cells.insert(0, nbformat.v4.new_markdown_cell("New."))
    nbformat.write(notebook, path)
    refresh(path)
    _, same, changed = nbformat.read(path, as_version=4).cells
    assert [same.id, changed.id] == [cell.id for cell in cells]
    assert same.outputs[0].data["image/png"] == "kept"
    assert changed.outputs[0].data["image/png"] not in ("kept", *drawn)
    once = path.read_bytes()
    refresh(path)
    assert path.read_bytes() == once
    refresh(path, redraw=True)
    assert nbformat.read(path, as_version=4).cells[1].outputs[0].data["image/png"] == drawn[0]


@pytest.mark.slow
def test_refreshing_refuses_a_broken_figure_and_keeps_the_file(tmp_path):
    cell = nbformat.v4.new_code_cell("from kernellab.live import live\nlive()(lambda: 1 / 0)")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), path := tmp_path / "broken.ipynb")
    before = path.read_bytes()
    with pytest.raises(CellExecutionError, match="ZeroDivisionError"):
        refresh(path)
    assert path.read_bytes() == before


@pytest.mark.slow
def test_the_mathematics_and_figures_need_numpy_and_contourpy_alone():
    program = """
import sys

class OnlyThese:
    def find_spec(self, name, *_):
        top = name.partition(".")[0]
        if top not in {"numpy", "contourpy", "kernellab", *sys.stdlib_module_names}:
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, OnlyThese())
from kernellab.figures import registry
from kernellab.live import Choice

for name, figure in registry().items():
    choices = {key: c.options for key, c in figure.controls.items() if isinstance(c, Choice)}
    for settings in [{}, *({key: option} for key in choices for option in choices[key])]:
        assert figure(**settings).panels
    print(name)
import scipy
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.split() == list(registry()), run.stderr
    assert run.stderr.endswith("ModuleNotFoundError: scipy\n")  # so the guard was at work
    sources = [path.read_text("utf-8") for path in (ROOT / "kernellab/figures").glob("*.py")]
    assert len(registry()) == sum(len(re.findall(r"^@live\(", text, re.M)) for text in sources)


def test_the_build_holds_a_page_for_every_entry(site):
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    entries = [toc["root"], *(c["file"] for part in toc["parts"] for c in part["chapters"])]
    sources = [p for p in (ROOT / "book").iterdir() if p.suffix in (".ipynb", ".md")]
    assert set(entries) == {f"book/{path.stem}" for path in sources}
    for entry in entries:
        assert re.search("<h1>.+</h1>", (site / f"{entry}.html").read_text(encoding="utf-8"))
