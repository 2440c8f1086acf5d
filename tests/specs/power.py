"""Powers."""

import math
from functools import partial
from math import inf, nan

import mpmath
import numpy as np
from flint import acb, arb

import xspecial

from .partials import (
    SECOND_AND_THIRD,
    UP_TO_THREE,
    X,
    Y,
    higher_orders_spec,
    off_the_negative_branch,
    orders_of,
    variable,
    with_orders,
)
from .sampling import any_integer, beside, either_sign, every_ulp, one_of, plane, uniform, whole
from .spec import COMPLEX, INTEGERS, Region, Spec, Workload, namesakes, private_spec, shared_regions

ANY = every_ulp()
POSITIVE = every_ulp(0)
ZERO = one_of([0.0, -0.0])
SMALL = plane(uniform(-3, 3), uniform(-3, 3))
LIBRARIES = ["numpy", "torch", "jax.numpy", "cupy"]


def power(x, y):
    if isinstance(x, int):
        return pow(x, y, 2**64) if y >= 0 else x ** (y % 2) * (abs(x) == 1)
    # Arb has no -0, so the lower side of the cut is the mirror image of the upper.
    if isinstance(x, complex) and math.copysign(1, x.imag) < 0:
        return power(x.conjugate(), y.conjugate()).conjugate()
    exponent = acb(y) * acb(abs(x) if isinstance(x, float) else x).log()
    # Far out of range, any number as far out serves, and Arb can compute it.
    if abs(exponent.real) > 2000:
        exponent = acb(2000 if exponent.real > 0 else -2000, exponent.imag)
    return exponent.exp() * (-1 if isinstance(x, float) and x < 0 and y % 2 else 1)


def finite_powers(bases):
    def sample(rng, dtype, count):
        x, info = bases(rng, dtype, count), np.finfo(dtype)
        logs = rng.uniform(info.minexp - info.nmant - 2, info.maxexp + 1, count)
        return x, (logs / np.log2(np.where(x == 1, 2, x).astype(float))).astype(dtype)

    return sample


def _long_way_round(bases, low, high):
    """Exponents that make |w log z| lie between 2^low and 2^high, and the result finite."""

    def sample(rng, dtype, count):
        z = bases(rng, dtype, count)
        z[(z == 0) | (z == 1)] = 2
        product = rng.uniform(-80, 80, count) + 1j * np.exp2(rng.uniform(low, high, count))
        with np.errstate(all="ignore"):
            w = (product / np.log(z.astype(complex))).astype(dtype)
        return z, np.where(np.isfinite(w), w, 1.5)

    return sample


def phase_is_lost(z, w):
    with np.errstate(all="ignore"):
        moderate = abs(w * np.log(z.astype(complex))) < 2.0**50
    return np.iscomplexobj(w) & (abs(w) > 2.0**121) & ~moderate


def _unit_circle(rng, dtype, count):
    return np.exp(1j * rng.uniform(-np.pi, np.pi, count)).astype(dtype)


def _real_rules():
    """The array API standard's special cases of pow."""
    bases = [-inf, -2.0, -1.0, -0.5, -0.0, 0.0, 0.5, 1.0, 2.0, inf, nan]
    yield from ((x, y, 1.0) for x in bases for y in (0.0, -0.0))
    yield from ((x, nan, 1.0 if x == 1 else nan) for x in bases)
    yield from ((nan, y, nan) for y in (-inf, -1.0, 0.5, 2.0, inf))
    for x in bases[:-1]:
        yield x, inf, 1.0 if abs(x) == 1 else inf if abs(x) > 1 else 0.0
        yield x, -inf, 1.0 if abs(x) == 1 else 0.0 if abs(x) > 1 else inf
    for y in (0.5, 1.0, 2.0, 3.0, 2.5, 256.0):
        sign = -1 if y % 2 == 1 else 1
        yield from [(inf, y, inf), (inf, -y, 0.0), (-inf, y, sign * inf), (-inf, -y, sign * 0.0)]
        yield from [(0.0, y, 0.0), (0.0, -y, inf), (-0.0, y, sign * 0.0), (-0.0, -y, sign * inf)]
        yield from [(1.0, y, 1.0), (-1.0, y, nan if y % 1 else float(sign))]
    yield from [(-2.0, 0.5, nan), (-0.5, -2.5, nan)]


NAN = complex(nan, nan)
NEAR_ONE = plane(beside(one_of([1.0])), either_sign(every_ulp(0, 2**-10)))
POW = Spec(
    "pow",
    xspecial.pow,
    power,
    lambda x, y: (
        (x.dtype.kind in "fc")
        & ((x == 0) | ((x.dtype.kind == "f") & (x.real < 0) & (y.real % 1 != 0)))
    ),
    regions=[
        Region("integers", 0, (any_integer, any_integer), INTEGERS),
        Region("x > 0, every magnitude", 1, (POSITIVE, ANY)),
        Region("2^-7 < x < 2^7, |y| < 3", 1, (every_ulp(2**-7, 2**7), uniform(-3, 3))),
        Region("1/2 < x < 2, |y| < 40", 1, (uniform(0.5, 2), uniform(-40, 40)), share=5),
        Region("7/8 < x < 9/8, |y| < 300", 1, (uniform(0.875, 1.125), uniform(-300, 300)), share=5),
        Region("x > 0, |y| < 2", 1, (POSITIVE, uniform(-2, 2))),
        Region("x > 0, results over the whole range", 1, (finite_powers(POSITIVE),)),
        Region(
            "1/2 < x < 2, results over the whole range",
            1,
            (finite_powers(uniform(0.5, 2)),),
            share=5,
        ),
        Region(
            "x beside 1, results over the whole range", 1, (finite_powers(beside(one_of([1.0]))),)
        ),
        Region(
            "x < 0, integer y", 1, (every_ulp(-(2.0**20), -(2.0**-20)), whole(uniform(-60, 60)))
        ),
        Region("complex, parts within 3", 4, (SMALL, SMALL), COMPLEX),
        Region(
            "complex, parts of w within 40", 4, (SMALL, plane(*[uniform(-40, 40)] * 2)), COMPLEX, 3
        ),
        Region("complex, z of every magnitude", 4, (plane(ANY, ANY), SMALL), COMPLEX),
        Region(
            "complex, w of every magnitude to 2^120",
            4,
            (SMALL, plane(*[every_ulp(-(2.0**120), 2.0**120)] * 2)),
            COMPLEX,
            0.3,
        ),
        Region("complex, on the cut", 4, (plane(every_ulp(-inf, 0), ZERO), SMALL), COMPLEX),
        Region(
            "complex, w = 2",
            4,
            (plane(*[either_sign(every_ulp(2**-50, 2**50))] * 2), plane(one_of([2.0]), ZERO)),
            COMPLEX,
        ),
        Region("complex, w = 1/2", 4, (plane(ANY, ANY), plane(one_of([0.5]), ZERO)), COMPLEX),
        Region("complex, integer w", 4, (SMALL, plane(whole(uniform(-100, 100)), ZERO)), COMPLEX),
        Region(
            "complex, integer w, z of every magnitude",
            4,
            (plane(ANY, ANY), plane(whole(uniform(-3, 5)), ZERO)),
            COMPLEX,
        ),
        Region("complex, |w log z| to 2^15", 4, (_long_way_round(SMALL, 10, 15),), COMPLEX),
        Region(
            "complex, the same on the unit circle",
            4,
            (_long_way_round(_unit_circle, 10, 15),),
            COMPLEX,
        ),
        Region("complex, the same beside 1", 4, (_long_way_round(NEAR_ONE, 0, 15),), COMPLEX),
        Region("complex, |w log z| to 2^50", 4, (_long_way_round(SMALL, 15, 50),), COMPLEX, 0.3),
    ],
    special=[
        *_real_rules(),
        (-4 + 0j, 1.5 + 0j, complex(0, -8)),
        (-2 + 0j, 2 + 0j, 4 + 0j),
        *((z, 0j, 1 + 0j) for z in (0j, 2j, complex(inf, 1), NAN)),
        *((0j, w, 0j) for w in (1 + 0j, 2.5 - 1j, complex(inf, 0), complex(1, nan))),
        (0j, -1 + 0j, complex(inf, 0)),
        (0j, -1 + 1j, complex(inf, nan)),
        (0j, 1j, NAN),
        (NAN, 1 + 0j, NAN),
        (2 + 0j, complex(nan, 0), NAN),
        (complex(inf, 0), 2 + 0j, complex(inf, 0)),
        (complex(0, inf), 2 + 0j, complex(-inf, 0)),
        (complex(inf, inf), -1 + 0j, 0j),
        (2 + 0j, complex(inf, 0), complex(inf, 0)),
        (0.5j, complex(inf, 0), 0j),
        (1 + 0j, complex(inf, inf), 1 + 0j),
    ],
    known=[
        ("complex128", 1 + 2.0**-100 * 1j, 2.0**200 + 0j, 0.8065192569267449 - 1.4379876622090249j)
    ],
    workloads=[
        Workload("pow(P, Y)", ("P", "Y"), (1.5, 1.5)),
        Workload("pow(Z, W)", ("Z", "Z"), (3, 3)),
    ],
    peers={
        **dict.fromkeys(LIBRARIES, lambda xp, x, y: xp.pow(x, y)),
        "cupy": lambda xp, x, y: xp.power(x, y),
    },
    half_sweeps=((3.0, ...), (..., 2.5), (..., -3.0)),
    mpmath=mpmath.power,
    smooth_at=((1.7, 0.3), (0.4, 2.0), (1 - 2j, 0.5 + 1j), (-2.0, 1.5 + 0.5j), (1 + 1j, -2.5)),
    exempt=phase_is_lost,
)


def pow_partial(order, x, y):
    in_y, in_x = divmod(order, Y)
    if isinstance(x, complex) and math.copysign(1, x.imag) < 0:
        return pow_partial(order, x.conjugate(), y.conjugate()).conjugate()
    negative = isinstance(x, float) and x < 0
    logarithm, exponent = acb(-x if negative else x).log(), variable(y, in_y)
    scale = (acb(y) - in_x) * logarithm
    if abs(scale.real) > 9000:
        scale = acb(9000 if scale.real > 0 else -9000, scale.imag)
    series = math.prod(
        (exponent - j for j in range(in_x)), start=((exponent - y) * logarithm).exp()
    )
    sign = -1 if negative and (y % 2 + in_x) % 2 else 1
    return series[in_y] * math.factorial(in_y) * scale.exp() * sign


SPECS = [
    private_spec(
        "pow_partial",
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
        exempt=lambda order, x, y: off_the_negative_branch(x, y, order // Y) | phase_is_lost(x, y),
    ),
    POW,
]


def _in_range(t):
    """Far out of range, any exponent as far out serves, and Arb can compute with it."""
    return arb(4000) if t > 4000 else arb(-4000) if t < -4000 else t


def _powm1(x, y):
    even = _in_range(arb(abs(x)).log() * y).expm1()
    return -2 - even if x < 0 and y % 2 else even


def _boxcox(logarithm, x, y):
    return logarithm(arb(x)) if y == 0 else _in_range(logarithm(arb(x)) * y).expm1() / y


def _boxcox_in_x(logarithm, x, y):
    return _in_range(logarithm(arb(x)) * (arb(y) - 1)).exp()


def _boxcox_in_exponent(logarithm, x, y):
    size = logarithm(arb(x))
    t = _in_range(size * y)
    return (
        size**2 * t.hypgeom_1f1(2, 3) / 2
        if abs(t) < 0.01
        else (t.exp() * (t - 1) + 1) / arb(y) ** 2
    )


def _inverse_exponent(y, lmbda):
    return arb(y) if lmbda == 0 else (arb(y) * lmbda).log1p() / lmbda


def _inverse_in_y(y, lmbda):
    return _in_range(_inverse_exponent(y, lmbda) - (arb(y) * lmbda).log1p()).exp()


def _inverse_in_exponent(y, lmbda):
    u = arb(y) * lmbda
    bend = (u / (1 + u) - u.log1p()) / u**2 if abs(u) > 2.0**-50 else u * 2 / 3 - 0.5
    return _in_range(_inverse_exponent(y, lmbda)).exp() * bend * arb(y) ** 2


def _with_exponent(bases, logarithm):
    """Sample a base, and an exponent that takes its power anywhere in the range, or just beyond."""

    def sample(rng, dtype, count):
        x, info = bases(rng, dtype, count), np.finfo(dtype)
        with np.errstate(all="ignore"):
            y = rng.uniform(-1, 1, count) ** 3 * info.maxexp / logarithm(x.astype(float))
        return x, y.clip(-info.max, info.max).astype(dtype)

    return sample


def _with_product(products):
    """Sample y and lmbda, given a sampler of lmbda y."""

    def sample(rng, dtype, count):
        lmbda = either_sign(every_ulp(1e-3, 100))(rng, dtype, count)
        return products(rng, dtype, count) / lmbda, lmbda

    return sample


def _is_past_the_end(y, lmbda):
    return np.asarray(y * lmbda <= -1)


EXPONENTS, TINY = uniform(-3, 3), either_sign(every_ulp(0, 1e-3))
BESIDE_ONE = beside(one_of([1.0]))


def _transform_spec(
    name,
    oracle,
    slopes,
    reference,
    regions,
    special,
    *,
    singular,
    operands=("P", "Y"),
    known=(),
    peers=("scipy", "cupy.scipy"),
    rule_of="",
):
    return Spec(
        name,
        getattr(xspecial, name),
        oracle,
        singular,
        shared_regions(16, 0.2, regions),
        [(nan, 1.0, nan), (2.0, nan, nan), *special],
        list(known),
        [Workload(f"{name}({', '.join(operands)})", operands, (2, 2))],
        namesakes(name, *peers),
        half_sweeps=(),
        mpmath=reference,
        smooth_at=((1.7, 0.25 if name == "powm1" else 1e-3),),
        slopes=slopes,
        rule_of=rule_of,
    )


def _boxcox_specs(name, shift, bases, near_one, known=()):
    """The base is x + shift."""
    logarithm, zero, one = arb.log1p if shift else arb.log, 0.0 - shift, 1.0 - shift
    rough = np.log1p if shift else np.log
    oracle = partial(_boxcox, logarithm)
    value = _transform_spec(
        name,
        oracle,
        (partial(_boxcox_in_x, logarithm), partial(_boxcox_in_exponent, logarithm)),
        lambda x, y: mpmath.powm1(mpmath.mpf(x) + shift, y) / y,
        {
            "moderate": (uniform(zero, 20), EXPONENTS),
            "every magnitude": (bases, ANY),
            "lmbda beside 0": (bases, TINY),
            "the whole range of powers": _with_exponent(bases, rough),
            "a base beside 1": _with_exponent(near_one, rough),
            "lmbda up to 200": (uniform(one - 0.3, one + 0.3), uniform(-200, 200)),
        },
        [
            *[(zero, 2.0, -0.5), (zero, 0.0, -inf), (zero, -1.0, -inf), (zero - 1, 2.0, nan)],
            *[(one, 2.0, 0.0), (one, inf, 0.0), (inf, -2.0, 0.5), (inf, 0.0, inf), (inf, 1.0, inf)],
            *[(3.0, inf, inf), (3.0, -inf, 0.0), (one - 0.5, -inf, -inf)],
        ],
        singular=lambda x, y: np.asarray(x <= zero),
        known=known,
        peers=("scipy", "jax.scipy", "cupy.scipy"),
    )
    orders = [*SECOND_AND_THIRD, (0, 4), (6, 0), (2, 4)]
    samplers = uniform(one + 0.2, 5), uniform(-1, 1)
    return value, higher_orders_spec(
        name, oracle, orders, samplers, [(X, nan, 1.0, nan), (X, one, 0.0, 1.0)]
    )


def _inv_boxcox(y, lmbda):
    return _in_range(_inverse_exponent(y, lmbda)).exp()


def _inverse_spec(name, shift, oracle, known=()):
    """The result is less the shift."""
    zero = 0.0 - shift
    return _transform_spec(
        name,
        oracle,
        () if shift else (_inverse_in_y, _inverse_in_exponent),
        lambda y, lmbda: mpmath.exp(mpmath.log1p(mpmath.mpf(y) * lmbda) / lmbda) - shift,
        {
            "moderate": (EXPONENTS, uniform(-1, 1)),
            "every magnitude": (ANY, ANY),
            "lmbda beside 0": (uniform(-750, 750), either_sign(every_ulp(1e-25, 0.1))),
            "beside the end of the domain": _with_product(beside(one_of([-1.0]))),
            "a large product": _with_product(every_ulp(0.01, 1e30)),
        },
        [
            *[(0.0, 2.0, 1.0 - shift), (-0.5, 2.0, zero), (0.5, -2.0, inf), (-1.0, 2.0, nan)],
            *[(inf, 0.0, inf), (-inf, 0.0, zero), (inf, 2.0, inf), (-inf, -2.0, zero)],
            (2.0, inf, 1.0 - shift),
        ],
        singular=_is_past_the_end,
        operands=("-1..1", "-1..1"),
        known=known,
        rule_of="inv_boxcox",
    )


SPECS += [
    _transform_spec(
        "powm1",
        _powm1,
        (),
        mpmath.powm1,
        {
            "moderate": (uniform(0, 20), EXPONENTS),
            "every magnitude": (POSITIVE, ANY),
            "the whole range of powers": _with_exponent(POSITIVE, np.log),
            "a base beside 1": _with_exponent(BESIDE_ONE, np.log),
            "a negative base": (uniform(-2, 0), whole(uniform(-200, 200))),
        },
        [
            *[
                (1.0, nan, 0.0),
                (nan, 0.0, 0.0),
                (0.0, 0.0, 0.0),
                (0.0, 2.0, -1.0),
                (-0.0, -1.0, inf),
            ],
            *[(-1.0, 3.0, -2.0), (-2.0, 0.5, nan), (-2.0, inf, nan), (-inf, 3.0, -inf)],
            *[(inf, -1.0, -1.0), (0.5, -inf, inf), (2.0, 3.0, 7.0)],
        ],
        singular=lambda x, y: np.asarray(x == 0),
        peers=("scipy",),
        rule_of="pow",
    ),
    *_boxcox_specs(
        "boxcox", 0, POSITIVE, BESIDE_ONE, [("float64", 100.0, 155.0, 6.451612903225806e307)]
    ),
    *_boxcox_specs("boxcox1p", 1, every_ulp(-1), TINY),
    _inverse_spec("inv_boxcox", 0, _inv_boxcox, [("float64", 1e308, 155.0, 100.28314521773477)]),
    _inverse_spec(
        "inv_boxcox1p", 1, lambda y, lmbda: _in_range(_inverse_exponent(y, lmbda)).expm1()
    ),
    higher_orders_spec(
        "inv_boxcox",
        _inv_boxcox,
        [*(row for row in SECOND_AND_THIRD if row[1] < 3), (5, 0), (3, 2)],
        (uniform(-1, 1), uniform(-0.5, 0.5)),
        [(X, nan, 1.0, nan), (X, 0.0, 2.0, 1.0), (X, -1.0, 1.0, 1.0), (Y, -2.0, 1.0, nan)],
    ),
]
