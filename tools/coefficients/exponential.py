"""Tables of the functions that are made of the exponential."""

from collections.abc import Iterator

from flint import arb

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
    sinc = Target(lambda z: z.sqrt().sinc_pi(), 0, 0.25)
    for suffix, ctype, degree in (("F32", "float", 4), ("F64", "double", 8)):
        yield emit.words(f"LOG2_TEN_WORDS_{suffix}", arb(10).log() / arb(2).log(), 2, ctype)
        meaning = "sin(pi r) / (pi r), z = r^2."
        yield emit.polynomial(f"SINC_{suffix}", meaning, sinc, degree, ctype)
    yield emit.constant("DEGREE", arb.pi() / 180)
    yield emit.constant("ARC_SECOND", arb.pi() / (180 * 3600))
