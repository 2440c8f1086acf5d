"""Jacobi's polynomials, and those of Gegenbauer and Legendre, which are special cases."""

from ..._core.typing import Array, ArrayLike
from ._kinds import GEGENBAUER, JACOBI, LEGENDRE, MONIC_JACOBI, SHIFTED, Polynomial

_legendre = Polynomial("eval_legendre", LEGENDRE)
_sh_legendre = Polynomial("eval_sh_legendre", LEGENDRE + SHIFTED)
_gegenbauer = Polynomial("eval_gegenbauer", GEGENBAUER, "alpha")
_jacobi = Polynomial("eval_jacobi", JACOBI, "alpha", "beta")
_sh_jacobi = Polynomial("eval_sh_jacobi", MONIC_JACOBI + SHIFTED, "p", "q")


def eval_legendre(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Legendre polynomial.

    ``eval_legendre(n, x) = hyp2f1(-n, n + 1, 1, (1 - x) / 2)``

    Parameters
    ----------
    n : array or scalar
        The degree, which may be any real number. n and -1 - n give the same.
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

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
    >>> eval_legendre([1, 2, 3], 0.5)
    array([ 0.5   , -0.125 , -0.4375])
    """
    return _legendre(out, n, x)


def eval_sh_legendre(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Legendre polynomial, shifted to [0, 1].

    ``eval_sh_legendre(n, x) = eval_legendre(n, 2 * x - 1)``

    The parameters are those of `eval_legendre`. 2x - 1 is not rounded.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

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
    >>> eval_sh_legendre([1, 2, 3], 0.75)
    array([ 0.5   , -0.125 , -0.4375])
    """
    return _sh_legendre(out, n, x)


def eval_gegenbauer(
    n: ArrayLike, alpha: ArrayLike, x: ArrayLike, out: Array | None = None
) -> Array:
    """Compute the Gegenbauer, or ultraspherical, polynomial.

    ``eval_gegenbauer(n, a, x) = binom(n + 2*a - 1, n) * hyp2f1(-n, n + 2*a, a + 1/2, (1 - x) / 2)``

    Parameters
    ----------
    n : array or scalar
        The degree, which may be any real number. A negative whole one gives 0.
    alpha : array or scalar
        Real; it is a in the formula. The polynomials are orthogonal if it is above -1/2.
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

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
    >>> eval_gegenbauer([1, 2, 3], 1.5, 0.5)
    array([ 1.5   ,  0.375 , -1.5625])
    """
    return _gegenbauer(out, n, x, alpha)


def eval_jacobi(
    n: ArrayLike, alpha: ArrayLike, beta: ArrayLike, x: ArrayLike, out: Array | None = None
) -> Array:
    """Compute the Jacobi polynomial.

    ``eval_jacobi(n, a, b, x) = binom(n + a, n) * hyp2f1(-n, n + a + b + 1, a + 1, (1 - x) / 2)``

    Parameters
    ----------
    n : array or scalar
        The degree, which may be any real number. A negative whole one gives 0.
    alpha, beta : array or scalar
        Real; they are a and b in the formula. The polynomials are orthogonal if both are above -1.
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    A whole degree takes the three-term recurrence between the polynomial's derivatives, which has
    no division. A fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n` or `alpha` or `beta`.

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
    >>> eval_jacobi([0, 1, 2], 1.0, 2.0, 0.5)
    array([ 1.    ,  0.75  , -0.1875])
    """
    return _jacobi(out, n, x, alpha, beta)


def eval_sh_jacobi(
    n: ArrayLike, p: ArrayLike, q: ArrayLike, x: ArrayLike, out: Array | None = None
) -> Array:
    """Compute the Jacobi polynomial on [0, 1] whose leading coefficient is 1.

    ``eval_sh_jacobi(n, p, q, x) = eval_jacobi(n, p - q, q - 1, 2*x - 1) / binom(2*n + p - 1, n)``

    Parameters
    ----------
    n : array or scalar
        The degree, which may be any real number. A negative whole one gives NaN.
    p, q : array or scalar
        Real. The polynomials are orthogonal if p - q > -1 and q > 0.
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    That of `eval_jacobi`. None of p - q, q - 1 and 2x - 1 is rounded.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n` or `p` or `q`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.1 (definition), https://dlmf.nist.gov/18.1
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_sh_jacobi([0, 1, 2], 1.0, 1.0, 0.0)
    array([ 1.        , -0.5       ,  0.16666667])
    """
    return _sh_jacobi(out, n, x, p, q)
