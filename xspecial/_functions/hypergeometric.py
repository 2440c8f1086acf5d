"""The hypergeometric functions 0F1, 1F1 and 2F1, and Tricomi's U."""

from .._core.typing import Array, ArrayLike
from .._rules import with_partials

_hyp0f1 = with_partials("hyp0f1", "v", "z")
_hyp1f1 = with_partials("hyp1f1", "a", "b", "x")
_hyp2f1 = with_partials("hyp2f1", "a", "b", "c", "z")
_hyperu = with_partials("hyperu", "a", "b", "x")
_log_hyp1f1 = with_partials("log_hyp1f1", "a", "b", "x")


def hyp0f1(v: ArrayLike, z: ArrayLike, out: Array | None = None) -> Array:
    """Compute the confluent hypergeometric limit function 0F1.

    ``hyp0f1(v, z) = sum of z**n / (poch(v, n) * n!) over n >= 0``

    `v` is real, and `z` real or complex. With ``|v| <= 100`` every `z` has an answer. Beyond that,
    a result is within its bound or NaN.

    Special values
    --------------
    It is NaN at the poles, where `v` is 0 or a negative integer.

    Notes
    -----
    The series, or for a large `z` Hankel's expansion of a Bessel function. Each measures its own
    error, and gives way to a slower method if that is too large. See `docs/hypergeometric.md`.

    Derivatives
    -----------
    Any order in z, and of each of those the first in v.

    References
    ----------
    - DLMF 16.2 (the series), https://dlmf.nist.gov/16.2
    - DLMF 10.39 (Bessel functions as 0F1), https://dlmf.nist.gov/10.39

    Examples
    --------
    >>> f"{hyp0f1(1.5, -25):.12g}"  # sin(10) / 10
    '-0.0544021110889'
    """
    return _hyp0f1(v, z, out)


def hyp1f1(a: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute Kummer's confluent hypergeometric function, 1F1 or M.

    ``hyp1f1(a, b, x) = sum of poch(a, n) * x**n / (poch(b, n) * n!) over n >= 0``

    `a` and `b` are real, and `x` real or complex. With parameters up to 100 in size every `x` has
    an answer, and so do polynomials up to degree 1000. Beyond that, a result is within its bound or
    NaN.

    Special values
    --------------
    If `a` is 0 or a negative integer, the series ends with ``n = -a``. If `b` is one and the series
    has not ended by ``n = -b``, the result is infinite.

    Notes
    -----
    The series, or for a large `x` the asymptotic expansion. Each measures its own error, and gives
    way to a slower method if that is too large. See `docs/hypergeometric.md`.

    Derivatives
    -----------
    Any order in x, and of each of those the first in a or b.

    References
    ----------
    - DLMF 13.2 (definitions), https://dlmf.nist.gov/13.2
    - DLMF 13.7 (large arguments), https://dlmf.nist.gov/13.7

    Examples
    --------
    >>> f"{hyp1f1(0.01, 150, -4):.12g}"
    '0.999736838977'
    """
    return _hyp1f1(a, b, x, out)


def hyp2f1(
    a: ArrayLike, b: ArrayLike, c: ArrayLike, z: ArrayLike, out: Array | None = None
) -> Array:
    """Compute Gauss's hypergeometric function 2F1.

    ``hyp2f1(a, b, c, z) = sum of poch(a, n) * poch(b, n) * z**n / (poch(c, n) * n!) over n >= 0``

    The sum is continued to the whole plane, with a cut along the real axis from 1 to infinity. On
    the cut, the sign of a zero imaginary part chooses the side.

    The parameters are real, and `z` real or complex. With parameters up to 100 in size every `z`
    has an answer, and so do polynomials up to degree 1000. Beyond that, a result is within its
    bound or NaN.

    Special values
    --------------
    If `a` or `b` is 0 or a negative integer, the series ends there. If `c` is one and the series
    has not ended by ``n = -c``, the result is infinite, except that it is 1 at ``z = 0``.

    A real ``z > 1`` gives infinity, as in SciPy, unless the function is rational and so has no cut.
    Pass a complex `z` for the value there.

    Notes
    -----
    A series in whichever of six variables is small, or Taylor steps along the differential
    equation. Each measures its own error, and gives way to a slower method if that is too large.
    See `docs/hypergeometric.md`.

    Derivatives
    -----------
    Any order in z, and of each of those the first in a, b or c.

    References
    ----------
    - DLMF 15.2 (definitions), https://dlmf.nist.gov/15.2
    - DLMF 15.8 (transformations of the variable), https://dlmf.nist.gov/15.8
    - López and Temme (2013), "New series expansions of the Gauss hypergeometric function", Advances
      in Computational Mathematics 39, 349-365.

    Examples
    --------
    >>> f"{hyp2f1(100, 100, 300, -0.5):.12g}"
    '3.95042591454e-07'
    """
    return _hyp2f1(a, b, c, z, out)


def hyperu(a: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute Tricomi's confluent hypergeometric function U.

    ``hyperu(a, b, x) = the solution of x * w'' + (b - x) * w' == a * w``

    It is the solution that goes as ``x**-a`` at infinity. All three operands are real. With
    parameters up to 100 in size every ``x >= 0`` has an answer. Beyond that, a result is within its
    bound or NaN.

    Special values
    --------------
    At ``x = 0`` it is the limit, which for ``b >= 1`` is infinite unless the function is a
    polynomial. A negative `x` gives NaN, unless the function is rational.

    Notes
    -----
    The asymptotic series for a large `x`, two of Kummer's functions for a small one, and between
    them a recurrence in `a`. Each measures its own error, and gives way to a slower method if that
    is too large. See `docs/hypergeometric.md`.

    Derivatives
    -----------
    Any order in x, and of each of those the first in a or b.

    References
    ----------
    - DLMF 13.2 (definitions), https://dlmf.nist.gov/13.2
    - DLMF 13.29 (methods), https://dlmf.nist.gov/13.29

    Examples
    --------
    >>> f"{hyperu(1, 1, 2):.12g}"  # exp(2) * exp1(2)
    '0.361328616888'
    """
    return _hyperu(a, b, x, out)


def log_hyp1f1(a: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the logarithm of `hyp1f1`, without overflow, and accurately beside x = 0.

    ``log_hyp1f1(a, b, x) = log(hyp1f1(a, b, x))``

    It is NaN unless ``a > 0`` and ``b > 0``, and where `hyp1f1` is negative, which takes ``a > b``
    and ``x < 0``. With parameters up to 100 every real `x` has an answer. Beyond that, a result is
    within its bound or NaN.

    For ``a < b`` it is the cumulant generating function of the beta distribution of shapes `a` and
    ``b - a``. With ``a = 0.5`` it normalises Watson's distribution on the sphere.

    Notes
    -----
    The methods of `hyp1f1`, which keep a separate exponent. See `docs/hypergeometric.md`.

    Derivatives
    -----------
    To order 8 in x, and the first in each parameter. Those from order 3 on have zeros. Their error
    is in ULP of at least ``abs(second derivative)**(order / 2)``.

    References
    ----------
    - DLMF 13.4 (integral representations), https://dlmf.nist.gov/13.4

    Examples
    --------
    >>> f"{log_hyp1f1(0.5, 1.5, 1e4):.12g}"
    '9990.09656245'
    """
    return _log_hyp1f1(a, b, x, out)
