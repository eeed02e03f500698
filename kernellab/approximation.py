"""Finitely many features whose inner products are near a kernel, and ridge on them (chapter 8)."""

import copy
from abc import abstractmethod
from collections.abc import Iterator
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from kernellab import inputs
from kernellab.estimator import Regressor, Transformer
from kernellab.inputs import Array, Points, PointsLike
from kernellab.kernels.base import Kernel, points_for
from kernellab.kernels.facts import facts
from kernellab.numerics.linalg import EPS, blocks, phases, solve_normal_equations
from kernellab.solvers.expansion import tolerance_for, too_coarse
from kernellab.solvers.gram import Eigensystem, Gram, check_definite, distinct
from kernellab.solvers.shifted import times_m

_FEWER = "Use fewer features, or transform fewer points at a time, as FeatureRidge does"


class _FeatureMap(Transformer):
    """A map Φ to ``features`` numbers, chosen at random so that ⟨Φ(x), Φ(x')⟩ ≈ k(x, x')."""

    features_: int
    #: The size of an eigenvalue of K/m that round-off may have hidden from the features.
    _hidden = 0.0

    def __init__(self, kernel: Kernel, features: int, seed: int = 0) -> None:
        self.kernel, self.features, self.seed = kernel, features, seed

    def fit(self, X: PointsLike, y: object = None) -> Self:
        """Draw the features; ``y`` is ignored."""
        points, D = points_for(self.kernel, X), inputs.whole(self.features, "features")
        inputs.check_size(D, points[:1].size, _FEWER)
        self._draw(self.kernel, points, D, inputs.generator(self.seed))
        self.features_ = D
        return self._fitted(X, points, self.kernel)

    def transform(self, X: PointsLike) -> Array:
        """The matrix with the row Φ(x) for each point x. It has exactly ``features`` columns."""
        points = self._new_points(X)
        inputs.check_size(len(points), self.features_, _FEWER)
        F = np.zeros((len(points), self.features_))
        for rows, block in self._blocks(points):
            F[rows, : block.shape[1]] = block
        return self._output(F, X)

    def _features_out(self) -> int:
        return self.features_

    def _blocks(self, points: Points) -> Iterator[tuple[slice, Array]]:
        for rows in blocks(len(points), max(self.features_, points[:1].size)):
            yield rows, self._phi(points[rows])

    @abstractmethod
    def _draw(self, kernel: Kernel, points: Points, D: int, rng: np.random.Generator) -> None: ...

    @abstractmethod
    def _phi(self, points: Points) -> Array:
        """A new matrix of features, which may omit final columns that are always zero."""


class RandomFourierFeatures(_FeatureMap):
    """Φ(x) = √(2/D) (cos⟨ω₁, x⟩, sin⟨ω₁, x⟩, cos⟨ω₂, x⟩, ...), with each ω drawn from k's spectrum.

    D is ``features``. The mean of ⟨Φ(x), Φ(x')⟩ over the draws is k(x, x'), and its error falls
    like 1/√D. If D is odd, the last feature is a cosine with a random phase. The kernel must know
    its spectrum, as Gaussian, Laplacian, Matern, AnisotropicGaussian and their combinations do;
    Φ is multiplied by √k(x, x) if that is not 1.

    Φ depends on the seed and the dimension, and not on the points at ``fit``. That sets
    ``frequencies_``, with a row ω for each feature, ``origin_``, from which x is measured to save
    digits, and ``phases_``, the angles there.

    >>> from kernellab import Gaussian
    >>> F = RandomFourierFeatures(Gaussian(), features=100_000).fit_transform([0, 1, 2])
    >>> (F @ F[0]).round(1)
    array([1. , 0.6, 0.1])
    """

    @np.errstate(all="ignore")
    def _draw(self, kernel: Kernel, points: Points, D: int, rng: np.random.Generator) -> None:
        dim = points[:1].size
        if (drawn := facts(kernel).frequencies((D + 1) // 2, dim, rng)) is None:
            cure = "It needs a spectrum, as Gaussian and Matern have. Nystroem takes any kernel."
            raise ValueError(f"RandomFourierFeatures cannot draw frequencies for {kernel}. {cure}")
        omega, height = drawn
        if not (np.isfinite(omega).all() and np.isfinite(height)):
            raise ValueError(f"{kernel} or its spectrum overflows: change its parameters.")
        self.frequencies_ = np.repeat(omega, 2, axis=0)[:D]
        self.phases_ = np.resize([0, -np.pi / 2], D)  # a sine is a cosine a quarter turn late
        if D % 2:
            self.phases_[-1] = rng.uniform(0, 2 * np.pi)
        self.amplitude_ = (2 / D * height) ** 0.5
        # Far from zero, ⟨ω, x⟩ would round away the differences between the points.
        middle = np.median(points[:: 1 + len(points) // 1000], axis=0)
        far = abs(middle) * abs(omega).max(axis=0) > 1e3
        self.origin_ = np.where(far, middle, 0)
        self.phases_ += phases(self.frequencies_[:, far], middle[far])

    @np.errstate(all="ignore")
    def _phi(self, points: Points) -> Array:
        angles = (points - self.origin_) @ self.frequencies_.T + self.phases_
        if not np.isfinite(angles).all():
            raise ValueError("⟨ω, x⟩ overflows on these points. Rescale them, or widen the kernel.")
        return np.asarray(self.amplitude_ * np.cos(angles))


class Nystroem(_FeatureMap):
    """Φ_j(x) = Σ_l (u_j)_l k(z_l, x) / √μ_j, for D landmarks z_l drawn from the training points.

    D is ``features``, and μ_j, u_j are the eigenvalues, largest first, and the eigenvectors of the
    landmarks' Gram matrix. Any kernel will do, and ⟨Φ(x), Φ(x')⟩ = k(x, x') if x or x' is a
    landmark. With D points or fewer, every point is a landmark.

    ``fit`` sets ``landmarks_``, and ``rank_``, the number of eigenvalues that stand above
    round-off. The features after the first ``rank_`` are zero.

    >>> from kernellab import Gaussian
    >>> F = Nystroem(Gaussian(), features=3).fit_transform([0, 1, 2])
    >>> (F @ F[0]).round(4)
    array([1.    , 0.6065, 0.1353])
    """

    def _draw(self, kernel: Kernel, points: Points, D: int, rng: np.random.Generator) -> None:
        Z = points[rng.permutation(len(points))[:D]]
        inputs.check_size(len(Z), len(Z), _FEWER)
        K = Gram(kernel, Z)
        check_definite(K, "No features can give it: the negative part is lost.")

        eigen = Eigensystem.of(K, resolved_only=True)  # its sections are Σ_l (u_j)_l k(z_l, ·)
        phi = eigen.sections / np.sqrt(eigen.mu)

        ranges = np.ptp(Z, axis=0) if Z.ndim == 2 and len(eigen.mu) < Z.shape[1] else []
        if any(0 < length < eigen.hidden**0.5 for length in ranges):
            raise too_coarse(f"the smallest column's part in {kernel}", "Centre and scale X")
        self.kernel_, self.landmarks_, self.rank_ = kernel, Z, len(eigen.mu)
        self._function, self.coefficients_, self._hidden = phi, phi.alpha, eigen.hidden / len(Z)

    def _phi(self, points: Points) -> Array:
        return self._function(points)


class FeatureRidge(Regressor):
    """f(x) = ⟨w, Φ(x)⟩, where w = (FᵀF + λmI)⁻¹Fᵀy and F has the rows Φ(x_i).

    This is ``KernelRidge`` with the same λ, for the kernel ⟨Φ(x), Φ(x')⟩. ``features`` is a
    ``Nystroem`` or a ``RandomFourierFeatures``. F is made a block of rows at a time and never
    stored, so a million points need little more memory than the points themselves.

    With ``intercept=True`` the prediction is f(x) + b, and b is not penalised. ``lam=0`` gives
    the least-squares fit of least norm. ``fit`` sets ``w_``, ``b_`` and ``features_``, a fitted
    copy of the feature map; with ``progress=True`` it prints how far it has got.

    >>> from kernellab import Gaussian
    >>> x = np.linspace(0, 3, 50_000)
    >>> model = FeatureRidge(Nystroem(Gaussian(), 20), lam=1e-9, progress=True).fit(x, x**2)
    Fitting 50,000 points: 10% 20% 30% 40% 50% 60% 70% 80% 90% 100%
    >>> model.predict([1, 2]).round(2)
    array([1., 4.])
    """

    _several_targets = True

    def __init__(
        self, features: _FeatureMap, lam: float, intercept: bool = False, progress: bool = False
    ) -> None:
        self.features, self.lam, self.intercept, self.progress = features, lam, intercept, progress

    def fit(self, X: PointsLike, y: ArrayLike) -> Self:
        """Draw the features, then find w, and b if asked, in one pass over the points."""
        if not isinstance(self.features, _FeatureMap):
            example = "Nystroem(kernel, 100) or RandomFourierFeatures(kernel, 100)"
            raise TypeError(f"features must be a feature map, {example}, not {self.features!r}.")
        intercept = inputs.flag(self.intercept, "intercept")
        m = len(points := points_for(kernel := self.features.kernel, X))
        y, lam_m = inputs.as_targets(y, m), times_m(self.lam, m)
        features = copy.copy(self.features).fit(points)

        # Features are measured from near their mean: centring only at the end would cancel badly.
        centre = features._phi(points[:1])[0] * intercept
        level = y.mean(axis=0) if intercept else 0.0
        FtF, Fty, total = self._sums(features, points, y - level, centre)
        sizes, offset = FtF.diagonal() + m * len(FtF) * EPS * centre**2, total / m * intercept
        FtF -= m * np.outer(offset, offset)

        w, error, rank = solve_normal_equations(FtF + lam_m * np.eye(len(FtF)), Fty, sizes + lam_m)

        # An eigenvalue h that round-off hides would have fitted h / (h + λm) of what is left.
        lost = features._hidden and features._hidden / (features._hidden + lam_m / m)
        if rank < np.count_nonzero(sizes + lam_m) and rank + intercept < len(distinct(points)[0]):
            lost = 1
        left = ((y - level) ** 2).sum(axis=0) - (w * (Fty + lam_m * w)).sum(axis=0)
        error += lost * np.sqrt(abs(left))
        if (error > tolerance_for(y) * m**0.5).any():
            raise too_coarse(f"the fit with {kernel}", "Raise lam, or centre and scale the points")

        self.features_, self.w_ = features, np.zeros((features.features_, *y.shape[1:]))
        self.w_[: len(w)], b = w, level - (centre + offset) @ w
        self.b_ = float(b) if y.ndim == 1 else b
        return self._fitted(X, points, kernel)

    def predict(self, X: PointsLike) -> Array:
        """⟨w, Φ(x)⟩ + b at each point x, in bounded memory."""
        points = self._new_points(X)
        parts = [F @ self.w_[: F.shape[1]] for _, F in self.features_._blocks(points)]
        return np.asarray(np.concatenate(parts) + self.b_)

    @np.errstate(all="ignore")
    def _sums(self, features: _FeatureMap, points: Points, y: Array, centre: Array) -> list[Array]:
        """FᵀF, Fᵀy and the sum of the rows of F, where F has the rows Φ(x_i) − centre."""
        m, D, shown = len(points), len(centre), inputs.flag(self.progress, "progress")
        inputs.check_size(D, D, _FEWER)
        FtF, Fty, total = np.zeros((D, D)), np.zeros((D, *y.shape[1:])), np.zeros(D)
        say: Any = partial(print, end="", flush=True) if shown else lambda _: None
        say(f"Fitting {m:,} points:")
        for rows, F in features._blocks(points):
            F -= centre
            FtF += F.T @ F
            Fty += F.T @ y[rows]
            total += F.sum(axis=0)
            for tenth in range(10 * rows.start // m, 10 * (rows.start + len(F)) // m):
                say(f" {10 * (tenth + 1)}%")
        say("\n")
        if not (np.isfinite(FtF).all() and np.isfinite(Fty).all()):
            raise ValueError("The sums over the points overflow. Rescale the points, or y.")
        return [FtF, Fty, total]
