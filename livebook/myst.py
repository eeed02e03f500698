"""The parts of a cell's text, as MyST's parser reads them, each with its exact place."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import accumulate, takewhile
from typing import Any

import yaml
from docutils.parsers.rst.directives.misc import TestDirective
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.directives import parse_directive_text
from myst_parser.parsers.mdit import create_md_parser

from livebook.paths import ROOT

CODE = {"code", "code-block", "sourcecode"}
#: Parts whose body is not MyST.
VERBATIM = CODE | {"math", "raw", "html", "comment", "target", "code-cell", "eval-rst"}
#: What the lists and quotations around a block put in front of its first line.
MARGIN = re.compile(r"(?:[ \t>]|[-*+:] |\d+[.)] )*")
BULLET = re.compile(r"\A *(?:[-*+]|\d+[.)])")
Rule = Callable[[StateInline, bool], bool]


@dataclass(frozen=True)
class Part:
    """A directive or a role, or what Markdown writes in place of one.

    A plain fence or span is ``code``, and dollars are ``math``. The other names that are not a
    directive's or a role's are ``link``, ``image``, ``html``, ``comment`` and ``target``.
    """

    name: str
    #: Where it begins and ends in the text.
    start: int
    end: int
    argument: str = ""
    body: str = ""
    options: dict[str, str] = field(default_factory=dict)
    inline: bool = False
    closed: bool = True

    @property
    def label(self) -> str:
        """What references call it, if anything."""
        return self.options.get("label") or self.options.get("name", "")

    @property
    def nests(self) -> bool:
        """Whether its body has parts of its own."""
        return self.name == "link" if self.inline else self.name not in VERBATIM

    @property
    def is_python(self) -> bool:
        """Whether it is a block of Python."""
        return self.name in CODE and self.argument.lower().startswith(("py", "ipython"))


@lru_cache(maxsize=4096)
def parts(text: str) -> tuple[Part, ...]:
    """The outermost parts of ``text``, in order. Its lines must end in a plain line feed."""
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    tokens, found, done = _parser().parse(text + "\n"), list[Part](), 0
    for place, token in enumerate(tokens):
        if token.map and token.type == "inline":
            found += _spans(text, token, max(starts[token.map[0]], done))
        elif token.map:
            first, last = token.map
            start = starts[first] + len(_margin(text, starts[first]))
            found += _block(tokens[place : place + 3], start, starts[last] - 1)
        done = found[-1].end if found else 0
    return tuple(found)


def walk(text: str) -> Iterator[Part]:
    """Every part, at any depth. The places of an inner one are in the body of the one around it."""
    for part in parts(text):
        yield part
        if part.nests:
            yield from walk(part.body)


def replace(text: str, change: Callable[[Part], str | None]) -> str:
    """``text`` with each outermost part as ``change`` gives it, or as it is if that gives None."""
    for part, new in reversed([(part, change(part)) for part in parts(text)]):
        if new is not None:
            margin = re.sub(r"[^>\t]", " ", _margin(text, text.rfind("\n", 0, part.start) + 1))
            text = text[: part.start] + new.replace("\n", "\n" + margin) + text[part.end :]
    return text


def without(text: str, name: str, stand_in: str = "") -> str:
    """``text`` with ``stand_in`` for every directive of this name, however deep it lies."""
    return changed(text, name, lambda _: stand_in)


def changed(text: str, name: str, stand_in: Callable[[Part], str | None]) -> str:
    """The same with a stand-in for each, or None for one that stays."""

    def change(part: Part) -> str | None:
        if part.inline or not any(inner.name == name for inner in [part, *walk(part.body)]):
            return None
        if part.name == name and (new := stand_in(part)) is not None:
            return new
        body = changed(part.body, name, stand_in) if part.nests else part.body
        return None if body == part.body else written(part, body)

    return replace(text, change)


@lru_cache(maxsize=4096)
def last_list(text: str) -> tuple[str, tuple[str, ...]]:
    """What comes before the list with which ``text`` ends, and that list's items, if it has one."""
    tokens, lines = _parser().parse(text + "\n"), text.split("\n")
    last = [token for token in tokens if token.level == 0 and token.map][-1:]
    if not (last and last[0].map and last[0].type.endswith("list_open")):
        return text.strip(), ()
    below = tokens[tokens.index(last[0]) :]
    spans = [t.map for t in below if t.type == "list_item_open" and t.level == 1 and t.map]
    items = [BULLET.sub("", "\n".join(lines[first:end])).strip() for first, end in spans]
    return "\n".join(lines[: last[0].map[0]]).strip(), tuple(items)


def written(directive: Part, body: str) -> str:
    """A directive with another body."""
    options = [f":{key}: {value}".rstrip() for key, value in directive.options.items()]
    opening = f"{{{directive.name}}} {directive.argument}".rstrip()
    return fenced("\n".join([*options, "", body.rstrip()]), opening)


def fenced(body: str, opening: str) -> str:
    """``body`` in a fence that is longer than any in it."""
    sign = "~" if "`" in opening else "`"
    fence = sign * max([3, *(len(run) + 1 for run in re.findall(f"{sign}+", body))])
    return f"{fence}{opening}\n{body}\n{fence}"


def _margin(text: str, line: int) -> str:
    found = MARGIN.match(text, line)
    return found[0] if found else ""


def _block(tokens: list[Token], start: int, end: int) -> Iterator[Part]:
    """The first token as a part, if it is one. A target takes the text of the heading after it."""
    token, body = tokens[0], tokens[0].content.removesuffix("\n")
    match token.type:
        case "fence" | "colon_fence":
            yield _fence(token, start, end)
        case "math_block" | "math_block_label":
            yield Part("math", start, end, body=body.strip(), options={"label": token.info})
        case "myst_target":
            heading = tokens[2].content if tokens[1:] and tokens[1].type == "heading_open" else ""
            yield Part("target", start, end, body=heading, options={"label": body})
        case "myst_line_comment" | "myst_block_break":
            yield Part("comment", start, end, body=body)
        case "html_block":
            yield Part("html", start, end, body=body)


def _fence(token: Token, start: int, end: int) -> Part:
    assert token.map
    lines = token.content.split("\n")[:-1]
    closed = token.map[1] - token.map[0] == len(lines) + 2
    word, _, argument = token.info.strip().partition(" ")
    if token.type == "fence" and not word.startswith("{"):
        return Part("code", start, end, word, "\n".join(lines), closed=closed)
    # MyST would take a colon fence that follows the options for one more option.
    head = "\n".join(takewhile(lambda line: not line.lstrip().startswith(":::"), lines))
    read = parse_directive_text(TestDirective, "", head.rstrip())
    name, body = word.strip("{}").lower(), "\n".join(lines[read.body_offset :])
    return Part(name, start, end, argument.strip(), body, read.options, closed=closed)


def _spans(text: str, inline: Token, start: int) -> Iterator[Part]:
    links = 0  # that are open
    for token in inline.children or []:
        if "source" in token.meta and not links:
            lines = [re.escape(line.strip()) for line in token.meta["source"].split("\n")]
            # The parser has taken away each line's margin, and in a table the escape of a bar.
            pattern = r"[\s>]*".join(lines).replace(r"\|", r"\\?\|")
            if found := re.compile(pattern).search(text, start):
                yield _span(token, *found.span())
                start = found.end()
        links += {"link_open": 1, "link_close": -1}.get(token.type, 0)


def _span(token: Token, start: int, end: int) -> Part:
    name, argument, body = token.type.removesuffix("_inline"), "", token.content
    if name == "myst_role":
        name = token.meta["name"]
    elif name == "image":
        argument = str(token.attrs["src"])
    elif name == "link_open":
        name, argument, body = "link", str(token.attrs["href"]), token.meta["words"]
    return Part(name, start, end, argument, body, inline=True)


@cache
def _parser() -> MarkdownIt:
    """The book's own parser. It gives no places within a line, so its rules note what they read."""
    settings: dict[str, Any] = yaml.safe_load((ROOT / "_config.yml").read_bytes())
    config = MdParserConfig(enable_extensions=settings["parse"]["myst_enable_extensions"])
    parser = create_md_parser(config, RendererHTML).disable("front_matter")
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name in ("myst_role", "backticks", "math_inline", "link", "image", "html_inline"):
            ruler.at(name, _noting(rule))
    return parser


def _noting(rule: Rule) -> Rule:
    def noted(state: StateInline, silent: bool) -> bool:
        start, known = state.pos, len(state.tokens)
        matched = rule(state, silent)
        if token := next((new for new in state.tokens[known:] if new.type != "text"), None):
            token.meta["source"] = state.src[start : state.pos]
            if token.type == "link_open":
                end = state.md.helpers.parseLinkLabel(state, start)
                token.meta["words"] = state.src[start + 1 : end]
        return matched

    return noted
