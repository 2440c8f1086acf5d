"""Powers, signs and equality."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._dispatch import elementwise
from .._typing import Array, ArrayLike
from .rules import partials


def _refuse_negative_exponent(operands: Sequence[Any], dtype: str) -> Sequence[Any]:
    exponent = operands[1]
    if isinstance(exponent, int | np.integer) and exponent < 0:
        raise ValueError(
            f"pow: `x2` is {exponent}, and an {dtype} has no negative powers; "
            "make either operand a float"
        )
    return operands


def _compare_any_integer(operands: Sequence[Any], dtype: str) -> Sequence[Any]:
    """A Python integer that the dtype cannot hold equals none of its values, just as a NaN."""
    if all(isinstance(x, int) for x in operands):
        return True, operands[0] == operands[1]
    limits = np.iinfo(dtype)
    return [
        np.float32("nan") if isinstance(x, int) and not limits.min <= x <= limits.max else x
        for x in operands
    ]


_pow = elementwise(
    "pow",
    "x1",
    "x2",
    screen=_refuse_negative_exponent,
    derivative=partials("pow", "x1", "x2", jets=min),
)
_copysign = elementwise("copysign", "x1", "x2", derivative=partials("copysign", "x1", "x2"))
_equal = elementwise("equal", "x1", "x2", screen=_compare_any_integer)
_not_equal = elementwise("not_equal", "x1", "x2", screen=_compare_any_integer)


def pow(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Raise `x1` to the power `x2`.

    Parameters
    ----------
    x1, x2 : array or scalar
        Integer, real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Of the promoted dtype. An integer power wraps, and is truncated toward zero where an element
        of `x2` is negative. A negative real base with a fractional exponent gives NaN. A complex
        power is the principal value, with the side of the cut chosen by the sign of zero.

    Raises
    ------
    ValueError
        If both are integers and `x2` is a negative scalar.
    OverflowError
        If a Python integer does not fit the promoted dtype.

    Examples
    --------
    >>> pow([1, 4, 9], 0.5)
    array([1., 2., 3.])
    >>> complex(pow(2 + 3j, 5))
    (122-597j)
    """
    return _pow(x1, x2, out)


def copysign(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Give `x1` the sign of `x2`, which is its sign bit if it is a zero or a NaN.

    Parameters
    ----------
    x1, x2 : array or scalar
        Integer or real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Of the promoted dtype. Integers stay integers, unlike in NumPy, and wrap as `abs` does.

    Examples
    --------
    >>> copysign([1, 2, 3], [-1])
    array([-1, -2, -3])
    """
    return _copysign(x1, x2, out)


def equal(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Test for exact equality.

    Parameters
    ----------
    x1, x2 : array or scalar
        Of any dtype. They are promoted first, except that integers compare exactly among
        themselves, whatever their dtypes or size.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Of bools. The two zeros are equal, and a NaN in any part makes two values unequal.

    Examples
    --------
    >>> equal([0, 1e-9j, float("nan")], -0.0)
    array([ True, False, False])
    """
    return _equal(x1, x2, out)


def not_equal(x1: ArrayLike, x2: ArrayLike, /, *, out: Array | None = None) -> Array:
    """Test for inequality: the negation of `equal`, with the same parameters.

    Examples
    --------
    >>> not_equal([255, 0], 2**64)
    array([ True,  True])
    """
    return _not_equal(x1, x2, out)
