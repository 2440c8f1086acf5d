"""Modified Bessel functions of the first kind."""

from .._dispatch import elementwise
from .._typing import Array, ArrayLike
from .rules import partials

_i0 = elementwise("i0", "x", derivative=lambda _, x: i1(x))
_i1 = elementwise("i1", "x", derivative=partials("i1", "x", jets=abs))
_i0e = elementwise("i0e", "x", derivative=partials("i0e", "x", jets=abs))
_i1e = elementwise("i1e", "x", derivative=partials("i1e", "x", jets=abs))


def i0(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the modified Bessel function of the first kind, of order 0.

    Parameters
    ----------
    x : array or scalar
        Real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> i0([0.0, 713.0])
    array([1.00000000e+000, 6.70512826e+307])
    """
    return _i0(x, out)


def i1(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the modified Bessel function of order 1. The parameters are those of `i0`.

    Examples
    --------
    >>> i1([-1.0, 0.0])
    array([-0.5651591,  0.       ])
    """
    return _i1(x, out)


def i0e(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute ``exp(-abs(x)) * i0(x)``. The parameters are those of `i0`.

    Examples
    --------
    >>> i0e([0.0, 1e4])
    array([1.        , 0.00398947])
    """
    return _i0e(x, out)


def i1e(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute ``exp(-abs(x)) * i1(x)``. The parameters are those of `i0`.

    Examples
    --------
    >>> i1e([1.0, 1e4])
    array([0.20791042, 0.00398927])
    """
    return _i1e(x, out)
