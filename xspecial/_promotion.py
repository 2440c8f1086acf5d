"""The one table of type promotion.

It is the array API standard's. Where the standard is silent, `Rules` carries the array library's
choice. A dtype is its name, and a weak Python scalar is its Python type.
"""

from functools import cache, reduce
from typing import NamedTuple, TypeAlias

Operand: TypeAlias = str | type

BOOL, INTEGER, REAL, COMPLEX = range(4)


class DType(NamedTuple):
    kind: int
    bits: int  # of one part, for complex
    signed: bool = True


DTYPES = {
    "bool": DType(BOOL, 8, signed=False),
    **{f"int{bits}": DType(INTEGER, bits) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": DType(INTEGER, bits, signed=False) for bits in (8, 16, 32, 64)},
    "bfloat16": DType(REAL, 16),
    **{f"float{bits}": DType(REAL, bits) for bits in (16, 32, 64)},
    **{f"complex{2 * bits}": DType(COMPLEX, bits) for bits in (32, 64)},
}
_WEAK_KINDS: dict[type, int] = {bool: BOOL, int: INTEGER, float: REAL, complex: COMPLEX}


class Rules(NamedTuple):
    """An array library's choices. The defaults are NumPy 2's."""

    default_integer: str = "int64"
    default_float: str = "float64"
    # Whether a float grows until it can hold the integer beside it.
    integers_widen_floats: bool = True


NUMPY = Rules()


def kind_of(operand: Operand) -> int:
    return DTYPES[operand].kind if isinstance(operand, str) else _WEAK_KINDS[operand]


def _floating(kind: int, bits: int) -> str:
    return f"float{bits}" if kind == REAL else f"complex{2 * max(bits, 32)}"


def _promote_integers(a: str, b: str, rules: Rules) -> str:
    if DTYPES[a].signed == DTYPES[b].signed:
        return a if DTYPES[a].bits >= DTYPES[b].bits else b
    bits = max(d.bits if d.signed else 2 * d.bits for d in (DTYPES[a], DTYPES[b]))
    return f"int{bits}" if bits <= 64 else rules.default_float


def _promote(a: str, b: str, rules: Rules) -> str:
    """Promote two dtypes, of which `a` is of no lower kind."""
    high, low = DTYPES[a], DTYPES[b]
    if a == b or low.kind == BOOL:
        return a
    if high.kind == INTEGER:
        return _promote_integers(a, b, rules)
    if low.kind == INTEGER:
        needed = min(2 * low.bits, 64) if rules.integers_widen_floats else 0
        return a if high.bits >= needed else _floating(high.kind, needed)
    # Two different 16-bit floats meet in float32.
    return _floating(high.kind, max(high.bits, low.bits, 32))


@cache
def result_type(operands: tuple[Operand, ...], rules: Rules = NUMPY) -> str:
    """Return the dtype that the operands have in common."""
    strong = sorted((x for x in operands if isinstance(x, str)), key=kind_of, reverse=True)
    common = reduce(lambda a, b: _promote(a, b, rules), strong or ["bool"])
    kind = max(map(kind_of, operands))
    if kind <= kind_of(common):
        return common
    if kind == INTEGER:
        return rules.default_integer
    precision = common if kind_of(common) == REAL else rules.default_float
    return _floating(kind, DTYPES[precision].bits)


def can_cast(source: str, target: str, rules: Rules = NUMPY) -> bool:
    """Return whether promotion can take `source` to `target`."""
    return result_type((source, target), rules) == target
