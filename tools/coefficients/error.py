"""Tables of the error functions and the normal distribution."""

from collections.abc import Iterator

from flint import arb, ctx

from . import emit
from .fit import Target


def _erfcx(x: arb) -> arb:
    with ctx.workprec(1500):  # Arb loses most bits at some x
        return (x.erfc() * (x * x).exp()).mid()


def _erf_exponent(limit: float, least_weight: float) -> Target:
    # The least weight makes the value at the limit round to 1.
    return Target(
        lambda x: -x.erfc().log() / x - 1,
        0,
        limit,
        lambda x: x.erf() / (x * (x.erfc() + least_weight)),
    )


def _divisor_deficit(limit: float) -> Target:
    return Target(
        lambda x: arb.pi().sqrt() - (1 / _erfcx(x) - 1) / x,
        0,
        limit,
        lambda x: 1 / (x * _erfcx(x)),
        middle=2,
    )


def _quantile_curve(limit: float, factor: arb, ctype: str) -> tuple[list[arb], Target]:
    def ratio(w: arb) -> arb:
        y = (-(-w).expm1()).sqrt()
        return factor * y.erfinv() / y

    constant = factor * arb.pi().sqrt() / 2
    linear = arb(emit.rounded(constant * arb.pi() / 12, ctype))

    def curve(v: arb) -> arb:
        w = v + limit / 2
        return ((ratio(w) - constant) / w - linear) / w

    def scale(v: arb) -> arb:
        return ratio(v + limit / 2) / (v + limit / 2) ** 2

    return [constant, linear], Target(curve, -limit / 2, limit / 2, scale)


def _tail_guess(t: arb) -> arb:
    x = (1 / t).mid()
    for _ in range(5):
        scaled = _erfcx(x)
        x = (x - (x * x - scaled.log() - t**-2) * scaled * arb.pi().sqrt() / 2).mid()
    return x * t


def _real_tables() -> Iterator[str]:
    for suffix, ctype, erf, divisor, quantile in (
        ("F32", "float", (4, 2**-20, 8), (2**13, 4), (6, 8)),
        ("F64", "double", (6, 2**-48, 22), (2**27, 9), (6, 21)),
    ):
        yield emit.words(f"SQRT_PI_WORDS_{suffix}", arb.pi().sqrt(), 2, ctype)
        yield emit.words(f"SQRT_HALF_PI_WORDS_{suffix}", (arb.pi() / 2).sqrt(), 2, ctype)
        meaning, target = "-log(erfc(x)) / x - 1.", _erf_exponent(*erf[:2])
        yield emit.polynomial(f"ERF_EXPONENT_{suffix}", meaning, target, erf[2], ctype)
        meaning, target = "sqrt(pi) - (1 / erfcx(x) - 1) / x.", _divisor_deficit(divisor[0])
        degrees = (divisor[1], divisor[1] + 1)
        yield emit.rational(f"ERFC_DEFICIT_{suffix}", meaning, target, degrees, ctype)
        for name, factor, meaning in (
            ("ERFINV", arb(1), "erfinv(y) / y = line(w) + w^2 curve(w - 3), w = -log(1 - y^2)."),
            ("NDTRI", arb(2).sqrt(), "The same times sqrt(2)."),
        ):
            line, target = _quantile_curve(quantile[0], factor, ctype)
            yield f"XS_TABLE {ctype} {name}_LINE_{suffix}[] = {emit.literals(line, ctype)};"
            yield emit.polynomial(f"{name}_CURVE_{suffix}", meaning, target, quantile[1], ctype)
        meaning = "t erfcinv(exp(-1 / t^2))."
        target = Target(_tail_guess, 0, 0.39)
        yield emit.polynomial(f"ERFCINV_GUESS_{suffix}", meaning, target, 6, ctype)


def tables() -> Iterator[str]:
    yield f"constexpr double INVERSE_SQRT_PI = {emit.literal(1 / arb.pi().sqrt())};"
    yield from _real_tables()
