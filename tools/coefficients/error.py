"""Tables of the error functions and the normal distribution."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from flint import acb, arb, ctx

from . import emit
from .fit import Target, evaluate

JET_DEGREE = 4  # HIGHEST_ORDER of error/real_derivatives.h
FADDEEVA_L = 5
# For the value, and for the derivatives, whose series converge more slowly.
FADDEEVA_TERMS = {"F32": (24, 40), "F64": (46, 68)}
# Where the pieces of Dawson's integral start. From DAWSON_FAR on they are in 1 / x^2.
DAWSON_STARTS = [0, 0.625, 0.9375, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.875, 3.25, 3.75, 4.25, 5, 6, 8]
DAWSON_FAR = 2
FRESNEL_FAR = 1.25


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


def _erfcx_derivatives(z: acb, highest: int) -> list[acb]:
    with ctx.workprec(1500):
        value = z.erfc() * (z * z).exp()
        found = [value, 2 * z * value - 2 / arb.pi().sqrt()]
        for n in range(1, highest):
            found.append(2 * z * found[n] + 2 * n * found[n - 1])
    return found


def _fifth_ratio(x: arb) -> arb:
    *_, fourth, fifth = _erfcx_derivatives(acb(x), JET_DEGREE + 1)
    return -(fifth / fourth).real


def _faddeeva_tables() -> Iterator[str]:
    """Take the coefficients from values on the unit circle, which is the imaginary axis."""
    count, kept = 80, max(FADDEEVA_TERMS["F64"])
    circle = [acb(arb(2 * j + 1) / (2 * count)).exp_pi_i() for j in range(count)]
    axis = [(FADDEEVA_L * (1 - u) / (1 + u)).mid() for u in circle]
    values = [_erfcx_derivatives(z, JET_DEGREE) for z in axis]
    shifts, rows, sizes = [], [], []
    for n, at_zero in enumerate(_erfcx_derivatives(acb(0), JET_DEGREE)):
        limit = arb.fac_ui(n) / arb.pi().sqrt()
        shifts.append(float((limit / abs(at_zero)).root(n + 1)))
        flat = [f[n] * (z + shifts[n]) ** (n + 1) for f, z in zip(values, axis, strict=True)]
        series = [
            sum(f / u**k for f, u in zip(flat, circle, strict=True)).real / count
            for k in range(count)
        ]
        rows.append(emit.literals(series[:kept]))
        sizes.append([float(abs(c) / limit) for c in series])
    yield f"constexpr double FADDEEVA_L = {FADDEEVA_L};"
    for suffix, terms in FADDEEVA_TERMS.items():
        counts = [terms[n > 0] for n in range(JET_DEGREE + 1)]
        errors = (f"2^{math.log2(sum(r[n:])):.1f}" for r, n in zip(sizes, counts, strict=True))
        table = f"XS_TABLE int FADDEEVA_TERMS_{suffix}[] = {emit.braces(map(str, counts))};"
        yield f"// By order, errors {', '.join(errors)}.\n{table}"
    yield f"XS_TABLE double FADDEEVA_SHIFTS[] = {emit.literals(shifts)};"
    note = (
        "// Row n is erfcx's derivative of order n times (shift + z)^(n + 1), in (L - z) / (L + z)."
    )
    yield f"{note}\nXS_TABLE double FADDEEVA_SERIES[][{kept}] = {emit.braces(rows)};"


def _dawson(x: arb) -> arb:
    return x * (-x * x).hypgeom_1f1(1, 1.5)


def _dawson_tables() -> Iterator[str]:
    yield f"constexpr double DAWSON_FAR = {DAWSON_FAR};"
    yield f"constexpr double TWO_OVER_SQRT_PI_EXCESS = {emit.literal(2 / arb.pi().sqrt() - 1)};"
    split = DAWSON_STARTS.index(DAWSON_FAR)
    near = list(pairwise(x * x for x in DAWSON_STARTS[: split + 1]))
    far = list(pairwise([*(x**-2.0 for x in DAWSON_STARTS[split:]), 0]))
    for ctype, suffix, degree in (("float", "F32", 6), ("double", "F64", 12)):
        inner = emit.pieces_about(lambda z: _dawson(z.sqrt()) / z.sqrt(), near, ctype)
        outer = emit.pieces_about(lambda z: _dawson(z.rsqrt()) * z.rsqrt(), far, ctype)
        centres, wholes = inner[0] + outer[0], inner[1] + outer[1]
        levels = [emit.rounded(whole.function(arb(0)), ctype) for whole in wholes]
        yield "// Each piece's first x, the centre of its variable, and the level there.\n" + (
            emit.rows(f"DAWSON_PIECES_{suffix}", [DAWSON_STARTS, centres, levels], ctype)
        )
        meaning = "F(x) / x in x^2, or x F(x) in 1 / x^2, less the level and the centre."
        pieces = [*map(_less, wholes, levels)]
        yield emit.piecewise(f"DAWSON_{suffix}", meaning, pieces, degree, ctype)
    taylor = ((-1) ** k / arb(1.5).rising(k) for k in range(16))
    yield emit.table("DAWSON_TAYLOR", "F(z) / z in z^2.", taylor)


def _less(target: Target, level: float) -> Target:
    return replace(
        target, function=lambda t: target.function(t) - level, scale=lambda _: arb(level)
    )


def _fresnel_auxiliary(z: arb) -> acb:
    """Return pi x (g + i f) at z = (pi x)^-4 (DLMF 7.5.10)."""
    x, turn = 1 / (z.root(4) * arb.pi()), acb(0.5, 0.5)
    return arb.pi() * x * turn * _erfcx_derivatives(turn.conjugate() * arb.pi().sqrt() * x, 1)[0]


def _fresnel_tables() -> Iterator[str]:
    yield f"constexpr double FRESNEL_FAR = {FRESNEL_FAR};"
    cosine, sine = (
        [
            (-1) ** (n // 2) * (arb.pi() / 2) ** n / (arb.fac_ui(n) * (2 * n + 1))
            for n in range(first, 60, 2)
        ]
        for first in (0, 1)
    )
    yield emit.table("FRESNEL_S_TAYLOR", "S(z) / z^3 in z^4.", sine[:14])
    yield emit.table("FRESNEL_C_TAYLOR", "C(z) / z in z^4.", cosine[:14])
    s = Target(lambda z: evaluate(sine[1:], z), 0, FRESNEL_FAR**4, lambda z: 0.4 / z, samples=60)
    c = replace(s, function=lambda z: evaluate(cosine[1:], z))
    # The errors are those of S and C, in which f and g have the factor 1 / (pi x) = z^(1/4).
    f = Target(
        lambda z: (1 - _fresnel_auxiliary(z).imag) / z,
        0,
        (math.pi * FRESNEL_FAR) ** -4,
        lambda z: 0.5 * z**-1.25,
        middle=2e-4,
        samples=80,
    )
    g = replace(
        f, function=lambda z: _fresnel_auxiliary(z).real / z.sqrt(), scale=lambda z: 0.5 * z**-0.75
    )
    for ctype, suffix, near, far in (("float", "F32", 4, 4), ("double", "F64", 8, 11)):
        head = [arb(emit.rounded(sine[0], ctype))]
        meaning = "pi / 6 in two words; then (S(x) / x^3 - pi / 6) / z, z = x^4."
        yield emit.polynomial(
            f"FRESNEL_S_{suffix}", meaning, s, near, ctype, [*head, sine[0] - head[0]]
        )
        yield emit.polynomial(f"FRESNEL_C_{suffix}", "(C(x) / x - 1) / z, z = x^4.", c, near, ctype)
        for name, target, meaning in (("F", f, "(1 - pi x f) / z"), ("G", g, "(pi x)^3 g")):
            meaning = f"{meaning}, z = (pi x)^-4."
            yield emit.rational(f"FRESNEL_{name}_{suffix}", meaning, target, (far, far), ctype)


def _voigt_tables() -> Iterator[str]:
    for suffix, step, count in (("F32", 0.875, 9), ("F64", 0.625, 16)):
        peak = 2 * step / arb.pi() / (2 * arb.pi()).sqrt()
        rows = [
            [peak * (-(arb(t * step) ** 2) / 2).exp() / (1 if t else 2) for t in (k, k + 0.5)]
            for k in range(count)
        ]
        yield (
            f"constexpr double VOIGT_STEP_{suffix} = {step};\n"
            "// The weights of the pairs of nodes at k and at k + 1/2 steps, over pi.\n"
            f"XS_TABLE double VOIGT_WEIGHTS_{suffix}[][2] = "
            f"{emit.braces(map(emit.literals, rows))};"
        )


def tables() -> Iterator[str]:
    yield f"constexpr double INVERSE_SQRT_PI = {emit.literal(1 / arb.pi().sqrt())};"
    yield f"constexpr double NORMAL_PEAK = {emit.literal(1 / (2 * arb.pi()).sqrt())};"
    yield from _real_tables()
    meaning = "erfcx's fifth derivative over its fourth, negated."
    target = Target(_fifth_ratio, 0, 2**27, lambda x: 2 * x + 3, middle=4)
    yield emit.rational("ERFCX_FIFTH_RATIO", meaning, target, (10, 11), "double")
    taylor = (2 * (-1) ** k / (arb.pi().sqrt() * arb.fac_ui(k) * (2 * k + 1)) for k in range(18))
    yield f"// erf(z) / z in z^2.\nXS_TABLE double ERF_TAYLOR[] = {emit.literals(taylor)};"
    yield from _faddeeva_tables()
    yield from _dawson_tables()
    yield from _fresnel_tables()
    yield from _voigt_tables()
