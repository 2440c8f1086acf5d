"""Tables of the activation functions."""

from collections.abc import Iterator

from flint import arb, arb_series, ctx

from . import emit
from .fit import Target


def tables() -> Iterator[str]:
    ctx.cap = 40
    x = arb_series([0, 1])
    tanh = 1 - 2 / ((2 * x).exp() + 1)
    series = (arb_series(tanh.coeffs()[1:]) / arb_series((x - tanh).coeffs()[3:])).coeffs()[::2]
    note = "// Taylor's series of z tanh(x) / (x - tanh(x)), z = x^2, for |z| <= 1."
    root = -1 - (-arb(1)).exp().lambertw()
    rest = Target(
        lambda z: (z.sqrt() ** 3 / (z.sqrt() - z.sqrt().tanh()) - 3) / z, 0, 1, lambda z: 3 / z
    )
    for suffix, ctype, terms, degree in (("F32", "float", 6, 2), ("F64", "double", 13, 7)):
        table = emit.literals(series[:terms], ctype)
        yield f"{note}\nXS_TABLE {ctype} TANHSHRINK_{suffix}[] = {table};"
        meaning = "The same plus z, less 3, over z, for real x."
        yield emit.polynomial(f"TANHSHRINK_REAL_{suffix}", meaning, rest, degree, ctype)
        yield emit.words(f"SIXTH_{suffix}", 1 / arb(6), 2, ctype)
        yield "// The root of 1 + x + exp(x).\n" + emit.words(f"SILU_LOW_{suffix}", root, 2, ctype)
