"""A table that a spreadsheet has saved, as points and labels. Where it is unclear, we ask."""

from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kernellab.inputs import Array
from kernellab.tables import classes, numbers, sheet


def read_table(path: str | PathLike[str], label: str | None = None) -> tuple[Array, NDArray[Any]]:
    """The measurements X and the labels y in a CSV file that has one row for each point.

    ``label`` is the name of the column of labels. By default that is the one column of text, or
    else the first column, provided that it looks like classes: name the target of a regression.
    All the others must hold numbers, and go into X in the file's order. y is an array of words,
    or of floats if the labels are numbers.

    A value that is missing or ambiguous raises a ValueError that names its row and column.
    """
    if not isinstance(label, str | None):
        raise TypeError(f"label must be a column's name, in quotes, not {label!r}.")
    rows, separator = sheet.read(path)
    above, columns = sheet.split(rows, label)
    labels = classes.choose(columns, label)
    measured = [column for column in columns if column is not labels]
    written = numbers.notation([column for column in columns if column.numeric], separator)
    X = np.column_stack([numbers.read(column, *written) for column in measured])
    y = numbers.read(labels, *written) if labels.numeric else classes.read(labels)
    sheet.confirm(above, columns, labels, named=label is not None)
    classes.confirm(X, y, labels, named=label is not None)
    return X, y
