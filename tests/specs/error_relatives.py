"""erfi, Dawson's integral, the Fresnel integrals and Voigt's profile."""

import math
from dataclasses import replace
from functools import partial
from math import inf, nan

import mpmath
import numpy as np
from flint import acb, arb

import xspecial

from ..oracle import envelope
from . import error
from .error import NAN, complex_regions, mirrored, with_orders, wofz
from .exponential import ANY
from .partials import orders_of
from .sampling import beside, either_sign, every_ulp, one_of, plane, ring, spread, uniform
from .spec import (
    COMPLEX,
    OneResult,
    Region,
    Spec,
    Workload,
    ball,
    namesakes,
    nowhere,
    private_spec,
    shared_regions,
)

ODD = [(0.0, 0.0), (-0.0, -0.0), (nan, nan), (NAN, NAN), *mirrored((0.0, 0.0, 0.0, 0.0))]
REAL_REGIONS = shared_regions(4, 0.5, dict(error.SAMPLERS))


def _thinned(regions, share=0.08):
    return [replace(region, share=share) for region in regions]


def _is_outside_the_disc(z):
    return abs(z / 2) > 0.5


def erfi(z):
    value = acb(error.erf(complex(-z.imag, z.real))) * -1j
    return value if isinstance(z, complex) else value.real


def erfi_slope(z):
    return error.gaussian(acb(z)) * 2 / arb.pi().sqrt()


def dawsn(z, order=0):
    if z.imag < 0:
        return (-1) ** (order + 1) * dawsn(-z, order)
    if abs(z.real) + abs(z.imag) < 1:
        before, value = -0.5, ball(z) * (-(ball(z) ** 2)).hypgeom_1f1(1, 1.5)
        for k in range(order):
            before, value = value, -2 * (z * value + max(k, 1) * before)
        return value
    gaussian = error.gaussian(1j * acb(z), order) * 1j**order
    return (gaussian - wofz(z, order)) * acb(0, arb.pi().sqrt() / 2)


def _wofz_above(order, z):
    """Outside a disc, Dawson's integral is a difference. This is the size of its bounded term."""
    size = envelope(lambda n, t: wofz(complex(t.real, abs(t.imag)), n) * arb.pi().sqrt() / 2)
    return size(np.broadcast_to(order, z.shape), z) * (abs(z / 2) > 0.25)


def fresnel_slope(which, z):
    phase = acb(z) ** 2 / 2
    if abs(phase.imag) > 2000:  # any growth as far out of range serves
        phase = acb(phase.real, 2000 if phase.imag > 0 else -2000)
    return phase.cos_pi() if which else phase.sin_pi()


def fresnel(which, z):
    x, y = z.real, z.imag
    if max(abs(x), abs(y)) < 40:
        return ball(z).fresnel_c() if which else ball(z).fresnel_s()
    if abs(y) > abs(x):
        return fresnel(which, complex(y, -x)) * (1j if which else -1j)
    if x < 0:
        return -fresnel(which, -z)
    # The auxiliary functions' asymptotic series (DLMF 7.12.2, 7.12.3).
    u, f, g = 1 / (arb.pi() * acb(z) ** 2), 1, 1
    for m in range(8, 0, -1):
        f = 1 - f * u * u * ((4 * m - 1) * (4 * m - 3))
        g = 1 - g * u * u * ((4 * m + 1) * (4 * m - 1))
    sine, cosine = fresnel_slope(0, z), fresnel_slope(1, z)
    return 0.5 + (f * sine - g * u * cosine if which else -f * cosine - g * u * sine) * u * z


def _beside_the_axes(rng, dtype, count):
    """Where exp(pi x y) is in range however large x is. The zeros are there too."""
    x = np.exp2(np.finfo(dtype).maxexp * rng.random(count) ** 4 * 0.999)
    y = np.exp2(rng.uniform(-20, 0, count) ** 3 / 400) * np.finfo(dtype).maxexp / 4 / x
    y *= rng.choice([-1, 1], count)
    return ((x + 1j * y) * rng.choice([1, 1j, -1, -1j], count)).astype(dtype)


FRESNEL_REGIONS = [
    *shared_regions(
        4,
        0.3,
        {
            "every magnitude": ANY,
            "|x| < 2.5": uniform(-2.5, 2.5),
            "|x| < 10": uniform(-10, 10),
            "1 < |x| < 2^60": either_sign(every_ulp(1, 2.0**60)),
        },
    ),
    *(
        Region(f"complex, {name}", 16, (sampler,), COMPLEX, 0.08)
        for name, sampler in {
            "every magnitude": plane(ANY, ANY),
            "parts within 2": plane(uniform(-2, 2), uniform(-2, 2)),
            "0.1 < |z| < 30": ring(spread(0.1, 30)),
            "beside the axes": _beside_the_axes,
        }.items()
    ),
]


def _fresnel_specs(which, known):
    note, least = ", in ULP of 1/2 at least for |z| > 1", lambda z: 0.5 * _is_outside_the_disc(z)
    workloads = [
        Workload("fresnel(-10..10)", ("-10..10",), (6, 5)),
        Workload("fresnel(Z)", ("Z",), (1, 1), ("scipy",)),
    ]
    yield Spec(
        f"fresnel[{which}]",
        OneResult(xspecial.fresnel, which, 2),
        partial(fresnel, which),
        nowhere,
        [
            replace(r, name=r.name + note, least=least) if r.dtypes == COMPLEX else r
            for r in FRESNEL_REGIONS
        ],
        [*ODD, (inf, 0.5), (-inf, -0.5), *mirrored((inf, 0.0, 0.5, 0.0), (inf, 1, nan, nan))],
        known,
        [] if which else workloads,
        {k: OneResult(f, which, 2) for k, f in namesakes("fresnel", "scipy", "jax.scipy").items()},
        half_sweeps=(),
        mpmath=mpmath.fresnelc if which else mpmath.fresnels,
        smooth_at=((0.75,), (1.5 - 0.25j,)),
        slopes=(None,),
    )
    yield private_spec(
        f"fresnel_slope[{which}]",
        partial(fresnel_slope, which),
        nowhere,
        [replace(r, bound=4 * r.bound, share=r.share / 2) for r in FRESNEL_REGIONS],
        [(0.0, float(which)), (inf, nan), (nan, nan)],
    )


def _complex_profile(order, x, sigma, gamma):
    """Return a derivative in x of the function whose real part is the profile."""
    z = acb(x, gamma)
    if not abs(z) > 90 * arb(sigma):
        unit = sigma * arb(2).sqrt()
        z = z / unit
        before, value = -1 / arb.pi().sqrt(), (z * -1j).erfc() * (-z * z).exp()
        for k in range(order):
            before, value = value, 2 * (z * -1j * value + max(k, 1) * before)
        return value * (-1j) ** order / unit ** (order + 1) / arb.pi().sqrt()
    # The normal's moments times the Cauchy density's derivatives. What this omits underflows.
    total, step = 1, (sigma / z) ** 2
    for k in range(14, 0, -1):
        total = 1 + total * step * ((order + 2 * k) * (order + 2 * k - 1)) / (2 * k)
    return total * math.factorial(order) * 1j / (-z) ** order / z / arb.pi()


def _complex_partial(order, x, sigma, gamma):
    in_x, in_sigma, in_gamma = ((order >> 16 * k) % 2**16 for k in range(3))
    n = in_x + in_gamma + 2 * in_sigma
    value = _complex_profile(n, x, sigma, gamma) * arb(sigma) ** in_sigma
    if in_sigma == 2:
        value += _complex_profile(n - 2, x, sigma, gamma)
    return value * 1j**in_gamma


def voigt_partial(order, *operands):
    return _complex_partial(order, *operands).real


IN_X, IN_SIGMA, IN_GAMMA = 1, 2**16, 2**32
voigt_profile = partial(voigt_partial, 0)


def _usual_slope_in_sigma(x, sigma, gamma):
    squares = sum(arb(t) ** 2 for t in (x, sigma, gamma))
    return voigt_profile(x, sigma, gamma) * sigma / squares


def _in_units_of_any_sigma(rng, dtype, count):
    sigma = every_ulp(0, np.finfo(dtype).max / 100)(rng, dtype, count)
    gamma = np.exp2(rng.uniform(0, 1, count) ** 4 * -np.finfo(dtype).maxexp + 4)
    return (sigma * rng.uniform(-60, 60, count)).astype(dtype), sigma, (sigma * gamma).astype(dtype)


def _mpmath_voigt(x, sigma, gamma):
    z = (gamma - 1j * x) / (sigma * mpmath.sqrt(2))
    return (mpmath.exp(z * z) * mpmath.erfc(z)).real / (sigma * mpmath.sqrt(2 * mpmath.pi))


USUAL_LINES = uniform(-10, 10), spread(0.3, 3), spread(0.1, 3)
VOIGT = Spec(
    "voigt_profile",
    xspecial.voigt_profile,
    voigt_profile,
    lambda x, sigma, gamma: (sigma == 0) & (gamma == 0),
    [
        Region("|x| < 10, 0.3 < sigma < 3, 0.1 < gamma < 3", 8, USUAL_LINES, share=0.3),
        *shared_regions(
            16,
            0.08,
            {
                "wings of narrow lines": (uniform(-40, 40), uniform(1, 2), spread(1e-30, 0.1)),
                "no Cauchy part": (uniform(-40, 40), uniform(1, 2), one_of([0])),
                "no Cauchy part, any sigma": (ANY, every_ulp(0), one_of([0])),
                "no normal part": (ANY, one_of([0]), every_ulp(0)),
                "beside the centre": (spread(1e-30, 1), uniform(1, 2), spread(1e-3, 30)),
                "0.1 < x, gamma < 1e12": (spread(0.1, 1e12), uniform(1, 2), spread(0.1, 1e12)),
                "any sigma, |x| < 60 sigma": (_in_units_of_any_sigma,),
                "every magnitude": (ANY, every_ulp(0), every_ulp(0)),
            },
        ),
    ],
    [
        *[(0.0, 0.0, 0.0, inf), (1.0, 0.0, 0.0, 0.0), (inf, 1.0, 1.0, 0.0), (1.0, inf, 1.0, 0.0)],
        *[(1.0, 1.0, inf, 0.0), (1.0, -1.0, 1.0, nan), (1.0, 1.0, -1.0, nan), (nan, inf, 0.0, nan)],
    ],
    [
        ("float64", 1.0, 0.0, 2.0, 0.12732395447351627),
        ("float64", 5e-324, 0.0, 0.0, 0.0),
        ("float64", 1.0, 2.0, 0.0, 0.17603266338214973),
    ],
    [Workload("voigt_profile(-10..10, 0.3:3, 0.1:3)", ("-10..10", "0.3:3", "0.1:3"), (6, 4))],
    namesakes("voigt_profile", "scipy"),
    half_sweeps=(),
    mpmath=_mpmath_voigt,
    smooth_at=((-0.5, 1.25, 0.75),),
    slopes=tuple(partial(voigt_partial, order) for order in (IN_X, IN_SIGMA, IN_GAMMA)),
    slope_least=(None, envelope(_usual_slope_in_sigma), envelope(partial(voigt_partial, IN_X))),
)

HIGHER = orders_of(2, 4, IN_X + IN_SIGMA, 2 * IN_SIGMA, IN_SIGMA + 2 * IN_GAMMA, 2 + IN_GAMMA)
SPECS = [
    Spec(
        "erfi",
        xspecial.erfi,
        erfi,
        nowhere,
        REAL_REGIONS
        + _thinned(complex_regions(16, _is_outside_the_disc, ", in ULP of 1 at least for |z| > 1")),
        [*ODD, (inf, inf), (-inf, -inf), *mirrored((0.0, inf, 0.0, 1), (inf, 0.0, inf, 0.0))],
        [],
        [Workload("erfi(-5..5)", ("-5..5",), (8, 5)), Workload("erfi(Z)", ("Z",), (1, 1))],
        namesakes("erfi", "scipy"),
        half_sweeps=(),
        mpmath=mpmath.erfi,
        smooth_at=((0.9,), (-0.4 + 1.2j,)),
        slopes=(None,),
    ),
    private_spec(
        "erfi_slope",
        erfi_slope,
        nowhere,
        _thinned([replace(r, bound=16) for r in REAL_REGIONS] + complex_regions(64), 0.05),
        [(inf, inf), (-inf, inf), (nan, nan)],
    ),
    Spec(
        "dawsn",
        xspecial.dawsn,
        dawsn,
        nowhere,
        REAL_REGIONS
        + shared_regions(4, 0.1, {"beside joins": beside(one_of([0.625, 1.25, 2, 3.25, 6, 8]))})
        + _thinned(
            complex_regions(16, partial(_wofz_above, 0), ", in ULP of wofz at least for |z| > 1/2")
        ),
        [*ODD, (inf, 0.0), (-inf, -0.0), *mirrored((0.0, inf, 0.0, inf))],
        [("float64", 3.25, 0.162570914560687), ("float64", 6.25, 0.08106609406101173)],
        [
            Workload("dawsn(-10..10)", ("-10..10",), (2, 1.5)),
            Workload("dawsn(Z)", ("Z",), (1, 1), ("scipy",)),
        ],
        namesakes("dawsn", "scipy", "jax.scipy"),
        half_sweeps=(),
        mpmath=lambda z: z * mpmath.hyp1f1(1, 1.5, -z * z),
        smooth_at=((0.4,), (-1.2 + 0.4j,)),
        slopes=(partial(dawsn, order=1),),
        slope_least=partial(_wofz_above, 1),
    ),
    private_spec(
        "dawsn_partial",
        lambda n, z: dawsn(z, n),
        nowhere,
        with_orders(
            [
                replace(r, bound=64, least=_wofz_above, name=f"{r.name}, in ULP of that of wofz")
                for r in _thinned(REAL_REGIONS + complex_regions(64), 0.05)
            ],
            4,
        ),
        [(1, 0.0, 1.0), (3, 0.0, -4.0), (1, nan, nan)],
    ),
    *_fresnel_specs(
        0,
        [
            ("complex128", -2.500001 + 0j, -0.6191813731325324 + 0j),
            ("complex128", -6 + 0j, -0.4469607612369303 + 0j),
        ],
    ),
    *_fresnel_specs(1, [("complex128", -2.500001 + 0j, -0.4574120857637472 + 0j)]),
    VOIGT,
    private_spec(
        "voigt_profile_partial",
        voigt_partial,
        nowhere,
        [
            Region(
                "higher orders, in ULP of the complex profile's",
                128,
                (HIGHER, *USUAL_LINES),
                share=0.1,
                least=envelope(_complex_partial),
            )
        ],
        [(IN_X, 0.0, 0.0, 0.0, nan), (IN_X, 0.0, 1.0, 1.0, -0.0), (IN_GAMMA, inf, 1.0, 1.0, 0.0)],
    ),
]
