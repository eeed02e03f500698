"""``examine`` on a function of two points, beside the same kernel written as a profile."""

import io
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from typing import Any

import numpy as np

import kernellab as kl
from benchmarks.timing import Row, compare

PROFILES: dict[str, Any] = {
    "sinc": np.sinc,
    "Gaussian": lambda r: np.exp(-(r**2)),
    "Cauchy": lambda r: 1 / (1 + r**2),
}


def rows() -> Iterator[Row]:
    """At most three times the time."""
    for name, profile in PROFILES.items():
        pairwise = kl.Custom(lambda x, y, profile=profile: profile(np.linalg.norm(x - y)))  # type: ignore[misc]
        for dim in 1, 2, 3:
            both = partial(kl.examine, pairwise, dim), partial(kl.examine, kl.Radial(profile), dim)
            with redirect_stdout(io.StringIO()):  # progress would break the table
                row = compare(f"examine, Custom {name}, dim = {dim}", *both, target=1 / 3, rounds=3)
            yield row
