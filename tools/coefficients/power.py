"""Tables of real pow, each no more accurate than its result needs."""

from collections.abc import Iterator
from itertools import pairwise
from operator import sub

from flint import arb

from . import emit
from .fit import Target


def _sixteenths() -> Iterator[str]:
    """The tables of the common path."""
    # Sixteen pieces of equally many floats, with 1 in the middle of one.
    edges = [1 + (k - 8.5) / (32 if k <= 8 else 16) for k in range(17)]
    yield f"constexpr double POW_LEAST = {emit.literal(edges[0])};"
    # Few enough digits that m / c - 1 is exact.
    grids = [16 if high <= 1 else 32 for high in edges[1:]]
    pieces = list(pairwise(edges))
    inverses = [
        1 if a < 1 < b else round(2 * grid / (a + b)) / grid
        for (a, b), grid in zip(pieces, grids, strict=True)
    ]
    ends = [m * inverse - 1 for piece, inverse in zip(pieces, inverses, strict=True) for m in piece]
    assert max(map(abs, ends)) < 1 / 16
    log = Target(lambda z: (z.log1p() - z) / z**2, min(ends), max(ends))
    exp = Target(lambda r: (r.expm1() - r) / r**2, -0.0217, 0.0217, scale=lambda r: 1 / r**2)
    logs = [-arb(inverse).log() for inverse in inverses]
    powers = [arb(2) ** (arb(j) / 16) for j in range(16)]
    for ctype, suffix, bits, degrees in [
        ("float", "F32", 16, (4, 1)),
        ("double", "F64", 42, (9, 5)),
    ]:
        short = [arb(round(float(value) * 2**bits)) / 2**bits for value in logs]
        nearest = [emit.rounded(value, ctype) for value in powers]
        rows = [inverses, short, map(sub, logs, short), nearest, map(sub, powers, nearest)]
        yield (
            "// 1 / c; log c in two words, the first as short as log 2's; 2^(j/16) in two words.\n"
            f"alignas(64) XS_TABLE {ctype} POW_PIECES_{suffix}[][16] = "
            f"{emit.braces(emit.literals(row, ctype) for row in rows)};"
        )
        yield emit.polynomial(f"POW_LOG_{suffix}", "(log1p(z) - z) / z^2.", log, degrees[0], ctype)
        meaning = "(expm1(r) - r) / r^2."
        yield emit.polynomial(f"POW_STEP_{suffix}", meaning, exp, degrees[1], ctype)


def tables() -> Iterator[str]:
    ln2 = arb(2).log()
    yield "// log 2, split so that the first part times any exponent is exact."
    for ctype, suffix, bits in [("float", "F32", 16), ("double", "F64", 42)]:
        short = (ln2 * 2**bits).floor() / 2**bits
        yield f"XS_TABLE {ctype} LN2_{suffix}[] = {emit.literals([short, ln2 - short], ctype)};"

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
    yield from _sixteenths()
