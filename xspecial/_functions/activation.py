"""Activation functions, real and complex."""

from typing import Any

from .._dispatch import Function, elementwise
from .._typing import Array, ArrayLike
from .algebraic import multiply, square, vanishing_product
from .exponential import tanh
from .rules import partials


def _expit_curvature(x: Any) -> Any:
    # expit'' = expit' (1 - 2 expit), whose last factor is -tanh(x / 2).
    return -_expit_slope(x, None) * tanh(x / 2)


# expit' = expit(x) expit(-x).
_expit = elementwise("expit", "x", derivative=lambda _, x: _expit_slope(x, None))
_expit_slope: Function = elementwise(
    "expit", "x", kernel="expit_slope", derivative=lambda _, x: _expit_curvature(x)
)
# silu' = expit + x expit', and silu'' = 2 expit' + x expit''.
_silu = elementwise("silu", "x", derivative=lambda _, x: _silu_slope(x, None))
_silu_slope: Function = elementwise(
    "silu",
    "x",
    kernel="silu_slope",
    derivative=lambda _, x: (
        2 * _expit_slope(x, None) + vanishing_product(x, _expit_curvature(x), None)
    ),
)
_softplus = elementwise("softplus", "x", derivative=lambda _, x: expit(x))
_log_expit = elementwise("log_expit", "x", derivative=lambda _, x: expit(-x))
_tanhshrink = elementwise("tanhshrink", "x", derivative=lambda _, x: square(tanh(x)))
# (2 x + 3) / 6 between the kinks.
_hardswish = elementwise("hardswish", "x", derivative=partials("hardswish", "x"))


def _stanh_rule(position: int, x: Any, a: Any, b: Any) -> Any:
    """Return a b sech^2(a x), x b sech^2(a x) or tanh(a x)."""
    return stanh(x, a, 1) if position == 2 else _stanh_slope(x, a, b, (a, x)[position], None)


def _stanh_slope_rule(position: int, x: Any, a: Any, b: Any, m: Any) -> Any:
    """The kernel is m b sech^2(a x), and the slope of sech^2 is -2 tanh sech^2."""
    if position >= 2:
        return _stanh_slope(x, a, *((1, m) if position == 2 else (b, 1)), None)
    in_product = multiply(stanh(x, a, -2), _stanh_slope(x, a, b, m, None))
    return vanishing_product((a, x)[position], in_product, None)


_STANH = ("stanh", "x", "scale_a", "scale_b")
_stanh = elementwise(*_STANH, derivative=_stanh_rule, scales=2)
_stanh_slope = elementwise(
    *_STANH, "factor", kernel="stanh_slope", derivative=_stanh_slope_rule, scales=3
)


def _share(position: int, *operands: Any) -> Any:
    """Return exp(x) / (exp(x1) + exp(x2)), where x is the operand at `position`."""
    return _logaddexp_slope(operands[position], operands[1 - position], None)


# The slope in each operand is its share of the sum, and a share's slope is +-(the two shares).
_logaddexp = elementwise("logaddexp", "x1", "x2", derivative=_share)
_logaddexp_slope: Function = elementwise(
    "logaddexp",
    "x1",
    "x2",
    kernel="logaddexp_slope",
    derivative=lambda k, *operands: (1 - 2 * k) * _share(0, *operands) * _share(1, *operands),
)


def expit(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the logistic function, ``1 / (1 + exp(-x))``. `sigmoid` is another name for it.

    Parameters
    ----------
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> expit([0, -800 + 1j])
    array([0.5+0.j, 0. +0.j])
    """
    return _expit(x, out)


def log_expit(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the principal logarithm of `expit`. `logsigmoid` is another name for it.

    The parameters are those of `expit`.

    Examples
    --------
    >>> log_expit([-800.0, 40.0])
    array([-8.00000000e+02, -4.24835426e-18])
    """
    return _log_expit(x, out)


def softplus(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the principal value of ``log(1 + exp(x))``. The parameters are those of `expit`.

    Examples
    --------
    >>> softplus([-40.0, 800.0])
    array([4.24835426e-18, 8.00000000e+02])
    """
    return _softplus(x, out)


def logaddexp(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the principal value of ``log(exp(x1) + exp(x2))``.

    Parameters
    ----------
    x1, x2 : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> logaddexp([0, 1000], [-40, 1000])
    array([4.24835426e-18, 1.00069315e+03])
    """
    return _logaddexp(x1, x2, out)


def silu(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute ``x * expit(x)``. The parameters are those of `expit`.

    Examples
    --------
    >>> silu([-float("inf"), 1.0])
    array([-0.        ,  0.73105858])
    """
    return _silu(x, out)


def tanhshrink(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute ``x - tanh(x)``, accurately beside its zeros. The parameters are those of `expit`.

    Examples
    --------
    >>> tanhshrink([3e-10, 2.0])
    array([9.00000000e-30, 1.03597242e+00])
    """
    return _tanhshrink(x, out)


def hardswish(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute ``x * (x + 3) / 6``, but 0 up to a real part of -3, and `x` from one of 3.

    The parameters are those of `expit`.

    Examples
    --------
    >>> hardswish([-4, 1.5, 4 + 1j])
    array([0.   +0.j, 1.125+0.j, 4.   +1.j])
    """
    return _hardswish(x, out)


def stanh(
    x: ArrayLike,
    /,
    scale_a: ArrayLike = 0.67,
    scale_b: ArrayLike = 1.7159,
    *,
    out: Array | None = None,
) -> Array:
    """Compute the scaled hyperbolic tangent, ``scale_b * tanh(scale_a * x)``.

    Parameters
    ----------
    x, scale_a, scale_b : array or scalar
        Real or complex. A scale that is a Python scalar is rounded to the precision of `x`, but
        to float32 if `x` has 16 bits. It does not widen the result.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> stanh([1.0, 100.0])
    array([1.00376698, 1.7159    ])
    """
    return _stanh(x, scale_a, scale_b, out)


sigmoid = expit
logsigmoid = log_expit
