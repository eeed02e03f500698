"""Reading a page: each question's box gets its key, its place and its figure, or a complaint."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from livebook import numbering
from livebook.figure import named
from livebook.figure.links import PREPARED
from livebook.figure.outputs import live_figures
from livebook.notebook import Asked, Refusal, read_notebook
from livebook.question import reading, typed
from livebook.question.reading import Malformed
from livebook.worker import goals

LOG = logging.getLogger(__name__)
#: What the build knows of one question. `_about` lists the fields.
About = dict[str, Any]
#: A page's live figures, by their anchors.
Figures = dict[str, nodes.figure]


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("doctree-read", _read, priority=550)  # figures are made, and their frames are not
    app.connect("env-updated", _complain)


def boxes(node: nodes.Element) -> list[nodes.admonition]:
    """The questions under ``node``. Each has an `About` as its attribute ``question``."""
    return [box for box in node.findall(nodes.admonition) if "question" in box]


def asked(env: BuildEnvironment, docname: str) -> list[About]:
    """A page's questions, in their order."""
    return list(env.metadata[docname].get("live_questions", []))


def heading(env: BuildEnvironment, about: About) -> tuple[str, str]:
    """What a question is called, such as "Goal 1.4" or "Exercise 1.2", and what follows that."""
    if about["exercise"]:
        return numbering.exercise(env, about["page"], about["exercise"]), about["title"]
    number = numbering.within(env, about["page"], about["count"])
    return f"{about['called']} {number}", about["title"]


def explanation(about: About, answer: nodes.Node) -> list[nodes.Node]:
    """What a reader is shown of an answer's box: not its title, a goal's test, or the ranges."""
    parts = list(answer.children[1:])
    if about["kind"] == "typed":
        return parts[-1:]
    return [p for p in parts if about["kind"] != "goal" or not isinstance(p, nodes.literal_block)]


def _read(app: Sphinx, doctree: nodes.document) -> None:
    docname = app.env.docname
    for file in (reading.__file__, goals.__file__, __file__, *typed.SCRIPTS):
        app.env.note_dependency(str(file))
    path, facts = Path(app.env.doc2path(docname)), app.env.metadata[docname]
    facts["live_questions"], facts["live_faults"] = [], []
    if path.suffix not in (".ipynb", ".md"):
        return
    try:
        questions = read_notebook(path).questions
    except Refusal as fault:
        facts["live_faults"].append(str(fault))
        return
    figures = {figure["ids"][0]: figure for figure in live_figures(doctree)}
    for found in questions:
        box = doctree.ids.get(found.label)
        try:
            if not isinstance(box, nodes.admonition) or "question" in box:
                raise Malformed("something else on its page has that name")
            about = _about(found, box) | {"page": docname}
            about["figure"] = _figure(found.question, box, figures, docname)
        except Malformed as fault:
            facts["live_faults"].append(_fault(_place(found), found.label, fault))
        else:
            box["question"] = about
            facts["live_questions"].append(about)


def _place(found: Asked) -> str:
    return found.notebook.place(found.piece.index)


def _fault(place: str, name: str, fault: object) -> str:
    return f"In {place}, {reading.complaint(name, fault)}."


def _about(found: Asked, box: nodes.admonition) -> About:
    question, section = found.question, box.parent
    is_titled = isinstance(section, nodes.section)
    return {
        "name": question.name,
        "called": question.called,
        "count": found.count,
        "title": box[0].astext().removeprefix(f"{question.called}: "),
        "kind": question.kind,
        "prediction": question.is_prediction,
        "key": question.key,
        "several": sum(question.key.get("right", [])) > 1,
        "stamp": question.stamp,
        "exercise": found.exercise,
        "passage": [section["ids"][0], section[0].astext()] if is_titled else ["", ""],
        "place": _place(found),
    }


def _figure(
    question: reading.Question, box: nodes.admonition, figures: Figures, docname: str
) -> str:
    """The anchor of the figure that a goal or a prediction is about. Linked settings get frames."""
    links = list(_links(box, figures, docname))
    asking = [link for part in box[:-1] for link in _links(part, figures, docname)]
    for place, (figure, moved) in enumerate(links):
        if not any(isinstance(value, list) for value in moved.values()):  # points have no frames
            answers = question.name if place >= len(asking) else ""
            figure["linked"] = [*figure.get("linked", []), {"moved": moved, "answers": answers}]
    if question.kind == "goal":
        if not links:
            raise Malformed("its link must lead to a figure on its own page")
        _try_goal(question.key["test"], *links[0])
        return str(links[0][0]["ids"][0])
    if not question.is_prediction:
        return ""
    below = box.findall(nodes.figure, descend=True, siblings=True, ascend=True)
    if not (movable := [f for f in below if "live" in f and f["live"]["controls"]]):
        raise Malformed("a prediction needs a figure with controls below it")
    return str(movable[0]["ids"][0])


def _links(
    box: nodes.Node, figures: Figures, docname: str
) -> Iterator[tuple[nodes.figure, dict[str, Any]]]:
    """Each figure on this page that the question links to, with the controls that are moved."""
    for link in box.findall(pending_xref):
        found = PREPARED.fullmatch(link["reftarget"])
        if not found or found["page"] != docname.rpartition("/")[2]:
            continue
        figure = figures.get(found["anchor"])
        if figure is None or found["key"] != figure["live"]["key"]:
            known = ", ".join(f"?figure={f['live']['key']}#{a}" for a, f in figures.items())
            raise Malformed(f"the link {found[0]} leads to none of the figures here: {known}")
        try:
            yield figure, named.in_link(found["query"], figure["live"]["controls"])
        except ValueError as error:
            raise Malformed(f"the link {found[0]} does not fit. {str(error)[:-1]}") from None


def _try_goal(test: str, figure: nodes.figure, moved: dict[str, Any]) -> None:
    opening = {control["name"]: control["default"] for control in figure["live"]["controls"]}
    for values, wanted, fault in [
        (opening, False, "the figure's opening settings reach it already"),
        (opening | moved, True, "the settings of its link do not reach it"),
    ]:
        verdict = goals.judge(test, values)
        if "error" in verdict:
            raise Malformed(f"its test fails. {verdict['error'].rstrip('.')}")
        if verdict["passed"] != wanted:
            raise Malformed(fault)


def _complain(app: Sphinx, env: BuildEnvironment) -> None:
    """At every build, and not only when a page is read: a fault stays until it is mended."""
    faults = [
        f for page in sorted(env.found_docs) for f in env.metadata[page].get("live_faults", [])
    ]
    questions = [about for page in sorted(env.found_docs) for about in asked(env, page)]
    first: dict[str, About] = {}
    for about in questions:
        if (other := first.setdefault(about["name"], about)) is not about:
            faults.append(_fault(about["place"], about["name"], f"{other['place']} has that name"))
    fresh = [about for about in questions if about["kind"] == "typed" and "fault" not in about]
    if fresh and app.builder.format == "html":
        with closing(typed.Parser()) as parser:
            for about in fresh:
                about["fault"] = parser.fault(about["key"])
    faults += [_fault(a["place"], a["name"], a["fault"]) for a in questions if a.get("fault")]
    for fault in faults:
        LOG.error(fault)
        app.statuscode = 1  # an exception would throw away every chapter that has been run
