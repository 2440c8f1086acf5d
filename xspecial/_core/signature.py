"""For every backend: check the dtypes, shapes and `out` of a call, and choose its loop."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from .. import _kernels, _promotion
from .._kernels import LENGTH, ORDER, ROLES, Kernel
from .._promotion import COMPLEX, DTYPES, INTEGER, NUMPY, Operand, Rules, kind_of

SCALARS = (np.generic, int, float, complex)
HALVES = ("float16", "bfloat16")
PARTS = {"complex64": "float32", "complex128": "float64"}
# Stands for bfloat16 where ml_dtypes may not be installed.
RAW_BFLOAT16 = np.dtype([("xspecial_bfloat16", np.uint16)])
# `dtype.name` is computed on each access, slowly.
_DTYPE_NAMES: dict[np.dtype[Any], str] = {RAW_BFLOAT16: "bfloat16"}

# Takes integer operands and their common dtype, and may refuse or replace the scalars among them.
Screen: TypeAlias = Callable[[Sequence[Any], str], Sequence[Any]]
# Takes a position and the operands, and gives the derivative in that one, by our own functions.
# For several results it gives a tuple, with the derivative of each.
Rule: TypeAlias = Callable[..., Any]
# Empty if a call has no `out`, and otherwise an array or None for each result.
Outs: TypeAlias = tuple[Any, ...]
# Every f(*operands, out), by its kernel's name, for backends that can hold on to a name only.
FUNCTIONS: dict[str, Any] = {}


class Plan(NamedTuple):
    loop: int
    common: str  # the dtype that weak scalars take
    result: str


class DeviceError(ValueError):
    """Its arguments are the function's name, the operand, and the device."""

    def __str__(self) -> str:
        function, operand, device = self.args
        return (
            f"{function}: {operand} is on {device}, for which there is no kernel; "
            "move it to the CPU or a CUDA device"
        )


class Call(NamedTuple):
    """A call that has passed every check. Its scalars are NumPy's."""

    loop: int
    operands: tuple[Any, ...]
    shape: tuple[int, ...]  # of each result
    dtype: np.dtype[Any]  # of the results that have no `out`


_PLANS: dict[tuple[Any, ...], Plan] = {}


def dtype_name(dtype: np.dtype[Any]) -> str:
    return _DTYPE_NAMES.get(dtype) or _DTYPE_NAMES.setdefault(dtype, dtype.name)


def operand_type(operand: Any) -> Operand:
    if hasattr(operand, "dtype"):
        return dtype_name(operand.dtype)
    return next(weak for weak in (bool, int, float, complex) if isinstance(operand, weak))


def dtype_named(name: str, operands: Sequence[Any]) -> np.dtype[Any]:
    """Return a dtype; bfloat16, which is not NumPy's own, comes from the operand that has it."""
    if name == "bfloat16":
        dtype: np.dtype[Any] = next(x.dtype for x in operands if operand_type(x) == name)
        return dtype if dtype.isnative else dtype.newbyteorder()
    return np.dtype(name)


def _as_input(x: Any, role: str) -> Any:
    """Give a scalar the dtype in which a loop takes it."""
    if not isinstance(x, SCALARS):
        return x
    with np.errstate(all="ignore"):
        return np.dtype("int64" if role in ROLES else role).type(x)


class Signature(NamedTuple):
    """A kernel, with the names by which errors speak of it and its arguments."""

    name: str
    parameters: tuple[str, ...]  # one that starts with an underscore is not the caller's
    kernel: Kernel
    screen: Screen | None = None
    derivative: Rule | None = None
    # How many operands at the end are cast to the loop's dtype, and take no part in choosing it.
    tolerances: int = 0
    # How many operands at the end promote as usual, but as weak scalars are not cut to 16 bits.
    scales: int = 0
    # An entry that a sparse factor or numerator lacks stays 0, whatever the other operand is.
    sparse_as: Literal["product", "quotient"] | None = None

    def is_integer(self, position: int) -> bool:
        """Whether an operand is an order or another integer that takes no part in promotion."""
        return self.kernel.roles[position] in ROLES

    @property
    def is_table(self) -> bool:
        return LENGTH in self.kernel.roles

    def leading_shape(self, operands: Sequence[Any]) -> tuple[int, ...]:
        """Return the axis that a table has before those of its operands, or nothing."""
        return (int(operands[self.kernel.roles.index(LENGTH)]),) if self.is_table else ()

    def results(self, arrays: Sequence[Any]) -> Any:
        """Return one array as it is, and several as a tuple."""
        return arrays[0] if self.kernel.outputs == 1 else tuple(arrays)

    def outs(self, out: Any) -> Outs:
        """Check the form of an `out` that is not None."""
        outs, count = out if isinstance(out, tuple) else (out,), self.kernel.outputs
        if len(outs) != count:
            wanted = "one array" if count == 1 else f"a tuple of {count}, each an array or None"
            raise TypeError(f"{self.name}: `out` must be {wanted}")
        given = [id(x) for x in outs if x is not None]
        if len({*given}) < len(given):
            raise ValueError(
                f"{self.name}: `out` has the same array twice; pass one for each result"
            )
        if given and self.is_table:
            raise TypeError(f"{self.name}: a table takes no `out`; use the result")
        return outs if given else ()

    def named(self, operands: Sequence[Any], outs: Outs = ()) -> Iterator[tuple[str, Any]]:
        yield from zip(self.parameters, operands, strict=True)
        yield from (("out", x) for x in outs if x is not None)

    def is_tolerance(self, position: int) -> bool:
        return position >= len(self.parameters) - self.tolerances

    def stays_single(self, position: int) -> bool:
        """Whether a weak scalar here keeps float32's digits and range beside 16-bit arrays."""
        return position >= len(self.parameters) - max(self.tolerances, self.scales)

    def promotes(self, position: int) -> bool:
        return not (self.is_integer(position) or self.is_tolerance(position))

    def dtype_at(self, position: int, common: str) -> str:
        """Return the dtype that an operand takes, beside others that have this one."""
        return PARTS.get(common, common) if position in self.kernel.real_operands else common

    @property
    def is_real_valued(self) -> bool:
        """Whether the result is real even for complex operands, as that of `abs` is."""
        return all(kind_of(loop.output) < COMPLEX for loop in self.kernel.loops)

    @property
    def is_complex_valued(self) -> bool:
        """Whether the result is complex even for real operands, as that of `wofz` is."""
        return all(kind_of(loop.output) == COMPLEX for loop in self.kernel.loops)

    def plan(self, types: Sequence[Operand], rules: Rules = NUMPY) -> Plan:
        """Choose the loop for operands of these types."""
        if self.kernel.steps:
            return Plan(0, self.kernel.loops[0].output, self.kernel.loops[0].output)
        key = self.kernel.name, *types, rules
        return _PLANS.get(key) or _PLANS.setdefault(key, self._plan(types, rules))

    def _plan(self, types: Sequence[Operand], rules: Rules) -> Plan:
        for position, given in enumerate(types):
            self._check_type(position, given)
        values = tuple(given for k, given in enumerate(types) if self.promotes(k))
        common = _promotion.result_type(values, rules)
        for position, given in enumerate(types):
            if self.is_tolerance(position) and kind_of(given) == COMPLEX > kind_of(common):
                raise TypeError(f"{self.name}: `{self.parameters[position]}` must be real")
        if kind_of(common) <= INTEGER:
            candidates = (common, "int8")
            common = next(
                (c for c in candidates if self._loop_for(c) is not None), rules.default_float
            )
        elif all(kind_of(given) == INTEGER for given in values):
            # uint64 with a signed integer, which a kernel may take as they are.
            exact = tuple("uint64" if str(given).startswith("u") else "int64" for given in values)
            for index, candidate in enumerate(self.kernel.loops):
                if candidate.inputs == exact:
                    return Plan(index, "uint64", candidate.output)
        computed = "float32" if common in HALVES else common
        loop = self._loop_for(computed)
        if loop is None:
            parameter = self.parameters[max(range(len(types)), key=lambda k: kind_of(types[k]))]
            raise TypeError(
                f"{self.name}: `{parameter}` cannot be {common}, as the function takes real "
                "arguments only; pass its real part if that is what you mean"
            )
        output = self.kernel.loops[loop].output
        return Plan(loop, common, common if output == computed else output)

    def prepare(self, operands: Sequence[Any], outs: Outs, rules: Rules) -> Call:
        """Check a call on scalars and on arrays that have NumPy's dtypes."""
        strong, plan = self.settle_scalars(operands, rules)
        shape = self.broadcast(strong)
        for out in (x for x in outs if x is not None):
            self.check_out_dtype(out, plan.result)
            self._check_writeable(out)
        shape = self.leading_shape(strong) + self.shape_with(outs, shape)
        return Call(plan.loop, strong, shape, dtype_named(plan.result, operands))

    def settle_scalars(self, operands: Sequence[Any], rules: Rules) -> tuple[tuple[Any, ...], Plan]:
        """Check the scalars and give each a dtype."""
        if self.kernel.steps:
            typed = zip(operands, self.kernel.roles, strict=True)
            return tuple(_as_input(x, role) for x, role in typed), self.plan(())
        operands = [
            self._integer(k, x) if self.is_integer(k) else x for k, x in enumerate(operands)
        ]
        plan = self.plan([operand_type(x) for x in operands], rules)
        if self.screen and kind_of(plan.common) == INTEGER:
            operands = self.screen(operands, plan.common)
            plan = self.plan([operand_type(x) for x in operands], rules)
        computed = "float32" if plan.common in HALVES else plan.common

        def strengthened(k: int, x: complex) -> Any:
            name = self.dtype_at(k, computed if self.stays_single(k) else plan.common)
            return self._strengthen(self.parameters[k], x, dtype_named(name, operands))

        strong = tuple(
            x if hasattr(x, "dtype") else strengthened(k, x) for k, x in enumerate(operands)
        )
        return strong, plan

    def _integer(self, position: int, value: Any) -> Any:
        """Return an integer operand, as an int64 if it is a scalar."""
        parameter, signed = (
            self.parameters[position],
            self.kernel.roles[position] == _kernels.INTEGER,
        )
        if not isinstance(value, SCALARS):
            if self.is_table and not signed:
                raise TypeError(f"{self.name}: `{parameter}` must be one integer, not an array")
            return value
        given = operand_type(value)
        if (isinstance(given, str) and given not in DTYPES) or kind_of(given) == COMPLEX:
            raise TypeError(f"{self.name}: `{parameter}` must be an integer, not {value!r}")
        number = int(value) if kind_of(given) <= INTEGER else float(value)  # type: ignore[arg-type]
        if not (
            (abs(number) <= 2**53 if signed else 0 <= number < 2**63) and number == int(number)
        ):
            wanted = (
                "an integer of at most 2**53 in size"
                if signed
                else "a non-negative integer below 2**63"
            )
            raise ValueError(
                f"{self.name}: `{parameter}` must be {wanted}, not {value!r}."
                f"{self._spellings(position)}"
            )
        return np.int64(number)

    def _spellings(self, position: int) -> str:
        """An order is often refused because the arguments are the other way round."""
        if self.kernel.roles[position] != ORDER:
            return ""
        order = self.parameters[position]
        others = ", ".join(p for p in self.parameters if p != order)
        placed = ", ".join("2" if p == order else p for p in self.parameters)
        return f" For order 2, write {self.name}({placed}) or {self.name}({others}, {order}=2)."

    def _check_type(self, position: int, given: Operand) -> None:
        parameter = self.parameters[position]
        if isinstance(given, str) and given not in DTYPES:
            raise TypeError(
                f"{self.name}: `{parameter}` has dtype {given}, which is not supported; "
                "convert it to float64, complex128 or a narrower numeric dtype"
            )
        if position in self.kernel.real_operands and kind_of(given) == COMPLEX:
            raise TypeError(
                f"{self.name}: `{parameter}` cannot be complex; pass its real part if that is "
                "what you mean"
            )
        if self.is_integer(position) and kind_of(given) > INTEGER:
            noun = "the order " if self.kernel.roles[position] == ORDER else ""
            raise TypeError(
                f"{self.name}: {noun}`{parameter}` must have an integer dtype, not "
                f"{getattr(given, '__name__', given)}.{self._spellings(position)}"
            )

    def _loop_for(self, dtype: str) -> int | None:
        wanted = tuple(
            role if role in ROLES else self.dtype_at(k, dtype)
            for k, role in enumerate(self.kernel.roles)
        )
        return next((k for k, loop in enumerate(self.kernel.loops) if loop.inputs == wanted), None)

    def _strengthen(self, parameter: str, value: complex, dtype: np.dtype[Any]) -> Any:
        try:
            with np.errstate(all="ignore"):
                if dtype != RAW_BFLOAT16:
                    return np.asarray(value, dtype)[()]
                # The loop is float32's, so a float32 with bfloat16's digits serves.
                bits = int(np.asarray(value, np.float32).view(np.uint32))
                return np.uint32((bits + 0x7FFF + (bits >> 16 & 1)) & 0xFFFF0000).view(np.float32)
        except OverflowError:
            raise OverflowError(
                f"{self.name}: the Python integer `{parameter}` does not fit {dtype}"
            ) from None

    def broadcast(self, operands: Sequence[Any]) -> tuple[int, ...]:
        axes = zip_longest(*(x.shape[::-1] for x in operands), fillvalue=1)
        lengths = [{*axis} - {1} or {1} for axis in axes]
        if any(len(found) > 1 for found in lengths):
            raise self.shape_error(operands)
        return tuple(found.pop() for found in reversed(lengths))

    def shape_error(self, operands: Sequence[Any]) -> ValueError:
        named = ((p, x) for p, x in zip(self.parameters, operands, strict=True) if p[0] != "_")
        listed = " and ".join(f"`{p}` {tuple(getattr(x, 'shape', ()))}" for p, x in named)
        return ValueError(f"{self.name}: the shapes of {listed} do not broadcast")

    def check_one_device(self, devices: Sequence[Any]) -> None:
        """Take the device of each operand and of each `out`, or None."""
        named = zip((*self.parameters, *["out"] * self.kernel.outputs), devices, strict=False)
        (first, device), *others = [(name, d) for name, d in named if d is not None]
        for name, other in others:
            if other != device:
                raise ValueError(
                    f"{self.name}: `{first}` is on {device} and `{name}` on {other}; "
                    "move one to the other's device"
                )

    def device_error(self, operands: Sequence[Any], device: Any) -> ValueError:
        arrays = (
            p for p, x in zip(self.parameters, operands, strict=True) if not isinstance(x, SCALARS)
        )
        return DeviceError(self.name, f"`{next(arrays, 'out')}`", str(device))

    def refuse_out(self, outs: Outs) -> None:
        if outs:
            raise TypeError(f"{self.name}: `out` is for NumPy, CuPy and PyTorch; use the result")

    def check_out_dtype(self, out: Any, result: str) -> None:
        given = dtype_name(out.dtype)
        if given not in DTYPES or not _promotion.can_cast(result, given):
            raise TypeError(
                f"{self.name}: `out` has dtype {given}, which cannot hold the {result} result; "
                f"pass an array of {result}"
            )

    def shape_with(self, outs: Outs, shape: Sequence[int]) -> tuple[int, ...]:
        """Return the results' shape. The operands' must broadcast to that of any `out`."""
        given = [tuple(out.shape) for out in outs if out is not None]
        for own in given:
            trailing = zip(reversed(shape), reversed(own), strict=False)
            fits = len(shape) <= len(own) and all(size in (1, room) for size, room in trailing)
            if not fits or own != given[0]:
                raise ValueError(
                    f"{self.name}: `out` has shape {own}; "
                    f"pass one with the result's, {given[0] if fits else tuple(shape)}"
                )
        return given[0] if given else tuple(shape)

    def _check_writeable(self, out: Any) -> None:
        if not getattr(out.flags, "writeable", True):
            raise ValueError(f"{self.name}: `out` is read-only; pass a writeable array")
        self.check_whole(out.shape, out.strides)

    def check_whole(self, shape: Sequence[int], strides: Sequence[int]) -> None:
        """Refuse an `out` whose elements share memory."""
        if all(shape) and any(not step and n > 1 for n, step in zip(shape, strides, strict=True)):
            raise ValueError(f"{self.name}: `out` is a broadcast view; pass a whole array")
