"""Checks the options of a table, and views its rows in SciPy's shapes."""

import math
import operator
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..._autodiff.linear import namespace_for
from ..._core.arrays import Traced, namespace_of
from ..._dispatch import Function, elementwise
from ..._rules import Partials

# Up to here the recurrence's coefficients are exact.
HIGHEST_IN_TABLE = 2**26


def table_function(name: str, *parameters: str) -> Function:
    """Return f(rows, *operands, None), whose result has that many rows."""
    kernel, operands = f"{name}_step", ("_rows", *parameters)
    rule = Partials(name, *operands, kernel=kernel)
    return elementwise(name, *operands, kernel=kernel, derivative=rule)


def option(value: Any) -> Any:
    """`vjp` marks every positional argument, also one that is no operand."""
    return getattr(value, "given", value) if isinstance(value, Traced) else value


def count(name: str, parameter: str, value: Any, most: int = HIGHEST_IN_TABLE) -> int:
    try:
        number = operator.index(option(value))
    except TypeError:
        raise TypeError(
            f"{name}: `{parameter}` must be one integer that is known before the call, "
            f"not {option(value)!r}"
        ) from None
    if not 0 <= number <= most:
        raise ValueError(f"{name}: `{parameter}` must be from 0 to {most}, not {number}")
    return number


def checked_cut(name: str, branch_cut: Any) -> Any:
    if isinstance(branch_cut, int | float) and branch_cut not in (2, 3):
        raise ValueError(f"{name}: `branch_cut` must be 2 or 3, not {branch_cut}")
    return branch_cut


def _reshaped(x: Any, shape: tuple[int, ...]) -> Any:
    return x.reshape(shape) if hasattr(x, "reshape") else _functions_of(x).reshape(x, shape)


def _first_axis_last(x: Any) -> Any:
    last = x.ndim - 1
    return x.moveaxis(0, last) if hasattr(x, "moveaxis") else _functions_of(x).moveaxis(x, 0, last)


def _functions_of(x: Any) -> Any:
    return namespace_for([x]) if isinstance(x, Traced) else namespace_of(x)


class View(NamedTuple):
    """How rows become results. Result k has k more axes at its end, each for the two angles."""

    axes: tuple[str, ...]
    lengths: tuple[int, ...]
    results: int = 1

    @property
    def rows(self) -> int:
        return math.prod(self.lengths) * ((1 << self.results) - 1)

    def _result(self, rows: Any, k: int) -> Any:
        if self.results > 1:
            block = math.prod(self.lengths)
            rows = rows[block * (2**k - 1) : block * (2 ** (k + 1) - 1), ...]
        result = _reshaped(rows, (*(2,) * k, *self.lengths, *rows.shape[1:]))
        for _ in range(k):
            result = _first_axis_last(result)
        return result

    def _labelled(self, rows: Any, k: int) -> Any:
        names = *self.axes, *rows.dims[1:], *("angle", "second_angle")[:k]
        return type(rows)(self._result(rows.data, k), rows.coords, names)

    def __call__(self, rows: Any) -> Any:
        if hasattr(rows, "seen_through"):
            return rows.seen_through(self)
        if hasattr(rows, "data_vars"):
            raise TypeError("a table takes one of xarray's DataArrays, not a whole Dataset")
        one = self._labelled if hasattr(rows, "coords") else self._result
        return (
            tuple(one(rows, k) for k in range(self.results)) if self.results > 1 else one(rows, 0)
        )

    def undone(self, results: Sequence[Any]) -> Any:
        """Return the rows of which these would be the results."""
        xp, parts = namespace_for(results), []
        for k, result in enumerate(results):
            moved = xp.moveaxis(result, (*range(-k, 0),), (*range(k),))
            rows = 2**k * math.prod(self.lengths)
            parts.append(xp.reshape(moved, (rows, *moved.shape[k + len(self.lengths) :])))
        return xp.concat(parts) if len(parts) > 1 else parts[0]
