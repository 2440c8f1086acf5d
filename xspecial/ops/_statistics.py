"""Truth, variance and standard deviation along axes.

With c = x - mean(x) and d the degrees of freedom, var = sum(|c|^2) / d. Its tangent is
2 Re sum(conj(c) dx) / d, and the cotangent of x is 2 c g / d. Those of std are over 2 std.
"""

import math
from functools import partial
from numbers import Real
from typing import Any

from .._autodiff.linear import constant
from .._autodiff.operands import as_common, as_floating, checked_axes, signature_of
from .._autodiff.operation import Operation
from .._autodiff.sums import total
from .._core.arrays import is_complex, namespace_of
from .._core.typing import Array, ArrayLike
from .._functions import algebraic
from .._functions.comparison import not_equal
from .._functions.logarithm import log2
from .._functions.power import pow
from ._linear import discrete_operation

Axes = tuple[int, ...]


def _reduced(xp: Any, reduction: str, x: Any, axis: Axes, keepdims: bool = True) -> Any:
    return getattr(xp, reduction)(x, axis=axis, keepdims=keepdims) if axis else x


def _prepare_all(x: Any, *, axis: Any, keepdims: Any) -> Any:
    (x,) = as_common(signature_of("all", "x"), x)
    return [x], {"axis": checked_axes("all", axis, x.ndim), "keepdims": bool(keepdims)}


def _all_true(x: Any, *, axis: Axes, keepdims: bool) -> Any:
    # Our comparison, since CuPy's and JAX's take a subnormal for zero.
    return _reduced(namespace_of(x), "all", not_equal(x, False), axis, keepdims)


def _prepare_spread(name: str, x: Any, *, axis: Any, correction: Any, keepdims: Any) -> Any:
    (x,) = as_floating(signature_of(name, "x"), x)
    if not isinstance(correction, Real):
        raise TypeError(f"{name}: `correction` must be a real number, not {correction!r}")
    axes = checked_axes(name, axis, x.ndim)
    if any(x.shape[k] != x.shape[k] for k in axes):
        raise ValueError(
            f"{name}: the shape of `x` is not known yet; call its compute_chunk_sizes()"
        )
    return [x], {"axis": axes, "correction": float(correction), "keepdims": bool(keepdims)}


def _origin(xp: Any, x: Any, axis: tuple[int, ...]) -> Any:
    if xp.__name__ != "jax.numpy":
        return x[tuple(slice(1 if k in axis else None) for k in range(x.ndim))]
    # JAX cannot slice an axis that is sharded explicitly. It orders complex numbers too.
    return _reduced(xp, "max", x, axis)


def _centred(xp: Any, x: Any, axis: Axes, correction: float) -> tuple[Any, Any, float]:
    """Return c over a power of two that keeps its squares in range, that power, and d or NaN."""
    count = math.prod(x.shape[k] for k in axis)
    freedom = count - correction if count > max(correction, 0) else math.nan
    if 0 in x.shape:
        return x, 1.0, freedom
    largest = _reduced(xp, "max", algebraic.abs(constant(x)), axis)
    limits = xp.finfo(largest.dtype)
    least, most = float(limits.smallest_normal), float(limits.max) / 8
    # Not `clip`, which on CuPy waits for the device.
    largest = xp.where(largest < least, least, xp.where(largest > most, most, largest))
    scale = pow(2, algebraic.floor(log2(largest)))
    x = x * (1 / scale)
    # Measured from one of them, equal values leave exactly 0.
    x = x - _origin(xp, constant(x), axis)
    for _ in range(2):  # the second pass removes the rounding of the first sum
        x = x - total(x, axis) / count
    return x, scale, freedom


def _inner(xp: Any, a: Any, b: Any) -> Any:
    return xp.real(a) * xp.real(b) + xp.imag(a) * xp.imag(b) if is_complex(a) else a * b


def _measure(root: bool, x: Any, *, axis: Axes, correction: float, keepdims: bool) -> Any:
    xp = namespace_of(x)
    c, scale, freedom = _centred(xp, x, axis, correction)
    mean = total(_inner(xp, c, c), axis) / freedom
    if root:
        # A framework must not meet the root's infinite slope at 0.
        one, flat = xp.ones_like(mean), mean == 0
        result = xp.where(flat, xp.zeros_like(mean), xp.sqrt(xp.where(flat, one, mean))) * scale
    else:
        result = mean * scale * scale
    return result if keepdims or not axis else xp.squeeze(result, axis=axis)


def _kept(xp: Any, y: Any, x: Any, axis: Axes) -> Any:
    return xp.reshape(y, tuple(1 if k in axis else n for k, n in enumerate(x.shape)))


def _gradient(root: bool, xp: Any, result: Any, x: Any, axis: Axes, correction: float) -> Any:
    c, scale, freedom = _centred(xp, x, axis, correction)
    if not root:
        return c * (2 / freedom) * scale
    spread = _kept(xp, result, x, axis) / scale
    return c / xp.where(spread == 0, xp.full_like(spread, math.inf), spread) / freedom


def _spread(name: str) -> Operation:
    forward, gradient = (partial(f, name == "std") for f in (_measure, _gradient))

    def jvp(xp: Any, dx: Any, result: Any, x: Any, *, keepdims: bool, **options: Any) -> Any:
        terms = _inner(xp, gradient(xp, result, x, **options), dx[0])
        kept = total(terms, axis := options["axis"])
        return kept if keepdims or not axis else xp.squeeze(kept, axis=axis)

    def vjp(xp: Any, _: Any, g: Any, result: Any, x: Any, *, keepdims: bool, **options: Any) -> Any:
        return [gradient(xp, result, x, **options) * _kept(xp, g, x, options["axis"])]

    return Operation(name, partial(_prepare_spread, name), forward, jvp, vjp, keeps_subnormals=True)


_all = discrete_operation("all", _prepare_all, _all_true)
_var, _std = _spread("var"), _spread("std")


def all(x: ArrayLike, /, *, axis: int | Axes | None = None, keepdims: bool = False) -> Array:
    """Test whether every element is true. A number is true if either of its parts is not 0.

    ``all(x) = (x[0] != 0) and (x[1] != 0) and ... and (x[-1] != 0)``

    Parameters
    ----------
    x : array
    axis : int or tuple of ints, optional
        The axes to reduce; by default, all.
    keepdims : bool
        Whether to keep those axes, with length 1.

    Special values
    --------------
    NaNs and subnormals are true, and so is a slice of no elements.

    Notes
    -----
    The elements are compared with 0 by xspecial's `not_equal`, since some libraries treat a
    subnormal number as zero. The array's own library then reduces the result.

    Accuracy
    --------
    Nothing is rounded.

    References
    ----------
    - Python array API standard, ``all``, https://data-apis.org/array-api/latest/

    Examples
    --------
    >>> all([[1j, 2], [0j, 3]], axis=1)
    array([ True, False])
    """
    return _all(x, axis=axis, keepdims=keepdims)


def var(
    x: ArrayLike,
    /,
    *,
    axis: int | Axes | None = None,
    correction: float = 0.0,
    keepdims: bool = False,
) -> Array:
    """Compute the variance, which is real for complex `x` too.

    ``var(x) = sum(abs(x - mean(x))**2) / (n - correction), for n elements``

    Parameters
    ----------
    x : array
    axis : int or tuple of ints, optional
        The axes to reduce; by default, all.
    correction : float
        The divisor is the number of elements minus this; 1 gives the unbiased estimate. Unless the
        divisor is positive, the result is NaN.
    keepdims : bool
        Whether to keep the reduced axes, with length 1.

    Special values
    --------------
    Equal values give exactly 0, and nothing overflows on the way to a representable result.

    Notes
    -----
    The elements are scaled by a power of two, and the first is subtracted from all of them. The
    mean is then subtracted twice: the second pass removes the rounding error of the first. Last,
    the squares are added.

    Derivatives
    -----------
    With d the divisor and g the cotangent of the result, the cotangent of `x` is 2 (x - mean)
    g / d.

    References
    ----------
    - Python array API standard, ``var``, https://data-apis.org/array-api/latest/
    - Chan, Golub and LeVeque (1983), "Algorithms for computing the sample variance: analysis and
      recommendations", The American Statistician 37(3), 242-247.

    Examples
    --------
    >>> float(var([1 + 1j, -1 - 1j]))
    2.0
    """
    return _var(x, axis=axis, correction=correction, keepdims=keepdims)


def std(
    x: ArrayLike,
    /,
    *,
    axis: int | Axes | None = None,
    correction: float = 0.0,
    keepdims: bool = False,
) -> Array:
    """Compute the standard deviation. The parameters are those of `var`.

    ``std(x) = sqrt(var(x))``

    Special values
    --------------
    They are those of `var`. The result is finite wherever the true value fits the dtype, even if
    the variance overflows.

    Notes
    -----
    It uses the method of `var`, and takes the square root before undoing the scaling.

    Derivatives
    -----------
    With d the divisor and g the cotangent of the result, the cotangent of `x` is (x - mean) g / (d
    std). Where the result is 0, so is the gradient.

    References
    ----------
    - Python array API standard, ``std``, https://data-apis.org/array-api/latest/
    - Chan, Golub and LeVeque (1983), "Algorithms for computing the sample variance: analysis and
      recommendations", The American Statistician 37(3), 242-247.

    Examples
    --------
    >>> float(std([3e200 + 4e200j, -3e200 - 4e200j]) / 1e200)
    5.0
    """
    return _std(x, axis=axis, correction=correction, keepdims=keepdims)
