"""Checks on class labels, which may be any values that can be sorted."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kernellab.inputs import Array, is_missing, same_length


def many_classes(y: ArrayLike, length: int) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The two or more labels in y, sorted, and each point's position among them."""
    labels = as_labels(y, length)
    try:
        classes, codes = np.unique(labels, return_inverse=True)
    except TypeError:
        kinds = " and ".join(sorted({type(label).__name__ for label in labels}))
        raise ValueError(f"The labels in y cannot be sorted: they are {kinds}.") from None
    if len(classes) == 1:
        raise ValueError(f"There must be two classes, but y has only one class: {_some(classes)}.")
    if len(classes) > 2 and classes.dtype.kind == "f" and (classes != np.round(classes)).any():
        cause = f"y looks continuous, with {len(classes)} classes ({_some(classes)})."
        raise ValueError(f"Unknown label type: {cause} Use a regression, or whole numbers.")
    return classes, codes


def two_classes(y: ArrayLike, length: int) -> tuple[NDArray[Any], Array]:
    """The two labels in y, sorted, and y as −1 for the first and +1 for the second."""
    classes, codes = many_classes(y, length)
    if len(classes) != 2:
        cause = f"There must be exactly two classes, but y has {len(classes)}: {_some(classes)}."
        raise ValueError(f"Only binary classification is supported. {cause}")
    return classes, 2.0 * codes - 1


def as_labels(y: ArrayLike, length: int, name: str = "y") -> NDArray[Any]:
    """A flat array of labels, none of them missing."""
    if y is None:
        raise ValueError("A classifier requires y to be passed, but the target y is None.")
    try:
        labels = np.asarray(y)
    except ValueError:
        raise ValueError(f"{name} must be one column of labels, but its rows are uneven.") from None
    if labels.shape not in ((labels.size,), (labels.size, 1)):
        raise ValueError(f"{name} must be one column of labels, but has shape {labels.shape}.")
    same_length(name, len(labels), length)
    # Among words, numpy would turn NaN into the word "nan" and 1 into "1".
    given = np.asarray(y, dtype=object).ravel()
    missing = np.array([is_missing(label) for label in given])
    if isinstance(y, np.ma.MaskedArray):
        missing |= np.ma.getmaskarray(y).ravel()
    if missing.any():
        raise ValueError(f"There is a missing label in {name}, row {missing.argmax()}: drop it.")
    mixed = labels.dtype.kind == "U" and not all(isinstance(label, str) for label in given)
    return given if mixed else labels.ravel()


def same_coding(labels: list[Any], known: list[Any]) -> None:
    """Refuse labels that are the known classes written in another way, and no further classes."""
    new = [label for label in labels if label not in known]
    recoded = (set(labels), set(known)) in [({0, 1}, {-1, 1}), ({-1, 1}, {0, 1})]
    if new and (recoded or isinstance(new[0], str) != isinstance(known[0], str)):
        cause = f"y has the label {new[0]!r}, but the classes at fit were {known}"
        raise ValueError(f"{cause}: write y as at fit.")


def _some(classes: NDArray[Any]) -> str:
    return ", ".join(map(repr, classes[:5].tolist())) + (", ..." if len(classes) > 5 else "")
