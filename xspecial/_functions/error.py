"""The error functions, their inverses, and Faddeeva's function."""

from typing import Any

from .._dispatch import Function, elementwise
from .._signature import Rule
from .._typing import Array, ArrayLike
from .rules import partials


def gaussian_partials(name: str, parameter: str) -> Rule:
    """Return the rule of a function whose derivatives, to the fourth, are one kernel's."""
    return partials(name, parameter, jets=lambda order: order)


def gaussian_inverse(name: str, parameter: str, rate: int) -> Function:
    """Return the inverse x of an integral of exp(-rate x^2 / 2), which has x'' = rate x x'^2."""

    def curvature(_: int, y: Any) -> Any:
        first = slope(y, None)
        return rate * inverse(y, None) * first * first

    slope = elementwise(name, parameter, kernel=f"{name}_slope", derivative=curvature)
    inverse = elementwise(name, parameter, derivative=lambda _, y: slope(y, None))
    return inverse


# erf' = -erfc' = 2 exp(-x^2) / sqrt(pi).
_erf_rule = gaussian_partials("erf", "x")
_erf = elementwise("erf", "x", derivative=_erf_rule)
_erfc = elementwise("erfc", "x", derivative=lambda position, x: -_erf_rule(position, x))
# 2 x erfcx(x) - 2 / sqrt(pi) and 2i / sqrt(pi) - 2 z wofz(z), which would cancel.
_erfcx = elementwise("erfcx", "x", derivative=gaussian_partials("erfcx", "x"))
_wofz = elementwise("wofz", "z", derivative=gaussian_partials("wofz", "z"))
# +-sqrt(pi) exp(x^2) / 2 at the result x.
_erfinv = gaussian_inverse("erfinv", "y", 2)
_erfcinv = gaussian_inverse("erfcinv", "y", 2)


def erf(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the error function, the integral of ``2 exp(-t**2) / sqrt(pi)`` from 0 to `x`.

    Parameters
    ----------
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> erf([-1.0, 0.5, 6.0])
    array([-0.84270079,  0.52049988,  1.        ])
    """
    return _erf(x, out)


def erfc(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute ``1 - erf(x)``, accurately where it is small. The parameters are those of `erf`.

    Examples
    --------
    >>> erfc([1.0, 26.0])
    array([1.57299207e-001, 5.66319241e-296])
    """
    return _erfc(x, out)


def erfcx(x: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute ``exp(x**2) * erfc(x)`` without underflow. The parameters are those of `erf`.

    Examples
    --------
    >>> erfcx([0.0, 1e8])
    array([1.00000000e+00, 5.64189584e-09])
    """
    return _erfcx(x, out)


def wofz(z: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute Faddeeva's function, ``exp(-z**2) * erfc(-1j * z)``.

    Parameters
    ----------
    z : array or scalar
        Real or complex. The result is complex in either case.
    out : array, optional
        A complex NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> wofz([0.0, 1.0])
    array([1.        +0.j        , 0.36787944+0.60715771j])
    """
    return _wofz(z, out)


def erfinv(y: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the inverse of `erf`.

    Parameters
    ----------
    y : array or scalar
        Real. The result is NaN outside [-1, 1].
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> erfinv([-1.0, 0.5])
    array([      -inf, 0.47693628])
    """
    return _erfinv(y, out)


def erfcinv(y: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Compute the inverse of `erfc`.

    Parameters
    ----------
    y : array or scalar
        Real. The result is NaN outside [0, 2].
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Examples
    --------
    >>> erfcinv([1e-300, 1.0])
    array([26.20946996,  0.        ])
    """
    return _erfcinv(y, out)
