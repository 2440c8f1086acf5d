"""Tables of the modified Bessel functions. bessel/modified.h defines the variables."""

from collections.abc import Callable, Iterator

from flint import arb

from . import emit
from .fit import Target

NEAR, FAR_CENTRE = 4, 12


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


def _far(function: Callable[[arb], arb]) -> Target:
    return Target(lambda u: function(NEAR + (FAR_CENTRE - NEAR) * (1 + u) / (1 - u)), -1, 1)


def tables() -> Iterator[str]:
    peak, half = _peak(), NEAR / 2
    yield f"constexpr int BESSEL_NEAR = {NEAR}, BESSEL_FAR_CENTRE = {FAR_CENTRE};"
    fits = {
        "I0_NEAR": (
            "(I0(x) - 1) / z, z = x^2.",
            Target(lambda z: (z.sqrt().bessel_i(0) - 1) / z, 0, NEAR**2),
            (6, 10),
        ),
        "I1_NEAR": (
            "(2 I1(x) / x - 1) / z.",
            Target(lambda z: (2 * z.sqrt().bessel_i(1) / z.sqrt() - 1) / z, 0, NEAR**2),
            (5, 10),
        ),
        "I0_FAR": ("i0e(x) sqrt(x), in u.", _far(lambda x: _scaled(0, x) * x.sqrt()), (11, 32)),
        "I1_FAR": ("i1e(x) sqrt(x), in u.", _far(lambda x: _scaled(1, x) * x.sqrt()), (11, 32)),
        "I0E_SLOPE_NEAR": (
            "i0e'(x) exp(x), in x - 2.",
            Target(lambda t: _i0e_slope(t + half) * (t + half).exp(), -half, half),
            (10, 18),
        ),
        "I1E_SLOPE_NEAR": (
            "i1e'(x) exp(x) / (x - peak), in x - 2.",
            Target(
                lambda t: _i1e_slope(t + half) * (t + half).exp() / (t + half - peak), -half, half
            ),
            (10, 18),
        ),
        "I0E_SLOPE_FAR": (
            "i0e'(x) x^(3/2), in u.",
            _far(lambda x: _i0e_slope(x) * x**1.5),
            (13, 35),
        ),
        "I1E_SLOPE_FAR": (
            "i1e'(x) x^(3/2), in u.",
            _far(lambda x: _i1e_slope(x) * x**1.5),
            (13, 35),
        ),
    }
    for k, (suffix, ctype) in enumerate((("F32", "float"), ("F64", "double"))):
        yield "// Where i1e is greatest.\n" + emit.words(f"I1E_PEAK_{suffix}", peak, 2, ctype)
        for name, (meaning, target, degrees) in fits.items():
            yield emit.polynomial(f"{name}_{suffix}", meaning, target, degrees[k], ctype)
