"""Quotients of gamma functions."""

from .._core.typing import Array, ArrayLike
from .._dispatch import elementwise
from .._exact import exact_comb, exact_perm
from .._rules import Partials, with_partials

# The slope of betaln in a is digamma(a) - digamma(a + b), which the kernels take as one sum. The
# other three are the function times such a difference, with its limit at their zeros.
_beta = with_partials("beta", "a", "b")
_betaln = with_partials("betaln", "a", "b")
_poch = with_partials("poch", "z", "m")
_binom = with_partials("binom", "x", "y")
_comb = with_partials("comb", "N", "k")
_perm = with_partials("perm", "N", "k")
_comb_with_repetition = elementwise(
    "comb",
    "N",
    "k",
    kernel="repetition_step",
    derivative=Partials("comb", "N", "k", kernel="repetition_step"),
)


def beta(a: ArrayLike, b: ArrayLike, out: Array | None = None) -> Array:
    """Compute the beta function.

    ``beta(a, b) = gamma(a) * gamma(b) / gamma(a + b)``

    Parameters
    ----------
    a, b : array or scalar
        Real, of either sign.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        ``inf`` at a pole of the numerator, unless a pole of the denominator cancels it.

    Special values
    --------------
    It is +0 at a pole of the denominator. Where the numerator has a pole too, the quotient reduces
    to a finite product, and the result is that product: ``beta(-3, 2)`` is 1/6. An operand of inf
    gives the limit where there is one, and -inf gives NaN.

    Notes
    -----
    The quotient is computed as a whole from Stirling's series, in extended precision. The sum a + b
    is never rounded. See `docs/gamma.md`.

    Derivatives
    -----------
    `beta` times the derivative of `betaln`, to a total order of 3.

    References
    ----------
    - DLMF 5.12 (definition), https://dlmf.nist.gov/5.12
    - DLMF 5.11 (Stirling's series), https://dlmf.nist.gov/5.11

    Examples
    --------
    >>> beta([2.0, -4.0], 1.0)
    array([ 0.5 , -0.25])
    """
    return _beta(a, b, out)


def betaln(a: ArrayLike, b: ArrayLike, out: Array | None = None) -> Array:
    """Compute the logarithm of the absolute value of `beta`.

    ``betaln(a, b) = log(abs(gamma(a) * gamma(b) / gamma(a + b)))``

    Parameters
    ----------
    a, b : array or scalar
        Real, of either sign.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Accurate however much the magnitudes of `a` and `b` differ.

    Notes
    -----
    Positive operands of moderate size first try a short form of Stirling's formula, which has three
    logarithms and no large terms to cancel. That result is kept unless it is near zero. All other
    cases take the method of `beta`; see `docs/gamma.md`.

    Derivatives
    -----------
    ``digamma(a) - digamma(a + b)`` in a, and likewise in b, to a total order of 3. The difference
    is summed as one series, so it does not cancel.

    Accuracy
    --------
    The error is relative near the zeros too, until the result is smaller than 2^-75. There it is
    absolute, estimated below 2^-123.

    References
    ----------
    - DLMF 5.12 (definition), https://dlmf.nist.gov/5.12
    - DLMF 5.11 (Stirling's series), https://dlmf.nist.gov/5.11

    Examples
    --------
    >>> float(betaln(1e20, 3))
    -137.4619583990828
    """
    return _betaln(a, b, out)


def poch(z: ArrayLike, m: ArrayLike, out: Array | None = None) -> Array:
    """Compute the rising factorial, or Pochhammer's symbol.

    ``poch(z, m) = gamma(z + m) / gamma(z)``

    Parameters
    ----------
    z, m : array or scalar
        Real, of either sign.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        For an integer `m`, the product ``z * (z + 1) * ... * (z + m - 1)``, at the poles too.

    Special values
    --------------
    It is inf at a pole of the numerator and +0 at a pole of the denominator. An operand of inf
    gives the limit where there is one, and -inf gives NaN, but ``poch(z, 0)`` is 1 even for a NaN.

    Notes
    -----
    The quotient is computed as a whole from Stirling's series, in extended precision; see
    `docs/gamma.md`. The sum z + m is never rounded, so ``poch(1e20, 0.5)`` is fully
    accurate.

    Derivatives
    -----------
    `poch` times ``digamma(z + m) - digamma(z)`` in z, and times ``digamma(z + m)`` in m. The total
    order is at most 3.

    Accuracy
    --------
    For integers it is exact whenever the dtype holds the result.

    References
    ----------
    - DLMF 5.2 (definition), https://dlmf.nist.gov/5.2
    - DLMF 5.11 (Stirling's series), https://dlmf.nist.gov/5.11

    Examples
    --------
    >>> poch([3.0, -3.0], 2)
    array([12.,  6.])
    """
    return _poch(z, m, out)


def binom(x: ArrayLike, y: ArrayLike, out: Array | None = None) -> Array:
    """Compute the binomial coefficient, for real arguments.

    ``binom(x, y) = gamma(x + 1) / (gamma(y + 1) * gamma(x - y + 1))``

    Parameters
    ----------
    x, y : array or scalar
        Real, of either sign.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Exact for integers if the dtype holds the result. It is NaN if `x` is a negative integer.

    Special values
    --------------
    It is +0 at a pole of the denominator. An `x` of inf gives the limit where there is one. An
    operand of -inf gives NaN, as does a `y` of inf.

    Notes
    -----
    The quotient is computed as a whole from Stirling's series, in extended precision. The
    difference x - y is never rounded. See `docs/gamma.md`.

    Derivatives
    -----------
    `binom` times ``digamma(x + 1) - digamma(x - y + 1)`` in x, and times
    ``digamma(x - y + 1) - digamma(y + 1)`` in y. The total order is at most 3.

    References
    ----------
    - SciPy documentation, ``scipy.special.binom``.
    - DLMF 5.11 (Stirling's series), https://dlmf.nist.gov/5.11

    Examples
    --------
    >>> binom([5.0, 0.5], 2)
    array([10.   , -0.125])
    """
    return _binom(x, y, out)


def comb(
    N: ArrayLike,
    k: ArrayLike,
    *,
    exact: bool = False,
    repetition: bool = False,
    out: Array | None = None,
) -> Array:
    """Count the ways to choose `k` things from `N`, in no order.

    ``comb(N, k) = factorial(N) / (factorial(k) * factorial(N - k))``
    ``comb(N, k, repetition=True) = binom(N + k - 1, k)``

    Parameters
    ----------
    N, k : array or scalar
        Real, and not necessarily whole. The result is 0 if either is negative, or if k > N without
        `repetition`. `binom` continues the formula there instead.
    exact : bool
        Whether to return a Python integer. Then `N` and `k` must each be one whole number of Python
        or NumPy.
    repetition : bool
        Whether a thing may be chosen more than once.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Raises
    ------
    ValueError
        If `exact` is true and an operand is not one whole number.

    Notes
    -----
    Whole numbers up to 170 take a table of factorials, and up to 32 factors are multiplied out.
    Others take Stirling's series, with its large terms cancelled on paper. No sum or difference of
    the operands is rounded.

    Derivatives
    -----------
    Those of `binom`, to a total order of 3, and 0 where the operands are out of range. With
    `repetition` there are first derivatives only.

    Accuracy
    --------
    For whole operands, a count that the dtype can hold is exact.

    References
    ----------
    - DLMF 26.3 (binomial coefficients), https://dlmf.nist.gov/26.3

    Examples
    --------
    >>> comb(10, [3, 11]).tolist()
    [120.0, 0.0]
    >>> comb(100, 50, exact=True)
    100891344545564193334812497256
    >>> float(comb(10, 3, repetition=True))
    220.0
    """
    if exact:
        return exact_comb(N, k, repetition, out)
    return _comb_with_repetition(N, k, out) if repetition else _comb(N, k, out)


def perm(N: ArrayLike, k: ArrayLike, exact: bool = False, out: Array | None = None) -> Array:
    """Count the ways to choose `k` things from `N`, in order.

    ``perm(N, k) = factorial(N) / factorial(N - k)``

    Parameters
    ----------
    N, k : array or scalar
        Real, and not necessarily whole. The result is 0 unless 0 <= k <= N.
    exact : bool
        Whether to return a Python integer. Then `N` and `k` must each be one whole number of Python
        or NumPy.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Raises
    ------
    ValueError
        If `exact` is true and an operand is not one whole number.

    Notes
    -----
    The method is that of `comb`.

    Derivatives
    -----------
    To a total order of 3, from differences of polygammas. They are 0 where the operands are out of
    range.

    Accuracy
    --------
    For whole operands, a count that the dtype can hold is exact.

    References
    ----------
    - DLMF 26.2 (permutations), https://dlmf.nist.gov/26.2
    - DLMF 5.2 (the gamma function), https://dlmf.nist.gov/5.2

    Examples
    --------
    >>> perm(10, [3, 11]).tolist()
    [720.0, 0.0]
    >>> perm(30, 15, exact=True)
    202843204931727360000
    """
    return exact_perm(N, k, out) if exact else _perm(N, k, out)
