"""Fit gamma and Dirichlet distributions by Newton's method, with one code for NumPy and CuPy."""

import time

import flint
import numpy as np
import scipy.special
from array_api_compat import array_namespace
from sklearn.datasets import load_breast_cancer, load_digits

import xspecial

TOLERANCE = 1e-10
MOST_STEPS = 50


def newton(step, parameters):
    """Return the positive parameters at which `step` vanishes, and the number of steps."""
    xp = array_namespace(parameters)
    for count in range(1, MOST_STEPS + 1):
        change = step(parameters)
        parameters = xp.maximum(parameters - change, parameters / 10)
        if xp.max(xp.abs(change) / parameters) < TOLERANCE:
            return parameters, count
    raise ArithmeticError("Newton's method did not converge")


def fit_gamma(x):
    """Return each column's maximum-likelihood shape and scale, and the number of steps."""
    xp = array_namespace(x)
    mean = xp.mean(x, axis=0)
    gap = xp.log(mean) - xp.mean(xp.log(x), axis=0)

    def step(k):
        return (xp.log(k) - xspecial.digamma(k) - gap) / (1 / k - xspecial.polygamma(1, k))

    shape, steps = newton(step, 0.5 / gap)
    return shape, mean / shape, steps


def fit_dirichlet(p):
    """Return the maximum-likelihood concentrations of the rows, and the number of steps."""
    xp = array_namespace(p)
    mean_log = xp.mean(xp.log(p), axis=0)

    def step(alpha):
        gradient = xspecial.digamma(xp.sum(alpha)) - xspecial.digamma(alpha) + mean_log
        # The Hessian is a diagonal plus a constant, so Sherman and Morrison's formula inverts it.
        diagonal, constant = -xspecial.polygamma(1, alpha), xspecial.polygamma(1, xp.sum(alpha))
        shift = xp.sum(gradient / diagonal) / (1 / constant + xp.sum(1 / diagonal))
        return (gradient - shift) / diagonal

    return newton(step, xp.mean(p, axis=0))


def show_fits(xp):
    tumours = load_breast_cancer()
    shape, scale, steps = fit_gamma(xp.asarray(tumours.data[:, :5]))
    print(f"\nGamma fits to {len(tumours.data)} Wisconsin breast tumours ({steps} Newton steps)")
    for name, k, theta in zip(tumours.feature_names, shape.tolist(), scale.tolist(), strict=False):
        print(f"  {name:16} shape {k:8.4f}   scale {theta:.5g}")

    digits = load_digits()
    ink = digits.images.reshape(-1, 2, 4, 2, 4).sum(axis=(2, 4)).reshape(-1, 4) + 1
    print("\nDirichlet fits to the share of ink in each quadrant of handwritten digits")
    for digit in (0, 1, 7):
        rows = xp.asarray(ink[digits.target == digit])
        alpha, steps = fit_dirichlet(rows / rows.sum(axis=1, keepdims=True))
        listed = " ".join(f"{a:8.4f}" for a in alpha.tolist())
        print(f"  digit {digit}: alpha {listed}   ({steps} Newton steps)")


def nanoseconds(function, n, x):
    def once():
        start = time.perf_counter()
        float(function(n, x)[-1])  # waits for a GPU
        return time.perf_counter() - start

    return min(once() for _ in range(4)) / x.size * 1e9


def worst_ulp(n, x, values):
    with flint.ctx.workprec(256):
        exact = [flint.acb(v).polygamma(n).real for v in x.tolist()]
        errors = [float(abs(true - v)) for true, v in zip(exact, values.tolist(), strict=True)]
    return np.max(errors / np.spacing([abs(float(true)) for true in exact]))


def show_comparison(xp):
    rng = np.random.default_rng(0)
    inputs = {
        "0.01 to 100": np.exp(rng.uniform(np.log(0.01), np.log(100), 2**20)),
        "-50 to 0": rng.uniform(-50, 0, 2**20),
    }
    xspecial.set_num_threads(1)
    print("\npolygamma(n, x) in float64, on one CPU thread unless on a GPU")
    print("Time is per element of 2^20; the worst error is against Arb, on 3000 of them.")
    print(f"  {'n':>2}  {'x':12}{'ns':>8}{'SciPy':>8}{'ratio':>8}{'ULP':>10}{'SciPy':>10}")
    for n, name in [(1, "0.01 to 100"), (3, "0.01 to 100"), (2, "-50 to 0")]:
        x = inputs[name]
        ours = nanoseconds(xspecial.polygamma, n, xp.asarray(x))
        theirs = nanoseconds(scipy.special.polygamma, n, x)
        few = x[:3000]
        our_error = worst_ulp(n, few, xspecial.polygamma(n, xp.asarray(few)))
        their_error = worst_ulp(n, few, scipy.special.polygamma(n, few))
        print(
            f"  {n:2}  {name:12}{ours:8.2f}{theirs:8.0f}{theirs / ours:8.0f}"
            f"{our_error:10.2f}{their_error:10.3g}"
        )


def array_library():
    try:
        import cupy

        return cupy if cupy.cuda.runtime.getDeviceCount() else np
    except (ImportError, RuntimeError):
        return np


if __name__ == "__main__":
    library = array_library()
    xspecial.show_config()
    print(f"{'arrays:':17}{library.__name__}")
    show_fits(library)
    show_comparison(library)
