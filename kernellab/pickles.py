"""How the pickles of earlier releases are opened."""

import sys
from importlib import import_module
from types import SimpleNamespace
from typing import Any

import numpy as np

from kernellab.solvers.covariance import Variance
from kernellab.solvers.expansion import Expansion

#: Modules that pickles name, and where their classes are now.
MOVED = {"algebra": "kernels.closure", "integral_operator": "solvers.integral_operator"}
MOVED["numerics.integral_operator"] = MOVED["integral_operator"]

for old, new in MOVED.items():
    sys.modules[f"kernellab.{old}"] = import_module(f"kernellab.{new}")
sys.modules["kernellab.numerics.covariance"] = sys.modules[__name__]
WeightPosterior = SimpleNamespace  # the one class that pickles name there


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    """An estimator's attributes, with the pieces of a fitted function joined in ``_function``."""
    if "_function" in state:
        return state
    new = dict(state)
    kernel, origin = new.pop("_kernel", new.get("kernel_")), new.pop("_origin", None)
    w = new.pop("_w", None)
    if "_centers" in new:  # the support vector machines, and logistic regression
        pieces = new.pop("_centers"), new.pop("_beta", new["alpha_"]), new.pop("_offset")
    elif "_centres" in new:  # kernel PCA
        pieces = new.pop("_centres"), new["alpha_"], -new.pop("_means")
    elif "landmarks_" in new:
        pieces, w = (new["landmarks_"], new["coefficients_"], 0.0), new.pop("_projection", None)
    elif "X_" in new:  # ridge regression, and the Gaussian process
        pieces = new["X_"], new["alpha_"], new.get("b_", 0.0)
    else:
        return state
    if weights := new.pop("_weights", None):  # a Gaussian process's posterior, by its features
        sections, w = Expansion(kernel, new["X_"], np.empty(0), w=weights.V), weights.mean
        new["_careful_variance"] = Variance(sections, 1.0, np.diag(weights.variances))
    elif (W := new.pop("_W", None)) is not None:  # or by WᵀW = A⁻¹
        new["_careful_variance"] = Variance(Expansion(kernel, new["X_"], W.T), 1.0, np.eye(len(W)))
    new["_function"] = Expansion(kernel, *pieces, origin, w)
    return new
