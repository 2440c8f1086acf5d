"""Check and promote the operands of an operation, by the rules that the kernels follow."""

import operator
import sys
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from .. import _promotion
from .._autodiff.linear import namespace_for
from .._autodiff.series import innermost, linear
from .._core.dtypes import describe_types
from .._core.libraries import CONTAINERS, JAX, KNOWN, common_library, from_sequence
from .._core.signature import HALVES, SCALARS, Signature
from .._kernels import Kernel

WRAPPERS = (CONTAINERS, KNOWN["xarray", "DataArray"])
_READY = tuple(map(np.dtype, ("float32", "float64", "complex64", "complex128")))


def signature_of(name: str, *parameters: str, scales: int = 0) -> Signature:
    """Return a signature with no loops, for its checks of libraries, devices and shapes."""
    return Signature(name, parameters, Kernel(name), scales=scales)


def as_floating(signature: Signature, *operands: Any) -> list[Any]:
    return as_common(signature, *operands, least=1.0)


def as_common(signature: Signature, *operands: Any, least: complex = False) -> list[Any]:
    """Return arrays, or duals, of one library, device and dtype, of `least`'s kind or higher.

    Beside 16-bit arrays, a scale that is a scalar is float32.
    """
    if all(type(x) is np.ndarray and x.dtype == operands[0].dtype in _READY for x in operands):
        return [*operands]
    library = common_library(signature, [*map(innermost, operands)])
    named = [
        (parameter, from_sequence(signature, parameter, x, library))
        for parameter, x in zip(signature.parameters, operands, strict=True)
    ]
    if library is JAX:
        named = [(p, _as_jax(x)) for p, x in named]
    if library.backend == "dask":
        named = [(p, linear(_without_empty_chunks, x)) for p, x in named]
    if library.name == "torch":
        named = _beside_each_other(named)
    if library in WRAPPERS or any(_has_masked_chunks(innermost(x)) for _, x in named):
        raise TypeError(
            f"{signature.name}: masks and labels cannot be kept here, in a derivative or in Dask "
            "chunks; pass plain arrays"
        )
    values = [innermost(x) for _, x in named]
    for parameter, x in named:
        if (
            library.name == "torch"
            and str(getattr(x, "layout", "torch.strided")) != "torch.strided"
        ):
            raise TypeError(
                f"{signature.name}: `{parameter}` is a {x.layout} tensor; pass a dense one"
            )
    if library.name not in ("numpy", "jax"):
        signature.check_one_device([None if isinstance(x, SCALARS) else x.device for x in values])
    types = describe_types(signature.name, [*values, least])
    common = _promotion.result_type(types.operands, types.rules)
    model = next((x for x in values if not isinstance(x, SCALARS)), np.empty(0))
    xp = namespace_for([model, *operands])

    def converted(position: int, x: Any) -> Any:
        weak = isinstance(x, SCALARS) or getattr(innermost(x), "weak_type", False)
        single = weak and common in HALVES and signature.stays_single(position)
        dtype = xp.float32 if single else types.dtype_named(common)
        if not isinstance(x, SCALARS):
            return x if x.dtype == dtype else xp.astype(x, dtype)
        place = {} if library.name in ("numpy", "jax") else {"device": model.device}
        return xp.asarray(x.item() if isinstance(x, np.generic) else x, dtype=dtype, **place)

    return [converted(k, x) for k, (_, x) in enumerate(named)]


def _beside_each_other(named: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    """As in PyTorch's own functions, a 0-d tensor on the CPU follows the others to their device."""
    device = next((x.device for _, x in named if not getattr(x, "is_cpu", True)), None)
    return [
        (p, x.to(device) if device and getattr(x, "is_cpu", False) and not x.ndim else x)
        for p, x in named
    ]


def _as_jax(x: Any) -> Any:
    return sys.modules["jax.numpy"].asarray(x) if type(x) is np.ndarray else x


def _without_empty_chunks(x: Any) -> Any:
    """Dask's own maximum fails on a chunk with no elements."""
    chunks = getattr(x, "chunks", ())
    full = tuple(tuple(n for n in lengths if n) or (0,) for lengths in chunks)
    return x if full == chunks or any(n != n for n in x.shape) else x.rechunk(full)


def _has_masked_chunks(x: Any) -> bool:
    return hasattr(getattr(x, "_meta", None), "mask")


def checked_axis(name: str, axis: Any, rank: int, allowed: str) -> int:
    try:
        if isinstance(axis, bool | np.bool_):
            raise TypeError
        index = operator.index(axis)
    except TypeError:
        raise TypeError(f"{name}: `axis` must be {allowed}, not {axis!r}") from None
    if not -rank <= index < rank:
        raise np.exceptions.AxisError(index, rank, name)
    return index % rank


def checked_axes(name: str, axis: Any, rank: int) -> tuple[int, ...]:
    """Return the axes in rising order. As in NumPy, a 0-d array takes an axis of 0 or -1."""
    if axis is None:
        return tuple(range(rank))
    allowed = "None, an integer or a tuple of integers"
    if not (isinstance(axis, tuple | list) or (isinstance(axis, np.ndarray) and axis.ndim)):
        return (checked_axis(name, axis, max(rank, 1), allowed),)[:rank]
    axes = sorted(checked_axis(name, k, rank, allowed) for k in axis)
    if len({*axes}) < len(axes):
        raise ValueError(f"{name}: `axis` names an axis twice, in {axis!r}")
    return tuple(axes)


def broadcast_shape(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...] | None:
    # Lengths are compared one by one, since under torch.compile they are symbols.
    pairs = [*zip_longest(first[::-1], second[::-1], fillvalue=1)][::-1]
    if any(m != n and m != 1 and n != 1 for m, n in pairs):
        return None
    return tuple(n if m == 1 else m for m, n in pairs)
