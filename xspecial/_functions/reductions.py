"""Sums of exponentials along axes."""

from .._typing import Array, ArrayLike
from . import _log_sum_rules as operations
from ._wrapped import apply


def logsumexp(
    a: ArrayLike,
    axis: int | tuple[int, ...] | None = None,
    b: ArrayLike | None = None,
    keepdims: bool = False,
    return_sign: bool = False,
) -> Array:
    """Compute ``log(sum(b * exp(a)))`` without overflow.

    Parameters
    ----------
    a : array
        Real or complex.
    axis : int or tuple of ints, optional
        The axes to sum over; by default, all.
    b : array, optional
        Weights, which broadcast with `a`. A weight of zero removes its term, whatever that is.
    keepdims : bool
        Whether to keep the summed axes, with length 1.
    return_sign : bool
        Whether to return the logarithm of the sum's modulus, and the sum divided by that modulus.

    Returns
    -------
    array, or a tuple of two with `return_sign`
        A sum with no terms gives -inf and a sign of 0. Without `return_sign`, a negative real sum
        gives NaN, and a complex sum the principal logarithm.

    Examples
    --------
    >>> float(logsumexp([0, -40]))
    4.248354255291589e-18
    >>> logsumexp([[1000, 1000]], axis=1, b=[1, -2], return_sign=True)
    (array([1000.]), array([-1.]))
    """
    return apply(operations.logsumexp, a, b, axis=axis, keepdims=keepdims, return_sign=return_sign)


def softmax(x: ArrayLike, axis: int | tuple[int, ...] | None = None) -> Array:
    """Compute ``exp(x) / sum(exp(x))`` without overflow.

    Parameters
    ----------
    x : array
        Real or complex.
    axis : int or tuple of ints, optional
        The axes to sum over; by default, all.

    Returns
    -------
    array
        Of the shape of `x`. It is NaN throughout a slice whose largest element is not finite.

    Examples
    --------
    >>> softmax([1000, 1000, float("-inf")])
    array([0.5, 0.5, 0. ])
    """
    return apply(operations.softmax, x, axis=axis)


def log_softmax(x: ArrayLike, axis: int | tuple[int, ...] | None = None) -> Array:
    """Compute ``x - logsumexp(x)`` without cancellation. The parameters are those of `softmax`.

    Examples
    --------
    >>> log_softmax([0, -40]).tolist()
    [-4.248354255291589e-18, -40.0]
    """
    return apply(operations.log_softmax, x, axis=axis)


def logcumsumexp(x: ArrayLike, axis: int | None = None) -> Array:
    """Compute ``log(cumsum(exp(x)))`` without overflow or underflow.

    Parameters
    ----------
    x : array
        Real or complex.
    axis : int, optional
        The axis to sum along. By default `x` is flattened.

    Returns
    -------
    array
        At each place, the `logsumexp` of the elements up to it.

    Examples
    --------
    >>> logcumsumexp([-1000, 0, 1000])
    array([-1000.,     0.,  1000.])
    """
    return apply(operations.logcumsumexp, x, axis=axis)
