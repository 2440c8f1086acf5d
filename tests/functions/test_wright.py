"""Wright's function where it has closed forms, and where an answer is not promised."""

import numpy as np
import pytest
from flint import arb

from xspecial import derivative, log_wright_bessel, wright_bessel

from ..oracle import errors
from ..specs.sampling import every_ulp, spread, uniform
from ..specs.wright_oracles import log_derivative_in_x, log_wright, wright

DOUBLE = np.dtype(float)


def draw(samplers, count):
    rng = np.random.default_rng(0)
    return [sampler(rng, DOUBLE, count) for sampler in samplers]


def test_a_wide_bell_agrees_with_bessels_function():
    """The spec's oracle takes strides too, so this checks them by DLMF 10.46.2."""

    def oracle(b, x):
        root = arb(x).sqrt()
        return (2 * root).bessel_i(arb(b) - 1).log() + (1 - arb(b)) * root.log()

    b, x = draw((uniform(0, 100), spread(1e4, 1e40)), 200)
    assert errors(oracle, [b, x], log_wright_bessel(1, b, x)).max() <= 2


def test_a_wide_bell_agrees_with_every_term_summed():
    def oracle(a, b, x):
        total, power = arb(0), arb(1)
        for k in range(1200):
            total += power * (arb(a) * k + b).rgamma()
            power *= arb(x) / (k + 1)
        return total

    operands = draw((spread(1e-6, 0.3), spread(1e-6, 100), spread(20, 600)), 60)
    assert errors(oracle, operands, wright_bessel(*operands)).max() <= 2


@pytest.mark.parametrize(
    ("samplers", "most_nan"),
    [
        ((spread(1e-3, 1e6), spread(100, 1e6), every_ulp(0)), 0),
        ((every_ulp(0, 1e300), every_ulp(0, 1e300), every_ulp(0)), 0),
        ((spread(1e-3, 100), uniform(0, 100), uniform(-300, 0)), 0.6),
        ((uniform(1, 100), uniform(-100, 100), every_ulp(-1e300, 0)), 0.3),
        ((spread(1e-3, 100), uniform(-100, 0), spread(1, 1e8)), 0.2),
        ((uniform(-1, 0), uniform(-100, 100), uniform(-10, 10)), 0.6),
    ],
    ids=["large", "every magnitude", "negative x", "far negative x", "negative b", "negative a"],
)
def test_elsewhere_a_result_is_within_the_bound_or_nan(samplers, most_nan):
    operands = draw(samplers, 60)
    values = wright_bessel(*operands)
    assert np.isnan(values).mean() <= most_nan
    for y, oracle in ((values, wright), (log_wright_bessel(*operands), log_wright)):
        given = ~np.isnan(y)
        assert errors(oracle, [x[given] for x in operands], y[given]).max() <= 64


def test_a_high_derivative_of_the_logarithm_is_right_or_nan():
    x = 10.0 ** np.arange(0, 40, 3)
    y = derivative(log_wright_bessel, 4, argnum=2)(1.5, 2.5, x)
    given = ~np.isnan(y)
    assert given[x <= 1e15].all()
    found = errors(lambda x: log_derivative_in_x(4, 1.5, 2.5, x), [x[given]], y[given])
    assert found.max() <= 512
