"""On paper a question keeps its number, and its answer stands apart, to go among the solutions."""

from docutils import nodes
from sphinx.environment import BuildEnvironment

from livebook.question import placing


def set_out(env: BuildEnvironment, page: nodes.Element) -> None:
    """Put each answer below its question, in a box with the attribute ``answers``."""
    for box in placing.boxes(page):
        about, answer = box["question"], box.pop()
        called, title = placing.heading(env, about)
        box[0] = nodes.title(text=f"{called}: {title}")
        is_written = about["kind"] == "written"
        heading = f"{'Points for' if is_written else 'Answer to'} {called}: {title}"
        parts = [nodes.title(text=heading), *placing.explanation(about, answer)]
        if "withheld" in about:
            box.extend(parts[1:])
        else:
            apart = nodes.admonition("", *parts, answers=True)
            box.parent.insert(box.parent.index(box) + 1, apart)
        if is_written and about["exercise"]:  # the exercise has asked it, and paper has no form
            box.parent.remove(box)
