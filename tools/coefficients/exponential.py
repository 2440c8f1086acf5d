"""Tables of the functions that are made of the exponential."""

from collections.abc import Iterator

from . import emit
from .fit import Target


def tables() -> Iterator[str]:
    reduced = 0.1733  # log(2) / 4, rounded up
    curve = Target(
        lambda r: ((2 * r).expm1() / 2 - r) / r**2,
        -reduced,
        reduced,
        lambda r: (2 * r).expm1() / 2 / r**2,
    )
    for suffix, ctype, degree in (("F32", "float", 4), ("F64", "double", 10)):
        meaning = "(expm1(2 r) / 2 - r) / r^2."
        yield emit.polynomial(f"TANH_CURVE_{suffix}", meaning, curve, degree, ctype)
