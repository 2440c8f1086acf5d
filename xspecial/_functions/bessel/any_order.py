"""Bessel functions of any real order, for a real or complex argument."""

from collections.abc import Callable
from typing import Any

from ..._autodiff.algebra import Wirtinger
from ..._core.arrays import is_complex
from ..._core.signature import FUNCTIONS
from ..._core.typing import Array, ArrayLike
from ..._dispatch import Function, elementwise
from ..._rules import Partials
from ..algebraic import conj, copysign, imag, real


class _ScaledPartials(Partials):
    """The rule of s(z) f(z), where the scale s is not holomorphic and has ds/dz = rate(z) s.

    For a complex z the kernel gives s times the derivatives of f, and this adds the rest.
    """

    def __init__(self, name: str, rate: Callable[[Any], Any]) -> None:
        super().__init__(name, "v", "z")
        self.rate = rate

    def takes_several_steps(self, *operands: Any) -> bool:
        return not is_complex(operands[1])

    def _further(self, position: int, packed: Any, *operands: Any, times: int = 1) -> Any:
        slope = super()._further(position, packed, *operands, times=times)
        if position == 1 or self.takes_several_steps(*operands):
            return slope
        rate = self.rate(operands[1])
        if packed:
            here = self.function(packed, *operands, None)
        else:
            here = FUNCTIONS[self.name](*operands, None)
        return Wirtinger(slope + rate * here, conj(rate) * here)


_HOLOMORPHIC = "jv", "yv", "iv", "kv", "kve", "hankel1", "hankel2", "hankel1e", "hankel2e"
RULES: dict[str, Partials] = {
    **{name: Partials(name, "v", "z") for name in _HOLOMORPHIC},
    "jve": _ScaledPartials("jve", lambda z: 1j * copysign(0.5, imag(z))),
    "yve": _ScaledPartials("yve", lambda z: 1j * copysign(0.5, imag(z))),
    "ive": _ScaledPartials("ive", lambda z: -copysign(0.5, real(z))),
}


def _function(name: str) -> Function:
    return elementwise(name, "v", "z", derivative=RULES[name])


_jv, _yv, _iv, _kv = map(_function, ("jv", "yv", "iv", "kv"))
_jve, _yve, _ive, _kve = map(_function, ("jve", "yve", "ive", "kve"))
_hankel1, _hankel2 = map(_function, ("hankel1", "hankel2"))
_hankel1e, _hankel2e = map(_function, ("hankel1e", "hankel2e"))


def jv(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the Bessel function of the first kind.

    ``jv(v, z) = sum of (-1)**k * (z / 2)**(v + 2 * k) / (factorial(k) * gamma(v + k + 1)), k >= 0``

    Parameters
    ----------
    v : array or scalar
        The order: any real number.
    z : array or scalar
        Real or complex. The result is complex only if `z` is.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    A negative real `z` gives NaN unless `v` is an integer. For a complex `z` the negative axis is a
    branch cut, and the sign of a zero imaginary part chooses the side. A complex `z` with an
    infinite part gives NaN. So can an order beyond 2**100, where the wave's phase is as large.

    Notes
    -----
    Debye's expansions hold wherever the order or the argument is large, except beside the turning
    point z = v. Elsewhere they are taken at a higher order, and a recurrence of at most 210 steps
    leads down from there. From v = 512 on, the turning point has Olver's expansions in Airy
    functions. So the time for an element is bounded. A negative order is a sum of two functions of
    the positive one.

    Double precision is computed in double words, with a separate exponent. So a subnormal result
    has all its digits.

    Derivatives
    -----------
    In `v` to order 2, also at and beside integers. In `z` to order 32, and often to 256; see
    `docs/bessel.md`. They can be mixed.

    Accuracy
    --------
    The function oscillates for |z| > |v|. So its error is measured in ULP of the amplitude,
    hypot(f, f'), there.

    References
    ----------
    - DLMF 10.2 (definition), https://dlmf.nist.gov/10.2
    - DLMF 10.19 (Debye's expansions), https://dlmf.nist.gov/10.19
    - DLMF 10.20 (Olver's expansions), https://dlmf.nist.gov/10.20

    Examples
    --------
    >>> jv([0.5, -2.5, 1000], [1.0, 1.0, 1000.0])
    array([0.67139671, 2.87638786, 0.04473067])
    >>> jv(1, [2 + 1j])
    array([0.79062339-0.07993269j])
    """
    return _jv(v, z, out)


def yv(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the Bessel function of the second kind.

    ``yv(v, z) = (jv(v, z) * cos(pi * v) - jv(-v, z)) / sin(pi * v)``

    At an integer order it is the limit of that. The parameters are those of `jv`.

    Special values
    --------------
    A negative real `z` gives NaN. The branch cut is that of `jv`.

    Notes
    -----
    The regions are those of `jv`. Where that recurs, this comes from its value, a continued
    fraction and the Wronskian. For |z| < 1.5 it is Temme's series, which has no trouble beside an
    integer order. At a real argument, whole orders up to 64 recur from `y0` and `y1`.

    Derivatives
    -----------
    To the orders of `jv`.

    Accuracy
    --------
    The function oscillates for |z| > |v|. So its error is measured in ULP of the amplitude,
    hypot(f, f'), there.

    References
    ----------
    - DLMF 10.2 (definition), https://dlmf.nist.gov/10.2
    - N. M. Temme, J. Comput. Phys. 19 (1975) 324, and 21 (1976) 343
    - I. J. Thompson and A. R. Barnett, Comput. Phys. Commun. 47 (1987) 245

    Examples
    --------
    >>> yv([0.5, 3, 50], [1.0, 10.0, 0.001])
    array([-4.31098868e-001, -2.51362657e-001, -2.17999140e+227])
    """
    return _yv(v, z, out)


def iv(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the modified Bessel function of the first kind.

    ``iv(v, z) = sum of (z / 2)**(v + 2 * k) / (factorial(k) * gamma(v + k + 1)) over k >= 0``

    The parameters are those of `jv`. Where it overflows or underflows, use `ive` or `log_iv`.

    Special values
    --------------
    A negative real `z` gives NaN unless `v` is an integer. The branch cut is that of `jv`.

    Notes
    -----
    The method is that of `jv`. On the real axis there is no turning point, and the recurrence has
    at most 30 steps.

    Derivatives
    -----------
    To the orders of `jv`.

    Accuracy
    --------
    For a complex `z` or a negative order it has zeros, and the error is measured in ULP of the
    amplitude, hypot(f, f').

    References
    ----------
    - DLMF 10.25 (definition), https://dlmf.nist.gov/10.25
    - DLMF 10.41 (Debye's expansions), https://dlmf.nist.gov/10.41

    Examples
    --------
    >>> iv([0.5, 70], [1.0, 0.0018])
    array([9.37674888e-001, 5.23083029e-314])
    """
    return _iv(v, z, out)


def kv(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the modified Bessel function of the second kind.

    ``kv(v, z) = pi / 2 * (iv(-v, z) - iv(v, z)) / sin(pi * v)``

    At an integer order it is the limit of that. The parameters are those of `jv`. Where it
    overflows or underflows, use `kve` or `log_kv`.

    Special values
    --------------
    A negative real `z` gives NaN. The branch cut is that of `jv`.

    Notes
    -----
    It comes from `iv` as `yv` comes from `jv`. At a real argument, whole and half-whole orders
    up to 64 take a short recurrence.

    Derivatives
    -----------
    To the orders of `jv`.

    References
    ----------
    - DLMF 10.27 (definition), https://dlmf.nist.gov/10.27
    - DLMF 10.41 (Debye's expansions), https://dlmf.nist.gov/10.41
    - N. M. Temme, J. Comput. Phys. 19 (1975) 324, and 21 (1976) 343
    - I. J. Thompson and A. R. Barnett, Comput. Phys. Commun. 47 (1987) 245

    Examples
    --------
    >>> kv([0.5, 2.5], 1.0)
    array([0.4610685 , 3.22747953])
    """
    return _kv(v, z, out)


def hankel1(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the Hankel function of the first kind.

    ``hankel1(v, z) = jv(v, z) + 1j * yv(v, z)``

    The parameters are those of `jv`. The result is complex for a real `z` too.

    Special values
    --------------
    The branch cut is that of `jv`. A negative real `z` is on its upper side.

    Notes
    -----
    On the real axis each part is computed by itself, so a small real part keeps its digits.
    Elsewhere it is `kv` at a turned argument, so nothing cancels where it decays.

    Derivatives
    -----------
    To the orders of `jv`.

    References
    ----------
    - DLMF 10.4 (definition), https://dlmf.nist.gov/10.4
    - DLMF 10.27 (the connection with K), https://dlmf.nist.gov/10.27

    Examples
    --------
    >>> hankel1(1, [2.0, 2e-32])
    array([5.76724808e-01-1.07032432e-01j, 1.00000000e-32-3.18309886e+31j])
    """
    return _hankel1(v, z, out)


def hankel2(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the Hankel function of the second kind.

    ``hankel2(v, z) = jv(v, z) - 1j * yv(v, z)``

    The parameters are those of `jv`. The result is complex for a real `z` too.

    Special values
    --------------
    The branch cut is that of `jv`. A negative real `z` is on its upper side.

    Notes
    -----
    The method is that of `hankel1`.

    Derivatives
    -----------
    To the orders of `jv`.

    References
    ----------
    - DLMF 10.4 (definition), https://dlmf.nist.gov/10.4
    - DLMF 10.27 (the connection with K), https://dlmf.nist.gov/10.27

    Examples
    --------
    >>> hankel2(1, [2.0, 2e-32])
    array([5.76724808e-01+1.07032432e-01j, 1.00000000e-32+3.18309886e+31j])
    """
    return _hankel2(v, z, out)


def jve(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute `jv` with its exponential growth removed. The parameters are those of `jv`.

    ``jve(v, z) = exp(-abs(z.imag)) * jv(v, z)``

    Notes
    -----
    The scale joins the exponent before anything is rounded. For a real `z` it is `jv`.

    Derivatives
    -----------
    To the orders of `jv`. For a complex `z` the scale is not holomorphic; see
    `docs/derivatives.md`.

    Accuracy
    --------
    The function oscillates for |z| > |v|. So its error is measured in ULP of the amplitude,
    hypot(f, f'), there.

    References
    ----------
    - DLMF 10.17 (the growth), https://dlmf.nist.gov/10.17

    Examples
    --------
    >>> jve(1, [1000j])
    array([0.+0.01261093j])
    """
    return _jve(v, z, out)


def yve(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute `yv` with its exponential growth removed. The parameters are those of `jv`.

    ``yve(v, z) = exp(-abs(z.imag)) * yv(v, z)``

    Notes
    -----
    The scale joins the exponent before anything is rounded. For a real `z` it is `yv`.

    Derivatives
    -----------
    To the orders of `jv`. For a complex `z` the scale is not holomorphic; see
    `docs/derivatives.md`.

    Accuracy
    --------
    The function oscillates for |z| > |v|. So its error is measured in ULP of the amplitude,
    hypot(f, f'), there.

    References
    ----------
    - DLMF 10.17 (the growth), https://dlmf.nist.gov/10.17

    Examples
    --------
    >>> yve(1, [1000j])
    array([-0.01261093+0.j])
    """
    return _yve(v, z, out)


def ive(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute `iv` with its exponential growth removed. The parameters are those of `jv`.

    ``ive(v, z) = exp(-abs(z.real)) * iv(v, z)``

    At a large order this underflows too, and `log_iv` does not.

    Notes
    -----
    The scale joins the exponent before anything is rounded.

    Derivatives
    -----------
    In `z` to order 8, and in `v` to order 2. A mixed derivative is of order 1 in `z`. For a real
    `z` they do not cancel, as ``ivp - iv`` would. For a complex `z` the scale is not holomorphic;
    see `docs/derivatives.md`.

    References
    ----------
    - DLMF 10.40 (the growth), https://dlmf.nist.gov/10.40
    - DLMF 10.41 (Debye's expansions), https://dlmf.nist.gov/10.41

    Examples
    --------
    >>> ive(2.5, [1.0, 1e10])
    array([2.10055148e-02, 3.98942280e-06])
    """
    return _ive(v, z, out)


def kve(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute `kv` with its exponential decay removed. The parameters are those of `jv`.

    ``kve(v, z) = exp(z) * kv(v, z)``

    At a large order this overflows too, and `log_kv` does not.

    Notes
    -----
    The scale joins the exponent before anything is rounded.

    Derivatives
    -----------
    In `z` to order 8, and in `v` to order 2. A mixed derivative is of order 1 in `z`. They do not
    cancel, as ``kvp + kv`` would.

    References
    ----------
    - DLMF 10.40 (the decay), https://dlmf.nist.gov/10.40
    - DLMF 10.41 (Debye's expansions), https://dlmf.nist.gov/10.41

    Examples
    --------
    >>> kve(2.5, [1.0, 1e10])
    array([8.77319896e+00, 1.25331414e-05])
    """
    return _kve(v, z, out)


def hankel1e(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute `hankel1` with its wave removed. The parameters are those of `jv`.

    ``hankel1e(v, z) = exp(-1j * z) * hankel1(v, z)``

    Notes
    -----
    The scale joins the exponent before anything is rounded.

    Derivatives
    -----------
    In `z` to order 8, and in `v` to order 2. A mixed derivative is of order 1 in `z`.

    References
    ----------
    - DLMF 10.17 (the wave), https://dlmf.nist.gov/10.17

    Examples
    --------
    >>> hankel1e(1, [1000j])
    array([-0.02524078+0.j])
    """
    return _hankel1e(v, z, out)


def hankel2e(v: ArrayLike, z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute `hankel2` with its wave removed. The parameters are those of `jv`.

    ``hankel2e(v, z) = exp(1j * z) * hankel2(v, z)``

    Notes
    -----
    The scale joins the exponent before anything is rounded.

    Derivatives
    -----------
    In `z` to order 8, and in `v` to order 2. A mixed derivative is of order 1 in `z`.

    References
    ----------
    - DLMF 10.17 (the wave), https://dlmf.nist.gov/10.17

    Examples
    --------
    >>> hankel2e(1, [1000j])
    array([0.+0.02522186j])
    """
    return _hankel2e(v, z, out)


# SciPy's names for an integer order.
jn, yn, kn = jv, yv, kv
