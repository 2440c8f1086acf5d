"""The backend for any library that implements the array API standard.

Its arrays reach the NumPy or the CuPy backend through DLPack, without a copy.
"""

import importlib
from collections.abc import Sequence
from typing import Any

import array_api_compat
import numpy as np

from .._promotion import Rules
from .._signature import SCALARS, Signature

# By DLPack device type: the library that can view such memory, and its backend.
ROUTES = {1: ("numpy", ".._cpu"), 2: ("cupy", ".._gpu")}


def rules_of(xp: Any, device: Any) -> Rules:
    info = xp.__array_namespace_info__()
    names = {dtype: name for name, dtype in info.dtypes(device=device).items()}
    defaults = info.default_dtypes(device=device)
    return Rules(
        default_integer=names[defaults["integral"]],
        default_float=names[defaults["real floating"]],
        integers_widen_floats=not array_api_compat.is_jax_namespace(xp),
    )


def _view(signature: Signature, parameter: str, array: Any, viewer: Any) -> Any:
    try:
        return viewer.from_dlpack(array)
    except (BufferError, RuntimeError) as error:
        raise TypeError(
            f"{signature.name}: `{parameter}` cannot be shared through DLPack: {error}"
        ) from error


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    if out is not None:
        raise TypeError(f"{signature.name}: `out` is for NumPy and CuPy; use the returned array")
    named = dict(zip(signature.parameters, operands, strict=True))
    arrays = {name: x for name, x in named.items() if not isinstance(x, SCALARS)}
    first, model = next(iter(arrays.items()))
    device = array_api_compat.device(model)
    for name, array in arrays.items():
        if not hasattr(array, "__dlpack_device__"):
            raise TypeError(
                f"{signature.name}: `{name}` has no memory to share; pass a concrete array"
            )
        if (other := array_api_compat.device(array)) != device:
            raise ValueError(
                f"{signature.name}: `{first}` is on {device} and `{name}` on {other}; "
                "move one to the other's device"
            )
    route = ROUTES.get(model.__dlpack_device__()[0])
    if route is None:
        raise ValueError(
            f"{signature.name}: `{first}` is on {device}, for which there is no kernel; "
            "move it to the CPU or a CUDA device"
        )
    viewer, backend = (importlib.import_module(name, __package__) for name in route)
    named |= {name: _view(signature, name, x, viewer) for name, x in arrays.items()}
    xp = array_api_compat.array_namespace(*arrays.values())
    result = backend.apply(signature, list(named.values()), None, rules_of(xp, device))
    if isinstance(result, np.generic):
        result = np.asarray(result)
    return array_api_compat.to_device(xp.from_dlpack(result), device)
