"""From all the code in a submission, the statements that one answer needs.

Students try things out, paste cells twice and import what they do not use. Whatever the answer
does not need is never run, so it cannot cost a point.
"""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from livebook.worker.needs import FAR_REACHING, Names, names

#: Of several definitions of one function, the last so many are tried.
MOST_DEFINITIONS = 4
TIMING = re.compile(r"\A\s*%%(?:time|timeit|capture|prun)\b.*|(?<!\S)%time +")
MAGIC = re.compile(r"^([ \t]*)(?:%%?[a-zA-Z]{2}|!(?!=)).*", re.M)
#: A line at the margin that does not go on with the statement above it.
BEGINNING = re.compile(r"^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)", re.M)
Program = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement at the margin, without its comments. ``node`` is None if it does not parse."""

    text: str
    cell: int
    node: ast.stmt | None
    names: Names

    @property
    def is_function(self) -> bool:
        """Whether it is a ``def`` or a class, or names a lambda."""
        if isinstance(self.node, ast.Assign):
            return isinstance(self.node.value, ast.Lambda)
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef | None)

    @property
    def may_change(self) -> bool:
        """Whether it could alter the variables that it mentions, as ``model.fit(X)`` does."""
        if isinstance(self.node, ast.Assign):
            return not all(isinstance(t, ast.Name | ast.Tuple) for t in self.node.targets)
        return not self.is_function


def statements(cells: Iterable[str]) -> list[Statement]:
    """Those of these cells. An import of several names becomes one for each."""
    found = []
    with warnings.catch_warnings(action="ignore"):  # Python's remarks on a student's style
        for cell, source in enumerate(cells):
            for node in _nodes(textwrap.dedent(TIMING.sub("", source))):
                text, parsed = (node, None) if isinstance(node, str) else (ast.unparse(node), node)
                found.append(Statement(text, cell, parsed, names(text)))
    return found


def programs(
    function: str, own: Sequence[Statement], handed: Sequence[Statement], answers: set[str]
) -> list[Program]:
    """The ways to read a student's ``function``, the likeliest first.

    What was ``handed`` out stands in for what the student has deleted. ``answers`` names all the
    functions that the homework asks for, since one may call another.
    """
    given, defined = {s.text for s in handed}, _defined(own)
    written = _defined(s for s in own if s.is_function and s.text not in given) & answers
    # A starter that was left as it is must not undo an answer in another cell.
    kept = [s for s in own if not (s.text in given and s.names.defined & written)]
    kept = [s for s in kept if not _stores_result(s, answers - {function})]
    lent = [s for s in handed if s.names.defined - defined - answers]
    code = [*lent, *kept]
    definitions = [s for s in reversed(kept) if function in s.names.defined]
    definitions.sort(key=lambda s: (s.text in given, _stores_result(s, {function})))
    found = []
    for definition in definitions[:MOST_DEFINITIONS]:
        later = code[code.index(definition) + 1 :]
        aside = {s for s in later if function in s.names.defined}
        whole = [s for s in code if s not in aside]
        # First as things stood when its cell was run, and then as they stand at the end.
        below = {s for s in later if s.cell > definition.cell}
        known = _defined(s for s in whole if s not in below)
        then = [s for s in whole if s not in below or s.names.defined - known or _is_far(s)]
        found += [_needed(definition, function, some) for some in (then, whole)]
    return list(dict.fromkeys(found))


def _needed(definition: Statement, function: str, code: list[Statement]) -> Program:
    data = {name for s in code if not s.is_function for name in s.names.assigned} - {function}
    changing = {s for s in code if s.may_change and function not in s.names.mentioned}
    chosen, new = set[Statement](), {definition, *filter(_is_far, code)}
    while new:
        chosen |= new
        wanted = {name for statement in new for name in statement.names.mentioned}
        new = {s for s in code if s.names.defined & wanted}
        new |= {s for s in changing if s.names.mentioned & wanted & data}
        new -= chosen
    return tuple(statement.text for statement in code if statement in chosen)


def _stores_result(statement: Statement, functions: set[str]) -> bool:
    """Whether it gives one of these names a value that is hardly a function: ``f = f(3)``."""
    if statement.is_function or not (rebound := statement.names.assigned & functions):
        return False
    calls = [n for n in ast.walk(statement.node or ast.Pass()) if isinstance(n, ast.Call)]
    return any(isinstance(call.func, ast.Name) and call.func.id in rebound for call in calls)


def _is_far(statement: Statement) -> bool:
    return isinstance(statement.node, ast.Expr | ast.ImportFrom) and bool(
        FAR_REACHING.search(statement.text)
    )


def _defined(code: Iterable[Statement]) -> set[str]:
    return {name for statement in code for name in statement.names.defined}


def _nodes(source: str) -> Iterator[ast.stmt | str]:
    """If the cell does not parse, as much of it as does, and the rest as text."""
    plain = MAGIC.sub(r"\1pass", source.replace("\N{NO-BREAK SPACE}", " "))
    if (body := _parsed(source) or _parsed(plain)) is not None:
        for node in body:
            yield from _single_imports(node)
    elif len(chunks := [chunk for chunk in BEGINNING.split(plain) if chunk.strip()]) == 1:
        yield plain
    else:
        for chunk in chunks:
            yield from _nodes(chunk)


def _parsed(source: str) -> list[ast.stmt] | None:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return None


def _single_imports(node: ast.stmt) -> Iterator[ast.stmt]:
    if isinstance(node, ast.Import):
        yield from (ast.Import([alias]) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (ast.ImportFrom(node.module, [alias], node.level) for alias in node.names)
    else:
        yield node
