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
    devices = [x.device if isinstance(x, cupy.ndarray) else None for x in arguments]
    signature.check_one_device([None if d is None else f"GPU {d.id}" for d in devices])
    for name, x in zip((*signature.parameters, "out"), arguments, strict=True):
        if isinstance(x, cupy.ndarray) and not x.dtype.isnative:
            raise TypeError(f"{signature.name}: `{name}` is byte-swapped; give it native order")
    return next(d for d in devices if d is not None)


def launch(kernel: str, loop: int, inputs: Sequence[View | np.generic], out: View) -> None:
    """Run on the current device and stream, for a non-empty output."""
    plan = plan_launch(inputs, out)
    raw = _raw_kernel(cupy.cuda.runtime.getDevice(), kernel, loop, plan.variant)
    raw((min(-(-plan.threads // BLOCK), LARGEST_GRID),), (BLOCK,), (plan.argument,))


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
        launch(signature.kernel.name, call.loop, inputs, _view(target))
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
