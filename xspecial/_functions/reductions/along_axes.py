"""Maxima and scans along axes, which behave alike on every library's arrays."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from ..._autodiff.linear import namespace_for
from ..._autodiff.sums import is_dask, silenced, total
from ..._core.arrays import namespace_of

Axes: TypeAlias = tuple[int, ...]
# The axis of a running sum. None flattens, and () is the axis of a 0-d array.
Line: TypeAlias = int | tuple[()] | None


def quietly(f: Callable[..., Any], *arrays: Any) -> Any:
    """Apply an elementwise function. Dask would run it later, when warnings are on again."""
    if not any(map(is_dask, arrays)):
        return f(*arrays)
    from dask.array.core import elemwise

    dtype = f(*(np.ones(1, x.dtype) for x in arrays)).dtype
    return elemwise(partial(silenced, f), *arrays, dtype=dtype)


def returned(x: Any) -> Any:
    """NumPy's functions give a scalar in place of a 0-d array."""
    return x[()] if type(x) is np.ndarray and not x.ndim else x


def alone(mask: Any, axes: Axes) -> Any:
    """Keep a true element only if it is the one true element along the axes."""
    xp = namespace_of(mask)
    return mask & (total(xp.astype(mask, xp.float32), axes) == 1)


def without(x: Any, axes: Axes) -> Any:
    """Drop axes of length 1."""
    return namespace_for([x]).squeeze(x, axis=axes) if axes else x


def largest(x: Any, axes: Axes) -> Any:
    if not axes:
        return x
    if 0 in x.shape:
        return total(x, axes) - math.inf
    return namespace_of(x).max(x, axis=axes, keepdims=True)


def _first(x: Any, count: int) -> Any:
    """PyTorch's vectorised Jacobians cannot batch a slice of everything."""
    return x if count == x.shape[-1] else x[..., :count]


def _joined(*parts: Any) -> Any:
    """Nor can they batch `concat`, but only its other name."""
    xp = namespace_of(parts[0])
    return xp.cat(parts, -1) if hasattr(xp, "cat") else xp.concat(parts, axis=-1)


def scan(merge: Callable[..., Any], x: Any, tops: Any) -> Any:
    """Accumulate along the last axis: merge neighbours, scan the pairs, then fill in the rest.

    `merge` takes an earlier and a later value, and their tops. The work is linear.
    """
    if is_dask(x):
        x = x.rechunk({**dict.fromkeys(range(x.ndim - 1), "auto"), x.ndim - 1: -1})
        each = partial(silenced, scan, merge)
        return x.map_blocks(each, tops.rechunk(x.chunks), dtype=x.dtype, meta=x._meta)
    xp, (*batch, n) = namespace_of(x), x.shape
    if n < 2:
        return x
    even, odd = tops[..., 0 : n - 1 : 2], tops[..., 1::2]
    pairs = scan(merge, merge(x[..., 0 : n - 1 : 2], x[..., 1::2], even, odd), odd)
    firsts, half = x[..., :1], (n - 1) // 2
    if half:
        later = merge(_first(pairs, half), x[..., 2::2], _first(odd, half), tops[..., 2::2])
        firsts = _joined(firsts, later)
    woven = xp.reshape(xp.stack([_first(firsts, n // 2), pairs], axis=-1), (*batch, n // 2 * 2))
    return _joined(woven, firsts[..., half:]) if n % 2 else woven


def to_lines(x: Any, axis: Line) -> Any:
    if not isinstance(axis, int):
        return namespace_for([x]).reshape(x, (math.prod(x.shape),))
    return from_lines(x, axis)


def from_lines(x: Any, axis: Line) -> Any:
    """Swap an axis with the last."""
    if axis is None:
        return x
    if isinstance(axis, tuple):
        return returned(namespace_for([x]).reshape(x, ()))
    order = [*range(x.ndim)]
    order[axis], order[-1] = order[-1], order[axis]
    return namespace_for([x]).permute_dims(x, tuple(order))
