"""The backend for NumPy arrays."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

import _xspecial

from .._promotion import INTEGER, NUMPY, Rules, kind_of
from .._signature import HALVES, Signature, dtype_named, operand_type


def apply(signature: Signature, operands: Sequence[Any], out: Any, rules: Rules = NUMPY) -> Any:
    call = signature.prepare(operands, out, rules)
    return _xspecial.apply(signature.kernel.name, call.loop, call.operands, call.dtype, out)


def with_fast_path(signature: Signature, general: Callable[..., Any]) -> Callable[..., Any]:
    """Return `general`, behind native code that serves plain NumPy calls itself."""

    def resolve(*operands: Any) -> tuple[int, np.dtype[Any]] | None:
        types = [operand_type(x) for x in operands]
        plan = signature.plan(types)
        weak = any(not (isinstance(t, str) or signature.is_order(k)) for k, t in enumerate(types))
        # Native code would cast a weak scalar straight to the loop's type, unrounded and unchecked.
        if weak and (plan.common in HALVES or kind_of(plan.common) <= INTEGER):
            return None
        return plan.loop, dtype_named(plan.result, operands)

    return _xspecial.make_caller(signature.kernel.name, resolve, general)
