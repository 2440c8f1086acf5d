"""The backend for JAX: a callback from compiled code, under a `custom_jvp`."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax.custom_derivatives import SymbolicZero
from jax.dtypes import canonicalize_dtype
from jax.experimental.buffer_callback import buffer_callback

import _xspecial

from .._autodiff.algebra import is_floating, push
from .._promotion import Rules
from .._signature import FUNCTIONS, SCALARS, Signature, operand_type
from . import array_api

# By whether x64 is on.
RULES = {
    False: Rules("int32", "float32", integers_widen_floats=False),
    True: Rules("int64", "float64", integers_widen_floats=False),
}


class _Static(NamedTuple):
    """What a compiled call depends on, apart from its arrays' types."""

    kernel: str
    loop: int
    dtype: np.dtype[Any]
    # A scalar order, which may not fit JAX's integers, and None for each other operand.
    orders: tuple[int | None, ...]

    def operands(self, arrays: Sequence[Any]) -> tuple[Any, ...]:
        rest = iter(arrays)
        return tuple(next(rest) if n is None else n for n in self.orders)


@partial(jax.jit, static_argnums=0)
def _compiled(call: _Static, *arrays: Any) -> Any:
    def on_host(out: Any, *buffers: Any) -> Any:
        operands = tuple(map(np.asarray, call.operands(buffers)))
        return _xspecial.apply(call.kernel, call.loop, operands, call.dtype, out)

    def in_place(_context: Any, out: Any, *buffers: Any) -> None:
        on_host(np.asarray(out), *buffers)

    result = jax.ShapeDtypeStruct(jnp.broadcast_shapes(*(x.shape for x in arrays)), call.dtype)
    return jax.lax.platform_dependent(
        # At one rank, the axes that `vmap` adds in front line up.
        *(x.reshape((1,) * (result.ndim - x.ndim) + x.shape) for x in arrays),
        cpu=buffer_callback(in_place, result, vmap_method="expand_dims"),
        default=partial(
            jax.pure_callback, partial(on_host, None), result, vmap_method="expand_dims"
        ),
    )


def _jvp(call: _Static, arrays: Sequence[Any], tangents: Sequence[Any]) -> tuple[Any, Any]:
    result = _differentiable(call, *arrays)
    moving = [
        None if isinstance(t, SymbolicZero | int) or t.dtype == jax.float0 else t.astype(call.dtype)
        for t in call.operands(tangents)
    ]
    if all(t is None for t in moving):
        return result, jnp.zeros_like(result)
    return result, push(FUNCTIONS[call.kernel].signature, call.operands(arrays), moving)


_differentiable = jax.custom_jvp(
    lambda call, *arrays: _compiled(call, *arrays), nondiff_argnums=(0,)
)
_differentiable.defjvp(_jvp, symbolic_zeros=True)


def _strong(operands: Sequence[Any], signature: Signature, rules: Rules) -> Sequence[Any]:
    """Cast weakly typed floats, which `jit` makes of Python's, as Python's would be."""
    weak = [getattr(x, "weak_type", False) and is_floating(x) for x in operands]
    if not any(weak):
        return operands
    types = [
        type(x.dtype.type(0).item()) if w else operand_type(x)
        for x, w in zip(operands, weak, strict=True)
    ]
    common = signature.plan(types, rules).common
    return [x.astype(common) if w else x for x, w in zip(operands, weak, strict=True)]


def _gpu_of(signature: Signature, operands: Sequence[Any]) -> Any:
    """Return the one device of concrete arrays, unless that is a CPU or they are sharded."""
    placed = [x.devices() if getattr(x, "committed", False) else None for x in operands]
    if any(placed):
        signature.check_one_device([d and ", ".join(sorted(map(str, d))) for d in placed])
    # An array that was never placed follows the others.
    first = next(x for x in operands if not isinstance(x, SCALARS))
    device, *others = next(filter(None, placed), None) or first.devices()
    return None if others or device.platform == "cpu" else device


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    signature.refuse_out(out)
    rules = RULES[jax.config.jax_enable_x64]
    operands = [
        x.astype(canonicalize_dtype(x.dtype))
        if isinstance(x, np.number) and not signature.is_order(k)
        else x
        for k, x in enumerate(operands)
    ]
    operands = _strong(operands, signature, rules)
    call = signature.prepare(operands, None, rules)
    traced = any(isinstance(x, jax.core.Tracer) for x in operands)
    if not traced and (gpu := _gpu_of(signature, operands)):
        moved = [x if isinstance(x, SCALARS) else jax.device_put(x, gpu) for x in operands]
        return array_api.apply(signature, moved, None)
    orders = tuple(
        int(x) if signature.is_order(k) and isinstance(x, np.integer) else None
        for k, x in enumerate(call.operands)
    )
    static = _Static(signature.kernel.name, call.loop, canonicalize_dtype(call.dtype), orders)
    arrays = [x for x, n in zip(call.operands, orders, strict=True) if n is None]
    if not traced:
        return _compiled(static, *arrays)
    if is_floating(static):
        return _differentiable(static, *arrays)
    return _compiled(static, *map(jax.lax.stop_gradient, arrays))
