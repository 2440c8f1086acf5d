"""The error functions, their inverses, and Faddeeva's function."""

from dataclasses import replace
from math import inf, nan

import mpmath
import numpy as np
import scipy.special
from flint import acb, arb

import xspecial

from ..oracle import exact
from .exponential import ANY, real_regions
from .sampling import around, beside, either_sign, every_ulp, one_of, plane, uniform
from .spec import (
    COMPLEX,
    Region,
    Spec,
    Workload,
    namesakes,
    nowhere,
    private_spec,
    with_conjugates,
)

# Beyond this modulus the oracles sum the asymptotic series.
FAR = 40


def gaussian(z, order=0):
    """Return a derivative of exp(z^2). Far out of range, any modulus as far out serves."""
    x, y = z.real, z.imag
    growth = (x - y) * (x + y)
    growth = arb(8000) if growth > 8000 else arb(-8000) if growth < -8000 else growth
    before, factor = 0, 1
    for k in range(order):
        before, factor = factor, 2 * (z * factor + k * before)
    return factor * acb(growth, 2 * x * y).exp()


def _asymptotic_erfcx(z, order):
    term, total = arb.fac_ui(order) / (-z) ** order / z / arb.pi().sqrt(), 0
    step = -1 / (4 * z * z)
    for k in range(1, 25):
        total += term
        term *= step * ((order + 2 * k - 1) * (order + 2 * k)) / k
        if abs(term) < abs(total) * 2.0**-110:
            break
    return total + abs(term) * acb(arb(0, 100), arb(0, 100))


def erfcx(z, order=0):
    z = acb(z)
    if abs(z) > FAR:
        return _asymptotic_erfcx(z, order) + (2 * gaussian(z, order) if z.real < 0 else 0)
    before, value = -1 / arb.pi().sqrt(), z.erfc() * (z * z).exp()
    for k in range(order):
        before, value = value, 2 * (z * value + max(k, 1) * before)
    return value


def erfc(z):
    z = acb(z)
    if not abs(z) > FAR:
        return z.erfc() if z.imag else z.real.erfc()
    return 2 - erfc(-z) if z.real < 0 else gaussian(1j * z) * _asymptotic_erfcx(z, 0)


def erf(z):
    if max(abs(z.real), abs(z.imag)) > FAR:
        return 1 - erfc(z)
    return acb(z).erf() if z.imag else arb(z.real).erf()


def erf_derivative(z, order=1):
    return gaussian(1j * acb(z), order - 1) * 1j ** (order - 1) * 2 / arb.pi().sqrt()


def wofz(z, order=0):
    return (-1j) ** order * erfcx(-1j * acb(z), order)


def newton(step, start):
    """Return a root by Newton's method in Arb. The start only decides how soon it is found."""
    x = arb(float(start))
    for _ in range(30):
        change = step(x)
        if not abs(change) > abs(x) * 2.0**-52:
            return x - change + x * arb(0, 2.0**-90)
        x = (x - change).mid()
    return arb("nan")


def inverse_slope(x):
    return arb.pi().sqrt() / 2 * (x * x).exp()


def erfcinv(q):
    if q > 0.5:
        return erfinv(1 - q) if q < 1.5 else -erfcinv(2 - q)
    start = -scipy.special.ndtri_exp(np.log(q) - np.log(2)) / np.sqrt(2)
    return newton(lambda x: (q - x.erfc()) * inverse_slope(x), start)


def erfinv(y):
    if abs(y) > 0.5:
        return erfcinv(1 - y) if y > 0 else -erfcinv(1 + y)
    return newton(lambda x: (x.erf() - y) * inverse_slope(x), scipy.special.erfinv(y))


def by_precision(single, double):
    return lambda rng, dtype, n: (single if dtype.itemsize == 4 else double)(rng, dtype, n)


def _diagonals(rng, dtype, count):
    """Where exp(z^2) is in range however large z is."""
    part = np.finfo(dtype).dtype
    x = np.exp2(np.finfo(dtype).maxexp * rng.random(count) ** 3 * 0.9999)
    growth = rng.uniform(-0.8, 0.8, count) * np.finfo(dtype).maxexp
    y = x * np.sqrt(abs(1 + growth / x / x))
    signed = (either_sign(lambda *_, v=v: v.astype(part)) for v in (x, y))
    return plane(*signed)(rng, dtype, count)


def _zeros(level, turn):
    """Sample around the first zeros of erfc - level, which lie near the diagonals."""

    def centres():
        phases = 2 * np.pi * (np.array([*range(1, 12), 100, 1000]) - 0.125)
        z = np.sqrt(1j * phases)
        for _ in range(30):
            wanted = np.log(scipy.special.erfcx(z) / (2 - level))
            z = np.sqrt(wanted + 1j * (phases + np.pi / 4))
        return -turn * np.concatenate([z, z.conj()])

    return around(one_of(centres))


def complex_regions(bound, least=None, note="", zeros=None):
    small = either_sign(every_ulp(2.0**-40, 0.1))
    samplers = {
        "every magnitude": plane(ANY, ANY),
        "parts within 1.5": plane(uniform(-1.5, 1.5), uniform(-1.5, 1.5)),
        "parts within 7": plane(uniform(-7, 7), uniform(-7, 7)),
        "parts within 28": plane(uniform(-28, 28), uniform(-28, 28)),
        "beside the real axis": plane(uniform(-12, 12), small),
        "beside the imaginary axis": plane(small, uniform(-12, 12)),
        "beside the diagonals": _diagonals,
        **({"beside the zeros": zeros} if zeros else {}),
    }
    return [
        Region(f"complex, {name}{note}", bound, (sampler,), COMPLEX, 0.4, least)
        for name, sampler in samplers.items()
    ]


def _reflected_term(order, z):
    """On the left, erfcx is a difference. This is the size of its bounded term."""
    rows = zip(z.tolist(), np.broadcast_to(order, z.shape).tolist(), strict=True)
    return np.array([abs(complex(exact(erfcx, -t, n))) if t.real < 0 else 0 for t, n in rows])


def with_orders(regions, highest):
    def order(rng, _, count):
        return rng.integers(1, highest + 1, count)

    return [replace(r, samplers=(order, *r.samplers), share=r.share / 2) for r in regions]


def peers(name, lacking=()):
    libraries = ("scipy", "torch.special", "jax.scipy", "cupy.scipy")
    return namesakes(name, *(library for library in libraries if library not in lacking))


SAMPLERS = [
    ("every magnitude", ANY),
    ("|x| < 1", uniform(-1, 1)),
    ("|x| < 6", uniform(-6, 6)),
    ("out to underflow", by_precision(uniform(-11, 11), uniform(-28, 28))),
]
NAN = complex(nan, nan)


def _forward(name, oracle, reference, regions, special, known, targets=(0.9, 0.9), **more):
    complex_peers = ("scipy", "jax.scipy") if name == "wofz" else ("scipy",)
    workloads = [Workload(f"{name}(Z)", ("Z",), peers=complex_peers)]
    if name != "wofz":
        workloads.insert(0, Workload(f"{name}(Y)", ("Y",), targets))
    fields = {"peers": peers(name), "smooth_at": ((0.9,), (-0.4 + 1.2j,)), "slopes": (None,)}
    function = getattr(xspecial, name)
    arguments = (name, function, oracle, nowhere, regions, [*special, (NAN, NAN)], known, workloads)
    return Spec(*arguments, mpmath=reference, **fields | more)


def inverse_specs(name, oracle, slope, ends, samplers, special, slope_special, **fields):
    """Return the spec of a real inverse on the interval `ends`, and that of its slope's kernel."""

    def outside(y):
        return (y <= ends[0]) | (y >= ends[1])

    invalid = [(nan, nan), (inf, nan), (-inf, nan), (ends[0] - 0.5, nan), (ends[1] + 0.5, nan)]

    regions = [replace(region, share=0.3) for region in real_regions(samplers, 16)]
    public = (getattr(xspecial, name), oracle, outside, real_regions(samplers), special + invalid)
    return [
        Spec(name, *public, slopes=(None,), **fields),
        private_spec(f"{name}_slope", slope, outside, regions, slope_special + invalid),
    ]


def mirrored(*rows):
    """Return each (z, result) and its conjugate."""
    return with_conjugates(*((complex(x, y), complex(u, v)) for x, y, u, v in rows))


SPECS = [
    _forward(
        "erf",
        erf,
        mpmath.erf,
        real_regions(SAMPLERS)
        + complex_regions(
            16, lambda z: 1.0 * (abs(z) > 1), ", in ULP of 1 at least for |z| > 1", _zeros(1, 1)
        ),
        [
            *[(0.0, 0.0), (-0.0, -0.0), (inf, 1.0), (-inf, -1.0), (nan, nan)],
            *mirrored((0.0, 0.0, 0.0, 0.0), (-0.0, 0.0, -0.0, 0.0), (0.0, inf, 0.0, inf)),
            *mirrored((inf, 1, 1, 0.0), (-inf, 0.0, -1, 0.0), (1, inf, nan, nan)),
        ],
        [("float32", 3.9004287719726562, 0.9999999403953552)],
        targets=(0.8, 1),
    ),
    _forward(
        "erfc",
        erfc,
        mpmath.erfc,
        real_regions(SAMPLERS)
        + complex_regions(
            16, lambda z: 1.0 * (z.real < 0), ", in ULP of 1 at least on the left", _zeros(0, 1)
        ),
        [
            *[(0.0, 1.0), (inf, 0.0), (-inf, 2.0), (nan, nan)],
            *mirrored((0.0, 0.0, 1, -0.0), (0.0, inf, 1, -inf), (inf, 0.0, 0.0, -0.0)),
            *mirrored((-inf, 0.0, 2, -0.0)),
        ],
        [("float64", 26.0, 5.663192408856143e-296)],
        slopes=(lambda z: -erf_derivative(z),),
    ),
    _forward(
        "erfcx",
        erfcx,
        lambda z: mpmath.exp(z * z) * mpmath.erfc(z),
        real_regions(SAMPLERS)
        + complex_regions(
            16,
            lambda z: _reflected_term(0, z),
            ", in ULP of erfcx(-z) at least on the left",
            _zeros(0, 1),
        ),
        [
            *[(0.0, 1.0), (inf, 0.0), (-inf, inf), (nan, nan)],
            *mirrored((0.0, 0.0, 1, -0.0), (inf, 0.0, 0.0, -0.0), (-inf, 0.0, inf, -0.0)),
        ],
        [],
    ),
    _forward(
        "wofz",
        wofz,
        lambda z: mpmath.exp(-z * z) * mpmath.erfc(-1j * z),
        real_regions(SAMPLERS, 16)
        + complex_regions(
            16,
            lambda z: _reflected_term(0, -1j * z),
            ", in ULP of wofz(-z) at least below the axis",
            _zeros(0, 1j),
        ),
        [
            (0j, 1 + 0j),
            (complex(inf, 0), 0j),
            (complex(0, inf), 0j),
            (complex(0, -inf), complex(inf, 0)),
        ],
        [],
        peers=peers("wofz", ("torch.special", "cupy.scipy")),
        smooth_at=((-0.4 + 1.2j,), (0.8 - 0.3j,)),
        half_sweeps=(),  # Its results are complex64, which has regions of its own.
    ),
    private_spec(
        "erf_partial",
        lambda n, z: erf_derivative(z, n),
        nowhere,
        with_orders(real_regions(SAMPLERS, 16) + complex_regions(64), 2),
        [(1, inf, 0.0), (2, inf, -0.0), (4, -inf, 0.0), (1, nan, nan)],
    ),
    private_spec(
        "erfcx_partial",
        lambda n, z: erfcx(z, n),
        nowhere,
        with_orders(
            real_regions(SAMPLERS, 16)
            + complex_regions(64, _reflected_term, ", in ULP of that at -z at least on the left"),
            4,
        ),
        [(1, inf, -0.0), (2, inf, 0.0), (1, -inf, -inf), (2, -inf, inf), (1, nan, nan)],
    ),
    private_spec(
        "wofz_partial",
        lambda n, z: wofz(z, n),
        nowhere,
        with_orders(
            real_regions(SAMPLERS, 64)
            + complex_regions(
                64,
                lambda n, z: _reflected_term(n, -1j * z),
                ", in ULP of that at -z at least below the axis",
            ),
            4,
        ),
        [(1, NAN, NAN)],
    ),
    *inverse_specs(
        "erfinv",
        erfinv,
        lambda y: inverse_slope(erfinv(y)),
        (-1, 1),
        [
            ("every magnitude", every_ulp(-1, 1)),
            ("|y| < 1", uniform(-1, 1)),
            ("0.99 < y < 1", uniform(0.99, 1)),
            ("beside -1 and 1", beside(one_of([-1, 1]))),
        ],
        [(0.0, 0.0), (-0.0, -0.0), (1.0, inf), (-1.0, -inf)],
        [(1.0, inf), (-1.0, inf)],
        known=[
            ("float64", 1e-20, 8.86226925452758e-21),
            ("float64", 1e-06, 8.8622692545299e-07),
            ("float64", 0.9999999999999, 5.261483331372676),
            ("float32", 9.99994610111476e-41, 8.862231877929441e-41),
        ],
        workloads=[Workload("erfinv(U)", ("U",))],
        peers=peers("erfinv"),
        mpmath=mpmath.erfinv,
        smooth_at=((-0.7,),),
    ),
    *inverse_specs(
        "erfcinv",
        erfcinv,
        lambda q: -inverse_slope(erfcinv(q)),
        (0, 2),
        [
            ("every magnitude", every_ulp(0, 2)),
            ("0 < y < 2", uniform(0, 2)),
            ("y < 0.01", uniform(0, 0.01)),
            ("beside 0, 1 and 2", beside(one_of([0, 1, 2]))),
        ],
        [(1.0, 0.0), (0.0, inf), (-0.0, inf), (2.0, -inf)],
        [(0.0, -inf), (2.0, -inf)],
        known=[],
        workloads=[Workload("erfcinv(U)", ("U",))],
        peers=peers("erfcinv", ("torch.special", "jax.scipy")),
        mpmath=lambda q: mpmath.erfinv(1 - q),
        smooth_at=((0.2,),),
    ),
]
