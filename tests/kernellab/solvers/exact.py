"""The machines' problems solved in 100 digits, by methods that share nothing with the package."""

from decimal import Decimal, localcontext

import numpy as np

import kernellab as kl

digits = np.vectorize(lambda x: Decimal(float(x)), otypes=[object])
exp = np.vectorize(Decimal.exp, otypes=[object])


def gaussian(X):
    return exp(-np.array([((X - x) ** 2).sum(axis=1) for x in X]) / 2)


FORMULAS = {
    kl.Linear(): lambda X: X @ X.T,
    kl.Gaussian(): gaussian,
    kl.Linear() + kl.Gaussian(): lambda X: X @ X.T + gaussian(X),
    kl.Polynomial(2, 1): lambda X: (X @ X.T + 1) ** 2,
    kl.Polynomial(3, 1): lambda X: (X @ X.T + 1) ** 3,
    kl.Gaussian() + 1e10 * kl.Polynomial(0): lambda X: gaussian(X) + 10**10,
}


def eliminate(A, b):
    """A⁻¹b, where no pivot is zero."""
    T = np.c_[A, b]
    for i in range(len(A)):
        T[i, i:] /= T[i, i]
        T[i + 1 :, i:] -= np.outer(T[i + 1 :, i], T[i, i:])
    for i in reversed(range(len(A))):
        T[:i, -1] -= T[:i, i] * T[i, -1]
    return T[:, -1]


def bordered(A, column, top, bottom):
    """d and e with Ad + e · column = top and Σd = bottom."""
    x = eliminate(np.r_[np.c_[A, column], [[1] * len(A) + [0]]], np.r_[top, bottom])
    return x[:-1], x[-1]


def interior_point(K, p, low, high, total):
    """Kβ at the maximum of pᵀβ − ½ βᵀKβ, and the ends of the interval of optimal offsets."""
    n, width = len(p), high - low
    beta = low + width * (total - low.sum()) / width.sum()
    down = np.full(n, np.abs(p - K @ beta).max() + 1)
    up, b = down.copy(), 0
    for _ in range(500):
        s, t = beta - low, high - beta
        if (mu := (s @ down + t @ up) / (20 * n)) < Decimal("1e-45"):
            g, near = p - K @ beta, Decimal("1e-20")
            ends = g[t > near].max(), g[s > near].min()
            return (K @ beta).astype(float), *map(float, ends)
        top = p - K @ beta - b + mu / s - mu / t
        d, e = bordered(K + np.diag(down / s + up / t), [1] * n, top, 0)
        d_down, d_up = (mu - down * d) / s - down, (mu + up * d) / t - up
        step = 1 / max(1, Decimal("1.05") * max(np.r_[-d / s, d / t, -d_down / down, -d_up / up]))
        step = Decimal(step)
        beta, b, down, up = beta + step * d, b + step * e, down + step * d_down, up + step * d_up
    raise AssertionError("The interior point method did not converge.")


def newton(K, y, lam_m, intercept):
    """The log-odds at the minimum of the logistic risk."""
    alpha, b = 0 * y, 0
    for _ in range(2000):
        f = K @ alpha + b
        s = 1 / (1 + exp(np.minimum(y * f, Decimal(1000))))
        W, residual = s * (1 - s), y * s - lam_m * alpha
        A = W[:, None] * K + np.diag([lam_m] * len(y))
        d, e = bordered(A, W, residual, 0) if intercept else (eliminate(A, residual), 0)
        change = np.abs(K @ d + e)
        if change.max() < 1e-15:
            return f.astype(float)
        step = 1 / max(Decimal(1), (change / (1 + np.abs(f) / 2)).max())
        alpha, b = alpha + step * d, b + step * e
    raise AssertionError("Newton's method did not converge.")


def right_f(model, X, y):
    """The values at X of the function that ``model`` should fit."""
    with localcontext(prec=100):
        m, y = len(X), digits(y)
        K, zero = FORMULAS[model.kernel](digits(X).reshape(m, -1)), 0 * y
        if isinstance(model, kl.KernelLogistic):
            return newton(K, y, Decimal(model.lam) * m, model.intercept)
        if isinstance(model, kl.OneClassSVM):
            problem = K, zero, zero, zero + 1 / Decimal(model.nu * m), 1
        elif isinstance(model, kl.SVR):
            C, epsilon = zero + Decimal(model.C), Decimal(model.epsilon)
            p = np.r_[y - epsilon, y + epsilon]
            problem = np.tile(K, (2, 2)), p, np.r_[zero, -C], np.r_[C, zero], 0
        else:
            Cy = Decimal(model.C) * y
            problem = K, y, np.minimum(Cy, zero), np.maximum(Cy, zero), 0
        w, least, most = interior_point(*problem)
    return w[:m] + (least + most) / 2
