"""What holds for every exported estimator: scikit-learn's checks, and points of any kind."""

import inspect
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import sklearn
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import kernellab as kl
from kernellab.estimator import Classifier, Estimator, NotFittedError, Regressor, Transformer

ESTIMATORS = [x for x in vars(kl).values() if inspect.isclass(x) and issubclass(x, Estimator)]
#: The two conventions in which book/reference.md departs from scikit-learn.
EXPECTED_FAILURES = {
    "check_fit1d": "A flat array is n points on the line.",
    "check_supervised_y_2d": "One column is as good as a flat y, and draws no warning.",
}

RNG = np.random.default_rng(0)
INDICATORS = RNG.integers(2, size=(30, 8))
SETS = [set(np.flatnonzero(row).tolist()) for row in INDICATORS]
WORDS = ["".join("abcdefgh"[i] for i in letters) for letters in SETS]
Y = INDICATORS[:, 0]


def overlap(a, b):
    return np.exp(-len(set(a) ^ set(b)) / 8)


ON_VECTORS, ON_OBJECTS = kl.Gaussian(2), kl.Custom(overlap, objects=True)
#: The same Gram matrix, in each form that a reader may bring it.
FORMS = {
    "sets": (ON_OBJECTS, SETS),
    "series": (ON_OBJECTS, pd.Series(WORDS, index=range(30, 0, -1))),
    "frame": (ON_OBJECTS, pd.DataFrame({"word": WORDS})),
    "precomputed": (kl.Precomputed(ON_VECTORS(INDICATORS)), np.arange(30)),
}


def among(kind):
    chosen = [cls for cls in ESTIMATORS if issubclass(cls, kind)]
    assert len(chosen) >= 2
    return pytest.mark.parametrize("cls", chosen)


def make(cls, kernel=ON_VECTORS):
    values = {"kernel": kernel, "C": 1, "lam": 1e-3, "noise": 0.01, "epsilon": 0.1, "nu": 0.5}
    features = kl.Nystroem(kernel, 200) if issubclass(cls, Regressor) else 20
    values |= {"components": 2, "features": features}
    parameters = inspect.signature(cls).parameters.values()
    return cls(**{p.name: values[p.name] for p in parameters if p.default is p.empty})


@among(Estimator)
@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_own_checks(cls):
    results = check_estimator(make(cls), expected_failed_checks=EXPECTED_FAILURES, on_fail=None)
    assert len(results) > 30
    assert {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"} == {}


def answers(model):
    """All that a fitted model returns on new points, and the numbers that it has stored."""
    new = INDICATORS[:5] + 0.25
    methods = ("predict", "decision_function", "predict_proba", "transform")
    found = {name: getattr(model, name)(new) for name in methods if hasattr(model, name)}
    if isinstance(model, kl.GaussianProcess):
        found["std"] = model.predict(new, return_std=True)[1]
    stored = {name: getattr(model, name, None) for name in dir(model) if name[0] != "_" == name[-1]}
    return found | {n: v for n, v in stored.items() if isinstance(v, np.ndarray | float | int)}


@among(Estimator)
def test_a_pickle_keeps_the_fit_and_a_clone_only_the_parameters(cls):
    points = INDICATORS.astype(float)
    model = make(cls, 2 * kl.Gaussian(2) + kl.Laplacian(3)).fit(points, Y)
    expected, twin = answers(model), clone(model)
    assert len(expected) >= 2
    assert repr(twin) == repr(model)
    assert [name for name in vars(twin) if name.endswith("_")] == []
    with pytest.raises(NotFittedError):
        answers(twin)
    points[:] = 0  # the fit has a copy of its own
    for same in (pickle.loads(pickle.dumps(model)), twin.fit(INDICATORS, Y)):
        np.testing.assert_equal(answers(same), expected)


@among(Estimator)
@pytest.mark.parametrize("form", FORMS)
def test_any_points_give_what_vectors_give_in_cross_validation(cls, form):
    def held_out(kernel, X):
        model = make(cls, kernel)
        if isinstance(model, Transformer):
            model = make_pipeline(model, kl.KernelRidge(kl.Linear(), 0.01))
        return cross_val_predict(model, X, Y, cv=3)

    if cls is kl.RandomFourierFeatures:  # Bochner's theorem needs differences of points
        with pytest.raises(ValueError, match="Nystroem takes any kernel"):
            held_out(*FORMS[form])
    else:
        assert_allclose(held_out(*FORMS[form]), held_out(ON_VECTORS, INDICATORS), atol=1e-4)


@pytest.mark.parametrize("form", FORMS)
def test_any_points_give_what_vectors_give_in_tests_and_functions(form):
    def results(k, X):
        f, g = kl.RKHSFunction(k, X[:9], np.arange(9)), kl.RKHSFunction(k, X[5:12], np.ones(7))
        return np.r_[
            kl.mmd_test(k, X[:12], X[12:], 20).shuffled,
            kl.hsic_test(k, kl.Linear(), X, Y, 20).shuffled,
            kl.leave_one_out(k, X, Y, [0.01, 1]),
            kl.GaussianProcess(k + kl.Polynomial(0), 0.1).fit(X, Y).predict(X, True)[1],
            (f - g)(X),
            (f - g).norm(),
            len((f + f).centers),
        ]

    assert_allclose(results(*FORMS[form]), results(ON_VECTORS, INDICATORS), atol=1e-10)


def test_the_rounding_of_float32_is_not_called_indefinite():
    x, y = np.linspace(0, 6, 30), np.arange(30) // 15
    k, rows = kl.Precomputed(ON_VECTORS(x).astype(np.float32)), np.arange(30)
    assert np.linalg.eigvalsh(k(rows))[0] < -1e-8
    for cls in kl.KernelRidge, kl.GaussianProcess, kl.FeatureRidge, kl.KernelPCA:
        rounded, exact = make(cls, k).fit(rows, y), make(cls).fit(x, y)
        if issubclass(cls, Regressor):
            assert_allclose(rounded.predict(rows), exact.predict(x), atol=1e-3)
    assert kl.mmd_test(k, rows[:15], rows[15:]).p_value < 0.01
    assert_allclose(
        kl.leave_one_out(k, rows, y, 1e-4), kl.leave_one_out(ON_VECTORS, x, y, 1e-4), 1e-3
    )


@pytest.mark.parametrize(("asymmetry", "refused"), [(1e-11, False), (1e-6, True)])
def test_one_tolerance_decides_symmetry(asymmetry, refused):
    k = kl.Custom(lambda x, y: np.exp(-abs(x - y)) + asymmetry * np.sign(x - y))
    x, y = np.arange(6), np.arange(6) % 2
    uses = [make(cls, k).fit for cls in ESTIMATORS if cls is not kl.RandomFourierFeatures]
    uses += [lambda x, y: kl.mmd_test(k, x, x + 0.5), lambda x, y: kl.hsic_test(k, k, x, y)]
    uses += [lambda x, y: kl.check_psd(k(x)), lambda x, y: kl.Precomputed(k(x))]
    for use in uses:
        if refused:
            with pytest.raises(ValueError, match="not symmetric"):
                use(x, y)
        else:
            use(x, y)


@pytest.mark.parametrize(
    "model",
    [
        kl.KernelRidge(ON_VECTORS, 0.01, intercept=True),
        kl.KernelRidge(ON_VECTORS, 0),
        kl.KernelRidge(kl.Linear(), 0, intercept=True),
        kl.GaussianProcess(ON_VECTORS, 0.1),
        kl.GaussianProcess(kl.Linear(), 1e-12),
        kl.FeatureRidge(kl.Nystroem(ON_VECTORS, 40), 0.01, intercept=True),
    ],
    ids=str,
)
def test_several_targets_are_fitted_as_each_alone(model):
    targets = np.random.default_rng(1).normal(size=(30, 3)) * [1, 1e6, 1e-6] + 5
    together = clone(model).fit(INDICATORS, pd.DataFrame(targets))
    alone = [clone(model).fit(INDICATORS, y) for y in targets.T]
    new = INDICATORS[:4] + 0.5
    assert_allclose(together.predict(new).T, [one.predict(new) for one in alone])
    scores = [one.score(INDICATORS, y) for one, y in zip(alone, targets.T, strict=True)]
    assert together.score(INDICATORS, targets) == pytest.approx(np.mean(scores))
    if isinstance(model, kl.GaussianProcess):
        assert_allclose(together.predict(new, True)[1].T, [a.predict(new, True)[1] for a in alone])
        total = sum(one.log_marginal_likelihood_ for one in alone)
        assert together.log_marginal_likelihood_ == pytest.approx(total)


def test_leave_one_out_averages_several_targets():
    targets, lams = np.c_[Y, np.arange(30)], [0.01, 1]
    alone = [kl.leave_one_out(ON_VECTORS, INDICATORS, y, lams, True) for y in targets.T]
    assert_allclose(
        kl.leave_one_out(ON_VECTORS, INDICATORS, targets, lams, True), np.mean(alone, 0)
    )


@among(Transformer)
def test_features_have_names_and_come_as_a_table_when_asked(cls):
    table = pd.DataFrame(INDICATORS, index=WORDS, columns=list("abcdefgh"))
    plain = make(cls).fit_transform(table)
    pipeline = clone(make_pipeline(make(cls)).set_output(transform="pandas"))
    names = [f"{cls.__name__.lower()}{j}" for j in range(plain.shape[1])]
    expected = pd.DataFrame(plain, table.index, names)
    pd.testing.assert_frame_equal(pipeline.fit_transform(table), expected)
    assert list(pipeline.get_feature_names_out()) == names
    assert list(pipeline.feature_names_in_) == list(table)
    with sklearn.config_context(transform_output="pandas"):
        pd.testing.assert_frame_equal(make(cls).fit_transform(table), expected)


def test_a_search_reaches_the_parameters_of_parts_and_leaves_the_parts_alone():
    features = kl.Nystroem(2 * kl.Gaussian(0.01) + kl.Polynomial(0), 20)
    grid = {"features__kernel__left__kernel__sigma": [0.01, 2], "features__features": [1, 15]}
    model = kl.FeatureRidge(features, 0.01)
    assert set(grid) < set(model.get_params())
    best = GridSearchCV(model, grid, cv=3).fit(INDICATORS, Y).best_estimator_.features
    assert (best.kernel, best.features) == (2 * kl.Gaussian(2) + kl.Polynomial(0), 15)
    with pytest.raises(ValueError, match="sigma must be positive"):
        model.set_params(features__features=3, features__kernel__left__kernel__sigma=0)
    assert (model.features, features.features) == (features, 20)


@among(Classifier | Regressor)
def test_scikit_learn_catches_our_error_even_from_another_process(cls):
    with pytest.raises(sklearn.exceptions.NotFittedError) as caught:
        make(cls).predict(INDICATORS)
    twin = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(twin, NotFittedError)
    assert (type(twin), str(twin)) == (caught.type, str(caught.value))


def test_a_score_tells_a_further_class_from_another_coding():
    model = kl.SVM(kl.Linear(), 10).fit([0, 1], [0, 1])
    assert model.score([0, 1, 2], [0, 1, 2], sample_weight=[1, 2, 1]) == 0.75
    with pytest.raises(ValueError, match="label -1"):
        model.score([0, 1], [-1, 1])
    with pytest.raises(ValueError, match="label '0'"):
        model.score([0, 1], ["0", "1"])
    assert model.score([1, 2], [1, 2]) == 0.5


@pytest.mark.parametrize("names", [[0, 1, 2], ["pip", "pulp", "rind"]])
def test_a_class_that_is_left_out_whole_scores_zero(names):
    X, y = np.c_[[0, 1, 2, 7, 8, 9, 20]], np.repeat(names, [3, 3, 1])
    assert cross_val_score(kl.SVM(kl.Linear()), X, y, cv=LeaveOneOut()).tolist() == [1] * 6 + [0]


def test_none_of_this_needs_scikit_learn():
    code = """
import sys, kernellab as kl
try:
    kl.KernelPCA(kl.Linear(), 1).transform([1])
except kl.estimator.NotFittedError:
    print(sorted({"sklearn", "scipy", "pandas"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
