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
    frameworks = (array_api_compat.is_jax_namespace, array_api_compat.is_torch_namespace)
    defaults = info.default_dtypes(device=device)
    return Rules(
        default_integer=names[defaults["integral"]],
        default_float=names[defaults["real floating"]],
        integers_widen_floats=not any(is_framework(xp) for is_framework in frameworks),
    )


def _view(signature: Signature, parameter: str, array: Any, viewer: Any) -> Any:
    try:
        return viewer.from_dlpack(array)
    except (AttributeError, BufferError, RuntimeError) as error:
        raise TypeError(
            f"{signature.name}: `{parameter}` cannot be shared through DLPack: {error}"
        ) from error


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    signature.refuse_out(out)
    named = dict(zip(signature.parameters, operands, strict=True))
    arrays = {name: x for name, x in named.items() if not isinstance(x, SCALARS)}
    signature.check_one_device([x.device if name in arrays else None for name, x in named.items()])
    model = next(iter(arrays.values()))
    device = model.device
    route = ROUTES.get(model.__dlpack_device__()[0])
    if route is None:
        raise signature.device_error(operands)
    viewer, backend = (importlib.import_module(name, __package__) for name in route)
    named |= {name: _view(signature, name, x, viewer) for name, x in arrays.items()}
    xp = array_api_compat.array_namespace(*arrays.values())
    result = backend.apply(signature, list(named.values()), None, rules_of(xp, device))
    if viewer is np:
        # NumPy 2.0 makes what comes in by DLPack read-only, and then cannot export it again.
        return xp.asarray(np.asarray(result), device=device)
    return array_api_compat.to_device(xp.from_dlpack(result), device)
