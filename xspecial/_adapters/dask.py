"""The backend for Dask arrays: lazy, with each chunk sent to the backend of its own type."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from dask.array.core import elemwise

import _xspecial

from .._promotion import NUMPY
from .._signature import FUNCTIONS, SCALARS, Signature, dtype_named


def _chunk(kernel: str, scalars: tuple[bool, ...], *chunks: Any) -> Any:
    # A 0-d chunk can arrive as a scalar, whose value would be checked as an argument's is.
    operands = [
        np.asarray(x) if isinstance(x, SCALARS) and not scalar else x
        for x, scalar in zip(chunks, scalars, strict=True)
    ]
    # Dask already runs a chunk on every core.
    _xspecial.work_alone(True)
    try:
        return FUNCTIONS[kernel](*operands, None)
    finally:
        _xspecial.work_alone(False)


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    signature.refuse_out(out)
    settled, plan = signature.settle_scalars(operands, NUMPY)
    # A length that Dask does not know yet is NaN, and is left for it to check.
    if all(n == n for x in operands if not isinstance(x, SCALARS) for n in x.shape):
        signature.broadcast(settled)
    return elemwise(
        partial(_chunk, signature.kernel.name, tuple(isinstance(x, SCALARS) for x in operands)),
        *operands,
        dtype=dtype_named(plan.result, operands),
    )
