"""The list of all the book's questions, from which "My work" draws its map."""

from pathlib import Path

from sphinx.application import Sphinx

from livebook import numbering
from livebook.course.contents import COURSES, in_order, stem
from livebook.course.withholding import published
from livebook.question import placing
from livebook.site.elements import script_json

FILE = "_static/questions.json"


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("build-finished", _write)


def _write(app: Sphinx, error: Exception | None) -> None:
    """A ``Chapter`` of static/question/types.d.ts for each page that asks anything."""
    if error or app.builder.format != "html":
        return
    env = app.env
    chapters = [
        {
            "page": page,
            "title": f"{numbering.section(env, page)} {env.titles[page].astext()}".strip(),
            "questions": [_entry(app, published(app, about)) for about in questions],
        }
        | ({} if COURSES[app].includes(stem(page)) else {"leftOut": True})
        for page in in_order(app)
        if (questions := placing.asked(env, page)) or env.metadata[page].get("live_exercises")
    ]
    Path(app.outdir, FILE).write_text(script_json(chapters), "utf-8")


def _entry(app: Sphinx, about: placing.About) -> dict[str, object]:
    called, title = placing.heading(app.env, about)
    passage = [about["exercise"], called] if about["exercise"] else about["passage"]
    fields = {field: about[field] for field in ("name", "kind", "stamp", "exercise")}
    return fields | {"called": called, "title": title, "passage": passage}
