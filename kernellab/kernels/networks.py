"""The two kernels of a wide network, f(x) = √(2/N) Σ a_j relu(⟨w_j, x⟩) (chapter 15).

Its weights are standard normal, and it has no biases: to give it some, add a column of ones to X.
"""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from kernellab.inputs import Array
from kernellab.kernels.base import Kernel
from kernellab.numerics.linalg import blocks, squared_distances


class AngularKernel(Kernel):
    """‖x‖ ‖x'‖ times a function of the angle θ between x and x'."""

    @abstractmethod
    def of_angle(self, theta: Array) -> Array:
        """The value for two unit vectors at the angle θ, from 0 to π."""

    def matrix(self, X: Array, Y: Array) -> Array:
        (a, U), (b, V) = polar(X), polar(Y)
        K = squared_distances(U, V)
        for rows in blocks(*K.shape):
            # The arc cosine of ⟨u, v⟩ would lose half of the digits near 0 and near π.
            theta = 2 * np.arctan2(np.sqrt(K[rows]), np.sqrt(squared_distances(U[rows], -V)))
            K[rows] = np.outer(a[rows], b) * self.of_angle(theta)
        return K


@dataclass(frozen=True)
class ArcCosine(AngularKernel):
    """‖x‖ ‖x'‖ (sin θ + (π − θ) cos θ) / π, the covariance of f(x) and f(x') before training.

    >>> ArcCosine()([[1, 0]], [[1, 0], [0, 1], [-1, 0]]).round(4)
    array([[1.    , 0.3183, 0.    ]])
    """

    proved = True

    def of_angle(self, theta: Array) -> Array:
        return (np.sin(theta) + (np.pi - theta) * np.cos(theta)) / np.pi


@dataclass(frozen=True)
class NeuralTangent(AngularKernel):
    """``ArcCosine`` plus ⟨x, x'⟩ (1 − θ/π), the kernel that a wide network trains with.

    >>> NeuralTangent()([[1, 0]], [[1, 0], [0, 1], [-1, 0]]).round(4)
    array([[2.    , 0.3183, 0.    ]])
    """

    proved = True

    def of_angle(self, theta: Array) -> Array:
        return ArcCosine().of_angle(theta) + np.cos(theta) * (1 - theta / np.pi)


def polar(X: Array) -> tuple[Array, Array]:
    """The length and direction of each row. The origin keeps the direction zero."""
    lengths = np.hypot.reduce(X, axis=1, initial=0)
    return lengths, X / np.where(lengths > 0, lengths, 1)[:, None]
