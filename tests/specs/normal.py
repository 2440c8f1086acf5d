"""The normal distribution function, its logarithm, and their inverses."""

from math import inf, nan

import mpmath
import numpy as np
import scipy.special
from flint import acb, arb

import xspecial

from .error import (
    FAR,
    by_precision,
    erf_derivative,
    erfc,
    erfcinv,
    erfcx,
    inverse_slope,
    inverse_specs,
    newton,
    peers,
    with_orders,
)
from .exponential import ANY, real_regions
from .sampling import around, beside, every_ulp, one_of, uniform
from .spec import Spec, Workload, nowhere, private_spec


def ndtr(x):
    return acb(erfc(-x / arb(2).sqrt())).real / 2


def ndtr_derivative(order, x):
    return erf_derivative(x / arb(2).sqrt(), order).real / (2 * arb(2).sqrt() ** order)


def ratio(x, order=0):
    """Return a derivative of ndtr / ndtr'."""
    root = arb(2).sqrt()
    return arb.pi().sqrt() / root * erfcx(-x / root, order).real / (-root) ** order


def log_ndtr(x):
    if x < -FAR:
        return (ratio(x) / (2 * arb.pi()).sqrt()).log() - arb(x) * x / 2
    return ndtr(x).log() if x < 0 else (-ndtr(-x)).log1p()


def log_ndtr_derivative(order, x):
    if x > 2 * FAR:
        return 0
    return 1 / ratio(x) if order == 1 else -ratio(x, 1) / ratio(x) ** 2


def ndtri_exp(y):
    start = scipy.special.ndtri_exp(y) if y > -1e30 else -np.sqrt(-y) * np.sqrt(2)

    def step(x):
        if abs(x) > 0.5:
            return (log_ndtr(x) - y) * ratio(x)
        return ((x / arb(2).sqrt()).erf().log1p() - (y + arb(2).log())) * ratio(x)

    return newton(step, start)


def ndtri_exp_derivative(order, y):
    x = ndtri_exp(y).mid()
    return ratio(x) if order == 1 else ratio(x) * ratio(x, 1)


def _mpmath_ndtri(p):
    return mpmath.sqrt(2) * mpmath.erfinv(2 * p - 1)


SAMPLERS = [
    ("every magnitude", ANY),
    ("|x| < 1.5", uniform(-1.5, 1.5)),
    ("|x| < 9", uniform(-9, 9)),
    ("out to underflow", by_precision(uniform(-15, 15), uniform(-40, 40))),
]
LOG_PROBABILITIES = [
    ("every magnitude", every_ulp(-inf, 0)),
    ("y > -1.5", uniform(-1.5, 0)),
    ("y > -30", uniform(-30, 0)),
    ("y > -0.005", uniform(-0.005, 0)),
    ("beside -log 2", beside(one_of([-np.log(2)]))),
    ("around it", around(one_of([-np.log(2)]))),
]

SPECS = [
    Spec(
        "ndtr",
        xspecial.ndtr,
        ndtr,
        nowhere,
        real_regions(SAMPLERS),
        [(0.0, 0.5), (inf, 1.0), (-inf, 0.0), (nan, nan)],
        [
            ("float64", -9.0, 1.1285884059538405e-19),
            ("float64", -30.0, 4.906713927148187e-198),
            ("float32", -6.0, 9.865877004244794e-10),
        ],
        [Workload("ndtr(Y)", ("Y",))],
        peers("ndtr"),
        mpmath=mpmath.ncdf,
        smooth_at=((-0.6,),),
        slopes=(None,),
    ),
    Spec(
        "log_ndtr",
        xspecial.log_ndtr,
        log_ndtr,
        nowhere,
        real_regions(SAMPLERS),
        [(inf, -0.0), (-inf, -inf), (nan, nan)],
        [
            ("float64", 5.9, -1.817507864751096e-09),
            ("float32", 5.0, -2.866516126687202e-07),
            ("float64", 30.0, -4.906713927148187e-198),
        ],
        [Workload("log_ndtr(3 Y)", ("3 Y",), (1.5, 4))],
        peers("log_ndtr"),
        mpmath=lambda x: mpmath.log(mpmath.ncdf(x)),
        smooth_at=((-1.3,), (0.8,)),
        slopes=(None,),
    ),
    *inverse_specs(
        "ndtri",
        lambda p: -arb(2).sqrt() * erfcinv(2 * p),
        lambda p: arb(8).sqrt() * inverse_slope(erfcinv(2 * p)),
        (0, 1),
        [
            ("every magnitude", every_ulp(0, 1)),
            ("0 < p < 1", uniform(0, 1)),
            ("p < 0.005", uniform(0, 0.005)),
            ("beside 0, 1/2 and 1", beside(one_of([0, 0.5, 1]))),
        ],
        [(0.5, 0.0), (0.0, -inf), (-0.0, -inf), (1.0, inf)],
        [(0.0, inf), (1.0, inf)],
        known=[],
        workloads=[Workload("ndtri(U)", ("U",), (1.5, 2))],
        peers=peers("ndtri"),
        mpmath=_mpmath_ndtri,
        smooth_at=((0.15,),),
    ),
    Spec(
        "ndtri_exp",
        xspecial.ndtri_exp,
        ndtri_exp,
        lambda y: y >= 0,
        real_regions(LOG_PROBABILITIES),
        [(0.0, inf), (-0.0, inf), (-inf, -inf), (0.5, nan), (inf, nan), (nan, nan)],
        [
            ("float64", -1.7976931348623157e308, -1.8961503816218352e154),
            ("float64", -0.6931471805599453, 2.9064941568900345e-17),
        ],
        [Workload("ndtri_exp(M)", ("M",))],
        peers("ndtri_exp", ("torch.special", "jax.scipy", "cupy.scipy")),
        mpmath=lambda y: _mpmath_ndtri(mpmath.exp(y)),
        smooth_at=((-2.5,), (-0.2,)),
        slopes=(None,),
    ),
    private_spec(
        "ndtr_partial",
        ndtr_derivative,
        nowhere,
        with_orders(real_regions(SAMPLERS, 16), 2),
        [(1, inf, 0.0), (2, inf, -0.0), (2, -inf, 0.0), (1, nan, nan)],
    ),
    private_spec(
        "log_ndtr_partial",
        log_ndtr_derivative,
        nowhere,
        with_orders(real_regions(SAMPLERS, 16), 2),
        [(1, inf, 0.0), (2, inf, -0.0), (1, -inf, inf), (2, -inf, -1.0), (1, nan, nan)],
    ),
    private_spec(
        "ndtri_exp_partial",
        ndtri_exp_derivative,
        lambda _, y: y >= 0,
        with_orders(real_regions(LOG_PROBABILITIES, 16), 2),
        [(1, -inf, 0.0), (2, -inf, 0.0), (1, 0.0, inf), (2, 0.0, inf), (1, 0.5, nan)],
    ),
]
