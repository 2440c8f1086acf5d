"""Wright's generalised Bessel function and its logarithm."""

from functools import partial
from math import factorial, inf, lgamma, nan

import mpmath
import numpy as np
from flint import arb

import xspecial

from ..oracle import envelope
from .partials import orders_of
from .sampling import beside, either_sign, every_ulp, one_of, spread, uniform
from .spec import Region, Spec, Workload, namesakes, private_spec
from .wright_oracles import log_derivative_in_x, log_slope, log_wright, wright

A, B, X = 1, 2**16, 2**32  # one derivative in each operand
USUAL = uniform(0, 5), uniform(0, 10), spread(0.01, 100)
HALVES = one_of(np.arange(0, 100.5, 0.5))
LOW_HALVES = one_of(np.arange(0, 4.5, 0.5))


def _beside(centres):
    return lambda *arguments: abs(beside(centres)(*arguments))


def _with_peak(low, high):
    """Parameters up to 100, and the x at which the term k is the largest."""

    def sample(rng, dtype, count):
        a, b = spread(1e-4, 100)(rng, dtype, count), spread(1e-3, 100)(rng, dtype, count)
        k = spread(low, high)(rng, np.dtype(float), count)
        log_x = np.minimum(np.log(k) + a * np.log(a * k + b), np.log(np.finfo(dtype).max) - 1)
        return a, b, np.exp(np.maximum(log_x, -80)).astype(dtype)

    return sample


def _near_the_largest(rng, dtype, count):
    return (np.finfo(dtype).max * (1 - np.exp2(rng.uniform(-53, -1, count)))).astype(dtype)


def _near_the_least(rng, dtype, count):
    return (np.finfo(dtype).smallest_subnormal * np.exp2(rng.uniform(0, 70, count))).astype(dtype)


def _beside_one(rng, dtype, count):
    """The x at which the function is 1, for b > 2, by Newton's method in log x."""
    a, b = uniform(0, 5)(rng, dtype, count), uniform(2.1, 10)(rng, dtype, count)
    roots = []
    for p, q in zip(a.tolist(), b.tolist(), strict=True):
        terms = np.arange(80)
        logs = -np.array([lgamma(k + 1) + lgamma(p * k + q) for k in terms])
        u = np.min(-logs[1:] / terms[1:])
        for _ in range(12):
            weights = np.exp(logs + terms * u)
            u -= np.log(weights.sum()) * weights.sum() / (weights @ terms)
        roots.append(np.exp(u))
    return a, b, beside(lambda *_: np.array(roots))(rng, dtype, count)


POSITIVE = [
    ("a < 5, b < 10, x from 0.01 to 100", 32, USUAL, 0.1),
    ("a, b < 100, every x", 64, (uniform(0, 100), uniform(0, 100), every_ulp(0)), 0.05),
    (
        "a, b and x of every magnitude",
        64,
        (every_ulp(0, 100), every_ulp(0, 100), every_ulp(0)),
        0.03,
    ),
    ("a peak from 1 to 1000", 64, (_with_peak(1, 1000),), 0.05),
    ("a peak from 1000 to 10^20", 64, (_with_peak(1e3, 1e20),), 0.02),
    ("the largest x", 64, (every_ulp(0, 100), every_ulp(0, 100), _near_the_largest), 0.01),
    ("whole and half parameters", 64, (LOW_HALVES, HALVES, spread(1e-6, 1e4)), 0.05),
    ("low whole and half parameters, every x", 64, (LOW_HALVES, LOW_HALVES, every_ulp(0)), 0.03),
    (
        "x beside the least float",
        64,
        (every_ulp(0, 100), every_ulp(0, 100), _near_the_least),
        0.03,
    ),
    ("beside those", 64, (_beside(LOW_HALVES), _beside(LOW_HALVES), spread(1e-20, 100)), 0.05),
]
NEGATIVE = [
    (
        "-100 < b < 0, |x| < 20",
        64,
        (spread(1e-3, 100), uniform(-100, 0), either_sign(spread(1e-3, 20))),
        0.02,
    ),
    (
        "b at and beside negative whole and half numbers",
        64,
        (_beside(LOW_HALVES), beside(one_of(np.arange(-20, 0, 0.5))), spread(1e-6, 20)),
        0.02,
    ),
    ("-20 < x < 0", 64, (spread(1e-3, 100), spread(1e-3, 100), uniform(-20, 0)), 0.02),
    ("-1/2 < a < 0, |x| < 3", 64, (uniform(-0.5, 0), uniform(-10, 10), uniform(-3, 3)), 0.02),
]
BESIDE_ONE = "beside the zero", 64, (_beside_one,), 0.01


def _regions(rows):
    return [Region(name, bound, samplers, share=share) for name, bound, samplers, share in rows]


def _singular(a, b, x):
    return ~(np.isfinite(a) & np.isfinite(b) & np.isfinite(x))


def _vanishes(a, b, x):
    return _singular(a, b, x) | ((b == 0) & ((a == 0) | (x == 0)))


def _in_mpmath(a, b, x):
    return mpmath.fsum(x**k * mpmath.rgamma(a * k + b) / factorial(k) for k in range(70))


def _workloads(name):
    return [
        Workload(f"{name}(0..5, 0..10, 0.01:100)", ("0..5", "0..10", "0.01:100"), (3, 2)),
        Workload(f"{name}(0..2, 0..100, 100:1e5)", ("0..2", "0..100", "100:1e5"), (0.25, 0.25)),
    ]


def _natural_size(packed, a, b, x):
    """(n - 1)! L' / max(x, 1)^(n - 1), where L is the logarithm."""

    def size(packed, a, b, x):
        n = packed // X
        return log_slope(2, a, b, x) * factorial(n - 1) / arb(max(x, 1)) ** (n - 1)

    return envelope(size)(packed, a, b, x)


def _partial(packed, a, b, x):
    return wright(a, b, x, packed // X, {0: "", A: "a", B: "b"}[packed % X])


NO_VALUE = [
    (-1.0, 1.0, 0.5, nan),
    (inf, 1.0, 1.0, nan),
    (1.0, inf, 1.0, nan),
    (1.0, 1.0, -inf, nan),
    (nan, 1.0, 1.0, nan),
    (1.0, nan, 1.0, nan),
    (1.0, 1.0, nan, nan),
]
SPECS = [
    Spec(
        "wright_bessel",
        xspecial.wright_bessel,
        wright,
        _singular,
        _regions(POSITIVE + NEGATIVE),
        [
            *NO_VALUE,
            (1.0, 1.0, 0.0, 1.0),
            (1.0, 0.0, 0.0, 0.0),
            (0.0, 0.0, 1.0, 0.0),
            (1.0, 1.0, inf, inf),
        ],
        [],
        _workloads("wright_bessel"),
        namesakes("wright_bessel", "scipy"),
        half_sweeps=(),
        mpmath=_in_mpmath,
        smooth_at=((1.5, 1.25, 2.5),),
        slopes=(partial(wright, slope="a"), partial(wright, slope="b"), partial(wright, n=1)),
        exempt=lambda a, b, x: (np.maximum(a, b) > 100) | (np.minimum(np.minimum(a, b), x) < 0),
    ),
    Spec(
        "log_wright_bessel",
        xspecial.log_wright_bessel,
        log_wright,
        _vanishes,
        _regions([*POSITIVE, BESIDE_ONE]),
        [
            *NO_VALUE,
            (1.0, 1.0, 0.0, 0.0),
            (0.0, 1.0, 3.0, 3.0),
            (1.0, 0.0, 0.0, -inf),
            (0.0, 0.0, 1.0, -inf),
            (1.0, 1.0, inf, inf),
            (1.0, -0.5, 0.0, nan),
        ],
        [
            (
                "float64",
                2.1418318291073138e-272,
                1.0420161545532596e-170,
                1.7900518009398918e308,
                1.7900518009398918e308,
            )
        ],
        _workloads("log_wright_bessel"),
        namesakes("log_wright_bessel", "scipy"),
        half_sweeps=(),
        mpmath=lambda *row: mpmath.log(_in_mpmath(*row)),
        smooth_at=((1.5, 1.25, 2.5),),
        slopes=tuple(partial(log_slope, position) for position in range(3)),
        exempt=lambda a, b, x: (np.maximum(a, b) > 100) | (np.minimum(np.minimum(a, b), x) < 0),
    ),
    private_spec(
        "wright_bessel_partial",
        _partial,
        lambda _, *row: _singular(*row),
        [
            Region(
                "to order 300 in x, and mixed",
                512,
                (
                    orders_of(2 * X, 3 * X, 20 * X, 300 * X, X + A, X + B, 5 * X + A, 5 * X + B),
                    spread(1e-3, 5),
                    *USUAL[1:],
                ),
                share=0.02,
            )
        ],
        [(B, 1.0, 0.0, 0.0, 1.0), (A, 1.0, 1.0, 0.0, 0.0), (2 * X, 1.0, 1.0, 0.0, 0.5)],
    ),
    private_spec(
        "log_wright_bessel_partial",
        lambda packed, *row: log_derivative_in_x(packed // X, *row),
        lambda _, *row: _vanishes(*row),
        [
            Region(
                f"{name}, in ULP of (n - 1)! / max(x, 1)^(n - 1) times the slope",
                512,
                samplers,
                share=0.003,
                least=_natural_size,
            )
            for name, samplers in {
                "to order 8 in x": (orders_of(2 * X, 3 * X, 4 * X, 8 * X), *USUAL),
                "order 16, x to 5": (orders_of(16 * X), *USUAL[:2], spread(0.01, 5)),
                "to order 3, x to 10^9": (
                    orders_of(2 * X, 3 * X),
                    spread(1e-6, 100),
                    spread(1e-3, 100),
                    spread(1e-9, 1e9),
                ),
            }.items()
        ],
        [(X, 0.0, 3.0, 5.0, 1.0), (2 * X, 0.0, 3.0, 5.0, 0.0), (2 * X, 1.0, 1.0, 0.0, -0.5)],
    ),
]
