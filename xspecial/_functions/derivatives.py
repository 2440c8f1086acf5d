"""Derivatives with no framework."""

import itertools
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from .._autodiff import Traced, as_tuple, shaped_like
from .._autodiff.algebra import is_complex, is_floating, namespace_of, pull
from .._autodiff.dual import Dual, conform, innermost
from .._autodiff.operation import Call
from .._dispatch import SEQUENCES
from .._signature import SCALARS
from .._sparse import is_sparse
from .._sparse.elementwise import Linearised
from .._sparse.operands import checked, floating, values_on
from .._typing import Array, ArrayLike
from .dtypes import result_type

_tags = itertools.count()


def _as_array(x: Any) -> Any:
    if isinstance(x, np.matrix):
        raise TypeError("a numpy.matrix does not multiply elementwise; pass numpy.asarray of it")
    return np.asarray(x) if isinstance(x, SEQUENCES) else x


def _as_variable(x: Any, company: Sequence[Any]) -> Any:
    """Return x as a floating array. A Python scalar takes the others' library and precision."""
    if is_sparse(x) and not isinstance(x, Dual):
        return floating(x)
    if isinstance(x, Dual) or (hasattr(x, "dtype") and is_floating(x)):
        return x
    if hasattr(x, "dtype"):
        return namespace_of(x).astype(x, result_type(x, 1.0))
    if not isinstance(x, SCALARS):
        raise TypeError(f"jvp: a primal with a tangent must be a number or an array, not {x!r}")
    arrays = [a for a in map(innermost, company) if hasattr(a, "dtype")] or [np.float64(0)]
    model = next((a for a in arrays if not isinstance(a, np.generic)), arrays[0])
    xp = namespace_of(model)
    dtype = result_type(*([a for a in arrays if is_floating(a)] or [model]), x, 1.0)
    variable = xp.asarray(x, dtype=dtype, device=getattr(model, "device", None))
    return xp.real(variable) if is_complex(variable) and not is_complex(x) else variable


def _check_vector(function: str, what: str, vector: Any, like: Any) -> None:
    if is_sparse(vector) or is_sparse(like):
        checked(function, ("its value", what), (like, vector))
    given, shape = innermost(vector), tuple(innermost(like).shape)
    if is_complex(given) and not is_complex(innermost(like)):
        raise TypeError(f"{function}: {what} is complex and its value is real; make both complex")
    found = tuple(getattr(given, "shape", ()))
    if found not in ((), shape):
        raise ValueError(f"{function}: {what} has shape {found}; pass a scalar or shape {shape}")


def _fit(function: str, what: str, vector: Any, like: Any) -> Any:
    """Check a tangent or cotangent, and give it the shape and dtype of `like`."""
    _check_vector(function, what, vector, like)
    return conform(vector, like)


def _with_tangent(result: Any, tag: int, arguments: Sequence[Any]) -> tuple[Any, Any]:
    if isinstance(result, Dual) and result.tag == tag:
        return result.primal, result.tangent
    if isinstance(result, SCALARS) and not hasattr(result, "dtype"):
        result = _as_variable(result, arguments)
    if not hasattr(result, "dtype"):
        raise TypeError(
            f"jvp: `f` must return one array or a tuple of them, not a {type(result).__name__}"
        )
    return result, conform(0, result) if is_floating(result) else None


def jvp(
    f: Callable[..., Any], primals: Sequence[ArrayLike], tangents: Sequence[ArrayLike | None]
) -> tuple[Array, Array]:
    """Evaluate a function and its derivative in a direction.

    Parameters
    ----------
    f : callable
        Made of xspecial's functions and arithmetic operators. It returns an array, or a tuple.
    primals : tuple
        Its arguments.
    tangents : tuple
        For each, a scalar or an array of its shape; or None, or a Python 0, to hold it constant.

    Returns
    -------
    y, dy : array
        `dy` has the shape and dtype of `y`, and is None if `y` is not floating.

    Notes
    -----
    Each primal with a tangent is wrapped in a dual number, and each of our functions applies its
    rule to those. The duals are tagged, so calls nest. See `docs/derivatives.md`.

    Examples
    --------
    >>> jvp(lambda x, y: x * pow(x, y), ([1.0, 2.0], 2), (1.0, None))
    (array([1., 8.]), array([ 3., 12.]))
    """
    if not (isinstance(primals, tuple | list) and isinstance(tangents, tuple | list)):
        raise TypeError("jvp: `primals` and `tangents` must be tuples, as in jvp(f, (x,), (dx,))")
    if len(primals) != len(tangents):
        raise ValueError(f"jvp: there are {len(primals)} primals but {len(tangents)} tangents")
    tag, arguments = next(_tags), [*map(_as_array, primals)]
    for k, tangent in enumerate(map(_as_array, tangents)):
        if tangent is not None and not (type(tangent) in (int, float) and tangent == 0):
            primal = _as_variable(arguments[k], arguments)
            arguments[k] = Dual(tag, primal, _fit("jvp", f"tangent {k}", tangent, primal))
    result = f(*arguments)
    pairs = [_with_tangent(y, tag, arguments) for y in as_tuple(result)]
    return shaped_like(result, [y for y, _ in pairs]), shaped_like(result, [dy for _, dy in pairs])


def derivative(f: Callable[..., Any], order: int = 1, argnum: int = 0) -> Callable[..., Array]:
    """Return the elementwise derivative of a function, as a function of the same arguments.

    Parameters
    ----------
    f : callable
        Made of xspecial's functions, arithmetic operators, and other results of `derivative`.
    order : int
        How many times to differentiate.
    argnum : int
        The position of the argument to differentiate in. Nest calls for mixed derivatives.

    Notes
    -----
    `jvp` with a tangent of 1, nested `order` times. So all elements of the argument move together,
    and a complex one moves along the real axis. See `docs/derivatives.md`.

    Examples
    --------
    >>> derivative(pow, 2)([0.0, 2.0], 3)
    array([ 0., 12.])
    """
    if operator.index(order) < 0:
        raise ValueError(f"derivative: `order` must not be negative, and is {order}")
    if order == 0:
        return f
    lower = derivative(f, order - 1, argnum)

    def differentiated(*arguments: Any, **options: Any) -> Array:
        if not -len(arguments) <= argnum < len(arguments):
            raise TypeError(f"derivative: `argnum` is {argnum}, of {len(arguments)} arguments")
        tangents = [1 if k == argnum % len(arguments) else None for k in range(len(arguments))]
        slope = jvp(lambda *variables: lower(*variables, **options), arguments, tangents)[1]
        if slope is None:
            raise TypeError("derivative: the function's result is not floating, so it has none")
        return slope

    return differentiated


class _Primal(Traced):
    """Marks an argument of `vjp`, to find where in the kernel's operands it arrives."""

    def __init__(self, value: Any) -> None:
        self.given, self.value = value, _as_array(value)

    def intercept(self, function: Any, operands: Sequence[Any]) -> "_Recorded":
        return _Recorded(function, operands)


class _Recorded(NamedTuple):
    function: Any
    operands: Sequence[Any]


def _operation_vjp(
    call: Call, operands: Sequence[Any], places: Sequence[int | None]
) -> tuple[Any, Any]:
    """A primal that has no place among the operands is an option, such as an axis."""
    options = {k: x.given if isinstance(x, _Primal) else x for k, x in call.options.items()}
    call = Call(call.operation, options)
    result = call(*operands)
    parts = as_tuple(result)
    wanted = [k in places and is_floating(x) for k, x in enumerate(operands)]

    def pullback(g: Any) -> tuple[Array | None, ...]:
        given = g if isinstance(result, tuple) else (g,)
        if not (isinstance(given, tuple | list) and len(given) == len(parts)):
            raise TypeError(f"vjp: pass a tuple of {len(parts)} cotangents, with None for a zero")
        cotangents = [
            _fit("vjp", "the cotangent", _as_array(0 if v is None else v), y)
            if is_floating(y) and (v is not None or all(other is None for other in given))
            else None
            for v, y in zip(given, parts, strict=True)
        ]
        pulled = call.pull(operands, result, cotangents, wanted)
        return tuple(None if k is None else pulled[k] for k in places)

    return result, pullback


def vjp(
    f: Callable[..., Any], *primals: ArrayLike, **options: Any
) -> tuple[Array, Callable[[ArrayLike], tuple[Array | None, ...]]]:
    """Evaluate one of xspecial's functions, and return its backward pass too.

    Parameters
    ----------
    f : callable
        One of xspecial's functions.
    *primals, **options
        Its arguments. The options are held constant.

    Returns
    -------
    y : array
    pullback : callable
        Takes a cotangent of `y`, and returns a tuple with one for each primal, in its shape and
        dtype, or None for an integer. For complex values it is ``conj(dy/dx) * g``, as in PyTorch.
        If `y` is a tuple, so is its cotangent, with None for a zero.

    Notes
    -----
    The pullback applies the function's rule to the kept operands, and sums over broadcast axes.
    There is no tape, so `f` is one function. See `docs/derivatives.md`.

    Examples
    --------
    >>> y, pullback = vjp(pow, [1.0, 2.0], 3)
    >>> pullback(1.0)
    (array([ 3., 12.]), None)
    """
    marks = [_Primal(x) for x in primals]
    ours = getattr(f, "__module__", "").startswith("xspecial.") and f.__name__ == f.__qualname__
    call = f(*marks, **options) if ours else None
    if not isinstance(call, _Recorded):
        raise TypeError("vjp: `f` must be one of xspecial's functions; use jvp for a composition")
    operands = [x.value if isinstance(x, _Primal) else x for x in call.operands]
    places = [next((k for k, x in enumerate(call.operands) if x is mark), None) for mark in marks]
    if isinstance(call.function, Call):
        return _operation_vjp(call.function, operands, places)
    signature = call.function.signature
    sparse = Linearised(signature, operands) if any(map(is_sparse, operands)) else None
    result = sparse.result() if sparse else call.function(*operands, None)
    pull_to = sparse.pull if sparse else partial(pull, signature, operands)

    def pullback(g: ArrayLike) -> tuple[Array | None, ...]:
        if not is_floating(result):
            return (None,) * len(marks)
        g = _as_array(g)
        _check_vector("vjp", "the cotangent", g, result)
        g = values_on(sparse.entries, g, result.dtype) if sparse else conform(g, result)
        return tuple(
            pull_to(k, g)
            if k is not None and is_floating(operands[k]) and not signature.is_order(k)
            else None
            for k in places
        )

    return result, pullback
