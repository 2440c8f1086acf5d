"""Tables of the activation functions."""

from collections.abc import Iterator

from flint import arb, arb_series, ctx

from . import emit


def tables() -> Iterator[str]:
    ctx.cap = 40
    x = arb_series([0, 1])
    tanh = 1 - 2 / ((2 * x).exp() + 1)
    series = (arb_series(tanh.coeffs()[1:]) / arb_series((x - tanh).coeffs()[3:])).coeffs()[::2]
    note = "// Taylor's series of z tanh(x) / (x - tanh(x)), z = x^2, for |z| <= 1."
    root = -1 - (-arb(1)).exp().lambertw()
    for suffix, ctype, terms in (("F32", "float", 6), ("F64", "double", 13)):
        table = emit.literals(series[:terms], ctype)
        yield f"{note}\nXS_TABLE {ctype} TANHSHRINK_{suffix}[] = {table};"
        yield emit.words(f"SIXTH_{suffix}", 1 / arb(6), 2, ctype)
        yield "// The root of 1 + x + exp(x).\n" + emit.words(f"SILU_LOW_{suffix}", root, 2, ctype)
