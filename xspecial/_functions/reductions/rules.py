"""The reductions as operations: their checks, and their rules in both modes.

With S = sum(b exp(a)), the slopes of log S are u = exp(a) / S in b and w = b u in a. The shares w
add up to 1. All is holomorphic, so a backward rule is the transposed forward one, conjugated.
"""

import math
import operator
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

from ..._autodiff.conform import broadcast_beside
from ..._autodiff.linear import constant, namespace_for, real
from ..._autodiff.operands import (
    as_floating,
    broadcast_shape,
    checked_axes,
    checked_axis,
    signature_of,
)
from ..._autodiff.operation import Operation
from ..._autodiff.series import linear
from ..._autodiff.sums import total
from ..._core.arrays import is_complex
from . import fused, values
from .along_axes import Axes, Line, alone, from_lines, to_lines, without
from .values import running_sums

_Prepared = tuple[Sequence[Any], dict[str, Any]]


def _prepare_weighted(a: Any, b: Any, *, axis: Any, **flags: Any) -> _Prepared:
    if b is None:
        (a,) = as_floating(signature_of("logsumexp", "a"), a)
    else:
        signature = signature_of("logsumexp", "a", "b", scales=1)
        a, b = as_floating(signature, a, b)
        # A length that Dask does not know yet is NaN, and is left for it to check.
        if a.shape != b.shape and all(n == n for n in (*a.shape, *b.shape)):
            if broadcast_shape(a.shape, b.shape) is None:
                raise signature.shape_error([a, b])
            a, b = (linear(partial(broadcast_beside, y), x) for x, y in ((a, b), (b, a)))
    flags = {name: bool(flag) for name, flag in flags.items()}
    return (a, b), {"axis": checked_axes("logsumexp", axis, a.ndim), **flags}


def _prepare(name: str, x: Any, *, axis: Any) -> _Prepared:
    (x,) = as_floating(signature_of(name, "x"), x)
    return (x,), {"axis": checked_axes(name, axis, x.ndim)}


def _prepare_running(x: Any, *, axis: Any) -> _Prepared:
    (x,) = as_floating(signature_of("logcumsumexp", "x"), x)
    if axis is not None:
        axis = checked_axis("logcumsumexp", axis, max(x.ndim, 1), "None or an integer")
    if not all(n == n for n in x.shape):
        raise ValueError("logcumsumexp: `x` has unknown chunks; call its `compute_chunk_sizes()`")
    return (x,), {"axis": axis if x.ndim or axis is None else ()}


def _conj(x: Any) -> Any:
    return namespace_for([x]).conj(x) if is_complex(x) else x


def _dominant(w: Any, axes: Axes) -> Any:
    return alone(abs(constant(w) - 1) < 0.25, axes)


def _centre(xp: Any, v: Any, w: Any, axes: Axes) -> Any:
    """Return v - sum(w v). Measuring v from its value at a share near 1 avoids 1 - w there."""
    dominant = _dominant(w, axes)
    v = xp.where(dominant, 0, v - total(xp.where(dominant, v, 0), axes))
    return v - total(w * v, axes)


def _spread(xp: Any, v: Any, w: Any, axes: Axes) -> Any:
    """Return v - w sum(v), the transpose of `_centre`. It adds up to 0, which gives one element."""
    dominant = _dominant(w, axes)
    others = xp.where(dominant, 0, v - w * total(v, axes))
    return xp.where(dominant, -total(others, axes), others)


def _w(a: Any, b: Any, axes: Axes) -> Any:
    return _shares(a, b, axis=axes, weighted=True)


def _u(a: Any, b: Any, axes: Axes) -> Any:
    return _shares(a, b, axis=axes, weighted=False)


def _shares_jvp(
    xp: Any, tangents: Any, result: Any, a: Any, b: Any, *, axis: Axes, weighted: bool
) -> Any:
    # dw = w centre(da) + spread(u db), and du = u centre(da) - u sum(u db).
    (da, db), terms = tangents, []
    w = result if weighted else _w(a, b, axis)
    if da is not None:
        terms.append(result * _centre(xp, da, w, axis))
    if db is not None and weighted:
        terms.append(_spread(xp, _u(a, b, axis) * db, w, axis))
    elif db is not None:
        terms.append(-result * total(result * db, axis))
    return reduce(operator.add, terms)


def _shares_vjp(
    xp: Any, wanted: Any, g: Any, result: Any, a: Any, b: Any, *, axis: Axes, weighted: bool
) -> tuple[Any, Any]:
    if weighted:
        centred = _centre(xp, g, _conj(result), axis)
        return _conj(result) * centred, _conj(_u(a, b, axis)) * centred if wanted[1] else None
    scaled = _conj(result) * g
    in_a = _spread(xp, scaled, _conj(_w(a, b, axis)), axis) if wanted[0] else None
    return in_a, -_conj(result) * total(scaled, axis)


def _logsumexp_jvp(
    xp: Any, tangents: Any, result: Any, a: Any, b: Any, *, axis: Axes, **flags: bool
) -> Any:
    moving = [(slope, d) for slope, d in zip((_w, _u), tangents, strict=True) if d is not None]
    change = total(reduce(operator.add, (slope(a, b, axis) * d for slope, d in moving)), axis)
    change = change if flags["keepdims"] else without(change, axis)
    if not flags["return_sign"]:
        return change
    # log S = log |S| + i angle, and the sign is exp(i angle).
    return real(change), result[1] * (change - real(change)) if is_complex(a) else None


def _logsumexp_vjp(
    xp: Any, wanted: Any, g: Any, result: Any, a: Any, b: Any, *, axis: Axes, **flags: bool
) -> list[Any]:
    if flags["return_sign"]:
        g, of_sign = g
        g = xp.zeros_like(result[0]) if g is None else g
        if of_sign is not None and is_complex(a):
            turn = _conj(result[1]) * of_sign
            g = (turn - real(turn)) + g
    if axis and not flags["keepdims"]:
        g = xp.reshape(g, tuple(1 if k in axis else n for k, n in enumerate(a.shape)))
    slopes = zip((_w, _u), wanted, strict=True)
    return [_conj(slope(a, b, axis)) * g if needed else None for slope, needed in slopes]


def _softmax_jvp(xp: Any, tangents: Any, w: Any, x: Any, *, axis: Axes) -> Any:
    return w * _centre(xp, tangents[0], w, axis)


def _softmax_vjp(xp: Any, wanted: Any, g: Any, w: Any, x: Any, *, axis: Axes) -> tuple[Any]:
    return (_softmax_jvp(xp, [g], _conj(w), x, axis=axis),)


def _log_softmax_jvp(xp: Any, tangents: Any, result: Any, x: Any, *, axis: Axes) -> Any:
    return _centre(xp, tangents[0], softmax(x, axis=axis), axis)


def _log_softmax_vjp(xp: Any, wanted: Any, g: Any, result: Any, x: Any, *, axis: Axes) -> Any:
    return (_spread(xp, g, _conj(softmax(x, axis=axis)), axis),)


def _running_parts(xp: Any, x: Any, axis: Line) -> tuple[Any, Any, Any]:
    """Return the running maximum, a constant, and the terms and their sums relative to it."""
    x = to_lines(x, axis)
    leaders = values.running_leaders(real(constant(x)))
    tops, terms = values.bounded(leaders), values.exp_step(values.capped(x), leaders, 1, None)
    sums = running_sums(terms, tops)
    return tops, terms, xp.where(sums == 0, 1, sums)


def _logcumsumexp_jvp(xp: Any, tangents: Any, result: Any, x: Any, *, axis: Line) -> Any:
    # dy[j] is the sum over i <= j of exp(x[i] - y[j]) dx[i]; but y is rounded, and x is not.
    if not math.prod(x.shape):
        return from_lines(to_lines(tangents[0], axis), axis)
    tops, terms, sums = _running_parts(xp, x, axis)
    return from_lines(running_sums(terms * to_lines(tangents[0], axis), tops) / sums, axis)


def _logcumsumexp_vjp(
    xp: Any, wanted: Any, g: Any, result: Any, x: Any, *, axis: Line
) -> tuple[Any]:
    if math.prod(x.shape):
        tops, terms, sums = _running_parts(xp, x, axis)
        backwards = xp.flip(to_lines(g, axis) / _conj(sums), axis=-1)
        later = xp.flip(running_sums(backwards, -xp.flip(tops, axis=-1)), axis=-1)
        g = from_lines(_conj(terms) * later, axis)
    return (xp.reshape(g, x.shape),)


def _operation(name: str, *steps: Any, kernels: Any) -> Operation:
    prepare, forward, jvp, vjp = steps
    return Operation(
        name,
        prepare,
        forward,
        jvp,
        vjp,
        rules_everywhere=True,
        keeps_subnormals=True,
        fused=kernels,
    )


def _normalising(name: str, *steps: Any) -> Operation:
    return _operation(
        name, partial(_prepare, name), *steps, kernels=partial(fused.normalised, name)
    )


_shares = _operation(
    "shares", _prepare_weighted, values.shares, _shares_jvp, _shares_vjp, kernels=fused.shares
)
logsumexp = _operation(
    "logsumexp",
    _prepare_weighted,
    values.logsumexp,
    _logsumexp_jvp,
    _logsumexp_vjp,
    kernels=fused.logsumexp,
)
softmax = _normalising("softmax", values.softmax, _softmax_jvp, _softmax_vjp)
log_softmax = _normalising("log_softmax", values.log_softmax, _log_softmax_jvp, _log_softmax_vjp)
logcumsumexp = _operation(
    "logcumsumexp",
    _prepare_running,
    values.logcumsumexp,
    _logcumsumexp_jvp,
    _logcumsumexp_vjp,
    kernels=fused.logcumsumexp,
)
