"""What the incomplete gamma specs leave out: corners, seams, convergence and the oracle itself."""

import itertools
from functools import partial

import mpmath
import numpy as np
import pytest
from flint import arb, ctx

import xspecial
from xspecial import derivative

from ..oracle import errors
from ..specs import BY_KERNEL
from ..specs import incomplete_gamma_oracles as oracles
from ..specs.sampling import every_ulp

ORACLES = {
    "gammainc": partial(oracles.probability, True, False),
    "gammaincc": partial(oracles.probability, False, False),
    "log_gammainc": partial(oracles.probability, True, True),
    "log_gammaincc": partial(oracles.probability, False, True),
    "gammaincinv": partial(oracles.quantile, True),
    "gammainccinv": partial(oracles.quantile, False),
}
DOUBLE = np.finfo(float)
# The ends of the range, and both sides of each change of method.
SIZES = [5e-324, 1e-200, 1 - 2**-53, 1.0, 1 + 2**-52, 9.99, 10.0, 127.9, 128.0, 1e40, DOUBLE.max]
LEVELS = [5e-324, 1e-200, 0.5, 1 - 2**-53]


def differentiated(name, orders):
    function = getattr(xspecial, name)
    for argnum, order in reversed([*enumerate(orders)]):
        function = derivative(function, order, argnum) if order else function
    return function


def grid(name, shapes=SIZES):
    rows = itertools.product(shapes, LEVELS if "inv" in name else SIZES)
    return [np.array(column) for column in zip(*rows, strict=True)]


@pytest.mark.parametrize("lower", [True, False])
@pytest.mark.parametrize(("a", "x"), [(301, 301), (301, 150), (0.5, 301), (250, 301), (600, 590)])
def test_the_quadrature_agrees_with_arbs_series(lower, a, x):
    a, x = sorted((a, x), reverse=lower)
    with ctx.workprec(800):
        a, x = arb(a), arb(x)
        p = oracles.log_lower_by_series(a, x).exp()
        miss = oracles.log_tail_by_quadrature(lower, a, x) - (p if lower else 1 - p).log()
        assert abs(miss) < 2**-90


@pytest.mark.parametrize("orders", [(0, 0), (1, 0), (0, 1)], ids=str)
@pytest.mark.parametrize("name", ORACLES)
def test_corners_and_seams(name, orders):
    a, x = grid(name)
    found = errors(partial(ORACLES[name], orders), [a, x], differentiated(name, orders)(a, x))
    assert found.max() <= (128 if any(orders) else 32), (a[found.argmax()], x[found.argmax()])


@pytest.mark.parametrize(
    ("name", "orders", "a", "x"),
    [
        ("log_gammaincc", (0, 2), 3.0, 1e100),
        ("log_gammaincc", (1, 1), 3.0, 1e100),
        ("log_gammaincc", (2, 0), 1e20, 3e20),
        ("log_gammainc", (0, 2), 1e200, 1e100),
        ("log_gammainc", (2, 0), 1e200, 1e100),
        ("gammaincc", (2, 0), 1e-300, 0.5),
        ("gammaincc", (2, 0), 1e-300, 20.0),
        ("gammainc", (1, 1), 1e-300, 1e-100),
        ("gammaincinv", (2, 0), 1e40, 1e-200),
        ("gammaincinv", (1, 1), 1e40, 1e-200),
        ("gammaincinv", (0, 2), 0.9, 1e-300),
        ("gammainccinv", (2, 0), 1e-100, 5e-98),
        ("gammainccinv", (1, 1), 2e6, 0.1),
    ],
)
def test_second_derivatives_where_the_textbook_forms_cancel(name, orders, a, x):
    a, x = np.array([a]), np.array([x])
    assert errors(partial(ORACLES[name], orders), [a, x], differentiated(name, orders)(a, x)) < 512


def quantile_by_series(a, p, x):
    """Refine x by Newton's method. Return it with its slope in p."""
    for _ in range(4):
        rho = mpmath.exp(a * mpmath.log(x) - x - mpmath.loggamma(a))
        x -= (mpmath.hyp1f1(1, a + 1, x, maxterms=10**6) / a - p / rho) * x
    return x, x / rho


@pytest.mark.parametrize("a", [20.0, 200.0, 2900.0, 1e5, 1e6])
@pytest.mark.parametrize(
    ("name", "y"), [("gammaincinv", 0.5), ("gammaincinv", 1e-100), ("gammainccinv", 1e-3)]
)
def test_the_curvature_of_a_quantile_at_a_large_shape(name, a, y):
    lower, start = name == "gammaincinv", float(getattr(xspecial, name)(a, y))
    with mpmath.workprec(260):
        p, step = y if lower else 1 - mpmath.mpf(y), mpmath.mpf(2) ** -50
        low, middle, high = (
            quantile_by_series(a + k * step, p, mpmath.mpf(start)) for k in (-1, 0, 1)
        )
        in_a = (low[0] - 2 * middle[0] + high[0]) / step**2
        mixed = (high[1] - low[1]) / (2 * step if lower else -2 * step)
    got = [differentiated(name, orders)(a, y) for orders in [(2, 0), (1, 1)]]
    np.testing.assert_allclose(got, [float(in_a), float(mixed)], 256 * DOUBLE.eps)


@pytest.mark.parametrize("name", ORACLES)
def test_no_derivative_is_nan_inside_the_domain(name):
    operands = BY_KERNEL[name].sample_everywhere("float64", 5000)
    inside = ~np.isnan(getattr(xspecial, name)(*operands))
    if "inv" in name:
        inside &= (operands[0] > 0) & np.isfinite(operands[0])
    a, x = (np.r_[s[inside], corner] for s, corner in zip(operands, grid(name), strict=True))
    for orders in [(1, 0), (0, 1), (2, 0), (1, 1), (0, 2)]:
        failed = np.isnan(differentiated(name, orders)(a, x))
        assert not failed.any(), (orders, a[failed][0], x[failed][0])


@pytest.mark.parametrize("name", ORACLES)
def test_a_third_derivative_in_the_shape_raises(name):
    with pytest.raises(NotImplementedError, match=f"{name}: there is no derivative of order 3"):
        differentiated(name, (3, 0))(2.0, 0.5)


@pytest.mark.parametrize("orders", [(0, 3), (2, 1), (0, 40), (1, 40), (2, 12)], ids=str)
@pytest.mark.parametrize("name", ["gammainc", "gammaincc"])
def test_any_order_in_x(name, orders):
    a, x = np.array([2.5, 3.0, 300.0]), np.array([0.5, 7.0, 310.0])
    got = differentiated(name, orders)(a, x)
    assert errors(partial(ORACLES[name], orders), [a, x], got).max() <= 512


@pytest.mark.parametrize("shapes", [(2**-12, 2**12), (0, 1), (1, 2.0**80)], ids=str)
@pytest.mark.parametrize("name", ["gammainc", "gammaincc"])
def test_the_inverses_converge_from_every_guess(name, shapes):
    rng, count = np.random.default_rng(0), 100_000
    a = every_ulp(*shapes)(rng, DOUBLE.dtype, count)
    depth = np.exp(rng.uniform(-36, 6.6, count))
    y = np.exp(-depth)
    x = getattr(xspecial, f"{name}inv")(a, y)
    log_tail = getattr(xspecial, f"log_{name}")
    ends = [log_tail(a, x * (1 + k * 2.0**-47)) / np.log(y) for k in (-1, 1)]
    bracketed = (np.minimum(*ends) <= 1 + 2**-47) & (np.maximum(*ends) >= 1 - 2**-47)
    failed = ~(bracketed | (x < DOUBLE.tiny))
    assert not failed.any(), (a[failed][0], y[failed][0])


@pytest.mark.parametrize("name", ["gammainc", "gammaincc"])
def test_the_second_derivative_in_a_large_shape_at_the_peak(name):
    a = np.array([2.0**21, 2.0**21, 1e12, 1e12, 1.7230202919326618e24])
    x = a + np.array([0.5, -1, 300, -0.25, 2**28])
    found = errors(partial(ORACLES[name], (2, 0)), [a, x], differentiated(name, (2, 0))(a, x))
    assert found.max() <= 512


@pytest.mark.parametrize("order", [1, 2])
def test_the_logarithms_derivatives_in_x_at_a_subnormal_shape(order):
    a, x = (v.ravel() for v in np.meshgrid([5e-324, 5.5e-313, 1e-305], [1e-100, 1e-14, 1e-9, 0.5]))
    results = differentiated("log_gammainc", (0, order))(a, x)
    assert errors(partial(ORACLES["log_gammainc"], (0, order)), [a, x], results).max() <= 32
