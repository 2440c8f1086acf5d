"""What the specs of the incomplete beta family do not reach."""

import mpmath
import numpy as np
import pytest

from xspecial import (
    betainc,
    betaincc,
    betainccinv,
    betaincinv,
    derivative,
    log_betainc,
    stdtr,
    stdtrit,
)

from ..specs.sampling import every_ulp

ULP = 2.0**-52


def test_infinite_degrees_of_freedom_give_the_normal_distribution():
    t = np.array([-37.0, -8.0, -1.5, -0.25, 1.0])
    with mpmath.workdps(30):
        p, density = ([float(f(x)) for x in t] for f in (mpmath.ncdf, mpmath.npdf))
    np.testing.assert_allclose(stdtr(np.inf, t), p, 64 * ULP)
    np.testing.assert_allclose(stdtrit(np.inf, p), t, 64 * ULP)
    np.testing.assert_allclose(derivative(stdtr, argnum=1)(np.inf, t), density, 256 * ULP)


@pytest.mark.parametrize("row", [(2.0, 2.0, 0.83), (2.0, 2.0, 0.055), (0.5, 1.0, 0.25)])
@pytest.mark.parametrize("orders", [(2, 0), (1, 1), (0, 2)])
def test_second_derivatives_where_the_sums_of_the_values_terminate(row, orders):
    with mpmath.workdps(30):
        expected = mpmath.diff(
            lambda a, b: mpmath.betainc(a, b, 0, row[2], regularized=True), row[:2], orders
        )
    first, second = [0] * orders[0] + [1] * orders[1]
    got = derivative(derivative(betainc, argnum=first), argnum=second)(*row)
    assert got == pytest.approx(float(expected), rel=256 * ULP, abs=0)


def test_a_mixed_derivative_with_one_tiny_parameter_far_below_the_other():
    """The density is a b / (a + b) x^(a-1) (1 - x)^(b-1), to within a."""
    got = derivative(derivative(betainc), argnum=2)(1e-25, 1e-29, 0.5)
    assert got == pytest.approx(4 * (1e-29 / (1e-25 + 1e-29)) ** 2, rel=256 * ULP, abs=0)


@pytest.mark.parametrize("a", [1e-200, 1e-24, 1e-9, 0.99, 1.0])
@pytest.mark.parametrize("b", [1e-25, 0.3, 3.0, 1e12])
@pytest.mark.parametrize("x", [1e-100, 1e-20, 2.0**-50])
def test_the_slope_of_the_density_in_one_parameter_when_the_other_is_small(a, b, x):
    def expected(x):
        with mpmath.workdps(260):
            s, t = mpmath.mpf(a), mpmath.mpf(b)
            y = mpmath.fsub(1, x, exact=True)
            density = x ** (s - 1) * y ** (t - 1) / mpmath.beta(s, t)
            slope = density * (mpmath.log(y) + mpmath.digamma(s + t) - mpmath.digamma(t))
            return pytest.approx(float(slope), rel=256 * ULP, abs=0)

    density = derivative(betainc, argnum=2)
    assert derivative(density, argnum=1)(a, b, x) == expected(x)
    assert derivative(density)(b, a, 1 - 2.0**-53) == expected(2.0**-53)


def test_the_slope_at_a_parameter_of_zero_is_its_limit():
    """I = x^a at b = 1."""
    assert derivative(betainc)(0.0, 1.0, 0.25) == pytest.approx(np.log(0.25), rel=256 * ULP)


@pytest.mark.parametrize(
    ("low", "high", "count"), [(1e-3, 1e4, 20000), (1e-12, 1e20, 20000), (0, np.inf, 500)]
)
def test_the_inverse_converges_everywhere(low, high, count):
    rng, double = np.random.default_rng(0), np.dtype(float)
    a, b, tail = (every_ulp(*span)(rng, double, count) for span in [(low, high)] * 2 + [(0, 1)])
    p = rng.permuted([tail**0.01, tail**0.7, 1 - tail**0.04], axis=0)[0]
    x = betaincinv(a, b, p)
    below, above = (np.clip(x + k * np.spacing(x), 0, 1) for k in (-64, 64))
    slack = 1 + 64 * ULP
    assert np.all((betainc(a, b, below) <= p * slack) & (p <= betainc(a, b, above) * slack))
    assert np.all(betaincc(a, b, above) <= (1 - p) * slack)
    assert np.all(1 - p <= betaincc(a, b, below) * slack)


@pytest.mark.parametrize("b", [1e-30, 1e-240, 1e-250, 1e-300])
def test_the_inverses_of_a_probability_that_is_as_tiny_as_a_shape(b):
    a, x = np.array([0.23, 1.0, 5.0]), np.array([0.43, 0.7, 0.9])
    with mpmath.workdps(30):
        # There 1 / B(a, b) is b, and (1 - t)^b is 1.
        p = [float(b * t**s * mpmath.lerchphi(t, 1, s)) for s, t in zip(a, x, strict=True)]
    np.testing.assert_allclose(betaincinv(a, b, p), x, 64 * ULP)
    np.testing.assert_allclose(betainccinv(b, a, p), 1 - x, 64 * ULP)


@pytest.mark.parametrize("shapes", [(5.0, 3.0), (0.01, 0.5), (7e5, 15.0), (2.0, 1e4)])
@pytest.mark.parametrize("x", [0.0, 1e-300, 1e-50, 1e-20, 1e-10, 1e-6, 1e-5])
def test_the_logarithm_in_b_and_a_small_x(shapes, x):
    a, b = shapes
    with mpmath.workdps(400):
        t = mpmath.mpf(x or "1e-330")
        in_x = [
            a / (t * (1 - t) * mpmath.hyp2f1(a + mpmath.mpf(b) + h, 1, a + mpmath.mpf(1), t))
            for h in (-1e-15, 1e-15)
        ]
        expected = float((in_x[1] - in_x[0]) / 2e-15)
    mixed = derivative(derivative(log_betainc, argnum=2), argnum=1)
    assert mixed(a, b, x) == pytest.approx(expected, rel=64 * ULP, abs=0)


def test_a_third_derivative_raises():
    with pytest.raises(
        NotImplementedError, match="stdtr: there is no derivative of order 3 in `df`"
    ):
        derivative(stdtr, 3)(3.0, 1.0)


@pytest.mark.parametrize(("function", "sign"), [(betainc, 1), (betaincc, -1)])
def test_any_order_in_x(function, sign):
    """For b = 1, I is x^a."""
    with mpmath.workprec(100):
        expected = float(sign * mpmath.ff(2.5, 40) * mpmath.mpf(0.25) ** -37.5)
    assert derivative(function, 40, 2)(2.5, 1.0, 0.25) == pytest.approx(expected, rel=1e-14)
