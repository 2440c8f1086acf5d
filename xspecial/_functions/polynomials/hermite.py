"""Hermite's polynomials."""

from ..._core.typing import Array, ArrayLike
from ..._dispatch import Function, elementwise
from ._kinds import HERMITE, HERMITE_NORM, KindRule


def _function(name: str, kind: int) -> Function:
    return elementwise(name, "n", "x", derivative=KindRule(name, kind, (), "polynomial_step"))


_hermite = _function("eval_hermite", HERMITE)
_hermitenorm = _function("eval_hermitenorm", HERMITE_NORM)


def eval_hermite(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the physicists' Hermite polynomial.

    ``eval_hermite(n, x) = (-1)**n * exp(x**2) * (d/dx)**n exp(-x**2)``

    Parameters
    ----------
    n : int or integer array
        The degree. A negative one gives NaN.
    x : array or scalar
        Real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    The three-term recurrence, with its rounding errors carried along.

    Derivatives
    -----------
    In `x`, to order 127.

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
    >>> eval_hermite([1, 2, 3], 1.0)
    array([ 2.,  2., -4.])
    """
    return _hermite(n, x, out)


def eval_hermitenorm(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the probabilists' Hermite polynomial.

    ``eval_hermitenorm(n, x) = (-1)**n * exp(x**2 / 2) * (d/dx)**n exp(-x**2 / 2)``

    Parameters
    ----------
    n : int or integer array
        The degree. A negative one gives NaN.
    x : array or scalar
        Real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    The three-term recurrence, with its rounding errors carried along.

    Derivatives
    -----------
    In `x`, to order 127.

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
    >>> eval_hermitenorm([1, 2, 3], 1.0)
    array([ 1.,  0., -2.])
    """
    return _hermitenorm(n, x, out)
