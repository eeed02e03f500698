"""Chapter 1's keys, computed by another route than the text's."""

import itertools

import numpy as np

import kernellab as kl

LINE = np.linspace(-3, 3, 25)


def is_psd(K):
    return kl.check_psd(K).is_psd


def lift(u, w):
    return np.array([u**2, np.sqrt(2) * u * w, w**2])


def test_lifted_circle(key):
    angles = np.linspace(0, 2 * np.pi, 64, endpoint=False)
    image = lift(np.cos(angles), np.sin(angles))
    along = image[1].var()
    stretch = np.round(along / (image.var(axis=1).sum() - along), 9)
    key.holds(stretch > 1, stretch == 1, stretch < 1)


def test_trick_distance(key):
    gap = lift(1, 1) - lift(2, 0)
    key.equals(gap @ gap, 2, lift(-1, 1) @ lift(-1, 1))


def test_box_closer(key):
    before, after = (np.linalg.eigvalsh(kl.Box()(x))[0] for x in ([1, 2, 3], [1.3, 2, 2.7]))
    key.holds(after >= 0, before < after < 0, after == before)


def test_what_settles(key):
    """A fact settles nothing if a kernel and the box both have it."""
    box, close = kl.Box(), np.linspace(0, 1, 200)
    assert not is_psd(box(LINE))
    key.holds(
        box(LINE).min() < 0,
        box(LINE).diagonal().min() <= 0,
        not is_psd(box(close)),
        not is_psd([[1, 2], [2, 1]]),
    )


def test_smooth_box(key):
    first, second, direct = np.sqrt(2 - 2 * np.exp(-(np.array([0.6, 0.7, 1.3]) ** 4)))
    assert np.round([first, second, direct], 3).tolist() == [0.493, 0.653, 1.373]
    key.holds(direct > first + second, direct < first + second, direct == first + second)


def test_product_entry(key):
    K1, K2 = np.array([[2, 1], [1, 3]]), np.array([[1, 2], [2, 6]])
    F = np.array([np.kron(f, g) for f, g in zip(*np.linalg.cholesky([K1, K2]), strict=True)])
    key.equals(*np.linalg.det([F @ F.T, K1 @ K2, K1 + K2]))


def test_which_kernels(key):
    xx, diamond = np.outer(LINE, LINE), np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    key.holds(
        is_psd((1 + xx) ** 2 - xx),
        is_psd(kl.Box()(LINE) / 2),
        is_psd(np.exp(-(np.subtract.outer(np.sin(LINE), np.sin(LINE)) ** 2))),
        is_psd(np.exp(-(abs(diamond[:, None] - diamond).max(axis=2) ** 2) / 2)),
    )


def test_round_off(key):
    ends = {"A": (100, -1e-14), "B": (1e-9, -1e-14), "C": (1e12, -1e-4)}
    refuted = "".join(n for n, pair in ends.items() if not is_psd(np.diag(np.linspace(*pair, 100))))
    key.holds(*(refuted == option for option in ["ABC", "B", "C", ""]))


def test_cubic_rank(key):
    rank = np.linalg.matrix_rank(kl.Polynomial(3, offset=1)(np.linspace(-2, 2, 64)))
    key.holds(*(rank == option for option in [1, 3, 4, 64]))


def test_box_lists(key):
    matrices = {kl.Box()(x).tobytes() for x in itertools.product(np.arange(7) / 2, repeat=3)}
    lists = {tuple(np.linalg.eigvalsh(np.frombuffer(K).reshape(3, 3)).round(6)) for K in matrices}
    key.equals(len(lists), len(matrices))


def test_kernel_or_not(key):
    K = kl.Polynomial(3, offset=1)(LINE)
    key.holds(
        is_psd(np.cos(LINE[:, None] - LINE)),
        is_psd(np.cos(LINE[:, None] + LINE)),
        is_psd(1 / (1 - np.outer(LINE, LINE) / 10)),
        is_psd(np.minimum.outer(LINE, LINE)),
        is_psd(K / np.sqrt(np.outer(K.diagonal(), K.diagonal()))),
    )


def test_square_bins(key):
    s, t = (np.indices((1000, 1000)) + 0.5) / 1000
    key.equals(lambda u, w: np.mean((np.floor(u + s) == 0) & (np.floor(w + t) == 0)), rel=0.01)
