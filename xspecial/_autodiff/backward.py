"""The backward pass of an elementwise function."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from .._core import hooks
from .._core.arrays import Traced, is_complex, name_of, namespace_of
from .._core.libraries import library_of
from .._core.signature import FUNCTIONS, SCALARS, Signature
from .._kernels import Kernel
from . import sums
from .algebra import OWN_OPERATIONS, pull_elements
from .chain import Symbol, as_chain
from .conform import is_same_shape
from .linear import namespace_for


def symbols_of(
    signature: Signature, operands: Sequence[Any], cotangents: Sequence[Any]
) -> tuple[list[Any], list[Any]]:
    """Return stand-ins that record a chain. The cotangents have the dtype of the result."""
    result = name_of(next(g.dtype for g in cotangents if g is not None))
    double = result.endswith(("float64", "complex128"))
    real, complex_ = ("float64", "complex128") if double else ("float32", "complex64")
    common = complex_ if any(map(is_complex, operands)) else real
    # The forward call has taken any float scalar in an integer's place for a whole number.
    symbols = [
        (int(x) if isinstance(x, SCALARS) else x)  # type: ignore[arg-type]
        if signature.is_integer(k)
        else Symbol(x, signature.dtype_at(k, common))
        for k, x in enumerate(operands)
    ]
    output = complex_ if "complex" in result else real
    return symbols, [g if g is None else Symbol(g, output) for g in cotangents]


def can_fuse(signature: Signature, arrays: Sequence[Any]) -> bool:
    """Whether a chain can take these arrays. It keeps no mask, and has no derivative.

    So PyTorch's and JAX's arrays take one only in their adapters, which know what is traced.
    """
    kinds: list[type] = [type(x) for x in arrays if x is not None and not isinstance(x, SCALARS)]
    unsuited = ("containers", "torch", "jax")
    plain = all((library := library_of(kind)) and library.backend not in unsuited for kind in kinds)
    return plain and not signature.is_table


def fused_pull(
    signature: Signature, operands: Sequence[Any], position: int, cotangents: Sequence[Any]
) -> Any:
    """Return one operand's cotangent, from one loop or launch and the sum over broadcast axes."""
    if has_scalar_integers(signature, operands):
        arrays = [*operands, *cotangents]
        chain, inputs = chain_for(signature, operands, position, cotangents)
        inputs = [arrays[x.index] if isinstance(x, Slot) else x for x in inputs]
    else:
        # A rule may compute with an array of orders.
        chain, inputs = _chain(signature, operands, position, cotangents)
    total = chain and hooks.run_chain(chain, inputs)
    return _for_operand(total, operands, position, cotangents)


def has_scalar_integers(signature: Signature, operands: Sequence[Any]) -> bool:
    return all(isinstance(x, SCALARS) for k, x in enumerate(operands) if signature.is_integer(k))


def chain_for(
    signature: Signature, operands: Sequence[Any], position: int, cotangents: Sequence[Any]
) -> tuple[Kernel | None, list[Any]]:
    """Return the chain for all calls of these dtypes and integers, and its slots and constants."""
    slots = tuple(
        x if x is None or (k < len(operands) and signature.is_integer(k)) else Slot(k, _dtype_of(x))
        for k, x in enumerate([*operands, *cotangents])
    )
    return _remembered_chain(signature.kernel.name, position, slots)


@dataclass(frozen=True)
class Slot:
    """Stands for an operand or a cotangent in a chain that is kept for later calls."""

    index: int
    dtype: str


def _dtype_of(x: Any) -> str:
    return name_of(x.dtype) if hasattr(x, "dtype") else "complex" if is_complex(x) else "float"


def _chain(
    signature: Signature, operands: Sequence[Any], position: int, cotangents: Sequence[Any]
) -> tuple[Kernel | None, list[Any]]:
    symbols, given = symbols_of(signature, operands, cotangents)
    symbol = pull_elements(signature, symbols, position, given, not is_complex(operands[position]))
    return (None, []) if symbol is None else as_chain(signature.name, symbol)


@lru_cache(1024)
def _remembered_chain(
    kernel: str, position: int, slots: tuple[Any, ...]
) -> tuple[Kernel | None, list[Any]]:
    """Recording a chain takes longer than running it on a small array."""
    signature = FUNCTIONS[kernel].signature
    count = len(signature.parameters)
    return _chain(signature, slots[:count], position, slots[count:])


def pull(
    signature: Signature,
    operands: Sequence[Any],
    position: int,
    cotangents: Sequence[Any],
    operations: Any = OWN_OPERATIONS,
) -> Any:
    """The same by separate calls, which can be differentiated again."""
    widened, cotangents = [*map(_at_least_single, operands)], [*map(_at_least_single, cotangents)]
    is_real = not is_complex(operands[position])
    total = pull_elements(signature, widened, position, cotangents, is_real, operations)
    return _for_operand(total, operands, position, cotangents)


def no_pull(operands: Sequence[Any], position: int, like: Sequence[Any]) -> Any:
    """Return the zero that an absent cotangent gives, even beside an infinite slope."""
    return _for_operand(None, operands, position, like)


def _at_least_single(x: Any) -> Any:
    """A 16-bit slope overflows early, and a 16-bit sum stops growing."""
    if not name_of(getattr(x, "dtype", "")).endswith("float16"):
        return x
    xp = namespace_for([x])
    return xp.astype(x, xp.float32)


def _for_operand(
    total: Any, operands: Sequence[Any], position: int, cotangents: Sequence[Any]
) -> Any:
    """Give the elements' shares, or None for zeros, the shape and dtype of an operand."""
    operand, given = operands[position], [g for g in cotangents if g is not None]
    kind = [(getattr(x, "shape", None), getattr(x, "dtype", None)) for x in (total, operand)]
    if total is not None and type(total) is type(operand) and kind[0] == kind[1]:
        return total
    # A backward pass that is being differentiated sums and casts dual numbers.
    traced = any(isinstance(x, Traced) for x in (*given, *operands))
    xp = namespace_for([*given, *operands]) if traced else namespace_of(given[0])
    shape = tuple(getattr(operand, "shape", ()))
    with np.errstate(all="ignore"):
        if total is None:
            total = xp.zeros_like(given[0])
            total = xp.real(total) if is_complex(total) and not is_complex(operand) else total
        if is_complex(operand) and not is_complex(total):
            total = total + 0j
        padded = (1,) * (total.ndim - len(shape)) + shape
        if axes := tuple(k for k in range(total.ndim) if padded[k] == 1 != total.shape[k]):
            total = xp.squeeze(sums.total(total, axes), axis=axes)
        if not is_same_shape(total.shape, shape):
            total = xp.reshape(total, shape)
        dtype = getattr(operand, "dtype", total.dtype)
        return total if total.dtype == dtype else xp.astype(total, dtype)
