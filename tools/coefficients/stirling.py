"""Tables of Stirling's series, which are part of those of math/."""

from collections.abc import Iterator

from flint import arb

from . import emit
from .fit import Target

STIRLING_LEAST = 8


def correction_ratio(z: arb) -> arb:
    x = 1 / z.sqrt()
    return x * (x.lgamma() - (x - 0.5) * x.log() + x - (2 * arb.pi()).log() / 2)


def _shifted() -> Iterator[str]:
    yield emit.words("STIRLING_LEVEL", (2 * arb.pi()).log() / 2 - 1, 2, "double")

    def rest(x: arb) -> arb:
        return correction_ratio(1 / (1 + x) ** 2) - arb(1) / 12

    meaning = "(1 + x) S(1 + x) - 1/12; the error is the absolute one of S."
    for suffix, ctype, high, degrees in (
        ("F32", "float", 64, (1, 3)),
        ("F64", "double", 2.0**41, (7, 9)),
    ):
        target = Target(rest, 0, high, lambda x: 1 + x, middle=2)
        yield emit.rational(f"SHIFTED_STIRLING_{suffix}", meaning, target, degrees, ctype)


def tables() -> Iterator[str]:
    yield f"constexpr int STIRLING_LEAST = {STIRLING_LEAST};"
    target = Target(correction_ratio, 0, 1 / STIRLING_LEAST**2)
    meaning = "x (log Gamma(x) - (x - 1/2) log x + x - log(2 pi) / 2), z = 1 / x^2."
    yield emit.polynomial("STIRLING_F64", meaning, target, 6, "double")
    yield emit.wide_polynomial("STIRLING_WIDE", meaning, target, 9, 2)
    series = [arb.bernoulli(2 * k) / (2 * k * (2 * k - 1)) for k in range(1, 25)]
    body = emit.braces(map(emit.constant_body, series))
    yield f"// The same, as its asymptotic series.\nXS_TABLE Constant STIRLING_SERIES[] = {body};"
    yield from _shifted()
