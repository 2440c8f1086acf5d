"""The values of the reductions, from a backend's own max and sum around our kernels.

A sum of exponentials is exp(top) (lead + rest). `top` is the largest real part, and `lead` is the
term that has it, or 0 if several do. Keeping it apart saves the digits of a small `rest`.
"""

import math
import operator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ... import _cpu
from ..._autodiff.linear import namespace_for, real
from ..._autodiff.series import linear
from ..._autodiff.sums import total
from ..._core.arrays import is_complex, namespace_of
from ..._dispatch import elementwise
from ..algebraic import multiply
from ..logarithm import log
from .along_axes import (
    Axes,
    Line,
    alone,
    from_lines,
    largest,
    quietly,
    returned,
    scan,
    to_lines,
    without,
)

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
        top = largest(real(a), axes)
        return _Terms(exp_step(a, top, 1, None), top, real(a))
    a, move = namespace_of(a).where(b == 0, -math.inf, a), quietly(_rough_log, b)
    reach = quietly(operator.add, real(a), move)
    top = largest(reach, axes)
    excess = quietly(lambda x, top, move: (x - top) + move, real(a), top, move)
    damping = _damping(largest(excess, axes))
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
    """Run a loop of _cpu/row_loops.h, on x as an array of (outer, length, inner)."""
    first = axes[0] if axes else x.ndim
    inner = math.prod(x.shape[first + len(axes) :])
    ends = tuple(range(x.ndim - len(axes), x.ndim))
    if axes != ends and (axes[-1] - first >= len(axes) or inner < FEW_COLUMNS):
        return np.moveaxis(_natively(name, np.moveaxis(x, axes, ends), ends), ends, axes)
    if not (x.flags.c_contiguous and x.flags.aligned):
        x = x.copy()
    shape = [1 if k in axes and name == "logsumexp" else n for k, n in enumerate(x.shape)]
    out = np.empty(shape, x.dtype)
    _cpu.along_rows(name, x, out, math.prod(x.shape[k] for k in axes), inner)
    return out


def logsumexp(a: Any, b: Any, *, axis: Axes, keepdims: bool, return_sign: bool) -> Any:
    if _is_native(a, b) and not return_sign:
        result = _natively("logsumexp", a, axis)
        return returned(result if keepdims else result.squeeze(axis))
    terms = _terms(a, b, axis)
    _, lead, rest = terms.split(axis)
    finish = partial(_add_log, of_size=return_sign, weighted=b is not None)
    results = [quietly(finish, terms.top, lead, rest)]
    results += [quietly(_sign, lead, rest)] if return_sign else []
    results = [returned(y if keepdims else without(y, axis)) for y in results]
    return tuple(results) if return_sign else results[0]


def _share(term: Any, whole: Any, top: Any) -> Any:
    return term / namespace_of(whole).where(top == -math.inf, 1, whole)


def _inverse(whole: Any, top: Any) -> Any:
    return namespace_of(whole).where(top == -math.inf, 0, 1 / whole)


def capped(x: Any) -> Any:
    """Make infinite terms equally large. `exp_step` does that itself for complex ones."""
    if is_complex(x):
        return x
    xp = namespace_for([x])
    return xp.where(x == math.inf, float(xp.finfo(x.dtype).max), x)


def shares(a: Any, b: Any, *, axis: Axes, weighted: bool) -> Any:
    """Return exp(a) / sum(b exp(a)), times b if weighted; or zeros where the sum has no terms."""
    if _is_native(a, b):
        return returned(_natively("shares", a, axis))
    a = capped(a)
    terms = _terms(a, b, axis)
    whole = total(terms.each, axis)
    if weighted:
        return quietly(_share, terms.each, whole, terms.top)
    inverse = multiply(quietly(_inverse, whole, terms.top), terms.damping)
    return exp_step(a, terms.top, inverse, None)


def _fraction(term: Any, whole: Any, top: Any) -> Any:
    xp = namespace_of(whole)
    return term / xp.where(xp.isfinite(top), whole, math.nan)


def softmax(x: Any, *, axis: Axes) -> Any:
    if _is_native(x):
        return returned(_natively("softmax", x, axis))
    terms = _terms(x, None, axis)
    if is_complex(x):
        return quietly(_fraction, terms.each, total(terms.each, axis), terms.top)
    # The leading bits of the terms add up exactly, and the rounding of the others is small.
    heads = namespace_of(x).round(terms.each * HEAD_STEPS) / HEAD_STEPS
    whole = total(heads, axis) + total(quietly(operator.sub, terms.each, heads), axis)
    return quietly(_fraction, terms.each, whole, terms.top)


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
        return returned(_natively("log_softmax", x, axis))
    terms = _terms(x, None, axis)
    return returned(quietly(_subtract_log, x, terms.top, *terms.split(axis)))


def _larger(earlier: Any, later: Any, *_: Any) -> Any:
    return namespace_of(later).where(real(later) > real(earlier), later, earlier)


def _decayed(earlier: Any, later: Any, earlier_top: Any, later_top: Any) -> Any:
    return later + earlier * exp_step(earlier_top, later_top, 1, None)


def running_leaders(x: Any) -> Any:
    """Return at each place of the last axis the first element so far with the largest real part."""
    return scan(_larger, x, x)


def bounded(tops: Any) -> Any:
    xp = namespace_of(tops)
    most = float(xp.finfo(tops.dtype).max)
    return xp.where(tops < -most, -most, xp.where(tops > most, most, tops))


def running_sums(terms: Any, tops: Any) -> Any:
    """Return the sum over i <= j of terms[i] exp(tops[i] - tops[j]), for finite, rising tops."""
    return linear(lambda x: scan(_decayed, x, tops), terms)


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
    return from_lines(quietly(_add_log, tops, exp_step(leaders, tops, 1, None), rest), axis)
