"""The regularised incomplete gamma functions, their logarithms and their inverses."""

from ..._core.typing import Array, ArrayLike
from ..._rules import quantile_function, with_partials

# Each derivative is one kernel call. docs/incomplete_gamma.md has the formulas.
_gammainc = with_partials("gammainc", "a", "x")
_gammaincc = with_partials("gammaincc", "a", "x")
_log_gammainc = with_partials("log_gammainc", "a", "x")
_log_gammaincc = with_partials("log_gammaincc", "a", "x")
_gammaincinv = quantile_function("gammaincinv", "a", "y", of=_gammainc)
_gammainccinv = quantile_function("gammainccinv", "a", "y", of=_gammaincc)


def gammainc(a: ArrayLike, x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the regularised lower incomplete gamma function, P(a, x).

    ``gammainc(a, x) = integral of t**(a - 1) * exp(-t) dt from 0 to x, over gamma(a)``

    Parameters
    ----------
    a, x : array or scalar
        Real. A negative value gives NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is 0 for x = 0 < a, and for a = inf with x finite. It is 1 for a = 0 < x, and for x = inf
    with a finite. Both 0, or both inf, give NaN.

    Notes
    -----
    It computes one of the tails P and Q = 1 - P directly, always one that is below 3/4, and the
    other as 1 minus that. The tail comes from a power series or one of two continued fractions, or
    from Temme's uniform expansion if a is large and x is near it. `docs/incomplete_gamma.md` has
    the regions.

    Derivatives
    -----------
    They exist to any order in x, and up to second order in a, mixed ones included. The first in x
    is the density of the gamma distribution. Those in a come from running the function's own method
    on numbers that carry derivatives.

    References
    ----------
    - DLMF 8.2 (definition), https://dlmf.nist.gov/8.2
    - DLMF 8.7 (power series), https://dlmf.nist.gov/8.7
    - DLMF 8.9 (continued fractions), https://dlmf.nist.gov/8.9
    - DLMF 8.12 (uniform expansion), https://dlmf.nist.gov/8.12
    - Temme (1979), "The asymptotic expansion of the incomplete gamma functions", SIAM Journal on
      Mathematical Analysis 10(4), 757-766.

    Examples
    --------
    >>> gammainc([1, 1e6], [1, 995000])
    array([6.32120559e-01, 2.74958036e-07])
    """
    return _gammainc(a, x, out)


def gammaincc(a: ArrayLike, x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the regularised upper incomplete gamma function, Q(a, x) = 1 - P(a, x).

    ``gammaincc(a, x) = integral of t**(a - 1) * exp(-t) dt from x to inf, over gamma(a)``

    The parameters are those of `gammainc`.

    Special values
    --------------
    They are 1 minus those of `gammainc`.

    Notes
    -----
    It uses the method of `gammainc`, which computes Q directly wherever it is small; see
    `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    The negatives of those of `gammainc`: to any order in x, and up to second order in a.

    References
    ----------
    - DLMF 8.2 (definition), https://dlmf.nist.gov/8.2
    - DLMF 8.7 (power series), https://dlmf.nist.gov/8.7
    - DLMF 8.9 (continued fractions), https://dlmf.nist.gov/8.9
    - DLMF 8.12 (uniform expansion), https://dlmf.nist.gov/8.12
    - Temme (1979), "The asymptotic expansion of the incomplete gamma functions", SIAM Journal on
      Mathematical Analysis 10(4), 757-766.

    Examples
    --------
    >>> gammaincc([1, 1e-12], 0.5)
    array([6.06530660e-01, 5.59773595e-13])
    """
    return _gammaincc(a, x, out)


def log_gammainc(a: ArrayLike, x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the logarithm of `gammainc`, accurately even where that rounds to 0 or 1.

    ``log_gammainc(a, x) = log(gammainc(a, x))``

    The parameters are those of `gammainc`.

    Notes
    -----
    The method of `gammainc` gives the logarithm of the smaller of P and Q directly, so it cannot
    underflow. With T that smaller tail, the logarithm of the other is ``log1p(-T)``. See
    `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    They exist in both arguments, to a total order of 2. They are not formed by dividing by the
    tail, so they hold where it underflows.

    References
    ----------
    - DLMF 8.2 (definition), https://dlmf.nist.gov/8.2
    - DLMF 8.9 (continued fractions), https://dlmf.nist.gov/8.9
    - DLMF 8.12 (uniform expansion), https://dlmf.nist.gov/8.12

    Examples
    --------
    >>> log_gammainc([1000, 1], [1, 40])
    array([-5.91312718e+03, -4.24835426e-18])
    """
    return _log_gammainc(a, x, out)


def log_gammaincc(a: ArrayLike, x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the logarithm of `gammaincc`, accurately even where that rounds to 0 or 1.

    ``log_gammaincc(a, x) = log(gammaincc(a, x))``

    The parameters are those of `gammainc`.

    Notes
    -----
    The method of `gammainc` gives the logarithm of the smaller of P and Q directly, so it cannot
    underflow. With T that smaller tail, the logarithm of the other is ``log1p(-T)``. See
    `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    They exist in both arguments, to a total order of 2. They are not formed by dividing by the
    tail, so they hold where it underflows.

    References
    ----------
    - DLMF 8.2 (definition), https://dlmf.nist.gov/8.2
    - DLMF 8.9 (continued fractions), https://dlmf.nist.gov/8.9
    - DLMF 8.12 (uniform expansion), https://dlmf.nist.gov/8.12

    Examples
    --------
    >>> log_gammaincc(1, [1e-30, 1e4])
    array([-1.e-30, -1.e+04])
    """
    return _log_gammaincc(a, x, out)


def gammaincinv(a: ArrayLike, y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the inverse of `gammainc` in x, the gamma distribution's quantile.

    ``gammaincinv(a, y) = the x with gammainc(a, x) == y``

    Parameters
    ----------
    a : array or scalar
        Positive.
    y : array or scalar
        From 0 to 1. Any other value gives NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    For any a >= 0 it is 0 at y = 0 and inf at y = 1. Any other y gives NaN if a is 0 or inf.

    Notes
    -----
    Halley's method solves for log x, using the logarithm of the smaller of P and Q, which is
    concave in log x. See `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    By implicit differentiation, to a total order of 2, and in y alone to any order.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2

    Examples
    --------
    >>> gammaincinv(1, [0, 0.5, 1])
    array([0.        , 0.69314718,        inf])
    """
    return _gammaincinv(a, y, out)


def gammainccinv(a: ArrayLike, y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the inverse of `gammaincc` in x.

    ``gammainccinv(a, y) = the x with gammaincc(a, x) == y``

    The parameters are those of `gammaincinv`.

    Special values
    --------------
    For any a >= 0 it is inf at y = 0 and 0 at y = 1. Any other y gives NaN if a is 0 or inf.

    Notes
    -----
    Halley's method solves for log x, using the logarithm of the smaller of P and Q, which is
    concave in log x. See `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    By implicit differentiation, to a total order of 2, and in y alone to any order.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2

    Examples
    --------
    >>> gammainccinv(1, [1e-300, 0.5])
    array([690.7755279 ,   0.69314718])
    """
    return _gammainccinv(a, y, out)
