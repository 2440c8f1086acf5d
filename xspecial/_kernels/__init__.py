"""The kernels that the headers in this folder declare, as the build recorded them."""

from typing import NamedTuple

import _xspecial

# In a signature, a non-negative integer that takes no part in promotion.
ORDER = "order"


class Loop(NamedTuple):
    inputs: tuple[str, ...]
    output: str

    @property
    def dtype(self) -> str:
        """That of the last input that is not an order."""
        return next(name for name in reversed(self.inputs) if name != ORDER)


class Kernel(NamedTuple):
    name: str
    header: str
    loops: tuple[Loop, ...]

    @property
    def public(self) -> bool:
        """False of the kernels behind derivative rules, and of the steps of a reduction."""
        return not self.name.endswith(("_partial", "_slope", "_step"))


KERNELS = {
    name: Kernel(name, header, tuple(Loop(*loop) for loop in loops))
    for name, header, loops in _xspecial.kernels()
}
