"""The YAML of ``course.yml``, as text, lists and tables that each know their line."""

import difflib
from collections.abc import Collection
from pathlib import Path

import yaml
from yaml import Node

from livebook.course.plan import FILE
from livebook.notebook import Refusal


def mistake(place: Node | int, words: str) -> Refusal:
    """A refusal that names a node's line, or a line counted from 0."""
    line = place if isinstance(place, int) else place.start_mark.line
    return Refusal(f"{FILE}, line {line + 1}: {words}")


def parse(path: Path) -> Node:
    """Every value stays text, so that a title may be ``2027`` or ``No``."""
    try:
        source = path.read_text("utf-8-sig")
        tree = yaml.compose(source, yaml.BaseLoader)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n")
        raise mistake(line, "this is not UTF-8. Save the file in that encoding.") from None
    except yaml.reader.ReaderError as error:
        line = source[: error.position].count("\n")
        raise mistake(line, "there is a control character here. Type the line again.") from None
    except yaml.MarkedYAMLError as error:
        raise _malformed(source.split("\n"), error) from None
    if tree is None:
        raise mistake(0, "the file is empty. Begin with “title: Kernels”, or delete it.")
    return tree


def _malformed(lines: list[str], error: yaml.MarkedYAMLError) -> Refusal:
    # What was left open is noticed only on a later line.
    is_open = any(sign in (error.context or "") for sign in ("flow", "quoted", "simple key"))
    line = (error.context_mark if is_open else error.problem_mark).line
    if "'\\t'" in error.problem:
        return mistake(error.problem_mark.line, "there is a tab here. Use spaces.")
    cure = "Close each bracket and quote, indent evenly, and put a space after each colon."
    if lines[line].startswith("title: "):
        cure = "Put the whole title in single quotes, and double any that it holds."
    return mistake(line, f"this is not YAML ({error.problem}). {cure}")


def text(node: Node, wanted: str) -> str:
    """A value that is neither empty, a list nor a table. ``wanted`` says what belongs there."""
    if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
        raise mistake(node, f"{wanted}.")
    return " ".join(node.value.split())


def names(node: Node, wanted: str) -> dict[str, Node]:
    """A list of texts, each of which stands once."""
    if not isinstance(node, yaml.SequenceNode) or not node.value:
        raise mistake(node, f"{wanted}.")
    return _distinct(node.value, wanted)


def table(node: Node, wanted: str) -> dict[str, tuple[Node, Node]]:
    """Each key and its value, by the key's text. A table may be left empty."""
    if isinstance(node, yaml.ScalarNode) and not node.value:
        return {}
    if not isinstance(node, yaml.MappingNode):
        raise mistake(node, f"{wanted}.")
    return dict(zip(_distinct([key for key, _ in node.value], wanted), node.value, strict=True))


def _distinct(nodes: list[Node], wanted: str) -> dict[str, Node]:
    found: dict[str, Node] = {}
    for node in nodes:
        if (name := text(node, wanted)) in found:
            first = found[name].start_mark.line + 1
            raise mistake(node, f"“{name}” is given twice, first on line {first}.")
        found[name] = node
    return found


def unknown(node: Node, name: str, kind: str, known: Collection[str]) -> Refusal:
    """A refusal of a name, with the nearest that is right. "4" and "rkhs" both find "04-rkhs"."""
    word = name.lower().zfill(2)
    holding = [other for other in known if word in other.lower().split("-")]
    (nearest,) = difflib.get_close_matches(word, holding or known, 1, cutoff=0)
    return mistake(node, f"there is no {kind} “{name}”. Did you mean “{nearest}”?")
