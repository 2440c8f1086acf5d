"""Norms, scaled so that nothing overflows on the way.

Each has a slope G, with d norm = sum(real(conj(G) dx)). PyTorch and JAX use these rules too: their
own norms overflow, and JAX's have a gradient of NaN at 0.
"""

import math
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from .._autodiff import sums
from .._autodiff.linear import constant, namespace_for, real
from .._autodiff.operands import checked_axes
from .._autodiff.series import innermost
from .._core.typing import Array, ArrayLike
from .._functions import algebraic
from .._functions.algebraic import divide
from .._functions.power import pow
from . import _routines as routines
from ._checks import Prepared, check_broadcast, check_matrix, floating, integer, number
from ._factorisations import svd
from ._matrices import add, conj, is_readable
from ._operation import operation

Axes = tuple[int, ...]
_MATRIX_AXES = (-2, -1)
# The norms of the singular values.
_SPECTRAL = {2: math.inf, -2: -math.inf, "nuc": 1}


def _order(name: str, parameter: str, value: Any) -> Any:
    if (value := number(name, parameter, value)) != value:
        raise ValueError(f"{name}: `{parameter}` must not be NaN")
    return value


def _kept_shape(x: Any, axes: Axes) -> Axes:
    return tuple(1 if k in axes or k - x.ndim in axes else n for k, n in enumerate(x.shape))


def _unscaled_squares(x: Any, axes: Axes) -> Any:
    """Return NumPy's sums of squares, or None if one of them has left the safe range."""
    last = tuple(range(x.ndim - len(axes), x.ndim))
    # BLAS does not add pairwise, which single precision needs.
    if x.dtype.char in "dD" and x.flags.c_contiguous and tuple(k % x.ndim for k in axes) == last:
        lines = x.reshape(*x.shape[: x.ndim - len(axes)], -1).view(np.float64)
        total = np.vecdot(lines, lines).reshape(_kept_shape(x, axes))
    else:
        total = sums.total(real(conj(x) * x), axes)
    limits = np.finfo(x.dtype)
    least = limits.smallest_normal * (x.size // total.size)
    return total if least <= total.min() and total.max() <= limits.max else None


def _norm_values(x: Any, axes: Axes, p: float) -> Any:
    """Return the p-norms of a plain array, with the axes kept."""
    xp = namespace_for([x])
    if p == 2 and type(x) is np.ndarray and x.size and axes:
        squares = _unscaled_squares(x, axes)
        if squares is not None:
            return np.sqrt(squares)
    sizes = algebraic.abs(x)
    if p == 0:
        return sums.total(xp.astype(x != 0, sizes.dtype), axes)
    if p == 1 or not axes:
        return sums.total(sizes, axes)
    if not math.prod(x.shape):
        return sums.total(sizes, axes) + (0 if p > 0 else math.inf)
    if abs(p) <= 0.5:
        # These powers cannot overflow, but a ratio could underflow while it still counts.
        return pow(sums.total(pow(sizes, p), axes), 1 / p)
    leader = (xp.max if p > 0 else xp.min)(sizes, axis=axes, keepdims=True)
    if math.isinf(p):
        return leader
    scale = xp.where((leader > 0) & (leader < math.inf), leader, 1)
    ratios = divide(sizes, scale)
    if p == 2:
        return algebraic.multiply(xp.sqrt(sums.total(ratios * ratios, axes)), scale)
    return algebraic.multiply(pow(sums.total(pow(ratios, p), axes), 1 / p), scale)


def _norm_slope(x: Any, norm: Any, axes: Axes, p: float) -> Any:
    """Return (x / |x|) (|x| / norm)^(p - 1), and 0 where x or the norm is. Ties share equally."""
    xp = namespace_for([x, norm])
    if p == 0:
        return xp.zeros_like(x)
    divisor = xp.where(norm == 0, math.inf, norm)
    if p == 2:
        return divide(x, divisor)
    sizes = algebraic.abs(x)
    direction = divide(x, xp.where(sizes == 0, math.inf, sizes))
    if p == 1:
        return direction
    if math.isinf(p):
        fixed = constant(sizes)
        leaders = xp.astype(fixed == _norm_values(fixed, axes, p), fixed.dtype)
        return direction * (leaders / sums.total(leaders, axes))
    idle = (sizes == 0) | (norm == 0)
    ratios = xp.where(idle, 1, divide(sizes, divisor))
    return xp.where(idle, 0, direction * pow(ratios, p - 1))


def _norm(name: str, prepare: Any, values: Callable[..., Any], slope: Callable[..., Any]) -> Any:
    """Make a norm of x, or of x - y. `values` and `slope` take x, the axes and the order."""

    def difference(x: Any, y: Any = None) -> Any:
        return add(x, None if y is None else -y)

    def dropped(xp: Any, y: Any, axis: Axes, keepdims: bool) -> Any:
        return y if keepdims or not axis else xp.squeeze(y, axis=axis)

    def forward(*operands: Any, axis: Axes, keepdims: bool, ord: Any) -> Any:
        x = operands[0] - operands[1] if len(operands) == 2 else operands[0]
        y = dropped(namespace_for([x]), values(x, axis, ord), axis, keepdims)
        return y[()] if type(y) is np.ndarray else y

    def slope_at(xp: Any, y: Any, operands: Any, axis: Axes, ord: Any) -> Any:
        x = operands[0] - operands[1] if len(operands) == 2 else operands[0]
        return slope(x, xp.reshape(y, _kept_shape(x, axis)), axis, ord)

    def jvp(xp: Any, tangents: Any, y: Any, *xs: Any, axis: Axes, keepdims: bool, ord: Any) -> Any:
        terms = real(difference(*tangents) * conj(slope_at(xp, y, xs, axis, ord)))
        return dropped(xp, sums.total(terms, axis), axis, keepdims)

    def vjp(
        xp: Any, wanted: Any, g: Any, y: Any, *xs: Any, axis: Axes, keepdims: bool, ord: Any
    ) -> list[Any]:
        found = slope_at(xp, y, xs, axis, ord)
        found = xp.reshape(g, _kept_shape(found, axis)) * found
        return [found, *(-found if needed else None for needed in wanted[1:])]

    return operation(name, prepare, forward, jvp, vjp, rules_everywhere=True, keeps_subnormals=True)


def _prepare_vector(x: Any, *, axis: Any, keepdims: Any, ord: Any) -> Prepared:
    (x,) = floating("vector_norm", x=x)
    axis, ord = checked_axes("vector_norm", axis, x.ndim), _order("vector_norm", "ord", ord)
    return (x,), {"axis": axis, "keepdims": bool(keepdims), "ord": ord}


_vector_norm = _norm("vector_norm", _prepare_vector, _norm_values, _norm_slope)


def vector_norm(
    x: ArrayLike,
    /,
    *,
    axis: int | tuple[int, ...] | None = None,
    keepdims: bool = False,
    ord: float = 2,
) -> Array:
    """Compute the norms of vectors, without overflow or underflow.

    ``vector_norm(x) = sum(abs(x)**ord)**(1 / ord)``

    Parameters
    ----------
    x : array
        Real or complex. The result is real.
    axis : int or tuple of ints, optional
        The axes to sum over; by default, all.
    keepdims : bool
        Whether to keep those axes, with length 1.
    ord : float
        With inf and -inf, the largest and smallest modulus; with 0, how many are not zero.

    Special values
    --------------
    A norm of no elements is 0, or inf for a negative order.

    Notes
    -----
    The moduli are divided by the largest (for a negative order, the smallest) before the powers are
    summed. For NumPy arrays, the 2-norm first tries the plain sum of squares. The signature follows
    the array API standard.

    Derivatives
    -----------
    The gradient is ``(x / abs(x)) * (abs(x) / norm)**(ord - 1)``. It is 0 at 0, and for an order of
    inf or -inf, elements that tie for the extreme share it equally. It is lost where the norm
    overflows, or where an element's ratio to it underflows. PyTorch and JAX use this rule too,
    since their own gradients overflow and JAX's is NaN at 0.

    References
    ----------
    - Python array API standard, ``linalg.vector_norm``, https://data-apis.org/array-api/latest/
    - Higham (2002), Accuracy and Stability of Numerical Algorithms, 2nd edition, chapter 6.

    Examples
    --------
    >>> float(vector_norm([3 * 2.0**1000, 4j * 2.0**1000]) / 2.0**1000)
    5.0
    """
    return _vector_norm(x, axis=axis, keepdims=keepdims, ord=ord)


def _prepare_dist(x: Any, y: Any, *, p: Any) -> Prepared:
    x, y = floating("dist", x=x, y=y)
    check_broadcast("dist", 0, x=x, y=y)
    axis = tuple(range(max(x.ndim, y.ndim)))
    return (x, y), {"axis": axis, "keepdims": False, "ord": _order("dist", "p", p)}


_dist = _norm("dist", _prepare_dist, _norm_values, _norm_slope)


def dist(x: ArrayLike, y: ArrayLike, p: float = 2) -> Array:
    """Compute the distance between two arrays, over all their elements. The two broadcast.

    ``dist(x, y, p) = vector_norm(x - y, ord=p)``

    Special values
    --------------
    They are those of `vector_norm`.

    Notes
    -----
    It forms the difference, and then uses the method of `vector_norm`. The signature follows
    Paddle.

    Derivatives
    -----------
    Those of `vector_norm`, so the gradient is 0 where the two are equal.

    References
    ----------
    - PaddlePaddle documentation, ``paddle.dist``.
    - Higham (2002), Accuracy and Stability of Numerical Algorithms, 2nd edition, chapter 6.

    Examples
    --------
    >>> float(dist([4, 1 + 4j], 1))
    5.0
    """
    return _dist(x, y, p=p)


def _prepare_matrix(x: Any, *, keepdims: Any, ord: Any) -> Prepared:
    (x,) = floating("matrix_norm", x=x)
    check_matrix("matrix_norm", "x", x)
    if ord not in ("fro", "nuc", 1, -1, 2, -2, math.inf, -math.inf):
        raise ValueError(
            f"matrix_norm: `ord` must be 'fro', 'nuc', 1, -1, 2, -2, inf or -inf, not {ord!r}"
        )
    return (x,), {"axis": _MATRIX_AXES, "keepdims": bool(keepdims), "ord": ord}


def _lines(ord: float) -> tuple[Axes, Axes, float]:
    """Return the axis to sum moduli along, the axis to compare the sums along, and how."""
    summed, compared = (-2, -1) if abs(ord) == 1 else (-1, -2)
    return (summed,), (compared,), math.copysign(math.inf, ord)


def _matrix_values(x: Any, axes: Axes, ord: Any) -> Any:
    if ord == "fro":
        return _norm_values(x, axes, 2)
    if ord in _SPECTRAL:
        return _norm_values(routines.svdvals("matrix_norm", x), (-1,), _SPECTRAL[ord])[..., None]
    summed, compared, p = _lines(ord)
    return _norm_values(_norm_values(x, summed, 1), compared, p)


def _matrix_slope(x: Any, norm: Any, axes: Axes, ord: Any) -> Any:
    if ord == "fro":
        return _norm_slope(x, norm, axes, 2)
    if ord in _SPECTRAL:
        u, s, vh = svd(x, full_matrices=False)
        return (u * _norm_slope(s, norm[..., 0], (-1,), _SPECTRAL[ord])[..., None, :]) @ vh
    summed, compared, p = _lines(ord)
    sums = _norm_values(constant(x), summed, 1)
    return _norm_slope(x, sums, summed, 1) * _norm_slope(sums, constant(norm), compared, p)


_matrix_norm = _norm("matrix_norm", _prepare_matrix, _matrix_values, _matrix_slope)


def matrix_norm(
    x: ArrayLike, /, *, keepdims: bool = False, ord: float | Literal["fro", "nuc"] = "fro"
) -> Array:
    """Compute the norms of matrices, without overflow or underflow.

    ``matrix_norm(x) = sqrt(sum of abs(x[i, j])**2 over i and j), for ord="fro"``
    ``matrix_norm(x) = max of vector_norm(x @ v) / vector_norm(v) over v, for ord=1, 2 or inf``

    In the second line, both vector norms have the order `ord`.

    Parameters
    ----------
    x : array
        Of shape (..., m, n). The result is real.
    keepdims : bool
        Whether to keep the last two axes, with length 1.
    ord : {"fro", "nuc", 1, -1, 2, -2, inf, -inf}
        "fro" is the Frobenius norm, and "nuc" the sum of the singular values. 1 is the largest
        column sum of moduli, 2 the largest singular value, and inf the largest row sum of moduli.
        -1, -2 and -inf take the smallest in place of the largest.

    Special values
    --------------
    With order 2, -2 or "nuc", a matrix that is not finite raises `LinAlgError`.

    Notes
    -----
    It is `vector_norm` of the elements, of the sums along rows or columns, or of the singular
    values. The signature follows the array API standard.

    Derivatives
    -----------
    Those of `vector_norm`, and for the singular values those of `svd`.

    References
    ----------
    - Python array API standard, ``linalg.matrix_norm``, https://data-apis.org/array-api/latest/
    - Higham (2002), Accuracy and Stability of Numerical Algorithms, 2nd edition, chapter 6.

    Examples
    --------
    >>> float(matrix_norm([[1, -2], [3j, 4]], ord=1))
    6.0
    """
    return _matrix_norm(x, keepdims=keepdims, ord=ord)


def _prepare_renorm(x: Any, *, p: Any, axis: Any, max_norm: Any) -> Prepared:
    (x,) = floating("renorm", x=x)
    p, max_norm = number("renorm", "p", p), number("renorm", "max_norm", max_norm)
    if not (p > 0 and max_norm >= 0):
        raise ValueError(
            f"renorm: `p` must be positive and `max_norm` not negative; they are {p} and {max_norm}"
        )
    kept = checked_axes("renorm", (integer("renorm", "axis", axis),), x.ndim)
    axes = tuple(k for k in range(x.ndim) if k not in kept)
    return (x,), {"p": p, "axes": axes, "max_norm": max_norm}


def _slices(x: Any, p: float, axes: Axes, max_norm: float) -> tuple[Any, Any, Any, Any]:
    """Return which slices are too long, and x and its norms after a scaling, which is returned too.

    The scaling is None unless a norm may overflow. The norms of short slices are given as 1.
    """
    xp, shrink = namespace_for([x]), None
    norm = vector_norm(x, axis=axes, keepdims=True, ord=p)
    long, huge = norm > max_norm, norm == math.inf
    if not is_readable(innermost(norm)) or xp.any(huge):
        shrink = xp.where(huge & long, 2.0**-64, xp.ones_like(constant(norm)))
        x = x * shrink
        norm = vector_norm(x, axis=axes, keepdims=True, ord=p)
    return long, x, xp.where(long, norm, 1), shrink


def _renorm_forward(x: Any, *, p: float, axes: Axes, max_norm: float) -> Any:
    long, x, norm, _ = _slices(x, p, axes, max_norm)
    xp = namespace_for([x])
    target = xp.where(long, max_norm, xp.ones_like(norm))
    # One pass over x is enough unless a factor underflows.
    if is_readable(x) and xp.all((factor := target / norm) >= xp.finfo(norm.dtype).smallest_normal):
        return algebraic.multiply(x, factor)
    return divide(x, norm) * target


def _renorm_rule(
    xp: Any, v: Any, x: Any, backward: bool, p: float, axes: Axes, max_norm: Any
) -> Any:
    # dy = (max_norm / norm) (dx - (x / norm) d norm) in a long slice.
    long, x, norm, shrink = _slices(x, p, axes, max_norm)
    unit = divide(x, norm)
    slope = unit if p == 2 else _norm_slope(x, norm, axes, p)
    measured, along = (unit, slope) if backward else (slope, unit)
    factor = divide(max_norm, norm) if shrink is None else divide(max_norm, norm) * shrink
    radial = xp.where(long, sums.total(real(v * conj(measured)), axes), 0)
    return (v - radial * along) * xp.where(long, factor, 1)


_renorm = operation(
    "renorm",
    _prepare_renorm,
    _renorm_forward,
    lambda xp, tangents, _, x, **options: _renorm_rule(xp, tangents[0], x, False, **options),
    lambda xp, wanted, g, _, x, **options: (_renorm_rule(xp, g, x, True, **options),),
    rules_everywhere=True,
)


def renorm(x: ArrayLike, p: float, axis: int, max_norm: float) -> Array:
    """Scale down each slice whose norm exceeds a limit, so that it has that norm.

    ``renorm(x) = s * min(1, max_norm / vector_norm(s, ord=p)), for each slice s of x along axis``

    Parameters
    ----------
    x : array
    p : float
        The order of the norm, which is positive.
    axis : int
        The axis that indexes the slices. Each norm is over all the other axes.
    max_norm : float
        The limit.

    Special values
    --------------
    A slice within the limit is unchanged. One whose norm overflows is still scaled correctly.

    Notes
    -----
    Each slice above the limit is multiplied by the limit divided by its `vector_norm`. No epsilon
    is added to the norm. Where that factor might underflow, the division comes first. The signature
    follows Paddle.

    Derivatives
    -----------
    In a slice above the limit, ``(max_norm / norm) * (dx - x / norm * dnorm)``. PyTorch and JAX use
    this rule too.

    References
    ----------
    - PaddlePaddle documentation, ``paddle.renorm``.

    Examples
    --------
    >>> renorm([[3, 4], [0.3, 0.4]], 2, 0, 1)
    array([[0.6, 0.8],
           [0.3, 0.4]])
    """
    return _renorm(x, p=p, axis=axis, max_norm=max_norm)
