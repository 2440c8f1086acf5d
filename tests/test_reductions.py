"""logsumexp, softmax, log_softmax and logcumsumexp, against mpmath, SciPy and PyTorch."""

import doctest
import itertools
from functools import partial
from math import inf, nan

import dask.array
import jax
import mpmath
import numpy as np
import pandas as pd
import pytest
import scipy.special
import torch
import xarray
from numpy.testing import assert_allclose, assert_array_equal

import _xspecial
import xspecial
from xspecial import derivative, jvp, log_softmax, logcumsumexp, logsumexp, softmax, vjp

from .backends import BACKENDS, compile_torch
from .support import HALVES, ROOT, assert_same_bits

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:torch")

TINY = 4.248354255291589e-18  # exp(-40)
FUNCTIONS = (logsumexp, softmax, log_softmax, logcumsumexp)
NUMPY, TORCH, JAX, DASK, STRICT = ARRAYS = BACKENDS[:5]
every_function = pytest.mark.parametrize("f", FUNCTIONS, ids=lambda f: f.__name__)
every_backend = pytest.mark.parametrize("backend", ARRAYS, ids=str)
# JAX compiles slowly, and its real and complex calls take the same path.
backends_and_kinds = pytest.mark.parametrize(
    ("backend", "dtype"),
    [(b, d) for b in ARRAYS for d in ("complex128", "float64")[: 1 if b is JAX else 2]],
    ids=str,
)
both_kinds = pytest.mark.parametrize("dtype", ["float64", "complex128"])


def draw(shape, dtype="float64", scale=2.0, seed=0):
    real, imag = np.random.default_rng(seed).normal(size=(2, *shape))
    return np.asarray(scale * real + 2j * imag if "complex" in dtype else scale * real, dtype)


def call(backend, f, *arrays, **options):
    """Run f on a backend, and check the type of what comes back. JAX is quicker compiled whole."""
    wrapped = [backend.wrap(np.array(x)) for x in arrays]
    f = partial(f, **options)
    result = (jax.jit(f) if backend is JAX else f)(*wrapped)
    for y in jax.tree.leaves(result):
        assert isinstance(y, type(wrapped[0]) | np.generic)
    return jax.tree.map(backend.unwrap, result)


def weighted(a, b, **options):
    return logsumexp(a, b=b, **options)


def exactly(f, line):
    with mpmath.workprec(1200):
        x = [mpmath.mpmathify(v) for v in line.tolist()]
        terms = [mpmath.exp(v) for v in x]
        sums = list(itertools.accumulate(terms))
        if f is softmax:
            return [t / sums[-1] for t in terms]
        if f is logcumsumexp:
            return [mpmath.log(s) for s in sums]
        whole = mpmath.log(sums[-1])
        return [whole] if f is logsumexp else [v - whole for v in x]


def worst_ulp(got, exact, least=0.0):
    info = np.finfo(got.dtype)
    least = np.broadcast_to(least, got.size)
    return max(
        abs(mine - true) / float(np.spacing(info.dtype.type(max(abs(true), floor))))
        for mine, true, floor in zip(got.ravel().tolist(), exact, least, strict=True)
    )


@every_function
@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("backend", [NUMPY, STRICT], ids=str)
def test_real_accuracy(f, dtype, backend):
    # Short lines, long lines with a tail, and columns each have a loop of their own.
    for (n, axis), scale in itertools.product([(5, 1), (150, 1), (21, 0)], [0.1, 3, 30, 300]):
        lines = draw((19, n), dtype, scale)
        got = call(backend, f, lines if axis else lines.T, axis=axis)
        for k in (0, 18):
            mine = got[k] if axis else got[..., k]
            # A logarithm passes through 0, where the bound is in ULP of its parts.
            tops = abs(np.maximum.accumulate(lines[k])) + 1
            least = {logsumexp: tops[-1], logcumsumexp: tops}.get(f, 0)
            assert worst_ulp(mine, exactly(f, lines[k]), least) <= 4, (n, scale)


@every_function
@pytest.mark.parametrize("dtype", ["complex64", "complex128"])
def test_complex_accuracy(f, dtype):
    for scale, turns in itertools.product([3, 30], [0.1, 1, 1e6]):
        x = draw((20,), dtype, scale)
        x.imag *= turns
        # Terms that cancel magnify their own roundings.
        terms = np.exp(x.astype(complex))
        condition = np.cumsum(abs(terms)) / abs(np.cumsum(terms))
        condition = condition.max() if f is logcumsumexp else condition[-1]
        assert worst_ulp(f(x), exactly(f, x), 0 if f is softmax else 1) <= 4 * condition


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_long_sums_do_not_drift(dtype):
    n, eps = 2**18, np.finfo(dtype).eps
    x = np.full((n, 2), -40, dtype)
    x[0] = 0
    wide = np.broadcast_to(x[: n // 16, :1], (n // 16, 16))
    for got, count in [
        (logsumexp(x, 0), n),
        (logsumexp(x, 0, b=1), n),
        (logsumexp(wide, 0), n // 16),
        (logcumsumexp(x, 0)[-1], n),
        (logcumsumexp(wide, 0)[-1], n // 16),
    ]:
        expected = float(mpmath.log1p((count - 1) * mpmath.exp(-40)))
        assert_allclose(got, expected, 4 * eps)
    rising = np.arange(n, dtype=dtype) / 2**14
    expected = float(mpmath.log(mpmath.expm1(16) / mpmath.expm1(2.0**-14)))
    assert_allclose(logcumsumexp(rising)[-1], expected, 2 * eps)


@backends_and_kinds
def test_small_terms_are_kept(backend, dtype):
    x = np.array([0, -40], dtype)
    assert call(backend, logsumexp, x) == TINY
    assert call(backend, weighted, x, np.ones(2, dtype)) == TINY
    assert call(backend, log_softmax, x).tolist() == [-TINY, -40]
    assert call(backend, logcumsumexp, x).tolist() == [0, TINY]
    spread = np.array([-1000, 0, 1000], dtype)
    assert call(backend, logcumsumexp, spread).tolist() == spread.tolist()


def test_the_complex_lead_does_not_cancel():
    assert_allclose(log_softmax([1j, -40])[0], -TINY * np.exp(-1j), 1e-15)
    assert_allclose(logsumexp([1e-8j, -40]), TINY + 1e-8j, 1e-15)
    assert_allclose(logsumexp([4j]), (4 - 2 * np.pi) * 1j, 1e-15)
    wrapped = log_softmax([7j, -40])[0]
    assert_allclose([wrapped.real, wrapped.imag], [-TINY * np.cos(7), 2 * np.pi], 1e-15)


@every_backend
def test_complex_infinities(backend):
    x = np.array([[complex(-inf, angle), 0, complex(-inf, angle)] for angle in (inf, nan)])
    assert call(backend, logsumexp, x, axis=1).tolist() == [0, 0]
    assert call(backend, softmax, x, axis=1).tolist() == [[0, 1, 0]] * 2
    assert call(backend, log_softmax, x, axis=1).real.tolist() == [[-inf, 0, -inf]] * 2
    assert call(backend, logcumsumexp, x, axis=1).tolist() == [[-inf, 0, 0]] * 2
    x = np.array([1j, complex(inf, 3), 5])
    for got in (call(backend, logsumexp, x), *call(backend, logcumsumexp, x)[1:]):
        assert_allclose([got.real, got.imag], [inf, 3], 1e-15)
    got = call(backend, weighted, x, np.array(-2j), return_sign=True)
    assert_allclose(got, [inf, -1j * np.exp(3j)], 1e-15)
    assert np.isnan(call(backend, softmax, x)).all()
    assert_array_equal(call(backend, log_softmax, x).real, [-inf, nan, -inf])


@every_backend
def test_special_values(backend):
    x = np.array(
        [[-inf, -inf, -inf], [1, inf, -inf], [inf, inf, 0], [0, nan, inf], [-inf, 2, -inf]]
    )
    for pad, axis in [(0, 1), (70, 1), (0, 0)][: 3 if backend is NUMPY else 1]:
        lines = np.tile(np.pad(x, [(0, 0), (0, pad)], constant_values=-inf), (4, 1))
        whole, shares, logs, running = (
            call(backend, f, lines if axis else lines.T, axis=axis) for f in FUNCTIONS
        )
        shares, logs, running = ((y if axis else y.T)[:5, :3] for y in (shares, logs, running))
        assert_array_equal(whole[:5], [-inf, inf, inf, nan, 2])
        assert_array_equal(shares, [*[[nan] * 3] * 4, [0, 1, 0]])
        assert_array_equal(
            logs, [[nan] * 3, [-inf, nan, -inf], [nan, nan, -inf], [nan] * 3, [-inf, 0, -inf]]
        )
        assert_array_equal(
            running, [[-inf] * 3, [1, inf, inf], [inf] * 3, [0, nan, nan], [-inf, 2, 2]]
        )


@every_backend
def test_weights(backend):
    rows = [
        ([1, nan], [1, 0], 1, 1),
        ([1, inf], [-1, 0], 1, -1),
        ([1, 1], [0, 0], -inf, 0),
        ([5, 5], [3, -3], -inf, 0),
        ([1000, 1000], [1, -2], 1000, -1),
        ([inf, 1000], [-1, 1], inf, -1),
        ([inf, inf], [1, -1], nan, nan),
        ([0, 0], [inf, 1], inf, 1),
        ([0, -800], [1e-300, 1e300], np.log(1e300) - 800, 1),
        ([0, 0], [1.5e308, 1.5e308], np.log(1.5e308) + np.log(2), 1),
        ([1e19, 1e19], [1e308, 1e308], 1e19, 1),
        ([-1e19, -1e19], [-1e308, -1e308], -1e19, -1),
    ]
    a, b, size, sign = (np.array(column, float) for column in zip(*rows, strict=True))
    assert_allclose(call(backend, weighted, a, b, axis=1, return_sign=True), (size, sign), 1e-15)
    assert_allclose(call(backend, weighted, a, b, axis=1), np.where(sign < 0, nan, size), 1e-15)


@pytest.mark.parametrize(
    ("backend", "dtype"), [(NUMPY, "float64"), *((b, "complex128") for b in ARRAYS)], ids=str
)
def test_axes_and_options_are_scipys(backend, dtype):
    x, b = draw((2, 3, 17), dtype), draw((3, 1), dtype, seed=1)
    for axis in [(2, 0), (), None, -2, 0, (0, 1)][: 1 if backend is JAX else 6]:
        got = call(backend, weighted, x, b, axis=axis, keepdims=not axis, return_sign=True)
        whole = np.sum(b * np.exp(x), axis, keepdims=not axis)
        assert_allclose(got[0], np.log(abs(whole)), 1e-13, 1e-15, strict=True)
        assert_allclose(got[1], whole / abs(whole), 1e-13, strict=True)
        whole = np.log(np.exp(x).sum(axis, keepdims=True))
        assert_allclose(call(backend, log_softmax, x, axis=axis), x - whole, 1e-13, 1e-14)
        assert_allclose(call(backend, softmax, x, axis=axis), scipy.special.softmax(x, axis), 1e-13)
        expected = np.log(np.exp(x).sum(axis))
        assert_allclose(call(backend, logsumexp, x, axis=axis), expected, 1e-13, strict=True)
    for axis in (-2, None)[: 1 if backend is JAX else 2]:
        expected = np.log(np.cumsum(np.exp(x[:, :, :2]), axis))
        assert_allclose(call(backend, logcumsumexp, x[:, :, :2], axis=axis), expected, 1e-13)


@every_backend
def test_empty_and_0d_arrays(backend):
    empty = np.zeros((2, 0), np.float32)
    assert call(backend, logsumexp, empty, axis=1).tolist() == [-inf, -inf]
    assert call(backend, logsumexp, empty, return_sign=True) == (-inf, 0)
    assert call(backend, logsumexp, empty, axis=0).shape == (0,)
    for f, axis in itertools.product(FUNCTIONS[1:], (0, 1)):
        assert call(backend, f, empty, axis=axis).shape == (2, 0)
    assert [call(backend, f, 3.0).tolist() for f in FUNCTIONS] == [3, 1, 0, [3]]
    assert call(backend, logcumsumexp, 3.0, axis=0).tolist() == 3


@every_function
def test_dtypes(f):
    x = np.arange(-3, 4)
    assert_same_bits(f(x.astype(np.int8)), f(x.astype(float)))
    assert_same_bits(f(range(-3, 4)), f(x.astype(">f8")))
    assert f(x > 0).dtype == np.float64
    assert f(torch.from_numpy(x)).dtype == torch.float32
    assert jax.eval_shape(f, x).dtype == np.float64
    for half, backend in itertools.product(HALVES, (NUMPY, TORCH)):
        wide = call(backend, f, x.astype(np.float32))
        assert_same_bits(call(backend, f, x.astype(half)), wide.astype(half))
    y, pullback = vjp(f, x.astype(np.float16))
    g = np.arange(y.size).reshape(y.shape) + 1
    assert_same_bits(pullback(g)[0], vjp(f, x.astype(np.float32))[1](g)[0].astype(np.float16))


@pytest.mark.parametrize("dtype", HALVES, ids=str)
def test_a_scalar_weight_is_not_rounded_to_16_bits(dtype):
    x = np.zeros(1, dtype)
    for b in (1.0001, 1e6, 1e-9):
        expected = np.log(np.float32(b)).astype(dtype)
        for backend in (NUMPY, TORCH, JAX):
            assert_same_bits(call(backend, logsumexp, x, b=b), expected)
        assert_same_bits(logsumexp(np.ma.array(x), b=b), expected)
        assert_same_bits(np.asarray(jax.jit(weighted)(x, b)), expected)


def test_weights_too_small_to_move_the_shift():
    a, b = np.float32([1e10, 1e10]), np.float32([3e38, 3e38])
    y, pullback = vjp(logsumexp, a, None, b)
    assert y == logsumexp(a, b=b * (1 + 1j)).real == a[0]
    assert pullback(1)[0].tolist() == [0.5, 0.5]
    assert_allclose(pullback(1)[2], 0.5 / 3e38, 1e-5)


def test_a_table_of_bools_and_floats():
    table = pd.DataFrame({"a": [True, False], "b": [1.5, 2]})
    assert softmax(table, 1).equals(softmax(table.astype(float), 1))


def test_promotion_with_weights():
    x = np.float32([1, 2])
    assert type(logsumexp(x, b=2.0)) is np.float32
    assert type(logsumexp(x, b=[1.0, 2.0])) is np.float64
    assert type(logsumexp(x, b=1j)) is np.complex64
    assert type(logsumexp(1, b=x)) is np.float32
    assert logsumexp(torch.from_numpy(x), b=2j).dtype == torch.complex64


@every_function
def test_errors(f):
    x, name = np.ones((2, 2)), f.__name__
    with pytest.raises(ValueError, match=f"{name}: axis -3 is out of bounds"):
        f(x, -3)
    for axis in (1.0, True, "0", (0, None)):
        with pytest.raises(TypeError, match=f"{name}: `axis` must be"):
            f(x, axis)
    with pytest.raises((ValueError, TypeError), match=f"{name}: `axis`"):
        f(x, (1, -1))
    for wrong in ("text", None, ["a"], x.astype(np.longdouble), x.astype(object)):
        with pytest.raises(TypeError, match=name):
            f(wrong)


def test_errors_in_operands():
    with pytest.raises(TypeError, match="pass a dense one"):
        softmax(torch.ones(2).to_sparse())
    with pytest.raises(ValueError, match=r"`a` \(2,\) and `b` \(3,\) do not broadcast"):
        logsumexp(np.ones(2), b=np.ones(3))
    with pytest.raises(TypeError, match="`a` is a torch array and `b` a numpy array"):
        logsumexp(torch.ones(2), b=np.ones(2))


@every_function
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_the_bits_depend_on_the_shape_alone(f, dtype):
    isa, threads = _xspecial.get_isa(), _xspecial.get_threads()
    cases = [((70, 5), 1), ((3, 203), 1), ((37, 1100), 0), ((2, 70, 3), 1)]
    try:
        for shape, axis in cases:
            x = draw(shape, dtype, 20)
            expected = f(x, axis)
            assert_same_bits(f(np.asfortranarray(x), axis), expected)
            for other in _xspecial.supported_isas():
                _xspecial.set_isa(other)
                assert_same_bits(f(x, axis), expected)
        _xspecial.set_isa(isa)
        x = draw((6000, 100), dtype)
        xspecial.set_num_threads(3)
        expected = f(x, 1)
        xspecial.set_num_threads(1)
        assert_same_bits(f(x, 1), expected)
    finally:
        _xspecial.set_isa(isa)
        xspecial.set_num_threads(threads)


@every_function
def test_dask_is_lazy_and_crosses_chunks(f):
    def fail(_):
        raise AssertionError("computed")

    x = draw((5, 7))
    chunked = dask.array.from_array(x, chunks=(2, 3))
    f(chunked.map_blocks(fail, dtype=float, meta=x[:0, :0]), 1)
    for axis in (None, 0):
        assert_allclose(f(chunked, axis).compute(), f(x, axis), 1e-14)
    with pytest.raises(TypeError, match="masks"):
        f(dask.array.ma.masked_less(chunked, 0))


@every_function
def test_masked_elements_are_left_out(f):
    x = np.ma.array([[1, nan, 2], [3, 4, 5]], mask=[[0, 1, 0], [1, 1, 1]])
    y = f(x, 1)
    assert_allclose(y.compressed(), f([1, 2]), 1e-15)
    assert_array_equal(y.mask, [False, True] if f is logsumexp else x.mask)
    assert_allclose(np.ma.compressed(f(x)), f([1, 2]), 1e-15)
    assert logsumexp([1, 2, 3], b=x[0]) == logsumexp([1, 3], b=[1, 2])
    with pytest.raises(TypeError, match="masks"):
        vjp(f, x)
    with pytest.raises(TypeError, match="masks"):
        jvp(f, (x,), (1,))


@every_function
def test_labels_are_kept(f):
    x = draw((2, 3))
    table = pd.DataFrame(x, ["p", "q"], ["u", "v", "w"])
    array = xarray.DataArray(table, dims=("row", "column"), name="x")
    model = table.sum(axis=1) if f is logsumexp else table
    assert f(table, 1).equals(0 * model + f(x, 1))
    assert f(array, 1).identical(
        xarray.DataArray(f(table, 1), dims=array.dims[: model.ndim], name="x")
    )
    assert isinstance(f(table["u"]), float if f is logsumexp else pd.Series)
    with pytest.raises(TypeError, match="missing value"):
        f(table.astype("Float64"), 1)
    with pytest.raises(TypeError, match="Dataset"):
        f(array.to_dataset())


def test_labelled_weights():
    x = draw((2, 3))
    array = xarray.DataArray(x, {"row": [1, 2]}, ("row", "column"))
    b = xarray.DataArray([2.0, 3.0], {"row": [1, 2]})
    got = logsumexp(array, 0, b, keepdims=True)
    assert_array_equal(got, logsumexp(x, 0, [[2], [3]], keepdims=True))
    with pytest.raises(ValueError, match="align"):
        logsumexp(array, b=b[::-1])
    with pytest.raises(TypeError, match="labelled as `a` is"):
        logsumexp(pd.Series([1, 2]), b=pd.Series([1, 2], [1, 0]))
    with pytest.raises(ValueError, match="give an `axis`"):
        logcumsumexp(array)


# Derivatives. The references are the plain formulas in PyTorch, on inputs where those are accurate.


def _signed(a, b):
    whole = (b * a.exp()).sum(1)
    return whole.abs().log(), whole / whole.abs()


CASES = {
    "logsumexp": (logsumexp, {"axis": 1}, lambda x: x.exp().sum(1).log()),
    "softmax": (softmax, {"axis": 1}, lambda x: x.exp() / x.exp().sum(1, True)),
    "log_softmax": (log_softmax, {}, lambda x: x - x.exp().sum().log()),
    "logcumsumexp": (logcumsumexp, {"axis": 0}, lambda x: x.exp().cumsum(0).log()),
    "weighted": (logsumexp, {"return_sign": True}, _signed),
}


def own_modes(f, options):
    """Return jvp(primals, tangents) and vjp(primals, cotangent), for `a`, or `a` and `b`."""

    def spread(a, *b):
        return (a, 1, *b) if b else (a,)

    def forward(*x):
        return f(*spread(*x), **options)

    return (
        forward,
        lambda x, dx: jvp(forward, x, dx)[1],
        lambda x, g: vjp(f, *spread(*x), **options)[1](g)[::2],
    )


def torch_modes(f):
    return (
        lambda x, dx: torch.func.jvp(f, x, dx)[1],
        lambda x, g: torch.func.vjp(f, *x)[1](g),
    )


def jax_modes(f):
    conj = partial(jax.tree.map, jax.numpy.conj)
    return lambda x, dx: jax.jvp(f, x, dx)[1], lambda x, g: conj(jax.vjp(f, *x)[1](conj(g)))


def two_orders(modes, outer_jvp, x, dx, g):
    """Return the results of both modes, and their derivatives in the direction dx."""
    forward, backward = modes
    return [
        outer_jvp(lambda *x: forward(x, dx), x, dx),
        outer_jvp(lambda *x: backward(x, g), x, dx),
    ]


@backends_and_kinds
@pytest.mark.parametrize("case", CASES)
def test_derivatives_to_second_order(backend, dtype, case):
    f, options, formula = CASES[case]
    shapes = [(3, 2), (2,)][: 1 + (case == "weighted")]
    x, dx = (tuple(draw(s, dtype, 1, seed + len(s)) for s in shapes) for seed in (1, 3))
    y = formula(*map(torch.from_numpy, x))
    g = jax.tree.map(lambda y: draw(y.shape, str(y.numpy().dtype), seed=9), y)
    tensors = jax.tree.map(torch.from_numpy, (x, dx, g))
    expected = two_orders(torch_modes(formula), torch.func.jvp, *tensors)
    ours, *modes = own_modes(f, options)
    if backend is TORCH:
        run = partial(two_orders, torch_modes(ours), torch.func.jvp)
    elif backend is JAX:
        run = jax.jit(partial(two_orders, jax_modes(ours), jax.jvp))
    else:
        run = partial(two_orders, modes, jvp)
    got = run(*jax.tree.map(backend.wrap, (x, dx, g)))
    for mine, true in zip(jax.tree.leaves(got), jax.tree.leaves(expected), strict=True):
        assert_allclose(backend.unwrap(mine), true.numpy(force=True), 1e-12, 1e-13, strict=True)


@both_kinds
@pytest.mark.parametrize("case", CASES)
def test_pytorchs_checks_of_backward_passes(dtype, case):
    f = own_modes(*CASES[case][:2])[0]
    shapes = [(3, 2), (2,)][: 1 + (case == "weighted")]
    x = [torch.from_numpy(draw(s, dtype, 1, len(s))).requires_grad_() for s in shapes]
    assert torch.autograd.gradcheck(f, x, check_forward_ad=True, fast_mode=True)
    assert torch.autograd.gradgradcheck(f, x, fast_mode=True)


def jacobians(backend, f, x):
    """Return the Jacobian by forward mode and by reverse mode."""
    if backend is TORCH:
        return [mode(f)(torch.from_numpy(x)) for mode in (torch.func.jacfwd, torch.func.jacrev)]
    if backend is JAX:
        return jax.jit(lambda x: [mode(f)(x) for mode in (jax.jacfwd, jax.jacrev)])(x)
    y, pullback = vjp(f, x)
    rows = [pullback(g.reshape(y.shape))[0] for g in np.eye(y.size)]
    columns = [jvp(f, (x,), (dx,))[1] for dx in np.eye(len(x))]
    return np.stack(columns, -1), np.reshape(rows, y.shape + x.shape)


@pytest.mark.parametrize("backend", [NUMPY, TORCH, JAX], ids=str)
def test_derivatives_do_not_cancel(backend):
    x = np.array([0.0, -40.0])
    curvature = [[TINY, -TINY], [-TINY, TINY]]
    for f, at, expected in [
        (logsumexp, x, [1, TINY]),
        (softmax, x, curvature),
        (log_softmax, x, [[TINY, -TINY], [-1, 1]]),
        (logcumsumexp, x + 1e6, [[1, 0], [1, TINY]]),
        (logsumexp, x - inf, [0, 0]),
        (logcumsumexp, np.array([-inf, -1000, 1000]), [[0, 0, 0], [0, 1, 0], [0, 0, 1]]),
    ]:
        for jacobian in jacobians(backend, f, at):
            assert_allclose(jacobian, expected, 1e-15)
    if backend is NUMPY:
        hessian = [jvp(lambda x: vjp(logsumexp, x)[1](1), (x,), (d,))[1][0] for d in np.eye(2)]
    else:
        hessian = (torch.func if backend is TORCH else jax).hessian(logsumexp)(backend.wrap(x))
    assert_allclose(hessian, curvature, 1e-15)


def test_a_zero_weight_has_a_slope_and_its_term_has_none():
    _, pullback = vjp(logsumexp, [0.0, 1.0], None, [2.0, 0.0])
    in_a, in_axis, in_b = pullback(1)
    assert (in_a.tolist(), in_axis) == ([1, 0], None)
    assert_allclose(in_b, [0.5, np.e / 2], 1e-15)
    assert vjp(logsumexp, [0.0, nan], b=[2.0, 0.0])[1](1)[0].tolist() == [1, 0]


def test_derivative_gives_cumulants():
    x = np.array([0.0, 1.0, 3.0])
    centred = x - x.mean()
    for order, cumulant in [(1, x.mean()), (2, np.mean(centred**2)), (3, np.mean(centred**3))]:
        assert_allclose(derivative(lambda t: logsumexp(t * x), order)(0.0), cumulant, 1e-14)


@every_function
def test_derivatives_of_empty_and_0d_arrays(f):
    for x, axis in itertools.product([np.zeros((2, 0)), np.array(1.0)], [-1, None]):
        y, pullback = vjp(f, x, axis)
        assert pullback(1)[0].shape == x.shape
        assert jvp(partial(f, axis=axis), (x,), (1.0,))[1].shape == y.shape


@every_function
def test_compiled_and_mapped(f):
    x = draw((2, 3))

    def loss(x):
        return (f(x, axis=-1) ** 2).sum()

    y, pullback = vjp(f, x, -1)
    expected, _ = pullback(2 * y)
    tensor = torch.tensor(x, requires_grad=True)
    compile_torch(loss)(tensor).backward()
    assert_allclose(tensor.grad, expected, 1e-13)
    assert_allclose(torch.vmap(torch.func.grad(loss))(tensor.detach()), expected, 1e-13)
    assert_allclose(jax.jit(jax.vmap(jax.grad(loss), 1))(x.T), expected, 1e-13)
    assert_allclose(jax.jit(jax.grad(lambda x: jax.vmap(loss)(x).sum()))(x), expected, 1e-13)


@every_function
@pytest.mark.parametrize("n", [1, 2, 3, 6, 7])
def test_pytorchs_vectorised_jacobian(f, n):
    x, jacobian = torch.from_numpy(draw((n,))), torch.autograd.functional.jacobian
    assert_allclose(jacobian(f, x, vectorize=True), jacobian(f, x), 1e-14)


def test_compiled_with_changing_shapes():
    compiled = compile_torch(lambda x, b: logsumexp(x, (0,), b) + logcumsumexp(x)[-1])
    for n in (2, 5):
        assert_allclose(compiled(torch.zeros(n), torch.ones(1)), 2 * np.log(n), 1e-6)


def test_a_second_derivative_through_scan():
    def scanned(x):
        return jax.lax.scan(lambda total, row: (total + logsumexp(row), None), 0.0, x[None])[0]

    hessian = jax.jit(jax.hessian(scanned))(np.array([0.0, -40.0]))
    assert_allclose(hessian, [[TINY, -TINY], [-TINY, TINY]], 1e-15)


def test_the_manuals_examples_run():
    failed, attempted = doctest.testfile(str(ROOT / "docs/reductions.md"), module_relative=False)
    assert attempted > failed == 0
