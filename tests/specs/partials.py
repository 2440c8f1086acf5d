"""The kernels behind the derivative rules. A first derivative's bound holds for every order."""

import math
from math import inf, nan

import numpy as np
from flint import acb, acb_series, arb, ctx

from . import gamma_oracles
from .arithmetic import ANY, POSITIVE, SMALL, finite_powers, phase_is_lost
from .sampling import beside, every_ulp, one_of, plane, uniform, whole
from .spec import COMPLEX, Region, private_spec

X, Y = 1, 2**16  # one derivative in the first argument, and in the second


def orders_of(*packed):
    return lambda rng, dtype, count: rng.choice(packed, count)


UP_TO_THREE = orders_of(*(i * X + j * Y for i in range(4) for j in range(4 - i) if i + j))


def with_orders(orders, sampler):
    return lambda *arguments: (orders(*arguments), *sampler(*arguments))


def _variable(value, degree):
    ctx.cap = degree + 1
    return acb_series([value, 1], prec=degree + 1)


def _spec(name, oracle, singular, regions, special, exempt=None):
    return private_spec(f"{name}_partial", oracle, singular, regions, special, exempt=exempt)


def _off_the_negative_branch(base, exponent, in_exponent):
    """A negative real base allows only a whole exponent, which cannot vary."""
    return np.isrealobj(base) & (base.real < 0) & ((exponent.real % 1 != 0) | (in_exponent > 0))


def pow_partial(order, x, y):
    in_y, in_x = divmod(order, Y)
    if isinstance(x, complex) and math.copysign(1, x.imag) < 0:
        return pow_partial(order, x.conjugate(), y.conjugate()).conjugate()
    negative = isinstance(x, float) and x < 0
    logarithm, exponent = acb(-x if negative else x).log(), _variable(y, in_y)
    scale = (acb(y) - in_x) * logarithm
    if abs(scale.real) > 9000:
        scale = acb(9000 if scale.real > 0 else -9000, scale.imag)
    series = math.prod(
        (exponent - j for j in range(in_x)), start=((exponent - y) * logarithm).exp()
    )
    sign = -1 if negative and (y % 2 + in_x) % 2 else 1
    return series[in_y] * math.factorial(in_y) * scale.exp() * sign


def zeta_partial(order, s, q):
    in_q, in_s = divmod(order, Y)
    if q > 1 and (s - 1) * math.log2(q) > 1400 + 4 * math.log2(s):
        return arb(0, arb(2) ** -1300)
    if q < 0:
        return (-1) ** in_q * arb(s).rising(in_q) * gamma_oracles.hurwitz(s + in_q, q)
    variable = _variable(s, in_s)
    shifted = variable + in_q
    if q > 2**40 * s:  # as in gamma_oracles
        series = (-shifted * arb(q).log()).exp() * (q / (shifted - 1) + 0.5 + shifted / 12 / q)
    else:
        series = shifted.zeta(acb(q))
    return math.prod((-variable - k for k in range(in_q)), start=series)[in_s] * math.factorial(
        in_s
    )


def riemann_partial(order, s):
    # Leaving out the constant first term keeps Arb from reflecting, which is slow beside 0.
    return _variable(s, order).zeta(2 if -40 < s < 4 else 1)[order] * math.factorial(order)


def copysign_partial(order, x, y):
    return math.copysign(1, y) * math.copysign(x != 0, x) if order == X else 0


IN_S = orders_of(1, 2, 3, 4)
SPECS = [
    _spec(
        "pow",
        pow_partial,
        lambda order, x, y: x == 0,
        [
            Region("x > 0, every magnitude", 4, (UP_TO_THREE, POSITIVE, ANY)),
            Region("x > 0, |y| < 3", 4, (UP_TO_THREE, POSITIVE, uniform(-3, 3))),
            Region("x < 4, |y| < 3", 4, (UP_TO_THREE, uniform(0, 4), uniform(-3, 3))),
            Region(
                "results over the whole range",
                4,
                (with_orders(UP_TO_THREE, finite_powers(uniform(0.5, 2))),),
            ),
            Region(
                "x < 0, integer y",
                4,
                (orders_of(1, 2, 3, 9), uniform(-9, 0), whole(uniform(-9, 9))),
            ),
            Region("complex, parts within 3", 16, (UP_TO_THREE, SMALL, SMALL), COMPLEX),
            Region(
                "complex, z of every magnitude", 16, (UP_TO_THREE, plane(ANY, ANY), SMALL), COMPLEX
            ),
        ],
        [
            (X, 0.0, 0.5, inf),
            (X, -0.0, 2.0**-14, inf),
            (X, inf, 0.5, 0.0),
            (Y, -2.0, 2.0, nan),
            (X, -2.0, 0.5, nan),
            (X, nan, 0.0, nan),
            (X, 0j, 0.5 + 0j, complex(inf, 0)),
            (2 * X, 0j, 0.5 + 0j, complex(-inf, 0)),
            (Y, complex(inf, 0), 2 + 0j, complex(inf, 0)),
        ],
        lambda order, x, y: _off_the_negative_branch(x, y, order // Y) | phase_is_lost(x, y),
    ),
    _spec(
        "zeta",
        zeta_partial,
        lambda order, s, q: gamma_oracles.at_pole(q) | (s == 1),
        [
            Region(
                "s < 8, 2^-10 < q < 2^10",
                32,
                (UP_TO_THREE, uniform(1, 8), every_ulp(2**-10, 2**10)),
                share=0.5,
            ),
            Region("s < 8, q > 0", 32, (UP_TO_THREE, uniform(1, 8), POSITIVE), share=0.3),
            Region(
                "s beside 1",
                32,
                (UP_TO_THREE, lambda *a: 1 + every_ulp(2**-52, 0.1)(*a), uniform(0, 9)),
                share=0.3,
            ),
            Region(
                "s < 200, q < 100", 32, (UP_TO_THREE, uniform(1, 200), uniform(0, 100)), share=0.1
            ),
            Region(
                "s < 1200, q beside 1",
                32,
                (UP_TO_THREE, uniform(1, 1200), beside(one_of([1.0]))),
                share=0.05,
            ),
            Region(
                "in q, integer s, -20 < q < 0",
                32,
                (orders_of(Y, 2 * Y, 3 * Y), whole(uniform(2, 30)), uniform(-20, 0)),
                share=0.3,
            ),
        ],
        [
            (X, 2.0, -0.5, nan),
            (Y, 2.5, -0.5, nan),
            (Y, 2.0, 0.0, -inf),
            (X, 1.0, 2.0, nan),
            (X, 2.0, inf, 0.0),
        ],
        lambda order, s, q: _off_the_negative_branch(q, s, order % Y) | (s < 1),
    ),
    _spec(
        "riemann_zeta",
        riemann_partial,
        lambda order, s: s == 1,
        [
            Region("|s| < 2^-3", 32, (IN_S, every_ulp(-0.125, 0.125)), share=0.2),
            Region("-4 < s < 4", 32, (IN_S, uniform(-4, 4)), share=0.5),
            Region("-300 < s < 1200", 32, (IN_S, uniform(-300, 1200)), share=0.2),
            Region("-40 < s < 0", 32, (IN_S, uniform(-40, 0)), share=0.5),
            Region("beside integers", 32, (IN_S, beside(one_of(np.arange(-30.0, 3)))), share=0.3),
        ],
        [(1, 1.0, nan), (1, -inf, nan), (1, inf, 0.0), (2, nan, nan)],
    ),
    _spec(
        "copysign",
        copysign_partial,
        lambda order, x, y: np.zeros(x.shape, bool),
        [Region("real", 0, (UP_TO_THREE, ANY, ANY))],
        [(X, 0.0, -1.0, 0.0), (X, -inf, -0.0, 1.0), (Y, 2.0, 0.0, 0.0)],
    ),
]
