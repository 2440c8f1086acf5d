"""The exponential, and the circular and hyperbolic functions."""

from .._dispatch import Function, elementwise
from .._typing import Array, ArrayLike

_exp = elementwise("exp", "x", derivative=lambda _, x: exp(x))
# expm1(x) + 1 would cancel for negative x.
_expm1 = elementwise("expm1", "x", derivative=lambda _, x: exp(x))
_sin = elementwise("sin", "x", derivative=lambda _, x: cos(x))
_cos = elementwise("cos", "x", derivative=lambda _, x: -sin(x))
_sinh = elementwise("sinh", "x", derivative=lambda _, x: cosh(x))
_cosh = elementwise("cosh", "x", derivative=lambda _, x: sinh(x))

# tan' = sec^2, and tan'' = 2 tan sec^2.
_tan = elementwise("tan", "x", derivative=lambda _, x: _tan_slope(x, None))
_tan_slope: Function = elementwise(
    "tan", "x", kernel="tan_slope", derivative=lambda _, x: 2 * tan(x) * _tan_slope(x, None)
)
# tanh' = sech^2, and tanh'' = -2 tanh sech^2.
_tanh = elementwise("tanh", "x", derivative=lambda _, x: _tanh_slope(x, None))
_tanh_slope: Function = elementwise(
    "tanh", "x", kernel="tanh_slope", derivative=lambda _, x: -2 * tanh(x) * _tanh_slope(x, None)
)


def exp(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the exponential of a real or complex `x`.

    Parameters
    ----------
    x : array or scalar
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> complex(exp(1e22j))
    (0.523214785395139-0.8522008497671888j)
    """
    return _exp(x, out)


def expm1(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute ``exp(x) - 1``, accurately beside its zeros. The parameters are those of `exp`.

    Examples
    --------
    >>> complex(expm1(1e-20 + 1e-20j))
    (1e-20+1e-20j)
    """
    return _expm1(x, out)


def sin(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the sine of any number of radians. The parameters are those of `exp`.

    Examples
    --------
    >>> sin([1.0, 1e22])
    array([ 0.84147098, -0.85220085])
    """
    return _sin(x, out)


def cos(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the cosine of any number of radians. The parameters are those of `exp`.

    Examples
    --------
    >>> cos([0.0, 1e22])
    array([1.        , 0.52321479])
    """
    return _cos(x, out)


def tan(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the tangent of any number of radians. The parameters are those of `exp`.

    Examples
    --------
    >>> complex(tan(800j))
    1j
    """
    return _tan(x, out)


def sinh(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the hyperbolic sine. The parameters are those of `exp`.

    Examples
    --------
    >>> sinh([1e-20, 710.0])
    array([1.00000000e-020, 1.11699738e+308])
    """
    return _sinh(x, out)


def cosh(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the hyperbolic cosine. The parameters are those of `exp`.

    Examples
    --------
    >>> cosh([0.0, 1.0])
    array([1.        , 1.54308063])
    """
    return _cosh(x, out)


def tanh(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the hyperbolic tangent. The parameters are those of `exp`.

    Examples
    --------
    >>> complex(tanh(800 + 1j))
    (1+0j)
    """
    return _tanh(x, out)
