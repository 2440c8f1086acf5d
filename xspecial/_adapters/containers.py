"""The backend for masked arrays, pandas and other types that wrap NumPy ufuncs."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from .._cpu.ufuncs import ufunc
from .._promotion import NUMPY
from .._signature import HALVES, SCALARS, Signature, dtype_named


def _stand_in(operand: Any) -> Any:
    """Return an empty array of a container's dtype; a table has its columns' common one."""
    if isinstance(operand, SCALARS):
        return operand
    if hasattr(operand, "dtype"):
        columns = [operand.dtype]
    else:
        listed = getattr(operand, "dtypes", {})
        columns = [dtype for _, dtype in listed.items()] or [np.dtype(float)]
    # pandas's nullable dtypes name NumPy's; its others hold no numbers.
    dtypes = [d if isinstance(d, np.dtype) else getattr(d, "numpy_dtype", object) for d in columns]
    return np.empty(0, np.result_type(*dtypes))


def _by_column(signature: Signature, operands: Sequence[Any], tables: Sequence[Any]) -> Any:
    """pandas would give a table's columns one dtype, and so round its integers."""
    model = reduce(lambda a, b: a.align(b)[0], tables)

    def column(x: Any, k: int) -> Any:
        if hasattr(x, "iloc"):
            return x.align(model, join="right")[0].iloc[:, k]
        return x if isinstance(x, SCALARS) else np.broadcast_to(x, model.shape)[:, k]

    columns = {
        k: apply(signature, [column(x, k) for x in operands], None) for k in range(model.shape[1])
    }
    return type(model)(columns, index=model.index).set_axis(model.columns, axis=1)


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    labelled = [x for x in operands if not isinstance(x, (np.ndarray, *SCALARS))]
    if out is None and labelled and all(hasattr(x, "align") and x.ndim == 2 for x in labelled):
        return _by_column(signature, operands, labelled)
    # Other containers align by label, so their shapes are theirs to check.
    if all(isinstance(x, (np.ndarray, *SCALARS)) for x in (*operands, 0 if out is None else out)):
        signature.prepare(operands, out, NUMPY)
    settled, plan = signature.settle_scalars([_stand_in(x) for x in operands], NUMPY)
    operands = [s if isinstance(x, SCALARS) else x for s, x in zip(settled, operands, strict=True)]
    run = ufunc(signature.kernel.name)
    if out is not None:
        signature.check_out_dtype(_stand_in(out), plan.result)
        return run(*operands, out=out)
    # NumPy has no loop for bfloat16, and would widen float16 to the float32 of a scale.
    if plan.result not in (HALVES if signature.scales else ("bfloat16",)):
        return run(*operands)
    with np.errstate(all="ignore"):
        return run(*operands).astype(dtype_named(plan.result, settled))
