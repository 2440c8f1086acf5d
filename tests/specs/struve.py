"""The Struve functions."""

from functools import cache, partial
from itertools import pairwise
from math import inf, nan, pi

import mpmath
import numpy as np
from flint import arb

import xspecial

from ..oracle import envelope, exact
from .partials import Y, orders_of
from .sampling import around, beside, either_sign, every_ulp, one_of, spread, uniform, whole
from .spec import Region, Spec, Workload, namesakes, private_spec
from .struve_oracles import derivative_in_x, slope_in_order, slope_in_x, value

ORDERS = uniform(-100, 100)
HALVES = one_of(np.arange(-100, 100.5, 0.5))
LOW_HALVES = one_of(np.arange(-6, 6.5, 0.5))


def _envelope(sign):
    """hypot(f, f' / w). Toward 0, where f is a power of x, w is that power over x."""

    def slope(v, x):
        return slope_in_x(sign, v, x) * min(arb(1), abs(x) / arb(abs(v) + 1))

    return envelope(partial(value, sign), slope)


def amplitude(v, x):
    """That of Y, where H is computed from it and it oscillates."""
    x = abs(x.astype(float))
    return np.where((x >= 16) & (x > abs(v)), np.sqrt(2 / pi / np.maximum(x, 16)), 0)


def _where_the_methods_meet(rng, dtype, count):
    v = ORDERS(rng, dtype, count) * rng.random(count).astype(dtype)
    seam = np.hypot(35, 8 * np.sqrt(abs(v))) * (0.55 if dtype == "float32" else 1)
    return v, (seam * rng.uniform(0.7, 1.3, count)).astype(dtype)


@cache
def _zeros(sign):
    """Return orders with a zero of each, by bisection on Arb's values."""
    if sign < 0:
        grids = [(v, np.arange(1, 60, 2.0) + abs(v) // 2) for v in (0, 0.25, -1, -7.25, -40, -99.5)]
    else:
        grids = [(v, (0.1, 100)) for v in (-1.75, -2, -4, -10.25, -30, -60.25, -100)]
    found = []
    for v, grid in grids:

        def is_positive(x, v=v):
            return exact(partial(value, sign), v, x).real > 0

        for low, high in pairwise(map(float, grid)):
            if (side := is_positive(low)) != is_positive(high):
                while low < (middle := (low + high) / 2) < high:
                    low, high = (middle, high) if is_positive(middle) == side else (low, middle)
                found.append((v, low))
    return np.array(found)


def _beside_zeros(sign):
    def sample(rng, dtype, count):
        v, x = rng.choice(_zeros(sign), count).T.astype(dtype)
        return v, beside(lambda *_: x)(rng, dtype, count)

    return sample


def _beside_double_zeros(rng, dtype, count):
    """H of order 1/2 is sqrt(2 / (pi x)) (1 - cos x)."""
    turns = np.floor(spread(1, 1e4)(rng, np.dtype(float), count))
    v = np.where(rng.random(count) < 0.5, 0.5, beside(one_of([0.5]))(rng, dtype, count))
    return v.astype(dtype), beside(lambda *_: 2 * pi * turns)(rng, dtype, count)


def _regions(sign):
    rows = [
        ("0 < v < 20, x < 50", 32, (uniform(0, 20), uniform(0, 50))),
        ("|v| < 100, x < 200", 64, (ORDERS, uniform(0, 200))),
        ("|v| < 100, x from 100 to 2000", 64, (ORDERS, spread(100, 2000))),
        ("|v| < 100, every x", 64, (ORDERS, every_ulp(0))),
        ("|v| < 3, every x", 64, (either_sign(every_ulp(0, 3)), every_ulp(0))),
        ("|v| < 3, x < 100", 64, (either_sign(spread(1e-20, 3)), uniform(0, 100))),
        ("where the methods meet", 64, (_where_the_methods_meet,)),
        ("whole and half orders", 64, (HALVES, spread(0.01, 1000))),
        ("low whole and half orders, every x", 64, (LOW_HALVES, every_ulp(0))),
        ("beside whole and half orders", 64, (beside(HALVES), uniform(0, 150))),
        ("near low whole and half orders", 64, (around(LOW_HALVES), spread(1e-6, 100))),
        ("beside zeros", 64, (_beside_zeros(sign),)),
    ]
    rows += [("beside the double zeros at v = 1/2", 64, (_beside_double_zeros,))] * (sign < 0)
    scale, least = (", in ULP of the envelope", _envelope(sign)) if sign < 0 else ("", None)
    regions = [Region(name + scale, *rest, share=0.1, least=least) for name, *rest in rows]
    left = whole(ORDERS), uniform(-150, 0)
    name = f"whole orders, x < 0{scale}"
    return [*regions, Region(name, 64, left, share=0.1, least=least, has_slopes=False)]


def _singular(v, x):
    return ~np.isfinite(v) | ~np.isfinite(x) | (x == 0) | ((x < 0) & (v != np.floor(v)))


SPECIAL = [
    (0.0, 0.0, 0.0),
    (0.0, -0.0, -0.0),
    (1.0, -0.0, 0.0),
    (-0.5, 0.0, 0.0),
    (-1.25, 0.0, inf),
    (-2.0, 0.0, -inf),
    (-2.5, 0.0, 0.0),
    (-3.0, 0.0, inf),
    (2.0, inf, inf),
    (2.0, -inf, -inf),
    (0.5, -1.0, nan),
    (inf, 1.0, 0.0),
    (inf, inf, nan),
    (-inf, 1.0, nan),
    (nan, 1.0, nan),
    (1.0, nan, nan),
]
ONLY = {-1: [(0.0, inf, 0.0), (-1.5, 0.0, -0.0)], 1: [(0.0, inf, inf), (-1.5, 0.0, 0.0)]}
KNOWN = {
    -1: [
        ("float64", 0.0, 25.765368073883174, 4.381964346049098e-07),
        ("float64", 0.0, 25.76536, -8.114688636603224e-07),
        ("float64", 150.0, 106.0, 1.0291694296105514e-05),
        ("float64", 1.0, 40.0, 0.6312234147117645),
    ],
    1: [("float64", -150.0, 106.0, 3423.116305562366)],
}


def _specs(name, sign, in_mpmath):
    yield Spec(
        name,
        getattr(xspecial, name),
        partial(value, sign),
        _singular,
        _regions(sign),
        SPECIAL + ONLY[sign],
        KNOWN[sign],
        [
            Workload(f"{name}(0..20, 0..50)", ("0..20", "0..50"), (3, 2)),
            Workload(f"{name}(-100..100, 0..200)", ("-100..100", "0..200"), (0.25, 0.25)),
            Workload(f"{name}(0..20, 100..700)", ("0..20", "100..700"), (0.25, 0.25)),
        ],
        namesakes(name, "scipy"),
        half_sweeps=(),
        mpmath=in_mpmath,
        smooth_at=((1.25, 2.5), (-2.5, 45.0)),
        slopes=(partial(slope_in_order, sign), partial(slope_in_x, sign)),
        slope_least=amplitude if sign < 0 else None,
        exempt=lambda v, x: abs(v) > 100,
    )
    orders = orders_of(*(n * Y for n in (2, 3, 4, 7, 16, 32)))
    scale = ", in ULP of Y's amplitude" if sign < 0 else ""
    least = (lambda _, v, x: amplitude(v, x)) if sign < 0 else None
    rows = {
        "|v| < 100, x < 150": (ORDERS, uniform(0, 150)),
        "low whole and half orders": (LOW_HALVES, spread(1e-6, 1000)),
        "beside those": (beside(LOW_HALVES), spread(1e-6, 100)),
    }
    yield private_spec(
        f"{name}_partial",
        lambda packed, v, x: derivative_in_x(sign, packed // Y, v, x),
        lambda _, v, x: _singular(v, x),
        [
            Region(
                f"to order 32 in x, {label}{scale}", 512, (orders, *row), share=0.02, least=least
            )
            for label, row in rows.items()
        ],
        [
            (Y, 1.0, 0.0, 0.0),
            (Y, -0.5, 0.0, inf),
            (3 * Y, 1.0, 0.0, sign * 0.0),
            (1, -1.0, 0.0, -inf),
            (1, 1.0, -1.0, nan),
        ],
    )


SPECS = [*_specs("struve", -1, mpmath.struveh), *_specs("modstruve", 1, mpmath.struvel)]
