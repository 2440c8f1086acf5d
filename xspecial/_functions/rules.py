"""What derivative rules are made of."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .._autodiff.algebra import namespace_of
from .._dispatch import SEQUENCES, Function, elementwise
from .._signature import SCALARS, Rule

# As in _kernels/math/jet.h.
JET_DEGREE = 4
ORDER_BITS = 16


def next_order(n: Any) -> Any:
    """Return n + 1, without wrapping a narrow dtype or making a negative element valid."""
    if isinstance(n, SCALARS):
        return int(n) + 1  # type: ignore[arg-type]
    n = np.asarray(n) if isinstance(n, SEQUENCES) else n
    xp = namespace_of(n)
    n = xp.astype(n, xp.__array_namespace_info__().default_dtypes()["integral"])
    return n + xp.astype(n >= 0, n.dtype)


def partials(
    name: str,
    *parameters: str,
    kernel: str | None = None,
    highest: int | None = None,
    counted: Callable[[list[int]], int] = sum,
) -> Rule:
    """Return the rule of a function whose derivatives all come from the kernel `<kernel>_partial`.

    Formulas such as y x^(y-1) round y - 1, and need branches at the edges; a kernel does neither.
    Beyond the kernel's `highest` order, if it has one, the rule raises. `counted` takes the order
    in each argument, and gives the order that this limit is on.
    """

    def further(position: int, order: Any, *operands: Any) -> Any:
        packed = int(order) + (1 << ORDER_BITS * (position - 1))
        orders = [(packed >> ORDER_BITS * k) % 2**ORDER_BITS for k in range(len(operands))]
        if highest is not None and counted(orders) > highest:
            listed = " and ".join(f"{n} in `{p}`" for n, p in zip(orders, parameters, strict=True))
            raise NotImplementedError(f"{name}: there is no derivative of order {listed}")
        return partial_kernel(packed, *operands, None)

    partial_kernel: Function = elementwise(
        name, "order", *parameters, kernel=f"{kernel or name}_partial", derivative=further
    )
    return lambda position, *operands: further(position + 1, 0, *operands)


def with_partials(name: str, *parameters: str, highest: int | None = None) -> Function:
    """Return a function whose rule is its `partials`."""
    return elementwise(name, *parameters, derivative=partials(name, *parameters, highest=highest))
