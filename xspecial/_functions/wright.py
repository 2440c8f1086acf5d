"""Wright's generalised Bessel function and its logarithm."""

from .._core.typing import Array, ArrayLike
from .._rules import with_partials

_wright_bessel = with_partials("wright_bessel", "a", "b", "x")
_log_wright_bessel = with_partials("log_wright_bessel", "a", "b", "x")


def wright_bessel(a: ArrayLike, b: ArrayLike, x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute Wright's generalised Bessel function.

    ``wright_bessel(a, b, x) = sum of x**k / (factorial(k) * gamma(a * k + b)) over k >= 0``

    Every ``x >= 0`` has an answer for `a` and `b` from 0 to 100. With a larger parameter or a
    negative operand, a result is within its bound or NaN, and `docs/wright.md` says where. It is
    NaN for ``a <= -1``.

    Notes
    -----
    The terms form a bell, which is summed outward from its peak. If the bell is wide, a few dozen
    evenly spaced terms give the sum. With a negative operand the terms are summed from the first,
    and again with 192 bits if they cancel.

    Derivatives
    -----------
    Any order in x, which is the function at ``b + n * a``. The first in `a` or in `b`, of the
    function or of any of those.

    References
    ----------
    - DLMF 10.46, https://dlmf.nist.gov/10.46
    - Wright (1935), "The asymptotic expansion of the generalized Bessel function", Proceedings of
      the London Mathematical Society 38, 257-270.

    Examples
    --------
    >>> f"{wright_bessel(1.5, 1.1, 2.5):.12g}"
    '3.30278315566'
    """
    return _wright_bessel(a, b, x, out)


def log_wright_bessel(
    a: ArrayLike, b: ArrayLike, x: ArrayLike, /, out: Array | None = None
) -> Array:
    """Compute the logarithm of Wright's generalised Bessel function.

    ``log_wright_bessel(a, b, x) = log(wright_bessel(a, b, x))``

    It stays finite where `wright_bessel` overflows or underflows, and is NaN where that function
    is negative or has no answer.

    Notes
    -----
    The same sum as for `wright_bessel`, kept as a factor and an exponent. For a very wide bell,
    Laplace's method gives it from the height and width. The error is relative also where the
    logarithm passes through 0. See `docs/wright.md`.

    Derivatives
    -----------
    To order 16 in x, and the first in `a` and in `b`. Past the first they are NaN at a very large
    x.

    References
    ----------
    - DLMF 10.46, https://dlmf.nist.gov/10.46

    Examples
    --------
    >>> f"{log_wright_bessel(1, 1, 1e10):.12g}"
    '199992.978026'
    """
    return _log_wright_bessel(a, b, x, out)
