"""The exponential, trigonometric and hyperbolic integrals, and Spence's function."""

from dataclasses import replace
from functools import partial
from math import inf, nan, pi

import mpmath
import numpy as np
from flint import arb

import xspecial

from ..oracle import envelope
from . import integrals_oracles as oracles
from .error import NAN, mirrored
from .exponential import ANY, range_ends
from .partials import X, Y, by_differences, orders_of
from .sampling import (
    around,
    beside,
    either_sign,
    every_ulp,
    one_of,
    plane,
    ring,
    spread,
    uniform,
    whole,
)
from .spec import (
    COMPLEX,
    OneResult,
    Region,
    Spec,
    Workload,
    namesakes,
    nowhere,
    private_spec,
    shared_regions,
)

IN_ENVELOPE = ", in ULP of the envelope"
POSITIVE = every_ulp(0)
ORDERS = orders_of(2, 3, 4, 5, 9, 20, 51)
SICI_DOMAINS = {
    "every magnitude": ANY,
    "|x| < 5": uniform(-5, 5),
    "|x| < 50": uniform(-50, 50),
    "2^-30 < |x| < 2^40": either_sign(every_ulp(2.0**-30, 2.0**40)),
    "beside 2, and the first zeros of Ci": beside(
        one_of([2, 0.6165054856207163, 3.38418042255119])
    ),
}
EXPONENTIAL_DOMAINS = {
    "every magnitude": ANY,
    "|x| < 3": uniform(-3, 3),
    "0.01 < |x| < 100": either_sign(spread(0.01, 100)),
    "the ends of the range": range_ends,
    "beside 1, 2, and the zeros of Ei and Chi": beside(
        one_of([1, 2, 0.3725074107813666, 0.5238225713898644])
    ),
}


def _beside_the_axes(rng, dtype, count):
    small = either_sign(every_ulp(2.0**-40, 1))
    z = plane(either_sign(spread(0.1, 800)), small)(rng, dtype, count)
    return np.where(rng.random(count) < 0.2, z.real, z) * rng.choice([1, 1j], count).astype(dtype)


PLANE = {
    "every magnitude": plane(ANY, ANY),
    "parts within 3": plane(uniform(-3, 3), uniform(-3, 3)),
    "0.1 < |z| < 50": ring(spread(0.1, 50)),
    "on and beside the axes": _beside_the_axes,
}


def _plane_regions(least=None, **more):
    note = IN_ENVELOPE * bool(least)
    return [
        Region(f"complex, {name}{note}", 16, (sampler,), COMPLEX, 0.1, least)
        for name, sampler in (PLANE | more).items()
    ]


def _envelope(function, slope):
    """The local wavenumber is 1, and 1 / |x| below 1."""
    return envelope(function, lambda *row: slope(*row) * min(abs(row[-1] / 2), 0.5) * 2)


def _at_zero(*operands):
    return operands[-1] == 0


def _higher_orders(kernel, slope, real_regions, special, singular=_at_zero):
    least = _envelope(slope, lambda order, x: slope(order + 1, x))
    regions = [
        Region(
            f"to order 51, {r.name.removesuffix(IN_ENVELOPE)}{IN_ENVELOPE}",
            64,
            (ORDERS, *r.samplers),
            r.dtypes,
            0.02,
            least,
        )
        for r in [*real_regions, *_plane_regions()]
    ]
    return private_spec(kernel, slope, singular, regions, [*special, (1, nan, nan), (2, nan, nan)])


def _pair_specs(name, which, special, known, limits, peers):
    """Return the specs of one result of sici or shichi, and of its derivatives."""
    is_circular = name == "sici"
    value = partial(oracles.circular if is_circular else oracles.hyperbolic, which)
    slope = oracles.circular_derivative if is_circular else oracles.hyperbolic_derivative
    slope = partial(slope, which)
    least = _envelope(value, partial(slope, 1))
    regions = shared_regions(4, 0.5, SICI_DOMAINS if is_circular else EXPONENTIAL_DOMAINS)
    if is_circular:
        scale = {"least": least} if which else {}
        regions = [replace(r, name=r.name + IN_ENVELOPE * which, share=1, **scale) for r in regions]
    reference = getattr(mpmath, (("shi", "chi"), ("si", "ci"))[is_circular][which])
    workloads = [
        Workload(f"{name}(50 U)", ("50 U",), (4, 3)),
        Workload(f"{name}(R)", ("R",), (5, 4), ("scipy",)),
    ]
    yield Spec(
        f"{name}[{which}]",
        OneResult(getattr(xspecial, name), which, 2),
        value,
        _at_zero if which else nowhere,
        regions + _plane_regions(least),
        [*special, (nan, nan), (NAN, NAN)],
        known,
        [] if which else workloads,
        {k: OneResult(peer, which, 2) for k, peer in namesakes(name, *peers).items()},
        half_sweeps=((...,),) * is_circular,
        mpmath=lambda x: reference(abs(x) if which and not mpmath.im(x) else x),
        smooth_at=((0.75,), (-2.5,), (30.0,)) if is_circular else ((-2.5,), (0.5 + 0.4j,)),
        slopes=(partial(slope, 1),),
        slope_least=_envelope(partial(slope, 1), partial(slope, 2)),
    )
    yield _higher_orders(f"{name}_partial[{which}]", slope, regions, limits)


def _sici_specs(*arguments):
    return _pair_specs("sici", *arguments, ("scipy", "jax.scipy", "cupy.scipy"))


def _shichi_specs(*arguments):
    return _pair_specs("shichi", *arguments, ("scipy", "cupy.scipy"))


def _absolute(sampler):
    return lambda *arguments: abs(sampler(*arguments))


def _off_the_real_domain(*operands):
    x = operands[-1]
    return (x == 0) | (np.isrealobj(x) & (x.real < 0))


def _either_sign_of_h(rng, count):
    return (either_sign(spread(0.01, 50))(rng, np.dtype(float), count),)


def _ring_of_spence(rng, count):
    return (ring(spread(0.1, 10))(rng, np.dtype(complex), count),)


ALL_PEERS = ("scipy", "jax.scipy", "cupy.scipy")
# JAX's exponential integrals are a hundred times slower than SciPy's, too slow to time.
TIMED_PEERS = ("scipy", "cupy.scipy")
EXP1_REGIONS = shared_regions(4, 0.5, {k: _absolute(s) for k, s in EXPONENTIAL_DOMAINS.items()})
EXP1 = Spec(
    "exp1",
    xspecial.exp1,
    oracles.exp1,
    _off_the_real_domain,
    EXP1_REGIONS + _plane_regions(),
    [
        *[(0.0, inf), (-0.0, inf), (inf, 0.0), (-1.0, nan), (-inf, nan), (nan, nan), (NAN, NAN)],
        *mirrored((0.0, 0.0, inf, -0.0), (inf, 0.0, 0.0, -0.0), (-inf, 0.0, -inf, -pi)),
        *mirrored((1, inf, 0.0, -0.0)),
    ],
    [("complex128", complex(-1, -0.0), -1.8951178163559368 + 3.141592653589793j)],
    [
        Workload("exp1(H)", ("H",), (30, 20), TIMED_PEERS),
        Workload("exp1(R)", ("R",), (5, 4), ("scipy",)),
    ],
    namesakes("exp1", *ALL_PEERS),
    half_sweeps=(),
    mpmath=mpmath.e1,
    smooth_at=((0.75,), (-2 + 3j,)),
    slopes=(partial(oracles.exp1_derivative, 1),),
)

EXPI_REGIONS = shared_regions(4, 0.5, EXPONENTIAL_DOMAINS)
EXPI = Spec(
    "expi",
    xspecial.expi,
    oracles.expi,
    _at_zero,
    EXPI_REGIONS + _plane_regions(_envelope(oracles.expi, partial(oracles.expi_derivative, 1))),
    [
        *[(0.0, -inf), (-0.0, -inf), (inf, inf), (-inf, -0.0), (nan, nan), (NAN, NAN)],
        *mirrored((0.0, 0.0, -inf, 0.0), (inf, 0.0, inf, 0.0), (1, inf, -0.0, pi)),
    ],
    [("float64", -0.5, -0.5597735947761608)],
    [
        Workload("expi(±H)", (_either_sign_of_h,), (30, 20), TIMED_PEERS),
        Workload("expi(R)", ("R",), (5, 4), ("scipy",)),
    ],
    namesakes("expi", *ALL_PEERS),
    half_sweeps=(),
    mpmath=mpmath.ei,
    smooth_at=((0.75,), (4 - 1j,)),
    slopes=(partial(oracles.expi_derivative, 1),),
)


def _finite_for_low_orders(rng, dtype, count):
    """The result is in range only while x is near -n / e."""
    s = spread(10, 2.0 ** (np.finfo(dtype).nmant - 2))(rng, dtype, count).astype(float)
    growth = np.clip(rng.uniform(-0.7, 0.7, count) * np.finfo(dtype).maxexp / s, -5, 5)
    return (-s).astype(dtype), (s * np.exp(growth - 1)).astype(dtype)


def _expn_partial(order, n, x):
    in_x, in_n = divmod(order, Y)

    def shifted(p):
        return (-1) ** in_x * oracles.expn(arb(p) - in_x, x)

    return by_differences(shifted)(1, arb(n)) if in_n else shifted(n)


EXPN_REGIONS = shared_regions(
    8,
    0.08,
    {
        "whole n to 10, 0.01 < x < 50": (whole(uniform(0, 11)), spread(0.01, 50)),
        "-5 < n < 25, x < 3": (uniform(-5, 25), uniform(0, 3)),
        "n beside whole numbers": (beside(whole(uniform(-3, 6))), spread(1e-3, 4)),
        "|n| < 4, x > 0": (uniform(-4, 4), POSITIVE),
        "|n| < 300, x < 800": (uniform(-300, 300), spread(0.1, 800)),
        "n far below 0, finite results": (_finite_for_low_orders,),
        "every magnitude": (ANY, POSITIVE),
    },
)
EXPN = Spec(
    "expn",
    xspecial.expn,
    oracles.expn,
    _off_the_real_domain,
    EXPN_REGIONS,
    [
        *[(2.0, inf, 0.0), (3.0, 0.0, 0.5), (1.0, 0.0, inf), (-2.0, -0.0, inf), (2.0, -1.0, nan)],
        *[(inf, 1.0, 0.0), (inf, 0.0, 0.0), (-inf, 1.0, inf), (-inf, inf, nan)],
        *[(nan, 0.0, nan), (1.0, nan, nan)],
    ],
    [("float64", 2.000001, 3.2, 0.008336626472561264), ("float64", 2, 3.2, 0.008336627980449061)],
    [Workload("expn(1...10, H)", ("1...10", "H"), (3, 2), TIMED_PEERS)],
    namesakes("expn", *ALL_PEERS),
    half_sweeps=(),
    mpmath=mpmath.expint,
    smooth_at=((2.0, 0.75),),
    slopes=(partial(_expn_partial, X), partial(_expn_partial, Y)),
)

SPENCE_REGIONS = shared_regions(
    4,
    0.3,
    {
        "every magnitude": POSITIVE,
        "x < 1": uniform(0, 1),
        "x < 10": uniform(0, 10),
        "beside 1/4, 1 and 4": beside(one_of([0.25, 1, 4])),
    },
)
SPENCE = Spec(
    "spence",
    xspecial.spence,
    oracles.spence,
    _off_the_real_domain,
    SPENCE_REGIONS + _plane_regions(**{"around 0 and 1": around(one_of([0, 1]))}),
    [
        *[(0.0, pi**2 / 6), (1.0, 0.0), (inf, -inf), (-1.0, nan), (nan, nan), (NAN, NAN)],
        *mirrored((0.0, 0.0, pi**2 / 6, -0.0), (inf, 0.0, -inf, -0.0)),
    ],
    [],
    [
        Workload("spence(0..10)", ("0..10",), (4, 3)),
        Workload("spence(ring 0.1:10)", (_ring_of_spence,), (5, 4), ("scipy",)),
    ],
    namesakes("spence", "scipy", "jax.scipy"),
    half_sweeps=(),
    mpmath=lambda z: mpmath.polylog(2, 1 - z),
    smooth_at=((1.0,), (0.75 + 0.5j,)),
    slopes=(partial(oracles.spence_derivative, 1),),
)

SPECS = [
    *_sici_specs(
        0,
        [
            *[(0.0, 0.0), (-0.0, -0.0), (inf, pi / 2), (-inf, -pi / 2)],
            *mirrored((0.0, 0.0, 0.0, 0.0), (-inf, 0.0, -pi / 2, 0.0), (0.0, inf, 0.0, inf)),
        ],
        [("float64", 100.0, 1.5622254668890563)],
        [(1, 0.0, 1.0), (3, 0.0, -1 / 3), (1, inf, 0.0), (2, inf, 0.0)],
    ),
    *_sici_specs(
        1,
        [
            *[(0.0, -inf), (-0.0, -inf), (inf, 0.0), (-inf, 0.0)],
            *mirrored((0.0, 0.0, -inf, 0.0), (0.0, inf, inf, pi / 2)),
        ],
        [("float64", 2e9, 4.573552292234931e-10)],
        [(1, 0.0, inf), (1, -0.0, -inf), (2, 0.0, -inf), (1, inf, 0.0), (2, inf, 0.0)],
    ),
    *_shichi_specs(
        0,
        [(0.0, 0.0), (-0.0, -0.0), (inf, inf), (-inf, -inf), *mirrored((0.0, inf, 0.0, pi / 2))],
        [],
        [(1, 0.0, 1.0), (3, 0.0, 1 / 3), (1, -inf, inf), (2, -inf, -inf)],
    ),
    *_shichi_specs(
        1,
        [(0.0, -inf), (-0.0, -inf), (inf, inf), (-inf, inf), *mirrored((-inf, 0.0, inf, pi))],
        [],
        [(1, 0.0, inf), (1, -0.0, -inf), (2, 0.0, -inf), (1, -inf, -inf)],
    ),
    EXP1,
    _higher_orders(
        "exp1_partial",
        oracles.exp1_derivative,
        EXP1_REGIONS,
        [(1, 0.0, -inf), (2, 0.0, inf), (1, inf, -0.0), (1, -1.0, nan)],
    ),
    EXPI,
    _higher_orders(
        "expi_partial",
        oracles.expi_derivative,
        EXPI_REGIONS,
        [(1, 0.0, inf), (1, -0.0, -inf), (2, 0.0, -inf), (1, inf, inf), (2, inf, inf)],
    ),
    EXPN,
    private_spec(
        "expn_partial",
        _expn_partial,
        _off_the_real_domain,
        [
            Region(r.name, 32, (orders_of(2 * Y, 9 * Y, X + Y, X + 3 * Y), *r.samplers), share=0.02)
            for r in EXPN_REGIONS[:5]
        ],
        [(X, 3.0, 0.0, -0.25), (Y, 3.0, 0.0, -1.0), (Y, 2.0, 0.0, -inf), (X, 2.0, inf, -0.0)],
    ),
    SPENCE,
    _higher_orders(
        "spence_partial",
        oracles.spence_derivative,
        SPENCE_REGIONS,
        [(1, 1.0, -1.0), (2, 1.0, 0.5), (1, 0.0, -inf), (2, 0.0, inf), (1, inf, -0.0)],
    ),
]
