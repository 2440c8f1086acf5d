"""Tables of gamma and its logarithm. The kernels' headers derive the forms fitted here."""

import math
from collections.abc import Iterator

from flint import arb

from . import emit
from .fit import Target

TAYLOR_TERMS = 7


def _gammaln() -> Iterator[str]:
    """The two rational functions of gammaln.h."""
    ln2, seam = arb(2).log(), 2 / 3
    yield f"constexpr double GAMMALN_SEAM = {emit.literal(seam)};"

    def left(x: arb) -> arb:
        return (1 + x).lgamma() / (ln2 * x * (x - 1))

    def whole(x: arb) -> arb:
        return x.lgamma() / (ln2 * (x - 1) * (x - 2))

    def right(x: arb) -> arb:
        return whole(x) - ((x - 0.5) * (x / 2).log() / ln2 - (x - 2) / 2) / ((x - 1) * (x - 2))

    meaning = "R(x); the error is relative to log Gamma."
    for ctype, suffix, degrees, high in (
        ("float", "F32", [(2, 2), (2, 3)], 2.0**30),
        ("double", "F64", [(5, 5), (8, 9)], 2.0**100),
    ):
        yield f"constexpr {ctype} GAMMALN_ORDINARY_{suffix} = {emit.literal(high, ctype)};"
        target = Target(left, 0, seam, lambda x: whole(x) * (x - 2) / x)
        yield emit.rational(f"GAMMALN_LEFT_{suffix}", meaning, target, degrees[0], ctype)
        target = Target(right, seam, high, whole, middle=2)
        yield emit.rational(f"GAMMALN_RIGHT_{suffix}", meaning, target, degrees[1], ctype)


def _factorials() -> Iterator[str]:
    single = [arb.fac_ui(n) for n in range(171)]
    yield emit.table("FACTORIALS", "Every n! that a double holds.", single)
    yield emit.table("FACTORIAL_LOW_WORDS", "What those miss.", map(emit.low_part, single))
    double = [arb(math.prod(range(n, 0, -2))) for n in range(301)]
    yield emit.table("DOUBLE_FACTORIALS", "Every n!! that a double holds.", double)


def tables() -> Iterator[str]:
    yield from _gammaln()
    yield from _factorials()
    target = Target(lambda z: z.sqrt().sinc_pi(), 0, 0.25)
    yield emit.wide_polynomial("SINC_PI", "sin(pi r) / (pi r), z = r^2.", target, 10, 6)
    yield emit.constant("LOG_OF_PI", arb.pi().log())
    for name, centre in (("ONE", 1), ("TWO", 2)):
        rest = ((-1) ** k * arb(k).zeta(centre) / k for k in range(2, TAYLOR_TERMS + 1))
        series = [arb(centre).digamma(), *rest]
        yield emit.table(f"LOGGAMMA_AT_{name}", f"log Gamma({centre} + t) / t.", series)
