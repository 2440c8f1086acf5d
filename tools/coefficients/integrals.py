"""Tables of the integrals. The headers of integrals/ derive the forms fitted here."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from flint import acb, arb

from . import emit
from .fit import Target, evaluate

FAR = 2
# Where the pieces of Ei start. The last has no end.
EXPI_STARTS = [FAR, 2.5, 3.125, 3.875, 4.75, 5.75, 7, 8.5, 10.5, 13, 16, 20, 25, 32, 42, 60]


def _auxiliary(z: arb) -> tuple[arb, arb]:
    """Return x f(x) and x^2 g(x) at z = 1 / x^2 (DLMF 6.2(iii))."""
    x = 1 / z.sqrt()
    (sine, cosine), rest = x.sin_cos(), x.si() - arb.pi() / 2
    return x * (x.ci() * sine - rest * cosine), -(x.ci() * cosine + rest * sine) / z


def _cosine_curve(z: arb) -> arb:
    return (z.sqrt().ci() - z.log() / 2 - arb.const_euler() + z / 4) / z**2


def _sici_tables() -> Iterator[str]:
    yield f"constexpr int SICI_FAR = {FAR};"
    sine = Target(lambda z: (z.sqrt().si() / z.sqrt() - 1) / z, 0, FAR**2, lambda z: 1 / z)
    cosine = Target(_cosine_curve, 0, FAR**2, lambda z: 0.5 / z**2)
    f = Target(lambda z: (1 - _auxiliary(z)[0]) / z, 0, FAR**-2, lambda z: 1 / z, middle=0.004)
    g = Target(lambda z: (1 - _auxiliary(z)[1]) / z, 0, FAR**-2, lambda z: z**-1.5, middle=0.004)
    for ctype, suffix, near, far in (("float", "F32", 3, 5), ("double", "F64", 7, 13)):
        yield emit.words(f"EULER_WORDS_{suffix}", arb.const_euler(), 2, ctype)
        yield emit.polynomial(f"SI_{suffix}", "(Si(x) / x - 1) / z, z = x^2.", sine, near, ctype)
        meaning = "(Ci(x) - log x - Euler's constant + z / 4) / z^2, z = x^2."
        yield emit.polynomial(f"CI_{suffix}", meaning, cosine, near, ctype)
        for name, target, power in (("f", f, "x"), ("g", g, "x^2")):
            meaning = f"(1 - {power} {name}(x)) / z, z = 1 / x^2."
            yield emit.rational(f"SICI_{name.upper()}_{suffix}", meaning, target, (far, far), ctype)


def _about_root(function: Callable[[arb], arb], guess: float, ctype: str) -> list[arb]:
    """Return the float nearest to a zero of Ei or Chi, and the value there."""
    x, step = arb(guess), arb(2) ** -100
    for _ in range(6):
        x = (x - function(x) * step / (function(x + step) - function(x))).mid()
    root = arb(emit.rounded(x, ctype))
    return [root, function(root)]


def _real_tables(ctype: str, suffix: str, degrees: dict[str, int]) -> Iterator[str]:
    def polynomial(name: str, meaning: str, target: Target) -> str:
        target = replace(target, samples=60)
        return emit.polynomial(f"{name}_{suffix}", meaning, target, degrees[name], ctype)

    def e1(x: arb) -> arb:
        return -(-x).ei()

    near = Target(lambda x: (e1(x) + x.log() + arb.const_euler() - x) / x**2, 0, 1)
    yield polynomial("EXP1", "(E1(x) + log x + Euler's constant - x) / x^2.", near)
    deficit = Target(
        lambda t: t + 1 - (-t).exp() / e1(t), 1, 760, lambda t: t + 0.7, middle=4, samples=100
    )
    meaning, sizes = "x + 1 - exp(-x) / E1(x).", (degrees["DEFICIT"], degrees["DEFICIT"] + 1)
    yield emit.rational(f"EXP1_DEFICIT_{suffix}", meaning, deficit, sizes, ctype)

    r, at_r = _about_root(arb.ei, 0.37, ctype)
    yield f"XS_TABLE {ctype} EXPI_ROOT_{suffix}[] = {emit.literals([r, at_r], ctype)};"
    rest = Target(lambda x: (x.ei() - at_r - (x / r).log()) / (x - r), 0, FAR)
    yield polynomial("EXPI", "(Ei(x) - Ei(r) - log(x / r)) / (x - r).", rest)
    ends = list(pairwise([*(1 / x for x in EXPI_STARTS), 1 / 720]))
    centres, pieces = emit.pieces_about(
        lambda u: (1 / u).ei() * (-1 / u).exp() / u - 1, ends, ctype
    )
    yield "// Each piece's first x, and the centre of its 1 / x.\n" + emit.rows(
        f"EXPI_PIECES_{suffix}", [EXPI_STARTS, centres], ctype
    )
    pieces = [replace(piece, scale=lambda _: arb(1)) for piece in pieces]
    meaning = "x exp(-x) Ei(x) - 1, in 1 / x less the centre."
    yield emit.piecewise(f"EXPI_EXCESS_{suffix}", meaning, pieces, degrees["EXCESS"], ctype)

    shi = Target(lambda z: (z.sqrt().shi() / z.sqrt() - 1) / z, 0, FAR**2, lambda z: 1 / z)
    yield polynomial("SHI", "(Shi(x) / x - 1) / z, z = x^2.", shi)
    c, at_c = _about_root(arb.chi, 0.52, ctype)
    yield f"XS_TABLE {ctype} CHI_ROOT_{suffix}[] = {emit.literals([c, at_c], ctype)};"
    chi = Target(lambda z: (z.sqrt().chi() - at_c - (z.sqrt() / c).log()) / (z - c * c), 0, FAR**2)
    yield polynomial("CHI", "(Chi(x) - Chi(r) - log(x / r)) / (z - r^2), z = x^2.", chi)

    yield emit.words(f"ZETA_2_WORDS_{suffix}", arb.pi() ** 2 / 6, 2, ctype)
    terms = _spence_series(60)
    spence = Target(lambda z: evaluate(terms, z), 0, 1.93, lambda z: 1 / z)
    yield polynomial("SPENCE", "(Li2(1 - exp(-u)) - u + u^2 / 4) / u^3, z = u^2.", spence)


def _spence_series(count: int) -> list[arb]:
    return [arb.bernoulli(2 * k) / arb.fac_ui(2 * k + 1) for k in range(1, count + 1)]


def _exp1_rule(step: arb, bits: int) -> str:
    """Spell the trapezoid rule in u for t = (1 + i) exp(u - exp(-u)) / 2, small weights first."""
    rows = []
    for k in range(-80, 80):
        u = k * step
        node = acb(0.5, 0.5) * (u - (-u).exp()).exp()
        weight = step * node * (1 + (-u).exp()) * (-node).exp()
        if abs(weight) > arb(2) ** -bits:
            rows.append((float(abs(weight)), [node.real, node.imag, weight.real, weight.imag]))
    return emit.braces(emit.literals(row) for _, row in sorted(rows, key=lambda row: row[0]))


def _complex_tables() -> Iterator[str]:
    def term(k: int) -> arb:
        return 1 / (k * arb.fac_ui(k))

    meaning = "(E1(z) + log z + Euler's constant) / z."
    yield emit.table("EXP1_TAYLOR", meaning, (term(k + 1) * (-1) ** k for k in range(22)))
    yield emit.table("SHI_TAYLOR", "Shi(z) / z in z^2.", map(term, range(1, 25, 2)))
    meaning = "(Chi(z) - log z - Euler's constant) / z^2 in z^2."
    yield emit.table("CHI_TAYLOR", meaning, map(term, range(2, 26, 2)))
    yield emit.table("SPENCE_TAYLOR", "The series that SPENCE_F64 fits.", _spence_series(28))
    for suffix, step, bits in (("F32", arb(7) / 32, 27), ("F64", arb(7) / 64, 56)):
        note = "// The parts of each node t, and of its weight with exp(-t)."
        yield f"{note}\nXS_TABLE double EXP1_RULE_{suffix}[][4] = {_exp1_rule(step, bits)};"


def tables() -> Iterator[str]:
    yield from _sici_tables()
    yield f"constexpr int EXPI_FAR = {FAR};"
    names = "EXP1", "DEFICIT", "EXPI", "EXCESS", "SHI", "CHI", "SPENCE"
    for ctype, suffix, degrees in (
        ("float", "F32", (5, 3, 7, 6, 3, 4, 2)),
        ("double", "F64", (11, 9, 14, 13, 7, 8, 7)),
    ):
        yield from _real_tables(ctype, suffix, dict(zip(names, degrees, strict=True)))
    slope = Target(lambda a: ((1 + a).rgamma() - 1) / a, -0.5, 1, lambda _: arb(1), samples=80)
    yield emit.wide_polynomial(
        "RECIPROCAL_GAMMA_SLOPE", "(1 / Gamma(1 + a) - 1) / a.", slope, 20, 2
    )
    yield from _complex_tables()
