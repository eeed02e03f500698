"""Write the chapters as student notebooks: no solutions, and no stored outputs."""

import sys
from pathlib import Path

import nbformat

from livebook.model import Refusal, read_book
from livebook.paths import BUILD, ROOT
from tools.course.wording import ANSWER


def write_handouts(folder: Path, root: Path = ROOT) -> list[Path]:
    """One notebook in ``folder`` for each chapter, with room for an answer where a solution was."""
    files = {folder / c.path.name: c.withheld(ANSWER) for c in read_book(root).chapters}
    folder.mkdir(parents=True, exist_ok=True)
    for path, file in files.items():
        nbformat.write(file, path)
    return list(files)


if __name__ == "__main__":
    try:
        for path in write_handouts(BUILD / "handouts"):
            print(path.relative_to(ROOT))
    except Refusal as error:
        sys.exit(str(error))
