"""Integer arithmetic on the page prints what it prints in this computer's numpy."""

import io
from contextlib import redirect_stdout

from tests.drivers.reader import paste, run

SETUP = """import numpy as np, kernellab as kl
from functools import reduce
from numpy import arange, prod
n = np.arange(100000); mask = n % 2 == 0; i = np.array([0, 1, 1]); x = np.arange(4.0)
big = [70000, 80000, 90000]
def grown(a):
    a *= 100000
    return a
def total(n): return n and n + total(n - 1)
class Base:
    def size(self): return 2 * 3
class Child(Base):
    def size(self): return super().size() + 1
"""
EXPRESSIONS = """
(np.arange(100000)**2).sum()
arange(100000) @ arange(100000), prod(range(1, 20))
np.prod(range(1, 20)), np.cumprod([10**5] * 3), np.sum([2**30] * 4), np.sum(((2**30,) * 4,), 1)
np.array(big) ** 2, np.asarray(big) * big, big * np.ones(3, dtype=int), np.full(2, 70000) << 20
np.power(10, 12), np.multiply(big, big), np.square(70000), np.left_shift(1, 40), np.lcm(*big[:2])
np.dot(big, big), np.outer(big, big)[0], np.inner(big, big), np.kron(big, [70000])
np.einsum("i,i", big, big), np.convolve(big, big), np.polyval([1, 0, 0], 10**5), np.vander([9], 13)
np.linalg.matrix_power([[1, 1], [1, 0]], 80), np.linalg.multi_dot([[big], np.c_[big]])
np.vdot(big, big), n[-3:].dot(big), mask[:3].dot([2**31 - 1] * 3), np.correlate(big, big)
np.multiply.reduce(big), np.multiply.accumulate(big), np.multiply.outer(big, big)[2]
np.tensordot([big], [big], ([1], [1])), np.cross(big, big[::-1]), np.diff([-2**31, 2**31 - 1])
(1e5 * x).astype(int) ** 2, (1e10 * x).astype("int"), np.array([1e10], int), np.int_(1e10)
np.linspace(0, 1e10, 3, dtype=int), np.zeros(1, dtype=np.int_) + 2**40, np.iinfo(int).max
mask.sum() ** 2, np.count_nonzero(mask) ** 2, (mask * 10**10).sum(), sum(mask[:9]) * 10**10
np.where(mask, 10**10, 0)[:2], np.where(mask)[0][-1] ** 2, np.argsort(-n)[0] ** 2, n.argmax() ** 2
np.bincount(n % 2) ** 2, np.unique(n // 50000, return_counts=True), np.histogram(n, 2)[0] ** 2
grown(np.r_[70000:70002]), grown(np.mgrid[70000:70002]), grown(np.indices((70000,)))[0, -1]
grown(np.nonzero(mask)[0])[-1], grown(np.unique_counts(n % 2).counts), grown(np.eye(1, dtype=int))
np.full(3, 2**30, np.int32).sum(), np.full(300, 2**24, np.uint32).sum(), np.int8([99] * 9).prod()
np.array(big, dtype=np.int32) ** 2, n.astype("int32")[-1:] ** 2, np.uint8([200]) + 100
n.dtype, n.dtype == int, np.issubdtype(n.dtype, int), np.dtype(int), (np.float32([1]) * 2).dtype
np.add.reduceat(x, i), np.add.reduceat(big, [0, 2]), np.maximum.reduce(mask), mask.cumsum()[-1]
np.repeat(x[:3], i), x.take(i), np.choose(i, [5, 6]), np.delete(x, i), np.unravel_index(i, (2, 2))
np.random.RandomState(0).randint(10**10, size=2), np.random.RandomState(0).binomial(i, 1)
np.random.RandomState(0).randint(10**6, size=2) ** 2, np.random.default_rng(0).permutation(3)
kl.SVM(kl.Linear()).fit(x, [70000, 70000, 90000, 90000]).predict(x) ** 2
10**20 + 2**70, [1, 2] * 2, "%d" % n[3], (1, 2) + (3,), Child().size(), np.array([2**70]) * 2
reduce(np.dot, [[[1, 1], [1, 0]]] * 50), reduce(np.multiply, range(1, 20)), total(800)
np.apply_along_axis(np.prod, 1, [big]), list(map(np.prod, [big])), np.poly1d([10**5, 1]) ** 2
np.sum([[1.5, 2]], axis=1), np.add(1, 2.5), np.sqrt(4), np.where([1, 0], "a", "b"), np.clip(5, 0, 3)
np.sum(np.ones((2, 2), int), (0, 1)), np.sum([True, True]), n[2] * [1, 2], (1,) * n[2], [0] * n[2]
""".strip().splitlines()


def test_integers_give_what_they_give_in_jupyter(page):
    source = SETUP + "".join(f"print(*repr(({line})).split())\n" for line in EXPRESSIONS)
    with redirect_stdout(io.StringIO()) as here:
        exec(source, {})
    scratch = page.locator("div.cell").last
    paste(scratch, source)
    assert here.getvalue().startswith("np.int64(333328333350000)\n")
    assert run(scratch).splitlines() == here.getvalue().splitlines()


def test_a_warning_from_numpy_names_the_reader_s_line(page):
    said = run(page.locator("div.cell").last, "a = np.mod(1, 0)\nb = np.arange(2) // 0")
    assert "1: RuntimeWarning: divide by zero encountered in remainder\n  a = np.mod(1, 0)" in said
    assert "2: RuntimeWarning: divide by zero encountered in floor_divide" in said


def test_the_page_s_own_limits_are_errors_that_say_so(page):
    scratch = page.locator("div.cell").last
    assert run(scratch, "def f(n): return n * f(n - 1)\nf(5)").startswith("RecursionError")
    assert "in 32 bits" in run(scratch, "len(range(10**10))")
