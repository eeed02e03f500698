"""What scikit-learn asks of an estimator, so that ours fit its pipelines without needing it."""

import copy
import dataclasses
import inspect
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kernellab import inputs, pickles
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel, points_for
from kernellab.labels import as_labels, same_coding


class NotFittedError(ValueError, AttributeError):
    """An estimator was used before ``fit``. It is scikit-learn's error too, if that is in use."""

    def __new__(cls, *args: object) -> "NotFittedError":
        theirs = sys.modules.get("sklearn.exceptions")  # code that catches it has imported it
        return super().__new__(_both(theirs.NotFittedError) if theirs else cls, *args)

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return NotFittedError, self.args


@cache
def _both(theirs: type) -> type[NotFittedError]:
    return type("NotFittedError", (NotFittedError, theirs), {})


class Estimator:
    """``__init__`` only stores its arguments; ``fit`` checks them and sets names ending in _."""

    #: The number of coordinates at ``fit``. Points that are not vectors leave it unset.
    n_features_in_: int
    columns_: tuple[Any, ...] | None
    #: The kernel that checks new points; without one they are vectors.
    _domain: Kernel | None = None
    _function: Callable[[Points], Array]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments, by name; if ``deep``, theirs too, as ``kernel__sigma``."""
        return _parameters(self, deep)

    def set_params(self, **params: Any) -> Self:
        """Replace some parameters. A kernel is never changed: ``kernel__sigma`` makes a new one."""
        vars(self).update(_replacements(self, params))
        return self

    @property
    def feature_names_in_(self) -> NDArray[Any]:
        """The names of the columns at ``fit``, if they were all text."""
        self._require_fit()
        if self.columns_ is None or not all(isinstance(name, str) for name in self.columns_):
            raise AttributeError("The columns had no names at fit.")
        return np.array(self.columns_, dtype=object)

    def __repr__(self) -> str:
        arguments = (f"{name}={value!r}" for name, value in self.get_params(deep=False).items())
        return f"{type(self).__name__}({', '.join(arguments)})"

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(pickles.upgraded(state))

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils

        tags = utils.Tags(None, utils.TargetTags(required=isinstance(self, Regressor | Classifier)))
        if isinstance(self, Regressor):
            tags.estimator_type, tags.regressor_tags = "regressor", utils.RegressorTags()
            tags.target_tags.multi_output = self._several_targets
        if isinstance(self, Classifier):
            tags.estimator_type = "classifier"
            tags.classifier_tags = utils.ClassifierTags(multi_class=self._many_classes)
        if isinstance(self, Transformer):
            tags.transformer_tags = utils.TransformerTags()
        return tags

    def _fitted(self, X: PointsLike, points: Points, kernel: Kernel | None = None) -> Self:
        """The last step of a ``fit``, so that one which fails leaves the estimator as it was."""
        self.columns_, self._domain = inputs.column_names(X), kernel
        vars(self).pop("n_features_in_", None)
        if points.ndim == 2:
            self.n_features_in_ = points.shape[1]
        return self

    def _require_fit(self) -> None:
        if not hasattr(self, "columns_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")

    def _new_points(self, X: PointsLike) -> Points:
        """X as points, checked against those seen at ``fit``."""
        self._require_fit()
        inputs.same_columns(inputs.column_names(X), self.columns_, "at fit")
        points = inputs.as_points(X) if self._domain is None else points_for(self._domain, X)
        if points.ndim == 2 and points.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {points.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input: there were {self.n_features_in_} at fit."
                " A flat array is n points on the line. Reshape your data if it is one: [[x1, x2]]."
            )
        return points

    def _f(self, X: PointsLike) -> Array:
        points = self._new_points(X)
        return self._function(points)


class Regressor(Estimator):
    """An estimator that predicts numbers."""

    _several_targets = False  #: Whether y may have a column for each of several targets.
    predict: Callable[..., Any]

    def score(self, X: PointsLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R², averaged over the targets: 1 for a perfect fit, 0 for that of the mean of y.

        One point has none. A constant y scores 1 if it is met and else 0, as in scikit-learn.
        """
        predicted = self.predict(X)
        truth = inputs.as_targets(y, len(predicted))
        if truth.shape != predicted.shape:
            raise ValueError(f"y has shape {truth.shape}, but the predictions {predicted.shape}.")
        weights = inputs.as_weights(sample_weight, len(truth))
        if np.count_nonzero(weights) < 2:
            cure = 'With LeaveOneOut, pass scoring="neg_mean_squared_error"; or use larger folds.'
            raise ValueError(f"R² is undefined for one point, which has no spread. {cure}")
        varying = truth - truth[weights.argmax()]  # so that a constant has no spread at all
        residuals = np.array([truth - predicted, varying - np.average(varying, 0, weights)])
        # Lengths, since squares can overflow or vanish.
        error, spread = np.hypot.reduce(np.atleast_3d(residuals) * weights[:, None] ** 0.5, axis=1)
        return float(1 - np.mean(np.divide(error, spread, np.sign(error), where=spread > 0) ** 2))


class Classifier(Estimator):
    """An estimator that predicts labels."""

    classes_: NDArray[Any]
    _many_classes = False  #: Whether y may have more than two labels.
    predict: Callable[..., NDArray[Any]]

    def score(self, X: PointsLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The accuracy: the fraction of the points whose label is predicted.

        A class that ``fit`` did not see counts as wrong. Another coding of the classes is refused:
        words in place of numbers, or 0 and 1 in place of ±1, and the reverse of either.
        """
        predicted = self.predict(X)
        truth, weights = as_labels(y, m := len(predicted)), inputs.as_weights(sample_weight, m)
        same_coding(truth.tolist(), self.classes_.tolist())
        return float(np.average(predicted == truth, weights=weights))


class Transformer(Estimator):
    """An estimator that turns points into features."""

    fit: Callable[..., Self]
    transform: Callable[..., Array]
    _features_out: Callable[..., int]

    def fit_transform(self, X: PointsLike, y: object = None) -> Array:
        return self.fit(X).transform(X)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[Any]:
        """A name for each feature, such as ``kernelpca0``. It does not depend on those put in."""
        self._require_fit()
        prefix = type(self).__name__.lower()
        return np.array([f"{prefix}{j}" for j in range(self._features_out())], dtype=object)

    def set_output(self, *, transform: str | None = None) -> Self:
        """Have ``transform`` return a "pandas" or "polars" DataFrame, or by "default" an array."""
        if transform not in (None, "default", "pandas", "polars"):
            raise ValueError(f"transform must be default, pandas or polars, not {transform!r}.")
        if transform is not None:  # scikit-learn's clone keeps the attribute of this name
            self._sklearn_output_config = {"transform": transform}
        return self

    def _output(self, F: Array, X: PointsLike) -> Array:
        """F in the form that ``set_output`` asked for, or else scikit-learn's ``set_config``."""
        sklearn = sys.modules.get("sklearn")
        form = sklearn.get_config()["transform_output"] if sklearn else "default"
        form = getattr(self, "_sklearn_output_config", {}).get("transform", form)
        if form == "default":
            return F
        frame, names = import_module(form).DataFrame, self.get_feature_names_out()
        if form == "polars":
            return cast(Array, frame(F, schema=names.tolist(), orient="row"))
        return cast(Array, frame(F, X.index if hasattr(X, "iloc") else None, names))


def _parameters(thing: Any, deep: bool = False) -> dict[str, Any]:
    """What an estimator or a kernel was made from. Anything else has no parameters."""
    if isinstance(thing, Estimator):
        names = list(inspect.signature(type(thing)).parameters)
    elif isinstance(thing, Kernel) and dataclasses.is_dataclass(thing):
        names = [field.name for field in dataclasses.fields(thing) if field.init]
    else:
        return {}
    found = {name: getattr(thing, name) for name in names}
    for name in names if deep else ():
        found |= {f"{name}__{key}": value for key, value in _parameters(found[name], deep).items()}
    return found


def _replacements(thing: Any, params: dict[str, Any]) -> dict[str, Any]:
    """New values for a thing's own parameters. Those with nested changes are changed copies."""
    own = _parameters(thing)
    new = {name: value for name, value in params.items() if "__" not in name}
    nested: dict[str, dict[str, Any]] = {}
    for key, value in params.items():
        name, within, rest = key.partition("__")
        if name not in own:
            raise ValueError(f"{thing!r} has no parameter {name!r}; it has {list(own)}.")
        if within:
            nested.setdefault(name, {})[rest] = value
    for name, changes in nested.items():
        part = new.get(name, own[name])
        if isinstance(part, Estimator):
            new[name] = copy.copy(part).set_params(**changes)
        else:
            new[name] = dataclasses.replace(part, **_replacements(part, changes))
    return new
