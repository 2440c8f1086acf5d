"""The kernels as one PyTorch operator, on the memory that tensors already have."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch

import _xspecial

from .._promotion import DTYPES
from .._signature import RAW_BFLOAT16

NUMPY_DTYPES: dict[Any, np.dtype[Any]] = {
    getattr(torch, name): RAW_BFLOAT16 if name == "bfloat16" else np.dtype(name) for name in DTYPES
}


def common_shape(tensors: Sequence[Any]) -> Any:
    first, *others = [x.shape for x in tensors if x.ndim] or [()]
    return torch.broadcast_shapes(first, *others) if others else first


def _allocate(operands: Sequence[Any], dtype: Any) -> Any:
    shape = common_shape(operands)
    # A scalar is a 0-d tensor on the CPU, beside tensors on any device.
    device = next((x.device for x in operands if not x.is_cpu), operands[0].device)
    model = next((x for x in operands if x.shape == shape), None)
    if model is None:
        return torch.empty(shape, dtype=dtype, device=device)
    return torch.empty_like(model, dtype=dtype, device=device)


def _as_numpy(tensor: Any) -> np.ndarray[Any, Any]:
    bits = tensor.view(torch.uint16) if tensor.dtype == torch.bfloat16 else tensor
    array: np.ndarray[Any, Any] = (bits.detach() if bits.requires_grad else bits).numpy()
    return array.view(NUMPY_DTYPES[tensor.dtype])


def launch_cuda(kernel: str, loop: int, operands: Sequence[Any], out: Any) -> None:
    """Launch on PyTorch's current stream, into memory that PyTorch allocated."""
    try:
        import cupy
    except ImportError as error:
        raise ImportError(
            "CUDA tensors need CuPy: install xspecial's cuda12 or cuda13 extra"
        ) from error
    from .._gpu import launch
    from .._gpu.layout import View

    def view(x: Any) -> View:
        strides = tuple(step * x.element_size() for step in x.stride())
        return View(x.data_ptr(), tuple(x.shape), strides, NUMPY_DTYPES[x.dtype])

    inputs: list[Any] = [_as_numpy(x)[()] if x.is_cpu and not x.ndim else view(x) for x in operands]
    stream = torch.cuda.current_stream(out.device)
    handle = SimpleNamespace(__cuda_stream__=lambda: (0, stream.cuda_stream))
    with cupy.cuda.Device(stream.device_index), cupy.cuda.Stream.from_external(handle):
        launch(kernel, loop, inputs, view(out))


def run_directly(kernel: str, loop: int, operands: list[Any], dtype: Any) -> Any:
    operands = [x.resolve_conj().resolve_neg() for x in operands]
    out = _allocate(operands, dtype)
    if out.is_cpu:
        # Faulting in small pages would cost as much as the kernel.
        _xspecial.prefer_huge_pages(out.data_ptr(), out.nbytes)
        arrays = tuple(map(_as_numpy, operands))
        _xspecial.apply(kernel, loop, arrays, NUMPY_DTYPES[dtype], _as_numpy(out))
    elif out.numel():
        launch_cuda(kernel, loop, operands, out)
    return out


library = torch.library.Library("xspecial", "DEF")
library.define(
    "run(str kernel, int loop, Tensor[] operands, ScalarType dtype) -> Tensor",
    tags=(torch.Tag.pt2_compliant_tag, torch.Tag.needs_exact_strides),
)
run = torch.ops.xspecial.run.default
for key in ("CPU", "CUDA"):
    library.impl("run", torch.compiler.disable(run_directly), key)
torch.library.register_fake(run, lambda kernel, loop, operands, dtype: _allocate(operands, dtype))
