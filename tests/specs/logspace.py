"""logit, log1mexp, logdiffexp, x log y and the entropies."""

import math
from dataclasses import replace
from functools import partial
from math import inf, nan

import mpmath
import numpy as np
from flint import arb

import xspecial

from .exponential import ANY, range_ends, tame
from .partials import UP_TO_THREE, X, Y, with_orders
from .sampling import beside, every_ulp, one_of, orders, plane, uniform
from .spec import COMPLEX, Region, Spec, Workload, ball, namesakes, private_spec

POSITIVE, UNIT = every_ulp(0), uniform(0, 1)
LIBRARIES = ("scipy", "jax.scipy", "cupy.scipy")
ARRAYS = ("numpy", "torch", "jax.numpy", "cupy")


def _log1mexp(x):
    return (-x.expm1()).log() if x > -1 else (-(x if x > -4000 else arb(-4000)).exp()).log1p()


def _logdiffexp_slope(a, b):
    gap = arb(a) - b
    return -1 / (gap if gap < 4000 else arb(4000)).expm1()


def _descending(first, second):
    def sample(*arguments):
        a, b = first(*arguments), second(*arguments)
        return np.maximum(a, b), np.minimum(a, b)

    return sample


def _at_ratio(values, ratios):
    """Pairs whose ratio is beside one from a sampler."""

    def sample(rng, dtype, count):
        y = values(rng, dtype, count)
        return abs(beside(lambda *arguments: y * ratios(*arguments))(rng, dtype, count)), y

    return sample


def _close(rng, dtype, count):
    centres = rng.uniform(-9, 9, count)
    return _descending(*[beside(lambda *_: centres)] * 2)(rng, dtype, count)


def _differing_by_one(rng, dtype, count):
    b = rng.uniform(-20, 5, count)
    return np.logaddexp(b, 0).astype(dtype), b.astype(dtype)


DIFFERENCES = [
    ("every magnitude", _descending(ANY, ANY)),
    ("within 9", _descending(uniform(-9, 9), uniform(-9, 9))),
    ("nearly equal", _close),
    ("beside the zeros", _differing_by_one),
    ("x1 just below 0", _descending(every_ulp(-0.1, 0), uniform(-800, 0))),
]
BELOW_TOP = every_ulp(0, 2.0**126)
PAIRS = [
    Region("every magnitude", 16, (lambda *a: (POSITIVE(*a), POSITIVE(*a)),)),
    Region("below 1", 16, (lambda *a: (UNIT(*a), UNIT(*a)),)),
    Region("x beside y, 2 y and y / e", 16, (_at_ratio(BELOW_TOP, one_of([1, 2, 1 / math.e])),)),
    Region("x / y below 3", 16, (_at_ratio(BELOW_TOP, uniform(0, 3)),)),
]
TERMS = {
    "xlogy": lambda x, y, log: x * log(y),
    "xlog1py": lambda x, y, log: x * log(1 + y),
    "rel_entr": lambda x, y, log: x * log(x / y),
    "kl_div": lambda x, y, log: x * log(x / y) - x + y,
}


def _term(name, x, y):
    return TERMS[name](ball(x), ball(y), lambda t: t.log())


def _term_partial(name, order, x, y):
    in_y, in_x = divmod(order, Y)
    x, y = ball(x), ball(y) + (name == "xlog1py")
    if name.startswith("x"):
        logarithm = -math.factorial(in_y - 1) / (-y) ** in_y if in_y else y.log()
        return [x, 1, 0, 0][in_x] * logarithm
    if order in (X, Y):
        return ((x / y).log() + 1 if in_x else -x / y) + (name == "kl_div") * (in_y - in_x)
    if in_y:
        return -_term_partial("xlogy", order, x, y)
    return _term_partial("xlogy", X + (in_x - 1) * Y, x, x)


def _partial_region(name, region):
    region = replace(region, bound=64, samplers=(with_orders(UP_TO_THREE, *region.samplers),))
    if name != "rel_entr":
        return region
    return replace(
        region,
        name=f"{region.name}; in x, in ULP of the machine epsilon at least",
        least=lambda order, x, y: (order == X) * np.finfo(x.dtype).eps,
    )


def _pair_specs(name, regions, special, partial_special, peers, known=()):
    def singular(x, y):
        if name.startswith("x"):
            end = -(name == "xlog1py")
            # Arb has no signed zero to choose a side of the cut.
            return (y.real <= end) & (y.imag == 0)
        return (x <= 0) | (y <= 0)

    yield Spec(
        name,
        getattr(xspecial, name),
        partial(_term, name),
        singular,
        regions,
        [(0.0, nan, nan), (nan, 1.0, nan), *special],
        list(known),
        [Workload(f"{name}(P, P')", ("P", "P"))],
        namesakes(name, *peers),
        half_sweeps=((0.75, ...),),
        mpmath=lambda x, y: TERMS[name](x, y, mpmath.log),
        smooth_at=((0.7, 1.9),),
    )
    yield private_spec(
        f"{name}_partial",
        partial(_term_partial, name),
        lambda order, x, y: singular(x, y),
        [_partial_region(name, region) for region in regions],
        partial_special,
    )


def _product_regions(y):
    return [
        Region("every magnitude", 16, (lambda *a: (ANY(*a), y(*a)),)),
        Region("below 2", 16, (lambda *a: (uniform(-2, 2)(*a), uniform(0, 2)(*a)),)),
        *(
            Region(f"complex, {name}", 16, (lambda *a, z=z: (z(*a), z(*a)),), COMPLEX, 0.3)
            for name, z in [
                ("every magnitude", plane(ANY, ANY)),
                ("parts below 2", plane(*[uniform(-2, 2)] * 2)),
            ]
        ),
    ]


OUTSIDE = [(1.0, 0.0, inf), (-1.0, 1.0, inf), (0.0, -1.0, inf), (-1.0, -1.0, inf), (inf, 1.0, inf)]
ENTR_REGIONS = [
    Region("every magnitude", 4, (POSITIVE,)),
    Region("x < 3", 4, (uniform(0, 3),)),
    Region("beside 1 / e and 1", 4, (beside(one_of([1 / math.e, 1])),)),
]
SPECS = [
    Spec(
        "logit",
        xspecial.logit,
        lambda p: (arb(p) / (1 - arb(p))).log(),
        lambda p: (p <= 0) | (p >= 1),
        [
            Region("every magnitude", 4, (every_ulp(0, 1),)),
            Region("0 < p < 1", 4, (UNIT,)),
            Region("beside 1/2 and 1", 4, (beside(one_of([0.5, 1])),)),
        ],
        [(0.0, -inf), (-0.0, -inf), (0.5, 0.0), (1.0, inf), (2.0, nan), (-inf, nan), (nan, nan)],
        [
            ("float64", 0.499999999, -4.000000108916879e-09),
            ("float32", 0.5001000165939331, 0.0004000663757324219),
        ],
        [Workload("logit(U)", ("U",))],
        namesakes("logit", "torch.special", *LIBRARIES),
        mpmath=lambda p: mpmath.log(p / (1 - p)),
        smooth_at=((0.3,),),
        slopes=(None,),
    ),
    private_spec(
        "logit_slope",
        lambda p: 1 / (p * (1 - arb(p))),
        lambda p: (p <= 0) | (p >= 1),
        [Region("every magnitude", 4, (every_ulp(0, 1),)), Region("0 < p < 1", 4, (UNIT,))],
        [(0.0, inf), (-0.0, inf), (0.5, 4.0), (1.0, inf), (2.0, nan), (-1.0, nan), (nan, nan)],
    ),
    Spec(
        "log1mexp",
        xspecial.log1mexp,
        lambda x: _log1mexp(tame(x)),
        lambda x: x >= 0,
        [
            Region("every magnitude", 4, (every_ulp(-inf, 0),)),
            Region("-3 < x < 0", 4, (uniform(-3, 0),)),
            Region("-50 < x < 0", 4, (uniform(-50, 0),)),
            Region("the end of the range", 4, (range_ends,)),
        ],
        [(0.0, -inf), (-0.0, -inf), (-inf, -0.0), (1.0, nan), (inf, nan), (nan, nan)],
        [],
        [Workload("log1mexp(M)", ("M",))],
        dict.fromkeys(
            ARRAYS, lambda xp, x: xp.where(x < -0.7, xp.log1p(-xp.exp(x)), xp.log(-xp.expm1(x)))
        ),
        mpmath=lambda x: mpmath.log(-mpmath.expm1(x)),
        smooth_at=((-0.3,),),
        slopes=(partial(_logdiffexp_slope, 0.0),),
    ),
    Spec(
        "logdiffexp",
        xspecial.logdiffexp,
        lambda a, b: a + _log1mexp(arb(b) - a),
        lambda a, b: a <= b,
        [
            Region(f"{name}, in ULP of a positive x1", 16, (pairs,), least=lambda a, b: a.clip(0))
            for name, pairs in DIFFERENCES
        ],
        [
            *[(2.0, 2.0, -inf), (-inf, -inf, -inf), (2.0, -inf, 2.0), (inf, 2.0, inf)],
            *[
                (inf, inf, nan),
                (1.0, 2.0, nan),
                (-inf, 2.0, nan),
                (nan, -inf, nan),
                (1.0, nan, nan),
            ],
        ],
        [],
        [Workload("logdiffexp(P, M)", ("P", "M"))],
        dict.fromkeys(ARRAYS, lambda xp, a, b: a + xp.log(-xp.expm1(b - a))),
        half_sweeps=((-0.5, ...),),
        mpmath=lambda a, b: mpmath.log(mpmath.exp(a) - mpmath.exp(b)),
        smooth_at=((0.4, -0.3),),
        slopes=(lambda a, b: 1 - _logdiffexp_slope(a, b), None),
    ),
    private_spec(
        "logdiffexp_slope",
        _logdiffexp_slope,
        lambda a, b: a <= b,
        [Region(name, 16, (pairs,)) for name, pairs in DIFFERENCES],
        [(2.0, 2.0, -inf), (2.0, -inf, -0.0), (-inf, -inf, -0.0), (1.0, 2.0, nan)],
    ),
    *_pair_specs(
        "xlogy",
        _product_regions(POSITIVE),
        [
            (0.0, 0.0, 0.0),
            (0.0, inf, 0.0),
            (0.0, -1.0, 0.0),
            (1.0, 0.0, -inf),
            (1.0, -1.0, nan),
            (0j, 0j, 0j),
        ],
        [
            *[(Y, 0.0, 0.0, 0.0), (2 * Y, 0.0, 0.0, 0.0), (X, 0.0, 0.0, -inf), (Y, 0.0, nan, nan)],
            *[(Y, 1.0, -0.0, inf), (X + Y, 1.0, -0.0, inf), (3 * Y, 1.0, -0.0, inf)],
        ],
        ("torch.special", *LIBRARIES),
    ),
    *_pair_specs(
        "xlog1py",
        _product_regions(every_ulp(-1)),
        [(0.0, -1.0, 0.0), (0.0, inf, 0.0), (1.0, -1.0, -inf), (1.0, -2.0, nan)],
        [(Y, 0.0, -1.0, 0.0), (Y, 1.0, -1.0, inf)],
        ("torch.special", *LIBRARIES),
    ),
    *_pair_specs(
        "rel_entr",
        PAIRS,
        [(0.0, 0.0, 0.0), (0.0, inf, 0.0), (2.0, 2.0, 0.0), (1.0, inf, -inf), *OUTSIDE],
        [(Y, 0.0, 0.0, -0.0), (X, 0.0, 1.0, -inf), (X, 1.0, 0.0, inf), (X, -1.0, -1.0, nan)],
        LIBRARIES,
    ),
    *_pair_specs(
        "kl_div",
        PAIRS,
        [(0.0, 0.0, 0.0), (0.0, 2.0, 2.0), (2.0, 2.0, 0.0), (1.0, inf, inf), *OUTSIDE],
        [(Y, 0.0, 0.0, 1.0), (X, 2.0, 2.0, 0.0), (Y, 1.0, 0.0, -inf)],
        LIBRARIES,
        [("float32", 3.4028234663852886e38, 1.6890641595486048e24, inf)],
    ),
    Spec(
        "entr",
        xspecial.entr,
        lambda x: -x * arb(x).log(),
        lambda x: x <= 0,
        ENTR_REGIONS,
        [(0.0, 0.0), (1.0, -0.0), (-1.0, -inf), (inf, -inf), (nan, nan)],
        [],
        [Workload("entr(U)", ("U",))],
        namesakes("entr", "torch.special", *LIBRARIES),
        mpmath=lambda x: -x * mpmath.log(x),
        smooth_at=((0.7,),),
    ),
    private_spec(
        "entr_partial",
        lambda order, x: -_term_partial("rel_entr", order, x, 1.0),
        lambda order, x: x <= 0,
        [replace(r, bound=16, samplers=(orders(1, 3), *r.samplers)) for r in ENTR_REGIONS],
        [(1, 0.0, inf), (2, 0.0, -inf), (1, -1.0, nan)],
    ),
]
