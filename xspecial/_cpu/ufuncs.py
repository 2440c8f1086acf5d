"""A NumPy ufunc for each kernel."""

from functools import cache, partial
from typing import Any

import numpy as np

import _xspecial

from .._core.signature import FUNCTIONS, Signature
from .._kernels import IDENTITIES, KERNELS, ROLES
from .._promotion import COMPLEX, Operand, kind_of, result_type

# CuPy's `__array_ufunc__` goes by name, and would silently run its own `digamma`.
PREFIX = "xspecial_"


def _promote(signature: Signature, *scalar_types: Any) -> tuple[np.dtype[Any], ...]:
    *given, demanded = scalar_types
    signature = signature._replace(tolerances=FUNCTIONS[signature.name].signature.tolerances)
    # A reduction's first operand has no type yet, and is as weak as can be.
    types: list[Operand] = [
        (kind or bool) if kind in (None, int, float, complex) else np.dtype(kind).name
        for kind in given
    ]
    plan = signature.plan(types)
    if demanded is not None and (chosen := np.dtype(demanded).name) != plan.result:
        if signature.is_real_valued and kind_of(plan.common) == COMPLEX:
            chosen = result_type((chosen, complex))
        plan = signature.plan(
            [
                t if signature.is_integer(k) else signature.dtype_at(k, chosen)
                for k, t in enumerate(types)
            ]
        )
    loop = signature.kernel.loops[plan.loop]
    spelled = dict.fromkeys(ROLES, "int64") | (
        {"float32": "float16"} if plan.common == "float16" else {}
    )
    return tuple(np.dtype(spelled.get(name, name)) for name in (*loop.inputs, loop.output))


@cache
def ufunc(name: str) -> np.ufunc:
    kernel = KERNELS[name]
    parameters = tuple(f"x{k + 1}" for k in range(len(kernel.roles)))
    promote = partial(_promote, Signature(name, parameters, kernel))
    return _xspecial.make_ufunc(name, PREFIX + name, promote, IDENTITIES.get(name))
