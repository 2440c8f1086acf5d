"""The zeta functions of Hurwitz and Riemann."""

from .._core.typing import Array, ArrayLike
from .._dispatch import elementwise
from .._rules import Partials

_hurwitz_zeta = elementwise(
    "zeta",
    "s",
    "q",
    derivative=Partials("zeta", "s", "q"),
)
_riemann_rule = Partials("zeta", "s", kernel="riemann_zeta")
_riemann_zeta = elementwise("zeta", "s", kernel="riemann_zeta", derivative=_riemann_rule)
_zetac = elementwise("zetac", "s", derivative=_riemann_rule)


def zeta(s: ArrayLike, q: ArrayLike | None = None, out: Array | None = None) -> Array:
    """Compute Hurwitz's zeta function or, without `q`, Riemann's.

    ``zeta(s, q) = sum of (q + k)**-s over k >= 0, continued analytically in s``
    ``zeta(s) = zeta(s, 1)``

    Parameters
    ----------
    s : array or scalar
        Real, or without `q` also complex.
    q : array or scalar, optional
        Real. It may be negative where `s` is an integer above 1. Leave it out for Riemann's
        function.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Of the operands' library, device and promoted floating dtype. It is ``inf`` where `s` is 1
        or where s > 1 and `q` is zero or a negative integer.

    Special values
    --------------
    ``zeta(s, q)`` is NaN for q = -inf, and for a q < 0 that is not a pole unless s is an integer.
    For s < 1 it is NaN unless q > 0. At s = inf it is inf, 1 or 0, as q is below, at or above 1.
    ``zeta(s)`` is 0 at the negative even integers.

    **A complex `s` gives NaN if its imaginary part is beyond 65,536 in size.** For a real part a
    above 16, the limit for the value rises to 2^min(floor(a), 48), and from a = 1100 on there is
    none. A real part below -2^500 gives NaN too.

    Notes
    -----
    Hurwitz's function is an Euler-Maclaurin sum. For s <= 33 and q > 0 that needs at most seven
    powers (four in single precision), each computed from tables. Integer s from 2 to 9 take the
    rational functions of `polygamma`. For a negative s that sum cancels, and a trapezoid rule on
    Johansson and Blagouchine's integral takes over. That is about a hundred times slower.

    Riemann's function is one rational function for s > -0.01, and comes from the functional
    equation below that. For both functions, a result that cancels or leaves the floating-point
    range is computed again in 192-bit arithmetic.

    A complex `s` takes an Euler-Maclaurin sum of about 10 + 0.3 |s| terms in double-words, and the
    functional equation if its real part is below -1/4. So the time grows with the imaginary part.

    Derivatives
    -----------
    In q, ``-s * zeta(s + 1, q)``, to any order. In s, the sum differentiated term by term, to order
    4; that is NaN for q < 0. Each has a dedicated kernel, since rounding s + 1 to call `zeta` again
    can cost over a hundred ULP.

    Accuracy
    --------
    Real results keep their relative accuracy beside the zeros. The error of a complex result is in
    ULP of at least 1, so beside a zero on the critical line it is absolute.

    References
    ----------
    - DLMF 25.11 (Hurwitz's function and its expansion), https://dlmf.nist.gov/25.11
    - DLMF 25.2 (Riemann's function), https://dlmf.nist.gov/25.2
    - DLMF 25.4 (the functional equation), https://dlmf.nist.gov/25.4
    - Johansson and Blagouchine (2019), "Computing Stieltjes constants using complex integration",
      Mathematics of Computation 88, 1829-1850.

    Examples
    --------
    >>> float(zeta(2)), float(zeta(3, 0.5))
    (1.6449340668482264, 8.41439832211716)
    >>> zeta([0.5 + 14j])
    array([0.02224114-0.10325812j])
    """
    return _riemann_zeta(s, out) if q is None else _hurwitz_zeta(s, q, out)


def zetac(s: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute Riemann's zeta function less 1, accurately where that is small.

    ``zetac(s) = zeta(s) - 1``

    Parameters
    ----------
    s : array or scalar
        Real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    For s > -0.01 it is 2^-s, plus 3^-s times a rational function. Further left it is the
    difference itself, which is computed again in 192-bit arithmetic where zeta is near 1.

    Derivatives
    -----------
    Those of `zeta`, to order 4.

    References
    ----------
    - DLMF 25.2 (Riemann's function), https://dlmf.nist.gov/25.2

    Examples
    --------
    >>> zetac([2.0, 100.0])
    array([6.44934067e-01, 7.88860905e-31])
    """
    return _zetac(s, out)
