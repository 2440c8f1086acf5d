"""The backend for types that wrap NumPy ufuncs, and so keep their labels, masks and chunks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._cpu.ufuncs import ufunc
from .._promotion import NUMPY
from .._signature import SCALARS, Signature


def apply(signature: Signature, operands: Sequence[Any], out: Any) -> Any:
    operands = signature.with_checked_orders(operands)
    # Other containers align by label, or have several dtypes; the ufunc checks what they pass it.
    if all(isinstance(x, (np.ndarray, *SCALARS)) for x in (*operands, 0 if out is None else out)):
        signature.prepare(operands, out, NUMPY)
    if all(
        isinstance(getattr(x, "dtype", None), np.dtype) or isinstance(x, SCALARS) for x in operands
    ):
        operands, _ = signature.settle_scalars(operands, NUMPY)
    options = {} if out is None else {"out": out}
    # A weak scalar may overflow the arrays' dtype, and values never warn.
    with np.errstate(all="ignore"):
        return ufunc(signature.kernel.name)(*operands, **options)
