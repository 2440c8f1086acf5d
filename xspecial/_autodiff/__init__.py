"""Derivatives: the chain rule that every backend shares, and our own forward and reverse modes."""

from collections.abc import Sequence
from typing import Any, NoReturn


class Traced:
    """A stand-in for an array, which takes over the calls of our functions."""

    # Makes NumPy and CuPy defer to our operators, and refuse their own functions.
    __array_ufunc__ = None

    def intercept(self, function: Any, operands: Sequence[Any]) -> Any:
        """Take a kernel's `Function`, or the `Call` of an operation, which has no `signature`."""
        raise NotImplementedError

    def __array__(self, *arguments: Any, **options: Any) -> NoReturn:
        raise TypeError(
            "a value that is being differentiated cannot become an array, which would lose its "
            "derivative; use xspecial's functions and arithmetic operators on it"
        )


def as_tuple(result: Any) -> tuple[Any, ...]:
    """Return the arrays of a result, which may be one array."""
    return tuple(result) if isinstance(result, tuple) else (result,)


def shaped_like(result: Any, parts: Sequence[Any]) -> Any:
    """Undo `as_tuple`, with other arrays. A named tuple keeps its type."""
    if not isinstance(result, tuple):
        return parts[0]
    return getattr(result, "_make", tuple)(parts)
