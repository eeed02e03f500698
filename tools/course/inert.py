"""Anybody's text as Markdown in which nothing runs, loads or links. Its formulas are still set.

MyST's roles need a backtick, its directives a fence, and HTML a ``<``. What is written here has
none of them, outside fences of our own.
"""

import re

from livebook import myst

#: Signs that mean something anywhere, and those that do at the start of a line.
ACTIVE = re.compile(r"[`<\[{$\\&@|~]|:(?=[:/])|\)(?==$)|^[#%+=:]|^-(?=-)", re.M)
#: These stars multiply, and Markdown would swallow them as emphasis.
TIMES = re.compile(r"(?<=[\w)])\*+(?=[\w(])")
SPECIAL = re.compile(
    r"^ {0,3}(?P<fence>`{3,9}|~{3,9}).*\n(?P<code>(?:.*\n){0,300}?) {0,3}(?P=fence) *$"
    r"|(?s:`(?P<span>[^`\n]{1,300})`"
    r"|\$\$(?P<display>.{1,3000}?)\$\$|\\\[(?P<bracketed>.{1,3000}?)\\\]"
    r"|(?P<aligned>\\begin\{(?P<name>\w{1,9}\*?)\}.{1,3000}?\\end\{(?P=name)\})"
    r"|(?<!\\)\$(?P<inline>[^$]{1,1000})\$|\\\((?P<parenthesised>.{1,1000}?)\\\))",
    re.M,
)
#: What would end a formula early, fetch something, or change the formulas of other cells.
UNSAFE = re.compile(
    r"[`$]|\\$|\\(?:[gex]?def|let|global|\w*newcommand|\w*newenvironment|Declare|href|url|include"
    r"|require|html|style|class|css|unicode|mml|bbox|label|futurelet|providecommand)"
)
DISPLAYS = ("display", "bracketed", "aligned")


def plain(text: str) -> str:
    """On one line, and shown letter for letter, as a name should be."""
    return re.sub(r"(?<!\w)_|_(?!\w)|\*", _entity, ACTIVE.sub(_entity, " ".join(text.split())))


def words(text: str) -> str:
    """With its paragraphs, lists, emphasis, formulas and blocks of code."""
    text, pieces, done = re.sub("\r\n?", "\n", text), [], 0
    for found in SPECIAL.finditer(text):
        pieces += [_prose(text[done : found.start()]), _special(found)]
        done = found.end()
    return "".join([*pieces, _prose(text[done:])]).strip()


def code(text: str, language: str = "text") -> str:
    """As a block, to be read."""
    return f"\n\n{myst.fenced(text.strip(chr(10)), language)}\n\n"


def _prose(text: str) -> str:
    escaped = ACTIVE.sub(_entity, re.sub(r"\n[ \t]+", "\n", text))
    return TIMES.sub(lambda stars: "&#42;" * len(stars[0]), escaped)


def _special(found: re.Match[str]) -> str:
    if found["fence"]:
        return code(found["code"])
    if found["span"]:
        return plain(found["span"])
    kind = next(name for name in (*DISPLAYS, "inline", "parenthesised") if found[name])
    formula = " ".join(re.sub(r"(?<!\\)%.*", "", found[kind]).split())
    if not formula or UNSAFE.search(formula):
        return code(found[0])
    # Should a viewer not take it for a formula, it must still hold no tag and no link.
    formula = re.sub(r"\](?=[(\[:])", "] ", formula.replace("<", r"\lt "))
    return f"\n\n$${formula}$$\n\n" if kind in DISPLAYS else f"${formula.strip()}$"


def _entity(sign: re.Match[str]) -> str:
    return f"&#{ord(sign[0])};"
