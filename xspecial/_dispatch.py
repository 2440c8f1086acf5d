"""Send a call to the backend of its arrays.

A backend is a module with `apply(signature, operands, out)`.
"""

import importlib
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from . import _cpu
from ._kernels import KERNELS
from ._signature import SCALARS, Screen, Signature

SEQUENCES = (list, tuple, range)
ARRAY_API = "._adapters.array_api"


class Library(NamedTuple):
    name: str
    backend: str


NUMPY = Library("numpy", "._cpu")
# Masked arrays, pandas, xarray and Dask, which mix with NumPy and with each other.
CONTAINERS = Library("numpy", "._adapters.containers")


@cache
def library_of(kind: type) -> Library | None:
    if kind is np.ndarray:
        return NUMPY
    if issubclass(kind, np.ndarray):
        return CONTAINERS
    if "cupy" in sys.modules and issubclass(kind, sys.modules["cupy"].ndarray):
        return Library("cupy", "._gpu")
    if hasattr(kind, "__array_namespace__"):
        return Library(kind.__module__.partition(".")[0], ARRAY_API)
    return CONTAINERS if getattr(kind, "__array_ufunc__", None) else None


@cache
def _backend(library: Library) -> Callable[..., Any]:
    apply: Callable[..., Any] = importlib.import_module(library.backend, __package__).apply
    return apply


def _common_library(signature: Signature, arguments: tuple[Any, ...]) -> Library:
    chosen, chosen_by = NUMPY, None
    for parameter, value in zip((*signature.parameters, "out"), arguments, strict=True):
        if value is None if parameter == "out" else isinstance(value, SCALARS + SEQUENCES):
            continue
        kind: type = type(value)
        library = None if isinstance(value, SCALARS) else library_of(kind)
        if library is None:
            wanted = "an array" if parameter == "out" else "a number, or an array"
            raise TypeError(
                f"{signature.name}: `{parameter}` is a {kind.__module__}.{kind.__qualname__}; pass "
                f"{wanted} of NumPy, CuPy or a library that implements the array API standard"
            )
        if chosen_by and library.name != chosen.name:
            raise TypeError(
                f"{signature.name}: `{chosen_by}` is a {chosen.name} array and `{parameter}` a "
                f"{library.name} array; convert one to the other's library"
            )
        if chosen is not CONTAINERS:
            chosen, chosen_by = library, parameter
    return chosen


def _from_sequence(signature: Signature, parameter: str, value: Any, library: Library) -> Any:
    if not isinstance(value, SEQUENCES):
        return value
    if library.name != NUMPY.name:
        raise TypeError(
            f"{signature.name}: `{parameter}` is a {type(value).__name__} beside a {library.name} "
            "array; convert it with that library's `asarray`"
        )
    try:
        return np.asarray(value)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{signature.name}: `{parameter}` is not an array: {error}") from error


def _dispatch(signature: Signature, *arguments: Any) -> Any:
    library = _common_library(signature, arguments)
    operands = [
        _from_sequence(signature, parameter, value, library)
        for parameter, value in zip(signature.parameters, arguments, strict=False)
    ]
    return _backend(library)(signature, operands, arguments[-1])


def elementwise(
    name: str, *parameters: str, kernel: str | None = None, screen: Screen | None = None
) -> Callable[..., Any]:
    """Return f(*operands, out), which runs a kernel on any arrays."""
    signature = Signature(name, parameters, KERNELS[kernel or name], screen)
    return _cpu.with_fast_path(signature, partial(_dispatch, signature))
