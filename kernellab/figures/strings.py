"""Figures for the first half of chapter 13: kernels on strings."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import combinations, cycle

import numpy as np
from numpy.typing import NDArray

from kernellab import datasets
from kernellab.inputs import Array
from kernellab.kernels import Precomputed, Subsequences, Substrings
from kernellab.kernels.parts import shared_parts
from kernellab.live import (
    Axis,
    Field,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Slider,
    Text,
    Word,
    live,
    number,
    segments,
)
from kernellab.live.scene import Anchor
from kernellab.live.shapes import percent
from kernellab.ridge import KernelRidge

Codes = NDArray[np.intp]

_LONGEST, _LISTED = 10, 7
_COLOURS = ("blue", "orange", "green", "purple", "sky")
_TRAINING, _PENALTY = 300, 0.1
#: Edit distances between ab, ba, a, aba and bab.
_EDITS = np.array(
    [[0, 2, 1, 1, 1], [2, 0, 1, 1, 1], [1, 1, 0, 2, 2], [1, 1, 2, 0, 2], [1, 1, 2, 2, 0]]
)


def _bare(low: float, high: float) -> Axis:
    return Axis("", low, high, ticks=())


def _visible(text: str) -> str:
    return text.replace(" ", "␣")


def _terms(
    first: Mapping[str, float], second: Mapping[str, float], form: str, colours: Mapping[str, str]
) -> Panel:
    """The largest terms Φ_z(x) Φ_z(x') of a kernel's value, as labelled bars."""
    terms = {z: first[z] * second[z] for z in first if z in second}
    total, marks = sum(terms.values()), list[Mark]()
    for row, z in enumerate(sorted(terms, key=lambda z: -terms[z])[:_LISTED]):
        product = f"{_visible(z)}:  {first[z]:{form}} × {second[z]:{form}}"
        marks.append(Text(0.01, row, text=product, anchor="start"))
        marks.append(
            Line(
                [0, terms[z] / total],
                row + 0.42,
                color=colours.get(z, "blue"),
                width=7,
                name=_visible(z),
            )
        )
    if not 0 < len(terms) <= _LISTED:
        note = f"and {len(terms) - _LISTED} more" if terms else "none"
        marks.append(Text(0.01, min(len(terms), _LISTED), text=note, anchor="start"))
    share = Axis("share of k(x, x')", 0, 1, ticks=[0, 0.5, 1])
    return Panel(marks, share, _bare(_LISTED + 0.5, -0.6), "Parts in common")


def _values(K: Array, form: str) -> str:
    """The read-out for the Gram matrix of two words."""
    lengths = np.sqrt(K[0, 0] * K[1, 1])
    cosine = f"Normalised: {number(K[0, 1] / lengths)}." if lengths else "A word is too short."
    return (
        f"k(x, x') = {K[0, 1]:{form}}, k(x, x) = {K[0, 0]:{form}}, "
        f"k(x', x') = {K[1, 1]:{form}}. {cosine}"
    )


@live(
    first=Word("banana", longest=_LONGEST, label="word x"),
    second=Word("ananas", longest=_LONGEST, label="word x'"),
    length=Slider(1, 4, 2, step=1, label="length p"),
)
def substring_matches(first: str, second: str, length: int) -> Scene:
    """An arc joins each substring of one word to each equal substring of the other. The kernel
    counts the arcs, and so is the inner product of two lists of counts.

    The panel "Matches" spells out the two words, facing each other. A short stroke marks each
    substring of length p that both words hold, and arcs run between the strokes of equal
    substrings. The panel "Parts in common" lists up to seven shared substrings, each with its
    counts in the two words, and a bar for its share of k(x, x'). Notice how much of the total comes
    from any substring that is repeated.
    """
    k = Substrings(length)
    upper, lower = k.parts(first), k.parts(second)
    colours = dict(zip(dict.fromkeys(z for z in upper if z in lower), cycle(_COLOURS)))
    marks: list[Mark] = []
    ends = []
    for word, parts, side in ((first, upper, 1), (second, lower, -1)):
        place = np.arange(len(word)) - (len(word) - 1) / 2
        marks += [Text(x, side, text=_visible(c)) for x, c in zip(place, word, strict=True)]
        i = np.arange(len(parts))
        middle, height = place[i] + (length - 1) / 2, side * (0.88 - 0.07 * (i % length))
        ends.append((middle, height))
        for z, x, y in zip(parts, middle, height, strict=True):
            if z in colours:
                marks.append(
                    Line(x + (length / 2 - 0.2) * np.r_[-1, 1], y, color=colours[z], name=None)
                )
    (x0, y0), (x1, y1) = ends
    along = np.linspace(0, 1, 17)[:, None]
    for z, colour in colours.items():
        i, j = np.nonzero(np.outer([u == z for u in upper], [u == z for u in lower]))
        x = x0[i] + (x1[j] - x0[i]) * (1 - np.cos(np.pi * along)) / 2
        y = y0[i] + (y1[j] - y0[i]) * along
        marks.append(
            Line(x.T, y.T, breaks=range(17, x.size, 17), color=colour, width=1.3, name=None)
        )
    half = max(len(first), len(second), 6) / 2 + 0.2
    return Scene(
        [
            Panel(marks, _bare(-half, half), _bare(-1.15, 1.15), "Matches"),
            _terms(Counter(upper), Counter(lower), "d", colours),
        ],
        _values(k([first, second]), ".0f"),
    )


def _subsequences(word: str, length: int, decay: float) -> dict[str, float]:
    features: dict[str, float] = defaultdict(float)
    for places in combinations(range(len(word)), length):
        features["".join(word[i] for i in places)] += decay ** (places[-1] - places[0] + 1)
    return features


@live(
    first=Word("colour", longest=_LONGEST, label="word x"),
    second=Word("color", longest=_LONGEST, label="word x'"),
    length=Slider(1, 4, 3, step=1, label="length p"),
    decay=Slider(0.1, 1, 0.5, step=0.05, label="decay ρ"),
)
def subsequence_matches(first: str, second: str, length: int, decay: float) -> Scene:
    """One kernel value, added up in two ways: over the pairs of letters at which a match ends,
    with x down the side and x' along the top, and over the subsequences that the words share.

    The panel "Where matches end" is a table with a row for each letter of x and a column for each
    letter of x'. A dot marks each pair of equal letters, and a cell's shade is the weight of the
    matches that end there. Only cells with a dot can be shaded. The panel "Parts in common" lists
    up to seven shared subsequences, the weightiest first, each with its feature in the two words
    and a bar for its share of k(x, x').
    """
    k, side = Subsequences(length, decay), max(len(first), len(second), 6)
    equal = np.equal.outer([*map(ord, first)], [*map(ord, second)])
    M, (i, j) = k.endings(equal), np.nonzero(equal)
    rows, columns = np.arange(len(first) + 1) - 0.5, np.arange(len(second) + 1) - 0.5
    marks: list[Mark | Field] = [
        segments(-0.5, rows, columns[-1], rows, color="grey", width=0.6, name=None),
        segments(columns, -0.5, columns, rows[-1], color="grey", width=0.6, name=None),
        Points(j, i, color="orange", size=6, label="equal letters"),
        *(Text(-0.9, row, text=_visible(c)) for row, c in enumerate(first)),
        *(Text(column, -0.9, text=_visible(c)) for column, c in enumerate(second)),
    ]
    if M.any():
        marks.append(
            Field(
                M / M.max(),
                (-0.5, columns[-1]),
                (-0.5, rows[-1]),
                name="scaled weight of matches",
            )
        )
    table = Panel(marks, _bare(-1.4, side), _bare(side, -1.4), "Where matches end", equal=True)
    upper, lower = (_subsequences(word, length, decay) for word in (first, second))
    return Scene([table, _terms(upper, lower, ".3g", {})], _values(k([first, second]), ".5g"))


@cache
def _dna() -> tuple[Codes, Array]:
    """The sequences with A, C, G and T as 0 to 3, and their labels."""
    dna, y = datasets.splice_sites()
    return np.array([["ACGT".index(letter) for letter in x] for x in dna]), y


def _parts(letters: Codes, length: int, placed: bool) -> Codes:
    """Each substring as a number in base 4; if ``placed``, with its position in front."""
    windows = np.lib.stride_tricks.sliding_window_view(letters, length, axis=1)
    codes = windows @ 4 ** np.arange(length)
    return np.asarray(codes + placed * 4**length * np.arange(codes.shape[1]))


@cache
def _weights(length: int, placed: bool) -> tuple[Array, float]:
    """The ridge fit as a weight for each part, w = Σ α_i Φ(x_i), and its intercept."""
    letters, y = _dna()
    parts = _parts(letters[:_TRAINING], length, placed)
    K = Precomputed(shared_parts(rows := parts.tolist(), rows))
    fit = KernelRidge(K, _PENALTY, intercept=True).fit(np.arange(_TRAINING), y[:_TRAINING])
    w = np.bincount(parts.ravel(), fit.alpha_.repeat(parts.shape[1]), 60 * 4**length)
    return w.astype(np.float64), float(fit.b_)


@live(
    length=Slider(1, 6, 3, step=1, label="length p"),
    shift=Slider(0, 5, 0, step=1, label="shift of the test pieces"),
)
def splice_sites(length: int, shift: int) -> Scene:
    """Two ridge fits to 300 pieces of DNA, tried on 200 others. While the pieces are aligned,
    matching substrings by position finds the splice sites far better than counting them anywhere.

    The panel "Letters of the test sites" plots the shares of A, G and T against position, from 20
    to 42. Sharp peaks at four neighbouring positions spell A, G, G, T. The panel "The two fits"
    plots each test piece's value under the fit by position against its value under the fit by
    counts. Circles are splice sites, triangles are not, and lines mark zero. A fit is good if its
    zero line parts the circles, at positive values, from the triangles.
    """
    letters, y = _dna()
    test, site = np.roll(letters[_TRAINING:], shift, axis=1), y[_TRAINING:] > 0
    scores = []
    for placed in (False, True):
        w, b = _weights(length, placed)
        scores.append(w[_parts(test, length, placed)].sum(axis=1) + b)
    counted, matched = scores
    right = [percent(np.mean((f > 0) == site)) for f in scores]
    position = np.arange(1, 61)
    shares = [
        Line(position, np.mean(test[site] == 0, axis=0), color="green", dash="dotted", label="A"),
        Line(position, np.mean(test[site] == 2, axis=0), color="ink", label="G"),
        Line(position, np.mean(test[site] == 3, axis=0), color="purple", dash="dashed", label="T"),
    ]
    cloud = [
        segments([-3, 0], [0, -3], [3, 0], [0, 3], color="grey", width=1, name=None),
        Points(counted[site], matched[site], size=5, label="splice site"),
        Points(
            counted[~site], matched[~site], color="orange", shape="triangle", size=6, label="none"
        ),
    ]
    return Scene(
        [
            Panel(
                shares,
                Axis("position", 20, 42, ticks=[20, 25, 30, 35, 40]),
                Axis("share", 0, 1),
                "Letters of the test sites",
            ),
            Panel(
                cloud,
                Axis("f(x), counted anywhere", -2, 2),
                Axis("f(x), by position", -2, 2),
                "The two fits",
            ),
        ],
        f"Test pieces with the right sign: {right[0]} when substrings are counted anywhere, "
        f"{right[1]} when they are matched by position.",
    )


@live(gamma=Slider(0.01, 0.6, 0.2, step=0.01, label="rate γ"))
def edit_distance_fails(gamma: float) -> Scene:
    """Five words, joined where one edit turns one into another, and the least eigenvalue of their
    Gram matrix under exp(−γ · edit distance). Beside each word is its entry in that eigenvector.

    The panel "The five words" is a graph in which each of ab and ba is joined to each of a, aba and
    bab. The first two are circles, with positive weights, and the other three are squares, with
    negative weights. The panel "The test" plots the least eigenvalue against the rate γ, with a dot
    at the chosen rate. The curve starts at zero, dips below it, and rises through zero at a dotted
    line, where γ = (ln 2)/2, about 0.35.
    """
    values, vectors = np.linalg.eigh(np.exp(-gamma * _EDITS))
    a = vectors[:, 0] * np.sign(vectors[0, 0])
    x, y = np.array([0, 0, -1, 0, 1]), np.array([1, -1, 0, 0, 0])
    i, j = np.nonzero(np.triu(_EDITS == 1))
    words: list[Mark] = [
        segments(x[i], y[i], x[j], y[j], color="grey", width=1.5, name="one edit apart"),
        Points(x[:2], y[:2], size=14, label="weight > 0"),
        Points(x[2:], y[2:], size=14, color="negative", shape="square", label="weight < 0"),
    ]
    for v, word in enumerate(["ab", "ba", "a", "aba", "bab"]):
        left, up = x[v] + (0.12, 0.12, -0.12, 0.12, 0.12)[v], 1.12 * y[v]
        anchor: Anchor = "end" if word == "a" else "start"
        words.append(Text(left, up + 0.08, text=word, anchor=anchor))
        words.append(Text(left, up - 0.08, text=number(a[v], 2), anchor=anchor))
    rates = np.linspace(0, 0.6, 61)
    least = np.linalg.eigvalsh(np.exp(-rates[:, None, None] * _EDITS))[:, 0]
    curve = [
        Line([0, 0.63], 0, color="grey", width=1),
        Line(np.log(2) / 2, [-0.05, 0.12], color="ink", dash="dotted", width=1.5, label="(ln 2)/2"),
        Line(rates, least, name="least eigenvalue"),
        Points(
            gamma, values[0], color="negative" if values[0] < 0 else "blue", size=10, name="this γ"
        ),
    ]
    return Scene(
        [
            Panel(words, _bare(-1.7, 1.7), _bare(-1.35, 1.35), "The five words"),
            Panel(
                curve, Axis("rate γ", 0, 0.63), Axis("least eigenvalue", -0.05, 0.12), "The test"
            ),
        ],
        f"Least eigenvalue {number(values[0], 4)}: "
        + ("the candidate is refuted." if values[0] < 0 else "these five words do not refute it."),
    )
