"""The public functions on CuPy arrays: on the mock driver, or with --real-gpu on hardware."""

import numpy as np
import pytest
from hypothesis import given, settings

import xspecial

from ..specs import BY_KERNEL
from ..support import (
    DISTINCT_LOOPS,
    HALVES,
    LOOPS,
    assert_same_bits,
    broadcastable,
    scattered,
    seeds,
    shapes,
)

X = np.linspace(-20, 20, 1003)


def is_slow_twin(spec, dtype):
    """A long kernel takes seconds to compile, and is launched alike in both precisions."""
    from xspecial._gpu.headers import is_long

    loop = spec.compiled.loops.index(spec.loop(dtype))
    return dtype in ("float32", "complex64") and is_long(spec.compiled, loop)


def pytest_generate_tests(metafunc):
    # On the mock, test_source.py has run every loop, and only the launch is left to test.
    if "spec" in metafunc.fixturenames:
        public = [(s, d) for s, d in DISTINCT_LOOPS if s.public and not is_slow_twin(s, d)]
        loops = LOOPS if metafunc.config.getoption("--real-gpu") else public
        metafunc.parametrize(("spec", "dtype"), loops, ids=str)


def fetch(cupy, array):
    """Copy any view to the host with no kernel, which the mock would have to build."""
    owner = array.data.mem
    memory = cupy.ndarray(owner.size, np.uint8, cupy.cuda.MemoryPointer(owner, 0)).get()
    offset = array.data.ptr - owner.ptr
    return np.ndarray(array.shape, array.dtype, memory, offset, array.strides)


def test_it_has_the_bits_of_the_cpu(spec, dtype, cupy, driver):
    operands = spec.sample_everywhere(dtype, 50 if driver else 20_000)
    result = spec.function(*map(cupy.asarray, operands))
    assert isinstance(result, cupy.ndarray)
    assert_same_bits(result.get(), spec.function(*operands))


@pytest.mark.parametrize("dtype", HALVES, ids=str)
def test_every_half(dtype, cupy):
    x = np.arange(2**16, dtype=np.uint16).view(dtype)
    assert_same_bits(xspecial.digamma(cupy.asarray(x)).get(), xspecial.digamma(x))


@settings(max_examples=15)  # each compiles up to two kernels
@given(shape=shapes, seed=seeds)
def test_any_layout(shape, seed, cupy):
    rng = np.random.default_rng(seed)
    columns = BY_KERNEL["divide"].sample_everywhere("float32", 20)
    a, b = broadcastable(columns, shape, rng)
    expected = xspecial.divide(a, b)
    operands = [scattered(x, rng, cupy.asarray) for x in (a, b)]
    out = scattered(np.zeros(shape, np.float32), rng, cupy.asarray)
    assert xspecial.divide(*operands, out=out) is out
    for result in (out, xspecial.divide(*operands)):
        assert_same_bits(fetch(cupy, result) if result.size else result.get(), expected)


@pytest.mark.parametrize(
    "view",
    [
        lambda x: x.ravel()[1:],
        lambda x: x[:, :64],
        lambda x: x[::-1, 3:70:2],
        lambda x: x[:, :33].T,
        lambda x: x[5:6],
        lambda x: x[:, 5:6],
    ],
    ids=["offset", "slice", "steps", "transpose", "row", "column"],
)
def test_layouts_in_the_quick_pass(view, cupy):
    """Every tenth element gives up. Each call is made twice, as the second is a repeat."""
    x = np.resize(np.float32(abs(X) + 0.1), (37, 72))
    x.flat[::10] *= -1
    shape = np.broadcast_shapes(view(x).shape, x.shape if 1 in view(x).shape else ())
    expected = xspecial.digamma(view(x), out=np.empty(shape, x.dtype))
    for _ in range(2):
        out = cupy.empty(shape, x.dtype)
        assert_same_bits(xspecial.digamma(view(cupy.asarray(x)), out=out).get(), expected)


def test_in_place_with_elements_that_give_up(cupy):
    x = cupy.asarray(X)
    for _ in range(2):
        xspecial.digamma(x, out=x)
    assert_same_bits(x.get(), xspecial.digamma(xspecial.digamma(X)))


def test_a_repeated_call_takes_its_own_scalars_and_addresses(cupy):
    x = np.float32(abs(X))
    for exponent in (2.5, -0.5, 1e300, np.nan, 3, 4, np.float64(2.5), np.float64(0.1), 2j, 1 - 3j):
        x = x + 1
        with np.errstate(over="ignore"):
            assert_same_bits(
                xspecial.pow(cupy.asarray(x), exponent).get(), xspecial.pow(x, exponent)
            )
    half = np.float16([0.5, 3])
    for factor in (0.1, 0.3, 1e9, 2049, 2051):
        assert_same_bits(
            xspecial.multiply(cupy.asarray(half), factor).get(), xspecial.multiply(half, factor)
        )
    for n in (1, 2, 9, 10, 9, 1.0, 2.0, 1.0):
        assert_same_bits(xspecial.polygamma(n, cupy.asarray(x)).get(), xspecial.polygamma(n, x))


def test_a_repeated_call_still_sees_overlap(cupy):
    x, expected = cupy.asarray(X), X.copy()
    for start in (500, 500, 2, 0):
        xspecial.exp(x[:400], out=x[start : start + 400])
        expected[start : start + 400] = xspecial.exp(expected[:400])
    assert_same_bits(x.get(), expected)


def test_calls_can_be_captured_into_a_graph(cupy, driver):
    def work():
        y, pullback = xspecial.vjp(xspecial.softmax, xspecial.digamma(x))
        return pullback(y)[0]

    x = cupy.asarray(np.linspace(1, 9, 8204, dtype=np.float32))
    expected = work().get()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        if driver:  # it cannot capture, but it sees whatever would break a capture
            driver.forget_calls()
            result = work()
            assert {launch.stream for launch in driver.launches} == {stream.ptr}
            assert (driver.transfers, driver.waits) == ([], [])
        else:
            stream.begin_capture()
            result = work()
            stream.end_capture().launch()
        assert_same_bits(result.get(), expected)


def test_many_axes(cupy):
    x = np.linspace(2, 9, 2**10).reshape((2,) * 10)
    axes = (3, 0, 8, 5, 1, 9, 6, 2, 7, 4)
    result = xspecial.zeta(cupy.asarray(x).transpose(axes))
    assert_same_bits(result.get(), xspecial.zeta(x.transpose(axes)))


def test_fortran_order_is_kept(cupy):
    result = xspecial.zeta(cupy.asarray(X.reshape(17, 59)).T)
    assert result.flags.f_contiguous
    assert_same_bits(result.get(), xspecial.zeta(X.reshape(17, 59).T))


def test_unaligned_memory(cupy):
    memory = cupy.asarray(np.frombuffer(b"\0" + X.tobytes(), np.uint8))
    x = cupy.ndarray(X.shape, X.dtype, memory.data + 1)
    xspecial.zeta(x, out=x)
    assert_same_bits(np.frombuffer(memory.get()[1:].tobytes()), xspecial.zeta(X))


@pytest.mark.parametrize(
    ("function", "operands"),
    [
        (xspecial.zeta, [np.arange(-50, 50, dtype=np.int8)]),
        (xspecial.zeta, [np.array([True, False])]),
        (xspecial.zeta, [2.1, X.astype(np.float16)]),
        (xspecial.zeta, [np.float64(1.01), np.float32([1e-44, 1e-40, 3])]),
        (xspecial.equal, [np.int64([-1, 5]), np.uint64([2**64 - 1, 5])]),
        (xspecial.not_equal, [np.uint8([0, 255]), 256]),
        (xspecial.equal, [np.float32([1e-45, 0]), np.zeros(2)]),
        (xspecial.copysign, [np.ones(2), np.float16([np.nan, -np.nan])]),
        (xspecial.pow, [np.int8([-2, 3]), 1j]),
        (xspecial.polygamma, [3, X.astype(np.float32)]),
        (xspecial.polygamma, [np.arange(-1, 12, dtype=np.int16), 0.3 - 2j]),
    ],
)
def test_scalars_and_casts(function, operands, cupy):
    moved = [cupy.asarray(x) if isinstance(x, np.ndarray) else x for x in operands]
    assert_same_bits(function(*moved).get(), function(*operands))


def test_a_wider_out_keeps_subnormals(cupy):
    s = np.float32([-1e-3, 3])
    out = cupy.empty(2, np.complex128)
    assert_same_bits(
        xspecial.zeta(cupy.asarray(s), out=out).get(), xspecial.zeta(s).astype(complex)
    )
    tiny = xspecial.trigamma(cupy.asarray(np.float32([3e38])), out=cupy.empty(1, np.float64))
    assert 0 < tiny.get()[0] < np.finfo(np.float32).tiny


@pytest.mark.parametrize("through_dlpack", [False, True])
@pytest.mark.parametrize(
    ("read", "written"),
    [np.s_[:, :], np.s_[1:, :-1], np.s_[:-1, 1:], np.s_[:502, ::2], np.s_[3:4, :]],
)
def test_overlap_acts_as_a_copy(read, written, through_dlpack, cupy):
    expected, x = X.copy(), cupy.asarray(X)
    expected[written] = xspecial.zeta(X[read])
    share = cupy.from_dlpack if through_dlpack else lambda view: view
    xspecial.zeta(share(x[read]), out=share(x[written]))
    assert_same_bits(x.get(), expected)


def test_calls_are_ordered_on_the_current_stream(cupy, driver):
    x = np.linspace(2, 3, 1000 if driver else 2**24)
    with cupy.cuda.Stream(non_blocking=True) as stream:
        result = xspecial.zeta(xspecial.zeta(cupy.asarray(x))).get()
    assert_same_bits(result, xspecial.zeta(xspecial.zeta(x)))
    if driver:
        assert [launch.stream for launch in driver.launches[-2:]] == [stream.ptr] * 2


def test_a_call_is_one_launch_with_no_transfer_or_wait(cupy, mock):
    q = cupy.asarray(X.astype(np.float16))
    mock.forget_calls()
    before = cupy.get_default_memory_pool().used_bytes()
    result = xspecial.zeta(2.1, q)
    assert [launch.entry for launch in mock.launches] == ["xspecial_entry"]
    assert not mock.transfers
    assert not mock.waits
    assert cupy.get_default_memory_pool().used_bytes() - before == result.data.mem.size


def test_another_librarys_cuda_arrays_stay_on_the_device(cupy, mock):
    class Foreign:
        device = "cpu"  # the only name that NumPy's inspection namespace accepts

        def __init__(self, array):
            self.array = array
            self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__

        def __array_namespace__(self, api_version=None):
            return Foreign

        def to_device(self, device, stream=None):
            return self

        __array_namespace_info__ = np.__array_namespace_info__
        from_dlpack = staticmethod(lambda array: Foreign(array))

    x = Foreign(cupy.asarray(X))
    mock.forget_calls()
    result = xspecial.zeta(x)
    assert not mock.transfers
    assert_same_bits(result.array.get(), xspecial.zeta(X))


def test_dask_with_cupy_chunks(cupy):
    dask_array = pytest.importorskip("dask.array")
    result = xspecial.zeta(dask_array.from_array(cupy.asarray(X), chunks=400, asarray=False))
    assert isinstance(result._meta, cupy.ndarray)
    blocks = [block.compute(scheduler="synchronous").get() for block in result.to_delayed()]
    assert_same_bits(np.concatenate(blocks), xspecial.zeta(X))


def test_derivatives(cupy):
    n, x = np.arange(3), np.array([0.5, -1.25, 3.0])
    second = xspecial.derivative(xspecial.polygamma, 2, argnum=1)
    assert_same_bits(second(cupy.asarray(n), cupy.asarray(x)).get(), xspecial.polygamma(n + 2, x))
    results = [xspecial.vjp(xspecial.pow, xp.asarray(x), 3)[1](2.0)[0] for xp in (cupy, np)]
    assert_same_bits(results[0].get(), results[1])


def test_torch_launches_on_its_own_stream_and_memory(mock, cuda_tensors, monkeypatch):
    import torch

    q = torch.from_numpy(X).bfloat16().reshape(17, 59).T
    result = xspecial.zeta(3.0, q)
    assert mock.launches == [("xspecial_entry", 1, cuda_tensors.cuda_stream)]
    assert (mock.transfers, mock.waits, mock.device) == ([], [], 0)
    monkeypatch.undo()
    assert_same_bits(result.float(), xspecial.zeta(3.0, q).float())


def test_torch_repeats_a_call_with_other_scalars(mock, cuda_tensors):
    import torch

    x = torch.tensor([0.5, 2.5], requires_grad=True)
    for scalar in (1.5, 0.1, 1e300, torch.tensor(3.0)):
        mock.forget_calls()
        y = xspecial.pow(x, scalar)
        (slope,) = torch.autograd.grad(y, x, torch.ones(2))
        assert mock.launches == [("xspecial_entry", 1, cuda_tensors.cuda_stream)] * 2
        expected, pullback = xspecial.vjp(xspecial.pow, np.float32([0.5, 2.5]), float(scalar))
        assert_same_bits(y.detach(), expected)
        assert_same_bits(slope, pullback(1.0)[0])


def test_bad_input_writes_nothing(cupy):
    x, out = cupy.asarray(X), cupy.asarray(X)
    for error, message, call in [
        (TypeError, "`s` is a cupy array and `q` a numpy", lambda: xspecial.zeta(x, X, out=out)),
        (TypeError, "`x` is a numpy array and `out` a cupy", lambda: xspecial.psi(X, out=out)),
        (TypeError, "`s` is a list beside a cupy", lambda: xspecial.zeta([2], x, out=out)),
        (TypeError, "integer dtype", lambda: xspecial.polygamma(x, 2, out=out)),
        (ValueError, "do not broadcast", lambda: xspecial.zeta(x[:5], x, out=out)),
        (ValueError, "`out` has shape", lambda: xspecial.zeta(x, out=out[1:])),
        (TypeError, "xspecial_digamma", lambda: xspecial.ufuncs.digamma(x, out=out)),
    ]:
        with pytest.raises(error, match=message):
            call()
    assert_same_bits(out.get(), X)


def test_show_config_lists_the_gpus(cupy, capsys):
    xspecial.show_config()
    assert f"0: sm_{cupy.cuda.Device(0).compute_capability}" in capsys.readouterr().out
