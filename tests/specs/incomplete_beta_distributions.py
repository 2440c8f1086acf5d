"""The distributions that are made of the incomplete beta function, and its other inverses."""

from dataclasses import replace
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
    inside,
    inverse_of,
    not_positive,
    on,
    out_of_range,
    regions,
    reordered,
    repeated,
    scale,
    specs_of,
)
from .incomplete_beta import (
    BETA_REGIONS,
    ENDS,
    INVERSE_REGIONS,
    NO_STUDENT,
    POINT_MASSES,
    STUDENT_REGIONS,
    UNDEFINED,
)
from .incomplete_beta_oracles import beta_quantile_slope, bits_of, odds, tails
from .incomplete_gamma_distributions import AFTER_ONE
from .laws import Law, difference, exactly
from .sampling import every_ulp, spread, uniform, whole


def _law(arguments, upper=False):
    """`arguments` gives the shapes, and two weights whose ratio is x / (1 - x)."""

    def exact(*row):
        with exactly():
            return arguments(*row)

    def size(*row):
        a, b, u, v = exact(*row)
        return (min(a, b) + 1) * (1 + u / v) ** 2

    return Law(lambda *row: tails(*exact(*row), deep=True)[:: -1 if upper else 1], size)


def _quantile(shapes, upper):
    """Return derivative(orders, row) for an inverse in x. An upper one is a lower one, mirrored."""

    def derivative(orders, row):
        with exactly():
            pair = shapes(arb(row[0]), arb(row[1]))[:: -1 if upper else 1]
        if not any(orders):
            return 1 / (1 + odds(*pair, row[2]) ** (1 if upper else -1))
        k = max(k for k in range(3) if orders[k])
        if sum(orders) == 1:
            return (
                -beta_quantile_slope([1, 0, 2][k], *pair, row[2])
                if upper
                else beta_quantile_slope(k, *pair, row[2])
            )
        last = [int(j == k) for j in range(3)]
        rest = [n - m for n, m in zip(orders, last, strict=True)]
        return difference(lambda *x: derivative(last, x), rest, row, 10 + bits_of(max(pair)))

    return derivative


def _student_tails(df, t):
    with exactly():
        arguments = df / 2, arb(0.5), df, t * t
    beyond = tails(*arguments, deep=True)[0] / 2
    return (beyond, 1 - beyond)[:: 1 if t < 0 else -1]


BETA = _law(lambda a, b, x: (a, b, x, 1 - x))
STUDENT = Law(_student_tails, lambda df, t: df * df + 1 / (t * t), (1,))
FISHER = replace(_law(lambda n, d, f: (n / 2, d / 2, n * f, d)), size=lambda n, d, f: n + d)
BINOMIAL = _law(lambda k, n, p: (k.floor() + 1, n.floor() - k.floor(), p, 1 - p), upper=True)
SMOOTH_BINOMIAL = replace(
    _law(lambda k, n, p: (k + 1, n - k, p, 1 - p), upper=True),
    size=lambda k, n, p: (n + 1) / (1 - p) ** 2 + ((n + 1) / (n - k + n * 2**-200)) ** 2,
)
NEGATIVE = _law(lambda k, n, p: (n.floor(), k.floor() + 1, p, 1 - p))
SMOOTH_NEGATIVE = _law(lambda k, n, p: (n, k + 1, p, 1 - p))
AMONG_TRIALS = {
    "maps": lambda row: (
        lambda k: ((k + 1) / (row[1] - k + row[1] * 2**-200)).log(),
        lambda u: (row[1] + 1) / (1 + (-u).exp()) - 1,
    ),
    "least": 0,
}
BEYOND_K = {
    "maps": lambda row: (lambda n: (n - row[0] + n * 2**-60).log(), lambda u: row[0] + u.exp())
}


def _odds(z, a, b):
    """Return x / (1 - x), about z standard deviations from the middle."""
    a, b = np.maximum(a, 1), np.maximum(b, 1)
    return a / b * np.exp(z * np.sqrt(1 / a + 1 / b) + z * abs(z) / 3 / np.where(z < 0, a, b))


def _below_n(trials):
    def sample(rng, dtype, count):
        n = np.floor(trials(rng, dtype, count))
        return np.floor(n * rng.random(count)).astype(dtype), n

    return sample


def _binomial(trials, last=None):
    """Draw k below n, and then `last`, or p in either tail."""

    def sample(rng, dtype, count):
        k, n = _below_n(trials)(rng, dtype, count)
        if last:
            return k, n, last(rng, dtype, count)
        with np.errstate(all="ignore"):
            odds = _odds(38 * rng.uniform(-1, 1, count) ** 3, k + 1.0, n.astype(float) - k)
            return k, n, inside(1 / (1 + 1 / odds), dtype)

    return (sample,)


def _trials_and_chance(rng, count):
    return (*_binomial(uniform(1, 101), UNIT)[0](rng, np.dtype(float), count),)


def _outside_unit(*operands):
    return not_positive(*operands) | (operands[-1] >= 1)


def _outside_binomial(k, n, p):
    return _outside_unit(k + 1, n - k, p)


def _outside_negative(k, n, p):
    return _outside_unit(k + 1, np.floor(n), p)


def _cheaper(found, share):
    return [replace(region, share=max(region.share * share, 0.002)) for region in found]


def _logarithms(special):
    with np.errstate(divide="ignore"):
        return [(*row, float(np.log(value))) for *row, value in special if value != 0.5]


def _unit_width(a, b, x):
    return 0.2 * (1 - x) / np.sqrt(1 + a + b)


def _level_width(*row):
    return 0.1 * (1 - row[-1])


def _over(position, size):
    return scale(lambda *row: size(*row) / row[position])


def _shape_regions(name, usual, *places):
    """`places` gives the order of the level, the other shape and x."""
    rows = [
        (name, (UNIT, usual, UNIT), 0.02),
        ("the same, with the level and x near 0 or 1", (either_end, usual, either_end), 0.008),
        ("up to 10^35", (either_end, every_ulp(1, 1e35), UNIT), 0.004),
        ("every magnitude", (either_end, ANY, either_end), 0.004),
    ]
    return regions((64, 64), *((name, reordered(s, *places), share) for name, s, share in rows))


BETA_ENDS = [*UNDEFINED, *ENDS, *POINT_MASSES]
COMMON, TRIALS, MANY = spread(0.1, 100), uniform(1, 101), every_ulp(2, 1e35)
BINOMIAL_REGIONS = regions(
    (16, 64),
    ("n to 100", _binomial(TRIALS, UNIT), 0.1),
    ("n to 10^35, in both tails", _binomial(MANY), 0.02),
    (
        "k to 1000, n to 10^35",
        in_the_tails(
            lambda z, k, n: np.minimum(_odds(z, k + 1, n), 0.9),
            whole(spread(1, 1e3)),
            every_ulp(2e3, 1e35),
        ),
        0.01,
    ),
    ("every magnitude", _binomial(every_ulp(2), either_end), 0.004),
)
NEGATIVE_REGIONS = regions(
    (16, 64),
    ("k and n to 100", (whole(uniform(0, 101)), whole(TRIALS), UNIT), 0.1),
    (
        "up to 10^35, in both tails",
        in_the_tails(lambda z, k, n: 1 / (1 + 1 / _odds(z, n, k + 1)), MANY, MANY),
        0.03,
    ),
    ("every magnitude", (ANY, every_ulp(1), either_end), 0.004),
)
FISHER_REGIONS = regions(
    (16, 64),
    (
        "dfn from 1 to 30, dfd from 2 to 200",
        (spread(1, 30), spread(2, 200), spread(0.01, 30)),
        0.08,
    ),
    (
        "up to 10^35, in both tails",
        in_the_tails(lambda z, n, d: _odds(z, n / 2, d / 2) * d / n, *[every_ulp(0.01, 1e35)] * 2),
        0.02,
    ),
    ("every magnitude", (ANY, ANY, ANY), 0.006),
)
FISHER_INVERSE_REGIONS = regions(
    (32, 64),
    ("dfn from 1 to 30, dfd from 2 to 200", (spread(1, 30), spread(2, 200), UNIT), 0.02),
    ("the same, with p near 0 or 1", (spread(1, 30), spread(2, 200), either_end), 0.01),
    ("from 0.01 to 10^35", (*[every_ulp(0.01, 1e35)] * 2, either_end), 0.004),
    ("every magnitude", (ANY, ANY, either_end), 0.003),
)
BINOMIAL_ENDS = [
    *[
        (2.0, 5.0, 0.0, 1.0),
        (2.0, 5.0, 1.0, 0.0),
        (5.0, 5.0, 1.0, 1.0),
        (5.5, 5.5, 0.5, 1.0),
        (0.0, 0.0, 0.5, 1.0),
    ],
    *[
        (6.0, 5.0, 0.5, nan),
        (2.0, inf, 0.5, nan),
        (2.0, 5.0, 1.5, nan),
        (5.0, 5.0, nan, nan),
        (nan, 5.0, 0.5, nan),
    ],
]
NEGATIVE_ENDS = [
    *[(2.0, 5.0, 0.0, 0.0), (2.0, 5.0, 1.0, 1.0), (-0.5, 1.5, 1.0, 1.0), (-1.0, 5.0, 0.5, nan)],
    *[(2.0, 0.5, 0.5, nan), (inf, 5.0, 0.5, nan), (2.0, inf, 0.5, nan), (2.0, 5.0, 1.5, nan)],
]
FISHER_ENDS = [
    *[(2.0, 3.0, 0.0, 0.0), (2.0, 3.0, inf, 1.0), (2.0, 3.0, -1.0, nan), (0.0, 3.0, 1.0, nan)],
    *[(2.0, 0.0, 1.0, nan), (inf, 3.0, 1.0, nan), (2.0, inf, 1.0, nan), (2.0, 3.0, nan, nan)],
]
ON_TRIALS = "k < n, 1...100, U", (_trials_and_chance,)
ON_FAILURES = on("0...100", "1...100", "U")
ON_FISHER = on("1:30", "2:200", "0.01:30")


def _log_of(name):
    return {"scipy": lambda special, *operands: np.log(getattr(special, name)(*operands))}


def _with_whole_trials(name):
    """SciPy is slow to warn of an n that is not an integer."""
    peer = lambda special, k, n, p: getattr(special, name)(k, n.astype(int), p)  # noqa: E731
    return {"formulas": dict.fromkeys(("scipy", "cupy.scipy"), peer)}


def _smaller_tail(*row):
    return min(FISHER.tails(*map(arb, row)))


_fisher_quantile = inverse_of(FISHER, "fdtri", (1, 2, -3))
SPECS = specs_of(
    Function(
        "betainccinv",
        _quantile(lambda a, b: (a, b), upper=True),
        _cheaper(INVERSE_REGIONS, 0.3),
        [*UNDEFINED, *complemented(ENDS), (inf, 1.0, 0.5, 1.0), (1.0, inf, 0.5, 0.0)],
        (2.5, 3.5, 0.3),
        on("P", "P", "U"),
        _outside_unit,
        peers=SCIPY,
        higher=all_pairs(0, 1, 2),
        width=_level_width,
    ),
    Function(
        "log_betainc",
        partial(BETA.log_tail, False),
        _cheaper(BETA_REGIONS, 0.15),
        _logarithms(BETA_ENDS),
        (2.5, 3.5, 0.3),
        on("P", "P", "U"),
        _outside_unit,
        higher=all_pairs(0, 1, 2),
        width=_unit_width,
        targets=(1.5, 1.5),
        more={"formulas": _log_of("betainc")},
    ),
    Function(
        "log_betaincc",
        partial(BETA.log_tail, True),
        _cheaper(BETA_REGIONS, 0.1),
        _logarithms(complemented(BETA_ENDS)),
        (2.5, 3.5, 0.3),
        on("P", "P", "U"),
        _outside_unit,
        higher=all_pairs(0, 1, 2),
        width=_unit_width,
        targets=(1.5, 1.5),
        more={"formulas": _log_of("betaincc")},
    ),
    Function(
        "log_stdtr",
        partial(STUDENT.log_tail, False),
        _cheaper(STUDENT_REGIONS, 0.15),
        [*NO_STUDENT, (3.0, -inf, -inf), (3.0, inf, 0.0), (inf, -inf, -inf)],
        (4.5, -1.25),
        on("P", "Y"),
        lambda df, t: not_positive(df, abs(t)),
        higher=all_pairs(0, 1),
        targets=(0.9, 0.9),
        more={"formulas": _log_of("stdtr")},
    ),
    Function(
        "btdtria",
        inverse_of(BETA, "btdtria", (-1, 2, 3)),
        _shape_regions("b from 0.1 to 100", COMMON, 0, 1, 2),
        [
            (0.0, 3.0, 0.5, inf),
            (1.0, 3.0, 0.5, 0.0),
            (0.5, 0.0, 0.5, nan),
            (0.5, inf, 0.5, nan),
            (0.5, 3.0, 0.0, nan),
            (0.5, 3.0, 1.0, nan),
            (1.5, 3.0, 0.5, nan),
        ],
        (0.3, 3.5, 0.4),
        on("U", "0.1:100", "U"),
        _outside_unit,
        peers=SCIPY,
        more={"slopeless": out_of_range("btdtria")},
    ),
    Function(
        "btdtrib",
        inverse_of(BETA, "btdtrib", (1, -2, 3)),
        _shape_regions("a from 0.1 to 100", COMMON, 1, 0, 2),
        [
            (3.0, 0.0, 0.5, 0.0),
            (3.0, 1.0, 0.5, inf),
            (0.0, 0.5, 0.5, nan),
            (3.0, 0.5, 0.0, nan),
            (3.0, 0.5, 1.0, nan),
        ],
        (3.5, 0.3, 0.4),
        on("0.1:100", "U", "U"),
        _outside_unit,
        peers=SCIPY,
        more={"slopeless": out_of_range("btdtrib")},
    ),
    Function(
        "bdtr",
        partial(BINOMIAL.tail, False),
        BINOMIAL_REGIONS,
        [*BINOMIAL_ENDS, (-0.5, 5.0, 0.5, nan)],
        (3, 10, 0.4),
        ON_TRIALS,
        _outside_binomial,
        higher=repeated(2, 2, 3, 8),
        width=_unit_width,
        more=_with_whole_trials("bdtr"),
    ),
    Function(
        "bdtrc",
        partial(BINOMIAL.tail, True),
        BINOMIAL_REGIONS,
        [*complemented(BINOMIAL_ENDS), (-0.5, 5.0, 0.5, 1.0), (-inf, 5.0, 0.5, 1.0)],
        (3, 10, 0.4),
        ON_TRIALS,
        _outside_binomial,
        more={
            **_with_whole_trials("bdtrc"),
            "rule_of": "bdtr",
            "known": [
                ("float64", 9999999.0, 2e7, 0.5, 0.5000892062046925),
                ("float64", 999999999.0, 2e9, 0.5, 0.5000089206205797),
            ],
        },
    ),
    Function(
        "bdtri",
        _quantile(lambda k, n: (k.floor() + 1, n.floor() - k.floor()), upper=True),
        regions(
            (64, 64),
            ("n to 100", _binomial(TRIALS, UNIT), 0.02),
            ("n to 10^35, with y near 0 or 1", _binomial(MANY, either_end), 0.006),
        ),
        [
            (2.0, 5.0, 0.0, 1.0),
            (2.0, 5.0, 1.0, 0.0),
            (5.0, 5.0, 0.5, nan),
            (-0.5, 5.0, 0.5, nan),
            (2.0, 5.0, 1.5, nan),
        ],
        (3, 10, 0.4),
        ON_TRIALS,
        _outside_binomial,
        higher=repeated(2, 2),
        width=_level_width,
        more=_with_whole_trials("bdtri"),
    ),
    Function(
        "bdtrik",
        inverse_of(SMOOTH_BINOMIAL, "bdtrik", (-1, 2, 3), **AMONG_TRIALS),
        from_one(_shape_regions("n from 1 to 100", TRIALS, 0, 1, 2)),
        [
            (0.0, 5.0, 0.5, 0.0),
            (1.0, 5.0, 0.5, 5.0),
            (0.5, 5.0, 0.0, 0.0),
            (0.5, 5.0, 1.0, 5.0),
            (0.125, 1.0, 0.5, 0.0),
            (0.5, 0.0, 0.5, nan),
            (0.5, inf, 0.5, nan),
        ],
        (0.6, 10.5, 0.4),
        on("U", "1...100", "U"),
        _outside_unit,
        peers=SCIPY,
    ),
    Function(
        "bdtrin",
        inverse_of(SMOOTH_BINOMIAL, "bdtrin", (1, -2, 3), **BEYOND_K),
        _shape_regions("k from 0.1 to 100", COMMON, 1, 0, 2),
        [
            (2.0, 0.0, 0.5, inf),
            (2.0, 1.0, 0.5, 2.0),
            (2.0, 0.5, 0.0, inf),
            (2.0, 0.5, 1.0, 2.0),
            (-0.5, 0.5, 0.5, nan),
            (inf, 0.5, 0.5, nan),
        ],
        (3.5, 0.3, 0.4),
        on("0...100", "U", "U"),
        _outside_unit,
        peers=SCIPY,
        more={"slopeless": out_of_range("bdtrin")},
    ),
    Function(
        "nbdtr",
        partial(NEGATIVE.tail, False),
        NEGATIVE_REGIONS,
        NEGATIVE_ENDS,
        (3, 5, 0.4),
        ON_FAILURES,
        _outside_negative,
        higher=repeated(2, 2, 3, 8),
        width=_unit_width,
    ),
    Function(
        "nbdtrc",
        partial(NEGATIVE.tail, True),
        NEGATIVE_REGIONS,
        complemented(NEGATIVE_ENDS),
        (3, 5, 0.4),
        ON_FAILURES,
        _outside_negative,
        more={"rule_of": "nbdtr"},
    ),
    Function(
        "nbdtri",
        _quantile(lambda k, n: (n.floor(), k.floor() + 1), upper=False),
        regions(
            (64, 64),
            (NEGATIVE_REGIONS[0].name, NEGATIVE_REGIONS[0].samplers, 0.02),
            ("up to 10^35, with y near 0 or 1", (MANY, MANY, either_end), 0.006),
        ),
        NEGATIVE_ENDS,
        (3, 5, 0.4),
        ON_FAILURES,
        _outside_negative,
        higher=repeated(2, 2),
        width=_level_width,
    ),
    Function(
        "nbdtrik",
        inverse_of(SMOOTH_NEGATIVE, "nbdtrik", (-1, 2, 3), **AFTER_ONE),
        from_one(_shape_regions("n from 0.1 to 100", COMMON, 0, 1, 2)),
        [
            (0.0, 5.0, 0.5, 0.0),
            (1.0, 5.0, 0.5, inf),
            (0.5, 5.0, 0.0, inf),
            (0.5, 5.0, 1.0, 0.0),
            (0.125, 1.0, 0.5, 0.0),
            (0.5, 0.0, 0.5, nan),
        ],
        (0.6, 5.5, 0.4),
        on("U", "1...100", "U"),
        _outside_unit,
        peers=SCIPY,
        more={"slopeless": out_of_range("nbdtrik")},
    ),
    Function(
        "nbdtrin",
        inverse_of(SMOOTH_NEGATIVE, "nbdtrin", (1, -2, 3)),
        _shape_regions("k from 0.1 to 100", COMMON, 1, 0, 2),
        [
            (2.0, 0.0, 0.5, inf),
            (2.0, 1.0, 0.5, 0.0),
            (2.0, 0.5, 0.0, 0.0),
            (2.0, 0.5, 1.0, inf),
            (-0.5, 0.5, 0.5, nan),
        ],
        (3.5, 0.3, 0.4),
        on("0...100", "U", "U"),
        _outside_unit,
        peers=SCIPY,
        more={"slopeless": out_of_range("nbdtrin")},
    ),
    Function(
        "fdtr",
        partial(FISHER.tail, False),
        FISHER_REGIONS,
        FISHER_ENDS,
        (3.5, 9.5, 1.75),
        ON_FISHER,
        higher=all_pairs(0, 1, 2) + repeated(2, 3, 8),
        width=lambda n, d, f: 0.2 / np.sqrt(n),
        more={"slope_least": (_over(0, _smaller_tail), _over(1, _smaller_tail), None)},
    ),
    Function(
        "fdtrc",
        partial(FISHER.tail, True),
        FISHER_REGIONS,
        complemented(FISHER_ENDS),
        (3.5, 9.5, 1.75),
        ON_FISHER,
        more={"rule_of": "fdtr"},
    ),
    Function(
        "fdtri",
        _fisher_quantile,
        FISHER_INVERSE_REGIONS,
        [(2.0, 3.0, 0.0, 0.0), (2.0, 3.0, 1.0, inf), (2.0, 3.0, 1.5, nan), *FISHER_ENDS[2:]],
        (3.5, 9.5, 0.7),
        on("1:30", "2:200", "U"),
        higher=all_pairs(0, 1, 2),
        width=_level_width,
        more={
            "slopeless": out_of_range("fdtri"),
            "slope_least": (
                *(_over(k, lambda *row: _fisher_quantile([0] * 3, row)) for k in (0, 1)),
                None,
            ),
        },
    ),
)
