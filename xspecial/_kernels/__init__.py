"""The kernels that the headers in this folder declare, as the build recorded them."""

from typing import NamedTuple

import _xspecial

# In a signature, a non-negative integer that takes no part in promotion.
ORDER = "order"


class Loop(NamedTuple):
    inputs: tuple[str, ...]
    output: str


class Kernel(NamedTuple):
    name: str
    header: str
    loops: tuple[Loop, ...]


KERNELS = {
    name: Kernel(name, header, tuple(Loop(*loop) for loop in loops))
    for name, header, loops in _xspecial.kernels()
}
