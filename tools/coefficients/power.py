"""Tables of pow, each no more accurate than its result needs."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from flint import arb

from . import emit
from .fit import Target

FORMATS = {"float": ("F32", 23), "double": ("F64", 52)}


def _rows(name: str, meaning: str, rows: Iterable[Iterable[arb | float]], ctype: str) -> str:
    body = emit.braces(emit.literals(row, ctype) for row in rows)
    return f"// {meaning}\nalignas(64) XS_TABLE {ctype} {name}_{FORMATS[ctype][0]}[][16] = {body};"


def _curve(name: str, meaning: str, target: Target, degree: int, ctype: str) -> str:
    return emit.polynomial(f"{name}_{FORMATS[ctype][0]}", meaning, target, degree, ctype)


def _two_words(values: list[arb], bits: int) -> list[list[arb]]:
    """Split values into multiples of 2^-bits and what is left."""
    short = [arb(round(float(value) * 2**bits)) / 2**bits for value in values]
    return [short, [value - head for value, head in zip(values, short, strict=True)]]


def _log_tables(ctype: str, degree: int) -> Iterator[str]:
    ln2 = arb(2).log()
    pieces = list(pairwise(1 + j / 16 for j in range(17)))
    # Few enough digits that m / c - 1 is exact, and no table term on either side of 1.
    inverses = [1, *(round(64 / (a + b)) / 32 for a, b in pieces[1:-1]), 0.5]
    ends = [m * inverse - 1 for piece, inverse in zip(pieces, inverses, strict=True) for m in piece]
    assert max(map(abs, ends)) <= 1 / 16
    logs = [-arb(inverse).log() / ln2 - j / 16 for j, inverse in enumerate(inverses)]
    rows = [inverses, *_two_words(logs, 16 if ctype == "float" else 42)]
    meaning = "1 / c; log2 c - j / 16 in two words, the first of which adds exactly to an exponent."
    yield _rows("TABLED_LOG", meaning, rows, ctype)
    slope = emit.rounded(1 / ln2, ctype)
    # Its constant term is the low word of the slope, and has to be right beside z = 0.
    rest = Target(lambda z: (z.log1p() - z) / z**2 / ln2, min(ends), max(ends))
    yield emit.polynomial(
        f"TABLED_LOG_CURVE_{FORMATS[ctype][0]}",
        "log2(1 + z) / z - LOG2_E; the error is relative to its part in z.",
        rest,
        degree,
        ctype,
        before=[1 / ln2 - slope],
    )


def _exp_tables(ctype: str, degree: int) -> Iterator[str]:
    powers = [arb(2) ** (arb(j) / 16) for j in range(16)]
    nearest = [emit.rounded(value, ctype) for value in powers]
    # Less j in its first four fraction bits, which borrows from the exponent.
    less = [(value - j / 16 + 1) / 2 for j, value in enumerate(nearest)]
    excess = [value / near - 1 for value, near in zip(powers, nearest, strict=True)]
    meaning = "2^(j/16), whose bits lack those of the count j; its relative rounding error."
    yield _rows("TABLED_EXP", meaning, [less, excess], ctype)
    rest = Target(lambda r: (2**r - 1) / r, -0.0314, 0.0314, scale=lambda r: 1 / r)
    yield _curve("TABLED_EXP_CURVE", "(2^r - 1) / r.", rest, degree, ctype)


def _polar_tables(ctype: str, angle_degree: int, turn_degree: int) -> Iterator[str]:
    pi, ln2 = arb.pi(), arb(2).log()
    suffix, bits = FORMATS[ctype]
    angles = _two_words([(arb(j) / 16).atan() / pi for j in range(16)], bits)
    yield _rows("TABLED_ANGLE", "atan(j / 16) / pi in two words.", angles, ctype)
    yield emit.polynomial(
        f"TABLED_ANGLE_CURVE_{suffix}",
        "atan(u) / (pi u) - INVERSE_PI, z = u^2.",
        Target(lambda z: (z.sqrt().atan() / z.sqrt() - 1) / z / pi, 0, 1 / 30**2),
        angle_degree,
        ctype,
        before=[1 / pi - emit.rounded(1 / pi, ctype)],
    )
    cos, sin = (
        _two_words([function(arb(j) / 16) for j in range(16)], bits + 1)
        for function in (arb.cos_pi, arb.sin_pi)
    )
    meaning = "The cosine and sine of pi j / 16, then their low words."
    yield _rows("TABLED_TURN", meaning, [cos[0], sin[0], cos[1], sin[1]], ctype)
    sine = Target(lambda z: z.sqrt().sin_pi() / z.sqrt(), 0, 0.0314**2)
    yield _curve("TABLED_SIN", "sin(pi r) / r, z = r^2.", sine, turn_degree, ctype)
    cosine = Target(lambda z: (z.sqrt().cos_pi() - 1) / z, 0, 0.0314**2, lambda z: 1 / z)
    yield _curve("TABLED_COS", "(cos(pi r) - 1) / z, z = r^2.", cosine, turn_degree - 1, ctype)
    yield emit.words(f"TURNS_TO_GROWTH_{suffix}", -pi / ln2, 2, ctype)
    yield emit.words(f"LOG_TO_TURNS_{suffix}", ln2 / (2 * pi), 2, ctype)


def tables() -> Iterator[str]:
    ln2 = arb(2).log()
    yield "// log 2, split so that the first part times any exponent is exact."
    short = (ln2 * 2**42).floor() / 2**42
    yield f"XS_TABLE double LN2_F64[] = {emit.literals([short, ln2 - short])};"

    def log_ratio(z: arb) -> arb:
        return 2 * z.sqrt().atanh() / z.sqrt()

    reduced = 0.0295  # ((sqrt(2) - 1) / (sqrt(2) + 1))^2, rounded up
    log2 = Target(lambda z: log_ratio(z) / ln2, 0, reduced)
    yield emit.polynomial("POW_LOG2", "2 atanh(s) / (s log 2), z = s^2.", log2, 4, "double")
    exp2 = Target(lambda r: (r * ln2).expm1() / r, -0.5, 0.5, scale=lambda r: 1 / r)
    yield emit.polynomial("POW_EXP2", "(2^r - 1) / r.", exp2, 5, "double")

    rest = Target(lambda z: (log_ratio(z) - 2) / z, 0, reduced, scale=lambda z: 2 / z)
    yield emit.wide_polynomial("POW_LOG_WIDE", "(2 atanh(s) / s - 2) / z, z = s^2.", rest, 8, 1)
    exp = Target(lambda r: (r.expm1() - r) / r**2, -0.3466, 0.3466, scale=lambda r: 1 / r**2)
    yield emit.polynomial("POW_EXP_F64", "(exp(r) - 1 - r) / r^2.", exp, 10, "double")
    for ctype, degrees in (("float", (4, 2, 1, 2)), ("double", (9, 6, 4, 4))):
        yield from _log_tables(ctype, degrees[0])
        yield from _exp_tables(ctype, degrees[1])
        yield from _polar_tables(ctype, *degrees[2:])
