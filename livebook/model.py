"""The one model of the book: each notebook's pieces from MyST, and their numbers from Sphinx.

The page's cells, handouts, homework and marks are views of it. So is a lecturer's own file.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from livebook import numbering
from livebook.course.checks import published_checks
from livebook.course.plan import Course
from livebook.course.reading import read_course
from livebook.notebook import Asked, Exercise, Notebook, Piece, Refusal, Role
from livebook.paths import ROOT

__all__ = ["Asked", "Book", "Exercise", "Notebook", "Piece", "Refusal", "Role", "read_book"]


@dataclass(frozen=True)
class Book:
    """The whole notebooks, by their numbers, whatever the ``course`` leaves out or withholds."""

    notebooks: list[Notebook]
    #: Each page's title and its number as a chapter, if it has one, by the stem of its file.
    pages: dict[str, tuple[str, str]]
    references: dict[str, str]
    course: Course

    @property
    def chapters(self) -> list[Notebook]:
        """The notebooks that have a number."""
        return [notebook for notebook in self.notebooks if self.pages[notebook.path.stem][1]]

    @property
    def exercises(self) -> dict[str, Exercise]:
        """By their labels."""
        return {e.label: e for notebook in self.notebooks for e in notebook.exercises if e.label}

    @property
    def questions(self) -> dict[str, Asked]:
        """By their names."""
        return {asked.label: asked for notebook in self.notebooks for asked in notebook.questions}


@cache
def read_book(root: Path = ROOT) -> Book:
    """The book as its sources are now, whatever was last built. It takes a few seconds."""
    course = read_course(root)
    published_checks(course)  # to refuse here, where Sphinx would exit
    env = numbering.read(root)
    paths = {name: Path(env.doc2path(name)) for name in env.collect_relations()}
    return Book(
        [Notebook(path) for path in paths.values() if path.suffix == ".ipynb"],
        {p.stem: (env.titles[n].astext(), numbering.section(env, n)) for n, p in paths.items()},
        numbering.references(env),
        course,
    )
