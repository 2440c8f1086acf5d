"""Tables of real pow, each no more accurate than its result needs."""

from collections.abc import Iterator

from flint import arb

from . import emit
from .fit import Target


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
    yield emit.polynomial("POW_LOG_F32", "The same.", rest, 3, "float")
    yield emit.polynomial("POW_LOG_F64", "The same.", rest, 7, "double")
    exp = Target(lambda r: (r.expm1() - r) / r**2, -0.3466, 0.3466, scale=lambda r: 1 / r**2)
    yield emit.polynomial("POW_EXP_F32", "(exp(r) - 1 - r) / r^2.", exp, 4, "float")
    yield emit.polynomial("POW_EXP_F64", "(exp(r) - 1 - r) / r^2.", exp, 10, "double")
