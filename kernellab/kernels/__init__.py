"""Kernels and candidates, a module for each kind of point."""

from kernellab.kernels.base import Kernel
from kernellab.kernels.custom import Custom, Precomputed
from kernellab.kernels.graphs import Diffusion, Graph, WeisfeilerLehman
from kernellab.kernels.networks import ArcCosine, NeuralTangent
from kernellab.kernels.radial import Box, Gaussian, Laplacian, Matern, Radial, Triangle
from kernellab.kernels.radial import RadialKernel as RadialKernel
from kernellab.kernels.strings import Subsequences, Substrings
from kernellab.kernels.vectors import AnisotropicGaussian, Linear, Min, Periodic, Polynomial, Tanh

__all__ = [
    "AnisotropicGaussian", "ArcCosine", "Box", "Custom", "Diffusion", "Gaussian", "Graph", "Kernel",
    "Laplacian", "Linear", "Matern", "Min", "NeuralTangent", "Periodic", "Polynomial",
    "Precomputed", "Radial", "RadialKernel", "Subsequences", "Substrings", "Tanh", "Triangle",
    "WeisfeilerLehman",
]  # fmt: skip
