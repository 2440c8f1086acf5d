"""The zeta functions of Hurwitz and Riemann."""

import math
from dataclasses import replace
from math import inf, nan

import mpmath
import numpy as np
from flint import acb, arb

import xspecial

from . import polygamma_oracles as oracles
from .error import mirrored
from .partials import UP_TO_THREE, X, Y, off_the_negative_branch, orders_of, variable
from .polygamma import FAR_NEGATIVE, HALF_INTEGERS, MODERATE, POSITIVE
from .polygamma_oracles import at_pole
from .sampling import around, beside, either_sign, every_ulp, one_of, plane, spread, uniform, whole
from .spec import COMPLEX, Region, Spec, Workload, namesakes, private_spec, shared_regions


def _finite_large_exponents(rng, dtype, count):
    s = every_ulp(50, 2.0 ** np.finfo(dtype).nmant)(rng, dtype, count)
    return s, np.exp(rng.uniform(-80, 80, count) / s).astype(dtype)


def zeta_partial(order, s, q):
    in_q, in_s = divmod(order, Y)
    if q > 1 and s > 1 and (s - 1) * math.log2(q) > 1400 + 4 * math.log2(s):
        return arb(0, arb(2) ** -1300)
    if q < 0:
        return (-1) ** in_q * arb(s).rising(in_q) * oracles.hurwitz(s + in_q, q)
    exponent = variable(s, in_s)
    shifted = exponent + in_q
    if q > 2**40 * max(abs(s), 1):  # as in polygamma_oracles
        series = (-shifted * arb(q).log()).exp() * (q / (shifted - 1) + 0.5 + shifted / 12 / q)
    else:
        series = shifted.zeta(acb(q))
    return math.prod((-exponent - k for k in range(in_q)), start=series)[in_s] * math.factorial(
        in_s
    )


def hurwitz(s, q):
    return oracles.zeta(s, q) if s > 1 else zeta_partial(0, s, q)


def riemann(s):
    if isinstance(s, complex) and s.real > 16:  # Arb's time would grow with the imaginary part
        return sum(acb(n) ** -acb(s) for n in range(1, 50))
    return acb(s).zeta() if isinstance(s, complex) else oracles.riemann(s)


def zetac(s):
    if s > 60:
        return sum(arb(n) ** -min(s, 4000) for n in range(2, 9))
    return arb(s).zeta() - 1


def riemann_partial(order, s):
    if isinstance(s, complex):
        return variable(s, order).zeta()[order] * math.factorial(order)
    # Leaving out the constant first term keeps Arb from reflecting, which is slow beside 0.
    return variable(s, order).zeta(2 if -40 < s < 4 else 1)[order] * math.factorial(order)


def _beside_hurwitz_zeros(rng, dtype, count):
    """Those of Bernoulli's polynomials, which tend to the multiples of 1/4."""
    zeros = [(-1, 0.5 - 12**-0.5), (-1, 0.5 + 12**-0.5), (-3, 0.24033518882038593), (0, 0.5)]
    zeros += [(-2, 0.5), (-4, 1), (-14, 0.5), (-16, 1), (-41, 0.25), (-61, 0.75)]
    s, q = np.array(zeros)[rng.integers(0, len(zeros), count)].T.astype(dtype)
    return s, beside(lambda *_: q)(rng, dtype, count)


def _whole_exponent_tiny_q(rng, dtype, count):
    return whole(uniform(-20, 0))(rng, dtype, count), every_ulp(0, 0.1)(rng, dtype, count)


CONTINUED = {
    "-1 < s < 1, q < 20": (uniform(-1, 1), spread(0.01, 20)),
    "-12 < s < -1, q < 4": (uniform(-12, -1), uniform(0, 4)),
    "-40 < s < -12, q < 100": (uniform(-40, -12), spread(0.1, 100)),
    "-3 < s < 1, q > 0": (uniform(-3, 1), POSITIVE),
    "|s| < 1e-6, q < 100": (either_sign(spread(1e-30, 1e-6)), spread(0.01, 100)),
    "s beside 0, and just below 1": (lambda *a: 1 - abs(around(one_of([0, 1]))(*a)), uniform(0, 3)),
}
FAR_LEFT = uniform(-300, -40), spread(0.1, 150)
ZEROS_ON_THE_LINE = [0.5 + 14.134725141734695j, 0.5 - 21.022039638771556j, 0.5 + 98.83119421819369j]
PLANE = {
    "|Re s| < 5, 0 < Im s < 100": (16, 0.15, plane(uniform(-5, 5), uniform(0, 100))),
    "parts within 2": (32, 0.05, plane(uniform(-2, 2), uniform(-2, 2))),
    "the critical line to 65,536": (32, 0.01, plane(one_of([0.5]), spread(100, 2**16))),
    "|Re s| < 2, |Im s| < 10,000": (32, 0.01, plane(uniform(-2, 2), uniform(-1e4, 1e4))),
    "parts within 300": (32, 0.03, plane(uniform(-300, 300), uniform(-300, 300))),
    "around the pole and zeros": (32, 0.05, around(one_of([1, 0, -2, -40, *ZEROS_ON_THE_LINE]))),
    "beside whole numbers, by any small step": (
        32,
        0.03,
        plane(one_of([1, 1, 0, 2, -2, -3, -280]), every_ulp(-1, 1)),
    ),
}
PLANE_REGIONS = [
    Region(
        f"complex, {name}, in ULP of 1 at least", bound, (sampler,), COMPLEX, share, lambda *_: 1
    )
    for name, (bound, share, sampler) in PLANE.items()
]
INTEGER_EXPONENTS = whole(uniform(2, 30))
ZETA = Spec(
    "zeta",
    xspecial.zeta,
    hurwitz,
    lambda s, q: at_pole(q) | (s == 1),
    regions=[
        Region("s < 8, 2^-10 < q < 2^10", 8, (uniform(1, 8), MODERATE)),
        Region("s < 40, q < 40", 8, (uniform(1, 40), uniform(0, 40))),
        Region("s < 8, q > 0", 8, (uniform(1, 8), POSITIVE)),
        Region("s beside 1", 8, (lambda *a: 1 + every_ulp(2**-52, 0.1)(*a), POSITIVE)),
        Region("s < 200, q < 100", 8, (uniform(1, 200), uniform(0, 100)), share=0.5),
        Region("s large, finite results", 8, (_finite_large_exponents,), share=0.3),
        Region("every magnitude", 8, (every_ulp(1), POSITIVE), share=0.3),
        Region("integer s, 2^-10 < q < 2^10", 8, (INTEGER_EXPONENTS, MODERATE)),
        Region("integer s, -20 < q < 0", 8, (INTEGER_EXPONENTS, uniform(-20, 0))),
        Region("integer s, -2^52 < q < -1", 8, (INTEGER_EXPONENTS, FAR_NEGATIVE), share=0.5),
        Region(
            "integer s, beside half-integers",
            8,
            (whole(every_ulp(2, 3000)), HALF_INTEGERS),
            share=0.3,
        ),
        *shared_regions(8, 0.05, CONTINUED),
        Region("-300 < s < -40, q < 150", 8, FAR_LEFT, share=0.01),
        Region("|s| < 1, q = 1/2", 8, (every_ulp(-1, 1), one_of([0.5])), share=0.02),
        Region("s <= 0, beside zeros", 8, (_beside_hurwitz_zeros,), share=0.03),
        Region("integer s < 0, q < 0.1", 8, (_whole_exponent_tiny_q,), share=0.02),
    ],
    special=[
        (1.0, 2.0, inf),
        (0.0, 2.0, -1.5),
        (0.0, 0.5, 0.0),
        (-2.0, 0.5, 0.0),
        (-4.0, 1.0, 0.0),
        (-2048.0, 2.0, -1.0),
        (0.5, inf, -inf),
        (0.5, 0.0, nan),
        (-1.0, -0.5, nan),
        (-inf, 2.0, nan),
        (2.0, 0.0, inf),
        (3.0, -0.0, inf),
        (3.0, -4.0, inf),
        (2.5, -4.0, inf),
        (2.5, -4.5, nan),
        (2.0, inf, 0.0),
        (2.5, inf, 0.0),
        (2.0, -inf, nan),
        (nan, -inf, nan),
        (nan, 1.0, nan),
        (1.0, nan, nan),
        (inf, 1.0, 1.0),
        (inf, 2.0, 0.0),
        (inf, 0.5, inf),
        (inf, -0.5, nan),
    ],
    known=[
        ("float32", 5.0, -9.591836929321289, 74.58921813964844),
        ("float64", 5.0, -9.59183673, 74.58897854509345),
        ("float64", 5.0, -9.5, 2.4794171625391948e-05),
        ("float64", 2.0, -1e12 - 0.25, 19.739208802177718),
        ("float32", 100000.0, 1.0, 1.0),
        ("float64", 1e19, 40.0, 0.0),
        ("float32", 1e10, 30.0, 0.0),
        ("float32", 1.0000038146972656, 1.771210069682426e34, 262065.15625),
        ("float64", 0.5, 1.0, -1.4603545088095868),
        ("float64", -11.0, 0.5, -0.021082496875953906),
        ("float64", -201.0, 0.25, 2.888831165032338e155),
        ("float64", -9.0, 1.0, -0.007575757575757576),
    ],
    workloads=[Workload("zeta(4.1 + Y, P)", ("4.1 + Y", "P"), (2, 2))],
    peers=dict.fromkeys(
        ["scipy", "torch.special", "jax.scipy", "cupy.scipy"], lambda sp, s, q: sp.zeta(s, q)
    ),
    half_sweeps=((4.0, ...),),
    mpmath=mpmath.zeta,
    smooth_at=((2.5, 0.7), (3.0, 12.0), (-3.5, 0.7)),
    exempt=lambda s, q: ((s < 1) & (q <= 0)) | ((q < 0) & (s % 1 != 0)),
)


def _right_of_the_pole(rng, count):
    return (1 + spread(0.01, 30)(rng, np.dtype(float), count),)


def _high_and_right(rng, dtype, count):
    sigma = rng.uniform(17, 48, count)
    return (sigma + 1j * rng.uniform(-0.5, 0.5, count) * 2**sigma).astype(dtype)


def _in_the_strip(rng, count):
    return (rng.uniform(-5, 5, count) + 1j * rng.uniform(0, 100, count),)


RIEMANN_ZETA = Spec(
    "riemann_zeta",
    xspecial.zeta,
    riemann,
    lambda s: s == 1,
    regions=[
        Region("every magnitude", 8, (every_ulp(-(2.0**60)),)),
        Region("-3 < s < 70", 8, (uniform(-3, 70),)),
        Region("-1 < s < 2", 8, (uniform(-1, 2),)),
        Region("-280 < s < 0", 8, (uniform(-280, 0),)),
        Region("beside the pole", 8, (beside(one_of([1.0])),)),
        Region("beside zeros", 8, (beside(one_of(np.arange(-300.0, 0, 2))),)),
        *PLANE_REGIONS,
        Region("complex, Re s > 17, |Im s| < 2^(Re s - 1)", 32, (_high_and_right,), COMPLEX, 0.01),
    ],
    special=[
        (1.0, inf),
        (0.0, -0.5),
        (-0.0, -0.5),
        (-2.0, 0.0),
        (-2048.0, 0.0),
        (inf, 1.0),
        (-inf, nan),
        (nan, nan),
        *mirrored((1, 0.0, inf, 0.0), (0.0, 0.0, -0.5, 0.0), (-2, 0.0, 0.0, 0.0), (inf, 1, 1, 0.0)),
        *mirrored((0.5, 2**17, nan, nan), (-inf, 0.0, nan, nan), (nan, 0.0, nan, nan)),
    ],
    known=[
        ("float64", -1.0, -1 / 12),
        ("float64", -1.7e308, 0.0),
        (
            "complex128",
            0.7384965359955509 - 66.6142398421354j,
            0.5365014352325163 + 0.35081725113825424j,
        ),
        (
            "complex128",
            -0.14456304559992472 - 21.783747851715468j,
            0.1373304916093494 - 1.6091267223996006j,
        ),
    ],
    workloads=[
        Workload("zeta(P)", ("P",)),
        Workload("zeta(M)", ("M",)),
        Workload("zeta(1 + 0.01:30)", (_right_of_the_pole,), (6, 5)),
        Workload("zeta(-5..5 + 0..100 i)", (_in_the_strip,), (3, 3)),
    ],
    peers={"scipy": lambda sp, s: sp.zeta(s)},
    mpmath=mpmath.zeta,
    smooth_at=((2.5,), (0.0,), (-4.0,), (-7.3,), (-1.5 + 3j,)),
    exempt=lambda s: (abs(s.imag) > 2**16) | (np.iscomplexobj(s) & (s.real < -(2.0**100))),
)

ZETAC = Spec(
    "zetac",
    xspecial.zetac,
    zetac,
    lambda s: s == 1,
    regions=[
        Region("1 < s < 31", 4, (lambda *a: 1 + spread(0.01, 30)(*a),), share=0.3),
        *shared_regions(
            8,
            0.1,
            {
                "every magnitude": every_ulp(-(2.0**60)),
                "-30 < s < 2": uniform(-30, 2),
                "out to underflow": spread(20, 1100),
                "beside the pole and zeros": beside(
                    one_of([1, -18.0677507317503, -19.9923716543632, -22])
                ),
            },
        ),
    ],
    special=[(1.0, inf), (0.0, -1.5), (-2.0, -1.0), (inf, 0.0), (-inf, nan), (nan, nan)],
    known=[],
    workloads=[Workload("zetac(1 + 0.01:30)", (_right_of_the_pole,), (6, 5))],
    peers=namesakes("zetac", "scipy", "cupy.scipy"),
    half_sweeps=(),
    mpmath=lambda s: mpmath.zeta(s) - 1,
    smooth_at=((2.5,),),
    rule_of="riemann_zeta",
)

IN_S = orders_of(1, 2, 3, 4)
SPECS = [
    ZETA,
    RIEMANN_ZETA,
    ZETAC,
    private_spec(
        "zeta_partial",
        zeta_partial,
        lambda order, s, q: at_pole(q) | (s == 1) | (s == 0),  # the oracle has 0 / 0 there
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
            *(Region(name, 32, (UP_TO_THREE, *s), share=0.015) for name, s in CONTINUED.items()),
            Region("-300 < s < -40, q < 150", 32, (UP_TO_THREE, *FAR_LEFT), share=0.004),
        ],
        [
            (Y, 0.0, 2.0, -1.0),
            (X, 2.0, -0.5, nan),
            (Y, 2.5, -0.5, nan),
            (Y, 2.0, 0.0, -inf),
            (X, 1.0, 2.0, nan),
            (X, 2.0, inf, 0.0),
        ],
        exempt=lambda order, s, q: off_the_negative_branch(q, s, order % Y) | ((s < 1) & (q <= 0)),
    ),
    private_spec(
        "riemann_zeta_partial",
        riemann_partial,
        lambda order, s: s == 1,
        [
            Region("|s| < 2^-3", 32, (IN_S, every_ulp(-0.125, 0.125)), share=0.2),
            Region("-4 < s < 4", 32, (IN_S, uniform(-4, 4)), share=0.5),
            Region("-300 < s < 1200", 32, (IN_S, uniform(-300, 1200)), share=0.2),
            Region("-40 < s < 0", 32, (IN_S, uniform(-40, 0)), share=0.5),
            Region("beside integers", 32, (IN_S, beside(one_of(np.arange(-30.0, 3)))), share=0.3),
            *(
                replace(r, bound=4 * r.bound, samplers=(IN_S, *r.samplers), share=r.share / 5)
                for r in PLANE_REGIONS
            ),
        ],
        [(1, 1.0, nan), (1, -inf, nan), (1, inf, 0.0), (2, nan, nan)],
    ),
]
