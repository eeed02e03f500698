"""How the pickles of earlier releases are opened."""

import sys
from importlib import import_module

#: Modules that pickles name, and where their classes are now.
MOVED = {
    "algebra": "kernels.closure",
    "integral_operator": "solvers.integral_operator",
    "numerics.covariance": "solvers.covariance",
    "numerics.integral_operator": "solvers.integral_operator",
}

for old, new in MOVED.items():
    sys.modules[f"kernellab.{old}"] = import_module(f"kernellab.{new}")
