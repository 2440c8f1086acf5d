"""The chain rule for an elementwise function, on any library's arrays.

A rule gives A = df/dz, or if f is not holomorphic a `Wirtinger` of A and B = df/dconj(z). Forward,
the tangent is A dz + B conj(dz). In reverse the cotangent is conj(A) g + B conj(g), as in PyTorch;
JAX transposes the forward form itself. A real result, or a real operand's cotangent, is the real
part of that.
"""

from collections.abc import Sequence
from functools import reduce
from operator import add
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from .._signature import FUNCTIONS, Signature
from .._sparse import is_sparse
from . import Traced


class Wirtinger(NamedTuple):
    """The slopes df/dz and df/dconj(z). Each is an array, a Python scalar, or None for zero.

    For a real result only A + conj(B) counts, so a rule may put all of that in either.
    """

    A: Any
    B: Any


# Unlike a slope of 0, this gives 0 beside an infinite tangent too.
ZERO = Wirtinger(None, None)

# What is applied to tangents and cotangents. PyTorch and JAX pass their own namespaces instead.
_OWN_OPERATIONS = SimpleNamespace(
    multiply=lambda x, y: FUNCTIONS["multiply"](x, y, None),
    conj=lambda x: FUNCTIONS["conj"](x, None),
    real=lambda x: FUNCTIONS["real"](x, None),
)


def namespace_of(array: Any) -> Any:
    import array_api_compat  # slow to import, and plain NumPy calls do without it

    return array_api_compat.array_namespace(array.data if is_sparse(array) else array)


def name_of(dtype: Any) -> str:
    # `str` of a byte-swapped dtype is only a code, such as ">f2".
    return dtype.name if isinstance(dtype, np.dtype) else str(dtype)


def _type_name(x: Any) -> str:
    while isinstance(x, Traced) and hasattr(x, "primal"):
        x = x.primal
    dtype = getattr(np.asarray(x) if type(x) in (list, tuple) else x, "dtype", type(x))
    if isinstance(dtype, np.dtype) and dtype.kind in "fc":  # whose names are slow to make
        return "float" if dtype.kind == "f" else "complex"
    # By name, since `isdtype` need not know bfloat16.
    return name_of(dtype)


def is_complex(x: Any) -> bool:
    return "complex" in _type_name(x)


def is_floating(x: Any) -> bool:
    return is_complex(x) or "float" in _type_name(x)


def _slopes(signature: Signature, position: int, operands: Sequence[Any]) -> Wirtinger:
    if signature.derivative is None:
        raise NotImplementedError(f"{signature.name} has no derivative")
    slope = signature.derivative(position, *operands)
    return slope if isinstance(slope, Wirtinger) else Wirtinger(slope, None)


def _conj(x: Any, operations: Any) -> Any:
    if isinstance(x, complex | np.complexfloating):
        return x.conjugate()
    return operations.conj(x) if is_complex(x) else x


def _terms(a: Any, b: Any, vector: Any, operations: Any) -> list[Any]:
    """Return the terms of a v + b conj(v) that are not zero."""
    if b is None:
        return [] if a is None else [operations.multiply(vector, a)]
    if a is not None and not is_complex(vector):
        return [operations.multiply(vector, a + b)]
    mirrored = operations.multiply(_conj(vector, operations), b)
    return [*_terms(a, None, vector, operations), mirrored]


def push(
    signature: Signature,
    operands: Sequence[Any],
    tangents: Sequence[Any],
    operations: Any = _OWN_OPERATIONS,
) -> Any:
    """Return the result's tangent, or a Python 0. A tangent of None is zero."""
    with np.errstate(all="ignore"):
        terms = [
            term
            for k, tangent in enumerate(tangents)
            if tangent is not None
            for term in _terms(*_slopes(signature, k, operands), tangent, operations)
        ]
        total = reduce(add, terms) if terms else 0
    if is_complex(total) and (
        signature.is_real_valued
        or not (signature.is_complex_valued or any(map(is_complex, operands)))
    ):
        return operations.real(total)
    return total


def _at_least_single(x: Any) -> Any:
    """A 16-bit slope overflows early, and a 16-bit sum stops growing."""
    if not name_of(getattr(x, "dtype", "")).endswith("float16"):
        return x
    xp = namespace_of(x)
    return xp.astype(x, xp.float32)


def _namespace_beside(cotangent: Any, operands: Sequence[Any]) -> Any:
    """A backward pass that is being differentiated sums and casts dual numbers."""
    if not any(isinstance(x, Traced) for x in (cotangent, *operands)):
        return namespace_of(cotangent)
    from .linear import namespace_for  # it builds on this module

    return namespace_for([cotangent, *operands])


def pull(
    signature: Signature,
    operands: Sequence[Any],
    position: int,
    cotangent: Any,
    operations: Any = _OWN_OPERATIONS,
) -> Any:
    """Return one operand's cotangent, in the shape and dtype of that operand."""
    operand = operands[position]
    xp, shape = _namespace_beside(cotangent, operands), tuple(getattr(operand, "shape", ()))
    with np.errstate(all="ignore"):
        a, b = _slopes(signature, position, [*map(_at_least_single, operands)])
        terms = _terms(_conj(a, operations), b, _at_least_single(cotangent), operations)
        total = reduce(add, terms) if terms else xp.zeros_like(cotangent)
        if is_complex(total) and not is_complex(operand):
            total = operations.real(total)
        elif is_complex(operand) and not is_complex(total):
            total = total + 0j
        padded = (1,) * (total.ndim - len(shape)) + shape
        if axes := tuple(k for k in range(total.ndim) if padded[k] != total.shape[k]):
            total = xp.sum(total, axis=axes)
        if total.shape != shape:
            total = xp.reshape(total, shape)
        dtype = getattr(operand, "dtype", total.dtype)
        return total if total.dtype == dtype else xp.astype(total, dtype)
