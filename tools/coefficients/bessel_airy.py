"""Tables of the Airy functions. bessel/airy.h and bessel/complex_airy.h describe the forms."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from flint import acb, arb, ctx

from . import emit
from .fit import Target

EDGES = [2 ** (k // 2) * (1 + k % 2 / 2) - 1 for k in range(9)]
OUTER = 2
EXPANSION_TERMS = 34
TURNS_SHIFT, TURNS_DIGITS = 13, 85


def expansion(count: int) -> tuple[list[arb], list[arb]]:
    """Return the coefficients u_k and v_k of DLMF 9.7.2."""
    u = [arb(1)]
    for k in range(1, count):
        u.append(u[-1] * (6 * k - 5) * (6 * k - 3) * (6 * k - 1) / (216 * k * (2 * k - 1)))
    return u, [c * (6 * k + 1) / (1 - 6 * k) for k, c in enumerate(u)]


def _pair(which: int, centre: float, offset: arb) -> acb:
    """Return Ai + i Bi or its derivative, in the form that the piece has."""
    x = centre + offset
    ai, bi = x.airy()[which % 2 :: 2]
    zeta = 2 * abs(x) ** 1.5 / 3 if abs(centre) > OUTER else arb(0)
    return acb(ai, bi) * acb(0, zeta).exp() if centre < 0 else acb(ai * zeta.exp(), bi / zeta.exp())


def _piece(which: int, centre: float, half_width: float) -> Target:
    pair = partial(_pair, which, centre)
    scale = (lambda d: abs(pair(d))) if centre < 0 else None
    return Target(
        lambda d: pair(d).imag if which > 1 else pair(d).real,
        -half_width,
        half_width,
        scale,
        samples=48,
    )


def _turns_squared() -> list[int]:
    last = TURNS_DIGITS - 1
    with ctx.workprec(2048):
        number = (arb(2) ** (2 * TURNS_SHIFT + 20 * last) / (3 * arb.pi()) ** 2).floor()
    return [(int(number.unique_fmpz()) >> 20 * k) % 2**20 for k in range(last, -1, -1)]


def tables() -> Iterator[str]:
    ai, slope, _, _ = arb(0).airy()
    yield emit.constant("AI_AT_ZERO", ai)
    yield emit.constant("AI_SLOPE_AT_ZERO", slope)
    yield emit.constant("ROOT_THREE", arb(3).sqrt())
    yield emit.constant("AIRY_AMPLITUDE", 1 / (2 * arb.pi().sqrt()))
    yield f"constexpr int AIRY_TURNS_SHIFT = {TURNS_SHIFT};"
    meaning = "The digits of 4^AIRY_TURNS_SHIFT / (9 pi^2), in base 2^20."
    yield emit.table("AIRY_TURNS_SQUARED", meaning, _turns_squared())
    parts = [[c[2::2], c[1::2]] for c in expansion(EXPANSION_TERMS + 1)]
    body = emit.braces(emit.braces(map(emit.literals, part)) for part in parts)
    yield (
        "// For the function and its slope: the even terms from the second, and the odd ones.\n"
        f"XS_TABLE double AIRY_EXPANSIONS[2][2][{EXPANSION_TERMS // 2}] = {body};"
    )
    spans = [(sign * (a + b) / 2, (b - a) / 2) for sign in (1, -1) for a, b in pairwise(EDGES)]
    names = "AI", "AI_SLOPE", "BI", "BI_SLOPE"
    targets = {name: [_piece(which, *span) for span in spans] for which, name in enumerate(names)}
    for suffix, ctype, degree in (("F32", "float", 8), ("F64", "double", 17)):
        yield emit.words(f"TWO_THIRDS_WORDS_{suffix}", arb(2) / 3, 2, ctype)
        centres = emit.literals([centre for centre, _ in spans], ctype)
        yield f"alignas(64) XS_TABLE {ctype} AIRY_CENTRES_{suffix}[] = {centres};"
        for name, pieces in targets.items():
            yield emit.piecewise(f"{name}_{suffix}", "About each centre.", pieces, degree, ctype)
