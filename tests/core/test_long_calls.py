"""Long sums, long calls and small stacks."""

import dask.array as da
import numpy as np
import pytest

import xspecial
from xspecial import linalg, ops, ufuncs

from ..support import assert_same_bits, run_python

COLUMNS = np.random.default_rng(0).normal(size=(10**6, 2)).astype(np.float32)


@pytest.mark.parametrize("kind", [np.asarray, da.from_array])
@pytest.mark.parametrize(
    ("ours", "numpys"), [(ops.var, np.var), (ops.std, np.std), (linalg.vector_norm, np.linalg.norm)]
)
def test_a_single_precision_sum_does_not_drift(ours, numpys, kind):
    exact = numpys(COLUMNS.astype(float), axis=0)
    np.testing.assert_allclose(ours(kind(COLUMNS), axis=0), exact, 5e-7)


def test_nor_does_the_cotangent_of_a_broadcast_operand():
    tenths = np.full_like(COLUMNS, 0.1)
    cotangent = xspecial.vjp(xspecial.multiply, tenths, np.ones(2, "f"))[1](1.0)[1]
    np.testing.assert_allclose(cotangent, [1e5, 1e5], 1e-6)


@pytest.mark.parametrize("axis", [0, 1, None])
@pytest.mark.parametrize("f", [xspecial.logsumexp, xspecial.softmax, ops.var, linalg.vector_norm])
def test_dask_chunks_may_be_empty(f, axis):
    x = np.arange(4.0).reshape(2, 2)
    chunked = da.from_array(x, chunks=((0, 2, 0), (1, 0, 1)))
    np.testing.assert_allclose(f(chunked, axis=axis).compute(), f(x, axis=axis), 1e-15)


def test_a_list_may_hold_integers_beyond_64_bits():
    assert_same_bits(xspecial.gammaln([10**30, 1]), xspecial.gammaln([1e30, 1.0]))
    assert_same_bits(xspecial.sqrt([[10**30], [1j]]), xspecial.sqrt([[1e30], [1j]]))
    with pytest.raises(OverflowError, match="gammaln: in `x`"):
        xspecial.gammaln([10**400])
    with pytest.raises(TypeError, match="object"):
        xspecial.gammaln([10**30, None])


def test_associative_ufuncs_reduce_any_axes():
    assert ufuncs.logaddexp.reduce(np.zeros((2, 2)), axis=None) == pytest.approx(np.log(4), 1e-15)
    assert ufuncs.logaddexp.reduce(np.ones(0)) == -np.inf
    assert ufuncs.multiply.reduce(np.ones(0)) == 1
    assert ufuncs.logical_and.reduce(np.ones((0, 2), bool), axis=None)


@pytest.mark.parametrize("count", [63, 64, 65, 1001, 8193, 20_000])
def test_a_reduction_by_pairs_takes_every_element(count):
    x = np.random.default_rng(0).normal(size=2 * count)[::-2]
    assert ufuncs.logaddexp.reduce(x) == pytest.approx(xspecial.logsumexp(x), 1e-14)
    odd = 2 * np.arange(count) + 1
    assert ufuncs.multiply.reduce(odd) == np.multiply.reduce(odd)
    assert ufuncs.multiply.reduce(np.tile([2.0**1000, 2.0**-1000], count)) == 1


def test_a_thread_with_a_small_stack():
    code = """
import threading, numpy as np, xspecial as xs
def work():
    for f, x in [(xs.betaincinv, (2.0, 0.5)), (xs.jv, (3 + 1j,))]:
        print(np.isfinite(xs.derivative(f, 2)(np.full(2000, 1.5), *x)).all())
work()  # Python 3.15 cannot import on so small a stack
threading.stack_size(96 << 10)
threading.Thread(target=work).start()
"""
    assert run_python(code).stdout == "True\n" * 4


@pytest.mark.parametrize("threads", [1, 2])
def test_a_signal_ends_a_long_call(threads):
    code = f"""
import signal, numpy as np, xspecial as xs
xs.set_num_threads({threads})
out = np.full(10**6, -1.0)
signal.signal(signal.SIGALRM, signal.default_int_handler)
try:
    signal.setitimer(signal.ITIMER_REAL, 0.3)
    xs.hyp0f1(1.5, np.broadcast_to(-1e200, out.shape), out=out)  # the slow tier
except KeyboardInterrupt:
    print((out == -1).any(), xs.exp(np.zeros(5000)).sum())
"""
    assert run_python(code).stdout == "True 5000.0\n"
