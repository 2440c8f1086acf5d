"""Where the hypergeometric functions are sampled. A domain is (name, samplers, share)."""

import numpy as np

from .sampling import (
    around,
    beside,
    either_sign,
    every_ulp,
    mixed,
    one_of,
    plane,
    ring,
    spread,
    uniform,
    whole,
)


def real(sampler):
    """A parameter stays real beside a complex argument."""
    return lambda rng, dtype, count: sampler(rng, np.finfo(dtype).dtype, count)


def related(rule, *samplers):
    """The operands that a rule makes of those drawn."""

    def sample(rng, dtype, count):
        return rule(*(sampler(rng, dtype, count) for sampler in samplers))

    return (sample,)


def nearly_whole(low, high):
    integers = whole(uniform(low, high + 1))
    return real(mixed(integers, beside(integers), around(integers)))


def _negated(sampler):
    return lambda *arguments: -sampler(*arguments)


def _one_less(sampler):
    return lambda *arguments: 1 - sampler(*arguments)


def _beside_or_off(sampler):
    """Half of the values are moved to just beside a whole number."""
    return real(mixed(sampler, beside(whole(sampler))))


def _one_large(others, argument):
    def sample(rng, dtype, count):
        large, place = _beside_or_off(LARGE)(rng, dtype, count), rng.integers(0, 3, count)
        parameters = [np.where(place == k, large, others(rng, dtype, count)) for k in range(3)]
        return *parameters, argument(rng, dtype, count)

    return sample


SMALL, FEW, TENS, HUNDRED = (
    real(spread(0.1, 10)),
    real(uniform(-5, 5)),
    real(uniform(-15, 15)),
    real(uniform(-100, 100)),
)
POSITIVE = real(uniform(0, 100))
HALVES = real(lambda *arguments: whole(uniform(-20, 21))(*arguments) / 2)
# Every kind of parameter that is promised an answer.
AWKWARD = mixed(HALVES, nearly_whole(-100, 99), TENS, HUNDRED, real(every_ulp(-100, 100)))
LARGE = real(either_sign(spread(15, 3000)))
DEGREE = real(_negated(whole(spread(1, 1001))))
ANY_REAL, ANY_COMPLEX = every_ulp(), plane(every_ulp(), every_ulp())
ON_THE_AXES = mixed(
    plane(either_sign(spread(0.01, 3000)), one_of([0.0, -0.0])),
    plane(one_of([0.0, -0.0]), either_sign(spread(0.01, 3000))),
)


def _limit_domains(signed, anywhere):
    return [
        ("|v| < 15, |z| from 0.01 to 10^6", (TENS, signed(spread(0.01, 1e6))), 0.1),
        ("v at or beside an integer", (nearly_whole(-100, 99), signed(spread(0.01, 1e5))), 0.05),
        ("|v| < 100, |z| from 1 to 10^8", (HUNDRED, signed(spread(1, 1e8))), 0.05),
        ("|v| to 3000, |z| from 1 to 10^6", (_beside_or_off(LARGE), signed(spread(1, 1e6))), 0.01),
        ("|v| < 100, every magnitude", (AWKWARD, anywhere), 0.02),
    ]


def _kummer_domains(signed, anywhere):
    moderate, broad = signed(spread(0.01, 200)), signed(spread(0.1, 5000))
    return [
        ("parameters up to 15, |x| < 200", (TENS, TENS, moderate), 0.1),
        ("whole and half parameters", (HALVES, HALVES, moderate), 0.05),
        (
            "a and b - a at or beside integers",
            related(
                lambda a, gap, x: (a, a + gap, x),
                mixed(TENS, nearly_whole(-15, 15)),
                nearly_whole(-15, 15),
                moderate,
            ),
            0.05,
        ),
        ("parameters up to 100, |x| < 5000", (HUNDRED, HUNDRED, broad), 0.02),
        ("polynomials to degree 1000", (DEGREE, mixed(HUNDRED, SMALL), broad), 0.004),
        ("|b| to 3000, |x| < 200", (TENS, _beside_or_off(LARGE), moderate), 0.01),
        ("parameters up to 100, every magnitude", (AWKWARD, AWKWARD, mixed(broad, anywhere)), 0.01),
    ]


def _gauss_domains(moderate, broad, beside_one, anywhere):
    upper, gap = mixed(FEW, nearly_whole(-5, 5)), nearly_whole(-8, 8)
    return [
        ("parameters up to 15", (TENS, TENS, TENS, moderate), 0.06),
        ("whole and half parameters", (HALVES, HALVES, HALVES, broad), 0.03),
        (
            "c - a - b at or beside an integer, z beside 1",
            related(lambda a, b, s, z: (a, b, a + b + s, z), upper, upper, gap, beside_one),
            0.02,
        ),
        (
            "a - b and c - a at or beside integers",
            related(lambda a, s, t, z: (a, a + s, a + t, z), upper, gap, mixed(gap, FEW), broad),
            0.02,
        ),
        ("parameters up to 100", (HUNDRED, HUNDRED, HUNDRED, moderate), 0.006),
        ("one parameter to 3000", (_one_large(mixed(FEW, TENS, HALVES), moderate),), 0.01),
        (
            "polynomials to degree 1000",
            (DEGREE, mixed(HUNDRED, _negated(DEGREE)), HUNDRED, broad),
            0.003,
        ),
        (
            "parameters up to 100, every magnitude",
            (*[AWKWARD] * 3, mixed(broad, beside_one, anywhere)),
            0.003,
        ),
    ]


LIMIT_USUAL = spread(0.5, 20), uniform(-100, 100)
KUMMER_USUAL = related(lambda a, gap, x: (a, a + gap, x), SMALL, SMALL, uniform(-50, 50))
KUMMER_COMPLEX_USUAL = FEW, SMALL, ring(spread(0.1, 10))
GAUSS_USUAL = related(lambda a, b, gap, x: (a, b, b + gap, x), SMALL, SMALL, SMALL, uniform(-5, 1))
GAUSS_WHOLE = related(
    lambda a, b, s, x: (a, b, a + b + s, x),
    uniform(1, 5),
    uniform(1, 5),
    whole(uniform(-1, 4)),
    _one_less(spread(1e-6, 0.5)),
)
GAUSS_COMPLEX_USUAL = FEW, FEW, real(spread(0.5, 10)), ring(spread(0.1, 10))
TRICOMI_USUAL = SMALL, uniform(-5, 10), spread(0.1, 50)

REAL_LIMIT = [
    ("v from 0.5 to 20, |z| < 100", LIMIT_USUAL, 0.2),
    *_limit_domains(either_sign, ANY_REAL),
]
COMPLEX_LIMIT = [
    ("v from 0.5 to 20, |z| < 100", (real(spread(0.5, 20)), ring(uniform(0, 100))), 0.1),
    *_limit_domains(ring, mixed(ANY_COMPLEX, ON_THE_AXES)),
]
REAL_KUMMER = [
    ("a and b - a from 0.1 to 10, |x| < 50", KUMMER_USUAL, 0.2),
    *_kummer_domains(either_sign, ANY_REAL),
]
COMPLEX_KUMMER = [
    ("|a| < 5, b and |x| from 0.1 to 10", KUMMER_COMPLEX_USUAL, 0.1),
    *_kummer_domains(ring, mixed(ANY_COMPLEX, ON_THE_AXES)),
]
REAL_GAUSS = [
    ("a, b and c - b from 0.1 to 10, z from -5 to 1", GAUSS_USUAL, 0.1),
    ("a and b from 1 to 5, c - a - b whole, z beside 1", GAUSS_WHOLE, 0.02),
    *_gauss_domains(
        uniform(-5, 1),
        mixed(uniform(-1, 1), _one_less(spread(1e-6, 1e6))),
        _one_less(spread(1e-16, 0.5)),
        every_ulp(-np.inf, 1),
    ),
]
_SIXTH_ROOTS = one_of(np.exp([1j * np.pi / 3, -1j * np.pi / 3]))
COMPLEX_GAUSS = [
    ("|a| and |b| < 5, c from 0.5 to 10, |z| from 0.1 to 10", GAUSS_COMPLEX_USUAL, 0.06),
    (
        "z beside exp(±iπ/3)",
        (*[mixed(FEW, TENS, AWKWARD)] * 3, mixed(around(_SIXTH_ROOTS), ring(uniform(0.8, 1.25)))),
        0.004,
    ),
    *_gauss_domains(
        ring(spread(0.1, 10)),
        mixed(ring(spread(0.01, 1e6)), ON_THE_AXES),
        _one_less(ring(spread(1e-16, 0.5))),
        mixed(ANY_COMPLEX, plane(one_of([1.0]), ANY_REAL)),
    ),
]
TRICOMI = [
    ("a from 0.1 to 10, b from -5 to 10, x from 0.1 to 50", TRICOMI_USUAL, 0.1),
    ("parameters up to 15, x from 10^-6 to 500", (TENS, TENS, spread(1e-6, 500)), 0.1),
    ("whole and half parameters", (HALVES, HALVES, spread(1e-6, 500)), 0.03),
    (
        "b and a - b at or beside integers",
        related(
            lambda b, gap, x: (b + gap, b, x),
            nearly_whole(-15, 15),
            mixed(TENS, nearly_whole(-15, 15)),
            spread(1e-12, 200),
        ),
        0.03,
    ),
    ("parameters up to 100, x from 0.01 to 5000", (HUNDRED, HUNDRED, spread(0.01, 5000)), 0.01),
    (
        "a from -3000 to 0, x from 0.01 to 200",
        (_beside_or_off(_negated(spread(1, 3000))), mixed(TENS, HALVES), spread(0.01, 200)),
        0.01,
    ),
    ("polynomials to degree 1000", (DEGREE, HUNDRED, either_sign(spread(0.1, 5000))), 0.004),
    (
        "parameters up to 100, every magnitude",
        (AWKWARD, AWKWARD, mixed(spread(0.01, 5000), every_ulp(0))),
        0.005,
    ),
]
LOGARITHM = [
    ("a and b - a from 0.1 to 10, |x| < 50", KUMMER_USUAL, 0.2),
    (
        "parameters up to 100, |x| from 10^-9 to 10^6",
        (POSITIVE, POSITIVE, either_sign(spread(1e-9, 1e6))),
        0.05,
    ),
    (
        "a and b - a from 0.1 to 10^4, |x| < 10^4",
        related(
            lambda a, gap, x: (a, a + gap, x),
            *[spread(0.1, 1e4)] * 2,
            either_sign(spread(0.1, 1e4)),
        ),
        0.01,
    ),
    (
        "parameters up to 100, every magnitude",
        (
            *[mixed(SMALL, whole(uniform(1, 6)), every_ulp(0, 100))] * 2,
            mixed(uniform(-900, 900), ANY_REAL),
        ),
        0.02,
    ),
]
