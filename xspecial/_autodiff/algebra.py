"""The chain rule for an elementwise function, on any library's arrays.

A rule gives A = df/dz for a holomorphic f. Forward, the tangent is A dz. In reverse the cotangent
is conj(A) g, as in PyTorch; JAX transposes the forward form itself.
"""

from collections.abc import Sequence
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from .._signature import Signature


def namespace_of(array: Any) -> Any:
    import array_api_compat  # slow to import, and plain NumPy calls do without it

    return array_api_compat.array_namespace(array)


def _slope(signature: Signature, position: int, operands: Sequence[Any]) -> Any:
    if signature.derivative is None:
        raise NotImplementedError(f"{signature.name} has no derivative")
    return signature.derivative(position, *operands)


def push(signature: Signature, operands: Sequence[Any], tangents: Sequence[Any]) -> Any:
    """Return the result's tangent. A tangent of None is zero, and at least one is not."""
    with np.errstate(all="ignore"):
        moving = [(k, tangent) for k, tangent in enumerate(tangents) if tangent is not None]
        return reduce(add, (_slope(signature, k, operands) * tangent for k, tangent in moving))


def is_complex(x: Any) -> bool:
    # By name, since `isdtype` need not know bfloat16.
    return "complex" in str(getattr(x, "dtype", type(x)))


def is_floating(x: Any) -> bool:
    return is_complex(x) or "float" in str(getattr(x, "dtype", type(x)))


def _at_least_single(x: Any) -> Any:
    """A 16-bit slope overflows early, and a 16-bit sum stops growing."""
    if not str(getattr(x, "dtype", "")).endswith("float16"):
        return x
    xp = namespace_of(x)
    return xp.astype(x, xp.float32)


def pull(signature: Signature, operands: Sequence[Any], position: int, cotangent: Any) -> Any:
    """Return one operand's cotangent, in the shape and dtype of that operand."""
    operand = operands[position]
    slope = _slope(signature, position, [*map(_at_least_single, operands)])
    xp, shape = namespace_of(slope), tuple(getattr(operand, "shape", ()))
    with np.errstate(all="ignore"):
        total = (xp.conj(slope) if is_complex(slope) else slope) * _at_least_single(cotangent)
        if is_complex(total) and not is_complex(operand):
            total = xp.real(total)
        padded = (1,) * (total.ndim - len(shape)) + shape
        if axes := tuple(k for k in range(total.ndim) if padded[k] != total.shape[k]):
            total = xp.sum(total, axis=axes)
        if total.shape != shape:
            total = xp.reshape(total, shape)
        dtype = getattr(operand, "dtype", total.dtype)
        return total if total.dtype == dtype else xp.astype(total, dtype)
