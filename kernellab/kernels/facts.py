"""What a kernel knows about itself. The lessons ask these questions, and never a kernel's type."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from kernellab.inputs import Array, Points

if TYPE_CHECKING:
    from kernellab.kernels.base import Kernel

T = TypeVar("T")
Profile = Callable[[Array], Array]
#: Rows ω and a height, with k(x, x') = height · E cos⟨ω, x − x'⟩.
Frequencies = tuple[Array, float]

MOST_FEATURES = 3_000  #: A feature map with more coordinates than this is not worth writing out.


def fact(method: Callable[[Any], T]) -> T:
    """A ``property``, typed as the plain value that it overrides."""
    return cast(T, property(method))


class Facts(ABC):
    """A formula, and what is known about it. False and None mean "not known", never "not so".

    A class states a fact by overriding it, as in ``proved = True``. A parameter of the same name
    states nothing. The fact is about that class's formula, so a subclass with another formula
    starts again from these defaults:

    >>> from kernellab import Laplacian
    >>> class Step(Laplacian):
    ...     def kappa(self, r):
    ...         return 1.0 * (r <= self.sigma)
    >>> Laplacian().proved, Step().proved, Step().stationary
    (True, False, True)
    """

    #: Whether a theorem makes this a kernel, so that no Gram matrix need be tested.
    proved: bool = False
    #: Whether k ignores its points, and so can be combined with a kernel on any set.
    constant: bool = False
    stationary: bool = False  #: Whether k(x, x') is a function of x − x'.
    #: Whether k is a multiple of the product of its own values on each coordinate alone.
    separable: bool = False

    @abstractmethod
    def matrix(self, X: Points, Y: Points) -> Array:
        """The formula: a new matrix, with a row for each point of X and a column for each of Y."""

    @fact
    def stationary_increments(self) -> bool:
        """Whether ‖Φ(x) − Φ(x')‖ is a function of x − x', so that centring may move the origin."""
        return facts(self).stationary

    def radial_profile(self, dim: int) -> Profile | None:
        """The κ with k(x, x') = κ(‖x − x'‖) in this dimension. On the line, stationary will do."""
        if not (facts(self).stationary and dim == 1):
            return None
        return lambda r: self.matrix(r.reshape(-1, 1), np.zeros((1, 1))).reshape(r.shape)

    def whitened(self) -> "tuple[Kernel, Array] | None":
        """A radial kernel g and a triangular matrix L, with k(Lu, Lu') = g(u, u')."""
        return None

    def spectrum(self, omega: Array, dim: int) -> Array | None:
        """The Fourier transform of the radial profile in closed form, at the lengths ω ≥ 0."""
        return None

    def frequencies(self, n: int, dim: int, rng: np.random.Generator) -> Frequencies | None:
        """n rows ω drawn from the spectrum, and its total mass k(x, x): Bochner's theorem."""
        return None

    def features(self, X: Points) -> Array | None:
        """Rows Φ(x) with k(x, x') = ⟨Φ(x), Φ(x')⟩, if short. They keep digits that K loses."""
        return None

    def summands(self) -> "list[Kernel]":
        """Kernels whose sum is k. Those that have features keep their digits beside the rest."""
        return [cast("Kernel", self)]

    def __getattribute__(self, name: str) -> Any:  # so that ``k.proved`` is never a lost fact
        value = object.__getattribute__(self, name)
        if name in _OF_THE_FORMULA and name not in vars(self) and _can_state(name, value):
            return getattr(facts(self), name)
        return value


FACTS = tuple(name for name in vars(Facts) if not name.startswith("_") and name != "matrix")
#: The facts, and the methods that a class may override with a quicker way to its own values.
_OF_THE_FORMULA = frozenset({*FACTS, "diagonal", "expand", "_of_squares"})
#: The methods that hold a formula, or the part of one that a general class leaves open.
_FORMULAS = frozenset({"matrix", "__call__", "kappa", "of_angle", "combine"})


def facts(k: Facts) -> "Kernel":
    """k as its class describes it: no parameter is taken for a fact, and a lost fact is gone."""
    return cast("Kernel", _Stated(k))


class _Stated:
    """Reads a name from the youngest class that states it of a formula which k still has."""

    def __init__(self, k: Facts) -> None:
        self._k = k

    def __getattr__(self, name: str) -> Any:
        found: Any = None
        classes = type(self._k).__mro__
        for age, base in enumerate(classes):
            if name in base.__dict__ and _states(base, name):
                found = base.__dict__[name]  # if every statement is lost, the last is the default
                if base is Facts or name not in _OF_THE_FORMULA or not _lost(base, classes[:age]):
                    break
        return found.__get__(self._k, type(self._k)) if hasattr(found, "__get__") else found


@cache
def _lost(base: type, younger: tuple[type, ...]) -> bool:
    """Whether a younger class has rewritten a formula of ``base``, that it did not leave open."""
    rewritten = {name for cls in younger for name in _FORMULAS if name in cls.__dict__}
    left_open: frozenset[str] = getattr(base, "__abstractmethods__", frozenset())
    return any(hasattr(base, name) for name in rewritten - left_open)


def _states(cls: type, name: str) -> bool:
    is_field = name in cls.__dict__.get("__dataclass_fields__", ()) and name in cls.__annotations__
    return not is_field and _can_state(name, cls.__dict__[name])


def _can_state(name: str, value: Any) -> bool:
    """Whether a value is of a fact's kind. ``precision = 2.0`` is a constant of the formula."""
    if callable(value) or isinstance(value, bool) or hasattr(value, "__get__"):
        return True
    return bool(name == "precision" and isinstance(value, float | np.floating) and value < 1e-3)
