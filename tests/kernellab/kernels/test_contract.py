"""The contract that every kernel keeps, and the truth of every fact that it states.

Kernels are found by themselves. A class gives its example in its docstring, by binding ``k`` and,
unless the points are vectors, ``X``. One that needs no arguments need not.
"""

import copy
import dataclasses
import doctest
import inspect
import pickle
import pkgutil
from importlib import import_module

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import kernellab as kl
from kernellab import kernels
from kernellab.kernels import RadialKernel
from kernellab.kernels.facts import FACTS

_G, _L = kl.Gaussian(), kl.Linear()
CLOSURE_RULES = {type(k): k for k in (_G + _L, _G * kl.Laplacian(), 3 * _G, _L**3)}
_STILL = {"stationary", "stationary_increments"}
_RADIAL = {*_STILL, "radial_profile"}
_BOCHNER = {*_RADIAL, "proved", "spectrum", "frequencies"}
_ONLY_PROVED = "Diffusion WeisfeilerLehman ArcCosine NeuralTangent Subsequences Substrings"
#: What each example knows of itself in the plane. A new kernel need not be listed.
STATED = {
    **dict.fromkeys([kl.Custom, kl.Precomputed, kl.Tanh], frozenset()),
    **{getattr(kl, name): {"proved"} for name in _ONLY_PROVED.split()},
    **dict.fromkeys([kl.Radial, kl.Triangle], _RADIAL),
    **dict.fromkeys([kl.Laplacian, kl.Matern], _BOCHNER),
    **dict.fromkeys([kl.Gaussian, type(3 * _G)], _BOCHNER | {"separable"}),
    **{cls: {"proved", "features"} for cls in (kl.Polynomial, type(_L**3))},
    kl.Box: _RADIAL | {"spectrum"},
    kl.AnisotropicGaussian: _STILL | {"proved", "frequencies", "whitened"},
    kl.Linear: {"proved", "features", "stationary_increments"},
    kl.Min: {"proved", "separable"},
    kl.Periodic: _STILL | {"proved", "separable"},
    type(_G + _L): {"proved", "stationary_increments", "summands"},
    type(_G * _L): _BOCHNER - {"spectrum"},
}


def kernel_classes():
    for found in pkgutil.iter_modules(kernels.__path__, "kernellab.kernels."):
        for _, cls in inspect.getmembers(import_module(found.name), inspect.isclass):
            ours = cls.__module__ == found.name and issubclass(cls, kl.Kernel)
            if ours and not inspect.isabstract(cls):
                yield cls


def examples(cls):
    vectors = [np.random.default_rng(0).uniform(0, 3, (70, dim)) for dim in (1, 2, 5)]
    if cls in CLOSURE_RULES:
        return [(CLOSURE_RULES[cls], X) for X in vectors]
    names = dict(vars(inspect.getmodule(cls)))
    for example in doctest.DocTestParser().get_examples(cls.__doc__):
        if example.exc_msg is None:
            exec(example.source, names)
    k = names["k"] if "k" in names else cls()
    assert type(k) is cls
    if "X" in names:
        return [(k, names["X"])]
    return [(k, X) for X in vectors]


CASES = [case for cls in kernel_classes() for case in examples(cls)]


@pytest.fixture(
    params=[
        lambda k: k,
        lambda k: 3 * k + 2 * kl.Polynomial(0),
        lambda k: k * k**2,
        lambda k: (2 * k).normalised(),
    ],
    ids=["alone", "sum", "product", "normalised"],
)
def combined(request):
    return request.param


every_kernel = pytest.mark.parametrize(("k", "X"), CASES, ids=[type(k).__name__ for k, _ in CASES])


def test_every_exported_kernel_is_found():
    exported = {x for x in vars(kl).values() if inspect.isclass(x) and issubclass(x, kl.Kernel)}
    assert len(exported) > 15
    assert exported - {type(k) for k, _ in CASES} == {kl.Kernel}


@every_kernel
def test_a_kernel_is_a_symmetric_function_of_two_points(k, X, combined):
    k = combined(k)
    points = k.points(X)
    points.flags.writeable = False
    assert k.on_vectors == (points.ndim == 2)
    assert_array_equal(k.points(points), points, strict=True)
    K, some = k(X), np.array([2, 0, 2])
    close = {"rtol": 1e-7, "atol": 1e-12 * abs(K).max()}
    assert (K.shape, K.dtype, K.flags.writeable) == ((len(X), len(X)), np.float64, True)
    assert_allclose(K, K.T, **close)
    assert_allclose(k(points[some], points[1:]), K[some, 1:], **close)
    assert_allclose(k.diagonal(X), K.diagonal(), **close)
    assert_allclose(k.expand(points, points[some], some + 1.0), K[:, some] @ (some + 1), **close)
    before, K[:] = K.copy(), 0
    assert_array_equal(k(X), before)


@every_kernel
def test_a_kernel_is_an_immutable_value(k, X):
    twins = [copy.deepcopy(k), dataclasses.replace(k)]
    if "<lambda>" not in repr(k):
        twins.append(pickle.loads(pickle.dumps(k)))
    for twin in twins:
        assert (twin, hash(twin)) == (k, hash(k))
        assert_array_equal(twin(X), k(X))
    for field in dataclasses.fields(k):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(k, field.name, 1)


@every_kernel
def test_the_facts_that_it_states_are_true(k, X, combined):
    check_facts(combined(k), X)


@pytest.mark.parametrize(("k", "X"), [case for case in CASES if type(case[0]) in STATED])
def test_it_states_the_facts_that_the_lessons_rely_on(k, X):
    """A fact that went missing would be true, and so pass the test above."""
    assert known(k) == STATED[type(k)]


@pytest.mark.parametrize(
    ("k", "lies"),
    [
        (kl.Box(), {"proved": True}),
        (kl.Min(), {"stationary": True}),
        (kl.Min(), {"stationary_increments": True}),
        (kl.Laplacian(), {"separable": True}),
        (_L, {"features": lambda _, X: 2 * X}),
        (_G, {"summands": lambda k: [k, k]}),
        (_G, {"radial_profile": lambda _, dim: kl.Laplacian().kappa}),
        (_G, {"whitened": lambda _: (_G, 2 * np.eye(2))}),
        (_G, {"spectrum": lambda _, *where: 1.01 * _G.spectrum(*where)}),
        (_G, {"frequencies": lambda _, *how: kl.Gaussian(1.2).frequencies(*how)}),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_a_false_fact_is_caught(k, lies):
    X = np.random.default_rng(0).uniform(0, 3, (70, 2))
    check_facts(k, X)
    with pytest.raises(AssertionError):
        check_facts(type("Liar", (type(k),), lies)(), X)


def check_facts(k, X):
    X, K = k.points(X), k(X)
    if k.proved:
        assert kl.check_psd(K)
    if (F := k.features(X)) is not None:
        assert_allclose(F @ F.T, K)
    assert_allclose(sum(part.matrix(X, X) for part in k.summands()), K)
    if not k.on_vectors:
        assert not any([k.stationary, k.stationary_increments, k.separable])
        return
    dim, J, moved = X.shape[1], np.eye(len(X)) - 1 / len(X), k(X + 0.7)
    if k.stationary:
        assert_allclose(moved, K, atol=1e-9)
    if k.stationary_increments:
        assert_allclose(J @ moved @ J, J @ K @ J, atol=1e-9)
    if k.separable:
        product = np.prod([k(column) for column in X.T], axis=0)
        assert_allclose(product / product[0, 0], K / K[0, 0])
    if (kappa := k.radial_profile(dim)) is not None:
        assert_allclose(kappa(np.linalg.norm(X - X[0], axis=1)), K[0], atol=1e-12)
    if (whitened := k.whitened()) is not None:
        assert_allclose(k(X @ whitened[1].T), whitened[0](X))
    if (exact := k.spectrum(omega := np.array([0, 0.7, 4]), dim)) is not None:
        assert_allclose(
            exact, kl.fourier_transform(kl.Radial(kappa), omega, dim), atol=1e-5 * exact[0]
        )
    if (drawn := k.frequencies(40_000, dim, np.random.default_rng(0))) is not None:
        estimate = drawn[1] * np.cos(drawn[0] @ (X[:4] - X[0]).T).mean(axis=0)
        assert_allclose(estimate, K[0, :4], atol=0.02 * drawn[1])


class BoxProfile:
    def kappa(self, r):
        return 1.0 * (r <= 1)


def known(k):
    arguments = {"radial_profile": [2], "whitened": [], "features": [np.ones((1, 2))]}
    arguments |= {"spectrum": [np.ones(1), 2], "frequencies": [1, 2, np.random.default_rng(0)]}
    answers = {
        fact: getattr(k, fact)(*arguments[fact]) is not None
        if fact in arguments
        else getattr(k, fact)
        for fact in FACTS
    }
    answers["summands"] = len(k.summands()) > 1
    return {fact for fact in FACTS if answers[fact]}


@pytest.mark.parametrize("parent", [kl.Gaussian, kl.Laplacian, RadialKernel])
def test_another_profile_keeps_only_what_any_profile_has(parent):
    own = type("Own", (parent,), {"kappa": BoxProfile.kappa})
    for cls in own, type("Mixed", (BoxProfile, parent), {}), type("Heir", (own,), {}):
        assert_array_equal(cls()([0, 1, 2]), kl.Box()([0, 1, 2]))
        assert known(cls()) == {"stationary", "stationary_increments", "radial_profile"}


@every_kernel
def test_another_formula_inherits_nothing_and_the_same_formula_all(k, X):
    def subclass(**methods):
        twin = copy.copy(k)
        object.__setattr__(twin, "__class__", type("Own", (type(k),), methods))
        return twin

    altered = subclass(matrix=lambda self, X, Y: -np.ones((len(X), len(Y))))
    assert known(altered) == known(2 * altered * k) == set()
    assert known(2 * altered + k) == {"summands"}
    assert_array_equal(altered.diagonal(X), -1)
    assert (subclass().proved, subclass().stationary) == (k.proved, k.stationary)


def test_a_subclass_may_state_facts_of_its_own():
    class Wave(kl.Laplacian):
        proved = stationary = True

        def matrix(self, X, Y):
            return np.cos(X - Y.T)

    assert known(Wave()) == {"proved", "stationary", "stationary_increments"}
    assert Wave().radial_profile(1)(np.array([np.pi])) == -1


def uses(k):
    """Something from each lesson that asks a kernel for a fact."""
    x = np.linspace(0, 3, 24)
    y, labels = np.sin(2 * x), x > 1
    return np.r_[
        kl.FeatureRidge(kl.Nystroem(k, 20), 1e-4).fit(x, y).predict(x),
        kl.leave_one_out(k + kl.Linear(), x, y, [1e-4], intercept=True),
        kl.GaussianProcess(k.normalised() * k, 0.1).fit(x, y).predict(x, return_std=True)[1],
        kl.SVM(k).fit(x, labels).decision_function(x),
        kl.KernelPCA(k, 1).fit(x).variances_,
        kl.mmd_test(k, x, y, 9).statistic,
        kl.RKHSFunction(k, x, y).norm(),
        kl.mercer_expansion(k, kl.Interval(0, 1), 2).eigenvalues,
        kl.fourier_transform(k, [0, 1]),
    ]


@pytest.mark.parametrize("name", [*FACTS, "points", "precision", "on_vectors", "diagonal"])
@pytest.mark.parametrize("annotated", [True, False])
def test_a_parameter_with_the_name_of_a_fact_is_only_a_parameter(name, annotated):
    body = {name: 2.0, "kappa": lambda self, r: np.exp(-getattr(self, name) * r**2)}
    if not annotated:  # a constant in the class's body, which dataclass does not make a field
        body["kappa"] = lambda self, r: np.exp(-getattr(type(self), name) * r**2)
    body["__annotations__"] = {name: float} if annotated else {}
    mine = dataclasses.dataclass(frozen=True)(type("Mine", (RadialKernel,), body))()
    assert getattr(mine, name) == 2
    assert_allclose(uses(mine), uses(kl.Gaussian(0.5)), atol=1e-6)


def test_a_field_called_proved_proves_nothing():
    @dataclasses.dataclass(frozen=True)
    class Mine(BoxProfile, RadialKernel):
        proved: bool = True

    assert kl.examine(Mine()).outcome == kl.examine(2 * Mine()).outcome == "refuted"


def test_a_field_called_kappa_is_no_formula():
    @dataclasses.dataclass(frozen=True)
    class Mine(kl.Linear):
        kappa: float = 2.0

    assert Mine().proved
