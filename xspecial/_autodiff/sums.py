"""Sums along axes that do not drift, on any library's arrays and on dual numbers."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .._core.arrays import namespace_of
from .series import linear


def is_dask(x: Any) -> bool:
    return hasattr(x, "map_blocks")


def silenced(f: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    with np.errstate(all="ignore"):
        return f(*arguments, **options)


def _sum(x: Any, axes: tuple[int, ...]) -> Any:
    if isinstance(x, np.ndarray):
        # NumPy adds pairwise only along a contiguous last axis, and elsewhere drifts.
        ends = tuple(range(-len(axes), 0))
        lines = np.moveaxis(x, axes, ends)
        sums = (lines if lines.flags.c_contiguous else lines.copy()).sum(ends, keepdims=True)
        return np.moveaxis(sums, ends, axes)
    if is_dask(x):
        from dask.array import reduction

        add = partial(silenced, lambda chunk, axis, keepdims: _sum(chunk, axis))
        return reduction(x, add, add, axes, keepdims=True, dtype=x.dtype, meta=x._meta)
    return namespace_of(x).sum(x, axis=axes, keepdims=True)


def total(x: Any, axes: tuple[int, ...]) -> Any:
    """Sum over axes, and keep them."""
    return linear(partial(_sum, axes=axes), x) if axes else x
