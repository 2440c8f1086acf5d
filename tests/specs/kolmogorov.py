"""Kolmogorov's distribution."""

import math
from math import inf, nan

import mpmath
import numpy as np
from flint import arb

import xspecial

from .error import newton
from .partials import higher_orders_spec
from .sampling import beside, every_ulp, one_of, uniform
from .spec import Spec, Workload, namesakes, nowhere, private_spec, shared_regions

# Below this, the defining series is slow. It is not the kernel's seam, so each checks the other.
SMALL = 0.5


def _tail(y):
    """Return the upper tail, or below SMALL the lower one, and the density. They miss 2^-300."""
    if y < SMALL:
        exponents = [(arb.pi() * k / y) ** 2 / 8 for k in (1, 3, 5, 7)]
        terms = [(2 * arb.pi()).sqrt() / y * (-w).exp() for w in exponents]
        return sum(terms), sum(t * (2 * w - 1) for t, w in zip(terms, exponents, strict=True)) / y
    q = (-2 * y * y).exp()
    terms = {k * k: -2 * (-q) ** (k * k) for k in range(1, int(11 / float(y)) + 3)}
    return sum(terms.values()), 4 * y * sum(n * t for n, t in terms.items())


def _within_range(y):
    """Beyond these limits, the tails are far below every subnormal."""
    return arb(0.02) if y < 0.02 else arb(40) if y > 40 else arb(y)


def kolmogorov(y):
    tail = _tail(_within_range(y))[0]
    return 1 - tail if y < SMALL else tail


def _density(y):
    return _tail(_within_range(y))[1]


def kolmogi(p):
    def step(y):
        tail, density = _tail(y)
        if p < 0.5:
            return -(tail / p).log() * tail / density
        lower = tail if y < SMALL else 1 - tail
        return (lower / (1 - arb(p))).log() * lower / density

    start = (
        math.sqrt((math.log(2) - math.log(p)) / 2)
        if p < 0.5
        else 1.1 / math.sqrt(1.2 - math.log1p(-p))
    )
    return newton(step, start)


def _mpmath_kolmogorov(y):
    return 1 - mpmath.jtheta(4, 0, mpmath.exp(-2 * y * y))


def _is_an_end(p):
    return np.asarray((p <= 0) | (p >= 1))


PROBABILITIES = {
    "0 to 1": uniform(0, 1),
    "every magnitude": every_ulp(0, 1),
    "beside 1": beside(one_of([1.0])),
}
SPECS = [
    Spec(
        "kolmogorov",
        xspecial.kolmogorov,
        kolmogorov,
        nowhere,
        shared_regions(
            4,
            0.2,
            {
                "0 to 2": uniform(0, 2),
                "0.03 to 20": every_ulp(0.03, 20),
                "every magnitude": every_ulp(),
            },
        ),
        [(0.0, 1.0), (-1.0, 1.0), (-inf, 1.0), (inf, 0.0), (nan, nan)],
        [],
        [Workload("kolmogorov(0..3)", ("0..3",), (2, 2))],
        namesakes("kolmogorov", "scipy"),
        half_sweeps=(),
        mpmath=_mpmath_kolmogorov,
        smooth_at=((1.5,), (0.4,)),
        slopes=(lambda y: -_density(y),),
    ),
    Spec(
        "kolmogi",
        xspecial.kolmogi,
        kolmogi,
        _is_an_end,
        shared_regions(4, 0.1, PROBABILITIES),
        [(0.0, inf), (1.0, 0.0), (-0.5, nan), (2.0, nan), (nan, nan)],
        [],
        [Workload("kolmogi(U)", ("U",), (2, 2))],
        namesakes("kolmogi", "scipy"),
        half_sweeps=(),
        mpmath=lambda p: mpmath.findroot(lambda y: _mpmath_kolmogorov(y) - p, 1.2),
        smooth_at=((0.1,),),
        slopes=(None,),
    ),
    higher_orders_spec(
        "kolmogorov",
        kolmogorov,
        [(2,), (3,), (4,)],
        (uniform(0.1, 3),),
        [(1, nan, nan), (1, 0.0, -0.0)],
        size=64,
    ),
    private_spec(
        "kolmogi_slope",
        lambda p: -1 / _density(kolmogi(p)),
        _is_an_end,
        shared_regions(16, 0.04, PROBABILITIES),
        [(0.0, -inf), (1.0, -inf), (2.0, nan)],
    ),
]
