"""The backend for CuPy arrays: one launch, on the arrays' device and its current stream."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import cupy
import numpy as np

from .._kernels import KERNELS
from .._promotion import NUMPY, Rules
from .._signature import Signature
from . import compiler
from .layout import Variant, View, clobbers, plan_launch
from .source import BLOCK, assemble

LARGEST_GRID = 2**31 - 1


@cache
def _raw_kernel(device: int, kernel: str, loop: int, variant: Variant) -> Any:
    architecture = compiler.architecture_for(int(cupy.cuda.Device(device).compute_capability))
    return compiler.load_kernel(assemble(KERNELS[kernel], loop, variant), architecture)


def _view(array: Any) -> View:
    return View(array.data.ptr, array.shape, array.strides, array.dtype)


def _common_device(signature: Signature, arguments: Sequence[Any]) -> Any:
    named = zip((*signature.parameters, "out"), arguments, strict=True)
    arrays = [(name, x) for name, x in named if isinstance(x, cupy.ndarray)]
    first, device = arrays[0][0], arrays[0][1].device
    for name, array in arrays:
        if array.device.id != device.id:
            raise ValueError(
                f"{signature.name}: `{first}` is on GPU {device.id} and `{name}` on GPU "
                f"{array.device.id}; move one to the other's device"
            )
        if not array.dtype.isnative:
            raise TypeError(f"{signature.name}: `{name}` is byte-swapped; give it native order")
    return device


def apply(signature: Signature, operands: Sequence[Any], out: Any, rules: Rules = NUMPY) -> Any:
    device = _common_device(signature, [*operands, out])
    call = signature.prepare(operands, out, rules)
    inputs = [x if isinstance(x, np.generic) else _view(x) for x in call.operands]
    with device:
        if out is None:
            whole = [x.flags for x in call.operands if x.ndim > 1]
            fortran = whole and all(f.f_contiguous and not f.c_contiguous for f in whole)
            out = cupy.empty(call.shape, call.dtype, order="F" if fortran else "C")
        if out.size == 0:
            return out
        overlap = any(isinstance(x, View) and clobbers(_view(out), x) for x in inputs)
        target = cupy.empty_like(out) if overlap else out
        launch = plan_launch(inputs, _view(target))
        kernel = _raw_kernel(device.id, signature.kernel.name, call.loop, launch.variant)
        kernel((min(-(-launch.threads // BLOCK), LARGEST_GRID),), (BLOCK,), (launch.argument,))
        if overlap:
            cupy.copyto(out, target)
    return out


def describe() -> dict[str, str]:
    """Return rows for `show_config`."""
    try:
        devices = map(cupy.cuda.Device, range(cupy.cuda.runtime.getDeviceCount()))
        gpus = ", ".join(f"{device.id}: sm_{device.compute_capability}" for device in devices)
    except cupy.cuda.runtime.CUDARuntimeError as error:
        gpus = f"none ({error})"
    return {"CuPy": cupy.__version__, "GPUs": gpus, "kernel cache": str(compiler.cache_folder())}
