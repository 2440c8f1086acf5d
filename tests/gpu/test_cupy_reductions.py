"""The reductions on CuPy arrays: the fused kernels, and what is composed of CuPy's own."""

import numpy as np
import pytest
from flint import arb, ctx
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import xspecial

from ..support import assert_same_bits

NAMES = ["logsumexp", "softmax", "log_softmax", "logcumsumexp"]
each_function = pytest.mark.parametrize("name", NAMES)
INF, NAN = np.inf, np.nan


def value_and_gradient(name, x, g, xp=np, view=lambda x: x, **options):
    """`g` is a function of the result's shape."""
    y, pullback = xspecial.vjp(getattr(xspecial, name), view(xp.asarray(x)), **options)
    results = y, pullback(xp.asarray(np.asarray(g(y.shape), y.dtype)))[0]
    return [part if xp is np else part.get() for part in results]


def wavy(shape):
    return np.float16(np.cos(np.arange(np.prod(shape)))).reshape(shape)


def exactly(name, x, g):
    """Return the value and the gradient of one line, and the size of what cancels in the latter."""
    with ctx.workprec(200):
        x, g = (np.array([arb(float(t)) for t in np.ravel(v)]) for v in (x, g))
        terms, log = np.vectorize(arb.exp)(x), np.vectorize(arb.log)
        sums = np.cumsum(terms)
        w = terms / sums[-1]
        if name == "logcumsumexp":
            parts = log(sums), *(terms * np.cumsum((v / sums)[::-1])[::-1] for v in (g, abs(g)))
        elif name == "logsumexp":
            parts = log(sums[-1]), w * g, w * abs(g)
        elif name == "softmax":
            parts = w, w * (g - w @ g), w * (abs(g) + w @ abs(g))
        else:
            parts = x - log(sums[-1]), g - w * sum(g), abs(g) + w * sum(abs(g))
        return [np.array(np.vectorize(float)(part), np.longdouble) for part in parts]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize("length", [3, 1000, 8204])
@each_function
def test_the_error_is_within_4_ulp(name, length, dtype, cupy):
    rng, eps = np.random.default_rng(length), np.finfo(dtype).eps
    lines = [8 * rng.normal(size=length), np.linspace(-9, 0, length), np.full(length, -3.7)]
    x = np.array(lines, dtype)
    results, gradients = value_and_gradient(name, x, wavy, cupy, axis=1)
    for line, g, y, dx in zip(x, wavy(results.shape), results, gradients, strict=True):
        value, gradient, size = exactly(name, line, g)
        scale = 1 + abs(line).max() if name.endswith("sumexp") else abs(value)
        assert np.all(abs(y - value) <= 4 * np.spacing(np.asarray(scale, dtype)))
        assert np.all(abs(dx - gradient) <= 8 * eps * size)


LAYOUTS = {
    "long columns": ((1100, 9), 0, lambda x: x),
    "a middle axis": ((3, 30, 5), 1, lambda x: x),
    "a slice": ((9, 261), 1, lambda x: x[::2, ::-2]),
    "all of a transpose": ((40, 50), None, lambda x: x.T),
    "no axes": ((), None, lambda x: x),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@each_function
def test_layouts(name, layout, cupy):
    shape, axis, view = LAYOUTS[layout]
    x = np.asarray(np.random.default_rng(0).normal(size=shape))
    found, expected = (value_and_gradient(name, x, wavy, xp, view, axis=axis) for xp in (cupy, np))
    for part, wanted in zip(found, expected, strict=True):
        assert_allclose(part, wanted, 1e-13, 1e-13, strict=True)


@given(
    shape=st.tuples(*[st.sampled_from([2, 3, 9, 33])] * 3),
    axes=st.sets(st.integers(0, 2)).map(tuple),
    keepdims=st.booleans(),
)
def test_any_axes(shape, axes, keepdims, cupy):
    x = np.random.default_rng(0).normal(size=shape)
    found = xspecial.logsumexp(cupy.asarray(x), axes, keepdims=keepdims).get()
    assert_allclose(
        found, xspecial.logsumexp(x, axes, keepdims=keepdims), 1e-14, 1e-15, strict=True
    )


@pytest.mark.parametrize("length", [3, 8204])
@each_function
def test_special_values_are_the_cpus(name, length, cupy):
    marks = [[-INF, -INF, -INF], [-INF, 1, -INF], [1, NAN, 2], [-INF, -INF, NAN], [0, -80, -INF]]
    marks += [[3e38, -3e38, 3e38], [1, INF, 2], [INF, 1, INF]]
    x = np.full((len(marks), length), -INF, np.float32)
    x[:, [0, length // 2, -1]] = marks
    (y, dx), (value, gradient) = (
        value_and_gradient(name, x, wavy, xp, axis=1) for xp in (cupy, np)
    )
    assert_allclose(y, value, 5e-7)
    assert_allclose(dx[:-2], gradient[:-2], 2e-6, 1e-5 * (length > 3))


def test_the_gradient_at_an_infinite_term_is_its_limit(cupy):
    assert_array_equal(value_and_gradient("logsumexp", [1, INF], np.ones, cupy)[1], [0, 1])


@pytest.mark.parametrize("length", [3, 8204])
@pytest.mark.parametrize("name", ["softmax", "log_softmax"])
def test_a_dominant_term_cancels_nothing(name, length, cupy):
    x, g = np.full(length, -40, np.float32), np.zeros(length)
    x[-2], g[-2] = 0, 1
    found = value_and_gradient(name, x, lambda _: g, cupy)
    assert_allclose(found, exactly(name, x, g)[:2], 5e-7)


@each_function
def test_halves_are_rounded_once(name, cupy):
    x = wavy((5, 64)) * 4
    found = getattr(xspecial, name)(cupy.asarray(x), axis=1).get()
    single = getattr(xspecial, name)(cupy.asarray(np.float32(x)), axis=1).get()
    assert_same_bits(found, np.float16(single))


@each_function
def test_rows_take_one_launch_each_way_and_nothing_waits(name, cupy, mock):
    for shape, most in [((3, 1000), 1), ((3, 8204), 3)]:
        x = cupy.asarray(np.float32(wavy(shape)))
        mock.forget_calls()
        y, pullback = xspecial.vjp(getattr(xspecial, name), x, axis=1)
        assert 1 <= len(mock.launches) <= most
        pullback(y)
        assert most > 1 or len(mock.launches) == 2
        assert (mock.transfers, mock.waits) == ([], [])


@each_function
def test_every_run_gives_the_same_bits(name, cupy, driver):
    x = np.random.default_rng(0).normal(size=(3, 8204 if driver else 2**22)).astype(np.float32)
    first, *others = (value_and_gradient(name, x, wavy, cupy, axis=1) for _ in range(3))
    for other in others:
        for part, wanted in zip(other, first, strict=True):
            assert_same_bits(part, wanted)


def test_weights_and_signs(cupy):
    a, b = np.array([[1000.0, 999.0, 3.0]] * 2), np.array([2.0, -7.0, 0.0])
    got = xspecial.logsumexp(cupy.asarray(a), 1, cupy.asarray(b), return_sign=True)
    assert_allclose([y.get() for y in got], xspecial.logsumexp(a, 1, b, return_sign=True), 1e-15)


def test_complex_values_and_gradients_are_the_cpus(cupy):
    x = np.complex64(wavy((3, 5)) + 0.3j * np.arange(5))
    found, expected = (value_and_gradient("softmax", x, wavy, xp, axis=1) for xp in (cupy, np))
    assert_allclose(found, expected, 1e-5, 1e-7, strict=True)


def test_a_second_derivative(cupy):
    x = np.array([0.5, -1.0, 2.0])
    curve = xspecial.derivative(lambda t, x: xspecial.logsumexp(t * x), 2)
    assert_allclose(curve(0.7, cupy.asarray(x)).get(), curve(0.7, x), 1e-13)


@each_function
def test_torch_uses_the_kernels_on_its_own_stream(name, cuda_tensors, mock):
    import torch

    x = torch.from_numpy(np.float32(wavy((3, 8204)))).bfloat16().requires_grad_()
    y = getattr(xspecial, name)(x, axis=1)
    (dx,) = torch.autograd.grad(y, x, torch.from_numpy(wavy(y.shape)).to(y))
    assert {launch[1:] for launch in mock.launches} == {(1, cuda_tensors.cuda_stream)}
    rounded = lambda shape: torch.from_numpy(wavy(shape)).bfloat16().double().numpy()  # noqa: E731
    expected = value_and_gradient(name, x.detach().double().numpy(), rounded, axis=1)
    for part, wanted in zip((y, dx), expected, strict=True):
        assert part.dtype == torch.bfloat16
        assert_allclose(part.detach().double(), wanted, 2**-8, 1e-6)
