"""Elliptic integrals, Jacobi's elliptic functions, and the arithmetic-geometric mean."""

from typing import Any

from .._core.typing import Array, ArrayLike
from .._dispatch import Function, elementwise
from .._kernels import pack_orders, unpack_orders
from .._rules import Partials, outs_of, with_partials
from .exponential import cos, sin


class _AmplitudePartials(Partials):
    """The rule of an integral of (1 - m sin(phi)^2)^power, whose kernel stops at the first order.

    The slope in phi is that integrand, and its own slopes are elementary.
    """

    def __init__(self, name: str, power: float) -> None:
        super().__init__(name, "phi", "m")
        self.power = power

    def takes_several_steps(self, *operands: Any) -> bool:
        return False

    def _further(self, position: int, packed: Any, *operands: Any, times: int = 1) -> Any:
        orders = unpack_orders(int(packed), 2)
        orders[position - 1] += times
        if orders not in ([2, 0], [1, 1]):
            return super()._further(position, packed, *operands, times=times)
        phi, m = operands
        sine, integrand = sin(phi), self.function(pack_orders([1, 0]), phi, m, None)
        rate = -self.power * sine * (sine if orders[1] else 2 * cos(phi) * m)
        return rate / integrand if self.power > 0 else rate * integrand * integrand * integrand


def _incomplete(name: str, power: float) -> Function:
    return elementwise(name, "phi", "m", derivative=_AmplitudePartials(name, power))


class _JacobiPartials(Partials):
    """The slopes in u are products of the functions (DLMF 22.13). The kernel has those in m."""

    def __call__(self, position: int, *operands: Any, times: int = 1) -> Any:
        if position:
            return super().__call__(position, *operands, times=times)
        sn, cn, dn, _ = ellipj(*operands)
        return cn * dn, -sn * dn, -sn * operands[1] * cn, dn

    def takes_several_steps(self, *operands: Any) -> bool:
        return False


_agm = with_partials("agm", "a", "b")
_ellipe = with_partials("ellipe", "m")
_ellipeinc = _incomplete("ellipeinc", 0.5)
_ellipj = elementwise("ellipj", "u", "m", derivative=_JacobiPartials("ellipj", "u", "m"))
_ellipk = with_partials("ellipk", "m")
_ellipkinc = _incomplete("ellipkinc", -0.5)
_ellipkm1 = with_partials("ellipkm1", "p")
_elliprc = with_partials("elliprc", "x", "y")
_elliprd = with_partials("elliprd", "x", "y", "z")
_elliprf = with_partials("elliprf", "x", "y", "z")
_elliprg = with_partials("elliprg", "x", "y", "z")
_elliprj = with_partials("elliprj", "x", "y", "z", "p")


def ellipk(m: ArrayLike, out: Array | None = None) -> Array:
    """Compute the complete elliptic integral of the first kind.

    ``K(m) = integral of 1 / sqrt(1 - m * sin(t)**2) dt from 0 to pi/2``

    Parameters
    ----------
    m : array or scalar
        The parameter, which is the square of the modulus k. Real, and at most 1.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is inf at 1, 0 at -inf, and NaN above 1.

    Notes
    -----
    Two polynomials in 1 - m, one of which multiplies log(1 - m). A negative m is first mapped to m
    / (m - 1). If you know 1 - m better than m, use `ellipkm1`.

    Derivatives
    -----------
    To any order. They keep their accuracy at m = 0, where the usual formula in K and E cancels.

    References
    ----------
    - DLMF 19.2 (definitions), https://dlmf.nist.gov/19.2
    - DLMF 19.12 (behaviour near m = 1), https://dlmf.nist.gov/19.12

    Examples
    --------
    >>> ellipk([0.0, 0.5, -1.0])
    array([1.57079633, 1.85407468, 1.31102878])
    """
    return _ellipk(m, out)


def ellipkm1(p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the complete elliptic integral of the first kind, given 1 - m.

    ``ellipkm1(p) = ellipk(1 - p)``

    Parameters
    ----------
    p : array or scalar
        Real, and not negative.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is inf at 0, 0 at inf, and NaN below 0.

    Notes
    -----
    The method of `ellipk`, without the rounding of 1 - p.

    Derivatives
    -----------
    To any order.

    References
    ----------
    - DLMF 19.2 (definitions), https://dlmf.nist.gov/19.2
    - DLMF 19.12 (behaviour near m = 1), https://dlmf.nist.gov/19.12

    Examples
    --------
    >>> ellipkm1([1.0, 1e-300])
    array([  1.57079633, 346.77405831])
    """
    return _ellipkm1(p, out)


def ellipe(m: ArrayLike, out: Array | None = None) -> Array:
    """Compute the complete elliptic integral of the second kind.

    ``E(m) = integral of sqrt(1 - m * sin(t)**2) dt from 0 to pi/2``

    Parameters
    ----------
    m : array or scalar
        The parameter, which is the square of the modulus k. Real, and at most 1.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is 1 at 1, inf at -inf, and NaN above 1.

    Notes
    -----
    Two polynomials in 1 - m, one of which multiplies log(1 - m). A negative m is first mapped to m
    / (m - 1).

    Derivatives
    -----------
    To any order. They keep their accuracy at m = 0, where the usual formula in K and E cancels.

    References
    ----------
    - DLMF 19.2 (definitions), https://dlmf.nist.gov/19.2
    - DLMF 19.12 (behaviour near m = 1), https://dlmf.nist.gov/19.12

    Examples
    --------
    >>> ellipe([0.0, 0.5, 1.0])
    array([1.57079633, 1.35064388, 1.        ])
    """
    return _ellipe(m, out)


def ellipkinc(phi: ArrayLike, m: ArrayLike, out: Array | None = None) -> Array:
    """Compute the incomplete elliptic integral of the first kind.

    ``F(phi, m) = integral of 1 / sqrt(1 - m * sin(t)**2) dt from 0 to phi``

    Parameters
    ----------
    phi : array or scalar
        The amplitude, in radians. Real, of any size.
    m : array or scalar
        The parameter, which is the square of the modulus k. Real. It may exceed 1 if |phi| < pi/2
        and m sin(phi)**2 <= 1. Otherwise the integral is not real, and the result is NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is odd in `phi`. It is infinite for an infinite `phi`, and for m = 1 and |phi| > pi/2. It is
    0 at m = -inf.

    Notes
    -----
    The amplitude is reduced exactly to at most pi/2, and each half-turn adds twice the complete
    integral. The rest comes from Carlson's `elliprf`.

    Derivatives
    -----------
    To any order in `phi`, and the first in `m`. Mixed derivatives that include one in `phi` have
    any order.

    References
    ----------
    - DLMF 19.2 (definitions), https://dlmf.nist.gov/19.2
    - DLMF 19.25 (relations to Carlson's integrals), https://dlmf.nist.gov/19.25

    Examples
    --------
    >>> ellipkinc([0.5, 10.0], 0.5)
    array([ 0.51046714, 11.71562232])
    """
    return _ellipkinc(phi, m, out)


def ellipeinc(phi: ArrayLike, m: ArrayLike, out: Array | None = None) -> Array:
    """Compute the incomplete elliptic integral of the second kind.

    ``E(phi, m) = integral of sqrt(1 - m * sin(t)**2) dt from 0 to phi``

    Parameters
    ----------
    phi : array or scalar
        The amplitude, in radians. Real, of any size.
    m : array or scalar
        The parameter, which is the square of the modulus k. Real. It may exceed 1 if |phi| < pi/2
        and m sin(phi)**2 <= 1. Otherwise the integral is not real, and the result is NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is odd in `phi`. It is infinite for an infinite `phi`, and for m = -inf unless `phi` is 0.

    Notes
    -----
    The amplitude is reduced exactly to at most pi/2, and each half-turn adds twice the complete
    integral. The rest comes from Carlson's `elliprf` and `elliprd`, in a form whose terms all have
    one sign.

    Derivatives
    -----------
    To any order in `phi`, and the first in `m`. Mixed derivatives that include one in `phi` have
    any order.

    References
    ----------
    - DLMF 19.2 (definitions), https://dlmf.nist.gov/19.2
    - DLMF 19.25 (relations to Carlson's integrals), https://dlmf.nist.gov/19.25

    Examples
    --------
    >>> ellipeinc(0.5, [0.5, 4.0])
    array([0.48991096, 0.40181948])
    """
    return _ellipeinc(phi, m, out)


def ellipj(
    u: ArrayLike,
    m: ArrayLike,
    sn: Array | None = None,
    cn: Array | None = None,
    dn: Array | None = None,
    ph: Array | None = None,
    /,
    *,
    out: tuple[Array | None, Array | None, Array | None, Array | None] | None = None,
) -> tuple[Array, Array, Array, Array]:
    """Compute Jacobi's elliptic functions sn, cn and dn, and the amplitude.

    ``sn = sin(ph), cn = cos(ph), dn = d ph / du, where ellipkinc(ph, m) == u``

    Parameters
    ----------
    u : array or scalar
        Real.
    m : array or scalar
        The parameter, which is the square of the modulus k. Any real number.
    sn, cn, dn, ph : array, optional
        NumPy, CuPy or PyTorch arrays to write the results to.
    out : tuple, optional
        The same four, as one keyword argument. Any may be None.

    Returns
    -------
    sn, cn, dn, ph : array
        The amplitude `ph` grows with `u` for m < 1. For m > 1 it oscillates, and `dn` changes sign.

    Special values
    --------------
    At m = 0 the functions are sin u, cos u and 1. At m = 1 they are tanh u, sech u and sech u. All
    four results are NaN for an infinite `m`, and for an infinite `u` unless m = 1.

    Notes
    -----
    The arithmetic-geometric mean turns `u` into a circular angle, and Landen's transformation leads
    back from its sine and cosine. A parameter above 1 is replaced by its inverse.

    Derivatives
    -----------
    ``cn * dn``, ``-sn * dn``, ``-m * sn * cn`` and ``dn`` in `u`, to any order. The first in `m`;
    for a mixed derivative, take those in `u` first.

    Accuracy
    --------
    The functions oscillate, so errors are in ULP of 1 where a result is smaller than that. The
    bound holds for 2**110 half-periods, which is about |u| = 1e33 for a moderate `m`. Beyond that
    the results are NaN, except at m = 0.

    References
    ----------
    - DLMF 22.7 (Landen's transformation), https://dlmf.nist.gov/22.7
    - DLMF 22.16 (the amplitude), https://dlmf.nist.gov/22.16
    - DLMF 22.17 (parameters outside [0, 1]), https://dlmf.nist.gov/22.17

    Examples
    --------
    >>> sn, cn, dn, ph = ellipj(1.0, [0.5, 1.0])
    >>> sn, dn
    (array([0.80300182, 0.76159416]), array([0.823161  , 0.64805427]))
    """
    return _ellipj(u, m, outs_of("ellipj", 4, (sn, cn, dn, ph), out))  # type: ignore[no-any-return]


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
