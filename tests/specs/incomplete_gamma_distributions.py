"""Poisson's, the chi-squared and the gamma distribution, and their inverses."""

from functools import partial
from math import inf, nan

import numpy as np
from flint import arb

from .distributions import (
    ANY,
    SCIPY,
    UNIT,
    Function,
    all_pairs,
    complemented,
    either_end,
    from_one,
    in_the_tails,
    inverse_of,
    not_positive,
    on,
    out_of_range,
    regions,
    reordered,
    repeated,
    specs_of,
)
from .incomplete_beta_oracles import bits_of, more_bits
from .incomplete_gamma_oracles import log_tail
from .laws import Law, exactly
from .sampling import every_ulp, spread, uniform, whole


def gamma_tails(a, x):
    lower = x <= a if a >= 1 else a * x.log() < -0.7
    with more_bits(bits_of(a + x) + (0 if lower else bits_of(1 / a))):
        logarithm = log_tail(lower, a, x)
        return (logarithm.exp(), -logarithm.expm1())[:: 1 if lower else -1]


def _law(arguments, size, upper=False):
    def tails(*row):
        with exactly():
            a, x = arguments(*row)
        return gamma_tails(a, x)[:: -1 if upper else 1]

    return Law(tails, size)


POISSON = _law(lambda k, m: (k.floor() + 1, m), lambda k, m: k + m, upper=True)
SMOOTH_POISSON = _law(lambda k, m: (k + 1, m), lambda k, m: abs(k) + m, upper=True)
CHI_SQUARED = _law(lambda v, x: (v / 2, x / 2), lambda v, x: v + x)
GAMMA = _law(lambda a, b, x: (b, a * x), lambda a, b, x: b + a * x)
AFTER_ONE = {"maps": lambda row: (arb.log1p, arb.expm1), "least": 0}


def about(z, shape):
    """Return a gamma variate that is about z standard deviations from its mean."""
    shape = np.maximum(shape, 1)
    return np.where(
        z < 0,
        shape * np.exp(z / np.sqrt(shape) - z * z / 3 / shape),
        shape + z * np.sqrt(shape) + z * z / 2,
    )


def _subnormal(rng, dtype, count):
    return rng.integers(1, 1000, count).astype(dtype) * np.finfo(dtype).smallest_subnormal


def _width(shape):
    return 0.2 / np.sqrt(1 + shape)


def _outside_counts(k, *others):
    return not_positive(k + 1, *others) | (k < 0)


COMMON, LARGE, BROAD = spread(0.1, 100), every_ulp(100, 1e35), every_ulp(1e-30, 1e30)
COUNT, MEAN, BOUNDS = whole(uniform(0, 51)), spread(0.1, 50), (16, 32)
POISSON_REGIONS = regions(
    BOUNDS,
    ("k to 50, m from 0.1 to 50", (COUNT, MEAN), 0.1),
    (
        "k to 10^35, in both tails",
        in_the_tails(lambda z, k: about(z, k + 1), every_ulp(0.1, 1e35)),
        0.03,
    ),
    ("every magnitude", (ANY, ANY), 0.01),
)
CHI_REGIONS = regions(
    BOUNDS,
    ("v and x from 0.1 to 100", (COMMON, COMMON), 0.1),
    (
        "v to 10^35, in both tails",
        in_the_tails(lambda z, v: 2 * about(z, v / 2), every_ulp(0.1, 1e35)),
        0.03,
    ),
    ("subnormal operands", (_subnormal, _subnormal), 0.004),
    ("every magnitude", (ANY, ANY), 0.01),
)
GAMMA_REGIONS = regions(
    BOUNDS,
    ("a from 0.1 to 10, b and x to 100", (spread(0.1, 10), COMMON, COMMON), 0.05),
    (
        "b to 10^35, in both tails",
        in_the_tails(lambda z, a, b: about(z, b) / a, spread(0.1, 10), every_ulp(0.1, 1e35)),
        0.03,
    ),
    ("every magnitude", (ANY, ANY, ANY), 0.01),
)


def _inverse_regions(name, usual, *places):
    """`places` gives the order of the level, the parameter and the rate, if there is one."""
    rows = [
        (name, (UNIT, usual, spread(0.1, 10)), 0.02),
        ("the same, with a level near 0 or 1", (either_end, usual, spread(0.1, 10)), 0.01),
        ("up to 10^35", (either_end, every_ulp(1, 1e35), spread(0.1, 10)), 0.004),
        ("every magnitude", (either_end, ANY, ANY), 0.004),
    ]
    return regions((32, 32), *((name, reordered(s, *places), share) for name, s, share in rows))


NO_POISSON = [(-0.5, 1.0, nan), (1.0, -1.0, nan), (nan, 1.0, nan), (1.0, nan, nan)]
POISSON_ENDS = [*NO_POISSON, (2.0, 0.0, 1.0), (2.0, inf, 0.0), (inf, 3.0, 1.0)]
CHI_ENDS = [
    *NO_POISSON,
    (2.0, 0.0, 0.0),
    (2.0, inf, 1.0),
    (0.0, 3.0, 1.0),
    (inf, 3.0, 0.0),
    (0.0, 0.0, nan),
]
GAMMA_ENDS = [
    *[(-1.0, 2.0, 1.0, nan), (-1.0, 2.0, -1.0, nan), (1.0, -2.0, 1.0, nan), (1.0, 2.0, nan, nan)],
    *[(0.0, 2.0, 1.0, 0.0), (1.0, 2.0, 0.0, 0.0), (1.0, 2.0, inf, 1.0), (inf, 2.0, 1.0, 1.0)],
    *[(1.0, 0.0, 1.0, 1.0), (1.0, inf, 1.0, 0.0), (0.0, 2.0, inf, nan)],
]
ON_COUNTS = "0...50, 0.1:50", ("0...50", "0.1:50")
ON_CHI = "1:100, 0.1:100", ("1:100", "0.1:100")
ON_GAMMA = "0.1:10, 0.1:50, 0.1:10", ("0.1:10", "0.1:50", "0.1:10")


SPECS = specs_of(
    Function(
        "pdtr",
        partial(POISSON.tail, False),
        POISSON_REGIONS,
        POISSON_ENDS,
        (3, 2.5),
        ON_COUNTS,
        _outside_counts,
        higher=repeated(1, 2, 3, 8),
        width=lambda k, m: _width(k),
    ),
    Function(
        "pdtrc",
        partial(POISSON.tail, True),
        POISSON_REGIONS,
        complemented(POISSON_ENDS),
        (3, 2.5),
        ON_COUNTS,
        _outside_counts,
        more={"rule_of": "pdtr"},
    ),
    Function(
        "pdtri",
        inverse_of(POISSON, "pdtri", (1, -2)),
        _inverse_regions("k to 50", COUNT, 1, 0),
        [
            (2.0, 0.0, inf),
            (2.0, 1.0, 0.0),
            (-0.5, 1.0, 0.0),
            (-1.0, 0.5, nan),
            (inf, 0.5, nan),
            (2.0, 1.5, nan),
        ],
        (3, 0.3),
        on("0...50", "U"),
        _outside_counts,
        higher=repeated(1, 2),
        width=lambda k, y: 0.1 * (1 - y),
    ),
    Function(
        "pdtrik",
        inverse_of(SMOOTH_POISSON, "pdtrik", (-1, 2), **AFTER_ONE),
        from_one(_inverse_regions("m from 0.1 to 50", MEAN, 0, 1)),
        [
            (0.0, 3.0, 0.0),
            (1.0, 3.0, nan),
            (0.5, 0.0, 0.0),
            (0.125, 1.0, 0.0),
            (0.5, inf, nan),
            (0.5, -1.0, nan),
            (1.5, 1.0, nan),
        ],
        (0.7, 3.5),
        on("U", "0.1:50"),
        peers=SCIPY,
    ),
    Function(
        "chdtr",
        partial(CHI_SQUARED.tail, False),
        CHI_REGIONS,
        CHI_ENDS,
        (3.5, 2.25),
        ON_CHI,
        higher=all_pairs(0, 1) + repeated(1, 3, 8),
        width=lambda v, x: _width(v),
    ),
    Function(
        "chdtrc",
        partial(CHI_SQUARED.tail, True),
        CHI_REGIONS,
        complemented(CHI_ENDS),
        (3.5, 2.25),
        ON_CHI,
        more={"rule_of": "chdtr"},
    ),
    Function(
        "chdtri",
        inverse_of(CHI_SQUARED, "chdtri", (1, -2), upper=True),
        _inverse_regions("v from 0.1 to 100", COMMON, 1, 0),
        [(2.0, 0.0, inf), (2.0, 1.0, 0.0), (0.0, 0.5, nan), (inf, 0.5, nan), (2.0, 1.5, nan)],
        (3.5, 0.3),
        on("1:100", "U"),
        higher=all_pairs(0, 1),
        width=lambda v, p: 0.1 * (1 - p),
    ),
    Function(
        "chdtriv",
        inverse_of(CHI_SQUARED, "chdtriv", (-1, 2)),
        _inverse_regions("x from 0.1 to 100", COMMON, 0, 1),
        [(0.0, 3.0, inf), (1.0, 3.0, 0.0), (0.5, 0.0, nan), (0.5, inf, nan), (1.5, 1.0, nan)],
        (0.7, 3.5),
        on("U", "0.1:100"),
        peers=SCIPY,
        more={"slopeless": out_of_range("chdtriv")},
    ),
    Function(
        "gdtr",
        partial(GAMMA.tail, False),
        GAMMA_REGIONS,
        GAMMA_ENDS,
        (1.5, 3.5, 1.25),
        ON_GAMMA,
        higher=(*all_pairs(0, 1, 2), (0, 0, 0, 1), (2, 2, 2, 2)),
        width=lambda a, b, x: _width(b),
    ),
    Function(
        "gdtrc",
        partial(GAMMA.tail, True),
        GAMMA_REGIONS,
        complemented(GAMMA_ENDS),
        (1.5, 3.5, 1.25),
        ON_GAMMA,
        more={"rule_of": "gdtr"},
    ),
    Function(
        "gdtrix",
        inverse_of(GAMMA, "gdtrix", (1, 2, -3)),
        _inverse_regions("b from 0.1 to 100", COMMON, 2, 1, 0),
        [
            (2.0, 3.0, 0.0, 0.0),
            (2.0, 3.0, 1.0, inf),
            (0.0, 3.0, 0.5, inf),
            (inf, 3.0, 0.5, 0.0),
            (-1.0, 3.0, 0.5, nan),
            (0.0, 0.0, 1.0, nan),
            (2.0, 0.0, 0.5, nan),
        ],
        (1.5, 3.5, 0.3),
        on("0.1:10", "0.1:50", "U"),
        peers=SCIPY,
        higher=all_pairs(0, 1, 2),
        width=lambda a, b, p: 0.1 * (1 - p),
    ),
    Function(
        "gdtria",
        inverse_of(GAMMA, "gdtria", (-1, 2, 3)),
        _inverse_regions("b from 0.1 to 100", COMMON, 0, 1, 2),
        [(0.0, 3.0, 2.0, 0.0), (1.0, 3.0, 2.0, inf), (0.5, 3.0, inf, 0.0), (0.5, 3.0, -1.0, nan)],
        (0.3, 3.5, 1.5),
        on("U", "0.1:50", "0.1:10"),
        peers=SCIPY,
    ),
    Function(
        "gdtrib",
        inverse_of(GAMMA, "gdtrib", (1, -2, 3)),
        _inverse_regions("x from 0.1 to 100", COMMON, 2, 0, 1),
        [
            (2.0, 0.0, 3.0, inf),
            (2.0, 1.0, 3.0, 0.0),
            (2.0, 0.5, 0.0, 0.0),
            (0.0, 0.5, 3.0, nan),
            (2.0, 0.5, inf, nan),
        ],
        (1.5, 0.3, 2.25),
        on("0.1:10", "U", "0.1:10"),
        peers=SCIPY,
        more={"slopeless": out_of_range("gdtrib")},
    ),
)
