"""The logarithms of the tails of the beta and Student's distribution."""

from ..._core.typing import Array, ArrayLike
from ..._rules import with_partials

_log_betainc = with_partials("log_betainc", "a", "b", "x")
_log_betaincc = with_partials("log_betaincc", "a", "b", "x")
_log_stdtr = with_partials("log_stdtr", "df", "t")


def log_betainc(a: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the logarithm of `betainc`, also where that underflows.

    ``log_betainc(a, b, x) = log(betainc(a, b, x))``

    Special values
    --------------
    They are the logarithms of those of `betainc`.

    Notes
    -----
    The tail is computed as a factor and an exponent, so its logarithm needs no exponential. Where
    the tail is near 1, the result is `log1p` of minus the other one. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    In every argument, to a total order of 2.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{log_betainc(500, 500, 0.02):.12g}"
    '-1277.29800487'
    """
    return _log_betainc(a, b, x, out)


def log_betaincc(a: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the logarithm of `betaincc`, also where that underflows.

    ``log_betaincc(a, b, x) = log(betaincc(a, b, x))``

    Special values
    --------------
    They are the logarithms of those of `betaincc`.

    Notes
    -----
    The tail is computed as a factor and an exponent, so its logarithm needs no exponential. Where
    the tail is near 1, the result is `log1p` of minus the other one. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    In every argument, to a total order of 2.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{log_betaincc(2, 5000, 0.5):.12g}"
    '-3457.91145687'
    """
    return _log_betaincc(a, b, x, out)


def log_stdtr(df: ArrayLike, t: ArrayLike, out: Array | None = None) -> Array:
    """Compute the logarithm of `stdtr`, also where that underflows.

    ``log_stdtr(df, t) = log(stdtr(df, t))``

    The upper tail is ``log_stdtr(df, -t)``.

    Special values
    --------------
    They are the logarithms of those of `stdtr`. An infinite `df` gives `log_ndtr`.

    Notes
    -----
    The tail is computed as a factor and an exponent, so its logarithm needs no exponential. Where
    the tail is near 1, the result is `log1p` of minus the other one. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    In every argument, to a total order of 2.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{log_stdtr(1000, -100):.12g}"
    '-1203.27314726'
    """
    return _log_stdtr(df, t, out)
