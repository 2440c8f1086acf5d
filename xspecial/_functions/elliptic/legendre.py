"""Legendre's elliptic integrals, complete and incomplete."""

from typing import Any

from ..._core.typing import Array, ArrayLike
from ..._dispatch import Function, elementwise
from ..._kernels import pack_orders, unpack_orders
from ..._rules import Partials, with_partials
from ..exponential import cos, sin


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


_ellipe = with_partials("ellipe", "m")
_ellipeinc = _incomplete("ellipeinc", 0.5)
_ellipk = with_partials("ellipk", "m")
_ellipkinc = _incomplete("ellipkinc", -0.5)
_ellipkm1 = with_partials("ellipkm1", "p")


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
