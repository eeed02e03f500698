"""The column of labels, and the slips that would add a class to it."""

import re
import unicodedata
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kernellab.inputs import Array, warn
from kernellab.tables.sheet import MISSING, Column, plain

#: Cells such as "7 cm", "$5" and "12 %" are not text, but measurements in need of mending.
TEXT = re.compile(r"(?!\W*\d).+", re.DOTALL)
FEW = 8  #: With fewer rows than this, it is no surprise if a label occurs only once.


def choose(columns: list[Column], label: str | None) -> Column:
    """The column of that name; with no name, the one column of text, or else the first."""
    if label is None:
        text = [column for column in columns if column.mostly(TEXT)]
        if len(text) > 1:
            cause = f"{text[1].at(min(text[1].cells))}, and {text[0]} has text too."
            raise ValueError(f"{cause} Only the labels may be text: delete the other column.")
        return (text or columns)[0]
    if not columns[0].name:
        raise ValueError(f"No column is called {label!r}: the file has no row of names.")
    found = [column for column in columns if plain(column.name) == plain(label)]
    if len(found) != 1:
        names = ", ".join(repr(column.name) for column in columns)
        raise ValueError(f"Exactly one column must be called {label!r}, but they are {names}.")
    return found[0]


def read(column: Column) -> NDArray[np.str_]:
    """The labels, each in the most common of its spellings."""
    for row, cell in column.cells.items():
        if MISSING.fullmatch(cell) or not plain(cell):
            raise ValueError(f"{column.at(row)}. Fill in a label, or delete the row.")
        if re.search(r"[\x00-\x08\n-\x1f]", cell):
            cause = f"{column.at(row)}, with a line break or a control character in it."
            raise ValueError(f"{cause} Take that out, or close an open quotation mark.")
    words = [unicodedata.normalize("NFC", " ".join(c.split())) for c in column.cells.values()]
    counts = Counter(words)
    # The last one stays: the most common, and of two as common, the one in lower case.
    spelling = {plain(word): word for word in sorted(counts, key=lambda w: (counts[w], w))}
    return np.array([spelling[plain(word)] for word in words])


def confirm(X: Array, y: NDArray[Any], column: Column, named: bool) -> None:
    """Refuse a row of totals, or a guessed column that holds no classes. Warn of lone labels."""
    counts = Counter(y.tolist())
    lone = [row for row, label in zip(column.cells, y.tolist(), strict=True) if counts[label] == 1]
    totals = X[-1].any() and np.allclose(X[:-1].sum(axis=0), X[-1], rtol=1e-3, atol=0)
    if len(y) > 3 and max(column.cells) in lone and totals:
        raise ValueError(f"{column.at(lone[-1])}, beside the totals of the others. Delete the row.")
    if len(y) < FEW:
        return
    if not named and not 1 < len(counts) <= len(y) / 2:
        raise ValueError(
            f"The labels would be taken from {column}, but its {len(y)} rows hold {len(counts)} "
            f"distinct value(s). {'Name' if column.name else 'Add a row of names, and name'} the "
            "column of labels with label=. Delete any other column that is no measurement."
        )
    if len(counts) <= len(y) / 2:  # otherwise the labels are the targets of a regression
        for row in lone[:5]:
            cure = "If it is a slip, or the row is a summary, mend the file."
            warn(f"{column.at(row)}, a label that no other row has. {cure}")
