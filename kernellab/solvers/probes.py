"""What can be learnt of a candidate by trying it: where it has values, and whether it is radial."""

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels.base import Kernel, as_kernel
from kernellab.kernels.facts import facts
from kernellab.numerics.oscillatory import MAX_DIM, Function

#: Powers of two, so that sums and differences of their small multiples are exact.
_LENGTHS = 2.0 ** np.arange(-30, 31)


class NotRadialError(ValueError):
    """The candidate was seen to depend on more than the distance, in the way ``reason`` says."""

    def __init__(self, k: Kernel, reason: str) -> None:
        self.reason, cure = reason, "find_counterexample can test any candidate."
        super().__init__(f"The Fourier test needs a function of ‖x − x'‖: {k} {reason}. {cure}")


def on_vectors(k: object, purpose: str) -> Kernel:
    """``k`` itself if it is a kernel object whose points are vectors; otherwise an error."""
    if not facts(kernel := as_kernel(k, "k")).on_vectors:
        cause = f"{purpose} needs points that are vectors of numbers, and those of {k} are not."
        raise TypeError(f"{cause} To test it on points X of your own, use check_psd(k(X)).")
    return kernel


def values(k: Kernel, X: Array, Y: Array) -> Array:
    """k(X, Y), with NaN or an infinity at the pairs where k is undefined or overflows."""
    try:
        with np.errstate(all="ignore"):
            return np.asarray(k.matrix(facts(k).points(X), facts(k).points(Y)), dtype=np.float64)
    except (ValueError, ArithmeticError):
        if len(X) > 1:
            return np.vstack([values(k, half, Y) for half in np.array_split(X, 2)])
        if len(Y) > 1:
            return np.hstack([values(k, X, half) for half in np.array_split(Y, 2)])
        return np.full((1, 1), np.nan)


def finite_gram(k: Kernel, X: Array) -> Array | None:
    """k(X), or None where k is undefined, overflows, or is too small to keep its digits."""
    try:
        K = k(X)
    except (ValueError, ArithmeticError):
        return None
    return K if 1e-250 < np.abs(K).max() < 1e250 else None


def apparent_profile(k: Kernel, dim: int) -> Function:
    """κ(r) = k(0, r e₁), if no shift or turn of a pair of points is seen to change k."""
    axes, origin = np.eye(min(dim, MAX_DIM), dim), np.zeros((1, dim))
    triple, shift = np.outer([0, 1, 3], np.ones(dim)), 2.0 + np.arange(dim)
    triples = np.array([triple, triple + shift, triple - 2 * shift])
    for t in _LENGTHS:
        here, *moved = (values(k, X, X) for X in t * triples)
        if any(_differ(here, there, t) for there in moved):
            raise NotRadialError(k, "is not translation invariant")
    height = k(origin).item()  # a candidate that has no value there raises its own error
    slanted = [3 * axes[:-1] + sign * 4 * axes[1:] for sign in (1, -1)]
    sphere = np.vstack([5 * axes, -5 * axes, *slanted])
    for t in _LENGTHS:
        around = values(k, t * sphere, origin)
        if _differ(around, around[0], t, height):
            reason = "depends on the direction of x − x'" if dim > 1 else "is not symmetric"
            raise NotRadialError(k, reason)
    return lambda r: values(k, origin, r.reshape(-1, 1) * axes[0]).reshape(r.shape)


def _differ(A: Array, B: Array, length: float, height: float = 0) -> bool:
    """Whether finite entries differ by more than the rounding of points of this length explains."""
    known = np.isfinite(A) & np.isfinite(B)
    A, B = np.where(known, A, 0), np.where(known, B, 0)
    size = max(np.abs(A).max(), np.abs(B).max(), abs(height), 1e-250)
    return bool(np.abs(A / size - B / size).max() > 1e-9 + 1e-12 * length)
