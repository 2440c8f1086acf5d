"""Lambert's W and Wright's omega."""

import math
from dataclasses import replace
from math import e, inf, nan, pi

import mpmath
import numpy as np
from flint import acb, arb

import xspecial

from .error import NAN, mirrored
from .exponential import ANY, range_ends, tame
from .sampling import around, beside, either_sign, every_ulp, one_of, plane, ring, spread, uniform
from .spec import COMPLEX, Region, Spec, Workload, ball, namesakes, nowhere, private_spec


def lambertw(z, k):
    if math.copysign(1, z.imag) < 0:
        return lambertw(z.conjugate(), -k).conjugate()
    return acb(z).lambertw(k)


def wrightomega(z):
    if z.real < -1000 and abs(z.imag) <= pi:
        return tame(z).exp()
    if max(abs(z.real), abs(z.imag)) > 1000:
        w = ball(z)
        for _ in range(12):  # each gains ten bits
            w = z - w.log()
        return w
    if not isinstance(z, complex):
        return arb(z).exp().lambertw()
    branch = int((z.imag / (2 * arb.pi()) + 0.5).mid().floor().unique_fmpz())
    return acb(z).exp().lambertw(branch)


def _branches(*values):
    return lambda rng, dtype, count: rng.choice(values, count)


def _any_branch(rng, dtype, count):
    return np.exp2(rng.uniform(0, 53, count)).astype(np.int64) * rng.choice([-1, 1], count)


PRINCIPAL, NEAR = _branches(0), _branches(-2, -1, -1, 0, 0, 0, 1, 1, 3)
SMALL = either_sign(every_ulp(0, 0.1))
BRANCH_POINT = one_of([-1 / e])
LAMBERT_REGIONS = [
    Region("0.01 < x < 1000", 4, (spread(0.01, 1000), PRINCIPAL), share=0.3),
    Region("x > -1/e", 4, (every_ulp(-1 / e), PRINCIPAL), share=0.2),
    Region("-1/e < x < 0, k = -1", 4, (every_ulp(-1 / e, 0), _branches(-1)), share=0.2),
    Region("|x| < 1/2, k = 0 or -1", 4, (uniform(-0.5, 0.5), _branches(0, -1)), share=0.3),
    Region("beside -1/e", 4, (beside(BRANCH_POINT), NEAR), share=0.1),
    Region("every magnitude, |k| <= 3", 4, (ANY, NEAR), share=0.1),
    *(
        Region(f"complex, {name}", 4, samplers, COMPLEX, 0.1)
        for name, samplers in {
            "0.01 < |z| < 1000": (ring(spread(0.01, 1000)), NEAR),
            "parts within 1": (plane(uniform(-1, 1), uniform(-1, 1)), NEAR),
            "around -1/e": (around(BRANCH_POINT), NEAR),
            "beside the cuts": (plane(uniform(-1, 0.1), SMALL), NEAR),
            "on the cuts": (plane(uniform(-1, 0.1), one_of([0.0, -0.0])), NEAR),
            "every magnitude": (plane(ANY, ANY), NEAR),
            "every branch": (ring(spread(1e-30, 1e30)), _any_branch),
        }.items()
    ),
]
OMEGA_REGIONS = [
    Region("-10 < x < 30", 4, (uniform(-10, 30),), share=0.3),
    Region("|x| < 200", 4, (uniform(-200, 200),), share=0.1),
    Region("where exp(x) leaves the range", 4, (range_ends,), share=0.1),
    Region("every magnitude", 4, (ANY,), share=0.2),
    *(
        Region(f"complex, {name}", 4, (sampler,), COMPLEX, 0.1)
        for name, sampler in {
            "parts within 8": plane(uniform(-8, 8), uniform(-8, 8)),
            "1 < |z| < 10,000": ring(spread(1, 1e4)),
            "around the branch points": around(one_of([complex(-1, pi), complex(-1, -pi)])),
            "beside the rays": plane(uniform(-80, 1), beside(one_of([pi, -pi]))),
            "between the rays": plane(uniform(-760, 0), uniform(-pi, pi)),
            "every magnitude": plane(ANY, ANY),
        }.items()
    ),
]


def _slope_specs(name, oracles, singular, regions, specials):
    """Return the specs of the slope and of 1 / (1 + w), which make the higher derivatives."""
    regions = [replace(region, bound=16, share=region.share / 3) for region in regions]
    return [
        private_spec(f"{name}_slope[{k}]", oracles[k], singular, regions, specials[k])
        for k in range(2)
    ]


def _ring(rng, count):
    return (ring(spread(0.01, 1000))(rng, np.dtype(complex), count),)


SPECS = [
    Spec(
        "lambertw",
        xspecial.lambertw,
        lambertw,
        lambda z, k: z == 0,
        LAMBERT_REGIONS,
        [
            *[(0.0, 0, 0j), (-0.0, 0, complex(-0.0, 0)), (0.0, -1, complex(-inf, 0))],
            *[(inf, 0, complex(inf, 0)), (-inf, 0, complex(inf, pi)), (nan, 0, NAN), (NAN, 1, NAN)],
            *[(0j, 0, 0j), (0j, 2, complex(-inf, 0)), (complex(0, -inf), 0, complex(inf, -pi / 2))],
            (complex(inf, 0), 1, complex(inf, 2 * pi)),
        ],
        [
            ("float64", -0.36787944117144233, 0, -1 + 8.220079714836618e-09j),
            ("float64", -0.36787944117144233, -1, -1 - 8.220079714836618e-09j),
            ("float64", -0.36787944117114235, 0, -0.9999987229707517 + 0j),
        ],
        [
            Workload("lambertw(0.01:1000)", ("0.01:1000", 0), (30, 20)),
            Workload("lambertw(-0.36..0, -1)", ("-0.36..0", -1), (30, 20)),
            Workload("lambertw(ring 0.01:1000)", (_ring, 0), (8, 6)),
        ],
        namesakes("lambertw", "scipy", "cupy.scipy"),
        half_sweeps=(),
        mpmath=mpmath.lambertw,
        smooth_at=((0.75, 0), (-0.4 + 1.2j, -1)),
        slopes=(None, None),
    ),
    *_slope_specs(
        "lambertw",
        [
            lambda z, k: (w := lambertw(z, k)) / (1 + w) / z,
            lambda z, k: 1 / (1 + lambertw(z, k)),
        ],
        lambda z, k: z == 0,
        LAMBERT_REGIONS,
        [[(0.0, 0, 1 + 0j), (inf, 0, 0j), (nan, 0, NAN)], [(0.0, 0, 1 + 0j), (inf, 0, 0j)]],
    ),
    Spec(
        "wrightomega",
        xspecial.wrightomega,
        wrightomega,
        nowhere,
        OMEGA_REGIONS,
        [
            *[(inf, inf), (-inf, 0.0), (nan, nan), (NAN, NAN)],
            *mirrored((inf, 1, inf, 1), (-inf, 1, 0.0, 0.0), (-inf, 2, -0.0, 0.0)),
            *mirrored((-inf, 4, -inf, 4), (1, inf, 1, inf)),
        ],
        [
            ("float64", 1e20, 1e20),
            ("float64", 1e200, 1e200),
            ("complex128", -8.98846567431105e307 * (1 + 1j), -8.98846567431105e307 * (1 + 1j)),
        ],
        [
            Workload("wrightomega(-10..30)", ("-10..30",), (8, 6)),
            Workload("wrightomega(R)", ("R",), (8, 6)),
        ],
        namesakes("wrightomega", "scipy"),
        half_sweeps=(),
        mpmath=lambda z: mpmath.lambertw(mpmath.exp(z)),
        smooth_at=((0.75,), (-0.4 + 1.2j,)),
        slopes=(None,),
    ),
    *_slope_specs(
        "wrightomega",
        [lambda z: (w := wrightomega(z)) / (1 + w), lambda z: 1 / (1 + wrightomega(z))],
        nowhere,
        OMEGA_REGIONS,
        [[(inf, 1.0), (-inf, 0.0), (nan, nan)], [(inf, 0.0), (-inf, 1.0)]],
    ),
]
