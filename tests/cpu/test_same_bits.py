"""A result depends on its arguments' values alone."""

import ctypes
import ctypes.util
import platform

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import _xspecial
import xspecial
from xspecial._kernels import PARTIAL

from ..specs import BY_KERNEL, SPECS
from ..specs.spec import INTEGERS
from ..support import (
    HALVES,
    assert_same_bits,
    broadcastable,
    every_loop,
    every_signature,
    scattered,
    seeds,
    shapes,
)

ISAS = _xspecial.supported_isas()
# x86's baseline is many times slower, and the first test shows that it has the same bits.
SCALAR = "fma" if "fma" in ISAS else "baseline"
isas = st.sampled_from(ISAS[ISAS.index(SCALAR) :])


def unaligned(x):
    copy = np.zeros(x.nbytes + 1, np.uint8)[1:].view(x.dtype).reshape(x.shape)
    copy[...] = x
    return copy


def read_only(x):
    return np.broadcast_to(x, x.shape)


def swapped(x):
    return x.astype(x.dtype.newbyteorder())


storage = st.sampled_from([np.asarray, np.asarray, unaligned, swapped])


def reference(spec, operands):
    """One lane at a time, on one thread, from flat arrays."""
    _xspecial.set_isa(SCALAR)
    xspecial.set_num_threads(1)
    whole = np.broadcast_arrays(*operands)
    return spec.function(*(x.flatten() for x in whole)).reshape(whole[0].shape)


@every_loop
def test_every_instruction_set_and_thread_count(spec, dtype):
    operands = spec.sample_everywhere(dtype, 1500)
    rng = np.random.default_rng(0)
    count = min(1000, len(operands[0]))  # a slow kernel has few samples
    noise = [np.frombuffer(rng.bytes(count * x.itemsize), x.dtype) for x in operands]
    if PARTIAL in spec.compiled.roles:
        noise[0] = rng.choice(operands[0], count)  # only the rules choose these orders
    operands = [np.concatenate(pair) for pair in zip(operands, noise, strict=True)]
    expected = reference(spec, operands)
    # Threads are the driver's work, which is the same for every instruction set.
    for isa, threads in [*((isa, 1) for isa in ISAS if isa != SCALAR), (ISAS[-1], 3)]:
        _xspecial.set_isa(isa)
        xspecial.set_num_threads(threads)
        assert_same_bits(spec.function(*operands), expected)


def test_a_subnormal_part_is_rounded_alike_beside_an_overflow():
    z = np.array([-1.1094283247447567 - 5e-324j, 1e300])
    alone, beside = (xspecial.assoc_legendre_p(9, 2, x, norm=True)[0, 0] for x in (z[:1], z))
    assert_same_bits(beside, alone)


@every_signature
@settings(max_examples=25)
@given(shape=shapes, seed=seeds, isa=isas, threads=st.integers(1, 4), store=storage)
def test_any_layout(spec, dtype, shape, seed, isa, threads, store):
    rng = np.random.default_rng(seed)
    operands = broadcastable(
        spec.sample_everywhere(dtype, 10), shape[-2:] if dtype[0] == "c" else shape, rng
    )
    expected = reference(spec, operands)
    _xspecial.set_isa(isa)
    xspecial.set_num_threads(threads)
    views = [read_only(scattered(x, rng, store)) for x in operands]
    for function in (spec.function, spec.ufunc):
        assert_same_bits(function(*views), expected)
        out = scattered(np.zeros_like(expected), rng, store)
        assert function(*views, out=out) is out
        assert_same_bits(out, expected)


@pytest.mark.parametrize("spec", SPECS, ids=str)
def test_scalars_match_arrays(spec):
    for dtype in {*spec.dtypes} - {*INTEGERS}:
        operands = spec.sample_everywhere(dtype, 5)
        expected = spec.function(*operands)
        assert_same_bits([spec.function(*row) for row in zip(*operands, strict=True)], expected)
        if dtype in ("float64", "complex128"):
            rows = zip(*(x.tolist() for x in operands), strict=True)
            assert_same_bits([spec.function(*row) for row in rows], expected)


@pytest.mark.parametrize("function", [xspecial.digamma, xspecial.ufuncs.digamma])
@given(
    starts=st.tuples(st.integers(0, 40), st.integers(0, 40)),
    steps=st.tuples(st.sampled_from([1, 2, -1]), st.sampled_from([1, 2, -1])),
    size=st.sampled_from([1, 7, 600, 40_000]),
)
def test_overlap_acts_as_a_copy(function, starts, steps, size):
    memory = np.linspace(1, 9, 2 * size + 40)
    expected = memory.copy()

    def view(x, k):
        return x[starts[k] :][: size * abs(steps[k])][:: steps[k]]

    view(expected, 1)[...] = function(view(memory, 0).copy())
    function(view(memory, 0), out=view(memory, 1))
    assert_same_bits(memory, expected)


@pytest.mark.parametrize("threads", [1, 3])
def test_long_rows_with_tails_and_uniform_operands(threads):
    x = np.linspace(0.1, 9, 5 * 1500).reshape(5, 1500)[:, :1237]
    n = np.arange(5)[:, None]
    expected = [
        reference(BY_KERNEL["polygamma"], operands) for operands in ([n, x], [x.astype(int), x])
    ]
    _xspecial.set_isa(ISAS[-1])
    xspecial.set_num_threads(threads)
    assert_same_bits([xspecial.polygamma(n, x), xspecial.polygamma(x.astype(int), x)], expected)
    assert_same_bits(xspecial.pow(x, n * 0.5), xspecial.pow(x, np.tile(n * 0.5, 1237)))


def test_overlap_with_a_broadcast_or_narrower_input():
    x = np.linspace(2, 9, 3000)
    expected = xspecial.zeta(x[0], x)
    assert_same_bits(xspecial.zeta(x[0, ...], x, out=x), expected)
    narrow = x.view(np.float32)[:3000]
    narrow[...] = np.linspace(2, 9, 3000)
    expected = xspecial.digamma(narrow).astype(np.float64)
    assert_same_bits(xspecial.digamma(narrow, out=x), expected)


@pytest.mark.parametrize("dtype", HALVES, ids=str)
def test_halves_round_as_their_library_does(dtype):
    x = np.arange(2**16, dtype=np.uint16).view(dtype)
    with np.errstate(all="ignore"):
        expected = xspecial.trigamma(x.astype(np.float32)).astype(dtype)
    assert_same_bits(xspecial.trigamma(x), expected)


@pytest.mark.skipif(
    (platform.machine(), platform.libc_ver()[0]) != ("x86_64", "glibc"), reason="it edits fenv_t"
)
def test_the_callers_floating_point_mode_is_ignored_and_kept():
    libm = ctypes.CDLL(ctypes.util.find_library("m"))
    x = np.float32([1e-38, 3e38, 0.3, 0, -1, -2.5] * 20_000)
    expected = [xspecial.digamma(x), xspecial.trigamma(x)]
    usual, changed, after = ((ctypes.c_uint32 * 8)() for _ in range(3))
    libm.fegetenv(usual)
    changed[:] = usual
    changed[7] = 0x1F80 | 0x8040 | 0x6000  # MXCSR: flush subnormals, round toward zero
    libm.fesetenv(changed)
    try:
        results = [xspecial.digamma(x), xspecial.trigamma(x)]
        libm.fegetenv(after)
    finally:
        libm.fesetenv(usual)
    assert after[7] == changed[7]
    assert_same_bits(results, expected)


@every_loop
def test_values_never_warn(spec, dtype):
    operands = spec.sample_everywhere(dtype, 50)
    with np.errstate(all="raise"):
        for isa in ISAS:
            _xspecial.set_isa(isa)
            assert_same_bits(spec.ufunc(*operands), spec.function(*operands))
