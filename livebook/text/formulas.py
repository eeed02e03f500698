"""Typeset formulas at the build with KaTeX: HTML for the eye, and MathML for screen readers."""

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from livebook.site import pages
from livebook.site.elements import place
from livebook.site.node import Dialogue
from livebook.text.mathtext import END, in_words

LOG = logging.getLogger(__name__)
NODE = """
import katex from "katex";
function answer(tex, displayMode) {
  try {
    return { markup: katex.renderToString(tex, { displayMode, strict: false }) };
  } catch (error) {
    return { error: error.rawMessage ?? error.message };
  }
}
"""
SOURCE = re.compile("<annotation .*?</annotation>", re.S)
#: The common fonts, each with a sign that a page uses it. One that comes after the text moves it.
FONTS = {
    "Main-Regular": 'class="katex"',
    "Main-Bold": "mathbf",
    "Math-Italic": "mathnormal",
    "Caligraphic-Regular": "mathcal",
    "AMS-Regular": "mathbb",
    "Size1-Regular": "delimsizing size1",
    "Size2-Regular": "large-op",
}


class KaTeX(Dialogue):
    """One Node process for a whole build."""

    def __init__(self) -> None:
        super().__init__(NODE)
        self.typeset = cache(self._typeset)  # half of the book's formulas are repeats

    def _typeset(self, tex: str, display: bool) -> str:
        """The markup of a formula, or a ValueError that says what is wrong with it."""
        answer = self.ask(tex, display)
        if "error" in answer:
            raise ValueError(answer["error"])
        return SOURCE.sub("", answer["markup"])


TYPESETTERS: WeakKeyDictionary[Sphinx, KaTeX] = WeakKeyDictionary()


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.add_html_math_renderer("katex", (_inline, None), (_display, None))
    app.config.html_math_renderer = "katex"
    app.connect("builder-inited", _start, priority=600)
    app.connect("html-page-context", _finish_page, priority=600)
    app.connect("build-finished", _stop)


def _start(app: Sphinx) -> None:
    if app.builder.format == "html":
        TYPESETTERS[app] = KaTeX()


def _stop(app: Sphinx, _: Exception | None) -> None:
    if app in TYPESETTERS:
        TYPESETTERS.pop(app).close()


def _finish_page(app: Sphinx, _: str, __: str, context: dict[str, Any], ___: object) -> None:
    """Ask for the fonts early, and spell formulas out in the titles that take no markup."""
    body = context.get("body", "")
    fonts = [f"KaTeX_{font}.woff2" for font, sign in FONTS.items() if sign in body]
    pages.preload(app, context, fonts, {"rel": "preload", "as": "font", "crossOrigin": ""})
    for page in (context, context.get("prev"), context.get("next")):
        if page and page.get("title"):
            page["title"] = in_words(page["title"])
    if "pagetitle" in context:
        context["pagetitle"] = context["title"]


def _inline(self: HTML5Translator, node: nodes.math) -> None:
    with _wrapped(self, node, "span"):
        self.body.append(_typeset(self, node, node.astext(), display=False))
    raise nodes.SkipNode


def _display(self: HTML5Translator, node: nodes.math_block) -> None:
    tex = node.astext()
    if "amsmath" in node["classes"]:  # Sphinx numbers these, so KaTeX must not
        tex = re.sub(r"(\\(?:begin|end)\{(?:equation|align|alignat|gather))\}", r"\1*}", tex)
    with _wrapped(self, node, "div"):
        if node["number"]:
            self.body.append(f'<span class="eqno">({get_node_equation_number(self, node)})</span>')
        self.body.append(_typeset(self, node, tex, display=True))
    raise nodes.SkipNode


@contextmanager
def _wrapped(self: HTML5Translator, node: nodes.Element, tag: str) -> Iterator[None]:
    self.body.append(self.starttag(node, tag, "", CLASS="math notranslate nohighlight"))
    yield
    self.body.append(f"</{tag}>")


def _typeset(self: HTML5Translator, node: nodes.Element, tex: str, display: bool) -> str:
    app = self.builder.app
    try:
        return TYPESETTERS[app].typeset(tex, display) + END
    except ValueError as error:
        LOG.error(f"{place(node)}: {error}, in the formula {' '.join(tex.split())}")
        app.statuscode = 1  # an exception would throw away every chapter that has been run
        return f'<span class="tex">{html.escape(tex)}</span>{END}'
