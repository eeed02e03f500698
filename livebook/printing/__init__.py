"""Make theorems, proofs and exercises come out in LaTeX as they do on the web."""

from typing import Any

from docutils import nodes
from sphinx.addnodes import number_reference, start_of_file
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx_exercise.nodes import solution_node  # type: ignore[import-untyped]

from livebook.printing import course
from livebook.printing.pictures import DescribedPictures
from livebook.printing.questions import set_out


def number_by_chapter(app: Sphinx) -> None:
    """Jupyter Book numbers by section in LaTeX when a book has parts; undo that."""
    app.config.numfig_secnum_depth = 1


class TheoremsForPrint(SphinxPostTransform):
    default_priority = 900
    formats = ("latex",)

    def run(self, **_: Any) -> None:
        # sphinx-proof finds a chapter by its title, and misses one whose apostrophe was curled.
        for section in self.document.findall(nodes.section):
            if title := self.env.titles.get(section.get("docname")):
                section["names"].append(title.astext().lower())
        # Its proofs have no title, and LaTeX would take their first word for one.
        for box in self.document.findall(nodes.admonition):
            if not isinstance(box[0], nodes.title):
                box.insert(0, nodes.title())


class ExerciseLinks(SphinxPostTransform):
    """sphinx-exercise prints "Exercise ??" unless a reference looks local to its page."""

    default_priority = 21  # after Sphinx resolves a reference, before sphinx-exercise reads it
    formats = ("latex",)

    def run(self, **_: Any) -> None:
        exercises = getattr(self.env, "sphinx_exercise_registry", {})
        for link in self.document.findall(number_reference):
            if (label := link.get("refuri", "").partition("#")[2]) in exercises:
                link["refid"] = label


class ExercisesForPrint(SphinxPostTransform):
    """On paper nothing runs or folds: drop the checks, and end a chapter with its solutions."""

    default_priority = 1  # while cells and solutions are still as they were read
    formats = ("latex",)

    def run(self, **_: Any) -> None:
        for cell in list(self.document.findall(nodes.container)):
            if "tag_check" in cell["classes"]:
                cell.parent.remove(cell)
        for file in self.document.findall(start_of_file):
            set_out(self.env, file)
            if solutions := list(file.findall(_is_solution)):
                section = nodes.section("", nodes.title(text="Solutions"))
                for solution in solutions:
                    solution.parent.remove(solution)
                    section += solution
                next(file.findall(nodes.section)).append(section)


def _is_solution(node: nodes.Node) -> bool:
    """The notice of one that is withheld stays below its exercise."""
    if isinstance(node, solution_node):
        return "withheld" not in node
    return isinstance(node, nodes.Element) and "answers" in node


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("builder-inited", number_by_chapter, priority=900)
    app.connect("env-updated", course.set_title)
    app.add_post_transform(course.ChosenChapters)
    app.add_post_transform(course.LinksOffPaper)
    app.add_post_transform(ExercisesForPrint)
    app.add_post_transform(TheoremsForPrint)
    app.add_post_transform(ExerciseLinks)
    app.add_post_transform(DescribedPictures)
