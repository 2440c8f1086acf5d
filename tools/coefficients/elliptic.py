"""The fits of the complete elliptic integrals. elliptic/complete.h gives their forms."""

import math
from collections.abc import Iterator

from flint import acb, arb, arb_mat

from . import emit
from .fit import ITERATIONS, Target, evaluate


def _fit_with_logarithm(target: Target, degree: int) -> list[list[arb]]:
    """Return A and B such that A(p) - B(p) log p is near the target, by Lawson's method."""
    samples = target.sample(target.samples)
    powers = range(degree + 1)
    rows = [[p**k * f / size for f in (1, -p.log()) for k in powers] for p, _, size in samples]
    basis, wanted = arb_mat(rows), arb_mat([[y / size] for _, y, size in samples])
    emphasis = [arb(1)] * len(rows)
    for _ in range(ITERATIONS):
        pairs = zip(emphasis, rows, strict=True)
        weighted = arb_mat([[e * x for x in row] for e, row in pairs]).transpose()
        solution = (weighted * basis).solve(weighted * wanted, algorithm="approx")
        errors = [abs(x).mid() for x in (basis * solution - wanted).entries()]
        worst = max(errors)
        emphasis = [(e * d / worst).mid() for e, d in zip(emphasis, errors, strict=True)]
    return [solution.entries()[: degree + 1], solution.entries()[degree + 1 :]]


def _table(name: str, meaning: str, target: Target, degree: int, ctype: str, *heads: arb) -> str:
    """Spell A and B, each after its constant term."""
    fits = _fit_with_logarithm(target, degree)
    plain, logarithmic = ([arb(emit.rounded(c, ctype)) for c in part] for part in fits)
    error = max(
        abs(float((evaluate(plain, p) - evaluate(logarithmic, p) * p.log() - y) / size))
        for p, y, size in target.sample(3 * target.samples + 1)
    )
    parts = ([head, *part] for head, part in zip(heads, (plain, logarithmic), strict=True))
    body = emit.braces(emit.literals(part, ctype) for part in parts)
    return (
        f"// {meaning} = A(p) - B(p) log p. On [0, 1], error 2^{math.log2(error):.1f}.\n"
        f"XS_TABLE {ctype} {name}[2][{degree + 2}] = {body};"
    )


def tables() -> Iterator[str]:
    # The constant terms are those of the limits at p = 0 (DLMF 19.12), and the rest is fitted.
    log4, half = arb(4).log(), arb(0.5)

    def first(p: arb) -> arb:
        return acb(1 - p).elliptic_k().real

    def second(p: arb) -> arb:
        return acb(1 - p).elliptic_e().real

    k = Target(lambda p: (first(p) - log4 + p.log() / 2) / p, 0, 1, lambda p: first(p) / p)
    e = Target(lambda p: (second(p) - 1) / p, 0, 1, lambda p: second(p) / p)
    for ctype, suffix, degree in (("float", "F32", 3), ("double", "F64", 9)):
        yield _table(f"FIRST_{suffix}", "K(1 - p)", k, degree, ctype, log4, half)
        yield _table(f"SECOND_{suffix}", "E(1 - p)", e, degree, ctype, arb(1), arb(0))
