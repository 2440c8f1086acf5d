"""Which library an array belongs to, and which of a call's libraries takes the call."""

import sys
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from .arrays import SPARSE_MODULES, Traced
from .signature import SCALARS, Outs, Signature

SEQUENCES = (list, tuple, range)


class Library(NamedTuple):
    name: str
    backend: str  # _dispatch.py has the module of each
    # Libraries of one name mix, and the one that wraps the others takes the call.
    rank: int = 0


NUMPY = Library("numpy", "cpu")
JAX = Library("jax", "jax", 1)
PADDLE = Library("paddle", "paddle")
CONTAINERS = Library("numpy", "containers", 1)
# By the module and name of the array class. A module that is not imported has no arrays.
KNOWN = {
    ("cupy", "ndarray"): Library("cupy", "gpu"),
    ("torch", "Tensor"): Library("torch", "torch"),
    ("jax", "Array"): JAX,
    ("jax.core", "Tracer"): JAX,
    ("paddle", "Tensor"): PADDLE,
    ("dask.array", "Array"): Library("numpy", "dask", 2),
    **{
        ("xarray", name): Library("numpy", "xarray", 3)
        for name in ("DataArray", "Dataset", "Variable")
    },
    **{
        (module, name): Library(dense, "sparse", 4)
        for module, dense in SPARSE_MODULES.items()
        for name in ("sparray", "spmatrix")
    },
}


@cache
def library_of(kind: type) -> Library | None:
    if issubclass(kind, Traced):
        return None
    if issubclass(kind, np.ndarray):
        return NUMPY if kind is np.ndarray else CONTAINERS
    for (module, name), library in KNOWN.items():
        if issubclass(kind, getattr(sys.modules.get(module), name, ())):
            return library
    if hasattr(kind, "__array_namespace__"):
        return Library(kind.__module__.partition(".")[0], "array_api")
    return CONTAINERS if getattr(kind, "__array_ufunc__", None) else None


def common_library(signature: Signature, operands: Sequence[Any], outs: Outs = ()) -> Library:
    chosen, chosen_by = NUMPY, None
    for parameter, value in signature.named(operands, outs):
        if value is None if parameter == "out" else isinstance(value, SCALARS + SEQUENCES):
            continue
        kind: type = type(value)
        library = None if isinstance(value, SCALARS) else library_of(kind)
        if library is None:
            wanted = "an array" if parameter == "out" else "a number, or an array"
            raise TypeError(
                f"{signature.name}: `{parameter}` is a {kind.__module__}.{kind.__qualname__}; pass "
                f"{wanted} of NumPy, CuPy, PyTorch, JAX, Paddle, Dask or another array API library"
            )
        if library.backend == "sparse" and not signature.kernel.loops:
            raise TypeError(f"{signature.name}: `{parameter}` cannot be sparse; use `toarray()`")
        # JAX's own functions take NumPy's arrays as constants.
        if chosen_by and library.name != chosen.name and {library, chosen} != {NUMPY, JAX}:
            raise TypeError(
                f"{signature.name}: `{chosen_by}` is a {chosen.name} array and `{parameter}` a "
                f"{library.name} array; convert one to the other's library"
            )
        if library.rank >= chosen.rank:
            chosen, chosen_by = library, parameter
    return chosen


def from_sequence(signature: Signature, parameter: str, value: Any, library: Library) -> Any:
    if not isinstance(value, SEQUENCES):
        return value
    if library.name != NUMPY.name:
        raise TypeError(
            f"{signature.name}: `{parameter}` is a {type(value).__name__} beside a {library.name} "
            "array; convert it with that library's `asarray`"
        )
    try:
        array = np.asarray(value)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{signature.name}: `{parameter}` is not an array: {error}") from error
    # NumPy keeps integers beyond 64 bits as objects. Alone, they would be floats here.
    if array.dtype == object and all(isinstance(x, SCALARS) for x in array.flat):
        try:
            return array.astype(complex if any(map(np.iscomplexobj, array.flat)) else float)
        except OverflowError as error:
            raise OverflowError(f"{signature.name}: in `{parameter}`, {error}") from error
    return array
