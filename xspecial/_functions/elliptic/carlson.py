"""Carlson's symmetric integrals, and the arithmetic-geometric mean."""

from ..._core.typing import Array, ArrayLike
from ..._rules import with_partials

_agm = with_partials("agm", "a", "b")
_elliprc = with_partials("elliprc", "x", "y")
_elliprd = with_partials("elliprd", "x", "y", "z")
_elliprf = with_partials("elliprf", "x", "y", "z")
_elliprg = with_partials("elliprg", "x", "y", "z")
_elliprj = with_partials("elliprj", "x", "y", "z", "p")


def elliprc(x: ArrayLike, y: ArrayLike, out: Array | None = None) -> Array:
    """Compute Carlson's degenerate elliptic integral RC.

    ``RC(x, y) = elliprf(x, y, y)``

    Parameters
    ----------
    x : array or scalar
        Real or complex, and not on the negative real axis, where the result is NaN.
    y : array or scalar
        Real or complex. If it is real and negative, the result is the Cauchy principal value.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is NaN at y = 0, and 0 if an argument is infinite.

    Notes
    -----
    Borchardt's mean of sqrt(x) and sqrt(y), and then a series. Arguments of extreme size (beyond
    about 1e150 or its inverse if real, and 1e60 if complex), and those that face each other across
    the negative real axis, are computed one at a time in 192 bits, which is much slower.

    Derivatives
    -----------
    The first, in each argument.

    References
    ----------
    - DLMF 19.2 (definition), https://dlmf.nist.gov/19.2
    - DLMF 19.36 (methods of computation), https://dlmf.nist.gov/19.36

    Examples
    --------
    >>> elliprc([0.0, 1.0], [0.25, -1.0])
    array([3.14159265, 0.62322524])
    """
    return _elliprc(x, y, out)


def elliprd(x: ArrayLike, y: ArrayLike, z: ArrayLike, out: Array | None = None) -> Array:
    """Compute Carlson's elliptic integral of the second kind, RD.

    ``RD(x, y, z) = elliprj(x, y, z, z)``

    Parameters
    ----------
    x, y, z : array or scalar
        Real or complex, and not on the negative real axis, where the result is NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is inf if `z` is 0, or if both `x` and `y` are. It is 0 if an argument is infinite.

    Notes
    -----
    Carlson's duplication brings the arguments together, and a series about their mean finishes.
    Arguments of extreme size (beyond about 1e150 or its inverse if real, and 1e60 if complex), and
    those that face each other across the negative real axis, are computed one at a time in 192
    bits, which is much slower.

    Derivatives
    -----------
    The first, in each argument.

    References
    ----------
    - DLMF 19.16 (definitions), https://dlmf.nist.gov/19.16
    - DLMF 19.36 (methods of computation), https://dlmf.nist.gov/19.36

    Examples
    --------
    >>> elliprd([0.0, 1.0], 1.0, 1.0)
    array([2.35619449, 1.        ])
    """
    return _elliprd(x, y, z, out)


def elliprf(x: ArrayLike, y: ArrayLike, z: ArrayLike, out: Array | None = None) -> Array:
    """Compute Carlson's symmetric elliptic integral of the first kind, RF.

    ``RF(x, y, z) = integral of 1 / (2 * sqrt((t + x) * (t + y) * (t + z))) dt from 0 to inf``

    Parameters
    ----------
    x, y, z : array or scalar
        Real or complex, and not on the negative real axis, where the result is NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is inf if two arguments are 0, and 0 if one is infinite.

    Notes
    -----
    Carlson's duplication brings the arguments together, and a series about their mean finishes.
    Arguments of extreme size (beyond about 1e150 or its inverse if real, and 1e60 if complex), and
    those that face each other across the negative real axis, are computed one at a time in 192
    bits, which is much slower.

    Derivatives
    -----------
    ``-elliprd(x, y, z) / 6`` in `z`, and likewise in the others. There are no higher ones.

    References
    ----------
    - DLMF 19.16 (definitions), https://dlmf.nist.gov/19.16
    - DLMF 19.36 (methods of computation), https://dlmf.nist.gov/19.36

    Examples
    --------
    >>> elliprf([0.0, 1.0], 1.0, 1.0)
    array([1.57079633, 1.        ])
    """
    return _elliprf(x, y, z, out)


def elliprg(x: ArrayLike, y: ArrayLike, z: ArrayLike, out: Array | None = None) -> Array:
    """Compute Carlson's symmetric elliptic integral of the second kind, RG.

    ``RG(x, y, z) = the mean of sqrt(x * a**2 + y * b**2 + z * c**2) over unit vectors (a, b, c)``

    Parameters
    ----------
    x, y, z : array or scalar
        Real or complex, and not on the negative real axis, where the result is NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    ``elliprg(0, 0, z)`` is ``sqrt(z) / 2``. It is inf if an argument is infinite.

    Notes
    -----
    It comes from `elliprf` and `elliprd`, with the arguments in an order in which real terms do not
    cancel. Arguments of extreme size (beyond about 1e150 or its inverse if real, and 1e60 if
    complex), and those that face each other across the negative real axis, are computed one at a
    time in 192 bits, which is much slower.

    Derivatives
    -----------
    The first, in each argument.

    References
    ----------
    - DLMF 19.16 (definitions), https://dlmf.nist.gov/19.16
    - DLMF 19.21 (connection formulas), https://dlmf.nist.gov/19.21

    Examples
    --------
    >>> elliprg([0.0, 1.0], 1.0, 1.0)
    array([0.78539816, 1.        ])
    """
    return _elliprg(x, y, z, out)


def elliprj(
    x: ArrayLike, y: ArrayLike, z: ArrayLike, p: ArrayLike, out: Array | None = None
) -> Array:
    """Compute Carlson's symmetric elliptic integral of the third kind, RJ.

    ``RJ = integral of 1.5 / ((t + p) * sqrt((t + x) * (t + y) * (t + z))) dt from 0 to inf``

    Parameters
    ----------
    x, y, z : array or scalar
        Real or complex, and not on the negative real axis, where the result is NaN.
    p : array or scalar
        Real or complex. If it is negative and the others are real, the result is the Cauchy
        principal value.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is NaN at p = 0, 0 if an argument is infinite, and infinite if two of `x`, `y` and `z` are 0.

    With complex arguments, the result is NaN unless their phases, taken between -pi and pi, are
    less than pi apart. Two more cases have values. `x`, `y` and `z` may be imaginary if no real
    part is negative and that of `p` is positive. And if two of those three are conjugates and the
    third is real, `p` may be anywhere off the negative real axis.

    Notes
    -----
    Carlson's duplication brings the arguments together, and a series about their mean finishes. A
    principal value comes from the integral at a positive `p`. It keeps its relative accuracy beside
    its zeros. Arguments of extreme size (beyond about 1e75 or its inverse if real, and 1e60 if
    complex), and those that face each other across the negative real axis, are computed one at a
    time in 192 bits, which is much slower.

    Derivatives
    -----------
    The first, in each argument.

    References
    ----------
    - DLMF 19.16 (definitions), https://dlmf.nist.gov/19.16
    - DLMF 19.20 (the principal value), https://dlmf.nist.gov/19.20
    - DLMF 19.36 (methods of computation), https://dlmf.nist.gov/19.36

    Examples
    --------
    >>> elliprj(1.0, 2.0, 3.0, [3.0, -1.0])
    array([ 0.29046028, -0.09324045])
    """
    return _elliprj(x, y, z, p, out)


def agm(a: ArrayLike, b: ArrayLike, out: Array | None = None) -> Array:
    """Compute the arithmetic-geometric mean.

    ``agm(a, b) = agm((a + b) / 2, sqrt(a * b))``

    Parameters
    ----------
    a, b : array or scalar
        Real, and not of opposite signs.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is 0 if one argument is 0 and the other finite. It is NaN for opposite signs, and for 0 with
    an infinity.

    Notes
    -----
    It is pi * (a + b) / (4 * K), where K is `ellipkm1` of 4 * a * b / (a + b)**2. No step
    overflows.

    Derivatives
    -----------
    The first, in each argument.

    References
    ----------
    - DLMF 19.8 (the arithmetic-geometric mean), https://dlmf.nist.gov/19.8

    Examples
    --------
    >>> agm([1.0, 24.0], [2.0, 6.0])
    array([ 1.45679103, 13.45817148])
    """
    return _agm(a, b, out)
