"""Products, quotients, roots, and the parts and modulus of a complex number."""

import math
import operator
from math import inf, nan

import mpmath
import numpy as np
from flint import acb, arb

import xspecial

from .partials import UP_TO_THREE, X, Y, orders_of
from .power import ANY, LIBRARIES, NAN, POSITIVE, SMALL, ZERO
from .sampling import any_integer, either_sign, every_ulp, plane, uniform
from .spec import (
    COMPLEX,
    INTEGERS,
    Region,
    Spec,
    Workload,
    ball,
    namesakes,
    nowhere,
    private_spec,
    shared_regions,
    with_conjugates,
)

PLANE = plane(ANY, ANY)
WHOLE = Region("integers", 0, (any_integer,), INTEGERS, 0.2)


def any_modulus(rng, dtype, count):
    """Parts of like size, from subnormal to where the modulus overflows."""
    size = POSITIVE(rng, np.finfo(dtype).dtype, count)
    size[::8] = np.finfo(dtype).max
    return plane(*[lambda *arguments: uniform(-1, 1)(*arguments) * size] * 2)(rng, dtype, count)


def complex_regions(bound, arity=1):
    samplers = {
        "parts within 3": SMALL,
        "parts of every magnitude": PLANE,
        "every modulus": any_modulus,
    }
    return [Region(f"complex, {k}", bound, (s,) * arity, COMPLEX) for k, s in samplers.items()]


def at_zero(*operands):
    return operands[-1] == 0


def _spec(name, oracle, singular, regions, special, *, operands="Y", peers=None, **fields):
    targets = fields.pop("complex_targets", (0.9, 0.9))
    fields = {"known": [], **fields}
    workloads = [
        Workload(f"{name}({', '.join(operands)})", tuple(operands)),
        Workload(f"{name}({', '.join('ZW'[: len(operands)])})", ("Z",) * len(operands), targets),
    ]
    peers = peers or namesakes(name, *LIBRARIES)
    function = getattr(xspecial, name)
    return Spec(
        name,
        function,
        oracle,
        singular,
        regions,
        special,
        workloads=workloads,
        peers=peers,
        **fields,
    )


def _copies(name):
    """NumPy and PyTorch return views of the parts, and PyTorch of the conjugate."""
    return {
        **dict.fromkeys(LIBRARIES, lambda xp, x: getattr(xp, name)(x).copy()),
        "torch": lambda xp, x: (
            getattr(xp, name)(x) if x.is_complex() or name != "imag" else 0 * x
        ).clone(),
        **(namesakes(name, "numpy", "cupy") if name == "conj" else {}),
    }


def product(x, y):
    return x * y if isinstance(x, int) else acb(x) * acb(y)


def _results_near_overflow(rng, dtype, count):
    root = np.sqrt(np.finfo(dtype).max)
    return SMALL(rng, dtype, count) * (root / 2)


MULTIPLY = _spec(
    "multiply",
    product,
    nowhere,
    [
        Region("integers", 0, (any_integer, any_integer), INTEGERS, 0.2),
        Region("real", 0.5, (ANY, ANY)),
        *complex_regions(4, 2),
        Region("complex, beside overflow", 4, (_results_near_overflow,) * 2, COMPLEX),
    ],
    [
        (-0.0, 2.0, -0.0),
        (inf, 0.0, nan),
        (-inf, -2.0, inf),
        (nan, 1.0, nan),
        (complex(inf, 1), 2 + 0j, complex(inf, 2)),
        (complex(inf, 1), 2j, complex(-2, inf)),
        (complex(nan, 1), 2 + 0j, complex(nan, 2)),
        (complex(inf, 0), complex(inf, 0), complex(inf, 0)),
        (complex(inf, nan), 1 + 1j, complex(inf, inf)),
        (complex(inf, inf), 1 + 1j, complex(nan, inf)),
        (complex(nan, -inf), complex(inf, nan), complex(nan, -inf)),
        (complex(inf, 1), 0j, NAN),
        (NAN, NAN, NAN),
    ],
    operands="PY",
    half_sweeps=((..., 0.3125),),
    mpmath=operator.mul,
    smooth_at=((1.5, -0.75), (1 - 2j, 0.5 + 1j)),
)

VANISHING_PRODUCT = private_spec(
    "vanishing_product_step",
    product,
    nowhere,
    [Region("real", 0.5, (ANY, ANY), share=0.1), *complex_regions(4, 2)[:1]],
    [
        (inf, 0.0, 0.0),
        (0.0, -inf, 0.0),
        (inf, 2.0, inf),
        (nan, 0.0, nan),
        (complex(inf, 1), 0j, 0j),
    ],
)

SQUARE = _spec(
    "square",
    lambda x: product(x, x),
    nowhere,
    [
        WHOLE,
        Region("real", 0.5, (ANY,)),
        *complex_regions(4),
        Region("complex, beside overflow", 4, (_results_near_overflow,), COMPLEX),
    ],
    [
        (-0.0, 0.0),
        (-inf, inf),
        (nan, nan),
        (complex(0, inf), complex(-inf, 0)),
        (complex(inf, 1), complex(inf, inf)),
        (NAN, NAN),
    ],
    mpmath=lambda x: x * x,
    smooth_at=((-1.5,), (1 - 2j,)),
    slopes=(lambda x: 2 * acb(x),),
)

DIVIDE = _spec(
    "divide",
    lambda x, y: acb(x) / acb(y),
    at_zero,
    [
        Region("real", 0.5, (ANY, ANY)),
        *complex_regions(4, 2),
        Region("complex, imaginary divisor", 4, (PLANE, plane(ZERO, ANY)), COMPLEX, 0.3),
    ],
    [
        (1.0, -0.0, -inf),
        (0.0, 0.0, nan),
        (inf, inf, nan),
        (-1.0, inf, -0.0),
        (1 - 2j, 0j, complex(inf, -inf)),
        (1 + 0j, 0j, complex(inf, 0)),
        (0j, 0j, NAN),
        (complex(inf, 1), 2 + 0j, complex(inf, 0.5)),
        (complex(inf, 1), 2j, complex(0.5, -inf)),
        (complex(inf, nan), 1 + 1j, complex(inf, -inf)),
        (1 + 2j, complex(inf, inf), 0j),
        (1 + 2j, complex(nan, inf), complex(0, -0.0)),
        (complex(inf, 1), complex(inf, 1), NAN),
        (1 + 1j, complex(nan, 1), NAN),
        (NAN, NAN, NAN),
        (11 + 2j, 3 - 4j, 1 + 2j),
    ],
    operands="PY",
    known=[
        ("complex128", 1.7e308 + 1.7e308j, 1.7e308 - 1.7e308j, 1j),
        ("complex128", 1.5e-323 + 5e-324j, 5e-324 + 5e-324j, 2 - 1j),
    ],
    half_sweeps=((3.0, ...),),
    mpmath=operator.truediv,
    smooth_at=((1.5, -0.75), (1 - 2j, 0.5 + 1j)),
    slopes=(lambda x, y: 1 / acb(y), lambda x, y: -acb(x) / acb(y) ** 2),
)


def divide_partial(order, x, y):
    in_y, in_x = divmod(order, Y)
    top = (x, 1, 0)[min(in_x, 2)]
    return acb(top) * (-1) ** in_y * math.factorial(in_y) / acb(y) ** (in_y + 1)


ORDERS = orders_of(X, Y, X + Y, 2 * Y, 3 * Y, X + 2 * Y, 2 * X)
DIVIDE_PARTIAL = private_spec(
    "divide_partial",
    divide_partial,
    at_zero,
    [
        Region("real", 16, (ORDERS, ANY, ANY)),
        Region("subnormal x", 16, (ORDERS, every_ulp(0, 2**-135), every_ulp(2**-30, 1))),
        Region("complex", 16, (ORDERS, any_modulus, any_modulus), COMPLEX),
    ],
    [(Y, 1.0, 0.0, -inf), (Y, 1.0, inf, -0.0), (2 * X, inf, 0.0, 0.0)],
)

RECIPROCAL = _spec(
    "reciprocal",
    lambda x: 1 / acb(x),
    at_zero,
    [Region("real", 0.5, (ANY,)), *complex_regions(4)],
    [
        (-0.0, -inf),
        (-inf, -0.0),
        (nan, nan),
        *with_conjugates(
            (2 + 0j, complex(0.5, -0.0)),
            (0j, complex(inf, -0.0)),
            (complex(-inf, 1), complex(-0.0, -0.0)),
            (complex(inf, inf), complex(0, -0.0)),
            (NAN, NAN),
        ),
    ],
    mpmath=lambda x: 1 / x,
    smooth_at=((-1.5,), (1 - 2j,)),
    slopes=(lambda x: -1 / acb(x) ** 2,),
)


def root(x):
    # Arb has no -0, and cancels in the small part.
    size, y = abs(acb(x)), abs(acb(x).imag)
    larger = ((size + abs(x.real)) / 2).sqrt()
    smaller = y / (2 * larger) if x.imag else 0
    re, im = (smaller, larger) if x.real < 0 else (larger, smaller)
    return acb(re, im * math.copysign(1, x.imag))


def off_the_domain(x):
    return (x == 0) | ((x.dtype.kind == "f") & (x.real < 0))


ON_THE_CUT = Region("complex, on the cut", 4, (plane(every_ulp(-inf, 0), ZERO),), COMPLEX, 0.3)
SQRT = _spec(
    "sqrt",
    root,
    off_the_domain,
    [Region("x > 0", 0.5, (POSITIVE,)), *complex_regions(4), ON_THE_CUT],
    [
        (-0.0, -0.0),
        (inf, inf),
        (-1.0, nan),
        (nan, nan),
        *with_conjugates(
            (0j, 0j),
            (complex(-0.0, 0), 0j),
            (-4 + 0j, 2j),
            (3 + 4j, 2 + 1j),
            *((complex(x, inf), complex(inf, inf)) for x in (1, inf, -inf, nan)),
            (complex(-inf, 1), complex(0, inf)),
            (complex(inf, 1), complex(inf, 0)),
            (complex(-inf, nan), complex(nan, inf)),
            (complex(inf, nan), complex(inf, nan)),
            (complex(1, nan), NAN),
            (complex(nan, 0), NAN),
        ),
    ],
    operands="P",
    complex_targets=(2, 2),
    known=[
        ("complex64", -1.0000000200408773e20j, 7071067648 - 7071067648j),
        ("complex128", -1e20 - 4988429.2j, 0.00024942146 - 1e10j),
        ("complex128", 1.7e308 + 1.7e308j, 1.4325088230154573e154 + 5.933645827121221e153j),
    ],
    mpmath=mpmath.sqrt,
    smooth_at=((1.5,), (-1 - 2j,)),
    each_part=True,
    slopes=(lambda x: 1 / (2 * root(x)),),
)

RSQRT = _spec(
    "rsqrt",
    lambda x: 1 / root(x),
    off_the_domain,
    [Region("x > 0", 4, (POSITIVE,)), *complex_regions(4), ON_THE_CUT],
    [
        (0.0, inf),
        (-0.0, -inf),
        (inf, 0.0),
        (4.0, 0.5),
        (-1.0, nan),
        (nan, nan),
        *with_conjugates(
            (0j, complex(inf, -0.0)),
            (4 + 0j, complex(0.5, -0.0)),
            (-4 + 0j, complex(0, -0.5)),
            (complex(-inf, 1), complex(0, -0.0)),
            (complex(nan, inf), complex(0, -0.0)),
            (complex(nan, 0), NAN),
        ),
    ],
    operands="P",
    peers={
        **dict.fromkeys(["numpy", "cupy"], lambda xp, x: 1 / xp.sqrt(x)),
        "torch": lambda torch, x: torch.rsqrt(x),
        "jax": lambda jax, x: jax.lax.rsqrt(x),
    },
    mpmath=lambda x: 1 / mpmath.sqrt(x),
    smooth_at=((1.5,), (-1 - 2j,)),
    slopes=(lambda x: -1 / (2 * root(x) * acb(x)),),
)

ABS = _spec(
    "abs",
    lambda x: abs(x if isinstance(x, int) else acb(x)),
    nowhere,
    [WHOLE, Region("real", 0, (ANY,)), *complex_regions(4)],
    [
        (-0.0, 0.0),
        (-inf, inf),
        (nan, nan),
        (complex(-0.0, -0.0), 0.0),
        (3 - 4j, 5.0),
        (complex(-inf, nan), inf),
        (complex(nan, inf), inf),
        (complex(nan, 0), nan),
        (complex(1, nan), nan),
    ],
    mpmath=abs,
    smooth_at=((-1.5,),),
)

DIRECTIONS = [
    (-0.0, -0.0),
    (-inf, -1.0),
    (nan, nan),
    (0j, 0j),
    (complex(-inf, 2), -1 + 0j),
    (complex(inf, nan), NAN),
    (complex(0, nan), NAN),
]
ABS_SLOPE = private_spec(
    "abs_slope",
    lambda x: acb(x) / abs(acb(x)),
    at_zero,
    [Region("real", 0, (ANY,)), *complex_regions(4)],
    DIRECTIONS,
)

SOFTSIGN = _spec(
    "softsign",
    lambda x: acb(x) / (1 + abs(acb(x))),
    nowhere,
    [Region("real", 4, (ANY,)), Region("|x| < 9", 4, (uniform(-9, 9),)), *complex_regions(8)],
    DIRECTIONS,
    peers={
        **dict.fromkeys(["numpy", "cupy"], lambda xp, x: x / (1 + xp.abs(x))),
        "torch": lambda torch, x: torch.nn.functional.softsign(x),
        "jax": lambda jax, x: jax.nn.soft_sign(x),
    },
    mpmath=lambda x: x / (1 + abs(x)),
    smooth_at=((-1.5,),),
)

EXACT = [WHOLE, Region("real", 0, (ANY,)), Region("complex", 0, (PLANE,), COMPLEX)]


def _part(name, function):
    values = [-0.0, -inf, nan, 0j, complex(-0.0, nan), complex(inf, -0.0)]
    return _spec(
        name,
        function,
        nowhere,
        EXACT,
        [(x, function(x)) for x in values],
        peers=_copies(name),
        half_sweeps=(),
        mpmath=function,
        smooth_at=((-1.5,),),
        each_part=True,
    )


def _rounding(name):
    def function(x):
        if isinstance(x, complex):
            return complex(function(x.real), function(x.imag))
        return x if isinstance(x, int) else float(getattr(np, name)(x))

    def oracle(x):
        whole = round if name == "round" else getattr(math, name)
        return whole(x) if isinstance(x, int) else acb(whole(x.real), whole(x.imag))

    def peer(xp, x):
        """No peer takes complex numbers, so each rounds a real view of them."""
        return getattr(xp, name)(x.view(x.real.dtype))

    values = [-0.0, 0.0, -0.5, 0.5, 1.5, 2.5, -inf, nan, complex(-0.5, 0.5), complex(nan, -inf)]
    near = either_sign(every_ulp(0.25, 2.0**54))
    return _spec(
        name,
        oracle,
        nowhere,
        [*EXACT, Region("complex, 1/4 to 2^54", 0, (plane(near, near),), COMPLEX)],
        [(x, function(x)) for x in values],
        peers=dict.fromkeys(LIBRARIES, peer),
        mpmath=mpmath.nint if name == "round" else getattr(mpmath, name),
        smooth_at=((-1.25,), (0.75 - 2.25j,)),
        each_part=True,
    )


SIGNS = [(-inf, -1), (-2.0, -1), (-0.0, -1), (-nan, -1), (0.0, 1), (2.0, 1), (inf, 1), (nan, 1)]
COPYSIGN = Spec(
    "copysign",
    xspecial.copysign,
    lambda x, y: abs(x) * (-1 if math.copysign(1, y) < 0 else 1),
    lambda x, y: np.zeros(x.shape, bool),
    regions=[
        Region("integers", 0, (any_integer, any_integer), INTEGERS),
        Region("real", 0, (ANY, ANY)),
    ],
    special=[(x, y, abs(x) * sign) for x, _ in SIGNS for y, sign in SIGNS],
    known=[],
    workloads=[Workload("copysign(P, Y)", ("P", "Y"), copy_share=0.7)],
    peers=dict.fromkeys(LIBRARIES, lambda xp, x, y: xp.copysign(x, y)),
    half_sweeps=((..., -0.0), (1.5, ...)),
    mpmath=lambda x, y: abs(x) * mpmath.sign(y),
    smooth_at=((2.0, -3.0), (-2.0, -0.5)),
)


def copysign_partial(order, x, y):
    return math.copysign(1, y) * math.copysign(x != 0, x) if order == X else 0


SPECS = [
    COPYSIGN,
    private_spec(
        "copysign_partial",
        copysign_partial,
        lambda order, x, y: np.zeros(x.shape, bool),
        [Region("real", 0, (UP_TO_THREE, ANY, ANY))],
        [(X, 0.0, -1.0, 0.0), (X, -inf, -0.0, 1.0), (Y, 2.0, 0.0, 0.0)],
    ),
    private_spec(
        "sum_step",
        lambda x, y: ball(x) + ball(y),
        nowhere,
        [
            Region("real", 0.5, (ANY, ANY), share=0.1),
            Region("complex", 0.5, (SMALL, SMALL), COMPLEX, share=0.1),
        ],
        [(inf, -inf, nan), (-0.0, -0.0, -0.0)],
    ),
    private_spec(
        "negative_step",
        lambda x: -ball(x),
        nowhere,
        [Region("real", 0, (ANY,), share=0.1), Region("complex", 0, (SMALL,), COMPLEX, share=0.1)],
        [(0.0, -0.0), (complex(inf, 0), complex(-inf, -0.0))],
    ),
    MULTIPLY,
    VANISHING_PRODUCT,
    SQUARE,
    DIVIDE,
    DIVIDE_PARTIAL,
    RECIPROCAL,
    SQRT,
    RSQRT,
    ABS,
    ABS_SLOPE,
    SOFTSIGN,
    _part("conj", lambda x: x.conjugate()),
    _part("real", lambda x: x.real),
    _part("imag", lambda x: x.imag),
    _rounding("floor"),
    _rounding("ceil"),
    _rounding("round"),
    Spec(
        "cbrt",
        xspecial.cbrt,
        lambda x: arb(abs(x)).root(3) * math.copysign(1, x) if x else 0,
        nowhere,
        shared_regions(2, 0.5, {"every magnitude": ANY, "|x| < 8": uniform(-8, 8)}),
        [
            (0.0, 0.0),
            (-0.0, -0.0),
            (-27.0, -3.0),
            (0.125, 0.5),
            (inf, inf),
            (-inf, -inf),
            (nan, nan),
        ],
        [("float64", 5e-324, 2.0**-358)],
        [Workload("cbrt(Y)", ("Y",))],
        namesakes("cbrt", "scipy", "numpy", "jax.numpy", "cupy"),
        half_sweeps=(),
        mpmath=mpmath.cbrt,
        smooth_at=((0.7,),),
        slopes=(lambda x: arb(abs(x)).root(3) ** -2 / 3,),
    ),
]
