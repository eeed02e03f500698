"""The evidence for a verdict of ``examine``, in up to four panels."""

from dataclasses import replace
from functools import cached_property, wraps
from typing import Any

import numpy as np

from kernellab import workbench
from kernellab.counterexample import Counterexample
from kernellab.figures.spectra import signed, zero_line
from kernellab.fourier import FourierTest
from kernellab.inputs import Array
from kernellab.kernels import Kernel
from kernellab.live import Axis, Field, Line, Mark, Panel, Points, Scene, above, contour, segments
from kernellab.live.axes import LARGEST, axis_for
from kernellab.numerics.oscillatory import Function
from kernellab.workbench import Examination
from kernellab.workbench.showcase import EDGE, Slice, SpiralFit

#: Past this many points an eigenproblem is slow in the browser.
_MOST_EIGENVALUES = 300
_SIZES = {1e-12: "10⁻¹²", 1e-9: "10⁻⁹", 1e-6: "10⁻⁶", 1e-3: "10⁻³", 1.0: "1"}
_ROUND_OFF: dict[str, Any] = {
    "color": "grey", "size": 4, "filled": False,
    "label": "round-off", "name": "lost in round-off, and drawn at 1e−13",
}  # fmt: skip
_HEADLINES = {"proved": "a kernel", "refuted": "not a kernel", "undefined": "no verdict"}


class Evidence(Examination):
    """An examination that shows itself."""

    @cached_property
    def scene(self) -> Scene:
        """The evidence, drawn."""
        return draw(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.scene._repr_mimebundle_(**options)


@wraps(workbench.examine)
def examine(k: Kernel, dim: int = 1) -> Evidence:
    return Evidence(**vars(workbench.examine(k, dim)))


def draw(seen: Examination) -> Scene:
    """The candidate and its spectrum; then the points that refute it, or the kernel at work."""
    line, found = seen.line, seen.counterexample
    if seen.kappa is None or seen.outcome == "undefined":
        panels = [_table(line, "x" if seen.dim == 1 else "x, along a line")]
    else:
        panels = [_profile(seen.kappa, 2 * line.high)]
    headline = _HEADLINES.get(seen.outcome, seen.outcome)
    panels[0] = replace(panels[0], title=f"{panels[0].title}: {headline}")
    if seen.fourier is not None:
        panels += [_spectrum(seen.fourier)]
    if found is not None:
        if len(found.points) <= _MOST_EIGENVALUES:
            panels += [_eigenvalues(seen.kernel(found.points), "Gram matrix of the points")]
        panels += [_weights(found)]
    elif seen:
        if seen.fourier is None:
            panels += [_eigenvalues(line.K, f"Gram matrix of {len(line.t)} points")]
        panels += [_eigenfunctions(line)]
        panels += [_spirals(seen.spirals)] if seen.spirals else []
    return Scene(panels, seen.words)


def _profile(kappa: Function, end: float) -> Panel:
    r = np.linspace(0, end, 301)
    with np.errstate(all="ignore"):
        heights = kappa(r)
    known = np.abs(heights) < LARGEST
    marks = [zero_line(0, end), Line(r[known], heights[known], color="green", name="κ")]
    up = axis_for(np.r_[0, heights[known]], "κ(r)")
    return Panel(marks, Axis("distance r", 0, end), up, "Profile")


def _table(line: Slice, label: str) -> Panel:
    known, ends = np.isfinite(line.K), (line.low, line.high)
    K = np.where(known, line.K, 0)
    name = "" if known.all() else "scaled value, or 0 for no value"
    marks: list[Any] = [Field(K / (np.abs(K).max() or 1), ends, ends, 1, "scaled value", name)]
    if not known.all():  # one cross to a block
        i, j = np.nonzero(~known.reshape(10, len(K) // 10, 10, -1).all(axis=(1, 3)))
        t = line.t.reshape(10, -1).mean(axis=1)
        marks += [Points(t[j], t[i], color="ink", shape="cross", size=6, label="no value")]
    return Panel(marks, Axis(label.replace("x", "x'"), *ends), Axis(label, *ends), "k(x, x')", True)


def _spectrum(scan: FourierTest) -> Panel:
    """Out to where the spectrum has died away, and magnified if its lobe is shallow."""
    omega, top = scan.omega, np.abs(scan.spectrum).max() or 1
    share = scan.spectrum / top
    end = 1.5 * omega[max(np.flatnonzero(np.abs(share) > 0.02).max(initial=0), 20)]
    title, vertical = "Spectrum", axis_for(np.r_[0, 100 * share], "% of its largest size")
    if scan.refuted:
        end, depth = max(end, 2.5 * omega[share.argmin()]), -100 * share.min()
        if depth < 5:
            title, vertical = "Spectrum, magnified", Axis(vertical.label, -1.3 * depth, 3 * depth)
    shown = omega <= end
    omega, heights = omega[shown], np.minimum(100 * share[shown], 2 * vertical.high)
    marks = signed(
        omega, heights if scan.refuted else heights.clip(0), "negative lobe" * scan.refuted
    )
    return Panel(marks, Axis("ω", 0, omega[-1]), vertical, title)


def _eigenvalues(K: Array, title: str) -> Panel:
    """Their sizes, as in chapter 1: a negative one rises at the far end."""
    eigenvalues = np.linalg.eigvalsh(K / (np.abs(K).max() or 1))[::-1]
    share, j = eigenvalues / (np.abs(eigenvalues).max() or 1), np.arange(1.0, len(K) + 1)
    lost = np.abs(share) < 1e-12
    marks = _by_sign(j[~lost], np.abs(share[~lost]), share[~lost], 8 if len(K) < 20 else 5)
    if lost.any():
        marks += [Points(j[lost], 1e-13, row=True, **_ROUND_OFF)]
    index = Axis("index j", 0, len(K) + 1 + len(K) // 20, ticks=j.tolist() if len(K) < 9 else None)
    sizes = Axis("|λⱼ| / the largest", 1e-14, 10, log=True, ticks=_SIZES)
    return Panel(marks, index, sizes, title)


def _weights(found: Counterexample) -> Panel:
    """Stems for points on one line; otherwise a map, on which a larger weight has a larger mark."""
    X, a, title = found.points, found.coefficients, "Points and weights"
    row, extent = ~X[:, 1:].any(axis=1), np.ptp(X, axis=0)
    if row.sum() > 15 and not row.all() and extent[0] > 2 * extent[1:].max():  # a long, thin grid
        X, a, title = X[row, :1], a[row], "The grid's middle row"
    if np.linalg.matrix_rank(X - X[0], rtol=1e-6) <= 1:
        axis = int(np.ptp(X, axis=0).argmax())
        u, label = X[:, axis], "x" if X.shape[1] == 1 else f"coordinate {axis + 1}, on their line"
        across = axis_for(u, label, margin=0.15)
        stems = [
            zero_line(across.low, across.high),
            segments(u, 0, u, a, color="grey", width=1, name=None),
        ]
        dots = _by_sign(u, a, a, 8 if len(a) < 20 else 4)
        return Panel(stems + dots, across, axis_for(np.r_[0, a], "weight a", margin=0.15), title)
    layer = ~X[:, 2:].any(axis=1)
    if len(X) > 40 and not layer.all():  # a grid, whose other layers would hide this one
        X, a, title = X[layer], a[layer], "One layer of points"
    elif np.ptp(X[:, 2:], axis=0).any():
        title = "Points, projected"
    slant = 2.4 * np.arange(1, X.shape[1] - 1)  # further axes go off at different angles
    u, v = (X[:, i] + 0.3 * X[:, 2:] @ wave(slant) for i, wave in enumerate((np.cos, np.sin)))
    sizes = np.ceil(2 + (10 if len(a) < 40 else 5) * np.sqrt(np.abs(a)))
    alike = (sizes == size for size in np.unique(sizes)[::-1])
    dots = [mark for i in alike for mark in _by_sign(u[i], v[i], a[i], sizes[i][0])]
    across, up = axis_for(u, "x₁", margin=0.15), axis_for(v, "x₂", margin=0.15)
    return Panel(dots, across, up, title, equal=bool(1 / 3 < np.ptp(v) / (np.ptp(u) or 1) < 3))


def _by_sign(x: Array, y: Array, sign: Array, size: float) -> list[Mark]:
    below = sign < 0
    marks = [
        Points(x[~below], y[~below], size=size, label="positive"),
        Points(x[below], y[below], size=size, color="negative", shape="square", label="negative"),
    ]
    return [mark for mark in marks if np.size(mark.x)]


def _eigenfunctions(line: Slice) -> Panel:
    eigenvalues, phi = line.eigenpairs()
    count = int(np.sum(eigenvalues[:3] > 1e-9 * eigenvalues[0]))
    marks = [
        Line(line.t, phi[:, 0], label="φ₁"),
        Line(line.t, phi[:, 1], color="orange", dash="dashed", label="φ₂"),
        Line(line.t, phi[:, 2], color="purple", dash="dotted", label="φ₃"),
    ][:count]
    across, up = Axis("x", line.low, line.high), axis_for(np.r_[0, phi[:, :count].ravel()], "φ(x)")
    return Panel([zero_line(line.low, line.high), *marks], across, up, "Mercer eigenfunctions")


def _spirals(fit: SpiralFit) -> Panel:
    marks = [
        above(fit.grid, fit.grid, fit.F, 0, opacity=0.15, name=None),
        contour(fit.grid, fit.grid, fit.F, 0, color="ink", width=1, name="the boundary"),
        Points(*fit.X[fit.y > 0].T, size=5, name="class +1"),
        Points(*fit.X[fit.y < 0].T, size=6, color="orange", shape="triangle", name="class −1"),
    ]
    return Panel(marks, Axis("x₁", -EDGE, EDGE), Axis("x₂", -EDGE, EDGE), "The spirals", True)
