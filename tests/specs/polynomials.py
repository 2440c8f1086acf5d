"""The classical orthogonal polynomials."""

from dataclasses import replace
from functools import partial
from math import inf, nan

import mpmath
import numpy as np

import xspecial
from xspecial._functions.polynomials import _kinds as kinds
from xspecial._kernels import pack_orders, unpack_orders

from ..oracle import settled_size
from .polynomials_oracles import amplitude, polynomial
from .sampling import beside, either_sign, every_ulp, mixed, one_of, orders, ring, spread, uniform
from .spec import COMPLEX, REAL, Region, Spec, Workload, namesakes, nowhere, private_spec

T, U, V, W = range(4)
AMPLITUDE = ", in ULP of the amplitude"


def real(sampler):
    """A degree or a parameter, which is real beside a complex argument too."""

    def sample(rng, dtype, count):
        part = np.finfo(dtype).dtype
        return sampler(rng, part, count).astype(part)

    return sample


def beside_the_ends(low, high):
    """At each end of an interval, and at every distance inside and outside it."""

    def sample(rng, dtype, count):
        gap = either_sign(spread(np.finfo(dtype).eps / 8, 0.01))(rng, dtype, count)
        return one_of([low, high])(rng, dtype, count) + gap * (rng.random(count) < 0.9)

    return sample


def _whole_between(low, high):
    return lambda rng, dtype, count: rng.integers(low, high + 1, count)


def _filled(kind, oracle, **options):
    """Give an oracle the operands of a public function, which may lack parameters."""
    return lambda n, *rest: oracle(kind, n, *(*rest[:-1], 0, 0)[:2], rest[-1], **options)


def _regions(kind, bound, interval, parameters, share):
    family, inside = kind % kinds.SHIFTED, uniform(*interval)
    is_hermite = family in (kinds.HERMITE, kinds.HERMITE_NORM)
    degree = (lambda sampler: sampler) if is_hermite else real
    least = settled_size(_filled(kind, amplitude))

    def region(name, n, x, weight, given=parameters, dtypes=REAL, bound=bound, **options):
        samplers = degree(n), *map(real, given), x
        return Region(name + AMPLITUDE, bound, samplers, dtypes, share * weight, least, **options)

    low, high = orders(0, 20), orders(21, 2000)
    everywhere = mixed(inside, beside_the_ends(*interval))
    wide = {kinds.LAGUERRE: spread(1e-9, 1e4), kinds.HERMITE: uniform(-70, 70)}
    wide[kinds.HERMITE_NORM] = wide[kinds.HERMITE]
    found = [
        region("n to 20", low, inside, 1),
        region("n to 2000, and beside the ends", high, wide.get(family, everywhere), 0.02),
        region("every x", low, mixed(every_ulp(), uniform(-100, 100), everywhere), 0.2),
    ]
    if family <= kinds.LEGENDRE:
        found += [region("negative n", _whole_between(-30, -1), everywhere, 0.1)]
    if parameters:
        whole = one_of(np.arange(-30, 1) / 2)
        large, negative = spread(1e-30, 1e6), mixed(uniform(-30, 3), beside(whole), whole)
        found += [
            region(name, orders(0, 30), everywhere, 0.1, [sampler] * len(parameters))
            for name, sampler in [("tiny and large parameters", large)]
            + [("negative parameters", negative)] * (family != kinds.MONIC_JACOBI)
        ]
    if not is_hermite:
        plane = ring(spread(0.01, 100))
        fraction = mixed(*[uniform(-20, 20)] * 5, beside(orders(1, 20)), spread(1e-30, 0.01))
        beyond = mixed(inside, lambda *draw: interval[0] + spread(1e-6, 1e6)(*draw))
        most = 16 if family == kinds.LAGUERRE else 32
        found += [
            region("complex x", orders(0, 30), plane, 0.1, dtypes=COMPLEX),
            region("fractional n", fraction, beyond, 0.1, bound=most),
            region("fractional n, complex x", fraction, plane, 0.04, dtypes=COMPLEX, bound=most),
        ]
    return found


def _in_mpmath(kind):
    family = kind % kinds.SHIFTED

    def function(n, *rest):
        *parameters, x = rest
        t = 2 * x - 1 if kind & kinds.SHIFTED else x / 2 if kind & kinds.HALVED else x
        a, b = (*parameters, 0, 0)[:2]
        return [
            lambda: mpmath.chebyt(n, t) * (2 if kind & kinds.HALVED else 1),
            lambda: mpmath.chebyu(n, t),
            lambda: mpmath.cos((n + 0.5) * mpmath.acos(t)) / mpmath.cos(mpmath.acos(t) / 2),
            lambda: mpmath.sin((n + 0.5) * mpmath.acos(t)) / mpmath.sin(mpmath.acos(t) / 2),
            lambda: mpmath.legendre(n, t),
            lambda: mpmath.hermite(n, t),
            lambda: mpmath.hermite(n, t / mpmath.sqrt(2)) / mpmath.sqrt(2) ** n,
            lambda: mpmath.laguerre(n, a, t),
            lambda: mpmath.gegenbauer(n, a, t),
            lambda: mpmath.jacobi(n, a, b, t),
            lambda: mpmath.jacobi(n, a - b, b - 1, t) / mpmath.binomial(2 * n + a - 1, n),
        ][family]()

    return function


def _degrees(rng, count):
    return (rng.integers(0, 21, count),)


def _on_the_cut(start, n, *rest):
    """A real x gives an infinity there, and the oracle does not see the sign of a zero."""
    x = rest[-1]
    is_below = np.signbit(x.imag) | np.isrealobj(x)
    return (n != np.round(n)) & (x.real < start) & (x.imag == 0) & is_below


def _spec(name, kind, interval, parameters=(), *, at_two, bound=2, speed=(3, 2), **options):
    """`at_two` is the exact value of degree 2 at x = 2, with parameters of 1."""
    family, ones = kind % kinds.SHIFTED, (1.0,) * len(parameters)
    # The variants run the code of the plain functions, so they need fewer samples.
    share = 0.3 if kind == family else 0.08
    samplers = [uniform(*map(float, p.split(".."))) for p in parameters]
    odd, first = -inf if family == kinds.LAGUERRE else inf, 2.0 if name == "chebyc" else 1.0
    ranges = [*parameters, "{}..{}".format(*interval)]
    peers = namesakes(f"eval_{name}", "scipy") if family not in (V, W) else {}
    if theirs := options.pop("torch", None):
        peers["torch.special"] = lambda module, n, x: getattr(module, theirs)(x, n)
    last = len(parameters) + 1
    slopes = [None, *(partial(_filled, kind, moving=k) for k in range(1, last))]
    slopes.append(partial(_filled, kind, in_x=1))
    workloads = [Workload(f"eval_{name}(0...20, {', '.join(ranges)})", (_degrees, *ranges), speed)]
    if name in ("legendre", "genlaguerre", "jacobi"):
        label = f"eval_{name}(0..20, {', '.join(ranges)})"
        workloads += [Workload(label, ("0..20", *ranges), (0.25, 0.25), ("scipy",))]
    return Spec(
        f"eval_{name}",
        getattr(xspecial, f"eval_{name}"),
        _filled(kind, polynomial),
        nowhere,
        _regions(kind, bound, interval, samplers, share),
        [
            *[(0, *ones, inf, first), (2, *ones, 2.0, at_two), (2, *ones, -inf, inf)],
            *[(3, *ones, inf, odd), (3, *ones, -inf, -odd), (2, *ones, nan, nan)],
        ],
        options.pop("known", []),
        workloads,
        peers,
        half_sweeps=options.pop("half_sweeps", ()),
        mpmath=_in_mpmath(kind),
        smooth_at=((5, *(1.25, 0.75)[: len(parameters)], 0.3),),
        slopes=tuple(slope and slope(polynomial) for slope in slopes),
        slope_least=(
            *[settled_size(_filled(kind, amplitude))] * last,
            settled_size(_filled(kind, amplitude, in_x=1)),
        ),
        derivatives=lambda argnums: sum(k < last for k in argnums) <= 1,
        exempt=None if family == kinds.LAGUERRE else partial(_on_the_cut, interval[0]),
    )


def _chebyshev(letter, family, plain, shifted, **options):
    theirs = f"chebyshev_polynomial_{letter}"
    return [
        _spec(f"cheby{letter}", family, (-1, 1), at_two=plain, torch=theirs, **options),
        _spec(
            f"sh_cheby{letter}",
            family + kinds.SHIFTED,
            (0, 1),
            at_two=shifted,
            torch=f"shifted_{theirs}",
        ),
    ]


def _any_kind(whole_dtype):
    """Operands of the shared kernels: a kind, a degree, two parameters and x."""

    def sample(rng, dtype, count):
        kind = rng.choice(
            [*range(5), 7, 8, 9, 16, 19, 20, 26, 32, 33, *[5, 6] * bool(whole_dtype)], count
        )
        n, a, b = (real(s)(rng, dtype, count) for s in (orders(0, 20), *[uniform(1, 1.9)] * 2))
        x = ring(spread(0.1, 3)) if dtype.kind == "c" else uniform(0, 1)
        n = n if whole_dtype else n + one_of([0, 0.375])(rng, n.dtype, count)
        return kind, n.astype(whole_dtype or n.dtype), a, b, x(rng, dtype, count)

    return sample


def _shared_spec(kernel, whole_dtype, special):
    operands, oracle, least, bound = _any_kind(whole_dtype), polynomial, amplitude, 4
    if kernel.endswith("_partial"):
        choices = [(0, 0, 0, 0, r) for r in (1, 2, 3, 7)]
        choices += [(0, 1, 0, 0, 0), (0, 1, 0, 0, 1)] * (not whole_dtype)
        packed = one_of([*map(pack_orders, choices)])

        def oracle(order, *row):
            _, in_degree, *_, in_x = unpack_orders(order, 5)
            return polynomial(*row, in_x, 0 if in_degree else None)

        def least(order, *row):
            return amplitude(*row, unpack_orders(order, 5)[4])

        def sample(rng, dtype, count):
            return packed(rng, np.dtype(np.int64), count), *operands(rng, dtype, count)

        bound = 8 if whole_dtype else 128
    else:
        sample = operands
    region = Region(
        "every kind" + AMPLITUDE, bound, (sample,), share=0.2, least=settled_size(least)
    )
    regions = [region, replace(region, dtypes=COMPLEX)]
    return private_spec(kernel, oracle, nowhere, regions, special)


KNOWN_LAGUERRE = [
    ("float64", 19, -5.0, -5.157878523985748e-13, 3.042105715411744e-64),
    ("float64", 16, -5.000000000000001, -2.5109140794077382e-09, -4.066750965107902e-20),
]
IN_X = pack_orders([0, 0, 0, 0, 1])
SPECS = [
    *_chebyshev(
        "t",
        T,
        7.0,
        17.0,
        known=[
            ("complex128", 7, 2 + 0j, 5042 + 0j),
            ("float64", -1.1262478804435999e-20, 2.99807699606115e154, 1.0),
            ("float64", -101.00000000000001, 3.3333333333333335, 7.793614793210655e81),
        ],
    ),
    *_chebyshev(
        "u",
        U,
        15.0,
        35.0,
        known=[("float64", -101.00000000000001, 3.3333333333333335, -3.763134177637035e80)],
    ),
    *_chebyshev("v", V, 11.0, 29.0),
    *_chebyshev("w", W, 19.0, 41.0),
    _spec("chebyc", T + kinds.HALVED, (-2, 2), at_two=2.0),
    _spec("chebys", U + kinds.HALVED, (-2, 2), at_two=3.0),
    _spec(
        "legendre",
        kinds.LEGENDRE,
        (-1, 1),
        at_two=5.5,
        torch="legendre_polynomial_p",
        half_sweeps=((3, ...),),
    ),
    _spec("sh_legendre", kinds.LEGENDRE + kinds.SHIFTED, (0, 1), at_two=13.0),
    _spec("hermite", kinds.HERMITE, (-5, 5), at_two=14.0, torch="hermite_polynomial_h"),
    _spec("hermitenorm", kinds.HERMITE_NORM, (-5, 5), at_two=3.0, torch="hermite_polynomial_he"),
    _spec("laguerre", kinds.LAGUERRE, (0, 40), at_two=-1.0, bound=4, torch="laguerre_polynomial_l"),
    _spec(
        "genlaguerre",
        kinds.LAGUERRE,
        (0, 40),
        ["-1..5"],
        at_two=-1.0,
        bound=4,
        known=KNOWN_LAGUERRE,
    ),
    _spec("gegenbauer", kinds.GEGENBAUER, (-1, 1), ["-0.5..5"], at_two=15.0, bound=4),
    _spec(
        "jacobi",
        kinds.JACOBI,
        (-1, 1),
        ["-0.5..5"] * 2,
        at_two=14.25,
        bound=4,
        speed=(3, 1.5),
        known=[
            ("float64", 3, -1.0, 1.0, 0.4, 0.05999999999999997),
            ("float64", 25, -2.0, -1.9854606095364282, 1.000000000000026, 4.274389339421216e-26),
        ],
    ),
    _spec(
        "sh_jacobi",
        kinds.MONIC_JACOBI + kinds.SHIFTED,
        (0, 1),
        ["2..5", "0.5..2"],
        at_two=13 / 6,
        bound=4,
        speed=(3, 1.5),
    ),
    _shared_spec("polynomial_step", np.int64, [(kinds.LEGENDRE, 2, 1.5, 1.25, 2.0, 5.5)]),
    _shared_spec(
        "polynomial_step_partial", np.int64, [(IN_X, kinds.LEGENDRE, 9, 1.5, 1.25, 1.0, 45.0)]
    ),
    _shared_spec("polynomial_partial", None, [(IN_X, T, 2, 1.5, 1.25, 0.5, 2.0)]),
]
