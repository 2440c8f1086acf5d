"""Products, quotients, roots, signs, and the parts and modulus of a complex number."""

from typing import Any

from .._autodiff.algebra import ZERO, Wirtinger
from .._core.arrays import is_complex
from .._core.typing import Array, ArrayLike
from .._dispatch import elementwise
from .._rules import Partials, with_partials


def _direction_rule(_: int, z: Any) -> Wirtinger:
    """s = z / |z| has ds/dz = 1 / 2|z| and ds/dconj(z) = -s^2 / 2|z|, and both are 0 at 0."""
    if not is_complex(z):
        return ZERO
    size = abs(z)
    nonzero = _direction(size, None)
    half = divide(0.5 * nonzero, size + (1 - nonzero))
    return Wirtinger(half, multiply(-half, square(_direction(z, None))))


def _softsign_rule(_: int, z: Any) -> Any:
    """With u = 1 / (1 + |z|): df/dz = (u + u^2) / 2 and df/dconj(z) = -u f z / 2|z|."""
    if not is_complex(z):
        return square(reciprocal(1 + abs(z)))
    u = divide(0.5, 0.5 + abs(multiply(0.5, z)))  # |z| itself can overflow
    return Wirtinger(
        0.5 * (u + square(u)), multiply(-0.5 * u, multiply(softsign(z), _direction(z, None)))
    )


_quotient_rule = Partials("divide", "x1", "x2")

_multiply = elementwise(
    "multiply", "x1", "x2", derivative=lambda k, *factors: factors[1 - k], sparse_as="product"
)
# For rules: a product in which a zero outweighs an infinity.
vanishing_product = elementwise(
    "multiply",
    "x1",
    "x2",
    kernel="vanishing_product_step",
    derivative=lambda k, *factors: factors[1 - k],
)
_divide = elementwise("divide", "x1", "x2", derivative=_quotient_rule, sparse_as="quotient")
_square = elementwise("square", "x", derivative=lambda _, x: multiply(2, x))
_reciprocal = elementwise("reciprocal", "x", derivative=lambda _, x: _quotient_rule(1, 1, x))
_sqrt = elementwise("sqrt", "x", derivative=lambda _, x: multiply(0.5, rsqrt(x)))
_rsqrt = elementwise("rsqrt", "x", derivative=lambda _, x: divide(multiply(-0.5, rsqrt(x)), x))
_direction = elementwise("abs", "x", kernel="abs_slope", derivative=_direction_rule)
# d|z| = Re(conj(dz) z / |z|)
_abs = elementwise("abs", "x", derivative=lambda _, x: Wirtinger(None, _direction(x, None)))
_conj = elementwise("conj", "x", derivative=lambda *_: Wirtinger(None, 1))
_real = elementwise("real", "x", derivative=lambda *_: 1)
# Im dz = Re(-i dz)
_imag = elementwise("imag", "x", derivative=lambda _, x: -1j if is_complex(x) else ZERO)
_floor = elementwise("floor", "x", derivative=lambda *_: ZERO)
_ceil = elementwise("ceil", "x", derivative=lambda *_: ZERO)
_round = elementwise("round", "x", derivative=lambda *_: ZERO)
_cbrt = elementwise("cbrt", "x", derivative=lambda _, x: divide(1 / 3, square(cbrt(x))))
_copysign = with_partials("copysign", "x1", "x2")
# A rule that runs as a chain has these for its operators.
elementwise("add", "x1", "x2", kernel="sum_step")
elementwise("negative", "x", kernel="negative_step")
_softsign = elementwise("softsign", "x", derivative=_softsign_rule)


def multiply(x1: ArrayLike, x2: ArrayLike, /, out: Array | None = None) -> Array:
    """Multiply `x1` by `x2`.

    ``multiply(a + i b, c + i d) = (a * c - b * d) + i (a * d + b * c)``

    Integers wrap around on overflow. A complex product overflows only if its true value does, and
    an infinity times anything but 0 is an infinity.

    Special values
    --------------
    Bools count as int8. Infinities follow C99's Annex G, in which a value with an infinite part is
    an infinity even if the other part is NaN. An infinity times 0 is NaN. A factor with one zero
    part acts as a real or imaginary number, so (inf + i) 2 is inf + 2i.

    Notes
    -----
    A real product is the IEEE operation. A complex one is the formula above with no fused
    multiply-add, so it commutes and z conj(z) is real. Operands of extreme size are scaled by
    powers of two.

    Derivatives
    -----------
    The other factor, to any order.

    Accuracy
    --------
    If one part of a complex result is much smaller than the other, it can have fewer correct
    digits.

    References
    ----------
    - DLMF 1.9 (complex arithmetic), https://dlmf.nist.gov/1.9
    - Python array API standard, ``multiply``, https://data-apis.org/array-api/latest/
    - ISO/IEC 9899:1999 (C99), Annex G, for complex special values.

    Examples
    --------
    >>> multiply([1 + 2j, 3j], 2 - 1j)
    array([4.+3.j, 3.+6.j])
    """
    return _multiply(x1, x2, out)


def divide(x1: ArrayLike, x2: ArrayLike, /, out: Array | None = None) -> Array:
    """Divide `x1` by `x2`.

    ``divide(x1, x2) = x1 / x2 = x1 * conj(x2) / abs(x2)**2``

    Integers become floats. No intermediate value of a complex quotient overflows or underflows.

    Special values
    --------------
    Infinities follow C99's Annex G. An infinity over a finite value is an infinity, as is anything
    but 0 or NaN over 0. A finite value over an infinity is 0. 0 / 0 and an infinity over an
    infinity are NaN. A divisor with one zero part acts as a real or imaginary number, so (1 + 0i)
    / 0 is inf + 0i.

    Notes
    -----
    A real quotient is the IEEE operation. A complex one is the formula above in double-word
    arithmetic, so z / z is 1. Operands of extreme size are scaled by powers of two.

    Derivatives
    -----------
    ``1 / x2`` and ``-x1 / x2**2``, to any order.

    Accuracy
    --------
    If one part of a complex result is much smaller than the other, it can have fewer correct
    digits.

    References
    ----------
    - DLMF 1.9 (complex arithmetic), https://dlmf.nist.gov/1.9
    - Python array API standard, ``divide``, https://data-apis.org/array-api/latest/
    - ISO/IEC 9899:1999 (C99), Annex G, for complex special values.
    - Dekker (1971), "A floating-point technique for extending the available precision", Numerische
      Mathematik 18, 224-242, for double-word arithmetic.

    Examples
    --------
    >>> complex(divide(1e308 + 1e308j, 1e308 - 1e308j))
    1j
    """
    return _divide(x1, x2, out)


def square(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Multiply `x` by itself.

    ``square(x) = x * x``

    Notes
    -----
    It uses the method of `multiply`, and treats integers and infinities in the same way.

    Derivatives
    -----------
    2x, to any order.

    References
    ----------
    - Python array API standard, ``square``, https://data-apis.org/array-api/latest/
    - ISO/IEC 9899:1999 (C99), Annex G, for complex special values.

    Examples
    --------
    >>> square([3, -4])
    array([ 9, 16])
    """
    return _square(x, out)


def reciprocal(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the reciprocal.

    ``reciprocal(x) = 1 / x = conj(x) / abs(x)**2``

    Integers become floats, unlike in NumPy.

    Special values
    --------------
    The real and imaginary parts have the signs of those of conj(x), even where they are zero.

    Notes
    -----
    A real result is the IEEE quotient. A complex one is conj(x) / |x|^2, scaled by a power of two
    where that would overflow or underflow.

    Derivatives
    -----------
    ``-1 / x**2``, to any order.

    References
    ----------
    - DLMF 1.9 (complex arithmetic), https://dlmf.nist.gov/1.9
    - Python array API standard, ``reciprocal``, https://data-apis.org/array-api/latest/

    Examples
    --------
    >>> reciprocal([2, 1 + 1j])
    array([0.5-0.j , 0.5-0.5j])
    """
    return _reciprocal(x, out)


def sqrt(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the principal square root.

    ``sqrt(x) = the y with y * y == x and real(y) >= 0``

    A negative real `x` gives NaN. For a complex `x` the negative real axis is a branch cut, on
    which the sign of the zero imaginary part chooses the side.

    Special values
    --------------
    ``sqrt(conj(x))`` is ``conj(sqrt(x))``. An infinite imaginary part gives an infinity in both
    parts, even if the real part is NaN.

    Notes
    -----
    A real root is the IEEE operation. For z = x + iy, let t = sqrt((|z| + |x|) / 2). The two parts
    of the root have the sizes t and |y| / (2t), so nothing cancels.

    Derivatives
    -----------
    ``rsqrt(x) / 2``, to any order.

    References
    ----------
    - DLMF 4.2 (principal powers), https://dlmf.nist.gov/4.2
    - Python array API standard, ``sqrt``, https://data-apis.org/array-api/latest/
    - ISO/IEC 9899:1999 (C99), Annex G, for complex special values.

    Examples
    --------
    >>> sqrt([3 + 4j, complex(-4, -0.0)])
    array([2.+1.j, 0.-2.j])
    """
    return _sqrt(x, out)


def rsqrt(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the reciprocal of the square root, with the branch cut of `sqrt`.

    ``rsqrt(x) = 1 / sqrt(x)``

    Special values
    --------------
    ``rsqrt(conj(x))`` is ``conj(rsqrt(x))``. A negative real gives NaN, and any complex infinity
    gives 0.

    Notes
    -----
    A real result is an IEEE square root followed by an IEEE division. A complex one is conj(sqrt
    z) / |z|.

    Derivatives
    -----------
    ``-rsqrt(x) / (2 * x)``, to any order.

    References
    ----------
    - DLMF 4.2 (principal powers), https://dlmf.nist.gov/4.2
    - PyTorch documentation, ``torch.rsqrt``.

    Examples
    --------
    >>> rsqrt([4, 0])
    array([0.5, inf])
    """
    return _rsqrt(x, out)


def abs(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the absolute value, which for a complex number is real.

    ``abs(x + i y) = sqrt(x**2 + y**2)``

    The most negative integer of a dtype wraps to itself. The gradient at 0 is 0.

    Special values
    --------------
    Bools count as int8. An infinite part gives inf, even if the other part is NaN.

    Notes
    -----
    A real number has its sign bit cleared. A complex one takes the formula above, scaled where the
    squares would overflow or underflow.

    Derivatives
    -----------
    With s = z / |z|, df/dz is conj(s) / 2 and df/dconj(z) is s / 2. Any order exists, and each is 0
    at 0. A second derivative can be NaN where 1 / |z| overflows.

    References
    ----------
    - DLMF 1.9 (the modulus), https://dlmf.nist.gov/1.9
    - Python array API standard, ``abs``, https://data-apis.org/array-api/latest/

    Examples
    --------
    >>> abs([3 - 4j, 1e300j])
    array([5.e+000, 1.e+300])
    """
    return _abs(x, out)


def conj(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the complex conjugate, as a new array.

    ``conj(x + i y) = x - i y``

    Integers keep their dtype, and bools count as int8.

    Notes
    -----
    A copy, with the sign bit of the imaginary part flipped.

    Derivatives
    -----------
    df/dz is 0 and df/dconj(z) is 1.

    References
    ----------
    - DLMF 1.9 (complex numbers), https://dlmf.nist.gov/1.9
    - Python array API standard, ``conj``, https://data-apis.org/array-api/latest/

    Examples
    --------
    >>> conj([1 + 2j])
    array([1.-2.j])
    """
    return _conj(x, out)


def real(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Return the real part, as a new array.

    ``real(x + i y) = x``

    Integers keep their dtype, and bools count as int8.

    Notes
    -----
    The result is a copy. NumPy and PyTorch return a view, so the benchmark times a copy of their
    view.

    Derivatives
    -----------
    df/dz and df/dconj(z) are both 1/2.

    References
    ----------
    - DLMF 1.9 (complex numbers), https://dlmf.nist.gov/1.9
    - Python array API standard, ``real``, https://data-apis.org/array-api/latest/

    Examples
    --------
    >>> real([1 + 2j])
    array([1.])
    """
    return _real(x, out)


def imag(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Return the imaginary part, as a new array. That of a real number is 0.

    ``imag(x + i y) = y``

    Integers keep their dtype, and bools count as int8.

    Notes
    -----
    The result is a copy. NumPy and PyTorch return a view, so the benchmark times a copy of their
    view.

    Derivatives
    -----------
    df/dz is -i/2 and df/dconj(z) is i/2.

    References
    ----------
    - DLMF 1.9 (complex numbers), https://dlmf.nist.gov/1.9
    - Python array API standard, ``imag``, https://data-apis.org/array-api/latest/

    Examples
    --------
    >>> imag([1 + 2j])
    array([2.])
    """
    return _imag(x, out)


def floor(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Round down to an integer. The dtype is kept, and the gradient is 0.

    ``floor(x) = the greatest integer n with n <= x``
    ``floor(x + i y) = floor(x) + i floor(y)``

    Notes
    -----
    The real and imaginary parts are rounded separately, by the IEEE operation. Integers are copied,
    and bools count as int8.

    Derivatives
    -----------
    0, even for an infinite or NaN tangent.

    References
    ----------
    - Python array API standard, ``floor``, https://data-apis.org/array-api/latest/
    - IEEE 754-2019, Standard for Floating-Point Arithmetic.

    Examples
    --------
    >>> floor([1.5 - 0.5j])
    array([1.-1.j])
    """
    return _floor(x, out)


def ceil(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Round up to an integer. The dtype is kept, and the gradient is 0.

    ``ceil(x) = the least integer n with n >= x``
    ``ceil(x + i y) = ceil(x) + i ceil(y)``

    Notes
    -----
    The real and imaginary parts are rounded separately, by the IEEE operation. Integers are copied,
    and bools count as int8.

    Derivatives
    -----------
    0, even for an infinite or NaN tangent.

    References
    ----------
    - Python array API standard, ``ceil``, https://data-apis.org/array-api/latest/
    - IEEE 754-2019, Standard for Floating-Point Arithmetic.

    Examples
    --------
    >>> ceil([1.5 - 0.5j])
    array([2.-0.j])
    """
    return _ceil(x, out)


def softsign(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the softsign function, a smooth form of the sign.

    ``softsign(x) = x / (1 + abs(x))``

    For a complex `x`, `abs` is the modulus, so the function is not holomorphic.

    Special values
    --------------
    At infinity it is its limit, z / |z|.

    Notes
    -----
    It evaluates the formula directly, with the method of `abs` for the modulus.

    Derivatives
    -----------
    With s = z / |z| and u = 1 / (1 + |z|), df/dz is (u + u^2) / 2 and df/dconj(z) is
    ``-u * s * softsign(z) / 2``. For a real argument the slope is computed as u^2. Derivatives of
    every order exist.

    The error of a complex derivative is relative to u, the slope along a circle about the origin.
    For large z that is far greater than u^2, the slope along a ray from the origin.

    References
    ----------
    - PyTorch documentation, ``torch.nn.Softsign``.

    Examples
    --------
    >>> softsign([3, -1, 3j])
    array([ 0.75+0.j  , -0.5 +0.j  ,  0.  +0.75j])
    """
    return _softsign(x, out)


def copysign(x1: ArrayLike, x2: ArrayLike, /, out: Array | None = None) -> Array:
    """Give `x1` the sign of `x2`.

    ``copysign(x1, x2) = -abs(x1) if the sign bit of x2 is set, and otherwise abs(x1)``

    Zeros and NaNs have a sign bit too, so an `x2` of -0.0 counts as negative.

    Parameters
    ----------
    x1, x2 : array or scalar
        Integer or real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Of the promoted dtype. Integers stay integers, unlike in NumPy, and wrap as `abs` does.

    Special values
    --------------
    In int8, ``copysign(-128, 1)`` is -128. Two bools give int8, and complex operands raise
    `TypeError`.

    Notes
    -----
    A float's sign bit is replaced. An integer is negated where the signs differ.

    Derivatives
    -----------
    +1 or -1 in `x1`, but 0 at ``x1 == 0``; 0 in `x2`. Derivatives of every order exist.

    References
    ----------
    - Python array API standard, ``copysign``, https://data-apis.org/array-api/latest/
    - IEEE 754-2019, Standard for Floating-Point Arithmetic.

    Examples
    --------
    >>> copysign([1, 2, 3], [-1])
    array([-1, -2, -3])
    """
    return _copysign(x1, x2, out)


def cbrt(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the real cube root.

    ``cbrt(x) = the real y with y**3 == x``

    Parameters
    ----------
    x : array or scalar
        Real, of either sign.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    A polynomial gives a first guess from the fraction of x, and Newton's method improves it without
    dividing.

    Derivatives
    -----------
    ``1 / (3 * cbrt(x)**2)``, to any order.

    Accuracy
    --------
    The root of a cube is exact.

    References
    ----------
    - DLMF 4.2 (powers), https://dlmf.nist.gov/4.2
    - DLMF 3.8 (Newton's method), https://dlmf.nist.gov/3.8

    Examples
    --------
    >>> cbrt([-8, 27, 0.125]).tolist()
    [-2.0, 3.0, 0.5]
    """
    return _cbrt(x, out)


def round(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Round to the nearest integer, and a tie to the even one. The dtype is kept.

    ``round(x) = the integer nearest to x``
    ``round(x + i y) = round(x) + i round(y)``

    ``from xspecial import *`` leaves this function out, so that it does not hide Python's own. It
    takes no number of decimals.

    Notes
    -----
    The real and imaginary parts are rounded separately, by the IEEE operation. Integers are copied,
    and bools count as int8.

    Derivatives
    -----------
    0, even for an infinite or NaN tangent.

    References
    ----------
    - Python array API standard, ``round``, https://data-apis.org/array-api/latest/
    - IEEE 754-2019, Standard for Floating-Point Arithmetic.

    Examples
    --------
    >>> import xspecial
    >>> xspecial.round([0.5, 1.5, -2.6])
    array([ 0.,  2., -3.])
    """
    return _round(x, out)
