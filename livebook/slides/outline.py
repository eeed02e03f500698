"""Which parts of a page are slides, and which proof or solution each one keeps for later."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from livebook.site import pages
from livebook.slides import marks

#: Its fields are those of ``Outlined``, in static/slides/slides.js.
Slide = dict[str, Any]


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("doctree-resolved", _outline, priority=950)  # once proofs are told from theorems
    app.connect("html-page-context", _embed)


def _outline(app: Sphinx, doctree: nodes.document, _: str) -> None:
    """List the slides. Each part that they show gets a class, by which the page finds it."""
    if app.builder.format != "html":
        return
    marks.passages(doctree)
    for section in doctree.findall(nodes.section):
        for note in _optional_notes(section):
            note["classes"].append("optional-note")
    slides: list[Slide] = []
    statements: dict[str, Slide] = {}
    questions, passages = count(1), Counter[str]()
    for place, (kind, part) in enumerate(_parts(doctree)):
        if kind == "heading" and all(inner == "heading" for inner, _ in _parts(part)):
            continue  # a section with nothing to show
        slide: Slide = {"kind": kind, "optional": _is_optional(part)}
        if kind == "asked":
            own = f"#{part['asked']}"
            answer = {} if part["withheld"] else {"withheld": f"{own} > details"}
            slides.append(slide | {"anchor": part["asked"], "source": own} | answer)
            continue
        part["classes"].append(mark := f"slide-part-{place}")
        if kind == "answer":  # a solution names its exercise, and a proof follows its theorem
            above = next(reversed(statements), "")
            statements.get(part.get("target_label", above), {}).setdefault("withheld", f".{mark}")
            continue
        if kind == "prose" and part["joins"]:
            if slides and slides[-1]["kind"] == "prose":
                slides[-1]["source"] += f", .{mark}"
                continue
            marks.refuse(part, "has a +, but the slide before it is not one of marked prose")
        if kind == "prose":
            passages[name := part.parent["ids"][0]] += 1
            part["ids"].append(f"{name}-slide-{passages[name]}")
        anchor = part["ids"][0] if part["ids"] else f"question-{next(questions)}"
        # Run replaces a figure, and only its anchor lasts.
        source = f'live-figure:has(figure[id="{anchor}"])' if kind == "figure" else f".{mark}"
        slides.append(slide | {"anchor": anchor, "source": source})
        if kind == "statement":
            statements[anchor] = slides[-1]
    if any(slide["kind"] in ("statement", "figure", "asked", "prose") for slide in slides):
        doctree["live_slides"] = slides


def _optional_notes(node: nodes.Element) -> list[nodes.paragraph]:
    """The paragraph under a section's heading, if it begins with "Optional."."""
    below = node.children[1:2] if isinstance(node, nodes.section) else []
    return [p for p in below if isinstance(p, nodes.paragraph) and p.astext()[:9] == "Optional."]


def _is_optional(node: nodes.Element | None) -> bool:
    return node is not None and (bool(_optional_notes(node)) or _is_optional(node.parent))


def _parts(node: nodes.Element, in_box: bool = False) -> Iterator[tuple[str, nodes.Element]]:
    for child in node.children:
        if isinstance(child, nodes.Element) and "further-reading" not in child["ids"]:
            kind = _kind(child)
            if kind == "answer" or (kind and not in_box):
                yield kind, child
            is_whole = kind in ("answer", "asked", "prose")
            if not is_whole and "tag_jupyter-only" not in child["classes"]:
                yield from _parts(child, in_box or kind == "statement")


def _kind(node: nodes.Element) -> str:
    if isinstance(node, nodes.section):
        if node.children and isinstance(node[0], nodes.title):
            return "summary" if "summary" in node["ids"] else "heading"
    elif {"argument", "solution"} & set(node["classes"]):
        return "answer"
    elif {"proof", "exercise"} & set(node["classes"]):
        return "statement"
    elif "asked" in node:
        return "" if node["exercise"] else "asked"
    elif "joins" in node:
        return "prose"
    elif "tip" in node["classes"] or isinstance(node, nodes.tip):
        return "question"
    return "figure" if "live" in node else ""


def _embed(
    _: Sphinx, __: str, ___: str, context: pages.Context, doctree: nodes.document | None
) -> None:
    if doctree is not None and "live_slides" in doctree:
        pages.embed(context, "live-slides", doctree["live_slides"])
