"""The Struve functions past the orders at which every argument has an answer."""

from functools import partial

import numpy as np
import pytest
from flint import arb

from xspecial import derivative, modstruve, struve

from ..oracle import errors
from ..specs import struve_oracles as oracles
from ..specs.sampling import either_sign, every_ulp, spread, uniform, whole
from ..specs.struve import amplitude

BOTH = pytest.mark.parametrize(("f", "sign"), [(struve, -1), (modstruve, 1)], ids=["H", "L"])
DOUBLE = np.dtype(float)


def worst_error(f, oracle, sign, v, x):
    """Return the worst error of the results that are not NaN, and the share that are."""
    y = f(v, x)
    given = ~np.isnan(y)
    v, x = v[given], x[given]
    found = errors(oracle, [v, x], y[given], least=amplitude(v, x) if sign < 0 else 0)
    return found.max(), 1 - given.mean()


@BOTH
@pytest.mark.parametrize(
    ("orders", "count", "most_nan"),
    [
        (uniform(100, 700), 100, 0),
        (uniform(-700, -100), 100, 0),
        (whole(uniform(-180, -100), 0.5), 100, 0),
        (whole(uniform(-700, -180), 0.5), 200, 0.3),
        (either_sign(spread(700, 5000)), 40, 0.4),
    ],
    ids=["positive", "negative", "halves", "higher halves", "thousands"],
)
def test_a_high_order_is_within_the_bound_or_nan(f, sign, orders, count, most_nan):
    rng = np.random.default_rng(0)
    v = orders(rng, DOUBLE, count)
    x = abs(v) * rng.uniform(0, 1.5, count)
    error, share = worst_error(f, partial(oracles.value, sign), sign, v, x)
    assert error <= 64
    assert share <= most_nan


def test_a_half_order_whose_recurrence_outruns_the_phase():
    v, x = np.array([[-233.5, 183.26224861391532], [-201.5, 154.81318808381357], [-100.5, 85]]).T
    assert worst_error(struve, partial(oracles.value, -1), -1, v, x)[0] <= 64


def test_a_huge_order_between_underflow_and_overflow():
    rng = np.random.default_rng(0)
    v = spread(1e4, 1e17)(rng, DOUBLE, 100)
    x = 2 / np.e * (v + rng.uniform(-50, 50, 100))
    # For x < v, the terms up to the first least one are all of H.
    error, share = worst_error(
        struve, lambda v, x: oracles.falling_powers(-1, arb(v), arb(x)), -1, v, x
    )
    assert error <= 64
    assert share == 0


def test_a_huge_negative_order_at_a_far_larger_argument():
    rng = np.random.default_rng(0)
    v, x = -spread(1e3, 1e6)(rng, DOUBLE, 50), spread(1e14, 1e30)(rng, DOUBLE, 50)
    error, share = worst_error(struve, partial(oracles.value, -1), -1, v, x)
    assert error <= 64
    assert share == 0


@BOTH
def test_a_positive_order_of_any_size_underflows_and_overflows(f, sign):
    v = every_ulp(1e4, 1e300)(np.random.default_rng(0), DOUBLE, 1000)
    assert (f(v, 0.4 * v) == 0).all()
    assert (f(v, 3 * v) == np.inf).all()


@BOTH
@pytest.mark.parametrize("n", [64, 256])
def test_a_high_derivative_is_within_the_bound_or_nan(f, sign, n):
    rng = np.random.default_rng(0)
    v = np.append(rng.uniform(-100, 100, 12), -44.03523108251517)
    x = np.append(rng.uniform(0, 200, 12), 257.7199612504204)
    oracle = partial(oracles.derivative_in_x, sign, n)
    assert worst_error(derivative(f, n, argnum=1), oracle, sign, v, x)[0] <= 512


def test_the_limits_that_are_not_zero_or_infinite():
    np.testing.assert_allclose(
        [struve(1, np.inf), struve(-1, 0), modstruve(-1, 0)], 2 / np.pi, 3e-16
    )


@BOTH
def test_there_is_no_second_derivative_in_the_order(f, sign):
    with pytest.raises(NotImplementedError, match="order 2 in `v`"):
        derivative(f, 2)(1.0, 2.0)
