"""The inverses of the incomplete beta function in its parameters."""

from ..._core.typing import Array, ArrayLike
from ..._rules import with_partials

_btdtria = with_partials("btdtria", "p", "b", "x")
_btdtrib = with_partials("btdtrib", "a", "p", "x")


def btdtria(p: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `betainc` in its first parameter.

    ``btdtria(p, b, x) = the a with betainc(a, b, x) == p``

    It is NaN unless `b` is positive and finite, ``0 <= p <= 1`` and ``0 < x < 1``.

    Notes
    -----
    The secant method solves for the logarithm of the unknown, so that the normal deviate of the
    smaller tail is right. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    The first in each argument, by implicit differentiation. They are NaN where the level is 0 or 1.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{btdtria(0.6875, 3, 0.5):.12g}"
    '2'
    """
    return _btdtria(p, b, x, out)


def btdtrib(a: ArrayLike, p: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `betainc` in its second parameter.

    ``btdtrib(a, p, x) = the b with betainc(a, b, x) == p``

    It is NaN unless `a` is positive and finite, ``0 <= p <= 1`` and ``0 < x < 1``.

    Notes
    -----
    The secant method solves for the logarithm of the unknown, so that the normal deviate of the
    smaller tail is right. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    The first in each argument, by implicit differentiation. They are NaN where the level is 0 or 1.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{btdtrib(2, 0.6875, 0.5):.12g}"
    '3'
    """
    return _btdtrib(a, p, x, out)
