"""The backend for masked arrays, pandas and other types that wrap NumPy ufuncs."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._cpu.ufuncs import ufunc
from .._promotion import NUMPY
from .._signature import SCALARS, Signature, dtype_named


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


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    # Other containers align by label, so their shapes are theirs to check.
    if all(isinstance(x, (np.ndarray, *SCALARS)) for x in (*operands, 0 if out is None else out)):
        signature.prepare(operands, out, NUMPY)
    settled, plan = signature.settle_scalars([_stand_in(x) for x in operands], NUMPY)
    operands = [s if isinstance(x, SCALARS) else x for s, x in zip(settled, operands, strict=True)]
    run = ufunc(signature.kernel.name)
    if out is not None:
        signature.check_out_dtype(_stand_in(out), plan.result)
        return run(*operands, out=out)
    if plan.result != "bfloat16":
        return run(*operands)
    with np.errstate(all="ignore"):
        return run(*operands).astype(dtype_named(plan.result, settled))
