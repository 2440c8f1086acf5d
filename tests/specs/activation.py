"""The activation functions, and logaddexp."""

from dataclasses import replace
from math import inf, nan

import mpmath
import numpy as np
from flint import acb, arb

import xspecial

from .exponential import ANY, GROWTH, complex_regions, exponents, mirrored, real_regions, tame
from .partials import SECOND_AND_THIRD, X, Y, higher_orders_spec
from .sampling import around, beside, either_sign, every_ulp, one_of, plane, uniform
from .spec import (
    COMPLEX,
    Region,
    Spec,
    Workload,
    ball,
    namesakes,
    nowhere,
    private_spec,
    shared_regions,
)


def expit(x):
    return 1 / (1 + (-tame(x)).exp())


def expit_slope(x):
    return (2 * (tame(x) / 2).cosh()) ** -2


def _in_order(a, b):
    return (a, b) if a.real >= b.real else (b, a)


def _exp_ratio(small, large):
    gap = ball(small) - ball(large)
    return (gap if gap.real > -4000 else gap - gap.real - 4000 if gap.imag else arb(-4000)).exp()


def logaddexp(a, b):
    large, small = _in_order(a, b)
    ratio = _exp_ratio(small, large)
    if not isinstance(a + b, complex):
        return large + ratio.log1p()
    if large.imag == 0:
        return large.real + ratio.log1p()
    return acb(large.real + ratio.log1p().real, (acb(0, large.imag).exp() * (1 + ratio)).arg())


def share(a, b):
    ratio = _exp_ratio(*_in_order(a, b)[::-1])
    return (1 if a.real >= b.real else ratio) / (1 + ratio)


def softplus(x):
    return logaddexp(x, 0.0)


def tanhshrink(x):
    if abs(x.real) + abs(x.imag) < 2**-60:
        return ball(x) ** 3 / 3 * (1 + arb(0, 2**-100))
    return x - tame(x).tanh()


def hardswish(x):
    return 0 if x.real <= -3 else ball(x) if x.real >= 3 else ball(x) * (ball(x) + 3) / 6


def hardswish_partial(order, x):
    middle = [(2 * ball(x) + 3) / 6, arb(1) / 3, 0][order - 1]
    return middle if abs(x.real) < 3 else int(x.real >= 3 and order == 1)


def _scaled(x, a):
    product = acb(x) * a
    return product if abs(product.real) < 4000 else acb(4000 * product.real.sgn(), product.imag)


def _zeros_of_tanhshrink():
    middles = (np.array([*range(1, 40), 1000, 10**5, 10**7]) + 0.5) * np.pi
    with mpmath.workdps(40):
        return [
            float(mpmath.findroot(lambda y: mpmath.sin(y) / y - mpmath.cos(y), m - 1 / m))
            for m in middles
        ]


REGIONS = real_regions(GROWTH) + complex_regions(8)
SLOPE_REGIONS = real_regions(GROWTH, 16) + complex_regions(32)
TINY = either_sign(every_ulp(0, 0.1))


def _peers(scipy=None, torch=None, jax=None):
    peers = {
        "scipy": scipy and (lambda special, x: getattr(special, scipy)(x)),
        "cupy.scipy": scipy and (lambda special, x: getattr(special, scipy)(x)),
        "torch": torch if callable(torch) else lambda t, x: getattr(t.nn.functional, torch)(x),
        "jax": jax if callable(jax) else lambda j, x: getattr(j.nn, jax)(x),
    }
    return {name: peer for name, peer in peers.items() if peer}


def _spec(name, oracle, reference, special, peers, complex_peers=("jax",), **more):
    fields = {
        "regions": REGIONS,
        "known": [],
        "slopes": (None,),
        "workloads": [
            Workload(f"{name}(Y)", ("Y",), more.pop("targets", (0.9, 0.9))),
            Workload(f"{name}(Z)", ("Z",), peers=complex_peers),
        ],
    }
    return Spec(
        name,
        getattr(xspecial, name),
        oracle,
        nowhere,
        special=[(nan, nan), *special],
        peers=peers,
        mpmath=reference,
        smooth_at=((0.7,), (-0.4 + 1.2j,)),
        **fields | more,
    )


def _summing_to_one(rng, dtype, count):
    p = rng.random(count)
    if dtype.kind == "c":
        p = p * np.exp(2j * np.pi * rng.random(count))
    return np.log(p).astype(dtype), np.log(1 - p).astype(dtype)


def _nearly_opposite(rng, dtype, count):
    z = plane(uniform(-3, 3), uniform(-9, 9))(rng, dtype, count)
    return z, around(lambda *_: z + 1j * np.pi)(rng, dtype, count)


def _larger_operand(a, b):
    return np.minimum(abs(np.where(a.real >= b.real, a, b).astype(complex)), 4)


def _pair_regions(bound, least=None):
    box, wide = plane(uniform(-4, 4), uniform(-9, 9)), plane(exponents, ANY)
    note = ", in ULP of the larger operand up to 4" * bool(least)
    return [
        *(
            Region(name + note, bound, samplers, dtypes, least=least)
            for dtypes, name, samplers in [
                (Region.dtypes, "every magnitude", (ANY, ANY)),
                (Region.dtypes, "within 4", (uniform(-4, 4), uniform(-4, 4))),
                (Region.dtypes, "beside the zeros", (_summing_to_one,)),
                (COMPLEX, "complex, parts within 9", (box, box)),
                (COMPLEX, "complex, every angle", (wide, wide)),
                (COMPLEX, "complex, beside the zeros", (_summing_to_one,)),
                (COMPLEX, "complex, where the terms cancel", (_nearly_opposite,)),
            ]
        ),
        Region("one operand just above 0", bound, (every_ulp(0, 0.1), exponents)),
    ]


def _stanh_regions(real_bound, complex_bound):
    scales = (one_of([0.67, -0.3, 1.0]), one_of([1.7159, -2.5]))
    box = plane(uniform(-3, 3), uniform(-3, 3))
    poles = plane(TINY, beside(one_of((np.arange(9) + 0.5) * np.pi / 0.67)))
    return [
        replace(region, samplers=(*region.samplers, *scales))
        for region in [
            *real_regions([*GROWTH, ("|x| < 1000", uniform(-1000, 1000))], real_bound),
            *complex_regions(complex_bound),
            Region("complex, beside the scaled poles", complex_bound, (poles,), COMPLEX),
        ]
    ] + [Region("complex scales", complex_bound, (box, box, box), COMPLEX)]


def _angle_overflows(x, a, *_):
    return np.isinf(abs(a.real * x.imag) + abs(a.imag * x.real))


def _extreme_scales(real_bound, complex_bound, *samplers):
    planes = tuple(plane(s, s) if s in (ANY, TINY) else plane(s, uniform(0, 0.1)) for s in samplers)
    return [
        Region("extreme scales", real_bound, samplers),
        Region("complex, extreme scales", complex_bound, planes, COMPLEX),
    ]


KINKS = beside(one_of([-3.0, -1.5, 3.0]))
HARDSWISH_REGIONS = [
    *real_regions([*GROWTH[:2], ("beside the kinks and the minimum", KINKS)]),
    *complex_regions(8)[:2],
    Region("complex, every imaginary part", 8, (plane(uniform(-3, 3), ANY),), COMPLEX),
    Region("complex, beside the kinks and the minimum", 8, (plane(KINKS, TINY),), COMPLEX),
]
ODD = [(0.0, 0.0), (-0.0, -0.0), (inf, inf), (-inf, -inf)]
SPECS = [
    _spec(
        "expit",
        expit,
        mpmath.sigmoid,
        [
            *[(0.0, 0.5), (inf, 1.0), (-inf, 0.0)],
            *mirrored((-inf, 0.0, 0.0, 0.0), (inf, inf, 1, 0.0), (-800, 1, 0.0, 0.0)),
        ],
        _peers("expit", lambda torch, x: torch.sigmoid(x), "sigmoid"),
        ("torch", "jax"),
        targets=(0.9, 1),
        known=[("complex64", -95 + 1j, 2.9833644305475355e-42 + 4.6453044092367686e-42j)],
    ),
    _spec(
        "log_expit",
        lambda x: -softplus(-x),
        lambda x: mpmath.log(mpmath.sigmoid(x)),
        [(inf, -0.0), (-inf, -inf), *mirrored((-inf, 0.0, -inf, 0.0))],
        _peers("log_expit", "logsigmoid", "log_sigmoid"),
        known=[("float32", 20.0, -2.06115369216775e-09)],
        slopes=(lambda x: expit(-x),),
    ),
    _spec(
        "softplus",
        softplus,
        lambda x: mpmath.log1p(mpmath.exp(x)),
        [(inf, inf), (-inf, 0.0), *mirrored((inf, 1, inf, 1), (-inf, inf, 0.0, 0.0))],
        {k: v for k, v in _peers("softplus", "softplus", "softplus").items() if "cupy" not in k},
    ),
    _spec(
        "silu",
        lambda x: x * expit(x) if x.real > -4000 else 0,
        lambda x: x * mpmath.sigmoid(x),
        [*ODD[:3], (-inf, -0.0), *mirrored((inf, 1, inf, 1), (-inf, 1, 0.0, 0.0))],
        _peers(None, "silu", "silu"),
        ("torch", "jax"),
    ),
    _spec(
        "tanhshrink",
        tanhshrink,
        lambda x: x - mpmath.tanh(x),
        [*ODD, *mirrored((inf, 1, inf, 1), (0.0, 0.0, 0.0, 0.0), odd=True)],
        _peers(None, "tanhshrink", lambda jax, x: x - jax.numpy.tanh(x)),
        ("torch", "jax"),
        regions=[
            *REGIONS,
            Region("|x| < 1.2", 4, (uniform(-1.2, 1.2),)),
            Region("complex, parts within 1.2", 8, (plane(*[uniform(-1.2, 1.2)] * 2),), COMPLEX),
            Region(
                "complex, beside tan y = y",
                8,
                (plane(TINY, beside(one_of(_zeros_of_tanhshrink))),),
                COMPLEX,
            ),
        ],
        slopes=(lambda x: tame(x).tanh() ** 2,),
    ),
    _spec(
        "hardswish",
        hardswish,
        lambda x: x * (x + 3) / 6,
        [*ODD[:3], (-inf, 0.0), (-3.0, 0.0), (3.0, 3.0), *mirrored((3, inf, 3, inf))],
        _peers(None, "hardswish", "hard_swish"),
        regions=HARDSWISH_REGIONS,
    ),
    Spec(
        "stanh",
        xspecial.stanh,
        lambda x, a, b: b * _scaled(x, a).tanh(),
        nowhere,
        _stanh_regions(4, 8) + _extreme_scales(4, 8, TINY, TINY, ANY),
        [(-0.0, 0.5, 2.0, -0.0), (inf, 0.5, 2.0, 2.0), (nan, 0.5, 2.0, nan)],
        [
            (
                "float64",
                -1.4901165597380295e-08,
                0.9999999793493519,
                1.999999433330596,
                -2.980232213528868e-08,
            ),
            ("complex128", -3e232 + 7e127j, 7e127 + 4e-320j, 2 + 0j, -2 + 0j),
        ],
        [Workload("stanh(Y)", ("Y",)), Workload("stanh(Z)", ("Z",))],
        dict.fromkeys(
            ("numpy", "torch", "jax.numpy", "cupy"), lambda xp, x: 1.7159 * xp.tanh(0.67 * x)
        ),
        half_sweeps=((..., 0.67, 1.7159),),
        mpmath=lambda x, a, b: b * mpmath.tanh(a * x),
        smooth_at=((0.3, 0.8, 1.5), (-0.4 + 0.2j, 2, 3)),
        exempt=_angle_overflows,
        slopes=(None,),
    ),
    Spec(
        "logaddexp",
        xspecial.logaddexp,
        logaddexp,
        nowhere,
        _pair_regions(8, _larger_operand),
        [
            *[(inf, inf, inf), (-inf, -inf, -inf), (inf, -inf, inf), (-inf, 2.0, 2.0)],
            *[(inf, nan, nan), (nan, inf, nan), (1.0, nan, nan), (nan, 1.0, nan)],
            (complex(-inf, 0), 2 + 1j, 2 + 1j),
            (complex(-inf, 0), complex(-inf, 0), complex(-inf, 0)),
            (complex(nan, 0), 2 + 1j, complex(nan, nan)),
        ],
        [("float64", 0.0, -40.0, 4.248354255291589e-18)],
        [
            Workload("logaddexp(Y, Y')", ("Y", "Y")),
            Workload("logaddexp(Z, W)", ("Z", "Z"), peers=("torch", "jax.numpy")),
        ],
        dict.fromkeys(("numpy", "torch", "jax.numpy", "cupy"), lambda xp, a, b: xp.logaddexp(a, b)),
        half_sweeps=((..., 0.5),),
        mpmath=lambda a, b: mpmath.log(mpmath.exp(a) + mpmath.exp(b)),
        smooth_at=((0.7, -0.6), (-0.4 + 1.2j, 0.9 - 0.5j)),
        slopes=(None, lambda a, b: share(b, a)),
    ),
    private_spec(
        "expit_slope",
        expit_slope,
        nowhere,
        SLOPE_REGIONS,
        [(0.0, 0.25), (inf, 0.0), (-inf, 0.0)],
        [("float64", 40.0, 4.248354255291589e-18)],
    ),
    private_spec(
        "silu_slope",
        lambda x: expit(x) + (x * expit_slope(x) if abs(x.real) < 4000 else 0),
        nowhere,
        [
            *real_regions(
                [*GROWTH, ("beside the zero", beside(one_of([-1.2784645427610738])))], 16
            ),
            *(
                replace(
                    region,
                    name=f"{region.name}, in ULP of expit at least",
                    least=lambda z: 1 / abs(1 + np.exp(-z.astype(complex))),
                )
                for region in complex_regions(32)
            ),
        ],
        [(0.0, 0.5), (inf, 1.0), (-inf, 0.0), (nan, nan)],
    ),
    private_spec(
        "hardswish_partial",
        hardswish_partial,
        nowhere,
        [
            replace(r, samplers=(lambda rng, _, n: rng.integers(1, 4, n), *r.samplers))
            for r in HARDSWISH_REGIONS
        ],
        [(1, -3.0, 0.0), (1, 3.0, 1.0), (2, 3.0, 0.0), (1, -1.5, 0.0), (1, nan, nan)],
    ),
    private_spec(
        "stanh_slope",
        lambda x, a, b, m: ball(b) * m * _scaled(x, a).cosh() ** -2,
        nowhere,
        [
            *(replace(r, samplers=(*r.samplers, r.samplers[-2])) for r in _stanh_regions(16, 32)),
            *_extreme_scales(16, 32, uniform(-1100, 1100), one_of([0.67, 0.1]), ANY, ANY),
        ],
        [(0.0, 0.5, 3.0, 2.0, 6.0), (inf, 0.5, 3.0, inf, 0.0), (nan, 0.5, 3.0, 1.0, nan)],
        exempt=_angle_overflows,
    ),
    private_spec(
        "logaddexp_slope",
        share,
        nowhere,
        _pair_regions(32),
        [(-inf, -inf, 0.0), (inf, inf, 0.5), (1.0, -inf, 1.0), (-inf, nan, nan)],
    ),
]


def _huber(delta, r):
    return r * r / 2 if abs(r) <= delta else delta * (abs(r) - delta / 2)


def _hypot(delta, r):
    return (delta * delta + r * r) ** 0.5


def _pseudo_huber(delta, r):
    return delta * r * r / (_hypot(delta, r) + delta)


def _beside_the_seam(rng, dtype, count):
    delta = every_ulp(1e-30, 1e30)(rng, dtype, count)
    return delta, either_sign(beside(lambda *_: delta))(rng, dtype, count)


def _loss_specs(name, loss, slopes, orders, special):
    """The loss and its slopes take Arb's numbers or mpmath's."""

    def on_balls(function):
        return lambda delta, r: function(arb(delta), arb(r))

    moderate = uniform(0.5, 3), uniform(-3, 3)
    regions = {
        "moderate": moderate,
        "every magnitude": (every_ulp(0), ANY),
        "|r| beside delta": _beside_the_seam,
    }
    value = Spec(
        name,
        getattr(xspecial, name),
        on_balls(loss),
        nowhere,
        shared_regions(16, 0.3, regions),
        [
            *[
                (-1.0, 1.0, inf),
                (0.0, 2.0, 0.0),
                (0.0, inf, 0.0),
                (1.0, 0.0, 0.0),
                (1.0, -inf, inf),
            ],
            *[(inf, 3.0, 4.5), (inf, inf, inf), (nan, 1.0, nan), (1.0, nan, nan), *special],
        ],
        [("float64", 1e-300, 1e300, 1.0)],
        [
            Workload(
                f"{name}(0.1:10, Y)", ("0.1:10", "Y"), (0.9, 0.9) if name == "huber" else (2, 2)
            )
        ],
        namesakes(name, "scipy", "cupy.scipy"),
        half_sweeps=(),
        mpmath=lambda delta, r: loss(mpmath.mpf(delta), mpmath.mpf(r)),
        smooth_at=((1.25, -2.0),),
        slopes=tuple(map(on_balls, slopes)),
        exempt=lambda delta, r: delta < 0,
    )
    return value, higher_orders_spec(
        name,
        loss,
        orders,
        moderate,
        [(X, -1.0, 1.0, nan), (Y, 2.0, -inf, -2.0)],
        exempt=lambda _, delta, r: delta <= 0,
    )


SPECS += [
    *_loss_specs(
        "huber",
        _huber,
        (lambda delta, r: (abs(r) - delta).max(0), lambda delta, r: r.min(delta).max(-delta)),
        SECOND_AND_THIRD,
        [(1.0, 0.5, 0.125), (1.0, -3.0, 2.5)],
    ),
    *_loss_specs(
        "pseudo_huber",
        _pseudo_huber,
        (
            lambda delta, r: (_pseudo_huber(delta, r) / delta) ** 2 / _hypot(delta, r),
            lambda delta, r: delta * r / _hypot(delta, r),
        ),
        [*SECOND_AND_THIRD, (0, 4), (0, 5)],
        [(nan, 0.0, 0.0), (0.0, nan, 0.0)],
    ),
]
