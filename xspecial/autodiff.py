"""Derivatives with no framework: of NumPy's, CuPy's and any other array API arrays."""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from types import MethodType
from typing import Any, NamedTuple

import numpy as np

from ._adapters.sparse.elementwise import Linearised
from ._adapters.sparse.operands import checked, floating, values_on
from ._autodiff.backward import can_fuse, fused_pull, no_pull, pull
from ._autodiff.conform import conform, is_same_shape, on_device_of
from ._autodiff.dual import Dual
from ._autodiff.operation import Call
from ._autodiff.series import innermost, linear, new_tag, part
from ._casting import result_type
from ._core import hooks
from ._core.arrays import (
    Traced,
    as_tuple,
    is_complex,
    is_cupy,
    is_floating,
    is_sparse,
    namespace_of,
    shaped_like,
)
from ._core.libraries import SEQUENCES
from ._core.signature import SCALARS
from ._core.typing import Array, ArrayLike
from ._rules import Partials

__all__ = ["derivative", "jvp", "vjp"]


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
    if found and not is_same_shape(found, shape):
        raise ValueError(f"{function}: {what} has shape {found}; pass a scalar or shape {shape}")


def _fit(function: str, what: str, vector: Any, like: Any) -> Any:
    """Check a tangent or cotangent, and give it the shape and dtype of `like`."""
    _check_vector(function, what, vector, like)
    return conform(vector, like)


def _with_derivative(result: Any, tag: int, arguments: Sequence[Any]) -> tuple[Any, Any]:
    if isinstance(result, Dual) and result.tag == tag:
        highest = part(result.parts, result.order)
        return result.primal, conform(0, result) if highest is None else highest
    if isinstance(result, SCALARS) and not hasattr(result, "dtype"):
        result = _as_variable(result, arguments)
    if not hasattr(result, "dtype"):
        raise TypeError(
            f"jvp: `f` must return one array or a tuple of them, not a {type(result).__name__}"
        )
    return result, conform(0, result) if is_floating(result) else None


def _along(
    f: Callable[..., Any], primals: Sequence[Any], tangents: Sequence[Any], order: int
) -> tuple[Any, Any]:
    """Return the value, and the derivative of some order in a direction."""
    tag, arguments = new_tag(), [*map(_as_array, primals)]
    with on_device_of(arguments):
        for k, tangent in enumerate(map(_as_array, tangents)):
            if tangent is not None and not (type(tangent) in (int, float) and tangent == 0):
                primal = _as_variable(arguments[k], arguments)
                arguments[k] = Dual(
                    tag, [primal, _fit("jvp", f"tangent {k}", tangent, primal)], order
                )
        result = f(*arguments)
        pairs = [_with_derivative(y, tag, arguments) for y in as_tuple(result)]
    return shaped_like(result, [y for y, _ in pairs]), shaped_like(result, [dy for _, dy in pairs])


def jvp(
    f: Callable[..., Any], primals: Sequence[ArrayLike], tangents: Sequence[ArrayLike | None]
) -> tuple[Array, Array]:
    """Evaluate a function and its derivative in a direction.

    Parameters
    ----------
    f : callable
        Made of xspecial's functions, arithmetic operators, `sum`, `mean` and `where`. It returns
        an array, or a tuple.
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
    return _along(f, primals, tangents, 1)


hooks.forward_mode = jvp


class _Primal(Traced):
    """Marks an argument, to find where in the kernel's operands it arrives."""

    def __init__(self, value: Any) -> None:
        self.given, self.value = value, _as_array(value)

    def __bool__(self) -> bool:
        """An argument may be a flag, which chooses the kernel."""
        return bool(self.given)

    def intercept(self, function: Any, operands: Sequence[Any]) -> "_Recorded":
        return _Recorded(function, operands)


class _Recorded(NamedTuple):
    function: Any
    operands: Sequence[Any]

    def seen_through(self, view: Any) -> "_Recorded":
        return self._replace(function=_Viewed(self.function, view))


class _Viewed(NamedTuple):
    """A kernel whose result is rearranged by `view`, and put back by `view.undone`."""

    function: Any
    view: Any


def _record(
    f: Callable[..., Any], primals: Sequence[Any], options: dict[str, Any]
) -> tuple[Any, list[Any], list[int | None]]:
    """Return the call that one of our functions makes, its operands, and each primal's place there.

    The call is None for any other function.
    """
    marks = [_Primal(x) for x in primals]
    ours = (
        str(getattr(f, "__module__", "")).partition(".")[0] == "xspecial"
        and f.__name__ == f.__qualname__
        and not isinstance(f, _Derivative)
    )
    call = f(*marks, **options) if ours else None
    if not isinstance(call, _Recorded):
        return None, [], []
    operands = [x.value if isinstance(x, _Primal) else x for x in call.operands]
    places = [next((k for k, x in enumerate(call.operands) if x is mark), None) for mark in marks]
    return call.function, operands, places


class _Derivative:
    def __init__(self, f: Callable[..., Any], order: int, argnum: int) -> None:
        self.f, self.order, self.argnum = f, order, argnum
        # `jax.jit`, `functools.wraps` and others look for these.
        self.__name__ = self.__qualname__ = "differentiated"

    def __reduce__(self) -> tuple[Any, ...]:
        return derivative, (self.f, self.order, self.argnum)

    def __get__(self, instance: Any, _: Any = None) -> Callable[..., Array]:
        """In a class it is a method, as a function would be."""
        return self if instance is None else MethodType(self, instance)

    def _one_lower(self, arguments: Sequence[Any]) -> Callable[..., Any] | None:
        """Return the derivative that is one order lower, if one call of a kernel gives it."""
        call, operands, places = _record(self.f, arguments, {})
        rule = getattr(getattr(call, "signature", None), "derivative", None)
        place = places[self.argnum] if places else None
        if not isinstance(rule, Partials) or place is None or call.signature.is_integer(place):
            return None
        if not rule.takes_several_steps(*operands):
            return None
        rule.raised(0, place, self.order)  # so that an error names the whole order
        return lambda *given: rule(place, *_record(self.f, given, {})[1], times=self.order - 1)

    def __call__(self, /, *arguments: Any, **options: Any) -> Array:
        count = len(arguments)
        if not -count <= self.argnum < count:
            raise TypeError(f"derivative: `argnum` is {self.argnum}, of {count} arguments")
        tangents = [1 if k == self.argnum % count else None for k in range(count)]
        is_plain = self.order > 2 and not options and not any(map(is_sparse, arguments))
        if lower := is_plain and self._one_lower(arguments):
            slope = _along(lower, arguments, tangents, 1)[1]
        else:
            slope = _along(partial(self.f, **options), arguments, tangents, self.order)[1]
        if slope is None:
            raise TypeError("derivative: the function's result is not floating, so it has none")
        return slope


def derivative(f: Callable[..., Any], order: int = 1, argnum: int = 0) -> Callable[..., Array]:
    """Return the elementwise derivative of a function, as a function of the same arguments.

    Parameters
    ----------
    f : callable
        As in `jvp`. It may call other results of `derivative`.
    order : int
        How many times to differentiate.
    argnum : int
        The position of the argument to differentiate in. Nest calls for mixed derivatives.

    Notes
    -----
    Like `jvp` with a tangent of 1, but the dual numbers carry every derivative up to `order`. So
    all elements of the argument move together, and a complex one moves along the real axis. See
    `docs/derivatives.md`.

    Examples
    --------
    >>> derivative(pow, 2)([0.0, 2.0], 3)
    array([ 0., 12.])
    """
    if not hasattr(order, "__index__"):
        raise TypeError(
            f"derivative: `order` must be an integer, not {order!r}. "
            "For the derivative at a point x, write derivative(f)(x)."
        )
    if operator.index(order) < 0:
        raise ValueError(f"derivative: `order` must not be negative, and is {order}")
    if order == 0:
        return f
    if isinstance(f, _Derivative) and f.argnum == argnum:
        return _Derivative(f.f, f.order + operator.index(order), argnum)
    return _Derivative(f, operator.index(order), argnum)


def _cotangents(g: Any, result: Any, fit: Callable[[Any, Any], Any]) -> list[Any]:
    """Return `fit(cotangent, array)` for each floating array of a result, or None for a zero."""
    parts, given = as_tuple(result), g if isinstance(result, tuple) else (g,)
    if not (isinstance(given, tuple | list) and len(given) == len(parts)):
        raise TypeError(f"vjp: pass a tuple of {len(parts)} cotangents, with None for a zero")
    return [
        fit(_as_array(0 if v is None else v), y)
        if is_floating(y) and (v is not None or all(other is None for other in given))
        else None
        for v, y in zip(given, parts, strict=True)
    ]


def _copy(x: Any) -> Any:
    if is_cupy(x) and x.flags.c_contiguous:
        # CuPy's own copy is a kernel.
        copy = namespace_of(x).empty_like(x)
        copy.data.copy_from_device_async(x.data, x.nbytes)
        return copy
    if isinstance(x, np.ndarray) or is_cupy(x):
        return x.copy("K")
    if is_sparse(x):
        return x.copy()
    return namespace_of(x).astype(x, x.dtype, copy=True) if hasattr(x, "__setitem__") else x


def _kept(values: Sequence[Any]) -> list[Any]:
    """Return copies, which the caller's later edits cannot reach."""
    return [linear(_copy, x) if hasattr(x, "dtype") else x for x in values]


def _operation_vjp(
    call: Call, operands: Sequence[Any], places: Sequence[int | None]
) -> tuple[Any, Any]:
    """A primal that has no place among the operands is an option, such as an axis."""
    options = {k: x.given if isinstance(x, _Primal) else x for k, x in call.options.items()}
    call = Call(call.operation, options)
    returned = call(*operands)
    operands, result = _kept(operands), shaped_like(returned, _kept(as_tuple(returned)))
    wanted = [k in places and is_floating(x) for k, x in enumerate(operands)]

    def pullback(g: Any) -> tuple[Array | None, ...]:
        cotangents = _cotangents(g, result, partial(_fit, "vjp", "the cotangent"))
        pulled = call.pull(operands, result, cotangents, wanted)
        return tuple(None if k is None else pulled[k] for k in places)

    return returned, pullback


def _elementwise_vjp(
    function: Any, operands: Sequence[Any], places: Sequence[int | None]
) -> tuple[Any, Any]:
    signature, operands = function.signature, _kept(operands)
    sparse = Linearised(signature, operands) if any(map(is_sparse, operands)) else None
    result = sparse.result() if sparse else function(*operands, None)

    def fit(g: Any, y: Any) -> Any:
        _check_vector("vjp", "the cotangent", g, y)
        return values_on(sparse.entries, g, y.dtype) if sparse else conform(g, y)

    def pull_to(position: int, cotangents: Sequence[Any], absent: bool) -> Any:
        if sparse:
            return sparse.pull(position, cotangents)
        if absent:
            return no_pull(operands, position, cotangents)
        if not can_fuse(signature, [*operands, *cotangents]):
            return pull(signature, operands, position, cotangents)
        return fused_pull(signature, operands, position, cotangents)

    def pullback(g: ArrayLike) -> tuple[Array | None, ...]:
        if not is_floating(as_tuple(result)[0]):
            return (None,) * len(places)
        cotangents = _cotangents(g, result, fit)
        given: Any = g if isinstance(result, tuple) else [g]
        absent = all(part is None for part in given)
        return tuple(
            pull_to(k, cotangents, absent)
            if k is not None and is_floating(operands[k]) and not signature.is_integer(k)
            else None
            for k in places
        )

    return result, pullback


def _viewed_vjp(
    call: _Viewed, operands: Sequence[Any], places: Sequence[int | None]
) -> tuple[Any, Any]:
    rows, pull_rows = _elementwise_vjp(call.function, operands, places)
    result = call.view(rows)

    def pullback(g: Any) -> Any:
        if isinstance(result, tuple) and isinstance(g, tuple | list):
            g = [0 if part is None else part for part in g]
        return pull_rows(call.view.undone(_cotangents(g, result, fit)))

    def fit(g: Any, y: Any) -> Any:
        _check_vector("vjp", "the cotangent", g, y)
        return conform(g, y)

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
    The pullback applies the function's rule to copies of the operands, and multiplies by the
    cotangent in one loop. Then it sums over broadcast axes. There is no tape, so `f` is one
    function. See `docs/derivatives.md`.

    Examples
    --------
    >>> y, pullback = vjp(pow, [1.0, 2.0], 3)
    >>> pullback(1.0)
    (array([ 3., 12.]), None)
    """
    call, operands, places = _record(f, primals, options)
    if call is None:
        raise TypeError("vjp: `f` must be one of xspecial's functions; use jvp for a composition")
    special: dict[type, Callable[..., Any]] = {Call: _operation_vjp, _Viewed: _viewed_vjp}
    linearise: Callable[..., Any] = special.get(type(call), _elementwise_vjp)
    with on_device_of(operands):
        result, pull_back = linearise(call, operands, places)

    def pullback(g: ArrayLike) -> Any:
        with on_device_of(operands):
            return pull_back(g)

    return result, pullback
