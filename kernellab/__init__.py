"""Kernel methods, small enough to read. Importing this needs numpy alone."""

from importlib import import_module
from typing import TYPE_CHECKING

from kernellab import datasets
from kernellab.approximation import FeatureRidge, Nystroem, RandomFourierFeatures
from kernellab.counterexample import find_counterexample
from kernellab.definiteness import check_psd
from kernellab.fourier import fourier_test, fourier_transform
from kernellab.gaussian_process import GaussianProcess
from kernellab.hsic import hsic_test
from kernellab.inputs import RoundOffError
from kernellab.kernels.base import Kernel
from kernellab.kernels.custom import Custom, Precomputed
from kernellab.kernels.graphs import Diffusion, Graph, WeisfeilerLehman
from kernellab.kernels.networks import ArcCosine, NeuralTangent
from kernellab.kernels.radial import Box, Gaussian, Laplacian, Matern, Radial, Triangle
from kernellab.kernels.strings import Subsequences, Substrings
from kernellab.kernels.vectors import AnisotropicGaussian, Linear, Min, Periodic, Polynomial, Tanh
from kernellab.logistic import KernelLogistic
from kernellab.mercer import mercer_expansion
from kernellab.mmd import mmd_test
from kernellab.one_class import OneClassSVM
from kernellab.pca import KernelPCA
from kernellab.ridge import KernelRidge, leave_one_out
from kernellab.rkhs import RKHSFunction
from kernellab.solvers.integral_operator import Interval, Normal
from kernellab.svm import SVM
from kernellab.svr import SVR
from kernellab.tables import read_table

if TYPE_CHECKING:
    from kernellab.figures.evidence import examine
    from kernellab.live.pictures import boundary, image, plot, scatter
else:  # the drawing code and the workbench are loaded when first used

    def __getattr__(name: str) -> object:
        if name in ("live", "workbench"):
            return import_module(f"kernellab.{name}")
        if name in __all__:
            home = "figures.evidence" if name == "examine" else "live.pictures"
            return getattr(import_module(f"kernellab.{home}"), name)
        raise AttributeError(f"module 'kernellab' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, "live", "workbench"})


__all__ = [
    "SVM", "SVR", "AnisotropicGaussian", "ArcCosine", "Box", "Custom", "Diffusion", "FeatureRidge",
    "Gaussian", "GaussianProcess", "Graph", "Interval", "Kernel", "KernelLogistic", "KernelPCA",
    "KernelRidge", "Laplacian", "Linear", "Matern", "Min", "NeuralTangent", "Normal", "Nystroem",
    "OneClassSVM", "Periodic", "Polynomial", "Precomputed", "RKHSFunction", "Radial",
    "RandomFourierFeatures", "RoundOffError", "Subsequences", "Substrings", "Tanh", "Triangle",
    "WeisfeilerLehman", "boundary", "check_psd", "datasets", "examine", "find_counterexample",
    "fourier_test", "fourier_transform", "hsic_test", "image", "leave_one_out", "mercer_expansion",
    "mmd_test", "plot", "read_table", "scatter",
]  # fmt: skip
