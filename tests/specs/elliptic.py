"""Elliptic integrals, Jacobi's elliptic functions, and the arithmetic-geometric mean."""

import math
from functools import partial
from math import inf, nan, pi

import mpmath
import numpy as np
from flint import acb, arb, ctx

import xspecial

from ..oracle import envelope
from .partials import X, Y, orders_of
from .sampling import beside, either_sign, every_ulp, one_of, plane, ring, spread, uniform
from .spec import (
    COMPLEX,
    OneResult,
    Region,
    Spec,
    Workload,
    namesakes,
    nowhere,
    private_spec,
    shared_regions,
)

POSITIVE, UNIT, MODERATE = every_ulp(0, inf), uniform(0, 1), spread(0.1, 10)
WIDE = spread(1e-12, 1e12)
ZERO = one_of([0])


def _negated(sampler):
    return lambda *arguments: -sampler(*arguments)


def _below_one(rng, dtype, count):
    return 1 - spread(np.finfo(dtype).epsneg, 0.5)(rng, dtype, count)


def _above_one(rng, dtype, count):
    return 1 + spread(np.finfo(dtype).eps, 100)(rng, dtype, count)


def _distance_to_the_cut(x):
    return abs(x.imag) if x.real < 0 and x.imag else max(abs(x.real), abs(x.imag))


def _slope(oracle, position, scale=_distance_to_the_cut, bits=90):
    """Return the oracle of a slope, as a difference over a step that is too short to matter."""

    def slope(*row):
        with ctx.workprec(ctx.prec + bits):
            step = acb(scale(row[position])) * arb(2) ** -bits
            moved = (acb(x) + step * (k == position) for k, x in enumerate(row))
            return (oracle(*moved) - oracle(*row)) / step

    return slope


def _slopes(oracle, count):
    return tuple(_slope(oracle, position) for position in range(count))


def _peers(name):
    in_cupy = name in ("ellipk", "ellipkm1", "ellipkinc", "ellipeinc", "ellipj")
    return namesakes(name, "scipy", *["cupy.scipy"] * in_cupy)


def _spec(name, oracle, singular, regions, special, known, workloads, **more):
    fields = name, getattr(xspecial, name), oracle, singular, regions, special, known, workloads
    return Spec(*fields, _peers(name), half_sweeps=(), **more)


def _complete_derivative(a, order, m, p):
    """K and E are pi / 2 times 2F1(a, 1/2; 1; m), with a = 1/2 and -1/2 (DLMF 19.5)."""
    a, half = arb(a), arb(0.5)
    factor = arb.pi() / 2 * a.rising(order) * half.rising(order) / math.factorial(order)
    if m < -1:  # Pfaff's transformation, which spares Arb a limit
        rest = (-m / p).hypgeom_2f1(a + order, half, order + 1, abc=True)
        return factor * rest / p ** (a + order)
    return factor * m.hypgeom_2f1(a + order, half + order, order + 1, abc=True)


def _k_derivative(order, m):
    return _complete_derivative(0.5, order, arb(m), 1 - arb(m))


def _e_derivative(order, m):
    return _complete_derivative(-0.5, order, arb(m), 1 - arb(m))


def _km1_derivative(order, p):
    return (-1) ** order * _complete_derivative(0.5, order, 1 - arb(p), arb(p))


def _ellipkm1(p):
    return acb.pi() / 2 / acb(p).sqrt().agm()


def _complete_specs():
    of_m = {
        "0 to 1": UNIT,
        "beside 1": _below_one,
        "-4 to 0": uniform(-4, 0),
        "every m < 1": every_ulp(-inf, 1),
    }
    of_p = {"0 to 1": UNIT, "1e-12 to 1e12": WIDE, "every p > 0": POSITIVE}
    rows = {
        "ellipk": (
            lambda m: _ellipkm1(1 - acb(m)),
            lambda m: acb.elliptic_rd(0, 1, 1 - acb(m)) / 6,
            _k_derivative,
            mpmath.ellipk,
            [(0.0, pi / 2), (1.0, inf), (-inf, 0.0), (2.0, nan), (inf, nan)],
            [(1, 1.0, inf), (2, 1.0, inf), (2, -inf, 0.0), (1, 2.0, nan)],
        ),
        "ellipe": (
            lambda m: acb(m).elliptic_e(),
            lambda m: -acb.elliptic_rd(0, 1 - acb(m), 1) / 6,
            _e_derivative,
            mpmath.ellipe,
            [(0.0, pi / 2), (1.0, 1.0), (-inf, inf), (2.0, nan), (inf, nan)],
            [(1, 1.0, -inf), (2, 1.0, -inf), (2, -inf, -0.0), (1, 2.0, nan)],
        ),
        "ellipkm1": (
            _ellipkm1,
            lambda p: -acb.elliptic_rd(0, 1, p) / 6,
            _km1_derivative,
            lambda p: mpmath.ellipk(1 - p),
            [(1.0, pi / 2), (0.0, inf), (-0.0, inf), (inf, 0.0), (-1.0, nan), (-inf, nan)],
            [(1, 0.0, -inf), (2, 0.0, inf), (2, inf, 0.0), (1, -1.0, nan)],
        ),
    }
    for name, (oracle, slope, derivative, in_mpmath, special, limits) in rows.items():
        domains, end = (of_p, 0) if name == "ellipkm1" else (of_m, 1)
        yield _spec(
            name,
            oracle,
            lambda x, end=end: x == end,
            shared_regions(4, 0.3, domains),
            [*special, (nan, nan)],
            [],
            [Workload(f"{name}(U)", ("U",), (5, 4))],
            mpmath=in_mpmath,
            smooth_at=((0.3,),),
            slopes=(slope,),
        )
        orders = orders_of(2, 3, 4, 9, 20, 51)
        yield private_spec(
            f"{name}_partial",
            derivative,
            lambda order, x, end=end: x == end,
            [
                Region(f"to order 51, {label}", 4, (orders, sampler), share=0.02)
                for label, sampler in domains.items()
            ],
            limits,
        )


def _agm(a, b):
    return acb(a) * (acb(b) / a).agm()


def _agm_specs():
    regions = {
        "0.1 to 10": (MODERATE, MODERATE),
        "1e-12 to 1e12, negative": (_negated(WIDE), _negated(WIDE)),
        "every magnitude": (POSITIVE, POSITIVE),
    }
    yield _spec(
        "agm",
        _agm,
        nowhere,
        shared_regions(4, 0.2, regions),
        [
            (3.0, 3.0, 3.0),
            (-3.0, -3.0, -3.0),
            (0.0, 2.0, 0.0),
            (-2.0, 0.0, 0.0),
            (0.0, 0.0, 0.0),
            (inf, 1.0, inf),
            (-1.0, -inf, -inf),
            (inf, 0.0, nan),
            (1.0, -1.0, nan),
            (nan, 1.0, nan),
        ],
        [],
        [Workload("agm(0.1:10, 0.1:10)", ("0.1:10", "0.1:10"), (5, 4))],
        mpmath=mpmath.agm,
        smooth_at=((1.5, 4.0),),
        slopes=_slopes(_agm, 2),
    )
    limits = [(X, 0.0, 1.0, inf), (Y, 0.0, 1.0, 0.0), (X, 2.0, 2.0, 0.5), (X, 1.0, -1.0, nan)]
    yield _first_orders("agm", _slopes(_agm, 2), (MODERATE,) * 2, limits)


def _first_orders(name, slopes, samplers, limits, dtypes=()):
    """Return the spec of a kernel of first derivatives, which `slopes` cover more."""
    by_order = {1 << 16 * k: slope for k, slope in enumerate(slopes)}
    orders = orders_of(*by_order)
    regions = [Region("moderate operands", 16, (orders, *samplers), share=0.02)]
    if dtypes:
        operands = (orders, *[RIGHT] * len(slopes))
        regions += [Region("the right half-plane", 16, operands, dtypes, share=0.02)]

    def oracle(order, *row):
        return by_order[order](*row)

    return private_spec(f"{name}_partial", oracle, nowhere, regions, limits)


def _up_to_the_limit(parameters, fractions):
    """Amplitudes for m > 1, as fractions of the largest one whose integrals are real."""

    def sample(rng, dtype, count):
        m = parameters(rng, dtype, count)
        limit = np.arctan2(1, np.sqrt(m.astype(float) - 1))
        return (limit * fractions(rng, dtype, count)).astype(dtype), m

    return sample


def _is_not_real(phi, m):
    rows = zip(*(x.ravel().tolist() for x in np.broadcast_arrays(phi, m)), strict=True)
    with ctx.workprec(200):
        marks = [b > 1 and not (abs(a) < 2 and arb(a).sin() ** 2 * b < 1) for a, b in rows]
    return np.reshape(marks, np.broadcast(phi, m).shape) | ((m == 1) & (np.abs(phi) > 1.57))


def _right_angles(rng, dtype, count):
    return (rng.integers(1, 9, count) * pi / 2).astype(dtype)


def _incomplete_specs():
    quarter = uniform(0, pi / 2)
    domains = {
        "to pi/2, m from 0 to 1": (quarter, UNIT),
        "|phi| < 20, m from -4 to 1": (uniform(-20, 20), uniform(-4, 1)),
        "beside right angles and m = 1": (beside(_right_angles), _below_one),
        "to pi/2, m = 1": (quarter, one_of([1])),
        "|phi| < 5, every m < 1": (uniform(-5, 5), every_ulp(-inf, 1)),
        "every magnitude": (every_ulp(), every_ulp(-inf, 1)),
        "every m > 1": _up_to_the_limit(every_ulp(1, inf), uniform(-1, 1)),
        "m > 1, beside the largest amplitude": _up_to_the_limit(_above_one, _below_one),
    }
    shared = [(0.0, 0.5, 0.0), (-0.0, 0.5, -0.0), (0.0, 4.0, 0.0), (0.0, -inf, 0.0)]
    shared += [(7.0, 0.0, 7.0), (inf, 0.5, inf), (-inf, -2.0, -inf), (1.0, 2.0, nan)]
    shared += [(3.0, 2.0, nan), (1.0, inf, nan), (nan, 0.5, nan), (0.0, nan, nan)]
    rows = {
        "ellipkinc": (
            acb.elliptic_f,
            -0.5,
            mpmath.ellipf,
            [(2.0, 1.0, inf), (1.0, -inf, 0.0), (inf, -inf, nan)],
            [],
        ),
        "ellipeinc": (
            acb.elliptic_e_inc,
            0.5,
            mpmath.ellipe,
            [(1.0, -inf, inf), (-1.0, -inf, -inf)],
            [
                ("float64", 0.5, 4.0, 0.40181948055349487),
                ("float64", 0.9002019046776508, 0.12706025328636256, 0.8869057755166122),
                ("float64", 0.5549990348297817, 0.12706025328636256, 0.5515768167855659),
            ],
        ),
    }
    for name, (oracle, power, in_mpmath, special, known) in rows.items():

        def integrand(phi, m, power=power):
            return (1 - m * arb(phi).sin() ** 2) ** power

        slopes = integrand, _slope(oracle, 1, lambda m: m - 1 or -(2.0**-100), bits=140)
        yield _spec(
            name,
            oracle,
            _is_not_real,
            shared_regions(8, 0.05, domains),
            shared + special,
            known,
            [Workload(f"{name}(0..pi/2, U)", (f"0..{pi / 2}", "U"), (10, 6))],
            mpmath=in_mpmath,
            smooth_at=((0.9, 0.4),),
            slopes=slopes,
        )
        limits = [(X, 0.0, 0.5, 1.0), (Y, 2.0, 1.0, -power * inf), (X, 1.0, 2.0, nan)]
        yield _first_orders(name, slopes, (quarter, UNIT), limits)


SN, CN, DN, PH = range(4)


def _jacobi(u, m):
    """Quotients of theta functions (DLMF 22.2), after DLMF 22.17.2 if m > 1."""
    u, m = acb(u).real, acb(m).real
    if m == 0:
        return u.sin(), u.cos(), arb(1), u
    if m == 1:
        return u.tanh(), u.sech(), u.sech(), u.sinh().atan()
    if m > 1:
        sn, dn, cn, _ = _jacobi(u * m.sqrt(), 1 / m)
        return sn / m.sqrt(), cn, dn, arb.atan2(sn / m.sqrt(), cn)
    k = _ellipkm1(1 - m).real
    tau, z = acb(0, 1) * _ellipkm1(m) / k, u / (2 * k)
    _, two, three, four = acb(0).modular_theta(tau)
    at_z = acb(z).modular_theta(tau)
    factors = three / two, four / two, four / three
    sn, cn, dn = ((f * t / at_z[3]).real for f, t in zip(factors, at_z, strict=False))
    # The amplitude is within a right angle of pi z.
    sine, cosine = z.sin_cos_pi()
    return sn, cn, dn, z * arb.pi() + arb.atan2(sn * cosine - cn * sine, cn * cosine + sn * sine)


def _jacobi_result(which, u, m):
    return _jacobi(u, m)[which]


def _jacobi_in_u(which, u, m):
    sn, cn, dn, _ = _jacobi(u, m)
    return (cn * dn, -sn * dn, -sn * cn * m, dn)[which]


def _in_m(oracle):
    """The step is short enough for the largest phases."""
    return _slope(oracle, 1, lambda m: m - 1 or -(2.0**-300), bits=200)


def _wavenumber(m):
    return math.sqrt(max(1, abs(m)))


def _phase_is_lost(u, m):
    with np.errstate(over="ignore"):
        return np.abs(u) * np.sqrt(np.maximum(np.abs(m), 1.0), dtype=float) > 2.0**100


def _is_beyond_the_oracle(u, m):
    """At m = 1 the slopes in m grow as exp(2 |u|), and outrun the step of their difference."""
    return _phase_is_lost(u, m) | ((m == 1) & (np.abs(u) > 50))


def _some_periods(parameters):
    def sample(rng, dtype, count):
        m = parameters(rng, dtype, count)
        turns = either_sign(spread(0.01, 3000))(rng, dtype, count)
        return turns / np.sqrt(np.maximum(np.abs(m), 1)), m

    return sample


def _mpmath_jacobi(which, u, m):
    sn, cn, dn = (mpmath.ellipfun(kind, u, m).real for kind in ("sn", "cn", "dn"))
    return (sn, cn, dn, mpmath.atan2(sn, cn))[which]


def _jacobi_specs():
    domains = {
        "|u| < 10, m from 0 to 1": (uniform(-10, 10), UNIT),
        "|u| < 100, m beside 1": (uniform(-100, 100), beside(one_of([1]))),
        "|u| < 10, |m| < 5": (uniform(-10, 10), uniform(-5, 5)),
        "|u| to 1e30, m from 0 to 1": (either_sign(spread(1e-12, 1e30)), UNIT),
        "every m": _some_periods(every_ulp()),
    }
    special = {
        (0.0, 0.5): (0.0, 1.0, 1.0, 0.0),
        (-0.0, -3.0): (-0.0, 1.0, 1.0, -0.0),
        (-inf, 1.0): (-1.0, 0.0, 0.0, -pi / 2),
        **dict.fromkeys([(inf, 0.5), (1.0, inf), (nan, 1.0), (0.0, nan)], (nan,) * 4),
    }
    known = {
        SN: [("float64", 50.0, 0.99999999999, -0.9999917965509468)],
        CN: [("float64", 355.584503627252, 1.0, 7.458340731199857e-155)],
    }
    for which in (SN, CN, DN, PH):
        value, in_u = partial(_jacobi_result, which), partial(_jacobi_in_u, which)
        in_m, mixed = _in_m(value), _in_m(in_u)
        # The slope in m is an oscillation whose size grows with u.
        size = envelope(lambda u, m: 1, in_m, lambda u, m, f=mixed: f(u, m) / _wavenumber(m))
        yield Spec(
            f"ellipj[{which}]",
            OneResult(xspecial.ellipj, which, 4),
            value,
            _phase_is_lost,
            [
                Region(f"{name}, in ULP of at least 1", 8, s, share=0.03, least=lambda *_: 1)
                for name, samplers in domains.items()
                for s in [samplers if isinstance(samplers, tuple) else (samplers,)]
            ],
            [(*row, results[which]) for row, results in special.items()],
            known.get(which, []),
            [Workload("ellipj(-10..10, U)", ("-10..10", "U"), (8, 6))] * (which == SN),
            {name: OneResult(peer, which, 4) for name, peer in _peers("ellipj").items()},
            half_sweeps=(),
            mpmath=partial(_mpmath_jacobi, which),
            smooth_at=((0.9, 0.4),),
            slopes=(in_u, in_m),
            slope_least=(lambda *_: 1, size),
            exempt=_is_beyond_the_oracle,
        )
        operands = orders_of(Y), uniform(-3, 3), UNIT
        yield private_spec(
            f"ellipj_partial[{which}]",
            lambda order, u, m, in_m=in_m: in_m(u, m),
            nowhere,
            [Region("|u| < 3, in ULP of at least 1", 32, operands, share=0.01, least=lambda *_: 1)],
            [(Y, inf, 0.5, nan), (Y, 1.0, nan, nan)],
            exempt=lambda _, u, m: _is_beyond_the_oracle(u, m),
        )


def _is_negative(x):
    return acb(x).imag == 0 and acb(x).real < 0


def _elliprc(x, y):
    x, y = acb(x), acb(y)
    if _is_negative(y):  # DLMF 19.2.20
        return x.sqrt() / (x - y).sqrt() * acb.elliptic_rf(x - y, -y, -y)
    return acb.elliptic_rf(x, y, y)


def _elliprj(x, y, z, p):
    row = [acb(a) for a in (x, y, z, p)]
    if any(a.real < 0 for a in row) and any(a.imag != 0 for a in row[:3]) and row[1].imag != 0:
        # Turned into the right half-plane, where Arb needs no quadrature.
        phases = [float(a.arg()) for a in row]
        turn = acb(0, -(min(phases) + max(phases)) / 4).exp()
        return turn**3 * acb.elliptic_rj(*(a * turn**2 for a in row))
    if not _is_negative(p):
        return acb.elliptic_rj(x, y, z, p)
    x, y, z = sorted(map(acb, (x, y, z)), key=lambda a: a.real.mid())
    q = y + (z - y) * (y - x) / (y - p)  # DLMF 19.20.14
    rest = acb.elliptic_rf(x, y, z) - _elliprc(x * z / y, p * q / y)
    return ((q - y) * acb.elliptic_rj(x, y, z, q) - 3 * rest) / (y - p)


RIGHT = plane(MODERATE, either_sign(MODERATE))
ZERO_OF_RJ = -0.7752271614831775  # in p, at x, y, z = 1, 2, 3
BY_THE_CUT = plane(_negated(beside(one_of([1, 2]))), either_sign(spread(1e-35, 0.1)))
ANY_RIGHT = plane(POSITIVE, every_ulp())


def _close_together(arguments):
    def sample(rng, dtype, count):
        centres = MODERATE(rng, dtype, count)
        return tuple(beside(lambda *_: centres)(rng, dtype, count) for _ in range(arguments))

    return sample


def _in_a_sector(rng, dtype, count):
    phases = rng.uniform(-1.57, 1.57, count) + rng.uniform(-1.57, 1.57, (4, count))
    return tuple((MODERATE(rng, float, count) * np.exp(1j * row)).astype(dtype) for row in phases)


def _with_conjugates(rng, dtype, count):
    x, p = ring(MODERATE)(rng, dtype, count), ring(MODERATE)(rng, dtype, count)
    return x, plane(MODERATE, ZERO)(rng, dtype, count), x.conj(), p


def _carlson_regions(name, count, share):
    def real(label, *samplers, bound=8, share=share):
        return Region(label, bound, samplers, share=share)

    def in_plane(label, *samplers, share=share / 2, **more):
        return Region(label, 8, samplers, COMPLEX, share=share, **more)

    rest = count - 1
    yield real("0.1 to 10", *[MODERATE] * count, bound=4)
    yield real("1e-12 to 1e12", *[WIDE] * count)
    yield real("close together", _close_together(count))
    yield Region("x = 0", 8, (ZERO, *[WIDE] * rest), share=share, has_slopes=False)
    yield real("every magnitude", *[POSITIVE] * count, share=share / 4)
    if name in ("elliprc", "elliprj"):
        yield real("principal values", *[MODERATE] * rest, _negated(MODERATE))
        yield real("principal values, 1e-12 to 1e12", *[WIDE] * rest, _negated(WIDE))
        anything = *[POSITIVE] * rest, _negated(POSITIVE)
        yield real("principal values of every magnitude", *anything, share=share / 4)
    if name == "elliprj":
        fixed = [one_of([k]) for k in (1, 2, 3)]
        yield real("beside a zero of the principal value", *fixed, beside(one_of([ZERO_OF_RJ])))
        yield in_plane("the right half-plane", *[RIGHT] * count)
        yield in_plane("phases less than pi apart", _in_a_sector)
        yield in_plane(
            "the right half-plane, every magnitude", *[ANY_RIGHT] * count, share=share / 8
        )
        on_axis = [plane(MODERATE, ZERO)] * rest
        yield in_plane("only p complex", *on_axis, ring(MODERATE), has_slopes=False)
        yield in_plane("p beside the cut", *on_axis, BY_THE_CUT, has_slopes=False)
        yield in_plane("a conjugate pair", _with_conjugates, has_slopes=False)
    else:
        yield in_plane("moduli from 0.1 to 10", *[ring(MODERATE)] * count)
        yield in_plane("beside the cut", *[BY_THE_CUT] * count, share=share / 4)
        anywhere = [plane(every_ulp(), every_ulp())] * count
        yield in_plane("every complex magnitude", *anywhere, share=share / 8)


NAN = complex(nan, nan)
CARLSON = {
    "elliprc": (
        _elliprc,
        [
            (4.0, 4.0, 0.5),
            (0.0, -1.0, 0.0),
            (inf, 1.0, 0.0),
            (1.0, -inf, 0.0),
            (1.0, 0.0, nan),
            (-1.0, 1.0, nan),
            (nan, 1.0, nan),
            (-1 + 0j, 1j, NAN),
            (1j, complex(inf, 1), 0j),
        ],
        [(X, 0.0, 1.0, -inf), (X, 0.0, -1.0, inf), (Y, inf, 1.0, 0.0), (X, -1.0, 1.0, nan)],
    ),
    "elliprd": (
        acb.elliptic_rd,
        [
            (4.0, 4.0, 4.0, 0.125),
            (1.0, 1.0, 0.0, inf),
            (0.0, 0.0, 1.0, inf),
            (inf, 1.0, 1.0, 0.0),
            (1.0, 1.0, -1.0, nan),
            (nan, 1.0, 0.0, nan),
            (1j, 1j, 0j, complex(inf, 0)),
        ],
        [(X, 0.0, 1.0, 1.0, -inf), (Y, inf, 1.0, 1.0, 0.0), (X, -1.0, 1.0, 1.0, nan)],
    ),
    "elliprf": (
        acb.elliptic_rf,
        [
            (4.0, 4.0, 4.0, 0.5),
            (0.0, 1.0, 0.0, inf),
            (0.0, 0.0, inf, 0.0),
            (1.0, -1.0, 1.0, nan),
            (nan, inf, 1.0, nan),
            (-1 + 0j, 1j, 1j, NAN),
            (0j, 0j, 1j, complex(inf, 0)),
        ],
        [(X, 0.0, 1.0, 1.0, -inf), (Y, inf, 1.0, 1.0, 0.0), (X, -1.0, 1.0, 1.0, nan)],
    ),
    "elliprg": (
        acb.elliptic_rg,
        [
            (4.0, 4.0, 4.0, 2.0),
            (0.0, 4.0, 0.0, 1.0),
            (0.0, 0.0, 0.0, 0.0),
            (inf, 0.0, 1.0, inf),
            (1.0, -1.0, 1.0, nan),
            (nan, inf, 1.0, nan),
            (0j, 0j, 8j, 1 + 1j),
        ],
        [(X, 4.0, 0.0, 0.0, 0.125), (Y, 4.0, 0.0, 0.0, inf), (X, -1.0, 1.0, 1.0, nan)],
    ),
    "elliprj": (
        _elliprj,
        [
            (4.0, 4.0, 4.0, 4.0, 0.125),
            (0.0, 0.0, 1.0, 1.0, inf),
            (0.0, 0.0, 1.0, -1.0, -inf),
            (1.0, 1.0, 1.0, -inf, 0.0),
            (1.0, 1.0, 1.0, 0.0, nan),
            (-1.0, 1.0, 1.0, 1.0, nan),
            (nan, 1.0, 1.0, 1.0, nan),
            (-1 + 1j, -2 - 1j, 3 + 0j, 1 + 0j, NAN),
        ],
        [(X, 0.0, 1.0, 1.0, 1.0, -inf), (Y, inf, 1.0, 1.0, 1.0, 0.0), (X, 1.0, 1.0, 1.0, 0.0, nan)],
    ),
}


def _carlson_specs():
    for name, (oracle, special, limits) in CARLSON.items():
        count = len(special[0]) - 1
        slopes = _slopes(oracle, count)
        yield _spec(
            name,
            oracle,
            nowhere,
            list(_carlson_regions(name, count, 0.03 if name == "elliprj" else 0.06)),
            special,
            [],
            [Workload(f"{name}(0.1:10 each)", ("0.1:10",) * count, (10, 8))],
            mpmath=getattr(mpmath, name),
            smooth_at=((0.5, 2.0, 3.0, 1.5)[:count],),
            slopes=slopes,
        )
        yield _first_orders(name, slopes, (MODERATE,) * count, limits, COMPLEX)


SPECS = [
    *_complete_specs(),
    *_agm_specs(),
    *_incomplete_specs(),
    *_jacobi_specs(),
    *_carlson_specs(),
]
