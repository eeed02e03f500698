"""Writing a lecturer's file, and opening the notebook that is made from it."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.course.key import read_keys
from tools.course.shelf import Shelf
from tools.homework import write_homework
from tools.refresh import METADATA

SETUP = "import numpy as np\n\nfrom kernellab.exercises import Exercise"


def code(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def statement(name, body="Do it."):
    return f"````{{exercise}} Core: {name}\n:label: ex-{name}\n{body}\n````"


def solution(name, python):
    return f"````{{solution}} ex-{name}\nSecret words.\n\n```python\n{python}\n```\n````"


def starter_and_cases(name, reference):
    return [
        code(f"def {name}(x):\n    ...", "starter"),
        code(f"Exercise(lambda x: {reference}, [(7001,), (3,)]).check({name})", "hidden"),
    ]


def write(path, *cells):
    """A string is a Markdown cell."""
    made = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(new_notebook(cells=made, metadata=METADATA), path)
    return path


def cells_of(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return notebook.cells


def text_of(path):
    return "\n".join(cell.source for cell in cells_of(path))


def set_homework(words, home, **options):
    """The students' notebook."""
    return write_homework(words, home, **options)[0]


def key_in(home):
    return read_keys(Shelf(home))[0]


def homework_of(folder, *cells):
    """The homework from a file that has the usual set-up, and then these cells."""
    return set_homework([str(write(folder / "own.ipynb", code(SETUP), *cells))], folder)
