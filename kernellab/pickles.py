"""How the pickles of earlier releases are opened."""

import sys
from importlib import import_module
from typing import Any

from kernellab.solvers.expansion import Expansion

#: Modules that pickles name, and where their classes are now.
MOVED = {
    "algebra": "kernels.closure",
    "integral_operator": "solvers.integral_operator",
    "numerics.covariance": "solvers.covariance",
    "numerics.integral_operator": "solvers.integral_operator",
}

for old, new in MOVED.items():
    sys.modules[f"kernellab.{old}"] = import_module(f"kernellab.{new}")


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    """An estimator's attributes, with the pieces of a fitted function joined in ``_function``."""
    if "_function" in state:
        return state
    new = dict(state)
    kernel, origin = new.pop("_kernel", new.get("kernel_")), new.pop("_origin", None)
    if "_centers" in new:  # the support vector machines, and logistic regression
        pieces = new.pop("_centers"), new.pop("_beta", new["alpha_"]), new.pop("_offset")
    else:
        return state
    new["_function"] = Expansion(kernel, *pieces, origin, new.pop("_w", None))
    return state | new
