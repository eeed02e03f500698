"""The questions of the real book, read from its notebooks."""

from functools import cache

from livebook.model import Notebook
from livebook.paths import BOOK

CHAPTERS = {path.stem[:2]: path for path in sorted(BOOK.glob("[0-9][0-9]-*.ipynb"))}


@cache
def notebook(chapter):
    return Notebook(CHAPTERS[chapter])


def questions(chapter=None, *, kind=None):
    """Those of one chapter, such as "04", or of all."""
    found = [a for c in ([chapter] if chapter else CHAPTERS) for a in notebook(c).questions]
    return [asked for asked in found if kind in (None, asked.question.kind)]
