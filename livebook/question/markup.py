"""The markup of a page's questions. It is whole before any script comes, so nothing moves then."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator

from docutils import nodes
from sphinx.application import Sphinx

from livebook.question import placing
from livebook.question.placing import About
from livebook.site.elements import raw, script_json

#: Markup as text, and the author's words as nodes.
Pieces = Iterator[nodes.Node | str]
PLAIN = 'autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"'
#: A saved verdict comes back as the page loads, and a goal's changes during a drag. So it does
#: not speak by itself: question.js announces it.
VERDICT = '<div class="question-verdict" role="status" aria-live="off"></div>'


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("doctree-resolved", mark_up, priority=920)


def mark_up(app: Sphinx, doctree: nodes.document, _: str) -> None:
    """Make a ``<book-question>`` of each box, or a ``<book-writing>`` of a place to write."""
    for box in placing.boxes(doctree) if app.builder.format == "html" else []:
        about = box["question"]
        pieces = _question(box, about, *placing.heading(app.env, about))
        children = [raw(piece) if isinstance(piece, str) else piece for piece in pieces]
        made = nodes.container("", *children, asked=about["name"], exercise=about["exercise"])
        made["withheld"] = "withheld" in about
        box.parent.insert(box.parent.index(box), made)
        box.parent.remove(box)


def _question(box: nodes.admonition, about: About, called: str, title: str) -> Pieces:
    name, kind = about["name"], about["kind"]
    _, *prompt, answer = box.children
    items = list(prompt.pop().children) if kind in ("choice", "order") else []
    tag = "book-writing" if kind == "written" else "book-question"
    marks = " data-prediction" * about["prediction"] + " data-exercise" * bool(about["exercise"])
    data = {field: about[field] for field in ("name", "key", "stamp", "figure")}
    yield (
        f'<{tag} id="{name}" class="question" data-kind="{kind}" data-state="open"{marks} '
        f'role="group" aria-label="{html.escape(f"{called}: {title}")}">'
        f'<script type="application/json">{script_json(data | {"called": called})}</script>'
        f'<p class="question-title"><b>{html.escape(called)}</b> {html.escape(title)}</p>'
        '<div class="question-prompt">'
    )
    yield from prompt
    yield '</div><div class="question-form">'
    yield from INPUTS[kind](about, items)
    if "withheld" in about:
        yield from _unmarked(about, answer)
        yield f"</{tag}>"
        return
    yield (
        '<p class="question-buttons"><button type="button" class="live-button" disabled>'
        f"{'Commit' if about['prediction'] else 'Check'}</button></p></div>"
        f'{VERDICT}<details class="question-answer"><summary>'
        f"{'Show the points' if kind == 'written' else 'Show the answer'}</summary>"
    )
    yield from placing.explanation(about, answer)
    yield f"</details></{tag}>"


def _unmarked(about: About, answer: nodes.Node) -> Pieces:
    """The end of a withheld question. It takes an answer and saves it, and gives no verdict."""
    hint = "What you enter is saved in this browser, with no verdict."
    if about["kind"] == "goal":
        hint = f'You can try it in <a href="#{about["figure"]}">the figure</a>, with no verdict.'
    yield f'</div>{VERDICT}<div class="question-withheld">'
    yield from answer.children[1:]
    yield f'<p class="question-how">{hint}</p></div>'


def _words(item: nodes.Node) -> list[nodes.Node]:
    """A label may hold no paragraph."""
    is_line = len(item.children) == 1 and isinstance(item.children[0], nodes.paragraph)
    return [nodes.inline("", "", *item.children[0].children)] if is_line else list(item.children)


def _labels(about: About, items: list[nodes.Node], kind: str) -> Pieces:
    yield '<div class="question-options">'
    for place, item in enumerate(items):
        yield (
            f'<div><label><input type="{kind}" name="{about["name"]}" value="{place}" '
            f'autocomplete="off"><span data-number="{place + 1}">'
        )
        yield from _words(item)
        yield "</span></label></div>"
    yield "</div>"


def _choice(about: About, items: list[nodes.Node]) -> Pieces:
    return _labels(about, items, "checkbox" if about["several"] else "radio")


def _order(about: About, items: list[nodes.Node]) -> Pieces:
    yield '<p class="question-how">Tick a step to add it to the end of your proof.</p>'
    yield from _labels(about, items, "checkbox")


def _typed(about: About, _: list[nodes.Node]) -> Pieces:
    names = ", ".join(variable["name"] for variable in about["key"]["variables"])
    wanted = html.escape(f"a formula in {names}" if names else "a number or an expression")
    yield (
        f'<p class="question-entry"><input type="text" aria-label="Your answer" {PLAIN} '
        f'placeholder="{wanted}"><span class="question-typeset"></span></p>'
    )
    if greek := sorted(set(re.findall("[α-ω]", names))):
        spelt = ", ".join(f"{_spelt(letter)} for {letter}" for letter in greek)
        yield f'<p class="question-how">You can type {spelt}.</p>'


def _spelt(letter: str) -> str:
    return unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")


def _written(_: About, __: list[nodes.Node]) -> Pieces:
    yield '<textarea rows="3" aria-label="Your answer" autocomplete="off"></textarea>'


INPUTS: dict[str, Callable[[About, list[nodes.Node]], Pieces]] = {
    "choice": _choice,
    "order": _order,
    "typed": _typed,
    "goal": lambda *_: iter(()),
    "written": _written,
}
