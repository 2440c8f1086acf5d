"""The standard normal distribution function, its logarithm, and their inverses."""

from .._dispatch import elementwise
from .._typing import Array, ArrayLike
from .error import gaussian_inverse, gaussian_partials

# With the density d(x) = exp(-x^2 / 2) / sqrt(2 pi), the slopes are d and d / ndtr.
_ndtr = elementwise("ndtr", "x", derivative=gaussian_partials("ndtr", "x"))
_log_ndtr = elementwise("log_ndtr", "x", derivative=gaussian_partials("log_ndtr", "x"))
# 1 / d and ndtr / d at the result.
_ndtri = gaussian_inverse("ndtri", "p", 1)
_ndtri_exp = elementwise("ndtri_exp", "y", derivative=gaussian_partials("ndtri_exp", "y"))


def ndtr(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the probability that a standard normal variable is below `x`.

    Parameters
    ----------
    x : array or scalar
        Real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> ndtr([-30.0, 0.0])
    array([4.90671393e-198, 5.00000000e-001])
    """
    return _ndtr(x, out)


def log_ndtr(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute ``log(ndtr(x))``, accurately in both tails. The parameters are those of `ndtr`.

    Examples
    --------
    >>> log_ndtr([-1000.0, 30.0])
    array([-5.00007827e+005, -4.90671393e-198])
    """
    return _log_ndtr(x, out)


def ndtri(p: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the standard normal quantile, the inverse of `ndtr`.

    Parameters
    ----------
    p : array or scalar
        Real. The result is NaN outside [0, 1].
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> ndtri([0.5, 0.975])
    array([0.        , 1.95996398])
    """
    return _ndtri(p, out)


def ndtri_exp(y: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute ``ndtri(exp(y))``, the inverse of `log_ndtr`, without forming ``exp(y)``.

    Parameters
    ----------
    y : array or scalar
        Real. The result is NaN above 0.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> ndtri_exp([-500007.82669481216, -1e-20])
    array([-1000.        ,     9.26234009])
    """
    return _ndtri_exp(y, out)
