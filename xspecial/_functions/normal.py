"""The standard normal distribution function, its logarithm, their inverses, and Owen's T."""

from typing import Any

from .._core.typing import Array, ArrayLike
from .._dispatch import Function, elementwise
from .._rules import with_partials
from .algebraic import multiply, square, vanishing_product
from .error import gaussian_inverse

# With the density d(x) = exp(-x^2 / 2) / sqrt(2 pi), the slopes are d and d / ndtr.
_ndtr = with_partials("ndtr", "x")
_log_ndtr = with_partials("log_ndtr", "x")
# 1 / d and ndtr / d at the result.
_ndtri = gaussian_inverse("ndtri", "p", 1)
_ndtri_exp = with_partials("ndtri_exp", "y")
_nrdtrimn = with_partials("nrdtrimn", "p", "std", "x")
_nrdtrisd = with_partials("nrdtrisd", "mn", "p", "x")


def _owens_gaussian(h: Any, a: Any) -> Any:
    """Return exp(-h^2 (1 + a^2) / 2) / (2 pi)."""
    return vanishing_product(1 + square(a), _owens_in_a(h, a, None), None)


def _owens_in_h_rule(position: int, h: Any, a: Any) -> Any:
    gaussian = _owens_gaussian(h, a)
    if position:
        return -multiply(h, gaussian)
    return -multiply(h, _owens_in_h(h, a, None)) - vanishing_product(a, gaussian, None)


def _owens_in_a_rule(position: int, h: Any, a: Any) -> Any:
    if not position:
        return _owens_in_h_rule(1, h, a)
    product = vanishing_product(a, _owens_in_a(h, a, None), None)
    return -multiply(square(h), product) - multiply(2 / (1 + square(a)), product)


_OWENS = ("owens_t", "h", "a")
_owens_t = elementwise(
    *_OWENS, derivative=lambda k, h, a: (_owens_in_h, _owens_in_a)[k](h, a, None)
)
_owens_in_h: Function = elementwise(*_OWENS, kernel="owens_t_h_slope", derivative=_owens_in_h_rule)
_owens_in_a: Function = elementwise(*_OWENS, kernel="owens_t_a_slope", derivative=_owens_in_a_rule)


def ndtr(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the probability that a standard normal variable is below `x`.

    ``ndtr(x) = integral of exp(-t**2 / 2) dt from -inf to x, over sqrt(2 * pi)``
    ``ndtr(x) = erfc(-x / sqrt(2)) / 2``

    Parameters
    ----------
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    The smaller tail is exp(-x^2 / 2) times half of `erfcx` at |x| / sqrt(2). The exponent comes
    from the exact x^2, and not from the rounded x / sqrt(2).

    Derivatives
    -----------
    The density ``exp(-x**2 / 2) / sqrt(2 * pi)``. The higher ones, to order 4, are Hermite
    polynomials times that.

    References
    ----------
    - DLMF 7.20 (the normal distribution), https://dlmf.nist.gov/7.20
    - DLMF 7.2 (erfc), https://dlmf.nist.gov/7.2

    Examples
    --------
    >>> ndtr([-30.0, 0.0])
    array([4.90671393e-198, 5.00000000e-001])
    """
    return _ndtr(x, out)


def log_ndtr(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the logarithm of `ndtr`, accurately in both tails.

    ``log_ndtr(x) = log(ndtr(x))``

    The parameters are those of `ndtr`. For a complex `x` it is the principal logarithm.

    Notes
    -----
    For x < 0 it is ``-x**2 / 2 + log(erfcx(-x / sqrt(2)) / 2)``, which cannot underflow. For x >= 0
    it is ``log1p(-ndtr(-x))``.

    Derivatives
    -----------
    The normal density divided by `ndtr`, to order 4. For x < 0 they come from the continued
    fraction of `erfcx`, so they stay accurate in the tail.

    References
    ----------
    - DLMF 7.20 (the normal distribution), https://dlmf.nist.gov/7.20
    - DLMF 7.8 (Mills's ratio), https://dlmf.nist.gov/7.8

    Examples
    --------
    >>> log_ndtr([-1000.0, 30.0])
    array([-5.00007827e+005, -4.90671393e-198])
    """
    return _log_ndtr(x, out)


def ndtri(p: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the standard normal quantile, the inverse of `ndtr`.

    ``ndtri(p) = the x with ndtr(x) == p``

    Parameters
    ----------
    p : array or scalar
        Real. The result is NaN outside [0, 1].
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    It applies the method of `erfinv` to the smaller of p and 1 - p.

    Derivatives
    -----------
    The reciprocal of the normal density at the result x. It is computed from `erfcx` divided by the
    smaller of p and 1 - p, so the rounding error of x is not magnified. Higher derivatives, to any
    order, follow from x'' = x x'^2.

    References
    ----------
    - DLMF 7.20 (the normal distribution), https://dlmf.nist.gov/7.20
    - DLMF 7.17 (inverse error functions), https://dlmf.nist.gov/7.17

    Examples
    --------
    >>> ndtri([0.5, 0.975])
    array([0.        , 1.95996398])
    """
    return _ndtri(p, out)


def ndtri_exp(y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the inverse of `log_ndtr`, even where ``exp(y)`` would underflow or round to 1.

    ``ndtri_exp(y) = ndtri(exp(y))``

    Parameters
    ----------
    y : array or scalar
        Real. The result is NaN above 0.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    It uses the method of `erfinv`. In the tail, Newton's method needs only the logarithm of the
    probability, which is y, so exp(y) is not formed.

    Derivatives
    -----------
    `ndtr` divided by the normal density, both at the result, to order 4. They come from the
    continued fraction of `erfcx`.

    References
    ----------
    - DLMF 7.20 (the normal distribution), https://dlmf.nist.gov/7.20
    - DLMF 7.17 (inverse error functions), https://dlmf.nist.gov/7.17

    Examples
    --------
    >>> ndtri_exp([-500007.82669481216, -1e-20])
    array([-1000.        ,     9.26234009])
    """
    return _ndtri_exp(y, out)


def nrdtrimn(p: ArrayLike, std: ArrayLike, x: ArrayLike, /, out: Array | None = None) -> Array:
    """Find the mean at which a normal variable is below `x` with probability `p`.

    ``nrdtrimn(p, std, x) = x - std * ndtri(p)``

    Parameters
    ----------
    p : array or scalar
        The probability. The result is NaN unless 0 < p < 1.
    std : array or scalar
        The standard deviation. The result is NaN unless it is positive.
    x : array or scalar
        Real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    It is `ndtri` and one fused multiply-add.

    Derivatives
    -----------
    To order 3 in `p`, and to any order in the others.

    Accuracy
    --------
    The two terms cancel where the mean is near 0. So the error is measured in ULP of `x`, where
    that is larger than the result.

    References
    ----------
    - DLMF 7.20 (the normal distribution), https://dlmf.nist.gov/7.20

    Examples
    --------
    >>> print(f"{nrdtrimn(0.975, 2, 10):.6f}")
    6.080072
    """
    return _nrdtrimn(p, std, x, out)


def nrdtrisd(mn: ArrayLike, p: ArrayLike, x: ArrayLike, /, out: Array | None = None) -> Array:
    """Find the standard deviation at which a normal variable is below `x` with probability `p`.

    ``nrdtrisd(mn, p, x) = (x - mn) / ndtri(p)``

    Parameters
    ----------
    mn : array or scalar
        The real mean.
    p : array or scalar
        The probability. The result is NaN unless 0 < p < 1.
    x : array or scalar
        Real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    If x - mn and p - 1/2 have opposite signs, no standard deviation fits, and the result is
    negative. At p = 1/2 it is infinite, or 0 if x = mn.

    Notes
    -----
    It is `ndtri` and one division. The difference may overflow without making the result do so.

    Derivatives
    -----------
    To order 3 in `p`, and to any order in the others.

    References
    ----------
    - DLMF 7.20 (the normal distribution), https://dlmf.nist.gov/7.20

    Examples
    --------
    >>> print(f"{nrdtrisd(6, 0.975, 10):.6f}")
    2.040854
    """
    return _nrdtrisd(mn, p, x, out)


def owens_t(h: ArrayLike, a: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute Owen's T function, from which bivariate and skew normal probabilities are made.

    ``owens_t(h, a) = integral of exp(-h**2 * (1 + x**2) / 2) / (2 pi (1 + x**2)) dx from 0 to a``

    Parameters
    ----------
    h, a : array or scalar
        Real. For h, a >= 0 the result is the probability that X > h and 0 < Y < a X, where X and Y
        are independent standard normal variables.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    A fixed Gauss rule takes the integral, up to where the integrand has vanished. Every term is
    positive, so the result keeps its relative accuracy for a large h. If that interval is longer
    than 1.25, an identity of Owen (1956) gives the result from ``owens_t(a * h, 1 / a)`` and
    `ndtr`.

    Derivatives
    -----------
    ``-exp(-h**2 / 2) * erf(a * h / sqrt(2)) / sqrt(8 * pi)`` in `h`, and the integrand in `a`. Both
    go to any order.

    References
    ----------
    - Owen (1956), "Tables for computing bivariate normal probabilities", Annals of Mathematical
      Statistics 27, 1075-1090.
    - DLMF 3.5 (Gauss quadrature), https://dlmf.nist.gov/3.5

    Examples
    --------
    >>> print(f"{owens_t(0, 1):.6f} {owens_t(30, 0.5):.6e}")
    0.125000 2.453357e-198
    """
    return _owens_t(h, a, out)
