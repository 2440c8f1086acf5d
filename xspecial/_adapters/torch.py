"""The backend for PyTorch: an `autograd.Function` around the operator of torch_op.py.

The Function serves backward, forward mode and `torch.func`, under which an operator's own autograd
fails. Dynamo refuses a Function with `jvp`, so it gets one opaque call, for the next stage.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from .._autodiff.algebra import is_floating, pull, push
from .._promotion import Rules
from .._signature import FUNCTIONS, SCALARS, Signature
from .torch_op import NUMPY_DTYPES, common_shape, library, run, run_directly


class _Call:
    """What is fixed in a call. It is no tuple, which `torch.func` would take apart."""

    def __init__(
        self,
        signature: Signature,
        loop: int,
        dtype: Any,
        given: Sequence[Any],
        settled: Sequence[Any],
    ) -> None:
        self.signature, self.loop, self.dtype = signature, loop, dtype
        # The scalar operands as they were given and with their dtypes; None for a tensor.
        self.given = [x if isinstance(x, SCALARS) else None for x in given]
        self.settled = [x if isinstance(x, SCALARS) else None for x in settled]
        self.places = [k for k, x in enumerate(self.given) if x is None]

    def fill(self, operands: Sequence[Any], tensors: Sequence[Any]) -> list[Any]:
        placed = dict(zip(self.places, tensors, strict=True))
        return [placed.get(k, x) for k, x in enumerate(operands)]

    def through(self, operator: Callable[..., Any], tensors: Sequence[Any]) -> Any:
        operands = self.fill([*map(_scalar_tensor, self.settled)], tensors)
        return operator(self.signature.kernel.name, self.loop, operands, self.dtype)


def _scalar_tensor(x: Any) -> Any:
    return (
        None
        if x is None
        else torch.tensor(x.item(), dtype=getattr(torch, x.dtype.name), device="cpu")
    )


class _Elementwise(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(call: _Call, *tensors: Any) -> Any:
        return call.through(run, tensors)

    @staticmethod
    def setup_context(ctx: Any, inputs: Sequence[Any], output: Any) -> None:
        ctx.call, *tensors = inputs
        # An absent tangent must not meet an infinite or undefined slope.
        ctx.set_materialize_grads(False)
        ctx.save_for_backward(*tensors)
        ctx.save_for_forward(*tensors)

    @staticmethod
    def backward(ctx: Any, cotangent: Any) -> tuple[Any, ...]:
        call = ctx.call
        operands = call.fill(call.given, ctx.saved_tensors)
        return None, *(
            pull(call.signature, operands, k, cotangent, torch)
            if wanted and cotangent is not None
            else None
            for k, wanted in zip(call.places, ctx.needs_input_grad[1:], strict=True)
        )

    @staticmethod
    def jvp(ctx: Any, _: None, *tangents: Any) -> Any:
        call, forward_ad = ctx.call, torch.autograd.forward_ad
        # PyTorch turns forward mode off here, which would make a nested jvp silently zero.
        with forward_ad._set_fwd_grad_enabled(True):
            # There is only one level, which under Dynamo `forward_ad` does not know to be open.
            primals = [forward_ad.unpack_dual(x, level=0).primal for x in ctx.saved_tensors]
            wide = [
                t if t is None else t.to(torch.promote_types(t.dtype, call.dtype)) for t in tangents
            ]
            placed = call.fill([None] * len(call.given), wide)
            tangent = push(call.signature, call.fill(call.given, primals), placed, torch)
            shape = common_shape(primals)
            if isinstance(tangent, int):
                return torch.zeros(shape, dtype=call.dtype, device=primals[0].device)
            return (tangent if tangent.shape == shape else tangent.expand(shape).clone()).to(
                call.dtype
            )

    @staticmethod
    def vmap(_info: Any, axes: Sequence[int | None], call: _Call, *tensors: Any) -> tuple[Any, int]:
        batches = list(zip(tensors, axes[1:], strict=True))
        rank = max(x.ndim - (axis is not None) for x, axis in batches)
        aligned = (
            x if axis is None else x.movedim(axis, 0)[(slice(None), *[None] * (rank + 1 - x.ndim))]
            for x, axis in batches
        )
        return _Elementwise.apply(call, *aligned), 0


def _needs_derivative(x: Any) -> bool:
    return bool(
        (x.requires_grad and torch.is_grad_enabled())
        or torch.autograd.forward_ad.unpack_dual(x).tangent is not None
    )


def _operator_autograd(kernel: str, loop: int, operands: Sequence[Any], dtype: Any) -> Any:
    """For graphs that hold the operator alone. `register_autograd` would drop their tangents."""
    if (dtype.is_floating_point or dtype.is_complex) and any(map(_needs_derivative, operands)):
        device = next((x.device for x in operands if not x.is_cpu), "cpu")
        call = _Call(FUNCTIONS[kernel].signature, loop, dtype, operands, operands)
        return _Elementwise.apply(call, *(x.to(device) for x in operands))
    with torch._C._AutoDispatchBelowAutograd():
        return run(kernel, loop, operands, dtype)


library.impl("run", _operator_autograd, "Autograd")


def _stand_in(signature: Signature, parameter: str, tensor: Any) -> np.ndarray[Any, Any]:
    if tensor.dtype not in NUMPY_DTYPES or tensor.layout != torch.strided or tensor.is_nested:
        raise TypeError(
            f"{signature.name}: `{parameter}` is a {tensor.layout} tensor of {tensor.dtype}, which "
            "is not supported; pass a dense tensor of a standard dtype"
        )
    return np.empty(0, NUMPY_DTYPES[tensor.dtype])


def _unobserved(tensors: Sequence[Any]) -> bool:
    """Return whether no autograd, transform or tracer needs to see the call."""
    return not (
        torch._C._are_functorch_transforms_active()
        or torch._C._len_torch_dispatch_stack()
        or torch.jit.is_tracing()
        or any(type(x) is not torch.Tensor or x.is_meta or _needs_derivative(x) for x in tensors)
    )


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    # In PyTorch, NumPy's scalars are as weak as Python's.
    operands = [x.item() if isinstance(x, np.generic) else x for x in operands]
    tensors = [x for x in operands if isinstance(x, torch.Tensor)]
    signature.check_one_device([getattr(x, "device", None) for x in (*operands, out)])
    if not tensors:
        operands[-1] = torch.as_tensor(operands[-1], device=out.device)
        return apply(signature, operands, out)
    if tensors[0].device.type not in ("cpu", "cuda", "meta"):
        raise signature.device_error(operands)
    stand_ins = [
        x if isinstance(x, SCALARS) else _stand_in(signature, parameter, x)
        for parameter, x in zip(signature.parameters, operands, strict=True)
    ]
    rules = Rules("int64", str(torch.get_default_dtype()).removeprefix("torch."), False)
    settled, plan = signature.settle_scalars(stand_ins, rules)
    try:
        shape = common_shape(tensors)
    except RuntimeError:
        raise signature.shape_error(operands) from None
    if out is not None:
        signature.check_out_dtype(_stand_in(signature, "out", out), plan.result)
        signature.check_out_shape(out, shape)
    call = _Call(signature, plan.loop, getattr(torch, plan.result), operands, settled)
    if _unobserved(tensors):
        # The two layers would add a fifth to a call on a million floats.
        result = call.through(run_directly, tensors)
    else:
        tracked = tensors if is_floating(call) else [x.detach() for x in tensors]
        result = _Elementwise.apply(call, *tracked)
    return result if out is None else out.copy_(result)


@torch.compiler.allow_in_graph  # type: ignore[untyped-decorator]
def _opaque_call(kernel: str, *arguments: Any) -> Any:
    # A scalar that has changed between calls arrives as a symbol, and is fixed again here.
    casts = {torch.SymInt: int, torch.SymFloat: float, torch.SymBool: bool}
    return FUNCTIONS[kernel].dispatch(
        *(casts[type(x)](x) if type(x) in casts else x for x in arguments)
    )


@torch.compiler.assume_constant_result  # type: ignore[untyped-decorator]
def _constant(kernel: str, *arguments: Any) -> Any:
    return FUNCTIONS[kernel].dispatch(*arguments).item()


def traced_call(kernel: str, *arguments: Any) -> Any:
    """What Dynamo traces in place of a call."""
    if all(x is None or isinstance(x, (int, float, complex)) for x in arguments):
        return _constant(kernel, *arguments)
    return _opaque_call(kernel, *arguments)
