"""The kernels that the headers in this folder declare, as the build recorded them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

import _xspecial

# In place of a dtype, the kinds of integer operand of lane/signature.h.
INTEGER, ORDER, PARTIAL, LENGTH = ROLES = ("integer", "order", "partial", "length")
# Of the associative kernels, whose ufuncs reduce several axes or none, and go by pairs.
IDENTITIES = {"multiply": 1, "logaddexp": float("-inf"), "logical_and": True, "logical_or": False}


class Loop(NamedTuple):
    inputs: tuple[str, ...]
    output: str

    @property
    def values(self) -> tuple[str, ...]:
        """The dtypes of the inputs that promote."""
        return tuple(name for name in self.inputs if name not in ROLES)

    @property
    def dtype(self) -> str:
        return self.values[-1]


class Step(NamedTuple):
    """A kernel in a chain. A slot is an input of the chain, or after those a step's output."""

    kernel: str
    loop: int
    slots: tuple[int, ...]


@dataclass(frozen=True)
class Kernel:
    """A kernel of the build, or a chain of those that runs as one."""

    name: str
    family: str = ""
    outputs: int = 1
    loops: tuple[Loop, ...] = field(default=(), hash=False)
    steps: tuple[Step, ...] = ()
    result: int = 0  # of a chain, the slot that it returns

    @property
    def public(self) -> bool:
        """False of the kernels behind derivative rules, the steps of others, and tests' probes."""
        return not self.name.endswith(("_partial", "_slope", "_step", "_probe"))

    def steps_of(self, loop: int) -> tuple[Step, ...]:
        """Return a chain's steps, or a kernel as the one step of its own."""
        return self.steps or (Step(self.name, loop, tuple(range(len(self.roles)))),)

    def program(self, loop: int) -> str:
        """Return the text by which native code finds a loop or a chain. See _cpu/program.h."""
        return self._programs[loop]

    @cached_property
    def _programs(self) -> list[str]:
        if not self.steps:
            return [f"{self.name} {','.join(loop.inputs)}" for loop in self.loops]
        words = ["chain", len(self.roles), self.result]
        for step in self.steps:
            words += [KERNELS[step.kernel].program(step.loop), *step.slots]
        return [" ".join(map(str, words))]

    @cached_property
    def roles(self) -> tuple[str, ...]:
        """The inputs of one loop. Those that are in ROLES are the same in all."""
        return self.loops[0].inputs if self.loops else ()

    @cached_property
    def real_operands(self) -> set[int]:
        """The positions that stay real beside complex ones, as a Bessel function's order does."""
        columns = enumerate(zip(*(loop.inputs for loop in self.loops), strict=True))
        real = {k for k, column in columns if {*column} == {"float32", "float64"}}
        return real if any("complex128" in loop.inputs for loop in self.loops) else set()


KERNELS = {
    name: Kernel(name, family, outputs, tuple(Loop(*loop) for loop in loops))
    for name, family, outputs, loops in _xspecial.kernels()
}


@cache
def read_program(text: str) -> tuple[Kernel, int]:
    """Undo `Kernel.program`, for a text that native code has accepted."""
    words = iter(text.split())

    def read_loop(name: str) -> tuple[Kernel, int]:
        known = [",".join(loop.inputs) for loop in KERNELS[name].loops]
        return KERNELS[name], known.index(next(words))

    if (first := next(words)) != "chain":
        return read_loop(first)
    count, result = int(next(words)), int(next(words))
    steps, types = [], [""] * count
    for kernel, index in map(read_loop, words):
        loop = kernel.loops[index]
        steps.append(Step(kernel.name, index, tuple(int(next(words)) for _ in loop.inputs)))
        for slot, name in zip(steps[-1].slots, loop.inputs, strict=True):
            types[slot] = types[slot] or name
        types += [loop.output] * kernel.outputs
    whole = Loop(tuple(types[:count]), types[result])
    return Kernel(first, loops=(whole,), steps=tuple(steps), result=result), 0


def _order_bits(operands: int) -> int:
    return 16 if operands <= 4 else 8


def pack_orders(orders: Sequence[int]) -> int:
    """Return the `Partial` operand for a derivative of these orders, one for each operand."""
    return sum(n << _order_bits(len(orders)) * k for k, n in enumerate(orders))


def unpack_orders(packed: int, operands: int) -> list[int]:
    bits = _order_bits(operands)
    return [(packed >> bits * k) % 2**bits for k in range(operands)]


def has_partial(kernel: Kernel, orders: Sequence[int]) -> bool:
    """Return whether a kernel of derivatives has the one of these orders."""
    fits = max(orders) < 2 ** (_order_bits(len(orders)) - 1)
    return fits and _xspecial.has_partial(kernel.name, pack_orders(orders))
