"""The book's data, in new arrays. Simulated rows, and the penguins, come unshuffled."""

from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from kernellab.inputs import Array, generator, nonnegative, whole


def orange_peel(n: int = 200, seed: int = 0) -> tuple[Array, Array]:
    """Simulated: a tight cloud (the pulp) inside a wide one (the peel).

    The first half of the n points in the plane come from N(0, 2²I) and have label +1; the rest
    come from N(0, 0.5²I) and have label −1. The best possible rule says +1 outside the circle of
    radius √((16/15) ln 4) = 1.216, and errs on 11.04 % of new points.
    """
    y = _labels(n)
    spread = np.where(y > 0, 2.0, 0.5)
    return spread[:, None] * generator(seed).standard_normal((len(y), 2)), y


def spirals(n: int = 200, noise: float = 0.1, seed: int = 0) -> tuple[Array, Array]:
    """Simulated: two spirals that wind round each other, a distance 1 apart along any ray.

    The first half of the n points have label +1 and lie at (1 + θ/π)(cos θ, sin θ), with θ evenly
    spaced on [0, 3π]. The rest have label −1 and lie on the negative of that arm. Each point is
    then moved by a draw from N(0, noise²I).
    """
    y = _labels(n)
    theta = np.concatenate([np.linspace(0, 3 * np.pi, np.sum(y == side)) for side in (1, -1)])
    arms = (y * (1 + theta / np.pi))[:, None] * np.column_stack([np.cos(theta), np.sin(theta)])
    return arms + nonnegative(noise, "noise") * generator(seed).standard_normal(arms.shape), y


def firms(n: int = 100, seed: int = 0) -> tuple[Array, Array]:
    """Simulated: two accounting ratios of solvent (+1) and bankrupt (−1) firms.

    No real firm is behind these numbers, and they say nothing about real bankruptcies. The columns
    are profit/assets and debt/assets. The first half are solvent; the rest are of two kinds in
    turn. Within a kind, profit/assets is normal and debt/assets is log-normal, independently:

    ===================  ================  ===========================
    Kind                 Profit: mean, sd  Debt: median, sd of the log
    ===================  ================  ===========================
    solvent              0.06, 0.06        0.45, 0.30
    bankrupt by losses   −0.12, 0.08       0.50, 0.30
    bankrupt by debt     0.03, 0.06        0.90, 0.15
    ===================  ================  ===========================
    """
    y = _labels(n)
    kind = np.where(y > 0, 0, 1 + np.arange(len(y)) % 2)
    centre = np.array([[0.06, np.log(0.45)], [-0.12, np.log(0.5)], [0.03, np.log(0.9)]])
    spread = np.array([[0.06, 0.3], [0.08, 0.3], [0.06, 0.15]])
    draws = centre[kind] + spread[kind] * generator(seed).standard_normal((len(y), 2))
    return np.column_stack([draws[:, 0], np.exp(draws[:, 1])]), y


def mauna_loa() -> tuple[Array, Array]:
    """Real: monthly mean CO₂ at Mauna Loa, March 1958 to December 2001, as (year, ppm).

    The year is decimal and marks the middle of the month: year + (month − ½)/12. The values are
    means by calendar month of the weekly record of Keeling and Whorf (2004), as statsmodels ships
    it (public domain). Five months without a measurement, in 1958 and 1964, are left out.
    """
    year, month, ppm = _read("mauna_loa.csv").astype(np.float64).T
    return year + (month - 0.5) / 12, ppm.copy()


def penguins() -> tuple[Array, NDArray[np.str_]]:
    """Real: four measurements of 333 penguins, and each bird's sex, "female" or "male".

    The columns are bill length, bill depth and flipper length in millimetres, and body mass in
    grams. Their three species are not given. They are the Palmer penguins (CC0) of Horst, Hill and
    Gorman, measured for Gorman, Williams and Fraser (2014), less the 11 with a missing value.
    """
    table = _read("penguins.csv")
    return table[:, :4].astype(np.float64), table[:, 4].copy()


def digits() -> tuple[Array, Array]:
    """Real: 357 handwritten threes (+1) and eights (−1), as rows of 8 × 8 pixels from 0 to 1.

    ``X[i].reshape(8, 8)`` is a picture, top row first, in which 1 is full ink. They are all the
    threes and eights of scikit-learn's ``load_digits``, in its order and divided by 16, and come
    from Alpaydin and Kaynak (1998; CC BY 4.0).
    """
    digit, pictures = _read("digits.csv").T
    ink = np.array([[int(pixel, 17) for pixel in picture] for picture in pictures.tolist()])
    return ink / 16, np.where(digit == "3", 1.0, -1.0)


def splice_sites() -> tuple[list[str], Array]:
    """Real: 500 pieces of primate DNA, of 60 letters each, in random order.

    Half have a splice site between their 30th and 31st letters (+1), and half do not (−1). At half
    of the sites an intron begins, and at the others one ends. They are a sample of the
    splice-junction sequences of Towell, Noordewier and Shavlik (CC BY 4.0).
    """
    junction, sequences = _read("splice_sites.csv").T
    return sequences.tolist(), np.where(junction == "N", -1.0, 1.0)


def karate_club() -> tuple[Array, Array]:
    """Real: the 78 friendships among 34 members of a karate club, and the side that each took.

    The friendships come as an adjacency matrix of zeros and ones. When the club split, some joined
    its instructor, member 0 (+1), and the rest its officers, led by member 33 (−1). Recorded by
    Zachary (1977), whose numbers for the members are ours plus one.
    """
    members, joined, friends = _read("karate_club.csv").T
    A = np.array([np.isin(members, row.split()) for row in friends], dtype=np.float64)
    return A, np.where(joined == "instructor", 1.0, -1.0)


def _labels(n: int) -> Array:
    """+1 for the first half of n points (and for the middle one, if n is odd), then −1."""
    n = whole(n, "n", least=2)
    return np.where(np.arange(n) < n / 2, 1.0, -1.0)


def _read(name: str) -> NDArray[np.str_]:
    """The rows of a file in ``kernellab/data`` as text, without the header."""
    lines = (files("kernellab") / "data" / name).read_text(encoding="utf-8").splitlines()
    return np.array([line.split(",") for line in lines[1:]])
