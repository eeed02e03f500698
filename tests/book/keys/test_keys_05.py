"""Chapter 5's keys, computed by another route than the text's."""

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

import kernellab as kl
from kernellab.figures import ridge as figures

GRID = (np.arange(200) + 0.5) / 200


def linear_ridge(F, y, lam, intercept=False):
    """The weights and any intercept, by least squares with a row for each penalised weight."""
    m, D = np.shape(F)
    rows = np.block(
        [[np.array(F), np.ones((m, 1))], [(lam * m) ** 0.5 * np.eye(D), np.zeros((D, 1))]]
    )
    return np.linalg.lstsq(rows[:, : D + intercept], np.r_[y, np.zeros(D)])[0]


def freedom(k, x, lam):
    """The sum of each fitted value's response to its own target."""
    return sum(kl.KernelRidge(k, lam).fit(x, y).predict(x) @ y for y in np.eye(len(x)))


def test_bumps_small_penalty(key):
    x, y = figures.points_with_yours(0.15, np.array([[0.23, 1.5]]))
    before, after = (kl.KernelRidge(kl.Gaussian(0.1), lam).fit(x, y) for lam in (0.01, 1e-5))
    was, tallest = abs(before.alpha_).max(), abs(after.alpha_).max()
    assert was < 2.3
    assert abs(before.predict(GRID)).max() < 1.5
    assert round(tallest, -2) == 1500
    is_huge, is_low = tallest > 100 * was, abs(after.predict(GRID)).max() < 2
    settled = np.allclose(after.alpha_, y, atol=1)
    key.holds(tallest < was, settled, is_huge and not is_low, is_huge and is_low)


def test_two_point_ridge(key):
    k, x, y = kl.Triangle(2), [0, 1], [1, 1]
    ours, summed, free = (kl.KernelRidge(k, lam).fit(x, y) for lam in (1 / 4, 1 / 8, 0))
    everywhere = np.linalg.solve(k(x) + 1 / 2, y)[0]
    key.equals(ours.alpha_[0], summed.alpha_[0], everywhere, free.alpha_[0], ours.predict(x)[0])


def test_representer_reach(key):
    """With the one point (1, 1), are all the minimisers on a grid multiples of it?"""
    u, w = (np.indices((181, 181)) - 90) / 45
    fit, norm = u + w, np.hypot(u, w)

    def minimisers(objective):
        return np.c_[u.ravel(), w.ravel()][objective.ravel() < objective.min() + 1e-12]

    objectives = [
        abs(2 - fit) + norm,
        (1 - fit) ** 2 + u**2 + 4 * w**2,
        (2 - fit > 1.12) + norm**4,
        (1 - fit) ** 2,
    ]
    assert minimisers(objectives[1])[0] == pytest.approx([4 / 9, 1 / 9])
    key.holds(*(np.allclose(*minimisers(objective).T) for objective in objectives))


def test_ridge_table(key):
    k, x, y, lam = kl.Gaussian(), [0, 0.5, 2], [1, -1, 2], 0.1
    mu, U = np.linalg.eigh(K := k(x))
    fitted = kl.KernelRidge(k, lam).fit(x, y).predict(x)
    assert [F * linear_ridge([[F]], [1], 1)[0] for F in (3, 3**0.5)] == pytest.approx(
        [9 / 10, 3 / 4]
    )
    tables = [K, U * mu**0.5 @ U.T, K + lam * 3 * np.eye(3), U]
    key.holds(*(np.allclose(F @ linear_ridge(F, y, lam), fitted) for F in tables))


def test_far_prediction(key):
    far = kl.KernelRidge(kl.Gaussian(1), 0.01).fit([0, 1], [4, 6]).predict([10])[0]
    key.holds(*(round(far, 6) == option for option in [0, 5, 6, 24]))


def test_wider_freedom(key):
    x, _ = figures.thirty_points()
    sigmas = (1e-5, 0.1, 0.3, 1e4)
    apart, narrow, wide, alike = (freedom(kl.Gaussian(sigma), x, 0.003) for sigma in sigmas)
    assert np.round([apart, wide / narrow], 1).tolist() == [27.5, 0.5]
    assert alike < 1
    key.holds(wide > narrow, wide == pytest.approx(narrow), wide < narrow)


def test_four_eigenvalues_freedom(key):
    X = np.array([(6**0.5, 0), (0, 1), (0, 1), (0, 0)])
    assert np.linalg.eigvalsh(X @ X.T) == pytest.approx([0, 0, 2, 6])
    ours, summed, free = (freedom(kl.Linear(), X, lam) for lam in (1 / 2, 1 / 8, 0))
    key.equals(ours, summed, free, 4 - ours)


def test_left_out_prediction(key):
    """Data with the question's numbers, and a refit with the same λm."""
    k, X = kl.Linear(), np.array([[8**0.5], [1]])
    y = np.array([7, 2**0.5])
    fits = [kl.KernelRidge(k, 1 / 2).fit(X, y + np.array([up, 0])).predict(X)[0] for up in (0, 1)]
    assert fits == pytest.approx([6, 6.8])
    without = kl.KernelRidge(k, 1).fit(X[1:], y[1:]).predict(X)[0]
    key.equals(without, 7 - without, fits[0])


def test_left_out_other_samples(key):
    def errors(seed):
        rng, k = np.random.default_rng(seed), kl.Gaussian(0.1)
        x = rng.uniform(0, 1, 30)
        y = np.sin(2 * np.pi * x) + 0.3 * rng.normal(size=30)
        miss = kl.KernelRidge(k, 0.003).fit(x, y).predict(GRID) - np.sin(2 * np.pi * GRID)
        return kl.leave_one_out(k, x, y, [0.003])[0], np.mean(miss**2) + 0.3**2

    assert np.round([errors(10), errors(18)], 3).tolist() == [[0.055, 0.159], [0.183, 0.110]]
    ratio = np.divide(*np.transpose([errors(seed) for seed in range(1, 21)]))
    key.holds(
        np.mean(ratio < 1) > 0.75,
        ratio.min() < 0.5 and ratio.max() > 1.5,
        np.mean(ratio > 1) > 0.75,
        np.mean(abs(ratio - 1) < 0.1) > 0.75,
    )


def test_balanced_intercept(key):
    F = np.diag([1, 3**0.5])
    ours, summed, free = (linear_ridge(F, [0, 6], lam, True)[-1] for lam in (1 / 2, 1 / 4, 1e-9))
    assert kl.KernelRidge(kl.Linear(), 1 / 2).fit(F, [-3, 3]).alpha_ == pytest.approx(
        [-3 / 2, 3 / 4]
    )
    key.equals(ours, np.mean([0, 6]), summed, free)


def test_narrow_trend_forecast(key):
    year, ppm = kl.datasets.mauna_loa()
    used = np.random.default_rng(0).permutation(np.flatnonzero(year < 1992))[:150]
    k = kl.Gaussian(3) + 0.001 * kl.Periodic(1)
    model = kl.KernelRidge(k, 1e-7, intercept=True).fit(year[used], ppm[used])
    assert round(model.b_) == 328
    assert "39.2 ppm in the forecast" in figures.mauna_loa_forecast(sigma=3).readout
    assert model.predict(year[year > 1992]).min() < model.b_ - 10
    end, last = model.predict(year[-12:]).mean(), ppm[year < 1992][-12:].mean()
    key.holds(
        abs(end - ppm[-12:].mean()) < 5,
        abs(end - last) < 10,
        ppm.min() < end < ppm[year < 1975].max(),
        end < 300,
    )


def test_hold_out_patients(key):
    """Targets that no input predicts: only an honest test finds an error near their variance."""
    rng, k = np.random.default_rng(0), kl.Gaussian(0.5)
    patient, reading = np.indices((15, 20)).reshape(2, -1)
    X = rng.normal(size=(15, 5))[patient] + 0.01 * rng.normal(size=(300, 5))
    y = rng.choice([-1, 1], 15)[patient]

    def error(out):
        fit = kl.KernelRidge(k, 1e-4).fit(X[~out], y[~out])
        return np.mean((y[out] - fit.predict(X[out])) ** 2)

    tests = [patient == 0, np.arange(300) == 0, rng.random(300) < 0.2, reading == 19]
    key.holds(*(error(out) > 0.5 for out in tests))


def test_eight_digits_penalty(key):
    mu = np.linalg.eigvalsh(kl.Gaussian(1)(np.linspace(0, 1, 1000)))
    assert np.sum(mu > 1000 * np.finfo(float).eps * mu[-1]) == 8
    lams = np.array([0, 1e-11, 1e-8, 1e-5])
    condition = (mu[-1] + 1000 * lams) / abs(mu + 1000 * lams[:, None]).min(axis=1).clip(1e-30)
    assert np.log10(condition[1:]).round().tolist() == [11, 8, 5]
    key.holds(*(lams == lams[condition < 1e8].min()))


def test_sklearn_penalty(key):
    X = np.linspace(0, 1, 50)[:, None]
    y = np.sin(5 * X[:, 0])
    theirs = KernelRidge(alpha=2, kernel="rbf", gamma=0.5).fit(X, y)
    key.equals(np.mean((y - theirs.predict(X)) / (50 * theirs.dual_coef_)))


def test_halving_penalty(key):
    lams = np.arange(1, 13) / 4
    fits = np.array([kl.KernelRidge(kl.Gaussian(), lam).fit([0], [6]).predict([0]) for lam in lams])
    key.equals(*(lams[np.isclose(fits[:, 0], fitted)].item() for fitted in (3, 4, 2)))


def test_narrow_freedom(key):
    k = kl.Gaussian(1e-3)
    key.equals(
        lambda lam, m: freedom(k, np.arange(m), lam),
        lambda lam, m: freedom(k, np.arange(m), lam / m),
    )


def test_wide_freedom(key):
    key.equals(lambda lam, m: freedom(kl.Gaussian(1e6), np.arange(m), lam))


def test_narrow_left_out(key):
    k, x, y = kl.Gaussian(1e-3), [0, 1, 2], np.array([1, 2, 6])
    training = np.mean((y - kl.KernelRidge(k, 1 / 3).fit(x, y).predict(x)) ** 2)
    by_mean = np.mean((y - (y.sum() - y) / 2) ** 2)
    key.equals(kl.leave_one_out(k, x, y, [1 / 3])[0], training, by_mean)


def test_string_bend(key):
    def bend(r, lam, m):
        x = np.arange(1, m + 1) / (m + 1)
        y = np.cos(5 * x)
        model = kl.KernelRidge(kl.Min(), lam).fit(x, y)
        left, at, right = model.predict(x[0] + np.array([-0.01, 0, 0.01]))
        return (right - 2 * at + left) / 0.01 * r / (y[0] - at)  # the fit is linear in y

    key.equals(bend)
