"""The values of the reductions, from a backend's own max and sum around our kernels.

A sum of exponentials is exp(top) (lead + rest). `top` is the largest real part, and `lead` is the
term that has it, or 0 if several do. Keeping it apart saves the digits of a small `rest`.
"""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

import _xspecial

from .._autodiff.algebra import is_complex, namespace_of
from .._autodiff.linear import linear, namespace_for
from .._dispatch import elementwise
from .algebraic import multiply
from .logarithm import log

Axes: TypeAlias = tuple[int, ...]
# The axis of a running sum. None flattens, and () is the axis of a 0-d array.
Line: TypeAlias = int | tuple[()] | None
# With fewer columns than this, NumPy's reduced axes are moved to the end.
FEW_COLUMNS = 16
# Weights move the shift only in multiples of this, so ordinary ones leave it exact.
COARSE = 32
# Keeps a sum of weights finite where the shift is too large for them to move it.
DAMPING = 2.0**-32
# The head of a term from 0 to 1 is the nearest of this many steps.
HEAD_STEPS = 256


def _exp_step_slope(position: int, *operands: Any) -> Any:
    if position:
        raise NotImplementedError("exp_step has a derivative in `x` only")
    return exp_step(*operands, None)


exp_step = elementwise("exp_step", "x", "shift", "factor", derivative=_exp_step_slope)


def _is_dask(x: Any) -> bool:
    return hasattr(x, "map_blocks")


def _silenced(f: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    with np.errstate(all="ignore"):
        return f(*arguments, **options)


def _quietly(f: Callable[..., Any], *arrays: Any) -> Any:
    """Apply an elementwise function. Dask would run it later, when warnings are on again."""
    if not any(map(_is_dask, arrays)):
        return f(*arrays)
    from dask.array.core import elemwise

    dtype = f(*(np.ones(1, x.dtype) for x in arrays)).dtype
    return elemwise(partial(_silenced, f), *arrays, dtype=dtype)


def real(x: Any) -> Any:
    return namespace_for([x]).real(x) if is_complex(x) else x


def _sum(x: Any, axes: Axes) -> Any:
    if type(x) is np.ndarray:
        # NumPy adds pairwise only along a contiguous last axis, and elsewhere drifts.
        ends = tuple(range(-len(axes), 0))
        lines = np.ascontiguousarray(np.moveaxis(x, axes, ends))
        return np.expand_dims(lines.sum(ends), axes)
    if _is_dask(x):
        from dask.array import reduction

        add = partial(_silenced, lambda chunk, axis, keepdims: _sum(chunk, axis))
        return reduction(x, add, add, axes, keepdims=True, dtype=x.dtype, meta=x._meta)
    return namespace_of(x).sum(x, axis=axes, keepdims=True)


def total(x: Any, axes: Axes) -> Any:
    """Sum over axes, and keep them."""
    return linear(partial(_sum, axes=axes), x) if axes else x


def alone(mask: Any, axes: Axes) -> Any:
    """Keep a true element only if it is the one true element along the axes."""
    xp = namespace_of(mask)
    return mask & (total(xp.astype(mask, xp.float32), axes) == 1)


def without(x: Any, axes: Axes) -> Any:
    """Drop axes of length 1."""
    return namespace_for([x]).squeeze(x, axis=axes) if axes else x


def _largest(x: Any, axes: Axes) -> Any:
    if not axes:
        return x
    if 0 in x.shape:
        return total(x, axes) - math.inf
    return namespace_of(x).max(x, axis=axes, keepdims=True)


def _rough_log(b: Any) -> Any:
    """Return roughly the logarithm of the size of b."""
    xp = namespace_of(b)
    size = xp.maximum(xp.abs(xp.real(b)), xp.abs(xp.imag(b))) if is_complex(b) else xp.abs(b)
    return COARSE * xp.round(log(size) / COARSE)


def _damping(excess: Any) -> Any:
    """Take roughly the logarithm of the largest term, which is 0 but for the shift's rounding."""
    xp = namespace_of(excess)
    risky = excess > math.log(xp.finfo(excess.dtype).max) - COARSE
    return xp.where(risky, DAMPING, xp.ones_like(excess))


class _Terms(NamedTuple):
    each: Any
    top: Any
    reach: Any  # what `top` is the largest of
    damping: Any = 1  # a factor of each term, whose logarithm is below the rounding of `top`

    def split(self, axes: Axes) -> tuple[Any, Any, Any]:
        """Return the mask of the leading term, that term, and the sum of the rest."""
        xp, leads = namespace_of(self.each), alone(self.reach == self.top, axes)
        parts = xp.where(leads, self.each, 0), xp.where(leads, 0, self.each)
        return leads, total(parts[0], axes), total(parts[1], axes)


def _terms(a: Any, b: Any, axes: Axes) -> _Terms:
    if b is None:
        top = _largest(real(a), axes)
        return _Terms(exp_step(a, top, 1, None), top, real(a))
    a, move = namespace_of(a).where(b == 0, -math.inf, a), _quietly(_rough_log, b)
    reach = _quietly(operator.add, real(a), move)
    top = _largest(reach, axes)
    excess = _quietly(lambda x, top, move: (x - top) + move, real(a), top, move)
    damping = _damping(_largest(excess, axes))
    return _Terms(exp_step(a, top, multiply(b, damping), None), top, reach, damping)


def _finite_or_zero(x: Any) -> Any:
    xp = namespace_of(x)
    return xp.where(xp.isfinite(x), x, 0)


def _log_sum(lead: Any, rest: Any, of_size: bool = False) -> Any:
    """Return log(lead + rest), or that of its modulus, corrected for the rounding of the sum."""
    whole = lead + rest
    lost = _finite_or_zero(((lead - whole) + rest) / whole)
    if not of_size:
        return log(whole) + lost
    return real(log(whole if is_complex(whole) else abs(whole)) + lost)


def _add_log(top: Any, lead: Any, rest: Any, of_size: bool = False, weighted: bool = False) -> Any:
    logarithm = _log_sum(lead, rest, of_size)
    if is_complex(lead) and not weighted:
        # The lead's modulus is 1 but for its rounding.
        logarithm = logarithm - _finite_or_zero(real(log(lead)))
    if not is_complex(logarithm):
        return top + logarithm
    # PyTorch multiplies a second operand by 1 + 0i, which spoils an infinite one.
    xp, size = namespace_of(logarithm), top + real(logarithm)
    return xp.astype(size, logarithm.dtype) + 1j * xp.imag(logarithm)


def _sign(lead: Any, rest: Any) -> Any:
    xp, whole = namespace_of(lead), lead + rest
    # Not `sign`, which on CuPy waits for the device.
    on_axis = xp.where(real(whole) > 0, 1, xp.where(real(whole) < 0, -1, whole))
    if not is_complex(whole):
        return on_axis
    return xp.where(xp.imag(whole) == 0, on_axis, whole / xp.abs(whole))


def _is_native(x: Any, b: Any = None) -> bool:
    return b is None and type(x) is np.ndarray and x.dtype.kind == "f" and x.size > 0


def _natively(name: str, x: Any, axes: Axes) -> Any:
    """Run a loop of reduction/row_loops.h, on x as an array of (outer, length, inner)."""
    first = axes[0] if axes else x.ndim
    inner = math.prod(x.shape[first + len(axes) :])
    ends = tuple(range(x.ndim - len(axes), x.ndim))
    if axes != ends and (axes[-1] - first >= len(axes) or inner < FEW_COLUMNS):
        return np.moveaxis(_natively(name, np.moveaxis(x, axes, ends), ends), ends, axes)
    if not (x.flags.c_contiguous and x.flags.aligned):
        x = x.copy()
    shape = [1 if k in axes and name == "logsumexp" else n for k, n in enumerate(x.shape)]
    out = np.empty(shape, x.dtype)
    _xspecial.along_rows(name, x, out, math.prod(x.shape[k] for k in axes), inner)
    return out


def _returned(x: Any) -> Any:
    """NumPy's functions give a scalar in place of a 0-d array."""
    return x[()] if type(x) is np.ndarray and not x.ndim else x


def logsumexp(a: Any, b: Any, *, axis: Axes, keepdims: bool, return_sign: bool) -> Any:
    if _is_native(a, b) and not return_sign:
        result = _natively("logsumexp", a, axis)
        return _returned(result if keepdims else result.squeeze(axis))
    terms = _terms(a, b, axis)
    _, lead, rest = terms.split(axis)
    finish = partial(_add_log, of_size=return_sign, weighted=b is not None)
    results = [_quietly(finish, terms.top, lead, rest)]
    results += [_quietly(_sign, lead, rest)] if return_sign else []
    results = [_returned(y if keepdims else without(y, axis)) for y in results]
    return tuple(results) if return_sign else results[0]


def _share(term: Any, whole: Any, top: Any) -> Any:
    return term / namespace_of(whole).where(top == -math.inf, 1, whole)


def _inverse(whole: Any, top: Any) -> Any:
    return namespace_of(whole).where(top == -math.inf, 0, 1 / whole)


def shares(a: Any, b: Any, *, axis: Axes, weighted: bool) -> Any:
    """Return exp(a) / sum(b exp(a)), times b if weighted; or zeros where the sum has no terms."""
    if _is_native(a, b):
        return _returned(_natively("shares", a, axis))
    terms = _terms(a, b, axis)
    whole = total(terms.each, axis)
    if weighted:
        return _quietly(_share, terms.each, whole, terms.top)
    inverse = multiply(_quietly(_inverse, whole, terms.top), terms.damping)
    return exp_step(a, terms.top, inverse, None)


def _fraction(term: Any, whole: Any, top: Any) -> Any:
    xp = namespace_of(whole)
    return term / xp.where(xp.isfinite(top), whole, math.nan)


def softmax(x: Any, *, axis: Axes) -> Any:
    if _is_native(x):
        return _returned(_natively("softmax", x, axis))
    terms = _terms(x, None, axis)
    if is_complex(x):
        return _quietly(_fraction, terms.each, total(terms.each, axis), terms.top)
    # The leading bits of the terms add up exactly, and the rounding of the others is small.
    heads = namespace_of(x).round(terms.each * HEAD_STEPS) / HEAD_STEPS
    whole = total(heads, axis) + total(_quietly(operator.sub, terms.each, heads), axis)
    return _quietly(_fraction, terms.each, whole, terms.top)


def _subtract_log(x: Any, top: Any, leads: Any, lead: Any, rest: Any) -> Any:
    direct = (x - top) - _log_sum(lead, rest)
    if not is_complex(x):
        return direct
    # The lead's own angle cancels, unless the principal value has moved it by whole turns.
    xp = namespace_of(x)
    relative = -_log_sum(xp.ones_like(lead), rest / lead)
    same_turn = xp.abs(xp.imag(direct) - xp.imag(relative)) < 1
    at_lead = xp.where(same_turn, relative, (direct - real(direct)) + real(relative))
    return xp.where(leads & xp.isfinite(top), at_lead, direct)


def log_softmax(x: Any, *, axis: Axes) -> Any:
    if _is_native(x):
        return _returned(_natively("log_softmax", x, axis))
    terms = _terms(x, None, axis)
    return _returned(_quietly(_subtract_log, x, terms.top, *terms.split(axis)))


def _first(x: Any, count: int) -> Any:
    """PyTorch's vectorised Jacobians cannot batch a slice of everything."""
    return x if count == x.shape[-1] else x[..., :count]


def _joined(*parts: Any) -> Any:
    """Nor can they batch `concat`, but only its other name."""
    xp = namespace_of(parts[0])
    return xp.cat(parts, -1) if hasattr(xp, "cat") else xp.concat(parts, axis=-1)


def _scan(merge: Callable[..., Any], x: Any, tops: Any) -> Any:
    """Accumulate along the last axis: merge neighbours, scan the pairs, then fill in the rest.

    `merge` takes an earlier and a later value, and their tops. The work is linear.
    """
    if _is_dask(x):
        x = x.rechunk({**dict.fromkeys(range(x.ndim - 1), "auto"), x.ndim - 1: -1})
        scan = partial(_silenced, _scan, merge)
        return x.map_blocks(scan, tops.rechunk(x.chunks), dtype=x.dtype, meta=x._meta)
    xp, (*batch, n) = namespace_of(x), x.shape
    if n < 2:
        return x
    even, odd = tops[..., 0 : n - 1 : 2], tops[..., 1::2]
    pairs = _scan(merge, merge(x[..., 0 : n - 1 : 2], x[..., 1::2], even, odd), odd)
    firsts, half = x[..., :1], (n - 1) // 2
    if half:
        later = merge(_first(pairs, half), x[..., 2::2], _first(odd, half), tops[..., 2::2])
        firsts = _joined(firsts, later)
    woven = xp.reshape(xp.stack([_first(firsts, n // 2), pairs], axis=-1), (*batch, n // 2 * 2))
    return _joined(woven, firsts[..., half:]) if n % 2 else woven


def _larger(earlier: Any, later: Any, *_: Any) -> Any:
    return namespace_of(later).where(real(later) > real(earlier), later, earlier)


def _decayed(earlier: Any, later: Any, earlier_top: Any, later_top: Any) -> Any:
    return later + earlier * exp_step(earlier_top, later_top, 1, None)


def running_leaders(x: Any) -> Any:
    """Return at each place of the last axis the first element so far with the largest real part."""
    return _scan(_larger, x, x)


def bounded(tops: Any) -> Any:
    xp = namespace_of(tops)
    largest = float(xp.finfo(tops.dtype).max)
    return xp.where(tops < -largest, -largest, xp.where(tops > largest, largest, tops))


def running_sums(terms: Any, tops: Any) -> Any:
    """Return the sum over i <= j of terms[i] exp(tops[i] - tops[j]), for finite, rising tops."""
    return linear(lambda x: _scan(_decayed, x, tops), terms)


def to_lines(x: Any, axis: Line) -> Any:
    if not isinstance(axis, int):
        return namespace_for([x]).reshape(x, (math.prod(x.shape),))
    return from_lines(x, axis)


def from_lines(x: Any, axis: Line) -> Any:
    """Swap an axis with the last."""
    if axis is None:
        return x
    if isinstance(axis, tuple):
        return _returned(namespace_for([x]).reshape(x, ()))
    order = [*range(x.ndim)]
    order[axis], order[-1] = order[-1], order[axis]
    return namespace_for([x]).permute_dims(x, tuple(order))


def logcumsumexp(x: Any, *, axis: Line) -> Any:
    if _is_native(x) and not isinstance(axis, tuple):
        return _natively("logcumsumexp", x.ravel() if axis is None else x, (axis or 0,))
    xp, x = namespace_of(x), to_lines(x, axis)
    if 0 in x.shape:
        return from_lines(xp.zeros_like(x), axis)
    leaders = running_leaders(x)
    before = xp.concat([xp.full_like(x[..., :1], -math.inf), leaders[..., :-1]], axis=-1)
    # At each place one term joins the rest: the new one, or the leader that it displaces.
    joining = xp.where(real(x) > real(before), before, x)
    tops = real(leaders)
    rest = running_sums(exp_step(joining, tops, 1, None), bounded(tops))
    return from_lines(_quietly(_add_log, tops, exp_step(leaders, tops, 1, None), rest), axis)
