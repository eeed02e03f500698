"""Kernels on strings (chapter 13). A letter is a code point, and capitals are other letters."""

from dataclasses import dataclass

import numpy as np

from kernellab import inputs
from kernellab.inputs import Array, Points, PointsLike, Positive
from kernellab.kernels.base import Kernel
from kernellab.kernels.parts import SHRINK, Length, as_objects_of, shared_parts
from kernellab.numerics.linalg import blocks

MOST_LETTERS = 2_000  #: In a string for ``Subsequences``: a pair of them fills a table of 32 MB.


@dataclass(frozen=True)
class Substrings(Kernel):
    """The number of pairs of equal substrings of this ``length``, one from each string.

    >>> k, X = Substrings(2), ["banana", "ananas", "nab", "a"]
    >>> k(["banana"], X)
    array([[9., 8., 2., 0.]])
    """

    length: Length
    proved = True

    def points(self, X: PointsLike, name: str = "X") -> Points:
        return as_objects_of(str, X, name)

    def parts(self, x: str) -> list[str]:
        """The substrings of x, from left to right."""
        return [x[i : i + self.length] for i in range(len(x) - self.length + 1)]

    def matrix(self, X: Points, Y: Points) -> Array:
        letters = max(sum(map(len, X)), sum(map(len, Y)))
        inputs.at_most(letters, 250 * inputs.MAX_POINTS, "letters to cut into substrings", SHRINK)
        rows = [self.parts(x) for x in X]
        return shared_parts(rows, rows if Y is X else [self.parts(y) for y in Y])


@dataclass(frozen=True)
class Subsequences(Kernel):
    """Σ ρ^(span + span') over the pairs of equal subsequences of this ``length``; ρ is ``decay``.

    A subsequence may skip letters. Its span counts the letters from its first to its last.

    >>> k, X = Subsequences(2, decay=0.5), ["car", "cat", "coat", "dog"]
    >>> k(["cat"], X)
    array([[0.0625   , 0.140625 , 0.1015625, 0.       ]])
    """

    length: Length
    decay: Positive
    proved = True
    _diagonal_block = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.decay > 1:
            raise ValueError(f"decay must be at most 1, not {self.decay}.")
        if self.decay ** (2 * self.length) < np.finfo(np.float64).tiny:
            cause = f"A match weighs at most {self.decay}^{2 * self.length}, too small for a float."
            raise ValueError(f"{cause} Raise decay, or lower length.")

    def points(self, X: PointsLike, name: str = "X") -> Points:
        points, cure = as_objects_of(str, X, name), "Cut it shorter, or use Substrings"
        inputs.at_most(max(map(len, points)), MOST_LETTERS, f"letters in a string of {name}", cure)
        return points

    def endings(self, equal: Points) -> Array:
        """M[i, j, ...], the weight of the matches that end at x[i] and y[j], from x[i] == y[j]."""
        M = self.decay**2 * equal.astype(np.float64)
        for _ in range(self.length - 1):
            M = equal * self._earlier(self._earlier(M).swapaxes(0, 1)).swapaxes(0, 1)
        return M

    def matrix(self, X: Points, Y: Points) -> Array:
        steps = self.length * sum(map(len, X)) * sum(map(len, Y))
        inputs.at_most(steps, 25 * inputs.MAX_POINTS**2, "steps of the recursion", SHRINK)
        K, order = np.empty((len(X), len(Y))), np.argsort([len(y) for y in Y])
        for some in blocks(len(Y), max(map(len, X)) * len(Y[order[-1]])):
            alike = Y[order[some]]  # in length, so that little is padding: −1 matches no letter
            columns = np.array([[*map(ord, y)] + [-1] * (len(alike[-1]) - len(y)) for y in alike]).T
            for row, x in zip(K, X, strict=True):
                equal = np.equal.outer(list(map(ord, x)), columns, order="C")
                row[order[some]] = self.endings(equal).sum(axis=(0, 1))
        return np.triu(K) + np.triu(K, 1).T if Y is X else K  # symmetric to the last digit

    def _earlier(self, M: Array) -> Array:
        """Row i is Σ ρ^(i − a) M[a] over the rows a < i."""
        S = np.zeros(M.shape)
        for i in range(1, len(M)):
            S[i] = self.decay * (S[i - 1] + M[i - 1])
        return S
