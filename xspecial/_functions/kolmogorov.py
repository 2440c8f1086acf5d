"""Kolmogorov's distribution."""

from typing import Any

from .._core.typing import Array, ArrayLike
from .._dispatch import Function, elementwise
from .._rules import Partials


def _kolmogi_curvature(_: int, p: Any) -> Any:
    """y'' = -K''(y) y'^3, multiplied in an order that cannot overflow early."""
    slope = _kolmogi_slope(p, None)
    return -_kolmogorov_rule(0, kolmogi(p), times=2) * slope * slope * slope


_kolmogorov_rule = Partials("kolmogorov", "y")
_kolmogorov = elementwise("kolmogorov", "y", derivative=_kolmogorov_rule)
_kolmogi = elementwise("kolmogi", "p", derivative=lambda _, p: _kolmogi_slope(p, None))
_kolmogi_slope: Function = elementwise(
    "kolmogi", "p", kernel="kolmogi_slope", derivative=_kolmogi_curvature
)


def kolmogorov(y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the probability that a variable with Kolmogorov's distribution exceeds `y`.

    ``kolmogorov(y) = 2 * sum of (-1)**(k - 1) * exp(-2 * k**2 * y**2) over k >= 1``

    For a large sample of n points, ``kolmogorov(sqrt(n) * D)`` is the p-value of the two-sided
    Kolmogorov-Smirnov statistic D.

    Parameters
    ----------
    y : array or scalar
        Real. The result is 1 for y <= 0.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    From y = 0.8 on, five terms of the series are enough. Below that, Jacobi's transformation gives
    a series for the lower tail, of which two terms are enough.

    Derivatives
    -----------
    To order 4, from the same series. The first is the negated density, and keeps its relative
    accuracy in both tails.

    References
    ----------
    - Kolmogorov (1933), "Sulla determinazione empirica di una legge di distribuzione", Giornale
      dell'Istituto Italiano degli Attuari 4, 83-91.
    - DLMF 20.7 (transformations of theta functions), https://dlmf.nist.gov/20.7

    Examples
    --------
    >>> print(f"{kolmogorov(1.36):.6f} {kolmogorov(18):.6e}")
    0.049486 7.554500e-282
    """
    return _kolmogorov(y, out)


def kolmogi(p: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the inverse of `kolmogorov`.

    ``kolmogi(p) = the y with kolmogorov(y) == p``

    Parameters
    ----------
    p : array or scalar
        The probability of the upper tail. The result is NaN outside [0, 1].
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    Newton's method solves for the logarithm of the smaller of p and 1 - p, in three steps, or two
    in single precision.

    Derivatives
    -----------
    The reciprocal of the slope of `kolmogorov` at the result, in a form that does not magnify the
    rounding error of that result. They go to order 4.

    References
    ----------
    - Kolmogorov (1933), "Sulla determinazione empirica di una legge di distribuzione", Giornale
      dell'Istituto Italiano degli Attuari 4, 83-91.
    - DLMF 20.7 (transformations of theta functions), https://dlmf.nist.gov/20.7

    Examples
    --------
    >>> kolmogi([0.05, 1e-300]).round(6).tolist()
    [1.358099, 18.593933]
    """
    return _kolmogi(p, out)
