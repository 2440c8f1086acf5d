"""Tables of the cube root."""

from collections.abc import Iterator

from flint import arb

from . import emit
from .fit import Target


def tables() -> Iterator[str]:
    guess = Target(lambda x: 1 / x.root(3), 1, 2)
    up = arb(2).root(3)
    parabola = [arb(1), (1 / up - up) / 2, (1 / up + up) / 2 - 1]
    for suffix, ctype, degree in (("F32", "float", 4), ("F64", "double", 5)):
        yield emit.polynomial(f"INVERSE_CBRT_{suffix}", "x^(-1/3).", guess, degree, ctype)
        yield (
            "// The parabola that is 2^(-k/3) at k = -1, 0 and 1.\n"
            f"XS_TABLE {ctype} CBRT_STEPS_{suffix}[] = {emit.literals(parabola, ctype)};"
        )
