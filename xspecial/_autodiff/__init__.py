"""Derivatives: the chain rule that every backend shares, and our own forward and reverse modes."""

from collections.abc import Sequence
from typing import Any, NoReturn


class Traced:
    """A stand-in for an array, which takes over the calls of our functions."""

    # Makes NumPy and CuPy defer to our operators, and refuse their own functions.
    __array_ufunc__ = None

    def intercept(self, function: Any, operands: Sequence[Any]) -> Any:
        raise NotImplementedError

    def __array__(self, *arguments: Any, **options: Any) -> NoReturn:
        raise TypeError(
            "a value that is being differentiated cannot become an array, which would lose its "
            "derivative; use xspecial's functions and arithmetic operators on it"
        )
