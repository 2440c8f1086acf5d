"""0F1, 1F1, 2F1, U and the logarithm of 1F1. All their bounds are relative, beside zeros too."""

from contextlib import suppress
from functools import partial
from math import inf, nan

import mpmath
import numpy as np

import xspecial
from xspecial._kernels import pack_orders, unpack_orders

from ..oracle import exact_values
from . import hypergeometric_domains as domains
from .hypergeometric_oracles import derivative, gauss, kummer, limit, log_derivative, tricomi
from .partials import orders_of
from .spec import COMPLEX, REAL, Region, Spec, Workload, namesakes, nowhere, private_spec

BOUND = 16


def _is_pole(x):
    return (x <= 0) & (x % 1 == 0)


def _past_a_pole(c, *uppers):
    """Whether the series meets its pole before it ends."""
    return _is_pole(c) & ~np.any([_is_pole(x) & (x >= c) for x in uppers], axis=0)


def _not_finite(*operands):
    return ~np.all(np.isfinite(np.broadcast_arrays(*operands)), axis=0)


def _outside_gauss(a, b, c, z):
    ends = _is_pole(a) | _is_pole(b)
    cut = (z == 1) if np.iscomplexobj(z) else z >= 1
    return _not_finite(a, b, c, z) | _past_a_pole(c, a, b) | (cut & ~ends)


def _outside_logarithm(a, c, x):
    outside = _not_finite(a, c, x) | ~((a > 0) & (c > 0))
    for k in np.flatnonzero(~outside & (a > c) & (x < 0)):
        row = [tuple(float(np.broadcast_to(y, outside.shape).flat[k]) for y in (a, c, x))]
        outside.flat[k] = True
        with suppress(ArithmeticError):  # the search strays beyond Arb's reach
            outside.flat[k] = not exact_values(_signed_kummer, row)[0].real > 0
    return outside


def _signed_kummer(*row):
    """Only the sign counts, however small the value."""
    value = derivative(kummer, (0, 0, 0), *row)
    return value / abs(value.mid()) if value != 0 else value


def _regions(real, planar=()):
    return [
        Region(name, BOUND, samplers, dtypes, share)
        for group, dtypes in ((real, REAL), (planar, COMPLEX))
        for name, samplers, share in group
    ]


def _workload(label, samplers, target, dtype=float):
    def sample(rng, count):
        drawn = [sampler(rng, np.dtype(dtype), count) for sampler in samplers]
        return drawn[0] if isinstance(drawn[0], tuple) else drawn

    return Workload(label, (sample,), target, ("scipy",) if dtype is complex else ())


def _specs(
    name, oracle, singular, regions, smooth_at, higher, slopeless=nowhere, least=None, **fields
):
    """Return a function's spec, and that of its derivatives of the `higher` orders."""
    count = len(smooth_at[0])
    slopes = tuple(partial(oracle, [j == k for j in range(count)]) for k in range(count))
    own = Spec(
        name,
        getattr(xspecial, name),
        partial(oracle, [0] * count),
        singular,
        regions,
        smooth_at=smooth_at,
        slopes=slopes,
        slopeless=slopeless,
        half_sweeps=(),
        **fields,
    )
    packed = orders_of(*map(pack_orders, higher))

    def with_orders(region):
        def sample(rng, dtype, size):
            return packed(rng, dtype, size), *region.sample(dtype, size / region.share + 0.5)

        return Region(
            region.name + ", on the scale of the second" * bool(least),
            4 * BOUND,
            (sample,),
            region.dtypes,
            region.share / 6,
            least,
        )

    further = private_spec(
        f"{name}_partial",
        lambda orders, *row: oracle(unpack_orders(orders, count), *row),
        lambda _, *operands: singular(*operands) | slopeless(*operands),
        [with_orders(region) for region in regions if region.share >= 0.05],
        [(pack_orders(higher[0]), *[nan] * count, nan)],
    )
    return [own, further]


def _cumulant_scale(packed, *operands):
    """Derivatives beyond the second have zeros. Their scale is that power of its square root."""
    rows = list(zip(*(x.tolist() for x in operands), strict=True))
    second = [abs(float(x.real)) for x in exact_values(partial(log_derivative, (0, 0, 2)), rows)]
    return np.sqrt(second) ** unpack_orders(packed, 3)[2]


def _mpmath_log(a, b, x):
    return mpmath.log(mpmath.hyp1f1(a, b, x))


SPECS = [
    *_specs(
        "hyp0f1",
        partial(derivative, limit),
        lambda c, z: _not_finite(c, z) | _is_pole(c),
        _regions(domains.REAL_LIMIT, domains.COMPLEX_LIMIT),
        ((2.5, -3.25), (-1.25, 1.5), (1.5, 2 + 1j)),
        [(0, 2), (0, 3), (0, 40), (1, 1), (1, 5)],
        special=[
            (1.5, 0.0, 1.0),
            (0.0, 1.0, nan),
            (-2.0, 0.0, nan),
            (1.5, inf, inf),
            (-0.5, inf, -inf),
            (1.5, -inf, 0.0),
            (0.5, -inf, nan),
            (inf, 3.0, 1.0),
            (-inf, 3.0, nan),
            (nan, 0.0, nan),
            (1.5, nan, nan),
            (1.5, 0j, 1 + 0j),
            (1.5, complex(inf, 1), complex(nan, nan)),
        ],
        known=[],
        workloads=[_workload("hyp0f1(0.5:20, -100..100)", domains.LIMIT_USUAL, (4, 3))],
        peers=namesakes("hyp0f1", "scipy"),
        mpmath=mpmath.hyp0f1,
    ),
    *_specs(
        "hyp1f1",
        partial(derivative, kummer),
        lambda a, c, z: _not_finite(a, c, z) | _past_a_pole(c, a),
        _regions(domains.REAL_KUMMER, domains.COMPLEX_KUMMER),
        ((1.5, 2.25, -3.5), (-2.5, 0.75, 1.25), (1.5, 2.25, 1 + 2j)),
        [(0, 0, 2), (0, 0, 3), (0, 0, 40), (1, 0, 1), (0, 1, 1), (1, 0, 4)],
        slopeless=lambda a, c, z: _is_pole(c),
        special=[
            (1.5, 2.0, 0.0, 1.0),
            (0.0, 2.0, 7.0, 1.0),
            (0.0, 0.0, 7.0, 1.0),
            (-1.0, -1.0, 0.5, 1.5),
            (-1.0, 2.0, 2.0, 0.0),
            (1.0, -1.0, 0.5, inf),
            (-2.0, -1.0, 0.5, inf),
            (1.0, 2.0, inf, inf),
            (-0.5, 2.0, inf, -inf),
            (1.0, 2.0, -inf, 0.0),
            (-0.5, 2.0, -inf, inf),
            (-3.0, 2.0, inf, -inf),
            (-0.5, -0.5, -inf, 0.0),
            (0.0, 2.0, inf, 1.0),
            (1.0, inf, 3.0, 1.0),
            (inf, 1.0, 3.0, nan),
            (0.0, 1.0, nan, nan),
            (1.0, 2.0, 0j, 1 + 0j),
            (1.0, -1.0, 1j, complex(inf, 0)),
        ],
        known=[
            ("float64", 0.01, 150.0, -4.0, 0.9997368389767752),
            ("float64", 0.5, 1.5, -709.7827128934, 0.033264594357225445),
            ("complex128", -0.25, 0.5, 1 + 2j, 1.1814553180903435 - 1.2792130661292984j),
        ],
        workloads=[
            _workload("hyp1f1(0.1:10, a + 0.1:10, -50..50)", domains.KUMMER_USUAL, (3, 3)),
            _workload(
                "hyp1f1(-5..5, 0.1:10, ring 0.1:10)", domains.KUMMER_COMPLEX_USUAL, (3, 3), complex
            ),
        ],
        peers=namesakes("hyp1f1", "scipy", "jax.scipy"),
        mpmath=mpmath.hyp1f1,
    ),
    *_specs(
        "hyp2f1",
        partial(derivative, gauss),
        _outside_gauss,
        _regions(domains.REAL_GAUSS, domains.COMPLEX_GAUSS),
        ((1.5, 0.75, 2.5, 0.375), (-2.5, 1.25, 0.75, -0.5), (1.5, 0.75, 2.5, 0.25 + 0.375j)),
        [(0, 0, 0, 2), (0, 0, 0, 3), (0, 0, 0, 40), (1, 0, 0, 1), (0, 1, 0, 2), (0, 0, 1, 1)],
        slopeless=lambda a, b, c, z: _is_pole(c) | ((z.real >= 1) & ((z == 1) | np.isrealobj(z))),
        special=[
            (1.5, 2.0, 3.0, 0.0, 1.0),
            (1.5, 2.0, -3.0, 0.0, 1.0),
            (0.0, 2.0, 0.0, 7.0, 1.0),
            (-1.0, -8.0, -16.0, 2.0, 0.0),
            (1.0, 1.0, -1.0, 0.5, inf),
            (1.0, 1.0, 3.0, 1.0, 2.0),
            (1.0, 1.0, 2.0, 1.0, inf),
            (-0.5, 2.0, 1.0, 1.0, -inf),
            (-1.0, 2.0, 1.0, 1.0, -1.0),
            (1.0, 1.0, 2.0, 3.0, inf),
            (1.0, 1.0, 1.0, 3.0, -0.5),
            (1.0, 1.0, 2.0, inf, inf),
            (1.0, 1.0, 2.0, -inf, 0.0),
            (-0.5, 1.0, 2.0, -inf, inf),
            (-1.0, 1.0, 2.0, inf, -inf),
            (1.0, 1.0, inf, 0.5, 1.0),
            (inf, 1.0, 2.0, 0.5, nan),
            (1.0, 1.0, nan, 0.0, nan),
            (1.0, 1.0, 2.0, 1 + 0j, complex(inf, 0)),
            (1.0, 1.0, 2.0, complex(1, inf), complex(nan, nan)),
        ],
        known=[
            ("float64", 2.0, -1.0, -1.0, 0.7, 2.4),
            ("float64", 2.0, -2.0, -2.0, 0.7, 3.8699999999999997),
            ("float64", 100.0, 100.0, 300.0, -0.5, 3.9504259145399753e-07),
            ("float64", 1000.0, -1000.0, 2000.0, 0.5, 2.307048334895234e-114),
            ("float64", 1000.0, -1000.0, 2000.0, 0.1, 1.0553477241505636e-22),
            ("float64", 10.0, -900.0, 10.5, 0.99, 1.918537057966077e-24),
        ],
        workloads=[
            _workload("hyp2f1(0.1:10, 0.1:10, b + 0.1:10, -5..1)", domains.GAUSS_USUAL, (2, 2)),
            _workload(
                "hyp2f1(1..5, 1..5, a + b + -1...3, 1 - 1e-6:0.5)", domains.GAUSS_WHOLE, (20, 20)
            ),
            _workload(
                "hyp2f1(-5..5, -5..5, 0.5:10, ring 0.1:10)",
                domains.GAUSS_COMPLEX_USUAL,
                (2, 2),
                complex,
            ),
        ],
        peers=namesakes("hyp2f1", "scipy", "jax.scipy"),
        mpmath=mpmath.hyp2f1,
    ),
    *_specs(
        "hyperu",
        partial(derivative, tricomi),
        lambda a, c, x: _not_finite(a, c, x) | (x == 0) | ((x < 0) & ~_is_pole(a)),
        _regions(domains.TRICOMI),
        ((1.5, 0.75, 2.5), (-2.25, 2.5, 0.75)),
        [(0, 0, 2), (0, 0, 3), (0, 0, 40), (1, 0, 1), (0, 1, 1), (1, 0, 4)],
        slopeless=lambda a, c, x: x < 0,
        special=[
            (0.0, 2.5, 3.0, 1.0),
            (1.0, 2.0, 4.0, 0.25),
            (1.0, 2.0, -4.0, -0.25),
            (-1.0, 2.0, -1.0, -3.0),
            (-1.0, 2.0, 0.0, -2.0),
            (1.0, -1.0, 0.0, 0.5),
            (1.0, 1.0, 0.0, inf),
            (-0.5, 2.0, 0.0, -inf),
            (1.5, 2.0, -1.0, nan),
            (1.5, 2.0, inf, 0.0),
            (-1.5, 2.0, inf, inf),
            (1.5, 2.0, -inf, nan),
            (inf, 2.0, 1.0, nan),
            (1.0, nan, 1.0, nan),
        ],
        known=[],
        workloads=[_workload("hyperu(0.1:10, -5..10, 0.1:50)", domains.TRICOMI_USUAL, (30, 30))],
        peers=namesakes("hyperu", "scipy"),
        mpmath=mpmath.hyperu,
    ),
    *_specs(
        "log_hyp1f1",
        log_derivative,
        _outside_logarithm,
        _regions(domains.LOGARITHM),
        ((1.5, 2.25, -3.5), (2.5, 0.75, 1.25)),
        [(0, 0, 2), (0, 0, 3), (0, 0, 8)],
        least=_cumulant_scale,
        special=[
            (1.5, 2.0, 0.0, 0.0),
            (2.0, 2.0, -3.0, -3.0),
            (2.0, 1.0, -1.0, -inf),
            (2.0, 1.0, -2.0, nan),
            (1.0, 2.0, inf, inf),
            (1.0, 2.0, -inf, -inf),
            (2.5, 2.0, -inf, nan),
            (1.0, inf, 3.0, 0.0),
            (0.0, 2.0, 1.0, nan),
            (1.0, -0.5, 1.0, nan),
            (1.0, 2.0, nan, nan),
        ],
        known=[],
        workloads=[
            _workload("log_hyp1f1(0.1:10, a + 0.1:10, -50..50)", domains.KUMMER_USUAL, (3, 3))
        ],
        peers={"scipy": lambda special, *operands: np.log(special.hyp1f1(*operands))},
        mpmath=_mpmath_log,
    ),
]
