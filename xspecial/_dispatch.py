"""Send a call to the backend of its arrays.

A backend is a module with `apply(signature, operands, out)`.
"""

import importlib
import sys
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

import _xspecial

from . import _cpu
from ._autodiff import Traced
from ._kernels import KERNELS
from ._signature import FUNCTIONS, SCALARS, Rule, Screen, Signature
from ._sparse import MODULES as SPARSE_MODULES

SEQUENCES = (list, tuple, range)


class Library(NamedTuple):
    name: str
    backend: str
    # Libraries of one name mix, and the one that wraps the others takes the call.
    rank: int = 0


NUMPY = Library("numpy", "._cpu")
CONTAINERS = Library("numpy", "._adapters.containers", 1)
SPARSE = "._sparse.elementwise"
# By the module and name of the array class. A module that is not imported has no arrays.
KNOWN = {
    ("cupy", "ndarray"): Library("cupy", "._gpu"),
    ("torch", "Tensor"): Library("torch", "._adapters.torch"),
    ("jax", "Array"): Library("jax", "._adapters.jax"),
    ("jax.core", "Tracer"): Library("jax", "._adapters.jax"),
    ("dask.array", "Array"): Library("numpy", "._adapters.dask", 2),
    **{
        ("xarray", name): Library("numpy", "._adapters.xarray", 3)
        for name in ("DataArray", "Dataset", "Variable")
    },
    **{
        (module, name): Library(dense, SPARSE, 4)
        for module, dense in SPARSE_MODULES.items()
        for name in ("sparray", "spmatrix")
    },
}


@cache
def library_of(kind: type) -> Library | None:
    if issubclass(kind, np.ndarray):
        return NUMPY if kind is np.ndarray else CONTAINERS
    for (module, name), library in KNOWN.items():
        if issubclass(kind, getattr(sys.modules.get(module), name, ())):
            return library
    if hasattr(kind, "__array_namespace__"):
        return Library(kind.__module__.partition(".")[0], "._adapters.array_api")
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
                f"{wanted} of NumPy, CuPy, PyTorch, JAX, Dask or another array API library"
            )
        if library.backend == SPARSE and not signature.kernel.loops:
            raise TypeError(f"{signature.name}: `{parameter}` cannot be sparse; use `toarray()`")
        if chosen_by and library.name != chosen.name:
            raise TypeError(
                f"{signature.name}: `{chosen_by}` is a {chosen.name} array and `{parameter}` a "
                f"{library.name} array; convert one to the other's library"
            )
        if library.rank >= chosen.rank:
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


class Function:
    """f(*operands, out), which runs a kernel on any arrays."""

    __slots__ = ("kernel", "signature")

    def __init__(self, signature: Signature) -> None:
        self.kernel, self.signature = signature.kernel.name, signature

    def __call__(self, *arguments: Any) -> Any:
        # torch.compile traces this far, and must be given one opaque call.
        if "torch" in sys.modules and sys.modules["torch"].compiler.is_dynamo_compiling():
            from ._adapters.torch import traced_call

            return traced_call(self.kernel, *arguments)
        return self.dispatch(*arguments)

    def dispatch(self, *arguments: Any) -> Any:
        *operands, out = arguments
        signature = self.signature
        for operand in operands:
            if isinstance(operand, Traced):
                if out is not None:
                    raise TypeError(f"{signature.name}: `out` cannot carry a derivative")
                return operand.intercept(self, operands)
        library = _common_library(signature, arguments)
        operands = [
            _from_sequence(signature, parameter, value, library)
            for parameter, value in zip(signature.parameters, operands, strict=True)
        ]
        return _backend(library)(signature, operands, out)


_FastFunction = _xspecial.with_shortcut(Function)


def elementwise(
    name: str,
    *parameters: str,
    kernel: str | None = None,
    screen: Screen | None = None,
    derivative: Rule | None = None,
    tolerances: int = 0,
    scales: int = 0,
) -> Function:
    signature = Signature(
        name, parameters, KERNELS[kernel or name], screen, derivative, tolerances, scales
    )
    function = FUNCTIONS[signature.kernel.name] = _FastFunction(signature)
    _cpu.open_shortcut(function, signature)
    return function
