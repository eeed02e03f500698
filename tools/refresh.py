"""Run notebooks and store their outputs, with nothing that differs from one run to the next."""

import argparse
import base64
import io
import os
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from kernellab.live.display import SPARE, WIDGET_TYPE
from kernellab.workbench.shortcut import NO_PROGRESS
from livebook.paths import BOOK

PNG = "image/png"
KEPT = ("tags", "formerly", "settings", "mystnb")
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path, redraw: bool = False) -> None:
    """Rewrite the notebook at ``path``; if a cell fails, the file stays as it was.

    A picture whose scene is unchanged is kept, unless ``redraw``: git would store it all again.
    """
    notebook = nbformat.read(path, as_version=4)
    stored = {} if redraw else {_scene(picture): picture for picture in _pictures(notebook)}
    os.environ[NO_PROGRESS] = "1"  # the kernel inherits it
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=600,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    for cell in notebook.cells:
        kept = {key: cell.metadata[key] for key in KEPT if cell.metadata.get(key)}
        cell.metadata = nbformat.from_dict(kept)
        if cell.cell_type == "code":
            cell.outputs = [o for o in cell.outputs if SPARE not in o.get("metadata", {})]
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_TYPE, None)
    for picture in _pictures(notebook):
        picture.data.pop("text/html", None)  # the same picture again, with its read-out
        if _scene(picture) and (same := stored.get(_scene(picture))):
            picture.data[PNG] = same.data[PNG]
            picture.metadata[PNG]["width"] = same.metadata[PNG]["width"]
        else:
            picture.data[PNG] = _with_palette(picture.data[PNG])
    nbformat.write(notebook, path)


def _pictures(notebook: NotebookNode) -> list[NotebookNode]:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output for output in outputs if PNG in output.get("data", {})]


def _scene(picture: NotebookNode) -> str | None:
    digest: str | None = picture.metadata.get(PNG, {}).get("scene")
    return digest


def _with_palette(png: str) -> str:
    picture, smaller = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), io.BytesIO()
    picture.quantize(256, Image.Quantize.MAXCOVERAGE).save(smaller, "png", optimize=True)
    return base64.b64encode(smaller.getvalue()).decode()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path)
    parser.add_argument("--redraw", action="store_true", help="renew unchanged pictures too")
    arguments = parser.parse_args()
    for path in arguments.notebooks or sorted(BOOK.glob("*.ipynb")):
        print(f"Refreshing {path.name}", flush=True)
        refresh(path, arguments.redraw)
