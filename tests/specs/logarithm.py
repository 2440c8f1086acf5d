"""Specs of the logarithms."""

from math import copysign, inf, nan, pi

import mpmath
import numpy as np
from flint import acb, arb

import xspecial

from .sampling import around, beside, every_ulp, one_of, plane, uniform
from .spec import COMPLEX, Region, Spec, Workload, ball, namesakes, with_conjugates

LIBRARIES = ("numpy", "torch", "jax.numpy", "cupy")
ZEROS = one_of([0.0, -0.0])
ANY_COMPLEX = plane(every_ulp(), every_ulp())


def _signed(x):
    """Arb has no -0, so a zero becomes a negligible number on the same side of any cut."""
    return arb(x) if x else arb(2) ** -4000 * copysign(1, x)


def sided_ball(x):
    return acb(_signed(x.real), _signed(x.imag)) if isinstance(x, complex) else arb(x)


def circle(centre):
    """The floats nearest a circle of radius 1, at angles of every size."""

    def sample(rng, dtype, count):
        small = np.exp2(-rng.uniform(0, np.finfo(dtype).nmant, count))
        angle = np.where(rng.random(count) < 0.5, rng.uniform(-pi, pi, count), small)
        return (centre + 1 - 2 * np.sin(angle / 2) ** 2 + 1j * np.sin(angle)).astype(dtype)

    return sample


def _log(x, shift):
    """log(x + shift). Arb's own complex log1p is slow to settle a tiny real part."""
    if not isinstance(x, complex):
        return arb(x).log1p() if shift else arb(x).log()
    a, b = arb(x.real), _signed(x.imag)
    if 0.5 < abs(x.real + shift) + abs(x.imag) < 2:
        excess = a * (a + 2) + b * b if shift else (a - 1) * (a + 1) + b * b
        if not shift and abs(x.imag) > abs(x.real):
            excess = (b - 1) * (b + 1) + a * a
        return acb(excess.log1p() / 2, arb.atan2(b, a + shift))
    return acb(((a + shift) ** 2 + b * b).log() / 2, arb.atan2(b, a + shift))


def _spec(name, base=None, shift=0, special=(), known=()):
    def unit():
        return arb(base).log() if base else 1

    def turned(re, half_turns):
        with mpmath.workdps(40):
            return complex(re, half_turns * mpmath.pi / (mpmath.log(base) if base else 1))

    pole, zero = 0.0 - shift, 1.0 - shift
    limits = [
        (complex(zero, 0), 0j),
        (complex(pole, 0), complex(-inf, 0)),
        (complex(zero - 2, 0), turned(0, 1)),
        (complex(1, inf), turned(inf, 0.5)),
        (complex(-inf, 1), turned(inf, 1)),
        (complex(inf, 1), complex(inf, 0)),
        (complex(inf, inf), turned(inf, 0.25)),
        (complex(-inf, nan), complex(inf, nan)),
        (complex(nan, inf), complex(inf, nan)),
        (complex(1, nan), complex(nan, nan)),
        (complex(nan, 1), complex(nan, nan)),
    ]
    if base:  # a rounded angle times a constant need not be the nearest float
        limits = [(z, w) for z, w in limits if not w.imag > 0]
    complex_target = (0.9, 0.9) if base else (2, 2)
    return Spec(
        name,
        getattr(xspecial, name),
        oracle=lambda x: _log(x, shift) / unit(),
        singular=lambda x: x == pole if np.iscomplexobj(x) else ~(x > pole),
        regions=[
            Region("every magnitude", 4, (every_ulp(pole),)),
            Region("moderate", 4, (uniform(pole, 3),)),
            Region("beside the zero and the pole", 4, (beside(one_of([zero, pole])),), share=0.3),
            Region("complex, every magnitude", 4, (ANY_COMPLEX,), COMPLEX, share=0.5),
            Region("complex, moderate", 4, (plane(uniform(-2, 2), uniform(-2, 2)),), COMPLEX),
            Region("where the real part vanishes", 4, (circle(pole),), COMPLEX),
            Region("beside that circle", 4, (around(circle(pole)),), COMPLEX, share=0.5),
            Region("on the cut", 4, (plane(every_ulp(high=pole), ZEROS),), COMPLEX, share=0.1),
            Region("around the pole", 4, (around(one_of([pole])),), COMPLEX, share=0.3),
        ],
        special=[
            *[(zero, 0.0), (pole, -inf), (pole - 1, nan), (inf, inf), (-inf, nan), (nan, nan)],
            *with_conjugates(*limits),
            *special,
        ],
        known=list(known),
        workloads=[Workload(f"{name}(P)", ("P",)), Workload(f"{name}(Z)", ("Z",), complex_target)],
        peers=namesakes(name, *LIBRARIES),
        mpmath=lambda x: mpmath.log(x + shift, base),
        smooth_at=((1.5,), (-1.75 + 0.5j,)),
        each_part=True,
        slopes=(lambda x: 1 / ((ball(x) + shift) * unit()),),
    )


SPECS = [
    _spec(
        "log",
        special=[
            (-0.0, -inf),
            *with_conjugates(
                (complex(-0.0, 0), complex(-inf, pi)),
                (complex(-inf, inf), complex(inf, 0.75 * pi)),
            ),
        ],
    ),
    _spec("log2", 2, special=[(2.0**k, float(k)) for k in (-14, -1, 1, 3, 15)]),
    _spec("log10", 10, special=[(10.0, 1.0), (100.0, 2.0)]),
    _spec(
        "log1p",
        shift=1,
        special=[(-0.0, -0.0)],
        known=[
            ("complex128", 1e-18 + 1e-18j, 1e-18 + 1e-18j),
            (
                "complex64",
                -0.004999999888241291 + 0.10000000149011612j,
                1.2500104276114143e-05 + 0.10016616433858871j,
            ),
            ("complex128", 1e250 + 1e250j, 575.9928468387914 + 0.7853981633974483j),
        ],
    ),
]
