"""Numba's entry point, which it calls before it first compiles or loads a function."""

import inspect
import sys

from ._adapters.numba.overloads import register


def register_all() -> None:
    members = inspect.getmembers(sys.modules[__package__], inspect.isfunction)
    for function in {function for _, function in members}:
        # The elementwise functions are those that take `out`.
        if "out" in inspect.signature(function).parameters:
            register(function)
