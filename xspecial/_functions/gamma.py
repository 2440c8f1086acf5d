"""The derivatives of log-gamma, and the zeta functions."""

from typing import Any, overload

from .._dispatch import elementwise
from .._typing import Array, ArrayLike
from .rules import JET_DEGREE, next_order, partials

_digamma = elementwise("digamma", "x", derivative=lambda _, x: trigamma(x))
_trigamma = elementwise("trigamma", "x", derivative=lambda _, x: polygamma(2, x))
_polygamma = elementwise(
    "polygamma", "n", "x", derivative=lambda _, n, x: polygamma(next_order(n), x)
)
_hurwitz_zeta = elementwise(
    "zeta",
    "s",
    "q",
    derivative=partials("zeta", "s", "q", highest=JET_DEGREE, counted=lambda orders: orders[0]),
)
_riemann_zeta = elementwise(
    "zeta",
    "s",
    kernel="riemann_zeta",
    derivative=partials("zeta", "s", kernel="riemann_zeta", highest=JET_DEGREE),
)

_ABSENT: Any = object()


def digamma(x: ArrayLike, *, out: Array | None = None) -> Array:
    """Compute the digamma function, the logarithmic derivative of gamma.

    Parameters
    ----------
    x : array or scalar
        Real or complex. Integers become the library's default float.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Of the library, device and floating dtype of `x`. It is ``-inf`` at +0, ``inf`` at -0, and
        NaN at the negative integers.

    Special values
    --------------
    A complex `x` on the real axis gives the real result, with the zero imaginary part of `x`, or
    NaN in both parts. At a complex infinity it follows the logarithm, except that -inf + iy gives
    NaN for finite y.

    Notes
    -----
    For x > 0, a logarithm and one rational function, arranged about the zero at 1.46 so that
    nothing cancels. A negative x reflects, with the cotangent in extended precision. Complex
    arguments, and those beside a negative root, take the general method of `polygamma`.

    Derivatives
    -----------
    `trigamma`, and so on to any order.

    Examples
    --------
    >>> float(digamma(1))
    -0.5772156649015329
    """
    return _digamma(x, out)


psi = digamma


def trigamma(x: ArrayLike, *, out: Array | None = None) -> Array:
    """Compute the trigamma function, ``polygamma(1, x)``.

    Parameters
    ----------
    x : array or scalar
        Real or complex. Integers become the library's default float.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Of the library, device and floating dtype of `x`. It is ``inf`` at every pole.

    Notes
    -----
    For x > 0, one rational function over a compensated square. Other arguments are treated as in
    `polygamma`, whose special values it has too.

    Derivatives
    -----------
    ``polygamma(2, x)``, and so on to any order.

    Examples
    --------
    >>> float(trigamma(0.5))
    4.934802200544679
    """
    return _trigamma(x, out)


@overload
def polygamma(n: ArrayLike, x: ArrayLike, *, out: Array | None = None) -> Array: ...
@overload
def polygamma(x: ArrayLike, *, n: ArrayLike = 0, out: Array | None = None) -> Array: ...
def polygamma(
    first: ArrayLike = _ABSENT,
    second: ArrayLike = _ABSENT,
    /,
    *,
    n: ArrayLike = _ABSENT,
    x: ArrayLike = _ABSENT,
    out: Array | None = None,
) -> Array:
    """Compute the n-th derivative of digamma.

    Call it as ``polygamma(n, x)``, ``polygamma(x, n=n)``, or ``polygamma(x)`` for order 0.

    Parameters
    ----------
    n : int or integer array
        The order, which broadcasts with `x` and never widens its dtype. A negative element gives
        NaN.
    x : array or scalar
        Real or complex. Integers become the library's default float.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Of the operands' library and device, and the floating dtype of `x`. Odd orders are ``inf``
        at every pole; even orders behave there as `digamma` does.

    Raises
    ------
    ValueError
        If `n` is a negative or fractional scalar.
    TypeError
        If `n` is a floating-point array.

    Special values
    --------------
    `n` runs from 0 to 2^63 - 1. A scalar such as 2.0 is taken as 2. Past that range, a scalar
    raises and an element gives NaN. A result that fits the dtype is finite, however large n! is:
    ``polygamma(200, 100.0)`` is about -9.1e-28. Complex arguments on the real axis behave as in
    `digamma`. At a complex infinity the positive orders are 0, except that -inf + iy gives NaN for
    finite y.

    Notes
    -----
    - Orders 1 to 8, x > 0: one rational function per order, over a compensated power.
    - The same orders, x < 0: reflection, with the cotangent in extended precision.
    - Orders 9 to 32, x > 0: the short sum of `zeta`.
    - Other orders and complex arguments: Euler-Maclaurin summation, scaled by a logarithm. The
      left half-plane reflects, by sums over the poles near the real axis and by a Fourier series
      away from it.
    - Beside a zero, above order 1024, and at the ends of the float64 range: that general method
      again in 192-bit arithmetic, which keeps the error relative at the real and the complex zeros.
      It is scalar code, and takes from about ten microseconds to a few milliseconds an element.
      Where the terms shrink slowly, at high orders beside the imaginary axis, a quadrature ends
      its sum.

    Derivatives
    -----------
    ``polygamma(n + 1, x)``, to any order.

    Examples
    --------
    >>> polygamma(2, [1.0, -10.3]).round(2)
    array([-2.4 , 68.83])
    """
    if n is _ABSENT and x is _ABSENT and first is not _ABSENT:
        return _polygamma(0, first, out) if second is _ABSENT else _polygamma(first, second, out)
    if second is _ABSENT:
        if x is _ABSENT and first is not _ABSENT:
            return _polygamma(n, first, out)
        if x is not _ABSENT and first is _ABSENT:
            return _polygamma(0 if n is _ABSENT else n, x, out)
        if x is not _ABSENT and n is _ABSENT:
            return _polygamma(first, x, out)
    raise TypeError("polygamma: call it as polygamma(n, x), polygamma(x, n=n) or polygamma(x)")


def zeta(s: ArrayLike, q: ArrayLike | None = None, *, out: Array | None = None) -> Array:
    """Compute Hurwitz's zeta function, the sum of ``(q + k) ** -s`` over k >= 0, or Riemann's.

    Parameters
    ----------
    s : array or scalar
        Real. With `q` it must be above 1, or the result is NaN; without, it may be anything.
    q : array or scalar, optional
        Real. It may be negative where `s` is an integer. Leave it out for Riemann's function.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Of the operands' library, device and promoted floating dtype. It is ``inf`` where `s` is 1
        or `q` is zero or a negative integer.

    Special values
    --------------
    ``zeta(s, q)`` is NaN for q = -inf, and for a q < 0 that is not a pole unless s is an integer.
    At s = inf it is inf, 1 or 0, as q is below, at or above 1. ``zeta(s)`` is 0 at the negative
    even integers.

    Notes
    -----
    Hurwitz's function is an Euler-Maclaurin sum, which for s <= 33 and q > 0 has at most seven
    powers (four in single precision), each from tables. Integer s from 2 to 9 take the rational
    functions of `polygamma`. Riemann's is one rational function for s > 0, and the functional
    equation below. What cancels or leaves the range is redone in 192-bit arithmetic.

    Derivatives
    -----------
    In q, ``-s * zeta(s + 1, q)``, to any order. In s, the sum differentiated term by term, to order
    4; that is NaN for q < 0. Each is one kernel call, since rounding s + 1 can cost over a hundred
    ULP.

    Examples
    --------
    >>> float(zeta(2)), float(zeta(3, 0.5))
    (1.6449340668482264, 8.41439832211716)
    """
    return _riemann_zeta(s, out) if q is None else _hurwitz_zeta(s, q, out)
