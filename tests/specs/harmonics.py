"""The elementwise Legendre functions. harmonics_tables.py measures those with leading axes."""

from functools import partial
from math import inf, nan, pi

import mpmath
import numpy as np

import xspecial
from xspecial._kernels import pack_orders, unpack_orders

from ..oracle import settled_size
from .harmonics_oracles import amplitude_in_x, ferrers, harmonic, polar_amplitude
from .polynomials import AMPLITUDE, beside_the_ends
from .sampling import beside, either_sign, every_ulp, mixed, one_of, orders, spread, uniform
from .spec import Region, Spec, Workload, namesakes, nowhere, private_spec

POLAR, AROUND = uniform(0, pi), uniform(0, 2 * pi)
AT_THE_POLES = mixed(one_of([0, pi]), spread(1e-30, 0.1), beside_the_ends(0, pi))


def degree_and_order(degrees, *others):
    """Half of the orders are small, since those keep their size beside the poles."""

    def sample(rng, dtype, count):
        n = degrees(rng, dtype, count)
        most = np.where((rng.random(count) < 0.5) & (n > 10), 4, n)
        return n, rng.integers(-most, most + 1), *(s(rng, dtype, count) for s in others)

    return sample


def _as_lpmv(sampler):
    def sample(rng, dtype, count):
        n, m, x = sampler(rng, dtype, count)
        return m.astype(dtype), np.where(rng.random(count) < 0.2, -1 - n, n).astype(dtype), x

    return sample


def _fractional(rng, dtype, count):
    v = mixed(uniform(-30, 30), orders(0, 10), beside(orders(1, 10)))(rng, dtype, count)
    x = mixed(uniform(-1, 1), lambda *draw: spread(1e-6, 1e3)(*draw) - 1)(rng, dtype, count)
    return rng.integers(-20, 21, count).astype(dtype), v.astype(dtype), x


def _high_fractional(rng, dtype, count):
    v = either_sign(mixed(spread(20, 3000), beside(orders(20, 3000))))(rng, dtype, count)
    x = mixed(uniform(-1, 1), beside_the_ends(-1, 1))(rng, dtype, count)
    return rng.integers(-12, 13, count).astype(dtype), v.astype(dtype), x.clip(-1 + 1e-6, 1 - 1e-6)


def _on_the_cut(m, v, x):
    return (x <= -1) & ((v % 1 != 0) | (m < -np.maximum(v, -1 - v)))


def _lpmv_operands(rng, count):
    m = rng.integers(0, 11, count).astype(float)
    return m, m + rng.integers(0, 11, count), rng.uniform(-1, 1, count)


def _harmonic_operands(rng, count):
    n = rng.integers(0, 11, count)
    return n, rng.integers(-n, n + 1), rng.uniform(0, pi, count), rng.uniform(0, 2 * pi, count)


def _of_workload(operands):
    return lambda rng, dtype, count: tuple(
        x.astype(dtype) if x.dtype.kind == "f" else x for x in operands(rng, count)
    )


def _with_orders(choices, sampler):
    packed = [*map(pack_orders, choices)]
    return lambda rng, dtype, count: (rng.choice(packed, count), *sampler(rng, dtype, count))


def _lpmv_amplitude(m, v, x, order=0):
    return amplitude_in_x(partial(ferrers, m, v, x), v, m, x, order)


def _harmonic_amplitude(n, m, theta, _, in_theta=0, in_phi=0):
    return polar_amplitude(n, m, theta, in_theta) * abs(m) ** in_phi


def _region(name, bound, sampler, share, least):
    return Region(name + AMPLITUDE, bound, (sampler,), share=share, least=settled_size(least))


def _lpmv_region(name, degrees, x, share):
    return _region(name, 32, _as_lpmv(degree_and_order(degrees, x)), share, _lpmv_amplitude)


def _harmonic_region(name, degrees, theta, phi, share):
    return _region(name, 8, degree_and_order(degrees, theta, phi), share, _harmonic_amplitude)


def _packed_in_x(oracle):
    return lambda order, *row: oracle(*row, unpack_orders(order, 3)[2])


def _packed_in_angles(oracle):
    return lambda order, *row: oracle(*row, *unpack_orders(order, 4)[2:])


SPECS = [
    Spec(
        "lpmv",
        xspecial.lpmv,
        ferrers,
        lambda m, v, x: (m % 2 == 1) & (abs(x) >= 1),
        [
            _region("m and v - m to 10", 4, _of_workload(_lpmv_operands), 0.3, _lpmv_amplitude),
            _lpmv_region(
                "v to 2000, and beside the ends",
                orders(1, 2000),
                mixed(uniform(-1, 1), beside_the_ends(-1, 1)),
                0.03,
            ),
            _lpmv_region("every x", orders(0, 20), every_ulp(), 0.1),
            _region("fractional v, and v below -m", 32, _fractional, 0.1, _lpmv_amplitude),
            _region("fractional v to 3000", 32, _high_fractional, 0.01, _lpmv_amplitude),
        ],
        [
            *[(0, 2, 1.0, 1.0), (2, 2, -1.0, 0.0), (3, 2, 0.5, 0.0), (2, 2, 2.0, -9.0)],
            *[(1, 2, 2.0, nan), (0.5, 2, 0.5, nan), (0, 3, -inf, -inf), (0, 2, nan, nan)],
            *[
                (0, 1.5, -1.0, inf),
                (0, 2.5, -1.0, -inf),
                (1, 1.5, -1.0, inf),
                (-1, 1.5, -1.0, -inf),
            ],
        ],
        [
            ("float64", 150, 150, 0.0, 3.753274111571926e306),
            ("float64", 0, 1.5, -0.9999999999, 6.734881235508836),
            ("float64", 4, 2.3, 0.3, -1.987184921308507),
            ("float64", 3, 2.5, -0.4, -10.3080549339916),
        ],
        [Workload("lpmv(0...10, m + 0...10, -1..1)", (_lpmv_operands,), (4, 3))],
        namesakes("lpmv", "scipy", "cupy.scipy"),
        half_sweeps=(),
        mpmath=lambda m, v, x: mpmath.legenp(v, m, x),
        smooth_at=((3, 6, 0.3),),
        slopes=(None, None, partial(ferrers, order=1)),
        slope_least=settled_size(partial(_lpmv_amplitude, order=1)),
        exempt=_on_the_cut,
    ),
    private_spec(
        "lpmv_partial",
        _packed_in_x(ferrers),
        nowhere,
        [
            _region(
                "higher derivatives in x",
                64,
                _with_orders([(0, 0, r) for r in (2, 3, 8)], _of_workload(_lpmv_operands)),
                0.1,
                _packed_in_x(_lpmv_amplitude),
            ),
            _region(
                "higher derivatives in x, fractional v to 3000",
                512,
                _with_orders([(0, 0, r) for r in (2, 3)], _high_fractional),
                0.004,
                _packed_in_x(_lpmv_amplitude),
            ),
        ],
        [(pack_orders([0, 0, 1]), m, 3, 1.0, y) for m, y in enumerate([6.0, inf, -30.0, 0.0])],
        exempt=lambda _, *row: _on_the_cut(*row),
    ),
    Spec(
        "sph_harm_y",
        xspecial.sph_harm_y,
        harmonic,
        nowhere,
        [
            _harmonic_region("n to 10", orders(0, 10), POLAR, AROUND, 0.3),
            _harmonic_region("n to 2000", orders(11, 2000), POLAR, AROUND, 0.02),
            _harmonic_region(
                "at and beside the poles", orders(1, 2000), AT_THE_POLES, AROUND, 0.03
            ),
            _harmonic_region("any angles", orders(0, 20), every_ulp(), every_ulp(), 0.1),
        ],
        [(2, 3, 1.0, 1.0, 0j), (-1, 0, 1.0, 1.0, 0j), (2, 1, inf, 1.0, complex(nan, nan))],
        [
            ("float64", 86, 86, 1.5, 0.5, 0.4091608870090048 - 0.613081492649044j),
            ("float64", 360, 360, 1.5, 0.5, -0.31682479699156935 - 0.42413025412910577j),
        ],
        [Workload("sph_harm_y(0...10, any m, any direction)", (_harmonic_operands,), (4, 3))],
        {
            "scipy": lambda module, *operands: module.sph_harm_y(*operands),
            "jax.scipy": lambda module, *operands: module.sph_harm_y(*operands, n_max=10),
        },
        half_sweeps=(),
        mpmath=mpmath.spherharm,
        smooth_at=((4, -3, 0.75, 2.0),),
        slopes=(None, None, partial(harmonic, in_theta=1), partial(harmonic, in_phi=1)),
        slope_least=(
            *(None, None),
            settled_size(partial(_harmonic_amplitude, in_theta=1)),
            settled_size(partial(_harmonic_amplitude, in_phi=1)),
        ),
    ),
    private_spec(
        "sph_harm_y_partial",
        _packed_in_angles(harmonic),
        nowhere,
        [
            _region(
                "higher derivatives",
                128,
                _with_orders(
                    [(0, 0, 2, 0), (0, 0, 1, 2), (0, 0, 3, 1), (0, 0, 8, 0)],
                    degree_and_order(orders(0, 30), mixed(POLAR, AT_THE_POLES), AROUND),
                ),
                0.1,
                _packed_in_angles(_harmonic_amplitude),
            )
        ],
        [(pack_orders([0, 0, 1, 0]), 2, 3, 1.0, 1.0, 0j)],
    ),
]
