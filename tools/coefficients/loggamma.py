"""Tables of gamma and its logarithm. The kernels' headers derive the forms fitted here."""

from collections.abc import Iterator

from flint import arb

from . import emit
from .fit import Target

STIRLING_LEAST = 8
TAYLOR_TERMS = 7


def _correction_ratio(z: arb) -> arb:
    x = 1 / z.sqrt()
    return x * (x.lgamma() - (x - 0.5) * x.log() + x - (2 * arb.pi()).log() / 2)


def _core() -> Iterator[str]:
    yield f"constexpr double STIRLING_LEAST = {STIRLING_LEAST};"
    target = Target(_correction_ratio, 0, 1 / STIRLING_LEAST**2)
    meaning = "x (log Gamma(x) - (x - 1/2) log x + x - log(2 pi) / 2), z = 1 / x^2."
    yield emit.polynomial("STIRLING_F64", meaning, target, 6, "double")
    yield emit.wide_polynomial("STIRLING_WIDE", meaning, target, 9, 2)
    series = [arb.bernoulli(2 * k) / (2 * k * (2 * k - 1)) for k in range(1, 14)]
    yield emit.table("STIRLING_SERIES", "The same, as its asymptotic series.", series)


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


def _quick_betaln() -> Iterator[str]:
    head = arb(round(float(arb(2).log()) * 2**40)) / 2**40
    note = "// log 2, with a first word whose products with exponents are exact."
    yield f"{note}\nXS_TABLE double LN2_SHORT[] = {emit.literals([head, arb(2).log() - head])};"
    yield emit.words("STIRLING_LEVEL", (2 * arb.pi()).log() / 2 - 1, 2, "double")
    target = Target(lambda z: 2 * (z.sqrt().atanh() / z.sqrt() - 1) / z, 0, 0.042)
    yield emit.polynomial("RATIO_LOG", "(2 atanh(s) / s - 2) / z, z = s^2.", target, 7, "double")

    def rest(x: arb) -> arb:
        return _correction_ratio(1 / (1 + x) ** 2) - arb(1) / 12

    target = Target(rest, 0, 2.0**41, lambda x: 1 + x, middle=2)
    meaning = "(1 + x) S(1 + x) - 1/12; the error is the absolute one of S."
    yield emit.rational("SHIFTED_STIRLING", meaning, target, (7, 9), "double")


def tables() -> Iterator[str]:
    yield from _core()
    yield from _quick_betaln()
    yield from _gammaln()
    target = Target(lambda z: z.sqrt().sinc_pi(), 0, 0.25)
    yield emit.wide_polynomial("SINC_PI", "sin(pi r) / (pi r), z = r^2.", target, 10, 6)
    yield emit.constant("LOG_OF_PI", arb.pi().log())
    for name, centre in (("ONE", 1), ("TWO", 2)):
        rest = ((-1) ** k * arb(k).zeta(centre) / k for k in range(2, TAYLOR_TERMS + 1))
        series = [arb(centre).digamma(), *rest]
        yield emit.table(f"LOGGAMMA_AT_{name}", f"log Gamma({centre} + t) / t.", series)
