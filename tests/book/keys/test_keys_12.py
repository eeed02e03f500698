"""Chapter 12's keys, computed by another route than the text's."""

import numpy as np
import pytest
from scipy.optimize import brentq, linprog, minimize, minimize_scalar

import kernellab as kl
from kernellab.figures import losses as figures


def logistic(z):
    return np.logaddexp(0, -z)


def squared(z):
    return (1 - z) ** 2 / 2


def hinge(z):
    return max(0, 1 - z)


def exponential(z):
    return np.exp(-z)


def best(loss, eta):
    """The answer with the least expected loss, by search."""

    def expected(t):
        return eta * loss(t) + (1 - eta) * loss(-t)

    return minimize_scalar(expected, bounds=(-6, 6), options={"xatol": 1e-10}).x


def eta_for(loss, t):
    return brentq(lambda eta: best(loss, eta) - t, 0.005, 0.995)


def corner_fit(p, low, high):
    """The w that minimises ½‖w‖² + Σ max(low e, high e), e = p − w − b, and its errors.

    K is I, so w holds the multipliers. Each loss is a variable that lies above both its lines.
    """
    n = len(p)

    def errors(v):
        return p - v[:n] - v[-1]

    def room(v):
        return np.r_[v[n:-1] - low * errors(v), v[n:-1] - high * errors(v)]

    found = minimize(
        lambda v: v[:n] @ v[:n] / 2 + v[n:-1].sum(),
        np.zeros(2 * n + 1),
        jac=lambda v: np.r_[v[:n], np.ones(n), 0],
        constraints={"type": "ineq", "fun": room},
        tol=1e-12,
    )
    return found.x[:n], errors(found.x)


def test_hinge_surer(key):
    before, after = np.round([best(hinge, 0.6), best(hinge, 0.9)], 5)
    assert best(squared, 0.6) < best(squared, 0.9) < 1
    assert best(logistic, 0.6) < 1 < best(logistic, 0.9)
    key.holds(before < after < 1, before == after == 1, before < 1 < after)


def test_logistic_to_squared(key):
    eta = eta_for(logistic, -np.log(3))
    key.equals(best(squared, eta), eta, best(squared, eta / (1 - eta)), best(hinge, eta), rel=1e-5)


def test_safe_losses(key):
    """A safe loss gains by siding with the likelier label, however slight its lead."""
    losses = [
        lambda z: hinge(z) ** 2,
        lambda z: max(0, -z) ** 2,
        lambda z: max(0, 1 - z, 1 - 2 * z),
        lambda z: abs(1 - z),
    ]
    assert best(losses[2], 0.6) == pytest.approx(0, abs=1e-6)
    key.holds(*(all(best(loss, eta) > 1e-3 for eta in (0.51, 0.6, 0.9)) for loss in losses))


def test_logistic_pull(key):
    """Far-apart points, with the kernel scaled until the fit gives the stated probability."""
    y = np.resize([-1, 1], 50)

    def fit(scale):
        return kl.KernelLogistic(kl.Linear(), 0.01).fit(scale * np.eye(50), y)

    scale = brentq(lambda a: fit(a).predict_proba(a * np.eye(50))[0, 1] - 0.2, 0.1, 10)
    key.equals(fit(scale).alpha_[0])


def test_damped_length(key):
    tau, risk = np.array([1, 1 / 2, 1 / 4, 1 / 8]), np.array([0.98, 0.88, 0.85, 0.91])
    slopes = np.diff(np.r_[1, risk[::-1]]) / np.diff(np.r_[0, tau[::-1]])
    assert np.all(np.diff(np.r_[-0.8, slopes]) > 0)  # a convex risk could have these values
    enough = (1 - risk) / (0.8 * tau) >= 1 / 4
    key.equals(tau[enough].max(), tau[risk < 1].max(), tau[risk.argmin()], tau[enough].min())


def test_stray_goes_up(key):
    def fits(height):
        x, y, svr = figures.fit_tube(0.1, 1, np.array([[-1, height]]))
        ridge = kl.KernelRidge(svr.kernel, 1 / 40, intercept=True).fit(x, y)
        return np.r_[svr.predict([-1]), ridge.predict([-1])]

    svr, ridge = np.round(fits(3) - fits(-0.2), 4)
    assert ridge > 0
    key.holds(svr == 0, 0 < svr < ridge / 2, svr >= ridge / 2, svr < 0)


def test_no_cost_brings_the_tube_to_the_stray():
    x, y, svr = figures.fit_tube(0.3, 100, np.array([[-1, -0.2]]))
    assert (y - svr.predict(x))[0] > 0.3


def test_tube_higher_cost(key):
    svr = kl.SVR(kl.Gaussian(1), C=2, epsilon=0.3).fit([0, 100], [1, -1])
    assert svr.predict([0, 100]) == pytest.approx([0.7, -0.7])
    key.equals(svr.alpha_[0])


def test_third_multiplier(key):
    beta, errors = corner_fit(np.array([7, -2.1, -1]), -2, 3)
    assert errors == pytest.approx([4, -0.1, 0], abs=1e-5)
    key.equals(beta[2], rel=1e-5)


def test_one_class_counts(key):
    def feasible(outliers, support):
        bounds = [(0.05, 0.05)] * outliers + [(1e-4, 0.05)] * (support - outliers)
        return linprog(np.zeros(support), A_eq=[np.ones(support)], b_eq=[1], bounds=bounds).success

    key.holds(feasible(25, 30), feasible(12, 18), feasible(3, 60))


def test_a_small_share_alone_leaves_too_many_false_alarms():
    models = [kl.OneClassSVM(kl.Gaussian(0.8), nu).fit(figures.two_clumps()) for nu in (0.02, 0.06)]
    assert figures.false_alarms(models[0]) == figures.false_alarms(models[1]) > 0.15


def test_logistic_duel(key):
    def value(y):
        model = kl.KernelLogistic(kl.Gaussian(1), 1e-9).fit(np.zeros(len(y)), y)
        return model.decision_function([0]).item()

    labels = np.repeat([1, 2, 3], [5, 4, 1])
    duel = labels[labels > 1] == 2
    key.equals(value(duel), value(labels == 2), duel.mean(), best(hinge, duel.mean()))


def test_exponential_best(key):
    key.equals(lambda eta: best(exponential, eta), lambda eta: best(logistic, eta), rel=1e-4)


def test_exponential_eta(key):
    key.equals(lambda t: eta_for(exponential, t), lambda t: eta_for(logistic, t), rel=1e-4)


def test_one_class_all(key):
    key.equals(lambda m: kl.OneClassSVM(kl.Gaussian(1), 1).fit(np.arange(m) ** 2).alpha_.min())


def test_one_class_identity(key):
    def support(nu, m):
        return np.sum(kl.OneClassSVM(kl.Gaussian(1), nu).fit(100 * np.arange(m)).alpha_ > 0)

    key.equals(support)


def test_quantile_lower(key):
    """One point lies far below the curve, and 20 others are enough to balance it."""
    p = np.r_[-20, np.zeros(20)]
    key.equals(lambda q, C: corner_fit(p, (q - 1) * C, q * C)[0][0], rel=1e-4)
