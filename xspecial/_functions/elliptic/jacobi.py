"""Jacobi's elliptic functions."""

from typing import Any

from ..._core.typing import Array, ArrayLike
from ..._dispatch import elementwise
from ..._rules import Partials, outs_of


class _JacobiPartials(Partials):
    """The slopes in u are products of the functions (DLMF 22.13). The kernel has those in m."""

    def __call__(self, position: int, *operands: Any, times: int = 1) -> Any:
        if position:
            return super().__call__(position, *operands, times=times)
        sn, cn, dn, _ = ellipj(*operands)
        return cn * dn, -sn * dn, -sn * operands[1] * cn, dn

    def takes_several_steps(self, *operands: Any) -> bool:
        return False


_ellipj = elementwise("ellipj", "u", "m", derivative=_JacobiPartials("ellipj", "u", "m"))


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
