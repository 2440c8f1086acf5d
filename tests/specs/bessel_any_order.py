"""Bessel functions of any order: plain, scaled, spherical, and as logarithms."""

from dataclasses import dataclass
from functools import partial
from math import inf, nan

import mpmath
import numpy as np
from flint import arb

import xspecial

from . import bessel_domains as domains
from .bessel_oracles import amplitude, as_least, derivative, kind_of, logarithmic_scale
from .partials import X, Y, orders_of, with_orders
from .sampling import orders
from .spec import COMPLEX, REAL, Region, Spec, Workload, namesakes, private_spec


@dataclass(frozen=True)
class Family:
    """A function, and its bounds on the benchmark's domain and on the others."""

    name: str
    bounds: tuple
    mpmath: object
    special: list
    workload: tuple
    targets: tuple

    @property
    def is_spherical(self):
        return self.name.startswith("spherical")

    @property
    def is_logarithmic(self):
        return self.name in ("log_iv", "log_kv", "iv_ratio")

    def domains(self):
        """Yield the name, sampler, dtypes and bound of each."""
        real, planar = domains.REAL_DOMAINS, domains.COMPLEX_DOMAINS
        if self.is_spherical:
            real, planar = domains.REAL_SPHERICAL_DOMAINS, domains.COMPLEX_SPHERICAL_DOMAINS
        elif self.is_logarithmic:
            planar = {}
        elif kind_of(self.name) in "JI":
            real = real | domains.WHOLE_ORDERS_ON_THE_LEFT
        elif self.name.startswith("hankel"):
            real = real | domains.ON_THE_LEFT
        for group, dtypes, bounds in [(real, REAL, self.bounds), (planar, COMPLEX, (32, 64))]:
            for k, (name, sampler) in enumerate(group.items()):
                yield name, sampler, dtypes, bounds[k > 0]

    def scale(self, in_order, in_argument, v, z):
        """Return the size whose ULP counts, which is 0 where the function has no zeros."""
        name, is_real = self.name, not isinstance(z, complex)
        if self.is_logarithmic:
            return logarithmic_scale(name, in_order, in_argument, v, z)
        is_monotone = kind_of(name) == "K" or (kind_of(name) == "I" and v >= 0)
        if is_real and z > 0 and is_monotone and in_order + in_argument == 0:
            return arb(0)
        return amplitude(name, in_order, in_argument, v, z)

    def note_on_scale(self, dtypes):
        """Say in words what `scale` is for a value."""
        if self.name.startswith("log"):
            return ", in ULP of 1 at least"
        if dtypes == COMPLEX or kind_of(self.name) not in "IK":
            return ", in ULP of the amplitude"
        is_positive = self.is_spherical or kind_of(self.name) == "K"
        return "" if is_positive else ", in ULP of the amplitude for v < 0"

    def singular(self, v, z):
        if self.name == "log_iv":
            # Below -1 the function can be negative.
            signs = as_least(lambda *row: derivative("iv", 0, 0, *row).sgn() + 1)
            negative = np.zeros(z.shape, bool)
            negative[v < -1] = signs(v[v < -1], z[v < -1] + (z[v < -1] == 0)) == 0
            return negative | (z == 0)
        # A wave whose phase passes 2^100 may be NaN, but nothing else that is wrong.
        size, order = abs(z).astype(float), abs(v).astype(float)
        loses_phase = (size > order) & (order / size * order > 2.0**100)
        may_give_up = loses_phase & (kind_of(self.name) not in "IK")
        may_give_up |= (order > 2.0**100) & (self.name in ("hankel1e", "hankel2e"))
        return (z == 0) | (may_give_up & np.isnan(getattr(xspecial, self.name)(v, z)))

    def exempt(self, v, z):
        """Mark where the function is not real, and where the manual allows NaN."""
        if np.iscomplexobj(z):
            return (abs(v) > 1e30) & np.isnan(getattr(xspecial, self.name)(v, z))
        if self.is_spherical or self.name.startswith("hankel"):
            return np.zeros(z.shape, bool)
        has_parity = kind_of(self.name) in "JI" and not self.is_logarithmic
        return (z < 0) & ~(has_parity & (v % 1 == 0))


def _peers(name):
    if name == "iv_ratio":
        return {"scipy": lambda special, v, x: special.ive(v + 1, x) / special.ive(v, x)}
    if name == "log_iv":
        return {"scipy": lambda special, v, x: np.log(special.ive(v, x)) + x}
    if name == "log_kv":
        return {"scipy": lambda special, v, x: np.log(special.kve(v, x)) - x}
    return namesakes(name, "scipy")


def _label(name, operands):
    return f"{name}({', '.join(map(str, operands))})"


def _workloads(family, name, *more):
    rows = [((*family.workload, *more), family.targets)]
    if name in ("jv", "yv", "iv", "ive", "kv", "kve", "hankel1"):
        rows.append((("20 U", "R"), (3, 2)))
    if name in ("jv", "yv", "ive", "kve"):
        rows.append((("L", "L"), (1, 1)))
    return [Workload(_label(name, operands), operands, targets) for operands, targets in rows]


def _smooth_at(family, *more):
    rows = [(2, 1.5), (0, 0.75)] if family.is_spherical else [(2.25, 1.5), (-0.75, 3.0)]
    # The scale of those three is not holomorphic.
    if not family.is_logarithmic and family.name not in ("jve", "yve", "ive"):
        rows.append((rows[0][0], 1.5 + 0.5j))
    return tuple((*row, *more) for row in rows)


def _value_spec(family):
    name = family.name
    least = as_least(partial(family.scale, 0, 0))
    return Spec(
        name,
        getattr(xspecial, name),
        partial(derivative, name, 0, 0),
        family.singular,
        [
            Region(label + family.note_on_scale(dtypes), bound, (sampler,), dtypes, 0.1, least)
            for label, sampler, dtypes, bound in family.domains()
        ],
        family.special,
        KNOWN.get(name, []),
        _workloads(family, name),
        _peers(name),
        exempt=family.exempt,
        half_sweeps=(),
        mpmath=family.mpmath,
        smooth_at=_smooth_at(family),
        slopes=(None, None),
    )


def _after(sampler, last):
    return lambda *arguments: (*sampler(*arguments), last(*arguments))


def _partial_spec(family):
    name = family.name

    def unpacked(function):
        return lambda packed, v, z: function(packed % Y, packed // Y, v, z)

    def leaves_the_reals(packed, z):
        return (np.isrealobj(z) and kind_of(name) in "JI") & (z.real < 0) & (packed % Y > 0)

    least = as_least(unpacked(family.scale))
    is_limited = family.is_logarithmic or name in ("ive", "kve", "hankel1e", "hankel2e")
    groups = {
        "first": (4, [Y] + [X] * (not family.is_spherical)),
        "second": (16, [2 * Y] + [2 * X, X + Y] * (not family.is_spherical)),
        "higher": (16, [k * Y for k in ((3, 4) if is_limited else (3, 4, 7, 20))]),
    }
    regions = [
        Region(
            f"{group} derivatives, {label}",
            factor * bound,
            (with_orders(orders_of(*packed), sampler),),
            dtypes,
            share=0.02 if group == "first" else 0.01,
            least=least,
        )
        for group, (factor, packed) in groups.items()
        for label, sampler, dtypes, bound in family.domains()
    ]
    close = domains.whole_order(domains.CLOSE) if family.is_spherical else domains.CLOSE
    highest = with_orders(
        orders_of((16 if family.is_logarithmic else 8 if is_limited else 32) * Y), close
    )
    regions.append(Region("the highest derivative", 2**22, (highest,), share=0.01, least=least))
    return private_spec(
        f"{name}_partial",
        unpacked(partial(derivative, name)),
        lambda packed, v, z: family.singular(v, z) | leaves_the_reals(packed, z),
        regions,
        [(Y, 1, nan, NOT_A_NUMBER if name.startswith("hankel") else nan)],
    )


def _derivative_spec(name, family, special):
    least = as_least(lambda v, z, n: family.scale(0, n, v, z))
    return Spec(
        name,
        getattr(xspecial, name),
        lambda v, z, n: derivative(family.name, 0, n, v, z),
        lambda v, z, n: family.singular(v, z),
        [
            Region(
                f"n <= 2, {label}, in ULP of the amplitude",
                4 * bound,
                (_after(sampler, orders(0, 2)),),
                dtypes,
                share=0.02,
                least=least,
            )
            for label, sampler, dtypes, bound in family.domains()
        ],
        [*special, (1.0, 1.0, 257, special[0][-1] * nan)],
        [],
        _workloads(family, name, 1),
        namesakes(name, "scipy"),
        exempt=lambda v, z, n: family.exempt(v, z),
        half_sweeps=(),
        mpmath=lambda v, z, n: (
            (family.mpmath(v - 1, z) * (-1 if name == "kvp" else 1)) - v / z * family.mpmath(v, z)
        ),
        smooth_at=_smooth_at(family, 1),
        rule_of=family.name,
        slopes=(None, None),
    )


def _scaled(function, scale):
    return lambda v, z: function(v, z) * mpmath.exp(scale(z))


def _spherical(function):
    return lambda n, z: mpmath.sqrt(mpmath.pi / (2 * z)) * function(n + 0.5, z)


UNDEFINED = [(nan, 1.0, nan), (1.0, nan, nan), (0.5, -1.0, nan)]
J = [(0.0, 0.0, 1.0), (1.0, 0.0, 0.0), (1.0, -0.0, -0.0), (-2.0, 0.0, 0.0), (-0.5, 0.0, inf)]
J += [(-1.5, 0.0, -inf), (inf, 1.0, 0.0), (0.0, 0j, 1 + 0j), *UNDEFINED]
NEUMANN = [(0.0, 0.0, -inf), (2.5, 0.0, -inf), (-1.0, 0.0, inf), (-0.5, 0.0, 0.0), (1.0, inf, 0.0)]
NEUMANN += [(inf, 1.0, -inf), (1.0, -1.0, nan), *UNDEFINED]
K = [(0.0, 0.0, inf), (-2.5, 0.0, inf), (1.0, inf, 0.0), (inf, 1.0, inf), (-inf, 1.0, inf)]
K += [(1.0, -1.0, nan), *UNDEFINED]
NOT_A_NUMBER = complex(nan, nan)


def _hankel(sign):
    at_zero = [(0.0, 0.0, complex(1, -sign * inf)), (1.0, 0.0, complex(0, -sign * inf))]
    return [*at_zero, (1.0, nan, NOT_A_NUMBER), (nan, 1j, NOT_A_NUMBER)]


KNOWN = {
    "jv": [
        ("float64", 0.0, 1e18, -4.934387036790141e-10),
        ("float64", -1.0, 1e17, -7.511648229358563e-10),
    ],
    "yv": [
        ("float64", 1000.5, 774518671.9805684, -1.4936794877375744e-05),
        ("float64", 50, 1e-06, -inf),
        ("float64", 50, 0.001, -2.179991402646914e227),
    ],
    "iv": [("float64", 70.0, 0.0017721911426633596, 1.7588734265e-314)],
    "iv_ratio": [("float64", -0.9999999376926842, 1.7261189e-316, 1.385165494045034e-309)],
    "hankel1": [
        ("float64", 1.0, 2e-32, (1e-32 - 3.1830988618379067e31j)),
        ("float64", 7.0, 14.966629547095765, (0.028099885144514128 - 0.21733228481429356j)),
    ],
    "hankel2": [
        ("float64", 4.0, 8.693214466689956e-11, (1.4872718289433564e-43 + 5.350566722055382e41j))
    ],
    "spherical_jn": [("float64", 2, 10000.0, 3.059000263302982e-05)],
    "spherical_yn": [("float64", 2, -5.0, -0.16499545760110443)],
    "spherical_in": [("float64", 10, 1e-26, 7.273091945557425e-271)],
    "log_kv": [("float64", 37634.0, 4236.0, 70531.35733852499)],
    "log_iv": [
        ("float32", 0.0, 95.0, 91.8054428100586),
        ("float32", 140.0, 3.0, -498.439208984375),
        ("float64", 1000.0, 10.0, -4302.665291340331),
        ("float64", 5000.0, 2000.0, -2856.2055749906895),
    ],
}
WAVES, DECAYS, DEGREE = ("20 U", "50 U"), ("20 U", "D"), ("K", "50 U")
FAMILIES = [
    Family("jv", (16, 32), mpmath.besselj, [*J, (1.0, inf, 0.0)], WAVES, (10, 6)),
    Family("yv", (16, 32), mpmath.bessely, NEUMANN, WAVES, (10, 6)),
    Family("iv", (8, 8), mpmath.besseli, [*J, (1.0, inf, inf), (1.0, -inf, -inf)], DECAYS, (4, 3)),
    Family("kv", (8, 8), mpmath.besselk, K, DECAYS, (4, 3)),
    Family("hankel1", (16, 32), mpmath.hankel1, _hankel(1), WAVES, (4, 3)),
    Family("hankel2", (16, 32), mpmath.hankel2, _hankel(-1), WAVES, (4, 3)),
    Family("jve", (16, 32), _scaled(mpmath.besselj, lambda z: -abs(z.imag)), J, WAVES, (10, 6)),
    Family(
        "yve", (16, 32), _scaled(mpmath.bessely, lambda z: -abs(z.imag)), NEUMANN, WAVES, (10, 6)
    ),
    Family(
        "ive",
        (8, 8),
        _scaled(mpmath.besseli, lambda z: -abs(z.real)),
        [*J, (1.0, inf, 0.0)],
        DECAYS,
        (4, 3),
    ),
    Family("kve", (8, 8), _scaled(mpmath.besselk, lambda z: z), K, DECAYS, (4, 3)),
    Family(
        "hankel1e", (16, 32), _scaled(mpmath.hankel1, lambda z: -1j * z), _hankel(1), WAVES, (4, 3)
    ),
    Family(
        "hankel2e", (16, 32), _scaled(mpmath.hankel2, lambda z: 1j * z), _hankel(-1), WAVES, (4, 3)
    ),
    Family(
        "log_iv",
        (8, 8),
        lambda v, x: mpmath.log(mpmath.besseli(v, x)),
        [(0.0, 0.0, 0.0), (1.0, 0.0, -inf), (-0.5, 0.0, inf), (1.0, inf, inf), *UNDEFINED],
        DECAYS,
        (4, 3),
    ),
    Family(
        "log_kv",
        (8, 8),
        lambda v, x: mpmath.log(mpmath.besselk(v, x)),
        [(0.0, 0.0, inf), (1.0, inf, -inf), (inf, 1.0, inf), *UNDEFINED],
        DECAYS,
        (4, 3),
    ),
    Family(
        "iv_ratio",
        (8, 8),
        lambda v, x: mpmath.besseli(v + 1, x) / mpmath.besseli(v, x),
        [(0.0, 0.0, 0.0), (2.5, 0.0, 0.0), (1.0, inf, 1.0), (inf, 1.0, 0.0), *UNDEFINED],
        DECAYS,
        (4, 3),
    ),
    *(
        Family(f"spherical_{letter}n", (8, 32), _spherical(function), special, DEGREE, (4, 3))
        for letter, function, rows in [
            ("j", mpmath.besselj, [(0, 0.0, 1.0), (1, 0.0, 0.0), (2, inf, 0.0), (0, 0j, 1 + 0j)]),
            ("y", mpmath.bessely, [(0, 0.0, -inf), (2, inf, 0.0)]),
            ("i", mpmath.besseli, [(0, 0.0, 1.0), (1, 0.0, 0.0), (2, inf, inf), (1, -inf, -inf)]),
            ("k", mpmath.besselk, [(0, 0.0, inf), (2, inf, 0.0), (2, -inf, -inf)]),
        ]
        for special in [[*rows, (-1, 1.0, nan), (1, nan, nan)]]
    ),
]
BY_NAME = {family.name: family for family in FAMILIES}
DERIVATIVES = [
    ("jvp", "jv", [(1.0, 0.0, 1, 0.5), (0.0, 0.0, 2, -0.5), (0.5, 0.0, 1, inf)]),
    ("yvp", "yv", [(0.0, 0.0, 1, inf), (1.0, 0.0, 2, -inf)]),
    ("ivp", "iv", [(1.0, 0.0, 1, 0.5), (2.0, 0.0, 2, 0.25), (0.0, inf, 1, inf)]),
    ("kvp", "kv", [(0.0, 0.0, 1, -inf), (1.0, 0.0, 2, inf)]),
    ("h1vp", "hankel1", [(1.0, 0.0, 1, complex(0.5, inf))]),
    ("h2vp", "hankel2", [(1.0, 0.0, 1, complex(0.5, -inf))]),
]
SPECS = [
    *map(_value_spec, FAMILIES),
    *map(_partial_spec, FAMILIES),
    *(_derivative_spec(name, BY_NAME[general], rows) for name, general, rows in DERIVATIVES),
]
