"""Quotients of gamma functions."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import inf, isfinite, nan, prod

import mpmath
import numpy as np
import scipy.special
from flint import arb

import xspecial

from .gamma import NUDGE, log_and_sign, log_gamma_slope, saturating_exp
from .partials import SECOND_AND_THIRD, X, Y, higher_orders_spec, orders_of
from .sampling import beside, either_sign, every_ulp, one_of, uniform, whole
from .spec import Region, Spec, Workload, namesakes, nowhere, private_spec, shared_regions

HIGHER_ORDERS = [i + (j << 16) for i in range(4) for j in range(4) if 2 <= i + j <= 3]


@dataclass(frozen=True)
class Quotient:
    """The product of gamma(p a + q b + shift) ** power over the terms (power, p, q), or its log."""

    terms: tuple
    shift: int = 0
    logarithm: bool = False

    def poles(self, a, b):
        """Return the terms that are at a pole."""
        near = [t for t in self.terms if (x := t[1] * a + t[2] * b) <= 0 and not x % 1 > 0]
        at = [(t, t[1] * Fraction(a) + t[2] * Fraction(b) + self.shift) for t in near]
        return [t for t, x in at if x <= 0 and x.denominator == 1]

    def __call__(self, order, a, b):
        """Return the derivative of a packed order."""
        moves = [0] * (order % 2**16) + [1] * (order >> 16)
        point = [arb(a), arb(b)]
        if poles := self.poles(a, b):
            # A zero that these variables do not move stays one.
            free = [k for k in moves or (0, 1) if all(t[1 + k] for t in poles)]
            if sum(t[0] for t in poles) < 0 and not (moves and free):
                return 0
            nearest = min(abs(x) for x in (a, b, 1) if x)
            point[free[0]] += NUDGE * nearest
        at = [(t, t[1] * point[0] + t[2] * point[1] + self.shift) for t in self.terms]

        def slope(ks):
            weights = [(t[0] * prod(t[1 + k] for k in ks), x) for t, x in at]
            return sum(w * log_gamma_slope(len(ks), x) for w, x in weights if w)

        if self.logarithm and moves:
            return slope(moves)
        total, sign = 0, 1
        for (power, *_), x in at:
            logarithm, own_sign = log_and_sign(x)
            total, sign = total + power * logarithm, sign * own_sign
        return total if self.logarithm else sign * saturating_exp(total) * _bell(slope, moves)

    def singular(self, a, b):
        """Mark the poles, with those that cancel, and where a logarithm's argument is 0."""

        def one(x, y):
            finite = isfinite(x) and isfinite(y)
            return not finite or any(self.logarithm or t[0] > 0 for t in self.poles(x, y))

        with np.errstate(all="ignore"):
            return np.vectorize(one, [bool])(np.asarray(a, float), np.asarray(b, float))


def _bell(slope, moves):
    """Return a derivative of exp(L) over exp(L), from those of L."""
    if len(moves) < 2:
        return slope(moves) if moves else 1
    if len(moves) == 2:
        return slope(moves[:1]) * slope(moves[1:]) + slope(moves)
    u, v, w = moves
    pairs = slope([v]) * slope([u, w]) + slope([w]) * slope([u, v])
    return slope([u]) * _bell(slope, [v, w]) + pairs + slope(moves)


BETA = Quotient(((1, 1, 0), (1, 0, 1), (-1, 1, 1)))
BETALN = Quotient(BETA.terms, logarithm=True)
POCH = Quotient(((1, 1, 1), (-1, 1, 0)))
BINOM = Quotient(((1, 1, 0), (-1, 0, 1), (-1, 1, -1)), shift=1)


def _with_combination(sign, first, combination):
    """Sample a and b, with a + sign b from `combination`."""

    def sample(rng, dtype, count):
        a = first(rng, dtype, count)
        return a, (combination(rng, dtype, count) - a) * dtype.type(sign)

    return sample


def _beside_unit_beta(rng, dtype, count):
    a = np.exp(rng.uniform(-3, 0, count))
    low, high = np.zeros(count), np.full(count, 80.0)
    for _ in range(70):
        middle = (low + high) / 2
        above = scipy.special.betaln(a, np.exp(middle)) > 0
        low, high = np.where(above, middle, low), np.where(above, high, middle)
    b = np.exp(low) * (1 + np.exp2(rng.uniform(-60, 0, count) * rng.random(count)))
    return a.astype(dtype), b.astype(dtype)


def _regions(sign, *more):
    usual, large = every_ulp(0.01, 100), either_sign(every_ulp(100, 2.0**60))
    tiny, small = either_sign(every_ulp(0, 1e-3)), uniform(-20, 20)
    integers = whole(uniform(-20, 20))
    samplers = {
        "0.01 to 100": ((usual, usual), 0.6),
        "either sign": ((small, small), 0.6),
        "up to 600": ((uniform(-600, 600), uniform(-600, 600)), 0.2),
        "large and small": ((large, small), 0.15),
        "small and large": ((small, large), 0.15),
        "tiny and small": ((tiny, small), 0.1),
        "small and tiny": ((small, tiny), 0.1),
        "every magnitude": ((every_ulp(), every_ulp()), 0.1),
        "integers": ((whole(uniform(-9, 40)), whole(uniform(-9, 40))), 0.1),
        "beside integers": ((beside(integers), beside(integers)), 0.1),
        "tiny and whole": ((tiny, integers), 0.05),
        "a half-integer and huge": ((whole(small, 0.5), every_ulp(1e9)), 0.05),
        "large, combining to little": ((_with_combination(sign, large, small),), 0.1),
        "combining near an integer": ((_with_combination(sign, small, beside(integers)),), 0.1),
    }
    return [*(Region(name, 16, s, share=share) for name, (s, share) in samplers.items()), *more]


def _specs(name, quotient, reference, special, peers, *, regions, known=(), targets=(0.9, 0.9)):
    value = Spec(
        name,
        getattr(xspecial, name),
        partial(quotient, 0),
        quotient.singular,
        regions,
        [*special, (nan, 1.0, nan), (1.0, nan, nan)],
        list(known),
        [Workload(f"{name}(P, P')", ("P", "P"), targets)],
        peers,
        half_sweeps=((..., 2.5),),
        mpmath=reference,
        smooth_at=((2.3, 0.6),),
        slopes=(partial(quotient, 1), partial(quotient, 1 << 16)),
    )
    order, small, integers = one_of(HIGHER_ORDERS), uniform(-20, 20), whole(uniform(-9, 9))

    def higher(label, share, *samplers):
        def packed(rng, _, count):
            return order(rng, np.dtype(np.int64), count)

        return Region(label, 64, (packed, *samplers), share=share)

    return value, private_spec(
        f"{name}_partial",
        quotient,
        lambda _, a, b: quotient.singular(a, b),
        [
            higher("either sign", 0.1, small, small),
            higher("widely different", 0.03, every_ulp(1, 1e30), every_ulp(1e-30, 1)),
            higher("a tiny", 0.02, either_sign(every_ulp(0, 1e-3)), small),
            higher("a whole", 0.02, integers, small),
            higher("b whole", 0.02, small, whole(uniform(-3, 9))),
        ],
        [(1, nan, 1.0, nan), (2, 1.0, inf, nan)],
    )


SPECS = [
    *_specs(
        "beta",
        BETA,
        mpmath.beta,
        [
            *[(1.0, 1.0, 1.0), (4.0, 1.0, 0.25), (-4.0, 1.0, -0.25), (-2.0, 2.0, 0.5)],
            *[(0.0, 1.0, inf), (-1.0, 2.0, inf), (-1.0, -2.0, inf), (-1.0, 0.5, inf)],
            *[(-2.5, 0.5, 0.0), (inf, 2.0, 0.0), (-2.5, inf, -inf), (-inf, 1.0, nan)],
        ],
        namesakes("beta", "scipy", "jax.scipy", "cupy.scipy"),
        regions=_regions(1),
    ),
    *_specs(
        "betaln",
        BETALN,
        lambda a, b: mpmath.log(mpmath.beta(a, b)),
        [
            *[(1.0, 1.0, 0.0), (-1.0, 1.0, 0.0), (0.0, 1.0, inf), (-1.0, -1.0, inf)],
            *[(-2.5, 0.5, -inf), (inf, 2.0, -inf), (inf, inf, -inf), (-2.5, inf, inf)],
        ],
        namesakes("betaln", "scipy", "jax.scipy", "cupy.scipy"),
        regions=_regions(1, Region("beside its zeros", 16, (_beside_unit_beta,), share=0.3)),
        known=[
            ("float64", 1e20, 3.0, -137.4619583990828),
            ("float64", 3e15, 12895.0, -350396.9889555621),
            ("float64", 1e6, 3.0, -40.75338749333038),
        ],
        targets=(3, 3),
    ),
    *_specs(
        "poch",
        POCH,
        mpmath.rf,
        [
            *[(3.0, 2.0, 12.0), (-3.0, 2.0, 6.0), (-3.0, 5.0, 0.0), (0.0, -1.0, -1.0)],
            *[(-3.0, 0.0, 1.0), (1.0, -1.0, inf), (-3.0, 0.5, 0.0), (-2.5, 2.5, inf)],
            *[(inf, 0.0, 1.0), (inf, -1.0, 0.0), (2.0, inf, inf), (-1.0, inf, 0.0)],
            *[(nan, 0.0, 1.0), (nan, -0.0, 1.0), (-inf, 0.0, 1.0)],
        ],
        namesakes("poch", "scipy", "jax.scipy", "cupy.scipy"),
        regions=_regions(1),
    ),
    *_specs(
        "binom",
        BINOM,
        mpmath.binomial,
        [
            *[(5.0, 2.0, 10.0), (0.0, 0.0, 1.0), (2.0, 5.0, 0.0), (2.0, -1.0, 0.0)],
            *[(0.5, 2.0, -0.125), (-2.5, -2.5, 1.0), (-1.0, 2.0, nan), (-3.0, 0.5, nan)],
            *[(inf, 2.0, inf), (inf, 0.0, 1.0), (inf, -0.5, 0.0), (2.0, inf, nan)],
        ],
        namesakes("binom", "scipy", "cupy.scipy"),
        regions=_regions(-1),
    ),
]


PERM = Quotient(((1, 1, 0), (-1, 1, -1)), shift=1)


def _part_of(totals, shares, rounding=lambda k: k):
    """Sample n, and k as a share of it."""

    def sample(rng, dtype, count):
        n = totals(rng, dtype, count)
        return n, rounding(n * shares(rng, dtype, count))

    return sample


def _whole_choices(rng, count):
    n = np.floor(rng.uniform(1, 101, count))
    return n, np.floor(rng.uniform(0, n + 1))


def _counting_specs(name, quotient, reference, special, peers):
    def oracle(order, n, k):
        return quotient(order, n, k) if 0 <= k <= n else 0

    def on_balls(n, k):
        return (n + 1).gamma() / (n - k + 1).gamma() / ((k + 1).gamma() if name == "comb" else 1)

    regions = {
        "whole numbers to 200": _part_of(whole(uniform(0, 200)), uniform(-0.1, 1.1), np.floor),
        "up to 1100": _part_of(uniform(0, 1100), lambda *a: uniform(0, 1)(*a) ** 2),
        "few factors": (every_ulp(40, 2.0**32), whole(uniform(0, 40))),
        "a large N": (every_ulp(20), uniform(0, 20)),
        "every magnitude": (every_ulp(0), every_ulp(0)),
    }
    value = Spec(
        name,
        getattr(xspecial, name),
        partial(oracle, 0),
        nowhere,
        shared_regions(16, 0.1, regions),
        [
            *[
                (0.0, 0.0, 1.0),
                (2.0, 3.0, 0.0),
                (2.0, -1.0, 0.0),
                (-2.0, -3.0, 0.0),
                (2.0, inf, 0.0),
            ],
            *[(inf, 0.0, 1.0), (inf, 2.0, inf), (nan, 1.0, nan), (1.0, nan, nan), *special],
        ],
        [("float64", 1e20, 2.0, 1e40 / (2 if name == "comb" else 1))],
        [
            Workload(f"{name}(1...100, up to N)", (_whole_choices,), (2, 2)),
            Workload(f"{name}(200...1000, 0...20)", ("200...1000", "0...20"), (2, 2)),
        ],
        namesakes(name, *peers),
        half_sweeps=(),
        mpmath=reference,
        smooth_at=((7.0, 2.0),),
        slopes=(partial(oracle, X), partial(oracle, Y)),
    )
    samplers = uniform(5, 20), uniform(0.1, 5)
    return value, higher_orders_spec(
        name,
        on_balls,
        SECOND_AND_THIRD,
        samplers,
        [(X, 2.0, 3.0, 0.0), (Y, nan, 1.0, nan)],
        exempt=lambda _, n, k: (k < 0) | (k > n),
    )


def _with_repetition(order, n, k):
    n, k = arb(n), arb(k)
    value = saturating_exp((n + k).lgamma() - n.lgamma() - (k + 1).lgamma())
    return value * ((n + k).digamma() - (n if order == X else k + 1).digamma()) if order else value


REPEATED = {
    "whole numbers": (whole(uniform(1, 300)), whole(uniform(1, 300))),
    "0.01 to 100": (every_ulp(0.01, 100), every_ulp(0.01, 100)),
    "every magnitude": (every_ulp(0), every_ulp(0)),
}
SPECS += [
    *_counting_specs(
        "comb", BINOM, mpmath.binomial, [(5.0, 2.0, 10.0), (inf, inf, nan)], ("scipy", "jax.scipy")
    ),
    *_counting_specs("perm", PERM, mpmath.ff, [(5.0, 2.0, 20.0), (inf, inf, inf)], ("scipy",)),
    private_spec(
        "repetition_step",
        partial(_with_repetition, 0),
        nowhere,
        shared_regions(16, 0.04, REPEATED),
        [
            *[(0.0, 0.0, 1.0), (0.0, 2.0, 0.0), (3.0, 2.0, 6.0), (3.0, 0.0, 1.0), (-2.5, 1.0, 0.0)],
            *[(inf, 0.0, 1.0), (inf, 1.0, inf), (1.0, inf, 1.0), (0.5, inf, 0.0), (nan, 1.0, nan)],
        ],
        exempt=lambda n, k: (n <= 0) | (k < 0),
    ),
    private_spec(
        "repetition_step_partial",
        _with_repetition,
        nowhere,
        shared_regions(64, 0.03, {name: (orders_of(X, Y), *s) for name, s in REPEATED.items()}),
        [(X, 0.0, 2.0, 0.5), (X, 3.0, 0.0, 0.0), (Y, 1.0, 2.0, 0.0), (Y, -1.0, 2.0, 0.0)],
        exempt=lambda _, n, k: (n <= 0) | (k < 0),
    ),
]
