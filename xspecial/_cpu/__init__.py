"""The backend for NumPy arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import _xspecial

from .._promotion import INTEGER, NUMPY, Rules, kind_of
from .._signature import HALVES, Signature, dtype_named, operand_type


def apply(signature: Signature, operands: Sequence[Any], out: Any, rules: Rules = NUMPY) -> Any:
    call = signature.prepare(operands, out, rules)
    return _xspecial.apply(signature.kernel.name, call.loop, call.operands, call.dtype, out)


def open_shortcut(function: object, signature: Signature) -> None:
    """Have native code serve the function's plain NumPy calls."""

    def resolve(*operands: Any) -> tuple[int, np.dtype[Any]] | None:
        types = [operand_type(x) for x in operands]
        plan = signature.plan(types)
        values = [x for k, x in enumerate(operands) if not signature.is_order(k)]
        # Native code would cast a scalar straight to the loop's type, unrounded and unchecked.
        if plan.common in HALVES or kind_of(plan.common) <= INTEGER:
            for x in values:
                if not (isinstance(x, np.ndarray) or (type(x) is int and 0 <= x <= 127)):
                    return None
        return plan.loop, dtype_named(plan.result, operands)

    _xspecial.open_shortcut(function, signature.kernel.name, resolve)
