"""Write the chapters as student notebooks: no solutions, and no stored outputs."""

import sys
from pathlib import Path

import nbformat

from livebook.cell.hidden import rewrite
from livebook.course.checks import published_checks
from livebook.model import Refusal, read_book
from livebook.paths import BUILD, ROOT
from tools.course.wording import ANSWER


def write_handouts(folder: Path, root: Path = ROOT) -> list[Path]:
    """The course's chapters and no others, with room for an answer where a solution was."""
    book = read_book(root)
    chapters, checks = {c.path.stem: c for c in book.chapters}, published_checks(book.course)
    files = {}
    for stem in book.course.chapters or chapters:
        file = files[folder / f"{stem}.ipynb"] = chapters[stem].withheld(ANSWER)
        for index, cell in enumerate(file.cells):
            if source := checks.cells.get((stem, index)):
                rewrite(cell, source)
    folder.mkdir(parents=True, exist_ok=True)
    for old in set(folder.glob("*.ipynb")) - set(files):
        old.unlink()
    for path, file in files.items():
        nbformat.write(file, path)
    return list(files)


if __name__ == "__main__":
    try:
        for path in write_handouts(BUILD / "handouts"):
            print(path.relative_to(ROOT))
    except Refusal as error:
        sys.exit(str(error))
