"""A reader's function of two points is slow to call for every pair: its progress, and a table."""

import itertools
import os
from functools import cache, wraps
from time import monotonic
from typing import Any

import numpy as np
from numpy.polynomial import chebyshev

from kernellab.inputs import Array
from kernellab.kernels import Custom, RadialKernel
from kernellab.kernels.custom import one_number
from kernellab.numerics.hankel import RADII

NO_PROGRESS = "KERNELLAB_NO_PROGRESS"  # set where output is stored, and so must not vary
_NODES = chebyshev.chebpts2(48)
_TO_SERIES = np.linalg.inv(chebyshev.chebvander(_NODES, len(_NODES) - 1))


def watched(k: Custom) -> Custom:
    """k, which tells how many values it has given after a second, and each time that doubles."""
    calls, start, due = itertools.count(1), monotonic(), 1.0

    @wraps(k.f)
    def f(x: Array, y: Array) -> Any:
        nonlocal due
        if (count := next(calls)) % 16 == 0 and monotonic() - start > due:
            due *= 2
            print(f"Examining {k}: {count:,} values so far.", flush=True)
        return k.f(x, y)

    return k if os.environ.get(NO_PROGRESS) else Custom(f)


class Tabulated(RadialKernel):
    """k along an axis, as a polynomial in log r on each short stretch where one fits to 1e-11."""

    def __init__(self, k: Custom, dim: int) -> None:
        self.series, axis = cache(self._series), np.eye(dim)[0]
        self.exact = cache(lambda r: one_number(k.f(np.zeros(dim), axis * r)))

    @np.errstate(all="ignore")
    def kappa(self, r: Array) -> Array:
        values, few = np.full(r.shape, np.nan), r is RADII or r.size <= 25
        for density in () if few else (2, 16):  # stretches to an octave
            if (wanted := np.isnan(values) & (r > 0) & (r < np.inf)).any():
                whole = np.floor(t := density * np.log2(r[wanted]))
                stretches, where = np.unique(whole, return_inverse=True)
                table = np.transpose([self.series(n, density) for n in stretches.tolist()])
                twice_u, b, before = 4 * (t - whole) - 2, np.zeros(len(t)), np.zeros(len(t))
                for c in table[np.flatnonzero(table.any(axis=1)).max(initial=0) :: -1]:
                    b, before = c.take(where) + twice_u * b - before, b  # Clenshaw's recurrence
                values[wanted] = b - twice_u / 2 * before
        values[np.isnan(values)] = list(map(self.exact, r[np.isnan(values)].tolist()))
        return values

    def _series(self, stretch: float, density: int) -> Array:
        r = 2 ** ((stretch + (_NODES + 1) / 2) / density)
        c = _TO_SERIES @ list(map(self.exact, r.tolist()))
        fits = abs(c[-2:]).max() <= 1e-11 * (size := abs(c).max())
        return np.where(abs(c) > 1e-14 * size, c, 0) if fits else np.r_[np.nan, 0 * _NODES[1:]]
