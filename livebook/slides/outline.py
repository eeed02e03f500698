"""Which parts of a page are slides, and which proof or solution each one keeps for later."""

from collections.abc import Iterator
from itertools import count

from docutils import nodes
from sphinx.application import Sphinx

from livebook.site import pages

Slide = dict[str, str]


def setup(app: Sphinx) -> None:
    """Connect this module to a build."""
    app.connect("doctree-resolved", _outline, priority=950)  # once proofs are told from theorems
    app.connect("html-page-context", _embed)


def _outline(app: Sphinx, doctree: nodes.document, _: str) -> None:
    """List the slides. Each part that they show gets a class, by which the page finds it."""
    if app.builder.format != "html":
        return
    slides: list[Slide] = []
    statements: dict[str, Slide] = {}
    questions = count(1)
    for place, (kind, part) in enumerate(_parts(doctree)):
        if kind == "asked":
            own = f"#{part['asked']}"
            answer = {} if part["withheld"] else {"withheld": f"{own} > details"}
            slides.append({"anchor": part["asked"], "source": own, "kind": kind} | answer)
            continue
        part["classes"].append(mark := f"slide-part-{place}")
        if kind == "answer":  # a solution names its exercise, and a proof follows its theorem
            above = next(reversed(statements), "")
            statements.get(part.get("target_label", above), {}).setdefault("withheld", f".{mark}")
            continue
        anchor = part["ids"][0] if part["ids"] else f"question-{next(questions)}"
        # Run replaces a figure, and only its anchor lasts.
        source = f'live-figure:has(figure[id="{anchor}"])' if kind == "figure" else f".{mark}"
        slides.append({"anchor": anchor, "source": source, "kind": kind})
        if kind == "statement":
            statements[anchor] = slides[-1]
    if statements or any(slide["kind"] in ("figure", "asked") for slide in slides):
        doctree["live_slides"] = slides


def _parts(node: nodes.Element, in_box: bool = False) -> Iterator[tuple[str, nodes.Element]]:
    for child in node.children:
        if isinstance(child, nodes.Element) and "further-reading" not in child["ids"]:
            kind = _kind(child)
            if kind == "answer" or (kind and not in_box):
                yield kind, child
            if kind not in ("answer", "asked") and "tag_jupyter-only" not in child["classes"]:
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
    elif "tip" in node["classes"] or isinstance(node, nodes.tip):
        return "question"
    return "figure" if "live" in node else ""


def _embed(
    _: Sphinx, __: str, ___: str, context: pages.Context, doctree: nodes.document | None
) -> None:
    if doctree is not None and "live_slides" in doctree:
        pages.embed(context, "live-slides", doctree["live_slides"])
