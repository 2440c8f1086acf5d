"""The backend for JAX: a direct call on concrete arrays, and a callback under tracing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.custom_derivatives import SymbolicZero
from jax.dtypes import canonicalize_dtype
from jax.experimental.buffer_callback import buffer_callback

import _xspecial

from .._autodiff.algebra import is_floating, push
from .._promotion import Rules
from .._signature import SCALARS, Call, Signature, operand_type
from . import array_api

# JAX takes over a NumPy buffer without a copy only if it is aligned to this.
ALIGNMENT = 64


def _strong(operands: Sequence[Any], signature: Signature, rules: Rules) -> list[Any]:
    """Cast weakly typed floats, which `jit` makes of Python's, as Python's would be."""
    weak = [getattr(x, "weak_type", False) and is_floating(x) for x in operands]
    if not any(weak):
        return [*operands]
    types = [
        type(x.dtype.type(0).item()) if w else operand_type(x)
        for x, w in zip(operands, weak, strict=True)
    ]
    common = signature.plan(types, rules).common
    return [x.astype(common) if w else x for x, w in zip(operands, weak, strict=True)]


def _fill(operands: Sequence[Any], arrays: Sequence[Any]) -> tuple[Any, ...]:
    """Return the operands, with these arrays in place of those that are not scalars."""
    rest = iter(arrays)
    return tuple(x if isinstance(x, SCALARS) else next(rest) for x in operands)


def _on_host(kernel: str, call: Call, arrays: Sequence[Any], out: Any = None) -> Any:
    operands = _fill(call.operands, [np.asarray(x) for x in arrays])
    if out is None:
        shape = np.broadcast_shapes(*(x.shape for x in operands))
        size = int(np.prod(shape)) * call.dtype.itemsize
        memory = np.empty(size + ALIGNMENT, np.uint8)
        out = memory[-memory.ctypes.data % ALIGNMENT :][:size].view(call.dtype).reshape(shape)
    return _xspecial.apply(kernel, call.loop, operands, call.dtype, np.asarray(out))


def _callback(kernel: str, call: Call, *arrays: Any) -> Any:
    # At one rank, the axes that `vmap` adds in front line up.
    arrays = tuple(x.reshape((1,) * (len(call.shape) - x.ndim) + x.shape) for x in arrays)
    result = jax.ShapeDtypeStruct(call.shape, call.dtype)

    def in_place(_context: Any, out: Any, *buffers: Any) -> None:
        _on_host(kernel, call, buffers, out)

    def by_copy(*host_arrays: Any) -> Any:
        return _on_host(kernel, call, host_arrays)

    return jax.lax.platform_dependent(
        *arrays,
        cpu=buffer_callback(in_place, result, vmap_method="expand_dims"),
        default=partial(jax.pure_callback, by_copy, result, vmap_method="expand_dims"),
    )


def _evaluate(signature: Signature, call: Call, *arrays: Any) -> Any:
    if any(isinstance(x, jax.core.Tracer) or len(x.devices()) > 1 for x in arrays):
        return _callback(signature.kernel.name, call, *arrays)
    operands = _fill(call.operands, arrays)
    # An array that was never placed follows the others.
    model = next((x for x in arrays if x.committed), arrays[0])
    if model.committed:
        signature.check_one_device(
            [x.device if getattr(x, "committed", 0) else None for x in operands]
        )
    if model.device.platform == "cpu":
        result = _on_host(signature.kernel.name, call, arrays)
        return jax.device_put(result, model.device if model.committed else None, may_alias=True)
    moved = _fill(call.operands, [jax.device_put(x, model.device) for x in arrays])
    return array_api.apply(signature, moved, None)


def _with_derivative(
    signature: Signature, call: Call, operands: Sequence[Any]
) -> Callable[..., Any]:
    function = jax.custom_jvp(partial(_evaluate, signature, call))

    def jvp(arrays: Sequence[Any], tangents: Sequence[Any]) -> tuple[Any, Any]:
        result = function(*arrays)
        moving = iter(
            None if isinstance(t, SymbolicZero) or t.dtype == jax.float0 else t for t in tangents
        )
        placed = [None if isinstance(x, SCALARS) else next(moving) for x in operands]
        if all(t is None for t in placed):
            return result, jnp.zeros_like(result)
        placed = [t if t is None else t.astype(result.dtype) for t in placed]
        return result, push(signature, _fill(operands, arrays), placed)

    function.defjvp(jvp, symbolic_zeros=True)
    return function  # type: ignore[no-any-return]


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    signature.refuse_out(out)
    rules = Rules(canonicalize_dtype(int).name, canonicalize_dtype(float).name, False)
    operands = [
        x.astype(canonicalize_dtype(x.dtype)) if isinstance(x, np.number) else x for x in operands
    ]
    operands = _strong(operands, signature, rules)
    call = signature.prepare(operands, None, rules)
    arrays = [x for x in operands if not isinstance(x, SCALARS)]
    # The callback outlives the trace, so it must hold no tracer.
    scalars = tuple(x if isinstance(x, SCALARS) else None for x in call.operands)
    call = call._replace(operands=scalars, dtype=canonicalize_dtype(call.dtype))
    if not any(isinstance(x, jax.core.Tracer) for x in arrays):
        return _evaluate(signature, call, *arrays)
    if not is_floating(call):
        return _evaluate(signature, call, *map(jax.lax.stop_gradient, arrays))
    given = [x if isinstance(x, SCALARS) else None for x in operands]
    return _with_derivative(signature, call, given)(*arrays)
