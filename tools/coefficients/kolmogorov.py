"""The constants of the series for Kolmogorov's lower tail."""

from collections.abc import Iterator

from flint import arb

from . import emit


def tables() -> Iterator[str]:
    pi = arb.pi()
    yield f"constexpr double SQRT_TWO_PI = {emit.literal((2 * pi).sqrt())};"
    level = emit.literal((4 / pi.sqrt()).log())
    yield f"// log(4 / sqrt(pi)).\nconstexpr double LEFT_LEVEL = {level};"
    for suffix, ctype in (("F32", "float"), ("F64", "double")):
        yield "// pi^2 / 8.\n" + emit.words(f"LEFT_RATE_WORDS_{suffix}", pi**2 / 8, 2, ctype)
