"""Tables of the entropies."""

from collections.abc import Iterator

from flint import arb

from . import emit
from .fit import Target


def tables() -> Iterator[str]:
    rest = Target(lambda z: 2 * (z.sqrt().atanh() / z.sqrt() - 1) / z, 0, 0.1112)
    for suffix, ctype, degree in (("F32", "float", 4), ("F64", "double", 10)):
        yield emit.words(f"E_WORDS_{suffix}", arb(1).exp(), 2, ctype)
        meaning = "(2 atanh(s) / s - 2) / z, z = s^2."
        yield emit.polynomial(f"DIVERGENCE_{suffix}", meaning, rest, degree, ctype)
