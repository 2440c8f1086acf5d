"""Fisher's F distribution."""

from ..._core.typing import Array, ArrayLike
from ..._dispatch import elementwise
from ..._rules import NegatedPartials, Partials, quantile_function

_fdtr_rule = Partials("fdtr", "dfn", "dfd", "x")
_fdtr = elementwise("fdtr", "dfn", "dfd", "x", derivative=_fdtr_rule)
_fdtrc = elementwise("fdtrc", "dfn", "dfd", "x", derivative=NegatedPartials(_fdtr_rule))
_fdtri = quantile_function("fdtri", "dfn", "dfd", "p", of=_fdtr)


def fdtr(dfn: ArrayLike, dfd: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the CDF of the F distribution with `dfn` and `dfd` degrees of freedom.

    ``fdtr(dfn, dfd, x) = betainc(dfn / 2, dfd / 2, dfn * x / (dfn * x + dfd))``

    It is NaN unless `dfn` and `dfd` are positive and finite, and ``x >= 0``.

    Notes
    -----
    The last argument of `betainc`, 1 less it, and its distance from the mean are each computed from
    x, so neither tail loses digits. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    In x alone they exist to any order; otherwise the total order is at most 2.

    Accuracy
    --------
    A slope in `dfn` or `dfd` has zeros. Its error is in ULP of the smaller tail over that argument,
    if the slope is less.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{fdtr(3, 10, 2.5):.12g}"
    '0.880960437342'
    """
    return _fdtr(dfn, dfd, x, out)


def fdtrc(dfn: ArrayLike, dfd: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the upper tail of the F distribution, the p-value of an F test.

    ``fdtrc(dfn, dfd, x) = 1 - fdtr(dfn, dfd, x)``

    The domain is that of `fdtr`.

    Notes
    -----
    It uses the method of `fdtr`, which computes this tail directly wherever it is small. See
    `docs/incomplete_beta.md`.

    Derivatives
    -----------
    The negatives of those of `fdtr`.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{fdtrc(3, 100, 1e6):.12g}"
    '1.11784624656e-223'
    """
    return _fdtrc(dfn, dfd, x, out)


def fdtri(dfn: ArrayLike, dfd: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `fdtr` in x, the quantile of the F distribution.

    ``fdtri(dfn, dfd, p) = the x with fdtr(dfn, dfd, x) == p``

    It is NaN unless `dfn` and `dfd` are positive and finite, and ``0 <= p <= 1``. The x with an
    upper tail of q is ``1 / fdtri(dfd, dfn, q)``.

    Notes
    -----
    The method of `betaincinv` solves for log x itself, so nothing cancels afterwards. See
    `docs/incomplete_beta.md`.

    Derivatives
    -----------
    By implicit differentiation, to a total order of 2, and in p alone to any order. Where the
    quantile overflows, so do they, and their signs mean nothing.

    Accuracy
    --------
    A slope in `dfn` or `dfd` has zeros. Its error is in ULP of the quantile over that argument, if
    the slope is less.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{fdtri(3, 10, 0.95):.12g}"
    '3.70826481905'
    """
    return _fdtri(dfn, dfd, p, out)
