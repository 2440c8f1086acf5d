"""The gamma function, its logarithms, and the inverse of digamma."""

import math
from functools import cache, partial
from math import inf, nan, pi

import mpmath
import numpy as np
from flint import acb, arb, ctx

import xspecial

from .partials import X, with_orders
from .sampling import (
    around,
    beside,
    either_sign,
    every_ulp,
    one_of,
    orders,
    plane,
    uniform,
    whole,
)
from .spec import (
    COMPLEX,
    REAL,
    Region,
    Spec,
    Workload,
    namesakes,
    nowhere,
    private_spec,
    shared_regions,
)

# No slope brings exp of this, or of its negative, back into range.
SATURATED = 5000
# How far from a pole a limit is taken.
NUDGE = arb(2) ** -200


def is_pole(x):
    return (x.imag == 0) & (x.real <= 0) & (x.real == np.floor(x.real))


def log_and_sign(x):
    """Return log |gamma(x)| and the sign of gamma, for a real ball."""
    if x > 0:
        return x.lgamma(), 1
    sine = x.sin_pi()
    return (arb.pi() / abs(sine)).log() - (1 - x).lgamma(), sine.sgn()


def saturating_exp(x):
    return (arb(SATURATED) if x > SATURATED else arb(-SATURATED) if x < -SATURATED else x).exp()


def loggamma(z):
    if not isinstance(z, complex):
        return arb(z).lgamma()
    value = acb(z.real, abs(z.imag)).lgamma()
    return value.conjugate() if math.copysign(1, z.imag) < 0 else value


def _polygamma(n, z):
    """Arb's own is slow far to the left."""
    if z.real > 0:
        return z.digamma() if n == 0 else acb(z).polygamma(n)
    c = arb.pi() * z.cot_pi()
    periodic = [c, -(c * c + arb.pi() ** 2), 2 * c * (c * c + arb.pi() ** 2)][n]
    return (-1) ** n * _polygamma(n, 1 - z) - periodic


def log_gamma_slope(order, z):
    """Return a derivative of log gamma at a ball."""
    return _polygamma(order - 1, z)


def gamma_power(power, order, z):
    """Return a derivative of gamma ** power."""
    if is_pole(z) and not order:
        return 0
    if z.imag:
        x = acb(z)
        logarithm = power * x.lgamma()
        value = saturating_exp(logarithm.real) * acb(0, logarithm.imag).exp()
    else:
        x = arb(z.real) + NUDGE * is_pole(z)
        logarithm, sign = log_and_sign(x)
        value = sign * saturating_exp(power * logarithm)
    a, b, c = (power * _polygamma(n, x) if n < order else 0 for n in range(3))
    return value * [1, a, a * a + b, a * a * a + 3 * a * b + c][order]


def multigammaln(order, a, d):
    """Return a derivative in a, term by term or from the closed forms of Barnes."""
    term = arb.lgamma if order == 0 else partial(log_gamma_slope, order)
    constant = arb.pi().log() * d * (d - 1) / 4 if order == 0 else 0
    least = arb(a) - arb(d - 1) / 2
    if d < 1000:
        return constant + sum(term(least + arb(j) / 2) for j in range(d))

    def primitive(x):
        if order == 0:
            return acb(x).log_barnes_g()
        return (x - 1) * term(x) + (-x if order == 1 else (order - 1) * _polygamma(order - 2, x))

    chains = (least, d - d // 2), (least + 0.5, d // 2)
    return constant + sum(primitive(x + count) - primitive(x) for x, count in chains)


def digammainv(y):
    if y > SATURATED:
        return saturating_exp(arb(y))
    with ctx.workprec(128):
        x = -1 / (y + arb.const_euler()) if y < -2.22 else arb(y).exp() + 0.5
        if not -(2.0**50) < y < 80:
            return x
        # The secant method.
        step, before = x / 16, (x * 15 / 16).digamma()
        while abs(step) > x * 2.0**-70:
            now = x.digamma()
            step, before = (step * (y - now) / (now - before)).mid(), now
            x = (x + step).mid()
        return x


def digammainv_partial(order, y):
    x = digammainv(y)
    if y > 80:
        return x
    a, b, c = (acb(x).polygamma(n) for n in (1, 2, 3))
    return [1 / a, -b / a**3, (3 * b * b - a * c) / a**5][order - 1]


def _newton_digammainv(special, y):
    """No peer has it, so this is what SciPy's users write."""
    x = np.where(y < -2.22, -1 / (y + np.euler_gamma), np.exp(y) + 0.5)
    for _ in range(5):
        x = x - (special.digamma(x) - y) / special.zeta(2, x)
    return x


def _mpmath_digammainv(y):
    return mpmath.findroot(lambda x: mpmath.digamma(x) - y, mpmath.exp(y) + 0.5)


@cache
def _negative_zeros_of_gammaln():
    """There are two beside each pole from -3 on, and one after -2."""
    with mpmath.workdps(40):
        guesses = [-n + s / mpmath.factorial(n) for n in range(4, 16) for s in (-1, 1)]
        starts = [(g, g + (g - mpmath.nint(g)) / 100) for g in [-2.457, -2.748, -3.144, *guesses]]
        return [float(mpmath.findroot(lambda x: abs(mpmath.rgamma(x)) - 1, s)) for s in starts]


def _scaled_to_range(single, double):
    return lambda rng, dtype, n: uniform(*(single if dtype.itemsize == 4 else double))(
        rng, dtype, n
    )


def _in_domain(dimensions, excess):
    """Sample a and d, with a above (d - 1) / 2 by about `excess`."""

    def sample(rng, dtype, count):
        d = dimensions(rng, dtype, count)
        edge = ((d - 1) / 2).astype(dtype)
        return np.maximum(edge + excess(rng, dtype, count), np.nextafter(edge, inf)), d

    return sample


def _along_unit_modulus(rng, dtype, count):
    """Far from the origin, where gamma is in range only near one curve."""
    y = np.exp2(rng.uniform(5, 22 if dtype == np.complex64 else 45, count))
    x = y
    for _ in range(30):
        x = 0.5 + (x + y * np.arctan2(y, x)) / np.log(np.hypot(x, y))
    return (x + 1j * y).astype(dtype)


POLES = whole(uniform(-200, 1))
POSITIVE = [
    Region("x > 0", 4, (every_ulp(0),), share=0.3),
    Region("0 < x < 10", 4, (uniform(0, 10),)),
    Region("up to where gamma overflows", 4, (_scaled_to_range((10, 42), (10, 185)),), share=0.5),
]
NEGATIVE = [
    Region("x < 0", 4, (every_ulp(-(2.0**52), 0),), share=0.3),
    Region("-10 < x < 0", 4, (uniform(-10, 0),), share=0.5),
    Region("down to underflow", 4, (_scaled_to_range((-45, -10), (-190, -10)),), share=0.5),
    Region("beside the poles", 4, (beside(POLES),), share=0.3),
]
NEAR_ONE_AND_TWO = Region("beside 1 and 2", 4, (beside(one_of([1, 1.5, 2])),), share=0.3)
INTEGER = Region("integers", 4, (whole(uniform(-180, 180)),), share=0.1)
MODERATE = either_sign(every_ulp(0, 2.0**60))


def _complex_regions(bound, magnitudes):
    samplers = {
        "|z| < 12": (plane(uniform(-8, 8), uniform(-8, 8)), 0.5),
        "|z| < 300": (plane(uniform(-200, 200), uniform(-200, 200)), 0.3),
        "around the poles, 1 and 2": (around(one_of(range(-30, 3))), 0.3),
        "just off the integers": (plane(whole(uniform(-9, 4)), either_sign(every_ulp(0, 1))), 0.1),
        "on the real axis": (plane(uniform(-30, 30), one_of([0.0, -0.0])), 0.1),
        "where |gamma| is near 1": (_along_unit_modulus, 0.1),
        **magnitudes,
    }
    return [Region(name, bound, (s,), COMPLEX, share) for name, (s, share) in samplers.items()]


GAMMA_REGIONS = [
    *POSITIVE,
    *NEGATIVE,
    INTEGER,
    *_complex_regions(16, {"parts up to 2^60": (plane(MODERATE, MODERATE), 0.1)}),
]
COMPLEX_NAN = complex(nan, nan)


def _phase_is_lost(*operands):
    return np.iscomplexobj(operands[-1]) & (abs(operands[-1]) > 2.0**61)


def _gamma_spec(name, power, singular, special, peers, known=()):
    value = Spec(
        name,
        getattr(xspecial, name),
        partial(gamma_power, power, 0),
        singular,
        GAMMA_REGIONS,
        [*special, (nan, nan), (complex(1, inf), COMPLEX_NAN), (complex(nan, 1), COMPLEX_NAN)],
        list(known),
        [
            Workload(f"{name}(P)", ("P",)),
            Workload(f"{name}(M)", ("M",)),
            Workload(f"{name}(Z)", ("Z",), peers=("scipy",)),
        ],
        peers,
        mpmath=getattr(mpmath, name),
        smooth_at=((-1.3,), (0.7 + 1.2j,)),
        slopes=(partial(gamma_power, power, 1),),
        exempt=_phase_is_lost,
    )
    higher = [
        Region("orders 2 and 3", 16, (orders(2, 3), uniform(-30, 30)), share=0.2),
        Region("at the integers", 16, (orders(1, 3), whole(uniform(-20, 20))), share=0.05),
        Region("beside the poles", 16, (orders(2, 3), beside(whole(uniform(-9, 1)))), share=0.05),
        Region("complex", 64, (orders(2, 3), plane(uniform(-8, 8), uniform(-3, 3))), COMPLEX, 0.1),
    ]
    return value, private_spec(
        f"{name}_partial",
        partial(gamma_power, power),
        lambda _, z: singular(z),
        higher,
        [(1, inf, inf if power > 0 else -0.0), (2, nan, nan), (1, -2.0, nan if power > 0 else 2.0)],
        exempt=_phase_is_lost,
    )


DIMENSION_REGIONS = {
    "d <= 12": (_in_domain(orders(1, 12), uniform(0, 3)), 0.3),
    "every a": (_in_domain(orders(1, 6), every_ulp(0)), 0.1),
    "d up to 400": (_in_domain(orders(13, 400), every_ulp(2.0**-20, 1e6)), 0.02),
    "d up to 2^50": (_in_domain(orders(1000, 2**50), every_ulp(1, 1e35)), 0.02),
}


MULTIGAMMALN_PARTIAL = private_spec(
    "multigammaln_partial",
    multigammaln,
    lambda order, a, d: ~(a > (d - 1) / 2),
    [
        Region(name, 16, (with_orders(orders(1, 3), sampler),), share=1.5 * share)
        for name, (sampler, share) in DIMENSION_REGIONS.items()
    ],
    [(1, 0.5, 2, nan), (1, inf, 3, inf), (2, inf, 3, 0.0), (3, inf, 3, 0.0), (1, nan, 1, nan)],
)


def _inverse_regions(bound, *first):
    return [
        Region("every magnitude", bound, (*first, every_ulp()), share=0.2),
        Region("-10 < y < 10", bound, (*first, uniform(-10, 10)), share=0.3),
        Region("up to overflow", bound, (*first, _scaled_to_range((0, 90), (0, 711))), share=0.1),
    ]


SPECS = [
    *_gamma_spec(
        "gamma",
        1,
        is_pole,
        [
            *((float(n), float(math.factorial(n - 1))) for n in range(1, 8)),
            *[(0.0, inf), (-0.0, -inf), (-2.0, nan), (inf, inf), (-inf, nan), (200.0, inf)],
            *[(0j, COMPLEX_NAN), (-3 + 0j, COMPLEX_NAN)],
            (complex(4, -0.0), complex(6, -0.0)),
        ],
        namesakes("gamma", "scipy", "jax.scipy", "cupy.scipy"),
    ),
    *_gamma_spec(
        "rgamma",
        -1,
        nowhere,
        [(0.0, 0.0), (-0.0, -0.0), (-2.0, 0.0), (inf, 0.0), (-inf, 0.0), (3.0, 0.5), (-3 + 0j, 0j)],
        namesakes("rgamma", "scipy", "cupy.scipy"),
    ),
    Spec(
        "gammaln",
        xspecial.gammaln,
        lambda x: log_and_sign(arb(x))[0],
        is_pole,
        [
            *POSITIVE,
            Region("2^-20 < x < 2^40", 4, (every_ulp(2.0**-20, 2.0**40),)),
            NEAR_ONE_AND_TWO,
            *NEGATIVE,
            Region("beside the negative zeros", 4, (beside(one_of(_negative_zeros_of_gammaln)),)),
        ],
        [
            (1.0, 0.0),
            (2.0, 0.0),
            (0.0, inf),
            (-0.0, inf),
            (-3.0, inf),
            (inf, inf),
            (-inf, inf),
            (nan, nan),
        ],
        [],
        [Workload("gammaln(P)", ("P",), (4, 3)), Workload("gammaln(M)", ("M",))],
        namesakes("gammaln", "scipy", "torch.special", "jax.scipy", "cupy.scipy"),
        mpmath=lambda x: mpmath.log(abs(mpmath.gamma(x))),
        smooth_at=((-1.3,),),
        slopes=(lambda x: log_gamma_slope(1, arb(x)),),
    ),
    Spec(
        "loggamma",
        xspecial.loggamma,
        loggamma,
        lambda z: is_pole(z) if np.iscomplexobj(z) else z <= 0,
        [
            *POSITIVE[:2],
            NEAR_ONE_AND_TWO,
            *_complex_regions(16, {"every magnitude": (plane(every_ulp(), every_ulp()), 0.1)}),
        ],
        [
            *[(1.0, 0.0), (0.0, inf), (-0.0, inf), (-0.5, nan), (inf, inf), (-inf, nan)],
            *[(2 + 0j, 0j), (-1 + 0j, COMPLEX_NAN), (complex(1, inf), COMPLEX_NAN)],
        ],
        [
            ("complex128", complex(-3.4, -0.0), complex(-1.1211918156538383, 4 * pi)),
            ("complex128", complex(-3.4, 0.0), complex(-1.1211918156538383, -4 * pi)),
        ],
        [Workload("loggamma(P)", ("P",)), Workload("loggamma(Z)", ("Z",))],
        namesakes("loggamma", "scipy", "jax.scipy", "cupy.scipy"),
        mpmath=mpmath.loggamma,
        smooth_at=((2.3,), (-0.7 + 1.2j,)),
        slopes=(None,),
    ),
    private_spec(
        "loggamma_domain_step",
        arb,
        nowhere,
        [Region("x > 0", 0, (every_ulp(0),), share=0.1)],
        [(0.0, 0.0), (-0.0, 0.0), (-1.5, nan), (inf, inf), (-inf, nan), (nan, nan)],
    ),
    Spec(
        "gammasgn",
        xspecial.gammasgn,
        lambda x: 1 if x > 0 else arb(x).sin_pi().sgn(),
        is_pole,
        [
            Region("every magnitude", 0, (every_ulp(),), share=0.3),
            Region("beside the poles", 0, (beside(POLES),), share=0.3),
        ],
        [(0.0, 1.0), (-0.0, -1.0), (-1.0, nan), (inf, 1.0), (-inf, nan), (nan, nan)],
        [],
        [Workload("gammasgn(Y)", ("Y",))],
        namesakes("gammasgn", "scipy", "jax.scipy", "cupy.scipy"),
        mpmath=lambda x: mpmath.sign(mpmath.gamma(x)),
        smooth_at=((-1.3,),),
    ),
    Spec(
        "multigammaln",
        xspecial.multigammaln,
        partial(multigammaln, 0),
        lambda a, d: ~(a > (d - 1) / 2),
        [Region(name, 16, (s,), share=share) for name, (s, share) in DIMENSION_REGIONS.items()],
        [(0.5, 2, nan), (-1.5, 1, nan), (2.0, 1, 0.0), (1.0, 0, 0.0), (inf, 3, inf), (nan, 2, nan)],
        [],
        [Workload("multigammaln(1 + P, 3)", ("1 + P", 3))],
        namesakes("multigammaln", "scipy", "torch.special", "jax.scipy", "cupy.scipy"),
        half_sweeps=((..., 2),),
        mpmath=lambda a, d: (
            mpmath.log(mpmath.pi) * d * (d - 1) / 4
            + sum(mpmath.loggamma(a - j / 2) for j in range(d))
        ),
        smooth_at=((2.3, 3),),
    ),
    MULTIGAMMALN_PARTIAL,
    Spec(
        "digammainv",
        xspecial.digammainv,
        digammainv,
        nowhere,
        _inverse_regions(4),
        [(inf, inf), (-inf, 0.0), (nan, nan)],
        [],
        [Workload("digammainv(Y)", ("Y",))],
        {"scipy": _newton_digammainv},
        mpmath=_mpmath_digammainv,
        smooth_at=((0.3,),),
        slopes=(None,),
    ),
    private_spec(
        "digammainv_partial",
        digammainv_partial,
        nowhere,
        _inverse_regions(16, orders(1, 3)),
        [(1, inf, inf), (2, inf, inf), (1, -inf, 0.0), (2, -inf, 0.0), (1, nan, nan)],
    ),
]


def _factorial(order, z):
    """Return a derivative of gamma(1 + z)."""
    w = 1 + (acb(z) if z.imag else arb(z.real))
    if z.imag:
        logarithm = w.lgamma()
        value = saturating_exp(logarithm.real) * acb(0, logarithm.imag).exp()
    else:
        logarithm, sign = log_and_sign(w)
        value = sign * saturating_exp(logarithm)
    a, b, c = (_polygamma(n, w) if n < order else 0 for n in range(3))
    return value * [1, a, a * a + b, a * a * a + 3 * a * b + c][order]


def _factorial2(n):
    return 0 if n < 0 else math.prod(range(int(n), 0, -2))


def _is_factorial_pole(z):
    return is_pole(z) & (z != 0)


def _below_a_binade(rng, dtype, count):
    """Where 1 + z needs one more bit than z, and its gamma function is in range."""
    x = np.exp2(rng.integers(8, 22 if dtype == np.complex64 else 45, count)) - rng.random(count)
    y = x
    for _ in range(30):
        y = ((x + 0.5) * np.log(np.hypot(x, y)) - x) / np.arctan2(y, x)
    return (x + 1j * y).astype(dtype)


FACTORIAL_PLANE = plane(uniform(-6, 6), uniform(-6, 6))
SPECS += [
    Spec(
        "factorial",
        xspecial.factorial,
        lambda n: 0 if n < 0 else _factorial(0, n),
        nowhere,
        shared_regions(
            4,
            0.2,
            {
                "whole numbers": whole(uniform(-5, 175)),
                "0 to 175": uniform(0, 175),
                "every magnitude": every_ulp(),
                "0 to 2": uniform(0, 2),
            },
        ),
        [(0.0, 1.0), (-0.0, 1.0), (5.0, 120.0), (-0.5, 0.0), (-inf, 0.0), (inf, inf), (nan, nan)],
        [("float64", 127.99999999999999, 3.8562048236255385e215)],
        [
            Workload("factorial(0...30)", ("0...30",), (2, 2)),
            Workload("factorial(0..30)", ("0..30",), (2, 2)),
        ],
        namesakes("factorial", "scipy", "jax.scipy"),
        half_sweeps=(),
        mpmath=mpmath.factorial,
        smooth_at=((3.0,),),
        slopes=(lambda n: 0 if n < 0 else _factorial(1, n),),
    ),
    Spec(
        "factorial2",
        xspecial.factorial2,
        _factorial2,
        nowhere,
        shared_regions(4, 0.3, {"whole numbers": whole(uniform(-5, 305))}),
        [
            (0.0, 1.0),
            (7.0, 105.0),
            (8.0, 384.0),
            (-1.0, 0.0),
            (-0.5, 0.0),
            (2.5, nan),
            (inf, inf),
            (nan, nan),
        ],
        [],
        [Workload("factorial2(K)", ("K",), (2, 2))],
        namesakes("factorial2", "scipy"),
        half_sweeps=(),
        mpmath=lambda n: 2 ** (n / 2) * mpmath.factorial(n / 2) * mpmath.sqrt(2 / mpmath.pi),
        smooth_at=((7.0,),),
        slopes=(
            lambda n: n >= 0 and _factorial2(n) * (arb(2).log() + arb(n / 2 + 1).digamma()) / 2,
        ),
        has_curve=False,
    ),
    private_spec(
        "factorial_partial",
        _factorial,
        nowhere,
        [Region("0 to 30", 64, (orders(2, 3), uniform(0, 30)), share=0.03)],
        [(X, -0.5, 0.0), (X, inf, inf), (X, nan, nan)],
        exempt=lambda _, n: n < 0,
    ),
    private_spec(
        "factorial_step",
        partial(_factorial, 0),
        _is_factorial_pole,
        [
            *shared_regions(
                4, 0.1, {"|x| < 180": uniform(-180, 180), "beside the poles": beside(POLES)}
            ),
            Region("complex, parts within 6", 16, (FACTORIAL_PLANE,), COMPLEX, 0.1),
            Region(
                "complex, 1 + z is rounded",
                16,
                (plane(uniform(127, 128), uniform(-400, 400)),),
                COMPLEX,
                0.1,
            ),
            Region("complex, 1 + z is rounded by much", 16, (_below_a_binade,), COMPLEX, 0.1),
            Region("complex, parts up to 2^60", 16, (plane(MODERATE, MODERATE),), COMPLEX, 0.1),
        ],
        [
            (0.0, 1.0),
            (-1.0, nan),
            (-2.0, nan),
            (inf, inf),
            (-inf, nan),
            (0j, 1 + 0j),
            (-1 + 0j, complex(nan, nan)),
        ],
        exempt=_phase_is_lost,
    ),
    private_spec(
        "factorial_step_partial",
        _factorial,
        lambda _, z: _is_factorial_pole(z),
        [
            Region("|x| < 20", 64, (orders(1, 3), uniform(-20, 20)), REAL, 0.03),
            Region("complex, parts within 6", 64, (orders(1, 3), FACTORIAL_PLANE), COMPLEX, 0.03),
            Region("1 + z is rounded by much", 64, (orders(1, 3), _below_a_binade), COMPLEX, 0.03),
            Region(
                "complex, parts up to 2^60",
                64,
                (orders(1, 3), plane(MODERATE, MODERATE)),
                COMPLEX,
                0.03,
            ),
        ],
        [(X, -1.0, nan), (X, nan, nan)],
        exempt=_phase_is_lost,
    ),
]
