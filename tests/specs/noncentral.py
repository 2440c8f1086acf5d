"""The noncentral chi-squared, F and t distributions, and their quantiles."""

from functools import partial
from math import inf, nan

import numpy as np
from flint import arb

import xspecial
from xspecial._core.signature import FUNCTIONS

from .distributions import (
    ANY,
    SCIPY,
    UNIT,
    Function,
    either_end,
    from_one,
    in_the_tails,
    inverse_of,
    not_positive,
    on,
    regions,
    reordered,
    repeated,
    scale,
    specs_of,
)
from .incomplete_gamma_distributions import about
from .noncentral_oracles import CHI_SQUARED, FISHER, STUDENT
from .sampling import either_sign, every_ulp, mixed, spread, uniform
from .spec import Region

BOUNDS = 32, 64
DF, DFD, NC = spread(1, 30), spread(2, 200), spread(0.1, 50)
BROAD, VAST = every_ulp(1e-3, 1e4), every_ulp(1e4, 1e34)
SMALL_DF, ACROSS = mixed(spread(1e-8, 0.01), spread(0.01, 0.5)), spread(1e-30, 1e30)


def _chi_squared(z, df, nc):
    """A gamma variate with the same mean and variance."""
    unit = 2 * (df + 2 * nc) / (df + nc)
    return unit * about(z, (df + nc) / unit)


def _fisher(z, dfn, dfd, nc):
    width = np.sqrt(np.minimum(2 * (dfn + 2 * nc) / (dfn + nc) ** 2, 50) + np.minimum(2 / dfd, 50))
    return (1 + nc / dfn) * np.exp(z * width * (1 + abs(z) * width / 20))


def _student(z, df, nc):
    width = np.hypot(1, nc / np.sqrt(2 * df + 1))
    return nc + z * width * np.exp(np.minimum(z * z / (3 * df + 1), 600) * (z * nc > -1))


def _central(variate, *samplers):
    """As `in_the_tails`, within three standard deviations."""
    return in_the_tails(lambda z, *row: variate(np.cbrt(z / 38) * 3, *row), *samplers)


def _near_nc(z, df, nc):
    return nc + z


def _plateau(name, level, *parameters, variate=ACROSS):
    """A small df leaves few levels with a quantile in range. So the quantile is drawn."""

    def sample(rng, dtype, count):
        row = [sampler(rng, dtype, count) for sampler in parameters]
        place = len(row) if level else 0
        row.insert(place, variate(rng, dtype, count))
        row[place] = getattr(xspecial, name)(*row).clip(1e-30, 1 - 1e-7)
        return tuple(row)

    return Region("df from 10^-8 to 0.5", BOUNDS[1], (sample,), share=0.003, has_slopes=False)


USUAL_CHI = reordered(_central(_chi_squared, DF, NC), 2, 0, 1)
USUAL_F = _central(_fisher, DF, DFD, NC)
USUAL_T = _central(_near_nc, spread(2, 100), uniform(-4, 4))


def _workload(label, samplers):
    return label, (lambda rng, count: samplers[0](rng, np.dtype(float), count),)


def _slope(position, derivative, count):
    return lambda *row: abs(derivative([k == position for k in range(count)], row))


def _smaller_tail(law, *row):
    return min(law.tails(*map(arb, row)))


def _fisher_df_scale(position):
    return scale(lambda *row: _smaller_tail(FISHER, *row) / row[position])


def _student_df_scale(df, nc, t):
    return (
        _smaller_tail(STUDENT, df, nc, t) + abs(t * STUDENT.tail(False, (0, 0, 1), (df, nc, t)))
    ) / df


def _quantile_slopes(name, derivative, level, size, with_zeros=()):
    """Return the scales and domain of the slopes. `size` is the squared mean over the variance."""
    count = len(FUNCTIONS[name].signature.parameters)

    def of(position):
        if position == level:
            return scale(
                lambda *row: _slope(level, derivative, count)(*row) * (1 + size(*row) * 2.0**-46)
            )
        return (
            scale(lambda *row: derivative([0] * count, row) / row[position])
            if position in with_zeros
            else None
        )

    return {
        "slope_least": tuple(map(of, range(count))),
        "slopeless": lambda *row: size(*(x.astype(float) for x in row)) > 1e26,
    }


def _regions(*rows, vast, more=()):
    """The oracle is slow over every magnitude, so that region has few samples and no slopes."""
    last = Region("every magnitude", BOUNDS[1], vast, share=0.001, has_slopes=False)
    return [*regions(BOUNDS, *rows), *more, last]


def _outside_student(df, nc, t):
    return not_positive(df, abs(nc), abs(t))


_chi_quantile = inverse_of(CHI_SQUARED, "chndtrix", (-1, 2, 3))
_f_quantile = inverse_of(FISHER, "ncfdtri", (1, 2, 3, -4))
_t_quantile = inverse_of(STUDENT, "nctdtrit", (1, 2, -3), maps=lambda row: (arb.asinh, arb.sinh))
NO_F = [
    (0.0, 3.0, 1.0, 0.5, nan),
    (2.0, 0.0, 1.0, 0.5, nan),
    (2.0, 3.0, -1.0, 0.5, nan),
    (inf, 3.0, 1.0, 0.5, nan),
    (2.0, inf, 1.0, 0.5, nan),
    (2.0, 3.0, inf, 0.5, nan),
    (2.0, 3.0, 1.0, -1.0, nan),
    (2.0, 3.0, 1.0, nan, nan),
]
NO_CHI = [
    (0.5, 0.0, 1.0, nan),
    (0.5, inf, 1.0, nan),
    (0.5, 2.0, -1.0, nan),
    (-1.0, 2.0, 1.0, nan),
    (0.5, 2.0, nan, nan),
]
NO_T = [(0.0, 1.0, 0.5, nan), (2.0, inf, 0.5, nan), (2.0, 1.0, nan, nan), (nan, 1.0, 0.5, nan)]
SPECS = specs_of(
    Function(
        "chndtr",
        partial(CHI_SQUARED.tail, False),
        _regions(
            ("df from 1 to 30, nc from 0.1 to 50", USUAL_CHI, 0.03),
            (
                "from 0.001 to 10^4, in both tails",
                reordered(in_the_tails(_chi_squared, BROAD, BROAD), 2, 0, 1),
                0.02,
            ),
            ("a large df", reordered(in_the_tails(_chi_squared, VAST, BROAD), 2, 0, 1), 0.004),
            (
                "nc from 10^4 to 10^34",
                reordered(in_the_tails(_chi_squared, every_ulp(0.1, 1e20), VAST), 2, 0, 1),
                0.002,
            ),
            ("tiny parameters", (every_ulp(0, 100), every_ulp(0, 1), every_ulp(0, 100)), 0.002),
            vast=(ANY, ANY, ANY),
        ),
        [
            *NO_CHI,
            (0.0, 2.0, 1.0, 0.0),
            (inf, 2.0, 1.0, 1.0),
            (1.0, 2.0, inf, 0.0),
            (1.0, 0.0, 0.0, 1.0),
            (1.0, inf, 0.0, 0.0),
            (1.0, inf, inf, 0.0),
        ],
        (4.25, 3.5, 2.5),
        _workload("about the mean, 1:30, 0.1:50", USUAL_CHI),
        peers=SCIPY,
        higher=repeated(0, 2, 3, 8),
        variate=0,
        width=lambda x, df, nc: 0.3 / np.sqrt(df + nc),
        more={
            "known": [
                ("float64", 1e4, 1.0, 1e5, 0.0),
                ("float64", 1e4, 1.0, 12000.0, 6.837527661115717e-22),
            ]
        },
    ),
    Function(
        "chndtrix",
        _chi_quantile,
        _regions(
            ("df from 1 to 30, nc from 0.1 to 50", (UNIT, DF, NC), 0.006),
            ("from 0.001 to 10^4, with p near 0 or 1", (either_end, BROAD, BROAD), 0.004),
            ("a large df", (either_end, every_ulp(1e4, 1e28), BROAD), 0.002),
            vast=(either_end, ANY, ANY),
            more=[_plateau("chndtr", 0, SMALL_DF, spread(1e-4, 20), variate=spread(1e-30, 1))],
        ),
        [
            *NO_CHI,
            (0.0, 2.0, 1.0, 0.0),
            (1.0, 2.0, 1.0, inf),
            (0.5, 2.0, inf, nan),
            (1.5, 2.0, 1.0, nan),
        ],
        (0.3, 3.5, 2.5),
        on("U", "1:30", "0.1:50"),
        peers=SCIPY,
        more=_quantile_slopes("chndtrix", _chi_quantile, 0, lambda p, df, nc: df + nc),
    ),
    Function(
        "ncfdtr",
        partial(FISHER.tail, False),
        _regions(
            ("dfn from 1 to 30, dfd from 2 to 200, nc from 0.1 to 50", USUAL_F, 0.03),
            (
                "from 0.001 to 10^4, in both tails",
                in_the_tails(_fisher, BROAD, BROAD, BROAD),
                0.015,
            ),
            ("degrees up to 10^34", in_the_tails(_fisher, *[every_ulp(1, 1e34)] * 2, BROAD), 0.004),
            (
                "nc from 10^4 to 10^34",
                in_the_tails(_fisher, *[every_ulp(0.1, 1e20)] * 2, VAST),
                0.001,
            ),
            ("tiny parameters", (every_ulp(0, 1), every_ulp(0, 1), every_ulp(0, 100), ANY), 0.002),
            vast=(ANY, ANY, ANY, ANY),
        ),
        [*NO_F, (2.0, 3.0, 1.0, 0.0, 0.0), (2.0, 3.0, 1.0, inf, 1.0)],
        (3.5, 9.5, 2.5, 1.75),
        _workload("1:30, 2:200, 0.1:50, about the mean", USUAL_F),
        peers=SCIPY,
        higher=repeated(3, 2, 3, 8),
        width=lambda dfn, dfd, nc, f: 0.3 / np.sqrt(dfn + nc),
        more={"slope_least": (_fisher_df_scale(0), _fisher_df_scale(1), None, None)},
    ),
    Function(
        "ncfdtri",
        _f_quantile,
        _regions(
            ("dfn from 1 to 30, dfd from 2 to 200, nc from 0.1 to 50", (DF, DFD, NC, UNIT), 0.006),
            ("from 1 to 10^4, with p near 0 or 1", (*[every_ulp(1, 1e4)] * 3, either_end), 0.004),
            vast=(ANY, ANY, ANY, either_end),
            more=[_plateau("ncfdtr", 3, mixed(SMALL_DF, DF), mixed(SMALL_DF, DFD), NC)],
        ),
        [*NO_F, (2.0, 3.0, 1.0, 0.0, 0.0), (2.0, 3.0, 1.0, 1.0, inf), (2.0, 3.0, 1.0, 1.5, nan)],
        (3.5, 9.5, 2.5, 0.7),
        on("1:30", "2:200", "0.1:50", "U"),
        peers=SCIPY,
        more=_quantile_slopes(
            "ncfdtri", _f_quantile, 3, lambda dfn, dfd, nc, p: np.minimum(dfn + nc, dfd), (0, 1)
        ),
    ),
    Function(
        "nctdtr",
        partial(STUDENT.tail, False),
        _regions(
            ("df from 2 to 100, |nc| < 4, t within 3 of nc", USUAL_T, 0.03),
            (
                "df from 0.001 to 10^4, |nc| < 40, in both tails",
                in_the_tails(_student, BROAD, uniform(-40, 40)),
                0.006,
            ),
            (
                "df from 10^4 to 10^34",
                in_the_tails(_student, VAST, either_sign(every_ulp(0.01, 100))),
                0.003,
            ),
            (
                "|nc| from 40 to 10^17",
                in_the_tails(_student, every_ulp(0.01, 1e20), either_sign(every_ulp(40, 1e17))),
                0.001,
            ),
            ("a tiny df", (every_ulp(0, 1e-3), uniform(-9, 9), either_sign(ANY)), 0.002),
            vast=(ANY, either_sign(ANY), either_sign(ANY)),
        ),
        [
            *NO_T,
            (3.0, 1.0, -inf, 0.0),
            (3.0, 1.0, inf, 1.0),
            (3.0, 0.0, 0.0, 0.5),
            (3.0, 0.0, -0.0, 0.5),
        ],
        (4.5, 1.25, 0.75),
        _workload("2:100, -4..4, within 3 of nc", USUAL_T),
        _outside_student,
        (3, 3),
        SCIPY,
        higher=repeated(2, 2, 3, 8),
        width=lambda df, nc, t: 0.3 / t,
        more={
            "known": [("float64", 1000.0, 23.0, -1.0, 1.6147146123955216e-127)],
            "slope_least": (scale(_student_df_scale), None, None),
        },
    ),
    Function(
        "nctdtrit",
        _t_quantile,
        from_one(
            _regions(
                ("df from 2 to 100, |nc| < 4", (spread(2, 100), uniform(-4, 4), UNIT), 0.006),
                (
                    "df from 1 to 10^6, |nc| < 40, with p near 0 or 1",
                    (every_ulp(1, 1e6), uniform(-40, 40), either_end),
                    0.002,
                ),
                vast=(ANY, either_sign(ANY), either_end),
                more=[_plateau("nctdtr", 2, SMALL_DF, uniform(-4, 4), variate=either_sign(ACROSS))],
            )
        ),
        [
            *NO_T,
            (3.0, 1.0, 0.0, -inf),
            (3.0, 1.0, 1.0, inf),
            (3.0, 0.0, 0.5, 0.0),
            (0.01, 0.0, 0.5, 0.0),
            (3.0, 1.0, 1.5, nan),
        ],
        (4.5, 1.25, 0.7),
        on("2:100", "-4..4", "U"),
        _outside_student,
        peers=SCIPY,
        more=_quantile_slopes(
            "nctdtrit", _t_quantile, 2, lambda df, nc, p: np.minimum(df, nc * nc), (0,)
        ),
    ),
)
