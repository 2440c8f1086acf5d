"""Counts in Python's own integers, for the functions that take `exact=True`."""

import math
from numbers import Real
from typing import Any

import numpy as np


def _refuse_out(name: str, out: Any) -> None:
    if out is not None:
        raise TypeError(f"{name}: `exact=True` takes no `out`; use the result")


def _whole(name: str, parameter: str, value: Any) -> int:
    if isinstance(value, np.ndarray | list | tuple) and np.size(value) == 1:
        value = np.asarray(value).item()
    if not (isinstance(value, Real) and abs(value) != math.inf and value % 1 == 0):
        raise ValueError(
            f"{name}: with `exact=True`, `{parameter}` must be one whole number of Python or "
            f"NumPy, not {value!r}"
        )
    return int(value)  # type: ignore[call-overload,no-any-return]


def exact_comb(n: Any, k: Any, repetition: bool, out: Any) -> int:
    _refuse_out("comb", out)
    n, k = _whole("comb", "N", n), _whole("comb", "k", k)
    if n < 0 or k < 0:
        return 0
    return math.comb(n + k - 1 if repetition and k else n, k)


def exact_perm(n: Any, k: Any, out: Any) -> int:
    _refuse_out("perm", out)
    n, k = _whole("perm", "N", n), _whole("perm", "k", k)
    return math.perm(n, k) if 0 <= k <= n else 0


def _factorial(n: int, step: int) -> int:
    if n < 0:
        return 0
    if step == 1:
        return math.factorial(n)
    half = n // 2
    return math.perm(n, half + 1) >> half if n % 2 else math.factorial(half) << half


def exact_factorials(name: str, n: Any, step: int, out: Any) -> Any:
    """Return n! for a step of 1, and n!! for a step of 2."""
    _refuse_out(name, out)
    if isinstance(n, int | np.integer):
        return _factorial(int(n), step)
    array = np.asarray(n) if isinstance(n, np.ndarray | list | tuple | range) else None
    if array is None or (array.size and array.dtype.kind not in "iu"):
        given = type(n).__name__ if array is None else array.dtype
        raise ValueError(
            f"{name}: with `exact=True`, `n` must be integers of Python or NumPy, not {given}"
        )
    distinct, places = np.unique(array, return_inverse=True)
    values = [_factorial(k, step) for k in distinct.tolist()]
    table = np.array(values, np.int64 if max(values, default=0) < 2**63 else object)
    return table[places.ravel()].reshape(array.shape)
