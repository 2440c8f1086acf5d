"""The noncentral chi-squared, F and t distributions, and their quantiles."""

from .._core.typing import Array, ArrayLike
from .._rules import quantile_function, with_partials

_chndtr = with_partials("chndtr", "x", "df", "nc")
_chndtrix = quantile_function("chndtrix", "p", "df", "nc", of=_chndtr, position=0)
_ncfdtr = with_partials("ncfdtr", "dfn", "dfd", "nc", "f")
_ncfdtri = quantile_function("ncfdtri", "dfn", "dfd", "nc", "p", of=_ncfdtr)
_nctdtr = with_partials("nctdtr", "df", "nc", "t")
_nctdtrit = quantile_function("nctdtrit", "df", "nc", "p", of=_nctdtr)


def chndtr(x: ArrayLike, df: ArrayLike, nc: ArrayLike, out: Array | None = None) -> Array:
    """Compute the CDF of the noncentral chi-squared distribution.

    ``chndtr(x, df, nc) = sum of w(j) * chdtr(df + 2 * j, x) over j >= 0``
    ``w(j) = exp(-nc / 2) * (nc / 2)**j / j!``

    It is NaN unless ``x >= 0``, `df` is positive and finite, and ``nc >= 0``. At ``nc = 0`` it
    is `chdtr`, whose `df` may also be 0 or infinite.

    Notes
    -----
    A recurrence sums the terms that matter, from one incomplete gamma function. If there are more
    than a few thousand, the trapezoid rule takes some forty of them, so the time is bounded for any
    `nc`. See `docs/noncentral.md`.

    Derivatives
    -----------
    Any order in x, and the first in each parameter.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - Trefethen and Weideman (2014), "The exponentially convergent trapezoidal rule", SIAM Review
      56(3), 385-458.

    Examples
    --------
    >>> f"{chndtr(1e4, 1, 12000):.12g}"
    '6.83752766112e-22'
    """
    return _chndtr(x, df, nc, out)


def chndtrix(p: ArrayLike, df: ArrayLike, nc: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `chndtr` in x, the noncentral chi-squared quantile.

    ``chndtrix(p, df, nc) = the x with chndtr(x, df, nc) == p``

    It is NaN unless ``0 <= p <= 1``, ``df > 0``, ``nc >= 0``, and both are finite.

    Notes
    -----
    The secant method solves for the normal deviate of the smaller tail, so `p` may be as near 0 or
    1 as a float can be. See `docs/noncentral.md`.

    Derivatives
    -----------
    Any order in p, and the first in each parameter, by implicit differentiation.

    References
    ----------
    - Patnaik (1949), "The non-central chi-squared and F-distributions and their applications",
      Biometrika 36, 202-232.

    Examples
    --------
    >>> f"{chndtrix(0.95, 3, 10):.12g}"
    '25.5754407226'
    """
    return _chndtrix(p, df, nc, out)


def ncfdtr(
    dfn: ArrayLike, dfd: ArrayLike, nc: ArrayLike, f: ArrayLike, out: Array | None = None
) -> Array:
    """Compute the CDF of the noncentral F distribution.

    ``ncfdtr(dfn, dfd, nc, f) = sum of w(j) * betainc(dfn / 2 + j, dfd / 2, x) over j >= 0``
    ``x = dfn * f / (dfn * f + dfd)``
    ``w(j) = exp(-nc / 2) * (nc / 2)**j / j!``

    It is NaN unless ``dfn > 0``, ``dfd > 0``, ``nc >= 0``, all three are finite, and ``f >= 0``.

    Notes
    -----
    A recurrence sums the terms that matter, from one incomplete beta function. If there are more
    than a few thousand, the trapezoid rule takes some forty of them, so the time is bounded for any
    `nc`. See `docs/noncentral.md`.

    Derivatives
    -----------
    Any order in f, and the first in each parameter.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17
    - Trefethen and Weideman (2014), "The exponentially convergent trapezoidal rule", SIAM Review
      56(3), 385-458.

    Examples
    --------
    >>> f"{ncfdtr(3, 20, 10, 3.1):.12g}"
    '0.332521762569'
    """
    return _ncfdtr(dfn, dfd, nc, f, out)


def ncfdtri(
    dfn: ArrayLike, dfd: ArrayLike, nc: ArrayLike, p: ArrayLike, out: Array | None = None
) -> Array:
    """Compute the inverse of `ncfdtr` in f, the noncentral F quantile.

    ``ncfdtri(dfn, dfd, nc, p) = the f with ncfdtr(dfn, dfd, nc, f) == p``

    The parameters are as in `ncfdtr`. It is NaN unless ``0 <= p <= 1``.

    Notes
    -----
    The secant method solves for the normal deviate of the smaller tail, so `p` may be as near 0 or
    1 as a float can be. See `docs/noncentral.md`.

    Derivatives
    -----------
    Any order in p, and the first in each parameter, by implicit differentiation.

    References
    ----------
    - Patnaik (1949), "The non-central chi-squared and F-distributions and their applications",
      Biometrika 36, 202-232.

    Examples
    --------
    >>> f"{ncfdtri(3, 20, 10, 0.5):.12g}"
    '4.1262319949'
    """
    return _ncfdtri(dfn, dfd, nc, p, out)


def nctdtr(df: ArrayLike, nc: ArrayLike, t: ArrayLike, out: Array | None = None) -> Array:
    """Compute the CDF of the noncentral t distribution.

    ``nctdtr(df, nc, t) = mean of ndtr(t * sqrt(v / df) - nc), for v chi-squared with df degrees``

    It is NaN unless ``df > 0`` and `nc` is finite. The upper tail is ``nctdtr(df, -nc, -t)``.

    Special values
    --------------
    An infinite `df` gives ``ndtr(t - nc)``.

    Notes
    -----
    The trapezoid rule integrates the smaller tail over log v. Its terms are positive, so nothing
    cancels where `t` and `nc` have opposite signs. See `docs/noncentral.md`.

    Derivatives
    -----------
    To order 32 in t, and the first in each parameter.

    References
    ----------
    - Trefethen and Weideman (2014), "The exponentially convergent trapezoidal rule", SIAM Review
      56(3), 385-458.
    - Takahasi and Mori (1974), "Double exponential formulas for numerical integration",
      Publications of the RIMS 9(3), 721-741.

    Examples
    --------
    >>> f"{nctdtr(1000, 23, -1):.12g}"
    '1.6147146124e-127'
    """
    return _nctdtr(df, nc, t, out)


def nctdtrit(df: ArrayLike, nc: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `nctdtr` in t, the noncentral t quantile.

    ``nctdtrit(df, nc, p) = the t with nctdtr(df, nc, t) == p``

    It is NaN unless ``df > 0``, `nc` is finite and ``0 <= p <= 1``.

    Notes
    -----
    The secant method solves for the normal deviate of the smaller tail, so `p` may be as near 0 or
    1 as a float can be. See `docs/noncentral.md`.

    Derivatives
    -----------
    To order 32 in p, and the first in each parameter, by implicit differentiation.

    Accuracy
    --------
    The result passes through 0. Its error is in ULP of itself or of 1, whichever is larger.

    References
    ----------
    - Trefethen and Weideman (2014), "The exponentially convergent trapezoidal rule", SIAM Review
      56(3), 385-458.

    Examples
    --------
    >>> f"{nctdtrit(10, 2, 0.95):.12g}"
    '4.35747517866'
    """
    return _nctdtrit(df, nc, p, out)
