"""Operations on whole arrays: a forward function, and a rule for each mode.

    prepare(*operands, **options) -> (operands, options)
        Checks a call. It may convert, promote and broadcast the operands, which may be duals, and
        the rest see what it returns, with 16-bit floats widened. An absent operand is None.
    forward(*operands, **options) -> an array, or a tuple of them
    jvp(xp, tangents, result, *operands, **options) -> a tangent for each array of the result
    vjp(xp, wanted, cotangent, result, *operands, **options) -> a cotangent for each operand
    fused(cotangent, *operands, **options) -> an array, or None if it has no kernel for the call
        Optional. It is tried first, on operands that are not widened. It gives the result if the
        cotangent is None, and otherwise the cotangent of the first operand, which is the only one.

A tangent or cotangent of None is zero, though never all of them are. Cotangents follow PyTorch's
convention, and one whose `wanted` is false may be None. Summing it over broadcast axes, taking its
real part and casting it are done here. Rules use operators, our functions and operations, and `xp`
of linear.py, so that they can be differentiated again.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._core import hooks
from .._core.arrays import Traced, as_tuple, is_complex, is_cupy, is_floating, name_of, shaped_like
from .._core.libraries import PADDLE, library_of
from .._core.signature import DeviceError
from .conform import cast, conform, on_device_of
from .linear import as_equals, namespace_for
from .series import innermost, linear
from .sums import total

# By name, for backends that can hold on to a name only.
OPERATIONS: dict[str, "Operation"] = {}
# The libraries with derivatives of their own.
FRAMEWORKS = ("torch", "jax")
_Prepared = tuple[Sequence[Any], dict[str, Any]]


def is_compiling() -> bool:
    return "torch" in sys.modules and sys.modules["torch"].compiler.is_dynamo_compiling()


@dataclass(frozen=True)
class Operation:
    """f(*operands, **options), which is differentiable in its operands."""

    name: str
    prepare: Callable[..., _Prepared]
    forward: Callable[..., Any]
    jvp: Callable[..., Any]
    vjp: Callable[..., Sequence[Any]]
    # Whether PyTorch and JAX use the rules too, and do not differentiate `forward` themselves.
    rules_everywhere: bool = False
    # Whether single precision is computed in double on CuPy, whose arithmetic flushes it.
    keeps_subnormals: bool = False
    fused: Callable[..., Any] | None = None

    def __post_init__(self) -> None:
        OPERATIONS[self.name] = self

    def __call__(self, *operands: Any, **options: Any) -> Any:
        if is_compiling():
            return hooks.trace_operation(self.name, *operands, **options)
        return Call(self, options)(*operands)


def _is_half(x: Any) -> bool:
    # The size comes first, since naming a NumPy dtype is slow.
    return (
        hasattr(x, "dtype")
        and getattr(x.dtype, "itemsize", 2) == 2
        and "float16" in name_of(x.dtype)
    )


def _is_cupy_single(x: Any) -> bool:
    return is_cupy(x := innermost(x)) and x.dtype.char in "fF"


def _cast(x: Any, dtype: Any) -> Any:
    return x if x.dtype == dtype else linear(lambda part: cast(part, dtype), x)


def _widen(operation: Operation, operands: Sequence[Any]) -> tuple[list[Any], Any]:
    """Return the working operands, and the dtype to round to, or None."""
    if (half := next((x.dtype for x in operands if _is_half(x)), None)) is not None:
        return [_cast(x, namespace_for([x]).float32) if _is_half(x) else x for x in operands], half
    if operation.keeps_subnormals and _is_cupy_single(operands[0]):
        single = operands[0].dtype
        double = np.promote_types(single, np.float64)
        return [x if x is None else _cast(x, double) for x in operands], single
    return [*operands], None


def _rounded(y: Any, dtype: Any) -> Any:
    if not is_floating(y):
        return y
    return _cast(y, np.finfo(dtype).dtype if is_cupy(y) and dtype.kind != y.dtype.kind else dtype)


def _for_operand(cotangent: Any, operand: Any) -> Any:
    """Undo the promotion and broadcasting of an operand."""
    xp, shape = namespace_for([cotangent]), tuple(getattr(operand, "shape", ()))
    if is_complex(cotangent) and not is_complex(operand):
        cotangent = xp.real(cotangent)
    padded = (1,) * (cotangent.ndim - len(shape)) + shape
    if axes := tuple(k for k, n in enumerate(padded) if n == 1 != cotangent.shape[k]):
        cotangent = total(cotangent, axes)
    if cotangent.ndim != len(shape):
        cotangent = xp.reshape(cotangent, shape)
    return _cast(cotangent, getattr(operand, "dtype", cotangent.dtype))


@contextmanager
def _working(name: str, operands: Sequence[Any]) -> Iterator[None]:
    with np.errstate(all="ignore"), on_device_of(operands):
        try:
            yield
        except DeviceError as error:  # it names a step, which the caller does not know
            raise DeviceError(name, "the input", error.args[-1]) from None


@dataclass(frozen=True)
class Call:
    """An operation with its options, which is what `Traced.intercept` receives."""

    operation: Operation
    options: dict[str, Any]

    def __call__(self, *operands: Any) -> Any:
        for x in operands:
            if isinstance(x, Traced):
                return x.intercept(self, operands)
        for x in operands:
            kind: type = type(x)
            library = library_of(kind)
            # Paddle has no array namespace for `forward` to run in.
            if library is PADDLE or (
                library and library.name in FRAMEWORKS and self.operation.rules_everywhere
            ):
                return hooks.run_operation(library.name, self, operands)
        return self.forward(operands)

    def forward(self, operands: Sequence[Any]) -> Any:
        with _working(self.operation.name, operands):
            operands, options = self.operation.prepare(*operands, **self.options)
            fused = self.operation.fused
            if fused and (result := fused(None, *operands, **options)) is not None:
                return result
            working, narrow = _widen(self.operation, operands)
            result = self.operation.forward(*working, **options)
            if narrow is None:
                return result
            parts = [_rounded(y, narrow) for y in as_tuple(result)]
            return shaped_like(result, parts)

    def _linearise(
        self, prepared: _Prepared, result: Any, vectors: Sequence[Any], backward: bool
    ) -> tuple[list[Any], Callable[..., Any]]:
        """Return the working vectors, and a rule that lacks only its arguments before `result`."""
        (working, narrow), options = _widen(self.operation, prepared[0]), prepared[1]
        # A rounded result would cost the rules their accuracy.
        result = result if narrow is None else self(*working)
        parts = as_tuple(result)
        vectors = _conformed(vectors, parts if backward else working)
        kind: type = type(innermost(parts[0]))
        # The standard does not ask an array's operators to give way to a dual's.
        if (library := library_of(kind)) and library.backend == "array_api":
            working, vectors, equals = as_equals(working, vectors, parts)
            result = shaped_like(result, equals)
        rule = self.operation.vjp if backward else self.operation.jvp
        xp = namespace_for([*working, *vectors])
        return vectors, lambda *first: rule(xp, *first, result, *working, **options)

    def push(self, operands: Sequence[Any], result: Any, tangents: Sequence[Any]) -> list[Any]:
        """Return the tangent, or None, of each array of the result."""
        with _working(self.operation.name, operands):
            prepared = self.operation.prepare(*operands, **self.options)
            tangents, rule = self._linearise(prepared, result, tangents, backward=False)
            return _conformed(as_tuple(rule(tangents)), as_tuple(result))

    def pull(
        self,
        operands: Sequence[Any],
        result: Any,
        cotangents: Sequence[Any],
        wanted: Sequence[bool],
    ) -> list[Any]:
        """Return the cotangent of each wanted operand, given one for each array of the result."""
        if not any(wanted) or all(g is None for g in cotangents):
            return [None] * len(operands)
        with _working(self.operation.name, operands):
            prepared = self.operation.prepare(*operands, **self.options)
            if (fused := self.operation.fused) and not isinstance(result, tuple):
                cotangents = _conformed(cotangents, [result])
                if (g := fused(cotangents[0], *prepared[0], **prepared[1])) is not None:
                    return [_for_operand(g, operands[0]), *[None] * (len(operands) - 1)]
            cotangents, rule = self._linearise(prepared, result, cotangents, backward=True)
            pulled = rule(wanted, shaped_like(result, cotangents))
            return [
                _for_operand(g, x) if needed and g is not None else None
                for g, x, needed in zip(pulled, operands, wanted, strict=True)
            ]


def _conformed(vectors: Sequence[Any], arrays: Sequence[Any]) -> list[Any]:
    return [None if v is None else conform(v, x) for v, x in zip(vectors, arrays, strict=True)]
