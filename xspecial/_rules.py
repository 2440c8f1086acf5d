"""What derivative rules are made of."""

from typing import Any

import numpy as np

from ._core.arrays import namespace_of
from ._core.libraries import SEQUENCES
from ._core.signature import FUNCTIONS, SCALARS
from ._dispatch import Function, elementwise
from ._kernels import has_partial, pack_orders, unpack_orders


def next_order(n: Any) -> Any:
    """Return n + 1, without wrapping a narrow dtype or making a negative element valid."""
    if isinstance(n, SCALARS):
        return int(n) + 1  # type: ignore[arg-type]
    n = np.asarray(n) if isinstance(n, SEQUENCES) else n
    xp = namespace_of(n)
    n = xp.astype(n, xp.__array_namespace_info__().default_dtypes()["integral"])
    return n + xp.astype(n >= 0, n.dtype)


class Partials:
    """The rule of a function whose derivatives all come from the kernel `<kernel>_partial`.

    Formulas such as y x^(y-1) round y - 1, and need branches at the edges; a kernel does neither.
    The rule raises for a derivative that the kernel's XS_PARTIAL line leaves out.
    """

    def __init__(self, name: str, *parameters: str, kernel: str | None = None) -> None:
        self.name, self.parameters = name, parameters
        self.function = elementwise(
            name, "order", *parameters, kernel=f"{kernel or name}_partial", derivative=self._further
        )

    def __call__(self, position: int, *operands: Any, times: int = 1) -> Any:
        return self._further(position + 1, 0, *operands, times=times)

    def _further(self, position: int, packed: Any, *operands: Any, times: int = 1) -> Any:
        return self.function(self.raised(int(packed), position - 1, times), *operands, None)

    def takes_several_steps(self, *operands: Any) -> bool:
        """Whether `times` may be more than 1 for these operands."""
        return True

    def raised(self, packed: int, position: int, times: int) -> int:
        """Return the packed orders of a derivative that is `times` higher in one operand."""
        orders = unpack_orders(packed, len(self.parameters))
        orders[position] += times
        if not has_partial(self.function.signature.kernel, orders):
            named = zip(orders, self.parameters, strict=True)
            listed = " and ".join(f"{n} in `{p}`" for n, p in named if p[0] != "_")
            raise NotImplementedError(f"{self.name}: there is no derivative of order {listed}")
        return pack_orders(orders)


class NegatedPartials(Partials):
    """The rule of a constant less the function that has the given rule."""

    def __init__(self, rule: Partials) -> None:
        vars(self).update(vars(rule))

    def __call__(self, position: int, *operands: Any, times: int = 1) -> Any:
        return -super().__call__(position, *operands, times=times)


class QuantilePartials(Partials):
    """The rule of an inverse of F in one operand. Its kernel stops at the first or second order.

    Higher orders in that operand alone follow from F(x(p)) = p, by F's own rule.
    """

    def __init__(self, name: str, *parameters: str, of: Function, position: int) -> None:
        super().__init__(name, *parameters)
        self.forward: Any = of.signature.derivative
        self.position = position % len(parameters)

    def takes_several_steps(self, *operands: Any) -> bool:
        return False

    def _further(self, position: int, packed: Any, *operands: Any, times: int = 1) -> Any:
        k, orders = self.position, unpack_orders(int(packed), len(self.parameters))
        orders[position - 1] += times
        if orders[k] < sum(orders) or has_partial(self.function.signature.kernel, orders):
            return super()._further(position, packed, *operands, times=times)
        at_root = *operands[:k], FUNCTIONS[self.name](*operands, None), *operands[k + 1 :]
        slope = self(k, *operands)
        # In a tail the slope is huge and F's derivatives are tiny, so those come first.
        bend = self.forward(k, *at_root, times=2) * slope * slope
        if orders[k] == 2:
            return -bend * slope
        third = self.forward(k, *at_root, times=3) * slope * slope * slope
        return -(third * slope + 3 * bend * self(k, *operands, times=2))


def quantile_function(name: str, *parameters: str, of: Function, position: int = -1) -> Function:
    """Return the inverse of a function in the operand at `position`."""
    rule = QuantilePartials(name, *parameters, of=of, position=position)
    return elementwise(name, *parameters, derivative=rule)


def with_partials(name: str, *parameters: str) -> Function:
    """Return a function whose rule is its `Partials`."""
    return elementwise(name, *parameters, derivative=Partials(name, *parameters))


def outs_of(name: str, count: int, by_position: tuple[Any, ...], out: Any) -> Any:
    """Return the `out` of a function of several results, which takes them by position too."""
    if all(x is None for x in by_position):
        return out
    if out is not None:
        raise TypeError(f"{name}: give the output arrays by position or as `out`, not both")
    return by_position + (None,) * (count - len(by_position))
