"""What checking its result costs each fit: beside the same fit at a commit that checked none."""

import sys
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any
from unittest.mock import patch

import numpy as np

import kernellab
from benchmarks.earlier import checked_out
from benchmarks.estimators import noisy_wave
from benchmarks.timing import Row, compare


def rows() -> Iterator[Row]:
    """At most 1.15 times the time."""
    for ours, theirs in zip(estimators(kernellab), estimators(unchecked()), strict=True):
        for n, rounds in (200, 101), (2000, 5):
            X, y = noisy_wave(n)
            y = np.sign(y) if hasattr(ours, "decision_function") else y
            task = f"{type(ours).__name__} fit, n = {n:,}"
            fits = partial(ours.fit, X, y), partial(theirs.fit, X, y)
            yield compare(task, *fits, target=1 / 1.15, rounds=rounds)


def estimators(kl: Any) -> list[Any]:
    """One of each, with a Gaussian kernel."""
    k = kl.Gaussian()
    return [
        *(kl.KernelRidge(k, 1e-3), kl.GaussianProcess(k, 0.01), kl.KernelPCA(k, 2)),
        *(kl.SVM(k), kl.SVR(k), kl.OneClassSVM(k), kl.KernelLogistic(k, 1e-3)),
        *(kl.Nystroem(k, 100), kl.FeatureRidge(kl.Nystroem(k, 100), 1e-3)),
    ]


def unchecked() -> ModuleType:
    """The package at that commit, from git, imported beside today's."""
    with checked_out() as folder, patch.dict(sys.modules):
        for name in [name for name in sys.modules if name.partition(".")[0] == "kernellab"]:
            del sys.modules[name]
        with patch.object(sys, "path", [str(folder), *sys.path]):
            return import_module("kernellab")
