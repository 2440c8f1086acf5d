"""Spell numbers and fits as C++."""

import math
import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from flint import arb

from .fit import Target, fit

PRECISION = 512  # bits, in which the generators work
BIG_BITS = 192


def rounded(value: arb, ctype: str) -> float:
    return float(np.float32(float(value))) if ctype == "float" else float(value)


def literal(value: arb | float, ctype: str = "double") -> str:
    text = re.sub(r"\.?0*p", "p", rounded(arb(value), ctype).hex())
    return text + "f" if ctype == "float" else text


def braces(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def literals(values: Iterable[arb | float], ctype: str = "double") -> str:
    return braces(literal(value, ctype) for value in values)


def table(name: str, meaning: str, values: Iterable[arb | float]) -> str:
    return f"// {meaning}\nXS_TABLE double {name}[] = {literals(values)};"


def low_part(value: arb) -> float:
    return float(value - float(value))


def words(name: str, value: arb, count: int, ctype: str) -> str:
    """Spell an array whose sum is the value, each word being the nearest to what is left."""
    parts: list[float] = []
    for _ in range(count):
        parts.append(rounded(value - sum(map(arb, parts)), ctype))
    return f"XS_TABLE {ctype} {name}[] = {literals(parts, ctype)};"


def big(value: arb) -> str:
    """Spell a `Big`."""
    mantissa, exponent = (int(part) for part in value.mid().man_exp())
    length = abs(mantissa).bit_length()
    limbs = (abs(mantissa) << BIG_BITS) >> length
    words = [f"{(limbs >> shift) % 2**64:#x}u" for shift in range(0, BIG_BITS, 64)]
    return braces([*words, str(exponent + length), str(mantissa < 0).lower()])


def constant_body(value: arb) -> str:
    return braces([literal(value), literal(low_part(value)), big(value)])


def constant(name: str, value: arb) -> str:
    return f"XS_TABLE Constant {name} = {constant_body(value)};"


def _fit_note(target: Target, error: float) -> str:
    return f"On [{target.low:.4g}, {target.high:.4g}], error 2^{math.log2(error):.1f}."


def polynomial(
    name: str, meaning: str, target: Target, degree: int, ctype: str, before: Sequence[arb] = ()
) -> str:
    """Spell a fit, after any lower coefficients that are given."""
    values = [arb(rounded(c, ctype)) for c in fit(target, degree)[0]]
    note = _fit_note(target, target.error(values, [arb(1)]))
    body = literals([*before, *values], ctype)
    return f"// {meaning}\n// {note}\nXS_TABLE {ctype} {name}[] = {body};"


def piecewise(name: str, meaning: str, pieces: Sequence[Target], degree: int, ctype: str) -> str:
    """Spell a table for `piecewise` of math/polynomial.h."""
    fits = [[arb(rounded(c, ctype)) for c in fit(piece, degree)[0]] for piece in pieces]
    error = max(piece.error(values, [arb(1)]) for piece, values in zip(pieces, fits, strict=True))
    rows = braces(literals(row, ctype) for row in zip(*fits, strict=True))
    return (
        f"// {meaning}\n// Error 2^{math.log2(error):.1f}.\n"
        f"XS_TABLE Pieces<{ctype}, {degree + 1}> {name} = {{{rows}}};"
    )


def rows(name: str, values: Iterable[Iterable[arb | float]], ctype: str) -> str:
    """Spell rows of 16 for `lookup`."""
    body = braces(literals(row, ctype) for row in values)
    return f"alignas(64) XS_TABLE {ctype} {name}[][16] = {body};"


def pieces_about(
    function: Callable[[arb], arb], ends: Sequence[Sequence[float]], ctype: str
) -> tuple[list[float], list[Target]]:
    """Return the centre of each interval, and the function there of the distance from it."""
    centres = [rounded(arb((a + b) / 2), ctype) for a, b in ends]
    return centres, [
        Target(lambda t, c=c: function(t + c), min(pair) - c, max(pair) - c, samples=32)  # type: ignore[misc]
        for c, pair in zip(centres, ends, strict=True)
    ]


def wide_polynomial(
    name: str, meaning: str, target: Target, degree: int, head: int, ctype: str = "double"
) -> str:
    """Spell a polynomial whose first `head` coefficients are double-words."""
    exact = fit(target, degree)[0]
    lows = [rounded(c - rounded(c, ctype), ctype) for c in exact[:head]]
    values = [arb(rounded(c, ctype)) + (lows[k] if k < head else 0) for k, c in enumerate(exact)]
    kind = f"WidePolynomial<{degree + 1}, {head}{', float' * (ctype == 'float')}>"
    note = _fit_note(target, target.error(values, [arb(1)]))
    return (
        f"// {meaning}\n// {note}\nXS_TABLE {kind} {name} = "
        f"{braces([literals(exact, ctype), literals(lows, ctype)])};"
    )


def rational_body(target: Target, degrees: Sequence[int], ctype: str) -> tuple[str, str]:
    """Return a `Rational`'s initialiser and the note on its fit."""
    above, below = ([arb(rounded(c, ctype)) for c in part] for part in fit(target, *degrees))
    if min(below) <= 0:
        raise ValueError("the denominator can cancel; try other degrees")
    body = braces([literals(above, ctype), literals(below, ctype)])
    return body, _fit_note(target, target.error(above, below))


def rational(name: str, meaning: str, target: Target, degrees: Sequence[int], ctype: str) -> str:
    body, note = rational_body(target, degrees, ctype)
    kind = f"Rational<{ctype}, {degrees[0] + 1}, {degrees[1] + 1}>"
    return f"// {meaning}\n// {note}\nXS_TABLE {kind} {name} = {body};"


def header(folder: str, tables: Iterable[str]) -> str:
    body = "\n\n".join(tables)
    namespace = "XS_NAMESPACE" if folder == "math" else f"XS_NAMESPACE::{folder}"
    return f"""\
// Generated by tools/coefficients/{folder}.py. Fit errors include the coefficients' rounding.
#pragma once
#include "math/polynomial.h"
#include "number/constant.h"

namespace {namespace} {{

{body}

}}  // namespace {namespace}
"""
