"""Write the chapters as student notebooks: no solutions, and no stored outputs."""

import re
from pathlib import Path

import nbformat

from livebook.paths import ROOT

SOLUTION = re.compile(r"^(`{3,})\{solution\}.*?^\1$", re.S | re.M)
ANSWER_HERE = "*Your answer:*"


def write_handouts(folder: Path) -> list[Path]:
    """One notebook in ``folder`` for each chapter, with room for an answer where a solution was."""
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    for chapter in sorted((ROOT / "book").glob("[0-9]*.ipynb")):
        notebook = nbformat.read(chapter, as_version=4)
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs, cell.execution_count = [], None
            else:
                cell.source = SOLUTION.sub(ANSWER_HERE, cell.source)
        written.append(folder / chapter.name)
        nbformat.write(notebook, written[-1])
    return written


if __name__ == "__main__":
    for path in write_handouts(ROOT / "_build" / "handouts"):
        print(path.relative_to(ROOT))
