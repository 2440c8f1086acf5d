"""exp, expm1, and the circular and hyperbolic functions."""

from math import inf, nan

import mpmath
import numpy as np
from flint import acb, arb

import xspecial

from .sampling import around, beside, either_sign, every_ulp, one_of, orders, plane, uniform
from .spec import (
    COMPLEX,
    Region,
    Spec,
    Workload,
    namesakes,
    nowhere,
    parts_swapped,
    private_spec,
)

ANY = every_ulp()


def tame(x):
    """Far out of range, any real part as far out serves, and Arb can compute with it."""
    if isinstance(x, complex):
        return acb(tame(x.real), x.imag)
    return arb(max(-4000.0, min(4000.0, x)))


def turned(x):
    """The same for the imaginary part."""
    return acb(x.real, tame(x.imag)) if isinstance(x, complex) else arb(x)


def exponents(rng, dtype, count):
    """Real parts over the whole range in which a number times exp(x) can be finite and non-zero."""
    reach = 1.5 * np.finfo(dtype).maxexp
    return rng.uniform(-reach, reach, count).astype(dtype)


def range_ends(rng, dtype, count):
    return either_sign(uniform(*{4: (84, 110), 8: (700, 755)}[dtype.itemsize]))(rng, dtype, count)


def quarter_turns(rng, dtype, count):
    """Multiples of pi/2 of every length, and the floats that come nearest to any."""
    nearest = {4: [252.89820861816406, 16367173 * 2.0**72], 8: [6381956970095103 * 2.0**797]}
    multiples = np.floor(np.exp2(50 * rng.random(count) ** 3)) * (np.pi / 2)
    chosen = np.where(
        rng.random(count) < 0.05, rng.choice(nearest[dtype.itemsize], count), multiples
    )
    return (chosen * rng.choice([-1, 1], count)).astype(dtype)


GROWTH = [
    ("every magnitude", ANY),
    ("|x| < 4", uniform(-4, 4)),
    ("|x| < 30", uniform(-30, 30)),
    ("the ends of the range", range_ends),
]
ANGLES = [
    ("every magnitude", ANY),
    ("|x| < 10", uniform(-10, 10)),
    ("beside multiples of pi/2", beside(quarter_turns)),
]


def real_regions(samplers, bound=4):
    return [Region(name, bound, (sampler,)) for name, sampler in samplers]


def complex_regions(bound=4, circular=False):
    """Regions for a function of exp(z), or of exp(iz) if it is circular."""
    small = either_sign(every_ulp(2.0**-70, 1))
    parts = [
        ("every magnitude", ANY, ANY),
        ("parts within 4", uniform(-4, 4), uniform(-4, 4)),
        ("the whole range of moduli", exponents, ANY),
        ("beside the zeros and poles", small, beside(quarter_turns)),
        ("around them", small, around(one_of(np.arange(-4, 5) * np.pi / 2))),
    ]
    return [
        Region(f"complex, {name}", bound, (plane(y, x) if circular else plane(x, y),), COMPLEX)
        for name, x, y in parts
    ]


def mirrored(*cases, odd=False, even=False):
    """Take (x, y, re, im) to the special values of a function that commutes with conjugation."""
    for x, y, re, im in cases:
        rows = [(x, y, re, im)] + [(x, -y, re, -im)] * (y == y)
        if (odd or even) and x == x == x + y - y:
            rows += [(-a, -b, *((-c, -d) if odd else (c, d))) for a, b, c, d in rows]
        yield from ((complex(a, b), complex(c, d)) for a, b, c, d in rows)


UNDEFINED = [(1, inf, nan, nan), (1, nan, nan, nan), (nan, 1, nan, nan), (nan, nan, nan, nan)]
EXP_LIMITS = [*UNDEFINED, (nan, 0.0, nan, 0.0), (inf, 0.0, inf, 0.0), (inf, 2, -inf, inf)]
EXP_LIMITS += [(inf, inf, inf, nan), (inf, nan, inf, nan)]
HYPERBOLIC = [*EXP_LIMITS, (inf, 4, -inf, -inf)]
SINH = [*HYPERBOLIC, (0.0, 0.0, 0.0, 0.0), (0.0, inf, 0.0, nan), (0.0, nan, 0.0, nan)]
COSH = [*HYPERBOLIC, (0.0, 0.0, 1, 0.0), (0.0, inf, nan, 0.0), (0.0, nan, nan, 0.0)]
TANH = [*UNDEFINED, (0.0, 0.0, 0.0, 0.0), (0.0, inf, 0.0, nan), (0.0, nan, 0.0, nan)]
TANH += [(nan, 0.0, nan, 0.0), *((inf, y, 1, 0.0) for y in (0.0, 1, 2, inf, nan))]


def _spec(name, oracle, slope, regions, special, targets=(0.9, 0.9), known=()):
    return Spec(
        name,
        getattr(xspecial, name),
        oracle,
        nowhere,
        regions,
        [(nan, nan), *special],
        known,
        [Workload(f"{name}(Y)", ("Y",)), Workload(f"{name}(Z)", ("Z",), targets)],
        namesakes(name, "numpy", "torch", "jax.numpy", "cupy"),
        mpmath=getattr(mpmath, name),
        smooth_at=((0.7,), (-0.4 + 1.2j,)),
        slopes=(slope,),
    )


def exprel(x, order=0):
    if x < -4000:  # where exp(x) does not count
        return arb.fac_ui(order) / (-arb(x)) ** (order + 1)
    return tame(x).hypgeom_1f1(order + 1, order + 2) / (order + 1)


HYPERBOLIC_REGIONS = real_regions(GROWTH) + complex_regions()
CIRCULAR_REGIONS = real_regions(ANGLES) + complex_regions(circular=True)
ZEROS = [(0.0, 0.0), (-0.0, -0.0)]
SPECS = [
    _spec(
        "exp",
        lambda x: tame(x).exp(),
        None,
        HYPERBOLIC_REGIONS,
        [
            *[(0.0, 1.0), (inf, inf), (-inf, 0.0)],
            *mirrored(
                *EXP_LIMITS, (-0.0, 0.0, 1, 0.0), (-inf, 2, -0.0, 0.0), (-inf, inf, 0.0, 0.0)
            ),
        ],
        (2, 2),
    ),
    _spec(
        "expm1",
        lambda x: tame(x).expm1(),
        None,
        HYPERBOLIC_REGIONS,
        [
            *[*ZEROS, (inf, inf), (-inf, -1.0)],
            *mirrored(*EXP_LIMITS, (-0.0, 0.0, 0.0, 0.0), (-inf, 4, -1, 0.0), (-inf, inf, -1, 0.0)),
        ],
    ),
    _spec(
        "sinh",
        lambda x: tame(x).sinh(),
        None,
        HYPERBOLIC_REGIONS,
        [*ZEROS, (inf, inf), (-inf, -inf), *mirrored(*SINH, odd=True)],
    ),
    _spec(
        "cosh",
        lambda x: tame(x).cosh(),
        None,
        HYPERBOLIC_REGIONS,
        [(0.0, 1.0), (inf, inf), (-inf, inf), *mirrored(*COSH, even=True)],
    ),
    _spec(
        "tanh",
        lambda x: tame(x).tanh(),
        None,
        HYPERBOLIC_REGIONS,
        [*ZEROS, (inf, 1.0), (-inf, -1.0), *mirrored(*TANH, odd=True)],
        (2, 2),
        [
            ("complex128", 616.4729222753588 + 53.81455895817904j, 1 + 0j),
            ("complex64", 30 + 1j, 1 + 1.5924545582190038e-26j),
            ("complex128", 1e-10 + 1.5707963267948966j, 9999999999.99625 + 6123.233995734469j),
        ],
    ),
    _spec(
        "sin",
        lambda x: turned(x).sin(),
        None,
        CIRCULAR_REGIONS,
        [*ZEROS, (inf, nan), (-inf, nan), *parts_swapped(mirrored(*SINH, odd=True))],
    ),
    _spec(
        "cos",
        lambda x: turned(x).cos(),
        lambda x: -turned(x).sin(),
        CIRCULAR_REGIONS,
        [
            *[(0.0, 1.0), (inf, nan), (-inf, nan)],
            *((complex(z.imag, -z.real), w) for z, w in mirrored(*COSH, even=True) if z == z),
        ],
    ),
    _spec(
        "tan",
        lambda x: turned(x).tan(),
        None,
        CIRCULAR_REGIONS,
        [*ZEROS, (inf, nan), (-inf, nan), *parts_swapped(mirrored(*TANH, odd=True))],
    ),
    Spec(
        "exprel",
        xspecial.exprel,
        lambda x: tame(x).expm1() / x if x else 1,
        nowhere,
        real_regions(GROWTH),
        [(0.0, 1.0), (-0.0, 1.0), (inf, inf), (-inf, 0.0), (nan, nan)],
        [("float64", 716.0, 1.2587399625442793e308)],
        [Workload("exprel(Y)", ("Y",))],
        namesakes("exprel", "scipy", "cupy.scipy"),
        mpmath=lambda x: mpmath.hyp1f1(1, 2, x),
        smooth_at=((1e-3,), (-2.5,)),
        slopes=(lambda x: exprel(x, 1),),
    ),
    private_spec(
        "exprel_partial",
        lambda n, x: exprel(x, n),
        nowhere,
        [Region(name, 16, (orders(1, 4), sampler)) for name, sampler in GROWTH],
        [(1, 0.0, 0.5), (3, 0.0, 0.25), (1, inf, inf), (2, -inf, 0.0), (1, nan, nan)],
    ),
    private_spec(
        "tanh_slope",
        lambda x: tame(x).cosh() ** -2,
        nowhere,
        real_regions(GROWTH, 16) + complex_regions(16),
        [(0.0, 1.0), (inf, 0.0), (-inf, 0.0), (nan, nan), (complex(inf, 1), 0j)],
        [("float64", 20.0, 1.6993417021166355e-17)],
    ),
    private_spec(
        "tan_slope",
        lambda x: turned(x).cos() ** -2,
        nowhere,
        real_regions(ANGLES, 16) + complex_regions(16, circular=True),
        [(0.0, 1.0), (inf, nan)],
    ),
]
