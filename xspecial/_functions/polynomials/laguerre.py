"""Laguerre's polynomials."""

from ..._core.typing import Array, ArrayLike
from ._kinds import LAGUERRE, Polynomial

_laguerre = Polynomial("eval_laguerre", LAGUERRE)
_genlaguerre = Polynomial("eval_genlaguerre", LAGUERRE, "alpha")


def eval_laguerre(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Laguerre polynomial.

    ``eval_laguerre(n, x) = hyp1f1(-n, 1, x)``

    Parameters
    ----------
    n : array or scalar
        The degree, which may be any real number. A negative whole one gives 0.
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp1f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_laguerre([0, 1, 2], 3.0)
    array([ 1. , -2. , -0.5])
    """
    return _laguerre(out, n, x)


def eval_genlaguerre(
    n: ArrayLike, alpha: ArrayLike, x: ArrayLike, out: Array | None = None
) -> Array:
    """Compute the generalised Laguerre polynomial.

    ``eval_genlaguerre(n, alpha, x) = binom(n + alpha, n) * hyp1f1(-n, alpha + 1, x)``

    Parameters
    ----------
    n : array or scalar
        The degree, which may be any real number. A negative whole one gives 0.
    alpha : array or scalar
        Real. The polynomials are orthogonal if it is above -1.
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp1f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n` or `alpha`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_genlaguerre([0, 1, 2], 1.0, 3.0)
    array([ 1. , -1. , -1.5])
    """
    return _genlaguerre(out, n, x, alpha)
