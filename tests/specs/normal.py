"""The normal distribution function, its logarithm, and their inverses."""

from functools import partial
from math import inf, nan

import mpmath
import numpy as np
import scipy.special
from flint import acb, arb

import xspecial

from ..oracle import exact
from .error import (
    FAR,
    by_precision,
    complex_regions,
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
from .partials import higher_orders_spec
from .sampling import around, beside, either_sign, every_ulp, one_of, uniform
from .spec import Region, Spec, Workload, namesakes, nowhere, private_spec, shared_regions


def _like(x, value):
    return value if isinstance(x, complex) else value.real


def ndtr(x):
    return _like(x, acb(erfc(-acb(x) / arb(2).sqrt()))) / 2


def ndtr_derivative(order, x):
    return _like(x, erf_derivative(acb(x) / arb(2).sqrt(), order)) / (2 * arb(2).sqrt() ** order)


def ratio(x, order=0):
    """Return a derivative of ndtr / ndtr'."""
    root = arb(2).sqrt()
    return arb.pi().sqrt() / root * erfcx(-x / root, order).real / (-root) ** order


def _complex_log_ndtr(order, z):
    """The tail is exp(-z^2 / 2) times a factor of moderate size."""
    sign = -1 if z.real < 0 else 1
    point = sign * acb(z) / arb(2).sqrt()
    exponent, factor = -(acb(z) ** 2) / 2, erfcx(point) / 2
    tail = None
    if sign > 0 and exponent.real < 2000:
        tail = exponent.exp() * factor if exponent.real > -4000 else acb(0)
    if not order and tail is None:
        return exponent.real + (-sign * factor * acb(0, exponent.imag).exp()).log()
    if not order:
        return (-tail).log1p()
    # The slope of the tail's own logarithm, and the share of that which 1 less the tail has.
    slope = -sign / factor / (2 * arb.pi()).sqrt()
    share, rest = (1, 0) if tail is None else (tail / (tail - 1), 1 / (tail - 1))
    if order == 1:
        return slope * share
    return -slope * share * (sign * erfcx(point, 1) / factor / arb(8).sqrt() + slope * rest)


def _tail_scale(order, z):
    """On the right, ndtr is 1 less a tail. Beside its zeros, that much of it cancels."""
    with np.errstate(all="ignore"):
        value = [abs(complex(exact(ndtr, t))) for t in z.tolist()]
        lost = 1 / np.clip(value, 1e-300, 1) * (z.real > 0)
        if not np.any(order):
            return np.maximum(lost, 1) * (abs(z.imag) > 1)
        slope = np.array([abs(complex(exact(_complex_log_ndtr, 1, t))) for t in z.tolist()])
        return np.nan_to_num(slope * lost * (slope + abs(z)) ** (order - 1))


def log_ndtr(x):
    if isinstance(x, complex):
        return _complex_log_ndtr(0, x)
    if x < -FAR:
        return (ratio(x) / (2 * arb.pi()).sqrt()).log() - arb(x) * x / 2
    return ndtr(x).log() if x < 0 else (-ndtr(-x)).log1p()


def log_ndtr_derivative(order, x):
    if isinstance(x, complex):
        return _complex_log_ndtr(order, x)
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


def _mpmath_ndtr(x):
    return mpmath.erfc(-x / mpmath.sqrt(2)) / 2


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

TAIL_NOTE = ", off the real axis in ULP of at least 1 and 1 / |ndtr|"

SPECS = [
    Spec(
        "ndtr",
        xspecial.ndtr,
        ndtr,
        nowhere,
        real_regions(SAMPLERS)
        + complex_regions(16, lambda z: 1.0 * (z.real > 0), ", on the right in ULP of at least 1"),
        [
            (0.0, 0.5),
            (inf, 1.0),
            (-inf, 0.0),
            (nan, nan),
            (0j, 0.5 + 0j),
            (complex(inf, 1), 1 + 0j),
        ],
        [
            ("float64", -9.0, 1.1285884059538405e-19),
            ("float64", -30.0, 4.906713927148187e-198),
            ("float32", -6.0, 9.865877004244794e-10),
        ],
        [Workload("ndtr(Y)", ("Y",))],
        peers("ndtr"),
        mpmath=_mpmath_ndtr,
        smooth_at=((-0.6,), (0.4 - 0.7j,)),
        slopes=(None,),
    ),
    Spec(
        "log_ndtr",
        xspecial.log_ndtr,
        log_ndtr,
        nowhere,
        real_regions(SAMPLERS) + complex_regions(16, partial(_tail_scale, 0), TAIL_NOTE),
        [(inf, -0.0), (-inf, -inf), (nan, nan), (complex(-inf, 0), complex(-inf, 0))],
        [
            ("float64", 5.9, -1.817507864751096e-09),
            ("float32", 5.0, -2.866516126687202e-07),
            ("float64", 30.0, -4.906713927148187e-198),
        ],
        [Workload("log_ndtr(3 Y)", ("3 Y",), (1.5, 4))],
        peers("log_ndtr"),
        mpmath=lambda x: mpmath.log(_mpmath_ndtr(x)),
        smooth_at=((-1.3,), (0.8,), (-1.3 + 0.4j,), (0.8 - 0.6j,)),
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
        with_orders(real_regions(SAMPLERS, 16) + complex_regions(64), 2),
        [(1, inf, 0.0), (2, inf, -0.0), (2, -inf, 0.0), (1, nan, nan)],
    ),
    private_spec(
        "log_ndtr_partial",
        log_ndtr_derivative,
        nowhere,
        with_orders(real_regions(SAMPLERS, 16) + complex_regions(64, _tail_scale, TAIL_NOTE), 2),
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


def _quantile(p):
    return -arb(2).sqrt() * (erfcinv(2 * p) if isinstance(p, float) else (2 * p).erfcinv())


def _quantile_slope(p):
    return (2 * arb.pi()).sqrt() * (_quantile(p) ** 2 / 2).exp()


def _nrdtrimn(p, std, x):
    return x - std * _quantile(p)


def _nrdtrisd(mean, p, x):
    return (arb(x) - mean) / _quantile(p)


def _bell(square):
    return (-(square if square < 8000 else arb(8000)) / 2).exp()


def owens_t(h, a):
    """Sum Euler's series for the arctangent, whose positive terms get Poisson tails as weights."""
    h, a = abs(arb(h)), arb(a)
    if a < 0:
        return -owens_t(h, -a)
    if h > FAR or a == 0:
        return arb(0)
    tail = (h / arb(2).sqrt()).erfc() / 2
    if h * a > 14:  # The rest of the integral to infinity is below 2^-130 of it.
        return tail / 2
    if a > 1:
        far = (a * h / arb(2).sqrt()).erfc() / 2
        return (tail + far) / 2 - tail * far - owens_t(a * h, 1 / a)
    mean, share = h * h * (1 + a * a) / 2, a * a / (1 + a * a)
    weight, mass, below, total = arb(1), arb(1), arb(1), arb(0)
    for k in range(1, 1000):
        term = weight * below
        total += term
        if k % 8 == 0 and term < total * 2.0**-90:
            break
        weight, mass = weight * share * (2 * k) / (2 * k + 1), mass * mean / k
        below += mass
    return total * (-mean).exp() * a / (1 + a * a) / (2 * arb.pi())


def _mpmath_owens_t(h, a):
    """Owen's own series, for |a| < 1."""
    x, total = mpmath.mpf(h) ** 2 / 2, mpmath.atan(a)
    mass = mpmath.exp(-x)
    above, power = 1 - mass, mpmath.mpf(a)
    for k in range(1, 80):
        total -= power * above / (2 * k - 1)
        mass *= x / k
        above, power = above - mass, -power * a * a
    return total / (2 * mpmath.pi)


HEIGHTS = by_precision(uniform(0, 15), uniform(0, 39))
OWEN = {
    "|h| < 4, a from 0.1 to 10": (uniform(-4, 4), every_ulp(0.1, 10)),
    "the tail in h": (HEIGHTS, either_sign(every_ulp(0.01, 2))),
    "beside the reflection": (uniform(0, 9), uniform(1, 1.5)),
    "every magnitude": (ANY, ANY),
}
PROBABILITIES = {
    "0 to 1": uniform(0, 1),
    "every magnitude": every_ulp(0, 1),
    "beside 1/2 and 1": beside(one_of([0.5, 1.0])),
}


def _is_no_probability(p):
    return np.asarray((p <= 0) | (p >= 1))


def _parameter_specs(name, oracle, slopes, reference, position, special):
    """The probability is the operand at this position, and the others are a parameter and x."""

    def placed(p, parameter, x):
        return (parameter, p, x) if position else (p, parameter, x)

    any_parameter, parameter = (
        (ANY, uniform(-3, 3)) if position else (every_ulp(0), uniform(0.1, 3))
    )
    scale, least = (
        ("", None) if position else (", in ULP of at least |x|", lambda p, std, x: abs(x))
    )
    regions = [
        Region(
            f"p: {label}{scale}",
            16,
            placed(p, *((any_parameter, ANY) if "every" in label else (parameter, uniform(-3, 3)))),
            share=0.1,
            least=least,
        )
        for label, p in PROBABILITIES.items()
    ]
    operands = placed("U", "Y" if position else "0.1:10", "Y")
    value = Spec(
        name,
        getattr(xspecial, name),
        oracle,
        lambda *row: _is_no_probability(row[position]) | (position * row[position] == 0.5),
        regions,
        [*((*placed(p, 1.0, 2.0), nan) for p in (0.0, 1.0, -1.0, nan)), *special],
        [],
        [Workload(f"{name}({', '.join(operands)})", operands, (2, 2))],
        namesakes(name, "scipy"),
        half_sweeps=(),
        mpmath=reference,
        smooth_at=(placed(0.9, 1.5, 2.0),),
        slopes=slopes,
    )
    orders = [
        placed(*row) for row in [(2, 0, 0), (3, 0, 0), (1, 1, 0), (2, 1, 0), (1, 0, 1), (0, 2, 0)]
    ]
    samplers = placed(uniform(0.05, 0.95), parameter, uniform(-3, 3))
    return value, higher_orders_spec(
        name, oracle, orders, samplers, [(1, *placed(0.0, 1.0, 2.0), nan)], size=8
    )


SPECS += [
    *_parameter_specs(
        "nrdtrimn",
        _nrdtrimn,
        (lambda p, std, x: -std * _quantile_slope(p), lambda p, std, x: -_quantile(p)),
        lambda p, std, x: x - std * _mpmath_ndtri(p),
        0,
        [
            (0.5, 2.0, 3.0, 3.0),
            (0.5, inf, 3.0, 3.0),
            (0.25, inf, 3.0, inf),
            (0.25, 0.0, 3.0, nan),
            (0.25, 1.0, -inf, -inf),
        ],
    ),
    *_parameter_specs(
        "nrdtrisd",
        _nrdtrisd,
        (
            lambda mean, p, x: -1 / _quantile(p),
            lambda mean, p, x: -_nrdtrisd(mean, p, x) * _quantile_slope(p) / _quantile(p),
        ),
        lambda mean, p, x: (x - mean) / _mpmath_ndtri(p),
        1,
        [(1.0, 0.5, 2.0, inf), (1.0, 0.5, 1.0, 0.0), (1.0, 0.75, 1.0, 0.0), (1.0, 0.25, inf, -inf)],
    ),
    Spec(
        "owens_t",
        xspecial.owens_t,
        lambda h, a: ndtr(-abs(h)) / 2 if a == inf else owens_t(h, a),
        nowhere,
        shared_regions(8, 0.15, OWEN),
        [
            (0.0, inf, 0.25),
            (0.0, -inf, -0.25),
            (1.0, 0.0, 0.0),
            (inf, 1.0, 0.0),
            (-inf, -inf, -0.0),
            (nan, 0.0, nan),
            (inf, nan, nan),
        ],
        [("float64", 0.0, inf, 0.25), ("float64", 1.0, inf, 0.07932762696572852)],
        [Workload("owens_t(-4..4, 0.1:10)", ("-4..4", "0.1:10"), (3, 3))],
        namesakes("owens_t", "scipy", "jax.scipy"),
        half_sweeps=(),
        mpmath=_mpmath_owens_t,
        smooth_at=((0.6, 0.4),),
    ),
    private_spec(
        "owens_t_h_slope",
        lambda h, a: (
            -_bell(arb(h) ** 2) * (arb(a) * h / arb(2).sqrt()).erf() / (8 * arb.pi()).sqrt()
        ),
        nowhere,
        shared_regions(32, 0.1, OWEN),
        [(0.0, inf, -0.0), (inf, 1.0, -0.0), (nan, 1.0, nan)],
    ),
    private_spec(
        "owens_t_a_slope",
        lambda h, a: _bell(arb(h) ** 2 * (1 + arb(a) ** 2)) / (1 + arb(a) ** 2) / (2 * arb.pi()),
        nowhere,
        shared_regions(32, 0.1, OWEN),
        [(0.0, inf, 0.0), (inf, 0.0, 0.0), (1.0, nan, nan)],
    ),
]
