"""Tables of the Bessel and Airy functions. Those of I0 and I1 are here."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from flint import arb

from . import bessel_airy, bessel_any_order, bessel_low_orders, emit
from .fit import Target

# The pieces are the halves of the binades of x + 1.
EDGES = [2 ** (k // 2) * (1 + k % 2 / 2) - 1 for k in range(17)]
FACTORED = 3


def _scaled(order: int, x: arb) -> arb:
    return x.bessel_i(order, scaled=True)


def _i0e_slope(x: arb) -> arb:
    return _scaled(1, x) - _scaled(0, x)


def _i1e_slope(x: arb) -> arb:
    return -_i0e_slope(x) - _scaled(1, x) / x


def _peak() -> arb:
    low, high = arb(1), arb(2)
    for _ in range(200):
        middle = ((low + high) / 2).mid()
        low, high = (middle, high) if _i1e_slope(middle) > 0 else (low, middle)
    return low


def _pieces(function: Callable[[arb], arb], root: arb | None) -> list[Target]:
    def value(x: arb) -> arb:
        return function(x) / (x - root if root is not None and x < FACTORED else 1)

    return [Target(lambda d, a=a: value(a + d), 0, b - a) for a, b in pairwise(EDGES)]


def _far(function: Callable[[arb], arb], power: float) -> Target:
    return Target(lambda u: function(1 / u) / u**power, 0, 1 / EDGES[-1])


def tables() -> Iterator[str]:
    peak = _peak()
    # Each function, its root, and the power of x that it falls as.
    functions = {
        "I0E": ("i0e", lambda x: _scaled(0, x), None, 0.5),
        "I1E": ("i1e", lambda x: _scaled(1, x), arb(0), 0.5),
        "I0E_SLOPE": ("i0e'", _i0e_slope, None, 1.5),
        "I1E_SLOPE": ("i1e'", _i1e_slope, peak, 1.5),
    }
    targets = {
        name: (label, power, _pieces(function, root), _far(function, power))
        for name, (label, function, root, power) in functions.items()
    }
    yield f"constexpr int BESSEL_FACTORED = {FACTORED}, BESSEL_FAR = {EDGES[-1]:.0f};"
    for suffix, ctype, degree, far_degree in (("F32", "float", 8, 2), ("F64", "double", 17, 5)):
        yield "// Where i1e is greatest.\n" + emit.words(f"I1E_PEAK_{suffix}", peak, 2, ctype)
        for name, (label, power, pieces, far) in targets.items():
            meaning = f"{label}(x), from the start of each piece."
            yield emit.piecewise(f"{name}_{suffix}", meaning, pieces, degree, ctype)
            meaning = f"{label}(x) x^{power}, in 1 / x."
            yield emit.polynomial(f"{name}_FAR_{suffix}", meaning, far, far_degree, ctype)
    for part in (bessel_low_orders, bessel_airy, bessel_any_order):
        yield from part.tables()
