"""Which of the cells above a cell it needs: those linked to it by shared names."""

import ast
import builtins
import re
import symtable
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

#: Code that acts on later cells without sharing a name with them.
FAR_REACHING = re.compile(r"import\s+\*|\.(seed|seterr|set_printoptions|filterwarnings)\(")


@dataclass(frozen=True)
class Cell:
    """A code cell, its place in the notebook, and the exercise that it answers or checks."""

    index: int
    source: str
    exercise: str = ""

    def foreign_to(self, other: "Cell") -> bool:
        """Whether this cell belongs to an exercise, and ``other`` does not belong to the same."""
        return self.exercise not in ("", other.exercise)


def needed(above: Sequence[Cell], cell: Cell) -> list[Cell]:
    """The cells to run before ``cell``, in order.

    The answer to another exercise counts only if it defines a name that nothing else does.
    """
    apart = {other for other in above if other.foreign_to(cell)}
    while True:  # each round takes in an answer, or is the last
        chosen = _linked([other for other in above if other not in apart], cell)
        read = [names(other.source) for other in [*chosen, cell]]
        missing = {name for each in read for name in each.mentioned}.difference(
            vars(builtins), *(each.defined for each in read)
        )
        lenders = [
            other for other in above if other in apart and missing & names(other.source).defined
        ]
        if not lenders:
            return chosen
        apart.remove(lenders[-1])


def _linked(above: Sequence[Cell], cell: Cell) -> list[Cell]:
    """A cell that only mentions a variable counts, because it may change it: ``rng.normal()``.

    One that only mentions a module, or ``print``, does not.
    """
    variables = {name for other in [*above, cell] for name in names(other.source).assigned}
    chosen = {other for other in above if other.exercise or FAR_REACHING.search(other.source)}
    while True:  # each round adds a cell, or is the last
        wanted = {name for other in [*chosen, cell] for name in names(other.source).mentioned}
        linked = {
            other
            for other in above
            if wanted & (names(other.source).imported | names(other.source).mentioned & variables)
        }
        if linked <= chosen:
            return [other for other in above if other in chosen]
        chosen |= linked


@dataclass(frozen=True)
class Names:
    """The global names in a cell's code."""

    mentioned: set[str]
    assigned: set[str]
    imported: set[str]
    #: Those after a dot that are assigned or deleted.
    attributes: set[str] = field(default_factory=set)

    @property
    def defined(self) -> set[str]:
        """Those that the cell gives a value."""
        return self.assigned | self.imported


@lru_cache(maxsize=256)
def names(source: str) -> Names:
    """Read the names in ``source``. If it does not parse, guess them, so that its error shows."""
    try:
        symbols = list(_globals(symtable.symtable(source, "<cell>", "exec")))
    except (SyntaxError, ValueError):
        assigned = re.findall(r"^(?:def |class |(?=\w+ *=))(\w+)", source, re.MULTILINE)
        imported = re.findall(r"\w+", " ".join(re.findall(r"import (.*)", source)))
        return Names(set(re.findall(r"\w+", source)), set(assigned), set(imported))
    mentioned = {symbol.get_name() for symbol in symbols}
    if mentioned & {"eval", "exec", "globals"}:  # which take their names from strings
        mentioned |= set(re.findall(r"\w+", source))
    return Names(
        mentioned,
        {symbol.get_name() for symbol in symbols if symbol.is_assigned()},
        {symbol.get_name() for symbol in symbols if symbol.is_imported()},
        {
            node.attr
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
        },
    )


def _globals(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if symbol.is_global())
    for child in table.get_children():
        yield from _globals(child)
