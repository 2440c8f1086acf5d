"""The Struve functions."""

from .._core.typing import Array, ArrayLike
from .._rules import with_partials

_struve = with_partials("struve", "v", "x")
_modstruve = with_partials("modstruve", "v", "x")


def struve(v: ArrayLike, x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the Struve function H of real order v.

    ``struve(v, x) = (x / 2)**(v + 1) * sum of (-1)**k * t(k) over k >= 0``
    ``t(k) = (x / 2)**(2 * k) / (gamma(k + 3 / 2) * gamma(k + v + 3 / 2))``

    For ``x < 0`` it is NaN unless `v` is whole. Every x has an answer for ``abs(v) <= 100``. At
    higher orders a result is within its bound or NaN, and `docs/struve.md` says where.

    Notes
    -----
    The power series, in double-words. From x = 35 on it is the Bessel function Y plus an expansion
    in falling powers of x, unless the order is too high for that. Each method estimates its error,
    and the rare element that fails is computed again with 192 bits.

    Derivatives
    -----------
    To order 256 in x, of which those past 32 may be NaN, and the first in v.

    References
    ----------
    - DLMF 11.2 and 11.6, https://dlmf.nist.gov/11

    Examples
    --------
    >>> f"{struve(1, 40.0):.14g}"
    '0.63122341471176'
    """
    return _struve(v, x, out)


def modstruve(v: ArrayLike, x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the modified Struve function L of real order v.

    ``modstruve(v, x) = (x / 2)**(v + 1) * sum of t(k) over k >= 0``
    ``t(k) = (x / 2)**(2 * k) / (gamma(k + 3 / 2) * gamma(k + v + 3 / 2))``

    For ``x < 0`` it is NaN unless `v` is whole. Every x has an answer for ``abs(v) <= 100``. At
    higher orders a result is within its bound or NaN, and `docs/struve.md` says where.

    Notes
    -----
    The power series, in double-words. Where ``x >= 35`` and ``8 * x >= v**2`` it is the Bessel
    function I plus an expansion in falling powers of x. Each method estimates its error, and the
    rare element that fails is computed again with 192 bits.

    Derivatives
    -----------
    To order 256 in x, of which those past 32 may be NaN, and the first in v.

    References
    ----------
    - DLMF 11.2 and 11.6, https://dlmf.nist.gov/11

    Examples
    --------
    >>> f"{modstruve(-150, 106.0):.14g}"
    '3423.1163055624'
    """
    return _modstruve(v, x, out)
