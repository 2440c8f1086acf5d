"""The exponential, and the circular and hyperbolic functions."""

import math

from .._core.typing import Array, ArrayLike
from .._dispatch import Function, elementwise
from .._rules import with_partials
from .algebraic import square

_DEGREE = math.pi / 180


def _exp2_rule(_: int, x: Array) -> Array:
    """In halves, since 2^x overflows before its slope does."""
    root = exp2(0.5 * x)
    return math.log(2) * root * root


def _cotdg_rule(_: int, x: Array) -> Array:
    """The square alone would overflow before the slope does."""
    cotangent = cotdg(x)
    return -_DEGREE - _DEGREE * cotangent * cotangent


_exp = elementwise("exp", "x", derivative=lambda _, x: exp(x))
# expm1(x) + 1 would cancel for negative x.
_expm1 = elementwise("expm1", "x", derivative=lambda _, x: exp(x))
# (exp(x) - exprel(x)) / x would cancel beside 0.
_exprel = with_partials("exprel", "x")
_sin = elementwise("sin", "x", derivative=lambda _, x: cos(x))
_cos = elementwise("cos", "x", derivative=lambda _, x: -sin(x))
_sinh = elementwise("sinh", "x", derivative=lambda _, x: cosh(x))
_cosh = elementwise("cosh", "x", derivative=lambda _, x: sinh(x))

# tan' = sec^2, and tan'' = 2 tan sec^2.
_tan = elementwise("tan", "x", derivative=lambda _, x: _tan_slope(x, None))
_tan_slope: Function = elementwise(
    "tan", "x", kernel="tan_slope", derivative=lambda _, x: 2 * tan(x) * _tan_slope(x, None)
)
# tanh' = sech^2, and tanh'' = -2 tanh sech^2.
_tanh = elementwise("tanh", "x", derivative=lambda _, x: _tanh_slope(x, None))
_tanh_slope: Function = elementwise(
    "tanh", "x", kernel="tanh_slope", derivative=lambda _, x: -2 * tanh(x) * _tanh_slope(x, None)
)
_exp2 = elementwise("exp2", "x", derivative=_exp2_rule)
_exp10 = elementwise("exp10", "x", derivative=lambda _, x: math.log(10) * exp10(x))
_cosm1 = elementwise("cosm1", "x", derivative=lambda _, x: -sin(x))
# (cos(pi x) - sinc(x)) / x would cancel beside 0.
_sinc = with_partials("sinc", "x")
_radian = elementwise("radian", "d", "m", "s", derivative=lambda k, *_: _DEGREE / 60**k)
_sindg = elementwise("sindg", "x", derivative=lambda _, x: _DEGREE * cosdg(x))
_cosdg = elementwise("cosdg", "x", derivative=lambda _, x: -_DEGREE * sindg(x))
_tandg = elementwise("tandg", "x", derivative=lambda _, x: _DEGREE * (1 + square(tandg(x))))
_cotdg = elementwise("cotdg", "x", derivative=_cotdg_rule)


def exp(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the exponential of a real or complex `x`.

    ``exp(x + i y) = e**x * (cos(y) + i sin(y))``

    Parameters
    ----------
    x : array or scalar
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    They are those of the array API standard and of C99.

    A part overflows only if its true value does: ``exp(710 + 1.5j)`` has a finite real part.

    Notes
    -----
    Write x = k log 2 + r, with k an integer and |r| <= log(2) / 2. Then exp(x) is 2^k times a
    polynomial in r. A complex result multiplies that by the cosine and sine of the imaginary part,
    in double-word arithmetic of the array's own precision.

    Derivatives
    -----------
    `exp`, to any order.

    References
    ----------
    - DLMF 4.2 (definition), https://dlmf.nist.gov/4.2
    - Python array API standard, ``exp``, https://data-apis.org/array-api/latest/
    - ISO/IEC 9899:1999 (C99), Annex G, for complex special values.
    - Dekker (1971), "A floating-point technique for extending the available precision", Numerische
      Mathematik 18, 224-242, for double-word arithmetic.

    Examples
    --------
    >>> complex(exp(1e22j))
    (0.523214785395139-0.8522008497671888j)
    """
    return _exp(x, out)


def expm1(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the exponential less 1, accurately near its zeros. The parameters are those of `exp`.

    ``expm1(x) = exp(x) - 1``

    Special values
    --------------
    They are those of the array API standard and of C99.

    Notes
    -----
    It splits x into k log 2 + r as `exp` does, and subtracts the 1 from 2^k before adding the rest
    of the polynomial in r. A complex result is formed in double-word arithmetic, so it stays
    accurate near its zeros.

    Derivatives
    -----------
    `exp`, to any order.

    References
    ----------
    - DLMF 4.2 (the exponential), https://dlmf.nist.gov/4.2
    - Python array API standard, ``expm1``, https://data-apis.org/array-api/latest/

    Examples
    --------
    >>> complex(expm1(1e-20 + 1e-20j))
    (1e-20+1e-20j)
    """
    return _expm1(x, out)


def exprel(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the relative exponential of a real `x`. The parameters are those of `exp`.

    ``exprel(x) = (exp(x) - 1) / x``

    Special values
    --------------
    It is 1 at 0, 0 at -inf and inf at inf. It overflows only where its true value does, which is at
    a larger x than for `exp`.

    Notes
    -----
    It is `expm1` divided by `x`. Where `expm1` would overflow, the division is done before the
    final scaling by a power of two.

    Derivatives
    -----------
    They exist to order 4. The derivative of order n is the integral of ``t**n * exp(x * t)`` from 0
    to 1. It comes from a series for ``abs(x) < n`` and from a recurrence elsewhere, so it does not
    cancel.

    References
    ----------
    - SciPy documentation, ``scipy.special.exprel``.
    - DLMF 4.2 (the exponential), https://dlmf.nist.gov/4.2

    Examples
    --------
    >>> exprel([0, 1e-10, -1e10]).tolist()
    [1.0, 1.00000000005, 1e-10]
    """
    return _exprel(x, out)


def sin(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the sine of an angle in radians, of any size. The parameters are those of `exp`.

    ``sin(x) = (exp(i x) - exp(-i x)) / (2 i)``

    Special values
    --------------
    Complex special values follow from sin z = -i sinh(iz).

    Notes
    -----
    Write x = k pi/2 + r, with k an integer and |r| <= pi/4. Then the sine is a polynomial in r.
    Every angle is reduced exactly, up to the largest float. Up to 2^40 (2^15 in single precision),
    the reduction holds pi/2 as the sum of three floats. Beyond that it takes Payne and Hanek's
    method, which is scalar code and costs tens of nanoseconds an element. A complex argument goes
    through `sinh`.

    Derivatives
    -----------
    `cos`, to any order.

    References
    ----------
    - DLMF 4.14 (definition), https://dlmf.nist.gov/4.14
    - DLMF 4.21 (real and imaginary parts), https://dlmf.nist.gov/4.21
    - Payne and Hanek (1983), "Radian reduction for trigonometric functions", ACM SIGNUM Newsletter
      18(1), 19-24.

    Examples
    --------
    >>> sin([1.0, 1e22])
    array([ 0.84147098, -0.85220085])
    """
    return _sin(x, out)


def cos(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the cosine of an angle in radians, of any size. The parameters are those of `exp`.

    ``cos(x) = (exp(i x) + exp(-i x)) / 2``

    Special values
    --------------
    Complex special values follow from cos z = cosh(iz).

    Notes
    -----
    The angle is reduced exactly, as in `sin`, and a polynomial gives the result. A complex argument
    goes through `cosh`.

    Derivatives
    -----------
    ``-sin(x)``, to any order.

    References
    ----------
    - DLMF 4.14 (definition), https://dlmf.nist.gov/4.14
    - DLMF 4.21 (real and imaginary parts), https://dlmf.nist.gov/4.21
    - Payne and Hanek (1983), "Radian reduction for trigonometric functions", ACM SIGNUM Newsletter
      18(1), 19-24.

    Examples
    --------
    >>> cos([0.0, 1e22])
    array([1.        , 0.52321479])
    """
    return _cos(x, out)


def tan(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the tangent of an angle in radians, of any size. The parameters are those of `exp`.

    ``tan(x) = sin(x) / cos(x)``

    Special values
    --------------
    Complex special values follow from tan z = -i tanh(iz).

    Notes
    -----
    The angle is reduced exactly, as in `sin`, and its sine is divided by its cosine. A complex
    argument goes through `tanh`.

    Derivatives
    -----------
    ``1 / cos(x)**2``, computed by a dedicated kernel. Derivatives of every order exist.

    References
    ----------
    - DLMF 4.14 (definition), https://dlmf.nist.gov/4.14
    - DLMF 4.21 (real and imaginary parts), https://dlmf.nist.gov/4.21
    - Payne and Hanek (1983), "Radian reduction for trigonometric functions", ACM SIGNUM Newsletter
      18(1), 19-24.

    Examples
    --------
    >>> complex(tan(800j))
    1j
    """
    return _tan(x, out)


def sinh(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the hyperbolic sine. The parameters are those of `exp`.

    ``sinh(x) = (exp(x) - exp(-x)) / 2``

    Special values
    --------------
    They are those of the array API standard and of C99. Beside a NaN part, those leave the sign of
    a zero or an infinity open, and NumPy's may differ.

    Notes
    -----
    A real result needs only one exponential, that of |x|. A complex one is sinh(x + iy) = sinh x
    cos y + i cosh x sin y, in double-word arithmetic. A part overflows only if its true value does.

    Derivatives
    -----------
    `cosh`, to any order.

    References
    ----------
    - DLMF 4.28 (definition), https://dlmf.nist.gov/4.28
    - DLMF 4.35 (real and imaginary parts), https://dlmf.nist.gov/4.35
    - Python array API standard, ``sinh``, https://data-apis.org/array-api/latest/
    - ISO/IEC 9899:1999 (C99), Annex G, for complex special values.

    Examples
    --------
    >>> sinh([1e-20, 710.0])
    array([1.00000000e-020, 1.11699738e+308])
    """
    return _sinh(x, out)


def cosh(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the hyperbolic cosine. The parameters are those of `exp`.

    ``cosh(x) = (exp(x) + exp(-x)) / 2``

    Special values
    --------------
    They are those of the array API standard and of C99. Beside a NaN part, those leave the sign of
    a zero or an infinity open, and NumPy's may differ.

    Notes
    -----
    A real result needs only one exponential, that of |x|. A complex one is cosh(x + iy) = cosh x
    cos y + i sinh x sin y, in double-word arithmetic. A part overflows only if its true value does.

    Derivatives
    -----------
    `sinh`, to any order.

    References
    ----------
    - DLMF 4.28 (definition), https://dlmf.nist.gov/4.28
    - DLMF 4.35 (real and imaginary parts), https://dlmf.nist.gov/4.35
    - Python array API standard, ``cosh``, https://data-apis.org/array-api/latest/
    - ISO/IEC 9899:1999 (C99), Annex G, for complex special values.

    Examples
    --------
    >>> cosh([0.0, 1.0])
    array([1.        , 1.54308063])
    """
    return _cosh(x, out)


def tanh(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the hyperbolic tangent. The parameters are those of `exp`.

    ``tanh(x) = sinh(x) / cosh(x)``

    Special values
    --------------
    They are those of the array API standard, which differs from C99 in one. For a finite y > 0,
    ``tanh(complex(inf, y))`` is ``1 + 0j``, where C99 and NumPy give the zero the sign of
    ``sin(2 * y)``. The same goes for its mirror images, and for `tan` at an infinite imaginary
    part.

    Notes
    -----
    A real argument needs only one `expm1` and a division. For a complex one, let q = exp(-2|x|) and
    D = (1 - q)^2 + 4q cos^2 y. Then tanh(|x| + iy) is (1 - q^2 + 4iq sin y cos y) / D. Nothing
    overflows, and D is a sum of positive terms, so it does not cancel near the poles.

    Derivatives
    -----------
    ``1 / cosh(x)**2``, computed by a dedicated kernel, since 1 - tanh^2 would cancel. Derivatives
    of every order exist.

    References
    ----------
    - DLMF 4.28 (definition), https://dlmf.nist.gov/4.28
    - DLMF 4.35 (real and imaginary parts), https://dlmf.nist.gov/4.35
    - Python array API standard, ``tanh``, https://data-apis.org/array-api/latest/
    - ISO/IEC 9899:1999 (C99), Annex G, for complex special values.

    Examples
    --------
    >>> complex(tanh(800 + 1j))
    (1+0j)
    """
    return _tanh(x, out)


def exp2(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Raise 2 to the power `x`.

    ``exp2(x) = 2**x``

    Parameters
    ----------
    x : array or scalar
        Real. For a complex power, use ``pow(2, z)``.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    x is split into a multiple of 1/16, whose power comes from a table, and a rest, whose power is a
    polynomial (Tang, 1991).

    Derivatives
    -----------
    ``log(2) * exp2(x)``, to any order.

    Accuracy
    --------
    It is exact at whole numbers.

    References
    ----------
    - DLMF 4.2 (powers), https://dlmf.nist.gov/4.2
    - Tang (1991), "Table-lookup algorithms for elementary functions and their error analysis", 10th
      IEEE Symposium on Computer Arithmetic, 232-236.

    Examples
    --------
    >>> exp2([-1, 0.5, 10]).tolist()
    [0.5, 1.4142135623730951, 1024.0]
    """
    return _exp2(x, out)


def exp10(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Raise 10 to the power `x`.

    ``exp10(x) = 10**x``

    Parameters
    ----------
    x : array or scalar
        Real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    It is `exp2` of x log2(10), a product that is kept in two words.

    Derivatives
    -----------
    ``log(10) * exp10(x)``, to any order.

    Accuracy
    --------
    A power of ten that the dtype can hold is exact.

    References
    ----------
    - DLMF 4.2 (powers), https://dlmf.nist.gov/4.2
    - Tang (1991), "Table-lookup algorithms for elementary functions and their error analysis", 10th
      IEEE Symposium on Computer Arithmetic, 232-236.

    Examples
    --------
    >>> exp10([-1, 22]).tolist()
    [0.1, 1e+22]
    """
    return _exp10(x, out)


def cosm1(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the cosine less 1, accurately where the cosine is near 1.

    ``cosm1(x) = cos(x) - 1``

    Parameters
    ----------
    x : array or scalar
        Real, in radians.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    The cosine is computed in two words, which keep the digits of its distance from 1 beside every
    multiple of 2 pi.

    Derivatives
    -----------
    ``-sin(x)``, to any order.

    References
    ----------
    - DLMF 4.14 (circular functions), https://dlmf.nist.gov/4.14

    Examples
    --------
    >>> print(f"{cosm1(1e-10):.6e}")
    -5.000000e-21
    """
    return _cosm1(x, out)


def sinc(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the normalised sinc function.

    ``sinc(x) = sin(pi * x) / (pi * x)``
    ``sinc(0) = 1``

    Parameters
    ----------
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    The nearest integer is subtracted from x before it is multiplied by pi. So the result is exactly
    0 at the other integers, and accurate beside them.

    Derivatives
    -----------
    To order 32, from the recurrence that differentiating ``x * sinc(x)`` gives. It runs downward
    near 0, where the textbook formula cancels.

    Accuracy
    --------
    The derivatives oscillate. For |x| > 1, the error of the one of order n is measured in ULP of
    its amplitude, pi^(n-1) / |x|, where that is larger than the result.

    References
    ----------
    - DLMF 4.14 (circular functions), https://dlmf.nist.gov/4.14

    Examples
    --------
    >>> sinc([0, 0.5, 1]).round(8).tolist()
    [1.0, 0.63661977, 0.0]
    """
    return _sinc(x, out)


def radian(d: ArrayLike, m: ArrayLike, s: ArrayLike, /, out: Array | None = None) -> Array:
    """Convert an angle in degrees, minutes and seconds to radians.

    ``radian(d, m, s) = (d + m / 60 + s / 3600) * pi / 180``

    Parameters
    ----------
    d, m, s : array or scalar
        Real. Each part has its own sign.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    The seconds are summed in two words, and in 192 bits if parts of opposite signs cancel even
    those.

    Derivatives
    -----------
    The constants pi / 180, pi / 10800 and pi / 648000.

    References
    ----------
    - DLMF 4.14 (circular functions), https://dlmf.nist.gov/4.14

    Examples
    --------
    >>> float(radian(179, 59, 60))
    3.141592653589793
    """
    return _radian(d, m, s, out)


def sindg(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the sine of an angle in degrees.

    ``sindg(x) = sin(x * pi / 180)``

    Parameters
    ----------
    x : array or scalar
        Real, in degrees.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    Whole right angles are subtracted exactly, however large x is, and only the rest is converted to
    radians. So multiples of 90 give exact results.

    Derivatives
    -----------
    ``pi / 180 * cosdg(x)``, to any order.

    References
    ----------
    - DLMF 4.14 (circular functions), https://dlmf.nist.gov/4.14

    Examples
    --------
    >>> sindg([30, 90, 180]).tolist()
    [0.5, 1.0, 0.0]
    """
    return _sindg(x, out)


def cosdg(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the cosine of an angle in degrees.

    ``cosdg(x) = cos(x * pi / 180)``

    Parameters
    ----------
    x : array or scalar
        Real, in degrees.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    The angle is reduced exactly, as in `sindg`.

    Derivatives
    -----------
    ``-pi / 180 * sindg(x)``, to any order.

    References
    ----------
    - DLMF 4.14 (circular functions), https://dlmf.nist.gov/4.14

    Examples
    --------
    >>> cosdg([60, 90, 180]).tolist()
    [0.5, 0.0, -1.0]
    """
    return _cosdg(x, out)


def tandg(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the tangent of an angle in degrees.

    ``tandg(x) = tan(x * pi / 180)``

    Parameters
    ----------
    x : array or scalar
        Real, in degrees.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    Every pole gives +inf.

    Notes
    -----
    It is the quotient of `sindg` and `cosdg`, taken before either is rounded.

    Derivatives
    -----------
    ``pi / 180 * (1 + tandg(x)**2)``, to any order.

    References
    ----------
    - DLMF 4.14 (circular functions), https://dlmf.nist.gov/4.14

    Examples
    --------
    >>> tandg([45, 90, 180]).tolist()
    [1.0, inf, 0.0]
    """
    return _tandg(x, out)


def cotdg(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the cotangent of an angle in degrees.

    ``cotdg(x) = 1 / tan(x * pi / 180)``

    Parameters
    ----------
    x : array or scalar
        Real, in degrees.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    Every pole gives +inf.

    Notes
    -----
    It is the quotient of `cosdg` and `sindg`, taken before either is rounded.

    Derivatives
    -----------
    ``-pi / 180 * (1 + cotdg(x)**2)``, to any order.

    References
    ----------
    - DLMF 4.14 (circular functions), https://dlmf.nist.gov/4.14

    Examples
    --------
    >>> cotdg([45, 90, 180]).tolist()
    [1.0, 0.0, inf]
    """
    return _cotdg(x, out)
