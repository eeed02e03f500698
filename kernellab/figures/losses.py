"""Chapter 12: other losses."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from kernellab.figures.boundary import classes
from kernellab.inputs import Array
from kernellab.kernels import Gaussian, Linear
from kernellab.live import (
    Axis,
    Bars,
    Choice,
    Handles,
    Line,
    Mark,
    Panel,
    Points,
    Scene,
    Slider,
    above,
    band,
    contour,
    live,
    number,
)
from kernellab.live.scene import Shape
from kernellab.live.shapes import percent
from kernellab.logistic import KernelLogistic, sigmoid
from kernellab.one_class import OneClassSVM
from kernellab.ridge import KernelRidge
from kernellab.svm import SVM
from kernellab.svr import SVR

Curve = Callable[[Array], Array]
#: Each loss as a function of y t, and the best t as a function of η.
_LOSSES: dict[str, tuple[Curve, Curve]] = {
    "logistic": (lambda z: np.logaddexp(0, -z), lambda eta: np.log(eta / (1 - eta))),
    "squared": (lambda z: (1 - z) ** 2 / 2, lambda eta: 2 * eta - 1),
    "hinge": (lambda z: np.maximum(0, 1 - z), lambda eta: np.sign(2 * eta - 1)),
    "hinge at zero": (lambda z: np.maximum(0, -z), lambda eta: 0 * eta),
}
_STYLES: list[tuple[str, Shape]] = [("blue", "circle"), ("green", "square"), ("orange", "triangle")]
_SIDE = np.linspace(-3, 3, 61)
_DUST = 1e-7  # a smaller distance from a bound or a boundary is round-off


@live(eta=Slider(0.03, 0.97, 0.8, step=0.01, label="probability η"), loss=Choice(list(_LOSSES)))
def best_value(eta: float, loss: str) -> Scene:
    """The expected loss of answering t at a point whose label is +1 with probability η, and the
    answer that makes it least.

    "The expected loss" plots three curves against the answer t, from −4 to 4: the dashed loss if
    the label is +1, its mirror image for the label −1, and the thick expected loss, which mixes
    them in the shares η and 1 − η. A dot marks a lowest point of that curve. "The best answer"
    plots the best t against η from 0 to 1, with a dot at your η. Notice whether η could be read
    back from the best answer.
    """
    ell, best_for = _LOSSES[loss]
    best = float(best_for(np.array(eta)))
    t = np.append(np.linspace(-4, 4, 161), best)
    expected = eta * ell(t) + (1 - eta) * ell(-t)
    dot = Points(best, expected[-1], color="green", size=10, label="the best t")
    losses: list[Mark] = [
        Line(t[:-1], ell(t[:-1]), width=1, dash="dashed", label="loss if y = +1"),
        Line(t[:-1], ell(-t[:-1]), color="orange", width=1, label="loss if y = −1"),
        Line(t[:-1], expected[:-1], color="ink", label="expected loss"),
        dot,
    ]
    etas = np.r_[np.linspace(0.01, 0.4999, 50), np.linspace(0.5001, 0.99, 50)]
    answers: list[Mark] = [
        Line(etas, best_for(etas), color="green", name="best t"),
        Points(eta, best, color="green", size=10, label=dot.label),
    ]
    flat = loss == "hinge" and best == 0
    return Scene(
        [
            Panel(losses, Axis("answer t", -4, 4), Axis("loss", -0.1, 3), "The expected loss"),
            Panel(answers, Axis("probability η", 0, 1), Axis("best t", -4, 4), "The best answer"),
        ],
        f"The best answer is {'any t from −1 to 1' if flat else f't = {number(best)}'}, "
        f"with an expected loss of {number(expected[-1])}.",
    )


def river_eta(X: Array) -> Array:
    """The probability of +1: 0.2 on one bank of a winding river, rising to 0.8 on the other."""
    return np.asarray(0.5 + 0.3 * np.tanh(2 * (X[:, 1] - np.sin(X[:, 0]))))


def river(m: int = 200, seed: int = 2) -> tuple[Array, Array]:
    """Points drawn evenly from the square [−3, 3]², with labels drawn by ``river_eta``."""
    rng = np.random.default_rng(seed)
    X = rng.uniform(-3, 3, (m, 2))
    return X, np.where(rng.random(m) < river_eta(X), 1.0, -1.0)


@live(
    lam=Slider(1e-4, 0.3, 0.003, log=True, label="penalty λ"),
    cut=Slider(-2.5, 2.5, 0, step=0.1, label="cut at u"),
)
def hinge_and_logistic(lam: float, cut: float) -> Scene:
    """An SVM and kernel logistic regression on the same simulated points, with the same kernel and
    penalty: their boundaries, and what each says about the probability along a vertical cut.

    "The boundaries" shows 200 points in the plane of u and v, circles for class +1 and triangles
    for −1, with the true, winding boundary and those of the two fits. A dotted line at fixed u is
    the cut. "Along the cut" plots the probability of +1 against v: the thin true η, which climbs
    from about 0.2 to about 0.8, the SVM's dashed (1 + f)/2, and the solid logistic s(f). Notice
    that, of the two fits, only the logistic one is bound to stay between 0 and 1.
    """
    (X, y), (support, hinge, logistic) = river(), _two_fits(lam)
    eta = river_eta(_nodes()).reshape(hinge.shape)
    plane, along, errors = classes(X, y, [], size=5)[:-1], [], []
    guesses: list[tuple[Array, dict[str, Any]]] = [
        (eta, {"label": "the true η", "color": "grey", "width": 1.2}),
        ((1 + hinge) / 2, {"label": "SVM, (1 + f) / 2", "color": "purple", "dash": "dashed"}),
        (sigmoid(logistic), {"label": "logistic, s(f)", "color": "green"}),
    ]
    for guess, style in guesses:
        plane.append(contour(_SIDE, _SIDE, guess, 0.5, name=f"{style['label']} = ½", **style))
        column = guess[:, np.abs(_SIDE - cut).argmin()].clip(-0.4, 1.4)
        along.append(Line(_SIDE, column, **style))
        errors.append(number(np.abs(guess - eta).mean()))
    plane.append(Line(cut, [-3, 3], color="ink", width=1, dash="dotted", label="the cut"))
    ticks = {-0.4: "≤ −0.4", **{p: f"{p:g}" for p in (0, 0.2, 0.5, 0.8, 1)}, 1.4: "≥ 1.4"}
    chance = Axis("probability of +1", -0.45, 1.45, ticks=ticks)
    return Scene(
        [
            _plane(plane, "The boundaries"),
            Panel(along, Axis("v", -3, 3), chance, "Along the cut"),
        ],
        f"The two predict the same label on {percent(np.mean(hinge * logistic > 0))} of the "
        f"square. Mean distance from η: logistic {errors[2]}, SVM {errors[1]}. "
        f"The SVM uses {support} of the {len(y)} points.",
    )


@lru_cache(maxsize=2)
def _two_fits(lam: float) -> tuple[int, Array, Array]:
    """The number of support vectors, and both decision functions on the grid."""
    (X, y), k = river(), Gaussian(1.5)
    svm = SVM(k, C=1 / (lam * len(y))).fit(X, y)
    logistic = KernelLogistic(k, lam, intercept=True).fit(X, y)
    hinge = _on_grid(k, X, svm.alpha_ * y) + svm.b_
    return len(svm.support_), hinge, _on_grid(k, X, logistic.alpha_) + logistic.b_


@live(
    start=Slider(0.5, 8, 2.5, step=0.1, label="start t"),
    steps=Slider(1, 8, 1, step=1, label="steps taken"),
    damping=Choice(["none", "halve the step"]),
)
def newton_steps(start: float, steps: int, damping: str) -> Scene:
    """Newton's method on the logistic risk of one point that was seen with both labels, at
    λ = 0.05. Each step goes towards the bottom of a parabola that fits the risk where it starts.

    One panel plots the risk against the value t, from −12 to 12. It is a symmetric bowl, lowest at
    zero, with nearly straight sides. Hollow dots on it mark the earlier values of t, and a thin
    path joins them to a filled dot at the present one. The dashed parabola touches the bowl where
    the last step began. Notice that a parabola fitted on a side of the bowl is too flat, so that
    its bottom lies beyond the bowl's.
    """

    def risk(t: Array) -> Array:
        return np.asarray((np.logaddexp(0, t) + np.logaddexp(0, -t)) / 2 + 0.025 * t**2)

    path = [np.array(start)]
    for _ in range(steps):
        t = path[-1]
        slope, curvature = sigmoid(t) - 0.5 + 0.05 * t, sigmoid(t) * sigmoid(-t) + 0.05
        h = -slope / curvature
        while damping != "none" and risk(t + h) > risk(t) + h * slope / 4 + 1e-12:
            h /= 2
        path.append(t + h)
    line, visited = np.linspace(-12, 12, 241), np.array(path)
    parabola = risk(t) + slope * (line - t) + curvature * (line - t) ** 2 / 2
    marks: list[Mark] = [
        Line(line, risk(line), label="the risk"),
        Line(line, parabola, color="purple", dash="dashed", label="the last parabola"),
        Line(visited, risk(visited), color="grey", width=1, label="the path"),
        Points(visited[:-1], risk(visited[:-1]), color="ink", filled=False, label="earlier steps"),
        Points(path[-1], risk(path[-1]), color="green", size=10, label="now"),
    ]
    return Scene(
        [Panel(marks, Axis("value t", -12, 12), Axis("risk", -3, 10))],
        f"t goes {', '.join(number(t, 2) for t in visited)}. The minimum is at 0.",
    )


def fit_tube(epsilon: float, C: float, stray: Array) -> tuple[Array, Array, SVR]:
    """The stray and then 39 noisy points of a sine wave, and their support vector regression."""
    x = np.linspace(-3, 3, 39)
    y = np.sin(1.5 * x) + 0.2 * np.random.default_rng(0).standard_normal(39)
    x, y = np.c_[stray.T, [x, y]]
    return x, y, SVR(Gaussian(0.8), C, epsilon).fit(x, y)


def count_outside(errors: Array, epsilon: float) -> int:
    """The number of points strictly outside the tube."""
    return int(np.sum(np.abs(errors) > epsilon + _DUST))


@live(
    epsilon=Slider(0, 1.2, 0.1, step=0.01, label="half-width ε"),
    C=Slider(0.01, 100, 1, log=True, label="cost C"),
    stray=Handles([[-1, -0.2]], x=(-3, 3), y=(-2, 3), label="stray"),
)
def regression_tube(epsilon: float, C: float, stray: Array) -> Scene:
    """Support vector regression on forty simulated points, one of them a stray that you can move,
    beside ridge regression with the same kernel and λ = 1/Cm.

    "The fit" plots y against x: 39 points scattered about a sine wave, the ringed stray, the solid
    f in its shaded tube, and the dashed ridge fit. Support vectors are filled, and other points
    hollow. "The KKT conditions" plots each point's α/C against its error y − f(x), over a
    staircase: −1 for errors below −ε, 0 between −ε and ε, and 1 above ε. Notice that every point
    lies on the staircase, on a step or on an upright.
    """
    (x, y, svr), line = fit_tube(epsilon, C, stray), np.linspace(-3.2, 3.2, 129)
    ridge = KernelRidge(svr.kernel, 1 / (40 * C), True).fit(x, y)
    f, errors, share = svr.predict(line), y - svr.predict(x), svr.alpha_ / C
    used = np.abs(share) > _DUST

    def points(across: Array, up: Array) -> list[Mark]:
        return [
            Points(across[~used], up[~used], filled=False, size=6, label="α = 0"),
            Points(across[used], up[used], size=6, label="support vector"),
            Points(across[0], up[0], color="ink", filled=False, size=17, label="the stray"),
        ]

    fits: list[Mark] = [
        band(line, f - epsilon, f + epsilon, color="green", label="the tube"),
        Line(line, ridge.predict(line), color="purple", dash="dashed", label="ridge"),
        Line(line, f, color="green", label="f"),
    ]
    corners = [-2, -epsilon, -epsilon, epsilon, epsilon, 2], [-1, -1, 0, 0, 1, 1]
    stairs = [Line(*corners, color="grey", width=1.5, label="allowed")]
    error = Axis("error y − f(x)", -1.7, 1.7, ticks={-1.5: "≤ −1.5", 0: "0", 1.5: "≥ 1.5"})
    second = [*stairs, *points(errors.clip(-1.5, 1.5), share)]
    return Scene(
        [
            Panel([*fits, *points(x, y)], Axis("x", -3.2, 3.2), Axis("y", -2.3, 3.3), "The fit"),
            Panel(second, error, Axis("α / C", -1.15, 1.15), "The KKT conditions"),
        ],
        f"Support vectors: {used.sum()} of the 40 points. "
        f"Outside the tube: {count_outside(errors, epsilon)}. "
        f"At the stray, α/C is {number(share[0], 2)}, f is {number(y[0] - errors[0], 2)} "
        f"and ridge gives {number(ridge.predict(x[:1]).item(), 2)}.",
    )


def two_clumps(m: int = 100, seed: int = 0) -> Array:
    """Points with no labels: three fifths from a wide normal distribution, the rest a tight one."""
    wide = np.arange(m)[:, None] % 5 < 3
    noise = np.random.default_rng(seed).standard_normal((m, 2))
    return np.where(wide, 0.65 * noise - 0.8, 0.4 * noise + 1.4)


def false_alarms(model: OneClassSVM) -> float:
    """The share of 2,000 new points from the two clumps that fall outside the model's region."""
    return float(np.mean(model.predict(two_clumps(2000, seed=1)) < 0))


@live(
    nu=Slider(0.02, 0.9, 0.2, step=0.01, label="share ν"),
    sigma=Slider(0.2, 3, 0.8, log=True, label="width σ"),
)
def one_class(nu: float, sigma: float) -> Scene:
    """The region that a one-class SVM draws round 100 simulated points, and their multipliers in
    falling order. The bars have a total area of νm.

    "The region" shows a wide clump of points round (−0.8, −0.8) and a tight one round (1.4, 1.4),
    with the region shaded and outlined. Outliers are triangles, other support vectors are filled
    dots on the outline, and the rest are hollow dots inside it. "The multipliers" has a bar of
    height νmα for each point: first any outliers, at height 1, and then the other support vectors.
    A dashed upright line marks νm. Notice where that line stands among the bars.
    """
    X, k = two_clumps(), Gaussian(sigma)
    model = OneClassSVM(k, nu).fit(X)
    F, share = _on_grid(k, X, model.alpha_) - model.rho_, 100 * nu * model.alpha_
    outside, used = model.predict(X) < 0, share > _DUST
    edge, order = used & ~outside, np.lexsort((-share.round(6), ~outside))
    heights, place, out = share[order], np.arange(100) + 0.5, outside.sum()
    plane: list[Mark] = [
        above(_SIDE, _SIDE, F, 0, opacity=0.12, label="the region"),
        contour(_SIDE, _SIDE, F, 0, color="ink", width=1.5, label="w = ρ"),
        Points(*X[~used].T, filled=False, size=5, label="α = 0"),
        Points(*X[edge].T, size=6, label="other support vector"),
        Points(*X[outside].T, color="orange", shape="triangle", label="outlier"),
    ]
    bars: list[Mark] = [
        Bars(place[:out], heights[:out], width=1, color="orange", label="outlier"),
        Bars(
            place[out : used.sum()],
            heights[out : used.sum()],
            width=1,
            label="other support vector",
        ),
        Line(100 * nu, [0, 1.1], color="ink", width=1.5, dash="dashed", label="νm"),
    ]
    axes = Axis("points, in order", 0, 100), Axis("νm α", 0, 1.1)
    between = "outside" if model.predict([[0.4, 0.4]]).item() < 0 else "inside"
    return Scene(
        [_plane(plane, "The region"), Panel(bars, *axes, "The multipliers")],
        f"Outliers {out} ≤ νm = {number(100 * nu, 0)} ≤ support vectors {used.sum()}. Of 2,000 new "
        f"points, {percent(false_alarms(model))} fall outside. The point (0.4, 0.4) is {between}.",
    )


def three_clouds(height: float = 0) -> tuple[Array, Array]:
    """Twenty points for each of the classes 0, 1 and 2; the middle cloud lies at this height."""
    labels = np.repeat([0, 1, 2], 20)
    noise = 0.35 * np.random.default_rng(0).standard_normal((60, 2))
    return np.array([[-1.8, -1], [0, height], [1.8, -1]])[labels] + noise, labels


@live(
    height=Slider(-1, 2, 1.5, step=0.1, label="middle cloud at v"),
    method=Choice(["one against one", "one against the rest"]),
    kernel=Choice(["linear", "Gaussian"]),
)
def three_classes(height: float, method: str, kernel: str) -> Scene:
    """Three SVMs share out the plane among three classes. A class has a place if it wins both
    of its duels there, or if its machine alone says yes. The other places are left blank.

    One panel shows three clouds of 20 points in the plane of u and v. Class 0 is circles round
    (−1.8, −1), class 2 is triangles round (1.8, −1), and class 1 is squares round u = 0, at the
    height that you choose. The places that each class wins are shaded and outlined, with straight
    edges under the linear kernel and curved ones under the Gaussian. Notice how much is left blank,
    and whether any of the points lie there.
    """
    (X, y), k = three_clouds(height), Linear() if kernel == "linear" else Gaussian(1)
    where = np.r_[_nodes(), X]
    if method == "one against one":
        f01, f02, f12 = (m.decision_function(where) for m in SVM(k).fit(X, y).machines_.values())
        claims = np.minimum([-f01, f01, f02], [-f02, -f12, f12])
    else:
        f = np.array([SVM(k).fit(X, y == c).decision_function(where) for c in range(3)])
        claims = np.minimum(f, -np.maximum(np.roll(f, 1, axis=0), np.roll(f, 2, axis=0)))
    on_grid, on_points = claims[:, : -len(X)].round(9), claims[:, -len(X) :]
    marks: list[Mark] = []
    for c, (color, shape) in enumerate(_STYLES):
        claim = on_grid[c].reshape(61, 61)
        marks += [
            above(_SIDE, _SIDE, claim, 0, color=color),
            contour(
                _SIDE,
                _SIDE,
                claim,
                0,
                color=color,
                width=1,
                name=f"edge of the region of class {c}",
            ),
            Points(*X[y == c].T, color=color, shape=shape, label=f"class {c}"),
        ]
    return Scene(
        [_plane([*marks[::3], *marks[1::3], *marks[2::3]], "")],
        f"No clear winner on {percent(np.mean(on_grid.max(axis=0) <= 0))} of the square, "
        f"and at {np.sum(on_points.max(axis=0) <= 0)} of the 60 points.",
    )


@cache
def _nodes() -> Array:
    return np.stack(np.meshgrid(_SIDE, _SIDE), axis=-1).reshape(-1, 2)


def _on_grid(k: Gaussian, X: Array, alpha: Array) -> Array:
    """Σ α_i k(x_i, ·) at the nodes. A Gaussian is one in u times one in v, which saves time."""
    return (k(_SIDE, X[:, 1]) * alpha) @ k(X[:, 0], _SIDE)


def _plane(marks: list[Mark], title: str) -> Panel:
    return Panel(marks, Axis("u", -3, 3), Axis("v", -3, 3), title, equal=True)
