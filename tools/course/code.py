"""Reading the Python of a cell: its names, its functions, and the check that it ends in."""

import ast
import builtins
from functools import lru_cache
from itertools import pairwise

from IPython.core.inputtransformer2 import TransformerManager

from livebook.worker.needs import names


@lru_cache(maxsize=1024)
def python(source: str) -> str:
    """A cell with its magics as plain Python."""
    try:
        return str(TransformerManager().transform_cell(source))
    except (SyntaxError, RuntimeError):
        return source


def defines(source: str) -> set[str]:
    """The names that a cell gives a value."""
    return names(python(source)).defined


def imports(source: str) -> set[str]:
    """Those of them that it imports."""
    return names(python(source)).imported


@lru_cache(maxsize=1024)
def reads(source: str) -> set[str]:
    """The names that it takes from other cells, among them the X of ``X = X[:3]``."""
    mentioned, own = names(python(source)).mentioned, set[str]()
    taken = mentioned - defines(source)
    for node in _body(python(source)):
        if isinstance(node, ast.Assign):
            taken |= {n.id for n in ast.walk(node.value) if isinstance(n, ast.Name)} - own
        own |= names(ast.unparse(node)).defined
    return (taken & mentioned) - set(vars(builtins))


def functions(source: str) -> set[str]:
    """The functions and classes that it defines."""
    return {name for node in _body(python(source)) for name in _function(node)}


def statements(source: str) -> list[str]:
    """The cell cut before and after each function. A comment goes with the code below it."""
    lines, body = source.splitlines(keepends=True), _body(source)
    cuts = [
        above.end_lineno
        for above, below in pairwise(body)
        if (_function(above) or _function(below)) and (above.end_lineno or 0) < below.lineno
    ]
    return ["".join(lines[a:b]) for a, b in zip([0, *cuts], [*cuts, None], strict=True)]


def split_check(source: str) -> tuple[str, str] | None:
    """For code that ends in ``e.check(f)``: code that leaves e in ``exercise``, and the name f."""
    match _body(python(source)):
        case [*setup, ast.Expr(ast.Call(ast.Attribute(exercise, "check"), [ast.Name(name)]))]:
            lines = [*map(ast.unparse, setup), f"exercise = {ast.unparse(exercise)}"]
            return "\n".join(lines), name
    return None


def _body(source: str) -> list[ast.stmt]:
    try:
        return ast.parse(source).body
    except (SyntaxError, ValueError):
        return []


def _function(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.Assign([ast.Name(name)], ast.Lambda()):
            return [name]
    return []
