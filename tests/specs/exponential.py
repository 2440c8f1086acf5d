"""exp, expm1, and the circular and hyperbolic functions."""

import math
from math import inf, nan

import mpmath
import numpy as np
from flint import acb, arb

import xspecial

from .sampling import around, beside, either_sign, every_ulp, one_of, orders, plane, uniform, whole
from .spec import (
    COMPLEX,
    REAL,
    Region,
    Spec,
    Workload,
    namesakes,
    nowhere,
    parts_swapped,
    private_spec,
    shared_regions,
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


def _real_spec(
    name,
    oracle,
    slope,
    reference,
    regions,
    special,
    *,
    bound=4,
    operand="Y",
    peers=(),
    singular=nowhere,
    known=(),
):
    return Spec(
        name,
        getattr(xspecial, name),
        oracle,
        singular,
        shared_regions(bound, 0.3, regions),
        [(nan, nan), *special],
        list(known),
        [Workload(f"{name}({operand})", (operand,), (0.9, 0.9) if bound == 2 else (2, 2))],
        namesakes(name, "scipy", "cupy.scipy", *peers),
        half_sweeps=(),
        mpmath=reference,
        smooth_at=((0.7,),),
        slopes=(slope,),
    )


def _power_spec(base, exact, peers=()):
    def power(x):
        return (tame(x) * arb(base).log()).exp()

    def ends(rng, dtype, count):
        return range_ends(rng, dtype, count) / dtype.type(np.log(base))

    return _real_spec(
        f"exp{base}",
        power,
        lambda x: power(x) * arb(base).log(),
        lambda x: base**x,
        {"every magnitude": ANY, "|x| < 30": uniform(-30, 30), "the ends of the range": ends},
        [(0.0, 1.0), (inf, inf), (-inf, 0.0), *exact],
        bound=2,
        peers=peers,
    )


def _right_angles(rng, dtype, count):
    return (np.floor(np.exp2(46 * rng.random(count) ** 3)) * 90).astype(dtype)


def _half_turns(degrees):
    return arb(math.fmod(degrees, 360)) / 180


def _degree_spec(name, function, slope, special, pole=None):
    """The function and its slope take half-turns, and the slope is that in radians."""
    return _real_spec(
        f"{name}dg",
        lambda x: function(_half_turns(x)),
        lambda x: slope(_half_turns(x)) * arb.pi() / 180,
        lambda x: getattr(mpmath, name)(mpmath.radians(x)),
        {
            "every magnitude": ANY,
            "|x| < 720": uniform(-720, 720),
            "beside multiples of 90": either_sign(beside(_right_angles)),
        },
        [(inf, nan), (-inf, nan), *special],
        operand="-360..360",
        singular=nowhere if pole is None else lambda x: abs(np.fmod(x, 180)) == pole,
    )


def _cancelling_angles(rng, dtype, count):
    """Minutes that nearly or exactly undo the degrees, and seconds of any size below theirs."""
    d = np.round(rng.uniform(-400, 400, count) * 64).astype(dtype) / 64
    m = np.where(rng.random(count) < 0.5, -60 * d, beside(lambda *_: -60 * d)(rng, dtype, count))
    return d, m, either_sign(every_ulp(0, 1e3))(rng, dtype, count)


def sinc(z, order=0):
    """Return a derivative, by Leibniz's rule, or beside 0 from the first terms of the series."""
    pi, z = arb.pi(), acb(z)
    if abs(z) < 2.0**-60:
        k = order + order % 2
        return (-1) ** (k // 2) * pi**k * z ** (order % 2) / (k + 1)
    # Far out of range, any imaginary part as far out serves.
    angle = acb(z.real, tame(float(z.imag)))
    sin, cos = angle.sin_pi(), angle.cos_pi()
    terms = (
        math.perm(order, k)
        * pi ** (order - k - 1)
        * [sin, cos, -sin, -cos][(order - k) % 4]
        / (-z) ** k
        for k in range(order + 1)
    )
    return sum(terms) / z


def _sinc_amplitude(order, z):
    size = abs(z).astype(float)
    return np.where(size > 1, np.pi ** (order - 1.0) / size, 0)


INTEGERS = whole(either_sign(every_ulp(1, 2.0**24)))
SINC_PLANE = plane(uniform(-4, 4), uniform(-4, 4))
SPECS += [
    _power_spec(2, [(10.0, 1024.0), (-14.0, 2.0**-14)], ("numpy", "torch", "jax.numpy")),
    _power_spec(10, [(1.0, 10.0), (2.0, 100.0)]),
    _real_spec(
        "cosm1",
        lambda x: -2 * (arb(x) / 2).sin() ** 2,
        lambda x: -arb(x).sin(),
        lambda x: mpmath.cos(x) - 1,
        dict(ANGLES),
        [(0.0, 0.0), (-0.0, 0.0), (inf, nan)],
    ),
    _degree_spec("sin", arb.sin_pi, arb.cos_pi, [*ZEROS, (30.0, 0.5), (180.0, 0.0), (270.0, -1.0)]),
    _degree_spec("cos", arb.cos_pi, lambda t: -t.sin_pi(), [(0.0, 1.0), (60.0, 0.5), (90.0, 0.0)]),
    _degree_spec(
        "tan",
        arb.tan_pi,
        lambda t: t.cos_pi() ** -2,
        [*ZEROS, (45.0, 1.0), (90.0, inf), (-90.0, inf), (180.0, 0.0)],
        90,
    ),
    _degree_spec(
        "cot",
        arb.cot_pi,
        lambda t: -(t.sin_pi() ** -2),
        [(0.0, inf), (-0.0, inf), (-45.0, -1.0), (90.0, 0.0), (180.0, inf)],
        0,
    ),
    Spec(
        "radian",
        xspecial.radian,
        lambda d, m, s: (arb(d) * 3600 + arb(m) * 60 + s) * arb.pi() / 648000,
        nowhere,
        shared_regions(
            2,
            0.3,
            {
                "every magnitude": (ANY, ANY, ANY),
                "parts within 60": (uniform(-60, 60),) * 3,
                "parts that cancel": _cancelling_angles,
            },
        ),
        [
            (0.0, 0.0, 0.0, 0.0),
            (1.0, -60.0, 0.0, 0.0),
            (inf, 1.0, 1.0, inf),
            (inf, -inf, 0.0, nan),
            (0.0, 0.0, nan, nan),
        ],
        [("float64", 1e308, 0.0, 0.0, 1.7453292519943295e306)],
        [Workload("radian(Y, Y', Y'')", ("Y", "Y", "Y"))],
        namesakes("radian", "scipy", "cupy.scipy"),
        half_sweeps=(),
        mpmath=lambda d, m, s: mpmath.radians(d + mpmath.mpf(m) / 60 + mpmath.mpf(s) / 3600),
        smooth_at=((0.0, 0.0, 0.0),),
    ),
    Spec(
        "sinc",
        xspecial.sinc,
        sinc,
        nowhere,
        [
            *shared_regions(
                4,
                0.3,
                {
                    "every magnitude": ANY,
                    "|x| < 10": uniform(-10, 10),
                    "beside integers": beside(INTEGERS),
                },
            ),
            *(
                Region(f"complex, {name}", 4, (sampler,), COMPLEX, 0.15)
                for name, sampler in [
                    ("every magnitude", plane(ANY, ANY)),
                    ("parts within 4", SINC_PLANE),
                    ("the whole range of moduli", plane(ANY, lambda *a: exponents(*a) / 3)),
                    ("beside the zeros", plane(beside(INTEGERS), either_sign(every_ulp(0, 1)))),
                ]
            ),
        ],
        [
            (0.0, 1.0),
            (-0.0, 1.0),
            (1.0, 0.0),
            (-2.0, 0.0),
            (inf, 0.0),
            (-inf, 0.0),
            (nan, nan),
            (complex(inf, 0), 0j),
            (complex(1, inf), complex(nan, nan)),
        ],
        [],
        [Workload("sinc(Y)", ("Y",), (2, 2)), Workload("sinc(Z)", ("Z",), (2, 2))],
        namesakes("sinc", "scipy", "torch", "jax.numpy", "cupy"),
        half_sweeps=(),
        mpmath=mpmath.sincpi,
        smooth_at=((0.01,), (-0.4 + 1.2j,)),
        slopes=(lambda z: sinc(z, 1),),
        slope_least=lambda z: _sinc_amplitude(1, z),
    ),
    private_spec(
        "sinc_partial",
        lambda n, z: sinc(z, n),
        nowhere,
        [
            Region(
                f"{name}, in ULP of the amplitude",
                64,
                (orders(2, 32), sampler),
                dtypes,
                0.04,
                lambda n, z: np.pi ** (n - 1.0) / np.maximum(abs(z), n),
            )
            for name, sampler, dtypes in [
                ("|x| < 15", uniform(-15, 15), REAL),
                ("parts within 4", SINC_PLANE, COMPLEX),
            ]
        ],
        [(1, inf, 0.0), (2, nan, nan)],
    ),
]
